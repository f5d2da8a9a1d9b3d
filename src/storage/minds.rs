//! The stored form of minds and the actor tables.

use glam::Vec3;
use thin_vec::ThinVec;

use crate::base::{
    BehaviourId, LayerId, Name, ObjectId, OfferId, Random, Row, Shared, ShockId, Table, Time, Value,
};
use crate::encoding::{Count, Finite, Layout};
use crate::state::{
    Actors, Alarms, Avatar, Biases, Body, Clip, Decaying, Goal, Head, HeardShock, Ignored,
    Invitation, Memory, Mind, Movement, Noticed, Pairing, Plan, Relationship, Role, ShockData,
    Standing, Thread, Want,
};

stored_struct!(Actors {
    minds: Table<Row, Shared<Mind>>,
    bodies: Table<Row, Body>,
    heads: Table<Row, Shared<Head>>,
    movements: Table<Row, Movement>,
    reflex_alarms: Alarms,
    alarms: Alarms,
    vacant: Vec<Row>,
} without queue, at_rest, long_walkers, near_moods, sprinters);
stored_struct!(Alarms { times: Table<Row, Time> } without quiet_until);

stored_struct!(Thread {
    goal: Option<Shared<Goal>>,
    next: Option<Box<Plan>>,
    at_once: bool,
    overshoot: Time,
    clip: Option<Clip>,
    chose_at: Option<Time>,
    noticed: ThinVec<Noticed>,
    heard: ThinVec<HeardShock>,
    passed_on: ShockData,
});
stored_struct!(Noticed { offer: OfferId, object: Option<ObjectId>, urgency: Finite = 1.0_f32, until: Time = Time::NEVER });

/// Format 1 has the fields of the main thread among the others, and that order is kept.
macro_rules! stored_mind {
    ($($($field:ident).+: $form:ty $(= $default:expr)?,)*) => {
        const FIELDS: Layout = {
            let fields = <[&str]>::len(&[$(stringify!($form)),*]);
            let defaults = <[&str]>::len(&[$($(stringify!($default),)?)*]);
            Layout { name: "", required: fields - defaults, fields }
        };
        stored_as!(Mind: Mind,
        |mind, writer| {
            writer.fields(FIELDS.fields);
            $(<$form>::write(&mind.$($field).+, writer);)*
        },
        |reader| {
            let mut _left = reader.fields(&FIELDS);
            let mut mind = Mind::new(Random::from_parts((0, 1)), Time::ZERO);
            $(set(&mut mind.$($field).+, read_field!(reader, _left, $form $(, $default)?));)*
            mind
        });
    };
}

/// `into` wraps the fields that only the state may change.
fn set<T>(field: &mut T, value: impl Into<T>) {
    *field = value.into();
}

stored_mind! {
    main.goal: Option<Shared<Goal>>,
    main.next: Option<Box<Plan>>,
    main.at_once: bool,
    goals_begun: Count<u64>,
    main.clip: Option<Clip>,
    random: Random,
    main.chose_at: Option<Time>,
    poll_at: Time,
    rests_until: Time,
    rests: u8,
    main.noticed: ThinVec<Noticed>,
    main.heard: ThinVec<HeardShock>,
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
    main.overshoot: Time = Time::ZERO,
    wants: ThinVec<Want> = ThinVec::new(),
    main.passed_on: ShockData = ShockData::new(),
    suspended: ThinVec<Thread> = ThinVec::new(),
    layers: ThinVec<(LayerId, Thread)> = ThinVec::new(),
    cooldowns: ThinVec<(OfferId, Time)> = ThinVec::new(),
    toward: ThinVec<(ObjectId, Name, Value)> = ThinVec::new(),
    memory: Option<Shared<Memory>> = None,
    lull_since: Time = Time::ZERO,
}
stored_struct!(Want { object: ObjectId, since: Time, until: Time, seen: Time });
stored_struct!(Biases {
    node: Option<BehaviourId>,
    urges: Vec<(BehaviourId, Decaying)>,
    tap: Option<(Vec3, Time)>,
    last_done: Vec<(BehaviourId, Time)>,
});
stored_struct!(Clip { name: Name, held: bool });
stored_struct!(Decaying { value: Finite, since: Time });
stored_struct!(HeardShock { shock: ShockId, source: Option<ObjectId>, at: Vec3, since: Time, fresh: bool, data: ShockData = ShockData::new() });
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
    built: Finite = 0.0_f32,
    kept_up: Time = Time::ZERO,
    is_directed: bool = false,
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
