//! What is allowed but probably a mistake. In doubt there is no warning.
//!
//! The game is taken to spawn any kind, raise any Shock, play any cut-scene, and set any trait or world
//! variable to anything. It performs behaviours and sets drives only as `[game]` says.

mod behaviours;
mod conditions;
mod drives;
mod objects;

use super::complaints::Complaints;
use super::node::Node;
use super::tables::Tables;
use crate::base::{BehaviourId, DriveId, KindId, OfferId, VarId};
use crate::content::kind::Nature;
use crate::content::library::Content;
use crate::content::problem::Place;
use crate::expr::Compiled;
use conditions::Condition;
use drives::Drives;
use objects::PossibleObjects;

/// A longer Condition is not studied: a short name can stand for thousands of terms, in any number of places.
const STUDIED_TERMS: usize = 256;
/// Nor is anything held against more kinds than this, one by one.
const STUDIED_KINDS: usize = 256;

/// What the files say that compiled content does not keep.
#[derive(Default)]
pub(super) struct Evidence {
    conditions: Vec<Condition>,
    /// A kind's come before those of the kinds that are `like` it.
    pub(super) drives: Vec<(Place, DriveId)>,
    /// The expressions of Opportunities that read the object.
    object_readers: Vec<(Place, OfferId)>,
    /// Each `set` and `add` of an `object.X`, with the behaviour that it is in.
    pub(super) object_changes: Vec<(Place, BehaviourId, VarId)>,
    pub(super) performed: Vec<BehaviourId>,
    pub(super) set_by_game: Vec<VarId>,
}

impl Evidence {
    pub(super) fn add_reader(&mut self, node: Node, expr: &Compiled, opportunity: Option<OfferId>) {
        let reader = opportunity.filter(|_| expr.reads_object);
        self.object_readers.extend(reader.map(|id| (node.place(), id)));
    }

    pub(super) fn add_condition(
        &mut self,
        node: Node,
        condition: &Compiled,
        opportunity: Option<OfferId>,
    ) {
        self.add_reader(node, condition, opportunity);
        // A bare `false` is how something is switched off.
        if node.as_text().is_some() && condition.terms <= STUDIED_TERMS {
            self.conditions.push(Condition {
                place: node.place(),
                test: condition.expr.clone(),
                opportunity,
            });
        }
    }
}

pub(super) fn find(
    tables: &Tables,
    content: &Content,
    evidence: &Evidence,
    complaints: &Complaints,
) {
    behaviours::warn(&tables.behaviours, content, &evidence.performed);
    let drives = Drives::study(content, &evidence.set_by_game);
    let objects = PossibleObjects::study(content, &evidence.performed);
    objects.warn_of_changes(&evidence.object_changes, complaints);
    objects::warn_of_readers(&evidence.object_readers, content, complaints);
    drives.warn(&evidence.drives, &objects.despawned(), complaints);
    conditions::warn(&evidence.conditions, &drives, content, complaints);
}

/// Those of the kinds, and of the scene's individuals.
fn natures(content: &Content) -> impl Iterator<Item = (KindId, &Nature)> {
    let placed = content.scene.placements.iter().map(|placed| (placed.kind, &placed.nature));
    content.kinds.ids().map(|kind| (kind, &content.kinds[kind].nature)).chain(placed)
}
