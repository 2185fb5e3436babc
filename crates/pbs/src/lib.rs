//! Reads Essentials-style PBS files into typed registries.

mod diagnostic;
mod source;
mod suggest;
mod text;

pub use diagnostic::{Diagnostic, Edit, Fix, Related, Safety, Severity};
pub use source::{Encoding, FileId, LayerId, Sources, Span};
pub use suggest::closest;
pub use text::{Lang, Text};
