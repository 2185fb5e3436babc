//! Hooks: their parameters, steps and order.

use rulepack_base::text;

use super::{Declarer, Handler, Type};
use crate::Ty;
use crate::aliases::Sort;
use crate::merge::{Key, PRELUDE, Section};
use crate::report::{MISPLACED, ORDER};
use crate::syntax::{Body, Call, Edit, Expr, Head, Name, OrderEntry, Param, Parser, Role, list_entries};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    All,
    Veto,
    First(Ty),
}

pub(crate) struct Variable<'s> {
    pub name: Name<'s>,
    pub ty: Type,
    pub default: Option<Expr<'s>>,
}

pub(crate) struct Step<'s> {
    pub name: Name<'s>,
    pub role: Option<Name<'s>>,
    pub body: Body<'s>,
}

pub(crate) struct Hook<'s> {
    pub name: Name<'s>,
    /// Whether the host declared it, and so fires it.
    pub hosted: bool,
    pub mode: Mode,
    pub pure: bool,
    pub roles: Vec<Role<'s>>,
    /// The roles that are passed in, the arguments, and the values.
    pub params: Vec<Variable<'s>>,
    /// The values' places in `params`.
    pub values: std::ops::Range<usize>,
    pub otherwise: Option<Expr<'s>>,
    pub says: Option<Call<'s>>,
    pub order: Vec<OrderEntry<'s>>,
    pub steps: Vec<Step<'s>>,
    pub handlers: Vec<Handler<'s>>,
    /// Entries whose step or handler was deleted.
    pub vacated: Vec<&'s str>,
}

impl Hook<'_> {
    /// The type of what the hook's function returns.
    pub fn result(&self) -> Type {
        match self.mode {
            Mode::All => Type::Void,
            Mode::Veto => Type::BOOL,
            Mode::First(ty) => Type::One(ty),
        }
    }
}

fn role_name<'s>(role: &Role<'s>) -> &'s str {
    match role {
        Role::Passed(param) => param.name.text,
        Role::Derived(name, _) => name.text,
        Role::Each(walk) => walk.var.text,
    }
}

