//! An approximate bucket queue: a frontier for A* to one goal, much faster than an exact heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::frontier::Frontier;
use super::space::Node;

const BUCKET_COUNT: u64 = 64;

/// A priority and a node.
type Entry = (u64, Node);

/// Priorities that differ only in their low `WIDTH_BITS` bits share a bucket. Buckets are popped in
/// ascending order, each in LIFO order, so a node may be settled again at a lower cost.
///
/// The goal is never popped. The queue is exhausted when no entry can improve on the best path to the goal,
/// which the node table then holds. Priorities must not overflow.
pub struct BucketQueue<const WIDTH_BITS: u32> {
    /// A ring buffer of the buckets from `current_bucket` on.
    buckets: [Vec<Entry>; BUCKET_COUNT as usize],
    /// A bit for each bucket that may be nonempty, counted from `current_bucket`.
    occupancy_mask: u64,
    /// The entries beyond the ring buffer.
    overflow: BinaryHeap<Reverse<Entry>>,
    current_bucket: u64,
    goal: Node,
    /// The cost of the best path to `goal` so far.
    upper_bound: u64,
}

impl<const WIDTH_BITS: u32> BucketQueue<WIDTH_BITS> {
    pub fn new() -> Self {
        Self {
            buckets: std::array::from_fn(|_| Vec::new()),
            occupancy_mask: 0,
            overflow: BinaryHeap::new(),
            current_bucket: 0,
            goal: 0,
            upper_bound: 0,
        }
    }

    /// Empties the queue for a search to `goal`. Must be called before each search.
    pub fn reset_for_goal(&mut self, goal: Node) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.overflow.clear();
        (self.occupancy_mask, self.current_bucket, self.goal, self.upper_bound) = (0, 0, goal, u64::MAX);
    }

    #[inline]
    fn insert_entry(&mut self, entry: Entry) {
        let bucket = entry.0 >> WIDTH_BITS;
        if bucket - self.current_bucket < BUCKET_COUNT {
            self.buckets[(bucket % BUCKET_COUNT) as usize].push(entry);
            self.occupancy_mask |= 1 << (bucket - self.current_bucket);
        } else {
            self.overflow.push(Reverse(entry));
        }
    }

    /// Advances to the next nonempty bucket. `None` if there is none.
    fn advance_bucket(&mut self) -> Option<()> {
        self.occupancy_mask &= !1;
        if self.occupancy_mask == 0 {
            let Reverse((priority, _)) = self.overflow.peek()?;
            self.current_bucket = priority >> WIDTH_BITS;
        } else {
            self.current_bucket += u64::from(self.occupancy_mask.trailing_zeros());
            self.occupancy_mask >>= self.occupancy_mask.trailing_zeros();
        }
        while let Some(&Reverse(entry)) = self.overflow.peek()
            && entry.0 >> WIDTH_BITS < self.current_bucket + BUCKET_COUNT
        {
            self.overflow.pop();
            self.insert_entry(entry);
        }
        Some(())
    }
}

impl<const WIDTH_BITS: u32> Frontier for BucketQueue<WIDTH_BITS> {
    #[inline(always)]
    fn push(&mut self, node: Node, cost: u64, estimate: u64) {
        if node == self.goal {
            self.upper_bound = cost;
        } else {
            self.insert_entry((cost + estimate, node));
        }
    }

    #[inline]
    fn pop(&mut self, is_current: impl Fn(Node, u64) -> bool) -> Option<(Node, u64)> {
        while self.current_bucket << WIDTH_BITS < self.upper_bound {
            match self.buckets[(self.current_bucket % BUCKET_COUNT) as usize].pop() {
                Some((priority, node)) if priority < self.upper_bound && is_current(node, priority) => {
                    return Some((node, priority));
                }
                Some(_) => {}
                None => self.advance_bucket()?,
            }
        }
        None
    }
}
