//! The files of Commands that come with the cage and the bird.

use std::process::Command;

#[test]
fn each_file_of_commands_shows_its_world_off() {
    for (world, file, sights) in [
        ("hamster_cage", "taps", ["run_wheel", "come_to_tap"]),
        ("bird", "walk", ["flees toward", "eats its fill"]),
    ] {
        let folder = format!("{}/behaviours/{world}", env!("CARGO_MANIFEST_DIR"));
        let run = Command::new(env!("CARGO_BIN_EXE_drama"))
            .args(["run", &folder, "--json", "--for", "240", "--commands"])
            .arg(format!("{folder}/{file}.jsonl"))
            .output();
        let events = String::from_utf8(run.unwrap().stdout).unwrap();
        assert!(sights.iter().all(|sight| events.contains(sight)), "{world}");
        assert!(!events.contains("\"rejected\"") && !events.contains("\"warning\""), "{world}");
    }
}
