//! Near means by the way that one would walk. Each test runs in generated pairs of rooms.

use drama_princess::{Command, EventKind, Game, Level, Outcome, Reason};

use super::finish;
use crate::support::{Story, distance};
use crate::trust::chaos::Dice;
use crate::trust::properties::seeds;

const WORLD: &str = r#"
[kind]
person.actor = true
cup.radius = 0.1
fire.solid = true
ball = { radius = 0.1, bounce = 0 }
[behaviour]
roam.stay = [{ wander = 4 }]
bolt.stay = [{ flee = 7 }]
fetch.stay = [{ go = "nearest(cup)" }, { take = "nearest(cup)" }]
grab.stay = [{ take = "object" }]
hand.stay = [{ give = "object" }]
bring.stay = [{ go = "object" }, { do = "hand" }]
litter.stay = [{ repeat = [{ spawn = "cup" }, { spawn = "cup", within = 5 }, { spawn = "ball", within = 5 }], times = 10 }]
chat = { group = { least = 5, most = 5, patience = 40 }, stay = [{ play = "talk", for = 99 }] }
"#;

/// A thin wall along x = 0, whose only gap is 12 m or more away. `spawn` gets how far from x = 0 a body can stand.
fn rooms(seed: u64, spawn: impl FnOnce(f32, &mut Dice) -> String) -> Story {
    let dice = &mut Dice::new(seed);
    let (half, end) = (0.02 + dice.below(8) as f32 / 100.0, 12 + dice.below(9));
    let world = format!(
        "{WORLD}[scene]
        bounds = {{ min = [-{}, -{}], max = [9, {}] }}
        obstacles = [{{ min = [-{half}, -30], max = [{half}, {end}] }}]
        spawn = [{}]",
        3 + dice.below(7),
        10 + dice.below(9),
        end + 2,
        spawn(half + 0.32, dice)
    );
    let mut story = Story::with(&world, seed, Game::new());
    story.rate = [20.0, 30.01, 60.0][dice.below(3)];
    story
}

fn thing(name: &str, kind: &str, x: f32, z: f32) -> String {
    format!("{{ name = '{name}', kind = '{kind}', at = [{x}, 0, {z}], facing = [1, 0, 0] }},")
}

fn walked(trail: &[[f32; 3]]) -> f32 {
    trail.windows(2).map(|leg| distance(leg[0], leg[1])).sum()
}

#[test]
fn a_wander_is_no_longer_than_its_radius() {
    for seed in seeds() {
        let mut story = rooms(seed, |x, _| thing("a", "person", -x, 0.0));
        let (result, trail) = finish(story.send(Command::perform("a", "roam")), "a");
        assert!(result.is_ok() && walked(&trail) <= 4.35, "seed {seed}: {} m", walked(&trail));
    }
}

#[test]
fn a_long_wander_and_a_wide_scatter_do_not_go_round_a_longer_wall() {
    let world = format!(
        "{WORLD}trek.stay = [{{ wander = 40 }}]
        [scene]
        obstacles = [{{ min = [-0.1, -60], max = [0.1, 60] }}]
        spawn = [{}{{ kind = 'cup', count = 30, at = [-1, 0, 0], within = 40 }}]",
        thing("a", "person", -1.0, 0.0)
    );
    let mut farthest = 0.0_f32;
    for seed in 0..8 {
        let mut story = Story::with(&world, seed, Game::new());
        assert!(story.stage.objects().all(|it| it.position()[0] < 0.0), "seed {seed}");
        story.rate = 20.0;
        story.send(Command::perform("a", "trek")).run(30.0);
        assert_eq!(story.goal("a", "trek").outcome, Some(Outcome::Done), "seed {seed}");
        farthest = farthest.max(distance(story.at("a"), [-1.0, 0.0, 0.0]));
    }
    assert!(farthest > 30.0, "{farthest}");
}

#[test]
fn a_scatter_over_hundreds_of_metres_stays_out_of_a_closed_yard_and_on_its_side_of_a_wall() {
    let story = Story::new(&format!(
        "{WORLD}[scene]
        obstacles = [
          {{ min = [-0.1, -600], max = [0.1, 600] }},
          {{ min = [-280, -90], max = [-279, 90] }}, {{ min = [-121, -90], max = [-120, 90] }},
          {{ min = [-280, -90], max = [-120, -89] }}, {{ min = [-280, 89], max = [-120, 90] }},
        ]
        spawn = [{{ kind = 'cup', count = 200, at = [-1, 0, 0], within = 400 }}]"
    ));
    let places: Vec<_> = story.stage.objects().map(|it| it.position()).collect();
    let is_in_yard = |[x, _, z]: [f32; 3]| (-280.0..-120.0).contains(&x) && z.abs() < 90.0;
    assert!(places.iter().all(|at| at[0] < 0.0 && !is_in_yard(*at)));
    assert!(places.iter().filter(|at| distance(**at, [0.0; 3]) > 200.0).count() > 100);
}

