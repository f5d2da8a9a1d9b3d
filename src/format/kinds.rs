//! The keys of a kind, and of its Opportunities.

use super::memory::WATCH;
use super::shape::Keys;
use super::shape::Shape::{self, *};
use super::units::*;

const WEIGHT: Shape = Number(0.0..=1e9);
const EXTRA_RATE: Shape = Number(-1e6..=1e6);
const DEGREES_A_SECOND: Shape = Number(1.0..=1e6);
const TIMING: Shape = Either(&[Boolean, SECONDS, SECONDS_BETWEEN]);

pub(super) const KIND: Keys = keys! {
    /// The kind to inherit from. This kind starts as a copy of it.
    like: Name,
    /// Whether it decides and moves. Otherwise it is a prop.
    actor: Boolean,
    /// Whether actors walk around it. This applies to a prop, or to an actor with `speed` 0.
    solid: Boolean,
    /// Its shape, if it is not round: [width, height, depth]. It stands on its position, turned by its facing.
    box: Numbers(3, 0.0..=crate::base::limits::METRES),
    /// Whether its `box` stops sight.
    opaque: Boolean,
    /// A way between two points that is not walked, such as a ladder, a jump or a lift.
    passage: Table(PASSAGE),
    /// Its own cost for each metre in an area, by the area's name; `false` keeps it out.
    costs: Map(&Either(&[COST, Exactly(false)])),
    /// Whether this actor walks around other actors, and they walk around it.
    avoids: Boolean,
    /// How fast it walks, in m/s.
    speed: METRES,
    /// How fast it runs, in m/s.
    run_speed: METRES,
    /// How fast it turns, in degrees a second.
    turn_speed: DEGREES_A_SECOND,
    /// How far it sees, in metres.
    sight: METRES,
    /// The whole width of its view cone, in degrees.
    view: Number(0.0..=360.0),
    /// The radius of its body, in metres.
    radius: METRES,
    /// How near it must be to an object to have arrived, in metres from edge to edge.
    reach: METRES,
    /// The height of its eyes above its feet, in metres. It looks from there, and others look at
    /// that point.
    eye_height: METRES,
    /// How many objects it keeps feelings about.
    memory: Count(1..=4096),
    /// The places where its users stand. With no slots, it has room for one user.
    slots: List(&Table(SLOT)),
    /// Where actors wait in line while every slot is taken.
    queue: Table(QUEUE),
    /// Where it holds a carried object: [x, y, z] in local space.
    hand: POINT,
    /// Makes this prop fall. It keeps this fraction of its speed at each landing.
    bounce: Number(0.0..=0.95),
    /// The clips that it plays while it walks or runs.
    walks: List(&Table(WALK)),
    /// Props, by name, that spawn, move and despawn with this object.
    parts: Map(&Table(PART)),
    /// Values that its actors keep for each other object, as they start. `toward(WHO).NAME` reads one.
    toward: Map(&VARIABLE),
    /// The kinds that it becomes aware of while it sees one. `awareness(WHO)` reads that.
    watches: Map(&Table(WATCH)),
    /// Adds weight to behaviours at certain hours. The entry "like" stands for the inherited ones.
    schedule: List(&Either(&[Table(SCHEDULE_ENTRY), Word(&["like"])])),
    /// By behaviour: the weight that it gains for each second since it was last done.
    strengtheners: Map(&WEIGHT),
    /// Each adds to a drive's rate while its Condition holds.
    sensors: List(&Table(SENSOR)),
    /// What the Command `encourage` does to it.
    encouragement: Table(ENCOURAGEMENT),
    /// What this actor can choose to do by itself.
    tasks: List(&Table(TASK)),
    /// What other actors can do with it.
    offers: OFFERS,
    /// The game's factors, each `game.NAME`. They multiply the weight of all this actor's
    /// Opportunities.
    factors: NAMES,
    /// Its blinks, glances and idle poses; `false` for none.
    reflexes: Either(&[Boolean, Table(REFLEXES)]),
    /// Doing nothing, as one more choice.
    rest: Table(REST),
    /// What being near it does to actors.
    mood: Table(MOOD),
    ..ATTRIBUTES, ..WAS
};

pub(super) const ATTRIBUTES: Keys = keys! {
    /// Numbers, by name, that change with time. A bare number is the `start`.
    drives: Map(&Either(&[NUMBER, Table(DRIVE)])),
    /// Numbers, texts, booleans and points, by name.
    traits: Open(TEMPERAMENT, &VARIABLE),
    /// Its starting Affection for others, by kind or by an object's name.
    affection: Map(&FEELING),
};

const DRIVE: Keys = keys! {
    /// Its starting value.
    start: NUMBER,
    /// Its change per second, which may be negative.
    rate: NUMBER,
    /// It never falls below this.
    min: NUMBER,
    /// It never rises above this.
    max: NUMBER,
    /// It is meant to reach its limit and stay there, like an age. This turns off the warning that
    /// nothing resets it.
    one_way: Boolean,
    ..WAS
};

const TEMPERAMENT: Keys = keys! {
    /// How far its acts go beyond its Affection, and how fast its Attention falls.
    enthusiasm: SHARE,
    /// How long it stays with an object, and how slowly it loses Affection.
    faithfulness: SHARE,
};

const PASSAGE: Keys = keys! {
    /// One end: [x, y, z] in the prop's local space.
    from (required): POINT,
    /// The other end.
    to (required): POINT,
    /// The behaviour that takes an actor through. The prop is its object, and `exit()` is the far end.
    do (required): Name,
    /// A Condition for who may use it. In it, `object` is the prop.
    when: CONDITION,
    /// What a path pays for each metre between the ends.
    cost: COST,
    /// Whether it leads only from `from` to `to`.
    one_way: Boolean,
};

