//! A game's wiki.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::questions::joined_world;
use crate::check::game::SPECIES;

/// Follows every link from the front page. It gives the text of all the pages, having seen that no file is left over.
fn crawl(site: &Path) -> String {
    let mut seen = BTreeSet::from(["index.html".to_owned()]);
    let mut waiting = vec!["index.html".to_owned()];
    let mut all = String::new();
    while let Some(file) = waiting.pop() {
        let text = fs::read_to_string(site.join(&file)).unwrap_or_else(|error| panic!("{file}: {error}"));
        if !file.ends_with(".html") {
            continue;
        }
        for after in text.split(" href=\"").skip(1).chain(text.split(" src=\"").skip(1)) {
            let link = after.split('"').next().unwrap().replace("&#x2f;", "/");
            if seen.insert(link.clone()) {
                waiting.push(link);
            }
        }
        all += &text;
    }
    let list = fs::read_to_string(site.join(".rulepack-dex")).unwrap();
    let unlinked = Vec::from_iter(list.lines().skip(1).filter(|file| !seen.contains(*file)));
    assert_eq!(unlinked, [".nojekyll"]);
    all
}

#[test]
fn every_link_leads_to_a_file_and_a_name_stays_text() {
    let game = joined_world()
        .edit(SPECIES, "Name = The HOUND", "Name = <script>alert(\"&\")</script>")
        .with("Graphics/Pokemon/Front/hound.png", "front")
        .with("Graphics/Pokemon/Icons/HOUND.png", "icon");
    assert_eq!(game.run("dex --out wiki --title <b>").0, 0);
    let pages = crawl(&game.folder.join("wiki"));
    assert!(
        pages.contains("&lt;script&gt;alert(&quot;&amp;")
            && !pages.contains("<script>")
            && !pages.contains("<b></")
    );
    assert_eq!(game.text("wiki/pictures/front-hound.png"), "front");

    let cindle = game.text("wiki/species-cindle.html");
    for linked in [
        "map-1",
        "item-gem",
        "species-pyrelk",
        "move-singe",
        "species-elder",
        "type-fire",
        "trainer-scout-ana-0",
    ] {
        assert!(cindle.contains(&format!("href=\"{linked}.html\"")), "{linked}");
    }
    assert!(
        game.text("wiki/map-1.html").contains("Scout Ana")
            && game.text("wiki/index.js").contains("Shiny Gem")
    );
}

#[test]
fn writing_again_without_spoilers_removes_them_and_touches_no_other_file() {
    let game = joined_world().with("wiki/CNAME", "mine");
    assert_eq!(game.run("dex --out wiki").0, 0);
    assert_eq!(game.run("dex --out wiki --no-spoilers --lang es").0, 0);
    let pages = crawl(&game.folder.join("wiki"));
    assert!(
        pages.contains("Tienda")
            && !pages.contains("ELDER")
            && !pages.contains("Ana")
            && !pages.contains("Regalo")
    );
    assert!(!game.folder.join("wiki/species-elder.html").exists());
    assert_eq!(game.text("wiki/CNAME"), "mine");

    let game = game.with("site/index.html", "mine");
    let (status, _, message) = game.run("dex --out site");
    assert!(status == 2 && message.contains("already exists"), "{message}");
    assert_eq!(
        (game.text("site/index.html").as_str(), fs::read_dir(game.folder.join("site")).unwrap().count()),
        ("mine", 1)
    );
}

#[test]
fn a_pack_with_troops_gets_their_pages() {
    let game = joined_world();
    for (pack, has_troops) in [("demo", true), (".", false)] {
        let (status, _, message) = game.run(&format!("dex {pack} --out wiki-{has_troops}"));
        assert_eq!(status, 0, "{message}");
        let pages = crawl(&game.folder.join(format!("wiki-{has_troops}")));
        assert_eq!(pages.contains("href=\"troop-"), has_troops);
    }
}
