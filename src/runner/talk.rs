//! `speak` and `gossip`: the steps in which the actor chooses what to say.

use super::clips;
use super::step_support::{self, StepResult, Tempo};
use crate::base::{DeedId, Name, ObjectId, Random, Row, SpeechId, Time};
use crate::content::{Duration, Filled, SpeechLine};
use crate::evaluate::{EARSHOT, Scope, is_in_earshot};
use crate::expr::TargetExpr;
use crate::game::Env;
use crate::memory;
use crate::message::{EventKind, Reason};
use crate::state::{CurrentStep, Reply, ResolvedTarget, Saying, SpokenLine, State, ThreadId};

const MAX_REPLIES: u8 = 8;

/// A line that someone says while this thread waits.
struct Utterance {
    speaker: ObjectId,
    to: Option<ObjectId>,
    filled: Filled,
    id: Option<Name>,
    lasts: Option<Time>,
}

impl Utterance {
    /// Returns when it ends.
    fn say(self, state: &mut State, env: &Env, thread: ThreadId, tempo: Tempo) -> Time {
        let Self { speaker: actor, to, filled, id: line, lasts } = self;
        let lasts = lasts.unwrap_or_else(|| filled.reading_time());
        step_support::warn_of_gap(state, env, thread, &filled);
        clips::end_timed(state, env, thread);
        if !tempo.is_instant() {
            let Filled { text, values, .. } = filled;
            state.emit(EventKind::Say { actor, text, line, to, seconds: lasts.seconds(), values });
        }
        let end = state.step_time(thread) + lasts;
        if let Some(row) = state.row(actor) {
            state.mind_mut(row).memory_mut().speaks_until =
                state.clock(row) + (end - state.clock(thread.row));
        }
        end
    }
}

/// The cast of a cut-scene always hear each other, since the story may depend on it.
fn can_hear(state: &State, env: &Env, speaker: Row, listener: Row) -> bool {
    let [own, theirs] =
        [speaker, listener].map(|row| state.mind(row).role.map(|it| it.performance));
    (own.is_some() && own == theirs) || is_in_earshot(state, env, speaker, listener)
}

pub(super) fn gossip(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    (to, about): (&TargetExpr, Option<DeedId>),
    tempo: Tempo,
) -> Result<CurrentStep, StepResult> {
    let (row, to) = (thread.row, Scope::of_step(state, env, thread).target(to));
    let to =
        to.and_then(ResolvedTarget::object).filter(|id| state.row(*id).is_some_and(|it| it != row));
    let mut listeners = memory::listeners(state, row, to);
    let news = memory::best_news(state, env.content, row, (to, &listeners), about);
    let what = news.ok_or(StepResult::Done)?.0.clone();
    listeners.retain(|other| can_hear(state, env, row, *other));
    if listeners.is_empty()
        || to.and_then(|id| state.row(id)).is_some_and(|it| !can_hear(state, env, row, it))
    {
        return Err(StepResult::Failed(Reason::Unreachable));
    }
    let (filled, id) = memory::told_by(state, env.content, &what, state.id(row));
    let end = Utterance { speaker: state.id(row), to, filled, id, lasts: None }
        .say(state, env, thread, tempo);
    memory::tell(state, env.content, row, &listeners, &what);
    Ok(CurrentStep::Until(end))
}

pub(super) fn speak(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    (speech, to): (SpeechId, &TargetExpr),
    tempo: Tempo,
) -> Option<CurrentStep> {
    let to = Scope::of_step(state, env, thread).target(to).and_then(ResolvedTarget::object);
    take_turn(state, env, thread, Turn { speech, speaker: thread.row, to, depth: 0 }, tempo)
}

/// The line before has ended.
pub(super) fn reply(state: &mut State, env: &Env, thread: ThreadId, reply: Reply) -> StepResult {
    let Reply { speech, from, to, depth } = reply;
    let performance = |row| state.mind(row).role.map(|role| role.performance);
    let can_reply = |row: &Row| {
        !state.is_paused(*row)
            && state.row(to).is_some_and(|other| can_hear(state, env, other, *row))
            && performance(*row).is_none_or(|theirs| performance(thread.row) == Some(theirs))
    };
    let speaker = state.row(from).filter(can_reply);
    let busy_for = speaker
        .and_then(|row| Some(state.mind(row).memory.as_ref()?.speaks_until - state.clock(row)));
    if let Some(time) = busy_for.filter(|time| *time > Time::ZERO) {
        return StepResult::Wait(CurrentStep::Speaking {
            until: state.clock(thread.row) + time,
            reply: Box::new(reply),
        });
    }
    let turn = speaker.map(|speaker| Turn { speech, speaker, to: Some(to), depth });
    let doing = turn.and_then(|turn| take_turn(state, env, thread, turn, Tempo::of(state, thread)));
    doing.map_or(StepResult::Done, StepResult::Wait)
}

