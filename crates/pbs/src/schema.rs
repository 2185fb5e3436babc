//! Ties the keys of a file to the fields of a record. [`keys!`] lists them for one kind.
//!
//! - A [`Codec`] gives the grammar of one value. Codecs are types, and compose: `List<(Uint, Ref<Move>)>`.
//! - A value that cannot be read is reported, and the field keeps what it had.
//! - Defaults are data, not code: a record starts as a copy of its kind's section in `defaults.txt`.

use serde_json::Value;

use crate::context::Context;
use crate::csv::Cells;
use crate::{Data, Origin, Provenance, Span};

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

    /// The value as an export shows it.
    fn write(value: &Self::Out, data: &Data) -> Value;

    /// Reads a value into its field.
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

/// What [`keys!`] implements.
pub(crate) trait Schema: Clone + Default + 'static {
    const KEYS: &'static [Key<Self>];

    fn origin(&self) -> &Origin;

    fn origin_mut(&mut self) -> &mut Origin;

    fn key_names() -> Vec<&'static str> {
        Self::KEYS.iter().map(|key| key.name).collect()
    }

    /// The position of a key in [`Self::KEYS`].
    fn position(key: &str) -> Option<usize> {
        Self::KEYS.iter().position(|known| known.name == key)
    }

    /// Where one of the record's own sections gives `key`, if one does.
    fn written(&self, key: &str) -> Option<Span> {
        let (span, provenance) = self.origin().place(Self::position(key)?)?;
        (provenance == Provenance::Written).then_some(span)
    }

    /// Where the value of `key` is written or, failing that, the record's header.
    fn place_of(&self, key: &str) -> Span {
        let origin = self.origin();
        match Self::position(key).and_then(|index| origin.place(index)) {
            Some((span, _)) => span,
            None => origin.header.unwrap_or_default(),
        }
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

/// Lists the keys of a record, each as `"Key" => field: Codec`, in the order of an export.
macro_rules! keys {
    ($record:ident { $($key:literal => $field:ident: $codec:ty,)* }) => {
        impl $record {
            /// Where the value of `key` is written or, failing that, the record's header.
            pub fn span_of(&self, key: &str) -> $crate::Span {
                $crate::schema::Schema::place_of(self, key)
            }
        }

        impl $crate::schema::Schema for $record {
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
pub(crate) use keys;
