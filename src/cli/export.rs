//! `rulepack export`: prints a pack's resolved records.

use std::io::Write;
use std::path::PathBuf;

use rulepack::pbs::Data;

use super::common::{self, Format, Globals, Outcome};
use super::render::safe;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder, or its PBS folder
    pack: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    if globals.format == Format::Json {
        common::print_json(&pack.data.export())?;
    } else {
        let mut out = common::stdout();
        for table in Data::tables() {
            for record in pack.data.records(table) {
                writeln!(out, "{table} [{}]", safe(&record.id))?;
                for field in record.fields.iter().filter(|field| !field.value.is_null()) {
                    writeln!(out, "  {} = {}", safe(&field.key), safe(&field.value.to_string()))?;
                }
            }
        }
        out.flush()?;
    }
    Ok(Outcome::failed_if(pack.has_errors()))
}
