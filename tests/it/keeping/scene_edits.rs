//! What the story set is kept when the scene's `spawn` is edited.

use drama_princess::{Command, Stage};

use super::{number, pass, patched};
use crate::support::{SEATS, Story};

fn cellar(entries: &str) -> String {
    format!(
        "[kind]
        tap.traits.wear = 0
        lid = {{}}
        barrel = {{ traits.ale = 9, parts.tap.kind = 'tap' }}
        cask = {{ like = 'barrel', parts.lid.kind = 'lid' }}
        villager = {{ actor = true, traits.gold = 0, drives.thirst = 0 }}
        baker = {{ like = 'villager', speed = 1.2 }}
        {SEATS}
        [scene]
        spawn = [{entries}]"
    )
}

fn barrels(places: &[f32]) -> String {
    cellar(
        &places
            .iter()
            .map(|x| format!("{{ kind = 'barrel', at = [{x}, 0, 0] }}, "))
            .collect::<String>(),
    )
}

/// Each barrel's place and ale, and the wear of its tap, from left to right.
fn stock(stage: &Stage) -> Vec<(f32, f64, f64)> {
    let barrels = stage.objects().filter(|object| object.is("barrel"));
    let wear = |name: &str| number(stage, &format!("{name}/tap.wear"));
    let mut stock: Vec<_> =
        barrels.map(|it| (it.position()[0], it.number("ale").unwrap(), wear(it.name()))).collect();
    stock.sort_by(|a, b| a.0.total_cmp(&b.0));
    stock
}

fn tapped() -> Story {
    let mut story = Story::new(&barrels(&[10.0, 20.0, 30.0]));
    for n in 1..=3 {
        story.send(Command::set(format!("barrel-{n}"), "ale", n)).send(Command::set(
            format!("barrel-{n}/tap"),
            "wear",
            n,
        ));
    }
    story.tick();
    story
}

#[test]
fn unnamed_props_keep_their_values_when_entries_are_added_removed_reordered_and_nudged() {
    type Case<'a> = (&'a [f32], &'a [(f32, f64)]);
    let cases: [Case; 5] = [
        (&[0.0, 10.0, 20.0, 30.0], &[(0.0, 9.0), (10.0, 1.0), (20.0, 2.0), (30.0, 3.0)]),
        (&[20.0, 30.0], &[(20.0, 2.0), (30.0, 3.0)]),
        (&[30.0, 10.0, 20.0], &[(10.0, 1.0), (20.0, 2.0), (30.0, 3.0)]),
        (&[0.0, 30.01, 20.01, 10.01], &[(0.0, 9.0), (10.01, 1.0), (20.01, 2.0), (30.01, 3.0)]),
        (&[20.5], &[(20.5, 2.0)]),
    ];
    for (places, expected) in cases {
        for (stage, losses) in patched(&tapped(), &barrels(places)) {
            let expected: Vec<_> = expected.iter().map(|&(x, ale)| (x, ale, ale % 9.0)).collect();
            assert_eq!(
                (stock(&stage), losses.len()),
                (expected, 3_usize.saturating_sub(places.len()))
            );
            assert_eq!(stage.object("barrel-1").unwrap().position()[0], places[0]);
        }
    }
}

#[test]
fn what_the_story_despawned_moved_or_spawned_stays_so() {
    let mut story = tapped();
    story.send(Command::despawn("barrel-1")).send(Command::teleport("barrel-2", [25.0, 0.0, 0.0]));
    story.stage.spawn_numbered("barrel", [50.0, 0.0, 0.0]).unwrap();
    story.send(Command::set("barrel-4", "ale", 4)).send(Command::stream_out("barrel-3")).tick();
    for (mut stage, losses) in patched(&story, &barrels(&[0.0, 10.01, 20.01, 30.01])) {
        assert_eq!(losses, ["`barrel-4` is now `barrel-5`: the scene needs its name"]);
        stage.send(Command::stream_in("barrel-4"));
        stage.tick(0.1).unwrap();
        assert_eq!(
            stock(&stage),
            [(0.0, 9.0, 0.0), (25.0, 2.0, 2.0), (30.01, 3.0, 3.0), (50.0, 4.0, 0.0)]
        );
    }
}

#[test]
fn a_prop_with_a_new_kind_name_or_scale_keeps_its_values_and_gets_the_new_parts() {
    let edited = cellar(
        "{ kind = 'cask', at = [10, 0, 0] }, { name = 'best', kind = 'barrel', at = [20, 0, 0] },
        { kind = 'barrel', at = [30, 0, 0], scale = 2 }",
    );
    for (stage, losses) in patched(&tapped(), &edited) {
        assert_eq!(
            (stock(&stage), losses.len()),
            (vec![(10.0, 1.0, 1.0), (20.0, 2.0, 2.0), (30.0, 3.0, 3.0)], 0)
        );
        assert!(stage.find("cask-1/lid").is_some() && number(&stage, "best.ale") == 2.0);
        assert_eq!(stage.object("barrel-1/tap").unwrap().scale(), 2.0);
    }
}

