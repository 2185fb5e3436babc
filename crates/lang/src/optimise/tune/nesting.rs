//! Lets a function that counts towards the limits be copied into its callers.
//!
//! Fainting can cause fainting, so some small and common verbs are in a cycle of calls. The back ends count such a
//! call as it is made, so it must stay a call. This pass writes the counting into the body instead.

use super::build::set;
use crate::ir::{Function, Local, Node};

pub(super) fn count_in_body(function: &mut Function) {
    let result = Local(function.locals.max(function.params));
    function.locals = result.0 + 1;
    function.body = Node::Seq(vec![
        Node::Descend(function.site),
        Node::Charge(Box::new(Node::Const(1)), function.site),
        set(result, function.body.take()),
        Node::Ascend,
        Node::Get(result),
    ]);
}
