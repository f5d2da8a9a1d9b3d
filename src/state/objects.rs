//! Every actor and prop: what it is, and how to find it by its id or its name.

mod nearby;
mod places;

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;
use serde::Serialize;
use thin_vec::ThinVec;

use super::census::Census;
use super::clock::Clock;
use super::crowds::Crowds;
use super::drive::DriveLevel;
use super::grid::{Category, Grid, Indexing};
use super::read_only::ReadOnly;
use super::vicinity::Regions;
use crate::base::geometry::Pose;
use crate::base::{
    KindId, Name, ObjectId, Paged, Row, Shared, Table, Time, Value, VarId, composed, for_each_typo,
    make_room,
};
use crate::content::Content;
use crate::message::{Error, ErrorKind, Who};

/// A "did you mean" compares this many names. More would make each rejected Command slow.
const MAX_NAMES_TO_COMPARE: usize = 100;

/// The fields that neighbour queries read come first, so that they share a cache line.
#[derive(Clone, Serialize)]
#[repr(C)]
pub(crate) struct Object {
    pub(crate) kind: KindId,
    /// Its size, as a multiple of its kind's.
    pub(crate) scale: f32,
    pub(crate) row: Option<Row>,
    /// Whether it is a solid prop that paths lead around. Walkers steer around any other.
    pub(crate) is_in_ground: bool,
    pub(crate) mount: Option<Box<Mount>>,
    pub(crate) clock: ReadOnly<Clock>,
    /// The index of the scene entry that spawned it, which may give it attributes of its own.
    pub(crate) placement: Option<u32>,
    pub(crate) name: Name,
    /// How many objects were spawned before it. It keys the object's random streams.
    pub(crate) serial: u64,
    /// When it spawned. `None` for the objects that the scene starts with.
    pub(crate) appeared: Option<Time>,
    /// Its parts, and what it carries.
    pub(crate) mounted: ThinVec<ObjectId>,
    /// The traits that have been set since it appeared.
    pub(crate) traits: ThinVec<(VarId, Value)>,
    pub(crate) drives: Box<[DriveLevel]>,
    /// Who has claimed which slot.
    pub(crate) claims: ThinVec<(u32, Row)>,
    /// How many running behaviours have it as their object.
    pub(crate) users: ReadOnly<u32>,
}

