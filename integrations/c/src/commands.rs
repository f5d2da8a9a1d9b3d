//! Commands from records. There is one DramaCommand for each constructor of the core's `Command`.

use drama_princess::{Command, Name, ObjectId, Target, Value, Which, Who};
use strum::{FromRepr, IntoStaticStr};

use crate::fields::Fields;
use crate::ids::DramaId;
use crate::keys::DramaKey as Key;
use crate::status::{Result, variant};
use crate::value::DramaValue;

/// What to send, each with the keys of its fields. Any Command may also have an ID.
#[derive(Clone, Copy, Debug, PartialEq, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "DRAMA_COMMAND_")]
#[repr(u32)]
pub enum DramaCommand {
    /// ACTOR, TO, FACING?, GAIT?, AT_ONCE?. Overrides its Goal with a walk to a point, or after an object.
    GoTo = 1,
    /// ACTOR, DIRECTION, GAIT?, AT_ONCE?. Overrides its Goal with a stick, until `RELEASE`.
    FollowInput = 2,
    /// ACTOR, BEHAVIOUR, OBJECT?, GAIT?, AT_ONCE?. Overrides its Goal with any behaviour.
    Perform = 3,
    /// ACTOR, BEHAVIOUR, OBJECT?, GAIT?, AT_ONCE?. Takes an entry of its menu.
    Choose = 4,
    /// ACTOR. Ends its override or choice.
    Release = 5,
    /// ACTOR, PLAYER?, AUTOPILOT?. Leaves its decisions to a player.
    Avatar = 6,
    /// PLAYER?. Leaves a player with no avatar.
    NoAvatar = 7,
    /// ACTOR. Asks for its menu as an Event.
    Menu = 8,
    /// ACTOR. Accepts the invitation that this avatar has been given.
    Accept = 9,
    /// ACTOR. Declines it.
    Decline = 10,
    /// CUTSCENE, CAST?, AT_ONCE?. Starts a cut-scene.
    PlayCutscene = 11,
    /// CUTSCENE or PERFORMANCE. Ends it now, with all its remaining effects.
    SkipCutscene = 12,
    /// CUTSCENE or PERFORMANCE. Ends it now, without them.
    AbortCutscene = 13,
    /// CUTSCENE or PERFORMANCE. Freezes its cast and its clock.
    PauseCutscene = 14,
    /// CUTSCENE or PERFORMANCE. Lets it go on.
    ResumeCutscene = 15,
    /// NAME, VALUE, TO?. Ends the `await` steps that wait for that name.
    Answer = 16,
    /// SHOCK, SOURCE, TO?. Raises a Shock from an object or at a point.
    Shock = 17,
    /// VICTIM, AMOUNT, BY?. Tells witnesses that harm has come to someone.
    Harm = 18,
    /// BEHAVIOUR, TO?. Adds weight to a behaviour for a while.
    Encourage = 19,
    /// AT, TO?. The same, for what can be done at a tapped point.
    EncourageAt = 20,
    /// ACTOR, OBJECT. Puts a prop in its hand.
    Take = 21,
    /// ACTOR. Has it put down what it carries.
    Drop = 22,
    /// NAME, KIND, AT, FACING?, SCALE?. Adds an actor or a prop.
    Spawn = 23,
    /// OBJECT. Removes it.
    Despawn = 24,
    /// OBJECT. Takes it off the Stage, but keeps its id and its state.
    StreamOut = 25,
    /// MIN, MAX. Streams out all that stands in a box.
    StreamOutWithin = 26,
    /// OBJECT. Puts an object back where it was streamed out.
    StreamIn = 27,
    /// MIN, MAX. Streams in all that was streamed out in a box.
    StreamInWithin = 28,
    /// OBJECT, TO (a point), FACING?. Moves it; an actor keeps its Goal.
    Teleport = 29,
    /// OBJECT, VAR, VALUE. Sets a drive or a trait.
    Set = 30,
    /// VAR, VALUE. Sets one of the scene's `vars`, named without `world.`.
    SetWorld = 31,
    /// ACTOR, TOWARD, VALUE (from -1 to 1). Sets what it feels for an object.
    SetAffection = 32,
    /// ACTOR. Stops its time.
    Pause = 33,
    /// ACTOR. Lets it go on.
    Resume = 34,
    /// DOOR, OPEN. Opens or closes one of the scene's doors.
    Door = 35,
    /// POINTS, WITHIN. Actors farther than that from all of them get less detail.
    Focus = 36,
    /// Gives every actor its full detail again.
    NoFocus = 37,
    /// ACTOR, ON. Hands its position and facing to the game, or takes them back.
    GameBody = 38,
    /// ACTOR, AT, FACING. Says where the game's own body now is.
    ReportPose = 39,
    /// ACTOR. Ends the walk of the game's own body as arrived.
    ReportArrived = 40,
    /// ACTOR. Ends it: there is no way there.
    ReportUnreachable = 41,
    /// ACTOR. Ends it: something is in the way.
    ReportStuck = 42,
    /// ACTOR, CLIP, MARKER. Says that a clip has passed a marker; its end is "end".
    ReportMarker = 43,
    /// ACTOR. Asks for `drama_stage_explain` as an Event, at the end of the tick.
    Explain = 44,
    /// ACTOR. The same for `drama_stage_last_decision`.
    LastDecision = 45,
    /// ON. Starts or stops keeping every actor's last decision.
    KeepDecisions = 46,
}

