//! A kind of actor or prop.

use glam::Vec3;

use super::clip::WalkClip;
use super::memory::Watch;
use super::modifiers::Modifiers;
use super::step::Gait;
use crate::base::{
    BehaviourId, DriveId, GameId, KindId, LayerId, Name, OfferId, Time, TimeRange, Value, VarId,
};
use crate::expr::Expr;
use crate::navigation::Passage;

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) name: Name,
    /// Itself, then the kind that it is `like`, then that kind's parent, and so on.
    pub(crate) lineage: Vec<KindId>,
    pub(crate) actor: bool,
    pub(crate) solid: bool,
    /// Its width, height and depth, if it is not round.
    pub(crate) box_size: Option<Vec3>,
    pub(crate) opaque: bool,
    /// The ends are in its local space.
    pub(crate) passage: Option<(Passage, GateRule)>,
    /// Its own costs, by an area's name.
    pub(crate) costs: Vec<(Name, f32)>,
    /// Its cost for each of the layout's areas. Empty if it has no costs of its own.
    pub(crate) area_costs: Vec<f32>,
    /// Whether it walks around other actors.
    pub(crate) avoids: bool,
    pub(crate) speed: f32,
    pub(crate) run_speed: Option<f32>,
    /// Radians a second.
    pub(crate) turn_speed: f32,
    pub(crate) sight: f32,
    /// The cosine of half the view cone; -1 sees all round.
    pub(crate) view: f32,
    pub(crate) radius: f32,
    pub(crate) reach: Option<f32>,
    /// The height of its eyes above its feet. It looks from there, and others look at that point.
    pub(crate) eye_height: Option<f32>,
    /// How many objects it keeps feelings about.
    pub(crate) memory: usize,
    pub(crate) attributes: Attributes,
    /// The values that its actors keep for each other object, as they start.
    pub(crate) toward: Vec<(Name, Value)>,
    pub(crate) watches: Vec<Watch>,
    pub(crate) tasks: Vec<OfferId>,
    /// Those of its `tasks` that can have an Urgency, of their own or from its schedule.
    pub(crate) urgent_tasks: Vec<OfferId>,
    /// The layers that it has Tasks in.
    pub(crate) task_layers: Vec<LayerId>,
    pub(crate) offers: Vec<OfferId>,
    /// Whether one of its `offers` has `triggers`.
    pub(crate) offers_triggers: bool,
    /// The highest `top_speed` of this kind, of those like it, and of the actors that they are parts of. `None` if none of them moves.
    pub(crate) family_speed: Option<f32>,
    /// Whether weighing one of its `offers` may call the game.
    pub(crate) offers_ask_game: bool,
    pub(crate) factors: Vec<GameId>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) queue: Option<Queue>,
    pub(crate) reflexes: Reflexes,
    pub(crate) rest: Rest,
    pub(crate) mood: Option<Mood>,
    pub(crate) modifiers: Modifiers,
    pub(crate) walks: Vec<WalkClip>,
    /// Where it holds a carried object, in local space.
    pub(crate) hand: Option<Vec3>,
    /// The fraction of its speed that it keeps when it lands. With `None` it never falls.
    pub(crate) bounce: Option<f32>,
    pub(crate) parts: Vec<Part>,
    /// How many objects one instance is made of: itself and all its parts.
    pub(crate) pieces: usize,
}

impl Kind {
    pub(crate) const ENTHUSIASM: VarId = VarId(0);
    pub(crate) const FAITHFULNESS: VarId = VarId(1);

    /// Whether it is one of the two traits that every actor has.
    pub(crate) fn is_temperament(var: VarId) -> bool {
        [Self::ENTHUSIASM, Self::FAITHFULNESS].contains(&var)
    }

    pub(crate) fn new(name: Name) -> Self {
        Self {
            name,
            lineage: Vec::new(),
            actor: false,
            solid: false,
            box_size: None,
            opaque: false,
            passage: None,
            costs: Vec::new(),
            area_costs: Vec::new(),
            avoids: true,
            speed: 1.4,
            run_speed: None,
            turn_speed: 360_f32.to_radians(),
            sight: 20.0,
            view: -1.0,
            radius: 0.3,
            reach: None,
            eye_height: None,
            memory: 32,
            attributes: Attributes::default(),
            toward: Vec::new(),
            watches: Vec::new(),
            tasks: Vec::new(),
            urgent_tasks: Vec::new(),
            task_layers: Vec::new(),
            offers: Vec::new(),
            offers_triggers: false,
            family_speed: None,
            offers_ask_game: false,
            factors: Vec::new(),
            slots: Vec::new(),
            queue: None,
            reflexes: Reflexes::DEFAULT,
            rest: Rest { weight: 0.0, lasts: TimeRange::millis(2000, 6000) },
            mood: None,
            modifiers: Modifiers::default(),
            walks: Vec::new(),
            hand: None,
            bounce: None,
            parts: Vec::new(),
            pieces: 1,
        }
    }

    pub(crate) fn reach(&self) -> f32 {
        self.reach.unwrap_or(3.0 * self.radius)
    }

