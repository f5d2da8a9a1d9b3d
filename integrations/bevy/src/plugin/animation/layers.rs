//! Plays the clips of each rig's layers over its main animation.

use bevy_animation::graph::AnimationGraph;
use bevy_animation::{AnimationPlayer, AnimationTargetId, RepeatAnimation};
use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use drama_princess::EventKind;

use super::graph::layer_weight;
use super::players::Models;
use super::rig::Rig;
use super::state::{Layer, Playback, Track};
use crate::ecs::{Drama, DramaEvent, StageChange};

pub(super) fn play(
    (drama, time): (Res<Drama>, Res<Time>),
    mut events: MessageReader<DramaEvent>,
    mut changes: MessageReader<StageChange>,
    mut rigs: Query<(Entity, &Rig, &mut Playback)>,
    mut players: Query<&mut AnimationPlayer>,
    mut masks: Masks,
) {
    let mut restarted: Vec<_> = events.read().filter_map(played_in).collect();
    restarted.sort_unstable();
    // As for the main clip, a saved step may wait for a marker that the playing clip has passed.
    let loads = changes.read().filter(|it| matches!(it, StageChange::Loaded { .. })).count();
    for (entity, rig, mut playback) in &mut rigs {
        let Playback { players: own_players, layers, graph: Some(graph), .. } = &mut *playback
        else {
            continue;
        };
        if own_players.is_empty() {
            continue;
        }
        let actor = drama.actor(entity);
        let wanted =
            || actor.iter().flat_map(|actor| actor.layers()).filter(|it| it.clip.is_some());
        for name in wanted().map(|layer| layer.name) {
            if !layers.iter().any(|known| known.name == name) {
                layers.push(Layer {
                    name: name.into(),
                    track: Track::default(),
                    levels: Vec::new(),
                });
            }
        }
        let is_frozen = actor.is_some_and(|actor| actor.is_paused()) || !drama.has_ticked;
        let mut has_started = false;
        for layer in layers.iter_mut() {
            let clip = wanted().find(|it| layer.name == it.name).and_then(|it| it.clip);
            let restarts = loads > 0
                || clip != layer.track.clip.as_deref()
                || restarted.binary_search(&(entity, &layer.name)).is_ok();
            if restarts {
                layer.track = Track::new(clip, |clip| rig.layer_node(&layer.name, clip));
            }
            fade(layer, time.delta_secs() / rig.fade_time().as_secs_f32());
            let mut first_seek_time = None;
            let mut players = players.iter_many_mut(&*own_players);
            while let Some(mut player) = players.fetch_next() {
                if let Some(node) = layer.track.node {
                    if restarts || !player.is_playing_animation(node) {
                        // A player that has spawned late joins in where the first one is.
                        player.start(node).set_seek_time(first_seek_time.unwrap_or(0.0));
                        has_started = true;
                    }
                    let is_once = clip.is_some_and(|clip| rig.plays_once(clip));
                    let repeat =
                        if is_once { RepeatAnimation::Never } else { RepeatAnimation::Forever };
                    let speed = if is_frozen { 0.0 } else { 1.0 };
                    let animation = player.play(node).set_repeat(repeat).set_speed(speed);
                    first_seek_time.get_or_insert(animation.seek_time());
                }
                set_weights(layer, &mut player);
            }
            layer.levels.retain(|(node, level)| *level > 0.0 || Some(*node) == layer.track.node);
        }
        layers.retain(|layer| layer.track.clip.is_some() || !layer.levels.is_empty());
        if has_started {
            masks.update(entity, rig, *graph);
        }
    }
}

fn played_in(event: &DramaEvent) -> Option<(Entity, &str)> {
    let EventKind::Play { layer: Some(layer), .. } = &event.kind else { return None };
    Some((event.entity?, layer))
}

/// Fades the current clip in by this much, and all others out.
fn fade(Layer { track, levels, .. }: &mut Layer, step: f32) {
    let is_new = |node: &_| !levels.iter().any(|(known, _)| known == node);
    levels.extend(track.node.filter(is_new).map(|node| (node, 0.0)));
    for (node, level) in levels {
        *level = (*level + if Some(*node) == track.node { step } else { -step }).clamp(0.0, 1.0);
    }
}

fn set_weights(layer: &Layer, player: &mut AnimationPlayer) {
    let total: f32 = layer.levels.iter().map(|(_, level)| level).sum();
    for &(node, level) in &layer.levels {
        if level == 0.0 && Some(node) != layer.track.node {
            player.stop(node);
        } else if let Some(animation) = player.animation_mut(node) {
            animation.set_weight(layer_weight(total.min(1.0)) * level / total.max(f32::EPSILON));
        }
    }
}

/// Fills a graph's mask groups from a model's bones.
#[derive(SystemParam)]
pub(super) struct Masks<'w, 's> {
    models: Models<'w, 's>,
    names: Query<'w, 's, &'static Name>,
    targets: Query<'w, 's, &'static AnimationTargetId>,
    graphs: ResMut<'w, Assets<AnimationGraph>>,
}

impl Masks<'_, '_> {
    fn update(&mut self, root: Entity, rig: &Rig, graph: AssetId<AnimationGraph>) {
        let name_of = |part| self.names.get(part).ok().map(Name::as_str);
        for bone in rig.layers.iter().flat_map(|(_, bones)| bones) {
            if !self.models.parts(root).any(|part| name_of(part) == Some(bone)) {
                rig.warn_missing("bone", bone);
            }
        }
        for part in self.models.parts(root) {
            let Ok(target) = self.targets.get(part) else { continue };
            let above = self.models.parents.iter_ancestors(part).take_while(|it| *it != root);
            let names: Vec<_> = [part].into_iter().chain(above).filter_map(name_of).collect();
            let is_outside = |bones: &[String]| !bones.iter().any(|bone| names.contains(&&**bone));
            let groups =
                rig.layers.iter().zip(0..u64::BITS).filter(|((_, bones), _)| is_outside(bones));
            let groups = groups.fold(0, |all, (_, group)| all | 1 << group);
            // Bevy rebuilds a graph that is borrowed mutably.
            if self.graphs.get(graph).is_some_and(|it| it.mask_groups.get(target) != Some(&groups))
                && let Some(mut graph) = self.graphs.get_mut(graph)
            {
                graph.mask_groups.insert(*target, groups);
            }
        }
    }
}
