//! Checks the types of all rules and lowers them to the IR, in one pass.
//!
//! - A hook becomes one function that holds all its handlers, so nothing is gathered or sorted in play.
//! - A `Get` or a `Do` is lowered when it is first called, which is how its result's type is known and how a
//!   function that calls itself is found.
//! - The first error in a statement ends that statement alone.

mod build;
pub(crate) mod builtins;
mod calls;
mod coerce;
mod conditions;
mod dispatch;
mod expr;
mod fields;
mod folds;
mod frame;
mod functions;
mod hooks;
mod keyed;
mod lists;
mod names;
mod operators;
mod placement;
mod places;
mod presence;
mod properties;
mod rom;
mod routes;
mod stmt;
mod traits;
mod walks;
mod watching;

use rulepack_base::{Diagnostic, Span, closest, text};
use rustc_hash::FxHashMap;

use self::frame::Frame;
use self::functions::{Callee, Job};
use self::rom::Rom;
use self::routes::Routes;
use crate::declare::{Decls, Type};
use crate::ir::{FuncId, Function, Module, Node};
use crate::report::{Report, UNFIRED, UNKNOWN};
use crate::syntax::Expr;
use crate::{Cell, KindId, Site, SiteInfo, SiteKind, Ty};

/// The limits for rules that state none, and the most that they may state.
const DEPTH: (Cell, Cell) = (64, 1_000);
const STEPS: (Cell, Cell) = (1_000_000, 2_000_000_000);

/// A checked expression.
#[derive(Clone)]
struct Value {
    node: Node,
    ty: Type,
    home: Home,
}

/// Where a list's cells are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    /// In the state, where they may change. There are at most this many.
    State(u32),
    /// In scratch space, where they will not.
    Fresh,
    Rom,
    Unknown,
}

impl Home {
    /// A variable's list. It claims no bound, so that its unused scratch cells are never copied into the state.
    const BUFFER: Self = Self::State(u32::MAX);
}

impl Value {
    fn new(node: Node, ty: Type) -> Self {
        Self { node, ty, home: Home::Unknown }
    }

    fn one(node: Node, ty: Ty) -> Self {
        Self::new(node, Type::One(ty))
    }

    fn void(node: Node) -> Self {
        Self::new(node, Type::Void)
    }
}

/// Something that is worked out once, on demand.
#[derive(Clone, Default)]
enum Lazy<T> {
    #[default]
    Waiting,
    Working,
    Failed,
    Done(T),
}

struct Lowerer<'d, 's> {
    decls: &'d Decls<'s>,
    report: &'d mut Report,
    frame: Frame<'s>,
    /// The hooks come first, in the order declared.
    functions: Vec<Option<Function>>,
    sites: Vec<SiteInfo>,
    rom: Rom,
    routes: Routes,
    defined: Vec<Lazy<Callee>>,
    /// Functions that are not lowered where they are first called, and those of them still to do.
    deferred: FxHashMap<Job, FuncId>,
    pending: Vec<Job>,
    columns: FxHashMap<(KindId, usize), Lazy<u32>>,
    /// For each table, the cells that do not start at 0.
    defaults: Vec<Vec<(u32, Cell)>>,
    fired: Vec<bool>,
    used_constants: Vec<bool>,
    used_messages: Vec<bool>,
    nesting: u32,
    expressions: u32,
}

pub(crate) struct Lowered {
    pub module: Module,
    pub sites: Vec<SiteInfo>,
    pub defaults: Vec<Vec<(u32, Cell)>>,
}

