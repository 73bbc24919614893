//! Sharing a long run of games or trials among the cores.
//!
//! Each batch has its own stream of the seed, and only whole numbers are added up. The result
//! therefore does not depend on how many cores there are.

use rayon::prelude::*;

use super::Chance;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Batches {
    pub(crate) seed: u64,
    /// How many games or trials there are in all.
    pub(crate) total: u64,
    /// How many there are in each batch but the last. A seed's result depends on this.
    pub(crate) size: u64,
}

pub(crate) struct Batch {
    pub(crate) chance: Chance,
    /// How many games or trials come before this batch.
    pub(crate) start: u64,
    pub(crate) length: u64,
}

impl Batches {
    /// Counts every batch and merges the counts, calling `progress` with each batch's length.
    pub(crate) fn count<T: Default + Send>(
        self,
        count_batch: impl Fn(Batch) -> T + Sync,
        merge: impl Fn(T, T) -> T + Send + Sync,
        progress: impl Fn(u64) + Sync,
    ) -> T {
        let count_and_report = |number| {
            let batch = self.batch(number);
            let length = batch.length;
            let counts = count_batch(batch);
            progress(length);
            counts
        };
        (0..self.number()).into_par_iter().map(count_and_report).reduce(T::default, merge)
    }

    /// Describes every batch, and emits the text in order. Only one batch for each core is held in
    /// memory at a time.
    pub(crate) fn describe<E>(
        self,
        describe_batch: impl Fn(Batch) -> Vec<u8> + Sync,
        mut emit: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let cores = rayon::current_num_threads();
        for first in (0..self.number()).step_by(cores) {
            let group = (first..self.number().min(first + cores as u64)).into_par_iter();
            let texts: Vec<_> = group.map(|number| describe_batch(self.batch(number))).collect();
            for text in &texts {
                emit(text)?;
            }
        }
        Ok(())
    }

    const fn number(self) -> u64 {
        self.total.div_ceil(self.size)
    }

    fn batch(self, number: u64) -> Batch {
        let start = number * self.size;
        let length = self.size.min(self.total - start);
        Batch { chance: Chance::stream(self.seed, number), start, length }
    }
}
