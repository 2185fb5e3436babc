//! Any bytes, as a file of RPG Maker and as an event's script: reading ends, and a rewritten file can be read again.

#![no_main]

use rulepack_maps::ruby::Code;
use rulepack_maps::{Step, read_events, read_map_names, read_start_map, rewrite_events};

fn search(script: &str) {
    let code = Code::new(script);
    for call in code.calls() {
        code.arguments(&call);
    }
    for name in code.names() {
        assert!(script.get(name.range).is_some());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    search(&String::from_utf8_lossy(bytes));
    let _ = (read_map_names(bytes), read_start_map(bytes));
    let Ok(events) = read_events(bytes) else { return };
    let mut edits = Vec::new();
    for step in events.iter().flat_map(|event| event.pages.iter().flatten()) {
        if let Step::Script(script) = step {
            search(script.text());
            edits.extend(Code::new(script.text()).names().map(|name| (script, name.range, "N")));
        }
    }
    if let Ok(rewritten) = rewrite_events(bytes, &edits) {
        assert_ne!(read_events(&rewritten).err(), Some(rulepack_maps::MapError::Damaged));
    }
});
