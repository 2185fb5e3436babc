//! Reads an effect's keys, and expands its `Like` line.
//!
//! - A template is parsed once. Each use gets an [`Env`] that binds its parameters to unevaluated arguments.

use std::rc::Rc;

use rulepack_base::{Span, text};

use super::{Declarer, Decls, Type};
use crate::aliases::{NO_OWNER, Sort};
use crate::merge::{Key, Ordered, Section, deletes_nothing};
use crate::report::{Checked, LIMIT};
use crate::syntax::{Body, Call, Edit, Expr, ExprKind, Head, Name, Param, Parser, TypeExpr};

/// The most templates that one effect may draw on, counting those that they use.
const MAX_EXPANSIONS: usize = 64;

pub(crate) type EnvId = Option<usize>;

/// Syntax, with the template use in which it is read.
pub(crate) type Scoped<T> = (T, EnvId);

pub(crate) struct Env<'s> {
    pub like: Span,
    pub bindings: Vec<Binding<'s>>,
}

pub(crate) struct Binding<'s> {
    pub name: &'s str,
    /// Absent for a message or a trait, which are names rather than values.
    pub ty: Option<Type>,
    pub value: Scoped<Expr<'s>>,
}

#[derive(Clone)]
pub(super) struct On<'s> {
    pub key: Key<'s>,
    pub hook: Name<'s>,
    pub role: Option<Name<'s>>,
    pub label: Option<Name<'s>>,
    /// Absent if it is deleted or has a syntax error.
    pub body: Option<Rc<Body<'s>>>,
}

/// The keys of an effect or a template.
#[derive(Clone, Default)]
pub(super) struct Keys<'s> {
    pub traits: Vec<Scoped<Name<'s>>>,
    pub handlers: Vec<Scoped<On<'s>>>,
    pub vars: Vec<Scoped<Param<'s>>>,
    pub properties: Vec<Scoped<(Name<'s>, Expr<'s>)>>,
    pub turns: Option<Scoped<Expr<'s>>>,
    pub lasts: Option<Name<'s>>,
    pub inert: bool,
    likes: Vec<Call<'s>>,
    /// Traits under `-=`, which a template may have brought.
    dropped: Vec<Name<'s>>,
    /// Empty handlers that replace nothing of an earlier pack.
    blanks: Vec<(Key<'s>, Span)>,
}

pub(super) type Templates<'s> = Ordered<&'s str, (Vec<Param<'s>>, Keys<'s>)>;

impl<'s> Decls<'s> {
    pub fn binding(&self, name: &str, env: EnvId) -> Option<&Binding<'s>> {
        self.envs[env?].bindings.iter().find(|binding| binding.name == name)
    }

    /// Follows template parameters to the name that they stand for.
    pub fn pass_through(&self, mut name: Name<'s>, mut env: EnvId) -> Name<'s> {
        for _ in 0..MAX_EXPANSIONS {
            match self.binding(name.text, env).map(|binding| &binding.value) {
                Some((Expr { kind: ExprKind::Name(next), .. }, outer)) => (name, env) = (*next, *outer),
                _ => break,
            }
        }
        name
    }
}

