//! Working memory that is kept for its next use, on any thread.

use std::any::Any;
use std::sync::{Arc, Mutex};

/// A clone has none.
#[derive(Debug, Default)]
pub(super) struct Spares(Arc<Mutex<Vec<Box<dyn Any + Send>>>>);

impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Spares {
    /// Another handle on the same spares.
    pub(super) fn share(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    pub(super) fn take<T: Any + Default>(&self) -> T {
        let spare = self.0.lock().ok().and_then(|mut all| all.pop());
        spare.and_then(|it| it.downcast().ok()).map_or_else(T::default, |it| *it)
    }

    pub(super) fn give_back<T: Any + Send>(&self, spare: T) {
        if let Ok(mut all) = self.0.lock() {
            all.push(Box::new(spare));
        }
    }
}
