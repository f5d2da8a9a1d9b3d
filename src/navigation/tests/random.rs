//! Seeded random layouts, checked against plain geometry.

use glam::{DVec2, Vec3Swizzles};

use super::super::access::Mark;
use super::super::footprint::{Footprint, footprints};
use super::*;

const SEEDS: u64 = 120;

/// Odd seeds snap to whole metres, so that walls touch, line up and have no thickness.
fn scatter(seed: u64) -> (Layout, Ground, Vec<bool>, impl FnMut() -> Vec3) {
    let mut rng = Rng(seed);
    let snap = move |point: Vec3| if seed % 2 == 1 { point.round() } else { point };
    let mut block = || {
        let min = snap(rng.point(12.0));
        let size = at(rng.between(0.0, 9.0), rng.between(0.0, 1.2));
        (min, min + snap(if rng.between(0.0, 1.0) < 0.5 { size } else { size.zyx() }))
    };
    let layout = Layout {
        bounds: (!seed.is_multiple_of(3)).then_some(rect(-11.0, -11.0, 11.0, 11.0)),
        obstacles: (0..seed % 47).map(|_| block()).map(|(a, b)| rect(a.x, a.z, b.x, b.z)).collect(),
        doors: (0..5).map(|_| block()).map(|(min, max)| DoorBox { min, max }).collect(),
        ..Layout::default()
    };
    let props = [block(), block(), block()].map(|(a, b)| match seed % 4 {
        0 => Prop {
            shape: Shape::Box { size: (b - a) / 2.0, facing: a.normalize() },
            ..disc(a, 0.0)
        },
        _ => disc(a, (b - a).x / 4.1),
    });
    let ground = with_props(Ground::new(&layout, None, &[RADIUS]).unwrap(), props);
    let closed = (0..5).map(|_| rng.between(0.0, 1.0) < 0.5).collect();
    (layout, ground, closed, move || snap(rng.point(11.0)))
}

fn blockers(layout: &Layout, props: &Props, closed: &[bool]) -> Vec<Footprint> {
    let mut all = footprints(layout, props, None, 0.3);
    all.retain(
        |footprint| !matches!(footprint.mark, Some(Mark::Door(door)) if !closed[door as usize]),
    );
    all
}

/// Whether the line goes deeper than `depth` into any footprint.
fn cuts(blockers: &[Footprint], a: DVec2, b: DVec2, depth: f64) -> bool {
    blockers.iter().any(|footprint| {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for side in footprint.sides() {
            match (side.distance(a) + depth, side.distance(b) + depth) {
                (0.0.., 0.0..) => return false,
                (from @ 0.0.., to) => enters = enters.max(from / (from - to)),
                (from, to @ 0.0..) => leaves = leaves.min(from / (from - to)),
                _ => {}
            }
        }
        enters < leaves
    })
}

/// Dijkstra's search over every footprint's corners, with no mesh.
#[cfg(feature = "navmesh")]
fn shortest(layout: &Layout, blockers: &[Footprint], from: DVec2, to: DVec2) -> Option<f64> {
    let mut open = vec![(0.0, from), (f64::INFINITY, to)];
    for footprint in blockers {
        for (a, b) in footprint.sides().flat_map(|a| footprint.sides().map(move |b| (a, b))) {
            let offsets = -DVec2::new(a.distance(DVec2::ZERO), b.distance(DVec2::ZERO));
            let turn = a.normal.perp_dot(b.normal);
            let corner = (a.normal.perp() * offsets.y - b.normal.perp() * offsets.x) / turn;
            let is_corner =
                turn > 0.1 && footprint.sides().all(|side| side.distance(corner) < 1e-9);
            if is_corner && (layout.bounds.is_none() || corner.abs().max_element() <= 11.0) {
                open.push((f64::INFINITY, corner));
            }
        }
    }
    loop {
        let nearest = (0..open.len()).min_by(|&a, &b| open[a].0.total_cmp(&open[b].0))?;
        let (walked, here) = open.swap_remove(nearest);
        if here == to || walked.is_infinite() {
            return walked.is_finite().then_some(walked);
        }
        for (least, there) in &mut open {
            let length = walked + here.distance(*there);
            if length < *least && !cuts(blockers, here, *there, 1e-5) {
                *least = length;
            }
        }
    }
}