impl<'s> Declarer<'s, '_> {
    pub(super) fn read_keys(&mut self, section: &Section<'s>) -> Keys<'s> {
        let mut keys = Keys::default();
        for (&key, setting) in &section.keys {
            match (key, &setting.head) {
                (_, &Head::On { role, label, .. }) => {
                    if setting.parts.is_empty() && setting.layers.0 == setting.layers.1 {
                        keys.blanks.push((key, setting.span));
                    }
                    let body = self.body(setting).map(Rc::new);
                    keys.handlers.push((On { key, hook: setting.name, role, label, body }, None));
                }
                (Key::Word("Traits"), _) => {
                    keys.traits = self
                        .names_of(section, "Traits", Sort::Trait, NO_OWNER)
                        .into_iter()
                        .map(|name| (name, None))
                        .collect();
                    for &(_, span) in setting.parts.iter().filter(|(edit, _)| *edit == Edit::Remove) {
                        let names = Parser::flat(self.sources, span, self.report)
                            .and_then(|mut p| p.list(Parser::name));
                        for name in names.unwrap_or_default() {
                            keys.dropped.push(self.current(Sort::Trait, name));
                        }
                    }
                }
                (Key::Word("Like"), _) => {
                    keys.likes = self.list_of(
                        section,
                        "Like",
                        (Sort::Template, NO_OWNER),
                        |p| p.call(),
                        |call| &mut call.name,
                    )
                }
                (Key::Word("Vars"), _) => {
                    let owner = section.header.name.map_or(NO_OWNER, |name| name.text);
                    let vars = self.list_of(
                        section,
                        "Vars",
                        (Sort::Field, owner),
                        |p| p.param(),
                        |param| &mut param.name,
                    );
                    keys.vars = vars.into_iter().map(|var| (var, None)).collect();
                }
                (Key::Word("Turns"), _) => {
                    keys.turns = self.value(setting, |p| p.expr()).map(|turns| (turns, None))
                }
                (Key::Word("Lasts"), _) => keys.lasts = self.value(setting, |p| p.name()),
                (Key::Word("Inert"), _) => keys.inert = !setting.parts.is_empty(),
                (Key::Word(_), _) if setting.name.is_capital() => {
                    let known = ["Traits", "Like", "Vars", "Turns", "Lasts", "Inert"];
                    self.report.unknown(
                        text!("key of an effect", "una clave de efecto"),
                        setting.name,
                        known,
                    );
                }
                (Key::Word(_), _) => {
                    keys.properties
                        .extend(self.value(setting, |p| p.expr()).map(|value| ((setting.name, value), None)));
                }
                _ => self.misplaced(setting, section.header.kind.text),
            }
        }
        keys
    }

    /// `own`, read in `env`, with the keys of its templates beneath it. `first` is the effect's first use.
    pub(super) fn expand(
        &mut self,
        mut own: Keys<'s>,
        env: EnvId,
        templates: &Templates<'s>,
        first: usize,
    ) -> Keys<'s> {
        own.traits.iter_mut().for_each(|item| item.1 = env);
        own.handlers.iter_mut().for_each(|item| item.1 = env);
        own.vars.iter_mut().for_each(|item| item.1 = env);
        own.properties.iter_mut().for_each(|item| item.1 = env);
        own.turns.iter_mut().for_each(|item| item.1 = env);
        let mut all = Keys::default();
        for like in std::mem::take(&mut own.likes) {
            self.report.uses("template", like.name);
            let Some((params, keys)) = templates.get(like.name.text) else {
                self.report.unknown(text!("template", "una plantilla"), like.name, templates.keys().copied());
                continue;
            };
            if self.decls.envs.len() - first >= MAX_EXPANSIONS {
                let message = text!(
                    "this draws on more than {MAX_EXPANSIONS} templates; does one use itself?",
                    "esto usa más de {MAX_EXPANSIONS} plantillas; ¿alguna se usa a sí misma?"
                );
                self.report.error(LIMIT, like.name.span, message);
            } else if let Ok(inner) = self.bind(&like, params, env) {
                let keys = self.expand(keys.clone(), inner, templates, first);
                all.absorb(keys);
            }
        }
        for (key, span) in &own.blanks {
            if !all.handlers.iter().any(|(on, _)| on.key == *key) {
                deletes_nothing(*span, self.report);
            }
        }
        all.handlers.retain(|(on, _)| !own.handlers.iter().any(|(mine, _)| mine.key == on.key));
        all.traits.retain(|(name, _)| !own.dropped.iter().any(|gone| gone.text == name.text));
        all.absorb(own);
        all
    }

    fn bind(&mut self, like: &Call<'s>, params: &[Param<'s>], outer: EnvId) -> Checked<EnvId> {
        let env = Some(self.decls.envs.len());
        let names: Vec<&str> = params.iter().map(|param| param.name.text).collect();
        let given = like.arrange(&names, self.report)?;
        let mut bindings = Vec::new();
        for (param, arg) in params.iter().zip(given) {
            let value = match (arg, &param.default) {
                (Some(arg), _) => (arg.clone(), outer),
                (None, Some(default)) => (default.clone(), env),
                (None, None) => return Err(like.lacks(param.name.text, self.report)),
            };
            let ty = match param.ty {
                TypeExpr::Plain(Name { text: "Message" | "Trait", .. }) => None,
                ty => Some(self.decls.resolve(ty, self.report)?),
            };
            bindings.push(Binding { name: param.name.text, ty, value });
        }
        let like = outer.map_or(like.name.span, |outer| self.decls.envs[outer].like);
        self.decls.envs.push(Env { like, bindings });
        Ok(env)
    }
}

impl<'s> Keys<'s> {
    fn absorb(&mut self, later: Keys<'s>) {
        self.traits.extend(later.traits);
        self.handlers.extend(later.handlers);
        self.vars.retain(|(var, _)| !later.vars.iter().any(|(new, _)| new.name.text == var.name.text));
        self.vars.extend(later.vars);
        self.properties.extend(later.properties);
        self.turns = later.turns.or(self.turns.take());
        self.lasts = later.lasts.or(self.lasts);
        self.inert |= later.inert;
    }
}
