//! The Stage's thread pool.
//!
//! A phase of the tick is split into jobs that only read the Stage. Their results are then applied in row order, so
//! the outcome does not depend on the number of threads, or on which thread runs a job.

#[cfg(feature = "threads")]
use super::workers::Workers;
use crate::message::Error;

/// How many jobs run before their results are applied. It bounds the memory for results.
pub(crate) const BATCH: usize = 1024;
pub(super) const MAX_THREADS: usize = 256;

#[derive(Default)]
pub(crate) struct ThreadPool {
    /// The ticking thread works too.
    #[cfg(feature = "threads")]
    workers: Option<Workers>,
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
        Ok(Self { workers: Some(Workers::new(workers)) })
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
            return workers.share(jobs, chunk_size, work);
        }
        work(jobs);
    }

    /// Once they have had a job, the workers stay awake until this is dropped.
    pub(crate) fn keep_awake(&self) -> KeepAwake<'_> {
        KeepAwake(self)
    }
}

pub(crate) struct KeepAwake<'a>(
    #[cfg_attr(not(feature = "threads"), expect(dead_code))] &'a ThreadPool,
);

impl Drop for KeepAwake<'_> {
    fn drop(&mut self) {
        #[cfg(feature = "threads")]
        self.0.workers.iter().for_each(Workers::let_sleep);
    }
}
