//! Uses all of `rulepack::rules`. Written by `.ci/pin_api.py`; do not edit.

const _: () = {
    fn shape(this: rulepack::rules::battle::Aftermath) {
        let rulepack::rules::battle::Aftermath {
            creature: f0,
            caught: f1,
            exp_gained: f2,
            levels_gained: f3,
            moves_learnt: f4,
            moves_due: f5,
            evolution: f6,
            ..
        } = this;
        let _: rulepack::rules::battle::Creature = f0;
        let _: bool = f1;
        let _: u32 = f2;
        let _: u32 = f3;
        let _: Vec<String> = f4;
        let _: Vec<String> = f5;
        let _: Option<rulepack::rules::battle::Evolution> = f6;
    }
    fn traits()
    where
        rulepack::rules::battle::Aftermath:
            Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Evolution) {
        let rulepack::rules::battle::Evolution {
            creature: f0,
            moves_learnt: f1,
            moves_due: f2,
            byproduct: f3,
            ..
        } = this;
        let _: rulepack::rules::battle::Creature = f0;
        let _: Vec<String> = f1;
        let _: Vec<String> = f2;
        let _: Option<String> = f3;
    }
    fn traits()
    where
        rulepack::rules::battle::Evolution:
            Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Choice) {
        match this {
            rulepack::rules::battle::Choice::Move { id: f0, target: f1, mega: f2 } => {
                let _: String = f0;
                let _: Option<usize> = f1;
                let _: bool = f2;
            }
            rulepack::rules::battle::Choice::Switch { 0: f0 } => {
                let _: usize = f0;
            }
            rulepack::rules::battle::Choice::Item { id: f0, on: f1, on_move: f2, target: f3 } => {
                let _: String = f0;
                let _: Option<usize> = f1;
                let _: Option<String> = f2;
                let _: Option<usize> = f3;
            }
            rulepack::rules::battle::Choice::Run => {}
            rulepack::rules::battle::Choice::Shift => {}
            rulepack::rules::battle::Choice::Auto => {}
            _ => {}
        }
    }
    fn call_fight(a0: impl Into<String>) {
        let _: rulepack::rules::battle::Choice = rulepack::rules::battle::Choice::fight(a0);
    }
    fn traits()
    where
        rulepack::rules::battle::Choice: Clone
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Blow) {
        let rulepack::rules::battle::Blow {
            damage: f0,
            hits: f1,
            critical: f2,
            missed: f3,
            hp_left: f4,
            chance: f5,
            ..
        } = this;
        let _: i64 = f0;
        let _: i64 = f1;
        let _: bool = f2;
        let _: bool = f3;
        let _: i64 = f4;
        let _: f64 = f5;
    }
    fn traits()
    where
        rulepack::rules::battle::Blow: Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Combatant) {
        let rulepack::rules::battle::Combatant { creature: f0, used: f1, stages: f2, .. } = this;
        let _: rulepack::rules::battle::Creature = f0;
        let _: Vec<String> = f1;
        let _: indexmap::IndexMap<String, i64> = f2;
    }
    fn traits()
    where
        rulepack::rules::battle::Combatant: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Damage) {
        let rulepack::rules::battle::Damage { battle: f0, events: f1, blows: f2, .. } = this;
        let _: rulepack::rules::battle::Battle = f0;
        let _: Vec<rulepack::rules::battle::Event> = f1;
        let _: Vec<rulepack::rules::battle::Blow> = f2;
    }
    fn call_explain(this: &rulepack::rules::battle::Damage, a1: &rulepack::rules::battle::Blow) {
        let _: Result<rulepack::rules::battle::Explanation, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Damage::explain(this, a1);
    }
    fn call_chance(
        this: &rulepack::rules::battle::Damage,
        a1: impl Fn(&rulepack::rules::battle::Blow) -> bool,
    ) {
        let _: f64 = rulepack::rules::battle::Damage::chance(this, a1);
    }
    fn call_range(
        this: &rulepack::rules::battle::Damage,
        a1: impl Fn(&rulepack::rules::battle::Blow) -> bool,
    ) {
        let _: Option<(i64, i64)> = rulepack::rules::battle::Damage::range(this, a1);
    }
    fn traits()
    where
        rulepack::rules::battle::Damage: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Explanation) {
        let rulepack::rules::battle::Explanation { strikes: f0, events: f1, .. } = this;
        let _: Vec<Vec<rulepack::rules::battle::Factor>> = f0;
        let _: Vec<rulepack::rules::battle::Event> = f1;
    }
    fn traits()
    where
        rulepack::rules::battle::Explanation:
            Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Factor) {
        let rulepack::rules::battle::Factor {
            source: f0,
            name: f1,
            old: f2,
            new: f3,
            times: f4,
            file: f5,
            line: f6,
            ..
        } = this;
        let _: String = f0;
        let _: String = f1;
        let _: Option<f64> = f2;
        let _: f64 = f3;
        let _: Option<f64> = f4;
        let _: String = f5;
        let _: u32 = f6;
    }
    fn traits()
    where
        rulepack::rules::battle::Factor: Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Trial) {
        let rulepack::rules::battle::Trial {
            sides: f0,
            r#move: f1,
            weather: f2,
            terrain: f3,
            double: f4,
            second: f5,
            max_paths: f6,
            ..
        } = this;
        let _: [rulepack::rules::battle::Combatant; 2] = f0;
        let _: String = f1;
        let _: Option<String> = f2;
        let _: Option<String> = f3;
        let _: bool = f4;
        let _: bool = f5;
        let _: u64 = f6;
    }
    fn call_new(
        a0: rulepack::rules::battle::Creature,
        a1: impl Into<String>,
        a2: rulepack::rules::battle::Creature,
    ) {
        let _: rulepack::rules::battle::Trial = rulepack::rules::battle::Trial::new(a0, a1, a2);
    }
    fn call_run(this: &rulepack::rules::battle::Trial, a1: &std::sync::Arc<rulepack::rules::Rules>) {
        let _: Result<rulepack::rules::battle::Damage, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Trial::run(this, a1);
    }
    fn traits()
    where
        rulepack::rules::battle::Trial: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::BattleError) {
        match this {
            rulepack::rules::battle::BattleError::Invalid { place: f0, reason: f1 } => {
                let _: String = f0;
                let _: rulepack::pbs::Text = f1;
            }
            rulepack::rules::battle::BattleError::Illegal { position: f0, reason: f1 } => {
                let _: usize = f0;
                let _: rulepack::pbs::Text = f1;
            }
            rulepack::rules::battle::BattleError::OutOfTurn { 0: f0 } => {
                let _: rulepack::pbs::Text = f0;
            }
            rulepack::rules::battle::BattleError::Fault { fault: f0, text: f1 } => {
                let _: Box<rulepack::lang::Fault> = f0;
                let _: rulepack::pbs::Text = f1;
            }
            rulepack::rules::battle::BattleError::BadSave { 0: f0 } => {
                let _: rulepack::pbs::Text = f0;
            }
            _ => {}
        }
    }
    fn call_text(this: &rulepack::rules::battle::BattleError) {
        let _: rulepack::pbs::Text = rulepack::rules::battle::BattleError::text(this);
    }
    fn traits()
    where
        rulepack::rules::battle::BattleError:
            Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Effect) {
        let rulepack::rules::battle::Effect { kind: f0, id: f1 } = this;
        let _: String = f0;
        let _: String = f1;
    }
    fn traits()
    where
        rulepack::rules::battle::Effect: Clone
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + serde::Serialize
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Event) {
        let rulepack::rules::battle::Event { kind: f0, cause: f1, .. } = this;
        let _: rulepack::rules::battle::EventKind = f0;
        let _: Option<rulepack::rules::battle::Effect> = f1;
    }
    fn traits()
    where
        rulepack::rules::battle::Event: Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::EventKind) {
        match this {
            rulepack::rules::battle::EventKind::MoveUsed { who: f0, position: f1, id: f2 } => {
                let _: rulepack::rules::battle::Value = f0;
                let _: usize = f1;
                let _: String = f2;
            }
            rulepack::rules::battle::EventKind::Message { id: f0, values: f1 } => {
                let _: String = f0;
                let _: indexmap::IndexMap<String, rulepack::rules::battle::Value> = f1;
            }
            rulepack::rules::battle::EventKind::Changed {
                subject: f0,
                field: f1,
                key: f2,
                old: f3,
                new: f4,
            } => {
                let _: rulepack::rules::battle::Value = f0;
                let _: String = f1;
                let _: Option<String> = f2;
                let _: rulepack::rules::battle::Value = f3;
                let _: rulepack::rules::battle::Value = f4;
            }
            rulepack::rules::battle::EventKind::ConditionAdded { subject: f0, id: f1 } => {
                let _: rulepack::rules::battle::Value = f0;
                let _: String = f1;
            }
            rulepack::rules::battle::EventKind::ConditionRemoved { subject: f0, id: f1 } => {
                let _: rulepack::rules::battle::Value = f0;
                let _: String = f1;
            }
            rulepack::rules::battle::EventKind::Handled { hook: f0 } => {
                let _: String = f0;
            }
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::rules::battle::EventKind:
            Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::MemberRef) {
        let rulepack::rules::battle::MemberRef { side: f0, index: f1 } = this;
        let _: usize = f0;
        let _: usize = f1;
    }
    fn traits()
    where
        rulepack::rules::battle::MemberRef: Clone
            + Copy
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Value) {
        match this {
            rulepack::rules::battle::Value::Field => {}
            rulepack::rules::battle::Value::Side { 0: f0 } => {
                let _: usize = f0;
            }
            rulepack::rules::battle::Value::Slot { 0: f0 } => {
                let _: usize = f0;
            }
            rulepack::rules::battle::Value::Member { 0: f0 } => {
                let _: rulepack::rules::battle::MemberRef = f0;
            }
            rulepack::rules::battle::Value::Battler { position: f0, seems: f1 } => {
                let _: usize = f0;
                let _: rulepack::rules::battle::MemberRef = f1;
            }
            rulepack::rules::battle::Value::Id { 0: f0 } => {
                let _: rulepack::rules::battle::Effect = f0;
            }
            rulepack::rules::battle::Value::Bool { 0: f0 } => {
                let _: bool = f0;
            }
            rulepack::rules::battle::Value::Int { 0: f0 } => {
                let _: i64 = f0;
            }
            rulepack::rules::battle::Value::Num { 0: f0 } => {
                let _: f64 = f0;
            }
            rulepack::rules::battle::Value::None => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::rules::battle::Value: Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Sighting) {
        let rulepack::rules::battle::Sighting {
            species: f0,
            form: f1,
            level: f2,
            hp_percent: f3,
            status: f4,
            moves: f5,
            item: f6,
            ability: f7,
            ..
        } = this;
        let _: String = f0;
        let _: i64 = f1;
        let _: i64 = f2;
        let _: i64 = f3;
        let _: Option<String> = f4;
        let _: Vec<String> = f5;
        let _: Option<String> = f6;
        let _: Option<String> = f7;
    }
    fn traits()
    where
        rulepack::rules::battle::Sighting: Clone
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Gap) {
        match this {
            rulepack::rules::battle::Gap::Code { 0: f0 } => {
                let _: String = f0;
            }
            rulepack::rules::battle::Gap::Ability { 0: f0 } => {
                let _: String = f0;
            }
            rulepack::rules::battle::Gap::Item { 0: f0 } => {
                let _: String = f0;
            }
            _ => {}
        }
    }
    fn call_of_move(a0: &rulepack::rules::Rules, a1: rulepack::pbs::Id<rulepack::pbs::Move>) {
        let _: Option<rulepack::rules::battle::Gap> = rulepack::rules::battle::Gap::of_move(a0, a1);
    }
    fn call_section(this: &rulepack::rules::battle::Gap) {
        let _: &'static str = rulepack::rules::battle::Gap::section(this);
    }
    fn call_id(this: &rulepack::rules::battle::Gap) {
        let _: &str = rulepack::rules::battle::Gap::id(this);
    }
    fn traits()
    where
        rulepack::rules::battle::Gap: Clone
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn call_gaps(a0: &rulepack::rules::Rules) {
        let _: Vec<rulepack::rules::battle::Gap> = rulepack::rules::battle::gaps(a0);
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Barred) {
        let rulepack::rules::battle::Barred { moves: f0, switch: f1, run: f2, .. } = this;
        let _: Vec<String> = f0;
        let _: bool = f1;
        let _: bool = f2;
    }
    fn traits()
    where
        rulepack::rules::battle::Barred:
            Clone + Default + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::MoveOption) {
        let rulepack::rules::battle::MoveOption {
            id: f0,
            pp: f1,
            max_pp: f2,
            selectable: f3,
            targets: f4,
            ..
        } = this;
        let _: String = f0;
        let _: i64 = f1;
        let _: i64 = f2;
        let _: bool = f3;
        let _: Vec<usize> = f4;
    }
    fn traits()
    where
        rulepack::rules::battle::MoveOption:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Options) {
        let rulepack::rules::battle::Options {
            auto: f0,
            moves: f1,
            switches: f2,
            mega: f3,
            run: f4,
            shift: f5,
            ..
        } = this;
        let _: bool = f0;
        let _: Vec<rulepack::rules::battle::MoveOption> = f1;
        let _: Vec<usize> = f2;
        let _: bool = f3;
        let _: bool = f4;
        let _: bool = f5;
    }
    fn call_choices(this: &rulepack::rules::battle::Options) {
        let _: Vec<rulepack::rules::battle::Choice> = rulepack::rules::battle::Options::choices(this);
    }
    fn traits()
    where
        rulepack::rules::battle::Options:
            Clone + Default + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Chooser) {
        let rulepack::rules::battle::Chooser { .. } = this;
    }
    fn call_new(a0: rulepack::lang::Prng) {
        let _: rulepack::rules::battle::Chooser = rulepack::rules::battle::Chooser::new(a0);
    }
    fn call_dice(this: &rulepack::rules::battle::Chooser) {
        let _: &rulepack::lang::Prng = rulepack::rules::battle::Chooser::dice(this);
    }
    fn call_choices(
        this: &mut rulepack::rules::battle::Chooser,
        a1: &rulepack::rules::battle::Battle,
        a2: usize,
        a3: rulepack::rules::battle::Policy,
    ) {
        let _: Vec<rulepack::rules::battle::Choice> =
            rulepack::rules::battle::Chooser::choices(this, a1, a2, a3);
    }
    fn call_replacement(
        this: &mut rulepack::rules::battle::Chooser,
        a1: &rulepack::rules::battle::Battle,
        a2: rulepack::rules::battle::Policy,
    ) {
        let _: Option<usize> = rulepack::rules::battle::Chooser::replacement(this, a1, a2);
    }
    fn traits()
    where
        rulepack::rules::battle::Chooser: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Policy) {
        match this {
            rulepack::rules::battle::Policy::Random => {}
            rulepack::rules::battle::Policy::Greedy => {}
            rulepack::rules::battle::Policy::Search => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::rules::battle::Policy: Clone
            + Copy
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn read_save_format() {
        let _: u32 = rulepack::rules::battle::SAVE_FORMAT;
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::SavedBattle) {
        let rulepack::rules::battle::SavedBattle { .. } = this;
    }
    fn traits()
    where
        rulepack::rules::battle::SavedBattle: Clone
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Played) {
        let rulepack::rules::battle::Played { barred: f0, events: f1, .. } = this;
        let _: std::collections::BTreeMap<usize, rulepack::rules::battle::Barred> = f0;
        let _: Vec<rulepack::rules::battle::Event> = f1;
    }
    fn traits()
    where
        rulepack::rules::battle::Played: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Script) {
        let rulepack::rules::battle::Script { setup: f0, luck: f1, rounds: f2, .. } = this;
        let _: rulepack::rules::battle::Setup = f0;
        let _: u32 = f1;
        let _: Vec<rulepack::rules::battle::ScriptRound> = f2;
    }
    fn call_play(
        this: &rulepack::rules::battle::Script,
        a1: std::sync::Arc<rulepack::rules::Rules>,
        a2: impl FnMut(&rulepack::rules::battle::Battle, rulepack::rules::battle::Played),
    ) {
        let _: Result<rulepack::rules::battle::Battle, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Script::play(this, a1, a2);
    }
    fn traits()
    where
        rulepack::rules::battle::Script: Clone
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::ScriptRound) {
        let rulepack::rules::battle::ScriptRound { luck: f0, choices: f1, .. } = this;
        let _: u32 = f0;
        let _: [Vec<rulepack::rules::battle::Choice>; 2] = f1;
    }
    fn traits()
    where
        rulepack::rules::battle::ScriptRound: Clone
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::BattleKind) {
        match this {
            rulepack::rules::battle::BattleKind::Trainer => {}
            rulepack::rules::battle::BattleKind::Wild => {}
        }
    }
    fn traits()
    where
        rulepack::rules::battle::BattleKind: Clone
            + Copy
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Creature) {
        let rulepack::rules::battle::Creature {
            species: f0,
            form: f1,
            pick_form: f2,
            level: f3,
            exp: f4,
            name: f5,
            gender: f6,
            nature: f7,
            ability: f8,
            ability_index: f9,
            item: f10,
            moves: f11,
            pp: f12,
            max_pp: f13,
            happiness: f14,
            ivs: f15,
            evs: f16,
            hp: f17,
            status: f18,
            status_turns: f19,
            facts: f20,
            traded: f21,
            from_trainer: f22,
            ..
        } = this;
        let _: String = f0;
        let _: u32 = f1;
        let _: bool = f2;
        let _: u32 = f3;
        let _: Option<u32> = f4;
        let _: Option<String> = f5;
        let _: Option<String> = f6;
        let _: Option<String> = f7;
        let _: Option<Option<String>> = f8;
        let _: Option<u32> = f9;
        let _: Option<String> = f10;
        let _: Vec<String> = f11;
        let _: Vec<u32> = f12;
        let _: Vec<u32> = f13;
        let _: Option<u32> = f14;
        let _: indexmap::IndexMap<String, u32> = f15;
        let _: indexmap::IndexMap<String, u32> = f16;
        let _: Option<u32> = f17;
        let _: Option<String> = f18;
        let _: Option<u32> = f19;
        let _: indexmap::IndexMap<String, u32> = f20;
        let _: bool = f21;
        let _: bool = f22;
    }
    fn call_new(a0: impl Into<String>, a1: u32) {
        let _: rulepack::rules::battle::Creature = rulepack::rules::battle::Creature::new(a0, a1);
    }
    fn traits()
    where
        rulepack::rules::battle::Creature: Clone
            + Default
            + From<rulepack::rules::breeding::Creature>
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Growth) {
        let rulepack::rules::battle::Growth { facts: f0, map_flags: f1, .. } = this;
        let _: indexmap::IndexMap<String, u32> = f0;
        let _: Vec<String> = f1;
    }
    fn traits()
    where
        rulepack::rules::battle::Growth: Clone
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Setup) {
        let rulepack::rules::battle::Setup {
            kind: f0,
            size: f1,
            rules: f2,
            weather: f3,
            terrain: f4,
            environment: f5,
            growth: f6,
            sides: f7,
            ..
        } = this;
        let _: rulepack::rules::battle::BattleKind = f0;
        let _: usize = f1;
        let _: Vec<String> = f2;
        let _: Option<String> = f3;
        let _: Option<String> = f4;
        let _: Option<String> = f5;
        let _: Option<rulepack::rules::battle::Growth> = f6;
        let _: [rulepack::rules::battle::Team; 2] = f7;
    }
    fn call_new(a0: rulepack::rules::battle::Team, a1: rulepack::rules::battle::Team) {
        let _: rulepack::rules::battle::Setup = rulepack::rules::battle::Setup::new(a0, a1);
    }
    fn call_slots(this: &rulepack::rules::battle::Setup, a1: usize) {
        let _: usize = rulepack::rules::battle::Setup::slots(this, a1);
    }
    fn traits()
    where
        rulepack::rules::battle::Setup: Clone
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Team) {
        let rulepack::rules::battle::Team { party: f0, slots: f1, trainer_type: f2, badges: f3, .. } = this;
        let _: Vec<rulepack::rules::battle::Creature> = f0;
        let _: Option<usize> = f1;
        let _: Option<String> = f2;
        let _: u32 = f3;
    }
    fn call_new(a0: impl IntoIterator<Item = rulepack::rules::battle::Creature>) {
        let _: rulepack::rules::battle::Team = rulepack::rules::battle::Team::new(a0);
    }
    fn call_of_trainer(a0: &rulepack::pbs::Data, a1: rulepack::pbs::Id<rulepack::pbs::Trainer>) {
        let _: rulepack::rules::battle::Team = rulepack::rules::battle::Team::of_trainer(a0, a1);
    }
    fn traits()
    where
        rulepack::rules::battle::Team: Clone
            + Default
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn read_max_rounds() {
        let _: u32 = rulepack::rules::battle::MAX_ROUNDS;
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Pairing) {
        let rulepack::rules::battle::Pairing { .. } = this;
    }
    fn call_new(a0: &rulepack::rules::Rules, a1: &rulepack::rules::battle::Setup) {
        let _: Result<rulepack::rules::battle::Pairing, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Pairing::new(a0, a1);
    }
    fn call_gaps(this: &rulepack::rules::battle::Pairing) {
        let _: &[rulepack::rules::battle::Gap] = rulepack::rules::battle::Pairing::gaps(this);
    }
    fn traits()
    where
        rulepack::rules::battle::Pairing: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Record) {
        let rulepack::rules::battle::Record { outcome: f0, rounds: f1, .. } = this;
        let _: rulepack::rules::battle::Outcome = f0;
        let _: u32 = f1;
    }
    fn traits()
    where
        rulepack::rules::battle::Record: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Simulator) {
        let rulepack::rules::battle::Simulator { .. } = this;
    }
    fn call_interpreted(a0: std::sync::Arc<rulepack::rules::Rules>) {
        let _: rulepack::rules::battle::Simulator = rulepack::rules::battle::Simulator::interpreted(a0);
    }
    fn call_compiled(a0: std::sync::Arc<rulepack::rules::Rules>) {
        let _: rulepack::rules::battle::Simulator = rulepack::rules::battle::Simulator::compiled(a0);
    }
    fn call_rules(this: &rulepack::rules::battle::Simulator) {
        let _: &std::sync::Arc<rulepack::rules::Rules> = rulepack::rules::battle::Simulator::rules(this);
    }
    fn call_is_native(this: &rulepack::rules::battle::Simulator) {
        let _: bool = rulepack::rules::battle::Simulator::is_native(this);
    }
    fn call_worker(this: &rulepack::rules::battle::Simulator) {
        let _: rulepack::rules::battle::Worker = rulepack::rules::battle::Simulator::worker(this);
    }
    fn traits()
    where
        rulepack::rules::battle::Simulator: Clone + Send + Sync,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Worker) {
        let rulepack::rules::battle::Worker { .. } = this;
    }
    fn call_play(
        this: &mut rulepack::rules::battle::Worker,
        a1: &rulepack::rules::battle::Pairing,
        a2: [rulepack::rules::battle::Policy; 2],
        a3: u64,
        a4: u64,
    ) {
        let _: Result<rulepack::rules::battle::Record, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Worker::play(this, a1, a2, a3, a4);
    }
    fn call_trace(
        this: &mut rulepack::rules::battle::Worker,
        a1: &rulepack::rules::battle::Pairing,
        a2: [rulepack::rules::battle::Policy; 2],
        a3: u64,
        a4: u64,
    ) {
        let _: Result<Vec<rulepack::rules::battle::View>, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Worker::trace(this, a1, a2, a3, a4);
    }
    fn traits()
    where
        rulepack::rules::battle::Worker: Send,
    {
    }
};

