//! `drama run`.

use drama_princess::{Command, Stage, story};

use crate::args::Run;
use crate::failure::Failure;
use crate::output::Output;
use crate::output_files;
use crate::printer::{Printer, note};
use crate::report::Report;
use crate::run_options::{begin, read};
use crate::ticks::{ticks_elapsed, ticks_until};
use crate::watch::Watch;

pub fn run(options: &Run) -> Result<(), Failure> {
    let writes_files =
        [&options.save, &options.record, &options.report].into_iter().any(Option::is_some);
    if writes_files && options.watch && options.seconds.is_none() {
        let message = "`--save`, `--record` and `--report` write at the end, so with `--watch` they need `--for`";
        return Err(Failure::Refused(vec![message.to_owned()]));
    }
    let run_options = &options.run_options;
    let (library, mut schedule, rate) = read(run_options)?;
    if writes_files {
        output_files::check(options, &library)?;
    }
    let mut stage = begin(run_options, &library, true)?;
    stage.set_threads(options.threads)?;
    // The story gives the causes of feelings, which such a world keeps only when asked.
    if !options.json && library.deeds().next().is_none() {
        stage.send(Command::keep_decisions(true));
    }
    let start = (!options.json).then(|| begin(run_options, &library, false)).transpose()?;
    let mut watch =
        options.watch.then(|| Watch::new(&run_options.world.path, stage.time())).transpose()?;
    let is_only_told = !options.json && options.save.is_none() && options.record.is_none();
    let day = story::day_seconds(&library).filter(|_| is_only_told).map(|it| it.min(3600.0));
    let seconds = options.seconds.unwrap_or(if options.watch { 1e9 } else { day.unwrap_or(60.0) });
    let first = ticks_elapsed(&stage, rate);
    let ticks = ticks_until(seconds, rate);
    schedule.catch_up(&stage);
    let mut report = options.report.as_deref().map(|path| Report::begin(path, &stage, seconds));

    let (mut output, mut printer) = (
        Output::new(ticks, rate, writes_files),
        Printer::new(options.json, options.all || options.watch),
    );
    if options.record.is_some() {
        stage.start_recording();
    }
    if run_options.load.is_none() {
        // A tick with a `dt` of 0 emits the Events for the scene's initial spawns.
        stage.tick(0.0)?;
    }
    printer.open(&stage, &mut output)?;
    let poses_due =
        |stage: &Stage| options.poses.map_or(0.0, |every| (stage.time() / every + 1e-6).floor());
    for tick in first..first + ticks {
        let (end, poses_told) = ((tick + 1) as f64 / rate, poses_due(&stage));
        if let Some(watch) = &mut watch {
            printer.catch_up(&mut output)?;
            watch.wait_for(end, &mut stage);
        } else {
            output.reached(tick - first)?;
        }
        for command in schedule.due(tick) {
            printer.expect(&command);
            report.iter_mut().for_each(|report| report.recorder.expect(&command));
            stage.send(command);
        }
        stage.tick_to(end)?;
        report.iter_mut().for_each(|report| report.recorder.follow(&stage));
        printer.follow(&stage, &schedule.file, &mut output)?;
        if poses_told < poses_due(&stage) {
            printer.poses(&stage, &mut output)?;
        }
    }
    let told = printer.close(start.as_ref(), &stage, &mut output);
    // Remove the progress bar before anything else is printed.
    drop(output);
    options.save.iter().try_for_each(|path| stage.save_to(path))?;
    options.record.iter().try_for_each(|path| stage.recording_to(path))?;
    report.into_iter().try_for_each(|report| report.write(run_options, &stage))?;
    if let (Some(path), left @ 1..) = (&run_options.commands, schedule.left()) {
        let (path, end) = (path.display(), first as f64 / rate + seconds);
        note(format!("the run ended at {end} s, before {left} of the Commands in {path}"));
    }
    Ok(told?)
}
