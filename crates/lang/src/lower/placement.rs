//! Decides which entry of a hook's order each step and handler belongs to.

use std::rc::Rc;

use rulepack_base::{Diagnostic, text};

use super::Lowerer;
use super::routes::Route;
use crate::declare::{CONDITION, Handler, Hook, NO_GATE, Step, USUAL_GATE};
use crate::report::{Checked, ORDER, Reported, Sought};
use crate::syntax::{Name, OrderEntry, Walk, entry_names, list_entries};
use crate::{Cell, EffectId, KindId};

/// Someone whose effects a hook runs, such as `user`.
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

impl Held<'_, '_> {
    /// A key that sorts the handlers of one entry as they run.
    pub fn running_order(&self) -> (usize, usize, Cell) {
        (self.role, self.route, self.handler.effect.id)
    }
}

/// An entry with all that runs there. Those that the order lacks have no `entry`.
#[derive(Default)]
pub(super) struct Slot<'d, 's> {
    pub entry: Option<&'d OrderEntry<'s>>,
    pub steps: Vec<&'d Step<'s>>,
    pub held: Vec<Held<'d, 's>>,
}

fn add_slots<'d, 's>(order: &'d [OrderEntry<'s>], slots: &mut Vec<Slot<'d, 's>>) {
    for entry in order {
        if entry.group.is_empty() {
            slots.push(Slot { entry: Some(entry), ..Slot::default() });
        }
        add_slots(&entry.group, slots);
    }
}

