//! What keeps a large world cheap: sleep, budgets, threads and the level of detail. All is counted, not timed.

use std::collections::{BTreeMap, BTreeSet};

use drama_princess::{Command, ErrorKind, Event, EventKind, Library, Stage};

use crate::support::{Story, assert_between, distance, scene};

const THIRSTY: &str = r#"
[kind.camel]
actor = true
drives.thirst = { rate = 0.01 }
traits.is_told = false
tasks = [{ do = "drink", when = "thirst > 0.5 or is_told" }]
[behaviour.drink]
stay = [{ wait = 1 }, { set = "thirst", to = 0 }, { set = "is_told", to = false }]
"#;

fn crowd(count: usize) -> Stage {
    let world = format!(
        r#"[kind.walker]
        actor = true
        tasks = [{{ do = "stroll" }}]
        [kind.stool]
        offers = [{{ do = "sit" }}]
        [behaviour]
        stroll.stay = [{{ wander = 5 }}, {{ wait = [0.2, 1] }}]
        sit = {{ approach = [{{ go = "object" }}], stay = [{{ wait = 1 }}] }}
        duck.stay = [{{ wait = 1 }}]
        [shock.thunder]
        radius = 1000
        offers = [{{ do = "duck" }}]
        [scene]
        spawn = [{{ kind = "walker", count = {count}, within = {0} }}, {{ kind = "stool", count = 50, within = {0} }}]"#,
        3 * count.isqrt()
    );
    Stage::new(&Library::from_text(&world).unwrap(), 1).unwrap()
}

#[test]
fn an_actor_sleeps_until_its_drive_can_matter_and_is_then_prompt() {
    let mut story = Story::new(&[THIRSTY, &scene(&[("cam", "camel", 0.0, 0.0)])].concat());
    let thoughts: u32 = (0..49 * 60).map(|_| story.tick().stage.counters().thoughts).sum();
    assert_eq!(thoughts, 1);
    assert_between(story.run(2.0).goal("cam", "drink").start, 50.0, 50.5);
}

#[test]
fn a_sleeping_actor_notices_what_is_set() {
    for command in [Command::set("cam", "thirst", 0.9), Command::set("cam", "is_told", true)] {
        let mut story = Story::new(&[THIRSTY, &scene(&[("cam", "camel", 0.0, 0.0)])].concat());
        story.run(5.0).send(command).run(1.0);
        assert_between(story.goal("cam", "drink").start, 5.0, 5.5);
    }
}

#[test]
fn a_large_crowd_decides_over_several_ticks_and_nobody_starves() {
    let mut stage = crowd(1500);
    for (command, wanted) in
        [(Command::no_focus(), None), (Command::shock("thunder", [0.0; 3]), Some("duck"))]
    {
        stage.send(command);
        let mut started = BTreeSet::new();
        for _ in 0..30 {
            stage.tick(1.0 / 60.0).unwrap();
            let before = started.len();
            for event in stage.events() {
                if let EventKind::Goal { actor, behaviour, .. } = &event.kind {
                    started
                        .extend(wanted.is_none_or(|wanted| *behaviour == wanted).then_some(*actor));
                }
            }
            assert!(started.len() - before <= 200);
        }
        assert!(started.len() == 1500, "{wanted:?}: {}", started.len());
    }
}

#[test]
fn nobody_starves_when_ticks_are_as_long_as_the_time_between_turns() {
    for dt in [0.8, 1.6] {
        let mut stage = crowd(1500);
        (0..2).for_each(|_| stage.tick(dt).unwrap());
        assert!(stage.counters().put_off < 100, "{dt}: {:?}", stage.counters());
    }
}

