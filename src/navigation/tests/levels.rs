//! Ground baked from triangles.

use glam::BVec3;

use super::*;

fn blocks(blocks: &[(Vec3, Vec3)]) -> Level {
    const FACES: [[u32; 4]; 6] =
        [[2, 6, 7, 3], [0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
    let vertices = blocks.iter().flat_map(|&(min, max)| {
        (0..8).map(move |bits| {
            Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), max, min)
        })
    });
    let faces = (0..blocks.len() as u32)
        .flat_map(|block| FACES.map(|face| face.map(|corner| 8 * block + corner)));
    Level::new(vertices, faces.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]))
}

/// A yard with a deck 3 m above its east half, and stairs that rise to it along z = 0.
fn house() -> Level {
    let mut parts = vec![
        (vec3(-10.0, -0.2, -6.0), at(10.0, 6.0)),
        (vec3(0.0, 2.8, -6.0), vec3(10.0, 3.0, 6.0)),
    ];
    parts.extend((1..=15_u8).map(f32::from).map(|step| {
        let x = -4.5 + 0.3 * step;
        (at(x - 0.3, -1.0), vec3(x, 0.2 * step, 1.0))
    }));
    blocks(&parts)
}

/// The route with the points that a walker adds to keep to the floor.
fn on_floor(ground: &Ground, corners: &[Vec3]) -> Vec<Vec3> {
    let mut points = corners[..1].to_vec();
    for &corner in &corners[1..] {
        while let Some(bend) =
            ground.follow_floor(points[points.len() - 1], corner, RADIUS, &mut Hint::default())
        {
            points.push(bend);
        }
        points.push(corner);
    }
    points
}

const BELOW: Vec3 = vec3(5.0, 0.0, 3.0);
const ABOVE: Vec3 = vec3(5.0, 3.0, 3.0);

fn bake(layout: &Layout) -> Ground {
    on_level(layout, house()).unwrap()
}

#[test]
fn the_floor_above_is_reached_by_the_stairs() {
    let ground = bake(&Layout::default());
    let points = route(&ground, BELOW, ABOVE, 0.0, &[]).unwrap();
    assert_eq!(points.last(), Some(&ABOVE));
    assert!((19.0..23.0).contains(&length(&points)), "{points:?}");
    for leg in on_floor(&ground, &points).windows(2) {
        let middle = leg[0].midpoint(leg[1]);
        assert_near(ground.place(middle, 0.0, RADIUS, Access::new(&[])).unwrap(), middle, 0.3);
    }
    assert!(
        (length(&route(&ground, ABOVE, BELOW, 0.0, &[]).unwrap()) - length(&points)).abs() < 0.3
    );
}

#[test]
fn a_raised_target_is_reached_on_the_floor_beneath_it() {
    let ground = bake(&Layout::default());
    for floor in [BELOW, ABOVE] {
        let from = floor + Vec3::X;
        assert_eq!(route(&ground, from, floor + Vec3::Y / 2.0, 0.0, &[]), Ok(vec![from, floor]));
    }
}

#[test]
fn a_winding_stair_leads_up_four_storeys() {
    // Square steps round a well, 24 to the storey.
    let step = |index: u8| {
        let along = f32::from(index % 6);
        let sides = [(along, 0.0), (6.0, along), (6.0 - along, 6.0), (0.0, 6.0 - along)];
        let (x, z) = sides[usize::from(index / 6 % 4)];
        vec3(x, f32::from(index) / 8.0, z) * vec3(1.5, 1.0, 1.5)
    };
    let parts: Vec<_> = (0..=96)
        .map(|index| (step(index) - vec3(0.75, 0.2, 0.75), step(index) + at(0.75, 0.75)))
        .collect();
    let ground = on_level(&Layout::default(), blocks(&parts)).unwrap();
    for storey in 1..=4 {
        let points = route(&ground, step(0), step(24 * storey), 0.0, &[]).unwrap();
        assert_eq!(points.last(), Some(&step(24 * storey)));
        assert!((31.0..37.0).contains(&(length(&points) / f32::from(storey))), "{points:?}");
    }
}

