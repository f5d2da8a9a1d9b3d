//! The overlay's panel that explains a decision of the actor under the pointer, or else of the avatar.

use std::fmt::{self, Write};

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::explain::{Candidate, Filter, Occasion};
use bevy_drama_princess::drama_princess::{Explanation, ObjectId};
use bevy_drama_princess::prelude::*;

use super::overlay::Overlay;
use super::style::{PAPER, SHADE, card, rewrite, show, spoken, words};
use crate::controls::Aim;

const LIKELIEST: usize = 5;
const DROPPED: usize = 3;

#[derive(Component)]
pub struct Why;

pub fn keep_decisions(mut commands: Commands) {
    commands.direct(DramaCommand::keep_decisions(true));
}

pub fn panel() -> impl Bundle {
    (
        Node { display: Display::None, width: px(340), ..card() },
        BackgroundColor(SHADE),
        children![(Why, words("", 12.0, PAPER))],
    )
}

pub fn describe(
    stage: OpenStage,
    overlay: Res<Overlay>,
    aim: Aim,
    why: Single<(&mut Text, &ChildOf), With<Why>>,
    mut nodes: Query<&mut Node>,
    mut explained: Local<Option<ObjectId>>,
) -> Result {
    let (mut text, panel) = why.into_inner();
    show(&mut nodes.get_mut(panel.parent())?, overlay.is_on);
    if !overlay.is_on {
        return Ok(());
    }
    let Some(actor) = aim.actor().or(stage.avatar(0)) else {
        rewrite(&mut text, "Point at someone to see why.");
        return Ok(());
    };
    // An avatar's last decision is from before the player took over.
    let last = stage.last_decision(actor.id()).ok().filter(|_| actor.player().is_none());
    let explanation = last.cloned().map_or_else(|| stage.explain(actor.id()), Ok)?;
    let lines = in_brief(&explanation)?;
    if explained.replace(actor.id()) != Some(actor.id()) {
        info!("why: {}", lines.replace('\n', " | "));
    }
    rewrite(&mut text, &lines);
    Ok(())
}

fn title(candidate: &Candidate) -> String {
    match &candidate.object_name {
        Some(object) => spoken(&format!("{} ({object})", candidate.behaviour)),
        None => spoken(&candidate.behaviour),
    }
}

fn in_brief(explanation: &Explanation) -> Result<String, fmt::Error> {
    let Explanation { actor_name, time, occasion, candidates, nothing, .. } = explanation;
    let mut lines = match occasion {
        Occasion::Asked => format!("{} would choose", spoken(actor_name)),
        _ => format!("{} chose, at {time:.0} s", spoken(actor_name)),
    };
    let row = |is_chosen: bool, chance: f64, title: &str| {
        format!("\n{}{:>3.0}% {title}", if is_chosen { '>' } else { ' ' }, 100.0 * chance)
    };
    let possible = candidates.iter().filter(|it| it.dropped.is_none());
    for (_, it) in possible.clone().enumerate().filter(|(rank, it)| *rank < LIKELIEST || it.chosen)
    {
        lines += &row(it.chosen, it.chance, &title(it));
    }
    let is_idle = *occasion != Occasion::Asked && explanation.chosen().is_none();
    let otherwise = if *occasion == Occasion::Interruption { "carry on" } else { "nothing" };
    lines += &row(is_idle, *nothing, otherwise);
    if let Some(best) = explanation.chosen().or(possible.clone().next()) {
        let factors: Vec<_> = best.factors.iter().map(ToString::to_string).collect();
        write!(lines, "\n\n{}: {}", title(best), factors.join(" * "))?;
    }
    let dropped = candidates.iter().filter_map(|it| Some((it, it.dropped.as_ref()?)));
    write!(lines, "\n\n{} possible, {} dropped", possible.count(), dropped.clone().count())?;
    for (it, why) in dropped.filter(|(_, why)| why.cause.filter() != Filter::Distance).take(DROPPED)
    {
        write!(lines, "\n- {}: {why}", title(it))?;
    }
    Ok(lines)
}
