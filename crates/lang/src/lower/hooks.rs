//! Makes a hook's function, and lowers the bodies of its steps and handlers.

use rulepack_base::{Diagnostic, text};

use super::build::{FALSE, NOTHING, block, int, load, seq, set, store, then, when};
use super::dispatch::Dispatch;
use super::frame::{Bound, Gift, View};
use super::placement::Role;
use super::{Lowerer, Value};
use crate::declare::{EnvId, Handler, Hook, Mode, Step, Type};
use crate::ir::{Function, Local, Node};
use crate::report::{Checked, SWITCHED_OFF};
use crate::syntax::{self, Stmt};
use crate::{EffectId, KindId, SiteKind};

impl<'d, 's> Lowerer<'d, 's> {
    /// With `only`, the function takes an ID of that kind as well, and runs just that effect's handlers.
    ///
    /// A hook with no steps mostly has nothing to run. Its function is then a test of that, small enough to be
    /// copied into its callers, and the handlers are in a second function.
    pub(super) fn hook_function(&mut self, index: usize, only: Option<KindId>) -> Checked<Function> {
        let hook = &self.decls.hooks[index];
        let mut held = Vec::new();
        let whole =
            self.hook_frame(index, only, SiteKind::Hook(hook.name.text.into()), |l, dispatch, _| {
                let slots = l.place_all(hook, &dispatch.roles, only);
                held.extend(slots.iter().flat_map(|slot| &slot.held));
                Ok(l.dispatch(hook, dispatch, slots))
            })?;
        if !hook.steps.is_empty() || only.is_some() {
            return Ok(whole);
        }
        let whole = self.add_function(whole);
        self.hook_frame(index, None, SiteKind::Function(hook.name.text.into()), |l, dispatch, gift| {
            let args = (0..hook.params.len() as u32).map(|param| Node::Get(Local(param))).collect();
            let mut steps = vec![set(gift.local, Node::Call(whole, args, l.plain(hook.name.span)))];
            let values = (l.decls.results..).zip(hook.values.clone());
            steps.extend(values.map(|(at, param)| set(Local(param as u32), load(FALSE, at))));
            Ok(when(l.presence(&dispatch.roles, held)?, then(steps, l.leave(gift.exit))))
        })
    }

    /// A function with the hook's parameters, roles and results, around what `middle` makes.
    fn hook_frame(
        &mut self,
        index: usize,
        only: Option<KindId>,
        kind: SiteKind,
        middle: impl FnOnce(&mut Self, &Dispatch<'d, 's>, Gift) -> Checked<Node>,
    ) -> Checked<Function> {
        let hook = &self.decls.hooks[index];
        self.framed(|l| {
            let mut results = Vec::new();
            for (at, param) in hook.params.iter().enumerate() {
                let local = l.local();
                let bound = match param.ty {
                    Type::One(ty) if hook.values.contains(&at) => {
                        results.push(store(FALSE, l.decls.results + results.len() as u32, Node::Get(local)));
                        Bound::Variable(local, ty)
                    }
                    ty => Bound::Fixed(Value::new(Node::Get(local), ty)),
                };
                l.bind(param.name.text, bound);
            }
            let only = only.map(|kind| (kind, Node::Get(l.local())));
            let params = l.frame.locals as usize;
            let gift = Gift { local: l.local(), ty: Some(hook.result()), exit: l.jump() };
            (l.frame.gift, l.frame.hook, l.frame.view.pure) = (Some(gift), Some(index), hook.pure);
            let mut steps = vec![set(gift.local, int(hook.mode == Mode::Veto))];
            let roles = l.roles(hook, &mut steps)?;
            let mut body = vec![middle(l, &Dispatch { roles, only }, gift)?];
            if let Some(otherwise) = &hook.otherwise {
                body.push(set(gift.local, l.typed(otherwise, hook.result())?));
            }
            steps.push(block(gift.exit.label, seq(body)));
            steps.append(&mut results);
            let body = l.freeing_scratch(then(steps, Node::Get(gift.local)), Type::INT);
            Ok(l.finish(hook.name.span, kind, params, body))
        })
    }

    fn roles(&mut self, hook: &'d Hook<'s>, setup: &mut Vec<Node>) -> Checked<Vec<Role<'d, 's>>> {
        let mut roles = Vec::new();
        for role in &hook.roles {
            let (name, ty, each) = match role {
                syntax::Role::Passed(param) => (param.name, self.name(param.name, None)?.ty, None),
                syntax::Role::Derived(name, expr) => {
                    let value = self.purely(|l| l.expr(expr, None))?;
                    let value = self.kept(value, setup);
                    self.bind(name.text, Bound::Fixed(value.clone()));
                    (*name, value.ty, None)
                }
                syntax::Role::Each(walk) => {
                    let allocates = self.frame.allocates;
                    let ty = self.purely(|l| l.walker_of(&walk.over, false))?.ty;
                    self.frame.allocates = allocates;
                    (walk.var, Type::One(ty), Some(walk))
                }
            };
            let ty = self.scalar(ty, name.span)?;
            roles.push(Role { name: name.text, each, routes: self.routes(ty) });
        }
        for name in self.decls.tables.values().filter_map(|table| table.single.as_deref()) {
            if let Some(Value { ty: Type::One(ty), .. }) = self.single(name) {
                roles.push(Role { name, each: None, routes: self.routes(ty) });
            }
        }
        Ok(roles)
    }

    fn body(&mut self, body: &'d [Stmt<'s>], env: EnvId, holder: Option<(EffectId, Value)>) -> Node {
        let stop = self.jump();
        (self.frame.stop, self.frame.missing) = (Some(stop), None);
        self.report.expanding = env.map(|env| self.decls.envs[env].like);
        let view = View {
            own: self.frame.scope.len(),
            env,
            this: holder.as_ref().map(|(effect, _)| *effect),
            ..self.frame.view
        };
        let node = self.viewed(view, |l| {
            if let Some((_, holder)) = holder {
                l.bind("self", Bound::Fixed(holder));
            }
            l.block(body)
        });
        self.report.expanding = None;
        block(stop.label, node)
    }

    pub(super) fn step(&mut self, step: &'d Step<'s>) -> Node {
        let body = self.body(&step.body, None, None);
        Node::Scope(self.site(step.name.span, SiteKind::Step(step.name.text.into())), Box::new(body))
    }

    /// Nothing, if the handler is dormant or switched off.
    pub(super) fn handler(&mut self, handler: &'d Handler<'s>, holder: Value) -> Node {
        let Handler { effect, hook, body: (body, env), .. } = handler;
        let body = self.body(body, *env, Some((*effect, holder)));
        let kind = &self.decls.kinds[effect.kind.index()];
        if kind.lacks(effect.id) {
            return NOTHING;
        }
        if let Some((span, id)) = self.frame.missing {
            let (name, hook) = (kind.id_name(effect.id), hook.text);
            let message = text!(
                "this game has no `{id}`, so `{name}` does nothing on `{hook}`",
                "este juego no tiene `{id}`, así que `{name}` no hace nada en `{hook}`"
            );
            let help = text!(
                "add `{id}` to the game's PBS files to switch it on",
                "añade `{id}` a los PBS del juego para activarlo"
            );
            self.report.add(Diagnostic::note(SWITCHED_OFF, span, message).help(help));
            return NOTHING;
        }
        Node::Scope(self.site(hook.span, SiteKind::Handler(*effect, hook.text.into())), Box::new(body))
    }
}
