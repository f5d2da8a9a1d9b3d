//! A digit that picks a world, and then any bytes as the contents of a save. They get a sound header and
//! checksum, or none would come past those. What loads is run.

#![no_main]

use std::cell::RefCell;

use drama_princess::{Game, Library, Progress, Stage};
use drama_princess_fuzz::exercise;
use xxhash_rust::xxh3::xxh3_64;

/// In the order of `run`, which makes the seeds.
const WORLDS: [&str; 6] = [
    "tests/fixtures/format-1",
    "behaviours/bird",
    "behaviours/garden",
    "behaviours/hamster_cage",
    "behaviours/playfarm",
    "behaviours/squirrel",
];

thread_local! {
    static STAGES: RefCell<[Stage; 6]> = RefCell::new(WORLDS.map(|world| {
        let library = Library::load(format!("{}/../{world}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let game = Game::new().value("luck", |_| Some(1.0)).step("tally", |_| Progress::Running);
        Stage::with_game(&library, 0, game).unwrap()
    }));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((digit, contents)) = bytes.split_first() else { return };
    let mut save = [b"DRAMASAV\x01\0\0\0", contents].concat();
    save.extend(xxh3_64(&save).to_le_bytes());
    STAGES.with_borrow_mut(|stages| {
        let stage = &mut stages[usize::from(digit.wrapping_sub(b'0')) % WORLDS.len()];
        if stage.load(&save).is_ok() {
            exercise(stage);
        }
    });
});