#[test]
fn an_actor_with_a_new_kind_keeps_its_values_feelings_load_and_goal() {
    let town = |kind| {
        cellar(&format!(
            "{{ name = 'bo', kind = '{kind}' }}, {{ name = 'mug', kind = 'lid' }}, {{ name = 'seat', kind = 'seat' }}"
        ))
    };
    let mut story = Story::new(&town("villager"));
    story
        .send(Command::set("bo", "gold", 250))
        .send(Command::set("bo", "thirst", 0.5))
        .send(Command::take("bo", "mug"));
    story.send(Command::set_affection("bo", "mug", 0.75)).run(4.0);
    for (stage, losses) in patched(&story, &town("baker")) {
        let (bo, mug) = (stage.actor("bo").unwrap(), stage.find("mug").unwrap());
        assert_eq!((losses.len(), bo.kind(), Some(bo.id())), (0, "baker", story.stage.find("bo")));
        assert_eq!((bo.number("gold"), bo.number("thirst")), (Some(250.0), Some(0.5)));
        assert_eq!(
            (bo.carried(), bo.affection(mug), bo.clip()),
            (Some(mug), Some(0.75), Some("lounge"))
        );
    }
}

#[test]
fn a_sitter_stays_on_a_nudged_seat_and_gets_up_from_one_that_is_moved() {
    let room = |x| {
        cellar(&format!(
            "{{ name = 'bo', kind = 'villager' }}, {{ name = 'seat', kind = 'seat', at = [{x}, 0, 0] }}"
        ))
    };
    let mut story = Story::new(&room(1.0));
    story.run(4.0);
    for (x, clip) in [(1.01, "lounge"), (5.0, "rise")] {
        for (mut stage, _) in patched(&story, &room(x)) {
            stage.tick(0.1).unwrap();
            assert_eq!(stage.actor("bo").unwrap().clip(), Some(clip));
        }
    }
}

#[test]
fn affection_that_was_set_is_never_forgotten_to_make_room() {
    let mut story = Story::new(
        "kind.person = { actor = true, memory = 4, offers = [{ do = 'greet', intimacy = 0.3 }] }
        kind.stone = {}
        behaviour.greet.stay = [{ wait = 1 }]
        scene.spawn = [{ kind = 'person', count = 12, within = 4 }, { kind = 'stone', count = 50, within = 4 }]",
    );
    let stones: Vec<_> =
        story.stage.objects().filter(|it| it.is("stone")).map(|it| it.id()).collect();
    stones
        .iter()
        .for_each(|stone| story.stage.send(Command::set_affection("person-1", *stone, 0.05)));
    pass(&mut story.stage, 60);
    let actor = story.stage.actor("person-1").unwrap();
    assert!(stones.iter().all(|stone| actor.affection(*stone) == Some(0.05)));
    assert_eq!(actor.affections().count(), 50 + 4);
}

#[test]
fn affection_that_an_actor_adds_by_itself_keeps_within_its_memory_unless_it_was_ordered() {
    let mut story = Story::new(
        "kind.person = { actor = true, memory = 4, rest.weight = 0 }
        kind.stone.offers = [{ do = 'admire', when = 'affection == 0' }]
        behaviour.admire.enter = [{ add = 'affection', by = 0.3 }, { wait = 0.5 }]
        scene.spawn = [{ kind = 'person' }, { kind = 'stone', count = 50, within = 4 }]",
    );
    let remembered = |story: &Story| story.stage.actor("person-1").unwrap().affections().count();
    assert!(story.run(30.0).goals.len() > 20);
    assert_eq!(remembered(&story), 4);
    for number in 1..=50 {
        story
            .send(Command::perform("person-1", "admire").object(format!("stone-{number}")))
            .run(1.2);
    }
    assert_eq!(remembered(story.run(30.0)), 50);
}

#[test]
fn an_unnamed_prop_does_not_take_the_values_of_another() {
    let cases: [(&[f32], &[f64]); 6] = [
        (&[20.0, 30.0, 900.0], &[2.0, 3.0, 9.0]),
        (&[10.0, 900.0, 30.0], &[1.0, 3.0, 2.0]),
        (&[16.0, 26.0, 36.0], &[1.0, 2.0, 3.0]),
        (&[16.0, 27.0, 35.0], &[1.0, 2.0, 3.0]),
        (&[0.0, 19.9, 29.9, 39.9], &[9.0, 1.0, 2.0, 3.0]),
        (&[30.5, 21.0, 10.7], &[1.0, 2.0, 3.0]),
    ];
    for (places, expected) in cases {
        for (stage, _) in patched(&tapped(), &barrels(places)) {
            let ale: Vec<_> = stock(&stage).iter().map(|it| it.1).collect();
            assert_eq!(ale, expected, "{places:?}");
        }
    }
}

#[test]
fn a_long_row_of_props_keeps_its_values_when_it_is_moved_and_one_is_added() {
    let row = |shift: f32| (1..1100).map(move |x| x as f32 + shift);
    let mut story = Story::new(&barrels(&row(0.0).collect::<Vec<_>>()));
    story
        .send(Command::set("barrel-1", "ale", 1))
        .send(Command::set("barrel-700", "ale", 2))
        .tick();
    for shift in [0.01, 0.6] {
        let places: Vec<_> = [-50.0].into_iter().chain(row(shift)).collect();
        for (stage, losses) in patched(&story, &barrels(&places)) {
            let ale = [1, 2, 701].map(|n| number(&stage, &format!("barrel-{n}.ale")));
            assert_eq!((ale, losses.len()), ([9.0, 1.0, 2.0], 0));
        }
    }
}

#[test]
fn a_nudged_prop_with_a_related_kind_keeps_its_values() {
    let edited = barrels(&[10.01, 20.0, 30.0]).replacen("{ kind = 'barrel'", "{ kind = 'cask'", 1);
    for (stage, losses) in patched(&tapped(), &edited) {
        assert_eq!((number(&stage, "cask-1.ale"), losses.len()), (1.0, 0));
    }
}
