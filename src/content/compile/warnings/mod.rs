//! What is allowed but probably a mistake. In doubt there is no warning.
//!
//! The game is taken to spawn any kind, raise any Shock, play any cut-scene, and set any trait or world
//! variable to anything. It performs behaviours and sets drives only as `[game]` says.

mod behaviours;
mod conditions;
mod drives;

use super::complaints::Complaints;
use super::node::Node;
use super::tables::Tables;
use crate::base::{BehaviourId, DriveId, OfferId, VarId};
use crate::content::library::Content;
use crate::content::problem::Place;
use crate::expr::Compiled;
use conditions::Condition;
use drives::Drives;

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
    pub(super) performed: Vec<BehaviourId>,
    pub(super) set_by_game: Vec<VarId>,
}

impl Evidence {
    pub(super) fn add_condition(
        &mut self,
        node: Node,
        condition: &Compiled,
        opportunity: Option<OfferId>,
    ) {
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
    drives.warn(&evidence.drives, complaints);
    conditions::warn(&evidence.conditions, &drives, content, complaints);
}
