//! Union-find (disjoint sets) with path halving. The root of a set is its minimum element.

pub struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    pub fn new(element_count: usize) -> Self {
        Self { parents: (0..element_count).collect() }
    }

    /// Makes `element` a singleton. The other elements of its former set must be reset before their next use.
    #[inline]
    pub fn make_set(&mut self, element: usize) {
        self.parents[element] = element;
    }

    #[inline]
    pub fn find_root(&mut self, mut element: usize) -> usize {
        while self.parents[element] != element {
            self.parents[element] = self.parents[self.parents[element]];
            element = self.parents[element];
        }
        element
    }

    /// Returns whether `left` and `right` were in different sets.
    #[inline]
    pub fn union_sets(&mut self, left: usize, right: usize) -> bool {
        let (left_root, right_root) = (self.find_root(left), self.find_root(right));
        self.parents[left_root.max(right_root)] = left_root.min(right_root);
        left_root != right_root
    }
}
