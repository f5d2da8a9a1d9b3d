//! How soon a trigger has to be looked at, so that nobody can cross it unseen.
//!
//! The look is timed for when the fastest could be well inside, and not for when it could reach the edge. So one who
//! stands by the edge does not cause a look in every tick. An area is shallow at its corners, so those count too.

use glam::{Vec3, Vec3Swizzles};

use super::scope::Scope;
use crate::base::{KindId, ObjectId};
use crate::expr::{Expr, TargetExpr, Trigger};
use crate::state::{Group, ResolvedTarget, Sampling};

/// How far into a place is well inside, as a share of its radius.
const DEPTH: f32 = 0.5;
/// The edge of a place with up to this radius is watched too, for those who only graze it.
const SMALL_RADIUS: f32 = 6.0;

/// The largest radius that needs early looks, if two can get this much nearer between the regular ones.
pub(crate) fn widest_trigger(travel: f32) -> f32 {
    SMALL_RADIUS.max(travel / DEPTH)
}

/// How something moves.
#[derive(Clone, Copy)]
struct Mover {
    at: Vec3,
    velocity: Vec3,
    top_speed: f32,
}

impl Scope<'_, '_> {
    /// The seconds until the next look, or `most` if that is soon enough.
    pub(crate) fn seconds_to_look(&self, triggers: &[Trigger], most: f32) -> f32 {
        let seconds = triggers.iter().filter_map(|trigger| match trigger {
            Trigger::Distance(a, b, limit) => {
                Some(seconds_to_meet(self.mover(a)?, self.mover(b)?, self.metres(limit)?))
            }
            Trigger::Near(kind, limit) => {
                self.seconds_to_come_near(*kind, self.metres(limit)?, most)
            }
            Trigger::Inside(who, area) => {
                let Mover { at, top_speed, .. } = self.mover(who)?;
                let outside =
                    self.env.content.scene.areas.get(area)?.iter().filter(|it| !it.contains(at));
                let metres = outside.map(|rect| {
                    let gap = at.xz().distance(at.xz().max(rect.min).min(rect.max));
                    let to_corner =
                        (at.xz() - rect.min).abs().min((at.xz() - rect.max).abs()).length();
                    to_corner.min(gap + DEPTH * (rect.max - rect.min).min_element() / 2.0)
                });
                Some(metres.reduce(f32::min)? / top_speed)
            }
        });
        seconds.fold(most, f32::min)
    }

    /// How much nearer to each other the actor and an object with this `family_speed` can get.
    pub(crate) fn most_travel(&self, speed: Option<f32>, seconds: f32) -> f32 {
        let own = self.mover(&TargetExpr::Actor).map_or(0.0, |it| it.top_speed);
        (own + speed.map_or(0.0, |it| it.max(self.state.scratch.fastest_sprint))) * seconds
    }

    fn seconds_to_come_near(&self, kind: KindId, radius: f32, most: f32) -> Option<f32> {
        let travel = self.most_travel(self.env.content.kinds[kind].family_speed, most);
        let me = self.mover(&TargetExpr::Actor).filter(|_| radius <= widest_trigger(travel))?;
        let (objects, mut soonest) = (&self.state.objects, most);
        let (range, sample) = (radius + travel, Sampling::Sampled(self.state.now.bits()));
        objects.near_in(
            Group::Like(kind),
            me.at,
            range,
            sample,
            |other| self.is_like(other, kind),
            |id, _, _| {
                soonest = soonest.min(seconds_to_meet(me, self.mover_of(id), radius));
            },
        );
        Some(soonest)
    }

    fn metres(&self, limit: &Expr) -> Option<f32> {
        limit.number(self).map(|metres| metres as f32).filter(|metres| *metres > 0.0)
    }

    fn mover(&self, target: &TargetExpr) -> Option<Mover> {
        Some(match self.target(target)? {
            ResolvedTarget::Object(id) => self.mover_of(id),
            ResolvedTarget::Point(at) => Mover { at, velocity: Vec3::ZERO, top_speed: 0.0 },
        })
    }

    /// A prop moves as its carrier does.
    fn mover_of(&self, id: ObjectId) -> Mover {
        let Self { state, env, .. } = *self;
        let row = state.row(state.objects.whole(id)).filter(|row| !state.is_paused(*row));
        let velocity = row.map_or(Vec3::ZERO, |row| state.actors.movements[row].velocity);
        let run_speed = row.map_or(0.0, |row| state.kind(env.content, row).top_speed());
        Mover {
            at: state.objects.pose(id).at,
            velocity,
            top_speed: run_speed.max(velocity.length()),
        }
    }
}

/// Infinite if they are within `radius` already.
fn seconds_to_meet(a: Mover, b: Mover, radius: f32) -> f32 {
    let (offset, velocity) = (b.at - a.at, b.velocity - a.velocity);
    // On the very edge, the Condition may round either way.
    if offset.length() < 0.999 * radius {
        return f32::INFINITY;
    }
    let at_the_soonest = (offset.length() - (1.0 - DEPTH) * radius) / (a.top_speed + b.top_speed);
    // On their present course they may only graze.
    let nearest = -offset.dot(velocity) / velocity.length_squared();
    let grazes = nearest > 0.0 && (offset + velocity * nearest).length() < radius;
    if grazes { at_the_soonest.min(nearest) } else { at_the_soonest }
}
