//! What a Condition can read of two actors and their surroundings.

use drama_princess::Command;

use super::HUG;
use crate::support::Story;

/// Ada can approach whom `when` lets her.
fn party(when: &str) -> Story {
    Story::new(&format!(
        r#"[kind.person]
        actor = true
        traits = {{ age = 30, gender = "woman", drawn_to = "man" }}
        offers = [{{ do = "court", when = "{when}" }}]
        [kind.child]
        like = "person"
        traits.age = 8
        [behaviour]
        court.stay = [{{ wait = 1 }}]
        read = {{ tags = ["absorbed"], stay = [{{ play = "turn_page", for = 60 }}] }}
        {HUG}
        [scene]
        spawn = [
          {{ name = "ada", kind = "person" }},
          {{ name = "bob", kind = "person", at = [2, 0, 0], traits = {{ gender = "man", drawn_to = "woman" }} }},
          {{ name = "cal", kind = "person", at = [4, 0, 0], traits = {{ gender = "man", knight = true }} }},
          {{ name = "dot", kind = "child", at = [6, 0, 0] }},
        ]"#
    ))
}

fn courted(story: &Story) -> Vec<&str> {
    let menu = story.stage.menu("ada").unwrap();
    menu.iter().filter_map(|choice| story.stage.name(choice.object?)).collect()
}

#[test]
fn a_condition_reads_both_parties_traits() {
    let cases: [(&str, &[&str]); 5] = [
        ("drawn_to == object.gender", &["bob", "cal"]),
        ("drawn_to == object.gender and object.drawn_to == gender", &["bob"]),
        ("abs(age - object.age) > 10", &["dot"]),
        ("object.knight", &["cal"]),
        ("not object.knight", &["bob", "dot"]),
    ];
    for (when, wanted) in cases {
        assert_eq!(courted(&party(when)), wanted, "{when}");
    }
}

#[test]
fn a_condition_reads_what_either_is_doing() {
    let cases: [(&str, &[&str]); 5] = [
        ("doing(object, read)", &["cal"]),
        ("doing(object, absorbed) and playing(object, turn_page)", &["cal"]),
        ("doing(object, hug)", &["dot"]),
        ("doing(self, hug) and is(object, child)", &["dot"]),
        ("doing(self, read)", &[]),
    ];
    for (when, wanted) in cases {
        let mut story = party(&format!("name(self) == 'ada' and {when}"));
        story
            .send(Command::perform("cal", "read"))
            .send(Command::perform("ada", "hug").object("dot"));
        assert_eq!(courted(story.tick()), wanted, "{when}");
    }
}

#[test]
fn a_condition_counts_how_many_of_a_kind_are_near() {
    let counts = [
        "near(person, 1) == 0",
        "near(person, 5) == 2",
        "near(person, 7) == 3",
        "near(child, 7) == 1",
    ];
    for when in counts {
        assert_eq!(courted(&party(when)).len(), 3, "{when}");
        assert!(courted(&party(&format!("not {when}"))).is_empty(), "{when}");
    }
}
