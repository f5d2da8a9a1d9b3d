//! Streaming objects out, and in again.

use bevy::prelude::*;
use bevy_drama_princess::prelude::*;

use crate::support::*;

/// Ann stands at x = 2, is fond of a seat, and has been streamed out.
fn with_ann_away(on_stage: OnStage) -> (Play, Entity, Entity) {
    let mut play = Play::new("");
    let seat = play.put("seat", 9.0, 0.0);
    let ann = play.spawn((on_stage, Transform::from_xyz(2.0, 0.0, 0.0))).id();
    play.direct_among([ann, seat], |[ann, seat]| DramaCommand::set_affection(ann, seat, 0.5));
    play.frames(1);
    play.tell(ann, |ann| _ = ann.direct(DramaCommand::stream_out));
    play.frames(1);
    (play, ann, seat)
}

#[track_caller]
fn assert_is_ann(play: &Play, entity: Entity, seat: Entity) {
    let fondness = play.drama().actor(entity).unwrap().affection(play.drama().id(seat).unwrap());
    assert!(fondness.unwrap() > 0.49);
    assert_eq!(play.transform(entity).translation, Vec3::X * 2.0);
    assert_eq!(play.get::<StageObject>(entity).unwrap().name(), "person-1");
    assert_eq!((play.errors(), play.rejections()), (Vec::new(), Vec::new()));
}

#[test]
fn what_is_streamed_in_gets_an_entity_from_the_plugin() {
    let (mut play, ann, seat) = with_ann_away(OnStage::new("person"));
    assert!(play.get_entity(ann).is_err());
    play.direct(DramaCommand::stream_in("person-1"));
    play.frames(1);
    assert_is_ann(&play, play.drama().find("person-1").unwrap(), seat);
}

#[test]
fn the_game_can_spawn_its_entity_as_it_brings_the_object_back() {
    let (mut play, _, seat) = with_ann_away(OnStage::new("person"));
    let anew = play.spawn(OnStage::existing("person-1")).id();
    play.direct(DramaCommand::stream_in_within([-5.0; 3], [5.0; 3]));
    play.frames(1);
    assert_is_ann(&play, anew, seat);
}

#[test]
fn a_kept_entity_takes_its_part_again() {
    let (mut play, ann, seat) = with_ann_away(OnStage::new("person").keep_entity());
    assert!(play.get::<StageObject>(ann).is_none());
    play.tell(ann, |ann| _ = ann.direct(DramaCommand::stream_in));
    play.frames(2);
    assert_is_ann(&play, ann, seat);
    assert_eq!(play.stage().actors().count(), 1);
    play.despawn(ann);
    play.frames(1);
    assert_eq!(play.stage().actors().count(), 0);
}

#[test]
fn an_entity_stays_if_its_object_is_back_within_the_tick() {
    let mut play = Play::new("");
    let ann = play.put("person", 0.0, 0.0);
    play.tell(ann, |ann| _ = ann.direct(DramaCommand::stream_out).direct(DramaCommand::stream_in));
    play.frames(1);
    assert!(play.drama().actor(ann).is_some());
}

#[test]
fn what_is_away_in_a_save_keeps_its_name_and_its_kept_entity() {
    let (first, ..) = with_ann_away(OnStage::new("person"));
    let mut play = Play::new("");
    let ann = play.spawn(OnStage::new("person").keep_entity()).id();
    play.load_stage(first.stage().save());
    let other = play.put("person", 0.0, 0.0);
    play.frames(1);
    assert_eq!(play.drama().find("person-2"), Some(other));
    play.tell(ann, |ann| _ = ann.direct(DramaCommand::stream_in));
    play.frames(1);
    assert_is_ann(&play, ann, play.drama().find("seat-1").unwrap());
}
