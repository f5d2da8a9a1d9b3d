//! Which level takes a decision, and what interrupts a busy actor.

use drama_princess::{Command, Outcome, Reason};

use super::{ada, assert_share, crowd, deeds, ending};

#[test]
fn levels_take_the_decision_from_the_highest_down_and_otherwise_all_go_on() {
    let tasks =
        "tasks = [{ do = 'hum' }, { do = 'read', urgency = 0.4 }, { do = 'nap', urgency = 0.5 }]";
    let mut story = crowd(tasks, "", "");
    story.tick();
    for (behaviour, share) in [("nap", 0.5 + 0.1), ("read", 0.2 + 0.1), ("hum", 0.1)] {
        assert_share(&story, share, |goal| goal.behaviour == behaviour);
    }
}

#[test]
fn a_condition_that_turns_true_has_one_draw_at_any_tick_rate() {
    for rate in [2.0, 10.0, 60.0] {
        let tasks = "tasks = [{ do = 'hum' }, { do = 'nap', when = 'world.on', urgency = 0.3 }]";
        let mut story = crowd(tasks, "", "");
        story.rate = rate;
        story.tick().send(Command::set_world("on", true)).run(2.0);
        assert_share(&story, 0.3, |goal| goal.behaviour == "nap");
    }
}

#[test]
fn a_condition_that_turns_true_again_has_another_draw() {
    let tasks = "tasks = [{ do = 'hum' }, { do = 'nap', when = 'world.on', urgency = 0.5 }]";
    let mut story = crowd(tasks, "", "");
    story.rate = 2.0;
    for on in [false, true, false, true] {
        story.send(Command::set_world("on", on)).run(1.0);
    }
    assert_share(&story, 0.75, |goal| goal.behaviour == "nap");
}

#[test]
fn each_urgent_object_has_a_draw_of_its_own() {
    let fire = "[kind.fire]\noffers = [{ do = 'nap', urgency = 0.5, claim = false }]";
    let mut story = crowd("tasks = [{ do = 'hum' }]", fire, "");
    story.rate = 2.0;
    for (name, share) in [("first", 0.5), ("second", 0.75)] {
        story.tick().send(Command::spawn(name, "fire", [3.0, 0.0, 0.0])).run(1.0);
        assert_share(&story, share, |goal| goal.behaviour == "nap");
    }
}

#[test]
fn a_shock_has_one_draw_at_its_full_urgency_at_any_tick_rate() {
    for rate in [1.0, 10.0, 60.0] {
        let bang = "[shock.bang]\nurgency = 0.4\nfade = 0.3\noffers = [{ do = 'nap' }]";
        let mut story = crowd("tasks = [{ do = 'hum' }]", bang, "");
        story.rate = rate;
        story.tick().send(Command::shock("bang", [1.0, 0.0, 0.0])).run(1.0);
        assert_share(&story, 0.4, |goal| goal.behaviour == "nap");
    }
}

#[test]
fn only_what_is_more_urgent_than_the_goal_interrupts_it() {
    for (running, interrupts) in [(0.0, true), (0.99, true), (1.0, false)] {
        let tasks = format!(
            "tasks = [{{ do = 'hum', urgency = {running} }}, {{ do = 'nap', when = 'world.on', urgency = 1 }}]"
        );
        let mut story = ada(&tasks, "", &[]);
        story.tick().send(Command::set_world("on", true)).run(2.0);
        assert_eq!(story.goals.len() == 2, interrupts, "{running}");
    }
}

#[test]
fn a_shock_wins_a_tie_against_a_task_but_not_against_a_reaction() {
    let shocks = "[shock]\nbang.offers = [{ do = 'nap' }]\nboom.offers = [{ do = 'read' }]";
    let mut story = ada("tasks = [{ do = 'hum', urgency = 1 }]", shocks, &[]);
    for shock in ["bang", "boom"] {
        story.run(1.0).send(Command::shock(shock, [1.0, 0.0, 0.0]));
    }
    assert_eq!(deeds(story.run(1.0), "ada"), ["hum", "nap"]);
    assert_eq!(ending(&story.goals[0]), (Outcome::Interrupted, Some(Reason::Urgency)));
}

#[test]
fn urgency_cuts_a_rest_short() {
    let person = "rest = { weight = 1e9, for = 100 }
        tasks = [{ do = 'hum' }, { do = 'nap', when = 'world.on', urgency = 1 }]";
    let mut story = ada(person, "", &[]);
    assert_eq!(story.run(1.0).goals, []);
    assert_eq!(deeds(story.send(Command::set_world("on", true)).run(0.5), "ada"), ["nap"]);
}

#[test]
fn an_urgent_task_that_lapses_while_the_actor_gets_up_is_not_begun() {
    let tasks = "tasks = [{ do = 'lie' }, { do = 'nap', when = 'world.on', urgency = 1 }]";
    let lie = "[behaviour.lie]\nstay = [{ wait = 100 }]\nleave = [{ wait = 2 }]";
    let mut story = ada(tasks, lie, &[]);
    story.tick().send(Command::set_world("on", true)).run(1.0);
    story.send(Command::set_world("on", false)).run(2.0);
    assert_eq!(deeds(&story, "ada"), ["lie", "lie"]);
}