#[test]
fn the_first_of_a_wide_scatter_land_where_they_do_if_they_are_few() {
    for seed in seeds().take(5) {
        let [few, many] = [30, 300].map(|count| {
            let spawn =
                format!("{{ kind = 'cup', count = {count}, at = [-1, 0, 0], within = 30 }}");
            let story = rooms(seed, |_, _| spawn);
            Vec::from_iter((1..=30).map(|n| story.at(&format!("cup-{n}"))))
        });
        assert_eq!(few, many, "seed {seed}");
    }
}

#[test]
fn a_flight_does_not_lead_past_the_threat() {
    for seed in seeds() {
        let mut story = rooms(seed, |x, dice| {
            thing("a", "person", -x, 9.0)
                + &thing("wolf", "person", -x - dice.below(15) as f32 / 10.0, 10.5)
        });
        let (result, trail) = finish(story.send(Command::perform("a", "bolt").object("wolf")), "a");
        let gaps: Vec<_> = trail.iter().map(|at| distance(*at, story.at("wolf"))).collect();
        assert!(result.is_ok() && gaps[gaps.len() - 1] > 6.9, "seed {seed}: {result:?} {gaps:?}");
        assert!(gaps.iter().all(|gap| *gap > 0.84 * gaps[0]), "seed {seed}");
    }
}

#[test]
fn a_flight_follows_a_bent_corridor_and_stays_in_a_dead_end() {
    let corridor = |wolf: f32| {
        let walls =
            "bounds = { min = [0, 0], max = [4, 9] }\nobstacles = [{ min = [0, 1], max = [3, 9] }]";
        let spawn =
            thing("a", "person", 1.6 - wolf.min(1.55), 0.5) + &thing("wolf", "cup", wolf, 0.5);
        let mut story = Story::new(&format!("{WORLD}[scene]\n{walls}\nspawn = [{spawn}]"));
        let result = finish(story.send(Command::perform("a", "bolt").object("wolf")), "a").0;
        (result, story.at("a")[0] < 0.4, distance(story.at("a"), story.at("wolf")) > 6.9)
    };
    assert_eq!(
        [corridor(0.2), corridor(2.2)],
        [(Ok(()), false, true), (Err(Reason::Unreachable), true, false)]
    );
}

#[test]
fn nearest_is_the_shortest_walk_or_else_the_nearest_in_sight() {
    // A fence stops walkers, but not sight.
    for (fence, others, wanted) in
        [(6, true, "free"), (40, true, "free"), (40, false, "beyond-"), (1, true, "beyond-")]
    {
        let free = if others { thing("free", "cup", -7.0, 0.0) } else { String::new() };
        let beyond: String = (0..9)
            .map(|n| thing(&format!("beyond-{n}"), "cup", 2.0 + n as f32 / 10.0, 0.0))
            .collect();
        let mut story = Story::new(&format!(
            "{WORLD}tell.stay = [{{ emit = 'found', data.name = 'name(nearest(cup))' }}]
            [kind.fence]
            solid = true
            box = [{}, 1, 0.1]
            [scene]
            bounds = {{ min = [-9, -15], max = [9, 15] }}
            spawn = [{}{}{free}{beyond}]",
            2 * fence,
            thing("fence", "fence", 0.0, 0.0),
            thing("a", "person", -1.0, 0.0),
        ));
        let is_wanted = |it: &EventKind| matches!(it, EventKind::Signal { data, .. } if data[0].1.as_text().unwrap().starts_with(wanted));
        assert_eq!(
            story.send(Command::perform("a", "tell")).tick().times(is_wanted).len(),
            1,
            "{fence}"
        );
    }
}

#[test]
fn a_doors_condition_can_use_nearest() {
    let mut story = Story::new(&format!(
        "{WORLD}open.stay = [{{ open = 'object' }}]
        [kind.fence]
        solid = true
        box = [26, 1, 0.1]
        [scene]
        bounds = {{ min = [-9, -13], max = [9, 15] }}
        doors = [{{ name = 'gate', min = [-0.1, 0, 13], max = [0.1, 2, 15], open = false, do = 'open', when = 'is(nearest(cup), cup)' }}]
        spawn = [{}]",
        thing("fence", "fence", 0.0, 0.0) + &thing("a", "person", -1.0, 9.0) + &thing("cup", "cup", 3.0, 9.0)
    ));
    assert_eq!(finish(story.send(Command::perform("a", "fetch")), "a").0, Ok(()));
}

#[test]
fn nothing_is_taken_or_given_through_a_wall_but_a_shelf_can_be_reached() {
    for seed in seeds().step_by(5) {
        for (side, outcome) in [(1.0, Outcome::Failed), (-3.0, Outcome::Done)] {
            let mut story = rooms(seed, |x, _| {
                thing("a", "person", -x, 0.0)
                    + &thing("b", "person", side * x, 0.3)
                    + &thing("cup", "cup", side * x, -0.3)
                    + &thing("shelved", "cup", 0.0, 0.0)
            });
            for (behaviour, object, outcome) in [
                ("grab", "cup", outcome),
                ("grab", "shelved", Outcome::Done),
                ("hand", "b", outcome),
            ] {
                story.send(Command::perform("a", behaviour).object(object)).tick();
                assert_eq!(
                    story.goals.last().unwrap().outcome,
                    Some(outcome),
                    "seed {seed}: {object}"
                );
            }
        }
    }
}

