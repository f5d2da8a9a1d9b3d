//! Goals that run beside the main one, and cooldowns.

use drama_princess::explain::Cause;
use drama_princess::{Command, Reason};

use super::{assert_refused, history};
use crate::support::{PEOPLE, Story, assert_between, scene};

const VOICE: &str = r#"
[behaviour.hum]
layer = "voice"
stay = [{ play = "hum", for = 3 }]
leave = [{ emit = "hummed" }]
[behaviour.gasp]
layer = "voice"
stay = [{ play = "gasp", for = 1 }]
[behaviour.sleep]
blocks = ["voice"]
stay = [{ play = "sleep", for = 10 }]
[behaviour.duck]
stay = [{ play = "duck", for = 1 }]
[shock.bang]
offers = [{ do = "gasp" }, { do = "duck" }]
[cutscene.pose]
tracks.ada = [{ wait = 10 }]
"#;

fn singer(tasks: &str) -> Story {
    Story::new(&format!(
        "{PEOPLE}tasks = [{tasks}]{VOICE}{}",
        scene(&[("ada", "person", 0.0, 0.0)])
    ))
}

#[test]
fn a_layer_does_not_disturb_a_walk() {
    let arrivals = [false, true].map(|hums| {
        let mut story = singer("");
        story.send(Command::go_to("ada", [9.0, 0.0, 0.0])).run(1.0);
        if hums {
            story.send(Command::perform("ada", "hum"));
        }
        let ada = story.run(1.0).stage.actor("ada").unwrap();
        assert_eq!(ada.layers().next().and_then(|layer| layer.clip), hums.then_some("hum"));
        story.run(10.0).goals_of("ada")[0].end.unwrap()
    });
    assert_eq!(arrivals[0], arrivals[1]);
}

#[test]
fn a_shock_is_used_once_in_each_layer() {
    let mut story = singer("");
    story.send(Command::shock("bang", [1.0, 0.0, 0.0])).run(5.0);
    assert_eq!((story.plays("ada", "gasp").len(), story.plays("ada", "duck").len()), (1, 1));
}

#[test]
fn a_blocked_layer_ends_stays_out_and_says_why() {
    for blocker in [Command::perform("ada", "sleep"), Command::play_cutscene("pose")] {
        let mut story = singer("{ do = 'hum' }");
        story.run(1.0).send(blocker).run(5.0);
        assert_eq!(story.goal("ada", "hum").reason, Some(Reason::Blocked));
        assert_eq!((story.plays("ada", "hum").len(), story.signals("hummed").len()), (1, 1));
        let explanation = story.stage.explain("ada").unwrap();
        let hum = explanation.candidates.iter().find(|it| it.behaviour == "hum").unwrap();
        assert_eq!(hum.dropped.as_ref().map(|it| it.cause), Some(Cause::Blocked));
        assert_eq!(story.send(Command::perform("ada", "gasp")).tick().rejections().len(), 1);
        assert_eq!(story.run(6.0).plays("ada", "hum").len(), 2);
    }
}

#[test]
fn an_order_in_a_layer_replaces_only_that_layers_goal() {
    let mut story = singer("");
    story.send(Command::perform("ada", "duck")).send(Command::perform("ada", "hum")).run(0.5);
    story.send(Command::perform("ada", "gasp")).run(0.2);
    assert_eq!(history(&story, "ada"), ["begin duck", "begin hum", "end hum", "begin gasp"]);
}

#[test]
fn a_cooldown_counts_from_the_end_in_any_layer() {
    for behaviour in ["hum", "duck"] {
        let mut story = singer(&format!("{{ do = '{behaviour}', cooldown = [20, 40] }}"));
        story.rate = 10.0;
        let goals = story.run(400.0).goals_of("ada");
        assert!(goals.len() > 8);
        for pair in goals.windows(2) {
            assert_between(pair[1].start - pair[0].end.unwrap(), 19.9, 41.0);
        }
    }
}

#[test]
fn a_layer_cannot_move_the_body_or_have_a_partner() {
    for (keys, expected) in [
        ("stay = [{ wander = 3 }]", "only the main Goal moves"),
        ("stay = [{ if = 'time > 1', then = [{ do = 'roam' }] }]", "cannot do `roam`"),
        ("stay = [{ next = 'roam' }]", "same layer"),
        ("partner.stay = [{ wait = 1 }]", "cannot have `partner`"),
        ("blocks = ['voise']", "voice"),
    ] {
        let others = "behaviour.roam.stay = [{ wander = 3 }]";
        assert_refused(&format!("{others}\n[behaviour.hum]\nlayer = 'voice'\n{keys}"), expected);
    }
}