#[derive(Clone, Copy)]
struct Turn {
    speech: SpeechId,
    speaker: Row,
    to: Option<ObjectId>,
    depth: u8,
}

/// `None` if there is no line to say.
fn take_turn(
    state: &mut State,
    env: &Env,
    thread: ThreadId,
    turn: Turn,
    tempo: Tempo,
) -> Option<CurrentStep> {
    let Turn { speech, speaker, to, depth } = turn;
    let mut random = state.goal_mut(thread)?.next_random();
    let own = Scope::of_step(state, env, thread);
    let scope = if speaker == thread.row { own } else { Scope::new(state, env, speaker, None) };
    let scope = Scope { object: to.map(ResolvedTarget::Object), ..scope };
    let equals = best_lines(&scope, turn);
    let (line, is_new_round) = next_in_round(state, turn, &equals, &mut random)?;
    let mut draw =
        |lasts: &Option<Duration>| Some(lasts.as_ref()?.get(&scope).ok()?.draw(&mut random));
    let (lasts, cooldown, filled) =
        (draw(&line.lasts), draw(&line.cooldown), line.text.fill(&scope));

    let from = state.id(speaker);
    let spoken = &mut state.mind_mut(speaker).memory_mut().spoken;
    for other in equals.iter().filter(|_| is_new_round) {
        spoken.entry((other.key, speech)).and_modify(|it| it.has_had_turn = false);
    }
    let (at, cooldown) = (state.clock(speaker), cooldown.unwrap_or(Time::ZERO));
    let spent = SpokenLine { at, cools_until: at + cooldown, has_had_turn: true };
    state.mind_mut(speaker).memory_mut().spoken.insert((line.key, speech), spent);
    if line.is_shared {
        let (now, place) = (state.now, state.pose(speaker).at);
        let saying = Saying { place, cools_until: now + cooldown };
        state.sayings.add((line.key, speech), saying, |it| line.once || now < it.cools_until);
    }

    let until = Utterance { speaker: from, to, filled, id: line.id.clone(), lasts }
        .say(state, env, thread, tempo);
    Some(match line.reply.zip(to).filter(|(_, to)| depth < MAX_REPLIES && *to != from) {
        Some((speech, to)) => CurrentStep::Speaking {
            until,
            reply: Box::new(Reply { speech, from: to, to: from, depth: depth + 1 }),
        },
        None => CurrentStep::Until(until),
    })
}

fn spoken(state: &State, turn: Turn, line: &SpeechLine) -> Option<SpokenLine> {
    state.mind(turn.speaker).memory.as_ref()?.spoken.get(&(line.key, turn.speech)).copied()
}

/// Of the lines that can be said now, those with the highest priority.
fn best_lines<'e>(scope: &Scope<'_, 'e>, turn: Turn) -> Vec<&'e SpeechLine> {
    let (clock, mut best) = (scope.state.clock(turn.speaker), Vec::<&SpeechLine>::new());
    // They are sorted by priority.
    for line in &scope.env.content.speeches[turn.speech].lines {
        if best.first().is_some_and(|first| line.priority < first.priority) {
            break;
        }
        let is_spent =
            spoken(scope.state, turn, line).is_some_and(|it| line.once || clock < it.cools_until);
        let is_open = !is_spent && !is_spent_here(scope.state, turn, line);
        best.extend((is_open && scope.allows(&line.when)).then_some(line));
    }
    best
}

fn is_spent_here(state: &State, turn: Turn, line: &SpeechLine) -> bool {
    let here = state.pose(turn.speaker).at;
    let sayings = || state.sayings.near((line.key, turn.speech), here, EARSHOT);
    line.is_shared && sayings().any(|it| line.once || state.now < it.cools_until)
}

/// Draws one that has not had its turn. If all have, a new round begins, but not with the last line of the old one.
fn next_in_round<'c>(
    state: &State,
    turn: Turn,
    equals: &[&'c SpeechLine],
    random: &mut Random,
) -> Option<(&'c SpeechLine, bool)> {
    let spoken = |line: &&SpeechLine| spoken(state, turn, line);
    let mut waiting: Vec<_> =
        equals.iter().filter(|line| spoken(line).is_none_or(|it| !it.has_had_turn)).collect();
    let is_new_round = waiting.is_empty();
    if is_new_round {
        waiting.extend(equals);
        waiting.sort_by_key(|line| spoken(line).map(|it| it.at));
        waiting.truncate(equals.len().saturating_sub(1).max(1));
    }
    Some((waiting[random.pick(waiting.iter().map(|_| 1.0))?], is_new_round))
}
