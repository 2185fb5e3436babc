//! Builds self-contained HTML pages: no scripts, no fonts and no requests.
//!
//! - Text becomes [`Html`] only by being escaped. Markup comes only from `&'static str`.

use std::fmt::{self, Write};

use rulepack::pbs::Lang;

use super::render::safe;

const STYLE: &str = include_str!("html.css");

/// The colours of a heat map at -1, 0 and 1. Readers with any common colour blindness can tell them apart.
const SCALE: [[f64; 3]; 3] = [[236.0, 146.0, 84.0], [246.0, 245.0, 241.0], [96.0, 165.0, 224.0]];

/// A piece of a page.
#[derive(Clone, Debug, Default)]
pub struct Html(String);

impl Html {
    /// Text, safe between tags and inside a quoted attribute.
    pub fn text(text: &str) -> Self {
        let mut html = String::new();
        for character in safe(text).chars() {
            match character {
                '&' => html += "&amp;",
                '<' => html += "&lt;",
                '>' => html += "&gt;",
                '"' => html += "&quot;",
                '\'' => html += "&#39;",
                _ => html.push(character),
            }
        }
        Self(html)
    }

    /// An element around `content`. The tag may go on with fixed attributes: `th scope="row"`.
    pub fn element(tag: &'static str, content: impl Into<Self>) -> Self {
        Self::with(tag, &[], content)
    }

    /// An element with attributes whose values are worked out.
    pub fn with(tag: &'static str, attributes: &[(&'static str, &str)], content: impl Into<Self>) -> Self {
        let mut html = format!("<{tag}");
        for (name, value) in attributes {
            let _ = write!(html, " {name}=\"{}\"", Self::text(value));
        }
        let name = tag.split(' ').next().unwrap_or(tag);
        Self(format!("{html}>{}</{name}>", content.into()))
    }

    /// Appends a piece.
    pub fn push(&mut self, piece: impl Into<Self>) {
        self.0 += &piece.into().0;
    }
}

impl<T: AsRef<str>> From<T> for Html {
    fn from(text: T) -> Self {
        Self::text(text.as_ref())
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(pieces: I) -> Self {
        Self(pieces.into_iter().map(|piece| piece.0).collect())
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A whole page, with its title as the heading.
pub fn page(title: &str, lang: Lang, body: &Html) -> String {
    let (title, lang) = (Html::text(title), if lang == Lang::Es { "es" } else { "en" });
    format!(
        "<!DOCTYPE html>\n<html lang=\"{lang}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}\n</body>\n</html>\n"
    )
}

/// One cell of a heat map.
#[derive(Clone, Debug, Default)]
pub struct Heat {
    /// What it says.
    pub label: String,
    /// What pointing at it shows.
    pub hint: String,
    /// From -1 (bad, orange) through 0 to 1 (good, blue). A cell with none is hatched.
    pub level: Option<f64>,
}

fn colour(level: f64) -> String {
    let (end, share) = (SCALE[if level < 0.0 { 0 } else { 2 }], level.abs().min(1.0));
    let [red, green, blue] = [0, 1, 2].map(|at| (SCALE[1][at] + (end[at] - SCALE[1][at]) * share) as u8);
    format!("background:#{red:02x}{green:02x}{blue:02x}")
}

/// A heat map with `corner` over the row names. `cell` takes the indexes of a row and a column.
pub fn heat_map(
    corner: &str,
    rows: &[impl AsRef<str>],
    columns: &[impl AsRef<str>],
    mut cell: impl FnMut(usize, usize) -> Heat,
) -> Html {
    let mut head = Html::element("td", corner);
    for column in columns {
        head.push(Html::element("th scope=\"col\"", Html::element("span", column)));
    }
    let lines = rows.iter().enumerate().map(|(row, name)| {
        let mut line = Html::element("th scope=\"row\"", name);
        for Heat { label, hint, level } in (0..columns.len()).map(|column| cell(row, column)) {
            let look = level.map_or(("class", "none".to_owned()), |level| ("style", colour(level)));
            line.push(Html::with("td", &[(look.0, &look.1), ("title", &hint)], label));
        }
        Html::element("tr", line)
    });
    framed(if columns.len() > 9 { "heat wide" } else { "heat" }, head, lines.collect())
}

/// A plain table.
pub fn table(head: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> Html {
    let head = head.iter().map(|name| Html::element("th scope=\"col\"", name)).collect();
    let line = |row: Vec<String>| row.iter().map(|cell| Html::element("td", cell)).collect::<Html>();
    framed("plain", head, rows.into_iter().map(|row| Html::element("tr", line(row))).collect())
}

fn framed(class: &str, head: Html, lines: Html) -> Html {
    let parts = [Html::element("thead", Html::element("tr", head)), Html::element("tbody", lines)];
    Html::element("div class=\"scroll\"", Html::with("table", &[("class", class)], Html::from_iter(parts)))
}
