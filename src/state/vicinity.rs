//! What there is in each region of the Stage that an actor would have to poll for: offers, and moods that push drives.
//! So content that is unused or far away costs nothing, and an actor sleeps until some comes near.
//!
//! An object counts in its own region and in the eight around it. Regions come in three sizes, and an actor goes by
//! the smallest that is as wide as its sight.

use std::cmp::Reverse;

use glam::{IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::grid::{CELL_METRES, Category};
use crate::base::{KindId, LayerId, OfferId, Shared, Table};
use crate::content::{Content, Kind};

/// The side of a region in cells of the grid, as a power of two: 32 m, 256 m and the whole Stage.
const SIZES: [u8; 3] = [2, 5, 21];

/// The offers that one kind of decision considers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum OfferList {
    /// Those in no layer.
    Main,
    /// Those of `Main` that can interrupt.
    Urgent,
    Layer(LayerId),
}

/// An offer with its list, and the bits of its range, which sort as the range does.
type Listed = (OfferList, Reverse<u32>, OfferId);

/// What the objects of a kind add to the regions around them, and which regions its actors go by.
pub(super) struct Presence {
    offers: Vec<Listed>,
    has_triggers: bool,
    pushes_drives: bool,
    /// One of `SIZES`, for an actor.
    pub(super) size: Option<u8>,
}

impl Presence {
    fn of(content: &Content, kind: &Kind) -> Self {
        let mut offers = Vec::new();
        for &id in &kind.offers {
            let (offer, layer) = (&content.offers[id], content.layer_of(id));
            let urgent = (layer.is_none() && offer.can_be_urgent()).then_some(OfferList::Urgent);
            let lists = urgent.into_iter().chain([layer.map_or(OfferList::Main, OfferList::Layer)]);
            offers.extend(lists.map(|list| (list, Reverse(offer.range.to_bits()), id)));
        }
        let reach = kind.sight.max(content.mood_radius.unwrap_or(0.0));
        // The margin is for rounding.
        let fitting =
            SIZES.into_iter().find(|size| reach < 0.99 * CELL_METRES * (1 << size) as f32);
        Self {
            offers,
            has_triggers: kind.offers_triggers,
            pushes_drives: kind.mood.as_ref().is_some_and(|mood| !mood.drives.is_empty()),
            size: kind.actor.then(|| fitting.unwrap_or(SIZES[SIZES.len() - 1])),
        }
    }
}

/// All that may be in range of an actor in one region.
#[derive(Clone)]
pub(crate) struct Vicinity {
    /// Sorted, each with its number of objects.
    kinds: Vec<(KindId, u32)>,
    /// Sorted, each with its number of kinds.
    listed: Vec<(Listed, u32)>,
    /// The same offers, by list.
    lists: Vec<(OfferList, Vec<OfferId>)>,
    /// Where to look for those who offer them.
    pub(crate) offerers: Category,
    pub(crate) has_triggers: bool,
    pub(crate) pushes_drives: bool,
}

static NOTHING: Vicinity = Vicinity {
    kinds: Vec::new(),
    listed: Vec::new(),
    lists: Vec::new(),
    offerers: Category::Props,
    has_triggers: false,
    pushes_drives: false,
};

impl Vicinity {
    /// The longest range comes first.
    pub(crate) fn offers(&self, list: OfferList) -> &[OfferId] {
        self.lists.iter().find(|(known, _)| *known == list).map_or(&[], |(_, offers)| offers)
    }

    /// Call when this kind has come or gone.
    fn sum_up(&mut self, presences: &Table<KindId, Presence>, kind: KindId, change: i32) {
        let present = self.kinds.iter().map(|(kind, _)| &presences[*kind]);
        self.has_triggers = present.clone().any(|it| it.has_triggers);
        self.pushes_drives = present.clone().any(|it| it.pushes_drives);
        let mut offering = present.clone().filter(|it| !it.offers.is_empty());
        let has_actors = offering.any(|it| it.size.is_some());
        self.offerers = if has_actors { Category::All } else { Category::Props };
        let offers = presences[kind].offers.iter();
        if offers.filter(|it| count(&mut self.listed, **it, change)).count() > 0 {
            let ids = |list: &[(Listed, u32)]| list.iter().map(|((.., id), _)| *id).collect();
            let lists = self.listed.chunk_by(|(a, _), (b, _)| a.0 == b.0);
            self.lists = lists.map(|list| (list[0].0.0, ids(list))).collect();
        }
    }
}

