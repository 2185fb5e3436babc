//! Adding, removing and copying conditions.
//!
//! - A condition is a bit of its holder's row. Its variables are 0 while it is absent.
//! - The table's header has a second bit for it, which says that some row has had it. That one is never
//!   cleared, and lets a hook skip the handlers of all the conditions that this battle has not seen.

use rulepack_base::{Span, text};

use super::build::{
    FALSE, NOTHING, STATE_START, any_bit, binary, choose, compare, copy, int, load, not, offset, or, seq,
    store_in, then, when,
};
use super::frame::Bound;
use super::functions::Job;
use super::places::{Place, Spot};
use super::traits::Query;
use super::{Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{CONDITION, Condition, EnvId, Type};
use crate::ir::{Binary, Compare, Function, Node};
use crate::layout::bit;
use crate::report::{Checked, Reported, TYPE};
use crate::syntax::{Call, Expr, ExprKind};
use crate::{Cell, EffectId, SiteKind, TableId, Ty};

/// The holder and the condition, which come before the variables in a call to `add`.
const FIRST_ARGUMENTS: [&str; 2] = ["(holder)", "(condition)"];

/// One row's part in copying or swapping a condition.
struct Receiver<'a> {
    row: &'a Node,
    /// Whether it is to have the condition.
    gains: Node,
    had: Node,
    /// The address of the variables that it is to get.
    vars: Node,
}

