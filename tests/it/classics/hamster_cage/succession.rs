//! The steps `next`, `release` and `blink`.

use drama_princess::{Command, EventKind, Outcome};

use super::{assert_refused, claims, deeds, pet, releases, warnings};
use crate::support::Story;

/// The toy offers `first` once, and that names `second`.
fn chain(offer: &str, first: &str) -> Story {
    let tables = format!(
        "[kind.toy]\noffers = [{{ do = 'first', when = 'time < 0.5', {offer} }}]
        [behaviour]
        first = {{ {first} }}
        second.stay = [{{ wait = 1 }}]
        [cutscene.show]
        tracks.pet = [{{ do = 'first', object = 'toy' }}, {{ emit = 'curtain' }}]"
    );
    pet("", &tables)
}

const FIRST: &str = "stay = [{ wait = 1 }, { next = 'second' }, { emit = 'never' }]";

#[test]
fn next_ends_the_goal_as_done_and_the_named_one_begins_in_that_tick() {
    let mut story = chain("", &format!("{FIRST}, leave = [{{ emit = 'left' }}]"));
    story.run(3.0);
    let (first, second) = (story.goal("pet", "first"), story.goal("pet", "second"));
    assert_eq!((first.outcome, first.end), (Some(Outcome::Done), Some(second.start)));
    assert_eq!(second.object.as_deref(), Some("toy"));
    assert_eq!((story.signals("left").len(), story.signals("never").len()), (1, 0));
    assert_eq!((claims(&story).len(), releases(&story).len()), (2, 2));
}

#[test]
fn next_claims_nothing_that_its_goal_did_not_hold() {
    let mut story = chain("claim = false", FIRST);
    story.run(3.0);
    assert_eq!((deeds(&story, "pet"), claims(&story)), (vec!["first", "second"], vec![]));
}

#[test]
fn an_interruption_comes_before_a_next_in_leave() {
    for order in [Command::go_to("pet", [0.0, 0.0, 1.0]), Command::go_to("pet", [1.0; 3]).at_once()]
    {
        let mut story =
            chain("", "stay = [{ wait = 5 }], leave = [{ wait = 1 }, { next = 'second' }]");
        story.run(1.0).send(order).run(9.0);
        assert_eq!(deeds(&story, "pet"), ["first", "go_to"]);
    }
}

#[test]
fn an_avatar_follows_next_only_under_an_order() {
    let mut story = chain("", FIRST);
    story.run(0.5).send(Command::avatar("pet")).run(3.0);
    assert_eq!(deeds(&story, "pet"), ["first"]);
    story.send(Command::perform("pet", "first")).run(3.0);
    assert_eq!(deeds(&story, "pet"), ["first", "first", "second"]);
}

#[test]
fn a_cut_scene_passes_over_next_whether_watched_or_skipped() {
    for skips in [false, true] {
        let mut story = chain("", FIRST);
        story.send(Command::play_cutscene("show")).run(0.6);
        if skips {
            story.send(Command::skip_cutscene("show"));
        }
        story.run(3.0);
        assert_eq!((deeds(&story, "pet"), story.signals("curtain").len()), (vec!["show"], 1));
        assert!(warnings(&story)[0].contains("`next` was passed over"));
    }
}

#[test]
fn a_ring_of_next_steps_that_take_no_time_goes_on_a_tick_at_a_time() {
    let ring = "[behaviour]\ntick.stay = [{ next = 'tock' }]\ntock.stay = [{ next = 'tick' }]";
    let mut own = pet("tasks = [{ do = 'tick' }]", ring);
    assert_eq!(own.run(1.0).goals.len(), 10);
    let mut ordered = pet("", ring);
    assert_eq!(ordered.send(Command::perform("pet", "tick")).run(1.0).goals.len(), 11);
}

#[test]
fn release_frees_the_slot_once_and_the_goal_goes_on() {
    let mut story = chain(
        "",
        "stay = [{ wait = 1 }, { release = 'object' }, { release = 'toy' }, { wait = 5 }]",
    );
    story.run(2.0);
    assert_eq!((releases(&story).len(), story.goal("pet", "first").end), (1, None));
    assert_eq!(story.stage.object("toy").unwrap().claims().count(), 0);
    assert_eq!((releases(story.run(9.0)).len(), warnings(&story).len()), (1, 0));
}

#[test]
fn a_blink_comes_on_cue_even_with_no_reflexes() {
    let mut story = pet(
        "reflexes = false\ntasks = [{ do = 'wink' }]",
        "[behaviour.wink]\nstay = [{ wait = 2 }, { blink = true }, { emit = 'cue' }]",
    );
    let blinks = story.run(9.0).times(|event| matches!(event, EventKind::Blink { .. }));
    assert_eq!((blinks.len(), blinks), (4, story.signals("cue")));
}

#[test]
fn a_step_that_makes_no_sense_is_refused() {
    for (step, cause) in [
        ("next = 'nothing'", "`nothing`"),
        ("blink = false", "`{ blink = true }`"),
        ("release = [0, 0, 0]", "`release`"),
        ("leap = 'self', height = -1", "`height`"),
    ] {
        assert_refused(&format!("behaviour.a.stay = [{{ {step} }}]"), cause);
    }
    assert_refused("behaviour.a = {}\ncutscene.c.tracks.x = [{ next = 'a' }]", "`next`");
}
