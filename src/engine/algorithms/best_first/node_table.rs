//! The tables in which a search records the best known path to each node. In all of them, zeroed memory
//! means "not reached", so a search touches only the pages of the nodes that it reaches.

use super::space::Node;

pub trait NodeTable {
    /// Records the path of `cost` through `parent` if it is better than the known one, and returns whether
    /// it was.
    fn relax_edge(&mut self, node: Node, parent: Node, cost: u64) -> bool;

    /// The predecessor of `node`, or `node` itself for a start; `None` if it has not been reached.
    fn get_parent(&self, node: Node) -> Option<Node>;

    /// `false` only if `relax_edge` would fail for this `cost`.
    #[inline]
    fn may_improve(&mut self, _node: Node, _cost: u64) -> bool {
        true
    }

    /// Whether the frontier entry that was pushed with `entry_cost` still needs expansion.
    #[inline]
    fn is_current(&self, _node: Node, _entry_cost: u64) -> bool {
        true
    }

    /// Records that `node` is being expanded, and returns the cost of its best known path.
    #[inline]
    fn close_node(&mut self, _node: Node, entry_cost: u64) -> u64 {
        entry_cost
    }
}

/// Keeps the first path to each node, as breadth-first search does. It grows with the space.
pub struct ParentTable {
    /// For each node, its parent plus one.
    parents: Vec<u32>,
}

impl ParentTable {
    pub fn new(node_count: usize) -> Self {
        Self { parents: vec![0; node_count] }
    }
}

impl NodeTable for ParentTable {
    #[inline(always)]
    fn relax_edge(&mut self, node: Node, parent: Node, _: u64) -> bool {
        let entry = get_or_grow(&mut self.parents, node);
        let is_new = *entry == 0;
        if is_new {
            *entry = parent + 1;
        }
        is_new
    }

    #[inline]
    fn get_parent(&self, node: Node) -> Option<Node> {
        self.parents.get(node as usize)?.checked_sub(1)
    }
}

/// Keeps the first minimum-cost path to each node. It grows with the space.
pub struct CostTable {
    /// For each node, the bitwise complement of its cost.
    inverted_costs: Vec<u64>,
    parent_table: ParentTable,
}

impl CostTable {
    pub fn new(node_count: usize) -> Self {
        Self { inverted_costs: vec![0; node_count], parent_table: ParentTable::new(node_count) }
    }

    pub fn into_parent_table(self) -> ParentTable {
        self.parent_table
    }
}

impl NodeTable for CostTable {
    #[inline(always)]
    fn relax_edge(&mut self, node: Node, parent: Node, cost: u64) -> bool {
        let inverted_cost = get_or_grow(&mut self.inverted_costs, node);
        let is_improvement = cost < !*inverted_cost;
        if is_improvement {
            *inverted_cost = !cost;
            *get_or_grow(&mut self.parent_table.parents, node) = parent + 1;
        }
        is_improvement
    }

    #[inline]
    fn get_parent(&self, node: Node) -> Option<Node> {
        self.parent_table.get_parent(node)
    }

    #[inline]
    fn may_improve(&mut self, node: Node, cost: u64) -> bool {
        cost < !*get_or_grow(&mut self.inverted_costs, node)
    }

    /// `entry_cost` is below the recorded cost if the entry's priority saturated.
    #[inline]
    fn is_current(&self, node: Node, entry_cost: u64) -> bool {
        entry_cost <= !self.inverted_costs[node as usize]
    }
}

/// A node's cost, parent and stamp. A tuple, unlike a struct, is allocated as zeroed pages.
type StampedEntry = (u64, Node, u32);

/// A table of fixed size for many searches, which is cleared in constant time. It reopens a closed node
/// whose cost decreases.
pub struct ReusableTable {
    entries: Vec<StampedEntry>,
    /// The stamp of an open node; a closed node has one more. Lower stamps belong to earlier searches.
    open_stamp: u32,
}

impl ReusableTable {
    pub const BYTES_PER_NODE: usize = size_of::<StampedEntry>();

    pub fn new(node_count: usize) -> Self {
        Self { entries: vec![(0, 0, 0); node_count], open_stamp: 2 }
    }

    pub fn clear(&mut self) {
        match self.open_stamp.checked_add(2) {
            Some(open_stamp) => self.open_stamp = open_stamp,
            None => *self = Self::new(self.entries.len()),
        }
    }

    /// The cost of the best known path to `node`.
    #[inline]
    pub fn get_cost(&self, node: Node) -> Option<u64> {
        let (cost, _, stamp) = self.entries[node as usize];
        (stamp >= self.open_stamp).then_some(cost)
    }
}

impl NodeTable for ReusableTable {
    #[inline(always)]
    fn relax_edge(&mut self, node: Node, parent: Node, cost: u64) -> bool {
        let is_improvement = self.get_cost(node).is_none_or(|known_cost| cost < known_cost);
        if is_improvement {
            self.entries[node as usize] = (cost, parent, self.open_stamp);
        }
        is_improvement
    }

    #[inline]
    fn get_parent(&self, node: Node) -> Option<Node> {
        let (_, parent, stamp) = self.entries[node as usize];
        (stamp >= self.open_stamp).then_some(parent)
    }

    #[inline]
    fn is_current(&self, node: Node, _: u64) -> bool {
        let (_, _, stamp) = self.entries[node as usize];
        stamp == self.open_stamp
    }

    #[inline]
    fn close_node(&mut self, node: Node, _: u64) -> u64 {
        let (cost, _, stamp) = &mut self.entries[node as usize];
        *stamp = self.open_stamp + 1;
        *cost
    }
}

/// The entry of `node`, after extending `table` with zeros if it is too short.
#[inline(always)]
fn get_or_grow<T: Copy + Default>(table: &mut Vec<T>, node: Node) -> &mut T {
    if node as usize >= table.len() {
        grow_table(table, node);
    }
    &mut table[node as usize]
}

/// Kept out of line, so that the callers stay small in the loop over edges.
#[cold]
#[inline(never)]
fn grow_table<T: Copy + Default>(table: &mut Vec<T>, node: Node) {
    table.resize(node as usize + 1024, T::default());
}
