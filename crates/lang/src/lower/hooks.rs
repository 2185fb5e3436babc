//! Makes a hook's function, and lowers the bodies of its steps and handlers.

use rulepack_base::{Diagnostic, text};

use super::build::{BLANK, NOTHING, STATE_START, TRUE, block, load, seq, set, store, then, when};
use super::dispatch::Dispatch;
use super::frame::{Bound, Gift, View};
use super::placement::{Held, Role};
use super::{Lowerer, Value};
use crate::declare::{EnvId, Handler, Hook, Mode, Step, Type};
use crate::ir::{Function, Local, Node};
use crate::report::{Checked, SWITCHED_OFF};
use crate::syntax::{self, Stmt};
use crate::{EffectId, KindId, SiteKind};

impl<'d, 's> Lowerer<'d, 's> {
    /// With `only`, the function takes an ID of that kind as well, and runs just that effect's handlers.
    ///
    /// A hook with no steps mostly has nothing to run. Its function is then a test of that, small enough to
    /// be copied into its callers, and the handlers are in a second function.
    pub(super) fn hook_function(&mut self, index: usize, only: Option<KindId>) -> Checked<Function> {
        let hook = &self.decls.hooks[index];
        let mut held = Vec::new();
        let whole =
            self.hook_frame(index, only, SiteKind::Hook(hook.name.text.into()), |lowerer, dispatch, _| {
                let slots = lowerer.place_all(hook, &dispatch.roles, only);
                held.extend(slots.iter().flat_map(|slot| &slot.held));
                Ok(lowerer.dispatch(hook, dispatch, slots))
            })?;
        if !hook.steps.is_empty() || only.is_some() {
            return Ok(whole);
        }
        self.guard_function(index, whole, held)
    }

