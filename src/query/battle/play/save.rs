//! A session as the text of a file.
//!
//! - A resumed session goes on exactly as the saved one would have.

use std::fmt::Display;
use std::sync::Arc;

use rulepack_base::text;
use rulepack_lang::Prng;
use rulepack_rules::Rules;
use rulepack_rules::battle::{Battle, BattleError, Bout, BoutDice, Policy, SavedBattle};
use serde::{Deserialize, Serialize};

use super::PlaySession;
use super::bag::Bag;

/// The version of the file that this release writes. It reads every version up to this one.
const FORMAT: u64 = 1;
/// What marks a file as one of these.
const KIND: &str = "rulepack battle play";

#[derive(Serialize, Deserialize)]
struct SavedSession {
    kind: String,
    format: u64,
    table: Table,
    battle: SavedBattle,
}

/// All of a session but its battle.
#[derive(Serialize, Deserialize)]
struct Table {
    names: [String; 2],
    seed: u64,
    bag: Bag,
    policy: Policy,
    dice: Prng,
    /// Seeds each of the foe's decisions.
    choosing: Prng,
}

/// What every format has, so that a file can be recognised before it is read.
#[derive(Deserialize)]
struct Label {
    kind: String,
    #[serde(default)]
    format: u64,
}

fn label_of(written: &str) -> Option<Label> {
    serde_json::from_str::<Label>(written).ok().filter(|label| label.kind == KIND)
}

fn damaged(why: impl Display) -> BattleError {
    BattleError::BadSave(text!(
        "this saved battle is damaged: {why}",
        "este combate guardado está dañado: {why}"
    ))
}

impl PlaySession {
    /// The text to give to [`resume`](Self::resume).
    pub fn save(&self) -> String {
        let dice = self.bout.dice();
        let table = Table {
            names: self.names.clone(),
            seed: self.seed,
            bag: self.bag.clone(),
            policy: self.policy,
            dice: dice.battle().clone(),
            choosing: dice.choosing().clone(),
        };
        let saved = SavedSession { kind: KIND.into(), format: FORMAT, table, battle: self.battle().save() };
        serde_json::to_string(&saved).expect("a save has only strings, numbers, lists and maps by name")
    }

    /// Whether a text is a whole save, of this release or of another.
    pub fn is_save(written: &str) -> bool {
        label_of(written).is_some()
    }

    /// Goes on with a saved session. With `migrate`, it does so even if what the battle uses has changed.
    pub fn resume(rules: &Arc<Rules>, written: &str, migrate: bool) -> Result<Self, BattleError> {
        let Some(Label { format, .. }) = label_of(written) else {
            return Err(BattleError::BadSave(text!(
                "this is not a saved battle, or is cut short; give one that `battle play` saved",
                "esto no es un combate guardado, o está cortado; indica uno guardado por `battle play`"
            )));
        };
        if format > FORMAT {
            return Err(BattleError::BadSave(text!(
                "this battle was saved in format {format}, and this release reads up to {FORMAT}; update rulepack",
                "este combate se guardó en el formato {format} y esta versión lee hasta el {FORMAT}; actualiza rulepack"
            )));
        }
        let saved: SavedSession = serde_json::from_str(written).map_err(damaged)?;
        let Table { names, seed, bag, policy, dice, choosing } = saved.table;
        let dice = BoutDice::from_parts(dice, choosing).ok_or_else(|| damaged("`dice`"))?;
        let open = if migrate { Battle::migrate } else { Battle::resume };
        let battle = open(rules.clone(), &saved.battle)?;
        let bout = Bout::join(battle, [None, Some(policy)], dice.reseeded())?;
        Ok(Self { bout, names, seed, bag, policy })
    }
}
