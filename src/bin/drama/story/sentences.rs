//! The sentence for each Event.

use drama_princess::{
    AnswerOption, Choice, EventKind, Name, ObjectId, Outcome, Reason, Source, Stage,
};

use super::page::{Link, Sentence};
use super::skipped;
use super::words::{display_name, listed, spaced};

/// For any Event but a despawn, or one about a Goal.
pub fn other(stage: &Stage, event: &EventKind) -> Option<Sentence> {
    use EventKind as E;
    let who = |id: &ObjectId| display_name(stage, *id);
    let response = |actor: &ObjectId, others: &[ObjectId], rest: &str| {
        Some(about(stage, *actor, others, Link::Response, format!("{} {rest}", who(actor))))
    };
    match event {
        E::Say { actor, text, to, .. } => {
            let hearers = [to.as_slice(), &fellow_cast(stage, *actor)].concat();
            response(actor, &hearers, &format!("says, \"{text}\""))
        }
        // If there is a doer, the doer's sentence already tells of the harm.
        E::Harm { victim, by: None, .. } => response(victim, &[], "is hurt"),
        E::Invitation { actor, from, behaviour, .. } => {
            response(from, &[*actor], &format!("invites {} to {}", who(actor), spaced(behaviour)))
        }
        E::Await { actor, name, options, .. } => {
            response(actor, &[], &format!("waits for the answer `{name}`{}", offered(options)))
        }
        E::TimeSkipped { seconds, .. } => Some(skipped::passing(*seconds)),
        E::Queue { actor, object, place, .. } => {
            response(actor, &[], &format!("is number {} in line for {}", place + 1, who(object)))
        }
        E::Warp { actor, reason: Some(reason), .. } => {
            response(actor, &[], &format!("is put on the mark ({reason})"))
        }
        E::Spawn { object, .. } if stage.object(*object).is_ok_and(|it| it.part_of().is_some()) => {
            None
        }
        E::Spawn { object, .. } => {
            let text = format!("{} appears", who(object));
            Some(Sentence { text, subject: None, others: vec![*object], link: Link::Opening })
        }
        E::Cutscene { cutscene, cast, .. } => {
            let others: Vec<_> = cast.iter().map(|(_, player)| *player).collect();
            let names = listed(others.iter().map(who).collect());
            let text = format!("the cut-scene `{cutscene}` begins, with {names}");
            Some(Sentence { text, subject: None, others, link: Link::Opening })
        }
        E::Friendship { actor, toward, .. }
        | E::BreakUp { actor, toward, .. }
        | E::Feud { actor, toward, .. } => Some(Sentence {
            others: vec![*actor, *toward],
            ..Sentence::standalone(notice(stage, event)?)
        }),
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

pub fn gone(name: &str) -> Sentence {
    Sentence::standalone(format!("{} is gone", spaced(name)))
}

fn about(
    stage: &Stage,
    actor: ObjectId,
    others: &[ObjectId],
    link: Link,
    text: String,
) -> Sentence {
    Sentence {
        text,
        subject: Some((actor, display_name(stage, actor))),
        others: others.to_vec(),
        link,
    }
}

/// Those in the same cut-scene.
fn fellow_cast(stage: &Stage, actor: ObjectId) -> Vec<ObjectId> {
    let performance = |id| stage.actor(id).ok()?.goal()?.performance;
    let Some(own) = performance(actor) else { return Vec::new() };
    stage.actors().map(|other| other.id()).filter(|id| performance(*id) == Some(own)).collect()
}

/// The text for an Event that gets its own paragraph: a changed relationship, a game's action or a warning.
fn notice(stage: &Stage, event: &EventKind) -> Option<String> {
    use EventKind as E;
    let who = |id: &ObjectId| display_name(stage, *id);
    let entry = |option: &Choice| match &option.object {
        Some(object) => format!("{} ({})", option.label, who(object)),
        None => option.label.to_string(),
    };
    Some(match event {
        E::Friendship { actor, toward, .. } => {
            format!("* {} now counts {} as a friend", who(actor), who(toward))
        }
        E::BreakUp { actor, toward, .. } => {
            format!("* {} no longer counts {} as a friend", who(actor), who(toward))
        }
        E::Feud { actor, toward, .. } => {
            format!("* {} can no longer stand {}", who(actor), who(toward))
        }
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
    let told = stage.library().tell(behaviour).map(|tell| {
        let it = object.as_deref().unwrap_or("it");
        tell.trim_end_matches('.').replace("{actor}", &actor).replace("{object}", it)
    });
    let with = object.as_ref().map(|object| format!(" ({object})")).unwrap_or_default();
    let act = spaced(behaviour) + &with;
    let (link, text) = match (source, told) {
        (_, Some(told)) if told.is_empty() => return None,
        // The `tell` of an act for two covers both actors.
        (Source::Cutscene, _) | (Source::Invitation, Some(_)) => return None,
        (Source::Invitation, None) => (Link::Response, format!("{actor} says yes to {}", object?)),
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
    Some(about(stage, id, other.as_slice(), link, text))
}

/// The sentence for a Goal that goes on after it was put aside.
pub fn resumed(
    stage: &Stage,
    id: ObjectId,
    behaviour: &Name,
    object: Option<(ObjectId, String)>,
) -> Option<Sentence> {
    let rest = match (behaviour.as_str(), object) {
        _ if stage.library().tell(behaviour) == Some("") => return None,
        ("follow_input", _) => return None,
        ("go_to", _) => "walks on".to_owned(),
        (_, Some((_, name))) => format!("goes back to {} ({name})", spaced(behaviour)),
        (_, None) => format!("goes back to {}", spaced(behaviour)),
    };
    Some(about(stage, id, &[], Link::Response, format!("{} {rest}", display_name(stage, id))))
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
    let (actor, act) =
        (display_name(stage, id), if is_walk { "go there".to_owned() } else { spaced(behaviour) });
    let why = match (reason, object) {
        (None, _) if is_walk && outcome == Outcome::Done => {
            return Some(about(stage, id, &[], Link::Response, format!("{actor} arrives")));
        }
        (Some(Reason::Refused), Some((other, name))) => {
            let text = format!("{name} turns down {actor}'s invitation to {act}");
            return Some(about(stage, other, &[id], Link::Action, text));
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
    Some(about(stage, id, &[], Link::Response, format!("{actor} wants to {act}, but {why}")))
}
