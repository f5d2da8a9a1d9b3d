//! How soon each of a thousand actors notices a change.

use drama_princess::{Command, Outcome, Reason};

use super::{CROWD, ada, assert_share, crowd, ending};
use crate::support::{Story, assert_between};

/// Lets half a second pass after the Command.
fn after(mut story: Story, rate: f64, command: Command) -> Story {
    story.rate = rate;
    story.run(0.7).send(command).run(0.5);
    story
}

#[test]
fn the_idle_notice_a_new_opportunity_within_half_a_second() {
    for rate in [10.0, 60.0] {
        let story = crowd("", "[kind.book]\noffers = [{ do = 'read', claim = false }]", "");
        let story = after(story, rate, Command::spawn("book", "book", [1.0, 0.0, 0.0]));
        assert_eq!(story.goals.len(), CROWD);
    }
}

#[test]
fn the_busy_notice_an_urgent_task_within_half_a_second() {
    for rate in [10.0, 60.0] {
        let tasks = "tasks = [{ do = 'hum' }, { do = 'nap', when = 'world.on', urgency = 1 }]";
        let story = after(crowd(tasks, "", ""), rate, Command::set_world("on", true));
        assert_share(&story, 1.0, |goal| goal.behaviour == "nap");
    }
}

#[test]
fn a_condition_that_turns_false_is_noticed_within_half_a_second() {
    for (key, outcome) in [("when", Outcome::Failed), ("while", Outcome::Interrupted)] {
        let tasks = format!("tasks = [{{ do = 'come', {key} = 'not world.on' }}]");
        let story = crowd(&tasks, "[behaviour.come]\napproach = [{ wait = 100 }]", "");
        let story = after(story, 30.0, Command::set_world("on", true));
        assert_share(&story, 1.0, |goal| ending(goal) == (outcome, Some(Reason::Condition)));
    }
}

#[test]
fn a_drive_that_crosses_its_threshold_is_noticed_within_half_a_second() {
    let person = "drives.hunger.rate = 0.1
        tasks = [{ do = 'hum' }, { do = 'nap', when = 'hunger > 0.33', urgency = 1 }]";
    assert_between(ada(person, "", &[]).run(5.0).goal("ada", "nap").start, 3.3, 3.8);
}

#[test]
fn a_shock_is_answered_in_its_own_tick() {
    let mut story =
        crowd("tasks = [{ do = 'hum' }]", "[shock.bang]\noffers = [{ do = 'nap' }]", "");
    story.tick().send(Command::shock("bang", [1.0, 0.0, 0.0])).tick();
    assert_share(&story, 1.0, |goal| goal.behaviour == "nap");
}
