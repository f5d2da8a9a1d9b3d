//! The keys at the top of a file, and those of the scene, a Shock and a clip.

use super::behaviours::{BEHAVIOUR, CUTSCENE};
use super::kinds::{ATTRIBUTES, KIND, OFFERS};
use super::memory::{DEED, SPEECH};
use super::shape::Keys;
use super::shape::Shape::{self, *};
use super::units::*;
use crate::base::limits;
use crate::content::Trigger;

/// The version of the world format that this library reads.
pub(crate) const FORMAT: usize = 1;
pub(crate) const DIRECTIONS: [usize; 3] = [4, 6, 8];
pub(crate) const TRIGGERS: [(&str, Trigger); 3] =
    [("new_object", Trigger::NewObject), ("odd_act", Trigger::OddAct), ("harm", Trigger::Harm)];
/// The choices of a Shock's `about`. `true` means the actor who did the act.
pub(crate) const ABOUT: [(&str, bool); 2] = [("doer", true), ("other", false)];

pub(crate) const FILE: &Shape = &Table(keys! {
    /// The version of the world format.
    format: OneOf(&[FORMAT]),
    /// The kinds of actor and prop, by name.
    kind: Map(&Table(KIND)),
    /// The activities that actors can do, by name.
    behaviour: Map(&Table(BEHAVIOUR)),
    /// Sudden events and the reactions to them, by name.
    shock: Map(&Table(SHOCK)),
    /// Things that are done, witnessed and told, by name.
    deed: Map(&Table(DEED)),
    /// Lines to choose among, by topic.
    speech: Map(&Table(SPEECH)),
    /// Steps for several actors at once, by name.
    cutscene: Map(&Table(CUTSCENE)),
    /// Expressions with a name, for use in others.
    expression: Map(&VALUE),
    /// The sounds and transitions of animations, by name.
    clip: Map(&Table(CLIP)),
    /// The ground, and the objects that exist at the start.
    scene: Table(SCENE),
    /// Declares what the game's code does to the world. Only warnings depend on it.
    game: Table(GAME),
});

const GAME: Keys = keys! {
    /// The behaviours that the game orders with `perform`. There is no warning if nothing offers
    /// them.
    performs: NAMES,
    /// The drives that the game changes with `set`. There is no warning if no step changes them.
    sets: NAMES,
};

const SHOCK: Keys = keys! {
    /// The reactions.
    offers: OFFERS,
    /// How far it is heard, in metres.
    radius: METRES,
    /// Its Urgency at the start.
    urgency: ANY_SHARE,
    /// The Urgency that it loses in a second.
    fade: Number(0.0..=1e6),
    /// A Condition that must be true for an actor to notice it. In it, `object` is the Shock's
    /// source.
    when: CONDITION,
    /// Each time an actor hears it, the chance of ignoring the next one rises by this much.
    habituation: SHARE,
    /// The fraction of its weight that a reaction loses for each visible actor who is doing it.
    variety: SHARE,
    /// The event that raises it automatically.
    trigger: Word(&words(TRIGGERS)),
    /// How odd the act, or how great the harm, must be to trigger it.
    threshold: Number(0.0..=2.0),
    /// How much it changes a witness's Affection for the actor who did the act.
    opinion: SHARE,
    /// The object of the reactions: the actor who did the act (`doer`), or the act's target
    /// (`other`).
    about: Word(&words(ABOUT)),
};

const CLIP: Keys = keys! {
    /// The name of a sound, which is sent with the clip's `Play` Event.
    sound: Name,
    /// Transitions, by the name of the next clip: what to play between the two.
    to: Map(&Table(TRANSITION)),
};

const TRANSITION: Keys = keys! {
    /// The transition clip.
    play (required): Name,
    /// How long it lasts, in seconds.
    for (required): SECONDS,
};

