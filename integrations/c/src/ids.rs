//! Object ids as numbers.
//!
//! An `ObjectId` can be serialised but not made, so those that C may name are kept here to be found again.

use std::cell::RefCell;

use drama_princess::{ObjectId, Stage};

use crate::status::{DramaStatus, Failure, Result};

/// Names one actor or prop on one Stage, and in its saves. 0 is none. After a despawn the id is stale:
/// using it is an error, and never reaches another object.
pub type DramaId = u64;

/// The newest id at each index, so it grows with the Stage and not with its history.
#[derive(Default)]
pub(crate) struct Ids(RefCell<Vec<Option<(DramaId, ObjectId)>>>);

impl Ids {
    pub(crate) fn of(stage: &Stage) -> Self {
        let ids = Self::default();
        let present = stage.objects().map(|object| object.id());
        for id in present.chain(stage.unloaded().map(|(id, _)| id)) {
            ids.number(id);
        }
        ids
    }

    pub(crate) fn number(&self, id: ObjectId) -> DramaId {
        let (index, generation): (u32, u32) = postcard::to_slice(&id, &mut [0; 10])
            .and_then(|bytes| postcard::from_bytes(bytes))
            .expect("an ObjectId is an index and a generation");
        let number = (u64::from(generation) << 32 | u64::from(index)) + 1;
        let (mut known, index) = (self.0.borrow_mut(), index as usize);
        if known.len() <= index {
            known.resize(index + 1, None);
        }
        known[index] = known[index].max(Some((number, id)));
        number
    }

    pub(crate) fn id(&self, number: DramaId) -> Result<ObjectId> {
        let index = number.wrapping_sub(1) as u32 as usize;
        let known = self.0.borrow().get(index).copied().flatten();
        known.filter(|(newest, _)| *newest == number).map(|(_, id)| id).ok_or_else(|| stale(number))
    }
}

pub(crate) fn stale(number: DramaId) -> Failure {
    DramaStatus::Stale.because(format!("no object on this Stage has the id {number}"))
}
