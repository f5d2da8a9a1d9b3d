//! What is at a limit works, and what is past it is refused before any work is done on it.

use drama_princess::{Command, ErrorKind, Library};
use tempfile::tempdir;

use super::support::{problems, sole_problem};
use crate::support::{PEOPLE, Story, scene};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

#[track_caller]
fn assert_limit(most: usize, cause: &str, world: impl Fn(usize) -> String) {
    Library::from_text(&world(most)).unwrap();
    sole_problem(&world(most + 1), cause);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("huge.toml");
    std::fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    assert!(Library::from_files(path).unwrap_err().to_string().ends_with("at most 16 MiB"));

    let full = " ".repeat(16 << 20);
    sole_problem(&format!("{full} "), "at most 16 MiB");
    let error = Library::from_texts((0..9).map(|n| (n.to_string(), &*full))).unwrap_err();
    assert_eq!(error.to_string(), "8: a world may have at most 128 MiB");
}

#[test]
fn nesting_ends_at_64() {
    let too_deep = "deeper than 64";
    assert_limit(64, too_deep, |n| format!("expression.e = '{}1{}'", "(".repeat(n), ")".repeat(n)));
    assert_limit(64, too_deep, |n| format!("expression.e = '{}true'", "not ".repeat(n)));
    assert_limit(64, too_deep, |n| {
        lines(n, |n| format!("expression.e{} = 'e{n}'", n + 1)) + "expression.e0 = 1"
    });
    assert_limit(64, too_deep, |n| {
        lines(n, |n| format!("kind.k{}.like = 'k{n}'", n + 1)) + "[kind.k0]"
    });
    assert_limit(64, too_deep, |n| {
        lines(n, |n| format!("behaviour.b{}.stay = [{{ do = 'b{n}' }}]", n + 1)) + "[behaviour.b0]"
    });
}

#[test]
fn steps_nest_32_deep_on_one_line_but_not_65() {
    let nested = |n| {
        format!("behaviour.b.stay = {}[]{}", "[{ if = true, then = ".repeat(n), " }]".repeat(n))
    };
    Library::from_text(&nested(32)).unwrap();
    sole_problem(&nested(65), "deeper than 64");
}

#[test]
fn no_depth_overflows_the_stack() {
    for world in [
        format!("a = {}", "[".repeat(50_000)),
        format!("a = {}", "{ a = ".repeat(50_000)),
        format!("[{}a]", "a.".repeat(50_000)),
        format!("expression.e = '{}'", "(".repeat(50_000)),
        format!("expression.e = '{}1'", "-".repeat(50_000)),
        format!("expression.e = '{}'", "abs(".repeat(50_000)),
        lines(5000, |n| format!("expression.e{n} = 'e{}'", n + 1)) + "expression.e5000 = 1",
        lines(5000, |n| format!("kind.k{n}.like = 'k{}'", n + 1)) + "[kind.k5000]",
    ] {
        assert!(problems(&world)[0].message().contains("deeper than 64"), "{world:.40}");
    }
}

#[test]
fn an_expression_cannot_grow_without_bound() {
    assert_limit(10_000, "10000 terms", |n| format!("expression.e = '{}'", vec!["1"; n].join("+")));
    let doubling = lines(60, |n| format!("expression.e{} = 'e{n} + e{n}'", n + 1));
    assert!(problems(&(doubling + "expression.e0 = 1"))[0].message().contains("10000 terms"));
}

#[test]
fn a_scene_has_at_most_a_million_things() {
    let spawns = |entries| format!("[kind.k]\n[scene]\nspawn = [{entries}]");
    sole_problem(&spawns("{ kind = 'k', count = 1000001 }"), "to 1000000");
    sole_problem(&spawns("{ kind = 'k', count = 9223372036854775807 }"), "to 1000000");
    sole_problem(&spawns("{ kind = 'k' }, { kind = 'k', count = 1000000 }"), "at most 1000000");
}

#[test]
fn a_kinds_tables_and_a_cast_have_limits() {
    assert_limit(4096, "at most 4096", |n| {
        "[kind.k.traits]\n".to_owned() + &lines(n, |n| format!("t{n} = 1"))
    });
    assert_limit(256, "at most 256", |n| {
        "[cutscene.c.tracks]\n".to_owned() + &lines(n, |n| format!("r{n} = []"))
    });
}

#[test]
fn a_flood_of_mistakes_is_cut_short_and_says_so() {
    for line in [|n| format!("key{n} = 1"), |_| "= = =".to_owned(), |_| "[kind.".to_owned()] {
        let found = problems(&lines(5000, line));
        assert_eq!(found.len(), 201);
        assert!(found[200].message().contains("more problems"));
    }
}

