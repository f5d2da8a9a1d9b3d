//! Spoken lines, gossip, and deeds with their witnesses.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::beat::Beat;
use super::deeds::clause;
use super::names::{display_name, few_listed, respelt, retold};
use super::props::metres_apart;
use super::sentence::{Line, Link, Sentence, Worth};
use super::words::{sentence, unnumbered};
use crate::base::{Name, ObjectId, Value};
use crate::message::{Command, Event, EventKind};
use crate::stage::Stage;

/// A line that begins within so many seconds of the end of one to its speaker is a reply.
const REPLY_SECONDS: f64 = 0.5;
/// Seconds after which a line is no longer waiting for one.
const MAX_REPLY_WAIT: f64 = 10.0;
/// A deed that moves a witness by this much is worth telling again when its doer repeats it.
const GRAVE_JUDGEMENT: f32 = 0.1;
/// From further away than this, a speaker is taken to be talking to itself.
const TALKING_METRES: f32 = 10.0;
/// The least change of Affection for which the story says what someone makes of a deed.
const MIN_JUDGEMENT: f32 = 0.04;

#[derive(Default)]
pub struct Talk {
    /// The last lines to each actor: who said them, and when they end.
    heard: FxHashMap<ObjectId, Vec<(ObjectId, f64, Beat)>>,
    /// When each actor's last line ends.
    speaks_until: FxHashMap<ObjectId, f64>,
}

impl Talk {
    pub fn forget(&mut self, actor: ObjectId) {
        self.heard.remove(&actor);
        self.speaks_until.remove(&actor);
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
        let is_first = cause.as_ref().is_some_and(Beat::add_line);
        let spoke_until = self.speaks_until.insert(*actor, stage.time() + seconds);
        let learnt = learners(rest, Some(*actor), |_| true);
        if let Some(&(_, number)) = learnt.first() {
            let listeners: Vec<_> = learnt.iter().map(|(id, _)| *id).collect();
            // News stands by itself, but an act's first words go with it.
            let act = cause.clone().filter(|_| is_first);
            if let Some(told) = gossip(stage, (*actor, text), number, &listeners, act) {
                return told;
            }
        }
        let is_old_news = values.iter().any(|(gap, _)| ["doer", "target"].contains(&gap.as_str()));
        // One who is speaking finishes first.
        let is_due =
            |end: f64| (stage.time() - end.max(spoke_until.unwrap_or(end))).abs() <= REPLY_SECONDS;
        let heard = self.heard.entry(*actor).or_default();
        let asked = heard.iter().position(|(speaker, end, _)| {
            Some(*speaker) == *to && is_due(*end) && stage.time() - end < MAX_REPLY_WAIT
        });
        let asked = asked.filter(|_| !is_old_news).map(|index| heard.remove(index).2);
        let cause = asked.clone().or(cause);
        let cast = fellow_cast(stage, *actor);
        let is_reply = asked.is_some();
        let topic = if is_old_news { "old news".to_owned() } else { topic(text, line, values) };
        let worth = match cause {
            _ if !cast.is_empty() && !is_reply => Worth::Always,
            None => Worth::Aside(topic),
            Some(_) if is_reply => Worth::Sequel,
            Some(_) if is_first => Worth::FirstLine(topic),
            Some(_) => Worth::Remark(topic),
        };
        let text = respelt(stage, text, |word, _| {
            values.iter().any(|(_, value)| value.as_text() == Some(word))
        });
        let spoken = format!("{} says, \"{text}\"", display_name(stage, *actor));
        let hearers = [to.as_slice(), &cast].concat();
        let mut sentence = Sentence::about(stage, *actor, &hearers, Link::Speech, spoken)
            .worth(worth)
            .after(cause);
        let listener = to.filter(|id| id != actor && is_near(stage, *actor, *id));
        sentence.line = Some(Line {
            words: text,
            is_first,
            is_news: false,
            to: listener.map(|id| (id, display_name(stage, id))),
        });
        if let Some(heard) = to.map(|id| self.heard.entry(id).or_default()) {
            heard.retain(|(speaker, end, _)| {
                speaker != actor && stage.time() - end < MAX_REPLY_WAIT
            });
            heard.push((*actor, stage.time() + seconds, sentence.beat.clone()));
        }
        vec![sentence]
    }
}

