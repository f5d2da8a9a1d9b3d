//! The sentences for Goals, and for the Events that need no memory of earlier ones.

use drama_princess::{
    AnswerOption, Choice, EventKind, Name, ObjectId, Outcome, Reason, Source, Stage,
};

use super::sentence::{Link, Sentence, Worth};
use super::skipped;
use super::words::{display_name, filled, infinitive, listed, spaced, unnumbered};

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
        }
        E::TimeSkipped { seconds, .. } => Some(skipped::passing(*seconds)),
        E::Queue { actor, object, place, .. } => {
            response(actor, &[], &format!("is number {} in line for {}", place + 1, who(object)))
                .map(|it| it.worth(Worth::Lead("queue".to_owned())))
        }
        E::Warp { actor, reason: Some(reason), .. } => {
            response(actor, &[], &format!("is put on the mark ({reason})"))
        }
        E::Spawn { object, .. } if stage.object(*object).is_ok_and(|it| it.part_of().is_some()) => {
            None
        }
        E::Spawn { object, .. } => {
            let text = format!("{} appears", who(object));
            Some(Sentence {
                worth: Worth::Lead(unnumbered(&text)),
                others: vec![*object],
                link: Link::Opening,
                ..Sentence::standalone(text)
            })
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

pub fn gone(name: &str) -> Sentence {
    let text = format!("{} is gone", spaced(name));
    Sentence { worth: Worth::Lead(unnumbered(&text)), ..Sentence::standalone(text) }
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
    let worth = match link {
        Link::Action => Worth::Lead(format!("goal {behaviour}")),
        Link::Response => Worth::Detail(format!("response {behaviour}")),
        _ => Worth::Always,
    };
    let sentence = Sentence::about(stage, id, other.as_slice(), link, text);
    Some(Sentence { act: Some(behaviour.clone()), worth, ..sentence })
}

/// The sentence for a Goal that goes on after it was put aside.
pub fn resumed(
    stage: &Stage,
    id: ObjectId,
    behaviour: &Name,
    object: Option<(ObjectId, String)>,
) -> Option<Sentence> {
    let (actor, object) = (display_name(stage, id), object.map(|(_, name)| name));
    let text = match (behaviour.as_str(), stage.library().tell(behaviour), &object) {
        (_, Some(""), _) | ("follow_input", ..) => return None,
        ("go_to", ..) => format!("{actor} walks on"),
        (_, Some(tell), _) => {
            format!("once more, {}", filled(tell, &actor, object.as_deref().unwrap_or("it")))
        }
        (_, None, Some(name)) => format!("{actor} goes back to {name} to {}", spaced(behaviour)),
        (_, None, None) => format!("{actor} decides to {} again", spaced(behaviour)),
    };
    let worth = Worth::Lead(format!("resumed {behaviour}"));
    Some(Sentence::about(stage, id, &[], Link::Response, text).worth(worth))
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
    let why = match (reason, object) {
        (None, _) if is_walk && outcome == Outcome::Done => {
            return Some(Sentence::about(
                stage,
                id,
                &[],
                Link::Response,
                format!("{actor} arrives"),
            ));
        }
        (Some(Reason::Refused), Some((other, name))) => {
            let text = format!("{actor} wants to {act}, but {name} says no");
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
    let worth = Worth::Lead(format!("failed {behaviour} {reason:?}"));
    let text = format!("{actor} wants to {act}, but {why}");
    Some(Sentence::about(stage, id, &[], Link::Response, text).worth(worth))
}
