//! Codecs made of other codecs: options, lists and tuples.
//!
//! - A list keeps its good elements when one is bad.

use std::hash::Hash;
use std::marker::PhantomData;

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::Data;
use crate::context::Context;
use crate::csv::Cells;
use crate::schema::Codec;

/// A key that is unset until it is given.
pub(crate) struct Opt<C>(PhantomData<C>);

impl<C: Codec> Codec for Opt<C> {
    type Out = Option<C::Out>;
    const MAY_BE_EMPTY: bool = C::MAY_BE_EMPTY;
    const WHOLE_LINE: bool = C::WHOLE_LINE;

    fn grammar() -> String {
        C::grammar()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Self::Out> {
        C::read(cells, cx).map(Some)
    }

    fn write(value: &Self::Out, data: &Data) -> Value {
        value.as_ref().map_or(Value::Null, |value| C::write(value, data))
    }
}

/// A field of a tuple that may be empty or, at the end, left out.
pub(crate) struct Maybe<C>(PhantomData<C>);

impl<C: Codec> Codec for Maybe<C> {
    type Out = Option<C::Out>;

    fn grammar() -> String {
        format!("[{}]", C::grammar())
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Self::Out> {
        if cells.skip_blank() { Some(None) } else { Opt::<C>::read(cells, cx) }
    }

    fn write(value: &Self::Out, data: &Data) -> Value {
        Opt::<C>::write(value, data)
    }
}

/// Any number of values on one line.
pub(crate) struct List<C>(PhantomData<C>);

impl<C: Codec> Codec for List<C> {
    type Out = Vec<C::Out>;
    const MAY_BE_EMPTY: bool = C::MAY_BE_EMPTY;

    fn grammar() -> String {
        format!("{},...", C::grammar())
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Self::Out> {
        let mut values = Vec::with_capacity(cells.rest.len());
        while !cells.rest.is_empty() {
            values.extend(C::read(cells, cx));
        }
        Some(values)
    }

    fn write(values: &Self::Out, data: &Data) -> Value {
        values.iter().map(|value| C::write(value, data)).collect()
    }
}

/// A list with its repeats removed.
pub(crate) struct Set<C>(PhantomData<C>);

impl<C: Codec<Out: Copy + Eq + Hash>> Codec for Set<C> {
    type Out = Vec<C::Out>;

    fn grammar() -> String {
        List::<C>::grammar()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Self::Out> {
        let mut values = List::<C>::read(cells, cx)?;
        if values.len() > 1 {
            let mut seen = FxHashSet::default();
            values.retain(|&value| seen.insert(value));
        }
        Some(values)
    }

    fn write(values: &Self::Out, data: &Data) -> Value {
        List::<C>::write(values, data)
    }
}

/// A key that may be given on many lines, with one value on each.
pub(crate) struct Repeat<C>(PhantomData<C>);

impl<C: Codec> Codec for Repeat<C> {
    type Out = Vec<C::Out>;
    const REPEATS: bool = true;
    const MAY_BE_EMPTY: bool = C::MAY_BE_EMPTY;
    const WHOLE_LINE: bool = C::WHOLE_LINE;

    fn grammar() -> String {
        C::grammar()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Self::Out> {
        C::read(cells, cx).map(|value| vec![value])
    }

    fn write(values: &Self::Out, data: &Data) -> Value {
        List::<C>::write(values, data)
    }

    fn assign(values: &mut Self::Out, cells: &mut Cells, cx: &mut Context) {
        values.extend(C::read(cells, cx));
    }
}

/// Makes a tuple of codecs a codec: it reads one value for each of them, in order.
macro_rules! tuple {
    ($($codec:ident $at:tt),*) => {
        impl<$($codec: Codec),*> Codec for ($($codec,)*) {
            type Out = ($($codec::Out,)*);

            fn grammar() -> String {
                [$($codec::grammar()),*].join(",")
            }

            fn read(cells: &mut Cells, cx: &mut Context) -> Option<Self::Out> {
                // Every field is read before any is tested, so that the next element of a list starts at the right value.
                let fields = ($($codec::read(cells, cx),)*);
                Some(($(fields.$at?,)*))
            }

            fn write(value: &Self::Out, data: &Data) -> Value {
                Value::Array(vec![$($codec::write(&value.$at, data)),*])
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
