//! Handles the Stage's Events.

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::{Name, Value};
use bevy_drama_princess::prelude::*;

use crate::bearing::Bearing;
use crate::camera::{Orbit, Shot};
use crate::controls::{clear_ground, has_loaded};
use crate::hud::status::Notice;
use crate::hud::style::spoken;
use crate::toss::Toss;

/// How far a kick carries, in metres, with nothing in the way.
const KICK: u8 = 5;

pub fn react(
    mut events: MessageReader<DramaEvent>,
    mut bearings: Query<&mut Bearing>,
    mut notices: MessageWriter<Notice>,
    stage: OpenStage,
) {
    for event in events.read() {
        let bearing = event.entity.and_then(|entity| bearings.get_mut(entity).ok());
        match (&event.kind, bearing) {
            (EventKind::Act { feeling, .. }, Some(mut bearing)) => bearing.feel(*feeling),
            (EventKind::Say { actor, text, seconds, .. }, Some(mut bearing)) => {
                // The Event does not say whether a layer speaks. If one may, the line runs its full time.
                let actor = stage.actor(*actor).ok().filter(|it| it.layers().next().is_none());
                let behaviour = actor.and_then(|actor| actor.goal()).map(|goal| goal.behaviour);
                bearing.say(text, *seconds as f32, behaviour)
            }
            (EventKind::GoalSuspend { behaviour, .. }, Some(mut bearing)) => {
                bearing.hush(behaviour)
            }
            (EventKind::GoalEnd { actor, behaviour, reason, outcome, .. }, Some(mut bearing)) => {
                bearing.hush(behaviour);
                let is_avatar = stage.actor(*actor).is_ok_and(|actor| actor.player().is_some());
                if let Some(reason) = reason.filter(|_| is_avatar && *outcome == Outcome::Failed) {
                    notices.write(Notice(format!("That did not work out: {reason}")));
                }
            }
            (EventKind::Narration { text, .. }, _) => _ = notices.write(Notice(text.to_string())),
            (EventKind::Rejected { reason, .. }, _) => {
                _ = notices.write(Notice(reason.to_string()))
            }
            _ => {}
        }
    }
}

/// Tells the player who saw a deed of the avatar's.
pub fn name_witnesses(
    stage: OpenStage,
    mut events: MessageReader<DramaEvent>,
    mut notices: MessageWriter<Notice>,
) {
    let events: Vec<_> = events.read().collect();
    for event in &events {
        let EventKind::Deed { doer, number: deed, text, .. } = &event.kind else { continue };
        if stage.avatar(0).is_none_or(|avatar| avatar.id() != *doer) {
            continue;
        }
        let witnesses = events.iter().filter_map(|event| match &event.kind {
            EventKind::Learn { actor, number, from: None, .. }
                if number == deed && actor != doer =>
            {
                stage.name(*actor).map(spoken)
            }
            _ => None,
        });
        let seen = match witnesses.collect::<Vec<_>>().as_slice() {
            [] => "Nobody saw it.".into(),
            few @ ([_] | [_, _] | [_, _, _]) => format!("Seen by {}.", few.join(", ")),
            [first, others @ ..] => format!("Seen by {first} and {} others.", others.len()),
        };
        notices.write(Notice(format!("{text} {seen}")));
    }
}

pub fn forget_the_past(
    mut events: MessageReader<DramaEvent>,
    mut changes: MessageReader<StageChange>,
    mut orbit: Single<&mut Orbit>,
    mut bearings: Query<&mut Bearing>,
) {
    let skips = events.read().filter(|it| matches!(it.kind, EventKind::TimeSkipped { .. })).count();
    if has_loaded(&mut changes) || skips > 0 {
        orbit.shot = None;
        bearings.iter_mut().for_each(|mut bearing| bearing.forget());
    }
}

/// The world's `emit` steps: `camera`, with a `shot` and a `subject`, and `kick`, with a `ball`.
pub fn obey_signals(
    mut commands: Commands,
    mut events: MessageReader<DramaEvent>,
    mut orbit: Single<&mut Orbit>,
    (drama, stage): (Res<Drama>, OpenStage),
) {
    for event in events.read() {
        match &event.kind {
            EventKind::Signal { name, data, skipped: false, .. } if name.as_str() == "camera" => {
                let subject = text(data, "subject").and_then(|name| stage.find(name));
                let is_close = text(data, "shot") == Some("close");
                orbit.shot = subject.map(|subject| Shot { subject, is_close });
            }
            EventKind::CutsceneEnd { .. } => orbit.shot = None,
            EventKind::Signal { name, data, actor, .. } if name.as_str() == "kick" => {
                let ball = text(data, "ball").and_then(|name| stage.object(name).ok());
                let Some((ball, kicker)) = ball.zip(stage.actor(*actor).ok()) else { continue };
                let (from, way) = (Vec3::from(ball.position()), Vec3::from(kicker.facing()));
                let mut landings = (1..=KICK).rev().map(|metres| from + way * f32::from(metres));
                let to = landings.find_map(|at| clear_ground(&stage, at, 0.6)).unwrap_or(from);
                stage.send(DramaCommand::teleport(ball.id(), to));
                if let Some(entity) = drama.entity(ball.id()) {
                    commands.entity(entity).try_insert(Toss::kicked(from));
                }
            }
            _ => {}
        }
    }
}

fn text<'a>(data: &'a [(Name, Value)], key: &str) -> Option<&'a str> {
    data.iter().find(|(name, _)| name.as_str() == key)?.1.as_text()
}
