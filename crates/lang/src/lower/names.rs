//! Finds what a bare name stands for.
//!
//! - A small name is, in this order: the body's own variable, a template's parameter, the hook's variable, a
//!   `Get` with no parameters, or a `Single` table.
//! - A capital name is an ID of the kind expected, a constant, an ID that only one kind has, or a whole kind
//!   or table.

use rulepack_base::text;

use super::build::{int, known};
use super::frame::{Bound, View};
use super::{Home, Lowerer, Value};
use crate::aliases::{NO_OWNER, Sort};
use crate::declare::{Binding, Type};
use crate::ir::Node;
use crate::report::{Checked, Reported, TYPE};
use crate::syntax::{Call, Name};
use crate::{Cell, KindId, Ty};

pub(super) enum Meaning<'d, 's> {
    Bound(Bound<'s>),
    Parameter(&'d Binding<'s>),
}

impl<'d, 's> Lowerer<'d, 's> {
    /// The name that `name` stands for today, for a sort that has no owner.
    pub(super) fn current(&mut self, sort: Sort, name: Name<'s>) -> Name<'s> {
        self.decls.aliases.used(sort, NO_OWNER, name, self.report)
    }

    /// As [`Self::current`], with no note, for asking whether a name is of this sort at all.
    pub(super) fn filed(&self, sort: Sort, name: Name<'s>) -> &'s str {
        self.decls.aliases.filed(sort, NO_OWNER, name).text
    }

    /// The ID of `kind` that has or had this name. It notes nothing.
    pub(super) fn find_id(&self, kind: KindId, name: Name<'s>) -> Option<Cell> {
        let ids = &self.decls.kinds[kind.index()];
        ids.find(self.decls.aliases.filed(Sort::Id, ids.name, name).text)
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning<'d, 's>> {
        let View { floor, own, env, .. } = self.frame.view;
        let among = |names: &[(&str, Bound<'s>)]| {
            names
                .iter()
                .rev()
                .find(|(known, _)| *known == name)
                .map(|(_, bound)| Meaning::Bound(bound.clone()))
        };
        among(&self.frame.scope[own..])
            .or_else(|| self.decls.binding(name, env).map(Meaning::Parameter))
            .or_else(|| among(&self.frame.scope[floor..own]))
    }

    pub(super) fn name(&mut self, name: Name<'s>, hint: Option<Type>) -> Checked<Value> {
        match self.meaning(name.text) {
            Some(Meaning::Bound(bound)) => self.read_bound(bound, name),
            Some(Meaning::Parameter(binding)) => self.argument(binding, name),
            None if name.is_capital() => {
                let value = self.capital(name, hint)?;
                Ok(self.noting_lack(value, name))
            }
            None => self.global(name),
        }
    }

    fn read_bound(&mut self, bound: Bound<'s>, name: Name<'s>) -> Checked<Value> {
        match bound {
            Bound::Fixed(value) => Ok(value),
            Bound::Variable(local, ty) => Ok(Value::one(Node::Get(local), ty)),
            Bound::Buffer(local, ty, _) => {
                Ok(Value { node: Node::Get(local), ty: Type::List(ty), home: Home::BUFFER })
            }
            Bound::Outcome(parts) => {
                let (word, part) = (name.text, parts.first().map_or("", |part| part.0));
                let message = text!("`{word}` holds several values", "`{word}` contiene varios valores");
                Err(self.report.advise(
                    TYPE,
                    name.span,
                    message,
                    text!("pick one: `{word}.{part}`", "elige uno: `{word}.{part}`"),
                ))
            }
            Bound::Broken => Err(Reported),
        }
    }

    fn argument(&mut self, binding: &'d Binding<'s>, name: Name<'s>) -> Checked<Value> {
        let Some(ty) = binding.ty else {
            let message =
                text!("a message or a trait is not a value", "un mensaje o un rasgo no es un valor");
            return Err(self.report.error(TYPE, name.span, message));
        };
        let (expr, env) = &binding.value;
        self.viewed(View { env: *env, ..self.frame.view }, |l| l.fitted(expr, ty))
    }

    fn global(&mut self, name: Name<'s>) -> Checked<Value> {
        if let Some(this) = self.frame.view.this.filter(|_| name.text == "this") {
            return Ok(Value::one(int(this.id), Ty::Id(this.kind)));
        }
        if let Some((index, current, _)) = self.decls.functions.get_full(self.filed(Sort::Function, name)) {
            // With `let power = 2` in sight, writing the `Get`'s new name `power` would read the variable.
            let name = if self.meaning(current).is_some() {
                self.decls.aliases.used_without_fix(Sort::Function, name, self.report)
            } else {
                self.current(Sort::Function, name)
            };
            return self.invoke(index, &Call { name, args: Vec::new() }, &[]);
        }
        self.single(name.text).ok_or_else(|| {
            let View { floor, env, .. } = self.frame.view;
            let variables = self.frame.scope[floor..].iter().map(|(name, _)| *name);
            let parameters =
                env.iter().flat_map(|env| &self.decls.envs[*env].bindings).map(|binding| binding.name);
            let known = variables.chain(parameters).chain(self.decls.functions.keys().copied());
            let singles = self.decls.tables.values().filter_map(|table| table.single.as_deref());
            self.report.unknown(text!("variable", "una variable"), name, known.chain(singles))
        })
    }

    /// Remembers that the handler would assign an ID that the game lacks.
    pub(super) fn noting_lack(&mut self, value: Value, name: Name<'s>) -> Value {
        if let (Type::One(Ty::Id(kind)), Some(id)) = (value.ty, known(&value.node))
            && self.frame.view.assigning
            && self.decls.kinds[kind.index()].lacks(id)
        {
            self.frame.missing = Some((name.span, self.decls.kinds[kind.index()].id_name(id)));
        }
        value
    }

    fn capital(&mut self, name: Name<'s>, hint: Option<Type>) -> Checked<Value> {
        let decls = self.decls;
        let expected = if let Some(Type::One(Ty::Id(kind))) = hint { Some(kind) } else { None };
        if let Some(kind) = expected.filter(|&kind| self.find_id(kind, name).is_some()) {
            return self.id(kind, name);
        }
        if let Some((index, _, value)) = decls.constants.get_full(self.filed(Sort::Constant, name)) {
            self.current(Sort::Constant, name);
            self.report.uses("constant", name);
            self.used_constants[index] = true;
            // A constant is lowered anew at each use, so that `Cures = [BURN]` takes its kind from the place.
            let value = value.as_ref().ok_or(Reported)?;
            return self.apart(None, |l| l.expr(value, hint));
        }
        if let Some(kind) = expected {
            return self.id(kind, name);
        }
        let all_kinds = (0..decls.kinds.len() as u32).map(KindId);
        let kinds: Vec<KindId> = all_kinds.filter(|&kind| self.find_id(kind, name).is_some()).collect();
        let names_whole = decls.kinds.contains_key(name.text) || decls.tables.contains_key(name.text);
        match &kinds[..] {
            _ if names_whole && (kinds.is_empty() || matches!(hint, Some(Type::List(_)))) => self.whole(name),
            [only] => self.id(*only, name),
            [] => {
                let ids = decls.kinds.values().flat_map(|kind| kind.ids.keys());
                let known = decls.constants.keys().chain(decls.kinds.keys()).chain(ids).copied();
                Err(self.report.unknown(text!("ID or constant", "un ID ni una constante"), name, known))
            }
            several => {
                let kinds: Vec<String> =
                    several.iter().map(|kind| decls.kinds[kind.index()].name.into()).collect();
                Err(self.ambiguous(name, &kinds))
            }
        }
    }

    pub(super) fn ambiguous(&mut self, name: Name<'s>, kinds: &[String]) -> Reported {
        let word = name.text;
        let choices = kinds.iter().map(|kind| format!("`{kind}.{word}`")).collect::<Vec<_>>().join(", ");
        let message = text!("`{word}` could mean several things", "`{word}` puede significar varias cosas");
        self.report.advise(
            TYPE,
            name.span,
            message,
            text!("write one of {choices}", "escribe una de estas formas: {choices}"),
        )
    }

    pub(super) fn id(&mut self, kind: KindId, name: Name<'s>) -> Checked<Value> {
        let ids = &self.decls.kinds[kind.index()];
        let name = self.decls.aliases.used(Sort::Id, ids.name, name, self.report);
        self.report.uses(ids.name, name);
        let what = || text!("{}", "un ID de la clase `{}`", ids.name);
        let id =
            ids.find(name.text).ok_or_else(|| self.report.unknown(what(), name, ids.ids.keys().copied()))?;
        Ok(Value::one(int(id), Ty::Id(kind)))
    }
}
