//! Clocks, the counting allocator, and quantiles.

use std::alloc::System;
use std::time::Instant;

use clap::ValueEnum;
use cpu_time::ThreadTime;
use mockalloc::Mockalloc;

use crate::Fallible;

pub const TICKS_A_SECOND: u32 = 60;

/// It counts only inside [`heap`]. Elsewhere it costs the test of one thread-local flag.
#[global_allocator]
static ALLOCATOR: Mockalloc<System> = Mockalloc(System);

#[derive(Clone, Copy, ValueEnum)]
pub enum Clock {
    /// The time that passes
    Wall,
    /// The main thread's CPU time, which is steadier on a busy machine but blind to other threads
    Cpu,
}

impl Clock {
    pub fn seconds(self, work: impl FnOnce() -> Fallible<()>) -> Fallible<f64> {
        let elapsed = match self {
            Self::Wall => {
                let start = Instant::now();
                work()?;
                start.elapsed()
            }
            Self::Cpu => {
                let start = ThreadTime::try_now()?;
                work()?;
                start.try_elapsed()?
            }
        };
        Ok(elapsed.as_secs_f64())
    }
}

/// What some work did to the heap, on this thread.
pub struct Heap {
    pub bytes_kept: f64,
    pub allocations: f64,
}

pub fn heap<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<(T, Heap)> {
    let mut result = None;
    let counts = mockalloc::record_allocs(|| result = Some(work()));
    let bytes_kept = counts.mem_allocated() as f64 - counts.mem_freed() as f64;
    let value = result.ok_or("the counted work did not run")??;
    Ok((value, Heap { bytes_kept, allocations: counts.num_allocs() as f64 }))
}

/// The least sample that this share of them does not exceed: 0.5 for the median, 1 for the greatest.
pub fn quantile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * share).ceil() as usize).saturating_sub(1)]
}
