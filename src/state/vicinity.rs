//! What there is in each region of the Stage that an actor would have to poll for: offers, and moods that push drives.
//! So content that is unused or far away costs nothing, and an actor sleeps until some comes near.
//!
//! An object counts in its own region and in the eight around it. Regions come in three sizes, and an actor goes by
//! the smallest that is as wide as its sight. A mood that is wider than the smallest counts in those of its own size.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use glam::{IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::counts::count;
use super::grid::{CELL_METRES, Category};
use crate::base::{KindId, LayerId, OfferId, Shared, Table};
use crate::content::{Content, Kind, TriggerReach};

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
    triggers: Option<TriggerReach>,
    /// One of `SIZES`, if it has a mood that pushes drives.
    mood_size: Option<u8>,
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
        let all = kind.offers.iter().map(|id| TriggerReach::of(&content.offers[*id], kind));
        let mood = kind.mood.as_ref().filter(|mood| !mood.drives.is_empty());
        Self {
            offers,
            triggers: all.flatten().reduce(TriggerReach::max),
            mood_size: mood.map(|mood| size_for(mood.radius)),
            size: kind.actor.then(|| size_for(kind.sight)),
        }
    }

    fn has_small_mood(&self) -> bool {
        self.mood_size == Some(SIZES[0])
    }
}

/// The smallest of `SIZES` that is as wide as this, with a margin for rounding.
fn size_for(metres: f32) -> u8 {
    let fits = |size: &u8| metres < 0.99 * CELL_METRES * (1 << size) as f32;
    SIZES.into_iter().find(fits).unwrap_or(SIZES[SIZES.len() - 1])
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
    pub(crate) triggers: Option<TriggerReach>,
    pub(super) has_small_mood: bool,
}

static NOTHING: Vicinity = Vicinity {
    kinds: Vec::new(),
    listed: Vec::new(),
    lists: Vec::new(),
    offerers: Category::Props,
    triggers: None,
    has_small_mood: false,
};

impl Vicinity {
    /// The longest range comes first.
    pub(crate) fn offers(&self, list: OfferList) -> &[OfferId] {
        self.lists.iter().find(|(known, _)| *known == list).map_or(&[], |(_, offers)| offers)
    }

    /// Call when this kind has come or gone.
    fn sum_up(&mut self, presences: &Table<KindId, Presence>, kind: KindId, change: i32) {
        let present = self.kinds.iter().map(|(kind, _)| &presences[*kind]);
        self.triggers = present.clone().filter_map(|it| it.triggers).reduce(TriggerReach::max);
        self.has_small_mood = present.clone().any(Presence::has_small_mood);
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Region {
    pub(super) size: u8,
    at: IVec2,
}

impl Region {
    fn around(cell: IVec3, size: u8) -> Self {
        Self { size, at: cell.xz() >> size }
    }

    /// It, and the eight around it.
    fn with_neighbours(self) -> impl Iterator<Item = Self> {
        (0..9).map(move |n| Self { at: self.at + IVec2::new(n / 3 - 1, n % 3 - 1), ..self })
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
    /// How many moods that are not small are in or next to each region of their size.
    wide_moods: Shared<FxHashMap<Region, u32>>,
    /// The regions that the first of those has come near. That concerns actors of any sight.
    pub(super) newly_in_mood: Vec<Region>,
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
        let counts = !presence.offers.is_empty() || presence.has_small_mood();
        let own_size = presence.size;
        if let Some(size) = presence.mood_size.filter(|size| *size > SIZES[0]) {
            self.shift_wide_mood(cells.map(|cell| Some(Region::around(cell?, size))));
        }
        let [was_in, is_in] = cells.map(|cell| Some(Region::around(cell?, SIZES[1])));
        if own_size.is_some()
            && was_in != is_in
            && cells[1].is_some_and(|it| self.is_near_wide_mood(it))
        {
            self.arrivals.push(index);
        }
        for size in self.sizes.clone() {
            let [from, to] = cells.map(|cell| Some(Region::around(cell?, size)));
            if from == to {
                continue;
            }
            // Adding first keeps the regions that are near both from losing the kind for a moment.
            to.into_iter().filter(|_| counts).for_each(|to| self.count_around(to, kind, 1));
            from.into_iter().filter(|_| counts).for_each(|from| self.count_around(from, kind, -1));
            if own_size == Some(size) {
                let is_near_something = to.is_some_and(|to| self.vicinities.contains_key(&to));
                self.arrivals.extend(is_near_something.then_some(index));
                self.set_secluded(index, to.is_some() && !is_near_something);
            }
        }
    }

    pub(super) fn is_near_wide_mood(&self, cell: IVec3) -> bool {
        let is_near = |size: &u8| self.wide_moods.contains_key(&Region::around(cell, *size));
        !self.wide_moods.is_empty() && SIZES[1..].iter().any(is_near)
    }

    fn shift_wide_mood(&mut self, [from, to]: [Option<Region>; 2]) {
        if from == to {
            return;
        }
        for region in to.into_iter().flat_map(Region::with_neighbours) {
            let count = self.wide_moods.entry(region).or_default();
            *count += 1;
            self.newly_in_mood.extend((*count == 1).then_some(region));
        }
        for region in from.into_iter().flat_map(Region::with_neighbours) {
            if let Entry::Occupied(mut count) = self.wide_moods.entry(region) {
                *count.get_mut() -= 1;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        }
    }

    fn count_around(&mut self, centre: Region, kind: KindId, change: i32) {
        for region in centre.with_neighbours() {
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
