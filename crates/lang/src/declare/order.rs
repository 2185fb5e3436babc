//! Builds a hook's order from its `Order =` key, and from the `+=` and `-=` of each pack in turn.

use rulepack_base::text;

use super::Declarer;
use crate::aliases::Sort;
use crate::merge::Section;
use crate::report::ORDER;
use crate::syntax::{Anchor, Edit, OrderEdit, OrderEntry, Parser, list_entries};

impl<'s> Declarer<'s, '_> {
    pub(super) fn order(&mut self, hook: &str, section: &Section<'s>) -> Vec<OrderEntry<'s>> {
        let mut order = Vec::new();
        for &(edit, span) in section.parts("Order") {
            let Ok(mut parser) = Parser::flat(self.sources, span, self.report) else { continue };
            for mut item in parser.list(Parser::order_edit).unwrap_or_default() {
                self.apply_aliases(hook, &mut item.entry);
                if let Some(anchor) = &mut item.anchor {
                    self.apply_aliases(hook, &mut anchor.entry);
                }
                self.edit_order(&mut order, edit, item);
            }
        }
        order
    }

    fn edit_order(&mut self, order: &mut Vec<OrderEntry<'s>>, edit: Edit, item: OrderEdit<'s>) {
        let OrderEdit { mut entry, anchor } = item;
        match (edit, take(order, &entry)) {
            (Edit::Set, Some(old)) => {
                self.report.duplicate(entry.name.text, entry.name.span, old.name.span);
            }
            (Edit::Remove, None) => self.absent(&entry, order),
            // An entry that only moves keeps its gate and its test.
            (Edit::Add, Some(old)) if entry.gate.is_none() && entry.unless.is_none() => entry = old,
            _ => {}
        }
        // `Order += b(First, Second)` moves those two into the group.
        for inner in &entry.group {
            take(order, inner);
        }
        if edit == Edit::Remove {
            return;
        }
        if let Some(anchor) = anchor {
            if insert(order, &entry, &anchor) {
                return;
            }
            self.absent(&anchor.entry, order);
        }
        order.push(entry);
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

/// Takes an entry out of the order, or out of a group in it. A group that is left empty goes too.
fn take<'s>(order: &mut Vec<OrderEntry<'s>>, entry: &OrderEntry<'s>) -> Option<OrderEntry<'s>> {
    if let Some(index) = order.iter().position(|known| known.same(entry)) {
        return Some(order.remove(index));
    }
    for index in 0..order.len() {
        if let Some(taken) = take(&mut order[index].group, entry) {
            if order[index].group.is_empty() {
                order.remove(index);
            }
            return Some(taken);
        }
    }
    None
}

/// Puts `entry` beside its anchor, which may be in a group. Returns `false` if the anchor is nowhere.
fn insert<'s>(order: &mut Vec<OrderEntry<'s>>, entry: &OrderEntry<'s>, anchor: &Anchor<'s>) -> bool {
    let Some(index) = order.iter().position(|known| known.same(&anchor.entry)) else {
        return order.iter_mut().any(|outer| insert(&mut outer.group, entry, anchor));
    };
    let place = if anchor.is_after { index + 1 } else { index };
    order.insert(place, entry.clone());
    true
}
