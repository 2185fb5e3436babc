//! Checks the types of all rules and lowers them to the IR, in one pass.
//!
//! - A hook becomes one function that holds all its handlers, so nothing is gathered or sorted in play.
//! - A `Get` or a `Do` is lowered when it is first called, which is how its result's type is known and how a
//!   function that calls itself is found.
//! - The first error in a statement ends that statement alone.
//!
//! Many methods take a `setup` list. They push there the statements that must run before the node that they
//! return, which is mostly `Lowerer::keep` putting a value in a variable so that it can be read twice.

mod build;
pub(crate) mod builtins;
mod calls;
mod coerce;
mod conditions;
mod constants;
mod dispatch;
mod expr;
mod fields;
mod folds;
mod frame;
mod functions;
mod game_columns;
mod hooks;
mod keyed;
mod lifetimes;
mod lists;
mod names;
mod operators;
mod pieces;
mod placement;
mod places;
mod presence;
mod properties;
mod rom;
mod routes;
mod sorting;
mod stmt;
mod traits;
mod unused;
mod walks;
mod watching;

use rulepack_base::{Diagnostic, Span, text};
use rustc_hash::FxHashMap;

use self::frame::Frame;
use self::functions::{Callee, Job};
pub(crate) use self::game_columns::GameColumn;
use self::rom::Rom;
use self::routes::Routes;
use crate::declare::{Decls, Type};
use crate::ir::{FuncId, Function, Module, Node};
use crate::report::{LIMIT, Report};
use crate::syntax::Expr;
use crate::{Cell, KindId, Site, SiteInfo, SiteKind, Ty};

/// A key of `[Limits]`.
struct Limit {
    /// Its value in rules that do not state it.
    usual: Cell,
    /// The most that they may state.
    most: Cell,
}

const DEPTH: Limit = Limit { usual: 64, most: 1_000 };
const STEPS: Limit = Limit { usual: 1_000_000, most: 2_000_000_000 };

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
    /// Among the constants.
    Rom,
    /// Anywhere, as with a function's parameter. Reading it must look at the sign of its address.
    Unknown,
}

impl Home {
    /// A variable's list. It claims no bound, so that its unused scratch cells are never copied into the
    /// state.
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
    /// Asking for it now means that it depends on itself.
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
    /// Each `Get` and `Do`, in the order declared.
    defined: Vec<Lazy<Callee>>,
    /// Functions that are not lowered where they are first called, and those of them still to do.
    deferred: FxHashMap<Job, FuncId>,
    pending: Vec<Job>,
    /// Where each property of each kind starts in the ROM.
    columns: FxHashMap<(KindId, usize), Lazy<u32>>,
    /// For each table, the cells that do not start at 0.
    defaults: Vec<Vec<(u32, Cell)>>,
    fired: Vec<bool>,
    used_constants: Vec<bool>,
    used_messages: Vec<bool>,
    /// How many levels of syntax are open.
    nesting: u32,
    /// How many expressions have been lowered.
    expressions: u32,
}

pub(crate) struct Lowered {
    pub module: Module,
    pub sites: Vec<SiteInfo>,
    pub defaults: Vec<Vec<(u32, Cell)>>,
    pub game_columns: Vec<GameColumn>,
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
    let game_columns = lowerer.game_columns();
    let Lowerer { functions, sites, rom, defaults, .. } = lowerer;
    let functions = functions.into_iter().flatten().collect();
    Lowered {
        module: Module { functions, rom: rom.cells, max_depth, max_steps },
        sites,
        defaults,
        game_columns,
    }
}

impl<'d, 's> Lowerer<'d, 's> {
    /// Lowers all the rules, used or not, so that no mistake waits for a battle to show it.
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
            let function = self.deferred_function(job).ok();
            let FuncId(index) = self.deferred[&job];
            self.functions[index as usize] = function;
        }
        self.check_unused_constants();
        // An error may have hidden the line that fires a hook or says a message.
        if !self.report.diagnostics.iter().any(Diagnostic::is_error) {
            self.warn_of_unfired_hooks();
            self.warn_of_stray_translations();
        }
    }

    fn limit(&mut self, stated: Option<&'d Expr<'s>>, Limit { usual, most }: Limit) -> Cell {
        let Some(stated) = stated else { return usual };
        let limit = self.constant(stated, None, Type::INT).unwrap_or(usual);
        if !(1..=most).contains(&limit) {
            let message =
                text!("this limit must be from 1 to {most}", "este límite debe estar entre 1 y {most}");
            self.report.error(LIMIT, stated.span, message);
        }
        limit
    }

    fn site(&mut self, span: Span, kind: SiteKind) -> Site {
        self.sites.push(SiteInfo { span, kind });
        Site(self.sites.len() as u32 - 1)
    }

    /// A site that only a fault or a roll points to.
    fn plain(&mut self, span: Span) -> Site {
        self.site(span, SiteKind::Plain)
    }
}
