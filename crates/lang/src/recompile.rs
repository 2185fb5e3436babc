//! Keeps a program when only values of the game's data have changed, such as a number in one record.
//!
//! - Such values are cells of the ROM, so they are written there. Any other change compiles everything again.
//! - The program and the diagnostics are always as good as those of a fresh compilation.

use rulepack_base::{Diagnostic, FileId, Sources};

use crate::backends::vm::CodeCache;
use crate::lower::GameColumn;
use crate::{Cell, Column, CompileOptions, KeyColumn, KindData, Program, compile_with};

/// What a program remembers of how it was made.
#[derive(Default)]
pub(crate) struct History {
    columns: Vec<GameColumn>,
    /// Absent unless the program is from [`recompile`].
    inputs: Option<Inputs>,
    diagnostics: Vec<Diagnostic>,
}

impl History {
    pub fn new(columns: Vec<GameColumn>) -> Self {
        Self { columns, ..Self::default() }
    }
}

/// All that [`compile_with`] is given.
struct Inputs {
    sources: Sources,
    layers: Vec<Vec<FileId>>,
    registries: Vec<KindData>,
    options: CompileOptions,
}

/// Like [`compile_with`], but far quicker if `earlier` came from this function and only values in `registries` differ.
pub fn recompile(
    earlier: Option<Program>,
    sources: &Sources,
    layers: Vec<Vec<FileId>>,
    registries: Vec<KindData>,
    options: CompileOptions,
) -> (Option<Program>, Vec<Diagnostic>) {
    let inputs = Inputs { sources: sources.clone(), layers, registries, options };
    let (mut program, diagnostics) = match earlier.and_then(|earlier| update(earlier, &inputs)) {
        Some((program, diagnostics)) => (Some(program), diagnostics),
        None => compile_with(sources, &inputs.layers, &inputs.registries, &inputs.options),
    };
    if let Some(program) = &mut program {
        program.history.inputs = Some(inputs);
        program.history.diagnostics = diagnostics.clone();
    }
    (program, diagnostics)
}

/// The program with the new values in it, and its diagnostics, unless it has to be compiled again.
fn update(mut program: Program, new: &Inputs) -> Option<(Program, Vec<Diagnostic>)> {
    let old = program.history.inputs.take()?;
    let diagnostics = std::mem::take(&mut program.history.diagnostics);
    if !have_same_rules(&old, new) || !have_same_options(&old, new, &diagnostics) {
        return None;
    }
    if !pair_up(&old.registries, &new.registries, have_same_shape) {
        return None;
    }
    let mut has_changed = false;
    for column in &program.history.columns {
        let old_values = values_of(column, &old.registries)?;
        let new_values = values_of(column, &new.registries)?;
        has_changed |= write_changes(column, old_values, new_values, &mut program.module.rom)? > 0;
    }
    // Bytecode may hold values from the ROM.
    if has_changed {
        program.code = CodeCache::new(program.hooks.len());
    }
    Some((program, diagnostics))
}

/// Whether two lists are equally long, and `agree` holds at each position.
fn pair_up<T>(old: &[T], new: &[T], agree: impl Fn(&T, &T) -> bool) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| agree(old, new))
}

fn have_same_rules(old: &Inputs, new: &Inputs) -> bool {
    old.layers == new.layers
        && new.layers.iter().flatten().all(|&file| new.sources.agree_on(file, &old.sources))
}

fn have_same_options(old: &Inputs, new: &Inputs, diagnostics: &[Diagnostic]) -> bool {
    let CompileOptions { keys, mentions, left_out, kind_noun } = &new.options;
    // Any edit moves the keys below it. That matters only if a diagnostic points at one.
    let is_in_rules =
        |diagnostic: &Diagnostic| old.layers.iter().flatten().any(|&file| file == diagnostic.span.file);
    let keys_may_move = diagnostics.iter().all(is_in_rules);
    let address = |function: fn(&str) -> _| function as usize;

    // Only compiling fills the log.
    !mentions.is_on()
        && *left_out == old.options.left_out
        && kind_noun.map(address) == old.options.kind_noun.map(address)
        && pair_up(&old.options.keys, keys, |old, new| are_same_keys(old, new, keys_may_move))
}

fn are_same_keys(old: &KeyColumn, new: &KeyColumn, may_move: bool) -> bool {
    let KeyColumn { kind, key, values } = new;
    let are_same = |old: &Option<(String, Option<_>)>, new: &Option<(String, Option<_>)>| match (old, new) {
        (Some((old_text, Some(_))), Some((new_text, Some(_)))) if may_move => old_text == new_text,
        _ => old == new,
    };
    *kind == old.kind && *key == old.key && pair_up(&old.values, values, are_same)
}