#[test]
fn a_walk_before_a_give_ends_in_reach_among_bystanders() {
    for seed in seeds().step_by(2) {
        let mut story = rooms(seed, |_, dice| {
            let (count, away) = (4 + dice.below(3), 1.25 + dice.below(3) as f32 / 10.0);
            let idler = |n| {
                let angle = (n as f32 - count as f32 / 2.0 + 0.5) * 0.54;
                thing(
                    &format!("idler{n}"),
                    "person",
                    4.0 + away * libm::sinf(angle),
                    -away * libm::cosf(angle),
                )
            };
            (0..count).map(idler).collect::<String>()
                + &thing("a", "person", 4.0, -6.0)
                + &thing("b", "person", 4.0, 0.0)
                + &thing("cup", "cup", 4.0, -7.0)
        });
        story.send(Command::take("a", "cup")).send(Command::perform("a", "bring").object("b"));
        assert_eq!(finish(&mut story, "a").0, Ok(()), "seed {seed}");
    }
}

#[test]
fn a_circle_stays_on_its_side_of_a_wall_and_has_room_for_all() {
    for seed in seeds().step_by(2) {
        let names = ["a", "b", "c", "d", "e"];
        let mut story = rooms(seed, |x, dice| {
            let people =
                names.iter().zip(0..).map(|(name, n)| thing(name, "person", 5.0, n as f32 - 2.0));
            people.collect::<String>()
                + &thing(
                    "fire",
                    ["fire", "cup"][dice.below(2)],
                    x + dice.below(6) as f32 / 10.0 - 0.2,
                    0.0,
                )
        });
        names
            .iter()
            .for_each(|name| _ = story.send(Command::perform(*name, "chat").object("fire")));
        story.run(25.0);
        for (index, name) in names.iter().enumerate() {
            let at = story.at(name);
            assert_eq!(
                story.plays(name, "talk").len(),
                1,
                "seed {seed}: {:?}",
                story.goal(name, "chat")
            );
            assert!(at[0] > 0.0 && distance(at, story.at("fire")) < 2.6, "seed {seed}: {at:?}");
            assert!(
                names[..index].iter().all(|other| distance(at, story.at(other)) > 0.58),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn scattered_things_stay_on_their_side_of_a_wall() {
    for seed in seeds() {
        let mut story = rooms(seed, |x, _| {
            format!(
                "{}{{ kind = 'cup', count = 30, at = [-{x}, 0, 0], within = 6 }}",
                thing("a", "person", -x, 0.0)
            )
        });
        story.send(Command::perform("a", "litter")).tick();
        let places: Vec<_> = story.stage.objects().map(|it| it.position()).collect();
        assert!(
            places.len() == 61 && places.iter().all(|at| at[0] < 0.0),
            "seed {seed}: {places:?}"
        );
        assert!(places.iter().any(|at| at[2].abs() > 3.5));
    }
}

/// The same two rooms as a level's triangles, 5 m up and under a roof.
fn upstairs(seed: u64, spawn: &str) -> Story {
    let flat = |y| [[-8.0, y, -16.0], [-8.0, y, 16.0], [8.0, y, 16.0], [8.0, y, -16.0]];
    let wall = [[0.0, 5.0, -16.0], [0.0, 5.0, 13.0], [0.0, 8.0, 13.0], [0.0, 8.0, -16.0]];
    let triangles = [0, 4, 8].into_iter().flat_map(|n| [[n, n + 1, n + 2], [n, n + 2, n + 3]]);
    let level = Level::new([flat(5.0), flat(8.0), wall].concat(), triangles).cell_size(0.15);
    let world = format!("{WORLD}[scene]\nspawn = [{}]", spawn.replace(", 0, ", ", 5, "));
    Story::with(&world, seed, Game::new().level(level))
}

#[test]
fn the_walls_of_a_level_count_too() {
    let things = thing("a", "person", -0.5, 0.0) + &thing("cup", "cup", 0.3, 0.0);
    let mut story =
        upstairs(1, &(things + "{ kind = 'fire', count = 8, at = [-0.5, 0, -9], within = 4 }"));
    assert_eq!(
        finish(story.send(Command::perform("a", "grab").object("cup")), "a").0,
        Err(Reason::Unreachable)
    );
    story.send(Command::despawn("cup")).send(Command::perform("a", "litter")).run(2.0);
    for object in story.stage.objects() {
        assert!(object.position()[0] < 0.0 && object.position()[1] < 7.0, "{object:?}");
    }
    for _ in 0..12 {
        story.send(Command::teleport("a", [-0.5, 5.0, 0.0])).tick();
        let (result, trail) = finish(story.send(Command::perform("a", "roam")), "a");
        assert!(result.is_ok() && walked(&trail) <= 4.35, "{} m", walked(&trail));
    }
}
