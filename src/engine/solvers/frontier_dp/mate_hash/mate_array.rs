//! A frontier state: a mate array, bit-packed into `K` words.
//!
//! The low bits of word 0 hold the counters. After them, each frontier vertex has a slot whose code is
//! [`UNUSED`], [`CLOSED`], or, for an endpoint of a path fragment, the slot of its mate: the other endpoint.

/// The code of a vertex of degree 0.
pub const UNUSED: u64 = 0;
/// The code of a vertex that can take no more edges.
pub const CLOSED: u64 = 1;

/// The slot of a virtual vertex before the start and after the goal. Its field has no bits, so it reads as
/// [`UNUSED`] and ignores writes.
pub const TERMINAL_SLOT: u8 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MateArray<const K: usize>(pub [u64; K]);

/// The location of a slot in a [`MateArray`].
#[derive(Clone, Copy, Debug, Default)]
pub struct BitField {
    word_index: u8,
    shift: u8,
    mask: u8,
}

impl<const K: usize> MateArray<K> {
    /// The state of a complete path. In no other state are the counters' guard bits set.
    pub const ACCEPTING: Self = Self([u64::MAX; K]);

    #[inline(always)]
    pub fn is_accepting(&self) -> bool {
        self.0[0] == u64::MAX
    }

    /// Reads the state at the start of a table row.
    #[inline(always)]
    pub fn from_row(row: &[u64]) -> Self {
        Self(std::array::from_fn(|word_index| row[word_index]))
    }

    #[inline(always)]
    pub fn get_code(&self, field: BitField) -> u64 {
        self.0[usize::from(field.word_index) % K].wrapping_shr(field.shift.into()) & u64::from(field.mask)
    }

    #[inline(always)]
    pub fn set_code(&mut self, field: BitField, code: u64) {
        let changed_bits = (self.get_code(field) ^ code) & u64::from(field.mask);
        self.0[usize::from(field.word_index) % K] ^= changed_bits.wrapping_shl(field.shift.into());
    }

    #[inline(always)]
    pub fn compute_hash(&self) -> u64 {
        let mix_word =
            |hash: u64, word: &u64| (hash ^ word ^ (hash ^ word) >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0.iter().fold(0, mix_word)
    }
}

#[derive(Clone, Debug)]
pub struct MateLayout {
    /// Indexed by slot. With 256 entries, a `u8` index needs no bounds check.
    fields: [BitField; 256],
    pub word_count: usize,
    /// The bits that are in use in the last word.
    pub last_word_bit_count: u32,
    /// 1 if an endpoint's code includes the direction of its fragment, otherwise 0.
    pub direction_bit: u32,
}

impl MateLayout {
    pub fn new(counter_bits: u32, slot_count: usize, is_directed: bool) -> Self {
        let direction_bit = u32::from(is_directed);
        let field_bits = (((slot_count as u32 + 1) << direction_bit) + 1).ilog2() + 1;
        let mut layout =
            Self { fields: [BitField::default(); 256], word_count: 1, last_word_bit_count: 0, direction_bit };
        let mut shift = counter_bits;
        for field in &mut layout.fields[1..=slot_count] {
            if shift + field_bits > u64::BITS {
                (layout.word_count, shift) = (layout.word_count + 1, 0);
            }
            let mask = ((1u32 << field_bits) - 1) as u8;
            *field = BitField { word_index: layout.word_count as u8 - 1, shift: shift as u8, mask };
            shift += field_bits;
        }
        layout.last_word_bit_count = shift;
        layout
    }

    #[inline(always)]
    pub fn get_field(&self, slot: u8) -> BitField {
        self.fields[usize::from(slot)]
    }

    /// The code of an endpoint. It `is_head` if its fragment is directed toward it; an undirected layout
    /// ignores that.
    #[inline(always)]
    pub fn encode_endpoint(&self, mate_slot: u8, is_head: bool) -> u64 {
        2 + (u64::from(mate_slot) << self.direction_bit | u64::from(is_head) & u64::from(self.direction_bit))
    }

    #[inline(always)]
    pub fn decode_mate(&self, endpoint_code: u64) -> u8 {
        (endpoint_code.wrapping_sub(2) >> self.direction_bit) as u8
    }

    #[inline(always)]
    pub fn is_head(&self, endpoint_code: u64) -> bool {
        endpoint_code & u64::from(self.direction_bit) == 1
    }
}
