//! Circles and acts for two leave an object's slots to those who come for them, and circles leave room for each other.

use drama_princess::{Command, Outcome, Reason};
use glam::Vec3;

use crate::support::{PEOPLE, SEATS, Story, distance, scene};

/// `a` stands on the seat's slot.
fn story(behaviour: &str) -> Story {
    let cast = [
        ("a", "person", 0.0, -0.7),
        ("b", "person", 1.0, -2.0),
        ("c", "person", -8.0, -0.7),
        ("chair", "seat", 0.0, 0.0),
    ];
    let seats =
        SEATS.replace("offers = [{ do = \"rest\" }]", "offers = [{ do = 'rest', weight = 0 }]");
    Story::new(&[PEOPLE, &seats, behaviour, &scene(&cast)].concat())
}

#[test]
fn a_circle_forms_clear_of_a_slot() {
    let mut story =
        story("[behaviour.chat]\ngroup = { least = 2, most = 4 }\nstay = [{ wait = 99 }]");
    story.send(Command::perform("a", "chat")).tick();
    story.send(Command::perform("b", "chat").object("a")).run(6.0);
    for name in ["a", "b"] {
        assert!(distance(story.at(name), [0.0, 0.0, -0.7]) > 0.6, "{:?}", story.at(name));
        assert_eq!(story.goal(name, "chat").end, None);
    }
}

#[test]
fn a_walker_waits_at_a_distance_for_an_act_on_its_slot_to_end() {
    for (seconds, end) in
        [(16, (Outcome::Done, None)), (99, (Outcome::Failed, Some(Reason::Occupied)))]
    {
        let mut story = story(&format!(
            "[behaviour.hug]\nstay = [{{ wait = {seconds} }}]\npartner.stay = [{{ wait = {seconds} }}]"
        ));
        story.send(Command::perform("b", "hug").object("a"));
        story.send(Command::perform("a", "hug").object("b")).run(2.0);
        story.send(Command::perform("c", "rest").object("chair")).run(12.0);
        assert!(distance(story.at("c"), story.at("a")) > 1.0, "{:?}", story.at("c"));
        let goal = story.run(35.0).goal("c", "rest");
        assert_eq!((goal.outcome, goal.reason), (Some(end.0), end.1));
    }
}

#[test]
fn two_circles_do_not_form_in_each_other() {
    let chat = |name| {
        format!("[behaviour.{name}]\ngroup = {{ least = 3, most = 3 }}\nstay = [{{ wait = 99 }}]\n")
    };
    let names = ["a", "b", "c", "d", "e", "f"];
    let places = [(0.0, 0.0), (-4.0, 0.0), (-4.0, 2.0), (0.8, 0.0), (5.0, 0.0), (5.0, 2.0)];
    let cast: Vec<_> =
        names.iter().zip(places).map(|(name, (x, z))| (*name, "person", x, z)).collect();
    let mut story = Story::new(&[PEOPLE, &chat("chat"), &chat("plot"), &scene(&cast)].concat());
    for (group, behaviour) in names.chunks(3).zip(["chat", "plot"]) {
        story.send(Command::perform(group[0], behaviour)).tick();
        for name in &group[1..] {
            story.send(Command::perform(*name, behaviour).object(group[0]));
        }
    }
    story.run(9.0);
    let middle =
        |group: &[&str]| group.iter().map(|it| Vec3::from(story.at(it))).sum::<Vec3>() / 3.0;
    let apart = middle(&names[..3]).distance(middle(&names[3..]));
    assert!(
        (1.8..4.0).contains(&apart) && story.goals.iter().all(|it| it.end.is_none()),
        "{apart}"
    );
}
