//! The keys of fields. `DramaKey` lists those that this package uses by name. Any other field of a Command or an
//! Event gets its key from a hash of its name, so it needs no entry here. The header has both.

use drama_princess::reflect::{COMMANDS, OPTIONS};
use strum::{EnumString, FromRepr, IntoStaticStr};

/// Says which field of a record a value is. Comments leave out the `DRAMA_KEY_`, and mark with `?` a field
/// that may be absent.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
pub enum DramaKey {
    /// An item of a list has no key.
    None = 0,
    /// An integer that you give a Command. The Events that answer the Command have the same ID.
    Id = 1,
    /// An integer: a DramaEvent.
    Event = 2,
    /// A number: the Stage's time.
    Time = 3,
    /// An object.
    Actor = 4,
    /// An object.
    Object = 5,
    /// A text.
    Name = 6,
    /// A text.
    Kind = 7,
    /// A point; in the Event `GAZE`, an object.
    At = 8,
    /// A point, as a direction.
    Facing = 9,
    /// A point, as a direction.
    Direction = 10,
    /// An object or a point.
    To = 11,
    /// An object.
    By = 12,
    /// An object.
    From = 13,
    /// An object.
    Toward = 14,
    /// An object.
    Other = 15,
    /// An object.
    Victim = 16,
    /// A text.
    Behaviour = 17,
    /// Of a Goal, a text such as "task" or "override"; of a Shock, an object or a point.
    Source = 18,
    /// A text: "done", "interrupted", "failed", "skipped" or "aborted".
    Outcome = 19,
    /// A text such as "unreachable"; in the Event `REJECTED`, a sentence.
    Reason = 20,
    /// An integer: a DramaStatus.
    Status = 21,
    /// A text.
    Message = 22,
    /// An integer, from 0.
    Slot = 23,
    /// A text.
    Clip = 24,
    /// A text.
    Sound = 25,
    /// A text.
    Marker = 26,
    /// A text.
    Text = 27,
    /// A text: a `say`'s id for translation.
    Line = 28,
    /// A number.
    Seconds = 29,
    /// An integer, from 0.
    Player = 30,
    /// A number of seconds.
    Autopilot = 31,
    /// A list of named values.
    Data = 32,
    /// A boolean.
    Skipped = 33,
    /// An integer: which idle pose, from 0.
    IdlePose = 34,
    /// A text.
    Shock = 35,
    /// A number from 0 to 1.
    Amount = 36,
    /// A boolean.
    Initiated = 37,
    /// A text: "pleased", "saddened" or "unmoved".
    Feeling = 38,
    /// A text: the name of a drive, a trait or one of the scene's `vars`.
    Var = 39,
    /// A number, a boolean, a text or a point.
    Value = 40,
    /// A list of records, as `drama_stage_menu` gives; in the Event `AWAIT`, of VALUE, TEXT?, LINE? and VALUES.
    Options = 41,
    /// A text.
    Label = 42,
    /// A text.
    Icon = 43,
    /// A text.
    Cutscene = 44,
    /// An integer: the id of one run of a cut-scene.
    Performance = 45,
    /// A list of objects or points, each named for its role.
    Cast = 46,
    /// A boolean.
    AtOnce = 47,
    /// A text: "walk" or "run".
    Gait = 48,
    /// A number.
    Scale = 49,
    /// A point: the minimum corner of a box.
    Min = 50,
    /// A point: the maximum corner of a box.
    Max = 51,
    /// A text.
    Door = 52,
    /// A boolean.
    Open = 53,
    /// A boolean.
    On = 54,
    /// A list of objects or points.
    Points = 55,
    /// A number.
    Radius = 56,
    /// An object.
    Carrier = 57,
    /// An object.
    PartOf = 58,
    /// A list of named numbers.
    Drives = 59,
    /// A list of records: SLOT, ACTOR.
    Claims = 60,
    /// A record: BEHAVIOUR, OBJECT?, SOURCE, PHASE, ID?, PERFORMANCE?.
    Goal = 61,
    /// A text: "approach", "enter", "stay" or "leave".
    Phase = 62,
    /// An object: what an actor looks at.
    Gaze = 63,
    /// An object.
    Carried = 64,
    /// An object: the other actor in an act for two.
    Partner = 65,
    /// An object.
    HandInHand = 66,
    /// A record: FROM, BEHAVIOUR.
    Invitation = 67,
    /// A list of points: the remaining corners of the path.
    Path = 68,
    /// A list of records: TOWARD, VALUE.
    Affections = 69,
    /// A list of records: NAME, MIN, MAX, OPEN.
    Doors = 70,
    /// A list of records: PERFORMANCE, CUTSCENE, PAUSED.
    Performances = 71,
    /// A list of named objects.
    StreamedOut = 72,
    /// A list of values.
    Arguments = 73,
    /// An integer: a DramaMoment.
    Moment = 74,
    /// A number of seconds.
    Elapsed = 75,
    /// A number of seconds.
    Dt = 76,
    /// A number.
    ActorHeight = 77,
    /// A number.
    StepHeight = 78,
    /// A number.
    SlopeDegrees = 79,
    /// A number.
    CellSize = 80,
    /// A record, as `drama_stage_explain` gives.
    Explanation = 81,
    /// A text.
    ActorName = 82,
    /// A text.
    ObjectName = 83,
    /// A text: "asked", "next" or "interruption".
    Occasion = 84,
    /// A list of records: BEHAVIOUR, OBJECT?, OBJECT_NAME?, SOURCE, SHOCK?, URGENCY, FACTORS, CHANCE, CHOSEN, DROPPED?,
    /// LAYER?, MOTIVES.
    Candidates = 85,
    /// A number: the chance of taking no candidate.
    Nothing = 86,
    /// A number from 0 to 1.
    Urgency = 87,
    /// A list of named numbers.
    Factors = 88,
    /// A number from 0 to 1.
    Chance = 89,
    /// A boolean.
    Chosen = 90,
    /// A record: FILTER, CAUSE, EXPRESSION?, VALUES, and TEXT, which is a summary for people to read.
    Dropped = 91,
    /// A text: "distance", "condition", "intimacy" or "urgency".
    Filter = 92,
    /// A text such as "unseen" or "when"; of a Goal's end, a phrase for people to read.
    Cause = 93,
    /// A text: the part of a Condition that was false.
    Expression = 94,
    /// A list of named values, in which a missing one has the type `NONE`.
    Values = 95,
    /// A number, in metres.
    Within = 96,
    /// A text: the name of a layer. It is absent for a main Goal and its clips.
    Layer = 97,
    /// A list of records: LAYER, GOAL, CLIP?.
    Layers = 98,
    /// A list of records like GOAL, the latest first.
    SuspendedGoals = 99,
    /// A text: the name of a deed.
    Deed = 100,
    /// An integer. It is the same for all who know of one doing of a deed.
    Number = 101,
    /// An object: who did a deed.
    Doer = 102,
    /// An object: whom or what a deed was done to.
    Target = 103,
    /// A text.
    DoerName = 104,
    /// A text.
    TargetName = 105,
    /// A text.
    FromName = 106,
    /// A number.
    SecondsAgo = 107,
    /// A number: the Affection that the files start with.
    Start = 108,
    /// A list of records, the strongest first: KIND, NAME?, TEXT?, FROM_NAME?, CHANGE, TIMES, SECONDS_AGO.
    Influences = 109,
    /// A number: how far an Affection has moved.
    Change = 110,
    /// An integer.
    Times = 111,
    /// A list of records, for what adds to a candidate's weight: KIND, WEIGHT, HOURS?, IS_URGENT.
    Motives = 112,
    /// A number.
    Weight = 113,
    /// A text: a schedule entry's clock and hours.
    Hours = 114,
    /// A boolean.
    IsUrgent = 115,
    /// A boolean.
    Paused = 116,
    /// A list of named values.
    Traits = 117,
    /// A list of records: AT, FACING?.
    Slots = 118,
    /// An object: whom an actor follows or walks beside.
    Accompanies = 119,
    /// A record: MIN, MAX. Their y is 0.
    Bounds = 120,
    /// A list of records like BOUNDS.
    Obstacles = 121,
    /// A list with the two ends of each link that can be walked now.
    Links = 122,
    /// A list of texts: the parts that have been added to the level.
    LevelParts = 123,
    /// A text: a Goal's own behaviour.
    GoalName = 124,
    /// An integer: 1 if the Goal's own behaviour has called it, 2 if one of those has, and so on.
    Depth = 125,
    /// An integer: how often a behaviour could have won.
    TimesPossible = 126,
    /// An integer: how often it won.
    TimesChosen = 127,
    /// A list of records, one for each cause that has dropped a behaviour: DROPPED, TIMES.
    Objections = 128,
    /// A text.
    File = 129,
    /// An integer, from 1.
    LineNumber = 130,
    /// A list of texts.
    Kinds = 131,
    /// A list of texts.
    Behaviours = 132,
    /// A list of texts.
    Cutscenes = 133,
    /// A list of texts.
    Shocks = 134,
    /// A list of texts.
    Deeds = 135,
    /// A list of texts.
    Speeches = 136,
    /// A list of texts.
    Clocks = 137,
    /// A list of texts.
    Clips = 138,
}

pub type RawKey = u32;

/// The key of the field with this name.
pub fn number(name: &str) -> RawKey {
    name.parse::<DramaKey>().map_or_else(|_| hashed(name), |key| key as u32)
}

/// FNV-1a, mapped above the listed keys and into a C `int`. Compiled programs rely on it, so it must not change.
fn hashed(name: &str) -> RawKey {
    let hash = name
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    1 << 24 | hash >> 8
}

/// The name of a field that C may send.
pub(crate) fn name(key: RawKey) -> Option<&'static str> {
    let mut parameters =
        COMMANDS.iter().flat_map(|info| info.parameters).chain(OPTIONS).map(|it| it.name);
    DramaKey::from_repr(key).map(Into::into).or_else(|| parameters.find(|name| number(name) == key))
}