pub type RawCommand = u32;

/// # Safety
/// As `Fields::new`.
pub(crate) unsafe fn read(
    kind: RawCommand,
    fields: *const DramaValue,
    count: usize,
    resolve: &dyn Fn(DramaId) -> Result<ObjectId>,
) -> Result<Command> {
    let kind = variant(kind, DramaCommand::from_repr, "DramaCommand")?;
    // SAFETY: the caller's promise.
    let mut fields = unsafe { Fields::new(fields, count, kind.into(), resolve) }?;
    let command = with_options(plain(kind, &mut fields)?, &mut fields)?;
    fields.finish().map(|()| command)
}

fn plain(kind: DramaCommand, f: &mut Fields) -> Result<Command> {
    Ok(match kind {
        DramaCommand::GoTo => Command::go_to(actor(f)?, f.take::<Target>(Key::To)?),
        DramaCommand::FollowInput => Command::follow_input(actor(f)?, point(f, Key::Direction)?),
        DramaCommand::Perform => Command::perform(actor(f)?, name(f, Key::Behaviour)?),
        DramaCommand::Choose => Command::choose(actor(f)?, name(f, Key::Behaviour)?),
        DramaCommand::Release => Command::release(actor(f)?),
        DramaCommand::Avatar => Command::avatar(actor(f)?),
        DramaCommand::NoAvatar => Command::no_avatar(),
        DramaCommand::Menu => Command::menu(actor(f)?),
        DramaCommand::Accept => Command::accept(actor(f)?),
        DramaCommand::Decline => Command::decline(actor(f)?),
        DramaCommand::PlayCutscene => Command::play_cutscene(name(f, Key::Cutscene)?),
        DramaCommand::SkipCutscene => Command::skip_cutscene(which(f)?),
        DramaCommand::AbortCutscene => Command::abort_cutscene(which(f)?),
        DramaCommand::PauseCutscene => Command::pause_cutscene(which(f)?),
        DramaCommand::ResumeCutscene => Command::resume_cutscene(which(f)?),
        DramaCommand::Answer => Command::answer(name(f, Key::Name)?, value(f)?),
        DramaCommand::Shock => Command::shock(name(f, Key::Shock)?, f.take::<Target>(Key::Source)?),
        DramaCommand::Harm => Command::harm(f.take::<Who>(Key::Victim)?, f.take(Key::Amount)?),
        DramaCommand::Encourage => Command::encourage(name(f, Key::Behaviour)?),
        DramaCommand::EncourageAt => Command::encourage_at(point(f, Key::At)?),
        DramaCommand::Take => Command::take(actor(f)?, object(f)?),
        DramaCommand::Drop => Command::drop(actor(f)?),
        DramaCommand::Spawn => {
            Command::spawn(name(f, Key::Name)?, name(f, Key::Kind)?, point(f, Key::At)?)
        }
        DramaCommand::Despawn => Command::despawn(object(f)?),
        DramaCommand::StreamOut => Command::stream_out(object(f)?),
        DramaCommand::StreamOutWithin => {
            Command::stream_out_within(point(f, Key::Min)?, point(f, Key::Max)?)
        }
        DramaCommand::StreamIn => Command::stream_in(object(f)?),
        DramaCommand::StreamInWithin => {
            Command::stream_in_within(point(f, Key::Min)?, point(f, Key::Max)?)
        }
        DramaCommand::Teleport => Command::teleport(object(f)?, point(f, Key::To)?),
        DramaCommand::Set => Command::set(object(f)?, name(f, Key::Var)?, value(f)?),
        DramaCommand::SetWorld => Command::set_world(name(f, Key::Var)?, value(f)?),
        DramaCommand::SetAffection => {
            Command::set_affection(actor(f)?, f.take::<Who>(Key::Toward)?, f.take(Key::Value)?)
        }
        DramaCommand::Pause => Command::pause(actor(f)?),
        DramaCommand::Resume => Command::resume(actor(f)?),
        DramaCommand::Door => Command::door(name(f, Key::Door)?, f.take(Key::Open)?),
        DramaCommand::Focus => {
            Command::focus(f.take::<Vec<Target>>(Key::Points)?, f.take(Key::Within)?)
        }
        DramaCommand::NoFocus => Command::no_focus(),
        DramaCommand::GameBody => Command::game_body(actor(f)?, f.take(Key::On)?),
        DramaCommand::ReportPose => {
            Command::report_pose(actor(f)?, point(f, Key::At)?, point(f, Key::Facing)?)
        }
        DramaCommand::ReportArrived => Command::report_arrived(actor(f)?),
        DramaCommand::ReportUnreachable => Command::report_unreachable(actor(f)?),
        DramaCommand::ReportStuck => Command::report_stuck(actor(f)?),
        DramaCommand::ReportMarker => {
            Command::report_marker(actor(f)?, name(f, Key::Clip)?, name(f, Key::Marker)?)
        }
        DramaCommand::Explain => Command::explain(actor(f)?),
        DramaCommand::LastDecision => Command::last_decision(actor(f)?),
        DramaCommand::KeepDecisions => Command::keep_decisions(f.take(Key::On)?),
    })
}

