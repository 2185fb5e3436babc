//! Battles of one to three slots a side.
//!
//! A [`Battle`] starts from a [`Setup`] and goes step by step: [`Battle::request`] says what it needs next,
//! [`Battle::submit`] plays a round, and [`Battle::replace`] answers a question in the middle of one.
//! [`Battle::seen_by`] hides what a side should not know, and [`Battle::aftermath`] gives the creatures back.
//! A [`Bout`] is a battle that holds its own dice, and lets policies play. [`Bout::fork`] and [`Situation`] are for bots.
//! A *position* is `2 * slot + side`, and a party index counts from 0 in the order of the setup.

mod aftermath;
mod arena;
mod back_end;
mod bag;
mod board;
mod bout;
mod choice;
mod command;
mod cue;
mod damage;
mod declared;
mod error;
mod event;
#[cfg(feature = "native")]
mod expected;
mod exposure;
mod fit;
mod gaps;
mod guise;
mod language;
mod layout;
mod menu;
mod move_type;
mod narrator;
mod observe;
mod opening;
mod packed;
mod partners;
mod policy;
mod replay;
mod sample;
mod save;
mod script;
mod setup;
mod sim;
mod situation;
mod step;
mod swift;
mod tape;
mod view;
mod viewpoint;
#[cfg(feature = "native")]
mod widening;
mod wording;

pub use aftermath::as_built;
pub use aftermath::{Aftermath, Evolution};
pub use bout::{Bout, BoutDice};
pub use choice::Choice;
pub use damage::{Blow, Combatant, Damage, Explanation, Factor, Trial};
pub(crate) use declared::{Declared, check_trainer_inputs};
pub use declared::{InputError, MemberInput, declared_trainer_keys};
pub use error::BattleError;
pub use event::{Effect, Entrant, Event, EventKind, MemberRef, Scene, Source, Value};
pub use exposure::Sighting;
pub use gaps::{Gap, gaps, setting_gaps};
pub use language::Language;
pub(crate) use layout::Layout;
pub use menu::{Barred, MoveOption, Options};
pub use move_type::type_from_user;
pub use partners::{Partner, TrainerView};
pub use policy::{ChoiceOdds, Chooser, Policy};
pub use save::{SAVE_FORMAT, SavedBattle};
pub use script::{Played, Script, ScriptRound};
pub use setup::{BattleKind, Creature, Growth, Setup, Team};
pub use sim::{MAX_ROUNDS, Pairing, Record, Simulator, Worker, seeded};
pub use situation::{ActiveSituation, Conditions, SideSituation, Situation, Vars};
pub use step::{Battle, Outcome, Request};
pub use view::{ActiveView, MemberView, SideView, View};
pub use viewpoint::{ActiveFoe, FoeView, SeenView, Viewpoint};
