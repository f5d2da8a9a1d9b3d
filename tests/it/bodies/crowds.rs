use drama_princess::{Command, Outcome};

use crate::support::{PEOPLE, Story, distance, scene};

#[test]
fn two_who_meet_head_on_pass_without_touching() {
    let mut story = Story::new(
        &[PEOPLE, &scene(&[("a", "person", -5.0, 0.0), ("b", "person", 5.0, 0.0)])].concat(),
    );
    story.send(Command::go_to("a", [5.0, 0.0, 0.0])).send(Command::go_to("b", [-5.0, 0.0, 0.0]));
    for _ in 0..9 * 60 {
        story.tick();
        assert!(distance(story.at("a"), story.at("b")) > 0.59);
    }
    assert!(
        story.goals.iter().all(|goal| goal.outcome == Some(Outcome::Done)),
        "{:?}",
        story.goals
    );
}
