//! Reading packs, from the text of their files to records and diagnostics.

mod files;
mod game;
mod layers;
mod mistakes;
mod old_versions;
mod properties;
mod records;
