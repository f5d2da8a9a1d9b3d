//! What Attitude, Enthusiasm and Faithfulness each do.

use drama_princess::{Command, EventKind};

use super::{act, coarse, count, feels, world};
use crate::support::{Story, assert_between, scene};

/// Her first act toward a stranger, which shows her Attitude. She does the same for the same seed.
fn first_act(enthusiasm: f32, seed: u64) -> Option<String> {
    let world = format!(
        r#"[kind.judge]
        actor = true
        traits.enthusiasm = {enthusiasm}
        [kind.statue]
        offers = [{{ do = "adore", intimacy = 0.6 }}, {{ do = "insult", intimacy = -0.6 }}]
        [behaviour]
        adore.stay = [{{ wait = 9 }}]
        insult.stay = [{{ wait = 9 }}]
        {}"#,
        scene(&[("ada", "judge", 0.0, 0.0), ("statue", "statue", 2.0, 0.0)])
    );
    let mut story = coarse(&world, seed, 2.0);
    story.run(2.0).goals.first().map(|goal| goal.behaviour.to_string())
}

#[test]
fn attitude_sends_like_strangers_opposite_ways() {
    let acts: Vec<_> = (0..60).map(|seed| first_act(1.0, seed)).collect();
    for wanted in [Some("adore"), Some("insult"), None] {
        let times = acts.iter().filter(|act| act.as_deref() == wanted).count();
        assert_between(times as f64, 10.0, 32.0);
    }
}

#[test]
fn with_no_enthusiasm_an_actor_never_acts_ahead_of_its_feelings() {
    assert!((0..60).all(|seed| first_act(0.0, seed).is_none()));
}

/// How often it stays with the flower that it has just smelt, among four.
fn share_of_repeats(traits: &str) -> f64 {
    let world = format!(
        r#"[kind.bee]
        actor = true
        reflexes = false
        traits = {{ {traits} }}
        [kind.flower]
        offers = [{{ do = "smell", boredom = 0 }}]
        [behaviour.smell]
        stay = [{{ wait = 20 }}]
        [scene]
        spawn = [{{ kind = "bee" }}, {{ kind = "flower", count = 4, within = 2 }}]"#
    );
    let mut story = coarse(&world, 0, 0.1);
    let goals = &story.run(20_000.0).goals;
    goals.windows(2).filter(|pair| pair[0].object == pair[1].object).count() as f64
        / goals.len() as f64
}

#[test]
fn attention_drains_faster_with_enthusiasm_and_slower_with_faithfulness() {
    assert!(share_of_repeats("enthusiasm = 0") > share_of_repeats("enthusiasm = 1") + 0.1);
    assert!(share_of_repeats("faithfulness = 1") > share_of_repeats("faithfulness = 0") + 0.1);
}

#[test]
fn a_faithful_actor_forgives_more() {
    let loss = |faithfulness: f32| {
        let tables = format!(
            "traits.faithfulness = {faithfulness}\naffection.person = 0.8\n\
             offers = [{{ do = 'scoff', intimacy = -0.3, weight = 0 }}]\n[behaviour.scoff]"
        );
        let mut story = Story::new(&world(&tables, &[("ada", 0.0, 0.0), ("bea", 2.0, 0.0)], ""));
        0.8 - feels(story.send(act("ada", "scoff", "bea")).tick(), "bea", "ada")
    };
    assert_between(loss(1.0) / loss(0.0), 0.29, 0.31);
}

/// Six actors, and a ladder of seven acts that take 6 s each.
pub(super) fn village(faithfulness: f32) -> String {
    let acts = [-0.9, -0.6, -0.3, 0.0, 0.3, 0.6, 0.9].into_iter().enumerate();
    let (offers, behaviours): (String, String) = acts
        .map(|(n, intimacy)| {
            let offer = format!("{{ do = 'act{n}', intimacy = {intimacy}, claim = false }},");
            (offer, format!("act{n}.stay = [{{ wait = 6 }}]\n"))
        })
        .unzip();
    format!(
        "[kind.k]\nactor = true\nreflexes = false\ntraits.faithfulness = {faithfulness}\n\
         offers = [{offers}]\n[behaviour]\n{behaviours}\
         [scene]\nspawn = [{{ kind = 'k', count = 6, within = 5 }}]"
    )
}

/// Friendships and break-ups, in a village left to itself for 300 acts each.
fn friendships_and_break_ups(faithfulness: f32, seed: u64) -> (usize, usize) {
    let mut story = coarse(&village(faithfulness), seed, 0.5);
    story.run(1800.0);
    (
        story.times(|event| matches!(event, EventKind::Friendship { .. })).len(),
        story.times(|event| matches!(event, EventKind::BreakUp { .. })).len(),
    )
}

#[test]
fn break_ups_happen_rarely_and_more_among_the_fickle() {
    let total = |faithfulness| {
        let runs = (0..8).map(|seed| friendships_and_break_ups(faithfulness, seed));
        runs.fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1))
    };
    let (fickle, middling, faithful) = (total(0.0), total(0.5), total(1.0));
    assert!(fickle.1 > faithful.1, "{fickle:?} {faithful:?}");
    assert!(middling.0 > 30 && middling.1 * 5 < middling.0, "{middling:?}");
}

#[test]
fn what_is_liked_is_chosen_more_and_what_is_disliked_is_not_hounded() {
    let world = format!(
        r#"[kind.cat]
        actor = true
        reflexes = false
        [kind.toy]
        offers = [{{ do = "paw", boredom = 0 }}]
        [behaviour.paw]
        stay = [{{ wait = 100 }}]
        {}"#,
        scene(&[("tom", "cat", 0.0, 0.0), ("a", "toy", 1.0, 0.0), ("b", "toy", -1.0, 0.0)])
    );
    let share_and_repeats = |a: f32, b: f32| {
        let mut story = coarse(&world, 0, 0.01);
        story.send(Command::set_affection("tom", "a", a));
        story.send(Command::set_affection("tom", "b", b)).run(60_000.0);
        let is_a: Vec<_> =
            story.goals.iter().map(|goal| goal.object.as_deref() == Some("a")).collect();
        let share = |times: usize| times as f64 / count(&story, "paw") as f64;
        let repeats = is_a.windows(2).filter(|pair| pair[0] == pair[1]).count();
        (share(is_a.iter().filter(|is_a| **is_a).count()), share(repeats))
    };
    assert_between(share_and_repeats(0.8, 0.0).0, 0.62, 0.85);
    assert_between(share_and_repeats(0.3, 0.3).1, 0.72, 0.88);
    assert_between(share_and_repeats(-0.3, -0.3).1, 0.42, 0.58);
}
