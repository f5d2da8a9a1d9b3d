//! The reduced copy of an actor's mind that a replica keeps.

use thin_vec::ThinVec;

use crate::base::{Name, ObjectId, Row, Time};
use crate::content::{Content, Phase, Side};
use crate::state::{
    Aim, Avatar, Body, Clip, Following, Frame, Goal, Intent, Lane, Mind, Pairing, Plan, Precision,
    ResolvedTarget, State, Thread, Walk,
};
use crate::storage::wire::{BodyOrder, ShownGoal, SideGoal, WalkOrder};

/// The parts of a mind that the game's queries and the reflexes read.
#[derive(PartialEq)]
pub(super) struct Mirror {
    pub(super) goal: Option<ShownGoal>,
    pub(super) phase: Phase,
    /// The innermost behaviour's object, if it differs from the Goal's; and the look target that a
    /// step has set.
    pub(super) attention: (Option<ResolvedTarget>, Option<ResolvedTarget>),
    pub(super) clip: Option<Name>,
    pub(super) partner: Option<(ObjectId, bool)>,
    pub(super) player: Option<u32>,
    pub(super) side_goals: Vec<SideGoal>,
}

impl Mirror {
    pub(super) fn of(state: &State, content: &Content, row: Row) -> Self {
        let mind = state.mind(row);
        let first = mind.main.goal.as_ref().map(|goal| (goal.plan.source, &goal.frames[0]));
        let inner = state.attended(row);
        let clip_of = |thread: &Thread| thread.clip.as_ref().map(|clip| clip.name.clone());
        let side_threads = mind.threads().skip(1);
        let side_goal = |(lane, thread): (Lane, &Thread)| {
            let (source, frame) = thread.goal.as_ref().map(|it| (it.plan.source, &it.frames[0]))?;
            Some(SideGoal {
                layer: lane.layer().map(|layer| content.layers[layer].name.clone()),
                goal: ShownGoal { behaviour: frame.behaviour, source, object: *frame.object },
                phase: frame.phase,
                clip: lane.layer().and_then(|_| clip_of(thread)),
            })
        };
        Self {
            goal: first.map(|(source, frame)| ShownGoal {
                behaviour: frame.behaviour,
                source,
                object: *frame.object,
            }),
            phase: first.map_or(Phase::Approach, |(_, frame)| frame.phase),
            attention: (
                inner.filter(|_| first.is_some_and(|(_, frame)| *frame.object != inner)),
                state.told_to_look(row),
            ),
            clip: clip_of(state.thread(state.body_thread(row))),
            side_goals: side_threads.filter_map(side_goal).collect(),
            partner: mind.pairing.map(|pairing| (state.id(pairing.other), pairing.holds_hand)),
            player: mind.avatar.as_ref().map(|avatar| avatar.player),
        }
    }

    pub(super) fn show(self, state: &mut State, content: &Content, row: Row) {
        let frame = |behaviour, object| Frame {
            phase: self.phase,
            look: self.attention.1.into(),
            ..Frame::new(behaviour, Side::Lead, object, None)
        };
        let goal = self.goal.map(|ShownGoal { behaviour, source, object }| {
            // Mark it as ordered, so that the actor does not step aside for walkers.
            let plan = Plan { ordered: true, ..Plan::new(behaviour, object, source) };
            let inner =
                self.attention.0.map(|inner| frame(content.identity.lost_behaviour, Some(inner)));
            let frames = std::iter::once(frame(behaviour, object)).chain(inner).collect();
            Goal { frames, ..Goal::new(plan, Time::ZERO, 0) }
        });
        let pairing = self.partner.and_then(|(other, holds_hand)| {
            Some(Pairing {
                other: state.row(other)?,
                depth: None,
                arrivals: 0,
                holds_hand,
                hand_span: 0.0,
            })
        });

        let avatar = self.player.map(|player| {
            Box::new(Avatar {
                player,
                autopilot: None,
                on_autopilot: false,
                last_input: Time::ZERO,
                invitation: None,
            })
        });
        let old = state.mind_mut(row);
        let relationships = std::mem::take(&mut old.relationships);
        let clip = self.clip.map(|name| Clip { name, held: false });
        let (mut suspended, mut layers) = (ThinVec::new(), ThinVec::new());
        for SideGoal { layer, goal: ShownGoal { behaviour, source, object }, phase, clip } in
            self.side_goals
        {
            let frames = [Frame { phase, ..Frame::new(behaviour, Side::Lead, object, None) }]
                .into_iter()
                .collect();
            let suspension = layer.is_none().then(Box::default);
            let goal = Goal {
                frames,
                suspension,
                ..Goal::new(Plan::new(behaviour, object, source), Time::ZERO, 0)
            };
            let clip = clip.map(|name| Clip { name, held: false });
            let thread = Thread { goal: Some(goal.into()).into(), clip, ..Thread::default() };
            match layer {
                Some(name) => {
                    layers.extend(content.names.layers.get(&name).map(|id| (*id, thread)))
                }
                None => suspended.insert(0, thread),
            }
        }
        let mind = Mind {
            main: Thread { goal: goal.map(Into::into).into(), clip, ..Thread::default() },
            suspended: suspended.into(),
            layers: layers.into(),
            pairing: pairing.into(),
            avatar: avatar.into(),
            relationships,
            ..Mind::new(old.random.clone(), Time::NEVER)
        };
        state.replicate_mind(row, mind);
    }
}

