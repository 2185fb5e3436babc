//! Names a finding's places in ways that outlive an edit, and takes places out of a finding.

use std::cell::OnceCell;
use std::collections::HashSet;

use rulepack_pbs::syntax::{self, Body};
use rulepack_pbs::{Diagnostic, FileId, Relation, Span, Stack, Text, game_folder};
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
        let is_the_engines = || self.stack.sources.path(span.file).starts_with('<');
        self.stack.layer_of(span).map_or_else(is_the_engines, |layer| layer.built_in)
    }

    pub fn mark(&self, check: &str, span: Span) -> Mark {
        let sources = &self.stack.sources;
        let headers = self.headers[span.file.index()].get_or_init(|| {
            let header = |line: syntax::Line<'p>| match line.body {
                Body::Header { inside } => Some((line.start, inside)),
                _ => None,
            };
            syntax::lines(sources.text(span.file)).filter_map(header).collect()
        });
        let above = &headers[..headers.partition_point(|&(start, _)| start <= span.start as usize)];
        let cut = |text: &str| text[..text.floor_char_boundary(MARK_BYTES)].trim().to_owned();
        let line = cut(sources.slice(sources.line_span(span)));
        let key = match syntax::lines(&line).next().map(|line| line.body) {
            Some(Body::Entry { key, .. } | Body::Row(key)) => key,
            _ => "",
        };
        Mark {
            file: self.path(span.file).to_owned(),
            section: cut(above.last().map_or("", |&(_, header)| header)),
            key: key.to_owned(),
            text: cut(sources.slice(span).lines().next().unwrap_or_default()),
            check: check.to_owned(),
        }
    }
}

fn portable_path(stack: &Stack, file: FileId) -> String {
    let shown = stack.sources.path(file);
    let Some(layer) = stack.sources.layer(file).map(|layer| layer.index()) else {
        return shown.rsplit(['/', '\\']).next().unwrap_or(shown).to_owned();
    };
    let within = match (stack.disk_path(file), &stack.layers[layer].folder) {
        (Some(path), Some(folder)) => {
            let path = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
            if game_folder(folder) == *folder { path } else { format!("PBS/{path}") }
        }
        _ => shown.split_once(">/").map_or(shown, |(_, path)| path).to_owned(),
    };
    if layer + 1 == stack.layers.len() { within } else { format!("<{}>/{within}", stack.layers[layer].name) }
}

/// Every place where a finding's mistake is made.
pub(super) fn occurrences(finding: &Diagnostic) -> impl Iterator<Item = Span> {
    let others = finding.related.iter().filter(|related| related.relation != Relation::Context);
    std::iter::once(finding.span).chain(others.map(|related| related.span))
}

/// `finding` less the places that `hides` takes. If the first goes, the next takes its position.
pub(super) fn without(
    mut finding: Diagnostic,
    sources: &rulepack_pbs::Sources,
    mut hides: impl FnMut(&'static str, Span) -> bool,
) -> Option<Diagnostic> {
    let hidden: HashSet<Span> = occurrences(&finding).filter(|&span| hides(finding.code, span)).collect();
    if hidden.is_empty() {
        return Some(finding);
    }
    let (first, mut is_placed) = (finding.span, !hidden.contains(&finding.span));
    let (mut cause, mut is_cause_shown, mut is_kept) =
        ((first, finding.message.clone()), is_placed, is_placed);
    for mut related in std::mem::take(&mut finding.related) {
        if related.relation == Relation::Alike {
            (cause, is_cause_shown) = ((related.span, related.message.clone()), false);
        }
        if related.relation != Relation::Context {
            is_kept = !hidden.contains(&related.span);
        }
        if !is_kept {
            continue;
        }
        if !is_cause_shown {
            let (was, is) = (sources.slice(cause.0), sources.slice(related.span));
            (related.relation, related.message, is_cause_shown) =
                (Relation::Alike, renamed(&cause.1, was, is), true);
        }
        if is_placed {
            finding.related.push(related);
        } else {
            // The next step was worded for the first cause.
            finding.help = finding.help.filter(|_| cause.0 == first);
            (finding.span, finding.message, is_placed) = (related.span, related.message, true);
        }
    }
    let line = |span: Span| (span.file, sources.line(span));
    let hidden_lines: HashSet<_> = hidden.into_iter().map(line).collect();
    if let Some(fix) = &mut finding.fix {
        fix.edits.retain(|edit| !hidden_lines.contains(&line(edit.span)));
    }
    finding.fix = finding.fix.filter(|fix| !fix.edits.is_empty());
    is_placed.then_some(finding)
}

/// A message that quotes the text of one place, reworded for another.
fn renamed(message: &Text, was: &str, is: &str) -> Text {
    let (was, is) = (format!("`{was}`"), format!("`{is}`"));
    Text::new(message.en.replace(&was, &is), message.es.replace(&was, &is))
}
