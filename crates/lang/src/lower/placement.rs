//! Decides which entry of a hook's order each step and handler belongs to.

use std::rc::Rc;

use rulepack_base::{Diagnostic, text};

use super::Lowerer;
use super::routes::Route;
use crate::declare::{Handler, Hook, Step};
use crate::report::{Checked, ORDER};
use crate::syntax::{Name, OrderEntry, Walk, list_entries};
use crate::{KindId, Ty};

pub(super) struct Role<'d, 's> {
    pub name: &'d str,
    /// For a role over a list.
    pub each: Option<&'d Walk<'s>>,
    pub routes: Rc<[Route]>,
}

/// A handler, with the role and the route by which it is held.
#[derive(Clone, Copy)]
pub(super) struct Held<'d, 's> {
    pub role: usize,
    pub route: usize,
    pub handler: &'d Handler<'s>,
}

/// An entry with all that runs there. Those that the order lacks have no `entry`.
#[derive(Default)]
pub(super) struct Slot<'d, 's> {
    pub entry: Option<&'d OrderEntry<'s>>,
    pub steps: Vec<&'d Step<'s>>,
    pub held: Vec<Held<'d, 's>>,
}

fn leaves<'d, 's>(order: &'d [OrderEntry<'s>], slots: &mut Vec<Slot<'d, 's>>) {
    for entry in order {
        if entry.group.is_empty() {
            slots.push(Slot { entry: Some(entry), ..Slot::default() });
        }
        leaves(&entry.group, slots);
    }
}

fn find(slots: &[Slot<'_, '_>], name: &str, part: Option<&str>) -> Option<usize> {
    slots.iter().position(|slot| {
        slot.entry.is_some_and(|entry| entry.name.text == name && entry.part.map(|part| part.text) == part)
    })
}

impl<'d, 's> Lowerer<'d, 's> {
    /// One slot for each entry that is not a group, in order, and a last one for what has no place.
    /// With `only`, just the handlers of that kind are placed.
    pub(super) fn place_all(
        &mut self,
        hook: &'d Hook<'s>,
        roles: &[Role<'d, 's>],
        only: Option<KindId>,
    ) -> Vec<Slot<'d, 's>> {
        let mut slots = Vec::new();
        leaves(&hook.order, &mut slots);
        slots.push(Slot::default());
        for step in hook.steps.iter().filter(|_| only.is_none()) {
            let slot = find(&slots, step.name.text, None)
                .unwrap_or_else(|| self.unplaced(hook, &slots, step.name, step.name.text));
            slots[slot].steps.push(step);
        }
        for handler in
            hook.handlers.iter().filter(|handler| only.is_none_or(|kind| kind == handler.effect.kind))
        {
            let holdings = self.holdings(handler, roles).unwrap_or_default();
            for held in holdings.into_iter().take(if only.is_some() { 1 } else { usize::MAX }) {
                if let Ok(slot) = self.slot_of(hook, &slots, held, &roles[held.role]) {
                    slots[slot].held.push(held);
                }
            }
        }
        if only.is_none() {
            slots.iter().for_each(|slot| self.check_entry(hook, slot, roles));
        }
        slots
    }

    pub(super) fn role_named(&mut self, roles: &[Role<'d, 's>], name: Name<'s>) -> Checked<usize> {
        let known = || roles.iter().map(|role| role.name);
        known().position(|known| known == name.text).ok_or_else(|| {
            self.report.unknown(text!("role of this hook", "un rol de este gancho"), name, known())
        })
    }

    fn holdings(&mut self, handler: &'d Handler<'s>, roles: &[Role<'d, 's>]) -> Checked<Vec<Held<'d, 's>>> {
        let (effect, decls) = (handler.effect, self.decls);
        let named = handler.role.map(|role| self.role_named(roles, role)).transpose()?;
        let holds = |route: &Route| {
            route.kind == effect.kind
                && (!route.leads_to_conditions()
                    || decls.conditions[effect.id as usize - 1].table.map(Ty::Row) == Some(route.holder))
        };
        for (role, Role { routes, .. }) in
            roles.iter().enumerate().filter(|(role, _)| named.is_none_or(|named| named == *role))
        {
            // A role's own routes come first, and hide those of its links.
            let Some(first) = routes.iter().find(|route| holds(route)) else { continue };
            let alike = |route: &Route| {
                holds(route) && route.is_linked() == first.is_linked() && route.holder == first.holder
            };
            return Ok((0..routes.len())
                .filter(|&route| alike(&routes[route]))
                .map(|route| Held { role, route, handler })
                .collect());
        }
        let (kind, all) = (
            decls.kinds[effect.kind.index()].name,
            roles.iter().map(|role| role.name).collect::<Vec<_>>().join(", "),
        );
        let message =
            text!("no such role can hold this `{kind}`", "ningún rol así puede tener este `{kind}`");
        let help = text!("the hook's roles are: {all}", "los roles del gancho son: {all}");
        Err(self.report.advise(ORDER, handler.role.unwrap_or(handler.hook).span, message, help))
    }

