//! Slots, and who gets them.

use drama_princess::{Command, Outcome, Reason};

use super::{ada, by_a_seat, deeds, ending, reach};
use crate::support::{PEOPLE, SEATS, Story, distance};

fn holders<'s>(story: &'s Story, object: &str) -> Vec<(usize, &'s str)> {
    let claims = story.stage.object(object).unwrap().claims();
    claims.map(|(slot, holder)| (slot, story.name(holder))).collect()
}

fn many(people: usize, seats: usize) -> Story {
    Story::new(&format!(
        "{PEOPLE}{SEATS}[scene]\nspawn = [{{ kind = 'person', count = {people}, within = 3 }},
         {{ kind = 'seat', count = {seats}, within = 12 }}]"
    ))
}

#[test]
fn of_six_who_want_one_seat_in_one_tick_one_goes() {
    assert_eq!(many(6, 1).run(5.0).goals.len(), 1);
}

#[test]
fn the_last_of_sixty_finds_the_last_free_seat() {
    assert_eq!(many(60, 60).tick().goals.len(), 60);
}

#[test]
fn each_takes_the_nearest_free_slot_which_turns_with_its_object() {
    let mut story = ada(
        "",
        "[kind.bench]\noffers = [{ do = 'sit' }]
         slots = [{ at = [-1, 0, -1], facing = [0, 0, -1] }, { at = [1, 0, -1] }]
         [behaviour.sit]\napproach = [{ go = 'object' }]\nstay = [{ wait = 100 }]",
        &[("bea", "person", 0.0, 1.0), ("cat", "person", 0.0, 2.0)],
    );
    story.send(Command::spawn("bench", "bench", [5.0, 0.0, 3.0]).facing([1.0, 0.0, 0.0]));
    story.send(Command::perform("ada", "sit").object("bench")).run(12.0);
    assert_eq!(holders(&story, "bench").len(), 2);
    assert_eq!(holders(&story, "bench")[0], (0, "ada"));
    assert!(distance(story.at("ada"), [6.0, 0.0, 2.0]) < 0.25);
    assert!(story.stage.actor("ada").unwrap().facing()[0] > 0.99);
}

#[test]
fn a_slot_is_held_through_leave_and_then_goes_to_another() {
    let mut story = by_a_seat();
    reach(&mut story, "stay").send(Command::spawn("bea", "person", [0.0, 0.0, 3.0]));
    story.send(Command::perform("ada", "hum")).run(0.9);
    assert_eq!(holders(&story, "seat"), [(0, "ada")]);
    assert_eq!(holders(story.run(0.7), "seat"), [(0, "bea")]);
}

#[test]
fn a_sitter_who_is_sent_to_another_seat_frees_the_first() {
    let mut story = by_a_seat();
    reach(&mut story, "stay").send(Command::spawn("other", "seat", [-3.0, 0.0, 0.0]));
    story.send(Command::perform("ada", "rest").object("other")).run(1.1);
    assert_eq!((holders(&story, "seat"), holders(&story, "other")), (vec![], vec![(0, "ada")]));
}

fn bea_is_sent_to_the_seat(phase: &str) -> Story {
    let mut story = by_a_seat();
    reach(&mut story, phase).send(Command::spawn("bea", "person", [0.0, 0.0, 3.0]));
    story.send(Command::perform("bea", "rest").object("seat")).tick();
    story
}

#[test]
fn an_order_evicts_one_who_is_only_on_its_way() {
    let story = bea_is_sent_to_the_seat("approach");
    assert_eq!(ending(story.goal("ada", "rest")), (Outcome::Interrupted, Some(Reason::Evicted)));
    assert_eq!(holders(&story, "seat"), [(0, "bea")]);
}

#[test]
fn an_order_fails_as_occupied_once_the_holder_has_arrived() {
    let story = bea_is_sent_to_the_seat("enter");
    assert_eq!(ending(story.goal("bea", "rest")), (Outcome::Failed, Some(Reason::Occupied)));
    assert_eq!((holders(&story, "seat"), story.plays("bea", "rise")), (vec![(0, "ada")], vec![]));
}

#[test]
fn offers_without_a_claim_tasks_and_reactions_claim_nothing() {
    let tables = "[kind.view]\noffers = [{ do = 'read', claim = false, when = 'world.on' }]
        [shock.flash]\noffers = [{ do = 'nap' }]";
    let mut story = ada("", tables, &[("bea", "person", 1.0, 0.0), ("view", "view", 3.0, 0.0)]);
    for command in [Command::set_world("on", true), Command::shock("flash", "view")] {
        assert_eq!(holders(story.send(command).run(0.5), "view"), []);
    }
    assert_eq!([deeds(&story, "ada"), deeds(&story, "bea")], [["read", "nap"]; 2]);
}

#[test]
fn a_called_behaviour_holds_its_claim_only_while_it_runs() {
    let visit = "[kind.desk]\n[behaviour.write]\nstay = [{ wait = 1 }]
        [behaviour.visit]\nstay = [{ do = 'write', object = 'desk' }, { wait = 100 }]";
    let mut story = ada("tasks = [{ do = 'visit' }]", visit, &[("desk", "desk", 1.0, 0.0)]);
    assert_eq!(holders(story.run(0.5), "desk"), [(0, "ada")]);
    assert_eq!(holders(story.run(1.0), "desk"), []);
}

#[test]
fn a_seat_that_two_decide_on_while_getting_up_goes_to_one() {
    let tables = "[kind.boat]\noffers = [{ do = 'nap', urgency = 1 }]
        [behaviour.lie]\nstay = [{ wait = 100 }]\nleave = [{ wait = 2 }]";
    let mut story = ada("tasks = [{ do = 'lie' }]", tables, &[("bea", "person", 1.0, 0.0)]);
    story.tick().send(Command::spawn("boat", "boat", [3.0, 0.0, 0.0])).run(4.0);
    assert_eq!(story.goals.iter().filter(|goal| goal.behaviour == "nap").count(), 1);
}
