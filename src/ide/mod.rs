//! What an editor asks about a pack: completion, hover, definitions, references, renames and quick fixes.
//!
//! A [`Project`] is a pack with its unsaved files. Loading it gives an [`Analysis`], which answers by [`Span`].
//! A [`Workspace`] keeps the analyses of many packs up to date while the user types.
//!
//! - Nothing here parses or checks by itself. Every answer comes from loading the pack, as `check` does.
//! - Files are read only through [`Files`](crate::pbs::Files), and never written. Changes are given as edits.
//! - Nothing here knows the Language Server Protocol.
//!
//! ```
//! use rulepack::Loader;
//! use rulepack::ide::Project;
//! use rulepack::pbs::{PackSource, Span};
//!
//! let rules = "[Define,Mine]\nGet loud = true\nGet quiet = not loud\n";
//! let source = PackSource::memory("mine", [("pack.txt", "Format = 1\nExtends = demo\n"), ("rules/mine.txt", rules)]);
//! let analysis = Project::new(Loader::new(), source).analyse()?;
//!
//! let file = analysis.file_at("rules/mine.txt".as_ref()).unwrap();
//! let cursor = rules.rfind("loud").unwrap();
//! let definitions = analysis.definitions(Span::new(file, cursor, cursor));
//! assert_eq!(analysis.sources().line(definitions[0]), 2);
//! # Ok::<(), rulepack::pbs::LoadError>(())
//! ```
//!
//! [`Span`]: crate::pbs::Span

mod actions;
mod analysis;
mod changed_lines;
mod complete;
mod encode;
mod file_uri;
mod hover;
mod index;
mod lines;
mod listing;
mod markers;
mod navigate;
mod project;
mod rename;
mod session;
mod words;
mod workspace;

pub use self::actions::CodeAction;
pub use self::analysis::{Analysis, StoredFile};
pub(crate) use self::changed_lines::{ComparedLine, changed_lines};
pub use self::complete::{Completion, Completions};
pub use self::file_uri::{path_of_uri, uri_of_path};
pub use self::hover::Hover;
pub use self::lines::{LineIndex, TextPosition};
pub(crate) use self::listing::ProjectFile;
pub use self::markers::Marker;
pub use self::project::Project;
pub use self::rename::{RenameError, Renaming};
pub(crate) use self::session::{Session, path_of};
pub use self::workspace::{LoadFailure, OpenDocument, Workspace};
