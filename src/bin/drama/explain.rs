//! `drama explain`.

use std::io::Write;

use drama_princess::explain::GoalEnding;
use drama_princess::{Actor, Command, ErrorKind, Goal, Source, Stage, json};

use crate::args::Explain;
use crate::failure::Failure;
use crate::output::Output;
use crate::run_options::{begin, read};
use crate::text::printable;
use crate::ticks::{ticks_elapsed, ticks_until};

pub fn explain(options: &Explain) -> Result<(), Failure> {
    let (library, mut schedule, rate) = read(&options.run_options)?;
    let mut stage = begin(&options.run_options, &library, true)?;
    let (first, actor) = (ticks_elapsed(&stage, rate), options.actor.as_str());
    let end = options.at.map_or(first, |at| ticks_until(at, rate));
    if end < first {
        let message = format!("`--at` is before the save, which is at {} s", stage.time());
        return Err(Failure::Refused(vec![message]));
    }
    schedule.catch_up(&stage);
    stage.send(Command::keep_decisions(true));
    let mut endings = Vec::new();
    let mut output = Output::new(end - first, rate, false);
    for tick in first..end {
        output.reached(tick - first)?;
        schedule.due(tick).for_each(|command| stage.send(command));
        stage.tick_to((tick + 1) as f64 / rate)?;
        let is_wanted =
            |it: &&GoalEnding| it.cause.is_some() && stage.name(it.actor) == Some(actor);
        endings
            .extend(stage.endings().iter().filter(is_wanted).map(|it| (stage.time(), it.clone())));
    }
    if options.ended {
        // An actor that has despawned still has a past.
        if endings.is_empty() {
            stage.actor(actor)?;
        }
        if endings.is_empty() && !options.json {
            writeln!(output, "No Goal of {} has ended early.", printable(actor))?;
        }
        for (time, it) in &endings {
            writeln!(
                output,
                "{}",
                if options.json { ending_as_json(*time, actor, it) } else { it.to_string() }
            )?;
        }
        return Ok(output.flush()?);
    }
    if let Some(toward) = &options.toward {
        let opinion = stage.explain_feeling(actor, toward.as_str())?;
        let text = if options.json { json::opinion(&stage, &opinion) } else { opinion.to_string() };
        writeln!(output, "{text}")?;
        return Ok(output.flush()?);
    }
    let mut now = doing(&stage, &stage.actor(actor)?) + &clocks(&stage);
    // Several can end in one tick.
    for (_, ending) in endings.iter().filter(|it| Some(it.0) == endings.last().map(|last| last.0)) {
        now += &format!("{ending}.\n");
    }
    let asked =
        if options.last { stage.last_decision(actor).cloned() } else { stage.explain(actor) };
    let explanation = asked.map_err(|error| match error.kind() {
        ErrorKind::NotNow => Failure::Refused(vec![format!(
            "`{actor}` has made no decision in this run by {:.3} s",
            stage.time()
        )]),
        _ => error.into(),
    })?;
    if options.json {
        writeln!(output, "{}", json::explanation(&stage, &explanation))?;
    } else {
        writeln!(output, "{now}{explanation}")?;
    }
    Ok(output.flush()?)
}

fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

fn ending_as_json(time: f64, actor: &str, ending: &GoalEnding) -> String {
    let line = serde_json::json!({
        "t": rounded(time),
        "event": "ending",
        "actor": actor,
        "behaviour": ending.behaviour.as_str(),
        "object": ending.object_name.as_deref(),
        "layer": ending.layer.as_deref(),
        "outcome": ending.outcome.as_str(),
        "reason": ending.reason.map(|reason| reason.as_str()),
        "cause": ending.cause,
    });
    line.to_string()
}

/// A line with what the scene's clocks show, if it has any.
fn clocks(stage: &Stage) -> String {
    let reading = |name| {
        let minutes = (stage.clock(name)? * 60.0 + 1e-6) as u64;
        Some(format!("{name} {}:{:02}", minutes / 60, minutes % 60))
    };
    let readings: Vec<_> = stage.library().clocks().filter_map(reading).collect();
    if readings.is_empty() {
        String::new()
    } else {
        printable(&format!("Clocks: {}.", readings.join(", "))) + "\n"
    }
}

/// A line for each of the actor's Goals. An Explanation alone would not show an order, an invitation or a cut-scene.
fn doing(stage: &Stage, actor: &Actor) -> String {
    let now = actor.goal().map_or("no Goal".to_owned(), |goal| describe(stage, goal));
    let layers =
        actor.layers().map(|it| format!("In the layer {}: {}", it.name, describe(stage, it.goal)));
    let aside = actor.suspended_goals().map(|goal| format!("Put aside: {}", describe(stage, goal)));
    let lines = [format!("Now: {now}")].into_iter().chain(layers).chain(aside);
    lines.map(|line| printable(&line) + ".\n").collect()
}

fn describe(stage: &Stage, goal: Goal) -> String {
    let object = goal.object.and_then(|id| stage.name(id));
    let with = object.map(|name| format!(" ({name})")).unwrap_or_default();
    let why = match goal.source {
        Source::Override => "by an order",
        Source::Choice => "by a player's choice",
        Source::Cutscene => "a cut-scene",
        Source::Invitation => "by invitation",
        Source::Shock => "in reaction to a Shock",
        _ => "of its own accord",
    };
    format!("{}{with}, {why}", goal.behaviour)
}
