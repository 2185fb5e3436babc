//! Stops common code from freeing its scratch space.
//!
//! Once short loops need no copy of their lists, a whole round takes a few hundred cells. Freeing them as it goes
//! would cost more than that is worth. All are freed when the host's call ends, and a call that runs out is
//! played again on the interpreter.

use crate::ir::Node;

pub(super) fn keep_scratch(node: &mut Node) {
    if matches!(node, Node::Release(mark) if mark.is_leaf()) {
        *node = Node::NOTHING;
    } else if !node.is_rare() {
        node.each_child_mut(keep_scratch);
    }
}
