//! Builds self-contained HTML pages: no scripts, no fonts and no requests.
//!
//! - Text becomes [`Html`] only by being escaped. Markup comes only from `&'static str`.

use std::fmt::{self, Write};

use rulepack_base::Lang;

use super::safe;

const STYLE: &str = include_str!("html.css");

// The colours of a heat map, as red, green and blue. Readers with any common colour blindness can tell them apart.
const BAD: [f64; 3] = [236.0, 146.0, 84.0];
const EVEN: [f64; 3] = [246.0, 245.0, 241.0];
const GOOD: [f64; 3] = [96.0, 165.0, 224.0];

/// With more columns than this, a heat map gets a tighter layout.
const NARROW_COLUMNS: usize = 9;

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
    let title = Html::text(title);
    let code = lang.code();
    format!(
        "<!DOCTYPE html>\n<html lang=\"{code}\">\n<head>\n<meta charset=\"utf-8\">\n\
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

impl Heat {
    fn html(&self) -> Html {
        match self.level {
            Some(level) => Html::with("td", &[("style", &colour(level)), ("title", &self.hint)], &self.label),
            None => Html::with("td", &[("class", "none"), ("title", &self.hint)], &self.label),
        }
    }
}

fn colour(level: f64) -> String {
    let extreme = if level < 0.0 { BAD } else { GOOD };
    let strength = level.abs().min(1.0);
    let mix = |channel: usize| (EVEN[channel] + (extreme[channel] - EVEN[channel]) * strength) as u8;
    format!("background:#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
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
    let mut lines = Html::default();
    for (row, name) in rows.iter().enumerate() {
        let mut line = Html::element("th scope=\"row\"", name);
        for column in 0..columns.len() {
            line.push(cell(row, column).html());
        }
        lines.push(Html::element("tr", line));
    }
    let class = if columns.len() > NARROW_COLUMNS { "heat wide" } else { "heat" };
    framed(class, head, lines)
}

/// A plain table.
pub fn table(head: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> Html {
    let cells = |row: Vec<String>| row.iter().map(|cell| Html::element("td", cell)).collect();
    table_of_cells(head, rows.into_iter().map(cells))
}

/// A plain table of `td` elements.
pub(super) fn table_of_cells(head: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<Html>>) -> Html {
    let head_cells = head.iter().map(|name| Html::element("th scope=\"col\"", name)).collect();
    let lines = rows.into_iter().map(|cells| Html::element("tr", Html::from_iter(cells))).collect();
    framed("plain", head_cells, lines)
}

/// A cell of a plain table, in the colour that a heat map has at this level.
pub(super) fn shaded_cell(label: &str, level: f64) -> Html {
    Html::with("td class=\"shaded\"", &[("style", &colour(level))], label)
}

fn framed(class: &str, head: Html, lines: Html) -> Html {
    let parts = [Html::element("thead", Html::element("tr", head)), Html::element("tbody", lines)];
    Html::element("div class=\"scroll\"", Html::with("table", &[("class", class)], Html::from_iter(parts)))
}