#[test]
fn no_pillar_is_paved_over() {
    for seed in 0..20 {
        let mut rng = Rng(seed);
        let pillars: Vec<Vec3> = (0..=seed).map(|_| rng.point(2.5)).collect();
        let mut parts = vec![(vec3(-4.0, -0.2, -4.0), at(4.0, 4.0))];
        parts.extend(
            pillars.iter().map(|&pillar| (pillar - at(0.05, 0.05), pillar + vec3(0.05, 3.0, 0.05))),
        );
        let ground = on_level(&Layout::default(), blocks(&parts)).unwrap();
        assert!(
            pillars
                .iter()
                .all(|&pillar| ground.place(pillar, 0.15, RADIUS, Access::new(&[])).is_none()),
            "seed {seed}"
        );
        assert!(route(&ground, at(-3.3, -3.3), at(3.3, 3.3), 0.0, &[]).is_ok());
    }
}

#[test]
fn feet_do_not_sink_into_the_cracks_between_planks() {
    let mut parts = vec![(vec3(-3.0, -0.2, -3.0), at(3.0, 3.0))];
    parts.extend(
        (0..10_u8)
            .map(|n| f32::from(n) * 0.25)
            .map(|x| (vec3(x, 0.3, -2.0), vec3(x + 0.23, 0.35, 2.0))),
    );
    let ground = on_level(&Layout::default(), blocks(&parts)).unwrap();
    for x in (10..230_u8).map(|centimetres| f32::from(centimetres) / 100.0) {
        assert_near(
            ground.place(at(x, 0.0), 0.0, RADIUS, Access::FREE).unwrap(),
            vec3(x, 0.35, 0.0),
            0.05,
        );
    }
}

#[test]
fn a_tile_border_is_open_whatever_lies_on_the_storey_above() {
    // Tiles meet at x = 0. The cuts around props upstairs divide the edges of only one tile.
    let parts =
        [(vec3(-6.0, -0.2, 1.0), at(6.0, 20.0)), (vec3(-3.0, 2.8, 5.0), vec3(3.0, 3.0, 15.0))];
    let mut rng = Rng(1);
    let props =
        (0..12).map(|_| disc(vec3(rng.between(-1.5, 1.5), 3.0, rng.between(6.0, 14.0)), 0.2));
    let ground = with_props(on_level(&Layout::default(), blocks(&parts)).unwrap(), props);
    for z in (8..76_u8).map(|quarters| f32::from(quarters) / 4.0) {
        let ends = vec![at(-1.0, z), at(1.0, z)];
        assert_eq!(route(&ground, ends[0], ends[1], 0.0, &[]), Ok(ends));
    }
}

#[test]
fn floors_block_sight() {
    let ground = bake(&Layout::default());
    assert!(!ground.sees(BELOW + Vec3::Y, ABOVE + Vec3::Y, Access::new(&[])));
    assert!(ground.sees(BELOW + Vec3::Y, vec3(-8.0, 1.6, 3.0), Access::new(&[])));
}

#[test]
fn a_stick_climbs_the_stairs_and_stops_at_the_brink() {
    let ground = bake(&Layout::default());
    assert_near(steer(&ground, at(-6.0, 0.0), at(0.05, 0.0), 75, &[]), vec3(-2.25, 1.6, 0.0), 1e-3);
    assert_near(steer(&ground, at(-6.0, 0.0), at(0.05, 0.0), 500, &[]), vec3(9.7, 3.0, 0.0), 0.15);
}

#[test]
fn a_door_upstairs_shuts_off_only_that_floor() {
    let door = DoorBox { min: vec3(2.0, 3.0, -7.0), max: vec3(2.2, 5.0, 7.0) };
    let ground = bake(&Layout { doors: vec![door], ..Layout::default() });
    assert!(route(&ground, BELOW, ABOVE, 0.0, &[false]).is_ok());
    assert_eq!(route(&ground, BELOW, ABOVE, 5.0, &[true]), Err(Unreachable));
    assert_eq!(route(&ground, BELOW, at(-8.0, 3.0), 0.0, &[true]).unwrap().len(), 2);
}

