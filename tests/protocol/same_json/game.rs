//! `where`, `learners`, `uses`, `unobtainable`, `unused` and `dex`.

use serde_json::json;

use super::{on_demo, same};

#[test]
fn questions_about_a_game() {
    for (op, record) in [("where", "PUDDLEPUP"), ("learners", "LULLABY"), ("uses", "LULLABY")] {
        same(&[op, record, "demo"], on_demo(json!({"op": op, "record": record})));
    }
    for op in ["unobtainable", "unused"] {
        same(&[op, "demo"], on_demo(json!({"op": op})));
    }
    let folder = tempfile::tempdir().unwrap();
    same(&["dex", "demo", "--out", folder.path().to_str().unwrap()], on_demo(json!({"op": "dex"})));
}
