//! Every Command and option, declared once. `declare.rs` makes its constructor, its stored form and its description for
//! JSON, C and C# from this list.
//!
//! An entry is `NUMBER => Variant: constructor(arguments) options(…);`
//!
//! - The number is the one in C and C#. Files store the variant's name, and its fields in this order. So none of
//!   these may change: add new Commands, and new options, at the end.
//! - `as "key"` gives an argument another key in JSON. `= value` lets JSON and C leave it out.
//! - `internal` fields are set only by the library.

#[cfg(feature = "reflect")]
use super::reflection::{Argument, CommandInfo, FromArgument, Parameter, next_argument};
use crate::base::{Name, Value};
use crate::content::Gait;
use crate::message::references::{PerformanceId, Target, Which, Who};

pub(crate) type Point = [f32; 3];
pub(crate) type Targets = Vec<Target>;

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
    /// The player who asked for it through a replica. `None` for the authority's own.
    pub(crate) requester: Option<u32>,
    pub(crate) kind: CommandKind,
}

commands! {
    /// Overrides the actor's Goal with a walk to a point, or after an object. It ends on arrival.
    1 => GoTo: go_to(actor: Who, to: Target) options(facing, at_once, gait);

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
    2 => FollowInput: follow_input(actor: Who, direction: Point) options(at_once, gait);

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
    3 => Perform: perform(actor: Who, behaviour: Name) options(object, at_once, gait, claim);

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
    4 => Choose: choose(actor: Who, behaviour: Name) options(object, at_once, gait);

    /// Ends the actor's override or choice, if it has one.
    5 => Release: release(actor: Who);

    /// Gives this actor to a player. That player's former avatar goes back to living by itself.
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
    6 => Avatar: avatar(actor: Who) options(player, autopilot);

    /// Leaves a player with no avatar.
    7 => NoAvatar: no_avatar() options(player);

    /// Asks for the actor's menu as an Event. [`Stage::menu`](crate::Stage::menu) gives it directly.
    8 => Menu: menu(actor: Who);

    /// Accepts the invitation that this avatar has been given.
    9 => Accept: accept(actor: Who);

    /// Declines the invitation that this avatar has been given.
    10 => Decline: decline(actor: Who);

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
    11 => PlayCutscene: play_cutscene(cutscene: Name) options(cast, at_once) internal(triggered_by: Option<PerformanceId>, is_from_step: bool);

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
    12 => SkipCutscene: skip_cutscene(cutscene: Which);

    /// Ends a cut-scene now, without its remaining effects.
    13 => AbortCutscene: abort_cutscene(cutscene: Which);

    /// Freezes a cut-scene's cast and its clock.
    14 => PauseCutscene: pause_cutscene(cutscene: Which);

    /// Lets a paused cut-scene go on.
    15 => ResumeCutscene: resume_cutscene(cutscene: Which);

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
    16 => Answer: answer(name: Name, value: Value = Value::Bool(true)) options(to);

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
    17 => Shock: shock(shock: Name, source: Target) options(to, data);

    /// Tells witnesses that harm, from 0 to 1, has come to someone.
    18 => Harm: harm(victim: Who, amount: f32) options(by);

    /// Adds weight to a behaviour for every actor, for a while. Their kind's `encouragement` says how much.
    19 => Encourage: encourage(behaviour: Name) options(to);

    /// Encourages what can be done with the object at a tapped point, or with the point itself.
    20 => EncourageAt: encourage_at(at: Point) options(to);

    /// Puts a prop in an actor's hand, from wherever it is.
    21 => Take: take(actor: Who, object: Who);

    /// Makes an actor put down what it carries, if anything.
    22 => Drop: drop(actor: Who);

    /// Adds an actor or a prop.
    23 => Spawn: spawn(name: Name, kind: Name, at: Point) options(facing, scale);

    /// Removes an actor or a prop.
    24 => Despawn: despawn(object as "name": Who);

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
    25 => StreamOut: stream_out(object as "name": Who);

    /// Streams out every object that stands in a box.
    26 => StreamOutWithin: stream_out_within(min: Point, max: Point);

    /// Puts an object back where it was streamed out. No time has passed for it.
    27 => StreamIn: stream_in(object as "name": Who);

    /// Streams in every object that was streamed out in a box.
    28 => StreamInWithin: stream_in_within(min: Point, max: Point);

    /// Moves an object. An actor keeps its Goal, and finds a new path.
    29 => Teleport: teleport(object as "name": Who, to: Point) options(facing);

    /// Sets an object's drive or trait. A drive is clamped to its range.
    ///
    /// ```
    /// # use drama_princess::*;
    /// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
    /// stage.send(Command::set("ada", "hunger", 5));
    /// stage.tick(0.0)?;
    /// assert_eq!(stage.actor("ada")?.number("hunger"), Some(1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    30 => Set: set(object: Who, var: Name, value: Value);

    /// Sets one of the scene's `vars`, named without `world.`.
    31 => SetWorld: set_world(var: Name, value: Value);

    /// Sets what an actor feels for an object, from -1 to 1.
    32 => SetAffection: set_affection(actor: Who, toward: Who, value: f32);

    /// Stops one actor's time: its Goal, body, drives and reflexes. It hears no Shock, and orders wait.
    33 => Pause: pause(actor: Who);

    /// Lets a paused actor go on from where it was.
    34 => Resume: resume(actor: Who);

    /// Opens or closes one of the scene's doors.
    35 => Door: door(door: Name, open: bool);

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
    36 => Focus: focus(points: Targets, within: f32);

    /// Gives every actor its full detail again.
    37 => NoFocus: no_focus();

    /// Says whether the game moves this actor. While it does, it reads [`Actor::steering`](crate::Actor::steering)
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
    38 => GameBody: game_body(actor: Who, on: bool = true);

    /// Says where the game's own body now is.
    39 => ReportPose: report_pose(actor: Who, at: Point, facing: Point);

    /// Ends the walk of the game's own body as arrived, wherever it is.
    40 => ReportArrived: report_arrived(actor: Who);

    /// Ends the walk of the game's own body: there is no way there.
    41 => ReportUnreachable: report_unreachable(actor: Who);

    /// Ends the walk of the game's own body: something is in the way.
    42 => ReportStuck: report_stuck(actor: Who);

    /// Says that a clip has passed a marker; its end is the marker `end`. A marker that no step waits for is
    /// ignored, so a game can report them all.
    43 => ReportMarker: report_marker(actor: Who, clip: Name, marker: Name);

    /// Asks for [`Stage::explain`](crate::Stage::explain) as an Event, at the end of the tick.
    44 => Explain: explain(actor: Who);

    /// Asks for [`Stage::last_decision`](crate::Stage::last_decision) as an Event, at the end of the tick.
    45 => LastDecision: last_decision(actor: Who);

    /// Starts or stops keeping every actor's last decision. That makes deciding slower, and changes no story.
    46 => KeepDecisions: keep_decisions(on: bool = true);

    /// Asks for [`Stage::path`](crate::Stage::path) as an Event, at the end of the tick.
    47 => Path: path(actor: Who, to: Target);

    /// Makes one of the scene's clocks show this hour from now on. No time passes.
    48 => SetClock: set_clock(clock: Name, to: f64);

    /// Lets the whole story go on unseen, within this tick, for at most a week. [`Stage::time`](crate::Stage::time)
    /// does not count it.
    ///
    /// ```
    /// # use drama_princess::*;
    /// let library = Library::from_text("scene.clocks.day = { period = 2400, start = 22 }")?;
    /// let mut stage = Stage::new(&library, 0)?;
    /// stage.send(Command::skip_time(800.0));
    /// stage.tick(0.0)?;
    /// assert_eq!((stage.clock("day"), stage.time()), (Some(6.0), 0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    49 => SkipTime: skip_time(seconds: f64);

    /// Sets one of the values that an actor keeps for another object, from its kind's `toward`.
    50 => SetToward: set_toward(actor: Who, toward: Who, var: Name, value: Value);

    /// Reports that a deed has been done. The doer and the witnesses remember it.
    51 => Deed: deed(deed: Name, doer: Who) options(target);

    /// Makes an actor know of a deed, whether or not it happened, as if it were done now. The Commands of one tick that
    /// name the same deed, doer and target mean one and the same deed.
    52 => Learn: learn(actor: Who, deed: Name, doer: Who) options(target, told_by);

    /// Makes an actor forget all such deeds. Its feelings stay as they are.
    53 => Forget: forget(actor: Who, deed: Name) options(by);
}

