//! The Command `encourage`.

use drama_princess::{Command, Reason};

use super::{assert_refused, assert_share, deeds, pet};
use crate::support::{Story, assert_between};

/// It dozes for so many seconds at a time, and does its other Tasks only if encouraged.
fn dozing(settings: &str, seconds: f32) -> Story {
    let kind = format!(
        "encouragement = {{ {settings} }}
        tasks = [
          {{ do = 'doze', boredom = 0 }},
          {{ do = 'dance', weight = 0, boredom = 0 }},
          {{ do = 'fetch', object = 'toy', weight = 0 }},
          {{ do = 'peer', object = 'tap()', weight = 0, boredom = 0 }},
        ]"
    );
    let tables = format!(
        "[behaviour]
        doze.stay = [{{ wait = {seconds} }}]
        dance.stay = [{{ wait = 0.1 }}]
        fetch.stay = [{{ wait = 0.1 }}]
        peer.stay = [{{ wait = 0.1 }}]
        [cutscene.show]\ntracks.pet = [{{ wait = 9 }}]"
    );
    pet(&kind, &tables)
}

fn repeated(story: &mut Story, command: &Command, times: usize) {
    (0..times).for_each(|_| story.stage.send(command.clone()));
}

fn last_start(story: &Story, behaviour: &str) -> f64 {
    story.goals.iter().rfind(|goal| goal.behaviour == behaviour).unwrap().start
}

#[test]
fn encouragement_adds_its_weight_up_to_the_most() {
    for (times, weight) in [(1, 1.0), (2, 2.0), (9, 3.0)] {
        let mut story = dozing("weight = 1, most = 3, fade = 0", 0.1);
        repeated(&mut story, &Command::encourage("dance"), times);
        let deeds = deeds(story.run(300.0), "pet");
        let dances = deeds.iter().filter(|deed| **deed == "dance").count();
        assert_share("dances", dances, deeds.len(), weight / (weight + 1.0));
    }
}

#[test]
fn encouragement_and_its_tapped_point_last_until_the_weight_has_faded() {
    let tap = Command::encourage_at([0.0, 0.0, 5.0]);
    for (command, behaviour) in [(Command::encourage("dance"), "dance"), (tap, "peer")] {
        let mut story = dozing("weight = 100, most = 1000, fade = 10", 0.1);
        repeated(&mut story, &command, 3);
        assert_between(last_start(story.run(60.0), behaviour), 29.0, 30.11);
    }
}

#[test]
fn a_tap_on_a_thing_encourages_only_what_is_about_it() {
    let mut story = dozing("weight = 20", 0.1);
    let deeds = deeds(story.send(Command::encourage_at([3.1, 0.1, 0.0])).run(9.0), "pet");
    assert!(deeds.contains(&"fetch") && !deeds.contains(&"peer") && !deeds.contains(&"dance"));
}

#[test]
fn encouragement_cuts_stay_short_with_its_chance() {
    let mut story = dozing("weight = 1e-9, cut = 0.1", 1e6);
    story.tick();
    for _ in 0..3000 {
        story.send(Command::encourage("dance")).tick();
    }
    let cuts = story.goals.iter().filter(|goal| goal.reason == Some(Reason::Encouraged)).count();
    assert_share("cuts", cuts, 3000, 0.1);
}

#[test]
fn encouragement_never_cuts_itself_an_order_a_cut_scene_or_an_avatar() {
    for (first, wanted) in [
        (Command::menu("pet"), "doze"),
        (Command::perform("pet", "doze"), "dance"),
        (Command::play_cutscene("show"), "dance"),
        (Command::avatar("pet"), "dance"),
    ] {
        let mut story = dozing("cut = 1", 9.0);
        let before = story.tick().send(first).run(1.0).goals.clone();
        assert_eq!(story.send(Command::encourage(wanted)).run(1.0).goals, before);
    }
}

#[test]
fn encouragement_for_one_actor_leaves_the_others_alone() {
    let mut story = dozing("cut = 1, weight = 20", 9.0);
    story.send(Command::spawn("other", "pet", [0.0, 0.0, 2.0])).run(1.0);
    story.send(Command::encourage("dance").to("other")).run(1.0);
    assert_eq!(deeds(&story, "pet"), ["doze"]);
    assert!(deeds(&story, "other").contains(&"dance"));
}

#[test]
fn encouragement_leads_through_a_tree_one_step_at_a_time() {
    let mut story = pet(
        "encouragement = { weight = 1000, most = 1000, cut = 1 }
        tasks = [{ do = 'root', weight = 0 }, { do = 'sleep' }, { do = 'walk', weight = 0 }, { do = 'run', weight = 0 }]",
        "[behaviour]
        root.stay = [{ wait = 1 }]
        sleep = { parent = 'root', stay = [{ wait = 1 }] }
        walk = { parent = 'root', stay = [{ wait = 1 }] }
        run = { parent = 'walk', stay = [{ wait = 1 }] }",
    );
    story.send(Command::perform("pet", "root")).run(1.5).send(Command::encourage("run")).run(3.0);
    assert_eq!(deeds(&story, "pet"), ["root", "sleep", "root", "walk", "run"]);
}

#[test]
fn encouragement_that_makes_no_sense_is_rejected() {
    let mut story = dozing("", 1.0);
    story.send(Command::encourage("fly")).send(Command::encourage("dance").to("toy"));
    let reasons = story.send(Command::encourage_at([f32::NAN; 3])).tick().rejections();
    assert!(reasons.len() == 3 && reasons[0].contains("`fly`") && reasons[1].contains("`toy`"));
    assert_refused("kind.k = { actor = true, encouragement.cut = 2 }", "`cut`");
}