const _: () = {
    fn call_seeded(a0: u64, a1: u64) {
        let _: (rulepack::lang::Prng, rulepack::rules::battle::Chooser) =
            rulepack::rules::battle::seeded(a0, a1);
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Battle) {
        let rulepack::rules::battle::Battle { .. } = this;
    }
    fn call_final_state(this: &rulepack::rules::battle::Battle) {
        let _: Result<rulepack::lang::State, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Battle::final_state(this);
    }
    fn call_aftermath(this: &rulepack::rules::battle::Battle) {
        let _: Result<[Vec<rulepack::rules::battle::Aftermath>; 2], rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Battle::aftermath(this);
    }
    fn call_item_choices(this: &rulepack::rules::battle::Battle, a1: usize, a2: &str) {
        let _: Result<Vec<rulepack::rules::battle::Choice>, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Battle::item_choices(this, a1, a2);
    }
    fn call_check(this: &rulepack::rules::battle::Battle, a1: usize, a2: &rulepack::rules::battle::Choice) {
        let _: Result<(), rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Battle::check(this, a1, a2);
    }
    fn call_gaps(this: &rulepack::rules::battle::Battle) {
        let _: &[rulepack::rules::battle::Gap] = rulepack::rules::battle::Battle::gaps(this);
    }
    fn call_options(this: &rulepack::rules::battle::Battle, a1: usize) {
        let _: rulepack::rules::battle::Options = rulepack::rules::battle::Battle::options(this, a1);
    }
    fn call_barred(this: &rulepack::rules::battle::Battle, a1: usize) {
        let _: Option<rulepack::rules::battle::Barred> = rulepack::rules::battle::Battle::barred(this, a1);
    }
    fn call_save(this: &rulepack::rules::battle::Battle) {
        let _: rulepack::rules::battle::SavedBattle = rulepack::rules::battle::Battle::save(this);
    }
    fn call_resume(a0: std::sync::Arc<rulepack::rules::Rules>, a1: &rulepack::rules::battle::SavedBattle) {
        let _: Result<rulepack::rules::battle::Battle, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Battle::resume(a0, a1);
    }
    fn call_start(
        a0: std::sync::Arc<rulepack::rules::Rules>,
        a1: rulepack::rules::battle::Setup,
        a2: &mut impl rulepack::lang::Dice,
    ) {
        let _: Result<
            (rulepack::rules::battle::Battle, Vec<rulepack::rules::battle::Event>),
            rulepack::rules::battle::BattleError,
        > = rulepack::rules::battle::Battle::start(a0, a1, a2);
    }
    fn call_start_in(
        a0: rulepack::lang::Mode,
        a1: std::sync::Arc<rulepack::rules::Rules>,
        a2: rulepack::rules::battle::Setup,
        a3: &mut impl rulepack::lang::Dice,
    ) {
        let _: Result<
            (rulepack::rules::battle::Battle, Vec<rulepack::rules::battle::Event>),
            rulepack::rules::battle::BattleError,
        > = rulepack::rules::battle::Battle::start_in(a0, a1, a2, a3);
    }
    fn call_request(this: &rulepack::rules::battle::Battle) {
        let _: rulepack::rules::battle::Request = rulepack::rules::battle::Battle::request(this);
    }
    fn call_submit(
        this: &mut rulepack::rules::battle::Battle,
        a1: [&[rulepack::rules::battle::Choice]; 2],
        a2: &mut impl rulepack::lang::Dice,
    ) {
        let _: Result<Vec<rulepack::rules::battle::Event>, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Battle::submit(this, a1, a2);
    }
    fn call_replace(
        this: &mut rulepack::rules::battle::Battle,
        a1: usize,
        a2: &mut impl rulepack::lang::Dice,
    ) {
        let _: Result<Vec<rulepack::rules::battle::Event>, rulepack::rules::battle::BattleError> =
            rulepack::rules::battle::Battle::replace(this, a1, a2);
    }
    fn call_rounds(this: &rulepack::rules::battle::Battle) {
        let _: u32 = rulepack::rules::battle::Battle::rounds(this);
    }
    fn call_setup(this: &rulepack::rules::battle::Battle) {
        let _: &rulepack::rules::battle::Setup = rulepack::rules::battle::Battle::setup(this);
    }
    fn call_rules(this: &rulepack::rules::battle::Battle) {
        let _: &std::sync::Arc<rulepack::rules::Rules> = rulepack::rules::battle::Battle::rules(this);
    }
    fn call_state(this: &rulepack::rules::battle::Battle) {
        let _: &rulepack::lang::State = rulepack::rules::battle::Battle::state(this);
    }
    fn call_set_mode(this: &mut rulepack::rules::battle::Battle, a1: rulepack::lang::Mode) {
        let _: () = rulepack::rules::battle::Battle::set_mode(this, a1);
    }
    fn call_view(this: &rulepack::rules::battle::Battle) {
        let _: rulepack::rules::battle::View = rulepack::rules::battle::Battle::view(this);
    }
    fn call_seen_by(this: &rulepack::rules::battle::Battle, a1: usize) {
        let _: rulepack::rules::battle::Viewpoint<'_> = rulepack::rules::battle::Battle::seen_by(this, a1);
    }
    fn call_word(
        this: &rulepack::rules::battle::Battle,
        a1: &rulepack::rules::battle::Event,
        a2: rulepack::pbs::Lang,
    ) {
        let _: Option<String> = rulepack::rules::battle::Battle::word(this, a1, a2);
    }
    fn call_name_of(
        this: &rulepack::rules::battle::Battle,
        a1: &rulepack::rules::battle::Value,
        a2: rulepack::pbs::Lang,
    ) {
        let _: String = rulepack::rules::battle::Battle::name_of(this, a1, a2);
    }
    fn call_member_name(
        this: &rulepack::rules::battle::Battle,
        a1: rulepack::rules::battle::MemberRef,
        a2: rulepack::pbs::Lang,
    ) {
        let _: String = rulepack::rules::battle::Battle::member_name(this, a1, a2);
    }
    fn traits()
    where
        rulepack::rules::battle::Battle: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Outcome) {
        match this {
            rulepack::rules::battle::Outcome::Win => {}
            rulepack::rules::battle::Outcome::Loss => {}
            rulepack::rules::battle::Outcome::Draw => {}
            rulepack::rules::battle::Outcome::Caught => {}
            rulepack::rules::battle::Outcome::Fled => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::rules::battle::Outcome: Clone
            + Copy
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::Request) {
        match this {
            rulepack::rules::battle::Request::Choices => {}
            rulepack::rules::battle::Request::Replacement { position: f0, options: f1 } => {
                let _: usize = f0;
                let _: Vec<usize> = f1;
            }
            rulepack::rules::battle::Request::Over { outcome: f0 } => {
                let _: rulepack::rules::battle::Outcome = f0;
            }
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::rules::battle::Request:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::ActiveView) {
        let rulepack::rules::battle::ActiveView {
            party: f0,
            disguise: f1,
            types: f2,
            ability: f3,
            stages: f4,
            conditions: f5,
            ..
        } = this;
        let _: usize = f0;
        let _: Option<usize> = f1;
        let _: Vec<String> = f2;
        let _: Option<String> = f3;
        let _: indexmap::IndexMap<String, i64> = f4;
        let _: Vec<String> = f5;
    }
    fn traits()
    where
        rulepack::rules::battle::ActiveView:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::MemberView) {
        let rulepack::rules::battle::MemberView {
            species: f0,
            form: f1,
            level: f2,
            hp: f3,
            max_hp: f4,
            status: f5,
            item: f6,
            moves: f7,
            pp: f8,
            ..
        } = this;
        let _: String = f0;
        let _: i64 = f1;
        let _: i64 = f2;
        let _: i64 = f3;
        let _: i64 = f4;
        let _: Option<String> = f5;
        let _: Option<String> = f6;
        let _: Vec<String> = f7;
        let _: Vec<i64> = f8;
    }
    fn traits()
    where
        rulepack::rules::battle::MemberView:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::SideView) {
        let rulepack::rules::battle::SideView {
            party: f0,
            active: f1,
            conditions: f2,
            slot_conditions: f3,
            ..
        } = this;
        let _: Vec<rulepack::rules::battle::MemberView> = f0;
        let _: Vec<Option<rulepack::rules::battle::ActiveView>> = f1;
        let _: Vec<String> = f2;
        let _: Vec<Vec<String>> = f3;
    }
    fn traits()
    where
        rulepack::rules::battle::SideView:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::View) {
        let rulepack::rules::battle::View {
            sides: f0,
            weather: f1,
            terrain: f2,
            conditions: f3,
            outcome: f4,
            prize: f5,
            ..
        } = this;
        let _: [rulepack::rules::battle::SideView; 2] = f0;
        let _: Option<String> = f1;
        let _: Option<String> = f2;
        let _: Vec<String> = f3;
        let _: Option<rulepack::rules::battle::Outcome> = f4;
        let _: i64 = f5;
    }
    fn traits()
    where
        rulepack::rules::battle::View:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::ActiveFoe) {
        let rulepack::rules::battle::ActiveFoe {
            seen: f0,
            hp_percent: f1,
            status: f2,
            stages: f3,
            conditions: f4,
            ..
        } = this;
        let _: usize = f0;
        let _: i64 = f1;
        let _: Option<String> = f2;
        let _: indexmap::IndexMap<String, i64> = f3;
        let _: Vec<String> = f4;
    }
    fn traits()
    where
        rulepack::rules::battle::ActiveFoe:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::FoeView) {
        let rulepack::rules::battle::FoeView {
            members: f0,
            able: f1,
            seen: f2,
            active: f3,
            conditions: f4,
            slot_conditions: f5,
            ..
        } = this;
        let _: usize = f0;
        let _: usize = f1;
        let _: Vec<rulepack::rules::battle::Sighting> = f2;
        let _: Vec<Option<rulepack::rules::battle::ActiveFoe>> = f3;
        let _: Vec<String> = f4;
        let _: Vec<Vec<String>> = f5;
    }
    fn traits()
    where
        rulepack::rules::battle::FoeView:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::battle::SeenView) {
        let rulepack::rules::battle::SeenView {
            own: f0,
            foe: f1,
            weather: f2,
            terrain: f3,
            conditions: f4,
            outcome: f5,
            prize: f6,
            ..
        } = this;
        let _: rulepack::rules::battle::SideView = f0;
        let _: rulepack::rules::battle::FoeView = f1;
        let _: Option<String> = f2;
        let _: Option<String> = f3;
        let _: Vec<String> = f4;
        let _: Option<rulepack::rules::battle::Outcome> = f5;
        let _: i64 = f6;
    }
    fn traits()
    where
        rulepack::rules::battle::SeenView:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape<'b>(this: rulepack::rules::battle::Viewpoint<'b>) {
        let rulepack::rules::battle::Viewpoint { .. } = this;
    }
    fn call_view(this: &rulepack::rules::battle::Viewpoint<'_>) {
        let _: rulepack::rules::battle::SeenView = rulepack::rules::battle::Viewpoint::view(this);
    }
    fn call_events(this: &rulepack::rules::battle::Viewpoint<'_>, a1: &[rulepack::rules::battle::Event]) {
        let _: Vec<rulepack::rules::battle::Event> = rulepack::rules::battle::Viewpoint::events(this, a1);
    }
    fn call_word(
        this: &rulepack::rules::battle::Viewpoint<'_>,
        a1: &rulepack::rules::battle::Event,
        a2: rulepack::pbs::Lang,
    ) {
        let _: Option<String> = rulepack::rules::battle::Viewpoint::word(this, a1, a2);
    }
    fn call_name_of(
        this: &rulepack::rules::battle::Viewpoint<'_>,
        a1: rulepack::rules::battle::MemberRef,
        a2: rulepack::pbs::Lang,
    ) {
        let _: Option<String> = rulepack::rules::battle::Viewpoint::name_of(this, a1, a2);
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Breeder) {
        let rulepack::rules::breeding::Breeder { species: f0, gender: f1, item: f2, .. } = this;
        let _: String = f0;
        let _: rulepack::rules::breeding::Gender = f1;
        let _: Option<String> = f2;
    }
    fn traits()
    where
        rulepack::rules::breeding::Breeder:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Chain) {
        let rulepack::rules::breeding::Chain { species: f0, r#move: f1, start: f2, steps: f3, .. } = this;
        let _: String = f0;
        let _: String = f1;
        let _: rulepack::rules::breeding::ChainStart = f2;
        let _: Vec<rulepack::rules::breeding::ChainStep> = f3;
    }
    fn traits()
    where
        rulepack::rules::breeding::Chain:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::ChainStart) {
        let rulepack::rules::breeding::ChainStart {
            species: f0,
            gender: f1,
            way: f2,
            text: f3,
            evolves_into: f4,
            ..
        } = this;
        let _: String = f0;
        let _: rulepack::rules::breeding::Gender = f1;
        let _: String = f2;
        let _: rulepack::pbs::Text = f3;
        let _: Vec<String> = f4;
    }
    fn traits()
    where
        rulepack::rules::breeding::ChainStart:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::ChainStep) {
        let rulepack::rules::breeding::ChainStep {
            carrier: f0, partner: f1, egg: f2, evolves_into: f3, ..
        } = this;
        let _: rulepack::rules::breeding::Breeder = f0;
        let _: rulepack::rules::breeding::Breeder = f1;
        let _: rulepack::rules::breeding::Breeder = f2;
        let _: Vec<String> = f3;
    }
    fn traits()
    where
        rulepack::rules::breeding::ChainStep:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Chains) {
        let rulepack::rules::breeding::Chains { chains: f0, unreachable: f1, .. } = this;
        let _: Vec<rulepack::rules::breeding::Chain> = f0;
        let _: Vec<rulepack::rules::breeding::Unreachable> = f1;
    }
    fn traits()
    where
        rulepack::rules::breeding::Chains:
            Clone + Default + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Unreachable) {
        let rulepack::rules::breeding::Unreachable { species: f0, r#move: f1, .. } = this;
        let _: String = f0;
        let _: String = f1;
    }
    fn traits()
    where
        rulepack::rules::breeding::Unreachable:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn read_checks() {
        let _: &[rulepack::pbs::Check] = rulepack::rules::breeding::CHECKS;
    }
};

