//! Prints what `check` found, and what `--fix` would change.

use std::io::{self, IsTerminal, Write};

use rulepack::Pack;
use rulepack::check::{Repairs, Report, formats, repairs};
use rulepack::pbs::{Lang, Severity, Text, text};

use crate::cli::common::{self, Globals, Output};
use crate::cli::render::{self, safe};

pub fn report(report: &Report, pack: &Pack, globals: &Globals) -> anyhow::Result<()> {
    let (lang, mut out) = (globals.lang(), common::stdout());
    let root = || formats::repository_root(pack);
    match globals.output {
        Output::Json => return common::print_json(&formats::json(report, pack, lang)),
        Output::Sarif => return common::print_json(&formats::sarif(report, pack, &root(), lang)),
        Output::Github => {
            write!(out, "{}", formats::github(report, pack, &root(), lang))?;
            write_summary(report, pack, &mut out, lang)?;
        }
        Output::Text | Output::Markdown => {
            write_text(report, pack, &mut out, lang, common::use_colour(&io::stdout()))?;
        }
    }
    Ok(out.flush()?)
}

/// Each finding with its source line, and then the totals.
pub fn write_text(
    report: &Report,
    pack: &Pack,
    out: &mut dyn Write,
    lang: Lang,
    colour: bool,
) -> io::Result<()> {
    for finding in &report.findings {
        writeln!(out, "{}", render::diagnostic(finding, pack.sources(), lang, colour))?;
    }
    write_summary(report, pack, out, lang)
}

fn write_summary(report: &Report, pack: &Pack, out: &mut dyn Write, lang: Lang) -> io::Result<()> {
    summary(report, pack).iter().try_for_each(|line| writeln!(out, "{}", line.get(lang)))
}

fn summary(report: &Report, pack: &Pack) -> Vec<Text> {
    let [errors, warnings, notes] =
        [Severity::Error, Severity::Warning, Severity::Note].map(|level| report.count(level));
    let Report { ignored, in_baseline, gone_from_baseline: gone, .. } = *report;
    let fixes = repairs(report, pack).edits();
    let first =
        report.findings.iter().min_by_key(|finding| finding.severity).map_or("", |finding| finding.code);
    let lines = [
        (ignored, text!("ignored: {ignored}", "ignorados: {ignored}")),
        (in_baseline, text!("in the baseline: {in_baseline}", "en la línea base: {in_baseline}")),
        (
            gone,
            text!(
                "no longer found, which `--write-baseline` drops: {gone}",
                "ya no aparecen, y `--write-baseline` los quita: {gone}"
            ),
        ),
        (
            fixes,
            text!(
                "safe fixes, which `--fix` makes and `--diff` shows: {fixes}",
                "correcciones seguras, que `--fix` aplica y `--diff` muestra: {fixes}"
            ),
        ),
        (
            first.len(),
            text!(
                "to learn about a check: rulepack explain {first}",
                "para saber más de una comprobación: rulepack explain {first}"
            ),
        ),
        (
            1,
            text!(
                "errors: {errors}, warnings: {warnings}, notes: {notes}",
                "errores: {errors}, avisos: {warnings}, notas: {notes}"
            ),
        ),
    ];
    lines.into_iter().filter(|(count, _)| *count > 0).map(|(_, line)| line).collect()
}

pub fn skipped(repairs: &Repairs, lang: Lang) {
    for path in repairs.skipped.iter().map(|path| path.display()) {
        let note = text!(
            "{path}: not fixed, since other bytes would change; first save it as UTF-8, with Windows or Unix line ends",
            "{path}: no se corrige porque cambiarían otros bytes; guárdalo antes como UTF-8, con saltos de línea de Windows o Unix"
        );
        common::message(&safe(note.get(lang)));
    }
}

pub fn diff(repairs: &Repairs, lang: Lang) -> anyhow::Result<()> {
    let (mut out, is_terminal) = (common::stdout(), io::stdout().is_terminal());
    for diff in repairs.changes.iter().map(|change| change.diff()) {
        if is_terminal {
            diff.lines().try_for_each(|line| writeln!(out, "{}", safe(line)))?;
        } else {
            // A patch must keep its line ends.
            write!(out, "{diff}")?;
        }
    }
    out.flush()?;
    let count = repairs.edits();
    common::message(
        text!(
            "safe fixes: {count}; nothing was written",
            "correcciones seguras: {count}; no se ha escrito nada"
        )
        .get(lang),
    );
    Ok(())
}
