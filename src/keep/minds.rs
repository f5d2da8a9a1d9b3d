//! What actors remember.

use glam::Vec3;
use thin_vec::ThinVec;

use super::basics::{Count, Finite};
use crate::base::{BehaviourId, Name, ObjectId, OfferId, Random, Row, ShockId, Table, Time};
use crate::state::{
    Actors, Alarms, Avatar, Body, Bond, Clip, Fading, Goal, Head, Heard, Invitation, Leanings,
    Mind, Pairing, Plan, Role, Shun, Standing, Stride,
};

record!(Actors {
    minds: Table<Row, Mind>,
    bodies: Table<Row, Body>,
    heads: Table<Row, Head>,
    strides: Table<Row, Stride>,
    reflex_alarms: Alarms,
    alarms: Alarms,
    vacant: Vec<Row>,
} without queue);
record!(Alarms { times: Table<Row, Time> } without quiet_until);

record!(Mind {
    goal: Option<Goal>,
    next: Option<Box<Plan>>,
    at_once: bool,
    goals_begun: Count<u64>,
    clip: Option<Clip>,
    random: Random,
    chose_at: Option<Time>,
    poll_at: Time,
    rests_until: Time,
    rests: u8,
    noticed: ThinVec<(OfferId, Option<ObjectId>)>,
    heard: ThinVec<Heard>,
    habits: ThinVec<(ShockId, Fading)>,
    boredom: ThinVec<(BehaviourId, Fading)>,
    bonds: ThinVec<Bond>,
    bonds_tended: Time,
    focus: Option<ObjectId>,
    shuns: ThinVec<(Shun, Time)>,
    leanings: Option<Box<Leanings>>,
    pairing: Option<Pairing>,
    avatar: Option<Box<Avatar>>,
    role: Option<Role>,
});
record!(Leanings {
    node: Option<BehaviourId>,
    urges: Vec<(BehaviourId, Fading)>,
    tap: Option<(Vec3, Time)>,
    last_done: Vec<(BehaviourId, Time)>,
});
record!(Clip { name: Name, held: bool });
record!(Fading { value: Finite, since: Time });
record!(Heard { shock: ShockId, source: Option<ObjectId>, at: Vec3, since: Time, fresh: bool });
choice!(Standing { Friend, Acquaintance, Foe });
record!(Bond {
    object: ObjectId,
    affection: Finite,
    lagged: Finite,
    attitude: Finite,
    newness: Finite,
    fatigue: Fading,
    last_seen: Time,
    standing: Standing,
});
choice!(Shun { Object(id: ObjectId), Inviting(id: ObjectId), Task(behaviour: BehaviourId) });
record!(Pairing { other: Row, depth: Option<usize>, arrivals: Count<u32>, holds_hand: bool, hand_span: Finite });
record!(Avatar {
    player: u32,
    autopilot: Option<Time>,
    on_autopilot: bool,
    last_input: Time,
    invitation: Option<Invitation>,
});
record!(Invitation { from: Row, behaviour: BehaviourId });
