//! `rulepack new`: writes a small pack to start from.
//!
//! - The files are in `starter/`. A comment that starts `#en` or `#es` is kept in that language only.

use std::io::Write;
use std::path::PathBuf;

use rulepack::pbs::{Lang, text};
use serde_json::json;

use super::common::{Format, Globals, Outcome, print_json, stdout};
use super::render::safe;
use super::unpack::unpack;

const FILES: [(&str, &str); 10] = [
    ("pack.txt", include_str!("starter/pack.txt")),
    ("PBS/abilities.txt", include_str!("starter/PBS/abilities.txt")),
    ("PBS/moves.txt", include_str!("starter/PBS/moves.txt")),
    ("PBS/pokemon.txt", include_str!("starter/PBS/pokemon.txt")),
    ("PBS/trainer_types.txt", include_str!("starter/PBS/trainer_types.txt")),
    ("PBS/trainers.txt", include_str!("starter/PBS/trainers.txt")),
    ("PBS/types.txt", include_str!("starter/PBS/types.txt")),
    ("rules/comeback.txt", include_str!("starter/rules/comeback.txt")),
    ("tests/comeback.txt", include_str!("starter/tests/comeback.txt")),
    (".github/workflows/check.yml", include_str!("starter/workflow.yml")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make the pack in
    dir: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let lang = globals.lang();
    unpack(&args.dir, &FILES.map(|(name, text)| (name, in_language(text, lang))))?;
    if globals.format == Format::Json {
        print_json(&json!({"files": FILES.map(|(name, _)| name)}))?;
        return Ok(Outcome::Done);
    }
    let dir = safe(&args.dir.to_string_lossy()).to_string();
    let dir = if dir.contains(' ') { format!("\"{dir}\"") } else { dir };
    let mut out = stdout();
    writeln!(out, "{}", text!("Made a pack in {dir}. Try:", "Paquete creado en {dir}. Prueba:").get(lang))?;
    for command in ["check", "test", "battle play"] {
        writeln!(out, "  rulepack {command} {dir}")?;
    }
    out.flush()?;
    Ok(Outcome::Done)
}

fn in_language(text: &str, lang: Lang) -> String {
    let (kept, dropped) = if lang == Lang::Es { ("#es ", "#en ") } else { ("#en ", "#es ") };
    let lines = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with(dropped));
    lines.map(|line| line.replacen(kept, "# ", 1)).collect()
}