const _: () = {
    fn call_check(a0: &std::sync::Arc<rulepack::rules::Rules>) {
        let _: Result<Vec<rulepack::pbs::Diagnostic>, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::check(a0);
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Creature) {
        let rulepack::rules::breeding::Creature {
            species: f0,
            form: f1,
            level: f2,
            exp: f3,
            gender: f4,
            nature: f5,
            ability: f6,
            ability_index: f7,
            item: f8,
            moves: f9,
            ivs: f10,
            ot: f11,
            language: f12,
            ball: f13,
            happiness: f14,
            hatch_steps: f15,
            shiny: f16,
            pokerus: f17,
            shadow: f18,
            fainted: f19,
            ..
        } = this;
        let _: String = f0;
        let _: Option<u32> = f1;
        let _: Option<u32> = f2;
        let _: Option<u32> = f3;
        let _: Option<rulepack::rules::breeding::Gender> = f4;
        let _: Option<String> = f5;
        let _: Option<String> = f6;
        let _: Option<u32> = f7;
        let _: Option<String> = f8;
        let _: Option<Vec<String>> = f9;
        let _: indexmap::IndexMap<String, u32> = f10;
        let _: Option<u32> = f11;
        let _: Option<u32> = f12;
        let _: Option<String> = f13;
        let _: Option<u32> = f14;
        let _: u32 = f15;
        let _: bool = f16;
        let _: bool = f17;
        let _: bool = f18;
        let _: bool = f19;
    }
    fn call_new(a0: impl Into<String>) {
        let _: rulepack::rules::breeding::Creature = rulepack::rules::breeding::Creature::new(a0);
    }
    fn call_key(this: &rulepack::rules::breeding::Creature) {
        let _: String = rulepack::rules::breeding::Creature::key(this);
    }
    fn traits()
    where
        rulepack::rules::breeding::Creature: Clone
            + Default
            + Eq
            + From<rulepack::rules::battle::Creature>
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Gender) {
        match this {
            rulepack::rules::breeding::Gender::Male => {}
            rulepack::rules::breeding::Gender::Female => {}
            rulepack::rules::breeding::Gender::Genderless => {}
        }
    }
    fn call_parse(a0: &str) {
        let _: Option<rulepack::rules::breeding::Gender> = rulepack::rules::breeding::Gender::parse(a0);
    }
    fn call_text(this: rulepack::rules::breeding::Gender) {
        let _: rulepack::pbs::Text = rulepack::rules::breeding::Gender::text(this);
    }
    fn traits()
    where
        rulepack::rules::breeding::Gender: Clone
            + Copy
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Player) {
        let rulepack::rules::breeding::Player {
            items: f0,
            id: f1,
            secret_id: f2,
            language: f3,
            region: f4,
            environment: f5,
            ..
        } = this;
        let _: Vec<String> = f0;
        let _: u32 = f1;
        let _: u32 = f2;
        let _: u32 = f3;
        let _: u32 = f4;
        let _: Option<String> = f5;
    }
    fn traits()
    where
        rulepack::rules::breeding::Player: Clone
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Boarder) {
        let rulepack::rules::breeding::Boarder { creature: f0, fee: f1, .. } = this;
        let _: rulepack::rules::breeding::Creature = f0;
        let _: i64 = f1;
    }
    fn traits()
    where
        rulepack::rules::breeding::Boarder:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::DayCare) {
        let rulepack::rules::breeding::DayCare { .. } = this;
    }
    fn read_longest_walk() {
        let _: u64 = rulepack::rules::breeding::DayCare::LONGEST_WALK;
    }
    fn call_new(
        a0: &std::sync::Arc<rulepack::rules::Rules>,
        a1: &rulepack::rules::breeding::Player,
        a2: u64,
    ) {
        let _: Result<rulepack::rules::breeding::DayCare, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::new(a0, a1, a2);
    }
    fn call_steps(this: &rulepack::rules::breeding::DayCare) {
        let _: u64 = rulepack::rules::breeding::DayCare::steps(this);
    }
    fn call_count(this: &rulepack::rules::breeding::DayCare) {
        let _: usize = rulepack::rules::breeding::DayCare::count(this);
    }
    fn call_slots(this: &rulepack::rules::breeding::DayCare) {
        let _: Vec<Option<rulepack::rules::breeding::Boarder>> =
            rulepack::rules::breeding::DayCare::slots(this);
    }
    fn call_party(this: &rulepack::rules::breeding::DayCare) {
        let _: Vec<rulepack::rules::breeding::Creature> = rulepack::rules::breeding::DayCare::party(this);
    }
    fn call_egg_waiting(this: &rulepack::rules::breeding::DayCare) {
        let _: bool = rulepack::rules::breeding::DayCare::egg_waiting(this);
    }
    fn call_compatibility(this: &rulepack::rules::breeding::DayCare) {
        let _: Result<i64, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::compatibility(this);
    }
    fn call_pairing(this: &rulepack::rules::breeding::DayCare) {
        let _: Result<Option<rulepack::rules::breeding::Pairing>, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::pairing(this);
    }
    fn call_set_gains_exp(this: &mut rulepack::rules::breeding::DayCare, a1: bool) {
        let _: () = rulepack::rules::breeding::DayCare::set_gains_exp(this, a1);
    }
    fn call_set_shares_moves(this: &mut rulepack::rules::breeding::DayCare, a1: bool) {
        let _: () = rulepack::rules::breeding::DayCare::set_shares_moves(this, a1);
    }
    fn call_set_player(
        this: &mut rulepack::rules::breeding::DayCare,
        a1: &rulepack::rules::breeding::Player,
    ) {
        let _: Result<(), rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::set_player(this, a1);
    }
    fn call_join(this: &mut rulepack::rules::breeding::DayCare, a1: &rulepack::rules::breeding::Creature) {
        let _: Result<usize, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::join(this, a1);
    }
    fn call_release(this: &mut rulepack::rules::breeding::DayCare, a1: usize) {
        let _: Result<rulepack::rules::breeding::Creature, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::release(this, a1);
    }
    fn call_deposit(this: &mut rulepack::rules::breeding::DayCare, a1: usize) {
        let _: Result<usize, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::deposit(this, a1);
    }
    fn call_withdraw(this: &mut rulepack::rules::breeding::DayCare, a1: usize) {
        let _: Result<rulepack::rules::breeding::Boarder, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::withdraw(this, a1);
    }
    fn call_collect(this: &mut rulepack::rules::breeding::DayCare) {
        let _: Result<rulepack::rules::breeding::Creature, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::collect(this);
    }
    fn call_walk(this: &mut rulepack::rules::breeding::DayCare, a1: u64) {
        let _: Result<
            Vec<rulepack::rules::breeding::DayCareEvent>,
            rulepack::rules::breeding::BreedingError,
        > = rulepack::rules::breeding::DayCare::walk(this, a1);
    }
    fn call_walk_until(
        this: &mut rulepack::rules::breeding::DayCare,
        a1: u64,
        a2: impl FnMut(&rulepack::rules::breeding::DayCare) -> bool,
    ) {
        let _: Result<
            Vec<rulepack::rules::breeding::DayCareEvent>,
            rulepack::rules::breeding::BreedingError,
        > = rulepack::rules::breeding::DayCare::walk_until(this, a1, a2);
    }
    fn call_save(this: &rulepack::rules::breeding::DayCare) {
        let _: rulepack::rules::breeding::DayCareSave = rulepack::rules::breeding::DayCare::save(this);
    }
    fn call_load(a0: &std::sync::Arc<rulepack::rules::Rules>, a1: &rulepack::rules::breeding::DayCareSave) {
        let _: Result<rulepack::rules::breeding::DayCare, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::load(a0, a1);
    }
    fn call_migrate(
        a0: &std::sync::Arc<rulepack::rules::Rules>,
        a1: &rulepack::rules::breeding::DayCareSave,
    ) {
        let _: Result<rulepack::rules::breeding::DayCare, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::DayCare::migrate(a0, a1);
    }
    fn traits()
    where
        rulepack::rules::breeding::DayCare: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::DayCareEvent) {
        let rulepack::rules::breeding::DayCareEvent { step: f0, event: f1, values: f2, text: f3, .. } = this;
        let _: u64 = f0;
        let _: String = f1;
        let _: indexmap::IndexMap<String, String> = f2;
        let _: rulepack::pbs::Text = f3;
    }
    fn traits()
    where
        rulepack::rules::breeding::DayCareEvent:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::BreedingError) {
        match this {
            rulepack::rules::breeding::BreedingError::Input { 0: f0 } => {
                let _: rulepack::pbs::Text = f0;
            }
            rulepack::rules::breeding::BreedingError::Rule { 0: f0 } => {
                let _: rulepack::pbs::Text = f0;
            }
            rulepack::rules::breeding::BreedingError::Save { 0: f0 } => {
                let _: rulepack::pbs::Text = f0;
            }
            rulepack::rules::breeding::BreedingError::OtherPack => {}
            rulepack::rules::breeding::BreedingError::Incompatible { 0: f0 } => {
                let _: rulepack::pbs::Text = f0;
            }
            rulepack::rules::breeding::BreedingError::Full => {}
            rulepack::rules::breeding::BreedingError::EmptySlot { 0: f0 } => {
                let _: usize = f0;
            }
            rulepack::rules::breeding::BreedingError::NoSuchMember { 0: f0 } => {
                let _: usize = f0;
            }
            rulepack::rules::breeding::BreedingError::IsEgg => {}
            rulepack::rules::breeding::BreedingError::PartyFull => {}
            rulepack::rules::breeding::BreedingError::NoEgg => {}
            _ => {}
        }
    }
    fn call_text(this: &rulepack::rules::breeding::BreedingError) {
        let _: rulepack::pbs::Text = rulepack::rules::breeding::BreedingError::text(this);
    }
    fn traits()
    where
        rulepack::rules::breeding::BreedingError: Clone
            + Eq
            + From<rulepack::lang::OddsError>
            + PartialEq
            + Send
            + Sync
            + std::error::Error
            + std::fmt::Debug
            + std::fmt::Display,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::EggOdds) {
        let rulepack::rules::breeding::EggOdds {
            shiny_rolls: f0,
            shiny: f1,
            pokerus: f2,
            species: f3,
            moves: f4,
            move_origins: f5,
            ability: f6,
            ability_index: f7,
            nature: f8,
            gender: f9,
            ball: f10,
            hatch_steps: f11,
            ivs: f12,
            iv_match_count: f13,
            ..
        } = this;
        let _: i64 = f0;
        let _: f64 = f1;
        let _: f64 = f2;
        let _: indexmap::IndexMap<String, f64> = f3;
        let _: indexmap::IndexMap<String, f64> = f4;
        let _: Vec<rulepack::rules::breeding::MoveOrigin> = f5;
        let _: indexmap::IndexMap<String, f64> = f6;
        let _: indexmap::IndexMap<String, f64> = f7;
        let _: indexmap::IndexMap<String, f64> = f8;
        let _: indexmap::IndexMap<rulepack::rules::breeding::Gender, f64> = f9;
        let _: indexmap::IndexMap<String, f64> = f10;
        let _: indexmap::IndexMap<String, f64> = f11;
        let _: indexmap::IndexMap<String, Vec<f64>> = f12;
        let _: Vec<f64> = f13;
    }
    fn traits()
    where
        rulepack::rules::breeding::EggOdds:
            Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::MoveOrigin) {
        let rulepack::rules::breeding::MoveOrigin { r#move: f0, origin: f1, text: f2, chance: f3, .. } = this;
        let _: String = f0;
        let _: String = f1;
        let _: rulepack::pbs::Text = f2;
        let _: f64 = f3;
    }
    fn traits()
    where
        rulepack::rules::breeding::MoveOrigin:
            Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Pairing) {
        let rulepack::rules::breeding::Pairing { .. } = this;
    }
    fn call_odds(this: &mut rulepack::rules::breeding::Pairing) {
        let _: Result<rulepack::rules::breeding::EggOdds, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Pairing::odds(this);
    }
    fn call_new(
        a0: &std::sync::Arc<rulepack::rules::Rules>,
        a1: [&rulepack::rules::breeding::Creature; 2],
        a2: &rulepack::rules::breeding::Player,
    ) {
        let _: Result<rulepack::rules::breeding::Pairing, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Pairing::new(a0, a1, a2);
    }
    fn call_parents(this: &rulepack::rules::breeding::Pairing) {
        let _: [rulepack::rules::breeding::Creature; 2] = rulepack::rules::breeding::Pairing::parents(this);
    }
    fn call_compatibility(this: &rulepack::rules::breeding::Pairing) {
        let _: i64 = rulepack::rules::breeding::Pairing::compatibility(this);
    }
    fn call_reason(this: &rulepack::rules::breeding::Pairing) {
        let _: Option<&rulepack::pbs::Text> = rulepack::rules::breeding::Pairing::reason(this);
    }
    fn call_egg_chance(this: &rulepack::rules::breeding::Pairing) {
        let _: i64 = rulepack::rules::breeding::Pairing::egg_chance(this);
    }
    fn call_check_steps(this: &rulepack::rules::breeding::Pairing) {
        let _: i64 = rulepack::rules::breeding::Pairing::check_steps(this);
    }
    fn call_steps_per_egg(this: &rulepack::rules::breeding::Pairing) {
        let _: Option<f64> = rulepack::rules::breeding::Pairing::steps_per_egg(this);
    }
    fn call_lay(this: &mut rulepack::rules::breeding::Pairing, a1: &mut rulepack::lang::Prng) {
        let _: Result<rulepack::rules::breeding::Creature, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Pairing::lay(this, a1);
    }
    fn call_odds_of(this: &mut rulepack::rules::breeding::Pairing, a1: &rulepack::rules::breeding::Want) {
        let _: Result<rulepack::rules::breeding::WantOdds, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Pairing::odds_of(this, a1);
    }
    fn traits()
    where
        rulepack::rules::breeding::Pairing: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Partner) {
        let rulepack::rules::breeding::Partner { own_gender: f0, species: f1, gender: f2, .. } = this;
        let _: rulepack::rules::breeding::Gender = f0;
        let _: String = f1;
        let _: rulepack::rules::breeding::Gender = f2;
    }
    fn traits()
    where
        rulepack::rules::breeding::Partner:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Partners) {
        let rulepack::rules::breeding::Partners { species: f0, egg_groups: f1, partners: f2, .. } = this;
        let _: String = f0;
        let _: Vec<String> = f1;
        let _: Vec<rulepack::rules::breeding::Partner> = f2;
    }
    fn traits()
    where
        rulepack::rules::breeding::Partners:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Pedigree) {
        let rulepack::rules::breeding::Pedigree { .. } = this;
    }
    fn call_chains_to(this: &mut rulepack::rules::breeding::Pedigree, a1: &str, a2: Option<&str>) {
        let _: Result<rulepack::rules::breeding::Chains, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Pedigree::chains_to(this, a1, a2);
    }
    fn call_all_chains(this: &mut rulepack::rules::breeding::Pedigree) {
        let _: Result<rulepack::rules::breeding::Chains, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Pedigree::all_chains(this);
    }
    fn call_partners(this: &mut rulepack::rules::breeding::Pedigree, a1: &str) {
        let _: Result<rulepack::rules::breeding::Partners, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Pedigree::partners(this, a1);
    }
    fn call_new(a0: &std::sync::Arc<rulepack::rules::Rules>, a1: &rulepack::rules::breeding::Player) {
        let _: Result<rulepack::rules::breeding::Pedigree, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Pedigree::new(a0, a1);
    }
    fn traits()
    where
        rulepack::rules::breeding::Pedigree: Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::DayCareSave) {
        let rulepack::rules::breeding::DayCareSave { .. } = this;
    }
    fn traits()
    where
        rulepack::rules::breeding::DayCareSave: Clone
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::Want) {
        let rulepack::rules::breeding::Want { .. } = this;
    }
    fn call_parse(a0: &rulepack::rules::Rules, a1: &str) {
        let _: Result<rulepack::rules::breeding::Want, rulepack::rules::breeding::BreedingError> =
            rulepack::rules::breeding::Want::parse(a0, a1);
    }
    fn traits()
    where
        rulepack::rules::breeding::Want: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::breeding::WantOdds) {
        let rulepack::rules::breeding::WantOdds { chance: f0, expected_eggs: f1, expected_steps: f2, .. } =
            this;
        let _: f64 = f0;
        let _: Option<f64> = f1;
        let _: Option<f64> = f2;
    }
    fn traits()
    where
        rulepack::rules::breeding::WantOdds:
            Clone + Copy + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Army) {
        let rulepack::rules::troops::Army { .. } = this;
    }
    fn call_squads(this: &rulepack::rules::troops::Army) {
        let _: &[(rulepack::rules::troops::TroopId, u32)] = rulepack::rules::troops::Army::squads(this);
    }
    fn call_size(this: &rulepack::rules::troops::Army) {
        let _: u32 = rulepack::rules::troops::Army::size(this);
    }
    fn traits()
    where
        rulepack::rules::troops::Army:
            Clone + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn read_max_army() {
        let _: u32 = rulepack::rules::troops::MAX_ARMY;
    }
};

