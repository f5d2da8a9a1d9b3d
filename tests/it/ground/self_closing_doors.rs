//! Doors with `closes_after`.

use drama_princess::{Command, Library};

use super::doors::{changes, world};
use super::{assert_saves_keep_the_future, finish};
use crate::support::{Story, assert_between};

const SPRUNG: &str = "do = 'unbolt', closes_after = 4";

fn is_open(story: &Story) -> bool {
    story.stage.doors().all(|door| door.is_open)
}

#[test]
fn a_door_closes_on_time_however_it_was_opened() {
    let mut commanded = Story::new(&world("closes_after = 4", ""));
    commanded.send(Command::door("hatch", true));
    let mut walked = Story::new(&world(SPRUNG, ""));
    walked.send(Command::go_to("a", [7.0, 0.0, 0.0]));
    for mut story in [commanded, walked] {
        let [opened, closed] = changes(story.run(20.0))[..] else {
            panic!("{:?}", changes(&story))
        };
        assert_between(closed - opened, 3.99, 4.05);
    }
    let mut ajar = Story::new(&world(SPRUNG, "").replace("open = false", "open = true"));
    assert!(is_open(ajar.run(3.9)) && !is_open(ajar.run(0.2)));
}

#[test]
fn it_waits_for_one_who_stands_in_it() {
    let mut story = Story::new(&world(SPRUNG, ""));
    story.send(Command::door("hatch", true)).send(Command::teleport("a", [0.0, 0.0, 0.0]));
    assert!(is_open(story.run(20.0)));
    assert!(!is_open(story.send(Command::teleport("a", [1.0, 0.0, 0.0])).run(0.6)));
}

#[test]
fn even_with_no_delay_it_lets_its_opener_through() {
    let mut story = Story::new(&world("do = 'unbolt', closes_after = 0", ""));
    assert_eq!(finish(story.send(Command::go_to("a", [7.0, 0.0, 0.0])), "a").0, Ok(()));
    assert_eq!((story.signals("try").len(), is_open(&story)), (1, false));
}

#[test]
fn it_closes_in_skipped_time() {
    let mut story = Story::new(&world(SPRUNG, ""));
    story.send(Command::go_to("a", [7.0, 0.0, 0.0])).send(Command::skip_time(60.0)).tick();
    assert_eq!((changes(&story).len(), story.at("a")[0].round()), (2, 7.0));
}

#[test]
fn its_timer_is_saved() {
    let [mut story, mut fresh] = [(); 2].map(|()| Story::new(&world(SPRUNG, "")));
    story.send(Command::go_to("a", [7.0, 0.0, 0.0])).tick();
    assert_saves_keep_the_future(&mut story, &mut fresh, 12);
    assert!(!is_open(&fresh));
}

#[test]
fn a_patch_starts_or_stops_the_timer_of_an_open_door() {
    for (before, after, stays_open) in
        [("do = 'unbolt'", SPRUNG, false), (SPRUNG, "do = 'unbolt'", true)]
    {
        let mut story = Story::new(&world(before, ""));
        story.send(Command::door("hatch", true)).run(1.0);
        story.stage.reload(&Library::from_text(&world(after, "")).unwrap()).unwrap();
        assert_eq!(is_open(story.run(5.0)), stays_open);
    }
}
