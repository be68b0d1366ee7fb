//! The transition tables for half a row, computed once for all rows.
//!
//! A transition in the active half or the middle cell changes at most one bracket of the passive half. So it
//! adds one whole [`StateBlock`] to another.

use hashbrown::HashMap;

use super::motzkin_word::MotzkinWord;
use super::motzkin_word::Symbol::{Blank, Close, Open};
use super::perfect_hash::{Half, HalfWordTable, PerfectHash, StateBlock};

/// The transitions at two horizontally adjacent cells, for either scan direction, as block indices.
///
/// A block is written here as the symbols of the two cells: `_` is a blank and `x` a bracket. In a
/// *saturated* block one cell has degree 2 and therefore no symbol: the current cell before the
/// transition, and the next cell after it.
#[derive(Default)]
pub struct TransitionTable {
    /// A fragment may be extended: the blocks saturated `x`, `_x` and `x_`.
    pub extensions: Vec<[u32; 3]>,
    /// A fragment may be created: the blocks saturated `_`, `__` and `()`.
    pub creations: Vec<[u32; 3]>,
    /// Two fragments may be joined: the target block saturated `_`, and the source block `xx`.
    pub joins: Vec<[u32; 2]>,
    /// The joins that flip a bracket of the passive half: the target, the source and that bracket's index.
    pub passive_joins: Vec<[u32; 3]>,
    /// The blocks with a bracket at the left cell, and those with a bracket at the right cell.
    pub endpoint_blocks: [Vec<u32>; 2],
    /// The block `()` with no other bracket, in which an edge between the cells closes a loop.
    pub closing_block: Option<u32>,
}

pub struct HalfRow<'a> {
    pub passive_words: &'a HalfWordTable,
    pub blocks: Vec<StateBlock>,
    /// For each pair of adjacent cells, from left to right.
    pub transitions: Vec<TransitionTable>,
    /// For the outermost cell, when it is the last of a row.
    pub row_end_transitions: TransitionTable,
}

/// Maps the word of the active half and the middle cell to its block.
#[derive(Default)]
struct BlockIndex {
    unsaturated_blocks: Vec<(MotzkinWord, u32)>,
    /// The key's flag is whether the block is saturated.
    blocks_by_word: HashMap<(MotzkinWord, bool), u32>,
}

impl<'a> HalfRow<'a> {
    pub fn new(hash: &'a PerfectHash, active_half: Half) -> Self {
        let is_left = active_half == Half::Left;
        let (active_words, passive_words) =
            if is_left { (&hash.left, &hash.right) } else { (&hash.right, &hash.left) };
        let word_length = active_words.word_length;
        let (mut blocks, mut index) = (Vec::new(), BlockIndex::default());
        for matrix in &hash.matrices {
            let (left, right) = (matrix.left_height, matrix.right_height);
            let (active_height, passive_height) = if is_left { (left, right) } else { (right, left) };
            if passive_words.get_words(passive_height).is_empty() {
                continue;
            }
            let locations = active_words.iter_word_indices(active_height);
            for (location, &half_word) in locations.zip(active_words.get_words(active_height)) {
                let word = match matrix.middle_symbol {
                    Some(symbol) if is_left => half_word.with_symbol(word_length, symbol),
                    Some(symbol) => half_word.prepend_symbol(symbol),
                    None => half_word,
                };
                index.unsaturated_blocks.extend(matrix.middle_symbol.map(|_| (word, blocks.len() as u32)));
                index.blocks_by_word.insert((word, matrix.middle_symbol.is_none()), blocks.len() as u32);
                blocks.push(hash.locate_block(matrix, active_half, location));
            }
        }
        let transitions =
            (0..word_length).map(|column| index.build_transitions(column, word_length + 1)).collect();
        let row_end_transitions = index.build_row_end_transitions(if is_left { 0 } else { word_length });
        Self { passive_words, blocks, transitions, row_end_transitions }
    }
}

impl BlockIndex {
    fn get_unsaturated_block(&self, word: MotzkinWord) -> u32 {
        self.blocks_by_word[&(word, false)]
    }

    fn get_saturated_block(&self, word: MotzkinWord, column: usize) -> u32 {
        self.blocks_by_word[&(word.remove_symbol(column), true)]
    }

    /// The transitions at `column` and `column + 1`, in words of `word_length` symbols.
    fn build_transitions(&self, column: usize, word_length: usize) -> TransitionTable {
        let mut table = TransitionTable::default();
        for &(word, block) in &self.unsaturated_blocks {
            let get_block_with = |left, right| {
                self.get_unsaturated_block(word.with_symbol(column, left).with_symbol(column + 1, right))
            };
            let get_joined_block =
                |word: MotzkinWord| self.get_saturated_block(word.with_symbol(column + 1, Blank), column);
            let mut add_join = |flip_result| match flip_result {
                Ok(flipped) => table.joins.push([get_joined_block(flipped), block]),
                Err(unmatched_count) => {
                    table.passive_joins.push([get_joined_block(word), block, unmatched_count as u32 - 1])
                }
            };
            match (word.get_symbol(column), word.get_symbol(column + 1)) {
                (Blank, Blank) => table.creations.push([
                    self.get_saturated_block(word, column),
                    block,
                    get_block_with(Open, Close),
                ]),
                (Blank, bracket) => table.extensions.push([
                    self.get_saturated_block(word, column),
                    block,
                    get_block_with(bracket, Blank),
                ]),
                (Close, Open) => add_join(Ok(word)),
                (Open, Open) => add_join(word.flip_mate(column + 2..word_length, Close, 1)),
                (Close, Close) => add_join(word.flip_mate((0..column).rev(), Open, 1)),
                (Open, Close) if word.get_bracket_mask().count_ones() == 2 => {
                    table.closing_block = Some(block)
                }
                (Open, Close) | (_, Blank) => {}
            }
            for (blocks, column) in table.endpoint_blocks.iter_mut().zip(column..) {
                blocks.extend((word.get_symbol(column) != Blank).then_some(block));
            }
        }
        table
    }

    /// The last cell of a row has no next cell, so the `()` entry of each creation is an unused placeholder.
    fn build_row_end_transitions(&self, column: usize) -> TransitionTable {
        let mut table = TransitionTable::default();
        for &(word, block) in &self.unsaturated_blocks {
            match word.get_symbol(column) {
                Blank => table.creations.push([self.get_saturated_block(word, column), block, block]),
                Open | Close => table.endpoint_blocks.iter_mut().for_each(|blocks| blocks.push(block)),
            }
        }
        table
    }
}
