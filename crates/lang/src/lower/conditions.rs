//! Adding, removing and copying conditions, and ending lifetimes.
//!
//! - A condition is a bit of its holder's row. Its variables are 0 while it is absent.

use rulepack_base::{Span, text};

use super::build::{
    FALSE, any_bit, binary, choose, compare, copy, int, load, not, offset, or, seq, store, then, when,
};
use super::frame::Bound;
use super::functions::Job;
use super::places::{Place, Spot};
use super::traits::Query;
use super::{Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{CONDITION, Condition, Type};
use crate::ir::{Binary, Compare, Function, Node};
use crate::layout::bit;
use crate::report::{Checked, Reported, TYPE};
use crate::syntax::{Call, Expr, ExprKind};
use crate::{Cell, EffectId, Shape, SiteKind, TableId, Ty};

impl<'d, 's> Lowerer<'d, 's> {
    fn condition(&self, id: Cell) -> &'d Condition<'s> {
        &self.decls.conditions[id as usize - 1]
    }

    /// For each word of a table's condition bits, the mask of those among `ids`, if there are any.
    pub(super) fn masks(&self, table: TableId, ids: &[Cell]) -> Vec<(u32, Cell)> {
        let mut masks = vec![0; self.decls.tables[table.index()].layout.words() as usize];
        for condition in
            ids.iter().map(|&id| self.condition(id)).filter(|condition| condition.table == Some(table))
        {
            let (word, mask) = bit(condition.bit);
            masks[word as usize] |= mask;
        }
        (0..).zip(masks).filter(|(_, mask)| *mask != 0).collect()
    }

    pub(super) fn holds_any(&self, row: &Node, table: TableId, ids: &[Cell]) -> Node {
        let bits = self.decls.tables[table.index()].layout.bits;
        self.masks(table, ids)
            .into_iter()
            .fold(FALSE, |test, (word, mask)| or(test, any_bit(load(row.clone(), bits + word), mask)))
    }

    fn row_for(&self, holder: &Value, id: Cell) -> Option<Node> {
        let (Type::One(Ty::Row(table)), Some(wanted)) = (holder.ty, self.condition(id).table) else {
            return None;
        };
        let link = self.decls.tables[table.index()].links.iter().find(|link| link.ty == Ty::Row(wanted));
        if table == wanted {
            Some(holder.node.clone())
        } else {
            link.map(|link| load(holder.node.clone(), link.offset))
        }
    }

    /// The row of `holder`, or of one of its links, that holds this condition.
    pub(super) fn holder_of(&mut self, holder: Value, id: Cell, span: Span) -> Checked<Node> {
        let table = self.condition(id).table.ok_or(Reported)?;
        let name = self.decls.tables[table.index()].name.text;
        self.row_for(&holder, id)
            .ok_or_else(|| self.mismatch(holder.ty, text!("a `{name}`", "un `{name}`"), span))
    }

    /// The conditions that `expr` names outright or by a trait, and that `holder` can have.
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
            _ => Err(self.report.error(
                TYPE,
                expr.span,
                text!("name a condition outright here", "nombra aquí una condición directamente"),
            )),
        }
    }

    fn row_argument(&mut self, expr: &'d Expr<'s>, setup: &mut Vec<Node>) -> Checked<Value> {
        let value = self.expr(expr, None)?;
        match value.ty {
            Type::One(Ty::Row(_)) => Ok(self.kept(value, setup)),
            other => Err(self.mismatch(other, text!("a row", "una fila"), expr.span)),
        }
    }

    pub(super) fn condition_verb(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let (word, span) = (call.name.text, call.name.span);
        let mut steps = Vec::new();
        match word {
            "add" => return self.add(call),
            "reset" => return self.reset(call),
            "count_down" => return self.count_down(call),
            "remove" | "expire" => {
                let [holder, which] = call.exactly(["holder", "condition"], self.report)?;
                let value = self.row_argument(holder, &mut steps)?;
                for id in self.named_conditions(&value, which, false)? {
                    let row = self.holder_of(value.clone(), id, holder.span)?;
                    let end = match word {
                        "remove" => seq(vec![self.unmark(&row, id, span), self.wipe(&row, id)]),
                        _ => Node::Call(self.defer(Job::Expire(id)), vec![row.clone()], self.plain(span)),
                    };
                    steps.push(when(self.marked(&row, id), end));
                }
            }
            _ => {
                let [from, to, which] = call.exactly(["from", "to", "condition"], self.report)?;
                let (source, target) =
                    (self.row_argument(from, &mut steps)?, self.row_argument(to, &mut steps)?);
                for id in self.named_conditions(&source, which, false)? {
                    let rows = [
                        self.holder_of(source.clone(), id, from.span)?,
                        self.holder_of(target.clone(), id, to.span)?,
                    ];
                    let [a, b] = rows.map(|row| self.present(row, span, &mut steps));
                    steps.push(self.transfer(&a, &b, id, word == "swap_conditions", span));
                }
            }
        }
        Ok(seq(steps))
    }

    fn marked(&self, row: &Node, id: Cell) -> Node {
        self.condition(id).table.map_or(FALSE, |table| self.holds_any(row, table, &[id]))
    }

    fn set_bit(&mut self, row: &Node, id: Cell, on: bool, span: Span) -> Node {
        let (condition, effect) = (self.condition(id), EffectId { kind: CONDITION, id });
        let Some(layout) = condition.table.map(|table| &self.decls.tables[table.index()].layout) else {
            return FALSE;
        };
        let (word, mask) = bit(condition.bit);
        let change =
            |base: Node, at, op, mask| store(base.clone(), at, binary(op, load(base, at), int(mask)));
        let told = Node::Emit(
            self.site(span, if on { SiteKind::Added(effect) } else { SiteKind::Removed(effect) }),
            vec![row.clone()],
        );
        if !on {
            return seq(vec![change(row.clone(), layout.bits + word, Binary::BitAnd, !mask), told]);
        }
        seq(vec![
            change(row.clone(), layout.bits + word, Binary::BitOr, mask),
            change(FALSE, layout.seen() + word, Binary::BitOr, mask),
            told,
        ])
    }

    fn unmark(&mut self, row: &Node, id: Cell, span: Span) -> Node {
        self.set_bit(row, id, false, span)
    }

    fn wipe(&self, row: &Node, id: Cell) -> Node {
        let (offset, count) = self.condition(id).cells;
        when(int(count > 0), Node::Clear { base: Box::new(row.clone()), offset, count })
    }

    fn add(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let ([holder, which, ..], span) = (&call.args[..], call.name.span) else {
            return Err(call.lacks("condition", self.report));
        };
        let mut steps = Vec::new();
        let value = self.row_argument(&holder.value, &mut steps)?;
        let id = self.named_conditions(&value, &which.value, true)?[0];
        let row = self.holder_of(value, id, holder.value.span)?;
        let row = self.present(row, holder.value.span, &mut steps);
        let vars = &self.condition(id).vars;
        let names: Vec<&str> =
            ["(holder)", "(condition)"].into_iter().chain(vars.iter().map(|var| var.0)).collect();
        let mut writes = vec![self.wipe(&row, id)];
        let aliases = self.decls.aliases;
        let owner = self.decls.kinds[CONDITION.index()].id_name(id);
        let mut given = call.arrange_with(&names, self.report, |old, report| {
            let current = aliases.used(Sort::Field, owner, old, report);
            names.iter().position(|name| *name == current.text)
        })?;
        for ((_, field, default), given) in vars.iter().zip(given.split_off(2)) {
            let ty = match field.shape {
                Shape::One => Type::One(field.ty),
                Shape::List(_) => Type::List(field.ty),
                Shape::Per(kind) => Type::Per(kind, field.ty),
            };
            let value = match (given, default) {
                (Some(given), _) => self.assigning(true, |l| l.fitted(given, ty))?,
                (None, Some((default, env))) => self.starting_value(default, *env, &row, id, ty)?,
                (None, None) => continue,
            };
            let value = self.snapshot(value, span, &mut steps);
            writes.push(self.write(&Place::Cells(Spot::new(row.clone(), *field)), value, span));
        }
        steps.append(&mut writes);
        Ok(then(steps, self.set_bit(&row, id, true, span)))
    }

    /// A variable's default, which sees the holder as `self` and may roll.
    fn starting_value(
        &mut self,
        default: &'d Expr<'s>,
        env: Option<usize>,
        row: &Node,
        id: Cell,
        ty: Type,
    ) -> Checked<Value> {
        let holder = Value::one(row.clone(), Ty::Row(self.condition(id).table.ok_or(Reported)?));
        self.apart(env, |l| {
            l.frame.view.pure = false;
            l.bind("self", Bound::Fixed(holder));
            l.fitted(default, ty)
        })
    }

    fn transfer(&mut self, from: &Node, to: &Node, id: Cell, both_ways: bool, span: Span) -> Node {
        let mut steps = Vec::new();
        let (start, count) = self.condition(id).cells;
        let vars = |row: &Node| offset(row.clone(), int(start));
        let [theirs, ours] = [from, to].map(|row| self.keep(self.marked(row, id), &mut steps));
        let mut moves = vec![(to, theirs.clone(), ours.clone(), vars(from))];
        if both_ways {
            let saved = self.allocate(int(count), span, &mut steps);
            steps.push(copy(saved.clone(), vars(to), int(count)));
            moves.push((from, ours, theirs, saved));
        }
        for (row, gains, had, source) in moves {
            steps.push(when(int(count > 0), copy(vars(row), source, int(count))));
            steps.push(choose(
                gains,
                self.set_bit(row, id, true, span),
                when(had, self.unmark(row, id, span)),
            ));
        }
        seq(steps)
    }

    fn count_down(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let span = call.name.span;
        let ([], (holder, id)) = (call.exactly([], self.report)?, self.own_condition(span)?);
        let row = self.holder_of(holder, id, span)?;
        let Some(&(_, turns, _)) =
            self.condition(id).vars.iter().find(|var| var.0 == "turns" && var.1.ty == Ty::Int)
        else {
            return Err(self.report.error(
                TYPE,
                span,
                text!("this condition has no `Turns`", "esta condición no tiene `Turns`"),
            ));
        };
        let left = || load(row.clone(), turns.offset);
        let fewer = self.write(
            &Place::Cells(Spot::new(row.clone(), turns)),
            Value::one(offset(left(), int(-1)), Ty::Int),
            span,
        );
        let expire = Node::Call(self.defer(Job::Expire(id)), vec![row.clone()], self.plain(span));
        Ok(when(compare(Compare::Gt, left(), FALSE), seq(vec![fewer, when(not(left()), expire)])))
    }

    /// Makes sure that every `On Expire` is checked.
    pub(super) fn check_conditions(&mut self) {
        for (id, _) in (1..).zip(&self.decls.conditions).filter(|(_, condition)| !condition.expire.is_empty())
        {
            self.defer(Job::Expire(id));
        }
    }

    pub(super) fn expiry(&mut self, id: Cell) -> Checked<Function> {
        let condition = self.condition(id);
        let table = condition.table.ok_or(Reported)?;
        let span = condition
            .expire
            .first()
            .map_or(self.decls.tables[table.index()].name, |handler| handler.hook)
            .span;
        let row = Node::Get(self.local());
        let mut steps = vec![self.unmark(&row, id, span)];
        steps.extend(
            condition
                .expire
                .iter()
                .map(|handler| self.handler(handler, Value::one(row.clone(), Ty::Row(table)))),
        );
        steps.push(when(not(self.marked(&row, id)), self.wipe(&row, id)));
        let body = self.freeing_scratch(seq(steps), Type::Void);
        Ok(self.finish(span, SiteKind::Hook("Expire".into()), 1, body))
    }

    fn reset(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let given = call.arrange(&["holder", "lifetime"], self.report)?;
        let holder = given[0].ok_or_else(|| call.lacks("holder", self.report))?;
        let mut steps = Vec::new();
        let Value { node, ty: Type::One(Ty::Row(id)), .. } = self.row_argument(holder, &mut steps)? else {
            return Err(Reported);
        };
        let (row, table) = (self.present(node, holder.span, &mut steps), &self.decls.tables[id.index()]);
        let lifetime = match given[1] {
            None => table.lifetimes.len(),
            Some(Expr { kind, span }) => {
                let name = if let ExprKind::Name(name) = kind {
                    self.current(Sort::Lifetime, *name)
                } else {
                    crate::syntax::Name { text: "", span: *span }
                };
                let known = || table.lifetimes.iter().copied();
                known()
                    .position(|known| known == name.text)
                    .ok_or_else(|| self.report.unknown(text!("lifetime", "una duración"), name, known()))?
            }
        };
        let count = table.ends[lifetime];
        steps.push(when(int(count > 0), Node::Clear { base: Box::new(row.clone()), offset: 0, count }));
        let defaults =
            self.defaults.get(id.index()).into_iter().flatten().filter(|(offset, _)| *offset < count);
        steps.extend(defaults.map(|&(offset, value)| store(row.clone(), offset, int(value))));
        let ended: Vec<Cell> = table
            .layout
            .conditions
            .iter()
            .copied()
            .filter(|&id| self.condition(id).lifetime <= lifetime)
            .collect();
        for (word, mask) in self.masks(id, &ended) {
            let at = table.layout.bits + word;
            steps.push(store(row.clone(), at, binary(Binary::BitAnd, load(row.clone(), at), int(!mask))));
        }
        Ok(seq(steps))
    }
}
