//! Works out which form `Species-Form` is, and which form it starts a battle in.
//!
//! - A form that exists only in battle is never the one to start in, unless it is named by its number.

use rulepack_pbs::{Ability, Data, Id, Item, Move, Species, text};

use super::names::{self, bare};
use super::{Mistake, facts};

/// What a member must have in order to change into the form that was written.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Item(Id<Item>),
    Ability(Id<Ability>),
    Move(Id<Move>),
}

/// The form in which a member starts.
pub(super) struct Start {
    pub form: Id<Species>,
    pub need: Option<Need>,
}

pub(super) fn start_of(written: &str, data: &Data) -> Result<Start, Mistake> {
    let name = split_ending(written, data).map_or(written, |(name, _)| name);
    if let [starts_as, needs @ ..] = &facts::values("BattleForms", name)[..] {
        return listed_start(written, starts_as, needs.first().copied(), data);
    }
    if let Some(species) = names::species(data).find(name) {
        let plain_form = facts::number("PlainForms", name).and_then(|number| data.form(species, number));
        return Ok(Start { form: plain_form.unwrap_or(species), need: None });
    }

    let (species, suffix) = split(name, data).ok_or_else(|| names::species(data).unknown(name))?;
    if let Some(form) = suffix.parse().ok().and_then(|number| data.form(species, number)) {
        return Ok(Start { form, need: None });
    }
    let form = named_form(species, suffix, data).ok_or_else(|| unclear(written, species, data))?;
    Ok(before_mega(form, data).unwrap_or(Start { form, need: None }))
}

/// For a name whose ending stands for an input: the rest of the name, and that input.
pub(super) fn split_ending<'a>(written: &'a str, data: &Data) -> Option<(&'a str, &'static str)> {
    let (name, ending) = written.rsplit_once('-')?;
    let input = *facts::values("Endings", ending).first()?;
    // A game may have a species of its own with such a name.
    names::species(data).find(written).is_none().then_some((name, input))
}

/// The start of a form that the facts list. `needs` is like `item Some Name`.
fn listed_start(written: &str, starts_as: &str, needs: Option<&str>, data: &Data) -> Result<Start, Mistake> {
    if let Some((first, second)) = starts_as.split_once(" or ") {
        return Err(Mistake(text!(
            "`{written}` exists only during a battle; write the form that it starts in, `{first}` or `{second}`",
            "`{written}` solo existe durante el combate; escribe la forma con la que empieza, `{first}` o `{second}`"
        )));
    }
    let form = start_of(starts_as, data)?.form;
    let need = match needs.and_then(|needs| needs.split_once(' ')) {
        Some(("item", name)) => Some(Need::Item(names::items(data).require(name)?)),
        Some(("ability", name)) => Some(Need::Ability(names::abilities(data).require(name)?)),
        Some(("move", name)) => Some(Need::Move(names::moves(data).require(name)?)),
        _ => None,
    };
    Ok(Start { form, need })
}

/// The start of a Mega form, if this is one.
fn before_mega(form: Id<Species>, data: &Data) -> Option<Start> {
    let record = &data.species[form];
    let need = record.mega_stone.map(Need::Item).or(record.mega_move.map(Need::Move))?;
    let before = u32::try_from(record.unmega_form).ok().and_then(|number| data.form(form, number));
    Some(Start { form: before.unwrap_or(record.base), need: Some(need) })
}

/// The species and what follows it. A species' own name may have a `-` too, so the longest is tried first.
fn split<'a>(name: &'a str, data: &Data) -> Option<(Id<Species>, &'a str)> {
    name.rmatch_indices('-').find_map(|(dash, _)| {
        let species = names::species(data).find(&name[..dash])?;
        Some((species, &name[dash + 1..]))
    })
}

/// A species and all its forms.
pub(super) fn family(species: Id<Species>, data: &Data) -> impl Iterator<Item = (Id<Species>, &Species)> {
    let base = data.species[species].base;
    data.species.iter().filter(move |(_, form)| form.base == base)
}

fn named_form(species: Id<Species>, suffix: &str, data: &Data) -> Option<Id<Species>> {
    let best = best_by_form_name(species, suffix, data);
    if let [only] = best[..] {
        return Some(only);
    }
    let key = data.species.key(species);
    let numbers = facts::numbered("FormNumbers", key);
    if let Some(&(_, number)) = numbers.iter().find(|(label, _)| bare(label) == bare(suffix)) {
        return data.form(species, number).filter(|form| best.is_empty() || best.contains(form));
    }
    let is_only_looks = facts::values("Looks", key).iter().any(|label| bare(label) == bare(suffix));
    is_only_looks.then_some(species)
}

/// Of the forms whose `FormName` has the start of each word of `suffix`, those with the fewest words to spare.
fn best_by_form_name(species: Id<Species>, suffix: &str, data: &Data) -> Vec<Id<Species>> {
    let words = |name: &str| name.split([' ', '-']).map(bare).collect::<Vec<_>>();
    let wanted = words(suffix);
    let mut fitting = Vec::new();
    for (id, form) in family(species, data) {
        let has = words(form.form_name.as_deref().unwrap_or_default());
        let is_there = |part: &String| !part.is_empty() && has.iter().any(|word| word.starts_with(part));
        if wanted.iter().all(is_there) {
            fitting.push((id, has.len()));
        }
    }
    let fewest = fitting.iter().map(|&(_, length)| length).min();
    fitting.into_iter().filter(|&(_, length)| Some(length) == fewest).map(|(id, _)| id).collect()
}

fn unclear(written: &str, species: Id<Species>, data: &Data) -> Mistake {
    let name = &data.species[species].name;
    let numbered = |(_, form): (_, &Species)| match &form.form_name {
        Some(form_name) => format!("{name}-{} ({form_name})", form.form),
        None => format!("{name}-{}", form.form),
    };
    let list = family(species, data).map(numbered).collect::<Vec<_>>().join(", ");
    Mistake(text!(
        "cannot tell which form `{written}` is; name one by its number: {list}",
        "no se sabe qué forma es `{written}`; indícala por su número: {list}"
    ))
}

/// Whether holding this item changes a species' form during a battle, other than by Mega Evolution.
pub(super) fn changes_by_item(species: Id<Species>, item: Id<Item>, data: &Data) -> bool {
    let key = bare(data.species.key(species));
    facts::section("BattleForms").any(|fact| match fact.values[..] {
        [starts_as, needs] if bare(starts_as) == key => {
            needs.strip_prefix("item ").and_then(|name| names::items(data).find(name)) == Some(item)
        }
        _ => false,
    })
}