/// Turns a copy of the authority's state into a replica's.
pub(super) fn strip(state: &mut State, content: &Content) {
    for id in state.objects.ids().collect::<Vec<_>>() {
        state.objects[id].claims.clear();
        if state.objects[id].clock.is_away() {
            state.replicate_removal(id);
            continue;
        }
        if let Some(row) = state.objects[id].row {
            Mirror::of(state, content, row).show(state, content, row);
            state.take_over_body(row);
        }
    }
    state.forget_seed();
    let old = std::mem::take(state);
    *state = State {
        now: old.now,
        skipped: old.skipped,
        clock_shifts: old.clock_shifts,
        dt: old.dt,
        objects: old.objects,
        actors: old.actors,
        vars: old.vars,
        closed_doors: old.closed_doors,
        moved_props: old.moved_props,
        falling: old.falling,
        carriers: old.carriers,
        players: old.players,
        ..State::default()
    };
}

impl BodyOrder {
    /// `speed` is the actor's own. Giving way is sent as a walk that waits for nobody.
    pub(super) fn of(body: &Body, speed: f32) -> Self {
        if let Some(giving) = &body.giving_way {
            let Some((end, via)) = giving.path.split_first() else { return Self::Stand };
            return Self::Walk(WalkOrder {
                to: Aim::point(*end),
                gap: 0.0,
                via: via.to_vec(),
                speed,
                arrive_at: None,
                facing: None,
                precision: Precision::Mark,
                tireless: false,
            });
        }
        match &*body.intent {
            Intent::Stand => Self::Stand,
            Intent::Turn { to, .. } => Self::Turn(*to),
            Intent::Steer(velocity) => Self::Steer(*velocity),
            Intent::Leap(leap) => Self::Leap(*leap),
            &Intent::Accompany(Following { whom, distance, beside, .. }) => {
                Self::Accompany { whom, distance, beside }
            }
            Intent::Walk(walk) => {
                let Walk { to, gap, arrive_at, facing, precision, tireless, .. } = *walk;
                // A timed walk computes its own speed.
                let speed = if arrive_at.is_some() { 0.0 } else { walk.speed };
                Self::Walk(WalkOrder {
                    to,
                    gap,
                    via: walk.via.clone(),
                    speed,
                    arrive_at,
                    facing,
                    precision,
                    tireless,
                })
            }
        }
    }

    /// Whether this is the same order as `earlier`, apart from waypoints that have been passed.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Walk(now), Self::Walk(then)) if then.via.starts_with(&now.via) => {
                *now == WalkOrder { via: now.via.clone(), ..*then }
            }
            _ => self == earlier,
        }
    }

    pub(super) fn into_intent(self, clock: Time) -> Intent {
        match self {
            Self::Stand => Intent::Stand,
            Self::Turn(to) => Intent::Turn { to, give_up: Time::NEVER, sets_off: None },
            Self::Steer(velocity) => Intent::Steer(velocity),
            Self::Leap(leap) => Intent::Leap(leap),
            Self::Accompany { whom, distance, beside } => {
                Intent::Accompany(Following { whom, distance, beside, chase: None })
            }
            Self::Walk(WalkOrder {
                to,
                gap,
                via,
                speed,
                arrive_at,
                facing,
                precision,
                tireless,
            }) => Intent::Walk(Walk {
                via,
                arrive_at,
                facing,
                precision,
                tireless,
                ..Walk::new(to, gap, speed, clock)
            }),
        }
    }
}
