//! Finds the cut-scenes that a cut-scene can trigger, by a step or by a Condition, and that would
//! play at the same time as it. It reads their steps without running them.

use super::op_analysis::{add_callees, all_ops, may_be_same};
use crate::base::{CutsceneId, Name, ObjectId};
use crate::content::{Change, Content, Op};
use crate::evaluate::Scope;
use crate::expr::{Expr, Fact, Reads, TargetExpr, Var};
use crate::game::Env;
use crate::message::PerformanceId;
use crate::state::{Performance, ResolvedTarget, State};

#[derive(Default)]
pub(super) struct TriggeredCutscenes {
    /// Includes the cut-scenes that these can trigger in turn.
    pub(super) cutscenes: Vec<CutsceneId>,
    pub(super) changes: ChangeSet,
}

/// What some cut-scenes can change: the variables that they set, and anything about their cast
/// members.
#[derive(Default)]
pub(super) struct ChangeSet {
    vars: Vec<Var>,
    cast: Vec<ObjectId>,
}

/// A cut-scene, with its players as far as they are known.
type Casting = (CutsceneId, Vec<ResolvedTarget>);

/// The running performances that this one can have triggered, oldest first.
pub(crate) fn possibly_triggered(
    state: &State,
    env: &Env,
    id: PerformanceId,
) -> Vec<PerformanceId> {
    let Some(root) = state.performances.get(&id) else { return Vec::new() };
    let mut found: Vec<_> = (TriggeredCutscenes::of(state, env, root).cutscenes.iter())
        .flat_map(|script| state.performances_of(*script))
        .filter(|other| *other > id && !state.performances[other].clock.is_paused())
        .collect();
    found.sort_unstable();
    found
}

impl TriggeredCutscenes {
    pub(super) fn of(state: &State, env: &Env, root: &Performance) -> Self {
        let (content, world) = (env.content, Scope::of_world(state, env, &[]));
        let held: Vec<_> = root.members.iter().flatten().map(|row| state.id(*row)).collect();
        let (mut found, mut of_root) = (Self::default(), ChangeSet::default());
        let mut triggered = of_root.add(world, &(root.script, root.cast.clone()));
        loop {
            let by_condition = content.cutscenes.ids().filter_map(|id| {
                let when = content.cutscenes[id].when.as_ref()?;
                let casting = cast(world, id, &[]);
                let scope = Scope { cast: &casting.1, ..world };
                let is_affected =
                    of_root.can_change(scope, when) || found.changes.can_change(scope, when);
                is_affected.then_some(casting)
            });
            triggered.extend(by_condition);
            let known = found.cutscenes.len();
            for casting in std::mem::take(&mut triggered) {
                // A cut-scene that needs any of the root's cast must wait until the root has ended.
                let runs_alongside = !members(content, &casting).any(|id| held.contains(&id));
                if runs_alongside && !found.cutscenes.contains(&casting.0) {
                    found.cutscenes.push(casting.0);
                    triggered.extend(found.changes.add(world, &casting));
                }
            }
            if found.cutscenes.len() == known {
                return found;
            }
        }
    }
}

impl ChangeSet {
    /// Adds what this cut-scene can change. Returns the cut-scenes that its steps trigger.
    fn add(&mut self, world: Scope, casting: &Casting) -> Vec<Casting> {
        let (content, mut triggered) = (world.env.content, Vec::new());
        self.cast.extend(members(content, casting));
        let tracks = content.cutscenes[casting.0].tracks.iter();
        let mut ops = tracks.flat_map(|track| all_ops(content, *track)).collect();
        add_callees(&mut ops, content);
        for change in ops.into_iter().flatten().flat_map(Op::changes) {
            self.vars.extend(change.var().cloned());
            if let Change::StartsCutscene(script, given) = change {
                triggered.push(cast(Scope { cast: &casting.1, ..world }, *script, given));
            }
        }
        triggered
    }

    /// Whether it can change anything that the expression reads.
    pub(super) fn can_change(&self, scope: Scope, expr: &Expr) -> bool {
        let can_change = |part: &Expr| self.can_change(scope, part);
        match expr {
            Expr::Constant(_) => false,
            Expr::Fact(fact) => self.can_change_fact(scope, fact),
            Expr::Named(inner) => can_change(inner),
            Expr::Not(inner) | Expr::Has(inner) => can_change(inner),
            Expr::Chain(first, rest) => {
                can_change(first) || rest.iter().any(|(_, it)| can_change(it))
            }
            Expr::Math(_, parts) | Expr::All(parts) | Expr::Any(parts) => {
                parts.iter().any(can_change)
            }
            Expr::Compare(_, sides) => sides.iter().any(can_change),
            Expr::If(parts) => parts.iter().any(can_change),
        }
    }

    fn can_change_fact(&self, scope: Scope, fact: &Fact) -> bool {
        let is_cast = |who| scope.id(who).is_some_and(|id| self.cast.contains(&id));
        let is_set = |read| self.vars.iter().any(|set| may_be_same(set, read));
        match fact {
            Fact::Var(var) if is_set(var) => true,
            Fact::Var(Var::Affection(one, other)) | Fact::Distance(one, other) => {
                is_cast(one) || is_cast(other)
            }
            Fact::Var(Var::Of(who, _)) => is_cast(who),
            Fact::Call(call) => {
                call.signature.info.reads == Reads::ObjectState && call.targets().any(is_cast)
            }
            Fact::Var(Var::World(_) | Var::Toward(_)) | Fact::Time | Fact::Game(..) => false,
        }
    }
}

/// Resolves the roles. A role with no player right now becomes a point, which no cut-scene can hold
/// or change.
fn cast(scope: Scope, id: CutsceneId, given: &[(Name, TargetExpr)]) -> Casting {
    let script = &scope.env.content.cutscenes[id];
    let players = script.roles.iter().map(|role| match given.iter().find(|it| it.0 == *role) {
        Some((_, target)) => scope.target(target),
        None => scope.default_player(script, role),
    });
    (id, players.map(|player| player.unwrap_or(ResolvedTarget::Point(glam::Vec3::ZERO))).collect())
}

fn members(content: &Content, (id, cast): &Casting) -> impl Iterator<Item = ObjectId> {
    cast.iter().take(content.cutscenes[*id].tracks.len()).filter_map(|player| player.object())
}
