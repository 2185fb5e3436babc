//! Sets, adds and removes the fields and records of a PBS file, and keeps every other byte.
//!
//! - The encoding, line ends, comments, spacing and order of all other lines stay as they are.
//! - A new line copies the style of its neighbours, in the layout that the file has.
//! - A call that fails changes nothing. Nothing here opens a file, or checks what a value means.
//!
//! ```
//! use rulepack_pbs::edit::FileEditor;
//!
//! let mut file = FileEditor::new("moves", b"[JAB]\r\nPower=40  # too weak?\r\n")?;
//! let jab = file.find("JAB").unwrap();
//! file.set(jab, "Power", "50")?;
//! file.set(jab, "Priority", "1")?;
//! assert_eq!(file.bytes(), b"[JAB]\r\nPower=50  # too weak?\r\nPriority=1\r\n");
//! # Ok::<(), rulepack_pbs::edit::EditError>(())
//! ```

mod cells;
mod editor;
mod error;
mod layout;
mod lines;
mod sections;

pub use editor::{FileEditor, Part, WrittenField};
pub use error::EditError;
