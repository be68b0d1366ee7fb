//! The events of a best-first search.

use super::space::Node;

/// Receives each expansion, followed by the pushes that it causes. It cannot change the search.
pub trait Observer<S> {
    /// If `false`, the search may delay pushes until after later expansions.
    const IS_ENABLED: bool = true;

    /// `node` enters the frontier on a path of `cost` through `parent`, which equals `node` for a start.
    fn observe_push(&mut self, space: &S, node: Node, parent: Node, cost: u64, estimate: u64);

    /// `node` has left the frontier, and its successors are about to be generated.
    fn observe_expansion(&mut self, space: &S, node: Node, cost: u64);
}

/// Ignores all events, and compiles to nothing.
pub struct NullObserver;

impl<S> Observer<S> for NullObserver {
    const IS_ENABLED: bool = false;

    #[inline]
    fn observe_push(&mut self, _: &S, _: Node, _: Node, _: u64, _: u64) {}

    #[inline]
    fn observe_expansion(&mut self, _: &S, _: Node, _: u64) {}
}
