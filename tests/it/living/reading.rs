//! Listing what a Stage holds, and keeping what it gives.

use drama_princess::{
    Command, ErrorKind, Gait, Name, ObjectId, PerformanceId, Reason, Target, Value,
};
use serde_json::json;

use crate::support::Story;

const FARM: &str = "
    kind.hen = { actor = true, drives.hunger.rate = 0.1, traits.colour = 'red' }
    kind.egg = { drives.age.rate = 1, traits = { size = 2, brown = true } }
    cutscene.dawn.tracks.ada = [{ wait = 50 }]
    [scene]
    spawn = [{ name = 'ada', kind = 'hen' }, { name = 'egg', kind = 'egg' }]
    vars = { nest = [1, 0, 2], eggs = 3 }
    clocks = { moon.period = 900, day.period = 30 }
";

#[test]
fn variables_traits_and_clocks_are_listed_by_name() {
    let stage = Story::new(FARM).stage;
    let nest = [1.0, 0.0, 2.0];
    assert_eq!(
        stage.world_vars().collect::<Vec<_>>(),
        [("eggs", &3.into()), ("nest", &nest.into())]
    );
    assert_eq!(
        ["eggs", "nest"].map(|var| stage.world_var(var).unwrap().as_point()),
        [None, Some(nest)]
    );
    let traits: Vec<_> = stage.object("egg").unwrap().traits().collect();
    assert_eq!(traits, [("brown", true.into()), ("size", 2.into())]);
    assert_eq!(stage.library().clocks().collect::<Vec<_>>(), ["day", "moon"]);
}

#[test]
fn what_is_streamed_out_is_listed_until_it_is_back() {
    let mut story = Story::new(FARM);
    let egg = story.stage.find("egg").unwrap();
    story.send(Command::stream_out(egg)).tick();
    assert_eq!(story.stage.streamed_out().collect::<Vec<_>>(), [(egg, "egg")]);
    assert_eq!(story.send(Command::stream_in(egg)).tick().stage.streamed_out().count(), 0);
}

#[test]
fn a_performance_says_whether_it_is_paused() {
    let mut story = Story::new(FARM);
    for (command, is_paused) in [
        (Command::play_cutscene("dawn"), false),
        (Command::pause_cutscene("dawn"), true),
        (Command::resume_cutscene("dawn"), false),
    ] {
        let playing = story.send(command).tick().stage.performances().next().unwrap();
        assert_eq!((playing.cutscene, playing.is_paused), ("dawn", is_paused));
    }
}

#[test]
fn an_id_comes_back_from_its_bits_and_any_other_number_is_stale() {
    let mut story = Story::new(FARM);
    let first = story.stage.find("egg").unwrap();
    story.send(Command::despawn(first)).run(0.1);
    let second = story.stage.spawn("egg", "egg", [0.0; 3]).unwrap();
    assert_eq!([first, second].map(ObjectId::to_bits), [2, (1 << 32) + 2]);
    assert_eq!([0, second.to_bits()].map(ObjectId::from_bits), [None, Some(second)]);
    for bits in [2, 3, 1 << 32, u64::MAX] {
        let id = ObjectId::from_bits(bits).unwrap();
        assert_eq!((id.to_bits(), story.stage.name(id)), (bits, None));
        assert_eq!(story.stage.object(id).unwrap_err().kind(), ErrorKind::Stale);
        assert_eq!(story.stage.actor("ada").unwrap().affection(id), None);
        story.send(Command::go_to("ada", id)).send(Command::stream_in(id)).tick();
    }
    assert_eq!(story.rejections().len(), 8);
}

#[test]
fn what_a_game_stores_keeps_its_serde_form() {
    type Stored = (ObjectId, PerformanceId, Name, Value, Reason, Gait);
    let id = ObjectId::from_bits(7).unwrap();
    let stored: Stored = (id, 3.into(), "ada".into(), 1.5.into(), Reason::PartnerLeft, Gait::Run);
    let spelt = json!([7, 3, "ada", { "number": 1.5 }, "partner_left", "run"]);
    assert_eq!(json!(stored), spelt);
    assert_eq!(serde_json::from_value::<Stored>(spelt).unwrap(), stored);
    assert!(serde_json::from_str::<ObjectId>("0").is_err());
    assert!(serde_json::from_str::<Gait>("\"fly\"").is_err());

    let stored = (Gait::Run, Value::from(true), Value::from("a"));
    let bytes = b"\x03run\x01\x01\x02\x01a";
    assert_eq!(postcard::to_allocvec(&stored).unwrap(), bytes);
    assert_eq!(postcard::from_bytes(bytes), Ok(stored));
}

#[test]
fn a_command_takes_a_vector_as_a_point_and_tells_its_id() {
    let walk = Command::go_to("ada", Target::point(glam::Vec3::X));
    assert_eq!(walk, Command::go_to("ada", [1.0, 0.0, 0.0]));
    assert_eq!([walk.id(), walk.with_id(4).id()], [None, Some(4)]);
}
