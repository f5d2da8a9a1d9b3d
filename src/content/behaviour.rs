//! Behaviours, and the Opportunities that lead to them.

use serde::Serialize;

use super::quantity::{Duration, Number};
use super::step::{GoTo, Motion, Op};
use crate::base::{BehaviourId, GameId, LayerId, Name, Time};
use crate::expr::{Expr, TargetExpr, Trigger};

word_enum! {
    /// The parts of a behaviour, in their order.
    #[derive(PartialOrd, Ord)]
    Phase {
        /// The actor is going to the activity.
        Approach = "approach",
        /// The actor is starting the activity. This phase cannot be interrupted.
        Enter = "enter",
        /// The actor is doing the activity.
        Stay = "stay",
        /// The actor is ending the activity. This phase cannot be interrupted.
        Leave = "leave",
    }
}

impl Phase {
    pub(crate) const ALL: [Self; 4] = [Self::Approach, Self::Enter, Self::Stay, Self::Leave];

    /// Whether the phase can be interrupted. `enter` and `leave` always play to their end.
    pub(crate) fn can_be_cut(self) -> bool {
        matches!(self, Self::Approach | Self::Stay)
    }
}

/// Which of the two actors in an act for two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Side {
    Lead,
    Partner,
}

/// One list of ops for each [`Phase`].
pub(crate) type Phases = [Vec<Op>; 4];

/// A compiled behaviour. Overrides and the tracks of cut-scenes are behaviours too, so one runner
/// runs them all.
#[derive(Clone, Debug)]
pub(crate) struct Behaviour {
    pub(crate) name: Name,
    pub(crate) label: Name,
    pub(crate) icon: Option<Name>,
    /// Its sentence for a narrator, with `{actor}` and `{object}` to fill in.
    pub(crate) tell: Option<Name>,
    pub(crate) tags: Vec<Name>,
    pub(crate) phases: Phases,
    pub(crate) partner: Option<Partner>,
    pub(crate) group: Option<Group>,
    /// It puts the running Goal aside, and does not end it.
    pub(crate) suspends: bool,
    pub(crate) layer: Option<LayerId>,
    pub(crate) blocks: Vec<LayerId>,
    /// While this is false, an actor who is doing it refuses invitations.
    pub(crate) invitable: Option<Expr>,
    /// It cannot begin unless the actor can walk to its object.
    pub(crate) walks_to_object: bool,
    /// It, or a behaviour that it calls, has a `take` or a `give`.
    pub(crate) needs_reach: bool,
    pub(crate) parent: Option<BehaviourId>,
    /// Some kind has it in its `offers`.
    pub(crate) is_offered: bool,
    /// It has a parent or a child.
    pub(crate) is_in_tree: bool,
    /// It starts right after its parent's `stay`, and keeps the parent's object and claim.
    pub(crate) takes_over: bool,
    /// The fraction of its weight that it loses with each repeat of `stay`.
    pub(crate) wear: f64,
}

impl Behaviour {
    pub(crate) const GO_TO: BehaviourId = BehaviourId(0);
    pub(crate) const FOLLOW_INPUT: BehaviourId = BehaviourId(1);

    pub(crate) fn new(name: Name) -> Self {
        Self {
            label: name.replace('_', " ").into(),
            name,
            icon: None,
            tell: None,
            tags: Vec::new(),
            phases: Phases::default(),
            partner: None,
            group: None,
            suspends: false,
            layer: None,
            blocks: Vec::new(),
            invitable: None,
            walks_to_object: false,
            needs_reach: false,
            parent: None,
            is_offered: false,
            is_in_tree: false,
            takes_over: false,
            wear: 0.0,
        }
    }

    /// The behaviours of the overrides, in the order of their ids.
    pub(crate) fn built_in() -> [Self; 2] {
        let with = |name: &str, phase: Phase, motion: Motion| {
            let mut behaviour = Self::new(name.into());
            behaviour.phases[phase as usize].push(Op::Move(motion));
            behaviour
        };
        [
            with("go_to", Phase::Approach, Motion::Go(GoTo::to(TargetExpr::Object))),
            with("follow_input", Phase::Stay, Motion::Steer),
        ]
    }

    /// All its ops, including the partner's, in no particular order.
    pub(crate) fn ops(&self) -> impl Iterator<Item = &Op> {
        let partner = self.partner.iter().flat_map(|partner| &partner.phases);
        self.phases.iter().chain(partner).flatten()
    }

