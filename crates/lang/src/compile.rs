//! Runs the passes in turn: merge the layers, read the declarations, check and lower the rules.

use rulepack_base::{Diagnostic, FileId, MentionLog, Sources};

use crate::aliases::{Aliases, FormerNames};
use crate::declare::{Decls, declare};
use crate::lower::{Lowered, lower};
use crate::merge::merge;
use crate::program::Ids;
use crate::report::Report;
use crate::syntax::{self, RawSection};
use crate::{Program, Registry};

/// Compiles rule files, layer upon layer, over the game's registries.
///
/// The first layer is the host's prelude: only it may declare a table that the host sizes, and the hooks that it
/// declares are the ones that the host fires. There is a program unless some diagnostic is an error.
pub fn compile(
    sources: &Sources,
    layers: &[Vec<FileId>],
    registries: &[Registry],
) -> (Option<Program>, Vec<Diagnostic>) {
    compile_noting(sources, layers, registries, &MentionLog::default())
}

/// Like [`compile`], and notes each name that it resolves in `mentions`.
pub fn compile_noting(
    sources: &Sources,
    layers: &[Vec<FileId>],
    registries: &[Registry],
    mentions: &MentionLog,
) -> (Option<Program>, Vec<Diagnostic>) {
    compile_with_keys(sources, layers, registries, &[], mentions)
}

/// Like [`compile_noting`], with the values of the properties that are `from key`.
pub fn compile_with_keys(
    sources: &Sources,
    layers: &[Vec<FileId>],
    registries: &[Registry],
    keys: &[crate::KeyColumn],
    mentions: &MentionLog,
) -> (Option<Program>, Vec<Diagnostic>) {
    let mut report = Report::default();
    report.mentions = mentions.clone();
    let sections: Vec<_> = layers.iter().map(|files| read_layer(sources, files, &mut report)).collect();
    let aliases = Aliases::new(sources, layers, &sections, &mut report);
    let merged = merge(sections, &aliases, &mut report);
    let mut decls = declare(sources, registries, &aliases, &merged, &mut report);
    decls.keys = keys;
    let lowered = lower(&decls, &mut report);
    let mut diagnostics = report.diagnostics;
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    let sound = !diagnostics.iter().any(Diagnostic::is_error);
    (sound.then(|| assemble(decls, lowered)), diagnostics)
}

fn read_layer<'s>(sources: &'s Sources, files: &[FileId], report: &mut Report) -> Vec<RawSection<'s>> {
    files.iter().flat_map(|&file| syntax::read(sources, file, report)).collect()
}

fn assemble(decls: Decls<'_>, Lowered { module, sites, defaults }: Lowered) -> Program {
    let kinds = decls.kinds.values().map(|kind| {
        let names = kind.ids.iter().map(|(name, coverage)| (Box::from(*name), *coverage)).collect();
        (kind.name.to_owned(), Ids { names, present: kind.present })
    });
    let tables = decls.tables.into_values().zip(defaults).map(|(mut table, defaults)| {
        table.layout.defaults = defaults;
        table.layout
    });
    Program {
        module,
        sites,
        code: Default::default(),
        kinds: kinds.collect(),
        tables: tables.collect(),
        hooks: decls.hooks.keys().map(|name| (name.to_string(), ())).collect(),
        messages: decls.messages.into_iter().map(|(name, message)| (name.to_owned(), message)).collect(),
        former: FormerNames::new(decls.aliases),
        fixed: decls.fixed as usize,
    }
}
