//! A counter goes on serving, however many come and whatever happens to one of them.

use drama_princess::{Command, Reason};

use crate::support::{PEOPLE, Story};

fn shoppers(count: u8) -> Story {
    let shop = "[kind.till]\nslots = [{ at = [0, 0, 1] }]\nqueue = { at = [0, 0, 2], most = 200, patience = 999 }
        [behaviour.buy]\napproach = [{ go = 'object' }]\nstay = [{ emit = 'paid' }, { wait = 1 }]
        [scene]\nspawn = [{ name = 'till', kind = 'till' }]";
    let mut story = Story::new(&[PEOPLE, shop].concat());
    story.rate = 20.0;
    for n in 0..count {
        let at = [5.0 + f32::from(n % 16), 0.0, 5.0 + f32::from(n / 16)];
        story.send(Command::spawn(format!("p{n}"), "person", at));
        story.send(Command::perform(format!("p{n}"), "buy").object("till"));
    }
    story
}

#[test]
fn a_hundred_who_come_at_once_do_not_choke_the_counter() {
    let paid = shoppers(100).run(80.0).signals("paid");
    assert!(paid.len() >= 15 && paid.windows(2).all(|two| two[1] - two[0] < 9.0), "{paid:?}");
}

#[test]
fn a_member_who_is_teleported_away_leaves_the_line() {
    let mut story = shoppers(6);
    story.run(9.0).send(Command::teleport("p4", [100.0, 0.0, 0.0])).run(25.0);
    assert_eq!(
        (story.goal("p4", "buy").reason, story.signals("paid").len()),
        (Some(Reason::Moved), 5)
    );
}