impl<'s> Declarer<'s, '_> {
    pub(super) fn hooks(&mut self) {
        for section in self.merged.of_kind("Hook") {
            if let Some(name) = section.header.name {
                let hook = self.hook(name, section);
                self.decls.hooks.insert(name.text, hook);
            }
        }
    }

    fn hook(&mut self, name: Name<'s>, section: &Section<'s>) -> Hook<'s> {
        let hosted = section.layer == PRELUDE;
        for key in ["Mode", "Gives", "Args", "Values", "Roles"] {
            // A rule set may add roles that it works out, and nothing that the host would have to pass.
            let setting =
                section.keys.get(&Key::Word(key)).filter(|setting| hosted && setting.layers.1 != PRELUDE);
            if let Some(setting) = setting.filter(|setting| key != "Roles" || setting.layers.0 == PRELUDE) {
                let message = text!(
                    "the host fires this hook, so its `{key}` is fixed",
                    "el anfitrión dispara este gancho, así que su `{key}` es fijo"
                );
                self.report.error(MISPLACED, setting.span, message);
            }
        }
        let roles = self.list(section, "Roles", |p| p.role(), role_name);
        let passed = roles
            .iter()
            .filter_map(|role| if let Role::Passed(param) = role { Some(param.clone()) } else { None });
        let mut params = self.variables(passed.collect(), true);
        let [args, values] =
            ["Args", "Values"].map(|key| self.list(section, key, |p| p.param(), |param| param.name.text));
        params.extend(self.variables(args, false));
        let first_value = params.len();
        params.extend(self.variables(values, true));
        let mut hook = Hook {
            name,
            hosted,
            mode: self.mode(section),
            pure: self.key(section, "Pure", |p| p.boolean()) == Some(true),
            roles,
            values: first_value..params.len(),
            params,
            otherwise: self.key(section, "Otherwise", |p| p.expr()),
            says: self.key(section, "Says", |p| p.call()),
            order: self.order(name.text, section),
            steps: Vec::new(),
            handlers: Vec::new(),
            vacated: Vec::new(),
        };
        for setting in section.keys.values() {
            if let Head::Step(name, role) = setting.head {
                match self.body(setting) {
                    Some(body) => hook.steps.push(Step { name, role, body }),
                    None => hook.vacated.push(name.text),
                }
            }
        }
        hook
    }

    fn variables(&mut self, params: Vec<Param<'s>>, scalar: bool) -> Vec<Variable<'s>> {
        let variable = |Param { name, ty, default }| {
            let (decls, report) = (&self.decls, &mut *self.report);
            let ty = if scalar {
                decls.resolve_scalar(ty, report).map(Type::One)
            } else {
                decls.resolve(ty, report)
            };
            Some(Variable { name, ty: ty.ok()?, default })
        };
        params.into_iter().filter_map(variable).collect()
    }

    fn mode(&mut self, section: &Section<'s>) -> Mode {
        match self.key(section, "Mode", |p| p.name()) {
            None | Some(Name { text: "all", .. }) => Mode::All,
            Some(Name { text: "veto", .. }) => Mode::Veto,
            Some(Name { text: "first", .. }) => {
                let gives = self.required(section, "Gives", |p| p.type_expr());
                Mode::First(
                    gives.and_then(|ty| self.decls.resolve_scalar(ty, self.report).ok()).unwrap_or(Ty::Int),
                )
            }
            Some(other) => {
                self.report.unknown(text!("mode", "un modo"), other, ["all", "veto", "first"]);
                Mode::All
            }
        }
    }

    fn order(&mut self, hook: &str, section: &Section<'s>) -> Vec<OrderEntry<'s>> {
        let mut order = Vec::new();
        for &(edit, span) in section.keys.get(&Key::Word("Order")).map_or(&[][..], |setting| &setting.parts) {
            let edits =
                Parser::flat(self.sources, span, self.report).and_then(|mut p| p.list(Parser::order_edit));
            for (mut entry, mut anchor) in edits.unwrap_or_default() {
                self.apply_aliases(hook, &mut entry);
                if let Some((_, anchor)) = &mut anchor {
                    self.apply_aliases(hook, anchor);
                }
                let old = take(&mut order, &entry);
                match (edit, old) {
                    (Edit::Set, Some(old)) => {
                        _ = self.report.duplicate(entry.name.text, entry.name.span, old.name.span)
                    }
                    (Edit::Remove, None) => self.absent(&entry, &order),
                    // An entry that only moves keeps its gate and its test.
                    (Edit::Add, Some(old)) if entry.gate.is_none() && entry.unless.is_none() => entry = old,
                    _ => {}
                }
                for inner in &entry.group {
                    take(&mut order, inner);
                }
                match anchor {
                    _ if edit == Edit::Remove => {}
                    None => order.push(entry),
                    Some((after, anchor)) if !insert(&mut order, &entry, &anchor, after) => {
                        self.absent(&anchor, &order);
                        order.push(entry);
                    }
                    Some(_) => {}
                }
            }
        }
        order
    }

    fn apply_aliases(&mut self, hook: &str, entry: &mut OrderEntry<'s>) {
        let aliases = self.decls.aliases;
        match &mut entry.part {
            // `Condition.Name`. In `role.source` no kind has the role's name, so nothing changes.
            Some(part) => *part = aliases.used(Sort::Id, entry.name.text, *part, self.report),
            None => entry.name = aliases.entry_name(hook, entry.name, self.report),
        }
        entry.gate = entry.gate.map(|gate| self.current(Sort::Gate, gate));
        for inner in &mut entry.group {
            self.apply_aliases(hook, inner);
        }
    }

    fn absent(&mut self, entry: &OrderEntry<'s>, order: &[OrderEntry<'s>]) {
        let message = text!("the order has no such entry", "el orden no tiene esa entrada");
        let help = match list_entries(order).as_str() {
            "" => text!(
                "this hook has no `Order` yet; write a whole one, with `Order =`",
                "este gancho aún no tiene `Order`; escribe uno entero, con `Order =`"
            ),
            entries => text!("name one of its entries: {entries}", "nombra una de sus entradas: {entries}"),
        };
        self.report.advise(ORDER, entry.name.span, message, help);
    }
}

fn take<'s>(order: &mut Vec<OrderEntry<'s>>, entry: &OrderEntry<'s>) -> Option<OrderEntry<'s>> {
    if let Some(index) = order.iter().position(|known| known.same(entry)) {
        return Some(order.remove(index));
    }
    let (index, taken) = order
        .iter_mut()
        .enumerate()
        .find_map(|(index, outer)| Some((index, take(&mut outer.group, entry)?)))?;
    if order[index].group.is_empty() {
        order.remove(index);
    }
    Some(taken)
}

fn insert<'s>(
    order: &mut Vec<OrderEntry<'s>>,
    entry: &OrderEntry<'s>,
    anchor: &OrderEntry<'s>,
    after: bool,
) -> bool {
    match order.iter().position(|known| known.same(anchor)) {
        Some(index) => order.insert(index + usize::from(after), entry.clone()),
        None => return order.iter_mut().any(|outer| insert(&mut outer.group, entry, anchor, after)),
    }
    true
}
