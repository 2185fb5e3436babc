//! One diagnostic for a terminal: its message, its line with a caret, its other places and its help.

use std::borrow::Cow;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use rulepack_base::{Diagnostic, Lang, Severity, Sources, Span, Text, text};

use super::safe;

/// How many of a diagnostic's other places are shown.
const RELATED_SHOWN: usize = 3;

/// A diagnostic with its source line and a caret, ending in a line break.
pub fn diagnostic(finding: &Diagnostic, sources: &Sources, lang: Lang, colour: bool) -> String {
    let named = |level: Level<'static>, name: Text| level.with_name(name.say(lang));
    let note = || named(Level::NOTE, text!("note", "nota"));
    let level = match finding.severity {
        Severity::Error => named(Level::ERROR, text!("error", "error")),
        Severity::Warning => named(Level::WARNING, text!("warning", "aviso")),
        Severity::Note => note(),
    };
    let title = level.primary_title(safe(finding.message.get(lang))).id(finding.code);
    let mut group =
        Group::with_title(title).element(snippet(sources, finding.span, AnnotationKind::Primary, None));
    for related in finding.related.iter().take(RELATED_SHOWN) {
        let label = safe(related.message.get(lang));
        group = group.element(snippet(sources, related.span, AnnotationKind::Context, Some(label)));
    }
    if let Some(more) = more_places(finding, RELATED_SHOWN) {
        group = group.element(note().message(more.say(lang)));
    }
    if let Some(help) = &finding.help {
        group = group.element(named(Level::HELP, text!("help", "ayuda")).message(safe(help.get(lang))));
    }
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}

/// Says how many of a finding's other places come after the first `shown`, if any do.
pub(super) fn more_places(finding: &Diagnostic, shown: usize) -> Option<Text> {
    let more = finding.related.len().saturating_sub(shown);
    (more > 0).then(|| text!("other places: {more} more", "otros lugares: {more} más"))
}

/// The message, and the help on a line of its own.
pub(super) fn message_and_help(finding: &Diagnostic, lang: Lang) -> String {
    match &finding.help {
        Some(help) => format!("{}\n{}", finding.message.get(lang), help.get(lang)),
        None => finding.message.say(lang),
    }
}

/// The line where `span` starts, with the span marked.
fn snippet<'a>(
    sources: &'a Sources,
    span: Span,
    kind: AnnotationKind,
    label: Option<Cow<'a, str>>,
) -> Snippet<'a, Annotation<'a>> {
    let whole = sources.line_span(span);
    let line = sources.slice(whole).trim_end_matches(['\r', '\n']);
    // Making the line safe can change its length in bytes, so the marks move with it.
    let shown_offset = |at: u32| {
        let offset = line.floor_char_boundary(at.saturating_sub(whole.start) as usize);
        safe(&line[..offset]).len()
    };
    Snippet::source(safe(line))
        .path(safe(sources.path(span.file)))
        .line_start(sources.line(span) as usize)
        .fold(false)
        .annotation(kind.span(shown_offset(span.start)..shown_offset(span.end)).label(label))
}
