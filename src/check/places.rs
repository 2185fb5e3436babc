//! Names a finding's places in ways that outlive an edit.

use std::cell::OnceCell;

use rulepack_pbs::syntax::{self, Body};
use rulepack_pbs::{Diagnostic, FileId, Relation, Span, Stack};
use serde::{Deserialize, Serialize};

/// How much of a line a [`Mark`] keeps.
const MARK_BYTES: usize = 200;

/// A place, told without line numbers or messages.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Mark {
    file: String,
    section: String,
    key: String,
    text: String,
    check: String,
}

pub(super) struct Places<'p> {
    stack: &'p Stack,
    paths: Vec<String>,
    /// Where each section starts, and its header.
    headers: Vec<OnceCell<Vec<(usize, &'p str)>>>,
}

impl<'p> Places<'p> {
    pub fn new(stack: &'p Stack) -> Self {
        let paths: Vec<_> = stack.sources.files().map(|file| portable_path(stack, file)).collect();
        Self { stack, headers: vec![OnceCell::new(); paths.len()], paths }
    }

    /// A file's path from the game's folder, the same wherever the command runs. A base's starts `<its name>/`.
    pub fn path(&self, file: FileId) -> &str {
        &self.paths[file.index()]
    }

    pub fn is_built_in(&self, span: Span) -> bool {
        if let Some(layer) = self.stack.layer_of(span) {
            return layer.built_in;
        }
        // Settings, scripts and the engine's own rule files belong to no layer. Only the last are outside every pack.
        let path = self.stack.sources.path(span.file);
        let mut packs = self.stack.layers.iter().filter(|layer| !layer.built_in && layer.folder.is_none());
        path.starts_with('<') && !packs.any(|layer| path.starts_with(&layer.source().shown_path("")))
    }

    /// Stored baselines hold these, so the same place must always give the same mark.
    pub fn mark(&self, check: &str, span: Span) -> Mark {
        let sources = &self.stack.sources;
        let line = cut(sources.slice(sources.line_span(span)));
        let key = match syntax::lines(line).next().map(|line| line.body) {
            Some(Body::Entry { key, .. } | Body::Row(key)) => key,
            _ => "",
        };
        Mark {
            file: self.path(span.file).to_owned(),
            section: cut(self.header_above(span)).to_owned(),
            key: key.to_owned(),
            text: cut(sources.slice(span).lines().next().unwrap_or_default()).to_owned(),
            check: check.to_owned(),
        }
    }

    fn header_above(&self, span: Span) -> &'p str {
        let headers = self.headers[span.file.index()].get_or_init(|| {
            let header = |line: syntax::Line<'p>| match line.body {
                Body::Header { inside } => Some((line.start, inside)),
                _ => None,
            };
            syntax::lines(self.stack.sources.text(span.file)).filter_map(header).collect()
        });
        let count_above = headers.partition_point(|&(start, _)| start <= span.start as usize);
        headers[..count_above].last().map_or("", |&(_, header)| header)
    }
}

fn cut(text: &str) -> &str {
    text[..text.floor_char_boundary(MARK_BYTES)].trim()
}

fn portable_path(stack: &Stack, file: FileId) -> String {
    let Some(path) = stack.path_in_game(file) else {
        // Settings and scripts belong to no layer, and are known by their name alone.
        let shown = stack.sources.path(file);
        return shown.rsplit(['/', '\\']).next().unwrap_or(shown).to_owned();
    };
    match stack.layer_of(Span::new(file, 0, 0)) {
        Some(base) if !super::is_own(stack, file) => format!("<{}>/{path}", base.name),
        _ => path,
    }
}

/// Every place where a finding's mistake is made.
pub(super) fn occurrences(finding: &Diagnostic) -> impl Iterator<Item = Span> {
    let others = finding.related.iter().filter(|related| related.relation != Relation::Context);
    std::iter::once(finding.span).chain(others.map(|related| related.span))
}
