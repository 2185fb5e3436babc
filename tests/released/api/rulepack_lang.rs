//! Uses all of `rulepack::lang`. Written by `.ci/pin_api.py`; do not edit.

const _: () = {
    use rulepack::lang::Dice as _;
};

const _: () = {
    fn shape(this: rulepack::lang::Luck) {
        let rulepack::lang::Luck { 0: f0 } = this;
        let _: u32 = f0;
    }
    fn traits()
    where
        rulepack::lang::Luck: Clone
            + Copy
            + Eq
            + PartialEq
            + Send
            + Sync
            + rulepack::lang::Dice
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lang::Prng) {
        let rulepack::lang::Prng { .. } = this;
    }
    fn call_new(a0: u64) {
        let _: rulepack::lang::Prng = rulepack::lang::Prng::new(a0);
    }
    fn call_stream(a0: u64, a1: u64) {
        let _: rulepack::lang::Prng = rulepack::lang::Prng::stream(a0, a1);
    }
    fn call_stream_seed(a0: u64, a1: u64) {
        let _: u64 = rulepack::lang::Prng::stream_seed(a0, a1);
    }
    fn call_next_u64(this: &mut rulepack::lang::Prng) {
        let _: u64 = rulepack::lang::Prng::next_u64(this);
    }
    fn call_pick(this: &mut rulepack::lang::Prng, a1: u32) {
        let _: u32 = rulepack::lang::Prng::pick(this, a1);
    }
    fn traits()
    where
        rulepack::lang::Prng: Clone
            + Eq
            + PartialEq
            + Send
            + Sync
            + rulepack::lang::Dice
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lang::ScriptError) {
        match this {
            rulepack::lang::ScriptError::LeftOver { 0: f0 } => {
                let _: Vec<u32> = f0;
            }
            rulepack::lang::ScriptError::RanOut { 0: f0 } => {
                let _: rulepack::lang::Site = f0;
            }
            rulepack::lang::ScriptError::OutOfRange { 0: f0, 1: f1 } => {
                let _: rulepack::lang::Site = f0;
                let _: u32 = f1;
            }
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::lang::ScriptError:
            Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lang::Scripted) {
        let rulepack::lang::Scripted { .. } = this;
    }
    fn call_new(a0: impl IntoIterator<Item = u32>) {
        let _: rulepack::lang::Scripted = rulepack::lang::Scripted::new(a0);
    }
    fn call_finish(this: &rulepack::lang::Scripted) {
        let _: Result<(), rulepack::lang::ScriptError> = rulepack::lang::Scripted::finish(this);
    }
    fn traits()
    where
        rulepack::lang::Scripted: Clone + Default + Send + Sync + rulepack::lang::Dice + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lang::Mode) {
        match this {
            rulepack::lang::Mode::Quiet => {}
            rulepack::lang::Mode::Narrated => {}
            rulepack::lang::Mode::Explained => {}
        }
    }
    fn traits()
    where
        rulepack::lang::Mode:
            Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash,
    {
    }
};
