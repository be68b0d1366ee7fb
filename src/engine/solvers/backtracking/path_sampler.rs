//! Uniform sampling by unranking: draw ranks below the path count, and enumerate up to each.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::factory::{SearchFactory, SearchOutput};
use super::parallel::PathBuffer;
use crate::engine::abort::Abort;
use crate::engine::algorithms::rank_sampler::RankSampler;
use crate::engine::solver::PathSource;
use crate::ir::Path;

/// One search serves samples of about this many cells in total, which bounds memory.
const MAX_BATCH_CELL_COUNT: u64 = 1 << 23;
/// The size of a stored path beyond its cells, in cells.
const PATH_OVERHEAD: u64 = 16;

pub struct PathSampler {
    factory: SearchFactory,
    rank_sampler: RankSampler,
    /// The samples that no batch has drawn yet.
    remaining_sample_count: u64,
    batch: std::vec::IntoIter<Path>,
    node_count: u64,
}

impl PathSampler {
    pub fn new(factory: SearchFactory, path_count: BigUint, sample_count: u64) -> Self {
        Self {
            rank_sampler: RankSampler::new(factory.config.seed, path_count),
            factory,
            remaining_sample_count: sample_count,
            batch: Vec::new().into_iter(),
            node_count: 0,
        }
    }

    fn draw_batch(&mut self) -> Result<Vec<Path>, Abort> {
        let max_path_size = self.factory.config.graph.get_cell_count() as u64 + PATH_OVERHEAD;
        let batch_size = self.remaining_sample_count.min(MAX_BATCH_CELL_COUNT / max_path_size + 1);
        self.remaining_sample_count -= batch_size;
        let ranks = std::iter::from_fn(|| self.rank_sampler.draw_rank()?.to_u64()).take(batch_size as usize);
        let mut indexed_ranks: Vec<(u64, usize)> = ranks.zip(0..).collect();
        indexed_ranks.sort_unstable();
        let mut batch = vec![Path::default(); indexed_ranks.len()];
        let mut search = self.factory.create_search(PathBuffer::new(u64::MAX), SearchOutput::Paths)?;
        let (mut path, mut next_rank) = (Path::default(), 0);
        for (rank, index) in indexed_ranks {
            while next_rank <= rank && search.advance_path(&mut path)? {
                next_rank += 1;
            }
            batch[index].clone_from(&path);
        }
        self.node_count += search.get_prefix_node_count();
        Ok(batch)
    }
}

impl PathSource for PathSampler {
    fn advance_path(&mut self, path: &mut Path) -> Result<bool, Abort> {
        if self.batch.as_slice().is_empty() {
            self.batch = self.draw_batch()?.into_iter();
        }
        Ok(self.batch.next().map(|sample| *path = sample).is_some())
    }

    fn get_node_count(&self) -> u64 {
        self.node_count
    }
}
