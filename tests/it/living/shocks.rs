//! Who hears a Shock, what they do about it, and for how long it counts.

use drama_princess::{Command, Outcome, Source};

use super::{CROWD, ada, assert_share, crowd, deeds, ending, world};
use crate::support::{Story, distance};

const BANG: &str = "[shock.bang]\nradius = 10\nfade = 0.25\noffers = [{ do = 'jump' }]
    [behaviour.jump]\nstay = [{ wait = 0.5 }]\n[kind.drum]\n";
const NEARBY: [f32; 3] = [1.0, 0.0, 0.0];

fn reactors(story: &Story) -> Vec<&str> {
    let reactions = story.goals.iter().filter(|goal| goal.source == Source::Shock);
    reactions.map(|goal| goal.actor.as_str()).collect()
}

#[test]
fn a_shock_reaches_all_in_its_radius_whatever_they_see_but_not_its_source() {
    let others = [("walled", "person", 9.9, 0.0), ("far", "person", -10.1, 0.0)];
    let wall = "obstacles = [{ min = [2, -5], max = [3, 5] }]";
    let mut story = Story::new(&(world("sight = 1", BANG, &others) + wall));
    assert_eq!(reactors(story.send(Command::shock("bang", "ada")).run(2.0)), ["walled"]);
    assert_eq!(story.goals[0].object.as_deref(), Some("ada"));
}

#[test]
fn an_aimed_shock_reaches_one_actor_at_any_distance() {
    let mut story = ada("", BANG, &[("far", "person", 500.0, 0.0)]);
    assert_eq!(reactors(story.send(Command::shock("bang", NEARBY).to("far")).tick()), ["far"]);
}

#[test]
fn a_step_raises_a_shock_that_is_answered_in_the_same_tick() {
    for (to, expected) in [("", vec!["bea", "cat"]), (", to = 'cat'", vec!["cat"])] {
        let tables = format!("{BANG}[behaviour.shout]\nstay = [{{ shock = 'bang'{to} }}]");
        let mut story =
            ada("", &tables, &[("bea", "person", 2.0, 0.0), ("cat", "person", 4.0, 0.0)]);
        assert_eq!(reactors(story.send(Command::perform("ada", "shout")).tick()), expected);
    }
}

#[test]
fn a_shocks_condition_says_who_takes_notice() {
    let psst = "[shock.psst]\nwhen = 'distance < 2'\noffers = [{ do = 'hum' }]";
    let mut story = ada("", psst, &[("bea", "person", 5.0, 0.0)]);
    assert_eq!(reactors(story.send(Command::shock("psst", NEARBY)).run(1.0)), ["ada"]);
}

#[test]
fn a_shock_during_an_override_waits_until_it_has_faded_and_is_used_once() {
    for (held_for, reactions) in [(3.5, 1), (4.5, 0)] {
        let mut story = ada("", BANG, &[]);
        story
            .send(Command::perform("ada", "hum"))
            .send(Command::shock("bang", NEARBY))
            .run(held_for);
        assert_eq!(deeds(&story, "ada"), ["hum"]);
        assert_eq!(reactors(story.send(Command::release("ada")).run(3.0)).len(), reactions);
    }
}

#[test]
fn a_shock_that_lost_its_draw_counts_at_the_next_decision_with_what_urgency_is_left() {
    let tasks = "tasks = [{ do = 'chore', urgency = 1, when = 'time < 1' },
        { do = 'hum', weight = 1e9 }]";
    let tables = "[shock.bang]\nurgency = 0.9\nfade = 0.2\noffers = [{ do = 'nap' }]
        [behaviour.chore]\nstay = [{ wait = 3 }]";
    let mut story = crowd(tasks, tables, "");
    story.rate = 2.0;
    story.tick().send(Command::shock("bang", NEARBY)).run(3.0);
    assert_share(&story, 0.9 - 0.2 * 2.5, |goal| goal.behaviour == "nap");
}

#[test]
fn an_investigation_outlasts_its_shock_and_goes_to_the_place_of_a_source_that_is_gone() {
    let tables = "[kind.drum]\n[shock.thud]\nfade = 2\noffers = [{ do = 'look_into' }]
        [behaviour.look_into]\napproach = [{ go = 'object' }]";
    let mut story = ada("", tables, &[("drum", "drum", 6.0, 0.0)]);
    story.send(Command::shock("thud", "drum")).send(Command::despawn("drum")).run(6.0);
    assert_eq!(ending(&story.goals[0]), (Outcome::Done, None));
    assert!(distance(story.at("ada"), [6.0, 0.0, 0.0]) < 0.3);
}

