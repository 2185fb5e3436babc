//! `rulepack explain`: says what a check finds.

use std::io::Write;

use rulepack::check::{checks, explain};
use rulepack::pbs::{Text, text};
use serde_json::{Value, json};

use super::common::{self, Failure, Format, Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A check's name, as `check` shows it in brackets [default: list them all]
    name: Option<String>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (lang, mut out) = (globals.lang(), common::stdout());
    let one = args.name.as_deref().map(explain).transpose().map_err(Failure)?;
    let entry = |name: &str, about: &Text| json!({"name": name, "explanation": about.get(lang)});
    match (one, globals.format) {
        (Some((name, about)), Format::Json) => common::print_json(&entry(name, about))?,
        (None, Format::Json) => {
            let all = checks().iter().map(|(name, about)| entry(name, about));
            common::print_json(&json!({"checks": Value::from_iter(all)}))?;
        }
        (Some((name, about)), _) => {
            let hiding = text!(
                "To ignore it on one line, put this above the line, with no indentation:\n# rulepack: ignore {name}\n\nTo switch it off, put this under [Severity] in rulepack.txt:\n{name} = off",
                "Para ignorarla en una línea, pon esto encima de ella, sin sangría:\n# rulepack: ignore {name}\n\nPara desactivarla, pon esto debajo de [Severity] en rulepack.txt:\n{name} = off"
            );
            writeln!(out, "{name}\n\n{}\n\n{}", about.get(lang), hiding.get(lang))?;
        }
        (None, _) => {
            let width = checks().keys().map(|name| name.len()).max().unwrap_or(0);
            for (name, about) in checks() {
                let first = about.get(lang).split_inclusive(". ").next().unwrap_or_default();
                writeln!(out, "{name:width$}  {}", first.trim_end())?;
            }
        }
    }
    out.flush()?;
    Ok(Outcome::Done)
}
