//! Any bytes, as a loose script and as an archive of scripts: the search ends, and a game loads with its result.

#![no_main]

use rulepack_pbs::{Known, LayerId, PackSource, Scripts, Stack, StackOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut scripts = Scripts::default();
    let name = if bytes.first() == Some(&4) { "Scripts.rxdata" } else { "script.rb" };
    if scripts.add(name, bytes, false).is_err() {
        return;
    }
    let files =
        [("PBS/moves.txt", "[POKE]\nFunctionCode = Poke\nFlags = Sharp_1\n"), ("PBS/pokemon.txt", "[A]\n")];
    let stack = Stack::gather(&PackSource::memory("game", files), &StackOptions::default()).unwrap();
    let mut known = Known::default();
    scripts.tell(&mut known, &stack, LayerId(0));
    stack.read(&known);
});