    /// A function that calls `whole` only if someone holds one of the handlers in `held`.
    fn guard_function(
        &mut self,
        index: usize,
        whole: Function,
        held: Vec<Held<'d, 's>>,
    ) -> Checked<Function> {
        let hook = &self.decls.hooks[index];
        let callee = self.add_function(whole);
        self.hook_frame(index, None, SiteKind::Function(hook.name.text.into()), |lowerer, dispatch, gift| {
            let args = (0..hook.params.len() as u32).map(|param| Node::Get(Local(param))).collect();
            let call = Node::Call(callee, args, lowerer.plain(hook.name.span));
            let mut steps = vec![set(gift.local, call)];
            // This function ends by writing out its own `Values`, so it must take over those that the
            // handlers left.
            for (address, param) in (lowerer.decls.results..).zip(hook.values.clone()) {
                steps.push(set(Local(param as u32), load(STATE_START, address)));
            }
            let someone = lowerer.presence(&dispatch.roles, held)?;
            Ok(when(someone, then(steps, lowerer.leave(gift.exit))))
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
        self.framed(|lowerer| {
            let write_values = lowerer.bind_parameters(hook);
            let only = only.map(|kind| (kind, Node::Get(lowerer.local())));
            let params = lowerer.frame.locals as usize;
            let gift = Gift { local: lowerer.local(), ty: Some(hook.result()), exit: lowerer.jump() };
            lowerer.frame.gift = Some(gift);
            lowerer.frame.hook = Some(index);
            lowerer.frame.view.pure = hook.pure;
            // A `veto` hook passes unless something fails.
            let usual_result = if hook.mode == Mode::Veto { TRUE } else { BLANK };
            let mut steps = vec![set(gift.local, usual_result)];
            let roles = lowerer.roles(hook, &mut steps)?;
            let mut body = vec![middle(lowerer, &Dispatch { roles, only }, gift)?];
            if let Some(otherwise) = &hook.otherwise {
                body.push(set(gift.local, lowerer.typed(otherwise, hook.result())?));
            }
            steps.push(block(gift.exit.label, seq(body)));
            steps.extend(write_values);
            let code = lowerer.freeing_scratch(then(steps, Node::Get(gift.local)), Type::INT);
            Ok(lowerer.finish(hook.name.span, kind, params, code))
        })
    }

    /// Brings a hook's parameters into scope. Returns the statements that leave its `Values` for the caller.
    fn bind_parameters(&mut self, hook: &Hook<'s>) -> Vec<Node> {
        let mut write_values = Vec::new();
        for (at, param) in hook.params.iter().enumerate() {
            let local = self.local();
            let bound = match param.ty {
                Type::One(ty) if hook.values.contains(&at) => {
                    let address = self.decls.results + write_values.len() as u32;
                    write_values.push(store(STATE_START, address, Node::Get(local)));
                    Bound::Variable(local, ty)
                }
                ty => Bound::Fixed(Value::new(Node::Get(local), ty)),
            };
            self.bind(param.name.text, bound);
        }
        write_values
    }

    fn roles(&mut self, hook: &'d Hook<'s>, setup: &mut Vec<Node>) -> Checked<Vec<Role<'d, 's>>> {
        let mut roles = Vec::new();
        for role in &hook.roles {
            let (name, ty, each) = match role {
                syntax::Role::Passed(param) => (param.name, self.name(param.name, None)?.ty, None),
                syntax::Role::Derived(name, expr) => {
                    let value = self.purely(|lowerer| lowerer.expr(expr, None))?;
                    let value = self.kept(value, setup);
                    self.bind(name.text, Bound::Fixed(value.clone()));
                    (*name, value.ty, None)
                }
                syntax::Role::Each(walk) => {
                    // Only the type is wanted here. The list is made later, at each entry that walks it.
                    let allocates = self.frame.allocates;
                    let ty = self.purely(|lowerer| lowerer.walker_of(&walk.over, false))?.ty;
                    self.frame.allocates = allocates;
                    (walk.var, Type::One(ty), Some(walk))
                }
            };
            let holder = self.scalar(ty, name.span)?;
            roles.push(Role { name: name.text, each, routes: self.routes(holder) });
        }
        // Every `Single` table is a role too, so that the weather needs no mention under `Roles`.
        for name in self.decls.tables.values().filter_map(|table| table.single.as_deref()) {
            if let Some(Value { ty: Type::One(ty), .. }) = self.single(name) {
                roles.push(Role { name, each: None, routes: self.routes(ty) });
            }
        }
        Ok(roles)
    }

    fn body(&mut self, body: &'d [Stmt<'s>], env: EnvId, holder: Option<(EffectId, Value)>) -> Node {
        let stop = self.jump();
        self.frame.stop = Some(stop);
        self.frame.missing = None;
        self.report.expanding = env.map(|env| self.decls.envs[env].like);
        let view = View {
            own: self.frame.scope.len(),
            env,
            this: holder.as_ref().map(|(effect, _)| *effect),
            ..self.frame.view
        };
        let node = self.viewed(view, |lowerer| {
            if let Some((_, holder)) = holder {
                lowerer.bind("self", Bound::Fixed(holder));
            }
            lowerer.block(body)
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
        // The body is checked even if it will not run, so that a mistake in it shows in every game.
        let code = self.body(body, *env, Some((*effect, holder)));
        let kind = &self.decls.kinds[effect.kind.index()];
        if kind.lacks(effect.id) {
            return NOTHING;
        }
        if let Some((span, id)) = self.frame.missing {
            let name = kind.id_name(effect.id);
            let hook_name = hook.text;
            let message = text!(
                "this game has no `{id}`, so `{name}` does nothing on `{hook_name}`",
                "este juego no tiene `{id}`, así que `{name}` no hace nada en `{hook_name}`"
            );
            let help = text!(
                "add `{id}` to the game's PBS files to switch it on",
                "añade `{id}` a los PBS del juego para activarlo"
            );
            self.report.add(Diagnostic::note(SWITCHED_OFF, span, message).help(help));
            return NOTHING;
        }
        Node::Scope(self.site(hook.span, SiteKind::Handler(*effect, hook.text.into())), Box::new(code))
    }
}
