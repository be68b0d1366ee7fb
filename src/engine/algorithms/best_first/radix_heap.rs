//! A radix heap: a monotone priority queue, and the frontier of Dijkstra's algorithm and A*.

use super::frontier::Frontier;
use super::space::{Node, add_costs};

const DIGIT_BITS: u32 = 6;
const DIGIT_COUNT: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
const RADIX: usize = 1 << DIGIT_BITS;
/// An emptied bucket of greater capacity is freed, since otherwise each would retain its peak size.
const MAX_RETAINED_CAPACITY: usize = 1 << 12;

/// An entry's bucket is given by the highest digit in which its priority differs from `min_priority`, and
/// by the value of that digit. A push takes constant time, and an entry moves at most once per digit.
/// Entries of equal priority are popped in insertion order.
pub struct RadixHeap {
    /// The priority of the current batch. No lower priority may be pushed.
    min_priority: u64,
    batch: Vec<Node>,
    /// The number of nodes of `batch` that have been popped.
    popped_count: usize,
    /// The entries that differ at most in the lowest digit. The bucket index implies their priority.
    low_buckets: [Vec<Node>; RADIX],
    high_buckets: Vec<Vec<(u64, Node)>>,
    /// For each digit, a bit for each bucket that may be nonempty.
    occupancy_masks: [u64; DIGIT_COUNT],
}

impl RadixHeap {
    pub fn new() -> Self {
        Self {
            min_priority: 0,
            batch: Vec::new(),
            popped_count: 0,
            low_buckets: std::array::from_fn(|_| Vec::new()),
            high_buckets: vec![Vec::new(); DIGIT_COUNT * RADIX],
            occupancy_masks: [0; DIGIT_COUNT],
        }
    }

    #[inline]
    fn insert_entry(&mut self, priority: u64, node: Node) {
        debug_assert!(priority >= self.min_priority);
        if priority ^ self.min_priority < RADIX as u64 {
            self.low_buckets[priority as usize % RADIX].push(node);
            self.occupancy_masks[0] |= 1 << (priority as usize % RADIX);
        } else {
            let digit = (priority ^ self.min_priority).ilog2() / DIGIT_BITS;
            let value = (priority >> (digit * DIGIT_BITS)) as usize % RADIX;
            self.high_buckets[digit as usize * RADIX + value].push((priority, node));
            self.occupancy_masks[digit as usize] |= 1 << value;
        }
    }

    /// Replaces `batch` with all entries of minimum priority. `None` if the heap is empty.
    #[inline]
    fn load_batch(&mut self) -> Option<()> {
        self.batch.clear();
        self.popped_count = 0;
        while self.low_buckets[self.min_priority as usize % RADIX].is_empty() {
            self.raise_min_priority()?;
        }
        std::mem::swap(&mut self.batch, &mut self.low_buckets[self.min_priority as usize % RADIX]);
        Some(())
    }

    /// Advances to the lowest nonempty bucket, and redistributes it if it is a high bucket.
    fn raise_min_priority(&mut self) -> Option<()> {
        self.occupancy_masks[0] &= !(1 << (self.min_priority as usize % RADIX));
        let digit = self.occupancy_masks.iter().position(|&mask| mask != 0)?;
        let value = self.occupancy_masks[digit].trailing_zeros() as usize;
        if digit == 0 {
            self.min_priority = self.min_priority / RADIX as u64 * RADIX as u64 + value as u64;
            return Some(());
        }
        self.occupancy_masks[digit] &= !(1 << value);
        let mut entries = std::mem::take(&mut self.high_buckets[digit * RADIX + value]);
        self.min_priority = entries.iter().map(|&(priority, _)| priority).min()?;
        entries.drain(..).for_each(|(priority, node)| self.insert_entry(priority, node));
        if entries.capacity() <= MAX_RETAINED_CAPACITY {
            self.high_buckets[digit * RADIX + value] = entries;
        }
        Some(())
    }
}

impl Frontier for RadixHeap {
    const IS_BATCHED: bool = true;

    #[inline]
    fn push(&mut self, node: Node, cost: u64, estimate: u64) {
        self.insert_entry(add_costs(cost, estimate), node);
    }

    #[inline]
    fn pop(&mut self, is_current: impl Fn(Node, u64) -> bool) -> Option<(Node, u64)> {
        while self.is_batch_exhausted() {
            self.load_batch()?;
            // An entry of minimum priority cannot become stale later, so one pass filters the batch.
            let priority = self.min_priority;
            self.batch.retain(|&node| is_current(node, priority));
        }
        self.popped_count += 1;
        Some((self.batch[self.popped_count - 1], self.min_priority))
    }

    #[inline]
    fn is_batch_exhausted(&self) -> bool {
        self.popped_count >= self.batch.len()
    }
}
