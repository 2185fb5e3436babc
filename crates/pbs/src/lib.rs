//! Reads Essentials-style PBS files into typed registries.
//!
//! Loading has two steps. [`Stack::gather`] finds a pack's layers and decodes their files, which it reads
//! through [`Files`], as [`Scripts::of`] does for a game's scripts.
//! [`Stack::read`] turns the text into [`Data`] and [`Diagnostic`]s, and never
//! fails: what cannot be read is reported and left out.
//!
//! ```
//! use rulepack_pbs::{Known, PackSource, Stack, StackOptions};
//!
//! let pack = PackSource::memory("tiny", [("PBS/abilities.txt", "[GLOW]\nName = Glow\n")]);
//! let stack = Stack::gather(&pack, &StackOptions::default())?;
//! let (data, diagnostics) = stack.read(&Known::default());
//!
//! let glow = data.abilities.find("GLOW").unwrap();
//! assert_eq!(data.abilities[glow].name, "Glow");
//! assert_eq!(stack.sources.line(data.abilities[glow].span_of("Name")), 2);
//! assert!(diagnostics.is_empty());
//! # Ok::<(), rulepack_pbs::LoadError>(())
//! ```
//!
//! # The modules
//!
//! A module uses only modules above it in this table. A test checks that no imports form a cycle.
//!
//! | Modules | Hold |
//! |---|---|
//! | `version`, `syntax`, `values`, `csv` | Lines, and the values in them |
//! | `registry`, `origin`, `records`, `data`, `display_names`, `selection` | The records, and what a game selects, as plain data |
//! | `files`, `pack`, `formats`, `known`, `scripts` | A pack's files, and what its scripts define |
//! | `game_rules` | The rule sets and constants that a game's plugins and settings select |
//! | `context` | The state of one reading, and its findings |
//! | `schema`, `view` | What ties a key to a field |
//! | `checks`, `codecs` | The checks of meaning, and the grammar of each value |
//! | `kinds` | The keys of each kind of record |
//! | `read`, `export`, `listing` | Reading a stack, and listing its records and keys |
//! | `edit` | Changing a file's fields and records |

mod checks;
mod codecs;
mod context;
mod csv;
mod data;
mod display_names;
pub mod edit;
mod export;
mod files;
mod formats;
mod game_rules;
mod kinds;
mod known;
mod listing;
mod origin;
mod pack;
mod read;
mod records;
mod registry;
mod schema;
mod scripts;
mod selection;
pub mod syntax;
mod values;
mod version;
mod view;
pub mod write;

pub use checks::catalogue::{CHECKS, Check};
pub use data::Data;
pub use display_names::plain_name;
pub use files::{Disk, Files, MemoryFiles, Overlay, PathKind};
pub use known::Known;
pub use listing::{FileSchema, KeySchema, ValueShape, schema};
pub use origin::{Extra, Origin, Provenance};
pub use pack::{
    Layer, LayerReason, LoadError, MAX_FILE_BYTES, MAX_FILES, MAX_LINE_BYTES, MAX_NESTING, PACK_FORMAT,
    PackSource, Stack, StackOptions, game_folder,
};
pub use records::*;
pub use registry::{Id, MAX_RECORDS, Registry};
pub use rulepack_base::{
    Decoded, Diagnostic, Edit, Encoding, FileId, Fix, Lang, LayerId, Mention, MentionLog, Related, Relation,
    Role, Safety, Severity, Sources, Span, Text, closest, text,
};
pub use scripts::{MAX_SCRIPT_BYTES, Scripts};
pub use selection::{GamePlace, GamePlugin, GameRules, GameSetting, RecognisedRuleSet, SettingStatus};
pub use version::Version;
pub use view::{FieldView, RecordView};
