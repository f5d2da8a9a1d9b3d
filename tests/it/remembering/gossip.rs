//! Passing news on.

use drama_princess::{Command, Reason};

use super::{feels, known, said, town};
use crate::support::{Story, assert_between};

fn after_the_theft() -> Story {
    let mut story = Story::new(&town());
    story.send(Command::deed("theft", "sly").target("vic")).tick();
    story
}

#[test]
fn hearsay_counts_half_at_any_remove_and_only_once() {
    let mut story = after_the_theft();
    for (teller, listener) in [("ada", "bea"), ("bea", "cy"), ("vic", "cy"), ("cy", "ada")] {
        story.send(Command::perform(teller, "tattle").object(listener)).run(3.0);
    }
    assert_eq!(said(&story).len(), 4);
    assert_eq!(["ada", "bea", "cy"].map(|name| feels(&story, name, "sly")), [-0.4, -0.2, -0.2]);
    let from = story.stage.actor("cy").unwrap().recollections().map(|it| it.from.unwrap().1);
    assert!(from.eq(["bea"]));
}

#[test]
fn nobody_tells_on_itself_to_the_doer_twice_or_back() {
    let mut story = after_the_theft();
    for (teller, listener) in
        [("sly", "bea"), ("ada", "sly"), ("ada", "bea"), ("ada", "bea"), ("bea", "ada")]
    {
        story.send(Command::perform(teller, "tattle").object(listener)).run(3.0);
    }
    assert_eq!(said(&story), ["ada: sly robbed vic"]);
}

#[test]
fn the_best_news_is_told_first() {
    let mut story = after_the_theft();
    story.send(Command::deed("sneeze", "vic"));
    (0..3).for_each(|_| _ = story.send(Command::perform("ada", "tattle").object("bea")).run(3.0));
    assert_eq!(said(&story), ["ada: sly robbed vic", "ada: vic: sneeze"]);
}

#[test]
fn a_circle_hears_it_once_and_not_while_the_doer_is_there() {
    for (third, lines) in [("cy", 1), ("sly", 0)] {
        let mut story = after_the_theft();
        for (name, x) in [("ada", 31.0), ("bea", 33.0), (third, 32.0)] {
            story
                .send(Command::teleport(name, [x, 0.0, 5.0 + x % 2.0]))
                .send(Command::perform(name, "chat"));
        }
        story.run(20.0);
        assert!(story.goal("bea", "chat").end.is_some_and(|end| end < 10.0));
        assert_eq!((said(&story).len(), known(&story, "bea").len()), (lines, lines));
    }
}

#[test]
fn each_of_a_crowd_is_told_once() {
    let mut story = after_the_theft();
    story.rate = 0.25;
    for number in (0..80).chain(0..80) {
        let name = format!("listener {number}");
        story.send(Command::spawn(
            &*name,
            "person",
            [20.0 + (number % 9) as f32, 0.0, 3.0 + (number / 9) as f32],
        ));
        story.send(Command::perform("ada", "tattle").object(&*name)).tick();
    }
    assert_eq!(said(&story).len(), 80);
}

#[test]
fn the_target_tells_it_in_the_first_person() {
    let mut story = Story::new(&town().replace("lasts = 600", "target_tells = '{doer} robbed me'"));
    story.send(Command::deed("theft", "sly").target("vic"));
    for (teller, listener) in [("vic", "bea"), ("bea", "cy")] {
        story.send(Command::perform(teller, "tattle").object(listener)).run(3.0);
    }
    assert_eq!(said(&story), ["vic: sly robbed me", "bea: sly robbed vic"]);
}

#[test]
fn it_passes_no_wall_and_carries_fifty_metres() {
    let wall = "obstacles = [{ min = [20, -9], max = [21, 9] }]";
    let post = "obstacles = [{ min = [4.4, -0.1], max = [4.6, 0.1] }]";
    for (more, x, lines) in
        [("", 52.0, 1), (post, 6.0, 1), ("", 54.0, 0), (wall, 30.0, 0), (wall, 19.0, 1)]
    {
        let mut story = Story::new(&(town() + more));
        story.send(Command::deed("theft", "sly").target("vic"));
        story.send(Command::teleport("bea", [x, 0.0, 0.0]));
        story.send(Command::perform("ada", "tattle").object("bea")).run(3.0);
        assert_eq!((said(&story).len(), known(&story, "bea").len()), (lines, lines), "{more} {x}");
        let has_failed = story.goal("ada", "tattle").reason == Some(Reason::Unreachable);
        assert_eq!(has_failed, lines == 0);
    }
}

#[test]
fn a_target_is_told_only_what_it_did_not_see() {
    for (is_asleep, lines) in [(false, 1), (true, 3)] {
        let mut story = Story::new(&town());
        story.send(Command::set("vic", "asleep", is_asleep));
        story.send(Command::deed("theft", "sly").target("vic"));
        for (teller, listener) in [("ada", "bea"), ("bea", "vic"), ("ada", "vic")] {
            story.send(Command::perform(teller, "tattle").object(listener)).run(3.0);
        }
        assert_eq!(said(&story).len(), lines);
    }
}

#[test]
fn news_loses_half_its_interest_when_it_is_told_to_one_who_knew() {
    let weigh = "[behaviour.weigh]\nstay = [{ set = 'thefts', to = 'news(object)' }]\n";
    let mut story = Story::new(&(weigh.to_owned() + &town()));
    story.send(Command::deed("theft", "sly"));
    let mut after_telling = |listener| {
        story.send(Command::perform("ada", "tattle").object(listener)).run(3.0);
        story.send(Command::perform("ada", "weigh").object("cy")).tick();
        story.stage.actor("ada").unwrap().number("thefts").unwrap()
    };
    assert_between(after_telling("bea"), 0.49, 0.5);
    assert_between(after_telling("vic"), 0.24, 0.25);
}