/// The core knows which Command takes which option, and rejects the others.
fn with_options(mut command: Command, f: &mut Fields) -> Result<Command> {
    command = f.apply(command, Key::Id, Command::with_id)?;
    command = f.apply(command, Key::Gait, Command::gait)?;
    command = f.apply(command, Key::Scale, Command::scale)?;
    command = f.apply(command, Key::Player, Command::player)?;
    command = f.apply(command, Key::Autopilot, Command::autopilot)?;
    command = f.apply::<_, [f32; 3]>(command, Key::Facing, Command::facing)?;
    command = f.apply::<_, Who>(command, Key::Object, Command::object)?;
    command = f.apply::<_, Who>(command, Key::To, Command::to)?;
    command = f.apply::<_, Who>(command, Key::By, Command::by)?;
    if f.optional(Key::AtOnce)? == Some(true) {
        command = command.at_once();
    }
    let cast: Vec<(Name, Target)> = f.optional(Key::Cast)?.unwrap_or_default();
    Ok(cast.into_iter().fold(command, |command, (role, player)| command.cast(role, player)))
}

fn actor(fields: &mut Fields) -> Result<Who> {
    fields.take(Key::Actor)
}

fn object(fields: &mut Fields) -> Result<Who> {
    fields.take(Key::Object)
}

fn value(fields: &mut Fields) -> Result<Value> {
    fields.take(Key::Value)
}

fn name(fields: &mut Fields, key: Key) -> Result<Name> {
    fields.take(key)
}

fn point(fields: &mut Fields, key: Key) -> Result<[f32; 3]> {
    fields.take(key)
}

fn which(fields: &mut Fields) -> Result<Which> {
    match fields.optional(Key::Performance)? {
        Some(performance) => Ok(Which::Performance(performance)),
        None => fields.take(Key::Cutscene).map(Which::Name),
    }
}
