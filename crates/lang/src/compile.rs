//! Runs the passes in turn: merge the layers, read the declarations, check and lower the rules.

use rulepack_base::{Diagnostic, FileId, MentionLog, Sources, Text};

use crate::aliases::{Aliases, FormerNames};
use crate::backends::vm::CodeCache;
use crate::declare::{Decls, declare};
use crate::lower::{Lowered, lower};
use crate::merge::merge;
use crate::program::Ids;
use crate::recompile::History;
use crate::report::Report;
use crate::syntax::{self, Head, RawSection};
use crate::{KeyColumn, KindData, Program};

/// What a host may give to [`compile_with`] besides the rule files and the kinds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// The values of the properties that are `from key`.
    pub keys: Vec<KeyColumn>,
    /// Where to note each name that is resolved, for editors.
    pub mentions: MentionLog,
    /// Sections to leave out, each as its file, its kind and its name. The functions in them stay.
    pub left_out: Vec<(FileId, String, String)>,
    /// What messages call an ID of a kind, given the kind's name. The Spanish has its article: "el
    /// movimiento".
    pub kind_noun: Option<fn(&str) -> Option<Text>>,
}

/// Compiles rule files, layer upon layer, over the game's registries.
///
/// The first layer is the host's prelude: only it may declare a table that the host sizes, and the hooks that
/// it declares are the ones that the host fires. There is a program unless some diagnostic is an error.
pub fn compile(
    sources: &Sources,
    layers: &[Vec<FileId>],
    registries: &[KindData],
) -> (Option<Program>, Vec<Diagnostic>) {
    compile_with(sources, layers, registries, &CompileOptions::default())
}

/// Like [`compile`], and notes each name that it resolves in `mentions`.
pub fn compile_noting(
    sources: &Sources,
    layers: &[Vec<FileId>],
    registries: &[KindData],
    mentions: &MentionLog,
) -> (Option<Program>, Vec<Diagnostic>) {
    let options = CompileOptions { mentions: mentions.clone(), ..CompileOptions::default() };
    compile_with(sources, layers, registries, &options)
}

/// Like [`compile`], with options.
pub fn compile_with(
    sources: &Sources,
    layers: &[Vec<FileId>],
    registries: &[KindData],
    options: &CompileOptions,
) -> (Option<Program>, Vec<Diagnostic>) {
    let mut report = Report::new(options);
    let mut sections: Vec<_> = layers.iter().map(|files| read_layer(sources, files, &mut report)).collect();
    for section in sections.iter_mut().flatten().filter(|section| is_left_out(section, options)) {
        section.lines.retain(|line| matches!(line.head, Head::Function(_)));
    }
    let aliases = Aliases::new(sources, layers, &sections, &mut report);
    let merged = merge(sources, sections, &aliases, &mut report);
    let mut decls = declare(sources, registries, &aliases, &merged, &mut report);
    decls.keys = &options.keys;
    let lowered = lower(&decls, &mut report);
    let mut diagnostics = report.diagnostics;
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    if diagnostics.iter().any(Diagnostic::is_error) {
        return (None, diagnostics);
    }
    (Some(assemble(decls, lowered)), diagnostics)
}

fn is_left_out(section: &RawSection, options: &CompileOptions) -> bool {
    let header = &section.header;
    options.left_out.iter().any(|(file, kind, name)| {
        *file == header.kind.span.file
            && kind == header.kind.text
            && header.name.is_some_and(|own| own.text == name)
    })
}

fn read_layer<'s>(sources: &'s Sources, files: &[FileId], report: &mut Report) -> Vec<RawSection<'s>> {
    files.iter().flat_map(|&file| syntax::read(sources, file, report)).collect()
}

fn assemble(decls: Decls<'_>, Lowered { module, sites, defaults, game_columns }: Lowered) -> Program {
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
        code: CodeCache::new(decls.hooks.len()),
        kinds: kinds.collect(),
        tables: tables.collect(),
        hooks: decls.hooks.keys().map(|name| (name.to_string(), ())).collect(),
        messages: decls.messages.into_iter().map(|(name, message)| (name.to_owned(), message)).collect(),
        former: FormerNames::new(decls.aliases),
        fixed: decls.fixed as usize,
        history: History::new(game_columns),
    }
}