/// Counts one more or one fewer in a sorted list. Returns whether that has added or removed the entry.
fn count<K: Ord>(counts: &mut Vec<(K, u32)>, key: K, change: i32) -> bool {
    match counts.binary_search_by(|(known, _)| known.cmp(&key)) {
        Err(index) => counts.insert(index, (key, 1)),
        Ok(index) if change < 0 && counts[index].1 == 1 => _ = counts.remove(index),
        Ok(index) => {
            counts[index].1 = counts[index].1.saturating_add_signed(change);
            return false;
        }
    }
    true
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Region {
    pub(super) size: u8,
    at: IVec2,
}

impl Region {
    fn around(cell: IVec3, size: u8) -> Self {
        Self { size, at: cell.xz() >> size }
    }

    /// Its least and its greatest cell, in x and z.
    pub(super) fn cells(self) -> [IVec2; 2] {
        [self.at << self.size, ((self.at + 1) << self.size) - 1]
    }
}

#[derive(Clone, Default)]
pub(super) struct Regions {
    pub(super) presences: std::sync::Arc<Table<KindId, Presence>>,
    /// Those of `SIZES` that an actor goes by.
    sizes: SmallVec<[u8; 3]>,
    vicinities: Shared<FxHashMap<Region, Vicinity>>,
    /// The regions that a new kind has come near, and the actors who have entered a region with something near it.
    pub(super) stirred: Vec<Region>,
    pub(super) arrivals: Vec<u32>,
    /// By object: whether it is an actor with nothing near, unless its region is `stirred`. That saves looking it up.
    secluded: Vec<bool>,
}

impl Regions {
    pub(super) fn new(content: &Content) -> Self {
        let presences: Table<KindId, _> =
            content.kinds.iter().map(|kind| Presence::of(content, kind)).collect();
        let is_used = |size: &u8| presences.iter().any(|it| it.size == Some(*size));
        let sizes = SIZES.into_iter().filter(is_used).collect();
        Self { presences: presences.into(), sizes, ..Self::default() }
    }

    #[inline]
    pub(super) fn vicinity(
        &self,
        index: u32,
        place: impl FnOnce() -> (KindId, IVec3),
    ) -> &Vicinity {
        let look_up = || {
            let (kind, cell) = place();
            self.vicinities.get(&Region::around(cell, self.presences[kind].size?))
        };
        if self.secluded.get(index as usize) == Some(&true) && self.stirred.is_empty() {
            debug_assert!(look_up().is_none());
            return &NOTHING;
        }
        look_up().unwrap_or(&NOTHING)
    }

    pub(super) fn set_secluded(&mut self, index: u32, is_secluded: bool) {
        let index = index as usize;
        if index >= self.secluded.len() {
            self.secluded.resize(index + 1, false);
        }
        self.secluded[index] = is_secluded;
    }

    /// Moves the object with this index from one cell to another. `None` is off the Stage.
    pub(super) fn shift(&mut self, kind: KindId, index: u32, cells: [Option<IVec3>; 2]) {
        let presence = &self.presences[kind];
        let counts = !presence.offers.is_empty() || presence.pushes_drives;
        let own_size = presence.size;
        for size in self.sizes.clone() {
            let [from, to] = cells.map(|cell| Some(Region::around(cell?, size)));
            if from == to {
                continue;
            }
            // Adding first keeps the regions that are near both from losing the kind for a moment.
            to.into_iter().filter(|_| counts).for_each(|to| self.count_around(to, kind, 1));
            from.into_iter().filter(|_| counts).for_each(|from| self.count_around(from, kind, -1));
            if own_size == Some(size) {
                let has_company = to.map(|to| self.vicinities.contains_key(&to));
                self.arrivals.extend((has_company == Some(true)).then_some(index));
                self.set_secluded(index, has_company == Some(false));
            }
        }
    }

    fn count_around(&mut self, centre: Region, kind: KindId, change: i32) {
        for offset in (0..9).map(|n| IVec2::new(n / 3 - 1, n % 3 - 1)) {
            let region = Region { at: centre.at + offset, ..centre };
            let vicinity = self.vicinities.entry(region).or_insert_with(|| NOTHING.clone());
            if !count(&mut vicinity.kinds, kind, change) {
                continue;
            }
            self.stirred.extend((change > 0).then_some(region));
            if vicinity.kinds.is_empty() {
                self.vicinities.remove(&region);
            } else {
                vicinity.sum_up(&self.presences, kind, change);
            }
        }
    }
}
