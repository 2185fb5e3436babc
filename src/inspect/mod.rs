//! Looks into loaded packs: one record, or what differs between two packs.

mod diff;
mod lookup;
mod rule_sections;
mod values;

use rulepack_base::Text;
use rulepack_pbs::{Data, RecordView};

pub use self::diff::{Difference, FieldChange, PlainChange, Status, diff};
pub(crate) use self::lookup::find_one_of;
pub use self::lookup::{LookupError, find_record, find_table};
pub use self::values::{is_blank, list_item, plain};

/// Like [`find_table`], with only the message of its error.
#[deprecated = "use `find_table`, whose error is a type"]
pub fn table(kind: &str) -> Result<&'static str, Text> {
    find_table(kind).map_err(|error| error.text())
}

/// Like [`find_record`], with only the message of its error.
#[deprecated = "use `find_record`, whose error is a type"]
pub fn record(data: &Data, kind: &str, id: &str) -> Result<(&'static str, RecordView), Text> {
    find_record(data, kind, id).map_err(|error| error.text())
}
