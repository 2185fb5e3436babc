//! Finds IDs from the names that users type, and the names that players see.

use rulepack_lang::{Cell, KindId, Ty};
use rulepack_pbs::{Lang, Text, closest, text};

use crate::Rules;
use crate::battle::Language;

/// Starts the message that names a condition in a game which lacks the move of that ID.
const STAND_IN: &str = "StandIn";

/// A language as `[Messages]` headers name it.
pub(crate) fn language(lang: Lang) -> &'static str {
    lang.code()
}

/// What the findings about rule files call an ID of a kind.
pub(crate) fn kind_noun(kind: &str) -> Option<Text> {
    Some(Text::new(kind, spanish_noun(kind)?))
}

/// What Spanish calls the IDs of a kind, where the PBS files define it.
fn spanish_noun(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "Species" => "la especie",
        "Form" => "la forma",
        "Move" => "el movimiento",
        "Ability" => "la habilidad",
        "Item" => "el objeto",
        "Type" => "el tipo",
        "Stat" => "la característica",
        "Nature" => "la naturaleza",
        "TrainerType" => "el tipo de entrenador",
        "Environment" => "el entorno",
        "Gender" => "el sexo",
        "Status" => "el estado",
        "Weather" => "el clima",
        "Terrain" => "el campo",
        "BattleRule" => "la regla de combate",
        "GameFact" | "MemberFact" => "el dato",
        "Troop" => "la tropa",
        _ => return None,
    })
}

/// The table whose records are the IDs of a kind, if players know them by a name.
fn table_of(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "Species" => "species",
        "Move" => "moves",
        "Ability" => "abilities",
        "Item" => "items",
        "Type" => "types",
        "Stat" => "stats",
        "Nature" => "natures",
        "TrainerType" => "trainer_types",
        _ => return None,
    })
}

/// Why a name stands for no ID.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum NameError {
    /// The type is one of numbers or rows, which have no names.
    NotAKind,
    /// No ID of the kind has the name.
    #[non_exhaustive]
    Unknown {
        /// The kind, as rule files name it.
        kind: String,
        /// The name.
        name: String,
        /// An ID that is spelt much like it.
        near: Option<String>,
    },
}

impl NameError {
    /// The error, worded for users.
    pub fn text(&self) -> Text {
        let Self::Unknown { kind, name, near } = self else {
            return text!("a name cannot go here", "aquí no puede ir un nombre");
        };
        let noun = spanish_noun(kind).map_or_else(|| format!("en `[{kind}]` el nombre"), String::from);
        let shown = name.escape_debug();
        match near {
            Some(near) => text!(
                "there is no {kind} named `{shown}`; did you mean `{near}`?",
                "no existe {noun} `{shown}`; ¿querías decir `{near}`?"
            ),
            None => text!(
                "there is no {kind} named `{shown}` in this pack",
                "en este paquete no existe {noun} `{shown}`"
            ),
        }
    }
}

impl From<NameError> for Text {
    fn from(error: NameError) -> Self {
        error.text()
    }
}

impl Rules {
    /// The ID of this type that is `name` in any case, or that players know by it. The error suggests a near one.
    pub fn lookup(&self, ty: Ty, name: &str) -> Result<Cell, NameError> {
        let program = self.program();
        let Ty::Id(kind) = ty else { return Err(NameError::NotAKind) };
        if let Some(id) = program.id(kind, name) {
            return Ok(id);
        }
        if let Some((id, _)) = program.ids(kind).find(|(_, known)| known.eq_ignore_ascii_case(name)) {
            return Ok(id);
        }
        let named = table_of(program.kind_name(kind)).and_then(|table| self.data().find_by_name(table, name));
        if let Some(id) = named.and_then(|key| program.id(kind, key)) {
            return Ok(id);
        }
        Err(NameError::Unknown {
            kind: program.kind_name(kind).to_owned(),
            name: name.to_owned(),
            near: closest(name, program.ids(kind).map(|(_, known)| known)).map(String::from),
        })
    }

    /// As [`lookup`](Self::lookup), with the error in words.
    #[deprecated(note = "use `lookup`, whose error is a type")]
    pub fn find(&self, ty: Ty, name: &str) -> Result<Cell, Text> {
        Ok(self.lookup(ty, name)?)
    }

