//! `drama explain`.

use std::io::Write;

use drama_princess::explain::{Influence, Opinion};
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
    stage.send(Command::keep_decisions(options.last));
    let mut output = Output::new(end - first, rate, false);
    for tick in first..end {
        output.reached(tick - first)?;
        schedule.due(tick).for_each(|command| stage.send(command));
        stage.tick_to((tick + 1) as f64 / rate)?;
    }
    if let Some(toward) = &options.toward {
        let opinion = stage.explain_feeling(actor, toward.as_str())?;
        let text = if options.json { as_json(&stage, &opinion) } else { opinion.to_string() };
        writeln!(output, "{text}")?;
        return Ok(output.flush()?);
    }
    let now = doing(&stage, &stage.actor(actor)?);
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

fn as_json(stage: &Stage, opinion: &Opinion) -> String {
    let rounded = |number: f64| (number * 1e6).round() / 1e6;
    let influence = |it: &Influence| {
        serde_json::json!({
            "kind": it.kind.as_str(),
            "name": it.name.as_deref(),
            "text": it.text.as_deref(),
            "told_by": it.told_by.as_deref(),
            "change": rounded(it.change.into()),
            "times": it.times,
            "seconds_ago": rounded(it.seconds_ago),
        })
    };
    let line = serde_json::json!({
        "t": rounded(stage.time()),
        "event": "opinion",
        "actor": opinion.actor_name.as_str(),
        "toward": opinion.toward_name.as_str(),
        "affection": rounded(opinion.affection.into()),
        "start": rounded(opinion.start.into()),
        "influences": opinion.influences.iter().map(influence).collect::<Vec<_>>(),
    });
    line.to_string()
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
