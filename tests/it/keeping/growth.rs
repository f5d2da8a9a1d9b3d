//! Large crowds and deep expressions give the same answers as small ones, for work that grows no faster than they do.

use std::f32::consts::FRAC_1_SQRT_2;

use drama_princess::{Command, EventKind, Level, Stage};

use super::library;
use crate::support::Story;

#[test]
fn near_and_nearest_are_exact_in_a_dense_crowd() {
    for within in [0, 2] {
        let mut story = Story::new(&format!(
            "kind.person = {{ actor = true, reflexes = false, tasks = [{{ do = 'count', urgency = 1 }}] }}
            behaviour.count.stay = [{{ emit = 'seen', data = {{ near = 'near(person, 1)', nearest = 'name(nearest(person))' }} }}, {{ wait = 9 }}]
            scene.spawn = [{{ kind = 'person', count = 400, within = {within} }}]"
        ));
        story.tick();
        let mut checked = 0;
        for event in &story.events {
            let EventKind::Signal { actor, data, .. } = &event.kind else { continue };
            let here = story.stage.object(*actor).unwrap().position();
            let squared = |at: [f32; 3]| {
                (0..3).map(|axis| (at[axis] - here[axis]) * (at[axis] - here[axis])).sum::<f32>()
            };
            let others = || story.stage.objects().filter(|it| it.id() != *actor);
            let near = others().filter(|it| squared(it.position()) <= 1.0).count();
            let nearest = others()
                .min_by(|a, b| squared(a.position()).total_cmp(&squared(b.position())))
                .unwrap();
            assert_eq!([&data[0].1, &data[1].1], [&(near as f64).into(), &nearest.name().into()]);
            checked += 1;
        }
        assert_eq!(checked, 400);
        assert!(story.stage.counters().tested < 400 * 400 / 5);
    }
}

#[test]
fn a_slip_in_a_name_gets_a_suggestion_among_any_number_of_objects() {
    let stage = Stage::new(
        &library("kind.stone = {}\nscene.spawn = [{ kind = 'stone', count = 12000 }]"),
        0,
    )
    .unwrap();
    for slip in ["ston-11999", "stoen-11999", "Stone-11999", "stonne-11999"] {
        assert!(
            stage.object(slip).unwrap_err().to_string().ends_with("did you mean `stone-11999`?"),
            "{slip}"
        );
    }
}

#[test]
fn the_deepest_expression_fits_in_a_small_stack() {
    let deepest = (0..63).fold("time".to_owned(), |inner, _| {
        format!("if(false or true and 1 < 2 + 1 * {inner}, 1, 2)")
    });
    let world = format!(
        "kind.sage = {{ actor = true, tasks = [{{ do = 'think', when = '{deepest} > 0' }}] }}
        behaviour.think.stay = [{{ set = 'world.x', to = '{deepest}' }}, {{ wait = 1 }}]
        scene = {{ vars.x = 0, spawn = [{{ name = 'sage', kind = 'sage' }}] }}"
    );
    let run = move || {
        let mut stage = Stage::new(&library(&world), 0).unwrap();
        stage.send(Command::explain("sage"));
        super::pass(&mut stage, 3);
        (stage.library().warnings().len(), super::number(&stage, "x"))
    };
    let thread = std::thread::Builder::new().stack_size(192 << 10).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap().1, 1.0);
}

#[test]
fn a_walk_on_a_large_grid_is_the_shortest() {
    let mut story = Story::new(
        "kind.cat = { actor = true, speed = 10 }
        [scene]
        bounds = { min = [-100, -100], max = [100, 100] }
        grid.directions = 4
        doors = [{ name = 'gate', min = [60.4, 0, 68.5], max = [60.6, 2, 71.5], open = false }]
        spawn = [{ name = 'tom', kind = 'cat', at = [58, 0, 70] }]",
    );
    let goal = story.send(Command::go_to("tom", [63.0, 0.0, 70.0])).run(2.0).goal("tom", "go_to");
    crate::support::assert_between(goal.end.unwrap() - goal.start, 0.87, 0.92);
}

#[test]
fn nearest_keeps_to_the_view_cone_in_a_dense_crowd() {
    let cases = [
        (90, FRAC_1_SQRT_2, "at = [0, 0, 5]"),
        (30, 0.965_925_8, "within = 4"),
        (240, -0.5, "within = 4"),
    ];
    for (view, least_cosine, stones) in cases {
        let mut story = Story::new(&format!(
            "kind.person = {{ actor = true, reflexes = false, view = {view}, tasks = [{{ do = 'seek', urgency = 1 }}] }}
            kind.stone = {{}}
            behaviour.seek.stay = [{{ emit = 'seen', data.nearest = 'name(nearest(stone))' }}, {{ wait = 9 }}]
            scene.spawn = [{{ kind = 'person', count = 300, within = 3 }}, {{ kind = 'stone', count = 400, {stones} }},
              {{ kind = 'stone', at = [0, 0, -9] }}]"
        ));
        story.tick();
        let mut checked = 0;
        for event in &story.events {
            let EventKind::Signal { actor, data, .. } = &event.kind else { continue };
            let [x, _, z] = story.stage.object(*actor).unwrap().position();
            let seen = story.stage.objects().filter(|it| it.is("stone")).filter_map(|it| {
                let (dx, dz) = (it.position()[0] - x, it.position()[2] - z);
                let distance = (dx * dx + dz * dz).sqrt();
                (-dz / distance >= least_cosine).then(|| (distance, it.name().to_owned()))
            });
            let nearest = seen.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1.as_str().into());
            assert_eq!(data.first().map(|it| it.1.clone()), nearest);
            checked += 1;
        }
        assert_eq!(checked, 300);
    }
}

