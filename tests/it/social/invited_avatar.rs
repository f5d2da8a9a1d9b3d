//! The avatar is invited, and its player answers.

use drama_princess::{Command, EventKind, Reason};

use super::*;
use crate::support::assert_between;

fn invitations(story: &Story) -> Vec<f64> {
    story.times(|event| matches!(event, EventKind::Invitation { .. }))
}

/// Ada has asked the avatar, who loathes her, for a hug.
fn asked(seed: u64) -> Story {
    let world = format!(
        "{PEOPLE}[kind.fan]\nactor = true\naffection.hero = 0.9\ntraits.enthusiasm = 0\n\
         [kind.hero]\nactor = true\naffection.fan = -1\n\
         offers = [{{ do = 'hug', intimacy = 0.7, when = 'is(self, fan)', boredom = 0 }}]\n{HUG}\
         [cutscene.bow]\ntracks.hero = [{{ wait = 9 }}]{}",
        scene(&[("ada", "fan", 0.0, 0.0), ("hero", "hero", 4.0, 0.0), ("cy", "person", 0.0, 3.0)])
    );
    let mut story = coarse(&world, seed, 20.0);
    story.send(Command::avatar("hero")).run_until(5.0, |story| !invitations(story).is_empty());
    story
}

#[test]
fn the_player_is_asked_face_to_face_and_may_accept_whatever_the_avatar_feels() {
    let mut story = asked(0);
    assert!(apart(&story, "ada", "hero") < 1.5);
    let ada = story.stage.find("ada").unwrap();
    let invitation = story.run(3.0).stage.actor("hero").unwrap().invitation().unwrap();
    assert_eq!((invitation.from, invitation.behaviour), (ada, "hug"));
    assert!(story.goals_of("hero").is_empty());
    story.send(Command::accept("hero")).run(3.5);
    assert_eq!([ending(&story, "ada", "hug"), ending(&story, "hero", "hug")], [DONE; 2]);
}

#[test]
fn an_accepted_friendly_act_never_lowers_affection() {
    for seed in 0..8 {
        let mut story = asked(seed);
        story
            .send(Command::set_affection("hero", "ada", 1.0))
            .send(Command::accept("hero"))
            .run(3.5);
        assert_eq!(story.plays("ada", "hug").len(), 1);
        assert_eq!((feels(&story, "ada", "hero"), feels(&story, "hero", "ada")), (0.9, 1.0));
    }
}

#[test]
fn a_no_and_a_silence_are_both_refusals() {
    for (reply, wait) in [(Some(Command::decline("hero")), 0.05), (None, 8.0)] {
        let mut story = asked(0);
        reply.into_iter().for_each(|reply| story.stage.send(reply));
        story.run(19.0);
        assert_eq!(ending(&story, "ada", "hug"), REFUSED);
        let waited = story.goal("ada", "hug").end.unwrap() - invitations(&story)[0];
        assert_between(waited, wait - 0.01, wait + 0.01);
        assert_eq!(invitations(&story).len(), 1);
    }
}

#[test]
fn an_invitation_goes_with_the_one_who_made_it() {
    for leave in [Command::despawn("ada"), Command::go_to("ada", [-9.0, 0.0, 0.0])] {
        let mut story = asked(0);
        story.send(leave).tick();
        assert_eq!(story.stage.actor("hero").unwrap().invitation(), None);
        story.send(Command::accept("hero")).tick();
        assert!(story.rejections()[0].contains("nobody is waiting"));
    }
}

#[test]
fn a_former_avatar_answers_for_itself() {
    for (affection, wanted) in [(0.7, DONE), (-1.0, REFUSED)] {
        let mut story = asked(0);
        story.send(Command::set_affection("hero", "ada", affection));
        story.send(Command::avatar("cy")).run(4.0);
        assert_eq!(ending(&story, "ada", "hug"), wanted);
    }
}

#[test]
fn nobody_waits_for_an_avatar_who_has_been_cast() {
    let mut story = asked(0);
    story.send(Command::play_cutscene("bow")).run(0.5);
    assert_eq!(ending(&story, "ada", "hug"), interrupted(Reason::Evicted));
}

#[test]
fn who_waits_for_a_player_is_not_lured_away() {
    for seed in 0..4 {
        let mut story = asked(seed);
        story.send(act("cy", "hug", "ada")).tick();
        assert_eq!(ending(&story, "cy", "hug"), REFUSED);
        assert!(story.stage.actor("hero").unwrap().invitation().is_some());
    }
}

#[test]
fn the_stick_takes_the_avatar_out_of_it() {
    let mut story = asked(0);
    story
        .send(Command::accept("hero"))
        .run_until(3.0, |story| !story.plays("ada", "hug").is_empty());
    story.send(Command::follow_input("hero", [1.0, 0.0, 0.0])).run(1.0);
    assert_eq!(ending(&story, "ada", "hug"), interrupted(Reason::PartnerLeft));
    assert!(story.at("hero")[0] > 4.5);
}
