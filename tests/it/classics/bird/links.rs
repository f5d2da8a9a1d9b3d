//! A scene's `links` and `rate`, and a walk's `hops`.

use drama_princess::{Command, Library, Reason};

use crate::classics::hamster_cage::assert_refused;
use crate::support::{Story, scene};

/// `a`, `b`, `c` and `d` are three sides of a square. `far` and `off` are an island.
fn trail(more: &str) -> Story {
    let corners = [("a", 0.0, 0.0), ("b", 4.0, 0.0), ("c", 4.0, 4.0), ("d", 0.0, 4.0)];
    let places = corners.into_iter().chain([("far", 20.0, 0.0), ("off", 24.0, 0.0)]);
    let mut things: Vec<_> = places.map(|(name, x, z)| (name, "place", x, z)).collect();
    things.push(("pet", "pet", 0.0, 0.0));
    Story::new(&format!(
        "kind = {{ place = {{}}, pet = {{ actor = true, speed = 4 }} }}
        behaviour.hop.stay = [{{ go = 'd', hops = 2 }}]
        cutscene.show.tracks.pet = [{{ do = 'hop' }}]
        {}links = [['a', 'b', 'c'], ['d', 'c'], ['far', 'off']]\n{more}",
        scene(&things)
    ))
}

#[test]
fn a_walk_keeps_to_the_links_and_ends_on_a_place() {
    let mut story = trail("");
    assert_eq!(story.stage.links().count(), 4);
    story.send(Command::go_to("pet", [-1.0, 0.0, 5.0]));
    for _ in 0..240 {
        let [x, _, z] = story.tick().at("pet");
        assert!(z.abs().min((x - 4.0).abs()).min((z - 4.0).abs()) < 1e-3, "{x}, {z}");
    }
    assert_eq!(story.at("pet"), story.at("d"));
}

#[test]
fn a_place_with_no_way_to_it_is_unreachable() {
    let door = "doors = [{ name = 'gate', min = [3, 0, 1], max = [5, 2, 3], open = false }]";
    for (more, place) in [("", "far"), (door, "d")] {
        let mut story = trail(more);
        story.send(Command::go_to("pet", place)).run(1.0);
        assert_eq!(story.goals[0].reason, Some(Reason::Unreachable));
    }
}

#[test]
fn hops_stop_a_walk_after_so_many_links_or_at_its_end() {
    let mut story = trail("");
    for place in ["c", "d", "d"] {
        story.send(Command::perform("pet", "hop")).run(4.0);
        assert_eq!(story.at("pet"), story.at(place));
    }
}

#[test]
fn a_skipped_walk_ends_where_its_hops_would() {
    let mut story = trail("");
    story.send(Command::play_cutscene("show")).run(0.5).send(Command::skip_cutscene("show")).tick();
    assert_eq!(story.at("pet"), story.at("c"));
}

#[test]
fn a_game_can_read_the_rate_that_a_world_is_written_for() {
    let rate = |world| Library::from_text(world).unwrap().rate();
    assert_eq!((rate("scene.rate = 1"), rate("kind.k = {}")), (Some(1.0), None));
}

#[test]
fn a_graph_that_makes_no_sense_is_refused() {
    let spawn = "spawn = [{ name = 'a', kind = 'k' }, { name = 'b', kind = 'k', within = 3 }]";
    for (line, cause) in [
        ("links = [['a', 'nowhere']]", "`nowhere`"),
        ("links = [['a', 'b']]", "fixed point"),
        ("links = [['a']]", "two places or more"),
        ("links = ['a', 'b']", "list"),
        ("links = [['a', 'a']]\ngrid = {}", "not both"),
        ("rate = 0", "`rate`"),
    ] {
        assert_refused(&format!("kind.k = {{}}\n[scene]\n{spawn}\n{line}"), cause);
    }
    assert_refused("behaviour.b.stay = [{ go = 'self', hops = 0 }]", "`hops`");
}
