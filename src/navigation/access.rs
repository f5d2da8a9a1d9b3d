//! What marks a piece of floor, and what that means for one walker.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::hint::Hint;
use super::layout::is_closed;
use super::meter::Meter;
use super::obstructions::Obstruction;
use crate::base::ObjectId;

/// The cost of a metre in a forbidden area, for a walker that is already in one.
const LEAVING_COST: f32 = 1000.0;
const MILD_COSTS: RangeInclusive<f32> = 0.65..=1.5;

/// What lies on a piece of floor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Marks {
    /// The doors that block it while closed, in rising order.
    pub(super) doors: SmallVec<[u32; 2]>,
    pub(super) has_prop: bool,
    pub(super) area: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Door(u32),
    Prop,
    Area(u32),
}

impl Marks {
    pub(super) fn add(&mut self, mark: Mark) {
        match mark {
            Mark::Door(door) => {
                self.doors.insert(self.doors.partition_point(|it| *it < door), door)
            }
            Mark::Prop => self.has_prop = true,
            Mark::Area(area) => self.area = self.area.max(Some(area)),
        }
    }
}

/// A place on a path where the walker has to do something to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gate {
    Door(u32),
    Passage(ObjectId),
}

/// How one walker gets across a piece of floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Terrain {
    /// For each metre.
    pub(super) cost: f32,
    /// A closed door that it has to open first.
    pub(super) door: Option<u32>,
}

/// The parts of an `Access` that do not depend on doors and gates.
#[derive(PartialEq)]
pub(super) struct Rules {
    costs: Vec<f32>,
    flags: [bool; 4],
    obstructions: Vec<Obstruction>,
}

/// What a search has found out about doors and gates.
#[derive(Default)]
pub(super) struct Reads {
    closed: BTreeMap<u32, bool>,
    usable: BTreeMap<Gate, bool>,
    /// The keys of `usable`, in the order in which they were asked about.
    asked: Vec<Gate>,
}

/// Where one walker may go.
#[derive(Clone, Copy)]
pub(crate) struct Access<'a> {
    /// For each door of the layout.
    pub(super) closed: &'a [bool],
    pub(super) ignores_props: bool,
    /// For each area of the layout. An infinite cost keeps the walker out.
    costs: &'a [f32],
    may_use: Option<&'a dyn Fn(Gate) -> bool>,
    /// Only routes heed these.
    pub(super) obstructions: &'a [Obstruction],
    is_leaving: bool,
    /// Nobody sees the walker, so a path that is quick to find will do.
    pub(crate) is_rough: bool,
    only: Option<Terrain>,
    pub(crate) meter: Option<&'a Meter>,
    reads: Option<&'a RefCell<Reads>>,
    /// Where the walker probably is.
    pub(super) hint: Option<Hint>,
}

impl<'a> Access<'a> {
    /// Only walls are in the way.
    pub(crate) const FREE: Self = Self { ignores_props: true, ..Self::new(&[]) };

    /// Walls, solid props and closed doors are in the way.
    pub(crate) const fn new(closed: &'a [bool]) -> Self {
        Self {
            closed,
            ignores_props: false,
            costs: &[],
            may_use: None,
            obstructions: &[],
            is_leaving: false,
            is_rough: false,
            only: None,
            meter: None,
            reads: None,
            hint: None,
        }
    }

    pub(crate) fn with_hint(self, hint: Hint) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub(crate) fn through_props(self) -> Self {
        Self { ignores_props: true, ..self }
    }

    /// A rough path ignores mild costs, since the borders of areas are what makes a search long.
    pub(crate) fn with_costs(self, costs: &'a [f32]) -> Self {
        let is_ignored = self.is_rough && costs.iter().all(|cost| MILD_COSTS.contains(cost));
        Self { costs: if is_ignored { &[] } else { costs }, ..self }
    }

    /// Lets paths lead through the closed doors and the passages that `may_use` accepts.
    pub(crate) fn with_gates(self, may_use: &'a dyn Fn(Gate) -> bool) -> Self {
        Self { may_use: Some(may_use), ..self }
    }

    pub(crate) fn avoiding(self, obstructions: &'a [Obstruction]) -> Self {
        Self { obstructions, ..self }
    }

    pub(crate) fn with_meter(self, meter: Option<&'a Meter>) -> Self {
        Self { meter, ..self }
    }

    pub(super) fn rules(self) -> Rules {
        let flags = [self.ignores_props, self.is_leaving, self.is_rough, self.may_use.is_some()];
        Rules { costs: self.costs.to_vec(), flags, obstructions: self.obstructions.to_vec() }
    }

    /// Notes what it reads in `reads`, and asks about each gate only once.
    pub(super) fn noting(self, reads: &'a RefCell<Reads>) -> Self {
        Self { reads: Some(reads), ..self }
    }

    /// Whether the doors and gates are still as `earlier` says. A gate's Condition may call the game, so this asks
    /// about them in the same order as a new search would, and no further than the first difference.
    pub(super) fn reads_the_same(self, earlier: &Reads) -> bool {
        earlier.closed.iter().all(|(door, was)| self.is_closed(*door) == *was)
            && earlier.asked.iter().all(|gate| self.may_use(*gate) == earlier.usable[gate])
    }

    fn is_closed(&self, door: u32) -> bool {
        let is_closed = is_closed(self.closed, door);
        if let Some(reads) = self.reads {
            reads.borrow_mut().closed.insert(door, is_closed);
        }
        is_closed
    }

    pub(super) fn without_gates(self) -> Self {
        Self { may_use: None, ..self }
    }

    /// For a walker that stands in a forbidden area.
    pub(super) fn leaving(self) -> Self {
        Self { is_leaving: true, ..self }
    }

    /// Treats all other terrain as a wall.
    pub(super) fn within(self, terrain: Terrain) -> Self {
        Self { only: self.is_mixed().then_some(terrain), ..self }
    }

    /// Whether there can be more than one terrain.
    pub(super) fn is_mixed(self) -> bool {
        self.has_costs() || self.may_use.is_some()
    }

    pub(super) fn has_costs(self) -> bool {
        !self.costs.is_empty()
    }

    pub(super) fn least_cost(self) -> f32 {
        self.costs.iter().copied().fold(1.0, f32::min)
    }

    pub(super) fn may_use(self, gate: Gate) -> bool {
        let Some(may_use) = self.may_use else { return false };
        let Some(reads) = self.reads else { return may_use(gate) };
        let Reads { usable, asked, .. } = &mut *reads.borrow_mut();
        *usable.entry(gate).or_insert_with(|| {
            asked.push(gate);
            may_use(gate)
        })
    }

    /// `None` if the walker cannot go there.
    #[inline]
    pub(super) fn terrain(&self, marks: &Marks) -> Option<Terrain> {
        if self.only.is_none() && marks.area.is_none() && !marks.has_prop && marks.doors.is_empty()
        {
            return Some(Terrain { cost: 1.0, door: None });
        }
        let cost = marks.area.and_then(|area| self.costs.get(area as usize)).map_or(1.0, |it| *it);
        if (marks.has_prop && !self.ignores_props) || (cost.is_infinite() && !self.is_leaving) {
            return None;
        }
        let mut closed = marks.doors.iter().copied().filter(|door| self.is_closed(*door));
        let cost = if cost.is_finite() { cost } else { LEAVING_COST };
        let terrain = Terrain { cost, door: closed.clone().next() };
        (self.only.is_none_or(|only| only == terrain)
            && closed.all(|door| self.may_use(Gate::Door(door))))
        .then_some(terrain)
    }
}
