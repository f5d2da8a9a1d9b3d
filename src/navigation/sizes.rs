//! Each size of actor has a mesh of its own, which is built when it is first needed.

use std::sync::OnceLock;

/// The largest radius that a mesh is built for. A wider actor is treated as having this radius.
const WIDEST: f32 = 50.0;

/// The radius of an actor's mesh, in centimetres. A radius in whole centimetres is exact. Any other is rounded up
/// by at most an eighth, so that a crowd of random scales shares a few meshes. It is at least 1, so that a wall of
/// no thickness still has a footprint.
pub(super) fn size_of(radius: f32) -> u32 {
    let centimetres = f64::from(radius.min(WIDEST)) * 100.0;
    let below = (centimetres + 1e-3) as u32;
    if centimetres - f64::from(below) < 1e-3 {
        return below.max(1);
    }
    (below + 1).next_multiple_of(1 << (below / 8).max(1).ilog2())
}

pub(super) fn radius_of(size: u32) -> f64 {
    f64::from(size) / 100.0
}

/// A small map that threads can read and add to without a lock.
#[derive(Clone, Debug)]
pub(super) struct BySize<T>(OnceLock<Box<(u32, T, BySize<T>)>>);

impl<T> Default for BySize<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> BySize<T> {
    pub(super) fn get_or_build(&self, size: u32, build: impl Fn() -> T) -> &T {
        let mut rest = self;
        loop {
            let (found, value, next) =
                &**rest.0.get_or_init(|| Box::new((size, build(), Self::default())));
            if *found == size {
                return value;
            }
            rest = next;
        }
    }

    pub(super) fn get(&self, size: u32) -> Option<&T> {
        self.iter().find(|(found, _)| *found == size).map(|(_, value)| value)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        std::iter::successors(self.0.get(), |entry| entry.2.0.get())
            .map(|entry| (entry.0, &entry.1))
    }

    pub(super) fn for_each(&mut self, mut change: impl FnMut(u32, &mut T)) {
        let mut rest = self;
        while let Some(entry) = rest.0.get_mut() {
            change(entry.0, &mut entry.1);
            rest = &mut entry.2;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_fits_its_radius_closely() {
        assert_eq!(
            [0.0, 0.18, 0.3, 0.303, 0.9, 50.0, 1e6].map(size_of),
            [1, 18, 30, 32, 90, 5000, 5000]
        );
        for millimetres in 80..50_000 {
            let radius = f64::from(millimetres) / 1000.0;
            let ratio = radius_of(size_of(radius as f32)) / radius;
            assert!((0.9999..=1.125).contains(&ratio), "{radius}: {ratio}");
        }
    }
}
