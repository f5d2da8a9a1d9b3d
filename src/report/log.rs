//! A list that is handed over in parts, and whose items keep their numbers.

use std::ops::{Deref, DerefMut};

use serde::{Serialize, Serializer};

/// It reads as all its items, and serialises as those that have not been sent.
pub struct Log<T> {
    items: Vec<T>,
    sent: usize,
}

impl<T> Log<T> {
    pub fn mark_sent(&mut self) {
        self.sent = self.items.len();
    }
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self { items: Vec::new(), sent: 0 }
    }
}

impl<T> Deref for Log<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Log<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T: Serialize> Serialize for Log<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.items[self.sent..].serialize(serializer)
    }
}
