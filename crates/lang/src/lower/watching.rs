//! Reports the changes to a list or a `per` field that is under `Watch`.
//!
//! `b.types = [TIDE]` copies cells in bulk, and only a store of one cell can be an event. So the change is
//! made as usual, and then each cell that differs is put back and stored again, this time as an event.
//!
//! - A host hears of the elements in order, and then of a list's length. A place past the end counts as 0.
//! - A field that nobody watches pays nothing for this.

use rulepack_base::Span;

use super::build::{
    BLANK, LENGTH, binary, choose, compare, equal, int, load, not, offset, seq, store_in, then, when,
};
use super::places::{Place, Spot};
use super::{Lowerer, Value};
use crate::ir::{Binary, Compare, Node};
use crate::report::Checked;
use crate::{Cell, Shape, SiteKind};

impl<'d, 's> Lowerer<'d, 's> {
    /// `change`, which writes to `place`, with the events that the place needs.
    pub(super) fn reporting(&mut self, place: &Place, change: Node, span: Span) -> Checked<Node> {
        let spot = match place {
            Place::Cells(spot) if spot.watched && spot.field.shape != Shape::One => spot,
            _ => return Ok(change),
        };
        let mut steps = Vec::new();
        let old = self.snapshot(place.read(), span, &mut steps);
        steps.push(change);
        let events = match spot.field.shape {
            Shape::Per(kind) => {
                let count = int(self.decls.kinds[kind.index()].ids.len() as Cell);
                self.each_cell(count, span, |lowerer, at| {
                    lowerer.report_cell(spot, &at, old.cell(at.clone()), current(spot, &at), span)
                })?
            }
            _ => self.report_list(spot, &old, span)?,
        };
        Ok(then(steps, events))
    }

    fn report_list(&mut self, spot: &Spot, old: &Value, span: Span) -> Checked<Node> {
        let mut steps = Vec::new();
        let length_cell = int(LENGTH);
        let old_length = self.keep(self.length(old), &mut steps);
        let new_length = self.keep(current(spot, &length_cell), &mut steps);
        let longer = binary(Binary::Max, old_length.clone(), new_length.clone());
        steps.push(self.each_cell(longer, span, |lowerer, at| {
            let within =
                |length: &Node, value| choose(compare(Compare::Le, at.clone(), length.clone()), value, BLANK);
            let was = within(&old_length, old.cell(at.clone()));
            let is = within(&new_length, current(spot, &at));
            lowerer.report_cell(spot, &at, was, is, span)
        })?);
        Ok(then(steps, self.report_cell(spot, &length_cell, old_length, new_length, span)))
    }

    /// Runs what `body` makes for each cell from 1 to `count`.
    fn each_cell(
        &mut self,
        count: Node,
        span: Span,
        body: impl FnOnce(&mut Self, Node) -> Node,
    ) -> Checked<Node> {
        let walker = self.times(count, Vec::new(), span);
        self.iterate(walker, |lowerer, turn, _| Ok(body(lowerer, offset(turn.node, int(1)))))
    }

    fn report_cell(&mut self, spot: &Spot, at: &Node, was: Node, is: Node, span: Span) -> Node {
        let mut steps = Vec::new();
        let was = self.keep(was, &mut steps);
        let is = self.keep(is, &mut steps);
        let base = offset(spot.row.clone(), at.clone());
        let differs = not(equal(was.clone(), is.clone()));
        let put_back = store_in(spot.table, base.clone(), spot.field.offset, was);
        let site = Some(self.site(span, SiteKind::Changed));
        let event = Node::Store {
            base: Box::new(base),
            offset: spot.field.offset,
            value: Box::new(is),
            site,
            table: spot.table,
        };
        then(steps, when(differs, seq(vec![put_back, event])))
    }
}

/// What cell `at` of the field holds now.
fn current(spot: &Spot, at: &Node) -> Node {
    load(offset(spot.row.clone(), at.clone()), spot.field.offset)
}
