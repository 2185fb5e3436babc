//! Finds a record by the name that players see.

use crate::{Data, Registry};

/// A name without its case, accents, brackets and commas, for comparing what people type.
pub fn plain_name(name: &str) -> String {
    let unaccented = |letter| match letter {
        'á' | 'à' | 'â' | 'ä' => 'a',
        'é' | 'è' | 'ê' | 'ë' => 'e',
        'í' | 'ì' | 'î' | 'ï' => 'i',
        'ó' | 'ò' | 'ô' | 'ö' => 'o',
        'ú' | 'ù' | 'û' | 'ü' => 'u',
        ',' | '[' | ']' => ' ',
        other => other,
    };
    let letters: String = name.to_lowercase().chars().map(unaccented).collect();
    letters.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Data {
    /// The ID of the first record of a table that players know by this name, whatever its case and accents.
    ///
    /// A form is the name of its species, `_` or `,`, and its number. Look for an ID first: a name may be another's ID.
    pub fn find_by_name(&self, table: &str, name: &str) -> Option<&str> {
        match table {
            "species" | "forms" => {
                named(&self.species, name, |record| &record.name).or_else(|| self.form_by_name(name))
            }
            "moves" => named(&self.moves, name, |record| &record.name),
            "items" => named(&self.items, name, |record| &record.name),
            "abilities" => named(&self.abilities, name, |record| &record.name),
            "types" => named(&self.types, name, |record| &record.name),
            "natures" => named(&self.natures, name, |record| &record.name),
            "stats" => named(&self.stats, name, |record| &record.name),
            "trainer_types" => named(&self.trainer_types, name, |record| &record.name),
            _ => None,
        }
    }

    fn form_by_name(&self, name: &str) -> Option<&str> {
        let (species_name, number) = name.rsplit_once(['_', ','])?;
        let species = self.species.find(named(&self.species, species_name, |record| &record.name)?)?;
        let form = self.form(species, number.trim().parse().ok()?)?;
        Some(self.species.key(form))
    }
}

fn named<'d, T>(registry: &'d Registry<T>, typed: &str, name: fn(&T) -> &String) -> Option<&'d str> {
    let wanted = plain_name(typed);
    if wanted.is_empty() {
        return None;
    }
    let (id, _) = registry.iter().find(|(_, record)| plain_name(name(record)) == wanted)?;
    Some(registry.key(id))
}
