//! Reading packs, from the text of their files to records and diagnostics.

mod advice;
mod edit;
mod files;
mod game;
mod layers;
mod mistakes;
mod modules;
mod old_mistakes;
mod old_versions;
mod properties;
mod records;
mod scripts;
