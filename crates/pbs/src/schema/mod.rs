//! The declarative schema: [`record!`] turns a list of keys into a struct, its reader and its writer.
//!
//! - A [`Codec`] gives the grammar of one value. Codecs are types, and compose: `List<(Uint, Ref<Move>)>`.
//! - A value that cannot be read is reported, and the field keeps what it had.
//! - Defaults are data, not code: a record starts as a copy of its kind's section in `defaults.txt`.

pub(crate) mod apply;
pub(crate) mod compound;
mod keys;
pub(crate) mod listing;
pub(crate) mod origin;
pub(crate) mod reference;
pub(crate) mod scalar;
mod unknown;

use serde_json::Value;

use crate::csv::Cells;
use crate::read::{Context, Section};
use crate::{Data, FieldView, Origin, Provenance, Span};

/// What files of records import.
pub(crate) mod prelude {
    pub(crate) use serde_json::{Value, json};

    pub(crate) use super::apply::{apply, read_cells, read_value};
    pub(crate) use super::compound::{List, Maybe, Opt, Repeat, Set};
    pub(crate) use super::reference::Ref;
    pub(crate) use super::scalar::{Bool, Choice, Flags, Float, Int, OneOf, Pos, Prose, Str, Uint, Word};
    pub(crate) use super::{Behaviour, Codec, Schema, record};
    pub(crate) use crate::csv::{Cell, Cells};
    pub(crate) use crate::read::{Context, Entry, Section};
    pub(crate) use crate::{Data, Diagnostic, FieldView, Fix, Id, Safety, Span, Version, text};
}

/// The grammar of a value.
pub(crate) trait Codec {
    type Out: Default;
    /// Whether the key may be given many times, each adding to the value.
    const REPEATS: bool = false;
    /// Whether Essentials accepts the key with nothing after the equals sign.
    const MAY_BE_EMPTY: bool = false;
    /// Whether the value is the whole line, commas included.
    const WHOLE_LINE: bool = false;

    /// How a value is written, for the reference.
    fn grammar() -> String;

    /// Reads from the front of `cells`. `None` means that a diagnostic was given.
    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Self::Out>;

    fn write(value: &Self::Out, data: &Data) -> Value;

    fn assign(field: &mut Self::Out, cells: &mut Cells, cx: &mut Context) {
        if let Some(value) = Self::read(cells, cx) {
            *field = value;
        }
    }
}

/// One key of a record of type `T`.
pub(crate) struct Key<T> {
    pub name: &'static str,
    pub repeats: bool,
    pub may_be_empty: bool,
    pub whole_line: bool,
    pub grammar: fn() -> String,
    pub read: fn(&mut T, &mut Cells, &mut Context),
    pub clear: fn(&mut T),
    pub write: fn(&T, &Data) -> Value,
}

/// What [`record!`] implements.
pub(crate) trait Schema: Clone + Default + 'static {
    const KEYS: &'static [Key<Self>];

    fn origin(&self) -> &Origin;

    fn origin_mut(&mut self) -> &mut Origin;

    fn position(key: &str) -> Option<usize> {
        Self::KEYS.iter().position(|known| known.name == key)
    }

    /// Where one of the record's own sections gives `key`, if one does.
    fn written(&self, key: &str) -> Option<Span> {
        let (span, provenance) = self.origin().place(Self::position(key)?)?;
        (provenance == Provenance::Written).then_some(span)
    }

    /// Records that the value of `key` is written at `span`.
    fn mark_written(&mut self, key: &str, span: Span) {
        if let Some(index) = Self::position(key) {
            self.origin_mut().set_place(index, Some((span, Provenance::Written)));
        }
    }

    /// Empties a field, and forgets where its value came from.
    fn unset(&mut self, key: &str) {
        if let Some(index) = Self::position(key) {
            (Self::KEYS[index].clear)(self);
            self.origin_mut().set_place(index, None);
        }
    }
}

/// What a kind does beyond reading its keys. Most kinds need none of it.
pub(crate) trait Behaviour: Schema {
    /// Applies one section. It is called once for each layer that has a section for the record.
    fn read(&mut self, section: &Section, cx: &mut Context) {
        apply::apply(self, &section.entries, cx);
    }

    /// Derives and checks what depends on several keys, after the last layer.
    fn finish(&mut self, _cx: &mut Context) {}

    /// The table and ID that the record is exported under, or `None` to hide it.
    fn listed_as(&self, table: &'static str, key: &str, _data: &Data) -> Option<(&'static str, String)> {
        Some((table, key.to_owned()))
    }

    /// Adds the fields that have no key to a listing, or removes some.
    fn adjust_view(&self, _fields: &mut Vec<FieldView>, _data: &Data) {}
}

/// Declares a record: `field: Type = "Key" as Codec` for each key, then the fields that have no key.
macro_rules! record {
    (
        $(#[$doc:meta])*
        $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty = $key:literal as $codec:ty,)* }
        $(and { $($(#[$other_doc:meta])* $other:ident: $other_type:ty,)* })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* #[doc = concat!("The `", $key, "` key.")] pub $field: $type,)*
            $($($(#[$other_doc])* pub $other: $other_type,)*)?
            /// Where the record and its values were written, and its unknown keys.
            pub origin: $crate::Origin,
        }

        impl $name {
            /// Where the value of `key` is written or, failing that, the record's header.
            pub fn span_of(&self, key: &str) -> $crate::Span {
                let place = <Self as $crate::schema::Schema>::position(key).and_then(|at| self.origin.place(at));
                place.map(|(span, _)| span).or(self.origin.header).unwrap_or_default()
            }
        }

        impl $crate::schema::Schema for $name {
            const KEYS: &'static [$crate::schema::Key<Self>] = &[$($crate::schema::Key {
                name: $key,
                repeats: <$codec as $crate::schema::Codec>::REPEATS,
                may_be_empty: <$codec as $crate::schema::Codec>::MAY_BE_EMPTY,
                whole_line: <$codec as $crate::schema::Codec>::WHOLE_LINE,
                grammar: <$codec as $crate::schema::Codec>::grammar,
                read: |record, cells, cx| <$codec as $crate::schema::Codec>::assign(&mut record.$field, cells, cx),
                clear: |record| record.$field = Default::default(),
                write: |record, data| <$codec as $crate::schema::Codec>::write(&record.$field, data),
            },)*];

            fn origin(&self) -> &$crate::Origin {
                &self.origin
            }

            fn origin_mut(&mut self) -> &mut $crate::Origin {
                &mut self.origin
            }
        }
    };
}
pub(crate) use record;
