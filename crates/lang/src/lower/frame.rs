//! What is known while one function is lowered: its variables, and where its statements can jump.

use std::mem::{replace, take};

use rulepack_base::{Span, text};

use super::build::{int, seq, set, then};
use super::{Lowerer, Value};
use crate::declare::{EnvId, Type};
use crate::ir::{Label, Local, Node};
use crate::layout::Size;
use crate::report::{Checked, IMPURE, LIMIT, Reported};
use crate::{EffectId, TableId, Ty};

/// The most levels of syntax that may be open at once, counting the functions and templates being expanded.
const MAX_NESTING: u32 = 160;
/// The most expressions in all the rules, after expansion.
const MAX_EXPRESSIONS: u32 = 500_000;

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Bound<'s> {
    /// Read-only. Its node is a constant or a variable.
    Fixed(Value),
    Variable(Local, Ty),
    /// The address of a list that can be changed, and its bound.
    Buffer(Local, Ty, u32),
    /// What a hook left. The part named `passed` is its verdict.
    Outcome(Vec<KeptPart<'s>>),
    /// Its `let` had an error, so using it gives no second one.
    Broken,
}

/// `m.power`, after `let m = fire Multipliers()`.
#[derive(Clone)]
pub(super) struct KeptPart<'s> {
    pub name: &'s str,
    pub local: Local,
    pub ty: Ty,
}

/// Where the two ways out of a loop's body go.
#[derive(Clone, Copy)]
pub(super) struct LoopExits {
    pub on_break: Jump,
    pub on_continue: Jump,
}

/// A block to leave, and how many `with` statements were open where it began.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub label: Label,
    pub restores: usize,
}

/// What `give` sets. A function's type is absent until it is stated or first given.
#[derive(Clone, Copy)]
pub(super) struct Gift {
    pub local: Local,
    pub ty: Option<Type>,
    pub exit: Jump,
}

/// Which names the syntax being lowered can see, and what it may do.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    /// Names below this place in the scope are out of sight.
    pub floor: usize,
    /// Names from this place on are the body's own, and hide a template's parameters.
    pub own: usize,
    /// The use of a template whose parameters are in sight.
    pub env: EnvId,
    /// Whether changes and rolls are forbidden.
    pub pure: bool,
    /// Whether the value being lowered is to be stored or passed on.
    pub assigning: bool,
    /// The effect whose handler this is.
    pub this: Option<EffectId>,
}

#[derive(Default)]
pub(super) struct Frame<'s> {
    pub locals: u32,
    labels: u32,
    pub scope: Vec<(&'s str, Bound<'s>)>,
    pub view: View,
    /// Whether scratch space has been taken.
    pub allocates: bool,
    /// An ID that this handler would assign and the game lacks.
    pub missing: Option<(Span, &'s str)>,
    pub hook: Option<usize>,
    pub gift: Option<Gift>,
    pub stop: Option<Jump>,
    /// The open loops, outermost first.
    pub loops: Vec<LoopExits>,
    /// For each open `with`, what puts the old value back.
    pub restores: Vec<Node>,
}