    fn slot_of(
        &mut self,
        hook: &Hook<'s>,
        slots: &[Slot<'d, 's>],
        held: Held<'d, 's>,
        role: &Role<'d, 's>,
    ) -> Checked<usize> {
        let Handler { effect, label, .. } = held.handler;
        if let Some(label) = label {
            let known = slots.iter().filter_map(|slot| Some(slot.entry?.name.text));
            let what =
                || text!("entry in the order of `{}`", "una entrada en el orden de `{}`", hook.name.text);
            return find(slots, label.text, None).ok_or_else(|| self.report.unknown(what(), *label, known));
        }
        let (kind, route) = (&self.decls.kinds[effect.kind.index()], &role.routes[held.route]);
        let name = kind.id_name(effect.id);
        let sources = route.sources.iter().rev().map(|&source| self.decls.sources[source].name.text);
        let mut parts = sources.chain(route.leads_to_conditions().then_some("conditions"));
        let found = find(slots, kind.name, Some(name))
            .or_else(|| find(slots, name, None))
            .or_else(|| parts.find_map(|part| find(slots, role.name, Some(part))))
            .or_else(|| find(slots, role.name, None));
        Ok(found.unwrap_or_else(|| self.unplaced(hook, slots, held.handler.hook, name)))
    }

    /// The slot for something that no entry names: `rest`, or else the last, with a warning.
    fn unplaced(&mut self, hook: &Hook<'s>, slots: &[Slot<'d, 's>], at: Name<'s>, name: &str) -> usize {
        if let Some(rest) = find(slots, "rest", None) {
            return rest;
        }
        // A hook with no order has no slot but the last, and runs everything there.
        if let Some(first) = slots[0].entry {
            let hook_name = hook.name.text;
            let example = list_entries(std::slice::from_ref(first));
            let entries = list_entries(&hook.order);
            let message = text!(
                "`{name}` has no place in the order of `{hook_name}`, so it runs last",
                "`{name}` no tiene sitio en el orden de `{hook_name}`, así que se ejecuta al final"
            );
            let help = text!(
                "under [Hook,{hook_name}] write `Order += {name} after {example}`, or `before` or `after` any of its entries: {entries}",
                "en [Hook,{hook_name}] escribe `Order += {name} after {example}`, o usa `before` o `after` con cualquiera de sus entradas: {entries}"
            );
            self.report.add(Diagnostic::warning(ORDER, at.span, message).help(help));
        }
        slots.len() - 1
    }

    fn check_entry(&mut self, hook: &Hook<'s>, slot: &Slot<'d, 's>, roles: &[Role<'d, 's>]) {
        let (Some(entry), decls) = (slot.entry, self.decls) else { return };
        let gates =
            || decls.sources.iter().flat_map(|source| &source.gates).map(|gate| gate.0).chain(["ungated"]);
        if let Some(gate) = entry.gate.filter(|gate| !gates().any(|known| known == gate.text)) {
            self.report.unknown(text!("gate", "una compuerta"), gate, gates());
        }
        if !entry.name.is_capital() && entry.name.text != "rest" {
            let (Ok(role), Some(part)) = (self.role_named(roles, entry.name), entry.part) else { return };
            if !roles[role].routes.iter().any(|route| self.passes(route, part.text)) {
                let known = decls.sources.iter().map(|source| source.name.text);
                self.report.unknown(text!("source of this role", "una fuente de este rol"), part, known);
            }
            return;
        }
        let written = entry.part.unwrap_or(entry.name);
        let name = written.text;
        for effect in slot.held.iter().map(|held| held.handler.effect) {
            let kind = &decls.kinds[effect.kind.index()];
            if kind.id_name(effect.id) == name {
                self.report.uses(kind.name, written);
            }
        }
        let empty =
            slot.steps.is_empty() && slot.held.is_empty() && name != "rest" && !hook.vacated.contains(&name);
        if empty && !decls.kinds.values().any(|kind| kind.ids.contains_key(name)) {
            let message = text!("nothing runs at `{name}`", "nada se ejecuta en `{name}`");
            let help = text!(
                "check the spelling, or remove it from the order",
                "revisa cómo está escrito o quítalo del orden"
            );
            self.report.add(Diagnostic::warning(ORDER, entry.name.span, message).help(help));
        }
    }
}
