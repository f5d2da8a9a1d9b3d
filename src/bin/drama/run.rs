//! `drama run`.

use std::io::{self, Write};

use drama_princess::{Library, Stage};

use crate::args::Run;
use crate::failure::Failure;
use crate::output::Output;
use crate::schedule::Schedule;
use crate::story::Story;
use crate::{json, story, world};

/// How many whole ticks it takes to reach this time. The slack keeps 0.1 s at 30 a second from being 4.
pub fn ticks_until(seconds: f64, rate: f64) -> u64 {
    (seconds * rate - 1e-6).ceil() as u64
}

pub fn run(options: &Run) -> Result<(), Failure> {
    let library = Library::load(&options.world.path);
    let rate = options.rate.or(library.as_ref().ok().and_then(Library::rate)).unwrap_or(60.0);
    let schedule = options
        .commands
        .as_deref()
        .map_or(Ok(Schedule::default()), |path| Schedule::read(path, rate));
    let (library, mut schedule) = match (library.map_err(Failure::from), schedule) {
        (Err(Failure::Refused(first)), Err(Failure::Refused(second))) => {
            return Err(Failure::Refused([first, second].concat()));
        }
        (library, schedule) => (library?, schedule?),
    };
    let mut stage = world::stage(&options.world, &library, options.seed)?;
    let ticks = ticks_until(options.seconds, rate);
    let mut output = Output::new(ticks, rate);
    let mut story = Story::default();

    // A tick of no length hands over the scene's own spawns.
    stage.tick(0.0)?;
    if options.json {
        tell(&stage, &schedule, &mut output)?
    } else {
        story::opening(&stage, &mut output)?
    }
    let mut poses_told = 0.0;
    for tick in 0..ticks {
        schedule.due(tick).for_each(|command| stage.send(command));
        stage.tick_to((tick + 1) as f64 / rate)?;
        if options.json {
            tell(&stage, &schedule, &mut output)?
        } else {
            story.follow(&stage, &mut output)?
        }
        let poses_due = options.poses.map_or(0.0, |every| (stage.time() / every + 1e-6).floor());
        if std::mem::replace(&mut poses_told, poses_due) < poses_due {
            if options.json { json::poses(&stage, &mut output)? } else { story.poses(&stage) }
        }
        output.reached(tick + 1)?;
    }
    if options.json {
        json::end(&stage, &mut output)?;
    } else {
        story.close(&mut output)?;
        story::feelings(
            &world::stage(&options.world, &library, options.seed)?,
            &stage,
            &mut output,
        )?;
    }
    output.flush()?;
    // The progress bar must be gone before anything else is said.
    drop(output);
    if let (Some(path), left @ 1..) = (&options.commands, schedule.left()) {
        let (path, end) = (path.display(), options.seconds);
        writeln!(
            io::stderr(),
            "note: the run ended at {end} s, before {left} of the Commands in {path}"
        )
        .ok();
    }
    Ok(())
}

fn tell(stage: &Stage, schedule: &Schedule, output: &mut Output) -> io::Result<()> {
    stage
        .events()
        .iter()
        .try_for_each(|event| json::event(stage, event, schedule.id(event), output))
}
