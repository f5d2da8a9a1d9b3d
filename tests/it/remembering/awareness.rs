//! Noticing, losing and searching for those whom an actor `watches`.

use drama_princess::Command;

use crate::support::{Story, assert_between, distance};

fn post(more: &str) -> Story {
    Story::new(&format!(
        r#"
[kind.thief]
actor = true
[kind.guard]
actor = true
sight = 10
memory = 3
watches.thief = {{ rise = 4, fall = 10 }}
{more}
[behaviour.search]
stay = [{{ go = "last_seen(suspect(thief))" }}, {{ wait = 100 }}]
[scene]
spawn = [{{ name = "gus", kind = "guard" }}, {{ name = "sly", kind = "thief", at = [50, 0, 0] }}]
"#
    ))
}

fn awareness(story: &Story) -> f32 {
    story.stage.actor("gus").unwrap().awareness(story.stage.find("sly").unwrap())
}

#[test]
fn it_rises_by_distance_and_falls_unseen_at_any_rate() {
    for (rate, metres, seconds) in
        [(60.0, 0.9, 4.0), (5.0, 0.9, 4.0), (30.0, 9.99, 12.0), (7.0, 5.45, 8.0)]
    {
        let mut story = post("");
        story.rate = rate;
        story.send(Command::teleport("sly", [metres, 0.0, 0.0]));
        let sure = story.run_until(20.0, |story| awareness(story) == 1.0).stage.time();
        assert_between(sure, seconds - 0.1, seconds + 0.8);
        story.send(Command::teleport("sly", [50.0, 0.0, 0.0]));
        let calm = story.run_until(20.0, |story| awareness(story) == 0.0).stage.time();
        assert_between(calm - sure, 9.9, 10.8);
    }
}

#[test]
fn a_search_goes_to_the_last_known_place_even_if_the_thief_is_streamed_out() {
    for escape in [Command::teleport("sly", [50.0, 0.0, 0.0]), Command::stream_out("sly")] {
        let search = "tasks = [{ do = 'search', when = 'unseen_for(suspect(thief)) > 1' }]";
        let mut story = post(search);
        story.send(Command::teleport("sly", [0.0, 0.0, 5.0])).run(9.0).send(escape).run(8.0);
        assert!(distance(story.at("gus"), [0.0, 0.0, 5.0]) < 0.1);
    }
}

#[test]
fn a_crowd_hides_neither_the_one_whom_it_is_sure_of_nor_a_newcomer() {
    let mut story = post("");
    story.send(Command::teleport("sly", [0.0, 0.0, 8.0])).run(12.0);
    for number in 0..20 {
        story.send(Command::spawn(
            format!("thief {number}"),
            "thief",
            [number as f32 * 0.4 - 4.0, 0.0, -3.0],
        ));
    }
    story.run(3.0);
    let gus = story.stage.actor("gus").unwrap();
    assert_eq!(story.stage.actors().filter(|it| gus.awareness(it.id()) > 0.0).count(), 4);
    assert_eq!(awareness(&story), 1.0);
    story.run(10.0).send(Command::spawn("near", "thief", [0.8, 0.0, 0.0])).run(5.0);
    assert_eq!(story.stage.actor("gus").unwrap().awareness(story.stage.find("near").unwrap()), 1.0);
}

#[test]
fn only_those_who_pass_its_when_are_heeded_however_many_stand_nearer() {
    let mut story = post(
        "[kind.thief.traits]\nwanted = false\n[kind.guard.watches.burglar]\nwhen = 'object.wanted'\n[kind.burglar]\nlike = 'thief'",
    );
    for (number, x) in [1.0, 2.0, 3.0, 4.0, 5.0].into_iter().enumerate() {
        story.send(Command::spawn(format!("b{number}").as_str(), "burglar", [x, 0.0, 0.0]));
    }
    let of = |story: &Story, name| {
        story.stage.actor("gus").unwrap().awareness(story.stage.find(name).unwrap())
    };
    assert_eq!(["b0", "b4"].map(|name| of(story.run(10.0), name)), [0.0; 2]);
    story.send(Command::set("b4", "wanted", true));
    assert_between(of(story.run(1.5), "b4"), 0.2, 0.5);
    assert_eq!(["b0", "b4"].map(|name| of(story.run(5.0), name)), [0.0, 1.0]);
    story.send(Command::set("b4", "wanted", false));
    assert_eq!(of(story.run(11.0), "b4"), 0.0);
}