/// The result means nothing if an error was reported.
pub(crate) fn lower(decls: &Decls<'_>, report: &mut Report) -> Lowered {
    let mut lowerer = Lowerer {
        decls,
        report,
        frame: Frame::default(),
        functions: vec![None; decls.hooks.len()],
        sites: Vec::new(),
        rom: Rom::new(),
        routes: Routes::new(decls),
        defined: vec![Lazy::Waiting; decls.functions.len()],
        deferred: FxHashMap::default(),
        pending: Vec::new(),
        columns: FxHashMap::default(),
        defaults: Vec::new(),
        fired: vec![false; decls.hooks.len()],
        used_constants: vec![false; decls.constants.len()],
        used_messages: vec![false; decls.messages.len()],
        nesting: 0,
        expressions: 0,
    };
    lowerer.everything();
    let max_depth = lowerer.limit(decls.depth.as_ref(), DEPTH) as u32;
    let max_steps = lowerer.limit(decls.steps.as_ref(), STEPS);
    let Lowerer { functions, sites, rom, defaults, .. } = lowerer;
    let functions = functions.into_iter().flatten().collect();
    Lowered { module: Module { functions, rom: rom.cells, max_depth, max_steps }, sites, defaults }
}

impl<'d, 's> Lowerer<'d, 's> {
    fn everything(&mut self) {
        let decls = self.decls;
        self.defaults = decls.tables.values().map(|table| self.starting_cells(table)).collect();
        self.check_sources();
        self.check_properties();
        for (index, (signature, _)) in decls.functions.values().enumerate() {
            let _ = self.defined_function(index, signature.name.span);
        }
        for hook in 0..decls.hooks.len() {
            self.functions[hook] = self.hook_function(hook, None).ok();
        }
        self.check_conditions();
        while let Some(job) = self.pending.pop() {
            self.functions[self.deferred[&job].0 as usize] = self.deferred_function(job).ok();
        }
        for (index, value) in decls.constants.values().enumerate() {
            if let Some(value) = value.as_ref().filter(|_| !self.used_constants[index]) {
                let _ = self.apart(None, |l| l.expr(value, None));
            }
        }
        if !self.report.diagnostics.iter().any(Diagnostic::is_error) {
            self.warn_of_unfired_hooks();
            self.warn_of_stray_translations();
        }
    }

    fn warn_of_unfired_hooks(&mut self) {
        for (hook, _) in
            self.decls.hooks.values().zip(&self.fired).filter(|(hook, fired)| !hook.hosted && !**fired)
        {
            let name = hook.name.text;
            let message = text!("nothing fires the hook `{name}`", "nada dispara el gancho `{name}`");
            let help = text!(
                "write `fire {name}()` where it should run",
                "escribe `fire {name}()` donde deba ejecutarse"
            );
            self.report.add(Diagnostic::warning(UNFIRED, hook.name.span, message).help(help));
        }
    }

    /// A message that English lacks and no rule says is most likely a translation whose name is misspelt.
    fn warn_of_stray_translations(&mut self) {
        let messages = &self.decls.messages;
        let english = || messages.iter().filter(|(_, message)| message.speaks("en")).map(|(name, _)| *name);
        for name in &self.decls.without_english {
            if messages.get_index_of(name.text).is_some_and(|index| self.used_messages[index]) {
                continue;
            }
            let message = text!(
                "no rule says `{}`, and it translates no English message",
                "ninguna regla usa `{}`, y no es la traducción de ningún mensaje en inglés",
                name.text
            );
            let help = text!(
                "write `say {}` in a rule, or check the spelling",
                "escribe `say {}` en una regla o revisa cómo está escrito",
                name.text
            );
            let near = closest(name.text, english());
            self.report.add(Diagnostic::warning(UNKNOWN, name.span, message).help(help).suggest(near));
        }
    }

    fn limit(&mut self, stated: Option<&'d Expr<'s>>, (usual, most): (Cell, Cell)) -> Cell {
        let Some(stated) = stated else { return usual };
        let limit = self.constant(stated, None, Type::INT).unwrap_or(usual);
        if !(1..=most).contains(&limit) {
            let message =
                text!("this limit must be from 1 to {most}", "este límite debe estar entre 1 y {most}");
            self.report.error(crate::report::LIMIT, stated.span, message);
        }
        limit
    }

    fn site(&mut self, span: Span, kind: SiteKind) -> Site {
        self.sites.push(SiteInfo { span, kind });
        Site(self.sites.len() as u32 - 1)
    }

    fn plain(&mut self, span: Span) -> Site {
        self.site(span, SiteKind::Plain)
    }
}
