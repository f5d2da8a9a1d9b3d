//! The sentences for Goals, and for the Events that need no memory of earlier ones.

use super::names::display_name;
use super::props::metres_apart;
use super::sentence::{Link, Sentence, Worth};
use super::skipped;
use super::verbs::{gerund, infinitive};
use super::words::counted;
use super::words::{filled, has_end_punctuation, listed, spaced};
use crate::base::{Name, ObjectId};
use crate::message::{AnswerOption, Choice, Command, EventKind, Outcome, Reason, Source};
use crate::stage::Stage;

/// A walk to a point ends "by" a prop within this many metres.
const LANDMARK_METRES: f32 = 2.5;

/// For any Event that has no function or module of its own.
pub fn other(stage: &Stage, event: &EventKind) -> Option<Sentence> {
    use EventKind as E;
    let who = |id: &ObjectId| display_name(stage, *id);
    let response = |actor: &ObjectId, others: &[ObjectId], rest: &str| {
        Some(Sentence::about(
            stage,
            *actor,
            others,
            Link::Response,
            format!("{} {rest}", who(actor)),
        ))
    };
    match event {
        // If there is a doer, the doer's sentence already tells of the harm.
        E::Harm { victim, by: None, .. } => {
            response(victim, &[], "is hurt").map(|it| it.worth(Worth::Detail("harm".to_owned())))
        }
        E::Invitation { actor, from, behaviour, .. } => {
            response(from, &[*actor], &format!("invites {} to {}", who(actor), spaced(behaviour)))
        }
        E::Await { actor, name, options, .. } => {
            response(actor, &[], &format!("waits for the answer `{name}`{}", offered(options)))
                // Its answer is a line of the same talk, and must come after it.
                .map(|it| Sentence { link: Link::Speech, ..it })
        }
        E::TimeSkipped { seconds, .. } => Some(skipped::passing(*seconds)),
        E::Queue { actor, object, place, .. } => {
            let behind = if *place == 0 {
                String::new()
            } else {
                format!(" behind {}", counted(*place, "other"))
            };
            response(actor, &[], &format!("waits in line for {}{behind}", who(object)))
                .map(|it| it.worth(Worth::Habit("queue".to_owned())))
        }
        E::Warp { actor, reason: Some(reason), .. } => {
            response(actor, &[], &format!("is put on the mark ({reason})"))
        }
        E::Cutscene { cutscene, cast, .. } => {
            let others: Vec<_> = cast.iter().map(|(_, player)| *player).collect();
            let names = listed(others.iter().map(who).collect());
            let text = format!("the cut-scene `{cutscene}` begins, with {names}");
            Some(Sentence { others, link: Link::Opening, ..Sentence::standalone(text) })
        }
        E::Shock { .. } => {
            Some(Sentence { link: Link::Break, ..Sentence::standalone(notice(stage, event)?) })
        }
        event => notice(stage, event).map(Sentence::standalone),
    }
}

/// A suffix such as `: ale ("A pint, please") or leave`.
fn offered(options: &[AnswerOption]) -> String {
    let spelt = |option: &AnswerOption| match &option.text {
        Some(text) => format!("{} (\"{text}\")", option.value),
        None => option.value.to_string(),
    };
    let options: Vec<_> = options.iter().map(spelt).collect();
    if options.is_empty() { String::new() } else { format!(": {}", options.join(" or ")) }
}

/// The text for an Event that gets its own paragraph: a game's action or a warning.
fn notice(stage: &Stage, event: &EventKind) -> Option<String> {
    use EventKind as E;
    let who = |id: &ObjectId| display_name(stage, *id);
    let entry = |option: &Choice| match &option.object {
        Some(object) => format!("{} ({})", option.label, who(object)),
        None => option.label.to_string(),
    };
    Some(match event {
        E::Narration { text, .. } => text.clone(),
        E::Shock { shock, source: None, .. } => format!("a Shock: {}!", spaced(shock)),
        E::Avatar { player, actor: Some(actor), .. } => {
            format!("player {player} takes over {}", who(actor))
        }
        E::Avatar { player, .. } => format!("player {player} has no avatar now"),
        E::Menu { actor, options, .. } if options.is_empty() => {
            format!("the menu of {}: nothing", who(actor))
        }
        E::Menu { actor, options, .. } => {
            let entries: Vec<_> = options.iter().map(entry).collect();
            format!("the menu of {}: {}", who(actor), entries.join(", "))
        }
        E::Door { door, open, .. } => {
            format!("the {} {}", spaced(door), if *open { "opens" } else { "closes" })
        }
        E::Path { actor, points, length: Some(length), .. } => {
            let corners: Vec<_> =
                points.iter().map(|[x, y, z]| format!("[{x:.2}, {y:.2}, {z:.2}]")).collect();
            format!("the path of {} is {length:.2} m long: {}", who(actor), corners.join(", "))
        }
        E::Path { actor, .. } => format!("there is no path for {}", who(actor)),
        E::CutsceneEnd { cutscene, outcome, .. } => {
            format!("the cut-scene `{cutscene}` is over: {outcome}")
        }
        E::Rejected { reason, .. } => format!("a Command is rejected: {reason}"),
        E::Warning { actor: Some(actor), message, .. } => {
            format!("warning for {}: {message}", who(actor))
        }
        E::Warning { message, .. } => format!("warning: {message}"),
        _ => return None,
    })
}