/// Whether two registries differ only in the values of their columns.
fn have_same_shape(old: &KindData, new: &KindData) -> bool {
    let KindData { kind, ids, hidden, flags, columns } = new;
    *kind == old.kind
        && *ids == old.ids
        && *hidden == old.hidden
        && pair_up(&old.flags, flags, |old, new| old.iter().eq(new))
        && pair_up(&old.columns, columns, |(old_name, _), (new_name, _)| old_name == new_name)
}

fn values_of<'r>(column: &GameColumn, registries: &'r [KindData]) -> Option<&'r Column> {
    let registry = registries.iter().rfind(|registry| registry.kind == column.kind)?;
    let (_, values) = registry.columns.iter().find(|(name, _)| *name == column.name)?;
    Some(values)
}

/// Writes the values that differ, as `lower/properties.rs` lays them out, and counts them.
///
/// `None` if that is not enough.
fn write_changes(column: &GameColumn, old: &Column, new: &Column, rom: &mut Vec<Cell>) -> Option<usize> {
    match (old, new) {
        (Column::Cells(old), Column::Cells(new)) => {
            let changed = changed_ids(column, old, new, Cell::eq)?;
            for &id in &changed {
                rom[column.start + id] = new[id - 1];
            }
            Some(changed.len())
        }
        (Column::Lists(old), Column::Lists(new)) => {
            // Most lists are empty, and `==` is very slow for those on processors with AVX-512.
            let changed = changed_ids(column, old, new, |old, new| old.iter().eq(new))?;
            for &id in &changed {
                let list = &new[id - 1];
                match column.line_size {
                    None => rom[column.start + id] = add_list(list, rom),
                    // The rest of a shorter line would need the property's default, which is not known here.
                    Some(size) if !(old[id - 1].len()..size).contains(&list.len()) => return None,
                    Some(size) => rom[column.start + id * size + 1..][..list.len()].copy_from_slice(list),
                }
            }
            Some(changed.len())
        }
        _ => None,
    }
}

/// The IDs whose values differ. `None` if changing the ROM is not enough for one of them.
fn changed_ids<T>(
    column: &GameColumn,
    old: &[T],
    new: &[T],
    agree: impl Fn(&T, &T) -> bool,
) -> Option<Vec<usize>> {
    if old.len() != new.len() {
        return None;
    }
    let changed: Vec<_> = (1..=new.len()).filter(|&id| !agree(&old[id - 1], &new[id - 1])).collect();
    let is_only_in_rom = |&id: &usize| id <= column.id_count && !column.entangled.contains(&(id as Cell));
    changed.iter().all(is_only_in_rom).then_some(changed)
}

/// Puts a list at the end of the ROM, and gives its address. The old list stays, since others may share it.
fn add_list(list: &[Cell], rom: &mut Vec<Cell>) -> Cell {
    if list.is_empty() {
        return 0;
    }
    let address = -(rom.len() as Cell);
    rom.push(list.len() as Cell);
    rom.extend(list);
    address
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: &str =
        "[Properties,Tool]\nweight = Int\n[Define]\nGet heavy(tool: Tool) = tool.weight > SAW.weight\n";

    fn inputs(rules: &str, weights: [Cell; 2]) -> Inputs {
        let mut sources = Sources::default();
        let layers = vec![vec![sources.add("rules.txt", rules)]];
        let tools = KindData {
            kind: "Tool".into(),
            ids: vec!["SAW".into(), "AXE".into()],
            columns: vec![("weight".into(), Column::Cells(weights.into()))],
            ..KindData::default()
        };
        Inputs { sources, layers, registries: vec![tools], options: CompileOptions::default() }
    }

    fn program(Inputs { sources, layers, registries, options }: Inputs) -> Program {
        let (program, _) = recompile(None, &sources, layers, registries, options);
        program.unwrap()
    }

    #[test]
    fn a_program_is_kept_when_only_a_value_in_its_rom_changes() {
        let (kept, _) = update(program(inputs(RULES, [3, 9])), &inputs(RULES, [3, 1])).unwrap();
        assert_eq!(kept.module.rom, program(inputs(RULES, [3, 1])).module.rom);
    }

    #[test]
    fn a_program_is_not_kept_when_its_code_would_change() {
        assert!(update(program(inputs(RULES, [3, 9])), &inputs(RULES, [4, 9])).is_none());
        assert!(update(program(inputs(RULES, [3, 9])), &inputs(&RULES.replace('>', "<"), [3, 9])).is_none());
    }
}
