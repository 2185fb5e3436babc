//! Shows a diagnostic, for a terminal or as JSON.
//!
//! - Text from a pack reaches the terminal only through [`safe`].

use std::borrow::Cow;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
pub use rulepack::check::formats::finding_json as diagnostic_json;
use rulepack::pbs::{Diagnostic, Lang, Severity, Sources, Span, text};
pub use rulepack::render::safe;

/// How many of a diagnostic's other places are shown as text.
const RELATED_SHOWN: usize = 3;

/// The line where `span` starts, with the span marked.
fn snippet<'a>(
    sources: &'a Sources,
    span: Span,
    kind: AnnotationKind,
    label: Option<Cow<'a, str>>,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let whole = sources.line_span(span);
    let line = sources.slice(whole).trim_end_matches(['\r', '\n']);
    let shown_offset =
        |at: u32| safe(&line[..line.floor_char_boundary(at.saturating_sub(whole.start) as usize)]).len();
    Snippet::source(safe(line))
        .path(safe(sources.path(span.file)))
        .line_start(sources.line(span) as usize)
        .fold(false)
        .annotation(kind.span(shown_offset(span.start)..shown_offset(span.end)).label(label))
}

/// A diagnostic with its source line and a caret, ending in a line break.
pub fn diagnostic(report: &Diagnostic, sources: &Sources, lang: Lang, colour: bool) -> String {
    let named = |level: Level<'static>, spanish: &'static str| {
        if lang == Lang::Es { level.with_name(spanish) } else { level }
    };
    let level = match report.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => named(Level::WARNING, "aviso"),
        Severity::Note => named(Level::NOTE, "nota"),
    };
    let mut group = Group::with_title(level.primary_title(safe(report.message.get(lang))).id(report.code))
        .element(snippet(sources, report.span, AnnotationKind::Primary, None));
    for related in report.related.iter().take(RELATED_SHOWN) {
        group = group.element(snippet(
            sources,
            related.span,
            AnnotationKind::Context,
            Some(safe(related.message.get(lang))),
        ));
    }
    if let more @ 1.. = report.related.len().saturating_sub(RELATED_SHOWN) {
        let note = text!("other places: {more} more", "otros lugares: {more} más");
        group = group.element(named(Level::NOTE, "nota").message(note.get(lang).to_owned()));
    }
    if let Some(help) = &report.help {
        group = group.element(named(Level::HELP, "ayuda").message(safe(help.get(lang))));
    }
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}