const SLOT: Keys = keys! {
    /// Where the user stands: [x, y, z] in the object's local space, where -Z is forward.
    at (required): POINT,
    /// The direction in which the user then faces.
    facing: POINT,
};

const QUEUE: Keys = keys! {
    /// Where the first in line stands: [x, y, z] in the object's local space.
    at (required): POINT,
    /// The direction in which the line grows. By default, away from the object.
    toward: POINT,
    /// How many can be in the line or on their way to it.
    most: Count(1..=256),
    /// How many seconds an actor waits in the line before it gives up.
    patience: SECONDS,
};

const WALK: Keys = keys! {
    /// The animation.
    clip (required): Name,
    /// The direction of travel that the clip is for.
    toward: POINT,
    /// The gait that the clip is for.
    gait: GAIT,
};

const PART: Keys = keys! {
    /// The kind of prop that it is.
    kind (required): Name,
    /// Its position: [x, y, z] in its owner's local space.
    at: POINT,
    /// The direction that it faces, in its owner's local space.
    facing: POINT,
    /// Its size, as a multiple of its kind's.
    scale: SCALE,
};

const SCHEDULE_ENTRY: Keys = keys! {
    /// The behaviour to schedule.
    do (required): Name,
    /// One of the scene's `clocks`.
    clock (required): Name,
    /// The hour at which it becomes due.
    from (required): POSITIVE,
    /// The hour at which it stops being due, which may be past midnight.
    to (required): POSITIVE,
    /// Each actor keeps `from` and `to` later, by its own fixed share of this many hours.
    spread: POSITIVE,
    /// The weight added to the behaviour during those hours.
    weight: WEIGHT,
    /// More weight for each second that it has been due and not done.
    strengthen: WEIGHT,
    /// The behaviour's Urgency during those hours. With it, the Goal ends when they are over.
    urgency: ANY_SHARE,
};

const SENSOR: Keys = keys! {
    /// The sensor is active while this Condition is true.
    when (required): CONDITION,
    /// The drive that it acts on.
    drive (required): Name,
    /// What it adds to that drive's change per second.
    rate (required): EXTRA_RATE,
};

const ENCOURAGEMENT: Keys = keys! {
    /// The weight that one Command adds.
    weight: WEIGHT,
    /// The maximum weight that repeated Commands can add up to.
    most: WEIGHT,
    /// The weight lost in a second.
    fade: WEIGHT,
    /// The chance that one Command interrupts the `stay` of another behaviour.
    cut: SHARE,
};

const REFLEXES: Keys = keys! {
    /// Seconds between blinks, or [least, most]; `false` for never.
    blink: TIMING,
    /// Seconds between changes of idle pose, or [least, most]; `false` for never.
    shift: TIMING,
    /// Seconds between glances, or [least, most]; `false` for never.
    glance: TIMING,
    /// Seconds before it looks away from a stranger's gaze, or [least, most]; `false` for never.
    shy: TIMING,
    /// Whether it looks at its Goal's object.
    watch: Boolean,
    /// How many idle poses the game has.
    idle_poses: Count(2..=1000),
    /// How far it glances, in metres.
    glance_range: METRES,
    /// How far its head turns to each side, in degrees.
    neck_yaw: Number(0.0..=180.0),
    /// How far its head turns up and down, in degrees.
    neck_pitch: Number(0.0..=90.0),
    /// How fast its head turns, in degrees a second.
    neck_speed: DEGREES_A_SECOND,
};

const REST: Keys = keys! {
    /// The weight of doing nothing, compared with the Opportunities.
    weight: POSITIVE,
    /// How long that lasts: seconds, or [least, most].
    for: DURATION,
};

const MOOD: Keys = keys! {
    /// The range of its effect, in metres. Required, unless it is inherited.
    radius: METRES,
    /// A multiplier for the weight of behaviours, by tag.
    tags: Map(&Number(0.0..=1e6)),
    /// An amount added to a drive's change per second, by drive.
    drives: Map(&EXTRA_RATE),
};

pub(super) const OFFERS: Shape = List(&Table(OPPORTUNITY));

const TASK: Keys = keys! {
    /// The Task's object: a name, a point, a variable or a finder. The Task is not offered while
    /// this finds nothing.
    object: TARGET,
    ..OPPORTUNITY
};

const OPPORTUNITY: Keys = keys! {
    /// The behaviour.
    do (required): Name,
    /// A Condition that must hold for it to start.
    when: CONDITION,
    /// A Condition that must stay true, or the Goal is interrupted.
    while: CONDITION,
    /// How likely it is, compared with the others: a number or an expression. It is chosen only if
    /// this is above 0.
    weight: Either(&[NUMBER, Name]),
    /// The game's factors, each `game.NAME`, which multiply the weight.
    factors: NAMES,
    /// The Affection that this act suits.
    intimacy: FEELING,
    /// Above 0, it can interrupt something less urgent.
    urgency: ANY_SHARE,
    /// It is not offered to the actor for this long after it ends: seconds, or [least, most].
    cooldown: ANY_DURATION,
    /// The Interest that each use takes away.
    boredom: SHARE,
    /// It is not offered while the actor sees another actor doing it.
    unique: Boolean,
    /// Whether it takes one of the object's slots.
    claim: Boolean,
    /// When it interrupts, the running Goal's `enter` and `leave` take no time.
    at_once: Boolean,
    /// Its text in an avatar's menu, in place of the behaviour's.
    label: Name,
    /// Its icon in an avatar's menu, in place of the behaviour's.
    icon: Name,
};