const _: () = {
    fn read_checks() {
        let _: &[rulepack::pbs::Check] = rulepack::rules::troops::CHECKS;
    }
};

const _: () = {
    fn call_check(a0: &rulepack::rules::Rules) {
        let _: Vec<rulepack::pbs::Diagnostic> = rulepack::rules::troops::check(a0);
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::BreakEven) {
        match this {
            rulepack::rules::troops::BreakEven::Takes { 0: f0, 1: f1 } => {
                let _: u32 = f0;
                let _: Box<rulepack::rules::troops::Fight> = f1;
            }
            rulepack::rules::troops::BreakEven::CannotHurt { 0: f0 } => {
                let _: rulepack::rules::troops::TroopId = f0;
            }
            rulepack::rules::troops::BreakEven::MoreThan { 0: f0 } => {
                let _: u32 = f0;
            }
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::rules::troops::BreakEven: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Counter) {
        let rulepack::rules::troops::Counter {
            troop: f0,
            break_even: f1,
            cost: f2,
            equal_count: f3,
            seconds: f4,
            ..
        } = this;
        let _: rulepack::rules::troops::TroopId = f0;
        let _: rulepack::rules::troops::BreakEven = f1;
        let _: Option<u64> = f2;
        let _: u32 = f3;
        let _: Option<f64> = f4;
    }
    fn call_by_time(this: &rulepack::rules::troops::Counter, a1: &rulepack::rules::troops::Counter) {
        let _: std::cmp::Ordering = rulepack::rules::troops::Counter::by_time(this, a1);
    }
    fn traits()
    where
        rulepack::rules::troops::Counter: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::TroopError) {
        match this {
            rulepack::rules::troops::TroopError::NoRules => {}
            rulepack::rules::troops::TroopError::Input { 0: f0 } => {
                let _: rulepack::pbs::Text = f0;
            }
            rulepack::rules::troops::TroopError::Rule { 0: f0 } => {
                let _: rulepack::pbs::Text = f0;
            }
            rulepack::rules::troops::TroopError::TooLong => {}
            _ => {}
        }
    }
    fn call_text(this: &rulepack::rules::troops::TroopError) {
        let _: rulepack::pbs::Text = rulepack::rules::troops::TroopError::text(this);
    }
    fn traits()
    where
        rulepack::rules::troops::TroopError:
            Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Fight) {
        let rulepack::rules::troops::Fight {
            winner: f0,
            ending: f1,
            ticks: f2,
            seconds: f3,
            best_counter: f4,
            squads: f5,
            ..
        } = this;
        let _: Option<usize> = f0;
        let _: String = f1;
        let _: u32 = f2;
        let _: f64 = f3;
        let _: [Option<rulepack::rules::troops::TroopId>; 2] = f4;
        let _: [Vec<rulepack::rules::troops::SquadReport>; 2] = f5;
    }
    fn call_survivors(this: &rulepack::rules::troops::Fight) {
        let _: [u32; 2] = rulepack::rules::troops::Fight::survivors(this);
    }
    fn traits()
    where
        rulepack::rules::troops::Fight: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::FightOptions) {
        let rulepack::rules::troops::FightOptions { terrain: f0, seed: f1, .. } = this;
        let _: Option<String> = f0;
        let _: u64 = f1;
    }
    fn traits()
    where
        rulepack::rules::troops::FightOptions:
            Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::SquadReport) {
        let rulepack::rules::troops::SquadReport {
            troop: f0,
            count: f1,
            survivors: f2,
            hp: f3,
            damage: f4,
            extra_damage: f5,
            damage_taken: f6,
            kills: f7,
            effects: f8,
            ..
        } = this;
        let _: rulepack::rules::troops::TroopId = f0;
        let _: u32 = f1;
        let _: u32 = f2;
        let _: f64 = f3;
        let _: f64 = f4;
        let _: f64 = f5;
        let _: f64 = f6;
        let _: i64 = f7;
        let _: indexmap::IndexMap<String, u32> = f8;
    }
    fn traits()
    where
        rulepack::rules::troops::SquadReport: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Blow) {
        match this {
            rulepack::rules::troops::Blow::Figures {
                attack: f0,
                armor: f1,
                damage: f2,
                points: f3,
                resistance: f4,
            } => {
                let _: rulepack::pbs::Id<rulepack::pbs::AttackType> = f0;
                let _: rulepack::pbs::Id<rulepack::pbs::ArmorType> = f1;
                let _: f64 = f2;
                let _: i32 = f3;
                let _: f64 = f4;
            }
            rulepack::rules::troops::Blow::Troops { 0: f0, 1: f1 } => {
                let _: rulepack::rules::troops::TroopId = f0;
                let _: rulepack::rules::troops::TroopId = f1;
            }
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::rules::troops::Blow: Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Edge) {
        match this {
            rulepack::rules::troops::Edge::Strong => {}
            rulepack::rules::troops::Edge::Even => {}
            rulepack::rules::troops::Edge::Weak => {}
        }
    }
    fn traits()
    where
        rulepack::rules::troops::Edge:
            Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Hit) {
        let rulepack::rules::troops::Hit {
            attack: f0,
            armor: f1,
            base: f2,
            points: f3,
            percent: f4,
            factor: f5,
            damage: f6,
            negligible: f7,
            edge: f8,
            kill: f9,
            ..
        } = this;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::AttackType>> = f0;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::ArmorType>> = f1;
        let _: f64 = f2;
        let _: i64 = f3;
        let _: f64 = f4;
        let _: f64 = f5;
        let _: f64 = f6;
        let _: bool = f7;
        let _: rulepack::rules::troops::Edge = f8;
        let _: Option<rulepack::rules::troops::Kill> = f9;
    }
    fn traits()
    where
        rulepack::rules::troops::Hit: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Kill) {
        let rulepack::rules::troops::Kill { hits: f0, seconds: f1, .. } = this;
        let _: u64 = f0;
        let _: f64 = f1;
    }
    fn traits()
    where
        rulepack::rules::troops::Kill:
            Clone + Copy + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Working) {
        let rulepack::rules::troops::Working { rule: f0, place: f1, name: f2, value: f3, .. } = this;
        let _: String = f0;
        let _: String = f1;
        let _: String = f2;
        let _: f64 = f3;
    }
    fn traits()
    where
        rulepack::rules::troops::Working:
            Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Matchups) {
        let rulepack::rules::troops::Matchups { armor_types: f0, troops: f1, .. } = this;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::ArmorType>> = f0;
        let _: Vec<rulepack::rules::troops::TroopId> = f1;
    }
    fn traits()
    where
        rulepack::rules::troops::Matchups: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::Sheet) {
        let rulepack::rules::troops::Sheet {
            damage: f0,
            armor_points: f1,
            effects: f2,
            hits_flyers: f3,
            strong: f4,
            weak: f5,
            threats: f6,
            makes: f7,
            ..
        } = this;
        let _: f64 = f0;
        let _: i64 = f1;
        let _: Vec<String> = f2;
        let _: bool = f3;
        let _: rulepack::rules::troops::Matchups = f4;
        let _: rulepack::rules::troops::Matchups = f5;
        let _: Vec<rulepack::rules::troops::TroopId> = f6;
        let _: Vec<rulepack::rules::troops::TroopId> = f7;
    }
    fn traits()
    where
        rulepack::rules::troops::Sheet: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::rules::troops::TroopId) {
        let rulepack::rules::troops::TroopId { .. } = this;
    }
    fn traits()
    where
        rulepack::rules::troops::TroopId: Clone
            + Copy
            + Eq
            + From<rulepack::pbs::Id<rulepack::pbs::Troop>>
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape<'r>(this: rulepack::rules::troops::Troops<'r>) {
        let rulepack::rules::troops::Troops { .. } = this;
    }
    fn call_army(
        this: &rulepack::rules::troops::Troops<'_>,
        a1: impl IntoIterator<Item = (rulepack::rules::troops::TroopId, u32)>,
    ) {
        let _: Result<rulepack::rules::troops::Army, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::army(this, a1);
    }
    fn call_parse_army(this: &rulepack::rules::troops::Troops<'_>, a1: &str, a2: u32) {
        let _: Result<rulepack::rules::troops::Army, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::parse_army(this, a1, a2);
    }
    fn call_cost(this: &rulepack::rules::troops::Troops<'_>, a1: &rulepack::rules::troops::Army) {
        let _: u64 = rulepack::rules::troops::Troops::cost(this, a1);
    }
    fn call_break_even(
        this: &rulepack::rules::troops::Troops<'_>,
        a1: rulepack::rules::troops::TroopId,
        a2: &rulepack::rules::troops::Army,
        a3: &rulepack::rules::troops::FightOptions,
    ) {
        let _: Result<rulepack::rules::troops::BreakEven, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::break_even(this, a1, a2, a3);
    }
    fn call_at_equal_cost(
        this: &rulepack::rules::troops::Troops<'_>,
        a1: [rulepack::rules::troops::TroopId; 2],
    ) {
        let _: Result<[rulepack::rules::troops::Army; 2], rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::at_equal_cost(this, a1);
    }
    fn call_counters(
        this: &rulepack::rules::troops::Troops<'_>,
        a1: impl IntoIterator<Item = rulepack::rules::troops::TroopId>,
        a2: &rulepack::rules::troops::Army,
        a3: &rulepack::rules::troops::FightOptions,
    ) {
        let _: Result<Vec<rulepack::rules::troops::Counter>, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::counters(this, a1, a2, a3);
    }
    fn call_fight(
        this: &rulepack::rules::troops::Troops<'_>,
        a1: [&rulepack::rules::troops::Army; 2],
        a2: &rulepack::rules::troops::FightOptions,
    ) {
        let _: Result<rulepack::rules::troops::Fight, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::fight(this, a1, a2);
    }
    fn call_hit(this: &rulepack::rules::troops::Troops<'_>, a1: rulepack::rules::troops::Blow) {
        let _: Result<Option<rulepack::rules::troops::Hit>, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::hit(this, a1);
    }
    fn call_hit_json(this: &rulepack::rules::troops::Troops<'_>, a1: Option<&rulepack::rules::troops::Hit>) {
        let _: serde_json::Value = rulepack::rules::troops::Troops::hit_json(this, a1);
    }
    fn call_explain(this: &rulepack::rules::troops::Troops<'_>, a1: rulepack::rules::troops::Blow) {
        let _: Result<Vec<rulepack::rules::troops::Working>, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::explain(this, a1);
    }
    fn call_cell(
        this: &rulepack::rules::troops::Troops<'_>,
        a1: rulepack::pbs::Id<rulepack::pbs::AttackType>,
        a2: rulepack::pbs::Id<rulepack::pbs::ArmorType>,
    ) {
        let _: Result<Option<rulepack::rules::troops::Hit>, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::cell(this, a1, a2);
    }
    fn call_sheet(this: &rulepack::rules::troops::Troops<'_>, a1: rulepack::rules::troops::TroopId) {
        let _: Result<rulepack::rules::troops::Sheet, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::sheet(this, a1);
    }
    fn call_new<'r>(a0: &'r rulepack::rules::Rules) {
        let _: Result<rulepack::rules::troops::Troops<'r>, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::new(a0);
    }
    fn call_rules<'r>(this: &rulepack::rules::troops::Troops<'r>) {
        let _: &'r rulepack::rules::Rules = rulepack::rules::troops::Troops::rules(this);
    }
    fn call_ids<'r>(this: &rulepack::rules::troops::Troops<'r>) {
        for item in rulepack::rules::troops::Troops::ids(this) {
            let _: rulepack::rules::troops::TroopId = item;
        }
    }
    fn call_building<'r>(
        this: &rulepack::rules::troops::Troops<'r>,
        a1: rulepack::pbs::Id<rulepack::pbs::Building>,
    ) {
        let _: rulepack::rules::troops::TroopId = rulepack::rules::troops::Troops::building(this, a1);
    }
    fn call_members<'r>(
        this: &rulepack::rules::troops::Troops<'r>,
        a1: rulepack::pbs::Id<rulepack::pbs::Faction>,
    ) {
        let _: Vec<rulepack::rules::troops::TroopId> = rulepack::rules::troops::Troops::members(this, a1);
    }
    fn call_is_building<'r>(
        this: &rulepack::rules::troops::Troops<'r>,
        a1: rulepack::rules::troops::TroopId,
    ) {
        let _: bool = rulepack::rules::troops::Troops::is_building(this, a1);
    }
    fn call_record<'r>(this: &rulepack::rules::troops::Troops<'r>, a1: rulepack::rules::troops::TroopId) {
        let _: &rulepack::pbs::Troop = rulepack::rules::troops::Troops::record(this, a1);
    }
    fn call_key<'r>(this: &rulepack::rules::troops::Troops<'r>, a1: rulepack::rules::troops::TroopId) {
        let _: &str = rulepack::rules::troops::Troops::key(this, a1);
    }
    fn call_name<'r>(
        this: &rulepack::rules::troops::Troops<'r>,
        a1: rulepack::rules::troops::TroopId,
        a2: rulepack::pbs::Lang,
    ) {
        let _: String = rulepack::rules::troops::Troops::name(this, a1, a2);
    }
    fn call_attack_name<'r>(
        this: &rulepack::rules::troops::Troops<'r>,
        a1: rulepack::pbs::Id<rulepack::pbs::AttackType>,
        a2: rulepack::pbs::Lang,
    ) {
        let _: String = rulepack::rules::troops::Troops::attack_name(this, a1, a2);
    }
    fn call_armor_name<'r>(
        this: &rulepack::rules::troops::Troops<'r>,
        a1: rulepack::pbs::Id<rulepack::pbs::ArmorType>,
        a2: rulepack::pbs::Lang,
    ) {
        let _: String = rulepack::rules::troops::Troops::armor_name(this, a1, a2);
    }
    fn call_find<'r>(this: &rulepack::rules::troops::Troops<'r>, a1: &str) {
        let _: Result<rulepack::rules::troops::TroopId, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::find(this, a1);
    }
    fn call_attack_type<'r>(this: &rulepack::rules::troops::Troops<'r>, a1: &str) {
        let _: Result<rulepack::pbs::Id<rulepack::pbs::AttackType>, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::attack_type(this, a1);
    }
    fn call_armor_type<'r>(this: &rulepack::rules::troops::Troops<'r>, a1: &str) {
        let _: Result<rulepack::pbs::Id<rulepack::pbs::ArmorType>, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::armor_type(this, a1);
    }
    fn call_faction<'r>(this: &rulepack::rules::troops::Troops<'r>, a1: &str) {
        let _: Result<rulepack::pbs::Id<rulepack::pbs::Faction>, rulepack::rules::troops::TroopError> =
            rulepack::rules::troops::Troops::faction(this, a1);
    }
};