    /// Whether it is an act for two, or a circle.
    pub(crate) fn is_shared(&self) -> bool {
        self.partner.is_some() || self.group.is_some()
    }

    pub(crate) fn steps(&self, side: Side, phase: Phase) -> &[Op] {
        match (side, &self.partner) {
            (Side::Partner, Some(partner)) => &partner.phases[phase as usize],
            _ => &self.phases[phase as usize],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Partner {
    /// The Condition for accepting, evaluated with the invited actor as `self`.
    pub(crate) when: Option<Expr>,
    /// Replaces the default chance of accepting. It is evaluated like `when`.
    pub(crate) chance: Option<Number>,
    /// How near the lead comes before it asks.
    pub(crate) ask_within: f32,
    pub(crate) phases: Phases,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub(crate) least: usize,
    pub(crate) most: usize,
    pub(crate) radius: Option<f32>,
    /// How long a member waits for the circle to have `least` members.
    pub(crate) patience: Time,
}

/// An Opportunity as it is defined in `offers`, `tasks` or a Shock.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub(crate) behaviour: BehaviourId,
    /// Only a Task has this.
    pub(crate) object: Option<TargetExpr>,
    pub(crate) when: Option<Expr>,
    pub(crate) own: OwnParts,
    /// `when` or `while` is false for an object that is farther away than this.
    pub(crate) range: f32,
    /// The places in the `when` of an urgent one.
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) while_: Option<Expr>,
    pub(crate) weight: Expr,
    pub(crate) factors: Vec<GameId>,
    pub(crate) intimacy: Option<f32>,
    pub(crate) urgency: Number,
    /// How long it is not offered after it ends.
    pub(crate) cooldown: Option<Duration>,
    pub(crate) boredom: f32,
    pub(crate) unique: bool,
    pub(crate) claim: bool,
    /// When it interrupts, the running Goal's `enter` and `leave` take no time.
    pub(crate) at_once: bool,
    pub(crate) label: Option<Name>,
    pub(crate) icon: Option<Name>,
}

/// What is the same for every object in an Opportunity's Conditions and weight. A decision evaluates that only once.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnParts {
    /// Of `when` and `while`.
    pub(crate) terms: Vec<Expr>,
    /// Tests without which the weight is 0.
    pub(crate) guards: Vec<Expr>,
    /// The indexes of the outer terms of `when` that are not among `terms`.
    pub(crate) other_terms: Vec<usize>,
    /// The part of the weight's `if` that the `guards` lead to.
    pub(crate) branch: Option<usize>,
}

impl Offer {
    /// What is left of `when` if the own terms hold.
    pub(crate) fn other_terms(&self) -> impl Iterator<Item = &Expr> {
        let terms = self.when.as_ref().map_or(&[][..], Expr::outer_terms);
        self.own.other_terms.iter().map(|index| &terms[*index])
    }

    /// What is left of the weight if its guards hold.
    pub(crate) fn guarded_weight(&self) -> &Expr {
        match (&self.weight, self.own.branch) {
            (Expr::If(parts), Some(branch)) => &parts[branch],
            (weight, _) => weight,
        }
    }

    /// Whether its own Urgency can be above 0.
    pub(crate) fn can_be_urgent(&self) -> bool {
        self.urgency.highest_share() > 0.0
    }

    /// Whether weighing it may call the game.
    pub(crate) fn asks_game(&self) -> bool {
        let mut expressions = self.when.iter().chain(&self.while_).chain([&self.weight]);
        expressions.any(Expr::asks_game) || self.urgency.asks_game() || !self.factors.is_empty()
    }

    /// An offer of this behaviour with weight 1, no Conditions, and no effect on feelings or
    /// claims.
    pub(crate) fn of(behaviour: BehaviourId) -> Self {
        Self {
            behaviour,
            object: None,
            when: None,
            own: OwnParts::default(),
            range: f32::INFINITY,
            triggers: Vec::new(),
            while_: None,
            weight: Expr::constant(1),
            factors: Vec::new(),
            intimacy: None,
            urgency: Number::Fixed(0.0),
            cooldown: None,
            boredom: 0.0,
            unique: false,
            claim: false,
            at_once: false,
            label: None,
            icon: None,
        }
    }
}
