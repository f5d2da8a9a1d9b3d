//! Tasks with an `object`.

use drama_princess::{Command, Reason};

use super::{assert_refused, claims, pet};
use crate::support::Story;

const FETCH: &str = "[behaviour.fetch]\napproach = [{ go = 'object' }]\nstay = [{ wait = 20 }]";

fn fetching(option: &str) -> Story {
    pet(&format!("sight = 1\ntasks = [{{ do = 'fetch', object = 'toy', {option} }}]"), FETCH)
}

#[test]
fn a_task_finds_its_object_out_of_sight_and_is_not_offered_while_there_is_none() {
    let mut story = fetching("");
    story.run(5.0).send(Command::despawn("toy")).run(5.0);
    assert_eq!((story.goals.len(), story.goals[0].reason), (1, Some(Reason::Vanished)));
    story.send(Command::spawn("toy", "toy", [-9.0, 0.0, 0.0])).run(12.0);
    assert!(story.at("pet")[0] < -7.0);
}

#[test]
fn a_task_claims_its_object_only_if_it_says_so() {
    for (option, users, claimed) in [("", 2, 0), ("claim = true", 1, 1)] {
        let mut story = fetching(option);
        story.send(Command::spawn("rival", "pet", [0.0, 0.0, 2.0])).run(5.0);
        assert_eq!((story.goals.len(), claims(&story).len()), (users, claimed));
    }
}

#[test]
fn only_a_task_has_an_object_and_it_must_exist() {
    let kind = |key| {
        format!(
            "behaviour.a = {{}}\n[kind.k]\nactor = true\n{key} = [{{ do = 'a', object = 'x' }}]"
        )
    };
    assert_refused(&kind("tasks"), "`x`");
    assert_refused(&kind("offers"), "`object`");
}