#[test]
#[cfg(feature = "navmesh")]
fn routes_are_clear_and_as_short_as_brute_force_finds() {
    let (mut bent, mut unreachable) = (0, 0);
    for seed in 0..SEEDS {
        let (layout, ground, closed, mut point) = scatter(seed);
        let blockers = blockers(&layout, ground.props(), &closed);
        let flat = |point: Vec3| point.xz().as_dvec2();
        for _ in 0..6 {
            // Points in a margin land on the very rim of the mesh, where searches go wrong.
            let [from, to] = [point(), point()]
                .map(|point| ground.nearest_ground(point, RADIUS, Access::new(&closed)));
            if [from, to].iter().any(|&end| cuts(&blockers, flat(end), flat(end), 1e-5)) {
                continue;
            }
            let found = route(&ground, from, to, 0.0, &closed);
            match (&found, shortest(&layout, &blockers, flat(from), flat(to))) {
                (Ok(points), Some(least)) => {
                    let excess = f64::from(length(points)) - least;
                    assert!(excess.abs() < 0.02, "seed {seed}: {points:?} is {excess} too long");
                    let clips = |leg: &[Vec3]| cuts(&blockers, flat(leg[0]), flat(leg[1]), 0.01);
                    assert!(!points.windows(2).any(clips), "seed {seed}: {points:?}");
                    bent += usize::from(points.len() > 2);
                }
                (Err(_), None) => unreachable += 1,
                (_, least) => panic!("seed {seed}: {from} to {to} gave {found:?}, not {least:?}"),
            }
        }
    }
    assert!(bent > 300 && unreachable > 10, "{bent} and {unreachable}");
}

#[test]
fn sliding_stays_clear_whatever_the_hint() {
    for seed in 0..SEEDS {
        let (layout, ground, closed, mut point) = scatter(seed);
        let blockers = blockers(&layout, ground.props(), &closed);
        let is_blocked = |at: Vec3| cuts(&blockers, at.xz().as_dvec2(), at.xz().as_dvec2(), 1e-3);
        let mut here = std::iter::repeat_with(&mut point).find(|&at| !is_blocked(at)).unwrap();
        let mut hint = Hint::default();
        for step in std::iter::repeat_with(point).take(20).flat_map(|way| [way / 50.0; 30]) {
            let next = ground.slide(here, step, RADIUS, Access::new(&closed), &mut hint);
            assert_eq!(
                next,
                ground.slide(here, step, RADIUS, Access::new(&closed), &mut Hint(u32::MAX))
            );
            assert!(
                !is_blocked(next) && next.distance(here) <= step.length() + 1e-3,
                "seed {seed}"
            );
            if !cuts(&blockers, here.xz().as_dvec2(), (here + step).xz().as_dvec2(), -1e-3)
                && next.abs().max_element() < 10.5
            {
                assert_near(next, here + step, 1e-4);
            }
            here = next;
        }
    }
}

#[test]
fn extreme_numbers_give_finite_answers() {
    let numbers =
        [0.0, 1e-40, 1e-4, 0.3, 0.6, 1.0, 7.0, 1e4, 1e7, 1e12, f32::MAX, f32::INFINITY, f32::NAN];
    let mut built = 0;
    for seed in 0..SEEDS * 4 {
        let mut rng = Rng(seed);
        let mut pick = |choices: f32| {
            let [x, y, z] = [(); 3].map(|()| {
                numbers[rng.between(0.0, choices) as usize].copysign(rng.between(-1.0, 1.0))
            });
            vec3(x, y, z)
        };
        let mut area = || Rect { min: pick(10.9).xz(), max: pick(10.9).xz() };
        let layout = Layout {
            bounds: seed.is_multiple_of(2).then(&mut area),
            obstacles: (0..seed % 5).map(|_| area()).collect(),
            areas: (0..seed % 2).map(|_| area()).collect(),
            doors: (0..seed % 4).map(|_| DoorBox { min: pick(10.9), max: pick(10.9) }).collect(),
            network: None,
        };
        let Ok(ground) = Ground::new(&layout, None, &[0.0, RADIUS, 50.0]) else {
            continue;
        };
        let ground = with_props(ground, (0..seed % 3).map(|_| disc(pick(10.9), pick(10.9).x)));
        built += 1;
        for _ in 0..30 {
            let (from, to, other) = (pick(12.9), pick(12.9), pick(12.9));
            let closed = [true, false];
            assert_eq!(
                ground.sees(from, to, Access::new(&closed)),
                ground.sees(from, to, Access::new(&closed[..1]))
            );
            assert!(
                ground.place(to, other.x, other.y, Access::new(&[])).is_none_or(Vec3::is_finite)
            );
            let slid = ground.slide(from, to, other.y, Access::new(&closed), &mut Hint::default());
            assert_eq!(slid.is_finite(), from.is_finite());
            let points = route(&ground, from, to.with_y(from.y), other.x, &closed);
            assert!(points.iter().flatten().all(|point| point.is_finite()));
        }
    }
    assert!(built > SEEDS);
}

