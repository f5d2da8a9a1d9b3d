//! Spoken lines, gossip, and deeds with their witnesses.

use std::collections::BTreeMap;

use drama_princess::{Command, Event, EventKind, Name, ObjectId, Stage};
use rustc_hash::FxHashMap;

use super::beat::Beat;
use super::causes::{clause, retold};
use super::sentence::{Line, Link, Sentence, Worth};
use super::words::{display_name, few_listed, respelt, sentence, unnumbered};

/// A line that begins within so many seconds of the end of one to its speaker is a reply.
const REPLY_SECONDS: f64 = 0.5;
/// The least change of Affection for which the story says what someone makes of a deed.
const MIN_JUDGEMENT: f32 = 0.04;

#[derive(Default)]
pub struct Talk {
    /// The last line to each actor: who said it, and when it ends.
    heard: FxHashMap<ObjectId, (ObjectId, f64, Beat)>,
}

impl Talk {
    pub fn forget(&mut self, actor: ObjectId) {
        self.heard.remove(&actor);
    }

    /// For a `Say` Event. `cause` is the speaker's Goal, and `rest` are the tick's later Events.
    pub fn said(
        &mut self,
        stage: &Stage,
        event: &EventKind,
        cause: Option<Beat>,
        rest: &[Event],
    ) -> Vec<Sentence> {
        let EventKind::Say { actor, text, line, to, seconds, values, .. } = event else {
            return Vec::new();
        };
        let is_first = cause.as_ref().is_none_or(Beat::add_line);
        let learnt = learners(rest, Some(*actor), |_| true);
        if let Some(&(_, number)) = learnt.first() {
            let listeners: Vec<_> = learnt.iter().map(|(id, _)| *id).collect();
            if let Some(told) = gossip(stage, (*actor, text), number, &listeners, cause.clone()) {
                return told;
            }
        }
        let asked = self.heard.get(actor).filter(|(speaker, end, _)| {
            Some(*speaker) == *to && (stage.time() - end).abs() <= REPLY_SECONDS
        });
        let cause = asked.map(|(_, _, beat)| beat.clone()).or(cause);
        let cast = fellow_cast(stage, *actor);
        let is_old_news = stage
            .actor(*actor)
            .is_ok_and(|it| it.recollections().any(|known| *text == *known.text));
        let worth = match topic(stage, text, line, *to) {
            _ if !cast.is_empty() => Worth::Always,
            _ if is_old_news => Worth::Remark("old news".to_owned()),
            topic if asked.is_some() => Worth::Detail(topic),
            topic if cause.is_some() => Worth::Remark(topic),
            topic => Worth::Lead(topic),
        };
        let text = respelt(stage, text, |word| {
            values.iter().any(|(_, value)| value.as_text() == Some(word))
        });
        let spoken = format!("{} says, \"{text}\"", display_name(stage, *actor));
        let hearers = [to.as_slice(), &cast].concat();
        let mut sentence = Sentence::about(stage, *actor, &hearers, Link::Response, spoken)
            .worth(worth)
            .after(cause);
        let listener = to.filter(|id| id != actor && stage.actor(*id).is_ok());
        sentence.line = Some(Line {
            words: text,
            is_first,
            to: listener.map(|id| (id, display_name(stage, id))),
        });
        self.heard.extend(
            listener.map(|id| (id, (*actor, stage.time() + seconds, sentence.beat.clone()))),
        );
        vec![sentence]
    }
}

/// A line is the same line whoever is addressed, and whatever it counts.
fn topic(stage: &Stage, text: &str, id: &Option<Name>, to: Option<ObjectId>) -> String {
    let unnamed = to.and_then(|to| stage.name(to)).map(|name| text.replace(name, ""));
    let words = id.as_deref().or(unnamed.as_deref()).unwrap_or(text);
    format!("line {}", unnumbered(words))
}

/// Those in the same cut-scene.
fn fellow_cast(stage: &Stage, actor: ObjectId) -> Vec<ObjectId> {
    let performance = |id| stage.actor(id).ok()?.goal()?.performance;
    let Some(own) = performance(actor) else { return Vec::new() };
    stage.actors().map(|other| other.id()).filter(|id| performance(*id) == Some(own)).collect()
}

/// Who learns a deed from this teller, with its number. They come before the next line or deed.
fn learners(
    rest: &[Event],
    teller: Option<ObjectId>,
    is_it: impl Fn(u64) -> bool,
) -> Vec<(ObjectId, u64)> {
    let own = rest
        .iter()
        .take_while(|it| !matches!(it.kind, EventKind::Say { .. } | EventKind::Deed { .. }));
    own.filter_map(|event| match &event.kind {
        EventKind::Learn { actor, number, from, .. } if *from == teller && is_it(*number) => {
            Some((*actor, *number))
        }
        _ => None,
    })
    .collect()
}

