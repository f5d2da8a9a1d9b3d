//! What a town keeps for each actor, and that actor's two props, after a simulated hour.

use drama_princess::{Library, Stage};

use super::town;
use crate::Fallible;
use crate::measure::heap;
use crate::options::{Options, Workload};
use crate::report::Row;

const SIZE: usize = 1000;
/// Coarse ticks, since this measures what an hour's story leaves behind and not how long it takes.
const TICKS_A_SECOND: u32 = 5;
/// The garden's cast, once over: a navmesh depends on the sizes of those who walk on it.
const FEW: usize = 10;

pub fn hour(options: &Options) -> Fallible<Vec<Row>> {
    options.sizes(&[SIZE]).into_iter().map(|size| live(size.max(2 * FEW))).collect()
}

fn live(size: usize) -> Fallible<Row> {
    eprintln!("hour: living it with {size} actors");
    let (library, stage) = bytes(|| town::library(size), 3600)?;
    // Taking these off sets the navmesh and the behaviours aside.
    let (bare_library, bare_stage) = bytes(|| town::deserted(size, FEW), 60)?;
    let each = |bytes| bytes / (size - FEW) as f64;
    let figures = vec![
        ("bytes_per_actor", each(library + stage - bare_library - bare_stage)),
        ("of_them_in_library", each(library - bare_library)),
    ];
    Ok(Row { workload: Workload::Hour, contender: "ours".into(), size, figures, hash: None })
}

/// Those of the Library, and those of a Stage after so many seconds.
fn bytes(load: impl FnOnce() -> Fallible<Library>, seconds: u32) -> Fallible<(f64, f64)> {
    let (library, loaded) = heap(load)?;
    let (_, lived) = heap(|| {
        let mut stage = Stage::new(&library, 0)?;
        for _ in 0..seconds * TICKS_A_SECOND {
            stage.tick(1.0 / f64::from(TICKS_A_SECOND))?;
        }
        Ok(stage)
    })?;
    Ok((loaded.bytes_kept, lived.bytes_kept))
}