#[test]
fn a_sitter_gets_up_before_reacting_even_if_the_shock_has_faded_by_then() {
    let tables =
        format!("{BANG}[behaviour.lie]\nstay = [{{ wait = 100 }}]\nleave = [{{ wait = 5 }}]");
    let mut story = ada("tasks = [{ do = 'lie' }]", &tables, &[]);
    story.tick().send(Command::shock("bang", NEARBY)).run(5.2);
    assert_eq!(deeds(&story, "ada"), ["lie", "jump"]);
}

#[test]
fn the_reaction_fits_the_relationship_and_there_is_always_one() {
    let tables = "[kind.dog]\n[shock.bark]
        offers = [{ do = 'hum', intimacy = 0.95 }, { do = 'nap', intimacy = -0.95 }]";
    for (affection, reaction) in [(0.9, "hum"), (0.1, "hum"), (-0.1, "nap"), (-0.9, "nap")] {
        let person = format!("affection.dog = {affection}");
        let mut story = crowd(&person, tables, "{ name = 'dog', kind = 'dog' }");
        story.send(Command::shock("bark", "dog")).tick();
        assert_share(&story, 1.0, |goal| goal.behaviour == reaction);
    }
}

#[test]
fn one_takes_a_unique_reaction_and_the_others_another() {
    let fall =
        "[shock.fall]\noffers = [{ do = 'hum', unique = true, weight = 100 }, { do = 'nap' }]";
    let others = [("bea", "person", 2.0, 0.0), ("cat", "person", 4.0, 0.0)];
    let lie =
        format!("{fall}\n[behaviour.lie]\nstay = [{{ wait = 100 }}]\nleave = [{{ wait = 1 }}]");
    let mut story = ada("tasks = [{ do = 'lie' }]", &lie, &others);
    story.tick().send(Command::shock("fall", NEARBY)).run(2.0);
    let count = |name| story.goals.iter().filter(|goal| goal.behaviour == name).count();
    assert_eq!((count("hum"), count("nap")), (1, 2));
}

#[test]
fn a_great_shock_is_not_lost_among_many_small_ones() {
    let tables = format!("{BANG}[shock.tap]\nurgency = 0.01\noffers = [{{ do = 'nap' }}]");
    let mut story = ada("tasks = [{ do = 'hum' }]", &tables, &[]);
    story.tick().send(Command::shock("bang", NEARBY));
    for drum in 0..30 {
        let drum = story.stage.spawn(format!("drum-{drum}"), "drum", NEARBY).unwrap();
        story.send(Command::shock("tap", drum));
    }
    assert_eq!(deeds(story.tick(), "ada"), ["hum", "jump"]);
}

#[test]
fn a_reaction_that_failed_is_tried_again_at_the_next_shock() {
    let tables =
        "[shock.cry]\noffers = [{ do = 'climb' }]\n[behaviour.climb]\nstay = [{ go = [0, 9, 0] }]";
    let mut story = ada("", tables, &[]);
    for _ in 0..2 {
        story.send(Command::shock("cry", NEARBY)).run(0.5);
    }
    assert_eq!(deeds(&story, "ada"), ["climb", "climb"]);
}

#[test]
fn a_shock_interrupts_even_if_its_source_was_given_up_on() {
    let tables = format!(
        "{BANG}offers = [{{ do = 'climb', urgency = 1 }}]\n[behaviour.climb]\nstay = [{{ go = [0, 9, 0] }}]
         [behaviour.lie]\nstay = [{{ wait = 100 }}]\nleave = [{{ wait = 5 }}]"
    );
    let mut story = ada("tasks = [{ do = 'lie' }]", &tables, &[("drum", "drum", 2.0, 0.0)]);
    story.run(1.0).send(Command::shock("bang", "drum")).run(5.2);
    assert_eq!(deeds(&story, "ada"), ["climb", "lie", "jump"]);
}

const ECHO: &str =
    "[shock.echo]\noffers = [{ do = 'shout' }]\n[behaviour.shout]\nstay = [{ shock = 'echo' }]";

#[test]
fn shocks_that_answer_shocks_go_on_once_a_tick() {
    let mut story = ada("", ECHO, &[("bea", "person", 2.0, 0.0)]);
    story.send(Command::shock("echo", "bea")).run(1.0);
    assert_eq!([deeds(&story, "ada").len(), deeds(&story, "bea").len()], [60, 60]);
}

#[test]
fn a_crowd_that_echoes_shocks_does_not_hang_a_tick() {
    let mut story = crowd("", ECHO, "");
    story.send(Command::shock("echo", NEARBY)).tick().tick();
    assert_eq!(story.goals.len(), 2 * CROWD);
}
