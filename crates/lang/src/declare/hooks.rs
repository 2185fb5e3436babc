//! Hooks: their mode, parameters and steps.

use rulepack_base::text;

use super::{Declarer, Handler, Type};
use crate::Ty;
use crate::merge::{Key, PRELUDE, Section};
use crate::report::{MISPLACED, Sought};
use crate::syntax::{Body, Call, Expr, Head, Name, OrderEntry, Param, Role};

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

impl<'s> Hook<'s> {
    /// The value that `fire` gives, for an `all` hook that has just one.
    pub fn only_value(&self) -> Option<&Variable<'s>> {
        match (self.mode, &self.params[self.values.clone()]) {
            (Mode::All, [only]) => Some(only),
            _ => None,
        }
    }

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
        if hosted {
            self.check_fixed_keys(section);
        }
        let roles = self.list(section, "Roles", |parser| parser.role(), role_name);
        let mut passed = Vec::new();
        for role in &roles {
            if let Role::Passed(param) = role {
                passed.push(param.clone());
            }
        }
        let args = self.list(section, "Args", |parser| parser.param(), |param| param.name.text);
        let values = self.list(section, "Values", |parser| parser.param(), |param| param.name.text);
        let mut params = self.variables(passed, true);
        params.extend(self.variables(args, false));
        let first_value = params.len();
        params.extend(self.variables(values, true));
        let mut hook = Hook {
            name,
            hosted,
            mode: self.mode(section),
            pure: self.key(section, "Pure", |parser| parser.boolean()) == Some(true),
            roles,
            values: first_value..params.len(),
            params,
            otherwise: self.key(section, "Otherwise", |parser| parser.expr()),
            says: self.key(section, "Says", |parser| parser.call()),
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

    /// The host's code passes the arguments of its hooks and reads their results, so no pack may change
    /// those.
    fn check_fixed_keys(&mut self, section: &Section<'s>) {
        for key in ["Mode", "Gives", "Args", "Values", "Roles"] {
            let Some(setting) = section.keys.get(&Key::Word(key)) else { continue };
            // A rule set may give roles, which it works out itself, to a hook that has none.
            let adds_roles = key == "Roles" && setting.first_layer != PRELUDE;
            if setting.last_layer != PRELUDE && !adds_roles {
                let message = text!(
                    "the host fires this hook, so its `{key}` is fixed",
                    "el anfitrión dispara este gancho, así que su `{key}` es fijo"
                );
                self.report.advise(
                    MISPLACED,
                    setting.span,
                    message,
                    text!("remove this key", "quita esta clave"),
                );
            }
        }
    }

    /// With `scalar`, each must fit in one cell.
    fn variables(&mut self, params: Vec<Param<'s>>, scalar: bool) -> Vec<Variable<'s>> {
        let mut variables = Vec::new();
        for Param { name, ty: written, default } in params {
            let resolved = if scalar {
                self.decls.resolve_scalar(written, self.report).map(Type::One)
            } else {
                self.decls.resolve(written, self.report)
            };
            if let Ok(ty) = resolved {
                variables.push(Variable { name, ty, default });
            }
        }
        variables
    }

    fn mode(&mut self, section: &Section<'s>) -> Mode {
        match self.key(section, "Mode", |parser| parser.name()) {
            None | Some(Name { text: "all", .. }) => Mode::All,
            Some(Name { text: "veto", .. }) => Mode::Veto,
            Some(Name { text: "first", .. }) => {
                let gives = self.required(section, "Gives", |parser| parser.type_expr());
                let ty = gives.and_then(|written| self.decls.resolve_scalar(written, self.report).ok());
                // After an error, any type will do for checking the rest.
                Mode::First(ty.unwrap_or(Ty::Int))
            }
            Some(other) => {
                self.report.unknown(Sought::Mode, other, ["all", "veto", "first"]);
                Mode::All
            }
        }
    }
}
