//! `spawn` and `despawn`.

use super::declare::{Context, EffectResult, EffectStep, Then, define};
use crate::base::KindId;
use crate::base::geometry::{Pose, in_ball, in_disc};
use crate::content::{Change, FromBounds, Missing, Number, Quantity, Scales};
use crate::expr::TargetExpr;
use crate::format::Shape::Boolean;
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::message::{Command, Reason};
use crate::reader::{Node, StepDefinition, StepReader};
use crate::runner::spawning::{self, SpawnRequest};
use crate::runner::{carrying, despawning, requests};
use crate::state::ResolvedTarget;

pub(super) const STEPS: &[StepDefinition] = &[define::<Spawn>(), define::<Despawn>()];

const SCATTER_TRIES: usize = 4;

struct Spawn {
    kind: KindId,
    at: Option<TargetExpr>,
    within: Number,
    scale: Quantity<Scales>,
    in_hand: bool,
}

impl EffectStep for Spawn {
    const KEYS: Keys = keys! {
        /// Makes an object of this kind.
        spawn: NAME,
        /// Where it appears, if not just in front of the actor.
        at: TARGET,
        /// Scatters it by this many metres.
        within: ANY_METRES,
        /// Its size as a multiple of its kind's, or [least, most].
        scale: ANY_SCALES,
        /// The actor takes the new prop, and puts down any other.
        in_hand: Boolean,
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        let at = step.target_at("at");
        let within = step.number_at("within").unwrap_or(Number::Fixed(0.0));
        let scale = step.fields.read("scale", |node| step.resolver.quantity(node, Node::scales));
        let scale = scale.unwrap_or(Quantity::Fixed((1.0, 1.0)));
        let in_hand = step.fields.read("in_hand", Node::boolean).unwrap_or(false);
        Some(Self { kind: step.resolver.kind(step.verb)?, at, within, scale, in_hand })
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::Spawns(
            self.kind,
            self.scale.fixed().unwrap_or(Scales::from_bounds(*SIZES.start(), *SIZES.end())),
        )]
    }

    fn run(&self, context: Context) -> EffectResult {
        let (kind, scope) = (self.kind, context.scope());
        let no_value = |Missing(key)| format!("a step was passed over: its `{key}` has no value");
        let within = self.within.get(&scope).map_err(no_value)?;
        let (least, most) = self.scale.get(&scope).map_err(no_value)?;
        let given = self.at.as_ref().map(|at| context.target(at)).transpose()?;
        let Context { state, env, row, thread, .. } = context;
        let draws = state.goal_mut(thread).filter(|_| within > 0.0 || least < most);
        let mut random = draws.map(|goal| goal.next_random());
        let scale = random.as_mut().map_or(least, |random| random.between(least, most));
        let (pose, made) = (state.pose(row), &env.content.kinds[kind]);
        let radius = made.radius * scale;
        let on_ground = |at| match made.is_mobile() {
            true => env.ground.place(at, 1.0 + within, radius, state.access()),
            false => env.ground.place_prop(at, 1.0 + within, radius, state.access()),
        };
        let walker = if made.is_mobile() { radius } else { env.ground.smallest_radius() };
        let in_front = pose.at + pose.facing * (state.radius(env.content, row) + radius);
        let centre = (given.and_then(|spot| state.locate(spot)))
            .or_else(|| {
                on_ground(in_front).filter(|at| env.ground.is_in_view(pose.at, *at, state.access()))
            })
            .unwrap_or(pose.at);
        let within = within
            * given.and_then(ResolvedTarget::object).map_or(1.0, |id| state.objects[id].scale);
        let scattered = random.as_mut().filter(|_| within > 0.0).and_then(|random| {
            let room = env.ground.surroundings(centre, within, walker, state.access());
            let draw = |within| match made.bounce {
                // A prop that can fall may appear in the air.
                Some(_) => Some(in_ball(centre, within, random)),
                None => on_ground(in_disc(centre, within, random)),
            };
            room.radii(SCATTER_TRIES).filter_map(draw).find(|at| room.contains(*at))
        });
        let at = scattered.unwrap_or(centre);
        let request = SpawnRequest { name: None, kind, pose: Pose { at, ..pose }, scale };
        let id = spawning::spawn_by(state, env.content, request, Some(state.id(row)), None)
            .map_err(|error| error.to_string())?;
        if self.in_hand {
            carrying::unfit_to_carry(state, env.content, id).map_or(Ok(()), Err)?;
            carrying::carry(state, env.content, row, id, None, None);
        }
        Ok(Then::Continue)
    }
}

/// A `leave` can despawn another actor, whose `leave` can too. A longer chain goes on in the next tick.
const MAX_NESTED_DESPAWNS: u32 = 4;

struct Despawn(TargetExpr);

impl EffectStep for Despawn {
    const KEYS: Keys = keys! {
        /// Removes this object.
        despawn: NAME,
    };

    fn read(step: &mut StepReader) -> Option<Self> {
        step.object(step.verb).map(Self)
    }

    fn changes(&self) -> Vec<Change> {
        vec![Change::Despawns(self.0.clone())]
    }

    fn run(&self, context: Context) -> EffectResult {
        let id = context.object(&self.0)?;
        let Context { state, env, row, .. } = context;
        if requests::would_spoil_order(state, env, row, id) {
            return Ok(Then::Fail(Reason::Occupied));
        }
        let own = state.mind(row).role.map(|role| role.performance);
        let breaks_cutscene =
            despawning::plays_once(state, env.content, id).is_some_and(|it| Some(it) != own);
        if breaks_cutscene || state.scratch.nested_despawns >= MAX_NESTED_DESPAWNS {
            // The Command finishes such a cut-scene first, which cannot be done in the middle of a step.
            state.deferred.push(Command::despawn(id));
            return Ok(Then::Continue);
        }
        Ok(Then::Despawn(id))
    }
}
