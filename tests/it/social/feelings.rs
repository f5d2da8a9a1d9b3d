//! How acts move Affection, and how a game reads, sets and hears of it.

use drama_princess::{Command, EventKind, Feeling};

use super::{act, cast, coarse, feels, world};
use crate::support::{Story, assert_between};

/// Only an order starts these.
const ACTS: &str = r#"
offers = [
  { do = "kiss", intimacy = 0.9, weight = 0 },
  { do = "smile", intimacy = 0.2, weight = 0 },
  { do = "nod", intimacy = 0, weight = 0 },
  { do = "kick", intimacy = -0.9, weight = 0 },
  { do = "pass", weight = 0 },
]
[behaviour]
kiss.stay = [{ wait = 0.1 }]
smile.stay = [{ wait = 0.1 }]
nod.stay = [{ wait = 0.1 }]
kick.stay = [{ wait = 0.1 }]
pass.stay = [{ wait = 0.1 }]
"#;
const TWO: &[(&str, f32, f32)] = &[("ada", 0.0, 0.0), ("bea", 2.0, 0.0)];

fn repeat(story: &mut Story, behaviour: &str, times: usize) {
    for _ in 0..times {
        story.send(act("ada", behaviour, "bea")).run(0.2);
    }
}

fn news(story: &Story) -> Vec<&'static str> {
    let of_ada = |kind: &EventKind| match kind {
        EventKind::Friendship { actor, .. } => Some((*actor, "friendship")),
        EventKind::BreakUp { actor, .. } => Some((*actor, "break-up")),
        EventKind::Feud { actor, .. } => Some((*actor, "feud")),
        _ => None,
    };
    let all = story.events.iter().filter_map(|event| of_ada(&event.kind));
    all.filter(|(actor, _)| story.name(*actor) == "ada").map(|(_, news)| news).collect()
}

#[test]
fn an_act_moves_both_and_the_one_acted_upon_half_as_far() {
    for (behaviour, intimacy) in [("smile", 0.2_f32), ("kick", -0.9)] {
        let mut story = cast(ACTS, TWO);
        repeat(&mut story, behaviour, 1);
        let change = 0.3 * 0.75 * intimacy * (0.3 + 0.7 * intimacy.abs());
        assert!((feels(&story, "ada", "bea") - change.max(-0.1)).abs() < 1e-5);
        assert!((feels(&story, "bea", "ada") - change / 2.0).abs() < 1e-5);
    }
}

#[test]
fn a_behaviour_with_no_intimacy_moves_nothing() {
    let mut story = cast(ACTS, TWO);
    repeat(&mut story, "pass", 3);
    assert_eq!((feels(&story, "ada", "bea"), feels(&story, "bea", "ada")), (0.0, 0.0));
}

#[test]
fn every_step_is_small_and_is_an_event() {
    let (mut story, mut last) = (cast(ACTS, TWO), 0.0);
    for behaviour in ["kiss"; 20].into_iter().chain(["kick"; 40]) {
        repeat(&mut story, behaviour, 1);
        let now = feels(&story, "ada", "bea");
        assert_between(now - last, -0.1001, 0.1001);
        let told = story.events.iter().rev().find_map(|event| match event.kind {
            EventKind::Affection { actor, value, .. } if story.name(actor) == "ada" => Some(value),
            _ => None,
        });
        assert_eq!(told, Some(now));
        last = now;
    }
    assert_between(last, -1.0, -0.8);
    assert_eq!(news(&story), ["friendship", "break-up", "feud"]);
}

#[test]
fn first_impressions_count_for_more() {
    let mut story = cast(ACTS, TWO);
    repeat(&mut story, "smile", 1);
    let first = feels(&story, "ada", "bea");
    repeat(&mut story, "nod", 30);
    story.send(Command::set_affection("ada", "bea", 0.0));
    repeat(&mut story, "smile", 1);
    assert_between(first / feels(&story, "ada", "bea"), 2.9, 3.0);
}

#[test]
fn a_wavering_feeling_is_not_news() {
    let mut story = cast("", TWO);
    for value in [0.65, 0.55, 0.65, 0.25, 0.7] {
        story.send(Command::set_affection("ada", "bea", value)).tick();
    }
    assert_eq!(news(&story), ["friendship"]);
    story.send(Command::set_affection("ada", "bea", -0.7)).tick();
    assert_eq!(news(&story), ["friendship", "break-up", "feud"]);
}

#[test]
fn a_friendly_act_that_a_player_chose_never_lowers_affection() {
    for seed in 0..8 {
        let mut story = coarse(&world(ACTS, TWO, ""), seed, 10.0);
        story.send(Command::set_affection("ada", "bea", 0.9));
        story.send(Command::set_affection("bea", "ada", 0.9));
        repeat(&mut story, "kick", 2);
        let before = (feels(&story, "ada", "bea"), feels(&story, "bea", "ada"));
        repeat(&mut story, "smile", 5);
        assert_eq!((feels(&story, "ada", "bea"), feels(&story, "bea", "ada")), before);
    }
}