#[test]
fn a_dense_crowd_coasts_most_of_the_time_and_nobody_walks_into_another() {
    let (mut stage, mut steered, mut nearest) = (crowd(100), 0, f32::MAX);
    for _ in 0..1200 {
        stage.tick(1.0 / 60.0).unwrap();
        steered += stage.counters().steered;
        let places: Vec<_> = stage.actors().map(|actor| actor.position()).collect();
        for (index, [x, _, z]) in places.iter().enumerate() {
            let apart =
                places[..index].iter().map(|other| libm::hypotf(other[0] - x, other[2] - z));
            nearest = apart.fold(nearest, f32::min);
        }
    }
    assert!(steered < 100 * 1200 / 5 && nearest > 0.59, "{steered} steerings, {nearest} m");
}

#[test]
fn a_wall_does_not_turn_a_walker_into_one_who_stands_beside_it() {
    let people = [("a", "camel", -2.0, 0.0), ("b", "camel", 0.0, -0.5)];
    let corridor = "obstacles = [{ min = [-5, 0.3], max = [5, 1] }]";
    let mut story = Story::new(&[THIRSTY, &scene(&people), corridor].concat());
    story.send(Command::avatar("b")).send(Command::follow_input("a", [1.0, 0.0, 0.0]));
    for _ in 0..300 {
        let [x, _, z] = story.tick().stage.actor("a").unwrap().position();
        assert!(libm::hypotf(x, z + 0.5) > 0.59, "{x}, {z}");
    }
}

#[test]
fn a_long_walk_keeps_to_its_line_but_for_rounding_and_ends_on_its_point() {
    for (start, rounding) in [(0.0, 0.01), (-900.0, 0.05), (3000.0, 0.2)] {
        let world = [
            "kind.camel = { actor = true, avoids = false }\n",
            &scene(&[("cam", "camel", start, start)]),
        ];
        let mut story = Story::new(&world.concat());
        story.send(Command::go_to("cam", [start + 90.0, 0.0, start + 30.0]));
        for _ in 0..70 {
            let [x, _, z] = story.run(1.0).stage.actor("cam").unwrap().position();
            assert_between((x - start) / 3.0 - (z - start), -rounding, rounding);
        }
        assert_eq!(story.stage.actor("cam").unwrap().position(), [start + 90.0, 0.0, start + 30.0]);
    }
}

#[test]
fn the_index_finds_what_lies_on_and_around_the_edges_of_its_cubes() {
    let mut stage = Stage::new(&Library::from_text("kind.pin.radius = 0").unwrap(), 0).unwrap();
    let marks = [-999_992.0, -8.001, -8.0, -2.0, -0.0, 4.0, 6.0, 7.999, 8.0, 16.0, 1e6];
    let points: Vec<_> = marks.iter().flat_map(|a| marks.map(|b| [*a, b, -b])).collect();
    for (number, point) in points.iter().enumerate() {
        stage.spawn(format!("pin{number}"), "pin", *point).unwrap();
    }
    for (point, reach) in points.iter().flat_map(|point| [0.0, 0.5, 9.0, 2e6].map(|it| (point, it)))
    {
        let (min, max) = (point.map(|x| x - reach), point.map(|x| x + reach));
        let inside = points.iter().filter(|at| (0..3).all(|n| (min[n]..=max[n]).contains(&at[n])));
        assert_eq!(
            stage.objects_within(min, max).len(),
            inside.count(),
            "{reach} around {point:?}"
        );
    }
}

#[cfg(feature = "threads")]
#[test]
fn threads_do_not_change_the_story() {
    let stories = [1, 2, 5].map(|threads| {
        let (mut stage, mut events) = (crowd(400), Vec::new());
        stage.set_threads(threads).unwrap();
        for _ in 0..100 {
            stage.tick(0.05).unwrap();
            events.extend_from_slice(stage.events());
        }
        (stage.hash(), events)
    });
    assert!(stories[0] == stories[1] && stories[0] == stories[2]);
}

