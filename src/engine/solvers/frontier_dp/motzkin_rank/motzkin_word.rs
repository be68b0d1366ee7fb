//! Motzkin words: strings of blanks and brackets, in which a matching pair of brackets marks the two
//! endpoints of a path fragment. The *height* at a position is the number of unmatched opening brackets.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Blank,
    Open,
    Close,
}

impl Symbol {
    pub const ALL: [Self; 3] = [Self::Blank, Self::Open, Self::Close];

    pub fn get_height_change(self) -> isize {
        match self {
            Self::Blank => 0,
            Self::Open => 1,
            Self::Close => -1,
        }
    }
}

/// A substring of a Motzkin word, with index 0 in the lowest bit. The length is not stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MotzkinWord {
    open_bits: u32,
    close_bits: u32,
}

impl MotzkinWord {
    pub fn get_symbol(self, index: usize) -> Symbol {
        Symbol::ALL[((self.open_bits >> index & 1) + 2 * (self.close_bits >> index & 1)) as usize]
    }

    pub fn with_symbol(self, index: usize, symbol: Symbol) -> Self {
        let assign_bit = |bits: u32, bracket| bits & !(1 << index) | u32::from(symbol == bracket) << index;
        Self {
            open_bits: assign_bit(self.open_bits, Symbol::Open),
            close_bits: assign_bit(self.close_bits, Symbol::Close),
        }
    }

    /// Removes the symbol at `index`, and shifts the later symbols down by one.
    pub fn remove_symbol(self, index: usize) -> Self {
        self.map_bits(|bits| bits & ((1 << index) - 1) | bits >> (index + 1) << index)
    }

    pub fn prepend_symbol(self, symbol: Symbol) -> Self {
        self.map_bits(|bits| bits << 1).with_symbol(0, symbol)
    }

    fn map_bits(self, transform: impl Fn(u32) -> u32) -> Self {
        Self { open_bits: transform(self.open_bits), close_bits: transform(self.close_bits) }
    }

    /// A bit for each position that is not blank.
    pub fn get_bracket_mask(self) -> u32 {
        self.open_bits | self.close_bits
    }

    /// Scans `indices` until `unmatched_count` brackets have been matched by a `mate` symbol, and flips
    /// the last of those mates. The error is the number of brackets that remain unmatched.
    pub fn flip_mate(
        self,
        indices: impl Iterator<Item = usize>,
        mate: Symbol,
        mut unmatched_count: usize,
    ) -> Result<Self, usize> {
        for index in indices {
            let change = -self.get_symbol(index).get_height_change() * mate.get_height_change();
            unmatched_count = unmatched_count.wrapping_add_signed(change);
            if unmatched_count == 0 {
                return Ok(
                    self.with_symbol(index, if mate == Symbol::Open { Symbol::Close } else { Symbol::Open })
                );
            }
        }
        Err(unmatched_count)
    }

    /// Reverses the first `length` symbols and flips each bracket.
    pub fn mirror_symbols(self, length: usize) -> Self {
        let flipped = Self { open_bits: self.close_bits, close_bits: self.open_bits };
        flipped.map_bits(|bits| bits.reverse_bits().unbounded_shr(32 - length as u32))
    }
}

/// All words of `length` symbols that start at `initial_height`, indexed by their final height.
pub fn enumerate_words(length: usize, initial_height: usize) -> Vec<Vec<MotzkinWord>> {
    let mut words_by_height = vec![Vec::new(); initial_height + 1];
    words_by_height[initial_height].push(MotzkinWord::default());
    for index in 0..length {
        let mut extended = vec![Vec::new(); words_by_height.len() + 1];
        for (height, words) in words_by_height.iter().enumerate() {
            for symbol in Symbol::ALL {
                if let Some(height) = height.checked_add_signed(symbol.get_height_change()) {
                    extended[height].extend(words.iter().map(|word| word.with_symbol(index, symbol)));
                }
            }
        }
        words_by_height = extended;
    }
    words_by_height
}

/// The number of frontier states: the words from `initial_height` to height 0 with `width` symbols, plus
/// those with one fewer, in which the current cell is saturated. Infinite if `width` exceeds 64.
pub fn count_frontier_states(width: usize, initial_height: usize) -> f64 {
    if width > 64 {
        return f64::INFINITY;
    }
    // `counts[height + 1]` is the number of words of the current length from `height` to 0.
    let mut counts = [0.0; 68];
    counts[1] = 1.0;
    let mut previous = counts;
    for _ in 0..width {
        previous = counts;
        (1..67).for_each(|index| counts[index] = previous[index - 1] + previous[index] + previous[index + 1]);
    }
    counts[initial_height + 1] + previous[initial_height + 1]
}