#[test]
fn streaming_out_one_actor_skips_only_its_own_performance() {
    let mut story = Story::new(
        "kind.person = { actor = true, reflexes = false }
        cutscene.nap.tracks.sleeper = [{ wait = 30 }, { emit = 'woke' }]
        scene.spawn = [{ kind = 'person', count = 200, within = 50 }]",
    );
    for n in 1..=200 {
        story.send(Command::play_cutscene("nap").cast("sleeper", format!("person-{n}").as_str()));
    }
    let save = story.tick().stage.save();
    story.stage.load(&save).unwrap();
    (1..=150).for_each(|n| _ = story.send(Command::stream_out(format!("person-{n}"))));
    story.tick();
    assert_eq!((story.signals("woke").len(), story.stage.performances().count()), (150, 50));
}

#[test]
fn nearest_does_not_test_each_of_a_hidden_crowd() {
    let wall = "{ kind = 'screen', at = [0, 0, -4] },";
    let quad = vec![[-9.0, -1.0, -4.0], [9.0, -1.0, -4.0], [9.0, 3.0, -4.0], [-9.0, 3.0, -4.0]];
    let floor = [[-20.0, 0.0, -20.0], [-20.0, 0.0, 20.0], [20.0, 0.0, 20.0], [20.0, 0.0, -20.0]];
    let level = Level::new(
        [quad, floor.to_vec()].concat(),
        vec![[0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7]],
    );
    for (screen, ground, level) in [
        (
            "",
            "obstacles = [{ min = [-9, -4.1], max = [0, -4] }, { min = [0, -4.1], max = [9, -4] }]",
            None,
        ),
        (
            "",
            "doors = [{ name = 'gate', min = [-9, 0, -4.1], max = [9, 3, -4], open = false }]",
            None,
        ),
        (wall, "", None),
        ("", "", Some(&level).filter(|_| cfg!(feature = "navmesh"))),
    ] {
        if screen.is_empty() && ground.is_empty() && level.is_none() {
            continue;
        }
        let mut library = library(&format!(
            "kind.person = {{ actor = true, reflexes = false, sight = 30, tasks = [{{ do = 'seek', urgency = 1 }}] }}
            kind.stone = {{}}
            kind.screen = {{ box = [18, 3, 0.1], opaque = true }}
            behaviour.seek.stay = [{{ emit = 'seen', data.nearest = 'name(nearest(stone))' }}, {{ wait = 9 }}]
            [scene]
            {ground}
            spawn = [{screen} {{ kind = 'person', count = 900, within = 2 }}, {{ name = 'far', kind = 'stone', at = [0, 0, 19] }},
              {{ kind = 'stone', count = 2000, at = [0, 0, -8], within = 2 }}]"
        ));
        if let Some(level) = level {
            library = library.with_level(level.clone());
        }
        let mut story = Story::of(Stage::new(&library, 0).unwrap());
        let tested = story.tick().stage.counters().tested;
        let is_far = |it: &EventKind| matches!(it, EventKind::Signal { data, .. } if data[0].1 == "far".into());
        assert_eq!(story.times(is_far).len(), 900);
        assert!(tested < 900 * 2000 / 5, "{tested} with {screen}{ground}");
    }
}

#[test]
fn nearest_finds_the_one_of_a_crowd_that_shows_past_a_wall() {
    let mut story = Story::new(
        "kind.person = { actor = true, reflexes = false, tasks = [{ do = 'seek', urgency = 1 }] }
        kind.stone.eye_height = 0.2
        kind.pillar = { like = 'stone', eye_height = 9 }
        kind.screen = { box = [18, 3, 0.1], opaque = true }
        behaviour.seek.stay = [{ emit = 'seen', data.nearest = 'name(nearest(stone))' }, { wait = 9 }]
        scene.spawn = [{ kind = 'screen', at = [0, 0, -4] }, { kind = 'person', count = 300, within = 1 },
          { kind = 'stone', count = 400, at = [0, 0, -7], within = 1 }, { name = 'tall', kind = 'pillar', at = [0, 0, -7] }]",
    );
    let is_tall =
        |it: &EventKind| matches!(it, EventKind::Signal { data, .. } if data[0].1 == "tall".into());
    assert_eq!(story.tick().times(is_tall).len(), 300);
}