    pub(crate) fn run_speed(&self) -> f32 {
        self.run_speed.unwrap_or(2.5 * self.speed)
    }

    pub(crate) fn speed_at(&self, gait: Gait) -> f32 {
        match gait {
            Gait::Walk => self.speed,
            Gait::Run => self.run_speed(),
        }
    }

    pub(crate) fn top_speed(&self) -> f32 {
        if self.actor { self.speed.max(self.run_speed()) } else { 0.0 }
    }

    pub(crate) fn eye_height(&self) -> f32 {
        self.eye_height.unwrap_or(if self.actor { 5.0 * self.radius } else { self.radius })
    }

    pub(crate) fn hand(&self) -> Vec3 {
        self.hand.unwrap_or(Vec3::new(0.0, 0.6 * self.eye_height(), -self.radius))
    }

    /// Whether an object of this kind can move by itself.
    pub(crate) fn is_mobile(&self) -> bool {
        self.actor && self.speed > 0.0
    }

    /// Whether an object of this kind is part of the ground while it stands still.
    pub(crate) fn shapes_ground(&self) -> bool {
        (self.solid || self.opaque || self.passage.is_some()) && !self.is_mobile()
    }

    /// How many actors can use one object of this kind at a time.
    pub(crate) fn room(&self) -> usize {
        self.slots.len().max(1)
    }
}

/// How actors get through a closed door or a passage, and which of them may.
#[derive(Clone, Debug)]
pub(crate) struct GateRule {
    pub(crate) behaviour: BehaviourId,
    pub(crate) when: Option<Expr>,
}

/// The values that a kind defines and that one object of it can override.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attributes {
    pub(crate) traits: Vec<(VarId, Value)>,
    pub(crate) drives: Vec<DriveId>,
    pub(crate) likes_kinds: Vec<(KindId, f32)>,
    pub(crate) likes_names: Vec<(Name, f32)>,
    /// The earlier names of its drives and traits.
    pub(crate) renamed: Vec<(Name, VarId)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drive {
    pub(crate) var: VarId,
    pub(crate) start: f64,
    pub(crate) rate: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
    /// The author intends that nothing resets it, so that warning is turned off.
    pub(crate) is_one_way: bool,
}

impl Drive {
    pub(crate) fn new(var: VarId) -> Self {
        Self { var, start: 0.0, rate: 0.0, min: 0.0, max: 1.0, is_one_way: false }
    }
}

/// Where a user of the object stands, in the object's local space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) at: Vec3,
    pub(crate) facing: Option<Vec3>,
}

/// Where actors line up for the object's slots, in its local space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Queue {
    pub(crate) at: Vec3,
    /// The direction in which the line grows.
    pub(crate) toward: Vec3,
    /// How many can be in the line or on their way to it.
    pub(crate) most: usize,
    pub(crate) patience: Time,
}

/// A prop that spawns, moves and despawns with its owner. It is placed in the owner's local space.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) name: Name,
    pub(crate) kind: KindId,
    pub(crate) at: Vec3,
    pub(crate) facing: Vec3,
    pub(crate) scale: f32,
}

/// The settings of the Action System. `None` turns a reflex off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reflexes {
    pub(crate) blink: Option<TimeRange>,
    pub(crate) shift: Option<TimeRange>,
    pub(crate) idle_poses: u32,
    pub(crate) glance: Option<TimeRange>,
    pub(crate) glance_range: f32,
    pub(crate) watch: bool,
    /// How long it lets a stranger look at it before it looks away.
    pub(crate) shy: Option<TimeRange>,
    /// Radians to each side.
    pub(crate) neck_yaw: f32,
    /// The cosine of `neck_yaw`.
    pub(crate) neck_reach: f32,
    /// Radians up and down.
    pub(crate) neck_pitch: f32,
    /// Radians a second.
    pub(crate) neck_speed: f32,
}

impl Reflexes {
    pub(crate) const DEFAULT: Self = Self {
        blink: Some(TimeRange::millis(2000, 7000)),
        shift: Some(TimeRange::millis(5000, 14000)),
        idle_poses: 3,
        glance: Some(TimeRange::millis(1500, 4500)),
        glance_range: 10.0,
        watch: true,
        shy: Some(TimeRange::millis(400, 1000)),
        neck_yaw: 75_f32.to_radians(),
        neck_reach: 0.258_819,
        neck_pitch: 40_f32.to_radians(),
        neck_speed: 240_f32.to_radians(),
    };

    pub(crate) const OFF: Self =
        Self { blink: None, shift: None, glance: None, watch: false, shy: None, ..Self::DEFAULT };

    pub(crate) fn are_off(&self) -> bool {
        self.blink.or(self.shift).or(self.glance).is_none() && !self.watch
    }
}

/// Doing nothing, as one more option in the weighted random choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest {
    pub(crate) weight: f64,
    pub(crate) lasts: TimeRange,
}

/// What being near an object of this kind does to an actor.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mood {
    pub(crate) radius: f32,
    /// Multiplies the weight of behaviours with the tag.
    pub(crate) tags: Vec<(Name, f64)>,
    /// Added to the drive's rate.
    pub(crate) drives: Vec<(VarId, f32)>,
}
