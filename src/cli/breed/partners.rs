//! `rulepack breed partners`: who a species can breed with, by gender.

use std::io::{self, Write};

use rulepack::pbs::{Lang, text};
use rulepack::rules::breeding::Partners;

use super::parent::label;
use crate::cli::render::safe;

const LINE_WIDTH: usize = 100;

pub fn write(found: &Partners, out: &mut impl Write, lang: Lang) -> io::Result<()> {
    let (species, groups) = (&found.species, found.egg_groups.join(", "));
    let title = text!("Egg groups of {species}: {groups}", "Grupos huevo de {species}: {groups}");
    writeln!(out, "{}", safe(title.get(lang)))?;
    if found.partners.is_empty() {
        return writeln!(
            out,
            "{}",
            text!("It cannot breed with anyone.", "No puede criar con nadie.").get(lang)
        );
    }
    let mut sorted = Vec::from_iter(&found.partners);
    sorted.sort_by_key(|partner| (partner.own_gender, partner.gender));
    for group in sorted.chunk_by(|a, b| (a.own_gender, a.gender) == (b.own_gender, b.gender)) {
        let own = label(species, Some(group[0].own_gender), None, lang);
        writeln!(out, "{} + {} ({}):", safe(&own), group[0].gender.text().get(lang), group.len())?;
        let mut line = String::from(" ");
        for partner in group {
            if line.len() + partner.species.len() >= LINE_WIDTH {
                writeln!(out, "{}", safe(&std::mem::replace(&mut line, " ".into())))?;
            }
            line = format!("{line} {}", partner.species);
        }
        writeln!(out, "{}", safe(&line))?;
    }
    Ok(())
}
