//! The classic scenes of crowd simulation, beside DetourCrowd: the time to clear, the overlap and the cost.

use std::f32::consts::TAU;

use drama_princess::{Command, ObjectId, Stage};
use glam::{Vec3, Vec3Swizzles, vec3};

use crate::detour_crowd::DetourCrowd;
use crate::levels::{Geometry, RADIUS};
use crate::ours::{self, TICK};
use crate::{Fallible, print_ratio, timed};

pub const SPEED: f32 = 1.4;
/// A walker has cleared the scene once it has been this near to its goal.
const ARRIVED: f32 = 1.0;
const TIME_LIMIT: f64 = 300.0;

pub struct Scene {
    pub level: Geometry,
    /// Each walker's start and goal.
    pub trips: Vec<[Vec3; 2]>,
}

pub trait Contender: Sized {
    fn start(scene: &Scene) -> Fallible<Self>;
    fn tick(&mut self, seconds: f64) -> Fallible<()>;
    fn position(&self, walker: usize) -> Fallible<Vec3>;
}

struct Ours(Stage, Vec<ObjectId>);

impl Contender for Ours {
    fn start(scene: &Scene) -> Fallible<Self> {
        let (mut stage, mut walkers) =
            (ours::ready(&ours::library(&scene.level, "")?)?, Vec::new());
        for (number, &[from, to]) in scene.trips.iter().enumerate() {
            walkers.push(stage.spawn(format!("walker-{number}"), "walker", from)?);
            stage.send(Command::go_to(walkers[number], to.to_array()));
        }
        Ok(Self(stage, walkers))
    }

    fn tick(&mut self, seconds: f64) -> Fallible<()> {
        Ok(self.0.tick(seconds)?)
    }

    fn position(&self, walker: usize) -> Fallible<Vec3> {
        Ok(self.0.actor(self.1[walker])?.position().into())
    }
}

/// Points in ranks across z = 0. The first rank is at `x`, and each next one `step` farther.
fn ranks(count: u16, abreast: u16, x: f32, step: f32, gap: f32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |n| {
        let file = f32::from(n % abreast) - f32::from(abreast - 1) / 2.0;
        vec3(x + f32::from(n / abreast) * step, 0.0, file * gap)
    })
}

impl Scene {
    fn circle(count: u16, radius: f32) -> Self {
        let start = |n: u16| {
            let (z, x) = libm::sincosf(f32::from(n) * TAU / f32::from(count));
            vec3(x, 0.0, z) * radius
        };
        let level = Geometry::floor(&format!("circle of {count}"), &[[-30.0, -30.0, 30.0, 30.0]]);
        Self { level, trips: (0..count).map(start).map(|at| [at, -at]).collect() }
    }

    /// Two halls, and a way of this width and length between them.
    fn halls(name: &str, width: f32, length: f32) -> Geometry {
        let (x, z) = (length / 2.0, width / 2.0);
        Geometry::floor(
            name,
            &[[-x - 24.0, -12.0, -x, 12.0], [x, -12.0, x + 24.0, 12.0], [-x, -z, x, z]],
        )
    }

    fn streams() -> Self {
        let east = || ranks(50, 5, -6.0, -0.8, 0.75).zip(ranks(50, 10, 38.0, -1.5, 1.5));
        let trips = east().map(|(a, b)| [a, b]).chain(east().map(|(a, b)| [-a, -b])).collect();
        Self { level: Self::halls("streams of 50 in a 4 m corridor", 4.0, 40.0), trips }
    }

    fn bottleneck(width: f32) -> Self {
        let trips = ranks(100, 10, -2.0, -0.9, 0.9).zip(ranks(100, 10, 22.0, -1.5, 1.5));
        let level = Self::halls(&format!("100 through a {width} m door"), width, 0.4);
        Self { level, trips: trips.map(|(a, b)| [a, b]).collect() }
    }
}

#[derive(Default)]
struct Figures {
    seconds: f64,
    late: usize,
    /// The most by which two bodies overlapped, in metres.
    overlap: f32,
    microseconds_per_actor_tick: f64,
}

fn measure<C: Contender>(scene: &Scene) -> Fallible<Figures> {
    let (mut contender, count) = (C::start(scene)?, scene.trips.len());
    let (mut figures, mut cost) = (Figures::default(), 0.0);
    let mut late: Vec<_> = (0..count).collect();
    while !late.is_empty() && figures.seconds < TIME_LIMIT {
        cost += timed(|| contender.tick(TICK))?.0;
        figures.seconds += TICK;
        let places =
            (0..count).map(|n| Ok(contender.position(n)?.xz())).collect::<Fallible<Vec<_>>>()?;
        late.retain(|n| places[*n].distance(scene.trips[*n][1].xz()) > ARRIVED);
        for (n, at) in places.iter().enumerate() {
            let overlaps = places[..n].iter().map(|other| 2.0 * RADIUS - at.distance(*other));
            figures.overlap = overlaps.fold(figures.overlap, f32::max);
        }
    }
    let microseconds_per_actor_tick = cost * 1e6 / (count as f64 * figures.seconds / TICK);
    Ok(Figures { late: late.len(), microseconds_per_actor_tick, ..figures })
}

pub fn run() -> Fallible<()> {
    let circles = [Scene::circle(30, 8.0), Scene::circle(100, 20.0)];
    for scene in circles.into_iter().chain([
        Scene::streams(),
        Scene::bottleneck(1.2),
        Scene::bottleneck(2.0),
    ]) {
        let both = [measure::<Ours>(&scene)?, measure::<DetourCrowd>(&scene)?];
        let [ours, theirs] = &both;
        println!("{}", scene.level.name);
        print_ratio("time to clear / Detour's", [ours.seconds, theirs.seconds], "s", Some(1.25));
        print_ratio(
            "cost / Detour's",
            both.each_ref().map(|it| it.microseconds_per_actor_tick),
            "µs",
            Some(1.0),
        );
        println!("  overlap {:.3} m, and {:.3} m in Detour", ours.overlap, theirs.overlap);
        if ours.late + theirs.late > 0 {
            println!("  {} never arrived, and {} in Detour", ours.late, theirs.late);
        }
    }
    Ok(())
}
