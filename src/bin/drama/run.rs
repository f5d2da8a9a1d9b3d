//! `drama run`.

use drama_princess::{Library, Stage};

use crate::args::Run;
use crate::failure::Failure;
use crate::output::Output;
use crate::schedule::Schedule;
use crate::telling::{Telling, note};
use crate::watch::Watch;
use crate::world;

/// How many whole ticks it takes to reach this time. The slack keeps 0.1 s at 30 a second from being 4.
pub fn ticks_until(seconds: f64, rate: f64) -> u64 {
    (seconds * rate - 1e-6).ceil() as u64
}

pub fn run(options: &Run) -> Result<(), Failure> {
    let writes_files = options.save.is_some() || options.record.is_some();
    if writes_files && options.watch && options.seconds.is_none() {
        let message =
            "`--save` and `--record` write at the end, so with `--watch` they need `--for`";
        return Err(Failure::Refused(vec![message.to_owned()]));
    }
    let (library, mut schedule, rate) = read(options)?;
    let mut stage = begin(options, &library, true)?;
    stage.set_threads(options.threads)?;
    let start = (!options.json).then(|| begin(options, &library, false)).transpose()?;
    let mut watch =
        options.watch.then(|| Watch::new(&options.world.path, stage.time())).transpose()?;
    let seconds = options.seconds.unwrap_or(if options.watch { 1e9 } else { 60.0 });
    let first = (stage.time() * rate + 1e-6).floor() as u64;
    let ticks = ticks_until(seconds, rate);
    schedule.catch_up(&stage);

    let (mut output, mut telling) =
        (Output::new(ticks, rate, writes_files), Telling::new(options.json));
    if options.record.is_some() {
        stage.start_recording();
    }
    if options.load.is_none() {
        // A tick of no length hands over the scene's own spawns.
        stage.tick(0.0)?;
    }
    telling.open(&stage, &mut output)?;
    let poses_due =
        |stage: &Stage| options.poses.map_or(0.0, |every| (stage.time() / every + 1e-6).floor());
    for tick in first..first + ticks {
        let (end, poses_told) = ((tick + 1) as f64 / rate, poses_due(&stage));
        if let Some(watch) = &mut watch {
            telling.catch_up(&mut output)?;
            watch.wait_for(end, &mut stage);
        } else {
            output.reached(tick - first)?;
        }
        schedule.due(tick).for_each(|command| stage.send(command));
        stage.tick_to(end)?;
        telling.follow(&stage, &schedule, &mut output)?;
        if poses_told < poses_due(&stage) {
            telling.poses(&stage, &mut output)?;
        }
    }
    let told = telling.close(start.as_ref(), &stage, &mut output);
    // The progress bar must be gone before anything else is said.
    drop(output);
    options.save.iter().try_for_each(|path| stage.save_to(path))?;
    options.record.iter().try_for_each(|path| stage.recording_to(path))?;
    if let (Some(path), left @ 1..) = (&options.commands, schedule.left()) {
        let (path, end) = (path.display(), first as f64 / rate + seconds);
        note(format!("the run ended at {end} s, before {left} of the Commands in {path}"));
    }
    Ok(told?)
}

/// Lists the mistakes of the world and of the Commands together. Also gives the tick rate.
fn read(options: &Run) -> Result<(Library, Schedule, f64), Failure> {
    let library = Library::load(&options.world.path);
    let rate = options.rate.or(library.as_ref().ok().and_then(Library::rate)).unwrap_or(60.0);
    let schedule = options.commands.as_deref().map(|path| Schedule::read(path, rate));
    match (library.map_err(Failure::from), schedule.unwrap_or(Ok(Schedule::default()))) {
        (Err(Failure::Refused(first)), Err(Failure::Refused(second))) => {
            Err(Failure::Refused([first, second].concat()))
        }
        (library, schedule) => Ok((library?, schedule?, rate)),
    }
}

fn begin(options: &Run, library: &Library, tells_losses: bool) -> Result<Stage, Failure> {
    let mut stage = world::stage(&options.world, library, options.seed)?;
    if let Some(path) = &options.load {
        stage.load_from(path)?.into_iter().filter(|_| tells_losses).for_each(note);
    }
    Ok(stage)
}
