//! A minimal perfect hash of the frontier states: each has a rank in one array, without gaps or keys.
//!
//! A state is a left half-word, a middle cell and a right half-word. The states with the same middle cell
//! and the same heights beside it form a matrix, with a row for each left half-word and a column for each
//! right half-word. A matrix is stored in tiles, one for each batch of rows and batch of columns, so that
//! a batch of either kind occupies few contiguous ranges.

use std::ops::Range;

use hashbrown::HashMap;

use super::motzkin_word::{MotzkinWord, Symbol, enumerate_words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Left,
    Right,
}

/// Every half-word on one side of the middle cell.
pub struct HalfWordTable {
    pub word_length: usize,
    /// Indexed by the height beside the middle cell.
    pub words: Vec<Vec<MotzkinWord>>,
    /// `batches[batch][height]` is a range of `words[height]`. A batch is closed under flipping brackets, so
    /// batches are independent while the other half is processed. The all-blank word comes first.
    pub batches: Vec<Vec<Range<usize>>>,
    /// `flipped_indices[height][n][word]` is the index of `word` in `words[height - 2]` after its `n`th
    /// unmatched bracket from the middle, counted from 0, is flipped to match the next one.
    pub flipped_indices: Vec<Vec<Vec<u32>>>,
}

impl HalfWordTable {
    fn new(half: Half, word_length: usize, outer_height: usize, min_batch_size: usize) -> Self {
        // The right table is built as the mirror image of a left table.
        let mut words = enumerate_words(word_length, outer_height);
        let get_sort_key = |bracket_mask: u32| (bracket_mask.count_ones(), bracket_mask);
        words.iter_mut().for_each(|words| words.sort_by_key(|word| get_sort_key(word.get_bracket_mask())));

        let mut sort_keys: Vec<_> = (0..1 << word_length).map(get_sort_key).collect();
        sort_keys.sort_unstable();
        let (mut batches, mut batch) = (Vec::new(), vec![0..0; words.len()]);
        for (index, &sort_key) in sort_keys.iter().enumerate() {
            for (range, words) in batch.iter_mut().zip(&words) {
                range.end = words.partition_point(|word| get_sort_key(word.get_bracket_mask()) <= sort_key);
            }
            if batch.iter().map(Range::len).sum::<usize>() >= min_batch_size || index + 1 == sort_keys.len() {
                batches.push(batch.clone());
                batch.iter_mut().for_each(|range| range.start = range.end);
            }
        }

        let word_indices: HashMap<MotzkinWord, u32> =
            words.iter().flat_map(|words| words.iter().copied().zip(0..)).collect();
        let find_flipped_index = |word: &MotzkinWord, unmatched_count| {
            let flipped = word.flip_mate((0..word_length).rev(), Symbol::Open, unmatched_count);
            word_indices[&flipped.expect("unmatched_count is less than the height of the word")]
        };
        let build_flip_tables = |height: usize| {
            (1..height)
                .map(|unmatched_count| {
                    words[height].iter().map(|word| find_flipped_index(word, unmatched_count)).collect()
                })
                .collect()
        };
        let flipped_indices = (0..words.len()).map(build_flip_tables).collect();
        if half == Half::Right {
            words.iter_mut().flatten().for_each(|word| *word = word.mirror_symbols(word_length));
        }
        Self { word_length, words, batches, flipped_indices }
    }

    pub fn get_words(&self, height: usize) -> &[MotzkinWord] {
        self.words.get(height).map_or(&[], Vec::as_slice)
    }

    /// The index of each word at `height`, with the batch range that contains it.
    pub fn iter_word_indices(&self, height: usize) -> impl Iterator<Item = (usize, &Range<usize>)> {
        let ranges = self.batches.iter().filter_map(move |ranges| ranges.get(height));
        ranges.flat_map(|range| range.clone().map(move |index| (index, range)))
    }