#[test]
fn steps_that_take_no_time_cannot_hold_up_a_tick() {
    let laps = "{ repeat = [{ repeat = [{ add = 'world.n', by = 1 }], times = 1000000 }], times = 1000000 }";
    let calls = lines(40, |n| format!("b{}.stay = [{{ do = 'b{n}' }}, {{ do = 'b{n}' }}]", n + 1));
    for behaviour in ["laps", "b40"] {
        let mut story = Story::new(&format!(
            "{PEOPLE}[behaviour]\nlaps.stay = [{laps}]\nb0.stay = [{{ add = 'world.n', by = 1 }}]\n{calls}{}vars.n = 0",
            scene(&[("ada", "person", 0.0, 0.0)])
        ));
        story.send(Command::perform("ada", behaviour));
        let [first, second] =
            [(); 2].map(|()| story.tick().stage.world_var("n").unwrap().as_number().unwrap());
        assert!(0.0 < first && first < second && second <= 20_000.0, "{first}, {second}");
    }
}

#[test]
fn a_bad_tick_length_changes_nothing() {
    let mut story = Story::new(&format!("{PEOPLE}{}", scene(&[("ada", "person", 0.0, 0.0)])));
    let before = story.tick().send(Command::go_to("ada", [5.0, 0.0, 0.0])).stage.hash();
    for dt in [-0.1, f64::NAN, f64::INFINITY, 3600.5, 1e300] {
        assert_eq!(story.stage.tick(dt).unwrap_err().kind(), ErrorKind::Invalid);
        assert_eq!(story.stage.tick_to(dt).unwrap_err().kind(), ErrorKind::Invalid);
        assert_eq!(story.stage.hash(), before);
    }
    assert_eq!(story.tick().goals_of("ada").len(), 1);
}

#[test]
fn a_name_has_at_most_255_bytes() {
    assert_limit(255, "at most 255 bytes", |n| format!("[kind.{}]", "k".repeat(n)));
    assert_limit(255, "at most 255 bytes", |n| {
        format!("kind.k = {{}}\nscene.spawn = [{{ kind = 'k', name = '{}' }}]", "n".repeat(n))
    });
}

#[test]
fn a_huge_name_is_not_copied_for_each_use() {
    let name = "n".repeat(1 << 20);
    let offers = "{ do = 'b' },".repeat(20_000);
    for world in [
        format!("kind.k = {{}}\nscene.spawn = [{{ kind = 'k', name = '{name}', count = 99999 }}]"),
        format!("behaviour.b = {{}}\nshock.{name}.offers = [{offers}]"),
    ] {
        sole_problem(&world, "at most 255 bytes");
    }
}

#[test]
fn things_whose_names_are_refused_count_toward_the_million() {
    let clashes = lines(1000, |n| {
        format!(
            "{{ kind = 'k', name = 'n{n}-1' }}, {{ kind = 'k', name = 'n{n}', count = 600000 }},"
        )
    });
    let found = problems(&format!("[kind.k]\n[scene]\nspawn = [{clashes}]"));
    assert!(found[1].message().contains("at most 1000000"));
}

fn with_drives(count: usize) -> String {
    "[kind.k.drives]\n".to_owned() + &lines(count, |n| format!("d{n} = 0"))
}

#[test]
fn what_kinds_hand_down_has_limits() {
    assert_limit(4096, "hand down at most 4096", |n| {
        with_drives(n - 1) + "[kind.heir]\nlike = 'k'\ntraits.t = 0\n[kind.last]\nlike = 'heir'"
    });
    assert_limit(2500, "at most 10000000", |n| {
        with_drives(4000) + &lines(n, |n| format!("[kind.k{n}]\nlike = 'k'"))
    });
    assert_limit(2500, "at most 10000000", |n| {
        with_drives(4000) + &lines(n, |_| "[[scene.spawn]]\nkind = 'k'".to_owned())
    });
}

#[test]
fn ten_thousand_heirs_of_huge_conditions_compile() {
    let sensor =
        format!("{{ when = '{} > 0', drive = 'd', rate = 0 }},", vec!["d"; 9000].join("+"));
    let world = format!("kind.k = {{ drives.d = 0, sensors = [{}] }}\n", sensor.repeat(10))
        + &lines(10_000, |n| format!("kind.k{n}.like = 'k'"));
    assert_eq!(Library::from_text(&world).unwrap().kinds().count(), 10_001);
}

#[test]
fn a_flood_of_tracks_is_one_problem() {
    let tracks = lines(150_000, |n| format!("r{n} = [{{ do = 'b' }}]"));
    sole_problem(&format!("[behaviour.b]\n[cutscene.c.tracks]\n{tracks}"), "at most 256");
}

#[test]
fn a_long_chain_of_slips_lists_only_its_first() {
    let chain = lines(100_000, |n| format!("e{n} = 'e{} + slip'", n + 1));
    assert_eq!(problems(&format!("[expression]\n{chain}")).len(), 201);
}

#[test]
fn fifty_thousand_sound_kinds_raise_no_warning() {
    let offers = "offers = [{ do = 'b', when = 'd > 0.5' }]";
    let kinds = lines(50_000, |n| format!("k{n} = {{ actor = true, drives.d = 1, {offers} }}"));
    assert_eq!(
        Library::from_text(&format!("[behaviour.b]\n[kind]\n{kinds}")).unwrap().warnings(),
        []
    );
}