#[test]
fn solids_block_their_own_floor_and_obstacles_and_bounds_every_floor() {
    let bare = bake(&Layout {
        bounds: Some(rect(-20.0, -4.0, 20.0, 20.0)),
        obstacles: vec![rect(7.0, -1.0, 8.0, 1.0)],
        ..Layout::default()
    });
    let ground = with_props(bare, [disc(ABOVE, 0.5)]);
    let is_free = |point| ground.place(point, 0.0, RADIUS, Access::new(&[true])).is_some();
    assert!(is_free(BELOW) && !is_free(ABOVE));
    for y in [0.0, 3.0] {
        assert!(
            !is_free(vec3(7.5, y, 0.0))
                && !is_free(vec3(5.0, y, -4.5))
                && is_free(vec3(5.0, y, -3.5))
        );
    }
    let end = *route(&ground, BELOW, ABOVE, 4.0, &[true]).unwrap().last().unwrap();
    assert!(end.y == 3.0 && end.distance(ABOVE) < 0.81, "{end}");
}

#[test]
fn a_bad_level_is_refused_with_its_cause() {
    let error = |level: Level| on_level(&Layout::default(), level).unwrap_err().to_string();
    let triangle = |size: f32| [Vec3::ZERO, Vec3::Z * size, Vec3::X * size];
    assert!(error(Level::new(triangle(f32::NAN), [[0, 1, 2]])).starts_with("vertex 1"));
    assert!(error(Level::new(triangle(9.0), [[0, 1, 3]])).contains("names vertex 3"));
    assert!(error(Level::new(triangle(9.0), [[0, 2, 1]])).starts_with("nothing is walkable"));
    assert!(error(Level::new(triangle(9.0), [])).starts_with("nothing is walkable"));
    assert!(error(Level::new(triangle(9000.0), [[0, 1, 2]])).contains("too large"));
    assert!(error(Level::new(triangle(1e30), [[0, 1, 2]])).contains("too large"));
    assert!(error(house().cell_size(0.0)).starts_with("the cell size is 0"));
}

#[test]
fn routes_through_random_levels_can_be_walked() {
    let mut walked = 0;
    for seed in 0..30 {
        let mut rng = Rng(seed);
        let mut parts = vec![(vec3(-8.0, -0.2, -8.0), at(8.0, 8.0))];
        for _ in 0..40 {
            let min = rng.point(7.0).with_y(rng.between(-3.0, 3.0).max(0.0));
            parts.push((min, min + rng.point(3.0).abs().with_y(rng.between(0.0, 0.9))));
        }
        let mut level = blocks(&parts).cell_size(0.15);
        for vertex in &mut level.vertices {
            vertex[0] += vertex[2] * (seed % 4) as f32 * 0.2;
        }
        let ground = on_level(&Layout::default(), level).unwrap();
        for _ in 0..20 {
            let [from, to] = [(); 2]
                .map(|()| ground.place(rng.point(8.0), 20.0, RADIUS, Access::new(&[])).unwrap());
            let Ok(points) = route(&ground, from, to, 0.0, &[]) else {
                continue;
            };
            for leg in points.windows(2) {
                let end = steer(&ground, leg[0], leg[1] - leg[0], 1, &[]);
                assert!(end.distance(leg[1]) < 0.5, "seed {seed}: {leg:?} ends at {end}");
            }
            walked += 1;
        }
    }
    assert!(walked > 200, "{walked}");
}

