//! Warnings that follow from what a behaviour's object can be.

use super::support::{doubted, warnings};

const NONE: [&str; 0] = [];

/// A cat with these Tasks, and a bowl with these offers.
fn kitchen(tasks: &str, offers: &str, more: &str) -> String {
    format!(
        "kind.cat = {{ actor = true, traits.fed = 0, tasks = [{tasks}] }}
        kind.bowl = {{ traits.food = 3, offers = [{offers}] }}
        scene.spawn = [{{ name = 'dish', kind = 'bowl' }}]\n{more}"
    )
}

const EAT: &str = "behaviour.eat.stay = [{ set = 'object.fed', to = 1 }]";

#[test]
fn a_step_that_changes_what_no_object_has_is_warned_of() {
    let (lacking, absent) = ("no object of `eat` has `fed`", "`eat` never has an object");
    for (tasks, offers, more, cause) in [
        ("", "{ do = 'eat' }", "", lacking),
        ("{ do = 'eat', object = 'dish' }", "", "", lacking),
        ("{ do = 'eat', object = 'nearest(bowl)' }", "", "", lacking),
        ("", "{ do = 'b' }", "behaviour.b.stay = [{ do = 'eat' }]", lacking),
        ("{ do = 'b' }", "", "behaviour.b.stay = [{ next = 'eat', object = 'dish' }]", lacking),
        ("{ do = 'eat' }", "", "", absent),
    ] {
        let world = kitchen(tasks, offers, &format!("{EAT}\n{more}"));
        let [warning] = &warnings(&world)[..] else { panic!("{world}") };
        assert!(warning.message().starts_with(cause), "{warning}");
        assert_eq!(warning.text(), "'object.fed'");
        assert_eq!(doubted(&world.replace("object.fed", "fed")), NONE);
    }
    let added = "behaviour.eat.leave = [{ add = 'object.fed', by = 1 }]";
    assert_eq!(doubted(&kitchen("", "{ do = 'eat' }", added)), ["'object.fed'"]);
}

#[test]
fn one_possible_object_that_has_the_variable_is_enough() {
    for (tasks, more) in [
        ("", "kind.pet_bowl = { like = 'bowl', traits.fed = 0 }"),
        ("", "game.performs = ['eat']"),
        ("", "shock.bell.offers = [{ do = 'eat' }]"),
        ("", "cutscene.c.tracks = { a = [{ do = 'eat', object = 'b' }], b = [] }"),
        ("{ do = 'eat', object = 'nearest(cat)' }", ""),
        ("{ do = 'eat', object = 'carried(self)' }", ""),
        (
            "{ do = 'b', object = 'nearest(cat)' }",
            "behaviour.b = {}\nbehaviour.eat.parent = 'b'\nbehaviour.eat.takes_over = true",
        ),
    ] {
        let world = kitchen(tasks, "{ do = 'eat' }", &format!("{EAT}\n{more}"));
        assert_eq!(doubted(&world), NONE, "{world}");
    }
    let world = kitchen("", "{ do = 'eat' }", EAT);
    for (from, to) in [
        ("kind = 'bowl'", "kind = 'bowl', traits.fed = 0"),
        ("object.fed", "object.enthusiasm"),
        ("eat.stay", "eat.partner.stay"),
    ] {
        assert_eq!(doubted(&world.replace(from, to)), NONE, "{to}");
    }
    assert_eq!(doubted(&kitchen("", "", EAT)), ["eat"]);
}

#[test]
fn a_task_with_no_object_is_warned_of_where_it_reads_one() {
    let more = "expression.close = 'distance < 2'\nbehaviour.b = {}
        behaviour.child = { parent = 'b', takes_over = true }\ngame.performs = ['b', 'child']";
    for key in [
        "when = 'distance < 2'",
        "while = 'affection > 0'",
        "when = 'object.affection > 0'",
        "when = 'not object.food > 0'",
        "when = 'fed > 0 or close'",
        "when = 'sees(carried(object))'",
        "weight = '1 / distance'",
    ] {
        let found = warnings(&kitchen(&format!("{{ do = 'b', {key} }}"), "", more));
        assert!(found.len() == 1 && found[0].message().contains("has no object"), "{key}");
        let tasks = format!("{{ do = 'b', object = 'dish', {key} }}, {{ do = 'child', {key} }}");
        assert_eq!(doubted(&kitchen(&tasks, &format!("{{ do = 'b', {key} }}"), more)), NONE);
    }
    let others = "{ do = 'b', when = 'distance(self, dish) < 2 and avatar.affection > 0' }";
    assert_eq!(doubted(&kitchen(others, "", more)), NONE);
}

