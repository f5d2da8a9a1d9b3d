//! Long searches, and many at once.

use drama_princess::{Command, Game, Library, Replay, Stage};

use crate::support::Story;

const WALKERS: usize = 60;
const FAR_SIDE: [f32; 3] = [50.0, 0.0, 0.0];
/// A tick in which a search across the forest gets only a few hundred nodes.
const SHORT: f64 = 0.0005;

fn forest_of(walkers: usize) -> String {
    format!(
        "kind.elf = {{ actor = true, avoids = false }}\nkind.tree = {{ solid = true, radius = 0.8 }}
        scene.spawn = [{{ kind = 'tree', count = 500, within = 45 }}, {{ kind = 'elf', count = {walkers}, at = [-50, 0, 0], within = 2 }}]"
    )
}

/// All are sent across a forest in one tick.
fn forest() -> Story {
    let mut story = Story::new(&forest_of(WALKERS));
    for number in 1..=WALKERS {
        story.send(Command::go_to(format!("elf-{number}"), FAR_SIDE));
    }
    story
}

fn walking(stage: &Stage) -> usize {
    stage.actors().filter(|actor| actor.velocity() != [0.0; 3]).count()
}

/// Runs short ticks until someone walks. Gives the nodes that were visited in each.
fn search_through(stage: &mut Stage, mut each_tick: impl FnMut(&mut Stage, usize)) -> Vec<u32> {
    let mut nodes = Vec::new();
    while walking(stage) == 0 {
        assert!(nodes.len() < 1000, "the search never ends");
        each_tick(stage, nodes.len());
        stage.tick(SHORT).unwrap();
        nodes.push(stage.counters().searched);
    }
    nodes
}

#[test]
fn many_searches_keep_to_the_budget_and_nobody_starves() {
    let mut story = forest();
    story.rate = 240.0;
    assert!(walking(&story.tick().stage) < WALKERS && story.stage.counters().searched < 6000);
    story.tick();
    story.run_until(2.0, |story| {
        assert!(story.stage.counters().searched < 2000);
        walking(&story.stage) == WALKERS
    });
    assert!(story.goals.iter().all(|goal| goal.end.is_none()));
}

#[test]
fn a_short_walk_does_not_wait_for_the_queue() {
    let mut story = forest();
    story.stage.spawn("hero", "elf", [-60.0, 0.0, 0.0]).unwrap();
    story.stage.tick(SHORT).unwrap();
    story.send(Command::go_to("hero", [-62.0, 0.0, 0.0]));
    story.stage.tick(SHORT).unwrap();
    assert_eq!(walking(&story.stage), 1);
    assert!(story.stage.actor("hero").unwrap().velocity()[0] < 0.0);
}

#[test]
fn one_search_goes_on_from_tick_to_tick_on_a_mesh_and_on_a_grid() {
    let grid = "scene.bounds = { min = [-60, -60], max = [60, 60] }\nscene.grid = { spacing = 1, directions = 4 }";
    for more in ["", grid] {
        let library = Library::from_text(&format!("{}\n{more}", forest_of(1))).unwrap();
        let mut stage = Stage::new(&library, 0).unwrap();
        let corner = stage.path("elf-1", FAR_SIDE).unwrap().unwrap()[1];
        let start = stage.actor("elf-1").unwrap().position();
        stage.send(Command::go_to("elf-1", FAR_SIDE));
        let nodes = search_through(&mut stage, |_, _| {});
        assert!(nodes.len() > 3 && nodes.iter().all(|nodes| *nodes < 450), "{nodes:?}");
        let velocity = stage.actor("elf-1").unwrap().velocity();
        let off_course =
            velocity[0] * (corner[2] - start[2]) - velocity[2] * (corner[0] - start[0]);
        assert!(off_course.abs() < 1e-3, "{velocity:?} does not lead to {corner:?}");
    }
}

#[test]
fn a_search_for_a_moving_target_ends() {
    let mut stage = Stage::new(&Library::from_text(&forest_of(1)).unwrap(), 0).unwrap();
    stage.spawn("prey", "elf", FAR_SIDE).unwrap();
    stage.send(Command::go_to("elf-1", "prey"));
    let nodes = search_through(&mut stage, |stage, tick| {
        stage.send(Command::teleport("prey", [50.0, 0.0, 0.1 * tick as f32]));
    });
    assert!(nodes.len() > 3 && nodes.iter().all(|nodes| *nodes < 450), "{nodes:?}");
}

