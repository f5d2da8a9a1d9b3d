//! The step `narrate`.

use drama_princess::Command;

use super::told_since;
use crate::classics::hamster_cage::{assert_refused, warnings};
use crate::support::{Story, scene};

/// Player 0 is `near` the speaker, and player 1 `far` out of sight.
fn speaking(text: &str) -> Story {
    let people =
        [("ann", 0.0), ("near", 2.0), ("far", 50.0)].map(|(name, x)| (name, "person", x, 0.0));
    let mut story = Story::new(&format!(
        "kind.person = {{ actor = true, traits.coins = 3 }}
        behaviour.speak.stay = [{{ wait = 0.5 }}, {{ narrate = '{text}' }}]
        cutscene.show.tracks.ann = [{{ do = 'speak' }}]{}",
        scene(&people)
    ));
    story.send(Command::avatar("near")).send(Command::avatar("far").player(1));
    story
}

#[test]
fn narration_is_filled_in_for_each_player_who_is_the_actor_or_sees_it() {
    let mut story = speaking("{actor} gives {object} {coins * 2} coins.");
    story.send(Command::perform("ann", "speak").object("far")).run(1.0);
    story.send(Command::perform("far", "speak").object("ann")).run(1.0);
    assert_eq!(told_since(&story, 0, 0.0), ["ann gives far 6 coins."]);
    assert_eq!(told_since(&story, 1, 0.0), ["far gives ann 6 coins."]);
}

#[test]
fn narration_with_a_missing_part_is_a_warning() {
    let mut story = speaking("Hello, {object}.");
    story.send(Command::perform("ann", "speak")).run(1.0);
    assert!(told_since(&story, 0, 0.0).is_empty() && warnings(&story)[0].contains("`narrate`"));
}

#[test]
fn a_cut_scene_is_narrated_unless_it_is_skipped() {
    let mut story = speaking("Hello.");
    story.send(Command::play_cutscene("show")).tick().send(Command::skip_cutscene("show")).run(1.0);
    assert!(told_since(&story, 0, 0.0).is_empty());
    assert_eq!(told_since(story.send(Command::play_cutscene("show")).run(1.0), 0, 0.0), ["Hello."]);
}

#[test]
fn narration_that_makes_no_sense_is_refused() {
    for (text, cause) in [("{nobody}", "`nobody`"), ("half {open", "not closed")] {
        assert_refused(&format!("behaviour.b.stay = [{{ narrate = '{text}' }}]"), cause);
    }
}
