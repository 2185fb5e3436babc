//! Reads `# rulepack: ignore NAME` and `# rulepack: ignore-file NAME` comments.
//!
//! A comment after a line's content covers that line. One on a line of its own covers the next line with content.

use std::collections::HashMap;

use rulepack_pbs::syntax::{self, Body};
use rulepack_pbs::{Diagnostic, FileId, Span, Stack, text};

use super::catalogue::{UNUSED_IGNORE, find_check, is_optional};
use super::hides_nothing;
use super::words::{is_space, span_of};

const MARKER: &str = "rulepack:";

/// What a comment hides.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Target {
    file: FileId,
    /// `None` stands for every line of the file.
    line: Option<u32>,
    check: &'static str,
}

struct Ignore {
    /// The check's name in the comment.
    span: Span,
    is_used: bool,
}

pub(super) struct Comments<'p> {
    stack: &'p Stack,
    ignores: HashMap<Target, Ignore>,
    faults: Vec<Diagnostic>,
}

/// The words after `rulepack:` in a comment, if it has that.
fn instruction(comment: &str) -> Option<Vec<&str>> {
    let rest = comment.split('#').find_map(|part| part.trim_matches(is_space).strip_prefix(MARKER))?;
    let words = rest.split(|c| c == ',' || is_space(c)).filter(|word| !word.is_empty());
    // What follows `--` is the author's reason.
    Some(words.take_while(|word| !word.starts_with("--")).collect())
}

impl<'p> Comments<'p> {
    pub fn read(stack: &'p Stack) -> Self {
        let mut comments = Self { stack, ignores: HashMap::new(), faults: Vec::new() };
        let marker = memchr::memmem::Finder::new(MARKER);
        for file in stack.sources.files() {
            let is_users = stack.layer_of(Span::new(file, 0, 0)).is_some_and(|layer| !layer.built_in);
            if is_users && marker.find(stack.sources.text(file).as_bytes()).is_some() {
                comments.read_file(file);
            }
        }
        comments
    }

    fn read_file(&mut self, file: FileId) {
        let text = self.stack.sources.text(file);
        // The ignores that have not yet met a line with content.
        let mut waiting = Vec::new();
        for (line, number) in syntax::lines(text).zip(1..) {
            match instruction(line.comment).as_deref() {
                None => {}
                Some([verb @ ("ignore" | "ignore-file"), names @ ..]) if !names.is_empty() => {
                    for name in names {
                        let span = span_of(name, file, text);
                        match find_check(name) {
                            Ok((check, _)) if *verb == "ignore" => waiting.push((check, span)),
                            Ok((check, _)) => self.add(Target { file, line: None, check }, span),
                            Err(unknown) => {
                                self.faults.push(Diagnostic::warning(UNUSED_IGNORE, span, unknown.text()))
                            }
                        }
                    }
                }
                Some(_) => self.faults.push(not_understood(span_of(line.comment, file, text))),
            }
            if line.body != Body::Blank {
                for (check, span) in waiting.drain(..) {
                    self.add(Target { file, line: Some(number), check }, span);
                }
            }
        }
        self.faults.extend(waiting.into_iter().map(|(_, span)| hides_nothing(span)));
    }

    fn add(&mut self, target: Target, span: Span) {
        let ignore = Ignore { span, is_used: is_optional(target.check) };
        if let Some(earlier) = self.ignores.insert(target, ignore) {
            self.faults.push(hides_nothing(earlier.span));
        }
    }

    /// Whether a comment hides a finding of this check here.
    pub fn hide(&mut self, check: &'static str, span: Span) -> bool {
        if self.ignores.is_empty() {
            return false;
        }
        for line in [Some(self.stack.sources.line(span)), None] {
            if let Some(ignore) = self.ignores.get_mut(&Target { file: span.file, line, check }) {
                ignore.is_used = true;
                return true;
            }
        }
        false
    }

    /// A finding for each comment of the pack's own that hid nothing.
    pub fn unused(mut self) -> Vec<Diagnostic> {
        let unused = self.ignores.into_values().filter(|ignore| !ignore.is_used);
        self.faults.extend(unused.map(|ignore| hides_nothing(ignore.span)));
        self.faults.retain(|fault| super::is_own(self.stack, fault.span.file));
        self.faults.sort_by_key(|fault| fault.span);
        self.faults
    }
}

fn not_understood(comment: Span) -> Diagnostic {
    hides_nothing(comment).help(text!(
        "write `# rulepack: ignore NAME` or `# rulepack: ignore-file NAME`, with the name of a check",
        "escribe `# rulepack: ignore NOMBRE` o `# rulepack: ignore-file NOMBRE`, con el nombre de una comprobación"
    ))
}