pub fn goal(
    stage: &Stage,
    id: ObjectId,
    behaviour: &Name,
    object_id: Option<ObjectId>,
    source: Source,
) -> Option<Sentence> {
    let (actor, object) = (display_name(stage, id), object_id.map(|id| display_name(stage, id)));
    let it = object.as_deref().unwrap_or("it");
    let told = stage.library().tell(behaviour).map(|tell| filled(tell, &actor, it));
    let with = object.as_ref().map(|object| format!(" ({object})")).unwrap_or_default();
    let act = spaced(behaviour) + &with;
    let (link, text) = match (source, told) {
        (_, Some(told)) if told.is_empty() => return None,
        // The `tell` of an act for two covers both actors.
        (Source::Cutscene, _) | (Source::Invitation, Some(_)) => return None,
        (Source::Invitation, None) => {
            (Link::Response, format!("{actor} says yes to {}", object.as_ref()?))
        }
        (Source::Override, _) if *behaviour == "go_to" => (
            Link::Opening,
            format!("{actor} is sent to {}", object.as_deref().unwrap_or("a place")),
        ),
        (Source::Override, _) if *behaviour == "follow_input" => {
            (Link::Opening, format!("{actor} follows the player's input"))
        }
        (Source::Override | Source::Choice, Some(told)) => {
            (Link::Opening, format!("on an order, {told}"))
        }
        (Source::Override | Source::Choice, None) => {
            (Link::Opening, format!("{actor} is told to {act}"))
        }
        (Source::Shock, Some(told)) => (Link::Response, told),
        (Source::Shock, None) => (Link::Response, format!("{actor} is startled, and has to {act}")),
        (_, Some(told)) => (Link::Action, told),
        (_, None) => (Link::Action, format!("{actor} decides to {act}")),
    };
    // Using the same prop does not put two actors in one paragraph. Reacting to the same prop does.
    let other = object_id.filter(|id| source == Source::Shock || stage.actor(*id).is_ok());
    let worth = match link {
        Link::Action if other.is_none() => Worth::Habit(format!("goal {behaviour}")),
        Link::Action => Worth::Lead(format!("goal {behaviour}")),
        Link::Response => Worth::Detail(format!("response {behaviour}")),
        _ => Worth::Always,
    };
    let sentence = Sentence::about(stage, id, other.as_slice(), link, text);
    let prop = object_id.zip(object).filter(|(id, _)| stage.actor(*id).is_err());
    Some(Sentence { act: Some(behaviour.clone()), worth, prop, ..sentence })
}

/// The sentence for a Goal that was put aside, and now goes on, or else never will.
pub fn resumed(
    stage: &Stage,
    id: ObjectId,
    behaviour: &Name,
    object: Option<(ObjectId, String)>,
    goes_on: bool,
) -> Option<Sentence> {
    let (actor, object) = (display_name(stage, id), object.map(|(_, name)| name));
    let tell = stage.library().tell(behaviour);
    let told = tell.map(|tell| filled(tell, &actor, object.as_deref().unwrap_or("it")));
    let predicate = told.as_ref().and_then(|it| it.strip_prefix(&actor)?.strip_prefix(' '));
    let doing = predicate.and_then(gerund).filter(|it| !it.starts_with("going "));
    let text = match (behaviour.as_str(), doing, goes_on) {
        _ if tell == Some("") => return None,
        ("follow_input", ..) | ("go_to", _, false) => return None,
        ("go_to", ..) => format!("{actor} walks on"),
        (_, Some(doing), true) => format!("{actor} goes back to {doing}"),
        (_, Some(doing), false) => format!("{actor} gives up {doing}"),
        (_, None, true) => match (told, object) {
            (Some(told), _) => format!("once more, {told}"),
            (None, Some(name)) => format!("{actor} goes back to {name} to {}", spaced(behaviour)),
            (None, None) => format!("{actor} decides to {} again", spaced(behaviour)),
        },
        (_, None, false) => format!("{actor} does not go back to {}", spaced(behaviour)),
    };
    Some(Sentence::about(stage, id, &[], Link::Response, text).worth(Worth::Sequel))
}