#[test]
fn a_save_a_snapshot_or_a_recording_in_mid_search_has_the_same_future_whatever_changes_meanwhile() {
    let world = format!(
        "{}\nbehaviour.push.stay = [{{ open = 'object' }}]\nscene.vars.is_allowed = true
        scene.doors = [{{ name = 'gate', min = [-44, 0, -9], max = [-43.8, 2, 9], open = false, do = 'push', when = 'game.fits and world.is_allowed' }}]",
        forest_of(1)
    );
    let library = Library::from_text(&world).unwrap();
    let open = || Stage::with_game(&library, 0, Game::new().value("fits", |_| Some(true))).unwrap();
    let change = |stage: &Stage, tick| match tick {
        2 => stage.send(Command::set_world("is_allowed", false)),
        4 => stage.send(Command::door("gate", true)),
        6 => stage.send(Command::teleport("tree-1", [-46.0, 0.0, 0.0])),
        _ => {}
    };
    let (mut stage, mut loaded, mut restored) = (open(), open(), open());
    stage.send(Command::go_to("elf-1", FAR_SIDE));
    stage.tick(SHORT).unwrap();
    stage.start_recording();
    let nodes = search_through(&mut stage, |stage, tick| {
        if tick > 0 {
            assert_eq!([loaded.hash(), restored.hash()], [stage.hash(); 2], "in tick {tick}");
        }
        loaded.load(&stage.save()).unwrap();
        restored.restore(&stage.snapshot()).unwrap();
        change(stage, tick);
        for other in [&mut loaded, &mut restored] {
            change(other, tick);
            other.tick(SHORT).unwrap();
        }
    });
    assert!(nodes.len() > 7, "{nodes:?}");
    assert_eq!([loaded.hash(), restored.hash()], [stage.hash(); 2]);
    let mut replay = Replay::open(&stage.recording().unwrap()).unwrap();
    while replay.tick().unwrap() {}
    assert_eq!((replay.first_difference(), replay.stage().hash()), (None, stage.hash()));
}

#[test]
fn a_body_that_the_game_moves_keeps_going_while_it_searches_again() {
    let mut stage = Stage::new(&Library::from_text(&forest_of(1)).unwrap(), 0).unwrap();
    stage.send(Command::game_body("elf-1", true));
    stage.send(Command::go_to("elf-1", FAR_SIDE));
    let (mut searches, mut has_set_off) = (0, false);
    for _ in 0..600 {
        stage.tick(2.0 * SHORT).unwrap();
        let is_going = stage.actor("elf-1").unwrap().steering().velocity != [0.0; 3];
        assert!(is_going || !has_set_off);
        searches += usize::from(has_set_off && stage.counters().searched > 0);
        has_set_off |= is_going;
    }
    assert!(searches > 4, "{searches}");
}

#[test]
#[cfg(feature = "threads")]
fn waiting_for_a_search_is_the_same_on_any_threads_and_across_a_save() {
    let [mut story, mut fresh] = [(); 2].map(|()| forest());
    fresh.tick().stage.set_threads(2).unwrap();
    story.stage.tick(0.002).unwrap();
    assert!(walking(&story.stage) < WALKERS);
    super::assert_saves_keep_the_future(&mut story, &mut fresh, 1);
}

/// 1,100 imps set off into the forest by themselves, and so does `late` after 0.6 s, from a doorway.
fn exodus(x: f32) -> Story {
    let world = format!(
        "kind.imp = {{ like = 'elf', rest.weight = 0, tasks = [{{ do = 'cross', cooldown = 999 }}] }}
        kind.lamb = {{ like = 'elf', traits.is_afraid = false, tasks = [{{ do = 'cross', when = 'is_afraid', urgency = 1 }}] }}
        kind.sloth = {{ like = 'elf', rest.weight = 0, tasks = [{{ do = 'cross', when = 'time > 0.6' }}] }}
        behaviour.cross.stay = [{{ go = [{x}, 0, 0] }}, {{ wait = 999 }}]
        scene.doors = [{{ name = 'gate', min = [-56.1, 0, -1], max = [-55.9, 2, 1] }}]
        scene.spawn = [
          {{ kind = 'imp', count = 1100, at = [-50, 0, 0], within = 2 }},
          {{ name = 'lamb', kind = 'lamb', at = [-53, 0, 0] }},
          {{ name = 'late', kind = 'sloth', at = [-56, 0, 0] }},
        ]"
    );
    let library = Library::from_texts([("forest.toml", forest_of(1)), ("imps.toml", world)]);
    Story::of(Stage::new(&library.unwrap(), 0).unwrap())
}

fn is_walking(story: &Story, name: &str) -> bool {
    story.stage.actor(name).unwrap().velocity() != [0.0; 3]
}

#[test]
fn in_a_large_crowd_routine_walks_use_less_of_the_budget_and_none_starves() {
    let mut story = exodus(-20.0);
    for _ in 0..60 {
        // The whole budget would be 10,300.
        assert!(story.tick().stage.counters().searched < 3000, "{:?}", story.stage.counters());
    }
    assert!(walking(&story.stage) < 1000);
    story.run_until(7.0, |story| walking(&story.stage) == 1101);
    assert!(story.goals.iter().all(|goal| goal.end.is_none()));
}

#[test]
fn orders_and_urgent_goals_go_ahead_of_a_large_crowd_however_long_that_has_waited() {
    for seconds in [1.0, 5.6] {
        let mut story = exodus(50.0);
        story.run(seconds).send(Command::go_to("elf-1", FAR_SIDE));
        story.run_until(0.1, |story| is_walking(story, "elf-1"));
        story.send(Command::set("lamb", "is_afraid", true));
        story.run_until(0.2, |story| is_walking(story, "lamb"));
        assert!(walking(&story.stage) < 1000);
    }
}

#[test]
fn one_who_waits_for_a_path_steps_out_of_a_door_that_closes() {
    let mut story = exodus(50.0);
    assert!(story.run(2.0).goal("late", "cross").end.is_none() && !is_walking(&story, "late"));
    story.send(Command::door("gate", false)).run(0.6);
    assert!((story.at("late")[0] + 56.0).abs() > 0.35, "{:?}", story.at("late"));
}
