//! The steps that take time without moving the actor: their keys and their readers. `runner` runs
//! them.

use crate::base::{Time, TimeRange, Type};
use crate::content::{AnswerOption, Line, Op, Quantity, Wait};
use crate::expr::{Mistake, TargetExpr};
use crate::format::Shape::{Either, Exactly, List, Table};
use crate::format::units::*;
use crate::format::{Keys, keys};
use crate::reader::{Node, Resolver, StepDefinition, StepReader};

const CLIP_LIMIT: Time = Time::millis(10_000);
const ANSWER_LIMIT: Time = Time::millis(300_000);

pub(super) const STEPS: &[StepDefinition] = &[
    StepDefinition {
        keys: keys! {
            /// Stands still: seconds, or [least, most].
            wait: ANY_DURATION,
        },
        read: |step| Some(Op::Wait(Wait::For(step.resolver.duration(step.verb)?))),
    },
    StepDefinition {
        keys: keys! {
            /// Plays this clip. With neither `for` nor `until_marker`, it keeps playing while the
            /// next steps run, and comes back after a timed clip; `false` ends that.
            play: Either(&[NAME, Exactly(false)]),
            /// It ends when the game reports this marker. The marker at the end of a clip is `end`.
            until_marker: NAME,
            /// The longest wait for the marker, in seconds.
            limit: ANY_SECONDS,
            ..LASTING
        },
        read: |step| play(step).map(Op::Wait),
    },
    StepDefinition {
        keys: keys! {
            /// Speaks this line. {actor}, {object} and any {expression} are filled in.
            say: NAME,
            /// An id for translation.
            line: NAME,
            /// Who is spoken to.
            to: NAME,
            ..LASTING
        },
        read: say,
    },
    StepDefinition {
        keys: keys! {
            /// Says the line of this speech that fits best.
            speak: NAME,
            /// Who is spoken to. By default, the Goal's object.
            to: NAME,
        },
        read: |step| {
            let to = step.fields.read("to", |node| step.resolver.object(node));
            Some(Op::Wait(Wait::Speak(
                step.resolver.speech(step.verb)?,
                to.unwrap_or(TargetExpr::Object),
            )))
        },
    },
    StepDefinition {
        keys: keys! {
            /// Tells this actor the best news that the speaker has for it. In a circle, all hear.
            gossip: NAME,
            /// It tells only of this deed.
            about: NAME,
        },
        read: |step| {
            let about = step.fields.read("about", |node| step.resolver.deed(node));
            Some(Op::Wait(Wait::Gossip(step.resolver.object(step.verb)?, about)))
        },
    },
    StepDefinition {
        keys: keys! {
            /// Keeps looking at a target from now on; `false` stops this.
            look: Either(&[NAME, POINT, Exactly(false)]),
            ..LASTING
        },
        read: look,
    },
    StepDefinition {
        keys: keys! {
            /// Waits for the game's Command `answer` of this name.
            await: NAME,
            /// The longest wait for the answer, in seconds.
            limit: ANY_SECONDS,
            /// The answer to use if `limit` runs out, or if the step is skipped.
            default: VALUE,
            /// The answers on offer. Any other is rejected.
            options: List(&Table(OPTION)),
            ..DATA
        },
        read: await_answer,
    },
];

const OPTION: Keys = keys! {
    /// The answer. A text is written "'pay'".
    value (required): VALUE,
    /// What the player is shown. {actor}, {object} and any {expression} are filled in.
    text: NAME,
    /// An id for translation.
    line: NAME,
    /// It is offered only if this Condition is true.
    when: CONDITION,
};

fn say(step: &mut StepReader) -> Option<Op> {
    let id = step.fields.read("line", Node::name);
    let to = step.fields.read("to", |node| step.resolver.object(node));
    let lasts = step.duration();
    Some(Op::Wait(Wait::Say(Line { text: step.resolver.line(step.verb)?, id, to }, lasts)))
}

fn look(step: &mut StepReader) -> Option<Op> {
    let lasts = step.duration().unwrap_or(Quantity::Fixed(TimeRange::exactly(Time::ZERO)));
    let is_freed = step.verb.as_bool() == Some(false);
    let target = if is_freed { None } else { Some(step.target(step.verb)?) };
    Some(Op::Wait(Wait::Look(target, lasts)))
}

fn await_answer(step: &mut StepReader) -> Option<Op> {
    let (fields, resolver) = (&mut step.fields, step.resolver);
    let data = resolver.data(fields.entries("data"));
    let limit = fields.read("limit", |node| resolver.seconds(node));
    let default = fields.read("default", |node| resolver.expression(node, Type::Any));
    let options = fields.read("options", |node| match node.limited(Node::items) {
        items if items.is_empty() && node.is_list() => node.refuse("`options` cannot be empty"),
        items => Some(items.into_iter().filter_map(|item| option(item, resolver)).collect()),
    });
    Some(Op::Wait(Wait::Answer {
        name: step.verb.name()?,
        data,
        limit: limit.unwrap_or(Quantity::Fixed(ANSWER_LIMIT)),
        default,
        options: options.unwrap_or_default(),
    }))
}

fn option<'a>(item: Node<'a>, resolver: Resolver<'a>) -> Option<AnswerOption> {
    let mut fields = item.fields();
    let value = fields.read("value", |node| resolver.expression(node, Type::Any));
    let text = fields.read("text", |node| resolver.line(node));
    let line = fields.read("line", Node::name);
    let when = fields.read("when", |node| resolver.condition(node));
    Some(AnswerOption { value: value?, text, line, when })
}

fn play(step: &mut StepReader) -> Option<Wait> {
    if step.verb.as_bool() == Some(false) {
        return Some(Wait::StopClip);
    }
    let lasts = step.duration();
    let fields = &mut step.fields;
    let marker = fields.get("until_marker").map(Node::name);
    let limit = fields.read("limit", |node| step.resolver.seconds(node));
    let clip = step.resolver.clip(step.verb);
    // These two are common mistakes, but too unlike `until_marker` for the spelling search to find.
    if marker.is_none()
        && let Some(typo) = fields.take(|key| ["until", "marker"].contains(&key))
    {
        let mistake = Mistake::from(format!("unknown key `{}`", typo.key));
        typo.key_mistake(mistake.suggesting(Some("until_marker")));
        return None;
    }
    let clip = clip?;
    match (lasts, marker, limit) {
        (None, Some(marker), limit) => Some(Wait::PlayUntil {
            clip,
            marker: marker?,
            limit: limit.unwrap_or(Quantity::Fixed(CLIP_LIMIT)),
        }),
        (lasts, None, None) => Some(Wait::Play { clip, lasts }),
        // The unknown key is probably a misspelt `until_marker`. It gets its own error.
        (None, None, Some(_)) if fields.unknown().next().is_some() => None,
        _ => fields.node.refuse("`play` takes `for`, or else `until_marker` with its `limit`"),
    }
}
