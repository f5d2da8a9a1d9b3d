//! Working memory that is kept for its next use, on any thread.

use std::any::Any;
use std::sync::Mutex;

/// A clone has none.
#[derive(Debug, Default)]
pub(super) struct Spares(Mutex<Vec<Box<dyn Any + Send>>>);

impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Spares {
    pub(super) fn take<T: Any + Default>(&self) -> Box<T> {
        let spare = self.0.lock().ok().and_then(|mut all| all.pop());
        spare.and_then(|it| it.downcast().ok()).unwrap_or_default()
    }

    pub(super) fn give_back<T: Any + Send>(&self, spare: Box<T>) {
        if let Ok(mut all) = self.0.lock() {
            all.push(spare);
        }
    }
}
