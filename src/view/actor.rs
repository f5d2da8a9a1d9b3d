//! Reading an actor.

use std::fmt;
use std::ops::Deref;

use glam::Vec3;

use super::object::Object;
use super::readings::{Gaze, Goal, Invitation, Layer, Steering};
use super::recollection::Recollection;
use crate::base::{ObjectId, Row, Time, Value, geometry};
use crate::content::Content;
use crate::state::{Intent, Mind, State, Thread};
use crate::{feelings, memory};

const BLINK_DURATION: Time = Time::millis(150);

/// An actor as it is now. It is also an [`Object`], with a name, a position and drives.
///
/// ```
/// # use drama_princess::*;
/// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
/// stage.send(Command::go_to("ada", "tree"));
/// for _ in 0..60 {
///     stage.tick(1.0 / 60.0)?;
/// }
/// let ada = stage.actor("ada")?;
/// let is_moving = ada.velocity() != [0.0; 3];
/// let animation = ada.clip().unwrap_or(if is_moving { "walk" } else { "idle" });
/// assert_eq!((animation, ada.goal().unwrap().object), ("walk", stage.find("tree")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    pub(super) object: Object<'a>,
    pub(super) row: Row,
}

impl<'a> Actor<'a> {
    pub(crate) fn new(state: &'a State, content: &'a Content, row: Row) -> Self {
        Self { object: Object::of_live(state, content, state.id(row)), row }
    }