impl<'s> Lowerer<'_, 's> {
    pub(super) fn local(&mut self) -> Local {
        self.frame.locals += 1;
        Local(self.frame.locals - 1)
    }

    pub(super) fn label(&mut self) -> Label {
        self.frame.labels += 1;
        Label(self.frame.labels - 1)
    }

    pub(super) fn jump(&mut self) -> Jump {
        Jump { label: self.label(), restores: self.frame.restores.len() }
    }

    /// Jumps out. `stop` inside `with b.item = none:` must first put the item back.
    pub(super) fn leave(&self, jump: Jump) -> Node {
        let opened_since = &self.frame.restores[jump.restores..];
        let restores = opened_since.iter().rev().cloned().collect();
        then(restores, Node::Break(jump.label))
    }

    /// A new variable that `setup` sets to `value`.
    pub(super) fn variable(&mut self, value: Node, setup: &mut Vec<Node>) -> Local {
        let local = self.local();
        setup.push(set(local, value));
        local
    }

    /// A node that reads `value` again without working it out again.
    pub(super) fn keep(&mut self, value: Node, setup: &mut Vec<Node>) -> Node {
        if matches!(value, Node::Const(_) | Node::Get(_)) {
            value
        } else {
            Node::Get(self.variable(value, setup))
        }
    }

    pub(super) fn bind(&mut self, name: &'s str, bound: Bound<'s>) {
        self.frame.scope.push((name, bound));
    }

    /// Runs `inner` in another view, and then forgets the names that it bound.
    pub(super) fn viewed<T>(&mut self, view: View, inner: impl FnOnce(&mut Self) -> T) -> T {
        let name_count = self.frame.scope.len();
        let outer = replace(&mut self.frame.view, view);
        let result = inner(self);
        self.frame.scope.truncate(name_count);
        self.frame.view = outer;
        result
    }

    pub(super) fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.viewed(self.frame.view, inner)
    }

    pub(super) fn assigning<T>(&mut self, assigning: bool, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.viewed(View { assigning, ..self.frame.view }, inner)
    }

    /// For syntax that must change nothing.
    pub(super) fn purely<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.viewed(View { pure: true, assigning: false, ..self.frame.view }, inner)
    }

    /// For syntax from elsewhere, which sees none of the names here and changes nothing.
    pub(super) fn apart<T>(&mut self, env: EnvId, inner: impl FnOnce(&mut Self) -> T) -> T {
        let floor = self.frame.scope.len();
        self.viewed(View { floor, own: floor, env, pure: true, assigning: false, this: None }, inner)
    }

    /// Lowers another function.
    pub(super) fn framed<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = take(&mut self.frame);
        let expanding = self.report.expanding.take();
        let result = inner(self);
        self.frame = outer;
        self.report.expanding = expanding;
        result
    }

    /// A statement that frees the scratch space that it takes.
    ///
    /// Without this, a loop whose body holds `let foes = [...]` would take more space on each turn.
    pub(super) fn tidily(&mut self, inner: impl FnOnce(&mut Self) -> Checked<Node>) -> Checked<Node> {
        let outer = replace(&mut self.frame.allocates, false);
        let body = inner(self);
        if !self.frame.allocates {
            self.frame.allocates = outer;
            return body;
        }
        let mark = self.local();
        Ok(seq(vec![set(mark, Node::Mark), body?, Node::Release(Box::new(Node::Get(mark)))]))
    }

    pub(super) fn allocate(&mut self, cells: Node, span: Span, setup: &mut Vec<Node>) -> Node {
        self.frame.allocates = true;
        let site = self.plain(span);
        self.keep(Node::Alloc(Box::new(cells), site), setup)
    }

    /// Goes one level deeper.
    pub(super) fn nested<T>(
        &mut self,
        span: Span,
        inner: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.expressions = self.expressions.saturating_add(1);
        // The first expression past the limit has said so. The rest give up in silence.
        if self.expressions > MAX_EXPRESSIONS + 1 {
            return Err(Reported);
        }
        if self.nesting >= MAX_NESTING || self.expressions > MAX_EXPRESSIONS {
            let message = text!("this expands too far", "esto se expande demasiado");
            let help = text!(
                "look for a constant or a template that uses itself, or split it up",
                "busca una constante o una plantilla que se use a sí misma, o divídelo en partes"
            );
            return Err(self.report.advise(LIMIT, span, message, help));
        }
        self.nesting += 1;
        let result = inner(self);
        self.nesting -= 1;
        result
    }

    /// Checks that changing the state or rolling is allowed here.
    pub(super) fn impure(&mut self, span: Span) -> Checked<()> {
        if !self.frame.view.pure {
            return Ok(());
        }
        let message =
            text!("nothing may change or be rolled here", "aquí no se puede cambiar nada ni tirar los dados");
        let help = text!(
            "a `Get`, a gate, a `Pure` hook and the values of a message only read; do this in a `Do` or a handler",
            "un `Get`, una compuerta, un gancho `Pure` y los valores de un mensaje solo leen; haz esto en un `Do` o en un manejador"
        );
        Err(self.report.advise(IMPURE, span, message, help))
    }

    /// The one row of a `Single` table.
    pub(super) fn single(&self, name: &str) -> Option<Value> {
        let tables = &self.decls.tables;
        let index = tables.values().position(|table| table.single.as_deref() == Some(name))?;
        let Size::Fixed { base, .. } = tables[index].layout.size else { return None };
        Some(Value::one(int(base), Ty::Row(TableId(index as u32))))
    }
}
