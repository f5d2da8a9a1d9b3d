//! Warnings of roles that nobody can play.

use super::support::{doubted, warnings};

const NONE: [&str; 0] = [];

/// A stool offers these steps, and `toast` has these keys.
fn tavern(steps: &str, toast: &str) -> String {
    format!(
        "kind.man.actor = true
        kind.stool = {{ offers = [{{ do = 'sit' }}], parts.leg.kind = 'stick' }}
        kind.stick = {{}}
        expression.never = false
        behaviour.sit.stay = [{steps}]
        cutscene.toast = {{ {toast} }}
        scene.expects = ['guest']
        scene.spawn = [{{ name = 'bart', kind = 'man' }}, {{ name = 'seat', kind = 'stool' }}]"
    )
}

fn set_off(cast: &str) -> String {
    format!("{{ play_cutscene = 'toast', cast = {{ {cast} }} }}")
}

#[test]
fn a_role_that_keeps_a_when_from_starting_its_scene_is_warned_of() {
    for (keys, text, cause, meant) in [
        ("tracks.brat = []", "brat", "no object has that name", Some("bart")),
        (
            "tracks.bart = [], roles = ['geust']",
            "'geust'",
            "no object has that name",
            Some("guest"),
        ),
        ("tracks.dog-1 = []", "dog-1", "no object has that name", None),
        ("tracks.seat = []", "seat", "is a prop", None),
    ] {
        let world = tavern(&set_off(""), &format!("when = 'time > 3', {keys}"));
        let [warning] = &warnings(&world)[..] else { panic!("{world}") };
        assert!(warning.message().contains(cause), "{warning}");
        assert_eq!((warning.text(), warning.suggestion()), (text, meant));
    }
}

#[test]
fn a_role_that_can_be_filled_or_is_left_to_the_game_is_not() {
    for keys in [
        "when = 'time > 3', tracks = { bart = [], guest = [], man-7 = [] }",
        "when = 'time > 3', tracks.bart = [], roles = ['seat', 'seat/leg']",
        "when = 'time > 3', tracks.hero = [], cast.hero = 'avatar'",
        "when = 'time > 3', tracks.seat = [], cast.seat = 'bart'",
        "when = false, tracks.who = []",
        "when = 'never', tracks.who = []",
        "tracks = { who = [], seat = [] }",
    ] {
        assert_eq!(doubted(&tavern("", keys)), NONE, "{keys}");
    }
}

#[test]
fn a_step_that_leaves_a_role_empty_is_warned_of() {
    let world = tavern(&set_off(""), "tracks.brat = []");
    let [warning] = &warnings(&world)[..] else { panic!("{world}") };
    assert_eq!(warning.text(), "'toast'");
    assert!(warning.message().contains("the role `brat` is not cast"), "{warning}");
    assert!(warning.message().contains("did you mean `bart`"), "{warning}");
    assert_eq!(doubted(&world.replace("sit.stay", "sit.partner.stay")), ["'toast'"]);
    assert_eq!(doubted(&tavern(&set_off(""), "tracks.seat = []")), ["'toast'"]);
    assert_eq!(doubted(&tavern(&set_off("brat = 'self'"), "tracks.brat = []")), NONE);
}

#[test]
fn a_track_that_is_given_to_a_prop_is_warned_of() {
    let cast = |who: &str, toast| doubted(&tavern(&set_off(&format!("who = {who}")), toast));
    for prop in ["'seat'", "'object'", "'nearest(stool)'", "'carried(self)'", "[0, 0, 0]"] {
        assert_eq!(cast(prop, "tracks.who = []"), [prop]);
        assert_eq!(cast(prop, "tracks.bart = [], roles = ['who']"), NONE);
    }
    for actor in ["'bart'", "'self'", "'guest'", "'nearest(man)'", "'gaze(self)'"] {
        assert_eq!(cast(actor, "tracks.who = []"), NONE);
    }
    assert_eq!(doubted(&tavern("", "tracks.who = [], cast.who = 'seat'")), ["'seat'"]);
    let world = tavern(&set_off("who = 'object'"), "tracks.who = []");
    assert_eq!(doubted(&format!("{world}\nkind.pony = {{ like = 'stool', actor = true }}")), NONE);
}
