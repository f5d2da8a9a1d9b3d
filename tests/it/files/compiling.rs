//! Where a world comes from, and the ways in which editors save it.

use drama_princess::{Command, EventKind, Library, Value};
use tempfile::tempdir;

use super::support::{FAIR, told, write};
use crate::support::Story;

fn clean() -> Library {
    Library::from_text(FAIR).unwrap()
}

#[test]
fn a_file_a_folder_and_strings_tell_the_same_story() {
    let folder = tempdir().unwrap();
    let (kinds, rest) = FAIR.split_at(FAIR.find("[behaviour.").unwrap());
    let (behaviours, scene) = rest.split_at(rest.find("[scene]").unwrap());
    let parts = [("w/a.toml", scene), ("w/b/deep/er.TOML", behaviours), ("w/c.toml", kinds)];
    for (name, text) in parts {
        write(folder.path(), name, text);
    }
    let file = write(folder.path(), "fair.txt", FAIR);

    let expected = told(&clean());
    assert_eq!(told(&Library::from_files(file).unwrap()), expected);
    assert_eq!(told(&Library::from_files(folder.path().join("w")).unwrap()), expected);
    assert_eq!(told(&Library::from_texts(parts).unwrap()), expected);
}

#[test]
fn a_folders_hidden_and_other_files_are_passed_over() {
    let folder = tempdir().unwrap();
    write(folder.path(), ".world/cat.toml", "[kind.cat]");
    for name in ["notes.txt", "cat.toml~", "._cat.toml", ".git/config.toml"] {
        write(&folder.path().join(".world"), name, b"\xff not TOML");
    }
    let library = Library::from_files(folder.path().join(".world")).unwrap();
    assert_eq!(library.kinds().collect::<Vec<_>>(), ["cat"]);
}

#[test]
fn the_scenes_lists_are_joined_in_the_order_of_the_files_names() {
    let folder = tempdir().unwrap();
    for (name, x) in [("b.toml", 2), ("a.toml", 1), ("c.toml", 3)] {
        write(folder.path(), name, format!("[[scene.spawn]]\nkind = 'cat'\nat = [{x}, 0, 0]"));
    }
    write(folder.path(), "kinds.toml", "[kind.cat]");
    let stage =
        drama_princess::Stage::new(&Library::from_files(folder.path()).unwrap(), 0).unwrap();
    let xs = ["cat-1", "cat-2", "cat-3"].map(|name| stage.object(name).unwrap().position()[0]);
    assert_eq!(xs, [1.0, 2.0, 3.0]);
}

#[test]
fn every_table_is_optional() {
    for world in ["", "\u{feff}", "# nothing yet", "format = 1", "[scene]", "[kind]"] {
        assert_eq!(Story::new(world).run(0.1).events, []);
    }
}

#[test]
fn marks_line_endings_and_blank_lines_change_nothing() {
    let (folder, expected) = (tempdir().unwrap(), told(&clean()));
    for text in [
        format!("\u{feff}{FAIR}"),
        format!("\u{feff}{}", FAIR.replace('\n', "\r\n")),
        FAIR.replace('\n', "\r"),
        FAIR.replace('\n', " \t\n\n \n"),
        FAIR.trim_end().to_owned(),
    ] {
        assert_eq!(told(&Library::from_text(&text).unwrap()), expected);
        assert_eq!(
            told(&Library::from_files(write(folder.path(), "w.toml", text)).unwrap()),
            expected
        );
    }
}

#[test]
fn a_text_over_two_lines_is_the_same_with_crlf() {
    let story = Story::new("[scene]\r\nvars.verse = '''one\r\ntwo'''\r\n");
    assert_eq!(story.stage.world_var("verse"), Some(&Value::from("one\ntwo")));
}

#[test]
fn a_mark_and_crlf_move_no_mistake() {
    let error =
        Library::from_text("\u{feff}formt = 1\r\n\r\n[kind.cat]\r\nsped = 1\r\n").unwrap_err();
    let places: Vec<_> =
        error.problems().iter().map(|p| (p.line(), p.column(), p.text())).collect();
    assert_eq!(places, [(Some(1), Some(1), "formt"), (Some(4), Some(1), "sped")]);
}

#[test]
fn names_can_be_in_any_script() {
    let mut story = Story::new(
        r#"
        expression."голоден" = "भूख > 0.5 and world.مطر and 玉.âge == 3"
        [kind."猫"]
        actor = true
        traits."âge" = 3
        drives."भूख" = 0.9
        tasks = [{ do = "τρώω", when = "голоден and is(self, 猫)" }]
        [behaviour."τρώω"]
        stay = [{ set = "भूख", to = 0 }, { emit = "🐟" }]
        [scene]
        vars."مطر" = true
        spawn = [{ name = "玉", kind = "猫" }]
        "#,
    );
    story.run(1.0).send(Command::despawn("玉")).tick();
    assert_eq!(story.signals("🐟").len(), 1);
    assert_eq!(story.goals_of("玉")[0].behaviour, "τρώω");
    assert_eq!(story.times(|event| matches!(event, EventKind::Despawn { .. })).len(), 1);
}

#[test]
fn every_spelling_of_a_number_serves() {
    let story =
        Story::new("scene.vars = { a = 1_000, b = 1e3, c = +1000.0, d = 0x3e8, e = 0o1750 }");
    for name in ["a", "b", "c", "d", "e"] {
        assert_eq!(story.stage.world_var(name), Some(&Value::from(1000)), "{name}");
    }
}

#[test]
fn what_cannot_be_read_is_named_with_its_cause() {
    let folder = tempdir().unwrap();
    let refusal = |path: &std::path::Path| Library::from_files(path).unwrap_err().to_string();
    assert!(refusal(&folder.path().join("absent.toml")).contains("absent.toml: "));
    assert!(refusal(folder.path()).ends_with("holds no `.toml` file"));

    write(folder.path(), "latin.toml", b"[kind.cat]\n# caf\xe9\n");
    write(folder.path(), "wide.toml", b"\xff\xfe[\0");
    let both = refusal(folder.path());
    assert!(both.contains("latin.toml: this file must be UTF-8"), "{both}");
    assert!(both.contains("wide.toml: this file must be UTF-8"), "{both}");
}

#[test]
#[cfg(unix)]
fn a_folder_that_links_to_itself_is_refused() {
    let folder = tempdir().unwrap();
    write(folder.path(), "cat.toml", "[kind.cat]");
    std::os::unix::fs::symlink(folder.path(), folder.path().join("again")).unwrap();
    assert!(Library::from_files(folder.path()).unwrap_err().to_string().contains("loop"));
}

#[test]
fn a_library_lists_what_a_game_must_supply() {
    let library = clean();
    assert_eq!(library.clips().collect::<Vec<_>>(), ["bow", "chew", "shake", "whistle"]);
    assert_eq!(library.shocks().chain(library.cutscenes()).collect::<Vec<_>>(), ["bang", "parade"]);
    assert_eq!(library.tell("buy"), Some("{actor} buys a bun at {object}"));
}
