//! Reads berry plants, ribbons, metrics, shadow data and dexes.

use rustc_hash::FxHashMap;

use super::prelude::*;

keys!(BerryPlant {
    "HoursPerStage" => hours_per_stage: Pos,
    "DryingPerHour" => drying_per_hour: Uint,
    "Yield" => r#yield: (Uint, Pos),
});

impl Behaviour for BerryPlant {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        cx.mentions.note(Role::Uses, "Item", section.header.span);
        if cx.data.items.find(section.header.text).is_none() {
            report_plant_without_item(section.header, cx);
        }
        apply(self, &section.entries, cx);
    }
}

fn report_plant_without_item(header: Cell, cx: &mut Context) {
    let name = header.text;
    cx.mentions.offer(name, "Item", cx.data.items.keys());
    let message = text!("there is no item `{name}` to plant", "no existe el objeto `{name}` para plantarlo");
    let help = text!("add the item, or remove this section", "añade el objeto o elimina esta sección");
    let mut report = Diagnostic::warning("unused-record", header.span, message).help(help);
    if cx.may_search(cx.data.items.len()) {
        report = report.suggest(cx.data.items.closest(name));
    }
    cx.report(report);
}

keys!(Ribbon {
    "Name" => name: Str,
    "IconPosition" => icon_position: Uint,
    "Description" => description: Prose,
    "Flags" => flags: Flags,
});

impl Behaviour for Ribbon {}

/// The species and form that a header names. Plugins add a third field, which is not checked.
fn read_species_header(section: &Section, cx: &mut Context) -> (Option<Id<Species>>, u32) {
    match read_header::<(Ref<Species>, Maybe<Uint>, Maybe<Str>)>(labels::FORM_HEADER, section, cx) {
        Some((species, form, _)) => (Some(species), form.unwrap_or(0)),
        None => (None, 0),
    }
}

/// `x,y`, and the scale that some plugins add.
type Offset = (Int, Int, Maybe<Float>);

keys!(Metrics {
    "BackSprite" => back_sprite: Offset,
    "FrontSprite" => front_sprite: Offset,
    "FrontSpriteAltitude" => front_sprite_altitude: Int,
    "ShadowX" => shadow_x: Int,
    "ShadowSize" => shadow_size: Int,
});

impl Behaviour for Metrics {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        // Before version 20 the header is a species' own, and any mistake in it is reported there.
        cx.references_may_dangle |= cx.version < Version::V20;
        (self.species, self.form) = read_species_header(section, cx);
        apply(self, &section.entries, cx);
    }
}

keys!(ShadowSpecies {
    "GaugeSize" => gauge_size: Pos,
    "Moves" => moves: List<Ref<Move>>,
    "Flags" => flags: Flags,
});

impl Behaviour for ShadowSpecies {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        // Older versions ship this file without the moves that it names, and never check it.
        cx.references_may_dangle |= cx.version < Version::V21;
        (self.species, self.form) = read_species_header(section, cx);
        apply(self, &section.entries, cx);
    }
}

keys!(RegionalDex {});

impl Behaviour for RegionalDex {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        self.species.clear();
        let mut places = FxHashMap::default();
        for cell in section.listed() {
            cx.mentions.note(Role::Uses, "Species", cell.span);
            // Unlike other files, this one takes a name in any case.
            let found = cx.find_in_any_case::<Species>(cell.text);
            let Some(species) = found.or_else(|| read_value::<Ref<Species>>(labels::DEX_ROW, cell, cx))
            else {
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