// An entry is `method(parameters): type of the field = default, |field| how the method sets it;`
options! {
    /// For overrides, `choose` and `play_cutscene`: an `enter` or `leave` that has to finish first takes no time.
    /// Its effects still happen.
    at_once(): bool = false, |field| *field = true;

    /// For overrides and `choose`: the gait of walks that have no pace of their own.
    gait(gait: Gait): Gait = Gait::Walk, |field| *field = gait;

    /// For `perform` and `choose`: the behaviour's object.
    object(who: impl Into<Who>): Option<Who> = None, |field| *field = Some(who.into());

    /// For `go_to`, `spawn` and `teleport`: the direction to end up facing.
    facing(direction: impl Into<Point>): Option<Point> = None, |field| *field = Some(direction.into());

    /// For `shock`, `answer`, `encourage` and `encourage_at`: the one actor that it is for.
    to(actor: impl Into<Who>): Option<Who> = None, |field| *field = Some(actor.into());

    /// For `spawn`: its size as a multiple of its kind's, from 0.001 to 1000.
    scale(times: f32): f32 = 1.0, |field| *field = times;

    /// For `harm` and `forget`: who did it.
    by(doer: impl Into<Who>): Option<Who> = None, |field| *field = Some(doer.into());

    /// For `avatar` and `no_avatar`: whose avatar it is. The default is player 0.
    player(number: u32): u32 = 0, |field| *field = number;

    /// For `avatar`: it acts by itself after this many seconds with no input, until the next input.
    autopilot(seconds: f64): Option<f64> = None, |field| *field = Some(seconds);

    /// For `play_cutscene`: the object or the point that plays a role. A role that is not given is taken from the
    /// cut-scene's own `cast`, or else is the object of that name.
    cast(role: impl Into<Name>, target: impl Into<Target>): Vec<(Name, Target)> = Vec::new(),
        |field| field.push((role.into(), target.into()));

    /// For `perform`: with `false`, it takes no slot of its object.
    claim(claims: bool): bool = true, |field| *field = claims;

    /// For `shock`: a value that its reactions read as `heard(KEY)`. A text is a plain text.
    data(key: impl Into<Name>, value: impl Into<Value>): Vec<(Name, Value)> = Vec::new(),
        |field| field.push((key.into(), value.into()));

    /// For `deed` and `learn`: whom or what it was done to.
    target(who: impl Into<Who>): Option<Who> = None, |field| *field = Some(who.into());

    /// For `learn`: who told of it. Without this, the actor believes that it saw it.
    told_by(teller: impl Into<Who>): Option<Who> = None, |field| *field = Some(teller.into());
}
