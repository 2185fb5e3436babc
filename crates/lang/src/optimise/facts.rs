//! What is known about each variable at the point that a forward walk has reached.
//!
//! - Code that may not have run, or may run again, makes the walk forget all that it learnt there.

use crate::ir::{Binary, Cell, Local, Node};

#[derive(Clone, Copy, Default)]
enum Known {
    #[default]
    Nothing,
    Const(Cell),
    /// Equal to that variable while it stays at that version.
    Same(Local, u32),
    /// The address that many cells past that variable, while it stays at that version.
    Past(Local, u32, Cell),
}

#[derive(Clone, Copy, Default)]
struct Variable {
    known: Known,
    /// Goes up each time that the variable may have changed. That ends every `Same` that points at it.
    version: u32,
    /// It has passed a test for `none`.
    present: bool,
}

#[derive(Clone, Copy)]
enum Learnt {
    Value(Local),
    Presence(Local),
}

#[derive(Default)]
pub(super) struct Facts {
    variables: Vec<Variable>,
    /// What has been learnt so far, in order.
    log: Vec<Learnt>,
}

impl Facts {
    /// Makes room for more variables, and gives the number of the first.
    pub fn declare(&mut self, count: u32) -> u32 {
        let first = self.variables.len();
        self.variables.resize(first + count as usize, Variable::default());
        first as u32
    }

    /// How many variables there are.
    pub fn count(&self) -> u32 {
        self.variables.len() as u32
    }

    /// A number that changes whenever the variable may have.
    pub fn version(&self, local: Local) -> u32 {
        self.variables[local.0 as usize].version
    }

    /// The simplest node with the variable's value.
    pub fn get(&self, local: Local) -> Node {
        match self.variables[local.0 as usize].known {
            Known::Const(value) => Node::Const(value),
            Known::Same(other, version) if self.version(other) == version => Node::Get(other),
            _ => Node::Get(local),
        }
    }

    /// An address in the state, as a row and a constant if it is known to be so.
    ///
    /// A list then needs no variable of its own, and its cells are read like the other fields of its row.
    pub fn address(&self, node: Node) -> Node {
        if let Node::Get(local) = node
            && let Known::Past(row, version, cells) = self.variables[local.0 as usize].known
            && self.version(row) == version
        {
            return Node::Binary(Binary::Offset, Box::new(Node::Get(row)), Box::new(Node::Const(cells)));
        }
        node
    }

    pub fn set(&mut self, local: Local, value: &Node) {
        let known = match value {
            &Node::Const(value) => Known::Const(value),
            &Node::Get(other) => Known::Same(other, self.version(other)),
            Node::Binary(Binary::Offset, row, cells) => match (&**row, cells.constant()) {
                (&Node::Get(row), Some(cells @ 1..)) => Known::Past(row, self.version(row), cells),
                _ => Known::Nothing,
            },
            _ => Known::Nothing,
        };
        self.forget(local);
        self.variables[local.0 as usize].known = known;
        self.log.push(Learnt::Value(local));
    }

    /// Notes that the variable is not 0 from here on. Gives whether that is news.
    pub fn learn_present(&mut self, local: Local) -> bool {
        let variable = &mut self.variables[local.0 as usize];
        if variable.present {
            return false;
        }
        variable.present = true;
        self.log.push(Learnt::Presence(local));
        true
    }

    pub fn forget(&mut self, local: Local) {
        let variable = &mut self.variables[local.0 as usize];
        *variable = Variable { known: Known::Nothing, version: variable.version + 1, present: false };
    }

    /// The present moment, for [`Facts::forget_since`].
    pub fn now(&self) -> usize {
        self.log.len()
    }

    /// Forgets all that was learnt since `moment`. It stays in the log, for an outer branch to forget again.
    pub fn forget_since(&mut self, moment: usize) {
        for index in moment..self.log.len() {
            match self.log[index] {
                Learnt::Value(local) => self.forget(local),
                Learnt::Presence(local) => self.variables[local.0 as usize].present = false,
            }
        }
    }
}