/// Only props are mounted, and only actors carry, so mounts never go round in a cycle.
#[derive(Clone, Serialize)]
pub(crate) struct Mount {
    pub(crate) on: ObjectId,
    /// Relative to the object that it is mounted on, before that object's scale is applied.
    pub(crate) pose: Pose,
    /// The part's name. `None` for a carried prop.
    pub(crate) part: Option<Name>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Fall {
    pub(crate) velocity: Vec3,
    pub(crate) bounces: u32,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Occupancy {
    pub(crate) generation: u32,
    pub(crate) alive: bool,
    /// Whether it is a prop that the scene started with. Most objects are, and a glance need not read their entries.
    #[serde(skip)]
    pub(crate) is_scenery: bool,
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct Objects {
    pub(crate) entries: Paged<Object>,
    pub(crate) poses: Vec<Pose>,
    pub(crate) occupancy: Vec<Occupancy>,
    pub(crate) free: Vec<u32>,
    /// Despawned objects keep their entry until the game has read the Events that name them.
    pub(crate) leaving: Vec<u32>,
    pub(crate) left: Vec<u32>,
    /// Streamed-out objects. They keep their id and name, and otherwise count as despawned.
    pub(crate) away: BTreeSet<ObjectId>,
    pub(crate) spawned: u64,
    /// The largest scale that any object has had.
    #[serde(skip)]
    pub(crate) largest_scale: f32,
    #[serde(skip)]
    names: Shared<FxHashMap<Name, ObjectId>>,
    #[serde(skip)]
    pub(super) indexing: Arc<Table<KindId, Indexing>>,
    #[serde(skip)]
    grids: [Shared<Grid>; 4],
    #[serde(skip)]
    census: Census,
    #[serde(skip)]
    regions: Regions,
    #[serde(skip)]
    pub(crate) crowds: Crowds,
}

impl Objects {
    pub(crate) fn new(content: &Content) -> Self {
        let indexing = Arc::new(content.kinds.iter().map(Category::indexing_of).collect());
        Self { indexing, regions: Regions::new(content), ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn insert(&mut self, object: Object, pose: Pose) -> ObjectId {
        let name = object.name.clone();
        let is_scenery = self.indexing[object.kind].among[Category::Props as usize];
        self.largest_scale = self.largest_scale.max(object.scale);
        let index = match self.free.pop() {
            Some(index) => {
                let place = index as usize;
                (self.entries[place], self.poses[place]) = (object, pose);
                let generation = self.occupancy[place].generation.wrapping_add(1);
                self.occupancy[place] = Occupancy { generation, alive: true, is_scenery };
                index
            }
            None => {
                make_room(&mut self.poses);
                make_room(&mut self.occupancy);
                self.entries.push(object);
                self.poses.push(pose);
                self.occupancy.push(Occupancy { generation: 0, alive: true, is_scenery });
                self.entries.len() as u32 - 1
            }
        };
        let id = self.id_at(index);
        self.spawned += 1;
        self.names.insert(name, id);
        self.enter_indexes(id);
        id
    }

    /// For an object that spawns while the story runs.
    pub(crate) fn set_appeared(&mut self, id: ObjectId, time: Time) {
        self[id].appeared = Some(time);
        self.occupancy[id.index as usize].is_scenery = false;
    }

    pub(crate) fn is_scenery(&self, id: ObjectId) -> bool {
        self.occupancy[id.index as usize].is_scenery
    }

    /// For a replica: makes the next inserted object get this id and serial. Returns false if that
    /// is impossible.
    pub(crate) fn reserve(&mut self, id: ObjectId, serial: u64) -> bool {
        [&mut self.free, &mut self.left, &mut self.leaving].into_iter().for_each(Vec::clear);
        self.spawned = serial;
        match self.occupancy.get_mut(id.index as usize) {
            Some(occupancy) if occupancy.alive => false,
            Some(occupancy) => {
                occupancy.generation = id.generation.wrapping_sub(1);
                self.free.push(id.index);
                true
            }
            None => (id.index as usize, id.generation) == (self.entries.len(), 0),
        }
    }

    pub(super) fn remove(&mut self, id: ObjectId) {
        self.names.remove(&self.entries[id.index as usize].name);
        self.deactivate(id);
        if id.generation < u32::MAX {
            self.leaving.push(id.index);
        }
    }

    /// Frees unused capacity.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.poses.shrink_to_fit();
        self.occupancy.shrink_to_fit();
    }

    fn deactivate(&mut self, id: ObjectId) {
        self.leave_indexes(id);
        self.occupancy[id.index as usize].alive = false;
    }

    pub(super) fn hide(&mut self, id: ObjectId) {
        self.deactivate(id);
        self.away.insert(id);
    }

    pub(super) fn show(&mut self, id: ObjectId) {
        self.away.remove(&id);
        self.enter_indexes(id);
        self.occupancy[id.index as usize].alive = true;
    }

    /// Whether it is on the Stage or streamed out.
    pub(crate) fn exists(&self, id: ObjectId) -> bool {
        self.get(id).is_some() || self.away.contains(&id)
    }

    pub(crate) fn is_taken(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    pub(crate) fn is_named(&self, id: ObjectId, who: &Who) -> bool {
        match who {
            Who::Id(other) => *other == id,
            Who::Name(name) => *name == self[id].name,
        }
    }

    pub(crate) fn find_away(&self, who: &Who) -> Option<ObjectId> {
        let id = match who {
            Who::Id(id) => id,
            Who::Name(name) => self.names.get(name)?,
        };
        self.away.get(id).copied()
    }

    /// Rebuilds what a save leaves out.
    pub(crate) fn reindex(&mut self) {
        for id in self.ids().collect::<Vec<_>>() {
            let object = &self.entries[id.index as usize];
            self.names.insert(object.name.clone(), id);
            self.largest_scale = self.largest_scale.max(object.scale);
            self.enter_indexes(id);
        }
        // Their alarms were saved.
        self.take_disturbed();
    }

    /// Frees the entries of objects that despawned in the previous tick. Call when a tick's Events
    /// are handed to the game, which replaces the Events that named them.
    pub(crate) fn recycle(&mut self) {
        self.free.append(&mut self.left);
        self.left.append(&mut self.leaving);
    }

    fn id_at(&self, index: u32) -> ObjectId {
        ObjectId { index, generation: self.occupancy[index as usize].generation }
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&Object> {
        let occupancy = self.occupancy.get(id.index as usize)?;
        (occupancy.alive && occupancy.generation == id.generation).then(|| &self[id])
    }

    /// Also works for an object that despawned in the last tick.
    pub(crate) fn name(&self, id: ObjectId) -> Option<&Name> {
        (self.occupancy.get(id.index as usize)?.generation == id.generation).then(|| &self[id].name)
    }

    /// An object that has despawned at this place in this tick.
    pub(crate) fn just_despawned_at(&self, at: Vec3) -> Option<ObjectId> {
        let id = |&index: &u32| ObjectId {
            index,
            generation: self.occupancy[index as usize].generation,
        };
        self.leaving.iter().rev().map(id).find(|id| self.pose(*id).at == at)
    }

    pub(crate) fn find(&self, name: &str) -> Option<ObjectId> {
        self.find_anywhere(name).filter(|id| self.occupancy[id.index as usize].alive)
    }

    /// As `find`, but it may be streamed out.
    pub(crate) fn find_anywhere(&self, name: &str) -> Option<ObjectId> {
        self.names.get(&*composed(name)).copied()
    }

    /// The same, for a text that needs no normalising.
    pub(crate) fn find_name(&self, name: &Name) -> Option<ObjectId> {
        self.names.get(name).copied()
    }

    pub(crate) fn resolve(&self, who: &Who) -> Result<ObjectId, Error> {
        if let Some(id) = self.find_away(who) {
            return Err(Error::not_now(format!("`{}` is streamed out", self[id].name)));
        }
        match who {
            Who::Id(id) => self.get(*id).map(|_| *id).ok_or_else(|| {
                Error::new(ErrorKind::Stale, "this id is stale: its object has despawned")
            }),
            Who::Name(name) => self.find(name).ok_or_else(|| {
                let mut similar: Vec<_> = self.ids().take(MAX_NAMES_TO_COMPARE).collect();
                if self.len() > similar.len() {
                    for_each_typo(name, |typo| similar.extend(self.find(typo)));
                }
                Error::unknown("object", name, similar.iter().map(|id| self[*id].name.as_str()))
            }),
        }
    }

    pub(crate) fn resolve_actor(&self, who: &Who) -> Result<Row, Error> {
        let object = &self[self.resolve(who)?];
        object.row.ok_or_else(|| {
            Error::new(ErrorKind::NotAnActor, format!("`{}` is not an actor", object.name))
        })
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = ObjectId> {
        (0..self.entries.len() as u32)
            .filter(|index| self.occupancy[*index as usize].alive)
            .map(|index| self.id_at(index))
    }
}

/// For ids that are known to be alive.
impl Index<ObjectId> for Objects {
    type Output = Object;

    fn index(&self, id: ObjectId) -> &Object {
        &self.entries[id.index as usize]
    }
}

impl IndexMut<ObjectId> for Objects {
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.entries[id.index as usize]
    }
}
