//! What a player can do besides the quest.

use drama_princess::{Command, EventKind, Outcome, Value};

use super::{clock, doing, lines_to, number, troubles, village_at};
use crate::support::{Story, assert_between, distance};

fn finish_order(story: &mut Story, order: Command, actor: &str) {
    let behaviour = doing(story.send(order).run(3.0), actor).map(str::to_owned);
    story.run_until(90.0, |story| doing(story, actor).is_none());
    let last = story
        .goals_of(actor)
        .into_iter()
        .rfind(|goal| Some(&*goal.behaviour) == behaviour.as_deref());
    assert!(last.is_none_or(|goal| goal.outcome == Some(Outcome::Done)), "{last:?}");
}

#[test]
fn the_player_can_become_anyone_who_then_goes_back_to_its_life() {
    let mut story = village_at(0, 10.0);
    let names: Vec<_> = story.stage.actors().map(|actor| actor.name().to_owned()).collect();
    for name in &names {
        story.send(Command::avatar(&**name)).send(Command::go_to(&**name, "square")).run(3.0);
        assert_eq!(story.stage.avatar(0).map(|it| it.name()), Some(&**name));
        story.goal(name, "go_to");
    }
    story.send(Command::no_avatar()).run(100.0);
    for name in &names {
        assert_eq!(story.goal(name, "go_to").outcome, Some(Outcome::Done), "{name}");
    }
    assert_eq!((doing(&story, "Hilda"), troubles(&story)), (Some("keep_stall"), Vec::new()));
}

#[test]
fn a_player_who_steals_is_greeted_as_a_thief_by_those_who_only_heard() {
    for avatar in ["Robin", "Beatrix"] {
        let mut story = village_at(2, 10.0);
        finish_order(
            story.send(Command::avatar(avatar)),
            Command::go_to(avatar, [-1.0, 0.0, 5.0]),
            avatar,
        );
        assert!(lines_to(&story, avatar).iter().all(|it| !it.1.starts_with("greet.thief")));
        finish_order(&mut story, Command::choose(avatar, "steal").object("pie_stall"), avatar);
        assert_eq!(number(&story, avatar, "loot"), 1.0);
        story.run_until(240.0, |story| {
            let has_only_heard = |name| {
                let mut known = story.stage.actor(name).unwrap().recollections();
                known.any(|it| it.doer.1 == avatar && it.from.is_some())
            };
            lines_to(story, avatar)
                .into_iter()
                .any(|(by, line)| line.starts_with("greet.thief") && has_only_heard(by))
        });
    }
}

#[test]
fn a_seated_guest_answers_without_getting_up() {
    let mut story = village_at(3, 19.5);
    // In two legs, so that Robin ends facing the tables, wherever the evening began.
    for z in [-14.0, -15.0] {
        finish_order(&mut story, Command::go_to("Robin", [0.0, 0.0, z]), "Robin");
    }
    let is_seated = |it: &drama_princess::Actor| {
        let (at, robin) = (it.position(), story.at("Robin"));
        // Robin cannot see one who sits behind it.
        it.clip() == Some("sit") && distance(at, robin) < 6.0 && at[2] < robin[2]
    };
    let guest = story.stage.actors().find(is_seated).unwrap().name().to_owned();
    let (seat, from) = (story.at(&guest), story.stage.time());
    for topic in ["news", "self", "bye"] {
        story.send(Command::choose("Robin", "talk").object(&*guest)).run(12.0);
        finish_order(&mut story, Command::answer("topic", topic), "Robin");
    }
    assert!(story.plays(&guest, "stand_up").last() < Some(&from));
    assert_eq!((story.at(&guest), troubles(&story)), (seat, Vec::new()));
}

#[test]
fn the_companion_follows_across_the_village() {
    let mut story = village_at(4, 9.0);
    for place in ["turnips", "hoard", "altar"] {
        finish_order(&mut story, Command::go_to("Robin", place), "Robin");
        assert!(distance(story.run(8.0).at("Wren"), story.at("Robin")) < 3.0, "{place}");
    }
}

#[test]
fn the_player_sleeps_until_morning_while_the_village_lives_on() {
    let mut story = village_at(5, 20.0);
    story.send(Command::choose("Robin", "sleep_until_morning"));
    story.run_until(90.0, |story| !story.signals("sleep_until_morning").is_empty());
    let asked = story.stage.events().iter().find_map(|event| match &event.kind {
        EventKind::Signal { data, .. } => Some(data[0].1.clone()),
        _ => None,
    });
    let Some(Value::Number(seconds)) = asked else { panic!("{asked:?}") };
    story.send(Command::skip_time(seconds)).tick();
    assert_between(clock(&story), 6.49, 6.51);
    assert!(distance(story.at("Robin"), story.at("inn_bed_4")) < 0.5);
    assert_eq!(doing(&story, "Bram"), Some("sell_bread"));
    assert!(story.stage.doors().any(|door| door.name == "gate" && door.is_open));
    story.run_until(5.0, |story| doing(story, "Robin").is_none());
    finish_order(&mut story, Command::go_to("Robin", "square"), "Robin");
    assert!(story.at("Robin")[1] < 0.2 && troubles(&story).is_empty());
}