fn change_bits(table: Option<TableId>, row: &Node, at: u32, op: Binary, mask: Cell) -> Node {
    store_in(table, row.clone(), at, binary(op, load(row.clone(), at), int(mask)))
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn condition(&self, id: Cell) -> &'d Condition<'s> {
        &self.decls.conditions[id as usize - 1]
    }

    /// For each word of a table's condition bits, the mask of those among `ids`, if there are any.
    pub(super) fn masks(&self, table: TableId, ids: &[Cell]) -> Vec<(u32, Cell)> {
        let mut masks = vec![0; self.decls.tables[table.index()].layout.words() as usize];
        for &id in ids {
            let condition = self.condition(id);
            if condition.table == Some(table) {
                let (word, mask) = bit(condition.bit);
                masks[word as usize] |= mask;
            }
        }
        (0..).zip(masks).filter(|(_, mask)| *mask != 0).collect()
    }

    /// Whether the row has any of these conditions. It takes one test for each 64 of them.
    pub(super) fn holds_any(&self, row: &Node, table: TableId, ids: &[Cell]) -> Node {
        let bits = self.decls.tables[table.index()].layout.bits;
        let mut test = FALSE;
        for (word, mask) in self.masks(table, ids) {
            test = or(test, any_bit(load(row.clone(), bits + word), mask));
        }
        test
    }

    /// `add(b, Shield)` follows the battler's link to its side, since that table has the condition.
    fn row_for(&self, holder: &Value, id: Cell) -> Option<Node> {
        let Type::One(Ty::Row(table)) = holder.ty else { return None };
        let wanted = self.condition(id).table?;
        if table == wanted {
            return Some(holder.node.clone());
        }
        let link = self.decls.tables[table.index()].links.iter().find(|link| link.ty == Ty::Row(wanted))?;
        Some(load(holder.node.clone(), link.offset))
    }

    /// The row of `holder`, or of one of its links, that holds this condition.
    pub(super) fn holder_of(&mut self, holder: Value, id: Cell, span: Span) -> Checked<Node> {
        let table = self.condition(id).table.ok_or(Reported)?;
        let name = self.decls.tables[table.index()].name.text;
        self.row_for(&holder, id)
            .ok_or_else(|| self.mismatch(holder.ty, text!("a `{name}`", "una fila de `{name}`"), span))
    }

    /// The conditions that `expr` names outright or by a trait, and that `holder` can have. With `one`, no
    /// trait will do.
    fn named_conditions(&mut self, holder: &Value, expr: &'d Expr<'s>, one: bool) -> Checked<Vec<Cell>> {
        let query = match &expr.kind {
            ExprKind::Name(name) if one && name.is_capital() => {
                Query::Id(CONDITION, self.typed(expr, Type::One(Ty::Id(CONDITION)))?)
            }
            _ => self.query(expr, &[CONDITION])?,
        };
        match (self.answering(&query, CONDITION), query) {
            (Some(ids), Query::Trait(_)) if !one => {
                Ok(ids.into_iter().filter(|&id| self.row_for(holder, id).is_some()).collect())
            }
            (Some(ids), Query::Id(..)) if ids.len() == 1 => Ok(ids),
            _ => {
                let message =
                    text!("write the name of a condition here", "escribe aquí el nombre de una condición");
                Err(self.report.error(TYPE, expr.span, message))
            }
        }
    }

    pub(super) fn row_argument(&mut self, expr: &'d Expr<'s>, setup: &mut Vec<Node>) -> Checked<Value> {
        let value = self.expr(expr, None)?;
        match value.ty {
            Type::One(Ty::Row(_)) => Ok(self.kept(value, setup)),
            other => Err(self.mismatch(other, text!("a row", "una fila"), expr.span)),
        }
    }

    pub(super) fn condition_verb(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        match call.name.text {
            "add" => self.add(call),
            "reset" => self.reset(call),
            "count_down" => self.count_down(call),
            "remove" | "expire" => self.remove_or_expire(call),
            _ => self.copy_or_swap(call),
        }
    }

    fn remove_or_expire(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let span = call.name.span;
        let [holder, which] = call.exactly(["holder", "condition"], self.report)?;
        let mut steps = Vec::new();
        let value = self.row_argument(holder, &mut steps)?;
        for id in self.named_conditions(&value, which, false)? {
            let row = self.holder_of(value.clone(), id, holder.span)?;
            let end = match call.name.text {
                "remove" => seq(vec![self.unmark(&row, id, span), self.wipe(&row, id)]),
                _ => self.expire(&row, id, span),
            };
            steps.push(when(self.marked(&row, id), end));
        }
        Ok(seq(steps))
    }

    fn copy_or_swap(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let span = call.name.span;
        let both_ways = call.name.text == "swap_conditions";
        let [from, to, which] = call.exactly(["from", "to", "condition"], self.report)?;
        let mut steps = Vec::new();
        let source = self.row_argument(from, &mut steps)?;
        let target = self.row_argument(to, &mut steps)?;
        for id in self.named_conditions(&source, which, false)? {
            let source_row = self.holder_of(source.clone(), id, from.span)?;
            let target_row = self.holder_of(target.clone(), id, to.span)?;
            let source_row = self.present(source_row, span, &mut steps);
            let target_row = self.present(target_row, span, &mut steps);
            steps.push(self.transfer(&source_row, &target_row, id, both_ways, span));
        }
        Ok(seq(steps))
    }

    fn marked(&self, row: &Node, id: Cell) -> Node {
        self.condition(id).table.map_or(FALSE, |table| self.holds_any(row, table, &[id]))
    }

    fn mark(&mut self, row: &Node, id: Cell, span: Span) -> Node {
        let condition = self.condition(id);
        let Some(table) = condition.table else { return NOTHING };
        let layout = &self.decls.tables[table.index()].layout;
        let (word, mask) = bit(condition.bit);
        let on_row = change_bits(Some(table), row, layout.bits + word, Binary::BitOr, mask);
        let on_table = change_bits(None, &STATE_START, layout.seen() + word, Binary::BitOr, mask);
        let site = self.site(span, SiteKind::Added(EffectId { kind: CONDITION, id }));
        seq(vec![on_row, on_table, Node::Emit(site, vec![row.clone()])])
    }

    fn unmark(&mut self, row: &Node, id: Cell, span: Span) -> Node {
        let condition = self.condition(id);
        let Some(table) = condition.table else { return NOTHING };
        let layout = &self.decls.tables[table.index()].layout;
        let (word, mask) = bit(condition.bit);
        let off_row = change_bits(Some(table), row, layout.bits + word, Binary::BitAnd, !mask);
        let site = self.site(span, SiteKind::Removed(EffectId { kind: CONDITION, id }));
        seq(vec![off_row, Node::Emit(site, vec![row.clone()])])
    }

    /// Sets the condition's variables to 0.
    fn wipe(&self, row: &Node, id: Cell) -> Node {
        let condition = self.condition(id);
        if condition.cell_count == 0 {
            return NOTHING;
        }
        Node::Clear {
            base: Box::new(row.clone()),
            offset: condition.first_cell,
            count: condition.cell_count,
            table: condition.table,
        }
    }

    fn expire(&mut self, row: &Node, id: Cell, span: Span) -> Node {
        Node::Call(self.defer(Job::Expire(id)), vec![row.clone()], self.plain(span))
    }

    fn add(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let span = call.name.span;
        let [holder, which, ..] = &call.args[..] else { return Err(call.lacks("condition", self.report)) };
        let mut steps = Vec::new();
        let value = self.row_argument(&holder.value, &mut steps)?;
        let id = self.named_conditions(&value, &which.value, true)?[0];
        let row = self.holder_of(value, id, holder.value.span)?;
        let row = self.present(row, holder.value.span, &mut steps);

        let vars = &self.condition(id).vars;
        let mut names = FIRST_ARGUMENTS.to_vec();
        names.extend(vars.iter().map(|var| var.name));
        let aliases = self.decls.aliases;
        let owner = self.decls.kinds[CONDITION.index()].id_name(id);
        let given = call.arrange_with(&names, self.report, |old, report| {
            let current = aliases.used(Sort::Field, owner, old, report);
            names.iter().position(|name| *name == current.text)
        })?;

        // All the values are worked out before any write, so `add(b, Stock, n: b.Stock.n + 1)` reads the old
        // one.
        let mut writes = vec![self.wipe(&row, id)];
        for (var, argument) in vars.iter().zip(&given[FIRST_ARGUMENTS.len()..]) {
            let ty = Type::of_field(var.field);
            let value = match (argument, &var.default) {
                (Some(argument), _) => self.assigning(true, |lowerer| lowerer.fitted(argument, ty))?,
                (None, Some((default, env))) => self.starting_value(default, *env, &row, id, ty)?,
                (None, None) => continue,
            };
            let value = self.snapshot(value, span, &mut steps);
            let spot = Spot::new(self.condition(id).table, row.clone(), var.field);
            writes.push(self.write(&Place::Cells(spot), value, span));
        }
        steps.extend(writes);
        Ok(then(steps, self.mark(&row, id, span)))
    }

    /// A variable's default, which sees the holder as `self` and may roll.
    fn starting_value(
        &mut self,
        default: &'d Expr<'s>,
        env: EnvId,
        row: &Node,
        id: Cell,
        ty: Type,
    ) -> Checked<Value> {
        let holder = Value::one(row.clone(), Ty::Row(self.condition(id).table.ok_or(Reported)?));
        self.apart(env, |lowerer| {
            lowerer.frame.view.pure = false;
            lowerer.bind("self", Bound::Fixed(holder));
            lowerer.fitted(default, ty)
        })
    }

    /// Makes `to` have or lack the condition as `from` does, with the same variables.
    fn transfer(&mut self, from: &Node, to: &Node, id: Cell, both_ways: bool, span: Span) -> Node {
        let mut steps = Vec::new();
        let condition = self.condition(id);
        let count = condition.cell_count;
        let vars_of = |row: &Node| offset(row.clone(), int(condition.first_cell));
        let source_has = self.keep(self.marked(from, id), &mut steps);
        let target_has = self.keep(self.marked(to, id), &mut steps);
        let mut receivers = vec![Receiver {
            row: to,
            gains: source_has.clone(),
            had: target_has.clone(),
            vars: vars_of(from),
        }];
        if both_ways {
            // The first copy writes over what the second one needs.
            let saved = self.allocate(int(count), span, &mut steps);
            steps.push(copy(None, saved.clone(), vars_of(to), int(count)));
            receivers.push(Receiver { row: from, gains: target_has, had: source_has, vars: saved });
        }
        for Receiver { row, gains, had, vars } in receivers {
            if count > 0 {
                steps.push(copy(condition.table, vars_of(row), vars, int(count)));
            }
            let gain = self.mark(row, id, span);
            let lose = when(had, self.unmark(row, id, span));
            steps.push(choose(gains, gain, lose));
        }
        seq(steps)
    }

    fn count_down(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let span = call.name.span;
        call.exactly([], self.report)?;
        let (holder, id) = self.own_condition(span)?;
        let row = self.holder_of(holder, id, span)?;
        let vars = &self.condition(id).vars;
        let Some(turns) = vars.iter().find(|var| var.name == "turns" && var.field.ty == Ty::Int) else {
            let message = text!("this condition has no `Turns`", "esta condición no tiene `Turns`");
            let help = text!(
                "add a line such as `Turns = 3` to its section",
                "añade a su sección una línea como `Turns = 3`"
            );
            return Err(self.report.advise(TYPE, span, message, help));
        };
        let turns_left = || load(row.clone(), turns.field.offset);
        let one_fewer = Value::one(offset(turns_left(), int(-1)), Ty::Int);
        let spot = Spot::new(self.condition(id).table, row.clone(), turns.field);
        let subtract_one = self.write(&Place::Cells(spot), one_fewer, span);
        let expire_at_zero = when(not(turns_left()), self.expire(&row, id, span));
        // A count that is already 0 stays there, and the condition does not expire.
        let is_counting = compare(Compare::Gt, turns_left(), int(0));
        Ok(when(is_counting, seq(vec![subtract_one, expire_at_zero])))
    }

    /// Makes sure that every `On Expire` is checked.
    pub(super) fn check_conditions(&mut self) {
        for (id, condition) in (1..).zip(&self.decls.conditions) {
            if !condition.expire.is_empty() {
                self.defer(Job::Expire(id));
            }
        }
    }

    /// The function that ends a condition and runs its `On Expire`. Its one parameter is the holder.
    pub(super) fn expiry(&mut self, id: Cell) -> Checked<Function> {
        let condition = self.condition(id);
        let table = condition.table.ok_or(Reported)?;
        let span = match condition.expire.first() {
            Some(handler) => handler.hook.span,
            None => self.decls.tables[table.index()].name.span,
        };
        let row = Node::Get(self.local());
        let mut steps = vec![self.unmark(&row, id, span)];
        for handler in &condition.expire {
            steps.push(self.handler(handler, Value::one(row.clone(), Ty::Row(table))));
        }
        // The variables go last, so that the handlers can read them. They stay if a handler added the
        // condition again.
        steps.push(when(not(self.marked(&row, id)), self.wipe(&row, id)));
        let body = self.freeing_scratch(seq(steps), Type::Void);
        Ok(self.finish(span, SiteKind::Hook("Expire".into()), 1, body))
    }
}