const SCENE: Keys = keys! {
    /// Where actors can walk.
    bounds: Table(RECTANGLE),
    /// The floors, stairs and walls, from a file of triangles.
    level: Table(LEVEL),
    /// Rectangles that paths prefer or avoid. Where they overlap, the last holds.
    areas: List(&Table(AREA)),
    /// Walls, which stop walking and sight.
    obstacles: List(&Table(RECTANGLE)),
    /// Boxes that are walls while they are closed.
    doors: List(&Table(DOOR)),
    /// Actors walk only along the links of a grid that covers the `bounds`.
    grid: Table(GRID),
    /// Actors walk only along links between objects. In each list of names, each is linked to the
    /// next.
    links: List(&NAMES),
    /// The ticks a second that the world is written for.
    rate: Number(0.001..=1e5),
    /// Clocks, by name, for `clock(…)` and schedules.
    clocks: Map(&Table(CLOCK)),
    /// The variables `world.NAME`. Each keeps the type that it starts with.
    vars: Map(&VARIABLE),
    /// The actors and props.
    spawn: List(&Table(SPAWN)),
    /// The objects that the game will spawn, so that the files can name them.
    expects: NAMES,
};

const RECTANGLE: Keys = keys! {
    /// The corner with the least coordinates: [x, z].
    min (required): Numbers(2, COORDINATES),
    /// The corner with the greatest coordinates: [x, z].
    max (required): Numbers(2, COORDINATES),
};

const LEVEL: Keys = keys! {
    /// An OBJ, glTF or GLB file, from this file's folder.
    file (required): Name,
    /// The headroom that a floor needs, in metres.
    actor_height: Number(0.1..=20.0),
    /// The highest step that actors take, in metres. It is at most half the `actor_height`.
    step_height: Number(0.0..=10.0),
    /// The steepest slope that actors climb.
    slope_degrees: Number(0.0..=85.0),
    /// How finely the level is sampled, in metres.
    cell_size: Number(0.01..=2.0),
};

const AREA: Keys = keys! {
    /// Its name. Rectangles with the same name are one area.
    name (required): Name,
    /// What a path pays for each metre in it. Other ground costs 1.
    cost: COST,
    ..RECTANGLE
};

const DOOR: Keys = keys! {
    /// Its name.
    name (required): Name,
    /// The corner with the least coordinates: [x, y, z].
    min (required): POINT,
    /// The corner with the greatest coordinates: [x, y, z].
    max (required): POINT,
    /// Whether it starts open.
    open: Boolean,
    /// It closes by itself this many seconds after it opens, or as soon after that as nobody is in the way.
    closes_after: SECONDS,
    /// The behaviour with which an actor opens it on its way. The door is its object.
    do: Name,
    /// A Condition for who may open it. In it, `object` is the door.
    when: CONDITION,
    ..ATTRIBUTES
};

const GRID: Keys = keys! {
    /// The metres between nodes.
    spacing: Number(0.01..=limits::METRES),
    /// How many links each node has.
    directions: OneOf(&DIRECTIONS),
};

const CLOCK: Keys = keys! {
    /// The length of one full cycle, in seconds.
    period (required): Number(0.001..=limits::SECONDS),
    /// Its reading goes from 0 up to this number.
    hours: Number(0.001..=1e9),
    /// Its reading at the start.
    start: POSITIVE,
};

const SPAWN: Keys = keys! {
    /// The kind to spawn.
    kind (required): Name,
    /// Its name. With no name, or with `count`, a number is added: `cat-1`.
    name: Name,
    /// How many to spawn.
    count: Count(0..=limits::OBJECTS),
    /// Where it stands: [x, y, z].
    at: POINT,
    /// The direction in which it faces.
    facing: POINT,
    /// Places each at a random point within this many metres of `at`.
    within: METRES,
    /// Its size as a multiple of its kind's, or [least, most].
    scale: SCALES,
    ..ATTRIBUTES, ..WAS
};
