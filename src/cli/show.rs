//! `rulepack show`: prints one resolved record, with where each value comes from.

use std::io::Write;
use std::path::PathBuf;

use rulepack::inspect::{self, is_blank, plain};
use rulepack::pbs::{FieldView, Provenance, Span, text};
use serde_json::{Value, json};

use super::common::{self, Failure, Format, Globals, Outcome};
use super::render::safe;

/// The column where sources start, unless a value reaches past it.
const SOURCE_COLUMN: usize = 44;

#[derive(clap::Args)]
pub struct Args {
    /// A kind of record: species, move, item, ability, type, trainer, troop and so on
    kind: String,
    /// Its ID. A form is ID,1 or ID_1, and a trainer is TYPE,name
    id: String,
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    // Other commands take the pack first, so that order works too.
    let (kind, id, path) = match inspect::table(&args.kind) {
        Ok(_) => (args.kind.clone(), args.id.clone(), args.pack.clone()),
        Err(_) if inspect::table(&args.id).is_ok() => {
            (args.id.clone(), args.pack.to_string_lossy().into_owned(), PathBuf::from(&args.kind))
        }
        Err(message) => return Err(Failure(message).into()),
    };
    let (pack, lang) = (globals.load(&path)?, globals.lang());
    let (table, record) = inspect::record(&pack.data, &kind, &id).map_err(Failure)?;
    let place = |span: Span| {
        let layer = pack.stack.layer_of(span).map_or("", |layer| layer.name.as_str());
        (pack.sources().path(span.file), pack.sources().line(span), layer)
    };
    let lines = record
        .fields
        .iter()
        .flat_map(|field| if field.parts.is_empty() { std::slice::from_ref(field) } else { &field.parts });
    if globals.format == Format::Json {
        let source = |span: Option<Span>| {
            span.map(place).map(|(file, line, layer)| json!({"file": file, "line": line, "layer": layer}))
        };
        let field = |field: &FieldView| json!({"key": field.key, "value": field.value, "provenance": field.provenance, "source": source(field.span)});
        let fields = Value::from_iter(lines.map(field));
        common::print_json(
            &json!({"table": table, "id": record.id, "source": source(record.span), "fields": fields}),
        )?;
        return Ok(Outcome::failed_if(pack.has_errors()));
    }
    let mut out = common::stdout();
    let mut row = |content: String, how: Option<&str>, span: Option<Span>| {
        let at = span.map(place).map(|(file, line, layer)| format!("{file}:{line} ({layer})"));
        let source: Vec<_> = how.into_iter().chain(at.as_deref()).collect();
        writeln!(out, "{:SOURCE_COLUMN$}  # {}", safe(&content), safe(&source.join(", ")))
    };
    row(format!("[{}]", record.id), Some(table), record.span)?;
    for field in lines {
        let how = match field.provenance {
            Provenance::Written => None,
            _ if is_blank(&field.value) => continue,
            Provenance::Inherited => Some(text!("inherited", "heredado")),
            Provenance::Derived => Some(text!("worked out", "calculado")),
            _ => Some(text!("default", "por defecto")),
        };
        row(
            format!("{} = {}", field.key, plain(&field.value)),
            how.as_ref().map(|how| how.get(lang)),
            field.span,
        )?;
    }
    out.flush()?;
    Ok(Outcome::failed_if(pack.has_errors()))
}
