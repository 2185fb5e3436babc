//! A maker's questions about the whole game: where something is found, who learns or uses it, and what is left over.

mod dex;
mod dex_entries;
mod leftovers;
mod look_up;
mod pictures;
mod records;

pub use dex::{DexReport, DexRequest, dex};
pub use dex_entries::{
    DexEntryReport, DexEntryRequest, DexIndexReport, DexIndexRequest, DexListing, DexValuesReport,
    EditableValue, ValueKind, dex_entry, dex_index, dex_values,
};
pub use leftovers::{LeftoverGroup, LeftoverReport, LeftoverRequest, unobtainable, unused};
pub use look_up::{
    Learner, LearnersReport, RecordRequest, RecordUse, UsesReport, WhereReport, learners, uses, where_found,
};
pub use pictures::{PicturesReport, PicturesRequest, RecordPictures, pictures};
pub use records::{ListedRecord, RecordsReport, RecordsRequest, records};

pub use crate::dex::{DexKind, DexLink, Page as DexPage, Piece as DexPiece, Table as DexTable};
pub use crate::game::obtain::{How, Way};
pub use crate::game::{EventPlace, MapLabel, RecordLabel};