#[test]
fn a_ground_that_has_changed_is_the_same_as_a_new_one() {
    for seed in 0..8 {
        let (layout, mut ground, closed, mut point) = scatter(5 * seed);
        let mut rng = Rng(seed);
        for round in 0..60 {
            let mut change = || {
                let prop = (rng.between(0.0, 1.0) < 0.7)
                    .then(|| disc(rng.point(20.0), rng.between(0.1, 0.9)));
                (id(rng.between(0.0, 150.0) as u32), prop)
            };
            ground.change_props(&[change(), change(), change()]);
            if round % 6 == 0 {
                let mut new = Ground::new(&layout, None, &[RADIUS]).unwrap();
                new.change_props(
                    &ground.props().iter().map(|(id, prop)| (*id, Some(*prop))).collect::<Vec<_>>(),
                );
                assert!(
                    ground.polygons(RADIUS, Access::FREE).eq(new.polygons(RADIUS, Access::FREE)),
                    "seed {seed}"
                );
                for (from, to) in [(); 6].map(|()| (point(), point())) {
                    assert_eq!(
                        route(&ground, from, to, 0.5, &closed),
                        route(&new, from, to, 0.5, &closed),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
#[cfg(feature = "navmesh")]
fn routes_over_costly_areas_are_nearly_as_cheap_as_a_fine_lattice_finds() {
    for seed in 0..12 {
        let mut rng = Rng(seed);
        let areas = (0..6)
            .map(|_| (rng.point(8.0), rng.point(9.0).abs()))
            .map(|(a, b)| rect(a.x, a.z, a.x + b.x, a.z + b.z));
        let layout = Layout {
            bounds: Some(rect(-10.0, -10.0, 10.0, 10.0)),
            areas: areas.collect(),
            ..Layout::default()
        };
        let (ground, costs) =
            (Ground::new(&layout, None, &[RADIUS]).unwrap(), [0.5_f32, 3.0, 0.7, 6.0, 1.0, 2.0]);
        let cost_of = |a: Vec3, b: Vec3| {
            let samples = (a.distance(b) * 20.0).ceil().max(1.0);
            let each_metre = |point| {
                layout
                    .areas
                    .iter()
                    .rposition(|area| area.contains(point))
                    .map_or(1.0, |at| costs[at])
            };
            // On a border, the cheaper side counts.
            let beside = (b - a).cross(Vec3::Y).normalize_or_zero() * 1e-3;
            let points = (0..samples as u32).map(|n| a.lerp(b, (n as f32 + 0.5) / samples));
            points.map(|it| each_metre(it + beside).min(each_metre(it - beside))).sum::<f32>()
                * a.distance(b)
                / samples
        };
        let (from, to, mut found) = (at(-10.0, -10.0), at(10.0, 10.0), Route::default());
        ground
            .route(from, to, 0.0, RADIUS, Access::new(&[]).with_costs(&costs), &mut found)
            .unwrap();
        found.corners.insert(0, from);
        let cost: f32 = found.corners.windows(2).map(|leg| cost_of(leg[0], leg[1])).sum();

        let mut open: Vec<_> = (0..21 * 21)
            .map(|n| (f32::INFINITY, at((n % 21) as f32 - 10.0, (n / 21) as f32 - 10.0)))
            .collect();
        open[0].0 = 0.0;
        let least = loop {
            let (paid, here) = open.swap_remove(
                (0..open.len()).min_by(|a, b| open[*a].0.total_cmp(&open[*b].0)).unwrap(),
            );
            if here == to {
                break paid;
            }
            let near = open.iter_mut().filter(|(_, there)| here.distance(*there) < 3.7);
            near.for_each(|(least, there)| *least = least.min(paid + cost_of(here, *there)));
        };
        assert!(cost < 1.04 * least, "seed {seed}: {cost} against {least}: {:?}", found.corners);
    }
}

#[test]
#[cfg(feature = "navmesh")]
fn a_flood_reaches_what_a_search_does_by_a_way_that_is_a_little_longer() {
    use super::super::flood::Flood;
    use super::super::ground::NavData;
    use super::super::off_mesh::MeshLocation;

    let (mut flooded, mut searched) = (0.0, 0.0);
    for seed in 0..SEEDS {
        let (_, ground, closed, mut point) = scatter(seed);
        let NavData::Mesh(mesh) = ground.nav_data(RADIUS) else { panic!("it has doors") };
        let access = Access::new(&closed);
        let mut spots = (0..12).filter_map(|_| {
            match ground.locate_on_mesh(mesh, point() + at(0.013, 0.017), access, None)? {
                MeshLocation::On(spot) => Some(spot),
                MeshLocation::Off(_) => None,
            }
        });
        let Some(from) = spots.next() else { continue };
        let flood = Flood::new(mesh, from, f32::MAX, access, usize::MAX);
        for to in spots {
            let length = flood.length_to(to);
            match route(&ground, from.at.as_vec3(), to.at.as_vec3(), 0.0, &closed) {
                Ok(points) => {
                    let least: f32 = points.windows(2).map(|it| it[0].distance(it[1])).sum();
                    assert!(length > least - 0.02, "seed {seed}: {length} m for {least} m");
                    if seed % 3 != 0 {
                        (flooded, searched) = (flooded + length, searched + least);
                    }
                }
                Err(_) => assert_eq!(length, f32::INFINITY, "seed {seed}"),
            }
        }
    }
    assert!(searched > 1000.0 && flooded < 1.3 * searched, "{flooded} m for {searched} m");
}
