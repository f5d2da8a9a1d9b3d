//! Events as sentences, for a person. Reflexes, clips and claims are left to `--json`.

use std::io::{self, Write};

use drama_princess::{Event, EventKind, Feeling, ObjectId, Outcome, Reason, Source, Stage};

/// More actors than this are counted, not named.
const NAMED: usize = 20;

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

fn words(name: &str) -> String {
    name.replace('_', " ")
}

/// "Ada", "the old oak", "bench-2".
pub fn called(stage: &Stage, id: ObjectId) -> String {
    let name = stage.name(id).unwrap_or("someone");
    match stage.object(id) {
        _ if name.ends_with(|c: char| c.is_ascii_digit()) => name.to_owned(),
        Ok(object) if object.as_actor().is_none() => format!("the {}", words(name)),
        _ => capitalised(&words(name)),
    }
}

pub fn listed(mut items: Vec<String>) -> String {
    match (items.pop(), items.is_empty()) {
        (Some(last), false) => format!("{} and {last}", items.join(", ")),
        (last, _) => last.unwrap_or_default(),
    }
}

fn line(out: &mut impl Write, time: f64, sentence: &str) -> io::Result<()> {
    let seconds = time as u64;
    let sentence: String = sentence.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    writeln!(out, "{:>3}:{:02}  {}", seconds / 60, seconds % 60, capitalised(&sentence))
}

pub fn opening(stage: &Stage, out: &mut impl Write) -> io::Result<()> {
    let cast = match stage.actors().count() {
        0 => "nobody".to_owned(),
        1..=NAMED => listed(stage.actors().map(|actor| called(stage, actor.id())).collect()),
        count => format!("{count} actors"),
    };
    writeln!(out, "On the stage: {cast}.\n")
}

pub fn poses(stage: &Stage, out: &mut impl Write) -> io::Result<()> {
    stage.actors().try_for_each(|actor| {
        let [x, y, z] = actor.position();
        line(
            out,
            stage.time(),
            &format!("{} is at [{x:.2}, {y:.2}, {z:.2}].", called(stage, actor.id())),
        )
    })
}

pub fn event(stage: &Stage, event: &Event, out: &mut impl Write) -> io::Result<()> {
    sentence(stage, &event.kind).map_or(Ok(()), |sentence| line(out, event.time, &sentence))
}

