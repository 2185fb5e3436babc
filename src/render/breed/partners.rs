//! Who a species can breed with, by gender.

use rulepack_base::{Lang, text};
use rulepack_rules::breeding::{Partner, Partners};

use super::line;
use crate::query::creature_words::label;

const LINE_WIDTH: usize = 100;

/// The egg groups, and the partners for each pairing of genders.
pub fn breed_partners(report: &Partners, lang: Lang) -> String {
    let species = &report.species;
    let groups = report.egg_groups.join(", ");
    let mut out =
        line(text!("Egg groups of {species}: {groups}", "Grupos huevo de {species}: {groups}").get(lang));
    if report.partners.is_empty() {
        out += &line(text!("It cannot breed with anyone.", "No puede criar con nadie.").get(lang));
    }

    let genders = |partner: &Partner| (partner.own_gender, partner.gender);
    let mut sorted = report.partners.clone();
    sorted.sort_by_key(genders);
    for group in sorted.chunk_by(|a, b| genders(a) == genders(b)) {
        let own = label(species, Some(group[0].own_gender), None, lang);
        out += &line(format!("{own} + {} ({}):", group[0].gender.text().get(lang), group.len()));
        out += &wrapped(group);
    }
    out
}

/// The species, indented, with as many on each line as fit.
fn wrapped(group: &[Partner]) -> String {
    let mut out = String::new();
    let mut names = String::from(" ");
    for partner in group {
        if names.len() + partner.species.len() >= LINE_WIDTH {
            out += &line(&names);
            names = String::from(" ");
        }
        names.push(' ');
        names += &partner.species;
    }
    out + &line(names)
}
