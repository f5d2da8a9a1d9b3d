//! Picks each rig's main animation.

use bevy_animation::graph::AnimationNodeIndex;
use bevy_animation::transition::AnimationTransitions;
use bevy_animation::{AnimationPlayer, RepeatAnimation};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::{Entity, MessageReader, Query, Res};
use drama_princess::{Actor, EventKind};
use glam::Vec3;

use super::rig::Rig;
use super::state::{Playback, Track};
use crate::ecs::{Drama, DramaEvent, GameBody, StageChange};

/// Slower than this, in metres a second, an actor is shown standing.
const STANDING: f32 = 0.1;

type Players<'w, 's> =
    Query<'w, 's, (&'static mut AnimationPlayer, &'static mut AnimationTransitions)>;

/// What all the players of a rig are to show.
#[derive(Clone, Copy)]
struct Selection {
    node: AnimationNodeIndex,
    speed: f32,
    repeat: RepeatAnimation,
    /// Start it over even if it is playing.
    restarts: bool,
}

pub(super) fn choose(
    drama: Res<Drama>,
    mut events: MessageReader<DramaEvent>,
    mut changes: MessageReader<StageChange>,
    mut rigs: Query<(Entity, &Rig, &mut Playback, Option<&GameBody>)>,
    mut players: Players,
) {
    let plays =
        events.read().filter(|event| matches!(event.kind, EventKind::Play { layer: None, .. }));
    let restarted: EntityHashSet = plays.filter_map(|event| event.entity).collect();
    // Restart every clip after a load: a saved step may wait for a marker that the playing clip has passed.
    let loads =
        changes.read().filter(|change| matches!(change, StageChange::Loaded { .. })).count();
    for (entity, rig, mut playback, body) in &mut rigs {
        let first = playback.players.first().and_then(|player| players.get(*player).ok());
        let Some(playing) = first.map(|(_, it)| it.get_main_animation()) else { continue };
        let Some(actor) = drama.actor(entity) else {
            if !std::mem::replace(&mut playback.is_off_stage, true) {
                playback.main = Track::default();
                let repeat = RepeatAnimation::Forever;
                let idle = |node| Selection { node, speed: 1.0, repeat, restarts: true };
                play(rig.idle_node(0).map(idle), rig, &playback, &mut players);
            }
            continue;
        };
        playback.is_off_stage = false;
        let is_new = loads > 0
            || restarted.contains(&entity)
            || actor.clip() != playback.main.clip.as_deref();
        if is_new {
            playback.main = Track::new(actor.clip(), |clip| rig.clip_node(clip));
        }
        let clip = playback.main.node.map(|node| (node, 1.0));
        let is_once = clip.is_some() && actor.clip().is_some_and(|clip| rig.plays_once(clip));
        let is_frozen = actor.is_paused() || !drama.has_ticked;
        let selection = clip.or_else(|| locomotion(rig, &actor, body, playing));
        let selection = selection.map(|(node, rate)| Selection {
            node,
            speed: if is_frozen { 0.0 } else { rate },
            repeat: if is_once { RepeatAnimation::Never } else { RepeatAnimation::Forever },
            restarts: is_new && clip.is_some(),
        });
        play(selection, rig, &playback, &mut players);
    }
}

fn play(selection: Option<Selection>, rig: &Rig, playback: &Playback, players: &mut Players) {
    let mut first_seek_time = None;
    let mut players = players.iter_many_mut(&playback.players);
    while let Some((mut player, mut transitions)) = players.fetch_next() {
        let Some(Selection { node, speed, repeat, restarts }) = selection else {
            // There is nothing to fade to, and the last animation would loop for ever.
            let playing = player.playing_animations().map(|(node, _)| *node);
            for node in playing.filter(|node| !rig.is_in_layer(*node)).collect::<Vec<_>>() {
                player.stop(node);
            }
            *transitions = AnimationTransitions::new();
            continue;
        };
        if restarts || transitions.get_main_animation() != Some(node) {
            // A player that has spawned late joins in where the first one is.
            let start = first_seek_time.unwrap_or(0.0);
            transitions.play(&mut player, node, rig.fade_time()).set_seek_time(start);
        }
        if let Some(animation) = player.animation_mut(node) {
            animation.set_repeat(repeat).set_speed(speed);
            first_seek_time.get_or_insert(animation.seek_time());
        }
    }
}

fn locomotion(
    rig: &Rig,
    actor: &Actor,
    body: Option<&GameBody>,
    playing: Option<AnimationNodeIndex>,
) -> Option<(AnimationNodeIndex, f32)> {
    if let Some(playing) = playing.filter(|_| actor.is_paused()) {
        return Some((playing, 0.0));
    }
    // The game's body may move more slowly than the actor asks, for example against a wall.
    let speed =
        body.map_or(Vec3::from(actor.velocity()).length(), |body| body.state.measured_speed);
    let gait = (speed > STANDING).then(|| rig.gait_node(speed, playing)).flatten();
    gait.or_else(|| Some((rig.idle_node(actor.idle_pose())?, 1.0)))
}
