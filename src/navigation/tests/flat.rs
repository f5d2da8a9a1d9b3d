//! Ground without a level.

use super::*;

fn yard(obstacles: &[Rect]) -> Layout {
    Layout {
        bounds: Some(rect(-20.0, -20.0, 20.0, 20.0)),
        obstacles: obstacles.to_vec(),
        ..Layout::default()
    }
}

fn wall() -> Layout {
    yard(&[rect(-0.5, -6.0, 0.5, 6.0)])
}

fn pen() -> Layout {
    yard(&[
        rect(4.0, -3.0, 10.0, -2.0),
        rect(4.0, 2.0, 10.0, 3.0),
        rect(4.0, -3.0, 5.0, 3.0),
        rect(9.0, -3.0, 10.0, 3.0),
    ])
}

/// A wall right across the yard, with doors at z = 0 and z = 10.
fn two_rooms() -> Layout {
    let door = |z: f32| DoorBox { min: vec3(-0.1, 0.0, z - 1.0), max: vec3(0.1, 2.0, z + 1.0) };
    Layout {
        doors: vec![door(0.0), door(10.0)],
        ..yard(&[
            rect(-0.1, -20.0, 0.1, -1.0),
            rect(-0.1, 1.0, 0.1, 9.0),
            rect(-0.1, 11.0, 0.1, 20.0),
        ])
    }
}

fn build(layout: &Layout) -> Ground {
    Ground::new(layout, None, &[RADIUS]).unwrap()
}

#[test]
fn open_ground_is_straight_at_any_height() {
    let ground = build(&Layout::default());
    let (from, to) = (vec3(0.0, 7.0, 0.0), vec3(1e20, -3.0, 5.0));
    assert!(ground.is_open() && ground.sees(from, to, Access::new(&[])));
    assert_eq!(route(&ground, from, to, 0.0, &[]), Ok(vec![from, to]));
    assert_eq!(steer(&ground, from, Vec3::X, 2, &[]), vec3(2.0, 7.0, 0.0));
}

#[test]
fn bounds_hold() {
    for ground in [build(&yard(&[])), build(&wall())] {
        let from = at(15.0, 0.0);
        assert_eq!(route(&ground, from, at(21.0, 0.0), 0.5, &[]), Err(Unreachable));
        assert_near(route(&ground, from, at(21.0, 0.0), 1.5, &[]).unwrap()[1], at(20.0, 0.0), 1e-3);
        assert_near(steer(&ground, from, at(0.1, 0.05), 100, &[]), at(20.0, 5.0), 1e-3);
    }
}

#[test]
#[cfg(feature = "navmesh")]
fn a_wall_is_walked_around() {
    let points = route(&build(&wall()), at(-5.0, 0.0), at(5.0, 0.0), 0.0, &[]).unwrap();
    assert!((16.5..16.7).contains(&length(&points)), "{points:?}");
    assert_eq!(points.last(), Some(&at(5.0, 0.0)));
}

#[test]
#[cfg(not(feature = "navmesh"))]
fn without_the_feature_routes_are_straight_and_levels_are_refused() {
    let ground = build(&wall());
    assert_eq!(route(&ground, at(-5.0, 0.0), at(5.0, 0.0), 0.0, &[]), Err(Unreachable));
    assert_eq!(length(&route(&ground, at(-5.0, 7.0), at(5.0, 7.0), 0.0, &[]).unwrap()), 10.0);
    let level = Level::new([[0.0; 3]], []);
    let error = on_level(&wall(), level).unwrap_err();
    assert!(error.to_string().contains("`navmesh`"));
}

#[test]
fn a_pen_is_unreachable_and_its_wall_is_not_reached_through() {
    let ground = build(&pen());
    assert_eq!(route(&ground, at(-5.0, 0.0), at(7.0, 0.0), 5.0, &[]), Err(Unreachable));
    assert_eq!(route(&ground, at(-5.0, 0.0), at(5.01, 0.0), 5.0, &[]), Err(Unreachable));
    assert!(route(&ground, at(6.0, 1.0), at(7.0, 0.0), 0.0, &[]).is_ok());
}

#[test]
#[cfg(feature = "navmesh")]
fn ground_without_bounds_goes_on_far_from_its_obstacles() {
    let ground = build(&Layout { bounds: None, ..wall() });
    let points = route(&ground, at(-5.0, 0.0), at(900_000.0, 0.0), 0.0, &[]).unwrap();
    assert!((900_008.0..900_009.0).contains(&length(&points)), "{points:?}");
    assert_eq!(steer(&ground, at(5e4, -7e4), Vec3::X, 3, &[]), at(5e4 + 3.0, -7e4));
}

#[test]
#[cfg(feature = "navmesh")]
fn a_closed_door_is_walked_around_until_all_are_closed() {
    let ground = build(&two_rooms());
    let walk = |closed: &[bool]| {
        route(&ground, at(-5.0, 0.0), at(5.0, 0.0), 0.0, closed).map(|points| length(&points))
    };
    assert_eq!(walk(&[false, true]), Ok(10.0));
    assert!((21.0..22.0).contains(&walk(&[true, false]).unwrap()));
    assert_eq!(walk(&[true, true]), Err(Unreachable));
}

