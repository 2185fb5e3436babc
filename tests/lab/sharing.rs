//! Several engines play one run, and a server plays on the WebAssembly engine that it is given.

use std::sync::{Arc, LazyLock, Mutex};

use rulepack::protocol::Server;
use rulepack::query::Cancel;
use serde_json::{Value, json};

use crate::lab::Desk;
use crate::lab::engine::outside::{self, Lending, Wasmi};

/// The demo, and an edition of it whose first trainer is far stronger.
struct Bench {
    server: Server,
    demo: Value,
    edited: Value,
}

static BENCH: LazyLock<Mutex<Bench>> = LazyLock::new(|| {
    let desk = Desk::new();
    desk.write("mod/pack.txt", "Format = 1\nName = Mod\nExtends = demo\n");
    desk.write("mod/PBS/trainers.txt", EDITED_TRAINERS);
    let mut server = Server::new();
    let mut load = |source: Value| ok(&mut server, json!({"op": "load", "source": source}))["pack"].take();
    let demo = load(json!("demo"));
    let edited = load(json!(desk.0.path().join("mod")));
    Mutex::new(Bench { server, demo, edited })
});

const EDITED_TRAINERS: &str =
    "[COCKLER,Wren]\nPokemon = FENWARDEN,100\nPokemon = BEACONDRAKE,100\nPokemon = MOONHARE,100\n";

fn send(server: &mut Server, request: Value) -> Value {
    serde_json::from_str(&server.answer(request.to_string().as_bytes())).unwrap()
}

#[track_caller]
fn ok(server: &mut Server, request: Value) -> Value {
    let mut response = send(server, request);
    assert!(response.get("error").is_none(), "{response}");
    response["ok"].take()
}

impl Bench {
    fn request(&self, op: &str, mut arguments: Value) -> Value {
        arguments["op"] = op.into();
        arguments["pack"] = self.edited.clone();
        arguments["against"] = self.demo.clone();
        arguments
    }

    #[track_caller]
    fn ask(&mut self, op: &str, arguments: Value) -> Value {
        let request = self.request(op, arguments);
        ok(&mut self.server, request)
    }

    /// The report of a run that this many engines share, and the sum of their progress over the whole run's.
    fn share(&mut self, run: &Value, engines: u32) -> (Value, f64) {
        let mut parts = Vec::new();
        let mut progress = 0.0;
        let mut is_over = false;
        while !is_over {
            let earlier = parts.clone();
            // The order of the parts makes no difference.
            for index in (1..=engines).rev() {
                let shard = format!("{index}/{engines}");
                let arguments = json!({"run": run, "shard": shard, "parts": earlier, "progress": true});
                let request = self.request("lab_part", arguments).to_string();
                let last_line = Arc::new(Mutex::new(String::new()));
                let kept = last_line.clone();
                let keep = move |line| *kept.lock().unwrap() = line;
                let response = self.server.answer_with(request.as_bytes(), Cancel::default(), keep);
                let response: Value = serde_json::from_str(&response).unwrap();
                is_over = response["ok"]["is_last_stage"].as_bool().unwrap_or_else(|| panic!("{response}"));
                parts.push(response["ok"]["part"].clone());
                let line: Value = serde_json::from_str(&last_line.lock().unwrap()).unwrap();
                let count = |name: &str| line["progress"][name].as_f64().unwrap();
                progress += count("done") / count("total");
            }
        }
        let name = run.as_object().unwrap().keys().next().unwrap();
        (self.ask("lab_report", json!({"run": run, "parts": parts}))[name].take(), progress)
    }
}

#[test]
fn a_shared_tournament_is_the_whole_one() {
    let mut bench = BENCH.lock().unwrap();
    let arguments = json!({"teams": ["Wren", "Sable", "Alder"], "battles": 4, "policy": "random", "seed": 5});
    let whole = bench.ask("tournament", arguments.clone());
    // With five engines, some have no match.
    for engines in [2, 5] {
        let (shared, progress) = bench.share(&json!({"tournament": arguments}), engines);
        assert_eq!(shared["report"], whole, "{engines} engines");
        assert!((progress - 1.0).abs() < 1e-9, "{progress}");
        assert_eq!(shared["team_changes"][0]["team"], whole["teams"][0]["id"]);
        assert_eq!(shared["teams"][0]["scores"], json!([null, 1.0, 1.0]));
        assert_eq!(shared["teams"][2]["scores"][0], 0.0);
    }
}

