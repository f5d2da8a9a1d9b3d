//! Behaviours that nothing offers, and drives that nothing resets.

use std::fs;

use drama_princess::Library;

use super::support::{doubted, warnings};
use crate::files::support::{root, sole_problem};

const NONE: [&str; 0] = [];

#[test]
fn the_shipped_worlds_have_no_warnings() {
    let shipped = root().join("behaviours");
    let folders = fs::read_dir(&shipped).unwrap().map(|entry| entry.unwrap().path());
    let whole = folders.filter(|folder| folder.join("scene.toml").exists());
    let mut worlds: Vec<_> = whole.map(|folder| Library::from_files(folder).unwrap()).collect();
    assert!(worlds.len() >= 5);
    let farm = Library::from_files(shipped.join("playfarm")).unwrap();
    worlds.push(farm.with_files(shipped.join("playfarm_visitor")).unwrap());
    for world in worlds {
        assert_eq!(world.warnings(), []);
    }
}

#[test]
fn warnings_come_in_the_order_of_the_files_with_their_places() {
    let files = [
        ("a.toml", "\u{feff}[kind.cat]\r\ndrives.hunger = { rate = 1 }\r\n"),
        ("b.toml", "\n\n[behaviour.nap]\nstay = [{ wait = 1, when = 'hunger > 1' }]"),
    ];
    let found = Library::from_texts(files).unwrap().warnings();
    let places: Vec<_> = found.iter().map(|it| (it.file(), it.line(), it.text())).collect();
    let wanted = [
        ("a.toml", Some(2), "hunger"),
        ("b.toml", Some(3), "nap"),
        ("b.toml", Some(4), "'hunger > 1'"),
    ];
    assert_eq!(places, wanted);
}

#[test]
fn any_way_to_a_behaviour_counts_as_offering_it() {
    for way in [
        "kind.k = { actor = true, tasks = [{ do = 'b' }] }",
        "kind.k.offers = [{ do = 'b', weight = 0 }]",
        "shock.s.offers = [{ do = 'b' }]",
        "cutscene.c.tracks.a = [{ do = 'b' }]",
        "game.performs = ['b']",
        "game.performs = ['a']\nbehaviour.a.leave = [{ if = true, then = [{ next = 'b' }] }]",
        "game.performs = ['a']\nbehaviour.a.partner.stay = [{ do = 'b' }]",
    ] {
        assert_eq!(doubted(&format!("behaviour.b = {{}}\n{way}")), NONE, "{way}");
    }
}

#[test]
fn weight_alone_or_a_child_offers_nothing() {
    let pulled = "behaviour.b = {}\nkind.k = { actor = true, strengtheners.b = 1 }";
    assert_eq!(doubted(pulled), ["b"]);

    let tree =
        "behaviour.root = {}\nbehaviour.leaf.parent = 'root'\nkind.k.offers = [{ do = 'leaf' }]";
    let [warning] = &warnings(tree)[..] else { panic!() };
    assert!(warning.message().starts_with("nothing offers `root`, and its tree"), "{warning}");
}

#[test]
fn one_warning_stands_for_all_that_an_unused_behaviour_leads_to() {
    let chain = "behaviour.last = {}\nbehaviour.first.stay = [{ do = 'last' }]";
    assert_eq!(doubted(chain), ["first"]);
    let ring = "behaviour.a.stay = [{ next = 'b' }]\nbehaviour.b.stay = [{ next = 'a' }]";
    assert_eq!(doubted(ring), ["a"]);
}

#[test]
fn what_the_game_is_said_to_do_must_exist() {
    let slip = sole_problem("behaviour.wave = {}\ngame.performs = ['wav']", "no behaviour");
    assert_eq!(slip.suggestion(), Some("wave"));
    sole_problem("kind.k.traits.age = 1\ngame.sets = ['age']", "no drive is named `age`");
}

