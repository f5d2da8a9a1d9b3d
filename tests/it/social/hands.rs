//! Company within an act for two: by the hand, and side by side.

use drama_princess::{Command, Reason};

use super::*;
use crate::support::assert_between;

/// Ada takes a slower child along.
fn outing(stay: &str, partners: &str, swapped: bool) -> Story {
    let mut things = [("ada", "person", 0.0, 0.0), ("kid", "child", 2.0, 0.0)];
    things.rotate_left(swapped.into());
    let mut story = Story::new(&format!(
        "{PEOPLE}[kind.child]\nactor = true\nspeed = 1\n\
         [behaviour.outing]\nstay = [{stay}]\npartner.stay = [{partners}]{}",
        scene(&things)
    ));
    story.send(act("ada", "outing", "kid")).tick();
    story
}

fn holds_hands(story: &Story) -> bool {
    let holds = |a, b| story.stage.actor(a).unwrap().hand_in_hand() == story.stage.find(b);
    assert_eq!(holds("ada", "kid"), holds("kid", "ada"));
    holds("ada", "kid")
}

#[test]
fn two_go_hand_in_hand_at_the_slower_pace_whichever_way_they_set_off() {
    for to in [[9, 0, 0], [-7, 0, 0], [1, 0, 8], [1, 0, -8]] {
        let mut story = outing(&format!("{{ lead = {to:?} }}"), "{ play = 'skip' }", false);
        let start = story.run_until(3.0, holds_hands).stage.time();
        while holds_hands(story.tick()) {
            let is_under_way = story.stage.time() > start + 3.0;
            let (least, most) = if is_under_way { (0.65, 0.75) } else { (0.5, 1.5) };
            assert_between(apart(&story, "ada", "kid"), least, most);
        }
        assert_between(story.stage.time() - start, 7.8, 9.0);
        assert_eq!([ending(&story, "ada", "outing"), ending(&story, "kid", "outing")], [DONE; 2]);
        assert_eq!(story.stage.actor("kid").unwrap().accompanies(), None);
    }
}

#[test]
fn the_one_who_is_led_comes_along_whatever_steps_it_has() {
    for partners in
        ["{ face = [2, 0, 9] }", "{ wander = 1 }", "{ walk_beside = 'object', for = 1 }"]
    {
        for swapped in [false, true] {
            let mut story = outing("{ wait = 0.1 }, { lead = [1, 0, 9] }", partners, swapped);
            story.run_until(14.0, all_idle);
            assert!(apart(&story, "ada", "kid") < 0.8, "{partners}");
        }
    }
}

#[test]
fn two_who_both_lead_or_both_follow_still_finish() {
    for step in ["{ lead = 4 }", "{ walk_beside = 'object' }"] {
        outing(step, step, false).run_until(14.0, all_idle);
    }
}

#[test]
fn walking_beside_a_partner_lasts_as_long_as_its_walk() {
    let mut story =
        outing("{ go = [1, 0, 6] }", "{ walk_beside = 'object' }, { emit = 'there' }", false);
    story.run_until(12.0, all_idle);
    assert_between(apart(&story, "ada", "kid"), 0.8, 0.9);
    assert_between(story.signals("there")[0], 6.0, 9.0);
}

#[test]
fn both_stop_in_the_tick_in_which_either_is_called_away() {
    for (leaver, other) in [("ada", "kid"), ("kid", "ada")] {
        for command in [Command::follow_input(leaver, [0.0; 3]), Command::despawn(leaver)] {
            let mut story = outing("{ lead = [1, 0, 9] }", "", false);
            let at = story.run(4.0).at(other);
            assert_eq!(story.send(command).run(1.0).at(other), at);
            assert_eq!(ending(&story, other, "outing"), interrupted(Reason::PartnerLeft));
        }
    }
}

#[test]
fn a_player_who_takes_over_is_not_dragged_along() {
    for seconds in [2.5, 5.0] {
        let mut story = outing("{ wait = 2 }, { lead = [1, 0, 9] }", "", false);
        let at = story.run(seconds).at("kid");
        assert_eq!(story.send(Command::avatar("kid")).run(3.0).at("kid"), at);
        assert_eq!(ending(&story, "kid", "outing"), interrupted(Reason::Avatar));
    }
}
