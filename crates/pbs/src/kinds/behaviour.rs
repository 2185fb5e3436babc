//! What a kind does beyond reading its keys.

use crate::codecs::apply;
use crate::context::{Context, Section};
use crate::data::Record;
use crate::schema::Schema;
use crate::{Data, FieldView};

/// The steps of reading and listing a record that a kind may change. Most kinds change none.
pub(crate) trait Behaviour: Record + Schema {
    /// Applies one section. It is called once for each layer that has a section for the record.
    fn read(&mut self, section: &Section, cx: &mut Context) {
        apply(self, &section.entries, cx);
    }

    /// Derives and checks what depends on several keys, after the last layer.
    fn finish(&mut self, _cx: &mut Context) {}

    /// The table and ID that the record with this key is exported under, or `None` to hide it.
    fn listed_as(&self, key: &str, _data: &Data) -> Option<(&'static str, String)> {
        Some((Self::KIND.table, key.to_owned()))
    }

    /// Adds the fields that have no key to a listing, or removes some.
    fn adjust_view(&self, _fields: &mut Vec<FieldView>, _data: &Data) {}
}
