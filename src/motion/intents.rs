//! How the mind controls the body: starting, timing and skipping an `Intent`.

use glam::Vec3;

use super::mover::Mover;
use super::route::first_within;
use super::search_budget;
use crate::base::geometry::{Pose, heading};
use crate::base::{Row, Time};
use crate::game::Env;
use crate::navigation::Corners;
use crate::state::{Aim, Intent, Precision, ResolvedTarget, State, Walk};

/// Gives the body an intent. One that is already fulfilled is reported as done at once, without a
/// tick.
pub(crate) fn intend(state: &mut State, env: &Env, row: Row, mut intent: Intent) {
    let (mover, meter) = (Mover::new(state, env, row), search_budget::for_new_walk(state));
    if let Intent::Walk(walk) = &mut intent
        && walk.arrive_at.is_none()
        && (if walk.precision == Precision::Mark { mover } else { mover.metered(&meter) })
            .is_at_end(walk)
    {
        intent = walk.facing.map_or(Intent::Stand, |facing| Intent::Turn {
            to: facing,
            give_up: Time::NEVER,
            sets_off: walk.sets_off,
        });
    }
    if let Intent::Turn { to, sets_off, .. } = intent {
        intent = if mover.faces(to) { Intent::Stand } else { mover.turn_to(to, sets_off) };
    }
    state.set_intent(row, intent);
    search_budget::charge_new_walk(state, &meter);
    if meter.has_run_out() {
        state.queue_search(row);
    }
}

pub(crate) fn limit_hops(state: &State, env: &Env, row: Row, walk: &mut Walk, hops: usize) {
    Mover::new(state, env, row).cut_short(walk, hops);
}

/// The corners of the whole way that a walk to this target would take, after the actor's position.
pub(crate) fn path_to(state: &State, env: &Env, row: Row, to: ResolvedTarget) -> Option<Corners> {
    let mover = Mover::new(state, env, row);
    let gap = to.object().map_or(0.0, |id| mover.reach_to(id) - 0.1 * mover.kind.reach());
    let to = Aim::Target(to);
    Some(mover.route_to_end(&Walk::new(to, gap, 0.0, mover.clock), mover.locate(to)?).ok()?.corners)
}

/// Whether the intent would take the body off its spot.
pub(crate) fn needs_stride(state: &State, env: &Env, row: Row, intent: &Intent) -> bool {
    match intent {
        Intent::Stand | Intent::Turn { .. } => false,
        Intent::Walk(walk) => !Mover::new(state, env, row).is_at_end(&mut walk.clone()),
        Intent::Steer(_) | Intent::Accompany(_) | Intent::Leap(_) => true,
    }
}

/// Teleports the body to where its intent would have ended. Returns the new position, if it
/// changed.
pub(crate) fn finish(state: &mut State, env: &Env, row: Row) -> Option<Vec3> {
    let mut intent = Intent::clone(&state.actors.bodies[row].intent);
    let mover = Mover::new(state, env, row);
    let before = mover.pose;
    let after = match &mut intent {
        Intent::Walk(walk) => mover.end_of(walk),
        Intent::Leap(leap) => Pose { at: leap.to, facing: leap.heading().unwrap_or(before.facing) },
        Intent::Turn { to, .. } => {
            Pose { facing: mover.direction_of(*to).unwrap_or(before.facing), ..before }
        }
        Intent::Accompany(company) if state.objects.get(company.whom).is_some() => {
            let at = mover.follow_position(company, state.objects.pose(company.whom));
            Pose { at: mover.grounded(at), ..before }
        }
        _ => before,
    };
    state.warp_body(row, after);
    (after.at != before.at).then_some(after.at)
}

impl Mover<'_, '_> {
    fn is_at_end(self, walk: &mut Walk) -> bool {
        self.update_path(walk).is_ok() && walk.via.is_empty() && self.left(walk) < 1e-3
    }

    /// Snaps a mark to the ground. For a body that the game moves, it does so only if the mark is
    /// inside an obstacle or a closed door, or out of bounds, since the game may have floors that
    /// we do not know.
    fn grounded(self, mark: Vec3) -> Vec3 {
        let ground = self.env.ground;
        if self.moved_by_game && !ground.is_inside_blocker(mark, self.access) {
            return mark;
        }
        ground.nearest_ground(mark, self.radius, self.access)
    }

    fn end_of(mut self, walk: &mut Walk) -> Pose {
        if let Some(waypoint) = walk.via.first() {
            self.pose.at = *waypoint;
            walk.via.clear();
            walk.path.clear();
        }
        let Some(target) = self.locate(walk.to) else { return self.pose };
        let (from, at) = match (self.update_path(walk), walk.path.as_slice()) {
            (Ok(()), [gate, ..]) if walk.gate.is_some() => {
                (*gate, walk.mark.map_or(*gate, |(_, end)| end))
            }
            (Ok(()), [mark, before, ..]) => (*before, *mark),
            (Ok(()), [mark]) => (self.pose.at, *mark),
            _ => (
                self.pose.at,
                match walk.to {
                    Aim::Target(ResolvedTarget::Object(_)) => self.grounded(
                        first_within(self.pose.at, target, target, walk.gap).with_y(target.y),
                    ),
                    // A seat may be inside its prop.
                    Aim::Slot(..) => {
                        Self { access: self.access.through_props(), ..self }.grounded(target)
                    }
                    _ => self.grounded(target),
                },
            ),
        };
        self.pose = Pose { at, facing: heading(at - from).unwrap_or(self.pose.facing) };
        Pose {
            facing: walk
                .facing
                .and_then(|facing| self.direction_of(facing))
                .unwrap_or(self.pose.facing),
            at,
        }
    }
}
