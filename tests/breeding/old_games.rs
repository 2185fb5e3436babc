//! A game from before the PBS files had keys for offspring and inherited forms.

use rulepack::Loader;
use rulepack::pbs::PackSource;

use crate::breeding::support::*;

#[test]
fn the_stock_species_of_an_old_game_inherit_as_they_do_today() {
    let species = (1..).zip([
        ("DITTO", "Genderless", "Ditto"),
        ("VOLBEAT", "AlwaysMale", "Bug"),
        ("ILLUMISE", "AlwaysFemale", "Bug"),
        ("VULPIX", "Female50Percent", "Field"),
        ("SHELLOS", "Female50Percent", "Water1"),
    ]);
    let species = species.map(|(number, (name, ratio, group))| {
        format!("[{number}]\nName = {name}\nInternalName = {name}\nType1 = NORMAL\nGenderRate = {ratio}\nCompatibility = {group}\nStepsToHatch = 77\n")
    });
    let files = [
        ("PBS/types.txt", "[0]\nName = Normal\nInternalName = NORMAL\n".to_owned()),
        ("PBS/items.txt", "1,EVERSTONE,Everstone,Everstones,1,200,\"A stone.\",0,0,0,\n".to_owned()),
        ("PBS/pokemon.txt", species.collect()),
        ("PBS/pokemonforms.txt", "[VULPIX-1]\nFormName = Of the north\n".to_owned()),
    ];
    let rules = load(&Loader::new(), &PackSource::memory("old", files));
    let eggs = |parent| odds(&rules, mon(parent), mon("DITTO"));
    assert_odds(&eggs("VOLBEAT").species, &[("VOLBEAT", 0.5), ("ILLUMISE", 0.5)]);
    assert_odds(&eggs("VULPIX_1:f@EVERSTONE").species, &[("VULPIX_1", 1.0)]);
    assert_odds(&eggs("VULPIX_1:f").species, &[("VULPIX", 1.0)]);
    assert_odds(&eggs("SHELLOS_1:f").species, &[("SHELLOS_1", 1.0)]);
    assert_odds(&eggs("SHELLOS:f").hatch_steps, &[("77", 1.0)]);
}
