//! `take`, `give`, `drop`, and the Commands `take` and `drop`.

use drama_princess::{Command, Outcome, Reason};

use super::harness::{ending, held, warnings};
use crate::support::{Story, distance, scene};

const WORLD: &str = r#"
[kind.person]
actor = true
hand = [0, 1, -0.5]
[kind.cup]
radius = 0.1
offers = [{ do = "admire", when = "world.admiring", claim = false }]
[kind.jug]
radius = 0.1
parts.lid = { kind = "cup", at = [0, 0.2, 0] }
[behaviour]
admire.stay = [{ wait = 100 }]
grab.stay = [{ take = "object" }, { emit = "has_cup", when = "carrying(self, cup)" }]
offer.stay = [{ give = "object" }]
let_go.stay = [{ drop = true }]
[cutscene.deliver]
tracks.ada = [{ take = "cup" }, { go = [6, 0, 0] }, { drop = true }, { take = "cup" }, { go = "bo" }, { give = "bo" }]
"#;

fn kitchen() -> Story {
    let things = scene(&[
        ("ada", "person", 0.0, 0.0),
        ("bo", "person", 0.0, 5.0),
        ("cup", "cup", 0.5, 0.0),
        ("jug", "jug", -0.5, 0.0),
    ]);
    Story::new(&format!("{WORLD}{things}vars = {{ admiring = false }}"))
}

fn order(story: &mut Story, actor: &str, behaviour: &str, object: &str) {
    story.send(Command::perform(actor, behaviour).object(object)).tick();
}

#[test]
fn a_carried_thing_stays_in_the_hand_through_walks_and_teleports() {
    let mut story = kitchen();
    order(&mut story, "ada", "grab", "cup");
    assert_eq!(story.signals("has_cup").len(), 1);
    story.send(Command::go_to("ada", [5.0, 0.0, -3.0]));
    for tick in 0..300 {
        if tick == 100 {
            story.send(Command::teleport("ada", [-4.0, 0.0, 0.0]));
        }
        let ada = story.tick().stage.object("ada").unwrap();
        let ([x, _, z], [dx, _, dz]) = (ada.position(), ada.facing());
        assert!(distance(story.at("cup"), [x + dx / 2.0, 1.0, z + dz / 2.0]) < 1e-4);
    }
}

#[test]
fn taking_a_second_thing_puts_down_the_first() {
    let mut story = kitchen();
    order(&mut story, "ada", "grab", "cup");
    order(&mut story, "ada", "grab", "jug");
    assert_eq!((held(&story, "ada"), story.at("cup")[1]), (Some("jug"), 0.0));
    assert_eq!(story.at("jug/lid"), [0.0, 1.2, -0.5]);
}

#[test]
fn a_thing_is_put_down_on_this_side_of_a_wall() {
    let things = scene(&[("ada", "person", 0.0, 0.0), ("cup", "cup", 0.5, 0.0)]);
    let wall = "vars.admiring = false\nobstacles = [{ min = [-5, -0.4], max = [5, -0.35] }]";
    let world = WORLD.split("[cutscene").next().unwrap();
    let mut story = Story::new(&format!("{world}{things}{wall}"));
    story.send(Command::take("ada", "cup")).send(Command::perform("ada", "let_go")).tick();
    assert!(distance(story.at("cup"), [0.0, 0.0, -0.3]) < 1e-5);
}

#[test]
fn take_fails_on_what_is_out_of_reach_or_held() {
    let mut story = kitchen();
    order(&mut story, "bo", "grab", "cup");
    assert_eq!(ending(&story, "bo", "grab"), (Some(Outcome::Failed), Some(Reason::Unreachable)));
    story.send(Command::take("bo", "cup"));
    order(&mut story, "ada", "grab", "cup");
    assert_eq!(ending(&story, "ada", "grab"), (Some(Outcome::Failed), Some(Reason::Taken)));
}

#[test]
fn give_needs_a_full_hand_and_a_receiver_in_reach() {
    let mut story = kitchen();
    order(&mut story, "ada", "offer", "bo");
    story.send(Command::take("ada", "cup")).send(Command::take("bo", "jug"));
    order(&mut story, "ada", "offer", "bo");
    story.send(Command::teleport("bo", [0.0, 0.0, 1.0]));
    order(&mut story, "ada", "offer", "bo");
    let reasons: Vec<_> = story.goals.iter().map(|goal| goal.reason).collect();
    assert_eq!(reasons, [Some(Reason::Vanished), Some(Reason::Unreachable), None]);
    assert_eq!([held(&story, "ada"), held(&story, "bo")], [None, Some("cup")]);
    assert_eq!(story.at("jug")[1], 0.0);
}

#[test]
fn a_carried_thing_and_its_parts_offer_nothing_to_others_until_put_down() {
    let mut story = kitchen();
    story.send(Command::pause("ada")).send(Command::set_world("admiring", true)).tick();
    let offered = |story: &Story| -> Vec<String> {
        let menu = story.stage.menu("bo").unwrap();
        menu.iter().map(|choice| story.name(choice.object.unwrap()).to_owned()).collect()
    };
    story.send(Command::take("ada", "cup")).tick();
    assert_eq!(offered(&story), ["jug/lid"]);
    story.send(Command::take("ada", "jug")).tick();
    assert_eq!(offered(&story), ["cup"]);
    story.send(Command::drop("ada")).tick();
    assert_eq!(offered(&story).len(), 2);
}

#[test]
fn picking_a_thing_up_ends_the_goals_of_others_about_it_or_its_parts() {
    for (admired, taken) in [("cup", "cup"), ("jug/lid", "jug")] {
        let mut story = kitchen();
        order(&mut story, "bo", "admire", admired);
        order(&mut story, "ada", "grab", taken);
        let taken = (Some(Outcome::Interrupted), Some(Reason::Taken));
        assert_eq!(ending(story.tick(), "bo", "admire"), taken, "{admired}");
    }
}

#[test]
fn a_despawn_or_a_teleport_parts_carrier_and_thing() {
    let after = |command: Command| {
        let mut story = kitchen();
        story.send(Command::take("ada", "cup")).tick().send(command).run(0.5);
        story
    };
    assert_eq!(held(&after(Command::despawn("cup")), "ada"), None);
    let story = after(Command::teleport("cup", [3.0, 0.0, 3.0]));
    assert_eq!((held(&story, "ada"), story.at("cup")), (None, [3.0, 0.0, 3.0]));
    let story = after(Command::despawn("ada"));
    assert_eq!((story.stage.object("cup").unwrap().carrier(), story.at("cup")[1]), (None, 0.0));
}

#[test]
fn actors_and_parts_cannot_be_carried() {
    let mut story = kitchen();
    story.send(Command::take("ada", "bo")).send(Command::take("ada", "jug/lid")).tick();
    let rejections = story.rejections();
    assert!(rejections[0].contains("an actor") && rejections[1].contains("a part"));
    order(&mut story, "ada", "grab", "jug/lid");
    assert!(warnings(&story)[0].contains("cannot be carried"));
    assert_eq!(held(&story, "ada"), None);
}

#[test]
fn a_skipped_delivery_ends_as_a_watched_one() {
    let ends = [false, true].map(|is_skipped| {
        let mut story = kitchen();
        story.send(Command::play_cutscene("deliver")).run(1.0);
        if is_skipped {
            story.send(Command::skip_cutscene("deliver"));
        }
        story.run(15.0);
        assert_eq!((held(&story, "bo"), warnings(&story)), (Some("cup"), vec![]));
        story.at("cup")
    });
    assert_eq!(ends[0], ends[1]);
}
