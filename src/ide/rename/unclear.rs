//! Looks for the name in places where loading noted no name. Each must be plain text, or a rename would miss a use.

use std::collections::BTreeSet;

use rulepack_pbs::syntax::{self, Body};
use rulepack_pbs::{Severity, Span};

use super::{RenameError, Target};
use crate::ide::analysis::Grammar;
use crate::ide::words;

impl Target<'_> {
    /// Refuses if the name is written in a place whose meaning loading did not settle.
    pub(super) fn check_all_understood(&self) -> Result<(), RenameError> {
        match self.unclear_places().first() {
            Some(&span) => Err(RenameError::Unclear {
                name: self.symbol.name.to_owned(),
                place: self.analysis.place(span),
            }),
            None => Ok(()),
        }
    }

    /// Every such place.
    pub(super) fn unclear_places(&self) -> Vec<Span> {
        let analysis = self.analysis;
        let sources = analysis.sources();
        let name = self.symbol.name;
        let is_named_in_records = self.is_named_in_records();
        let faults = analysis.markers().filter(|marker| marker.finding.severity != Severity::Note);
        let faulty_lines = faults.map(|marker| sources.line_span(marker.span)).collect();

        let mut unclear = Vec::new();
        for file in sources.files().filter(|&file| !analysis.is_built_in(file)) {
            if analysis.grammar(file) == Grammar::Records && !is_named_in_records {
                continue;
            }
            for found in words::find(sources.text(file), name) {
                let span = Span::new(file, found.start, found.end);
                if !self.is_understood(span, &faulty_lines) {
                    unclear.push(span);
                }
            }
        }
        unclear
    }

    /// Whether the word at `span` is a name of known meaning, or is only text.
    fn is_understood(&self, span: Span, faulty_lines: &BTreeSet<Span>) -> bool {
        let sources = self.analysis.sources();
        let text = sources.text(span.file);
        let offset = span.start as usize;
        let before = words::line_before(text, offset);
        let grammar = self.analysis.grammar(span.file);

        let is_comment = before.contains('#');
        if is_comment || self.index.over(span).any(|name| !name.is_for_scripts()) {
            return true;
        }
        // A script may take a flag or a plugin's value apart, so even a part of one counts.
        if grammar == Grammar::Records && self.index.over(span).next().is_some() {
            return false;
        }
        let is_part_of_longer_word = words::around(text, offset) != span.range();
        if is_part_of_longer_word {
            return true;
        }
        let line = sources.line_span(span);
        match grammar {
            Grammar::Records => !faulty_lines.contains(&line) && is_free_text(sources.slice(line), before),
            Grammar::Rules => words::is_rule_prose(text, offset),
            // Only a scenario's title is free text.
            Grammar::Scenarios => before.trim_start().starts_with('['),
        }
    }
}

/// Whether a sound line of records holds only text after `before`, given that no name was noted there.
fn is_free_text(line: &str, before: &str) -> bool {
    match syntax::lines(line).next().map(|line| line.body) {
        Some(Body::Entry { .. }) => true,
        // A trainer's own name.
        Some(Body::Header { .. }) => before.contains(','),
        _ => false,
    }
}
