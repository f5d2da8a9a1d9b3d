//! Reports the markers that each rig's clips pass to the Stage.

use bevy_animation::transition::AnimationTransitions;
use bevy_animation::{ActiveAnimation, AnimationPlayer};
use bevy_ecs::prelude::{Entity, Query, Res, With};
use drama_princess::Command;

use super::rig::Rig;
use super::state::{Playback, Track};
use crate::ecs::Drama;

pub(super) fn report(
    drama: Res<Drama>,
    mut rigs: Query<(Entity, &Rig, &mut Playback)>,
    players: Query<&AnimationPlayer, With<AnimationTransitions>>,
) {
    let Some(stage) = drama.stage() else { return };
    for (entity, rig, mut playback) in &mut rigs {
        let player = playback.players.first().and_then(|player| players.get(*player).ok());
        let (Some(id), Some(player)) = (drama.id(entity), player) else { continue };
        let Playback { main, layers, .. } = &mut *playback;
        for track in [main].into_iter().chain(layers.iter_mut().map(|layer| &mut layer.track)) {
            let Track { clip: Some(clip), node, reported_to } = track else { continue };
            let report =
                |marker: &str| stage.send(Command::report_marker(id, clip.clone(), marker));
            let Some(animation) = node.and_then(|node| player.animation(node)) else {
                if reported_to.replace(0.0).is_none() {
                    report("end");
                }
                continue;
            };
            let from = reported_to.replace(animation.seek_time());
            let passed = rig.markers_of(clip).filter(|(_, at)| has_passed(animation, from, *at));
            passed.for_each(|(marker, _)| report(marker));
            if animation.just_completed() {
                report("end");
            }
        }
    }
}

fn has_passed(animation: &ActiveAnimation, from: Option<f32>, at: f32) -> bool {
    let (was_ahead, is_behind) = (from.is_none_or(|from| from < at), at <= animation.seek_time());
    let has_wrapped = animation.just_completed() && !animation.is_finished();
    if has_wrapped { was_ahead || is_behind } else { was_ahead && is_behind }
}