#[test]
fn a_shared_difficulty_report_is_the_whole_one() {
    let mut bench = BENCH.lock().unwrap();
    let arguments = json!({"trainers": ["Wren"], "teams": 5, "answers": 1, "seed": 2});
    let whole = bench.ask("difficulty", arguments.clone());
    assert_eq!(whole["fights"][0]["answers"].as_array().unwrap().len(), 1);
    let (shared, progress) = bench.share(&json!({"difficulty": arguments}), 2);
    assert_eq!(shared["report"], whole);
    assert!((progress - 1.0).abs() < 1e-9, "{progress}");
    assert_eq!(shared["changed"], json!([whole["fights"][0]["id"]]));
    assert_eq!(shared["fights"][0]["change"]["is_harder"], true);
}

#[test]
fn a_shared_sim_is_the_whole_one_on_each_pack() {
    let mut bench = BENCH.lock().unwrap();
    let arguments = json!({"lineup": {"first": "Wren", "second": "Sable"}, "battles": 7, "seed": 3});
    let (shared, progress) = bench.share(&json!({"sim": arguments}), 3);
    assert!((progress - 1.0).abs() < 1e-9, "{progress}");
    for (edition, pack) in [("now", bench.edited.clone()), ("before", bench.demo.clone())] {
        let mut request = arguments.clone();
        request["op"] = "sim".into();
        request["pack"] = pack;
        assert_eq!(shared[edition]["report"], ok(&mut bench.server, request));
    }
    assert_ne!(shared["now"]["report"]["wins"], shared["before"]["report"]["wins"]);
    assert_eq!(bench.ask("lab_report", json!({"run": {"sim": arguments}}))["sim"], shared, "with no parts");
}

#[test]
fn parts_that_do_not_make_up_the_run_are_refused() {
    let mut bench = BENCH.lock().unwrap();
    let run = |seed: u64| json!({"sim": {"battles": 2, "seed": seed}});
    let mut part =
        |seed, shard| bench.ask("lab_part", json!({"run": run(seed), "shard": shard}))["part"].take();
    let first = part(0, "1/2");
    let second = part(0, "2/2");
    let of_other_seed = part(1, "2/2");
    let changed = second.as_str().unwrap().replace("\"draws\":0", "\"draws\":1");
    assert_ne!(second, changed);

    let report = |parts: Value| bench.request("lab_report", json!({"run": run(0), "parts": parts}));
    let mut on_other_pack = report(json!([first, second]));
    on_other_pack["pack"] = bench.demo.clone();
    let one_more = json!({"run": run(0), "shard": "1/2", "parts": [first, second]});
    for (request, reason) in [
        (report(json!([first])), "give each of its parts once"),
        (report(json!([first, first])), "has the parts 1/2, 1/2"),
        (report(json!([first, of_other_seed])), "of another run"),
        (report(json!([first, changed])), "was changed"),
        (report(json!([""])), "of another run"),
        (on_other_pack, "of another run"),
        (bench.request("lab_part", one_more), "give these parts to `lab_report`"),
        (bench.request("lab_report", json!({"run": {"sim": {"shard": "1/2"}}})), "take `shard` out"),
    ] {
        let response = send(&mut bench.server, request);
        assert!(response["error"]["message"].as_str().is_some_and(|it| it.contains(reason)), "{response}");
    }
}

#[test]
fn a_server_plays_long_runs_on_the_engine_that_it_is_given() {
    // Few battles of a slow policy are enough to be compiled.
    let member = |species| json!({"party": [{"species": species, "level": 5}]});
    let pair = json!({"sides": [member("PIPLOVER"), member("REEDLET")]});
    let teams = json!({"file": "pair", "text": pair.to_string()});
    let request = json!({
        "op": "sim", "source": "demo", "lineup": {"teams": teams},
        "battles": 30, "policy": ["greedy", "random"], "threads": 1,
    });
    let mut server = Server::new().with_engine(Arc::new(Lending(Wasmi::default())));
    let report = ok(&mut server, request.clone());
    assert!(outside::lent_calls() > 30);
    assert_eq!(outside::traps(), 0, "the interpreter would have played that battle");
    assert_eq!(report, ok(&mut Server::new(), request));
}