    /// Finds the half-word that `state` has from `first_column` on.
    fn find_word(
        &self,
        height: usize,
        state: MotzkinWord,
        first_column: usize,
    ) -> Option<(usize, &Range<usize>)> {
        let is_match = |word: MotzkinWord| {
            (0..self.word_length)
                .all(|index| word.get_symbol(index) == state.get_symbol(first_column + index))
        };
        self.iter_word_indices(height).find(|&(index, _)| is_match(self.words[height][index]))
    }
}

/// The states with one middle cell and one height on each side of it.
pub struct StateMatrix {
    /// `None` if the cell is saturated: it already has degree 2.
    pub middle_symbol: Option<Symbol>,
    pub left_height: usize,
    pub right_height: usize,
    pub first_rank: usize,
}

/// A row or a column of a [`StateMatrix`]: the states that share the middle cell and the *active* half-word,
/// and differ in the other, *passive* half-word.
pub struct StateBlock {
    pub passive_height: usize,
    /// The difference between consecutive ranks within a tile.
    pub stride: usize,
    base_rank: usize,
    range_start_factor: usize,
    range_length_factor: usize,
}

impl StateBlock {
    /// The rank of the state with the first half-word of `passive_range`, which is a batch range.
    #[inline]
    pub fn get_first_rank(&self, passive_range: &Range<usize>) -> usize {
        self.base_rank
            + self.range_start_factor * passive_range.start
            + self.range_length_factor * passive_range.len()
    }
}

pub struct PerfectHash {
    pub left: HalfWordTable,
    pub right: HalfWordTable,
    pub matrices: Vec<StateMatrix>,
    pub state_count: usize,
}

impl PerfectHash {
    pub fn new(width: usize, initial_height: usize, min_batch_size: usize) -> Self {
        let left = HalfWordTable::new(Half::Left, (width - 1) / 2, initial_height, min_batch_size);
        let right = HalfWordTable::new(Half::Right, width / 2, 0, min_batch_size);
        let (mut matrices, mut state_count) = (Vec::new(), 0);
        for left_height in 0..left.words.len().max(right.words.len()) + 1 {
            for middle_symbol in Symbol::ALL.map(Some).into_iter().chain([None]) {
                let height_change = middle_symbol.map_or(0, Symbol::get_height_change);
                if let Some(right_height) = left_height.checked_add_signed(height_change) {
                    matrices.push(StateMatrix {
                        middle_symbol,
                        left_height,
                        right_height,
                        first_rank: state_count,
                    });
                    state_count += left.get_words(left_height).len() * right.get_words(right_height).len();
                }
            }
        }
        Self { left, right, matrices, state_count }
    }

    /// The block of `matrix` for the active half-word at `index`, which is in the batch range `range`.
    pub fn locate_block(
        &self,
        matrix: &StateMatrix,
        active_half: Half,
        (index, range): (usize, &Range<usize>),
    ) -> StateBlock {
        let (column_count, offset) = (self.right.get_words(matrix.right_height).len(), index - range.start);
        match active_half {
            Half::Left => StateBlock {
                passive_height: matrix.right_height,
                stride: 1,
                base_rank: matrix.first_rank + range.start * column_count,
                range_start_factor: range.len(),
                range_length_factor: offset,
            },
            Half::Right => StateBlock {
                passive_height: matrix.left_height,
                stride: range.len(),
                base_rank: matrix.first_rank + offset,
                range_start_factor: column_count,
                range_length_factor: range.start,
            },
        }
    }

    /// The rank of a full-width word. This is a linear search, for the initial and final states only.
    pub fn find_rank(&self, state: MotzkinWord) -> usize {
        let middle_column = self.left.word_length;
        let find_in_matrix = |matrix: &StateMatrix| {
            let row = self.left.find_word(matrix.left_height, state, 0)?;
            let (column, range) = self.right.find_word(matrix.right_height, state, middle_column + 1)?;
            Some(self.locate_block(matrix, Half::Left, row).get_first_rank(range) + column - range.start)
        };
        let middle_symbol = Some(state.get_symbol(middle_column));
        let mut candidates = self.matrices.iter().filter(|matrix| matrix.middle_symbol == middle_symbol);
        candidates.find_map(find_in_matrix).expect("the brackets of state are balanced")
    }
}
