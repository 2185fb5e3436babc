//! The effect language of rulepack.
