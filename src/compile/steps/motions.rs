//! The steps that move the actor: their keys and their readers. `runner` runs them.

use crate::base::limits;
use crate::content::{GoTo, Motion, Number, Op, Pace};
use crate::expr::TargetExpr;
use crate::format::Shape::{self, Either, List};
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::reader::{StepDefinition, StepReader};

pub(super) const STEPS: &[StepDefinition] = &[
    StepDefinition {
        keys: keys! {
            /// Walks to a target: a point, `object`, a name, a variable or a finder.
            go: TARGET,
            ..GO_OPTIONS, ..PACE
        },
        read: go,
    },
    StepDefinition {
        keys: keys! {
            /// Jumps in an arc to a target, over any obstacle.
            leap: TARGET,
            /// The height of the arc, in metres.
            height: ANY_METRES,
            /// Lands at a random point within this many metres of the target.
            within: ANY_METRES,
            ..LASTING
        },
        read: leap,
    },
    StepDefinition {
        keys: keys! {
            /// Walks to a random point within this many metres.
            wander: ANY_METRES,
            ..AROUND, ..PACE
        },
        read: wander,
    },
    StepDefinition {
        keys: keys! {
            /// Moves away until it is this many metres from the object.
            flee: ANY_METRES,
            /// What it flees from, if not the object.
            from: TARGET,
            ..PACE
        },
        read: flee,
    },
    StepDefinition {
        keys: keys! {
            /// Turns on the spot, to a target.
            face: TARGET,
        },
        read: |step| Some(Op::Move(Motion::Face(step.target(step.verb)?))),
    },
    StepDefinition {
        keys: keys! {
            /// Follows behind this actor.
            follow: NAME,
            ..GAP, ..LASTING
        },
        read: |step| accompany(step, false),
    },
    StepDefinition {
        keys: keys! {
            /// Walks beside this actor.
            walk_beside: NAME,
            ..GAP, ..LASTING
        },
        read: |step| accompany(step, true),
    },
];

pub(super) const GO_OPTIONS: Keys = keys! {
    /// Waypoints: targets to pass through first.
    via: List(&TARGET),
    /// It stops this many metres from the target, measured from edge to edge.
    within: ANY_METRES,
    /// It turns to this direction or name on arrival.
    facing: TARGET,
    /// On a `grid` or `links`, it stops after this many links.
    hops: ANY_LAPS,
};

pub(super) const AROUND: Keys = keys! {
    /// The centre of the area. The default is where the actor stands.
    around: TARGET,
    /// One of the scene's `areas`, which it keeps to.
    in: NAME,
};

const GAP: Keys = keys! {
    /// The gap that it keeps, in metres.
    within: ANY_METRES,
};

pub(super) const PACE: Keys = keys! {
    /// Whether it moves at its kind's `speed` or `run_speed`.
    gait: GAIT,
    /// It moves at this speed, in m/s.
    speed: Either(&[Shape::Number(0.001..=limits::METRES), NAME]),
    /// The walk takes this long: seconds, or [least, most].
    for: ANY_DURATION,
    /// The walk ends this many seconds after the start of the cut-scene or the Goal.
    arrive_at: ANY_SECONDS,
};

pub(super) fn go(step: &mut StepReader) -> Option<Op> {
    let via = step.fields.items("via").into_iter().filter_map(|node| step.target(node)).collect();
    let within = step.number_at("within");
    let (face_direction, face_target) = match step.fields.get("facing") {
        Some(node) if node.is_list() => (node.direction(), None),
        node => (None, node.and_then(|node| step.resolver.target(node))),
    };
    let pace = pace(step);
    let hops = step.fields.read("hops", |node| step.resolver.count(node));
    let to = step.target(step.verb)?;
    Some(Op::Move(Motion::Go(GoTo { to, via, pace, within, face_direction, face_target, hops })))
}

fn leap(step: &mut StepReader) -> Option<Op> {
    let height = step.number_at("height").unwrap_or(Number::Fixed(0.5));
    let scatter = step.number_at("within").unwrap_or(Number::Fixed(0.0));
    let lasts = step.duration();
    Some(Op::Move(Motion::Leap { to: step.target(step.verb)?, scatter, height, lasts }))
}

pub(super) fn wander(step: &mut StepReader) -> Option<Op> {
    let around = step.target_at("around").unwrap_or(TargetExpr::Actor);
    let pace = pace(step);
    let area = step.fields.get("in").and_then(|node| step.resolver.area(node));
    Some(Op::Move(Motion::Wander { radius: step.resolver.number(step.verb)?, around, area, pace }))
}

fn flee(step: &mut StepReader) -> Option<Op> {
    let from = step.fields.read("from", |node| step.resolver.target(node));
    let (from, pace) = (from.unwrap_or(TargetExpr::Object), pace(step));
    Some(Op::Move(Motion::Flee { distance: step.resolver.number(step.verb)?, from, pace }))
}

fn accompany(step: &mut StepReader, beside: bool) -> Option<Op> {
    let gap = step.number_at("within").unwrap_or(Number::Fixed(if beside { 0.25 } else { 1.0 }));
    let lasts = step.duration();
    Some(Op::Move(Motion::Accompany { whom: step.object(step.verb)?, beside, gap, lasts }))
}

fn pace(step: &mut StepReader) -> Pace {
    let paces = [
        step.fields.read("gait", |node| node.one_of(&GAITS)).map(Pace::Gait),
        step.number_at("speed").map(Pace::Speed),
        step.duration().map(Pace::Lasting),
        step.fields.read("arrive_at", |node| step.resolver.seconds(node)).map(Pace::ArrivingAt),
    ];
    let mut given = paces.into_iter().flatten();
    let pace = given.next().unwrap_or(Pace::Ordered);
    if given.next().is_some() {
        step.fields.node.error("a walk takes only one of `gait`, `speed`, `for` and `arrive_at`");
    }
    pace
}
