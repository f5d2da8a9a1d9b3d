//! `like`, and what one individual has of its own.

use drama_princess::Value;

use crate::support::{Story, assert_between};

/// The youngest comes first: the order of kinds does not matter.
const FAMILY: &str = r#"
[kind.baby]
like = "child"

[kind.child]
like = "adult"
radius = 0.2
traits = { age = 8, toy = "top" }
drives.hunger = { rate = 0.1 }
affection = { cat = -0.5 }
tasks = [{ do = "work", weight = 0 }, { do = "romp" }]
offers = [{ do = "greet", when = "false" }, { do = "pat" }]
slots = [{ at = [0, 0, -1] }]

[kind.adult]
actor = true
radius = 0.4
traits = { age = 30, town = "Ghent" }
drives = { hunger = { start = 2, rate = 0.01, max = 5 }, sleep = 0.25 }
affection = { cat = 0.5, dog = 0.75, adult = 0.25 }
tasks = [{ do = "work" }, { do = "nap" }]
offers = [{ do = "greet" }, { do = "nod" }]
slots = [{ at = [1, 0, 0] }, { at = [-1, 0, 0] }]

[kind.cat]
[kind.dog]

[behaviour]
work.stay = [{ wait = 1 }]
nap.stay = [{ wait = 1 }]
romp.stay = [{ wait = 1 }]
greet.stay = [{ wait = 1 }]
nod.stay = [{ wait = 1 }]
pat.stay = [{ wait = 1 }]

[scene]
spawn = [
  { name = "mum", kind = "adult" },
  { name = "tot", kind = "baby", at = [3, 0, 0] },
  { name = "odd", kind = "baby", at = [90, 0, 0], traits = { age = 1 }, drives.hunger.start = 4, affection = { rex = -1 } },
  { name = "tom", kind = "cat", at = [0, 0, 3] },
  { name = "rex", kind = "dog", at = [0, 0, -3] },
]
"#;

fn affection(story: &Story, actor: &str, toward: &str) -> f32 {
    story.stage.actor(actor).unwrap().affection(story.stage.find(toward).unwrap()).unwrap()
}

fn menu(story: &Story, actor: &str) -> Vec<String> {
    let choices = story.stage.menu(actor).unwrap();
    let mut behaviours: Vec<_> =
        choices.iter().map(|choice| choice.behaviour.to_string()).collect();
    behaviours.sort();
    behaviours
}

#[test]
fn plain_values_and_slots_are_replaced() {
    let story = Story::new(FAMILY);
    let [mum, tot] = ["mum", "tot"].map(|name| story.stage.object(name).unwrap());
    assert_eq!((mum.radius(), mum.slots().count()), (0.4, 2));
    assert_eq!((tot.radius(), tot.slots().count()), (0.2, 1));
    assert!(tot.as_actor().is_some());
}

#[test]
fn tables_merge_key_by_key_and_leave_the_parent_alone() {
    let mut story = Story::new(FAMILY);
    assert_eq!(["tom", "rex"].map(|pet| affection(&story, "tot", pet)), [-0.5, 0.75]);
    assert_eq!(affection(&story, "mum", "tom"), 0.5);

    story.run(2.0);
    let [mum, tot] = ["mum", "tot"].map(|name| story.stage.object(name).unwrap());
    let expected = [8.into(), "Ghent".into(), "top".into(), 0.25.into()].map(Some::<Value>);
    assert_eq!(["age", "town", "toy", "sleep"].map(|name| tot.var(name)), expected);
    assert_eq!((mum.number("age"), mum.var("toy")), (Some(30.0), None));
    assert_between(tot.number("hunger").unwrap(), 2.199, 2.201);
    assert_between(mum.number("hunger").unwrap(), 2.019, 2.021);
}

#[test]
fn opportunities_are_added_to_and_replaced_by_their_do() {
    let story = Story::new(FAMILY);
    assert_eq!(menu(&story, "odd"), ["nap", "romp"]);
    assert_eq!(menu(&story, "mum"), ["nap", "nod", "pat", "work"]);
    assert_eq!(menu(&story, "tot"), ["greet", "nap", "nod", "romp"]);
}

#[test]
fn a_kind_counts_as_those_it_is_like() {
    let story = Story::new(FAMILY);
    assert_eq!(affection(&story, "mum", "tot"), 0.25);
    assert!(story.stage.object("tot").unwrap().is("adult"));
    assert!(!story.stage.object("mum").unwrap().is("child"));
}

#[test]
fn an_individual_overrides_its_kind_key_by_key() {
    let mut story = Story::new(FAMILY);
    assert_eq!(["tom", "rex"].map(|pet| affection(&story, "odd", pet)), [-0.5, -1.0]);
    let odd = story.run(2.0).stage.object("odd").unwrap();
    assert_eq!((odd.number("age"), odd.var("toy")), (Some(1.0), Some("top".into())));
    assert_eq!(["enthusiasm", "faithfulness"].map(|name| odd.number(name)), [Some(0.5); 2]);
    assert_between(odd.number("hunger").unwrap(), 4.199, 4.201);
}

#[test]
fn a_kind_with_a_dot_numbers_its_objects_without_one() {
    let world =
        |more| format!("kind.'oak.old' = {{}}\nscene.spawn = [{{ kind = 'oak.old'{more} }}]");
    assert!(Story::new(&world("")).stage.object("oak_old-1").is_ok());
    super::support::sole_problem(&world(", name = 'a.b', count = 2"), "it has a dot");
}