fn sentence(stage: &Stage, event: &EventKind) -> Option<String> {
    use EventKind as E;
    let who = |id: &ObjectId| called(stage, *id);
    Some(match event {
        E::Spawn { object, .. } => format!("{} appears.", who(object)),
        E::Despawn { name, .. } => format!("{} is gone.", words(name)),
        E::Goal { actor, behaviour, object, source, .. } => {
            goal(stage, &who(actor), behaviour, object.as_ref().map(who), *source)?
        }
        E::GoalEnd { actor, behaviour, outcome: Outcome::Done, .. } if *behaviour == "go_to" => {
            format!("{} arrives.", who(actor))
        }
        E::GoalEnd { actor, behaviour, reason, .. } => {
            format!("{} {}.", who(actor), setback((*reason)?, &words(behaviour))?)
        }
        E::Say { actor, text, .. } => format!("{}: \"{text}\"", who(actor)),
        E::Act { actor, initiated: false, feeling: Feeling::Saddened, other, .. } => {
            format!("{} is hurt by {}.", who(actor), who(other))
        }
        E::Harm { victim, .. } => format!("{} comes to harm.", who(victim)),
        E::Friendship { actor, toward, .. } => {
            format!("* {} now counts {} as a friend.", who(actor), who(toward))
        }
        E::BreakUp { actor, toward, .. } => {
            format!("* {} is no longer a friend of {}.", who(actor), who(toward))
        }
        E::Feud { actor, toward, .. } => {
            format!("* {} can no longer stand {}.", who(actor), who(toward))
        }
        E::Shock { shock, source: None, .. } => format!("a Shock: {}!", words(shock)),
        E::Invitation { actor, from, behaviour, .. } => {
            format!("{} invites {} to {}.", who(from), who(actor), words(behaviour))
        }
        E::Await { actor, name, .. } => format!("{} waits for the answer `{name}`.", who(actor)),
        E::Warp { actor, reason: Some(reason), .. } => {
            format!("{} is put on the mark ({reason}).", who(actor))
        }
        E::Avatar { player, actor: Some(actor), .. } => {
            format!("player {player} takes over {}.", who(actor))
        }
        E::Avatar { player, .. } => format!("player {player} has no avatar now."),
        E::Menu { actor, options, .. } => {
            let options = options.iter().map(|option| match &option.object {
                Some(object) => format!("{} ({})", option.label, who(object)),
                None => option.label.to_string(),
            });
            let options =
                Some(options.collect::<Vec<_>>().join(", ")).filter(|options| !options.is_empty());
            format!("the menu of {}: {}.", who(actor), options.as_deref().unwrap_or("nothing"))
        }
        E::Cutscene { cutscene, cast, .. } => {
            format!(
                "the cut-scene `{cutscene}` begins, with {}.",
                listed(cast.iter().map(|(_, player)| who(player)).collect())
            )
        }
        E::CutsceneEnd { cutscene, outcome, .. } => {
            format!("the cut-scene `{cutscene}` is over: {outcome}.")
        }
        E::Rejected { reason, .. } => format!("a Command is rejected: {reason}"),
        E::Warning { actor: Some(actor), message, .. } => {
            format!("warning for {}: {message}.", who(actor))
        }
        E::Warning { message, .. } => format!("warning: {message}."),
        _ => return None,
    })
}

fn goal(
    stage: &Stage,
    actor: &str,
    behaviour: &str,
    object: Option<String>,
    source: Source,
) -> Option<String> {
    let told = stage.library().tell(behaviour).map(|tell| {
        tell.replace("{actor}", actor)
            .replace("{object}", object.as_deref().unwrap_or("it"))
            .trim_end_matches('.')
            .to_owned()
    });
    let (act, about) = (
        words(behaviour),
        object.as_ref().map(|object| format!(" ({object})")).unwrap_or_default(),
    );
    Some(match (source, told) {
        (Source::Cutscene, _) => return None,
        (Source::Invitation, _) => {
            format!("{actor} says yes to {}.", object.as_deref().unwrap_or("it"))
        }
        (Source::Override, _) if behaviour == "go_to" => {
            format!("{actor} is sent to {}.", object.as_deref().unwrap_or("a place"))
        }
        (Source::Override, _) if behaviour == "follow_input" => {
            format!("{actor} follows the player's input.")
        }
        (Source::Override | Source::Choice, Some(told)) => format!("on an order, {told}."),
        (Source::Override | Source::Choice, None) => format!("{actor} is told to {act}{about}."),
        (_, Some(told)) if told.ends_with(['!', '?', '"']) => told,
        (_, Some(told)) => format!("{told}."),
        (Source::Shock, None) => format!("{actor} is startled, and has to {act}{about}."),
        (_, None) => format!("{actor} decides to {act}{about}."),
    })
}

/// Nothing where the next sentence says it better.
fn setback(reason: Reason, act: &str) -> Option<String> {
    let why = match reason {
        Reason::Refused => return Some("is turned down".to_owned()),
        Reason::TooFew => return Some("has too little company left".to_owned()),
        Reason::PartnerLeft => return Some("is left standing".to_owned()),
        Reason::Condition => "the moment has passed",
        Reason::Vanished => "it is gone",
        Reason::Unreachable => "there is no getting there",
        Reason::Stuck => "the way is blocked",
        Reason::Occupied | Reason::Evicted => "someone else has it",
        Reason::Game => "the game says no",
        _ => return None,
    };
    Some(format!("gives up on \"{act}\": {why}"))
}
