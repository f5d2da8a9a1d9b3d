//! Copy-on-write storage. A snapshot shares it with the state, and the first change after that copies only what it
//! touches.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use serde::{Serialize, Serializer};
// The standard `Arc` has weak references too, so each change would cost an atomic write.
use triomphe::Arc;

/// A box whose clones share its value until one of them changes it.
#[derive(Clone, Default)]
pub(crate) struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    /// Unlike an assignment through `*`, this does not copy the old value first.
    pub(crate) fn set(&mut self, value: T) {
        match Arc::get_mut(&mut self.0) {
            Some(own) => *own = value,
            None => *self = value.into(),
        }
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        #[cold]
        #[inline(never)]
        fn copy<T: Clone>(shared: &mut Arc<T>) -> &mut T {
            Arc::make_mut(shared)
        }
        if self.0.is_unique() { Arc::make_mut(&mut self.0) } else { copy(&mut self.0) }
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

/// Boxes that are kept for their next use, so that a steady tick allocates nothing.
pub(crate) struct Pool<T>(Vec<Shared<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Pool<T> {
    pub(crate) fn boxed(&mut self, value: T) -> Shared<T> {
        let Some(mut spare) = self.0.pop() else { return value.into() };
        spare.set(value);
        spare
    }

    pub(crate) fn give_back(&mut self, spare: Shared<T>, most: usize) {
        if self.0.len() < most {
            self.0.push(spare);
        }
    }
}

const PAGE: usize = 16;

/// A list that is shared page by page.
#[derive(Clone)]
pub(crate) struct Paged<T> {
    /// The last is filled up with copies of its first item.
    pages: Vec<Shared<[T; PAGE]>>,
    len: usize,
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), len: 0 }
    }
}

impl<T> Paged<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len).map(|index| &self[index])
    }
}

impl<T: Clone> Paged<T> {
    pub(crate) fn push(&mut self, item: T) {
        let index = self.len;
        if index.is_multiple_of(PAGE) {
            self.pages.push(std::array::from_fn(|_| item.clone()).into());
        } else {
            self[index] = item;
        }
        self.len += 1;
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T: Clone> IndexMut<usize> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages[index / PAGE][index % PAGE]
    }
}

impl<T: Serialize> Serialize for Paged<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
