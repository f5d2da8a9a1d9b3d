//! The Shocks that raise themselves.

use drama_princess::Command;

use super::*;
use crate::support::assert_between;

/// Ada does things to Bea, and Wit looks on.
const THREE: &[(&str, f32, f32)] = &[("ada", 0.0, 0.0), ("bea", 2.0, 0.0), ("wit", 1.0, 5.0)];

fn surprise(keys: &str) -> String {
    format!(
        r#"offers = [
          {{ do = "kiss", intimacy = 0.9, weight = 0 }},
          {{ do = "nod", intimacy = 0.1, weight = 0 }},
          {{ do = "kick", intimacy = -0.9, weight = 0 }},
        ]
        [kind.ball]
        [behaviour]
        kiss.stay = [{{ wait = 1 }}]
        nod.stay = [{{ wait = 1 }}]
        kick.stay = [{{ wait = 1 }}]
        gasp.stay = [{{ wait = 0.2 }}]
        slay.stay = [{{ harm = "object", amount = 1 }}, {{ despawn = "object" }}]
        [shock.surprise]
        offers = [{{ do = "gasp" }}]
        {keys}
        "#
    )
}

/// Who gasped, and at what.
fn gasps(story: &Story) -> Vec<(&str, Option<&str>)> {
    let gasps = story.goals.iter().filter(|goal| goal.behaviour == "gasp");
    gasps.map(|goal| (goal.actor.as_str(), goal.object.as_deref())).collect()
}

#[test]
fn a_new_object_surprises_those_who_see_it_appear() {
    let people = [("near", 0.0, 3.0), ("away", 0.0, -3.0), ("far", 0.0, 15.0)];
    let mut story = cast(&format!("view = 120\n{}", surprise("trigger = 'new_object'")), &people);
    assert_eq!(gasps(story.run(1.0)), []);
    story.send(Command::spawn("ball", "ball", [0.0; 3])).run(1.0);
    assert_eq!(gasps(&story), [("near", Some("ball"))]);
}

#[test]
fn a_condition_says_which_new_objects_are_surprising() {
    let mut story =
        cast(&surprise("trigger = 'new_object'\nwhen = 'is(object, ball)'"), &THREE[..1]);
    story.send(Command::spawn("cy", "person", [30.0, 0.0, 0.0]));
    story.send(Command::spawn("di", "person", [3.0, 0.0, 0.0])).run(1.0);
    assert_eq!(gasps(&story), []);
    assert_eq!(gasps(story.send(Command::spawn("ball", "ball", [1.0; 3])).run(1.0)).len(), 2);
}

#[test]
fn an_act_surprises_witnesses_only_if_it_does_not_fit_the_pair() {
    let cases = [
        ("kiss", 0.9, false),
        ("kiss", 0.0, true),
        ("kiss", -0.9, true),
        ("kick", -0.9, false),
        ("kick", 0.9, true),
        ("nod", 0.0, false),
        ("nod", 1.0, false),
        ("nod", -0.9, true),
    ];
    for (behaviour, affection, is_odd) in cases {
        let mut story = cast(&surprise("trigger = 'odd_act'"), THREE);
        story.send(Command::set_affection("ada", "bea", affection));
        story.send(Command::set_affection("bea", "ada", affection));
        story.send(act("ada", behaviour, "bea")).run(2.0);
        let wanted = Vec::from_iter(is_odd.then_some(("wit", Some("ada"))));
        assert_eq!(gasps(&story), wanted, "{behaviour} at {affection}");
    }
}

#[test]
fn the_less_a_witness_likes_the_victim_the_worse_the_harm_must_be() {
    for (affection, shrugged_off, shocking) in
        [(1.0, 0.0, 0.01), (0.5, 0.15, 0.25), (0.0, 0.35, 0.45), (-1.0, 0.75, 0.85)]
    {
        let mut story = cast(&surprise("trigger = 'harm'"), THREE);
        story.send(Command::set_affection("wit", "bea", affection));
        story.send(Command::harm("bea", shrugged_off).by("ada")).run(1.0);
        assert_eq!(gasps(&story), [], "at {affection}");
        story.send(Command::harm("bea", shocking).by("ada")).run(1.0);
        assert_eq!(gasps(&story), [("wit", Some("bea"))], "at {affection}");
    }
}

#[test]
fn harm_that_is_the_victims_end_is_still_witnessed() {
    let mut story = cast(&surprise("trigger = 'harm'\nopinion = 0.5"), THREE);
    story.send(act("ada", "slay", "bea")).run(1.0);
    assert_eq!(gasps(&story), [("wit", None)]);
    assert_eq!(feels(&story, "wit", "ada"), -0.25);
}

#[test]
fn nobody_is_blamed_for_an_accident() {
    let mut story = cast(&surprise("trigger = 'harm'\nabout = 'doer'\nopinion = 1"), THREE);
    story.send(Command::harm("bea", 1.0)).send(Command::harm("bea", 1.0).by("bea")).run(1.0);
    assert_eq!((gasps(&story), feels(&story, "wit", "bea")), (vec![], 0.0));
    story.send(Command::harm("bea", 1.0).by("ada")).run(1.0);
    assert_eq!(gasps(&story), [("wit", Some("ada"))]);
}

#[test]
fn a_doer_who_is_not_seen_is_not_blamed() {
    for (about, wanted) in [("doer", vec![]), ("other", vec![("wit", Some("bea"))])] {
        let tables = surprise(&format!("trigger = 'harm'\nabout = '{about}'\nopinion = 1"));
        let mut story = cast(&tables, THREE);
        story.send(Command::teleport("ada", [90.0, 0.0, 0.0]));
        story.send(Command::harm("bea", 1.0).by("ada")).run(1.0);
        assert_eq!((gasps(&story), feels(&story, "wit", "ada")), (wanted, 0.0));
    }
}

