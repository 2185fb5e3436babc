//! Plays each battle on the interpreter and as machine code, and compares them after every round.

use std::ops::Range;
use std::sync::Arc;

use rulepack::lang::Prng;
use rulepack::rules::Rules;
use rulepack::rules::battle::{Pairing, Policy, Simulator};

use crate::teams;

/// Prints each battle that differs, and gives how many do.
pub fn compare(rules: &Arc<Rules>, numbers: Range<u64>) -> Result<u64, Box<dyn std::error::Error>> {
    let pairing = |number| Pairing::new(rules, &teams::setup(rules, &mut Prng::new(number)));
    // Code that is made for one pair of teams must play all the others too, by each of its ways back.
    let compiled = Simulator::compiled_for(rules.clone(), &[pairing(numbers.start)?]);
    if !compiled.is_native() {
        return Err("there is no machine code here; build with the feature `native`".into());
    }
    let mut machine_code = compiled.worker();
    let mut interpreter = Simulator::interpreted(rules.clone()).worker();
    let policies = [Policy::Random; 2];
    let mut rounds = 0;
    let mut failures = 0;
    for number in numbers.clone() {
        let pairing = pairing(number)?;
        let expected = interpreter.trace(&pairing, policies, 0, number);
        if machine_code.trace(&pairing, policies, 0, number) != expected {
            failures += 1;
            println!("battle {number}: the back ends differ");
        }
        // The first view is of the opening.
        rounds += expected.map_or(0, |views| views.len() - 1);
    }
    println!("{} battles, {rounds} rounds, {failures} failures", numbers.count());
    Ok(failures)
}