/// A line is the same line whoever is addressed, and whatever it counts.
fn topic(text: &str, id: &Option<Name>, values: &[(Name, Value)]) -> String {
    let names = values.iter().filter(|(gap, _)| ["actor", "object"].contains(&gap.as_str()));
    let names = names.filter_map(|(_, value)| value.as_text());
    let unnamed = names.fold(text.to_owned(), |text, name| text.replace(name, ""));
    format!("line {}", unnumbered(id.as_deref().unwrap_or(&unnamed)))
}

/// A line is addressed to the Goal's object by default, who may be far away, or a prop.
fn is_near(stage: &Stage, speaker: ObjectId, other: ObjectId) -> bool {
    let [Ok(a), Ok(b)] = [speaker, other].map(|id| stage.actor(id).map(|it| it.position())) else {
        return false;
    };
    metres_apart(a, b) <= TALKING_METRES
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
    let topic = format!("gossip {}", known.deed);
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
    let worth = if cause.is_some() { Worth::Detail(topic) } else { Worth::Lead(topic) };
    let mut told = Sentence::about(stage, teller, listeners, Link::Speech, text);
    told.line = Some(Line {
        is_first: cause.is_some() && listeners.len() == 1 && !(is_own && spoken == known.text),
        is_news: true,
        to: listeners.first().map(|id| (*id, display_name(stage, *id))),
        words,
    });
    told.refers_to = Some(stage.time() - known.seconds_ago);
    let told = told.worth(worth).after(cause);
    let verdicts =
        verdicts(stage, (known.deed, number), known.doer.0, listeners, &told.beat, false);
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
    let mut judgements = witnesses.iter().filter_map(|it| judgement(stage, *it, *doer, deed));
    let is_minor = goal.is_some() && judgements.all(|it| it.abs() < GRAVE_JUDGEMENT);
    let worth = match target {
        _ if is_minor => Worth::Detail(topic),
        // A grave deed is news again with each new victim.
        Some(target) if goal.is_some() => {
            Worth::Lead(format!("{topic} {}", display_name(stage, *target)))
        }
        _ => Worth::Lead(topic),
    };
    let told = told.worth(worth).after(goal.clone());
    let cause = goal.as_ref().unwrap_or(&told.beat);
    let verdicts = verdicts(stage, (deed, *number), *doer, &witnesses, cause, true);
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

/// How far a deed that the judge has just learnt of moves its Affection, if that is worth telling.
fn judgement(stage: &Stage, judge: ObjectId, doer: ObjectId, deed: &str) -> Option<f32> {
    let latest = stage.explain_feeling(judge, doer).ok()?.influences.into_iter().find(|it| {
        it.seconds_ago == 0.0 && it.text.is_some() && it.name.as_deref() == Some(deed)
    })?;
    Some(latest.change / latest.times as f32).filter(|change| change.abs() >= MIN_JUDGEMENT)
}

/// What those who have just learnt of a deed make of its doer.
fn verdicts(
    stage: &Stage,
    (deed, number): (&str, u64),
    doer: ObjectId,
    judges: &[ObjectId],
    cause: &Beat,
    saw: bool,
) -> Vec<Sentence> {
    let mut sides = BTreeMap::<_, Vec<_>>::new();
    for &judge in judges {
        if let Some(change) = judgement(stage, judge, doer, deed) {
            sides.entry(change > 0.0).or_default().push(judge);
        }
    }
    let verdict = |(approves, judges): (bool, Vec<ObjectId>)| {
        let (who, name) = (few_listed(stage, &judges), display_name(stage, doer));
        let s = if judges.len() == 1 { "s" } else { "" };
        let text = match (saw && number % 2 == 1, approves) {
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
