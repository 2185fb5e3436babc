//! A way to get something, in words.

use rulepack_base::{Lang, Text, text};

use super::obtain::{How, Way};

/// `WildItemRare` as `Wild item rare`. A game's own methods then read as well as the stock ones.
pub(crate) fn spaced(id: &str) -> String {
    let mut words = String::new();
    let mut follows_small_letter = false;
    for letter in id.chars() {
        if follows_small_letter && letter.is_uppercase() {
            words.push(' ');
            words.extend(letter.to_lowercase());
        } else {
            words.push(letter);
        }
        follows_small_letter = letter.is_lowercase();
    }
    words
}

impl How {
    /// Its name, for people.
    pub fn text(self) -> Text {
        match self {
            Self::Wild => text!("Wild", "Salvaje"),
            Self::Battle => text!("Fixed battle", "Combate fijo"),
            Self::Gift => text!("Given or found", "Regalo o hallazgo"),
            Self::Trade => text!("Trade", "Intercambio"),
            Self::Shop => text!("Shop", "Tienda"),
            Self::Held => text!("Held in the wild", "Lo lleva un salvaje"),
            Self::Start => text!("From the start", "Desde el principio"),
            Self::Evolution => text!("Evolution", "Evolución"),
            Self::Egg => text!("Egg", "Huevo"),
            Self::Tutor => text!("Tutor", "Tutor"),
            Self::Event => text!("Perhaps an event", "Quizá un evento"),
            Self::Script => text!("A script", "Un script"),
        }
    }
}

impl Way {
    /// Its levels, such as `3-5`. It is empty if it has none.
    pub fn level_text(&self) -> String {
        match self.levels {
            Some((lowest, highest)) if lowest < highest => format!("{lowest}-{highest}"),
            Some((level, _)) => level.to_string(),
            None => String::new(),
        }
    }

    /// Its chance, such as `20%`. It is empty if it has none.
    pub fn chance_text(&self, lang: Lang) -> String {
        let decimals = |chance: f64| usize::from(chance < 0.0095);
        self.chance.map(|chance| lang.percent(chance, decimals(chance))).unwrap_or_default()
    }
}
