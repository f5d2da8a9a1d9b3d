//! Work that can be counted by what it allocates.

use allocation_counter::measure;
use drama_princess::Stage;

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
