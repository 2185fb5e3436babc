//! Ways to visit the intermediate form. Children are visited in the order that they run.

use crate::ir::{Binary, Cell, Compare, Local, Node, Rarity, Unary};

/// The body of both visitors, which differ only in how they borrow.
macro_rules! each_child {
    ($node:expr, $visit:ident) => {
        match $node {
            Node::Const(_) | Node::Get(_) | Node::Break(_) | Node::Mark | Node::ListFull(_) => {}
            Node::Descend(_) | Node::Ascend | Node::GiveUp => {}
            Node::Set(_, a, _)
            | Node::Load(a, _)
            | Node::Rom(a, _)
            | Node::Clear { base: a, .. }
            | Node::Unary(_, a)
            | Node::Block(_, a)
            | Node::Loop(a)
            | Node::Alloc(a, _)
            | Node::Release(a)
            | Node::Charge(a, _)
            | Node::Owe(a)
            | Node::Roll(a, _)
            | Node::Aside(_, a)
            | Node::Scope(_, a) => $visit(a),
            Node::Item(a, b)
            | Node::Store { base: a, value: b, .. }
            | Node::Binary(_, a, b)
            | Node::And(a, b)
            | Node::Or(a, b)
            | Node::Below(a, b, _)
            | Node::Muted(a, b) => {
                $visit(a);
                $visit(b);
            }
            Node::Copy { to: a, from: b, count: c, .. } | Node::If(a, b, c) => {
                $visit(a);
                $visit(b);
                $visit(c);
            }
            Node::Switch(key, cases) => {
                $visit(key);
                for (_, case) in cases {
                    $visit(case);
                }
            }
            Node::Seq(nodes) | Node::Call(_, nodes, _) | Node::Emit(_, nodes) => {
                for node in nodes {
                    $visit(node);
                }
            }
            Node::Ask { args, options, .. } => {
                for node in args {
                    $visit(node);
                }
                $visit(options);
            }
        }
    };
}

impl Node {
    /// The statement that does nothing.
    pub(crate) const NOTHING: Node = Node::Const(0);

    pub(crate) fn each_child<'a>(&'a self, mut visit: impl FnMut(&'a Node)) {
        each_child!(self, visit);
    }

    pub(crate) fn each_child_mut(&mut self, mut visit: impl FnMut(&mut Node)) {
        each_child!(self, visit);
    }

    /// Visits this node and all below it, parents first.
    pub(crate) fn each_node(&self, visit: &mut impl FnMut(&Node)) {
        visit(self);
        self.each_child(|child| child.each_node(visit));
    }

    /// Whether this node or one below it passes the test.
    pub(crate) fn contains(&self, test: &mut impl FnMut(&Node) -> bool) -> bool {
        let mut found = test(self);
        self.each_child(|child| found = found || child.contains(test));
        found
    }

    /// Moves this node out, leaving nothing.
    pub(crate) fn take(&mut self) -> Node {
        std::mem::replace(self, Self::NOTHING)
    }

    /// The value, if this is a constant.
    pub(crate) fn constant(&self) -> Option<Cell> {
        if let Node::Const(value) = self { Some(*value) } else { None }
    }

    /// Whether running this takes no work.
    pub(crate) fn is_leaf(&self) -> bool {
        matches!(self, Node::Const(_) | Node::Get(_))
    }

    /// Whether this is code that play mostly goes past.
    pub(crate) fn is_aside(&self) -> bool {
        matches!(self, Node::Aside(..))
    }

    /// Whether this is code that hardly ever runs.
    pub(crate) fn is_rare(&self) -> bool {
        matches!(self, Node::Aside(Rarity::Rare, _))
    }

    /// The variable whose value this node passes on, if any.
    pub(crate) fn result_local(&self) -> Option<Local> {
        match self {
            Node::Get(local) => Some(*local),
            Node::Seq(nodes) => nodes.last()?.result_local(),
            Node::Scope(_, inner) | Node::Unary(Unary::Present(_), inner) => inner.result_local(),
            _ => None,
        }
    }

    /// Whether the value is sure to be 0 or 1.
    pub(crate) fn is_bool(&self) -> bool {
        matches!(
            self,
            Node::Const(0 | 1)
                | Node::Unary(Unary::Not, _)
                | Node::Binary(Binary::Compare(_) | Binary::CompareNum(_), ..)
                | Node::And(..)
                | Node::Or(..)
                | Node::Below(..)
        )
    }
}

impl Compare {
    /// The comparison of whole numbers that holds when this one does not.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Le => Self::Gt,
            Self::Gt => Self::Le,
            Self::Ge => Self::Lt,
        }
    }

    /// The same comparison with its sides swapped.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Gt => Self::Lt,
            Self::Ge => Self::Le,
        }
    }
}
