//! The codec for the name of another record.

use std::marker::PhantomData;

use serde_json::Value;

use super::reject::take;
use super::unknown;
use crate::context::Context;
use crate::csv::{Cell, Cells};
use crate::data::{Class, Record};
use crate::schema::{Codec, Schema};
use crate::{Category, Data, Id, Role, Version};

/// The ID of a record of type `T`.
pub(crate) struct Ref<T>(PhantomData<T>);

impl<T: Record + Schema> Codec for Ref<T> {
    type Out = Id<T>;

    fn grammar() -> String {
        T::KIND.noun.to_uppercase().replace(' ', "_")
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Id<T>> {
        let cell = take(cells, cx)?;
        cx.mentions.note(Role::Uses, T::KIND.name, cell.span);
        // A name that was only assumed is in the registry, but each of its uses is still reported.
        let is_assumed = T::KIND.class == Class::Scripted && cx.is_assumed(T::KIND, cell.text);
        if !is_assumed && let Some(id) = T::registry(&cx.data).find(cell.text) {
            if T::KIND.class != Class::Game && is_unknown_to_essentials(id, cell, cx) {
                unknown::report_only_in_file(T::KIND, cell, cx);
            }
            return Some(id);
        }
        cx.mentions.offer(cell.text, T::KIND.name, T::registry(&cx.data).keys());
        if !is_assumed && let Some(id) = find_by_old_name(cell, cx) {
            return Some(id);
        }
        if cx.known.schemas.defines(T::KIND.table, cell.text) {
            return declare_from_scripts(cell.text, cx);
        }
        let is_taken_as_defined =
            unknown::report(T::KIND, cell, cells, cx, &|data| T::registry(data).keys().collect());
        if !is_taken_as_defined {
            return None;
        }
        T::registry_mut(&mut cx.data).declare(cell.text)
    }

    fn write(id: &Id<T>, data: &Data) -> Value {
        T::registry(data).key(*id).into()
    }
}

/// The record that an older version means by a name or a number.
fn find_by_old_name<T: Record>(cell: Cell, cx: &Context) -> Option<Id<T>> {
    if cx.version >= Version::V21 || cell.is_digits() && cx.version >= Version::V19 {
        return None;
    }
    let mut name = cell.text.to_owned();
    // The oldest compilers list several spellings, such as `Water 1` and `Human-like`.
    if cx.version <= Version::V16 && T::KIND.class == Class::Scripted {
        name.retain(|c| c != ' ' && c != '-');
    }
    let today = cx.conventions.old_name("Names", T::KIND.file, &name);
    let renamed = today.and_then(|today| T::registry(&cx.data).find(today));
    // Before version 20, most names are put into capitals before they are looked up.
    if renamed.is_none() && cx.version < Version::V20 {
        return cx.find_in_any_case(&name);
    }
    renamed
}

/// Adds a record for a name that only a list in the game's scripts has.
fn declare_from_scripts<T: Record>(name: &str, cx: &mut Context) -> Option<Id<T>> {
    let id = T::registry_mut(&mut cx.data).declare(name)?;
    // Essentials takes every category for a damaging one, except its own one for status moves.
    if T::KIND.is::<Category>() {
        let category = cx.data.categories.find(name)?;
        cx.data.categories.edit(category).damaging = true;
    }
    Some(id)
}

/// Whether only a file that Essentials does not read defines the record, in a game whose scripts are known.
fn is_unknown_to_essentials<T: Record + Schema>(id: Id<T>, cell: Cell, cx: &Context) -> bool {
    let is_used_by_game =
        cx.known.scripts_searched && cx.kind.class == Class::Game && cx.has_scripts(cell.span);
    if !is_used_by_game {
        return false;
    }
    let header = T::registry(&cx.data)[id].origin().header;
    let is_the_games_own = header.is_some_and(|header| cx.has_scripts(header));
    let is_registered = cx.known.names.get(T::KIND.table).is_some_and(|names| names.contains(cell.text));
    is_the_games_own && !is_registered && !cx.known.schemas.defines(T::KIND.table, cell.text)
}
