//! Steps that last as long as the game's animation.

use drama_princess::Command;

use crate::support::{PEOPLE, Story, assert_between, scene};

const SWING: &str = "
[behaviour.swing]
stay = [{ play = 'swing', until_marker = 'hit', limit = 3 }, { emit = 'struck' }, { play = 'bow', for = 1 }]
";

fn swinging() -> Story {
    let mut story = Story::new(&[PEOPLE, SWING, &scene(&[("a", "person", 0.0, 0.0)])].concat());
    story.send(Command::perform("a", "swing")).run(1.0);
    story
}

#[test]
fn a_clip_lasts_until_its_marker_or_its_end() {
    for marker in ["hit", "end"] {
        let mut story = swinging();
        assert_eq!(story.stage.actor("a").unwrap().clip(), Some("swing"));
        story.send(Command::report_marker("a", "swing", marker)).tick();
        assert_eq!(story.signals("struck"), [story.stage.time()]);
    }
}

#[test]
fn other_markers_are_passed_over_and_the_limit_ends_the_step() {
    let mut story = swinging();
    story.send(Command::report_marker("a", "swing", "footstep"));
    story.send(Command::report_marker("a", "walk", "end")).run(3.0);
    assert_between(story.signals("struck")[0], 3.0, 3.04);
    assert_eq!(story.rejections(), [""; 0]);
}

#[test]
fn a_game_can_list_the_clips_that_a_world_uses() {
    let story = swinging();
    assert_eq!(story.stage.library().clips().collect::<Vec<_>>(), ["bow", "swing"]);
}

#[test]
fn markers_that_come_in_one_tick_each_end_their_step() {
    let combo =
        "[behaviour.combo]\nstay = [{ play = 's', until_marker = 'lift' }, { play = 's', until_marker = 'hit' },
        { emit = 'struck' }, { play = 's', until_marker = 'end' }, { emit = 'over' }]";
    let mut story = Story::new(&[PEOPLE, combo, &scene(&[("a", "person", 0.0, 0.0)])].concat());
    story.send(Command::perform("a", "combo")).run(1.0);
    for marker in ["lift", "footstep", "hit", "end"] {
        story.send(Command::report_marker("a", "s", marker));
    }
    story.run(0.05);
    assert_eq!((story.signals("struck").len(), story.signals("over").len()), (1, 1));
}
