//! The Stage's thread pool.
//!
//! A phase of the tick is split into jobs that only read the Stage. Their results are then applied in row order, so
//! the outcome does not depend on the number of threads, or on which thread runs a job.

#[cfg(feature = "threads")]
use std::sync::Mutex;

use crate::message::Error;

/// How many jobs run before their results are applied. It bounds the memory for results.
pub(crate) const BATCH: usize = 1024;
pub(super) const MAX_THREADS: usize = 256;

#[derive(Default)]
pub(crate) struct ThreadPool {
    /// The ticking thread works too.
    #[cfg(feature = "threads")]
    workers: Option<rayon_core::ThreadPool>,
}

impl ThreadPool {
    pub(crate) fn new(threads: usize) -> Result<Self, Error> {
        match threads {
            1 => Ok(Self::default()),
            2..=MAX_THREADS => Self::with_workers(threads - 1),
            _ => Err(Error::invalid(format!(
                "a Stage runs on 1 to {MAX_THREADS} threads, not {threads}"
            ))),
        }
    }

    #[cfg(feature = "threads")]
    fn with_workers(count: usize) -> Result<Self, Error> {
        let builder = rayon_core::ThreadPoolBuilder::new().num_threads(count);
        let built = builder.thread_name(|number| format!("drama-{number}")).build();
        let workers = built
            .map_err(|error| Error::not_now(format!("no thread could be started: {error}")))?;
        Ok(Self { workers: Some(workers) })
    }

    #[cfg(not(feature = "threads"))]
    fn with_workers(_: usize) -> Result<Self, Error> {
        Err(Error::invalid("more than one thread needs the feature `threads`"))
    }

    /// Gives chunks of `chunk_size` jobs to whichever thread is free.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    pub(super) fn share<T: Send>(
        &self,
        jobs: &mut [T],
        chunk_size: usize,
        work: impl Fn(&mut [T]) + Sync,
    ) {
        #[cfg(feature = "threads")]
        if let Some(workers) = self.workers.as_ref().filter(|_| jobs.len() > 2 * chunk_size) {
            let chunks = Mutex::new(jobs.chunks_mut(chunk_size));
            let run_chunks = || std::iter::from_fn(|| chunks.lock().ok()?.next()).for_each(&work);
            return workers.in_place_scope(|scope| {
                (0..workers.current_num_threads()).for_each(|_| scope.spawn(|_| run_chunks()));
                run_chunks();
            });
        }
        work(jobs);
    }
}
