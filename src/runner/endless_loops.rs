//! Decides whether a loop can still end, in a skipped cut-scene or with `at_once`. The game and everyone outside
//! the cast stand still then, so a loop that waits for them cannot end. Running it again would only repeat its effects.

use std::cell::Cell;

use super::op_analysis::{add_callees, may_be_same, ops_of};
use super::step_support::Tempo;
use super::triggered_cutscenes::TriggeredCutscenes;
use crate::base::{Row, Time, Value};
use crate::content::{Change, Content, Op, Phase, Side, Wait};
use crate::evaluate::Scope;
use crate::expr::{Expr, Fact, Facts, Reads, Var};
use crate::game::Env;
use crate::state::{CurrentStep, Skipping, State, ThreadId};

/// The most passes of an open-ended loop whose steps take no time.
const MAX_INSTANT_LAPS: u32 = 2000;

/// Whether to break out of an open-ended loop of `back` ops. Call it after a pass, when `until` is false.
pub(super) fn must_end(
    state: &State,
    env: &Env,
    thread: ThreadId,
    back: u32,
    until: Option<&Expr>,
    tempo: Tempo,
) -> bool {
    let Some(frame) = state.frame(thread).filter(|_| tempo != Tempo::Watched) else { return false };
    let may_end = |time_passes| {
        until.is_some_and(|it| may_come_true(state, env, thread, back, it, time_passes))
    };
    if tempo.is_instant() {
        return frame.loops.last().is_some_and(|lap| lap.done + 1 >= MAX_INSTANT_LAPS)
            || !may_end(false);
    }
    let skipped = state.cast_in(thread.row).filter(|it| it.skipping == Some(Skipping::Itself));
    skipped.filter(|_| frame.time_limit == Time::NEVER).is_some_and(|performance| {
        let by_triggered = |until| {
            let changes = TriggeredCutscenes::of(state, env, performance).changes;
            changes.can_change(Scope::of_step(state, env, thread), until)
        };
        performance.is_overdue(env.content, state.now)
            || !(may_end(true) || until.is_some_and(by_triggered))
    })
}

/// Whether anything that `until` reads can still change.
fn may_come_true(
    state: &State,
    env: &Env,
    thread: ThreadId,
    back: u32,
    until: &Expr,
    time_passes: bool,
) -> bool {
    let Some(frame) = state.frame(thread) else { return false };
    let mut upcoming =
        vec![&ops_of(env.content, frame)[(frame.next - back) as usize..frame.next as usize]];
    let members = state.performance(thread).filter(|_| time_passes).map(|scene| &scene.members);
    let others = members.into_iter().flatten().flatten().filter(|other| **other != thread.row);
    let is_waiting = |other: &Row| {
        state.goal(*other).is_some_and(|goal| matches!(goal.doing, CurrentStep::Meeting(_)))
    };
    let others_run = !others.clone().all(is_waiting);
    for other in others.filter(|_| others_run) {
        add_remaining(&mut upcoming, state, env.content, *other);
    }
    add_callees(&mut upcoming, env.content);
    let scope = Scope::of_step(state, env, thread);
    let detector =
        ChangeDetector { scope, upcoming, time_passes, others_run, found: Cell::new(false) };
    until.holds(&detector);
    detector.found.get()
}

fn add_remaining<'c>(upcoming: &mut Vec<&'c [Op]>, state: &State, content: &'c Content, row: Row) {
    let mind = state.mind(row);
    let track = mind.main.next.as_ref().map(|plan| &content.behaviours[plan.behaviour]);
    upcoming.extend(track.map(|track| track.steps(Side::Lead, Phase::Stay)));
    for frame in mind.main.goal.iter().flat_map(|goal| goal.frames.iter()) {
        let (ops, next) = (ops_of(content, frame), frame.next as usize);
        let loop_starts = ops.iter().enumerate().skip(next).filter_map(|(index, op)| match op {
            Op::Lap { back, .. } => Some(index + 1 - *back as usize),
            _ => None,
        });
        upcoming.push(ops.get(loop_starts.fold(next, usize::min)..).unwrap_or_default());
        let later = Phase::ALL.into_iter().skip(frame.phase as usize + 1);
        upcoming.extend(
            later.map(|phase| content.behaviours[frame.behaviour].steps(frame.side, phase)),
        );
    }
}

/// Reads facts as usual, and notes whether any of them can change.
struct ChangeDetector<'a, 'e> {
    scope: Scope<'a, 'e>,
    /// The ops that can run before the loop is over.
    upcoming: Vec<&'e [Op]>,
    time_passes: bool,
    others_run: bool,
    found: Cell<bool>,
}

impl ChangeDetector<'_, '_> {
    fn any_op(&self, test: impl Fn(&Op) -> bool) -> bool {
        self.upcoming.iter().copied().flatten().any(test)
    }

    fn can_change(&self, fact: &Fact) -> bool {
        let scene_can_change = || self.others_run || self.any_op(changes_the_scene);
        match fact {
            Fact::Var(var) => self.drifts(var) || self.any_op(|op| may_write(op, var)),
            Fact::Time | Fact::Game(..) => false,
            Fact::Distance(..) => scene_can_change(),
            Fact::Call(call) => match call.signature.info.reads {
                Reads::Time | Reads::Goal => false,
                Reads::Random => true,
                Reads::Scene | Reads::ObjectState => scene_can_change(),
            },
        }
    }

    /// Whether it is a drive of a cast member. Those keep changing during a skip.
    fn drifts(&self, var: &Var) -> bool {
        let (Var::Of(who, var), Scope { state, env, actor, .. }) = (var, self.scope) else {
            return false;
        };
        let performance_of = |row: Option<Row>| Some(state.mind(row?).role.as_ref()?.performance);
        self.time_passes
            && self.scope.id(who).map(|id| &state.objects[id]).is_some_and(|owner| {
                performance_of(owner.row) == performance_of(actor)
                    && owner.drive_values(env.content, state.now).any(|(drive, _)| drive == *var)
            })
    }
}

impl Facts for ChangeDetector<'_, '_> {
    fn fact(&self, fact: &Fact) -> Option<Value> {
        self.found.set(self.found.get() || self.can_change(fact));
        self.scope.fact(fact)
    }
}

fn may_write(op: &Op, read: &Var) -> bool {
    // A called behaviour may be an act, which changes Affection. So does news.
    matches!((op, read), (Op::Call { .. } | Op::Wait(Wait::Gossip(..)), Var::Affection(..)))
        || op.changes().iter().any(|change| match change {
            Change::Spawns(..) | Change::Despawns(_) => matches!(read, Var::Of(..)),
            Change::Witnessed => matches!(read, Var::Affection(..)),
            _ => change.var().is_some_and(|written| may_be_same(written, read)),
        })
}

fn changes_the_scene(op: &Op) -> bool {
    let is_scene =
        |change| matches!(change, &Change::Spawns(..) | Change::Despawns(_) | Change::Scene);
    matches!(op, Op::Move(_) | Op::Wait(Wait::Gossip(..))) || op.changes().iter().any(is_scene)
}
