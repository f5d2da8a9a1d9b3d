//! The threads that help the ticking one.
//!
//! Waking a sleeping thread takes about as long as the jobs of one phase. So from a tick's first job to its end, the
//! workers look for jobs and do not sleep.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rayon_core::Yield;

/// How many pauses the ticking thread waits for the last jobs, before it goes to sleep.
const PATIENCE: usize = 200;

pub(super) struct Workers {
    pool: rayon_core::ThreadPool,
    /// Counts wakings and sleepings, so it is odd while they are awake.
    turn: Arc<AtomicU64>,
}

impl Workers {
    pub(super) fn new(pool: rayon_core::ThreadPool) -> Self {
        Self { pool, turn: Arc::default() }
    }

    pub(super) fn share<T: Send>(
        &self,
        jobs: &mut [T],
        chunk_size: usize,
        work: impl Fn(&mut [T]) + Sync,
    ) {
        self.wake();
        let chunks = Mutex::new(jobs.chunks_mut(chunk_size));
        let run_chunks = || std::iter::from_fn(|| chunks.lock().ok()?.next()).for_each(&work);
        let busy = AtomicUsize::new(self.pool.current_num_threads());
        self.pool.in_place_scope(|scope| {
            for _ in 0..self.pool.current_num_threads() {
                scope.spawn(|_| {
                    run_chunks();
                    busy.fetch_sub(1, Ordering::Relaxed);
                });
            }
            run_chunks();
            for _ in 0..PATIENCE {
                let is_done = busy.load(Ordering::Relaxed) == 0;
                pause();
                if is_done {
                    break;
                }
            }
        });
    }

    fn wake(&self) {
        let before = self.turn.fetch_or(1, Ordering::Relaxed);
        if before.is_multiple_of(2) {
            let turn = Arc::clone(&self.turn);
            self.pool.spawn_broadcast(move |_| {
                while turn.load(Ordering::Relaxed) == before + 1 {
                    if rayon_core::yield_now() != Some(Yield::Executed) {
                        pause();
                    }
                }
            });
        }
    }

    pub(super) fn let_sleep(&self) {
        self.turn.fetch_add(self.turn.load(Ordering::Relaxed) % 2, Ordering::Relaxed);
    }
}

/// About a microsecond, unless another thread needs the core.
fn pause() {
    (0..32).for_each(|_| std::hint::spin_loop());
    std::thread::yield_now();
}