/// Rolling land of 120 m by 120 m, in squares of 4 m, and its height at any point.
fn hills(seed: u64) -> (Level, impl Fn(Vec3) -> f32) {
    const SIDE: u32 = 31;
    let mut rng = Rng(seed);
    let heights: Vec<f32> =
        (0..SIDE * SIDE).map(|n| rng.between(0.0, 1.5) + (n % SIDE) as f32).collect();
    let vertex = |n: u32| {
        vec3((n % SIDE) as f32 * 4.0 - 60.0, heights[n as usize], (n / SIDE) as f32 * 4.0 - 60.0)
    };
    let squares = (0..SIDE * (SIDE - 1)).filter(|n| n % SIDE != SIDE - 1);
    let level = Level::new(
        (0..SIDE * SIDE).map(vertex),
        squares.flat_map(|n| [[n, n + SIDE, n + 1], [n + 1, n + SIDE, n + SIDE + 1]]),
    );
    (level.cell_size(0.15), move |point: Vec3| {
        let (x, z) = ((point.x + 60.0) / 4.0, (point.z + 60.0) / 4.0);
        let corner = |dx: u32, dz: u32| heights[((z as u32 + dz) * SIDE + x as u32 + dx) as usize];
        let (u, v) = (x.fract(), z.fract());
        if u + v <= 1.0 {
            corner(0, 0) * (1.0 - u - v) + corner(1, 0) * u + corner(0, 1) * v
        } else {
            corner(1, 1) * (u + v - 1.0) + corner(0, 1) * (1.0 - u) + corner(1, 0) * (1.0 - v)
        }
    })
}

#[test]
fn over_tiled_hills_paths_are_as_short_as_on_flat_ground_and_feet_keep_to_the_triangles() {
    for seed in 0..3 {
        let ((mut level, height), mut rng) = (hills(seed), Rng(seed + 100));
        // Posts make the tiles take the way through voxels, in many regions.
        for post in (0..40)
            .map(|_| rng.point(58.0))
            .filter(|post| post.abs().max_element() > 50.0)
            .collect::<Vec<_>>()
        {
            let first = level.vertices.len() as u32;
            level.vertices.extend(
                [post, post + Vec3::Y * 50.0, post + Vec3::X * 0.2].map(|it| it.to_array()),
            );
            level.triangles.push([first, first + 1, first + 2]);
        }
        let walls = (0..60)
            .map(|_| (rng.point(38.0), rng.point(9.0).abs()))
            .map(|(a, b)| rect(a.x, a.z, a.x + b.x, a.z + b.z));
        let layout = Layout { obstacles: walls.collect(), ..Layout::default() };
        let [hilly, flat] =
            [on_level(&layout, level), Ground::new(&layout, None, &[RADIUS])].map(Result::unwrap);
        for _ in 0..25 {
            let [from, to] =
                [(); 2].map(|()| flat.nearest_ground(rng.point(48.0), RADIUS, Access::FREE));
            let found = route(&hilly, from.with_y(height(from)), to.with_y(height(to)), 0.0, &[]);
            let least = route(&flat, from, to, 0.0, &[]);
            assert_eq!(found.is_ok(), least.is_ok(), "seed {seed}: {from} to {to}");
            let (Ok(found), Ok(least)) = (found, least) else { continue };
            let from_above: Vec<_> = found.iter().map(|point| point.with_y(0.0)).collect();
            assert!((length(&from_above) - length(&least)).abs() < 0.02, "seed {seed}: {found:?}");
            for leg in on_floor(&hilly, &found).windows(2) {
                for feet in [0.25, 0.5, 0.75, 1.0].map(|share| leg[0].lerp(leg[1], share)) {
                    assert!((feet.y - height(feet)).abs() < 0.15, "seed {seed}: {feet}");
                }
            }
        }
    }
}

#[test]
fn a_slope_is_walked_at_any_cell_size_and_a_high_step_is_not() {
    for (cell_size, degrees) in
        [(0.05, 45.0), (0.2, 44.0), (0.5, 45.0), (1.0, 30.0), (0.3, 70.0_f32)]
    {
        let rise = 10.0 * libm::tanf(degrees.to_radians());
        let corners = [at(0.0, -4.0), at(0.0, 4.0), vec3(10.0, rise, 4.0), vec3(10.0, rise, -4.0)];
        let ramp = Level::new(corners, [[0, 1, 2], [0, 2, 3]])
            .cell_size(cell_size)
            .slope_degrees(degrees.max(45.0));
        let ground = on_level(&Layout::default(), ramp).unwrap();
        let [from, to] = [0.25, 0.75].map(|share| vec3(10.0, rise, 0.0) * share);
        assert!(
            route(&ground, from, to, 0.0, &[]).is_ok(),
            "{degrees} degrees in cells of {cell_size}"
        );
    }
    let kerb =
        blocks(&[(vec3(-5.0, -0.2, -5.0), at(5.0, 5.0)), (at(0.0, -5.0), vec3(5.0, 0.7, 5.0))]);
    let ground = on_level(&Layout::default(), kerb.slope_degrees(85.0)).unwrap();
    assert_eq!(route(&ground, at(-3.0, 0.0), vec3(3.0, 0.7, 0.0), 0.0, &[]), Err(Unreachable));
}

