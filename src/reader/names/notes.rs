//! Data that is collected for the warnings while a world compiles: mostly source positions.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{BehaviourId, CutsceneId, DeedId, DriveId, Name, OfferId, VarId};
use crate::content::{Change, Op, Place};
use crate::expr::{Compiled, Expr, Interval, Mistake, TargetExpr, Var};
use crate::reader::Node;

/// A longer Condition is not analysed. A short name can stand for thousands of terms, and be used
/// in many places.
const MAX_TERMS: usize = 256;

/// What the warnings need from the files and cannot get from the compiled content.
#[derive(Default)]
pub(crate) struct WarningNotes {
    pub(crate) conditions: Vec<Condition>,
    /// Where each drive is defined. A kind's drives come before those of the kinds that are `like`
    /// it.
    pub(crate) drives: Vec<(Place, DriveId)>,
    /// The expressions of Opportunities that read the object.
    pub(crate) object_readers: Vec<(Place, OfferId)>,
    /// The Conditions that read the object where there is none, each with what it belongs to.
    pub(crate) stray_object_readers: Vec<(Place, &'static str)>,
    /// Each `set` and `add` of an `object.X`, with the behaviour that it is in.
    pub(crate) object_changes: Vec<(Place, BehaviourId, VarId)>,
    /// The targets that make their step fail if there is no object.
    pub(crate) object_targets: Vec<(Place, BehaviourId)>,
    /// The steps whose target is `exit()`.
    pub(crate) exits: Vec<(Place, BehaviourId)>,
    /// The behaviours with a `when` or an `if` that may be checking whether there is an object.
    pub(crate) guarded: Vec<BehaviourId>,
    /// The range of values that each `set` of a drive or trait assigns.
    pub(crate) assignments: Vec<(Place, VarId, Interval)>,
    pub(crate) cutscene_starts: Vec<CutsceneStart>,
    /// The keys that `heard` reads, and those that `shock` steps give.
    pub(crate) heard_keys: Vec<(Place, Name)>,
    pub(crate) shock_keys: BTreeSet<Name>,
    /// The braces in lines that hold no valid expression.
    pub(crate) unfilled_braces: Vec<(Place, Mistake)>,
    /// The `deed` steps that have no `to`.
    pub(crate) deeds_without_target: Vec<(Place, DeedId)>,
    pub(crate) performed: Vec<BehaviourId>,
    pub(crate) set_by_game: Vec<VarId>,
}

impl WarningNotes {
    pub(crate) fn add_reader(&mut self, node: Node, expr: &Compiled, opportunity: Option<OfferId>) {
        let reader = opportunity.filter(|_| expr.reads_object);
        self.object_readers.extend(reader.map(|id| (node.place(), id)));
    }

    pub(crate) fn add_condition(
        &mut self,
        node: Node,
        condition: &Compiled,
        opportunity: Option<OfferId>,
    ) {
        self.add_reader(node, condition, opportunity);
        // Skip a literal `false`: that is how an author switches something off.
        if node.as_text().is_some() && condition.terms <= MAX_TERMS {
            self.conditions.push(Condition {
                place: node.place(),
                test: condition.expr.clone(),
                opportunity,
            });
        }
    }

    /// Records a step's `when` or `if`.
    pub(crate) fn add_guard(&mut self, test: &Compiled, owner: Option<BehaviourId>) {
        self.guarded.extend(owner.filter(|_| test.reads_object || test.expr.is_switched_off()));
    }

    /// `needs_object` is the value that makes the step fail without an object, if there is one.
    pub(crate) fn add_step(
        &mut self,
        step: Node,
        verb: Node,
        op: &Op,
        needs_object: Option<Node>,
        owner: Option<BehaviourId>,
    ) {
        self.object_targets.extend(needs_object.map(Node::place).zip(owner));
        for change in op.changes() {
            if let (Some(Var::Of(TargetExpr::Object, var)), Some(owner)) = (change.var(), owner) {
                self.object_changes.push((verb.place(), owner, *var));
            }
            match change {
                Change::SetsVar(Var::Of(_, var), to) => {
                    self.assignments.extend(step.peek("to").map(|node| (node.place(), *var, *to)));
                }
                Change::StartsCutscene(script, cast) => {
                    let (script, cast) = (*script, locate_cast(step, cast));
                    self.cutscene_starts.push(CutsceneStart {
                        place: verb.place(),
                        script,
                        owner,
                        cast,
                    });
                }
                _ => {}
            }
        }
    }
}

pub(crate) struct Condition {
    pub(crate) place: Place,
    pub(crate) test: Expr,
    pub(crate) opportunity: Option<OfferId>,
}

/// For each role: where its player is written, and who that is.
pub(crate) type Cast = BTreeMap<Name, (Place, TargetExpr)>;

/// A `play_cutscene` step.
pub(crate) struct CutsceneStart {
    pub(crate) place: Place,
    pub(crate) script: CutsceneId,
    pub(crate) owner: Option<BehaviourId>,
    pub(crate) cast: Cast,
}

/// Pairs each entry of a compiled `cast` with where it is written in this step or cut-scene.
pub(crate) fn locate_cast(table: Node, cast: &[(Name, TargetExpr)]) -> Cast {
    let entries = table.peek("cast").map(Node::entries).unwrap_or_default();
    let placed = entries.iter().zip(cast);
    placed.map(|(entry, (role, target))| (role.clone(), (entry.place(), target.clone()))).collect()
}