#[cfg(feature = "navmesh")]
#[test]
fn nothing_is_witnessed_through_a_wall() {
    let events = [
        ("new_object", Command::spawn("ball", "ball", [0.0; 3])),
        ("odd_act", act("ada", "kiss", "bea")),
        ("harm", Command::harm("bea", 1.0)),
    ];
    for (trigger, command) in events {
        let wall = "obstacles = [{ min = [-9, 2], max = [9, 3] }]";
        let mut story =
            Story::new(&world(&surprise(&format!("trigger = '{trigger}'")), THREE, wall));
        assert!(story.send(command).run(1.0).goals_of("wit").is_empty(), "{trigger}");
    }
}

#[test]
fn a_witness_thinks_differently_of_the_doer() {
    let opinion = |trigger: &str, for_victim: f32, command: Command| {
        let mut story = cast(&surprise(&format!("trigger = '{trigger}'\nopinion = 0.2")), THREE);
        story.send(Command::set_affection("wit", "bea", for_victim));
        feels(story.send(command).tick(), "wit", "ada")
    };
    assert_between(opinion("odd_act", 0.0, act("ada", "kiss", "bea")), 0.179, 0.181);
    assert_between(opinion("odd_act", 0.0, act("ada", "kick", "bea")), -0.181, -0.179);
    let harm = || Command::harm("bea", 1.0).by("ada");
    assert_eq!([1.0, 0.0, -1.0].map(|liking| opinion("harm", liking, harm())), [-0.2, -0.1, 0.0]);
}

fn crowd(size: usize, keys: &str, seed: u64) -> Story {
    let world = format!(
        "{PEOPLE}reflexes = false\n[kind.vase]\n[shock.crash]\ntrigger = 'harm'\n{keys}\n\
         offers = [{{ do = 'gasp' }}, {{ do = 'stare' }}, {{ do = 'point' }}]\n\
         [behaviour]\ngasp.stay = [{{ wait = 1 }}]\nstare.stay = [{{ wait = 1 }}]\n\
         point.stay = [{{ wait = 1 }}]\n\
         [scene]\nspawn = [{{ name = 'vase', kind = 'vase' }}, {{ kind = 'person', count = {size}, within = 6 }}]"
    );
    coarse(&world, seed, 0.5)
}

#[test]
fn witnesses_vary_their_reactions() {
    let all_differ = |keys: &str| {
        let differ = |seed: &u64| {
            let mut story = crowd(3, keys, *seed);
            story.send(Command::harm("vase", 1.0)).tick();
            ["gasp", "stare", "point"].iter().all(|reaction| count(&story, reaction) == 1)
        };
        (0..100).filter(differ).count() as f64
    };
    // By the odds: 22%, 54% and 98%.
    assert_between(all_differ("variety = 0"), 10.0, 35.0);
    assert_between(all_differ(""), 40.0, 68.0);
    assert_between(all_differ("variety = 1"), 92.0, 100.0);
}

#[test]
fn witnesses_grow_used_to_a_shock_and_in_time_forget() {
    let startled = |story: &mut Story| {
        let before = story.goals.len();
        (story.send(Command::harm("vase", 1.0)).run(4.0).goals.len() - before) as f64
    };
    let mut story = crowd(100, "", 0);
    let hearings: Vec<_> = (0..9).map(|_| startled(&mut story)).collect();
    assert_eq!(hearings[0], 100.0);
    assert_between(hearings[1], 58.0, 82.0);
    assert_between(hearings[8], 0.0, 16.0);
    assert_eq!(startled(story.run(600.0)), 100.0);
    let mut story = crowd(10, "habituation = 0", 0);
    assert!((0..9).all(|_| startled(&mut story) == 10.0));
}

#[test]
fn a_witness_reacts_as_it_feels_and_always_somehow() {
    let tables = r#"[shock.fall]
        trigger = "harm"
        offers = [{ do = "comfort", intimacy = 0.9 }, { do = "jeer", intimacy = -0.9 }]
        [behaviour]
        comfort.stay = [{ wait = 1 }]
        jeer.stay = [{ wait = 1 }]"#;
    for (affection, wanted) in [(0.9, "comfort"), (0.1, "comfort"), (-0.1, "jeer"), (-0.9, "jeer")]
    {
        let mut story = cast(tables, &THREE[1..]);
        story.send(Command::set_affection("wit", "bea", affection));
        story.send(Command::harm("bea", 1.0)).tick();
        assert_eq!(story.goals_of("wit")[0].behaviour, wanted);
    }
}

#[test]
fn nobody_is_surprised_by_what_it_has_itself_brought_out() {
    let keys = "trigger = 'new_object'\n[behaviour.bring]\nstay = [{ spawn = 'ball' }]";
    let mut story = cast(&surprise(keys), &[("ada", 0.0, 0.0), ("wit", 1.0, 5.0)]);
    story.send(Command::perform("ada", "bring")).run(1.0);
    assert_eq!(gasps(&story), [("wit", Some("ball-1"))]);
}

#[test]
fn an_act_that_a_cut_scene_stages_is_not_odd() {
    let keys = "trigger = 'odd_act'\n[cutscene.s]\ntracks.ada = [{ do = 'kiss', object = 'bea' }]";
    for (command, wanted) in [(act("ada", "kiss", "bea"), 1), (Command::play_cutscene("s"), 0)] {
        let mut story = cast(&surprise(keys), THREE);
        assert_eq!(gasps(story.send(command).run(2.0)).len(), wanted);
    }
}
