//! `drama new`, `drama check` with warnings, and `drama schema`.

use std::collections::BTreeSet;
use std::fs;

use drama_princess::Library;

use super::support::read;
use crate::files::drama::Desk;
use crate::files::support::write;

#[test]
fn a_warning_refuses_a_world_only_if_asked_to() {
    let desk = Desk::new("\n[behaviour.nap]");
    let run = desk.drama("check world.toml");
    assert_eq!(run.code, 0);
    assert!(run.out.starts_with("world.toml is sound, with 1 warning: "), "{}", run.out);
    assert!(run.err.starts_with("warning: world.toml:2:12: nothing offers `nap`"), "{}", run.err);
    desk.drama("check world.toml --strict").assert_refused(&["world.toml:2:12", "[behaviour.nap]"]);
    assert_eq!(desk.drama("run world.toml --json").err, "");
}

#[test]
fn a_new_world_has_no_warning_and_does_all_that_it_defines() {
    for (arguments, world) in [("", "world"), ("a/b", "a/b"), ("c/town.toml", "c/town.toml")] {
        let desk = Desk::new("");
        assert_eq!(desk.drama(&format!("new {arguments}")).code, 0);
        assert_eq!(desk.drama(&format!("check {world} --strict")).code, 0);
        let goals = desk.drama(&format!("run {world} --json --for 120")).all("goal");
        let done: BTreeSet<_> =
            goals.iter().filter_map(|goal| goal["behaviour"].as_str()).collect();
        let library = Library::from_files(desk.0.path().join(world)).unwrap();
        assert_eq!(done, library.behaviours().collect());
    }
}

#[test]
fn a_new_world_neither_overwrites_nor_joins_another() {
    let desk = Desk::new("# mine");
    let notes = write(desk.0.path(), "notes", "mine too");
    write(desk.0.path(), "farm/kinds/cow.toml", "");
    desk.drama("new .").assert_refused(&["is already there"]);
    desk.drama("new world.toml").assert_refused(&["world.toml is already there"]);
    desk.drama("new farm").assert_refused(&["cow.toml is already there"]);
    desk.drama("new notes").assert_refused(&["cannot start a world in notes"]);
    assert_eq!(fs::read_to_string(desk.0.path().join("world.toml")).unwrap(), "# mine");
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine too");
    assert!(!desk.0.path().join("farm/world.toml").exists());

    write(desk.0.path(), "fresh/.taplo.toml", "");
    assert_eq!(desk.drama("new fresh").code, 0);
}

#[test]
fn the_command_prints_the_librarys_schema() {
    assert_eq!(Desk::new("").drama("schema").out, Library::schema() + "\n");
}

#[test]
fn the_manual_has_every_subcommand_and_option() {
    let (desk, page) = (Desk::new(""), read("docs/command-line.md"));
    let help = desk.drama("--help").out;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines();
    let subcommands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(subcommands.len() > 5, "{help}");
    for subcommand in subcommands.into_iter().filter(|name| *name != "help") {
        assert!(page.contains(&format!("| `drama {subcommand}")), "{subcommand}");
        let help = desk.drama(&format!("{subcommand} --help")).out;
        let options = help.lines().filter_map(|line| line.split_whitespace().next());
        for option in options.filter(|word| word.starts_with("--")) {
            assert!(page.contains(&format!("`{option}")), "{subcommand} {option}");
        }
    }
}