#[test]
fn a_level_whose_parts_and_props_have_changed_is_the_same_as_a_new_one() {
    // Small tiles, so that there are many borders.
    let level =
        std::sync::Arc::new(blocks(&[(vec3(-9.0, -0.2, -9.0), at(9.0, 9.0))]).cell_size(0.04));
    let baked = |parts: &[Option<LevelPart>], earlier: &[&BakedLevel]| {
        let baked =
            BakedLevel::with_parts(level.clone(), parts.iter().flatten(), 1, earlier).unwrap();
        baked.prepare(&[RADIUS], earlier).map(|()| std::sync::Arc::new(baked)).unwrap()
    };
    let (mut parts, mut rng, mut bent) = (vec![None; 6], Rng(7), 0);
    let mut ground = Ground::new(&Layout::default(), Some(baked(&parts, &[])), &[RADIUS]).unwrap();
    for round in 0..24 {
        let min = rng.point(12.0).with_y(-0.2);
        let max = min + rng.point(8.0).abs().with_y([0.2, 0.4, 3.0][round % 3]);
        parts[rng.between(0.0, 6.0) as usize] =
            (round % 5 < 4).then(|| LevelPart::new(blocks(&[(min, max)])));
        ground.set_level(baked(&parts, &[ground.level().unwrap()]));
        for _ in 0..8 {
            ground.change_props(&[(
                id(rng.between(0.0, 20.0) as u32),
                Some(disc(rng.point(10.0), 0.5)),
            )]);
        }
        if round % 4 == 3 {
            let mut new =
                Ground::new(&Layout::default(), Some(baked(&parts, &[])), &[RADIUS]).unwrap();
            new.change_props(&Vec::from_iter(
                ground.props().iter().map(|(id, it)| (*id, Some(*it))),
            ));
            assert!(ground.polygons(RADIUS, Access::FREE).eq(new.polygons(RADIUS, Access::FREE)));
            for (from, to) in [(); 30].map(|()| (rng.point(12.0), rng.point(12.0))) {
                // The number of nodes decides in which tick a walker sets off, so it must be the same too.
                let [a, b] = [&ground, &new].map(|ground| {
                    let (meter, mut out) = (Meter::new(u32::MAX, None), Route::default());
                    let access = Access::new(&[]).with_meter(Some(&meter));
                    (
                        ground.route(from, to, 1.0, RADIUS, access, &mut out),
                        out.corners,
                        meter.visited(),
                    )
                });
                assert_eq!(a, b, "in round {round}");
                bent += usize::from(a.1.len() > 1);
            }
        }
    }
    assert!(bent > 50, "{bent}");
}

#[test]
fn a_hint_never_changes_where_a_step_ends() {
    let (ground, access) = (bake(&Layout::default()), Access::new(&[]));
    let points = (0..150_u8)
        .map(f32::from)
        .map(|n| vec3(-9.0 + n * 0.12, [0.0, 3.0, 1.4][n as usize % 3], (n * 0.77) % 10.0 - 5.0));
    for from in points {
        let slide = |hint| ground.slide(from, at(0.3, 0.1), RADIUS, access, &mut Hint(hint));
        let ends: Vec<_> = (0..60).chain([u32::MAX]).map(slide).collect();
        assert!(ends.iter().all(|end| *end == ends[0]), "{from}: {ends:?}");
    }
}
