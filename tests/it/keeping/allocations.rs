//! Work that can be counted by what it allocates.

use allocation_counter::measure;
use drama_princess::{Command, Stage};

use super::library;

#[test]
fn an_unknown_name_is_no_more_work_among_ten_times_as_many_objects() {
    let [few, many] = [1000, 10_000].map(|count| {
        let world =
            format!("kind.stone = {{}}\nscene.spawn = [{{ kind = 'stone', count = {count} }}]");
        let stage = Stage::new(&library(&world), 0).unwrap();
        measure(|| assert!(stage.object("stain-123").is_err())).bytes_total
    });
    assert!(many < 2 * few, "{few} bytes, and then {many}");
}

#[test]
fn a_grid_takes_few_bytes_for_each_node() {
    let world = library(
        "kind.cat.actor = true
        scene = { bounds = { min = [0, 0], max = [300, 300] }, grid = {}, spawn = [{ kind = 'cat' }] }",
    );
    let most = measure(|| drop(Stage::new(&world, 0).unwrap())).bytes_max;
    assert!(most < 300 * 300 * 250, "{} bytes for each node", most / (300 * 300));
}

#[test]
fn skipping_four_times_as_many_playings_is_about_four_times_the_work() {
    let [few, many] = [100, 400].map(|count| {
        let world = format!(
            "kind.extra.actor = true
            cutscene.bow.tracks.one = [{{ play = 'bow', for = 2 }}]
            scene.spawn = [{{ kind = 'extra', count = {count}, within = 60 }}]"
        );
        let mut stage = Stage::new(&library(&world), 0).unwrap();
        (1..=count).for_each(|n| {
            stage.send(Command::play_cutscene("bow").cast("one", format!("extra-{n}")))
        });
        stage.tick(0.05).unwrap();
        stage.send(Command::skip_cutscene("bow"));
        let bytes = measure(|| stage.tick(0.05).unwrap()).bytes_total;
        assert!(stage.actors().all(|actor| actor.goal().is_none()));
        bytes
    });
    assert!(many < 6 * few, "{few} bytes, and then {many}");
}
