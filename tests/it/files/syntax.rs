//! A slip in the TOML itself is one problem, at its own line, and hides no other table's.

use super::support::{problems, sole_problem};

/// Tables that use the cat's, and that the cat's uses.
const REST: &str = r#"
# What cats do.
[behaviour.nap]
stay = [{ wait = 1 }, { go = "cat-1" }]

[scene]
spawn = [{ kind = "cat" }]
"#;

fn lines(world: &str) -> Vec<usize> {
    problems(world).iter().filter_map(|problem| problem.line()).collect()
}

#[test]
fn a_slip_is_not_blamed_on_the_lines_after_it() {
    for (cat, line) in [
        ("[kind.cat\nactor = true", 1),
        ("[kind.cat]\noffers = [{ do = \"nap\" }", 2),
        ("[kind.cat]\noffers = [{ do = \"nap }]\nspeed = 2", 2),
        ("[kind.cat]\noffers = [{ do: \"nap\" }]\nspeed = 2", 2),
        ("[kind.cat]\noffers = [\n{ do = \"nap\" }\n{ do = \"nap\" },\n]", 4),
        ("[kind.cat]\nactor = True\ntasks = [{ do = \"nap\" }]", 2),
    ] {
        assert_eq!(lines(&format!("{cat}\n{REST}")), [line], "{cat}");
    }
}

#[test]
fn separate_slips_in_one_table_are_all_listed() {
    assert_eq!(lines("[kind.cat]\nactor = True\nspeed = 1,5\nradius = 1\nsight = .5"), [2, 3, 5]);
}

#[test]
fn the_tables_after_an_open_bracket_are_still_checked() {
    let found = problems("[kind.cat]\noffers = [\n\n[kind.dog]\nsped = 1\nlike = 'wolf'");
    let texts: Vec<_> = found[1..].iter().map(|problem| (problem.line(), problem.text())).collect();
    assert_eq!(texts, [(Some(5), "sped"), (Some(6), "'wolf'")]);
}

#[test]
fn a_repeated_key_hides_nothing_in_its_table() {
    assert_eq!(lines("[kind.cat]\nspeed = 1\nspeed = 2\nsihgt = 1"), [3, 4]);
}

#[test]
fn common_slips_are_told_in_plain_words() {
    sole_problem("[kind.猫]", "needs quotes");
    sole_problem("[kind.cat]\nlike = dog", "needs quotes");
    sole_problem("[kind.cat]\nlike = “dog”", "curly quotes");
}
