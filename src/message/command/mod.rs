//! What a game tells its Stage.

mod names;
mod options;
mod verb;

pub use names::{Target, Which, Who};
pub(crate) use verb::{Aside, Control, Lure, Order, Report, Selection, Verb};

use crate::base::{Name, Value};
use crate::content::Gait;

/// Something for a [`Stage`](crate::Stage) to do at the start of its next tick.
///
/// One that cannot be carried out changes nothing, and gives [`EventKind::Rejected`](crate::EventKind::Rejected).
///
/// ```
/// use drama_princess::{Command, Gait};
///
/// let hurry = Command::go_to("ada", [5.0, 0.0, 0.0]).gait(Gait::Run).with_id(7);
/// let sit = Command::perform("bea", "sit").object("bench-1");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a Command does nothing until it is sent"]
pub struct Command {
    pub(crate) id: Option<u64>,
    pub(crate) verb: Verb,
}

impl Command {
    pub(crate) fn new(verb: Verb) -> Self {
        Self { id: None, verb }
    }

    pub(crate) fn is_aside(&self) -> bool {
        matches!(self.verb, Verb::Aside(_))
    }

    /// Whether it waits for the end of its tick.
    pub(crate) fn is_question(&self) -> bool {
        matches!(self.verb, Verb::Aside(Aside::Explain(_) | Aside::LastDecision(_)))
    }

    fn order(actor: impl Into<Who>, order: Order) -> Self {
        Self::new(Verb::Order { actor: actor.into(), order, at_once: false, gait: Gait::Walk })
    }

    /// Overrides the actor's Goal with a walk to a point, or after an object. It ends on arrival.
    pub fn go_to(actor: impl Into<Who>, to: impl Into<Target>) -> Self {
        Self::order(actor, Order::GoTo { to: to.into(), facing: None })
    }

