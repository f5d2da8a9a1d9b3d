//! The keys of a behaviour and of a cut-scene.

use super::shape::Keys;
use super::shape::Shape::{self, *};
use super::units::*;

const MEMBERS: Shape = Count(1..=64);

pub(super) const BEHAVIOUR: Keys = keys! {
    /// Its text in an avatar's menu.
    label: Name,
    /// Its icon in an avatar's menu.
    icon: Name,
    /// Its sentence for a narrator, with {actor} and {object} filled in; `false` for no sentence.
    tell: Either(&[Name, Exactly(false)]),
    /// Tags that `doing(…)` and a mood's `tags` can match.
    tags: NAMES,
    /// Its parent in a tree. It can start only after its parent, itself or one of its children.
    parent: Name,
    /// It starts right after its parent's `stay`, and keeps the object and the claim.
    takes_over: Boolean,
    /// The fraction of its weight that it loses with each repeat of `stay`.
    wear: SHARE,
    /// The steps that take the actor there. They can be interrupted.
    approach: STEPS,
    /// `stay` repeats, and ends after this long: seconds, or [least, most].
    for: ANY_DURATION,
    /// It puts the running Goal aside, and that goes on afterwards.
    suspends: Boolean,
    /// It runs beside the main Goal, in the layer of this name. It cannot walk or have a partner.
    layer: Name,
    /// The layers that it ends, and keeps out while it runs.
    blocks: NAMES,
    /// While this Condition is false, an actor who is doing it refuses invitations.
    invitable: CONDITION,
    /// Makes it an act for two, and gives the settings and steps of the invited partner, who is the
    /// object.
    partner: Table(PARTNER),
    /// Makes it a circle that several actors join.
    group: Table(GROUP),
    ..PHASES, ..WAS
};

const PHASES: Keys = keys! {
    /// The steps that start the activity. They cannot be interrupted.
    enter: STEPS,
    /// The main steps of the activity. They can be interrupted.
    stay: STEPS,
    /// `stay` repeats until this Condition is true. It is checked at the end of each repeat.
    until: CONDITION,
    /// The steps that undo `enter`. They run even after an interruption.
    leave: STEPS,
};

const PARTNER: Keys = keys! {
    /// A Condition that must be true for the partner to accept. In it, `self` is the partner.
    when: CONDITION,
    /// The chance that a partner who is free accepts. In an expression, `self` is the partner.
    chance: ANY_SHARE,
    /// How near the actor comes before it asks, in metres.
    ask_within: METRES,
    /// The gap between the two, in metres from edge to edge.
    within: METRES,
    ..PHASES
};

const GROUP: Keys = keys! {
    /// The number of members needed to begin.
    least: MEMBERS,
    /// The maximum number of members.
    most: MEMBERS,
    /// The radius of the circle, in metres.
    radius: METRES,
    /// How long a member waits for the circle to have `least` members, in seconds.
    patience: SECONDS,
};

pub(super) const CUTSCENE: Keys = keys! {
    /// The steps of each role that an actor plays, by role. At least one is required.
    tracks: Map(&STEPS),
    /// Further roles with no track: props, places and bystanders.
    roles: NAMES,
    /// Who plays each role by default: `avatar`, a name, a point or a variable. Whoever starts the
    /// cut-scene can override it.
    cast: Map(&TARGET),
    /// It starts by itself when this Condition holds.
    when: CONDITION,
    /// Whether `when` starts it only once.
    once: Boolean,
    /// It is skipped after this many seconds.
    limit: SECONDS,
    /// It puts the Goals of its cast aside, and those go on afterwards.
    suspends: Boolean,
    ..WAS
};
