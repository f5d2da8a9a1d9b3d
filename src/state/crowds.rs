//! Counts and searches among thousands of objects that stand close together.
//!
//! The grid has to visit each of them, which is quadratic if all of them ask. So once such scans have cost more than
//! building an index would, queries use a k-d tree until something moves. Both ways give the same answers.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;
use smallvec::SmallVec;

use crate::base::{KindId, ObjectId};

/// Shorter scans are not counted.
const LONG_SCAN: usize = 128;
/// Building a tree costs about as much as visiting each object this many times.
const BUILD_COST: usize = 16;
const LEAF_SIZE: usize = 16;

/// A cache. A copy starts empty.
#[derive(Default)]
pub(crate) struct Crowds {
    /// How many objects long scans have visited since anything moved.
    visited: AtomicUsize,
    trees: Mutex<Vec<(KindId, Arc<PointTree>)>>,
}

impl Clone for Crowds {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Crowds {
    #[inline]
    pub(super) fn clear(&mut self) {
        if *self.visited.get_mut() > 0 {
            *self = Self::default();
        }
    }

    pub(crate) fn count_scan(&self, visited: usize) {
        if visited >= LONG_SCAN {
            self.visited.fetch_add(visited, Ordering::Relaxed);
        }
    }

    /// The tree for this kind, if one is worth its cost on a Stage with this many objects.
    pub(crate) fn tree(
        &self,
        kind: KindId,
        objects: usize,
        points: impl FnOnce() -> Vec<Point>,
    ) -> Option<Arc<PointTree>> {
        if self.visited.load(Ordering::Relaxed) <= BUILD_COST * objects {
            return None;
        }
        let mut trees = self.trees.lock().unwrap_or_else(PoisonError::into_inner);
        let index = trees.iter().position(|(known, _)| *known == kind).unwrap_or_else(|| {
            trees.push((kind, Arc::new(PointTree::new(&mut points()))));
            trees.len() - 1
        });
        Some(trees[index].1.clone())
    }
}

/// An object, its position, and the height at which others look at it.
type Point = (ObjectId, Vec3, f32);

pub(crate) struct PointTree {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
    /// The lowest and the highest height at which one of its objects is looked at.
    pub(crate) eye_heights: [f32; 2],
    count: usize,
    /// The lowest id in it, which wins a tie.
    first: Option<ObjectId>,
    contents: Contents,
}

enum Contents {
    Points(Vec<Point>),
    Halves(Box<[PointTree; 2]>),
}

impl PointTree {
    fn new(points: &mut [Point]) -> Self {
        let min = points.iter().fold(Vec3::INFINITY, |min, (_, at, _)| min.min(*at));
        let max = points.iter().fold(Vec3::NEG_INFINITY, |max, (_, at, _)| max.max(*at));
        let (count, first) = (points.len(), points.iter().map(|(id, ..)| *id).min());
        let heights = points.iter().map(|(.., height)| *height);
        let eye_heights =
            [heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max)];
        let contents = if count <= LEAF_SIZE {
            Contents::Points(points.to_vec())
        } else {
            let axis = (max - min).max_position();
            points.select_nth_unstable_by(count / 2, |a, b| {
                a.1[axis].total_cmp(&b.1[axis]).then(a.0.cmp(&b.0))
            });
            let (low, high) = points.split_at_mut(count / 2);
            Contents::Halves(Box::new([Self::new(low), Self::new(high)]))
        };
        Self { min, max, eye_heights, count, first, contents }
    }

    fn least_squared(&self, centre: Vec3) -> f32 {
        centre.max(self.min).min(self.max).distance_squared(centre)
    }

    /// How many are within this squared distance.
    pub(crate) fn count(&self, centre: Vec3, squared: f32) -> usize {
        let farthest = (self.min - centre).abs().max((self.max - centre).abs());
        match &self.contents {
            _ if self.least_squared(centre) > squared => 0,
            _ if farthest.length_squared() <= squared => self.count,
            Contents::Halves(halves) => halves.iter().map(|it| it.count(centre, squared)).sum(),
            Contents::Points(points) => {
                points.iter().filter(|(_, at, _)| at.distance_squared(centre) <= squared).count()
            }
        }
    }

    /// Offers `nearest` every object that could be nearer than its best so far.
    pub(crate) fn search(&self, centre: Vec3, nearest: &mut Nearest) {
        if self.first.is_none_or(|first| !nearest.is_beaten_by(first, self.least_squared(centre)))
            || !(nearest.may_accept)(self)
        {
            return;
        }
        match &self.contents {
            Contents::Points(points) => {
                points
                    .iter()
                    .for_each(|(id, at, _)| nearest.offer(*id, at.distance_squared(centre)));
            }
            Contents::Halves(halves) => {
                let nearer =
                    usize::from(halves[1].least_squared(centre) < halves[0].least_squared(centre));
                halves[nearer].search(centre, nearest);
                halves[1 - nearer].search(centre, nearest);
            }
        }
    }
}

/// The nearest few accepted objects so far. Of two at the same distance, the lower id wins.
pub(crate) struct Nearest<'a> {
    /// Nearest first, each with its squared distance.
    pub(crate) found: SmallVec<[(f32, ObjectId); 2]>,
    /// How many to find.
    pub(crate) count: usize,
    /// The squared limit of the search.
    pub(crate) squared: f32,
    pub(crate) accepts: &'a dyn Fn(ObjectId) -> bool,
    /// False only if `accepts` refuses every object in this part of the tree.
    pub(crate) may_accept: &'a dyn Fn(&PointTree) -> bool,
}

impl Nearest<'_> {
    fn is_beaten_by(&self, id: ObjectId, squared: f32) -> bool {
        squared <= self.squared
            && self.found.get(self.count - 1).is_none_or(|last| (squared, id) < *last)
    }

    pub(crate) fn offer(&mut self, id: ObjectId, squared: f32) {
        if self.is_beaten_by(id, squared) && (self.accepts)(id) {
            self.found.truncate(self.count - 1);
            self.found.insert(self.found.partition_point(|it| *it < (squared, id)), (squared, id));
        }
    }
}
