//! No message and no half-typed file stops the server, or makes it panic.

use serde_json::{Value, json};

use crate::lsp::editor::Editor;
use crate::lsp::pack::{FILES, MOVES, Pack};

const FEATURES: [&str; 7] =
    ["hover", "definition", "references", "prepareRename", "rename", "codeAction", "completion"];
const REQUEST_FAILED: i32 = -32803;

fn everything(uri: &str, line: u32, character: u32) -> Value {
    let position = json!({ "line": line, "character": character });
    let range = json!({ "start": position, "end": position });
    json!({ "textDocument": { "uri": uri }, "position": position, "range": range, "newName": "NUEVO" })
}

#[test]
fn bad_messages_get_errors_and_the_server_goes_on() {
    let mut editor = Editor::spawn(Pack::new(), "en");
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err()["code"], -32002);
    assert_eq!(editor.request("initialize", json!(3)).unwrap_err()["code"], -32602);
    let mut editor = editor.greet(json!({ "capabilities": {}, "rootUri": "untitled:x" }));
    for (body, code) in [("{\"id\": ", -32700), ("", -32700), ("[1]", -32600), (&"[".repeat(9999), -32700)] {
        editor.send(body);
        let answer = editor.receive();
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&Value::Null, &json!(code)));
    }
    editor.send_bytes(b"noise \xFF\nContent-Length: 99999999999999999\r\n\r\n{}");
    assert_eq!(editor.request("nothing", json!({})).unwrap_err()["code"], -32601);
    assert_eq!(editor.request("initialize", json!({})).unwrap_err()["code"], -32600);
    editor.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    editor.open_with("notes.txt.bak", "x");
    for feature in FEATURES {
        let method = format!("textDocument/{feature}");
        assert_eq!(editor.request(&method, json!({ "position": -1 })).unwrap_err()["code"], -32602);
        for uri in ["untitled:1", "file:///", &editor.uri("notes.txt.bak")] {
            let answer = editor.request(&method, everything(uri, 0, 0));
            assert!(answer.map_or_else(|error| error["code"] == REQUEST_FAILED, |result| result.is_null()));
        }
    }
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(1), "it was not shut down first");
}

#[test]
fn an_edit_with_half_a_surrogate_pair_is_not_lost() {
    let mut editor = Editor::new(Pack::new());
    editor.open(MOVES);
    let document = json!({ "uri": editor.uri(MOVES), "version": 7 });
    let params = json!({ "textDocument": document, "contentChanges": [{ "text": "[CHILLIDO]\nName = HALF\nPowr = 1\n" }] });
    editor.send(
        &json!({ "method": "textDocument/didChange", "params": params })
            .to_string()
            .replace("HALF", "\\ud83d"),
    );
    let diagnostics = editor.wait_for(MOVES, |published| published["version"] == 7);
    assert!(diagnostics.iter().any(|found| found["code"] == "unknown-key"));
}

#[test]
fn every_feature_answers_in_files_that_are_cut_short() {
    // With no rule set a load is quick, and nearly every name is unknown.
    let pack = Pack::new();
    pack.write("pack.txt", "Format = 1\nExtends =\n");
    let mut editor = Editor::new(pack);
    for (file, text) in FILES {
        for cut in (1..text.len()).step_by(37).map(|cut| text.floor_char_boundary(cut)) {
            editor.open_with(file, &text[..cut]);
            let last = text[..cut].matches('\n').count() as u32;
            for (line, character) in [(0, 2), (last, u32::MAX), (u32::MAX, 0)] {
                for feature in FEATURES {
                    let params = everything(&editor.uri(file), line, character);
                    if let Err(error) = editor.request(&format!("textDocument/{feature}"), params) {
                        assert_eq!(error["code"], REQUEST_FAILED, "{feature} in {:?}", &text[..cut]);
                    }
                }
            }
        }
        editor.close(file);
    }
    assert_eq!(editor.notifications, [] as [Value; 0], "a panic would have been logged");
}

#[test]
fn a_uri_is_understood_even_if_the_editor_escapes_nothing() {
    let pack = Pack::new();
    let file = "PBS/moves_[v2].txt";
    pack.write(file, "");
    let mut editor = Editor::new(pack);
    let uri = percent_encoding::percent_decode_str(&editor.uri(file)).decode_utf8().unwrap().into_owned();
    let document = json!({ "uri": uri, "languageId": "text", "version": 3, "text": "[NUDGE]\nPowr = 1\n" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    assert_eq!(editor.wait_for(file, |published| published["version"] == 3)[0]["code"], "unknown-key");
}
