//! Neglect and room, which keep feelings off the ends of the scale.

use drama_princess::explain::InfluenceKind;
use drama_princess::{Command, EventKind, Stage};

use super::temperament::village;
use super::{act, coarse, feels, world};
use crate::support::{Story, assert_between, scene};

const TABLES: &str = r#"
reflexes = false
offers = [{ do = "hug", intimacy = 0.9, weight = 0 }, { do = "nod", intimacy = 0.1, weight = 0 }]
[behaviour]
hug.stay = []
nod.stay = []
favour.stay = [{ add = "affection", by = 0.5 }]
"#;

fn neighbours(traits: &str) -> Story {
    let people = [("ada", 0.0, 0.0), ("bea", 2.0, 0.0)];
    let mut story = coarse(&world(&format!("{traits}{TABLES}"), &people, ""), 0, 0.5);
    story.send(Command::keep_decisions(true));
    story
}

fn friends(traits: &str) -> Story {
    let mut story = neighbours(traits);
    for _ in 0..12 {
        story.send(act("ada", "hug", "bea")).tick();
    }
    assert!(feels(&story, "ada", "bea") > 0.75);
    story
}

#[test]
fn a_neglected_friendship_ends_in_small_steps_that_are_events() {
    let mut story = friends("");
    let (before, first) = (feels(&story, "ada", "bea"), story.events.len());
    assert_eq!(feels(story.run(1190.0), "ada", "bea"), before);
    story.run(12.0 * 3600.0);
    let (mut last, mut break_ups) = (before, 0);
    for event in &story.events[first..] {
        match event.kind {
            EventKind::Affection { actor, value, .. } if story.name(actor) == "ada" => {
                assert_between(value / last, 0.899, 0.901);
                assert!(event.time < 9.0 * 3600.0, "it never comes to rest");
                last = value;
            }
            EventKind::BreakUp { actor, .. } if story.name(actor) == "ada" => break_ups += 1,
            _ => {}
        }
    }
    assert_eq!((last, break_ups), (feels(&story, "ada", "bea"), 1));
    assert_between(last, 0.09, 0.1);
    let why = story.stage.explain_feeling("ada", "bea").unwrap();
    let neglect = why.influences.iter().find(|it| it.kind == InfluenceKind::Neglect).unwrap();
    assert!((neglect.change - (last - before)).abs() < 1e-4, "{why}");
}

#[test]
fn a_nod_now_and_then_keeps_a_friendship_up() {
    let mut story = friends("");
    let before = feels(&story, "ada", "bea");
    for _ in 0..12 {
        story.run(1100.0).send(act("bea", "nod", "ada"));
    }
    assert_eq!(feels(&story, "ada", "bea"), before);
}

#[test]
fn the_faithful_bear_neglect_longer() {
    let kept = |faithfulness| {
        let mut story = friends(&format!("traits.faithfulness = {faithfulness}"));
        let before = feels(&story, "ada", "bea");
        feels(story.run(2000.0), "ada", "bea") / before
    };
    assert_between(kept(0), 0.728, 0.73);
    assert_between(kept(1), 0.899, 0.901);
}

#[test]
fn neglect_takes_what_a_step_added_and_leaves_what_was_set() {
    let mut story = neighbours("");
    story.send(Command::set_affection("ada", "bea", 0.3)).send(act("ada", "favour", "bea")).tick();
    assert_between(feels(&story, "ada", "bea"), 0.799, 0.801);
    assert_between(feels(story.run(8.0 * 3600.0), "ada", "bea"), 0.38, 0.4);
}

/// What an admirer comes to feel for each of so many idols, by its own choice or under orders.
fn devotion(idols: usize, is_ordered: bool) -> Vec<f32> {
    let names = &["a", "b", "c", "d"][..idols];
    let mut things = vec![("fan", "fan", 0.0, 0.0)];
    things.extend(names.iter().zip([1.0, 2.0, 3.0, 4.0]).map(|(name, x)| (*name, "idol", x, 2.0)));
    let world = format!(
        "[kind.fan]\nactor = true\naffection.idol = 0.5\ntraits.enthusiasm = 0\n\
         [kind.idol]\nactor = true\n\
         offers = [{{ do = 'like', intimacy = 0.7 }}, {{ do = 'adore', intimacy = 0.95 }}]\n\
         [behaviour]\nlike.stay = [{{ wait = 9 }}]\nadore.stay = [{{ wait = 9 }}]\n{}",
        scene(&things)
    );
    let mut story =
        coarse(&world.replace("intimacy =", "when = 'is(self, fan)', intimacy ="), 0, 0.1);
    for name in names.iter().cycle().take(300) {
        if is_ordered {
            story.send(act("fan", "adore", name));
        }
        story.tick();
    }
    names.iter().map(|name| feels(&story, "fan", name)).collect()
}

