//! The stored form of minds and the actor tables.

use glam::Vec3;
use thin_vec::ThinVec;

use crate::base::{BehaviourId, Name, ObjectId, OfferId, Random, Row, ShockId, Table, Time};
use crate::encoding::{Count, Finite};
use crate::state::{
    Actors, Alarms, Avatar, Biases, Body, Clip, Decaying, Goal, Head, HeardShock, Ignored,
    Invitation, Mind, Movement, Pairing, Plan, Relationship, Role, Standing, Want,
};

stored_struct!(Actors {
    minds: Table<Row, Mind>,
    bodies: Table<Row, Body>,
    heads: Table<Row, Head>,
    movements: Table<Row, Movement>,
    reflex_alarms: Alarms,
    alarms: Alarms,
    vacant: Vec<Row>,
} without queue);
stored_struct!(Alarms { times: Table<Row, Time> } without quiet_until);

stored_struct!(Mind {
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
    heard: ThinVec<HeardShock>,
    habits: ThinVec<(ShockId, Decaying)>,
    boredom: ThinVec<(BehaviourId, Decaying)>,
    relationships: ThinVec<Relationship>,
    relationships_updated: Time,
    focus: Option<ObjectId>,
    ignored: ThinVec<(Ignored, Time)>,
    biases: Option<Box<Biases>>,
    pairing: Option<Pairing>,
    avatar: Option<Box<Avatar>>,
    role: Option<Role>,
    overshoot: Time = Time::ZERO,
    wants: ThinVec<Want> = ThinVec::new(),
});
stored_struct!(Want { object: ObjectId, since: Time, until: Time, seen: Time });
stored_struct!(Biases {
    node: Option<BehaviourId>,
    urges: Vec<(BehaviourId, Decaying)>,
    tap: Option<(Vec3, Time)>,
    last_done: Vec<(BehaviourId, Time)>,
});
stored_struct!(Clip { name: Name, held: bool });
stored_struct!(Decaying { value: Finite, since: Time });
stored_struct!(HeardShock { shock: ShockId, source: Option<ObjectId>, at: Vec3, since: Time, fresh: bool });
stored_enum!(Standing { Friend, Acquaintance, Foe });
stored_struct!(Relationship {
    object: ObjectId,
    affection: Finite,
    lagged: Finite,
    attitude: Finite,
    newness: Finite,
    fatigue: Decaying,
    last_seen: Time,
    standing: Standing,
    is_set: bool = false,
});
stored_enum!(Ignored { Object(id: ObjectId), Inviting(id: ObjectId), Task(behaviour: BehaviourId) });
stored_struct!(Pairing { other: Row, depth: Option<usize>, arrivals: Count<u32>, holds_hand: bool, hand_span: Finite });
stored_struct!(Avatar {
    player: u32,
    autopilot: Option<Time>,
    on_autopilot: bool,
    last_input: Time,
    invitation: Option<Invitation>,
});
stored_struct!(Invitation { from: Row, behaviour: BehaviourId });