    /// What players call the ID that `typed` stands for, as [`lookup`](Self::lookup) finds it.
    ///
    /// A form goes by the name of its species, so the kinds `Species` and `Form` each take the IDs of the other.
    pub fn player_name(&self, kind: KindId, typed: &str, language: &Language) -> Result<String, NameError> {
        let program = self.program();
        let name_in = |kind: KindId| {
            let id = self.lookup(Ty::Id(kind), typed)?;
            let own_spelling = program.id_name(kind, id).unwrap_or(typed);
            Ok(match (program.kind_name(kind), own_spelling.rsplit_once('_')) {
                ("Form", Some((species, _))) => self.display_name_in("Species", species, language),
                (kind, _) => self.display_name_in(kind, own_spelling, language),
            })
        };
        // A form needs no record of its own.
        let without_record = || {
            let (species, form) = typed.rsplit_once('_')?;
            let is_a_form = form.parse::<u32>().is_ok() && self.data().species.get(species).is_some();
            is_a_form.then(|| self.display_name_in("Species", species, language))
        };
        let twin = match program.kind_name(kind) {
            "Species" => program.kind("Form"),
            "Form" => program.kind("Species"),
            _ => None,
        };
        name_in(kind).or_else(|error: NameError| {
            let name = twin.and_then(|twin| name_in(twin).ok().or_else(without_record));
            name.ok_or(error)
        })
    }

    /// As [`display_name`](Self::display_name), in any language of the pack.
    pub(crate) fn display_name_in(&self, kind: &str, id: &str, language: &Language) -> String {
        if let Some((kind, id)) = self.lender_of_name(kind, id) {
            return self.display_name_in(kind, &id, language);
        }
        let translated = self.program().translated_name(kind, id, language.code());
        translated.unwrap_or_else(|| self.display_name(kind, id, language.fallback()))
    }

    /// What players call an ID: the message named `Kind_ID` if there is one, else its `Name` in the PBS files,
    /// else the ID itself. A message that is neither in `lang` nor in English gives way to that `Name`.
    ///
    /// A condition with no such message takes the name of the move with its ID, or else the message `StandIn_ID`.
    pub fn display_name(&self, kind: &str, id: &str, lang: Lang) -> String {
        if let Some((kind, id)) = self.lender_of_name(kind, id) {
            return self.display_name(kind, &id, lang);
        }
        let program = self.program();
        let data = self.data();
        if let Some(translated) = program.translated_name(kind, id, language(lang)) {
            return translated;
        }
        if let Some(message) = program.message_named(&format!("{kind}_{id}")) {
            return program.message(message).word(language(lang), &[], |_, _| String::new());
        }
        let name = match kind {
            "Species" | "Form" => {
                data.species.get(id.strip_suffix("_0").unwrap_or(id)).map(|record| &record.name)
            }
            "Move" => data.moves.get(id).map(|record| &record.name),
            "Ability" => data.abilities.get(id).map(|record| &record.name),
            "Item" => data.items.get(id).map(|record| &record.name),
            "Type" => data.types.get(id).map(|record| &record.name),
            "Stat" => data.stats.get(id).map(|record| &record.name),
            "Nature" => data.natures.get(id).map(|record| &record.name),
            "TrainerType" => data.trainer_types.get(id).map(|record| &record.name),
            "AttackType" => data.attack_types.get(id).map(|record| &record.name),
            "ArmorType" => data.armor_types.get(id).map(|record| &record.name),
            "Faction" => data.factions.get(id).map(|record| &record.name),
            "Troop" => {
                // A building whose ID a troop has too is told apart by this ending.
                let building =
                    || data.buildings.get(id).or(data.buildings.get(id.trim_end_matches("_BUILDING")));
                data.troops.get(id).map(|record| &record.name).or_else(|| Some(&building()?.name))
            }
            _ => None,
        };
        name.filter(|name| !name.is_empty()).map_or(id, String::as_str).to_owned()
    }

    /// The kind and the ID whose name a condition takes, if it has none of its own.
    fn lender_of_name(&self, kind: &str, id: &str) -> Option<(&'static str, String)> {
        let has_message = |prefix: &str| self.program().message_named(&format!("{prefix}_{id}")).is_some();
        if kind != "Condition" || has_message(kind) {
            return None;
        }
        // The move comes first, since players know the game's own word for it.
        let namesake = id.to_uppercase();
        if self.data().moves.get(&namesake).is_some() {
            return Some(("Move", namesake));
        }
        has_message(STAND_IN).then(|| (STAND_IN, id.to_owned()))
    }
}
