//! Bodies that one walker's paths keep clear of. They are no part of the mesh: a search drops each leg that passes
//! through one, and may bend at a ring of points around it.

use glam::Vec3;
use serde::Serialize;

use crate::base::ObjectId;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Obstruction {
    pub(crate) object: ObjectId,
    pub(crate) at: Vec3,
    /// The least distance from its centre to the walker's.
    pub(crate) clearance: f32,
}
