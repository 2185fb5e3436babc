//! Writes a wiki's pages through its templates, which escape every value.

use indexmap::IndexMap;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment};
use rulepack_base::text;
use serde::Serialize;

use super::Site;
use super::page::{Page, Piece, Table, plain};

const FRONT_PAGE: &str = "index.html";

/// What every page has around its own contents.
#[derive(Serialize)]
struct Frame<'s> {
    title: &'s str,
    lang: &'static str,
    chapters: Vec<Piece>,
    search: String,
    nothing_found: String,
}

#[derive(Serialize)]
struct Values<'s> {
    site: &'s Frame<'s>,
    page: &'s Page,
    /// The list that the page is in.
    chapter: &'s str,
}

/// The text of each file of the site, with the front page first.
pub(crate) fn files(site: &Site) -> IndexMap<String, String> {
    let lang = site.lang;
    let chapters = site.chapters.iter().map(|chapter| Piece {
        link: Some(format!("{}.html", chapter.name)),
        ..chapter.title.say(lang).into()
    });
    let frame = Frame {
        title: &site.title,
        lang: lang.code(),
        chapters: chapters.collect(),
        search: text!("Search", "Buscar").say(lang),
        nothing_found: text!("Nothing found", "No hay resultados").say(lang),
    };
    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    let template =
        templates.template_from_str(include_str!("site/page.html")).expect("the template is tested");
    let mut files = IndexMap::new();
    let mut add = |page: &Page, chapter: &str| {
        let html =
            template.render(Serde(Values { site: &frame, page, chapter })).expect("the template is tested");
        files.insert(page.file.clone(), html);
    };

    let counts = frame
        .chapters
        .iter()
        .zip(&site.chapters)
        .map(|(link, chapter)| vec![vec![link.clone()], plain(chapter.list.rows.len())]);
    let contents = Table { rows: counts.collect(), is_grid: true, ..Table::default() };
    add(
        &Page {
            file: FRONT_PAGE.into(),
            title: site.title.clone(),
            tables: vec![contents],
            ..Page::default()
        },
        "",
    );

    // Each entry is a title, the chapter that it is in, and a file.
    let mut index = Vec::new();
    for chapter in &site.chapters {
        let list_file = format!("{}.html", chapter.name);
        let mut list = Page { file: list_file.clone(), title: chapter.title.say(lang), ..Page::default() };
        list.add(chapter.list.clone());
        add(&list, &list_file);
        for page in &chapter.pages {
            add(page, &list_file);
            index.push([page.title.as_str(), chapter.title.get(lang), page.file.as_str()]);
        }
    }
    // A page that is opened from disk may load a script, but may not fetch JSON.
    let index = serde_json::to_string(&index).unwrap_or_default();
    files.insert("index.js".into(), format!("const dexIndex = {index};\n"));
    files.insert("search.js".into(), include_str!("site/search.js").into());
    files.insert("style.css".into(), include_str!("site/style.css").into());
    // Without this file, GitHub Pages would take the site for one that it must build.
    files.insert(".nojekyll".into(), String::new());
    files
}