    fn mind(&self) -> &'a Mind {
        self.state.mind(self.row)
    }

    /// Metres a second. For a body that the game moves, it is what the actor asks for.
    pub fn velocity(&self) -> [f32; 3] {
        if self.is_paused() {
            [0.0; 3]
        } else {
            self.state.actors.movements[self.row].velocity.into()
        }
    }

    /// The movement that it wants, for a game that moves its body.
    pub fn steering(&self) -> Steering {
        let body = &self.state.actors.bodies[self.row];
        let (destination, speed) = match body.walk() {
            Some(walk) if !self.is_paused() => {
                (walk.via.last().copied().or(walk.mark.map(|(_, mark)| mark)), walk.speed)
            }
            _ => (None, Vec3::from(self.velocity()).length()),
        };
        let facing = body.heading.map_or(self.facing(), Into::into);
        Steering {
            velocity: self.velocity(),
            facing,
            destination: destination.map(Into::into),
            speed,
        }
    }

    /// The remaining corners of its path, in order.
    pub fn path(&self) -> impl Iterator<Item = [f32; 3]> + use<'a> {
        let walk = self.state.actors.bodies[self.row].walk();
        walk.into_iter().flat_map(|walk| walk.path.iter().rev().map(|corner| corner.to_array()))
    }

    /// Where its head points.
    pub fn gaze(&self) -> Gaze {
        let head = &self.state.actors.heads[self.row];
        let [yaw, pitch] = head.neck.angles(self.state.clock(self.row)).into();
        let (rise, run) = libm::sincosf(pitch);
        let direction = geometry::rotated(self.facing().into(), yaw) * run + Vec3::Y * rise;
        let at = head.looking.object().filter(|id| self.state.objects.get(*id).is_some());
        Gaze { at, yaw, pitch, direction: direction.into() }
    }

    /// Whether its eyes are shut in a blink, which lasts 0.15 s.
    pub fn is_blinking(&self) -> bool {
        self.state.actors.heads[self.row]
            .blinked
            .is_some_and(|time| self.state.clock(self.row) < time + BLINK_DURATION)
    }

    /// Which idle pose to show while it stands with no clip, from 0.
    pub fn idle_pose(&self) -> u32 {
        self.state.actors.heads[self.row].idle_pose
    }

    /// The animation of a step, or of its kind's `walks`. With none, show idling or walking by its velocity.
    pub fn clip(&self) -> Option<&'a str> {
        let walking = || self.state.actors.bodies[self.row].clips.as_ref()?.walking.as_deref();
        let thread = self.state.thread(self.state.body_thread(self.row));
        thread.clip.as_ref().map(|clip| clip.name.as_str()).or_else(walking)
    }

    /// What it carries.
    pub fn carried(&self) -> Option<ObjectId> {
        self.state.objects.mounted_as(self.id(), None)
    }

    /// Its main Goal, if it has one.
    pub fn goal(&self) -> Option<Goal<'a>> {
        self.goal_of(&self.mind().main)
    }

    /// The Goals that it has put aside, the latest first.
    pub fn suspended_goals(&self) -> impl Iterator<Item = Goal<'a>> + use<'a> {
        let actor = *self;
        self.mind().suspended.iter().rev().filter_map(move |thread| actor.goal_of(thread))
    }

    /// The layers in which it has a Goal, sorted by name.
    ///
    /// ```
    /// # use drama_princess::*;
    /// let library = Library::from_text(r#"
    ///     kind.smith = { actor = true, tasks = [{ do = "hum" }] }
    ///     behaviour.hum = { layer = "voice", stay = [{ play = "hum", for = 3 }] }
    ///     scene.spawn = [{ name = "ada", kind = "smith" }]
    /// "#)?;
    /// let mut stage = Stage::new(&library, 0)?;
    /// stage.tick(0.1)?;
    /// let voice = stage.actor("ada")?.layers().next().unwrap();
    /// assert_eq!((voice.name, voice.goal.behaviour, voice.clip), ("voice", "hum", Some("hum")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn layers(&self) -> impl Iterator<Item = Layer<'a>> + use<'a> {
        let (actor, content) = (*self, self.content);
        self.mind().layers.iter().filter_map(move |(layer, thread)| {
            let clip = thread.clip.as_ref().map(|clip| clip.name.as_str());
            Some(Layer { name: &content.layers[*layer].name, goal: actor.goal_of(thread)?, clip })
        })
    }

    /// A value of its kind's `toward`, which it keeps for this object.
    pub fn toward(&self, other: ObjectId, name: &str) -> Option<Value> {
        self.state.objects.get(other)?;
        self.state.toward(self.content, self.row, (other, name)).cloned()
    }

    /// The deeds that it knows of, in the order in which it learnt them.
    pub fn recollections(&self) -> impl Iterator<Item = Recollection<'a>> + use<'a> {
        let (state, content) = (self.state, self.content);
        memory::known(state, content, self.row)
            .map(move |known| Recollection::new(state, content, known))
    }

    /// How aware it is of an object that it `watches`, from 0 to 1.
    pub fn awareness(&self, of: ObjectId) -> f32 {
        let sighting = self.mind().sightings().iter().find(|it| it.object == of);
        sighting.map_or(0.0, |it| it.awareness(self.state.clock(self.row)))
    }

    /// Where it last saw an object that it `watches`.
    pub fn last_seen(&self, object: ObjectId) -> Option<[f32; 3]> {
        self.mind().sightings().iter().find(|it| it.object == object).map(|it| it.last_place.into())
    }

    fn goal_of(&self, thread: &'a Thread) -> Option<Goal<'a>> {
        let goal = thread.goal.as_ref()?;
        let frame = goal.frames.first()?;
        Some(Goal {
            behaviour: &self.content.behaviours[goal.plan.behaviour].name,
            object: frame.object_id(),
            source: goal.plan.source,
            phase: frame.phase,
            command_id: goal.plan.command.filter(|_| goal.plan.player.is_none()),
            performance: goal.plan.role.map(|role| role.performance),
        })
    }

    /// What it feels for an object, from -1 to 1; none if the id is stale.
    pub fn affection(&self, toward: ObjectId) -> Option<f32> {
        self.state
            .objects
            .get(toward)
            .map(|_| feelings::affection(self.state, self.content, self.row, toward))
    }

    /// The objects that it remembers, each with its Affection. There are at most its kind's `memory`,
    /// besides those that a Command or a step has set.
    pub fn affections(&self) -> impl Iterator<Item = (ObjectId, f32)> + use<'a> {
        let objects = &self.state.objects;
        self.mind()
            .relationships
            .iter()
            .filter(|bond| objects.get(bond.object).is_some())
            .map(|bond| (bond.object, bond.affection))
    }

    /// The other actor in its act for two.
    pub fn partner(&self) -> Option<ObjectId> {
        self.mind().pairing.map(|pairing| self.state.id(pairing.other))
    }

    /// Whose hand it holds, leading or led.
    pub fn hand_in_hand(&self) -> Option<ObjectId> {
        let pairing = self.mind().pairing.as_ref()?;
        let is_led = self.state.mind(pairing.other).pairing.is_some_and(|theirs| theirs.holds_hand);
        (pairing.holds_hand || is_led).then(|| self.state.id(pairing.other))
    }

    /// Whom it is following or walking beside.
    pub fn accompanies(&self) -> Option<ObjectId> {
        match &*self.state.actors.bodies[self.row].intent {
            Intent::Accompany(company) => Some(company.whom),
            _ => None,
        }
    }

    /// The player whose avatar it is.
    pub fn player(&self) -> Option<u32> {
        self.mind().avatar.as_ref().map(|avatar| avatar.player)
    }

    /// The invitation that is waiting for this avatar's reply.
    pub fn invitation(&self) -> Option<Invitation<'a>> {
        let invitation = self.state.invitation(self.row)?;
        Some(Invitation {
            from: self.state.id(invitation.from),
            behaviour: &self.content.behaviours[invitation.behaviour].name,
        })
    }

    /// Whether the game moves it. See [`Command::game_body`](crate::Command::game_body).
    pub fn has_game_body(&self) -> bool {
        self.state.actors.bodies[self.row].moved_by_game
    }

    /// Whether it is far from every point of [`Command::focus`](crate::Command::focus).
    pub fn is_far(&self) -> bool {
        self.state.actors.movements[self.row].is_far
    }

    /// Whether it, or the cut-scene that it is in, is paused.
    pub fn is_paused(&self) -> bool {
        self.state.is_paused(self.row)
    }
}

impl<'a> Object<'a> {
    /// The same object as an actor, unless it is a prop.
    pub fn as_actor(&self) -> Option<Actor<'a>> {
        self.entry().row.map(|row| Actor { object: *self, row })
    }
}

impl<'a> Deref for Actor<'a> {
    type Target = Object<'a>;

    fn deref(&self) -> &Object<'a> {
        &self.object
    }
}

impl fmt::Debug for Actor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}, with {:?}", self.object, self.goal())
    }
}
