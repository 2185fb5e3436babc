//! What every rulepack crate shares: the text of files, places in them, findings, and messages in each language.
//!
//! - Nothing here opens a file, or knows the format of one.
//! - Only [`Lang`] and [`Text`] know which languages there are.

mod ascii;
mod diagnostic;
mod encoding;
mod mention;
mod numbers;
mod source;
mod suggest;
mod text;

pub use ascii::is_word_byte;
pub use diagnostic::{Diagnostic, Edit, Fix, Related, Relation, Safety, Severity};
pub use encoding::{Decoded, Encoding};
pub use mention::{Mention, MentionLog, Role};
pub use source::{FileId, LayerId, Sources, Span};
pub use suggest::{closest, near_miss};
pub use text::{Lang, Text};
