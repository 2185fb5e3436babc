//! An edit changes its own lines, and no other byte.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rulepack_pbs::edit::{EditError, FileEditor};
use rulepack_pbs::{Decoded, Encoding, Known, PackSource, Stack, StackOptions};

const ENCODINGS: [Encoding; 5] =
    [Encoding::Utf8, Encoding::Utf8Bom, Encoding::Windows1252, Encoding::Utf16Le, Encoding::Utf16Be];

const MOVES: &str = "# Añadidos\n#-----\n[JAB]\nName = Jab\nPower=40 \t# ¿poco?\nFlags = \n# about JAB\n#-----\n\
                     [HOOK]\nName = Hook\nPower = 1\nPower = 60\n";
const MOVE_ROWS: &str = "# Añadidos\n1,JAB,Jab,000, 40 ,PLAIN,Physical,100,35,0,00,0,abef,\"Quick, and light.\"\n\
                         7,HOOK,Hook,000,60,PLAIN,Physical,90,20,0,00,0,,Wide. # ¿sí?\n";
const TRAINERS: &str = "#---\n[CAMPER,Íñigo]\nPokemon = MOLE,10\n  Moves = JAB\nPokemon = NEWT,11\nLoseText = Oh.\n\
                        #---\n[CAMPER,Ana,1]\nPokemon = MOLE,5\n";
const OLD_TRAINERS: &str =
    "#---\nCAMPER\nÍñigo\n2,TONIC\nMOLE,10,,JAB\nNEWT,11\n#---\nCAMPER\nAna,1\n1\nMOLE,5\n";

fn open(kind: &str, text: &str) -> FileEditor {
    FileEditor::new(kind, text.as_bytes()).unwrap()
}

#[test]
fn a_field_is_set_added_and_removed_in_the_style_of_its_neighbours() {
    let mut file = open("moves", MOVES);
    let jab = file.find("JAB").unwrap();
    let hook = file.find("HOOK").unwrap();
    file.set(jab, "Power", "45").unwrap();
    file.set(jab, "Flags", "Contact").unwrap();
    file.set(jab, "Priority", "1").unwrap();
    file.remove_field(jab, "Name").unwrap();
    file.set(hook, "Power", "65").unwrap();
    let expected = "# Añadidos\n#-----\n[JAB]\nPower=45 \t# ¿poco?\nFlags = Contact\nPriority = 1\n# about JAB\n#-----\n\
                    [HOOK]\nName = Hook\nPower = 1\nPower = 65\n";
    assert_eq!(file.text(), expected);
}

#[test]
fn a_key_that_repeats_keeps_the_lines_that_stay() {
    let mut file = open("pokemon", "[MOLE]\nEvolution = A # 1\nEvolution = B # 2\nEvolution = C # 3\n");
    let mole = file.find("MOLE").unwrap();
    file.set_all(mole, "Evolution", &["A", "C"]).unwrap();
    assert_eq!(file.text(), "[MOLE]\nEvolution = A # 1\nEvolution = C # 3\n");
    file.set_all(mole, "Evolution", &["A", "D", "C", "E"]).unwrap();
    assert_eq!(file.get_all(mole, "Evolution"), ["A", "D", "C", "E"]);
}

#[test]
fn a_record_comes_and_goes_with_its_divider() {
    let mut file = open("moves", MOVES);
    file.add_record("KICK", &[("Power", "70")]).unwrap();
    assert_eq!(file.text(), format!("{MOVES}#-----\n[KICK]\nPower = 70\n"));
    file.remove(file.find("JAB").unwrap());
    assert!(file.text().starts_with("# Añadidos\n# about JAB\n#-----\n[HOOK]\n"), "{}", file.text());

    let mut numbered = open("pokemon", "[4]\nInternalName=MOLE\n");
    numbered.add_record("NEWT", &[("Name", "Newt")]).unwrap();
    assert_eq!(numbered.text(), "[4]\nInternalName=MOLE\n\n[5]\nInternalName=NEWT\nName=Newt\n");
    assert!(numbered.find("NEWT").is_some());
}