fn gossip(
    stage: &Stage,
    (teller, spoken): (ObjectId, &str),
    number: u64,
    listeners: &[ObjectId],
    cause: Option<Beat>,
) -> Option<Vec<Sentence>> {
    let known = stage.actor(teller).ok()?.recollections().find(|it| it.number == number)?;
    let source =
        known.from.map(|(id, _)| format!(", who has it from {},", display_name(stage, id)));
    let topic = format!("gossip {} {}", known.deed, source.is_some());
    let is_own = [Some(known.doer), known.target].iter().flatten().any(|(id, _)| *id == teller);
    let verb = if source.is_some() { "passes it on to" } else { "has news for" };
    let (who, whom) =
        (display_name(stage, teller) + &source.unwrap_or_default(), few_listed(stage, listeners));
    let words = sentence(&retold(stage, spoken));
    let text = match (clause(stage, &known.text, known.doer.0), number % 3) {
        // In quotes, the teller would speak of itself by name.
        (Some(clause), turn) if spoken == known.text && (is_own || turn == 0) => {
            format!("{who} tells {whom} that {clause}")
        }
        (_, 2) => format!("{who} {verb} {whom}: \"{words}\""),
        _ => format!("{who} tells {whom}, \"{words}\""),
    };
    // With the doer in it, it cannot be printed before the deed.
    let about = [listeners, &[known.doer.0]].concat();
    let told = Sentence::about(stage, teller, &about, Link::Response, text);
    let told = told.worth(Worth::Lead(topic)).after(cause);
    let verdicts = verdicts(stage, known.deed, known.doer.0, listeners, &told.beat, false);
    Some([told].into_iter().chain(verdicts).collect())
}

/// For a `Deed` Event. `goal` is the doer's Goal, if its sentence already says what was done.
pub fn done(stage: &Stage, event: &EventKind, goal: Option<Beat>, rest: &[Event]) -> Vec<Sentence> {
    let EventKind::Deed { deed, number, doer, target, text, .. } = event else { return Vec::new() };
    let witnesses = learners(rest, None, |it| it == *number).into_iter().map(|(id, _)| id);
    let witnesses: Vec<_> = witnesses.filter(|id| id != doer && Some(*id) != *target).collect();
    // The sentence for a Goal stands in for this one, which then has no text.
    let text = if goal.is_some() { String::new() } else { retold(stage, text) };
    let topic = format!("deed {deed} {}", display_name(stage, *doer));
    let told = Sentence::about(stage, *doer, target.as_slice(), Link::Response, text);
    let told = told.worth(Worth::Lead(topic)).after(goal);
    let verdicts = verdicts(stage, deed, *doer, &witnesses, &told.beat, true);
    [told].into_iter().chain(verdicts).collect()
}

/// Whether one of this tick's `commands` did the deed. Its Event shows that only if the Command had an id.
pub fn is_ordered(stage: &Stage, event: &Event, commands: &[Command]) -> bool {
    let EventKind::Deed { deed, doer, target, .. } = &event.kind else { return false };
    let name = |id| stage.name(id).unwrap_or_default();
    let order = Command::deed(deed.as_str(), name(*doer));
    let order = target.iter().fold(order, |order, target| order.target(name(*target)));
    event.command_id.is_some() || commands.contains(&order)
}

/// For a `Learn` Event that answers a Command.
pub fn planted(stage: &Stage, actor: ObjectId, text: &str, from: Option<ObjectId>) -> Sentence {
    let how =
        from.map_or("learns".to_owned(), |id| format!("hears from {}", display_name(stage, id)));
    let text =
        format!("{} {how}: \"{}\"", display_name(stage, actor), sentence(&retold(stage, text)));
    Sentence::about(stage, actor, &[], Link::Opening, text)
}

/// What those who have just learnt of a deed make of its doer.
fn verdicts(
    stage: &Stage,
    deed: &str,
    doer: ObjectId,
    judges: &[ObjectId],
    cause: &Beat,
    saw: bool,
) -> Vec<Sentence> {
    let mut sides = BTreeMap::<_, Vec<_>>::new();
    for &judge in judges {
        let Ok(opinion) = stage.explain_feeling(judge, doer) else { continue };
        let latest = opinion.influences.iter().find(|it| {
            it.seconds_ago == 0.0 && it.text.is_some() && it.name.as_deref() == Some(deed)
        });
        if let Some(it) = latest.filter(|it| it.change.abs() >= MIN_JUDGEMENT * it.times as f32) {
            sides.entry(it.change > 0.0).or_default().push(judge);
        }
    }
    let verdict = |(approves, judges): (bool, Vec<ObjectId>)| {
        let (who, name) = (few_listed(stage, &judges), display_name(stage, doer));
        let s = if judges.len() == 1 { "s" } else { "" };
        let text = match (saw, approves) {
            (true, true) => format!("{who} see{s} what {name} has done, and approve{s}"),
            (true, false) => format!("{who} see{s} what {name} has done, and disapprove{s}"),
            (false, true) => format!("{who} think{s} better of {name} for it"),
            (false, false) => format!("{who} think{s} less of {name} for it"),
        };
        let others = if saw { vec![doer] } else { judges };
        let sentence = Sentence { others, link: Link::Response, ..Sentence::standalone(text) };
        sentence.worth(Worth::Detail(format!("verdict {deed} {saw}"))).after(Some(cause.clone()))
    };
    sides.into_iter().map(verdict).collect()
}
