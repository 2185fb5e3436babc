//! `rulepack export`: prints a pack's resolved records.

use std::io::Write;
use std::path::PathBuf;

use rulepack::inspect::{self, is_blank, plain};
use rulepack::pbs::Data;
use serde_json::Value;

use super::common::{self, Failure, Format, Globals, Outcome};
use super::render::safe;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// Print only this kind of record, such as moves; repeat it for more
    #[arg(long, value_name = "KIND")]
    only: Vec<String>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let only: Vec<_> =
        args.only.iter().map(|kind| inspect::table(kind)).collect::<Result<_, _>>().map_err(Failure)?;
    let is_wanted = |table: &str| only.is_empty() || only.contains(&table);
    let pack = globals.load(&args.pack)?;
    if globals.format == Format::Json {
        let mut tables = pack.data.export();
        tables.retain(|table, _| is_wanted(table));
        common::print_json(&tables)?;
        return Ok(Outcome::failed_if(pack.has_errors()));
    }
    let mut out = common::stdout();
    for table in Data::tables().filter(|table| is_wanted(table)) {
        let records = pack.data.records(table);
        if !records.is_empty() {
            writeln!(out, "# {table} ({})\n", records.len())?;
        }
        for record in records {
            writeln!(out, "[{}]", safe(&record.id))?;
            for field in record.fields.iter().filter(|field| !is_blank(&field.value)) {
                let lines = match &field.value {
                    Value::Array(items) if items.iter().all(Value::is_object) => items,
                    value => std::slice::from_ref(value),
                };
                for value in lines {
                    writeln!(out, "{} = {}", safe(&field.key), safe(&plain(value)))?;
                }
            }
            writeln!(out)?;
        }
    }
    out.flush()?;
    Ok(Outcome::failed_if(pack.has_errors()))
}
