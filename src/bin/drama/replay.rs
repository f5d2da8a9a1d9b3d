//! `drama replay`.

use std::io::{self, BufWriter};

use drama_princess::Replay;

use crate::args;
use crate::failure::Failure;
use crate::printer::{Printer, note};

pub fn replay(options: &args::Replay) -> Result<(), Failure> {
    let (mut replay, file) = (Replay::open_from(&options.path)?, options.path.display());
    let (made_by, this) = (replay.version(), env!("CARGO_PKG_VERSION"));
    if made_by != this {
        note(format!(
            "{file} was made by version {made_by}, and this is {this}: the story may differ"
        ));
    }
    let (mut printer, mut output) =
        (Printer::new(options.json, options.all), BufWriter::new(io::stdout()));
    printer.open(replay.stage(), &mut output)?;
    let (mut ticks, mut difference, mut time) = (0_u64, None, 0.0);
    while replay.tick()? {
        ticks += 1;
        if std::mem::replace(&mut time, replay.stage().time()) > time {
            // The game has gone back to a save.
            printer.catch_up(&mut output)?;
        }
        difference = difference.or(replay.first_difference().map(|tick| (tick, time)));
        // Skip the spawns at time 0: the story's opening has already listed the actors.
        if options.json || time > 0.0 {
            printer.follow(replay.stage(), &Default::default(), &mut output)?;
        }
    }
    printer.close(None, replay.stage(), &mut output)?;
    if let Some((tick, time)) = difference {
        let message =
            format!("{file}: tick {tick}, which ends at {time:.3} s, is the first that differs");
        return Err(Failure::Refused(vec![message]));
    }
    note(format!("all {ticks} ticks are as they were recorded"));
    Ok(())
}