#[test]
fn no_threads_at_all_are_refused() {
    assert_eq!(crowd(1).set_threads(0).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn far_actors_drop_their_reflexes_and_live_at_the_same_pace() {
    let live = |command: Command| {
        let mut story = Story::of(crowd(40));
        story.rate = 20.0;
        story.send(command).tick();
        let steered: u32 = (0..2000).map(|_| story.tick().stage.counters().steered).sum();
        let blinks = story.times(|event| matches!(event, EventKind::Blink { .. })).len();
        (story.goals.len() as f64, steered, blinks)
    };
    let (near, far) = (live(Command::no_focus()), live(Command::focus([[900.0, 0.0, 0.0]], 5.0)));
    assert_between(far.0 / near.0, 0.9, 1.15);
    assert!(far.1 < near.1 * 6 / 10 && near.2 > 500 && far.2 == 0, "{near:?} {far:?}");
}

#[test]
fn detail_follows_the_object_in_focus_and_stays_with_an_avatar() {
    let camels = [("a", "camel", 0.0, 0.0), ("b", "camel", 50.0, 0.0), ("c", "camel", 90.0, 0.0)];
    let mut story = Story::new(&[THIRSTY, &scene(&camels)].concat());
    let far =
        |story: &mut Story| story.run(0.3).stage.actors().map(|it| it.is_far()).collect::<Vec<_>>();
    assert_eq!(far(story.send(Command::focus(["a"], 10.0))), [false, true, true]);
    assert_eq!(far(story.send(Command::teleport("a", [45.0, 0.0, 0.0]))), [false, false, true]);
    assert_eq!(far(story.send(Command::avatar("c"))), [false; 3]);
    assert_eq!(far(story.send(Command::no_avatar())), [false, false, true]);
    assert_eq!(
        far(story.send(Command::focus(["a"], f32::NAN)).send(Command::no_focus())),
        [false; 3]
    );
    assert_eq!(story.rejections().len(), 1);
}

#[test]
fn one_who_chooses_later_in_a_tick_knows_what_an_earlier_one_has_set() {
    for flag in ["bird.is_startled", "world.is_startled"] {
        let mut story = Story::new(&format!(
            r#"kind.cat = {{ actor = true, tasks = [{{ do = "poke", when = "time == 3" }}] }}
            [kind.bird]
            actor = true
            traits.is_startled = false
            tasks = [{{ do = "sing" }}, {{ do = "flee", when = "{flag}", urgency = 1 }}]
            [behaviour]
            poke.stay = [{{ set = "{flag}", to = true }}]
            sing = {{}}
            flee = {{}}
            {}vars.is_startled = false"#,
            scene(&[("alley_cat", "cat", 0.0, 0.0), ("bird", "bird", 2.0, 0.0)])
        ));
        story.rate = 1.0;
        assert_eq!(story.run(5.0).goal("bird", "flee").start, 3.0);
    }
}

/// Each of the 1,500 has this many offers nearby.
fn shoppers(offers: usize) -> Stage {
    let offers =
        vec!["{ do = 'buy', claim = false, when = 'during(day, 9, 17)' }"; offers].join(", ");
    let world = format!(
        r#"kind.shopper = {{ actor = true, avoids = false, reflexes = false, rest.weight = 0 }}
        kind.stall.offers = [{offers}]
        behaviour.buy.stay = [{{ wait = 100 }}]
        behaviour.duck.stay = [{{ wait = 100 }}]
        shock.thunder = {{ radius = 100, offers = [{{ do = "duck" }}] }}
        [scene]
        clocks.day = {{ period = 24000, start = 1 }}
        spawn = [{{ kind = "shopper", count = 1500, within = 5 }}, {{ kind = "stall" }}]"#
    );
    let mut stage = Stage::new(&Library::from_text(&world).unwrap(), 1).unwrap();
    (0..120).for_each(|_| stage.tick(1.0 / 60.0).unwrap());
    stage
}

/// The most Goals that begin in one tick after the Command, and the ticks until all have begun.
fn burst(stage: &mut Stage, command: Command) -> (usize, usize) {
    stage.send(command);
    let (mut begun, is_goal) =
        (Vec::new(), |it: &&Event| matches!(it.kind, EventKind::Goal { .. }));
    while begun.iter().sum::<usize>() < 1500 {
        stage.tick(1.0 / 60.0).unwrap();
        begun.push(stage.events().iter().filter(is_goal).count());
        assert!(stage.counters().thoughts < 400 && begun.len() < 300, "{:?}", stage.counters());
    }
    (begun.iter().copied().max().unwrap(), begun.len())
}

#[test]
fn dear_decisions_are_spread_more_thinly_than_cheap_ones_and_reactions() {
    let opening = || Command::set_clock("day", 10.0);
    let (most, ticks) = burst(&mut shoppers(1), opening());
    assert!(most > 50 && ticks <= 26, "{most} in {ticks}");
    let mut stage = shoppers(30);
    let (most, ticks) = burst(&mut stage, opening());
    assert!(most <= 40 && ticks <= 100, "{most} in {ticks}");
    let (_, ticks) = burst(&mut stage, Command::shock("thunder", [0.0; 3]));
    assert!(ticks <= 26, "{ticks}");
}

#[test]
fn in_a_crowd_that_always_wants_more_decisions_nobody_gets_most_of_them() {
    let world = format!(
        r#"kind.fidget = {{ actor = true, avoids = false, reflexes = false, rest.weight = 0, tasks = [{{ do = "twitch" }}] }}
        kind.stall.offers = [{}]
        behaviour.twitch.enter = [{{ wait = 0.1 }}]
        scene.spawn = [{{ kind = "fidget", count = 1500, within = 5 }}, {{ kind = "stall" }}]"#,
        ["{ do = 'twitch', when = 'time < 0' }"; 30].join(", ")
    );
    let mut stage = Stage::new(&Library::from_text(&world).unwrap(), 1).unwrap();
    let mut goals = BTreeMap::<_, u32>::new();
    for _ in 0..600 {
        stage.tick(1.0 / 30.0).unwrap();
        for event in stage.events() {
            if let EventKind::Goal { actor, .. } = event.kind {
                *goals.entry(actor).or_default() += 1;
            }
        }
    }
    let mut counts: Vec<_> = goals.into_values().collect();
    counts.sort_unstable();
    assert!(counts.len() == 1500 && counts[1499] < 5 * counts[750], "{counts:?}");
}

#[test]
fn far_walkers_are_seldom_steered_and_still_arrive_and_keep_up() {
    let world = r#"kind.hiker.actor = true
        kind.hut = {}
        behaviour.trail.stay = [{ follow = "object", for = 999 }]"#;
    let things =
        [("ada", "hiker", 0.0, 0.0), ("bo", "hiker", -2.0, 0.0), ("hut", "hut", 80.0, 0.0)];
    let mut story = Story::new(&format!("{world}\n{}", scene(&things)));
    story.send(Command::focus([[900.0, 0.0, 0.0]], 5.0)).send(Command::go_to("ada", "hut")).tick();
    let steered = |story: &mut Story, seconds: u32| -> u32 {
        (0..seconds * 60).map(|_| story.tick().stage.counters().steered).sum()
    };
    assert_between(steered(&mut story, 20), 4.0, 6.0);
    story.send(Command::teleport("hut", [40.0, 0.0, 40.0]));
    story.send(Command::perform("bo", "trail").object("ada"));
    assert!(steered(&mut story, 60) < 60 * 5);
    assert!(distance(story.at("ada"), story.at("hut")) < 2.0);
    assert!(distance(story.at("ada"), story.at("bo")) < 3.0);
}

#[test]
fn a_large_scattered_crowd_is_ordered_by_place() {
    let gap_to_next = |count| {
        let places: Vec<_> = crowd(count).actors().map(|it| it.position()).collect();
        assert_eq!(places.len(), count);
        places.windows(2).map(|it| distance(it[0], it[1])).sum::<f32>() / count as f32
    };
    assert!(gap_to_next(2500) < 20.0 && gap_to_next(1500) > 50.0);
}