/// The slot of the entry `name`, or `name.part`.
fn find(slots: &[Slot<'_, '_>], name: &str, part: Option<&str>) -> Option<usize> {
    let is_it = |entry: &OrderEntry<'_>| entry.name.text == name && entry.part.map(|part| part.text) == part;
    slots.iter().position(|slot| slot.entry.is_some_and(is_it))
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
        add_slots(&hook.order, &mut slots);
        slots.push(Slot::default());
        if only.is_none() {
            for step in &hook.steps {
                let slot = match find(&slots, step.name.text, None) {
                    Some(slot) => slot,
                    None => self.unplaced(hook, &slots, step.name, step.name.text),
                };
                slots[slot].steps.push(step);
            }
        }
        for handler in &hook.handlers {
            if only.is_some_and(|kind| kind != handler.effect.kind) {
                continue;
            }
            let mut holdings = self.holdings(handler, roles).unwrap_or_default();
            // A `run` is told the ID and follows no route, so with two routes the handler would run twice.
            if only.is_some() {
                holdings.truncate(1);
            }
            for held in holdings {
                if let Ok(slot) = self.slot_of(hook, &slots, held, &roles[held.role]) {
                    slots[slot].held.push(held);
                }
            }
        }
        if only.is_none() {
            for slot in &slots {
                self.check_entry(hook, slot, roles);
            }
        }
        slots
    }

    pub(super) fn role_named(&mut self, roles: &[Role<'d, 's>], name: Name<'s>) -> Checked<usize> {
        self.report.position(Sought::Role, name, roles.iter().map(|role| role.name))
    }

    fn can_hold(&self, route: &Route, effect: EffectId) -> bool {
        let table = if effect.kind == CONDITION { self.condition(effect.id).table } else { None };
        route.can_hold(effect.kind, table)
    }

    /// The ways in which a handler is held: by the role after its `as`, or else by the first role that can.
    fn holdings(&mut self, handler: &'d Handler<'s>, roles: &[Role<'d, 's>]) -> Checked<Vec<Held<'d, 's>>> {
        let named = handler.role.map(|role| self.role_named(roles, role)).transpose()?;
        for (role, Role { routes, .. }) in roles.iter().enumerate() {
            if named.is_some_and(|named| named != role) {
                continue;
            }
            let Some(first) = routes.iter().find(|route| self.can_hold(route, handler.effect)) else {
                continue;
            };
            let mut holdings = Vec::new();
            for (route, other) in routes.iter().enumerate() {
                // A role's own routes come first, and hide those of its links.
                let starts_alike = other.is_linked() == first.is_linked() && other.holder == first.holder;
                if starts_alike && self.can_hold(other, handler.effect) {
                    holdings.push(Held { role, route, handler });
                }
            }
            return Ok(holdings);
        }
        Err(self.cannot_be_held(handler, roles))
    }

    fn cannot_be_held(&mut self, handler: &Handler<'s>, roles: &[Role<'d, 's>]) -> Reported {
        let effect = handler.effect;
        let name = self.decls.kinds[effect.kind.index()].id_name(effect.id);
        let able = roles.iter().find(|role| role.routes.iter().any(|route| self.can_hold(route, effect)));
        let message = match handler.role {
            Some(role) => {
                text!("the role `{}` cannot hold `{name}`", "el rol `{}` no puede tener `{name}`", role.text)
            }
            None => text!(
                "no role of this hook can hold `{name}`",
                "ningún rol de este gancho puede tener `{name}`"
            ),
        };
        let help = match able {
            Some(role) => text!("write `as {}`", "escribe `as {}`", role.name),
            None => text!(
                "handle another hook, or add a role that can hold it to this one's `Roles`",
                "usa otro gancho, o añade a los `Roles` de este un rol que pueda tenerlo"
            ),
        };
        self.report.advise(ORDER, handler.role.unwrap_or(handler.hook).span, message, help)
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
            // A label has no dot, so it cannot name an entry such as `user.ability`.
            let entries = slots.iter().filter_map(|slot| slot.entry);
            let known = entries.filter(|entry| entry.part.is_none()).map(|entry| entry.name.text);
            let sought = Sought::EntryOf(hook.name.text);
            return find(slots, label.text, None).ok_or_else(|| self.report.unknown(sought, *label, known));
        }
        let kind = &self.decls.kinds[effect.kind.index()];
        let route = &role.routes[held.route];
        let name = kind.id_name(effect.id);
        let sources = route.sources.iter().rev().map(|&source| self.decls.sources[source].name.text);
        let mut parts = sources.chain(route.leads_to_conditions().then_some("conditions"));
        // The most exact entry wins: `Ability.EMBERS`, then `EMBERS`, then `user.ability`, then `user`.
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
        if let Some(example) = entry_names(&hook.order).first() {
            let hook_name = hook.name.text;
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
        let Some(entry) = slot.entry else { return };
        if let Some(gate) = entry.gate {
            self.check_gate(gate);
        }
        if entry.name.is_capital() {
            self.check_named_entry(hook, entry, slot);
        } else if entry.name.text != "rest" {
            self.check_role_entry(entry, roles);
        }
    }

    fn check_gate(&mut self, gate: Name<'s>) {
        let declared = self.decls.sources.iter().flat_map(|source| &source.gates).map(|gate| gate.name);
        let known = declared.filter(|name| *name != USUAL_GATE).chain([NO_GATE]);
        let _ = self.report.position(Sought::Gate, gate, known);
    }

    /// `user` or `user.ability`.
    fn check_role_entry(&mut self, entry: &OrderEntry<'s>, roles: &[Role<'d, 's>]) {
        let Ok(role) = self.role_named(roles, entry.name) else { return };
        let routes = &roles[role].routes;
        if let Some(part) = entry.part
            && !routes.iter().any(|route| self.passes(route, part.text))
        {
            let known = self.source_names(routes);
            self.report.unknown(Sought::SourceOfRole, part, known);
        }
    }

    /// A step, a label or an effect.
    fn check_named_entry(&mut self, hook: &Hook<'s>, entry: &OrderEntry<'s>, slot: &Slot<'d, 's>) {
        let decls = self.decls;
        let written = entry.part.unwrap_or(entry.name);
        let name = written.text;
        for held in &slot.held {
            let effect = held.handler.effect;
            let kind = &decls.kinds[effect.kind.index()];
            if kind.id_name(effect.id) == name {
                self.report.uses(kind.name, written);
            }
        }
        let is_empty = slot.steps.is_empty() && slot.held.is_empty();
        // An order may keep a place for what a pack has deleted, or for an effect that has no handler yet.
        let is_reserved =
            || hook.vacated.contains(&name) || decls.kinds.values().any(|kind| kind.ids.contains_key(name));
        if is_empty && !is_reserved() {
            let message = text!("nothing runs at `{name}`", "nada se ejecuta en `{name}`");
            let help = text!(
                "check the spelling, or remove it from the order",
                "revisa cómo está escrito o quítalo del orden"
            );
            self.report.add(Diagnostic::warning(ORDER, entry.name.span, message).help(help));
        }
    }
}