#[test]
fn the_drive_of_a_prop_that_is_despawned_needs_no_reset() {
    let orchard = |task: &str, steps: &str| {
        doubted(&format!(
            "kind.bird = {{ actor = true, drives.age.rate = 1, tasks = [{{ do = 'b'{task} }}] }}
            kind.fruit = {{}}
            kind.pear = {{ like = 'fruit', drives.ripeness.rate = 1 }}
            kind.tree.parts.top.kind = 'pear'
            kind.stone = {{}}
            behaviour.b.stay = [{steps}]
            behaviour.eat.stay = [{{ despawn = 'object' }}]
            scene.spawn = [{{ name = 'last', kind = 'pear', drives.rot.rate = 1 }}]
            kind.crumb.offers = [{{ do = 'eat' }}]"
        ))
    };
    for (task, steps) in [
        (", object = 'nearest(fruit)'", "{ despawn = 'object' }"),
        (", object = 'nearest(pear)'", "{ do = 'eat' }"),
        ("", "{ next = 'eat', object = 'last' }"),
        ("", "{ despawn = 'nearest(tree)' }"),
        ("", "{ despawn = 'carried(self)' }"),
    ] {
        assert_eq!(orchard(task, steps), ["age"], "{task} {steps}");
    }
    assert_eq!(orchard("", "{ despawn = 'nearest(stone)' }"), ["age", "ripeness", "rot"]);
}

#[test]
fn a_step_that_aims_at_an_object_that_is_never_there_is_warned_of() {
    for (step, text) in [
        ("go = 'object'", "'object'"),
        ("go = 'dish', via = ['object']", "['object']"),
        ("wander = 2, around = 'object'", "'object'"),
        ("face = 'carried(object)'", "'carried(object)'"),
        ("look = 'gaze(object)'", "'gaze(object)'"),
        ("follow = 'object'", "'object'"),
        ("harm = 'object'", "'object'"),
        ("take = 'object', when = 'fed > 0'", "'object'"),
        ("spawn = 'bowl', at = 'object'", "'object'"),
        ("add = 'affection', by = 0.1", "'affection'"),
        ("give = 'object' }, { despawn = 'object'", "'object'"),
    ] {
        let steps = format!("behaviour.b.stay = [{{ {step} }}]");
        let world = kitchen("{ do = 'b' }", "", &steps);
        let [warning] = &warnings(&world)[..] else { panic!("{world}") };
        assert!(warning.message().starts_with("`b` never has an object"), "{warning}");
        assert_eq!(warning.text(), text);
        assert_eq!(doubted(&kitchen("{ do = 'b' }", "{ do = 'b' }", &steps)), NONE);
    }
    let track = kitchen("", "", "cutscene.c.tracks.a = [{ face = 'object' }]");
    assert!(warnings(&track)[0].message().starts_with("a track has no object"));
    let called = "cutscene.c.tracks.a = [{ do = 'b' }]\nbehaviour.b.stay = [{ face = 'object' }]";
    assert_eq!(doubted(&kitchen("", "", called)), ["'object'"]);
}

#[test]
fn a_step_that_does_without_its_object_or_is_kept_from_it_is_not() {
    for steps in [
        "{ flee = 3 }",
        "{ say = 'Oh', to = 'object' }",
        "{ go = 'dish', facing = 'object' }",
        "{ go = 'object', when = 'has(name(object))' }",
        "{ go = 'object', when = false }",
        "{ if = 'distance < 9', then = [{ do = 'visit' }] }",
        "{ do = 'visit', object = [1, 0, 1] }",
    ] {
        let visit =
            if steps.contains("visit") { "behaviour.visit.stay = [{ go = 'object' }]" } else { "" };
        let world = kitchen("{ do = 'b' }", "", &format!("behaviour.b.stay = [{steps}]\n{visit}"));
        assert_eq!(doubted(&world), NONE, "{steps}");
    }
}
