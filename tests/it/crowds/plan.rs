//! A floor plan with its cast, and a seeded generator of them.

use std::fmt::Write;

use drama_princess::{Game, Level, Library, Stage};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

pub const RADIUS: f32 = 0.3;

/// A piece of floor: its least and greatest x and z, and its height at each end in x.
#[derive(Clone, Copy)]
pub struct Slab(pub [f32; 4], pub [f32; 2]);

impl Slab {
    pub fn flat(x0: f32, z0: f32, x1: f32, z1: f32) -> Self {
        Self([x0.min(x1), z0.min(z1), x0.max(x1), z0.max(z1)], [0.0; 2])
    }

    pub fn contains(&self, x: f32, z: f32) -> bool {
        let [x0, z0, x1, z1] = self.0;
        (x0..=x1).contains(&x) && (z0..=z1).contains(&z)
    }

    fn middle(&self) -> [f32; 3] {
        let ([x0, z0, x1, z1], [y0, y1]) = (self.0, self.1);
        [x0.midpoint(x1), y0.midpoint(y1), z0.midpoint(z1)]
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Role {
    Walker([f32; 3]),
    /// A player steers it to the point.
    Stick([f32; 3]),
    Idler,
    Sitter,
    /// Of the member with this index, which is below 3.
    Follower(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub role: Role,
    pub at: [f32; 3],
    pub scale: f32,
}

impl Member {
    pub fn new(role: Role, x: f32, z: f32) -> Self {
        Self { role, at: [x, 0.0, z], scale: 1.0 }
    }

    pub fn walker(from: (f32, f32), to: (f32, f32)) -> Self {
        Self::new(Role::Walker([to.0, 0.0, to.1]), from.0, from.1)
    }
}

#[derive(Clone, Default)]
pub struct Plan {
    /// All else is wall.
    pub floor: Vec<Slab>,
    pub cast: Vec<Member>,
}

impl Plan {
    /// Two square halls, west and east, and a way between them along z = 0.
    pub fn halls(
        width: f32,
        length: f32,
        size: f32,
        cast: impl IntoIterator<Item = Member>,
    ) -> Self {
        let (x, z) = (length / 2.0, size / 2.0);
        let floor = vec![
            Slab::flat(-x - size, -z, -x, z),
            Slab::flat(x, -z, x + size, z),
            Slab::flat(-x, -width / 2.0, x, width / 2.0),
        ];
        Self { floor, cast: cast.into_iter().collect() }
    }

    /// Two to six rooms in one or two rows, joined by doors, corridors and, in every fourth plan, stairs.
    pub fn generated(seed: u64) -> Self {
        let dice = &mut Pcg32::new(seed, 7);
        let (columns, rows) = (dice.random_range(2..=3), dice.random_range(1..=2));
        let has_stairs = seed % 4 == 3;
        // Baking rounds a level's walls to its cells.
        let slack = if has_stairs { 0.4 } else { 0.0 };
        let largest = if dice.random_bool(0.4) { 1.3 } else { 1.0 };
        let width = |dice: &mut Pcg32| {
            2.0 * RADIUS * largest + 0.1 + slack + 1.6 * libm::powf(dice.random(), 2.0)
        };
        let length = |dice: &mut Pcg32| match dice.random_bool(0.5) {
            true => dice.random_range(0.2..0.6) + slack,
            false => dice.random_range(2.0..8.0_f32),
        };
        let (depth, between_rows) = (dice.random_range(6.0..9.0_f32), length(dice));
        let (mut rooms, mut ways, mut x, mut y) = (Vec::<Slab>::new(), Vec::new(), 0.0, 0.0);
        for column in 0..columns {
            let (gap, breadth) =
                (if column > 0 { length(dice) } else { 0.0 }, dice.random_range(5.0..9.0));
            let heights = [y, y + if has_stairs && gap > 2.0 { 0.4 * gap } else { 0.0 }];
            let (west, east) = (x + gap, x + gap + breadth);
            for row in 0..rows {
                let south = row as f32 * (depth + between_rows);
                if column > 0 && (row == 0 || dice.random_bool(0.6)) {
                    let (z, half) =
                        (south + dice.random_range(1.5..depth - 1.5), width(dice) / 2.0);
                    let bend = south + dice.random_range(1.5..depth - 1.5);
                    if gap > 4.0 && !has_stairs && dice.random_bool(0.5) {
                        let middle = x.midpoint(west);
                        ways.push(Slab::flat(x, z - half, middle + half, z + half));
                        ways.push(Slab::flat(middle - half, z, middle + half, bend));
                        ways.push(Slab::flat(middle - half, bend - half, west, bend + half));
                    } else {
                        ways.push(Slab([x, z - half, west, z + half], heights));
                    }
                }
                if row > 0 {
                    let (x, half) = (dice.random_range(west + 1.5..east - 1.5), width(dice) / 2.0);
                    ways.push(Slab(
                        [x - half, south - between_rows, x + half, south],
                        [heights[1]; 2],
                    ));
                }
                rooms.push(Slab([west, south, east, south + depth], [heights[1]; 2]));
            }
            (x, y) = (east, heights[1]);
        }
        let (half, dead_length) = (width(dice) / 2.0, dice.random_range(2.0..6.0_f32));
        let dead_end = Slab::flat(2.5 - half, -dead_length, 2.5 + half, 0.0);
        let cast = cast(dice, &rooms, &ways, dead_end, largest);
        Self { floor: [rooms, ways, vec![dead_end]].concat(), cast }
    }

    pub fn has_stairs(&self) -> bool {
        self.floor.iter().any(|slab| slab.1 != [0.0; 2])
    }

    /// The cast are named `a0`, `a1` and so on.
    pub fn world(&self) -> String {
        let mut text = "[kind.person]\nactor = true\nreflexes = false
            [behaviour.sit]\nstay = [{ play = 'sit', for = 1e5 }]
            "
        .to_owned();
        for n in 0..self.cast.len().min(3) {
            writeln!(text, "[behaviour.follow_{n}]\nstay = [{{ follow = 'a{n}', for = 1e5 }}]")
                .unwrap();
        }
        text += "[scene]\nspawn = [";
        for (n, Member { at, scale, .. }) in self.cast.iter().enumerate() {
            write!(text, "{{ name = 'a{n}', kind = 'person', at = {at:?}, scale = {scale:?} }},")
                .unwrap();
        }
        text + "]\n"
            + &if self.has_stairs() || self.floor.is_empty() { String::new() } else { self.walls() }
    }

    fn walls(&self) -> String {
        let lines = |axis: usize| {
            let mut lines: Vec<_> =
                self.floor.iter().flat_map(|it| [it.0[axis], it.0[axis + 2]]).collect();
            lines.sort_by(f32::total_cmp);
            lines.dedup();
            [vec![lines[0] - 1.0], lines.clone(), vec![lines[lines.len() - 1] + 1.0]].concat()
        };
        let (xs, zs) = (lines(0), lines(1));
        let (min, max) = ([xs[0], zs[0]], [xs[xs.len() - 1], zs[zs.len() - 1]]);
        let mut text = format!("bounds = {{ min = {min:?}, max = {max:?} }}\nobstacles = [");
        for z in zs.windows(2) {
            let is_wall = |x: &&[f32]| !self.is_floor(x[0].midpoint(x[1]), z[0].midpoint(z[1]));
            let cells: Vec<_> = xs.windows(2).filter(is_wall).collect();
            for run in cells.chunk_by(|a, b| a[1] == b[0]) {
                let (min, max) = ([run[0][0], z[0]], [run[run.len() - 1][1], z[1]]);
                write!(text, "{{ min = {min:?}, max = {max:?} }},").unwrap();
            }
        }
        text + "]\n"
    }

    pub fn is_floor(&self, x: f32, z: f32) -> bool {
        self.floor.is_empty() || self.floor.iter().any(|slab| slab.contains(x, z))
    }

    pub fn stage(&self) -> Stage {
        let mut game = Game::new();
        if self.has_stairs() {
            let steps = self.floor.iter().flat_map(|&Slab([x0, z0, x1, z1], [y0, y1])| {
                let count = ((y1 - y0).abs() / 0.15).ceil().max(1.0);
                (0..count as u32).flat_map(move |n| {
                    let [a, b] = [n, n + 1].map(|n| x0 + (x1 - x0) * n as f32 / count);
                    let y = y0 + (y1 - y0) * (n as f32 + 0.5) / count;
                    [[a, y, z0], [a, y, z1], [b, y, z1], [b, y, z0]]
                })
            });
            let corners: Vec<_> = steps.collect();
            let quads = (0..corners.len() as u32).step_by(4);
            let triangles = quads.flat_map(|n| [[n, n + 1, n + 2], [n, n + 2, n + 3]]);
            game = game.level(Level::new(corners, triangles));
        }
        Stage::with_game(&Library::from_text(&self.world()).unwrap(), 0, game).unwrap()
    }
}

/// Walkers between spots in the rooms, and some who are in their way.
fn cast(
    dice: &mut Pcg32,
    rooms: &[Slab],
    ways: &[Slab],
    dead_end: Slab,
    largest: f32,
) -> Vec<Member> {
    let along = |from: f32, to: f32| {
        (0..).map(move |n| from + 1.6 + 1.2 * n as f32).take_while(move |it| *it < to - 1.6)
    };
    let mut starts: Vec<_> = (rooms.iter())
        .flat_map(|&Slab([x0, z0, x1, z1], [y, _])| {
            along(x0, x1).flat_map(move |x| along(z0, z1).map(move |z| [x, y, z]))
        })
        .collect();
    starts.shuffle(dice);
    let mut cast = Vec::new();
    let mut add = |dice: &mut Pcg32, role, at| {
        let scale = if largest > 1.0 { [0.6, 1.0, largest][dice.random_range(0..3)] } else { 1.0 };
        cast.push(Member { role, at, scale });
    };
    let sitters = starts.split_off(starts.len() - dice.random_range(0..=2));
    let mut ends = starts.clone();
    ends.shuffle(dice);
    let walkers = dice.random_range(3..=(starts.len() - 4).clamp(3, 30));
    let far_end = [2.5, 0.0, dead_end.0[1] + 1.0];
    for n in 0..walkers {
        let (start, end) = (starts.pop().unwrap(), ends.pop().unwrap());
        match n {
            1 if dice.random_bool(0.4) => add(dice, Role::Stick(end), start),
            2 if dice.random_bool(0.5) => add(dice, Role::Walker(far_end), start),
            _ => add(dice, Role::Walker(end), start),
        }
    }
    for at in starts.into_iter().take(dice.random_range(0..=3)) {
        let leader = dice.random_range(0..3);
        add(dice, Role::Follower(leader), at);
    }
    sitters.into_iter().for_each(|at| add(dice, Role::Sitter, at));
    match dice.random_range(0..3) {
        0 => add(dice, Role::Idler, far_end),
        1 => add(dice, Role::Walker(ends[0]), far_end),
        _ => {}
    }
    let mut last = [f32::MAX; 3];
    for at in ways.iter().map(Slab::middle) {
        if dice.random_bool(0.4) && (at[0] - last[0]).abs() + (at[2] - last[2]).abs() > 1.5 {
            add(dice, Role::Idler, at);
            last = at;
        }
    }
    cast
}
