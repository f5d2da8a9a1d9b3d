//! Turns the story's lines and tags into Commands, and tells when the actors have carried them out.

use drama_princess::{Actor, Command, Source, Stage};

use crate::{HERO, Result};

/// Has the speaker say a line such as `Mara: Good evening.` Returns `false` if the line names no actor.
pub fn speak(stage: &Stage, line: &str) -> bool {
    let Some((speaker, words)) = line.split_once(": ") else { return false };
    let Ok(speaker) = stage.actor(speaker.to_lowercase().as_str()) else { return false };
    stage.send(Command::set(speaker.id(), "line", words));
    stage.send(Command::perform(speaker.id(), "speak"));
    true
}

pub fn obey(stage: &Stage, tag: &str) -> Result<()> {
    stage.send(match tag.split_whitespace().collect::<Vec<_>>()[..] {
        ["gesture", actor, behaviour] => Command::perform(actor, behaviour),
        // An order would take the hero out of the conversation, so `talk` walks him itself.
        ["walk", HERO, mark] => Command::answer("mark", mark),
        ["walk", actor, mark] => Command::go_to(actor, mark),
        _ => return Err(format!("the story has an unknown tag: `{tag}`").into()),
    });
    Ok(())
}

pub fn end_talk(stage: &Stage) {
    stage.send(Command::answer("mark", "end"));
}

/// Whether anyone is still speaking, gesturing or walking for the story.
pub fn are_under_way(stage: &Stage) -> bool {
    let is_busy = |actor: Actor| {
        actor.layers().any(|layer| layer.goal.source == Source::Override)
            || actor.goal().is_some_and(|goal| goal.behaviour == "go_to")
            || actor.var("mark").is_some_and(|mark| mark.as_text() != Some(""))
    };
    stage.actors().any(is_busy)
}