#[test]
fn a_row_is_edited_by_todays_keys() {
    let mut file = open("moves", MOVE_ROWS);
    let jab = file.find("JAB").unwrap();
    let hook = file.find("HOOK").unwrap();
    assert_eq!(file.get(jab, "Description").unwrap(), "Quick, and light.");
    file.set(jab, "Power", "45").unwrap();
    file.remove_field(jab, "Flags").unwrap();
    file.set(hook, "Name", "Hook, \"left\"").unwrap();
    let expected =
        MOVE_ROWS.replace(" 40 ", " 45 ").replace("abef", "").replace("Hook", r#""Hook, \"left\"""#);
    assert_eq!(file.text(), expected);

    assert_eq!(file.remove_field(jab, "Power"), Err(EditError::NeedsValue { key: "Power".into() }));
    assert_eq!(file.set(jab, "Glow", "1"), Err(EditError::NoColumn { key: "Glow".into() }));
    assert!(matches!(file.add_record("KICK", &[("Power", "70")]), Err(EditError::NeedsValue { .. })));
    assert_eq!(file.text(), expected);

    let mut abilities = open("abilities", "7,GLOW,Glow,\"Shines.\"");
    abilities.add_record("DIM", &[("Description", "Fades."), ("Name", "Dim")]).unwrap();
    assert_eq!(abilities.text(), "7,GLOW,Glow,\"Shines.\"\r\n8,DIM,Dim,\"Fades.\"");

    let mut berries = open("berry_plants", "PLUM=3,15,2,5\n");
    berries.set(berries.find("PLUM").unwrap(), "Yield", "1,4").unwrap();
    assert_eq!(berries.text(), "PLUM=3,15,1,4\n");
}

#[test]
fn a_team_is_edited_in_both_layouts() {
    let edited = |text: &str| {
        let mut file = open("trainers", text);
        let trainer = file.find("CAMPER, Íñigo, 0").unwrap();
        let [mole, newt] = file.members(trainer)[..] else { panic!("{text}") };
        file.set(mole, "Moves", "JAB,HOOK").unwrap();
        file.set(mole, "Pokemon", "MOLE,12").unwrap();
        file.remove(newt);
        file.set(trainer, "Items", "TONIC,TONIC").unwrap();
        let ana = file.find("CAMPER,Ana,1").unwrap();
        file.add_member(ana, &[("Pokemon", "NEWT,6"), ("Item", "PLUM")]).unwrap();
        file.add_record("CAMPER,Bo", &[("Pokemon", "NEWT,2"), ("Moves", "JAB"), ("Pokemon", "MOLE,3")])
            .unwrap();
        file.text()
    };
    let sections = "#---\n[CAMPER,Íñigo]\nItems = TONIC,TONIC\nPokemon = MOLE,12\n  Moves = JAB,HOOK\nLoseText = Oh.\n\
                    #---\n[CAMPER,Ana,1]\nPokemon = MOLE,5\nPokemon = NEWT,6\n  Item = PLUM\n\
                    #---\n[CAMPER,Bo]\nPokemon = NEWT,2\n  Moves = JAB\nPokemon = MOLE,3\n";
    assert_eq!(edited(TRAINERS), sections);
    let rows = "#---\nCAMPER\nÍñigo\n1,TONIC,TONIC\nMOLE,12,,JAB,HOOK\n#---\nCAMPER\nAna,1\n2\nMOLE,5\nNEWT,6,PLUM\n\
                #---\nCAMPER\nBo\n2\nNEWT,2,,JAB\nMOLE,3\n";
    assert_eq!(edited(OLD_TRAINERS), rows);
}

#[test]
fn what_would_be_lost_is_refused() {
    let bytes = Encoding::Windows1252.encode(MOVES).unwrap();
    let mut file = FileEditor::new("moves", &bytes).unwrap();
    let jab = file.find("JAB").unwrap();
    assert_eq!(file.set(jab, "Name", "Jab ♀"), Err(EditError::Unencodable { character: '♀' }));
    assert_eq!(file.set(jab, "Name", "Jab #1"), Err(EditError::Hash));
    assert_eq!(file.set(jab, "Name", "Jab\nPower = 0"), Err(EditError::LineBreak));
    assert!(file.add_record("KICK", &[("Name", "Kick"), ("Two words", "1")]).is_err());
    assert_eq!(file.bytes(), bytes);

    let mixed = ["# ñ".as_bytes(), b"\xF1\n"].concat();
    assert_eq!(FileEditor::new("moves", &mixed).unwrap_err(), EditError::DamagedFile);
    let with_returns = MOVES.replace('\n', "\r");
    assert_eq!(FileEditor::new("moves", with_returns.as_bytes()).unwrap_err(), EditError::BareReturns);
}

#[test]
fn a_loaded_records_span_finds_it_and_the_edit_loads() {
    let load = |bytes: Vec<u8>| {
        let pack = PackSource::memory("tiny", [("PBS/abilities.txt", bytes)]);
        let stack = Stack::gather(&pack, &StackOptions::default()).unwrap();
        let (data, _) = stack.read(&Known::default());
        let glow = data.abilities[data.abilities.find("GLOW").unwrap()].clone();
        (stack, glow)
    };
    for text in ["[DIM]\n[GLOW]\nName = Glow\n", "1,DIM,Dim,Fades.\n2,GLOW,Glow,Shines.\n"] {
        let (stack, glow) = load(text.into());
        let header = glow.origin.header.unwrap();
        let mut file = FileEditor::open(&stack, header.file).unwrap();
        let part = file.record_at(header.start as usize).unwrap();
        assert_eq!(&text[file.fields(part)[0].range.clone().unwrap()], "Glow");
        file.set(part, "Description", "Bright, \"very\" bright.").unwrap();
        assert_eq!(load(file.bytes()).1.description, "Bright, \"very\" bright.");
    }
}

#[test]
fn stretches_of_one_line_are_replaced_by_their_first_offsets() {
    let mut file = open("pokemon", "[A]\nMoves = 1,JAB,5,JAB\n");
    file.replace(14..17, "UPPERCUT").unwrap();
    file.replace(20..23, "X").unwrap();
    assert_eq!(file.replace(15..16, "Y"), Err(EditError::BadPlace));
    assert_eq!(file.text(), "[A]\nMoves = 1,UPPERCUT,5,X\n");
}

/// A file's kind and text, a record, whether the edit is of its first member, and a key to set there.
const CASES: [(&str, &str, &str, bool, &str); 10] = [
    ("moves", MOVES, "JAB", false, "Power"),
    ("moves", MOVES, "JAB", false, "Description"),
    ("moves", MOVES, "HOOK", false, "Description"),
    ("moves", MOVE_ROWS, "JAB", false, "Name"),
    ("moves", MOVE_ROWS, "HOOK", false, "Description"),
    ("trainers", TRAINERS, "CAMPER,Íñigo", false, "LoseText"),
    ("trainers", TRAINERS, "CAMPER,Íñigo", true, "Name"),
    ("trainers", TRAINERS, "CAMPER,Ana,1", true, "Name"),
    ("trainers", OLD_TRAINERS, "CAMPER,Íñigo", true, "Name"),
    ("trainers", OLD_TRAINERS, "CAMPER,Ana,1", true, "Name"),
];

/// `text` as some editor saved it. Each line takes the next of `line_ends`.
fn saved(text: &str, encoding: Encoding, line_ends: &[&str], ends_last_line: bool) -> Vec<u8> {
    let lines = text.lines().zip(line_ends.iter().cycle());
    let whole: String = lines.flat_map(|(line, end)| [line, end]).collect();
    encoding.encode(if ends_last_line { &whole } else { whole.trim_end() }).unwrap()
}

fn lines_of(bytes: &[u8]) -> Vec<String> {
    Decoded::new(bytes).text().split_inclusive('\n').map(str::to_owned).collect()
}

fn any_line_ends() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(&["\n", "\r\n"][..]), 1..4)
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_edit_changes_only_its_own_line(
        (kind, text, header, is_of_member, key) in prop::sample::select(&CASES[..]),
        encoding in prop::sample::select(&ENCODINGS[..]),
        line_ends in any_line_ends(),
        ends_last_line: bool,
        value in r#"[a-zñ€]([a-zé ,="\\\[\]]{0,8}[a-z.])?"#,
    ) {
        let before = saved(text, encoding, &line_ends, ends_last_line);
        let find = |file: &FileEditor| {
            let record = file.find(header).unwrap();
            if is_of_member { file.members(record)[0] } else { record }
        };
        let mut file = FileEditor::new(kind, &before).unwrap();
        file.set(find(&file), key, &value).unwrap();
        let after = file.bytes();
        prop_assert_eq!(Decoded::new(&after).encoding(), encoding);
        let reopened = FileEditor::new(kind, &after).unwrap();
        prop_assert_eq!(reopened.get(find(&reopened), key), Some(value));

        let mut old = lines_of(&before);
        let mut new = lines_of(&after);
        // A last line with no line end gets one when a line comes after it.
        if !ends_last_line && new.len() > old.len() && new.last() != old.last() {
            let unended = old.pop().unwrap();
            prop_assert_eq!(new[old.len()].trim_end(), unended);
            old.push(new[old.len()].clone());
        }
        let own = (0..new.len()).find(|&line| old.get(line) != new.get(line)).unwrap();
        let own_line = new.remove(own);
        if old.len() > new.len() {
            prop_assert_eq!(old.remove(own).ends_with("\r\n"), own_line.ends_with("\r\n"));
        }
        prop_assert_eq!(old, new);
    }

    #[test]
    fn adding_and_removing_gives_the_same_bytes(
        (kind, text, header, ..) in prop::sample::select(&CASES[..]),
        encoding in prop::sample::select(&ENCODINGS[..]),
        line_ends in any_line_ends(),
    ) {
        let before = saved(text, encoding, &line_ends, true);
        let mut file = FileEditor::new(kind, &before).unwrap();
        let model = file.find(header).unwrap();
        let mut fields: Vec<_> = file.fields(model).into_iter().map(|field| (field.key, field.value)).collect();
        let new_header = if kind == "trainers" { "CAMPER,Bo" } else { "KICK" };
        if kind == "trainers" {
            file.add_member(model, &[("Pokemon", "NEWT,9"), ("Name", "Ñu")]).unwrap();
            fields.push(("Pokemon".into(), "NEWT,2".into()));
        }
        file.add_record(new_header, &fields).unwrap();

        let mut reopened = FileEditor::new(kind, &file.bytes()).unwrap();
        reopened.remove(reopened.find(new_header).unwrap());
        if let Some(member) = reopened.members(reopened.find(header).unwrap()).pop() {
            reopened.remove(member);
        }
        prop_assert_eq!(reopened.bytes(), before);
    }

    #[test]
    fn any_text_comes_back_unchanged(text in r"[\[\]a-c1,=# \t\r\n\u{FEFF}ñ]{0,60}", kind in "moves|trainers|berry_plants") {
        if let Ok(file) = FileEditor::new(&kind, text.as_bytes()) {
            for record in file.records() {
                file.header(record);
                file.fields(record);
            }
            prop_assert_eq!(file.bytes(), text.as_bytes());
        }
    }
}
