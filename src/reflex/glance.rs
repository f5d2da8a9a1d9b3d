//! Picks a target for a glance. Near, new and moving objects are more likely.

use glam::Vec3;
use smallvec::SmallVec;

use super::head_update::HeadUpdate;
use crate::base::{ObjectId, Time, TimeRange};
use crate::content::Kind;
use crate::game::Env;
use crate::state::{Category, Group, ResolvedTarget, Sampling, State};

/// The chance that a glance uses the actor's full `sight` instead of its `glance_range`.
const FAR_GLANCE_CHANCE: f32 = 0.15;
/// The weight of looking at nothing.
const LOOK_AHEAD_WEIGHT: f64 = 0.4;
const NEW_FOR: Time = Time::millis(4000);
const GLANCE_DELAY: TimeRange = TimeRange::millis(100, 500);

/// `None` if this kind never glances.
fn glance_range(kind: &Kind) -> Option<f32> {
    (kind.actor && kind.reflexes.glance.is_some())
        .then(|| kind.reflexes.glance_range.min(kind.sight))
}

impl HeadUpdate<'_, '_> {
    pub(super) fn pick_glance(&mut self) -> Option<ObjectId> {
        let Self { state, env, row, .. } = *self;
        let (kind, me) = (state.kind(env.content, row), state.id(row));
        let range = if self.head.random.chance(FAR_GLANCE_CHANCE) {
            kind.sight
        } else {
            glance_range(kind)?
        };
        let (current, mut targets) =
            (self.head.looking.object(), SmallVec::<[(ObjectId, f64); 64]>::new());
        let sampling = Sampling::Sampled(state.now.bits() / 1009);
        state.objects.near(
            Category::All,
            self.pose.at,
            range,
            sampling,
            |_| true,
            |id, _, squared| {
                if id != me && Some(id) != current && self.can_turn_to(state.objects.pose(id).at) {
                    targets.push((id, salience(state, id) / f64::from(1.0 + squared / 16.0)));
                }
            },
        );
        // Line-of-sight tests are expensive, so test only the objects that are picked.
        for _ in 0..3 {
            let weights = targets.iter().map(|(_, weight)| *weight).chain([LOOK_AHEAD_WEIGHT]);
            let winner = self.head.random.pick(weights).filter(|winner| *winner < targets.len())?;
            let (id, _) = targets.remove(winner);
            if self.can_look_at(ResolvedTarget::Object(id)) {
                return Some(id);
            }
        }
        None
    }
}

fn salience(state: &State, id: ObjectId) -> f64 {
    if state.objects.is_scenery(id) {
        return 1.0;
    }
    let object = &state.objects[id];
    let is_new = object.appeared.is_some_and(|time| state.now < time + NEW_FOR);
    let liveliness = match object.row {
        Some(row) if state.actors.movements[row].velocity != Vec3::ZERO => 6.0,
        Some(_) => 2.5,
        None => 1.0,
    };
    if is_new { 200.0 } else { liveliness }
}

/// Makes nearby actors glance at a new object, each after its own random delay.
pub(super) fn turn_heads(state: &mut State, env: &Env, newcomer: ObjectId) {
    let (Some(at), mut rows) = (state.locate(ResolvedTarget::Object(newcomer)), Vec::new()) else {
        return;
    };
    let kinds = &env.content.kinds;
    let present = kinds.ids().filter(|kind| state.objects.has_any(Group::Like(*kind)));
    let farthest = present.filter_map(|kind| glance_range(&kinds[kind])).fold(0.0, f32::max);
    let glances = |kind| glance_range(&kinds[kind]).is_some();
    state.objects.near(
        Category::Actors,
        at,
        farthest,
        Sampling::Sampled(0),
        glances,
        |id, kind, squared| {
            let is_in_range =
                glance_range(&kinds[kind]).is_some_and(|range| squared <= range * range);
            rows.extend(state.objects[id].row.filter(|_| is_in_range))
        },
    );
    for row in rows {
        if !state.is_paused(row)
            && HeadUpdate::new(state, env, row).can_look_at(ResolvedTarget::Object(newcomer))
        {
            state.glance_soon(row, GLANCE_DELAY);
        }
    }
}