/// The sentence for a Goal's end. `None` if the actor's next sentence makes it clear.
pub fn ending(
    stage: &Stage,
    id: ObjectId,
    behaviour: &Name,
    object: Option<(ObjectId, String)>,
    outcome: Outcome,
    reason: Option<Reason>,
) -> Option<Sentence> {
    let is_walk = *behaviour == "go_to";
    let actor = display_name(stage, id);
    let told = stage.library().tell(behaviour).and_then(|tell| tell.strip_prefix("{actor} "));
    let it = object.as_ref().map_or("it", |(_, name)| name);
    let act = told.and_then(|told| infinitive(&filled(told, &actor, it)));
    let act =
        act.unwrap_or_else(|| if is_walk { "go there".to_owned() } else { spaced(behaviour) });
    let is_to_point = object.is_none();
    let why = match (reason, object) {
        (None, _) if is_walk && outcome == Outcome::Done => {
            return Some(Sentence::about(
                stage,
                id,
                &[],
                Link::Response,
                format!(
                    "{actor} arrives{}",
                    landmark(stage, id).filter(|_| is_to_point).unwrap_or_default()
                ),
            ));
        }
        (Some(Reason::Refused), Some((other, name))) => {
            let asked = stage.actor(other).ok();
            let refusal = match asked.and_then(|it| it.affection(id)) {
                Some(..0.0) => "will have none of it",
                _ if asked.is_some_and(|it| it.player().is_none() && it.goal().is_some()) => {
                    "is busy"
                }
                _ => "says no",
            };
            let text = format!("{actor} wants to {act}, but {name} {refusal}");
            let worth = Worth::Lead("refused".to_owned());
            return Some(Sentence::about(stage, id, &[other], Link::Action, text).worth(worth));
        }
        (Some(Reason::TooFew), _) if outcome == Outcome::Failed => "nobody comes".to_owned(),
        (Some(Reason::Vanished), Some((_, name))) => format!("{name} is gone"),
        (Some(Reason::Taken), Some((_, name))) => format!("someone else has {name}"),
        (Some(Reason::Moved), Some((_, name))) => format!("{name} is no longer at hand"),
        (Some(Reason::Unreachable), _) => "there is no way to get there".to_owned(),
        (Some(Reason::Stuck), _) => "the way is blocked".to_owned(),
        (Some(Reason::Occupied | Reason::Evicted), Some((other, name)))
            if stage.actor(other).is_ok() =>
        {
            format!("{name} is busy")
        }
        (Some(Reason::Occupied | Reason::Evicted), _) => "there is no room".to_owned(),
        (Some(Reason::Game), _) => "the game says no".to_owned(),
        _ => return None,
    };
    let worth = Worth::Habit(format!("failed {reason:?}"));
    let text = format!("{actor} wants to {act}, but {why}");
    Some(Sentence::about(stage, id, &[], Link::Response, text).worth(worth))
}

/// A suffix such as " by the well".
fn landmark(stage: &Stage, actor: ObjectId) -> Option<String> {
    let at = stage.actor(actor).ok()?.position();
    let near =
        stage.objects_within(at.map(|it| it - LANDMARK_METRES), at.map(|it| it + LANDMARK_METRES));
    let props = near.into_iter().filter(|it| it.as_actor().is_none() && it.carrier().is_none());
    let distances = props.map(|it| (it.id(), metres_apart(it.position(), at)));
    let (prop, _) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(format!(" by {}", display_name(stage, prop)))
}

/// The sentence for the option that one of these `commands` picks.
pub fn answered(stage: &Stage, asking: &EventKind, commands: &[Command]) -> Option<Sentence> {
    let EventKind::Await { actor, name, options, .. } = asking else { return None };
    let asker = stage.name(*actor)?;
    let picks = |it: &&AnswerOption| {
        let answer = Command::answer(name.as_str(), it.value.clone());
        commands.contains(&answer) || commands.contains(&answer.to(asker))
    };
    let option = options.iter().find(picks)?;
    let text = match &option.text {
        Some(text) if has_end_punctuation(text) => format!("the answer is \"{text}\""),
        Some(text) => format!("the answer is \"{text}\"."),
        None => format!("the answer is {}", option.value),
    };
    Some(Sentence { others: vec![*actor], link: Link::Speech, ..Sentence::standalone(text) })
}