const _: () = {
    fn shape(this: rulepack::rules::Rules) {
        let rulepack::rules::Rules { .. } = this;
    }
    fn call_find(this: &rulepack::rules::Rules, a1: rulepack::lang::Ty, a2: &str) {
        let _: Result<rulepack::lang::Cell, rulepack::pbs::Text> = rulepack::rules::Rules::find(this, a1, a2);
    }
    fn call_display_name(this: &rulepack::rules::Rules, a1: &str, a2: &str, a3: rulepack::pbs::Lang) {
        let _: String = rulepack::rules::Rules::display_name(this, a1, a2, a3);
    }
    fn call_compile(a0: &mut rulepack::pbs::Stack, a1: std::sync::Arc<rulepack::pbs::Data>) {
        let _: (Option<rulepack::rules::Rules>, Vec<rulepack::pbs::Diagnostic>) =
            rulepack::rules::Rules::compile(a0, a1);
    }
    fn call_data(this: &rulepack::rules::Rules) {
        let _: &rulepack::pbs::Data = rulepack::rules::Rules::data(this);
    }
    fn call_sources(this: &rulepack::rules::Rules) {
        let _: &rulepack::pbs::Sources = rulepack::rules::Rules::sources(this);
    }
    fn call_program(this: &rulepack::rules::Rules) {
        let _: &rulepack::lang::Program = rulepack::rules::Rules::program(this);
    }
    fn call_fingerprint(this: &rulepack::rules::Rules) {
        let _: String = rulepack::rules::Rules::fingerprint(this);
    }
    fn call_place(this: &rulepack::rules::Rules, a1: rulepack::lang::Site) {
        let _: String = rulepack::rules::Rules::place(this, a1);
    }
    fn call_describe(this: &rulepack::rules::Rules, a1: rulepack::lang::Site) {
        let _: String = rulepack::rules::Rules::describe(this, a1);
    }
    fn call_word_fault(this: &rulepack::rules::Rules, a1: &rulepack::lang::Fault) {
        let _: rulepack::pbs::Text = rulepack::rules::Rules::word_fault(this, a1);
    }
    fn traits()
    where
        rulepack::rules::Rules: Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_declared_codes(a0: &rulepack::pbs::Stack) {
        for item in rulepack::rules::declared_codes(a0) {
            let _: &str = item;
        }
    }
};