#[test]
fn an_act_tells_each_face_what_to_show() {
    let cases =
        [("kiss", Feeling::Pleased), ("kick", Feeling::Saddened), ("nod", Feeling::Unmoved)];
    for (behaviour, wanted) in cases {
        let mut story = cast(ACTS, TWO);
        repeat(&mut story, behaviour, 1);
        let faces = story.events.iter().filter_map(|event| match event.kind {
            EventKind::Act { actor, other, initiated, feeling, .. } => {
                Some((story.name(actor), story.name(other), initiated, feeling))
            }
            _ => None,
        });
        let expected = [("ada", "bea", true, wanted), ("bea", "ada", false, wanted)];
        assert_eq!(faces.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_feeling_that_was_set_carries_no_momentum() {
    let mut story = cast(ACTS, TWO);
    repeat(&mut story, "kick", 3);
    story.send(Command::set_affection("ada", "bea", 0.0));
    repeat(&mut story, "nod", 1);
    assert_eq!(feels(&story, "ada", "bea"), 0.0);
}

#[test]
fn a_step_reads_and_sets_affection_both_ways() {
    let charm = r#"[behaviour.charm]
        stay = [
          { set = "affection", to = 0.5 },
          { add = "object.affection", by = "affection * 4" },
          { emit = "won", when = "object.affection == 1" },
        ]"#;
    let mut story = cast(charm, TWO);
    story.send(act("ada", "charm", "bea")).tick();
    assert_eq!((feels(&story, "ada", "bea"), feels(&story, "bea", "ada")), (0.5, 1.0));
    assert_eq!(story.signals("won").len(), 1);
}

#[test]
fn an_affection_that_makes_no_sense_is_rejected() {
    let mut story = cast("", TWO);
    for (toward, value) in [("bea", 1.5), ("bea", f32::NAN), ("ada", 0.5), ("nobody", 0.5)] {
        story.send(Command::set_affection("ada", toward, value));
    }
    assert_eq!(story.tick().rejections().len(), 4);
    assert_eq!(story.stage.actor("ada").unwrap().affections().count(), 0);
}

#[test]
fn affection_starts_by_name_then_by_the_nearest_kind() {
    let story = Story::new(
        r#"[kind]
        person = { actor = true, affection = { person = 0.1, child = 0.2, eve = 0.3 } }
        child.like = "person"
        baby.like = "child"
        [scene]
        spawn = [
          { name = "ada", kind = "person" }, { name = "bea", kind = "person" }, { name = "cy", kind = "baby" },
          { name = "eve", kind = "child" }, { name = "fay", kind = "person", affection = { eve = -1 } },
        ]"#,
    );
    assert_eq!(["bea", "cy", "eve"].map(|other| feels(&story, "ada", other)), [0.1, 0.2, 0.3]);
    assert_eq!(feels(&story, "fay", "eve"), -1.0);
}

#[test]
fn a_reaction_moves_its_object_only_if_it_is_an_act_for_two() {
    for (partner, is_moved) in [("", false), ("partner.stay = [{ wait = 1 }]", true)] {
        let sob = format!(
            "[shock.sob]\noffers = [{{ do = 'comfort', intimacy = 0.3 }}]\n\
             [behaviour.comfort]\nstay = [{{ wait = 1 }}]\n{partner}"
        );
        let mut story = cast(&sob, TWO);
        story.send(Command::shock("sob", "bea")).run(4.0);
        assert!(feels(&story, "ada", "bea") > 0.0);
        assert_eq!(feels(&story, "bea", "ada") > 0.0, is_moved);
    }
}

#[test]
fn earlier_acts_never_turn_a_later_one_round() {
    for (first, then, sign) in [("kiss", "kick", -1.0), ("kick", "smile", 1.0)] {
        let mut story = cast(ACTS, TWO);
        repeat(&mut story, first, 2);
        let before = feels(&story, "bea", "ada");
        repeat(&mut story, then, 1);
        assert!(sign * (feels(&story, "bea", "ada") - before) > 0.0, "{first}, then {then}");
    }
}

#[test]
fn an_act_never_carries_affection_past_its_own_intimacy() {
    for intimacy in [0.3, 0.5, -0.5_f32] {
        let pat = format!(
            "offers = [{{ do = 'pat', intimacy = {intimacy}, weight = 0 }}]\n[behaviour.pat]\nstay = [{{ wait = 0.1 }}]"
        );
        let mut story = cast(&pat, TWO);
        for _ in 0..40 {
            repeat(&mut story, "pat", 1);
            assert_between(feels(&story, "ada", "bea") / intimacy, 0.0, 1.0);
        }
        assert!(feels(&story, "ada", "bea") / intimacy > 0.9);
    }
}
