//! `nearest`: of the objects that an actor sees, the one with the shortest walk.

use super::scope::Scope;
use crate::base::geometry::level;
use crate::base::{KindId, ObjectId, Row};
use crate::navigation::{Gate, Way};
use crate::state::ResolvedTarget;

/// How many of the nearest by the straight line are compared.
const CANDIDATES: usize = 32;
/// How many of those may need a search. After that, only those count that the actor can walk straight to.
const SEARCHES: usize = 4;
/// Walks that differ by less than this many metres are equally long.
const SLACK: f32 = 0.05;

impl Scope<'_, '_> {
    /// If it can walk to none of them, the nearest by the straight line.
    pub(super) fn nearest_on_foot(&self, row: Row, kind: KindId) -> Option<ObjectId> {
        let (squared, first) = *self.nearest_seen(row, kind, 1, |_| true).first()?;
        if self.env.ground.is_open()
            || self.is_in_search
            || !self.state.kind(self.env.content, row).is_mobile()
        {
            return Some(first);
        }
        let mut searches = SEARCHES;
        let mut best = (self.metres_to(row, first, &mut searches), first);
        if best.0 > squared.sqrt() + SLACK {
            for (squared, id) in
                self.nearest_seen(row, kind, CANDIDATES, |_| true).into_iter().skip(1)
            {
                if squared.sqrt() + SLACK >= best.0 {
                    break;
                }
                let metres = self.metres_to(row, id, &mut searches);
                best = if metres + SLACK < best.0 { (metres, id) } else { best };
            }
        }
        Some(best.1)
    }

    /// Infinite if there is no way, and very large if the way is too long to measure.
    fn metres_to(&self, row: Row, id: ObjectId, searches: &mut usize) -> f32 {
        let Self { state, env, .. } = *self;
        let (kind, radius) = (state.kind(env.content, row), state.radius(env.content, row));
        let (from, to) = (state.pose(row).at, state.objects.pose(id).at);
        let floor = if state.falling.contains_key(&id) {
            to.with_y(env.ground.floor_beneath(to))
        } else {
            to
        };
        let reach = radius + kind.reach() + state.radius_of(env.content, id);
        let may_use = |gate| {
            let gate = match gate {
                Gate::Door(door) => state.door_object(env.content, door as usize),
                Gate::Passage(prop) => Some(prop),
            };
            gate.and_then(|gate| state.gate_rule(env.content, gate)).is_some_and(|rule| {
                let scope = Scope::new(state, env, row, gate.map(ResolvedTarget::Object));
                Scope { is_in_search: true, ..scope }.allows(&rule.when)
            })
        };
        let walking = state.access().with_costs(env.content.area_costs(kind));
        let stop = env.ground.raycast(from, floor, radius, walking);
        if !env.ground.is_graph() && stop.is_some_and(|stop| stop.distance(floor) <= reach) {
            return from.distance(to);
        }
        let access = if env.content.has_gates { walking.with_gates(&may_use) } else { walking };
        if !env.ground.reachable(from, floor, reach, radius, access) {
            return f32::INFINITY;
        }
        let way = if *searches > 0 {
            env.ground.short_way([from, floor], reach, radius, access)
        } else {
            Way::Long
        };
        *searches = searches.saturating_sub(1);
        match (&way, way.length()) {
            (Way::Found(points), Some(length)) => {
                from.distance(to).max(length + level(points[points.len() - 1] - floor).length())
            }
            _ => f32::MAX,
        }
    }
}