    /// Overrides the actor's Goal with a stick, until [`Command::release`]. Sent again, it steers the same
    /// Goal. The direction's length, up to 1, scales the speed.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::follow_input("ada", [0.0, 0.0, -1.0]).gait(Gait::Run));
    /// for _ in 0..60 {
    ///     stage.tick(1.0 / 60.0)?;
    /// }
    /// assert!(stage.actor("ada")?.position()[2] < -1.4);
    /// stage.send(Command::release("ada"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn follow_input(actor: impl Into<Who>, direction: impl Into<[f32; 3]>) -> Self {
        Self::order(actor, Order::FollowInput(direction.into()))
    }

    /// Overrides the actor's Goal with any behaviour, whatever its Conditions say.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::perform("ada", "eat").object("tree"));
    /// stage.tick(0.1)?;
    /// assert_eq!(stage.actor("ada")?.goal().unwrap().source, Source::Override);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn perform(actor: impl Into<Who>, behaviour: impl Into<Name>) -> Self {
        Self::order(actor, Order::Perform { behaviour: behaviour.into(), object: None })
    }

    /// Takes an entry of the actor's menu as its Goal. With no object named, it is the nearest such entry.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// let first = stage.menu("ada")?.remove(0);
    /// let choice = Command::choose("ada", &first.behaviour);
    /// stage.send(first.object.into_iter().fold(choice, Command::object));
    /// stage.tick(0.1)?;
    /// assert_eq!(first.behaviour, stage.actor("ada")?.goal().unwrap().behaviour);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose(actor: impl Into<Who>, behaviour: impl Into<Name>) -> Self {
        Self::order(actor, Order::Choose { behaviour: behaviour.into(), object: None })
    }

    /// Ends the actor's override or choice, if it has one.
    pub fn release(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Release(actor.into()))
    }

    /// Leaves this actor's decisions to a player. That player's former avatar lives on by itself.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::avatar("ada"));
    /// stage.send(Command::avatar("ben"));
    /// stage.tick(0.1)?;
    /// assert_eq!(stage.avatar(0).unwrap().name(), "ben");
    /// assert_eq!(stage.actor("ada")?.player(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn avatar(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Avatar { actor: Some(actor.into()), player: 0, autopilot: None })
    }

    /// Leaves a player with no avatar.
    pub fn no_avatar() -> Self {
        Self::new(Verb::Avatar { actor: None, player: 0, autopilot: None })
    }

    /// Asks for the actor's menu as an Event. [`Stage::menu`](crate::Stage::menu) gives it directly.
    pub fn menu(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Menu(actor.into()))
    }

    /// Asks for [`Stage::explain`](crate::Stage::explain) as an Event, at the end of the tick.
    pub fn explain(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Aside(Aside::Explain(actor.into())))
    }

    /// Asks for [`Stage::last_decision`](crate::Stage::last_decision) as an Event, at the end of the tick.
    pub fn last_decision(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Aside(Aside::LastDecision(actor.into())))
    }

    /// Starts or stops keeping every actor's last decision. That makes deciding slower, and changes no story.
    pub fn keep_decisions(wanted: bool) -> Self {
        Self::new(Verb::Aside(Aside::KeepDecisions(wanted)))
    }

    /// Accepts the invitation that this avatar has been given.
    pub fn accept(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Reply { actor: actor.into(), accept: true })
    }

    /// Declines the invitation that this avatar has been given.
    pub fn decline(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Reply { actor: actor.into(), accept: false })
    }

    /// Starts a cut-scene. It is rejected if any of its cast is in one already.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.add_cutscene(&Cutscene::new("visit").role("host").track("guest", [Step::go("host")]))?;
    /// stage.send(Command::play_cutscene("visit").cast("guest", "ada").cast("host", "ben"));
    /// stage.tick(0.1)?;
    /// assert_eq!(stage.performances().next().unwrap().cutscene, "visit");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_cutscene(cutscene: impl Into<Name>) -> Self {
        Self::new(Verb::Play {
            cutscene: cutscene.into(),
            cast: Vec::new(),
            at_once: false,
            set_off_by: None,
        })
    }

    /// Ends a cut-scene now, with all its remaining effects, and everyone on their last mark.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.add_cutscene(&Cutscene::new("exit").track("ada", [Step::go([-8.0, 0.0, 0.0])]))?;
    /// stage.send(Command::play_cutscene("exit"));
    /// stage.tick(0.1)?;
    /// stage.send(Command::skip_cutscene("exit"));
    /// stage.tick(0.0)?;
    /// assert!(stage.actor("ada")?.position()[0] < -7.7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn skip_cutscene(which: impl Into<Which>) -> Self {
        Self::new(Verb::Control(which.into(), Control::Skip))
    }

    /// Ends a cut-scene now, without its remaining effects.
    pub fn abort_cutscene(which: impl Into<Which>) -> Self {
        Self::new(Verb::Control(which.into(), Control::Abort))
    }

    /// Freezes a cut-scene's cast and its clock.
    pub fn pause_cutscene(which: impl Into<Which>) -> Self {
        Self::new(Verb::Control(which.into(), Control::Pause))
    }

    /// Lets a paused cut-scene go on.
    pub fn resume_cutscene(which: impl Into<Which>) -> Self {
        Self::new(Verb::Control(which.into(), Control::Resume))
    }

    /// Ends every `await` step that waits for `name`. Later steps read the value as `answer()`.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// let steps = [Step::await_answer("price"), Step::set("hunger", "answer()")];
    /// stage.add_cutscene(&Cutscene::new("haggle").track("ada", steps))?;
    /// stage.send(Command::play_cutscene("haggle"));
    /// stage.tick(0.1)?;
    /// stage.send(Command::answer("price", 1.0));
    /// stage.tick(0.1)?;
    /// assert_eq!(stage.actor("ada")?.number("hunger"), Some(1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn answer(name: impl Into<Name>, value: impl Into<Value>) -> Self {
        Self::new(Verb::Answer { name: name.into(), value: value.into(), to: None })
    }

    /// Raises a Shock from an object or at a point.
    ///
    /// ```
    /// # use drama_princess::*;
    /// let library = Library::from_text(r#"
    ///     kind.dog.actor = true
    ///     shock.bang = { radius = 10, urgency = 1, offers = [{ do = "bolt" }] }
    ///     behaviour.bolt.stay = [{ flee = 8 }]
    ///     scene.spawn = [{ name = "rex", kind = "dog" }]
    /// "#)?;
    /// let mut stage = Stage::new(&library, 0)?;
    /// stage.send(Command::shock("bang", [2.0, 0.0, 0.0]));
    /// stage.tick(0.1)?;
    /// assert_eq!(stage.actor("rex")?.goal().unwrap().behaviour, "bolt");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shock(shock: impl Into<Name>, source: impl Into<Target>) -> Self {
        Self::new(Verb::Shock { shock: shock.into(), source: source.into(), to: None })
    }

    /// Tells witnesses that harm, from 0 to 1, has come to someone.
    pub fn harm(victim: impl Into<Who>, amount: f32) -> Self {
        Self::new(Verb::Harm { victim: victim.into(), amount, by: None })
    }

    /// Adds weight to a behaviour for every actor, for a while. Their kind's `encouragement` says how much.
    pub fn encourage(behaviour: impl Into<Name>) -> Self {
        Self::new(Verb::Encourage { lure: Lure::Behaviour(behaviour.into()), to: None })
    }

    /// As [`Command::encourage`], for what can be done with the thing at a tapped point, or with the point.
    pub fn encourage_at(point: impl Into<[f32; 3]>) -> Self {
        Self::new(Verb::Encourage { lure: Lure::Tap(point.into()), to: None })
    }

    /// Puts a prop in an actor's hand, from wherever it is.
    pub fn take(actor: impl Into<Who>, object: impl Into<Who>) -> Self {
        Self::new(Verb::Carry { actor: actor.into(), object: Some(object.into()) })
    }

    /// Has an actor put down what it carries, if anything.
    pub fn drop(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Carry { actor: actor.into(), object: None })
    }

    /// Adds an actor or a prop.
    pub fn spawn(name: impl Into<Name>, kind: impl Into<Name>, at: impl Into<[f32; 3]>) -> Self {
        Self::new(Verb::Spawn {
            name: name.into(),
            kind: kind.into(),
            at: at.into(),
            facing: None,
            scale: 1.0,
        })
    }

    /// Removes an actor or a prop.
    pub fn despawn(object: impl Into<Who>) -> Self {
        Self::new(Verb::Despawn(object.into()))
    }

    /// Takes an object off the Stage as [`Command::despawn`] does, with what it carries, but keeps its id,
    /// its name, its drives, its feelings and those about it.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// let ada = stage.find("ada").unwrap();
    /// stage.send(Command::stream_out(ada));
    /// stage.tick(0.1)?;
    /// assert!(stage.actor(ada).is_err());
    ///
    /// stage.send(Command::stream_in(ada));
    /// stage.tick(0.1)?;
    /// assert_eq!(stage.actor(ada)?.name(), "ada");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stream_out(object: impl Into<Who>) -> Self {
        Self::new(Verb::StreamOut(Selection::One(object.into())))
    }

    /// Streams out every object that stands in a box.
    pub fn stream_out_within(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self::new(Verb::StreamOut(Selection::Within(min.into(), max.into())))
    }

    /// Puts an object back where it was streamed out. No time has passed for it.
    pub fn stream_in(object: impl Into<Who>) -> Self {
        Self::new(Verb::StreamIn(Selection::One(object.into())))
    }

    /// Streams in every object that was streamed out in a box.
    pub fn stream_in_within(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self::new(Verb::StreamIn(Selection::Within(min.into(), max.into())))
    }

    /// Moves an object. An actor keeps its Goal, and finds a new path.
    pub fn teleport(object: impl Into<Who>, to: impl Into<[f32; 3]>) -> Self {
        Self::new(Verb::Teleport { object: object.into(), to: to.into(), facing: None })
    }

    /// Sets an object's drive or trait. A drive is held to its range.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::set("ada", "hunger", 5));
    /// stage.tick(0.0)?;
    /// assert_eq!(stage.actor("ada")?.number("hunger"), Some(1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(object: impl Into<Who>, var: impl Into<Name>, value: impl Into<Value>) -> Self {
        Self::new(Verb::Set { owner: Some(object.into()), var: var.into(), value: value.into() })
    }

    /// Sets one of the scene's `vars`, named without `world.`.
    pub fn set_world(var: impl Into<Name>, value: impl Into<Value>) -> Self {
        Self::new(Verb::Set { owner: None, var: var.into(), value: value.into() })
    }

    /// Sets what an actor feels for an object, from -1 to 1.
    pub fn set_affection(actor: impl Into<Who>, toward: impl Into<Who>, value: f32) -> Self {
        Self::new(Verb::SetAffection { actor: actor.into(), toward: toward.into(), value })
    }

    /// Stops one actor's time: its Goal, body, drives and reflexes. It hears no Shock, and orders wait.
    pub fn pause(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Pause { actor: actor.into(), paused: true })
    }

    /// Lets a paused actor go on from where it was.
    pub fn resume(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Pause { actor: actor.into(), paused: false })
    }

    /// Opens or closes one of the scene's doors.
    pub fn door(door: impl Into<Name>, open: bool) -> Self {
        Self::new(Verb::Door { door: door.into(), open })
    }

    /// Names the points of interest: places, or objects to follow. Actors farther than `within` metres from all
    /// avoid nobody, turn at once and have no reflexes, while their lives go on. An avatar or a cut-scene's
    /// cast is never far.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::focus(["ada"], 2.0));
    /// stage.tick(0.1)?;
    /// assert!(stage.actor("ben")?.is_far());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn focus(points: impl IntoIterator<Item = impl Into<Target>>, within: f32) -> Self {
        Self::new(Verb::Focus {
            points: points.into_iter().map(Into::into).collect(),
            radius: Some(within),
        })
    }

    /// Gives every actor its full detail again.
    pub fn no_focus() -> Self {
        Self::new(Verb::Focus { points: Vec::new(), radius: None })
    }

    /// Says who moves this actor. While the game does, it reads [`Actor::steering`](crate::Actor::steering)
    /// and sends [`Command::report_pose`].
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::game_body("ada", true));
    /// stage.send(Command::go_to("ada", [-3.0, 0.0, -5.0]));
    /// let (mut at, dt) = ([-3.0, 0.0, 0.0], 0.05);
    /// for _ in 0..20 {
    ///     stage.tick(dt)?;
    ///     let wish = stage.actor("ada")?.steering();
    ///     at = std::array::from_fn(|axis| at[axis] + wish.velocity[axis] * dt); // your physics
    ///     stage.send(Command::report_pose("ada", at, wish.facing));
    /// }
    /// assert!(stage.actor("ada")?.position()[2] < -0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game_body(actor: impl Into<Who>, game_moves_it: bool) -> Self {
        Self::new(Verb::Report(actor.into(), Report::GameBody(game_moves_it)))
    }

    /// Says where the game's own body now is.
    pub fn report_pose(
        actor: impl Into<Who>,
        at: impl Into<[f32; 3]>,
        facing: impl Into<[f32; 3]>,
    ) -> Self {
        Self::new(Verb::Report(actor.into(), Report::Pose { at: at.into(), facing: facing.into() }))
    }

    /// Ends the walk of the game's own body as arrived, wherever it is.
    pub fn report_arrived(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Report(actor.into(), Report::Arrived))
    }

    /// Ends the walk of the game's own body: there is no way there.
    pub fn report_unreachable(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Report(actor.into(), Report::Unreachable))
    }

    /// Ends the walk of the game's own body: something is in the way.
    pub fn report_stuck(actor: impl Into<Who>) -> Self {
        Self::new(Verb::Report(actor.into(), Report::Stuck))
    }

    /// Says that a clip has passed a marker; its end is the marker `end`. One that no step waits for is
    /// passed over, so a game can report them all.
    pub fn report_marker(
        actor: impl Into<Who>,
        clip: impl Into<Name>,
        marker: impl Into<Name>,
    ) -> Self {
        Self::new(Verb::Report(
            actor.into(),
            Report::Marker { clip: clip.into(), marker: marker.into() },
        ))
    }
}
