//! The point of view from which an expression is evaluated: who `self`, `object` and the roles are.

use crate::base::{BehaviourId, KindId, Name, Row, Value};
use crate::game::Env;
use crate::state::{Goal, Lane, ResolvedTarget, State, ThreadId};

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a, 'e> {
    pub(crate) state: &'a State,
    pub(crate) env: &'a Env<'e>,
    pub(crate) actor: Option<Row>,
    /// The actor's thread, whose Goal functions such as `answer()` read.
    pub(crate) lane: Lane,
    /// What `heard(KEY)` reads.
    pub(crate) heard: &'a [(Name, Value)],
    pub(crate) object: Option<ResolvedTarget>,
    pub(crate) behaviour: Option<BehaviourId>,
    pub(crate) cast: &'a [ResolvedTarget],
    /// It tests a gate's Condition for `nearest`, so a `nearest` in that must not search too.
    pub(crate) is_in_search: bool,
}

impl<'a, 'e> Scope<'a, 'e> {
    pub(crate) fn new(
        state: &'a State,
        env: &'a Env<'e>,
        row: Row,
        object: Option<ResolvedTarget>,
    ) -> Self {
        Self {
            state,
            env,
            actor: Some(row),
            lane: Lane::Main,
            heard: &[],
            object,
            behaviour: None,
            cast: &[],
            is_in_search: false,
        }
    }

    /// A scope with no `self`.
    pub(crate) fn of_world(state: &'a State, env: &'a Env<'e>, cast: &'a [ResolvedTarget]) -> Self {
        Self {
            state,
            env,
            actor: None,
            lane: Lane::Main,
            heard: &[],
            object: None,
            behaviour: None,
            cast,
            is_in_search: false,
        }
    }

    /// The scope of the thread's current step.
    pub(crate) fn of_step(state: &'a State, env: &'a Env<'e>, thread: impl Into<ThreadId>) -> Self {
        let thread = thread.into();
        let frame = state.frame(thread);
        Self {
            object: frame.and_then(|frame| *frame.object),
            behaviour: frame.map(|frame| frame.behaviour),
            cast: state.performance(thread).map_or(&[], |performance| &performance.cast),
            ..Self::of_goal(state, env, thread)
        }
    }

    /// The scope of the Opportunity behind the thread's Goal.
    pub(crate) fn of_goal(state: &'a State, env: &'a Env<'e>, thread: ThreadId) -> Self {
        let goal = state.goal(thread);
        Self {
            lane: thread.lane,
            heard: goal.map_or(&[], |goal| &goal.heard),
            behaviour: goal.map(|goal| goal.plan.behaviour),
            ..Self::new(state, env, thread.row, goal.and_then(|goal| goal.plan.object))
        }
    }

    pub(super) fn goal(&self) -> Option<&'a Goal> {
        self.state.goal(ThreadId { row: self.actor?, lane: self.lane })
    }

    /// Whether `kind` is `ancestor`, or inherits from it through `like`.
    pub(super) fn is_like(&self, kind: KindId, ancestor: KindId) -> bool {
        self.env.content.kinds[kind].lineage.contains(&ancestor)
    }
}

/// Rounds to millionths, so that an `f32` that a file wrote as 0.6 equals 0.6 in an expression.
pub(super) fn widen(number: f32) -> f64 {
    // `round` is a library call on baseline x86-64.
    let millionths = f64::from(number) * 1e6;
    (millionths + 0.5_f64.copysign(millionths)) as i64 as f64 / 1e6
}