fn hungry(drive: &str, steps: &str, more: &str) -> Vec<String> {
    doubted(&format!(
        "kind.cat = {{ actor = true, drives.hunger = {drive}, tasks = [{{ do = 'b' }}] }}
        behaviour.b.stay = [{steps}]\n{more}"
    ))
}

#[test]
fn a_drive_is_reset_only_by_what_takes_it_the_other_way() {
    let (rising, falling) = ("{ rate = 0.1 }", "{ start = 1, rate = -0.1 }");
    for (steps, lowers, raises) in [
        ("", false, false),
        ("{ set = 'hunger', to = 0 }", true, false),
        ("{ set = 'hunger', to = 1 }", false, true),
        ("{ set = 'avatar.hunger', to = 0.5 }", true, true),
        ("{ set = 'hunger', to = 'hunger / 2' }", true, true),
        ("{ add = 'hunger', by = -1 }", true, false),
        ("{ add = 'hunger', by = [0, 1] }", false, true),
        ("{ despawn = 'self' }", true, true),
    ] {
        let quiet = [rising, falling].map(|drive| hungry(drive, steps, "").is_empty());
        assert_eq!(quiet, [lowers, raises], "{steps}");
    }
}

#[test]
fn a_drive_can_be_reset_from_anywhere_in_the_world() {
    for more in [
        "game.sets = ['hunger']",
        "kind.inn.mood = { radius = 3, drives.hunger = -1 }",
        "kind.kitten = { like = 'cat', sensors = [{ when = true, drive = 'hunger', rate = -1 }] }",
        "cutscene.feast.tracks.guest = [{ set = 'hunger', to = 0 }]",
    ] {
        assert_eq!(hungry("{ rate = 0.1 }", "", more), NONE, "{more}");
    }
}

#[test]
fn a_drive_that_is_still_or_meant_to_run_out_needs_no_reset() {
    assert_eq!(hungry("0.5", "{ add = 'hunger', by = 1 }", ""), NONE);
    let heir = "kind.kitten = { like = 'cat', drives.hunger.rate = 2 }";
    assert_eq!(hungry("{ rate = 1, one_way = true }", "", heir), NONE);
    let fruit = "kind.pear = { drives.ripeness.rate = 1, offers = [{ do = 'b' }] }";
    assert_eq!(hungry("0", "{ despawn = 'object' }", fruit), NONE);
}

#[test]
fn a_drive_is_warned_of_once_where_it_is_set_going() {
    let world = "kind.kitten = { like = 'cat', drives.hunger = 0.2 }
        kind.animal.drives.hunger = 0
        kind.cat = { like = 'animal', drives.hunger.rate = 1 }";
    let lines: Vec<_> = warnings(world).iter().map(|warning| warning.line()).collect();
    assert_eq!(lines, [Some(3)]);
    let sensed = "kind.inn.mood = { radius = 3, drives.hunger = 1 }";
    assert_eq!(hungry("0", "", sensed), ["hunger"]);
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let world: String = (0..20_000).map(|n| format!("[behaviour.b{n}]\n")).collect();
    let found = warnings(&world);
    assert_eq!(found.len(), 201);
    assert!(found[200].message().contains("more problems"));
}

#[test]
fn a_drive_that_is_set_past_its_range_is_warned_of() {
    let set = |to: &str, more: &str| {
        doubted(&format!(
            "kind.cat = {{ actor = true, drives.joy = 0, tasks = [{{ do = 'b' }}] }}
            behaviour.b.stay = [{{ set = 'joy', to = {to} }}]\n{more}"
        ))
    };
    for to in ["70", "-1", "[20, 70]"] {
        assert_eq!(set(to, ""), [to]);
        assert_eq!(set(to, "kind.dog.drives.joy = { min = -1, max = 100 }"), NONE);
        assert_eq!(set(to, "kind.dog.traits.joy = 0"), NONE);
    }
    for to in ["0", "1", "[0.5, 2]", "'joy * 70'"] {
        assert_eq!(set(to, ""), NONE);
    }
}
