//! A line that says who the player is, or why something did not work.

use bevy::prelude::*;
use bevy_drama_princess::OpenStage;
use bevy_drama_princess::drama_princess::{Actor, Stage};

use super::style::{PAPER, SHADE, card, rewrite, spoken, words};
use crate::looks::Looks;

const NOTICE_SECONDS: f32 = 4.0;

/// A message that replaces the status line for a moment.
#[derive(Message)]
pub struct Notice(pub String);

#[derive(Component, Default)]
pub struct Status {
    notice_until: f32,
}

pub fn line() -> impl Bundle {
    (card(), BackgroundColor(SHADE), children![(Status::default(), words("", 15.0, PAPER))])
}

pub fn update(
    stage: OpenStage,
    looks: Res<Looks>,
    real: Res<Time<Real>>,
    time: Res<Time<Virtual>>,
    mut notices: MessageReader<Notice>,
    status: Single<(&mut Status, &mut Text)>,
) {
    let (mut status, mut text) = status.into_inner();
    for Notice(notice) in notices.read() {
        info!("{notice}");
        rewrite(&mut text, notice);
        status.notice_until = real.elapsed_secs() + NOTICE_SECONDS;
    }
    if real.elapsed_secs() < status.notice_until {
        return;
    }
    let line = match (stage.performances().next(), stage.avatar(0)) {
        _ if time.is_paused() => "Paused. P goes on.".into(),
        (Some(playing), _) => format!("Cut-scene: {}. X skips it.", spoken(playing.cutscene)),
        (None, Some(avatar)) => match doing(&stage, &avatar) {
            Some(doing) => format!("You are {}: {doing}", spoken(avatar.name())),
            None => format!("You are {}", spoken(avatar.name())),
        },
        (None, None) => match &looks.keys.avatar {
            Some(name) => {
                format!("Click anyone to become them, or press Tab to be {}.", spoken(name))
            }
            None => "They live by themselves. Click one to become them.".into(),
        },
    };
    let speed = time.relative_speed();
    rewrite(&mut text, &if speed > 1.0 { format!("{line} [speed x{speed}]") } else { line });
}

pub fn doing(stage: &Stage, actor: &Actor) -> Option<String> {
    let goal = actor.goal()?;
    Some(spoken(&match goal.object.and_then(|object| stage.name(object)) {
        Some(object) => format!("{} > {object}", goal.behaviour),
        None => goal.behaviour.into(),
    }))
}
