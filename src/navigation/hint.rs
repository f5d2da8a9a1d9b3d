//! The cell in which a walker was last found.

/// Caches an actor's last cell, to speed up the next lookup. Results never depend on it, so it need
/// not be saved, and any value is safe.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hint(pub(super) u32);
