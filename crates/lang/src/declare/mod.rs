//! Turns merged sections into declarations: kinds, tables, effects, hooks, functions and messages.
//!
//! - No expression is checked here. What this builds does not change while `lower` runs.

mod effects;
mod hooks;
mod keys;
mod kinds;
mod messages;
mod order;
mod rows;
mod tables;
mod templates;
mod typing;

use std::rc::Rc;

use rulepack_base::Sources;
use rustc_hash::FxHashMap;

pub(crate) use self::hooks::{Hook, Mode, Step};
pub(crate) use self::keys::is_declaration;
pub(crate) use self::kinds::{CONDITION, Kind, Property};
pub(crate) use self::tables::{Condition, ConditionVar, Table};
pub(crate) use self::templates::{Binding, Env, EnvId, Scoped};
pub(crate) use self::typing::Type;
use crate::aliases::{Aliases, NO_OWNER, Sort};
use crate::merge::{Merged, Ordered};
use crate::message::Message;
use crate::report::Report;
use crate::syntax::{Body, Expr, Head, Name, Signature};
use crate::{Cell, EffectId, KindData, KindId, Ty};

/// The name of the gate that a plain `Works` declares.
pub(crate) const USUAL_GATE: &str = "";
/// What an order entry writes to pass over every gate.
pub(crate) const NO_GATE: &str = "ungated";

/// Everything that the rules declare.
pub(crate) struct Decls<'s> {
    pub aliases: &'s Aliases<'s>,
    pub kinds: Ordered<&'s str, Kind<'s>>,
    pub tables: Ordered<&'s str, Table<'s>>,
    pub traits: Ordered<&'s str, ()>,
    /// The IDs of a kind that have a trait, in rising order.
    pub marked: FxHashMap<(KindId, usize), Vec<Cell>>,
    pub conditions: Vec<Condition<'s>>,
    pub sources: Vec<Source<'s>>,
    /// Every use of a template.
    pub envs: Vec<Env<'s>>,
    /// An absent value or body has a syntax error.
    pub constants: Ordered<&'s str, Option<Expr<'s>>>,
    pub functions: Ordered<&'s str, (Signature<'s>, Option<Body<'s>>)>,
    /// For each function, the names of its parameters in every layer that defines it.
    pub parameter_names: Ordered<&'s str, Vec<Vec<&'s str>>>,
    pub hooks: Ordered<&'s str, Hook<'s>>,
    pub messages: Ordered<&'s str, Message>,
    /// The messages that only another language has.
    pub without_english: Vec<Name<'s>>,
    /// The PBS keys that properties read.
    pub keys: &'s [crate::KeyColumn],
    pub depth: Option<Expr<'s>>,
    pub steps: Option<Expr<'s>>,
    /// The address of the cells in which a hook leaves its values.
    pub results: u32,
    /// The end of the part of the state whose size the rules fix.
    pub fixed: u32,
}

/// A way for a row or an ID to hold effects.
pub(crate) struct Source<'s> {
    pub name: Name<'s>,
    pub holder: Ty,
    pub is: Expr<'s>,
    pub gates: Vec<Gate<'s>>,
}

/// A `Works` key: the test of whether a source's effects act.
pub(crate) struct Gate<'s> {
    pub name: &'s str,
    pub test: Expr<'s>,
}

#[derive(Clone)]
pub(crate) struct Handler<'s> {
    pub effect: EffectId,
    pub hook: Name<'s>,
    pub role: Option<Name<'s>>,
    pub label: Option<Name<'s>>,
    pub body: Scoped<Rc<Body<'s>>>,
}

pub(crate) struct Declarer<'s, 'r> {
    sources: &'s Sources,
    merged: &'r Merged<'s>,
    report: &'r mut Report,
    decls: Decls<'s>,
}

pub(crate) fn declare<'s>(
    sources: &'s Sources,
    registries: &'s [KindData],
    aliases: &'s Aliases<'s>,
    merged: &Merged<'s>,
    report: &mut Report,
) -> Decls<'s> {
    let decls = Decls {
        aliases,
        parameter_names: merged.parameter_names.clone(),
        kinds: Ordered::default(),
        tables: Ordered::default(),
        traits: Ordered::default(),
        marked: FxHashMap::default(),
        conditions: Vec::new(),
        sources: Vec::new(),
        envs: Vec::new(),
        constants: Ordered::default(),
        functions: Ordered::default(),
        hooks: Ordered::default(),
        messages: Ordered::default(),
        without_english: Vec::new(),
        keys: &[],
        depth: None,
        steps: None,
        results: 0,
        fixed: 0,
    };
    let mut declarer = Declarer { sources, merged, report, decls };
    // Each pass may use what those before it have declared. Rows are laid out after the effects, since a
    // condition's variables are in them.
    declarer.kinds(registries);
    declarer.table_names();
    declarer.traits();
    declarer.properties();
    declarer.hooks();
    declarer.table_keys();
    declarer.effects();
    declarer.lay_out();
    declarer.effect_sources();
    declarer.messages();
    declarer.definitions();
    declarer.decls
}

impl<'s> Declarer<'s, '_> {
    /// The name that `name` stands for today, for a sort that has no owner.
    fn current(&mut self, sort: Sort, name: Name<'s>) -> Name<'s> {
        self.decls.aliases.used(sort, NO_OWNER, name, self.report)
    }

    fn definitions(&mut self) {
        let merged = self.merged;
        for (name, setting) in merged.of_kind("Constants").flat_map(keys::words) {
            let value = self.value(setting, |parser| parser.expr());
            if self.decls.constants.insert(name, value).is_some() {
                self.report.duplicate(name, setting.name.span, setting.span);
            }
        }
        for (name, setting) in &merged.functions {
            if let Head::Function(signature) = &setting.head
                && !setting.is_deleted()
            {
                let body = self.body(setting);
                self.decls.functions.insert(name, (signature.clone(), body));
            }
        }
        for section in merged.of_kind("Limits") {
            self.decls.depth = self.key(section, "Depth", |parser| parser.expr());
            self.decls.steps = self.key(section, "Steps", |parser| parser.expr());
        }
    }

    fn effect_sources(&mut self) {
        for section in self.merged.of_kind("Source") {
            let (Some(name), Some(scope)) = (section.header.name, section.header.scope) else { continue };
            let Ok(holder) = self.decls.scalar(scope, self.report) else { continue };
            let mut gates = Vec::new();
            if let Some(test) = self.key(section, "Works", |parser| parser.expr()) {
                gates.push(Gate { name: USUAL_GATE, test });
            }
            for setting in section.keys.values() {
                if let Head::Gate(_) = setting.head
                    && let Some(test) = self.value(setting, |parser| parser.expr())
                {
                    gates.push(Gate { name: setting.name.text, test });
                }
            }
            if let Some(is) = self.required(section, "Is", |parser| parser.expr()) {
                self.decls.sources.push(Source { name, holder, is, gates });
            }
        }
    }
}
