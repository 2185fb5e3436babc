//! The smaller kinds that add to species and items: metrics, shadow data, dexes, berry plants and ribbons.

use rustc_hash::FxHashMap;

use super::{Move, Species};
use crate::schema::prelude::*;

record! {
    /// How a berry grows. Its key should be an item's.
    BerryPlant {
        hours_per_stage: u32 = "HoursPerStage" as Pos,
        drying_per_hour: u32 = "DryingPerHour" as Uint,
        /// The fewest and the most berries.
        r#yield: (u32, u32) = "Yield" as (Uint, Pos),
    }
}

impl Behaviour for BerryPlant {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        let name = section.header.text;
        cx.mentions.note(crate::Role::Uses, "Item", section.header.span);
        if cx.data.items.find(name).is_none() {
            cx.mentions.offer(name, "Item", cx.data.items.keys());
            let message =
                text!("there is no item `{name}` to plant", "no existe el objeto `{name}` para plantarlo");
            let near = cx.may_search(cx.data.items.len()).then(|| cx.data.items.closest(name)).flatten();
            let help =
                text!("add the item, or remove this section", "añade el objeto o elimina esta sección");
            cx.report(
                Diagnostic::warning("unused-record", section.header.span, message).help(help).suggest(near),
            );
        }
        apply(self, &section.entries, cx);
    }
}

record! {
    /// A ribbon.
    Ribbon {
        name: String = "Name" as Str,
        icon_position: u32 = "IconPosition" as Uint,
        description: String = "Description" as Prose,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for Ribbon {}

/// The species and form that a header names. Plugins add a third field, which is not checked.
fn read_species_header(section: &Section, cx: &mut Context) -> (Option<Id<Species>>, u32) {
    let header = read_cells::<(Ref<Species>, Maybe<Uint>, Maybe<Str>)>(
        "[SPECIES,form]",
        section.header,
        &section.header_cells(),
        cx,
    );
    header.map_or((None, 0), |(species, form, _)| (Some(species), form.unwrap_or(0)))
}

/// `x,y`, and the scale that some plugins add.
type Offset = (Int, Int, Maybe<Float>);

record! {
    /// Where a species' sprites are drawn.
    Metrics {
        /// x, y and perhaps a scale.
        back_sprite: (i32, i32, Option<f64>) = "BackSprite" as Offset,
        /// x, y and perhaps a scale.
        front_sprite: (i32, i32, Option<f64>) = "FrontSprite" as Offset,
        front_sprite_altitude: i32 = "FrontSpriteAltitude" as Int,
        shadow_x: i32 = "ShadowX" as Int,
        shadow_size: i32 = "ShadowSize" as Int,
    }
    and {
        /// The species.
        species: Option<Id<Species>>,
        /// The form, which need not be defined.
        form: u32,
    }
}

impl Behaviour for Metrics {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        (self.species, self.form) = read_species_header(section, cx);
        apply(self, &section.entries, cx);
    }
}

record! {
    /// What a species is like as a shadow creature.
    ShadowSpecies {
        gauge_size: u32 = "GaugeSize" as Pos,
        moves: Vec<Id<Move>> = "Moves" as List<Ref<Move>>,
        flags: Vec<String> = "Flags" as Flags,
    }
    and {
        /// The species.
        species: Option<Id<Species>>,
        /// The form.
        form: u32,
    }
}

impl Behaviour for ShadowSpecies {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        // Older versions ship this file without the moves that it names, and never check it.
        cx.references_may_dangle |= cx.version < Version::V21;
        (self.species, self.form) = read_species_header(section, cx);
        apply(self, &section.entries, cx);
    }
}

record! {
    /// A region's list of species.
    RegionalDex {}
    and {
        /// The species, in order.
        species: Vec<Id<Species>>,
    }
}

impl Behaviour for RegionalDex {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        self.species.clear();
        let mut places = FxHashMap::default();
        for cell in section.entries.iter().flat_map(Entry::split).filter(|cell| !cell.is_empty()) {
            cx.mentions.note(crate::Role::Uses, "Species", cell.span);
            let found = cx.find_in_any_case::<Species>(cell.text);
            let Some(species) = found.or_else(|| read_value::<Ref<Species>>("species", cell, cx)) else {
                continue;
            };
            if let Some(earlier) = places.insert(species, cell.span) {
                let name = cell.text;
                let message =
                    text!("`{name}` is in this dex twice", "`{name}` aparece dos veces en esta Pokédex");
                let report = Diagnostic::error("duplicate-id", cell.span, message)
                    .help(text!("remove one", "elimina una"));
                cx.report(report.related(earlier, text!("also here", "también aquí")));
            } else {
                self.species.push(species);
            }
        }
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        let species = List::<Ref<Species>>::write(&self.species, data);
        fields.push(FieldView::written("Species", species, self.origin.header.unwrap_or_default()));
    }
}
