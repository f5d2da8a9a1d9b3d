//! Sharing out jobs that each begin by reading one actor's data.

use smallvec::SmallVec;

use super::env::Env;
use super::thread_pool::BATCH;
use crate::state::PREFETCH;

impl Env<'_> {
    /// As `share`, but a few jobs at a time are first given to `prefetch`, on the thread that runs them.
    pub(crate) fn share_prefetched<T: Send>(
        &self,
        jobs: &mut [T],
        prefetch: impl Fn(&[T]) + Sync,
        work: impl Fn(&Env, &mut T) + Sync,
    ) {
        let mut chunks: SmallVec<[_; BATCH / PREFETCH]> = jobs.chunks_mut(PREFETCH).collect();
        self.share(&mut chunks, 1, |env, chunk| {
            prefetch(chunk);
            chunk.iter_mut().for_each(|job| work(env, job));
        });
    }
}
