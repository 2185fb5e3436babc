//! Reads `# rulepack: ignore NAME` and `# rulepack: ignore-file NAME` comments.
//!
//! A comment after a line's content covers that line. One on a line of its own covers the next line with content.

use std::collections::HashMap;

use rulepack_pbs::syntax::{self, Body};
use rulepack_pbs::{Diagnostic, FileId, Span, Stack, text};

use super::catalogue::{UNUSED_IGNORE, explain, is_optional};

const MARKER: &str = "rulepack:";
/// Stands for every line of a file.
const WHOLE_FILE: u32 = 0;

pub(super) struct Comments<'p> {
    stack: &'p Stack,
    /// By file, line and check: where that is asked for, and whether it has hidden anything.
    ignores: HashMap<(FileId, u32, &'static str), (Span, bool)>,
    faults: Vec<Diagnostic>,
}

impl<'p> Comments<'p> {
    pub fn read(stack: &'p Stack) -> Self {
        let mut comments = Self { stack, ignores: HashMap::new(), faults: Vec::new() };
        for file in stack.sources.files() {
            let is_users = stack.layer_of(Span::new(file, 0, 0)).is_some_and(|layer| !layer.built_in);
            if is_users && stack.sources.text(file).contains(MARKER) {
                comments.read_file(file);
            }
        }
        comments
    }

    fn read_file(&mut self, file: FileId) {
        let whole = self.stack.sources.text(file);
        let span_of = |part: &str| {
            let start = part.as_ptr().addr() - whole.as_ptr().addr();
            Span::new(file, start, start + part.len())
        };
        let mut waiting = Vec::new();
        for (line, number) in syntax::lines(whole).zip(1..) {
            let order = line.comment.split('#').find_map(|part| part.trim().strip_prefix(MARKER));
            // What follows ` -- ` is the author's reason.
            let words = order.map(|order| order.split(" --").next().unwrap_or(order).split([' ', '\t', ',']));
            let words: Vec<_> = words.into_iter().flatten().filter(|word| !word.is_empty()).collect();
            match words[..] {
                [verb @ ("ignore" | "ignore-file"), ref names @ ..] if !names.is_empty() => {
                    for &name in names {
                        match explain(name) {
                            Ok((code, _)) if verb == "ignore" => waiting.push((code, span_of(name))),
                            Ok((code, _)) => self.add((file, WHOLE_FILE, code), span_of(name)),
                            Err(message) => {
                                self.faults.push(Diagnostic::warning(UNUSED_IGNORE, span_of(name), message));
                            }
                        }
                    }
                }
                _ if order.is_some() => self.faults.push(super::hides_nothing(span_of(line.comment)).help(text!(
                    "write `# rulepack: ignore NAME` or `# rulepack: ignore-file NAME`, with the name of a check",
                    "escribe `# rulepack: ignore NOMBRE` o `# rulepack: ignore-file NOMBRE`, con el nombre de una comprobación"
                ))),
                _ => {}
            }
            if line.body != Body::Blank {
                waiting.drain(..).for_each(|(code, span)| self.add((file, number, code), span));
            }
        }
        self.faults.extend(waiting.into_iter().map(|(_, span)| super::hides_nothing(span)));
    }

    fn add(&mut self, target: (FileId, u32, &'static str), span: Span) {
        let repeated = self.ignores.insert(target, (span, is_optional(target.2)));
        self.faults.extend(repeated.map(|(span, _)| super::hides_nothing(span)));
    }

    /// Whether a comment hides a finding of this check here.
    pub fn hide(&mut self, code: &'static str, span: Span) -> bool {
        [self.stack.sources.line(span), WHOLE_FILE].into_iter().any(|line| {
            self.ignores.get_mut(&(span.file, line, code)).map(|(_, used)| *used = true).is_some()
        })
    }

    /// A finding for each comment of the pack's own that hid nothing.
    pub fn idle(mut self) -> Vec<Diagnostic> {
        let idle = self.ignores.into_values().filter(|(_, used)| !used);
        self.faults.extend(idle.map(|(span, _)| super::hides_nothing(span)));
        let is_own = |span: Span| {
            self.stack
                .sources
                .layer(span.file)
                .is_some_and(|layer| layer.index() + 1 == self.stack.layers.len())
        };
        self.faults.retain(|fault| is_own(fault.span));
        self.faults.sort_by_key(|fault| fault.span);
        self.faults
    }
}
