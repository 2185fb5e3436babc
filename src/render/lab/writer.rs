//! Writes one of the lab's pages, a part at a time.

use rulepack_base::{Lang, Text};

use super::Rows;
use crate::render::html::{self, Html};

/// A page that is being written. Each method adds a part to its end.
pub(super) struct Page<'a, Report> {
    pub report: &'a Report,
    pub lang: Lang,
    pub body: Html,
}

impl<'a, Report> Page<'a, Report> {
    pub fn new(report: &'a Report, lang: Lang) -> Self {
        Self { report, lang, body: Html::default() }
    }

    pub fn heading(&mut self, title: Text) {
        self.body.push(Html::element("h2", title.get(self.lang)));
    }

    pub fn paragraph(&mut self, words: Text) {
        self.body.push(Html::element("p", words.get(self.lang)));
    }

    pub fn figures(&mut self, table: Rows) {
        self.body.push(figures(&table));
    }

    pub fn finish(self, title: &Text) -> String {
        html::page(title.get(self.lang), self.lang, &self.body)
    }
}

/// A table of numbers and then a name, unless it has nothing under its headings.
pub(super) fn figures(table: &Rows) -> Html {
    match &table[..] {
        [head, rows @ ..] if !rows.is_empty() => {
            Html::element("div class=\"figures\"", html::table(head, rows.iter().cloned()))
        }
        _ => Html::default(),
    }
}
