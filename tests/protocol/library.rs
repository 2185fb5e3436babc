//! What a game in Rust relies on.

use std::fs;
use std::sync::Arc;

use rulepack::pbs::PackSource;
use rulepack::rules::Rules;
use rulepack::rules::battle::Battle;
use rulepack::rules::breeding::DayCare;
use rulepack::{LivePack, Loader, Pack, PackError};

/// This fails to compile if one of them can no longer be shared between threads.
const _: () = {
    const fn is_shared<T: Send + Sync>() {}
    is_shared::<Rules>();
    is_shared::<Pack>();
    is_shared::<LivePack>();
    is_shared::<PackError>();
    is_shared::<Battle>();
    is_shared::<DayCare>();
    is_shared::<rulepack::protocol::Server>();
};

#[test]
fn a_folder_is_read_again_and_a_mistake_in_it_leaves_the_old_rules() {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |power| fs::write(folder.path().join("moves.txt"), format!("[NUDGE]\nPower = {power}\n")).unwrap();
    let power = |pack: &LivePack| pack.rules().data().moves.get("NUDGE").unwrap().power;
    write("41");
    let loader = Loader::new().mods([PackSource::folder(folder.path())]);
    let demo = loader.locate("demo");
    let mut pack = LivePack::open(loader, demo).unwrap();
    let old = pack.rules().clone();
    assert_eq!(power(&pack), 41);

    write("strong");
    let error = pack.reload().unwrap_err();
    assert!(matches!(error, PackError::Errors(_)) && error.to_string().contains("moves.txt:2"), "{error}");
    assert!(Arc::ptr_eq(pack.rules(), &old));

    write("42");
    pack.reload().unwrap();
    assert_eq!(power(&pack), 42);
}
