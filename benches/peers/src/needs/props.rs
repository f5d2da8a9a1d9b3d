//! The places of "smart objects": props that serve one need, for one person at a time. A person claims
//! the nearest free one in sight. The peers find it in this grid.

use std::ops::Range;

use glam::Vec3;

use super::rules::{Need, Person, Places};

pub const SIGHT: f32 = 8.0;
const PEOPLE_A_PROP: usize = 4;
/// With half this density, walks are so long that the props cannot keep up with the needs.
const SQUARE_METRES_A_PERSON: f32 = 1.0;
/// The needs of the props in turn. A need that rises faster has more of them.
const SHARES: [Need; 11] = [0, 1, 2, 3, 0, 1, 0, 2, 1, 0, 3];
/// A cell holds about one prop for each need.
const CELL: f32 = 4.0;
/// One who finds nothing free looks again after 0.4 s, as our actors do.
const TICKS_BETWEEN_LOOKS: u8 = 24;

/// Of the square that holds so many people.
pub fn side(people: usize) -> f32 {
    (people as f32 * SQUARE_METRES_A_PERSON).sqrt()
}

/// The same props every time.
pub fn scattered(people: usize) -> impl Iterator<Item = (Need, Vec3)> {
    let (mut random, side) = (fastrand::Rng::with_seed(3), side(people));
    let needs = SHARES.into_iter().cycle().take(people / PEOPLE_A_PROP);
    needs.map(move |need| (need, Vec3::new(side * random.f32(), 0.0, side * random.f32())))
}

#[derive(Debug)]
struct Prop {
    position: Vec3,
    is_free: bool,
}

/// A grid for each need. The props are sorted by cell, so a row of cells is one slice of them.
#[derive(Debug)]
pub struct Props {
    props: Vec<Prop>,
    /// Where each cell's props start, and then where the last one's end.
    starts: Vec<u32>,
    cells_a_side: usize,
}

#[derive(Default)]
pub struct Errand {
    destination: Vec3,
    prop: u32,
    need: Need,
    ticks_until_look: u8,
}

impl Props {
    pub fn new(people: usize) -> Self {
        let cells_a_side = (side(people) / CELL) as usize + 1;
        let mut grid = Self { props: Vec::new(), starts: Vec::new(), cells_a_side };
        let mut props: Vec<_> = scattered(people)
            .map(|(need, at)| (grid.cell(need, grid.line(at.x), grid.line(at.z)), at))
            .collect();
        props.sort_by_key(|(cell, _)| *cell);
        let cells = 0..=4 * cells_a_side * cells_a_side;
        grid.starts = cells.map(|cell| props.partition_point(|it| it.0 < cell) as u32).collect();
        grid.props = props.iter().map(|&(_, position)| Prop { position, is_free: true }).collect();
        grid
    }

    /// The column or the row that is nearest to a coordinate.
    fn line(&self, coordinate: f32) -> usize {
        ((coordinate / CELL) as usize).min(self.cells_a_side - 1)
    }

    fn cell(&self, need: Need, column: usize, row: usize) -> usize {
        (usize::from(need) * self.cells_a_side + row) * self.cells_a_side + column
    }

    fn in_row(&self, need: Need, [first, last]: [usize; 2], row: usize) -> Range<usize> {
        let [start, end] = [first, last + 1].map(|it| self.starts[self.cell(need, it, row)]);
        start as usize..end as usize
    }

    fn nearest_free(&self, need: Need, from: Vec3, within: f32) -> Option<usize> {
        let columns = [from.x - within, from.x + within].map(|x| self.line(x));
        let (mut nearest, mut least) = (None, within * within);
        for row in self.line(from.z - within)..=self.line(from.z + within) {
            for index in self.in_row(need, columns, row) {
                let prop = &self.props[index];
                let distance = prop.position.distance_squared(from);
                if prop.is_free && distance < least {
                    (nearest, least) = (Some(index), distance);
                }
            }
        }
        nearest
    }
}

impl Places for Props {
    type Errand = Errand;

    fn choose(&mut self, person: &Person, need: Need, errand: &mut Errand) -> bool {
        if errand.ticks_until_look > 0 {
            errand.ticks_until_look -= 1;
            return false;
        }
        // Most searches end in the cells next to the person's.
        let within = |metres| self.nearest_free(need, person.position, metres);
        let Some(index) = within(CELL).or_else(|| within(SIGHT)) else {
            errand.ticks_until_look = TICKS_BETWEEN_LOOKS;
            return false;
        };
        let prop = &mut self.props[index];
        prop.is_free = false;
        *errand =
            Errand { destination: prop.position, prop: index as u32, need, ticks_until_look: 0 };
        true
    }

    #[inline]
    fn destination(errand: &Errand) -> Vec3 {
        errand.destination
    }

    #[inline]
    fn finish(&mut self, person: &mut Person, errand: &Errand) {
        person.satisfy(errand.need);
        self.props[errand.prop as usize].is_free = true;
    }
}