#[test]
fn there_is_room_for_one_great_love_or_several_friends() {
    assert!(devotion(1, false)[0] > 0.85);
    let several = devotion(4, false);
    assert!(several.iter().filter(|affection| **affection > 0.6).count() >= 2, "{several:?}");
    assert!(several.iter().filter(|affection| **affection > 0.8).count() <= 1, "{several:?}");
}

#[test]
fn an_ordered_act_needs_no_room() {
    let all = devotion(4, true);
    assert!(all.iter().all(|affection| *affection > 0.9), "{all:?}");
}

fn affections(stage: &Stage) -> Vec<f32> {
    stage.actors().flat_map(|actor| actor.affections().map(|it| it.1).collect::<Vec<_>>()).collect()
}

#[test]
fn a_village_with_no_tuning_is_still_alive_after_eight_hours() {
    let (mut all, mut late_turns) = (Vec::new(), 0);
    for seed in 0..3 {
        let mut story = coarse(&village(0.5), seed, 1.0 / 6.0);
        all.extend(affections(&story.run(8.0 * 3600.0).stage));
        let turns = story.times(|event| matches!(event, EventKind::BreakUp { .. }));
        late_turns += turns.iter().filter(|time| **time > 6.0 * 3600.0).count();
    }
    let share = |holds: fn(f32) -> bool| {
        all.iter().filter(|affection| holds(**affection)).count() as f64 / all.len() as f64
    };
    assert_between(share(|affection| affection.abs() > 0.8), 0.0, 0.3);
    assert_between(share(|affection| affection > 0.4), 0.15, 0.7);
    assert_between(share(|affection| affection < -0.4), 0.1, 0.7);
    assert!(late_turns > 0);
}

#[test]
fn a_world_with_no_deeds_keeps_causes_only_while_it_is_asked_and_saves_none() {
    let [asked, unasked] = [true, false].map(|is_asked| {
        let mut story = neighbours("");
        story.send(Command::keep_decisions(is_asked)).send(act("ada", "hug", "bea")).tick();
        let causes = story.stage.explain_feeling("ada", "bea").unwrap().influences.len();
        assert_eq!(causes, usize::from(is_asked));
        story.stage.save()
    });
    assert!(asked == unasked);
}

/// Ada does favours for three others, by her own choice or under orders. The last of them is a player.
fn favours(seed: u64, is_ordered: bool) -> Story {
    let weight = u8::from(!is_ordered);
    let offer = format!(
        "{{ do = 'favour', weight = {weight}, when = 'self.kind_hearted', claim = false }}"
    );
    let mut story = coarse(
        &format!(
            "kind.person = {{ actor = true, traits.kind_hearted = false, offers = [{offer}] }}
            behaviour.favour.stay = [{{ add = 'affection', by = 0.1 }}, {{ wait = 2 }}]\n{}",
            scene(
                &[("ada", 0.0), ("bea", 2.0), ("cy", 4.0), ("di", 6.0)]
                    .map(|(name, x)| (name, "person", x, 0.0))
            )
        ),
        seed,
        0.5,
    );
    story.send(Command::keep_decisions(true)).send(Command::avatar("di"));
    story.send(Command::set("ada", "kind_hearted", true));
    for name in ["bea", "cy", "di"].repeat(if is_ordered { 10 } else { 0 }) {
        story.send(act("ada", "favour", name)).run(4.0);
    }
    story.run(1000.0);
    story
}

#[test]
fn what_steps_add_keeps_to_the_room_unless_it_is_ordered_or_for_a_player() {
    let mut crowded_out = 0;
    for seed in 0..4 {
        let (ordered, chosen) = (favours(seed, true), favours(seed, false));
        for name in ["bea", "cy"] {
            assert_between(feels(&ordered, "ada", name), 0.99, 1.0);
            assert_between(feels(&chosen, "ada", name), 0.1, 0.76);
            let why = chosen.stage.explain_feeling("ada", name).unwrap().influences;
            crowded_out += why.iter().filter(|it| it.kind == InfluenceKind::CrowdedOut).count();
        }
        assert_eq!(feels(&chosen, "ada", "di"), 1.0);
    }
    assert!(crowded_out > 0);
}