#[test]
fn a_door_blocks_sight_and_steps_only_while_closed() {
    let ground = build(&two_rooms());
    let sees = |y, closed: &[bool]| {
        ground.sees(vec3(-5.0, y, 0.0), vec3(5.0, y, 0.0), Access::new(closed))
    };
    assert!(sees(1.6, &[false]) && !sees(1.6, &[true]) && sees(2.5, &[true]));
    assert_near(steer(&ground, at(-1.0, 0.0), at(0.1, 0.0), 20, &[false]), at(1.0, 0.0), 1e-4);
    assert_near(steer(&ground, at(-1.0, 0.0), at(0.1, 0.0), 20, &[true]), at(-0.4, 0.0), 1e-4);
    assert_near(steer(&ground, at(0.05, 0.0), at(-0.1, 0.0), 2, &[true]), at(0.25, 0.0), 1e-4);
}

#[test]
fn a_stick_slides_along_a_wall_and_rests_in_a_corner() {
    let along = steer(&build(&wall()), at(-1.0, 0.0), at(0.02, 0.02), 200, &[]);
    assert_near(along, at(-0.8, 4.0), 1e-3);
    let past = steer(&build(&wall()), at(-1.0, 0.0), at(0.02, 0.02), 500, &[]);
    assert!(past.x > 1.0 && past.z > 9.9, "{past}");
    assert_near(steer(&build(&pen()), at(7.0, 0.0), at(0.03, 0.02), 300, &[]), at(8.7, 1.7), 1e-4);
}

#[test]
fn a_solid_prop_is_reached_on_the_near_side_and_hides_nothing() {
    let ground = with_props(build(&Layout::default()), [disc(Vec3::ZERO, 0.5)]);
    for from in [at(5.0, 0.0), at(-5.0, 0.0), at(0.0, 5.0), at(3.0, -3.0)] {
        assert_near(
            route(&ground, from, Vec3::ZERO, 1.0, &[true]).unwrap()[1],
            from.normalize() * 0.8,
            0.01,
        );
        assert_eq!(route(&ground, from, Vec3::ZERO, 0.5, &[true]), Err(Unreachable));
        assert!(ground.sees(from, -from, Access::new(&[true])));
    }
}

#[test]
fn a_start_in_the_margin_steps_out_first() {
    let points = route(&build(&wall()), at(-0.55, 0.0), at(-5.0, 0.0), 0.0, &[]).unwrap();
    assert_eq!(points[1..], [at(-0.8, 0.0), at(-5.0, 0.0)]);
}

#[test]
fn a_raised_target_is_reached_beneath_it_unless_it_is_a_storey_up() {
    let ground = build(&wall());
    let end = |y| route(&ground, at(5.0, 0.0), vec3(9.0, y, 0.0), 4.0, &[]).map(|points| points[1]);
    assert_eq!((end(0.5), end(3.0)), (Ok(at(9.0, 0.0)), Err(Unreachable)));
}

#[test]
fn a_wide_actor_does_not_fit_where_a_slim_one_does() {
    let ground = Ground::new(&two_rooms(), None, &[0.3, 1.1]).unwrap();
    let passes =
        |radius| ground.reachable(at(-5.0, 0.0), at(5.0, 0.0), 0.0, radius, Access::new(&[]));
    assert!(passes(0.3) && !passes(1.1));
    assert_near(
        ground.place(at(0.2, -5.0), 2.0, 1.1, Access::new(&[])).unwrap(),
        at(1.2, -5.0),
        1e-4,
    );
    assert_eq!(ground.place(at(0.2, -5.0), 0.5, 1.1, Access::new(&[])), None);
}

#[test]
fn a_wall_of_no_thickness_still_blocks() {
    let ground = Ground::new(&yard(&[rect(0.0, -30.0, 0.0, 30.0)]), None, &[0.0]).unwrap();
    assert!(!ground.sees(at(-1.0, 0.0), at(1.0, 0.3), Access::new(&[])));
    assert!(!ground.reachable(at(-1.0, 0.0), at(1.0, 0.0), 0.0, 0.0, Access::new(&[])));
}

#[test]
fn a_bad_plan_is_refused_with_its_cause() {
    let error =
        |layout: &Layout, radius| Ground::new(layout, None, &[radius]).unwrap_err().to_string();
    assert!(error(&yard(&[rect(0.0, f32::NAN, 1.0, 1.0)]), 0.3).starts_with("obstacle 0"));
    assert!(
        error(&yard(&[rect(-1e30, -1e30, 1e30, 1e30)]), 0.3).starts_with("nothing is walkable")
    );
    assert!(error(&yard(&vec![rect(0.0, 0.0, 1.0, 1.0); 100_001]), 0.3).contains("100000"));
}

#[test]
fn a_prop_of_any_size_is_placed_clear_of_walls_with_no_mesh_of_its_own() {
    let ground = Ground::new(&pen(), None, &[0.3]).unwrap();
    for radius in [0.05, 0.3, 0.8, 1.5] {
        let at = ground.place_prop(vec3(5.1, 0.0, 1.9), 1.0, radius, Access::new(&[])).unwrap();
        let clear = radius.max(0.3);
        assert!(at.distance(vec3(5.0 + clear, 0.0, 2.0 - clear)) < 0.02, "{radius}: {at}");
    }
    assert_eq!(ground.place_prop(vec3(7.0, 0.0, 0.0), 1.0, 2.5, Access::new(&[])), None);
    assert_eq!(ground.meshes.iter().count(), 1);
}
