use serde_json::json;

use super::{on_demo, same};

#[test]
fn troops_hit() {
    let named = json!({"op": "troops_hit", "attacker": "REAVER", "defender": "DOCKGUARD", "explain": true});
    same(&["troops", "hit", "demo", "REAVER", "DOCKGUARD", "--explain"], on_demo(named));
    let figures =
        json!({"op": "troops_hit", "attack": "Pierce", "armor": "Light", "damage": 10, "points": 3});
    let line = "troops hit demo --attack Pierce --armor Light --damage 10 --points 3";
    same(&Vec::from_iter(line.split(' ')), on_demo(figures));
}

#[test]
fn the_released_hit_names_a_timed_bonus_too() {
    let result = on_demo(json!({"op": "hit", "attacker": "REAVER", "defender": "DOCKGUARD"}));
    assert_eq!(result["opening"]["conditions"][0]["id"], "Rushing");
    same(&["troops", "hit", "demo", "REAVER", "DOCKGUARD"], result);
}

#[test]
fn troops_table() {
    same(&["troops", "table", "demo"], on_demo(json!({"op": "troops_table"})));
}

#[test]
fn troops_show() {
    same(&["troops", "show", "demo", "CLANS"], on_demo(json!({"op": "troops_show", "name": "CLANS"})));
}

#[test]
fn troops_counters() {
    let request = json!({"op": "troops_counters", "army": "DOCKGUARD:3", "faction": "CLANS", "by": "time"});
    same(
        &["troops", "counters", "demo", "DOCKGUARD:3", "--faction", "CLANS", "--by", "time"],
        on_demo(request),
    );
}

#[test]
fn troops_fight() {
    let line = ["troops", "fight", "demo", "--army", "REAVER", "--army", "DOCKGUARD:3", "--break-even"];
    let mut request = json!({"op": "troops_fight", "army": ["REAVER", "DOCKGUARD:3"]});
    same(&line[..line.len() - 1], on_demo(request.clone()));
    request["break_even"] = json!(true);
    same(&line, on_demo(request));
}

#[test]
fn troops_report() {
    let request = json!({"op": "troops_report", "faction": ["CLANS"]});
    same(&["troops", "report", "demo", "--faction", "CLANS"], on_demo(request));
}
