//! Reads an effect's keys, and expands its `Like` line.
//!
//! - A template is parsed once. Each use gets an [`Env`] that binds its parameters to unevaluated arguments.

use std::rc::Rc;

use rulepack_base::{Span, text};

use super::{Declarer, Decls, Type};
use crate::aliases::{NO_OWNER, Sort};
use crate::merge::{Key, Ordered, Section, deletes_nothing};
use crate::report::{Checked, LIMIT, Sought};
use crate::syntax::{Body, Call, Edit, Expr, ExprKind, Head, Name, Param, Parser, TypeExpr};

/// The most templates that one effect may draw on, counting those that they use.
const MAX_EXPANSIONS: usize = 64;

/// A use of a template, by its place in `Decls::envs`. Syntax that is in no template has none.
pub(crate) type EnvId = Option<usize>;

/// Syntax, with the template use in which it is read.
pub(crate) type Scoped<T> = (T, EnvId);

/// One use of a template.
pub(crate) struct Env<'s> {
    /// The effect's own `Like` line that led here.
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

pub(super) struct Template<'s> {
    pub params: Vec<Param<'s>>,
    pub keys: Keys<'s>,
}

pub(super) type Templates<'s> = Ordered<&'s str, Template<'s>>;

impl<'s> Decls<'s> {
    pub fn binding(&self, name: &str, env: EnvId) -> Option<&Binding<'s>> {
        self.envs[env?].bindings.iter().find(|binding| binding.name == name)
    }

    /// Follows template parameters to the name that they stand for.
    pub fn pass_through(&self, mut name: Name<'s>, mut env: EnvId) -> Name<'s> {
        for _ in 0..MAX_EXPANSIONS {
            let Some(Binding { value: (argument, outer), .. }) = self.binding(name.text, env) else { break };
            let ExprKind::Name(next) = argument.kind else { break };
            name = next;
            env = *outer;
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
                    if setting.is_deleted() && setting.first_layer == setting.last_layer {
                        keys.blanks.push((key, setting.span));
                    }
                    let body = self.body(setting).map(Rc::new);
                    keys.handlers.push((On { key, hook: setting.name, role, label, body }, None));
                }
                (Key::Word("Traits"), _) => self.read_traits(section, &mut keys),
                (Key::Word("Like"), _) => {
                    keys.likes = self.list_of(
                        section,
                        "Like",
                        Sort::Template,
                        NO_OWNER,
                        |parser| parser.call(),
                        |call| &mut call.name,
                    );
                }
                (Key::Word("Vars"), _) => {
                    let owner = section.header.name.map_or(NO_OWNER, |name| name.text);
                    let vars = self.list_of(
                        section,
                        "Vars",
                        Sort::Field,
                        owner,
                        |parser| parser.param(),
                        |var| &mut var.name,
                    );
                    keys.vars = vars.into_iter().map(|var| (var, None)).collect();
                }
                (Key::Word("Turns"), _) => {
                    keys.turns = self.value(setting, |parser| parser.expr()).map(|turns| (turns, None));
                }
                (Key::Word("Lasts"), _) => keys.lasts = self.value(setting, |parser| parser.name()),
                (Key::Word("Inert"), _) => keys.inert = !setting.is_deleted(),
                (Key::Word(_), _) if setting.name.is_capital() => {
                    let known = ["Traits", "Like", "Vars", "Turns", "Lasts", "Inert"];
                    self.report.unknown(Sought::KeyOfEffect, setting.name, known);
                }
                (Key::Word(_), _) => {
                    if let Some(value) = self.value(setting, |parser| parser.expr()) {
                        keys.properties.push(((setting.name, value), None));
                    }
                }
                _ => self.misplaced(setting, section.header.kind.text),
            }
        }
        keys
    }

    fn read_traits(&mut self, section: &Section<'s>, keys: &mut Keys<'s>) {
        for name in self.names_of(section, "Traits", Sort::Trait, NO_OWNER) {
            keys.traits.push((name, None));
        }
        for &(edit, span) in section.parts("Traits") {
            if edit == Edit::Remove
                && let Ok(mut parser) = Parser::flat(self.sources, span, self.report)
            {
                for name in parser.list(Parser::name).unwrap_or_default() {
                    keys.dropped.push(self.current(Sort::Trait, name));
                }
            }
        }
    }

    /// `own`, read in `env`, with the keys of its templates beneath it. `first` is the effect's first use.
    pub(super) fn expand(
        &mut self,
        mut own: Keys<'s>,
        env: EnvId,
        templates: &Templates<'s>,
        first: usize,
    ) -> Keys<'s> {
        own.read_in(env);
        let mut all = Keys::default();
        for like in std::mem::take(&mut own.likes) {
            self.report.uses("template", like.name);
            let Some(template) = templates.get(like.name.text) else {
                self.report.unknown(Sought::Template, like.name, templates.keys().copied());
                continue;
            };
            if self.decls.envs.len() - first >= MAX_EXPANSIONS {
                let message = text!(
                    "this draws on more than {MAX_EXPANSIONS} templates; does one use itself?",
                    "esto usa más de {MAX_EXPANSIONS} plantillas; ¿alguna se usa a sí misma?"
                );
                self.report.error(LIMIT, like.name.span, message);
            } else if let Ok(inner) = self.bind(&like, &template.params, env) {
                let keys = self.expand(template.keys.clone(), inner, templates, first);
                all.absorb(keys);
            }
        }
        for (key, span) in &own.blanks {
            if !all.handlers.iter().any(|(on, _)| on.key == *key) {
                deletes_nothing(*span, self.report);
            }
        }
        // The effect's own handler replaces a template's with the same hook, role and label.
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
            // An argument is read where the `Like` stands. A default is read inside, where it sees the other
            // parameters.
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
        let outermost = outer.map_or(like.name.span, |outer| self.decls.envs[outer].like);
        self.decls.envs.push(Env { like: outermost, bindings });
        Ok(env)
    }
}

impl<'s> Keys<'s> {
    /// Makes all the syntax here see the parameters of one use of a template.
    fn read_in(&mut self, env: EnvId) {
        set_env(&mut self.traits, env);
        set_env(&mut self.handlers, env);
        set_env(&mut self.vars, env);
        set_env(&mut self.properties, env);
        set_env(self.turns.as_mut_slice(), env);
    }

    /// Adds keys, which win over those already here.
    fn absorb(&mut self, later: Keys<'s>) {
        append(&mut self.traits, later.traits);
        append(&mut self.handlers, later.handlers);
        self.vars.retain(|(var, _)| !later.vars.iter().any(|(new, _)| new.name.text == var.name.text));
        append(&mut self.vars, later.vars);
        append(&mut self.properties, later.properties);
        self.turns = later.turns.or(self.turns.take());
        self.lasts = later.lasts.or(self.lasts);
        self.inert |= later.inert;
    }
}

/// Most effects use no template, and then there is nothing to copy.
fn append<T>(list: &mut Vec<T>, more: Vec<T>) {
    if list.is_empty() {
        *list = more;
    } else {
        list.extend(more);
    }
}

fn set_env<T>(items: &mut [Scoped<T>], env: EnvId) {
    for (_, item_env) in items {
        *item_env = env;
    }
}
