//! `parts`, `scale`, and solid actors that cannot move.

use drama_princess::{Command, Outcome};

use super::harness::{assert_refused, is_at};
use crate::support::{PEOPLE, Story, distance};

const WORLD: &str = r#"
[kind.cart]
radius = 1
slots = [{ at = [0, 0, 2] }]
parts.pole = { kind = "pole", at = [0, 1, -1], facing = [1, 0, 0], scale = 0.5 }
[kind.pole]
parts.flag = { kind = "flag", at = [0, 2, -1] }
[kind.flag]
radius = 0.2
[kind.wagon]
like = "cart"
parts.spare = { kind = "flag" }
[kind.knight]
actor = true
parts.plume = { kind = "flag", at = [0, 2, 0] }
[scene]
spawn = [{ name = "cart", kind = "cart", at = [10, 0, 0], scale = 2 }]
"#;

fn names(story: &Story) -> Vec<&str> {
    story.stage.objects().map(|object| object.name()).collect()
}

#[test]
fn parts_are_placed_turned_and_scaled_with_their_whole() {
    let story = Story::new(WORLD);
    let [cart, pole, flag] =
        ["cart", "cart/pole", "cart/pole/flag"].map(|name| story.stage.object(name).unwrap());
    assert_eq!([pole.position(), flag.position()], [[10.0, 2.0, -2.0], [11.0, 4.0, -2.0]]);
    assert_eq!([cart.radius(), pole.scale(), flag.radius()], [2.0, 1.0, 0.2]);
    assert_eq!(cart.slots().next().unwrap().at, [10.0, 0.0, 4.0]);
    assert_eq!((cart.part("pole"), pole.part_of()), (Some(pole.id()), Some(cart.id())));
}

#[test]
fn parts_move_with_their_whole_and_never_alone() {
    let mut story = Story::new(WORLD);
    story.send(Command::teleport("cart", [0.0; 3]).facing([0.0, 0.0, 1.0]));
    story.send(Command::teleport("cart/pole", [5.0, 0.0, 5.0]));
    story.send(Command::spawn("kay", "knight", [5.0, 0.0, 0.0]));
    story.send(Command::go_to("kay", [9.0, 0.0, 0.0])).run(1.0);
    assert!(distance(story.at("cart/pole/flag"), [-1.0, 4.0, 2.0]) < 1e-5);
    assert!(story.rejections()[0].contains("is a part"));
    let [x, _, z] = story.at("kay");
    assert!(x > 6.0 && story.at("kay/plume") == [x, 2.0, z]);
}

#[test]
fn parts_come_and_go_with_their_whole_and_can_be_lost_singly() {
    let mut story = Story::new(WORLD);
    story.send(Command::spawn("w", "wagon", [0.0; 3])).tick().send(Command::despawn("cart")).tick();
    assert_eq!(names(&story), ["w", "w/pole", "w/pole/flag", "w/spare"]);
    story.send(Command::despawn("w/pole")).send(Command::teleport("w", [1.0, 0.0, 0.0])).tick();
    assert_eq!((names(&story), story.at("w/spare")), (vec!["w", "w/spare"], [1.0, 0.0, 0.0]));
}

#[test]
fn a_part_whose_name_is_taken_gets_another() {
    let mut story = Story::new(WORLD);
    story.send(Command::spawn("kay/plume", "flag", [0.0; 3]));
    story.send(Command::spawn("kay", "knight", [0.0; 3])).tick();
    assert_eq!(story.stage.object("kay").unwrap().part("plume"), story.stage.find("flag-1"));
}

#[test]
fn parts_that_cannot_be_made_are_refused() {
    assert_refused(
        "[kind.a]\nparts.x = { kind = 'b' }\n[kind.b]\nparts.y = { kind = 'a' }",
        "cycle",
    );
    assert_refused(&format!("{PEOPLE}[kind.a]\nparts.x = {{ kind = 'person' }}"), "must be props");
    assert_refused("[kind.a]\nparts.x = { kind = 'ghost' }", "ghost");
    assert_refused("[kind.a]\nparts.x = { at = [0, 1, 0] }", "`kind`");
    assert_refused("[kind.b]\n[kind.a]\nparts.x = { kind = 'b', scale = 0 }", "scale");
    let doubling =
        |n| format!("[kind.k{n}]\nparts = {{ l.kind = 'k{0}', r.kind = 'k{0}' }}\n", n + 1);
    assert_refused(&((0..14).map(doubling).collect::<String>() + "[kind.k14]"), "more than");
}

#[test]
fn a_spawn_at_an_impossible_scale_is_rejected() {
    let mut story = Story::new(WORLD);
    for scale in [0.0, -1.0, f32::NAN, 1e9] {
        story.send(Command::spawn("w", "wagon", [0.0; 3]).scale(scale));
    }
    assert_eq!((story.tick().rejections().len(), story.stage.find("w")), (4, None));
}

#[test]
fn a_solid_actor_of_speed_0_is_walked_around_until_it_is_gone() {
    let mut story = Story::new(&format!(
        "{PEOPLE}[kind.idol]\nactor = true\nspeed = 0\nsolid = true\nradius = 0.5\n[scene]\n\
         spawn = [{{ name = 'ada', kind = 'person', at = [-4, 0, 0] }}, {{ name = 'idol', kind = 'idol', scale = 3 }}]"
    ));
    let closest_on_way_to = |story: &mut Story, x: f32| {
        story.send(Command::go_to("ada", [x, 0.0, 0.0])).tick();
        let mut closest = f32::MAX;
        for _ in 0..600 {
            closest = closest.min(distance(story.tick().at("ada"), [0.0; 3]));
        }
        assert!(!is_at(story, "ada", "go_to"));
        assert_eq!(story.goals.last().unwrap().outcome, Some(Outcome::Done));
        closest
    };
    assert!(closest_on_way_to(&mut story, 4.0) > 1.75);
    assert_eq!(story.at("idol"), [0.0; 3]);
    story.send(Command::despawn("idol"));
    assert!(closest_on_way_to(&mut story, -4.0) < 0.1);
}
