//! Clips on a rigged model, played by Bevy's own animation systems.

use bevy::prelude::*;
use bevy_animation::animation_curves::{AnimatableCurve, AnimatableKeyframeCurve, AnimatedField};
use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle};
use bevy_animation::{
    AnimatedBy, AnimationClip, AnimationPlayer, AnimationPlugin, AnimationTargetId, animated_field,
};
use bevy_drama_princess::prelude::*;

use crate::support::*;

const ACTS: &str = r#"
[behaviour.greet]
stay = [{ play = "wave", until_marker = "end" }]
[behaviour.greet_twice]
stay = [{ do = "greet" }, { do = "greet" }]
[behaviour.strike]
stay = [{ play = "wave", until_marker = "contact" }]
[behaviour.linger]
stay = [{ play = "wave", for = 5 }]
[behaviour.juggle]
stay = [{ play = "juggle", until_marker = "end" }]
[behaviour.hail]
layer = "arms"
stay = [{ play = "wave", until_marker = "end" }]
[behaviour.flail]
layer = "arms"
stay = [{ play = "wave", for = 1 }, { play = "Run", for = 1 }]
[behaviour.point]
layer = "fingers"
stay = [{ play = "Walk", for = 1 }]
[behaviour.cough]
suspends = true
stay = [{ play = "Run", for = 1 }]
[behaviour.stare]
stay = [{ look = [-5, 4, -5], for = 10 }]
"#;

/// Each animation lasts 1 s, in which the hand and the foot go from z = 0 to 1, at an x that tells which it is.
const ANIMATIONS: [&str; 4] = ["Idle", "Walk", "Run", "Wave"];

struct Puppet {
    play: Play,
    actor: Entity,
    hand: Entity,
    head: Entity,
    foot: Entity,
}

fn target(bone: &'static str) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(bone))
}

/// Returns the entities of its `AnimationPlayer`, its hand, its head and its foot.
fn spawn_skeleton(play: &mut Play, parent: Entity) -> [Entity; 4] {
    let turned = Transform::IDENTITY.looking_to(Vec3::Z, Vec3::Y);
    let model = play.spawn((AnimationPlayer::default(), turned, ChildOf(parent))).id();
    let arm = play.spawn((Name::new("arm"), Transform::IDENTITY, ChildOf(model))).id();
    let [hand, foot] = [("hand", arm), ("foot", model)].map(|(name, parent)| {
        let bone = (Name::new(name), Transform::IDENTITY, target(name));
        play.spawn((bone, AnimatedBy(model), ChildOf(parent))).id()
    });
    let bent = |angle| Transform::from_rotation(Quat::from_rotation_z(angle));
    let neck = play.spawn((bent(1.0), ChildOf(model))).id();
    let head = play.spawn((Name::new("head"), bent(-1.0), ChildOf(neck))).id();
    [model, hand, head, foot]
}

impl Puppet {
    fn new(finish: impl FnOnce(Rig) -> Rig) -> Self {
        let mut play = Play::of(opening(ACTS), |app| {
            app.add_plugins((AssetPlugin::default(), AnimationPlugin));
        });
        let handles = [0.0, 1.0, 2.0, 3.0].map(|x| {
            let keys = AnimatableKeyframeCurve::new([0.0, 1.0].map(|z| (z, Vec3::new(x, 0.0, z))))
                .unwrap();
            let mut clip = AnimationClip::default();
            for bone in ["hand", "foot"] {
                let curve =
                    AnimatableCurve::new(animated_field!(Transform::translation), keys.clone());
                clip.add_curve_to_target(target(bone), curve);
            }
            play.resource_mut::<Assets<AnimationClip>>().add(clip)
        });
        let rig = Rig::new(ANIMATIONS.iter().zip(&handles))
            .idle("Idle")
            .gait("Walk", 0.8)
            .gait("Run", 2.5);
        let actor = play
            .spawn((OnStage::new("person"), finish(rig.clip("wave", "Wave").head("head"))))
            .id();
        // A glTF scene spawns some frames late, faces +Z, and has bones with arbitrary axes.
        play.frames(3);
        let [_, hand, head, foot] = spawn_skeleton(&mut play, actor);
        play.frames(3);
        Self { play, actor, hand, head, foot }
    }

    fn perform(&mut self, behaviour: &str) {
        self.play.tell(self.actor, |actor| _ = actor.perform(behaviour));
    }

    fn hand(&self) -> Vec3 {
        self.play.transform(self.hand).translation
    }

    /// The animations that the hand and the foot show.
    #[track_caller]
    fn limbs(&self) -> [&str; 2] {
        [self.hand, self.foot].map(|bone| {
            let x = self.play.transform(bone).translation.x;
            assert!((x - x.round()).abs() < 1e-4, "it is still fading, at {x}");
            ANIMATIONS[x.round() as usize]
        })
    }

    /// The animation that is playing, and its rate.
    #[track_caller]
    fn showing(&mut self) -> (&str, f32) {
        let before = self.hand();
        self.play.frames(1);
        assert_eq!(self.hand().x.fract(), 0.0, "it is still fading");
        let rate = (self.hand().z - before.z).rem_euclid(1.0) * 64.0;
        (ANIMATIONS[self.hand().x as usize], (rate * 100.0).round() / 100.0)
    }

    #[track_caller]
    fn assert_takes(&mut self, behaviour: &str, seconds: f64) {
        let start = self.play.stage().time();
        self.perform(behaviour);
        self.play.seconds(3.0);
        let end = self
            .play
            .events()
            .iter()
            .rfind(|event| matches!(event.kind, EventKind::GoalEnd { .. }));
        let taken = end.unwrap().time - start;
        assert!((seconds..seconds + 0.05).contains(&taken), "`{behaviour}` took {taken} s");
    }
}

#[test]
fn a_clip_fades_in_over_the_idle_and_out_again() {
    let mut puppet = Puppet::new(|rig| rig.fade(TICK * 32));
    assert_eq!(puppet.showing(), ("Idle", 1.0));
    puppet.perform("greet");
    puppet.play.frames(16);
    assert!((puppet.hand().x - 1.5).abs() < 0.1, "{}", puppet.hand());
    puppet.play.frames(20);
    assert_eq!(puppet.showing(), ("Wave", 1.0));
    puppet.play.seconds(1.5);
    assert_eq!(puppet.showing(), ("Idle", 1.0));
}

#[test]
fn the_gait_and_its_rate_match_the_speed() {
    let mut puppet = Puppet::new(|rig| rig);
    for (gait, expected) in [(Gait::Walk, ("Walk", 1.25)), (Gait::Run, ("Run", 1.0))] {
        let order = move |me| DramaCommand::go_to(me, [0.0, 0.0, -50.0]).gait(gait);
        puppet.play.tell(puppet.actor, |actor| _ = actor.direct(order));
        puppet.play.seconds(0.5);
        assert_eq!(puppet.showing(), expected);
    }
}

#[test]
fn a_games_body_that_is_held_back_does_not_walk_on_the_spot() {
    let mut puppet = Puppet::new(|rig| rig);
    puppet.play.entity_mut(puppet.actor).insert(GameBody::default());
    puppet.play.go(puppet.actor, 0.0, -50.0);
    puppet.play.seconds(0.5);
    assert_eq!(puppet.showing().0, "Idle");
}

#[test]
fn a_step_lasts_until_its_clip_ends_or_passes_a_marker() {
    let mut puppet = Puppet::new(|rig| rig.marker("wave", "contact", 0.4));
    puppet.assert_takes("greet", 1.0);
    puppet.assert_takes("strike", 0.4);
    puppet.assert_takes("greet_twice", 2.0);
}

#[test]
fn a_clip_that_the_model_lacks_is_listed_and_holds_nobody_up() {
    let mut puppet = Puppet::new(|rig| rig);
    let rig = puppet.play.get::<Rig>(puppet.actor).unwrap();
    assert_eq!(rig.missing(puppet.play.stage().library()), ["juggle"]);
    puppet.assert_takes("juggle", 0.0);
}

#[test]
fn a_clip_loops_unless_it_is_to_play_once() {
    for (is_once, rate) in [(false, 1.0), (true, 0.0)] {
        let mut puppet =
            Puppet::new(|rig| if is_once { rig.clip_once("wave", "Wave") } else { rig });
        puppet.perform("linger");
        puppet.play.seconds(1.5);
        assert_eq!(puppet.showing(), ("Wave", rate));
    }
}

#[test]
fn a_paused_actors_animation_freezes_and_goes_on() {
    let mut puppet = Puppet::new(|rig| rig);
    puppet.play.go(puppet.actor, 0.0, -50.0);
    puppet.play.seconds(0.5);
    for (order, rate) in [DramaCommand::pause, DramaCommand::resume].into_iter().zip([0.0, 1.25]) {
        puppet.play.tell(puppet.actor, |actor| _ = actor.direct(order));
        puppet.play.seconds(0.5);
        assert_eq!(puppet.showing(), ("Walk", rate));
    }
}

#[test]
fn the_head_bone_points_along_the_gaze_and_stays_there() {
    let mut puppet = Puppet::new(|rig| rig);
    puppet.perform("stare");
    for _ in 0..2 {
        puppet.play.seconds(1.0);
        let gaze = puppet.play.drama().actor(puppet.actor).unwrap().gaze();
        assert!(gaze.yaw > 0.5 && gaze.pitch > 0.2, "{gaze:?}");
        assert_near(
            *puppet.play.get::<GlobalTransform>(puppet.head).unwrap().back(),
            gaze.direction,
            1e-3,
        );
    }
}

#[test]
fn a_walker_that_leaves_the_stage_idles_until_it_is_back() {
    let mut puppet = Puppet::new(|rig| rig);
    for _ in 0..2 {
        puppet.play.entity_mut(puppet.actor).insert(OnStage::new("person"));
        puppet.play.go(puppet.actor, 0.0, -50.0);
        puppet.play.seconds(0.5);
        assert_eq!(puppet.showing(), ("Walk", 1.25));
        puppet.play.entity_mut(puppet.actor).remove::<OnStage>();
        puppet.play.seconds(1.5);
        assert_eq!(puppet.showing(), ("Idle", 1.0));
    }
}

#[test]
fn every_skeleton_of_a_model_moves_alike_even_one_that_spawns_in_mid_clip() {
    let mut puppet = Puppet::new(|rig| rig);
    puppet.perform("linger");
    puppet.play.seconds(0.5);
    let [_, hand, head, _] = spawn_skeleton(&mut puppet.play, puppet.actor);
    for (expected, next) in [("Wave", "stare"), ("Idle", "greet")] {
        puppet.play.seconds(0.75);
        assert_eq!(puppet.showing(), (expected, 1.0));
        assert_near(puppet.play.transform(hand).translation, puppet.hand(), 1e-4);
        assert_eq!(puppet.play.transform(head), puppet.play.transform(puppet.head));
        puppet.perform(next);
    }
    puppet.play.seconds(2.0);
    puppet.assert_takes("greet_twice", 2.0);
}

#[test]
fn a_player_with_the_games_own_graph_or_another_rig_is_left_alone() {
    let mut puppet = Puppet::new(|rig| rig);
    let [sword, ..] = spawn_skeleton(&mut puppet.play, puppet.actor);
    let rig = puppet.play.get::<Rig>(puppet.actor).unwrap().clone();
    let rider = puppet.play.spawn((rig, Transform::IDENTITY, ChildOf(puppet.actor))).id();
    let [_, riders_hand, ..] = spawn_skeleton(&mut puppet.play, rider);
    // A game sets up a player in the frame after its scene has spawned.
    puppet.play.frames(1);
    let graph = puppet.play.resource_mut::<Assets<AnimationGraph>>().add(AnimationGraph::new());
    let own = (AnimationGraphHandle(graph.clone()), AnimationPlayer::default());
    puppet.play.entity_mut(sword).insert(own);

    puppet.perform("linger");
    puppet.play.seconds(0.5);
    assert_eq!(puppet.showing().0, "Wave");
    assert_eq!(puppet.play.transform(riders_hand).translation.x, 0.0);
    assert_eq!(puppet.play.get::<AnimationGraphHandle>(sword).unwrap().0, graph);
    assert_eq!(puppet.play.get::<AnimationPlayer>(sword).unwrap().playing_animations().count(), 0);
}

#[test]
fn a_rig_that_a_scene_restores_still_animates() {
    let mut puppet = Puppet::new(|rig| rig);
    puppet.actor = puppet.play.copy_by_reflection(puppet.actor);
    [_, puppet.hand, ..] = spawn_skeleton(&mut puppet.play, puppet.actor);
    puppet.perform("linger");
    puppet.play.seconds(0.5);
    assert_eq!(puppet.showing(), ("Wave", 1.0));
}

#[test]
fn a_layer_fades_in_on_its_own_bones_while_the_others_walk() {
    let mut puppet = Puppet::new(|rig| rig.layer("arms", ["arm"]).fade(TICK * 16));
    puppet.play.go(puppet.actor, 0.0, -50.0);
    puppet.play.seconds(1.0);
    puppet.perform("flail");
    puppet.play.frames(8);
    assert!((puppet.hand().x - 2.0).abs() < 0.2, "{}", puppet.hand());
    puppet.play.seconds(0.5);
    assert_eq!(puppet.limbs(), ["Wave", "Walk"]);
    // Between two clips of the layer, the walk does not show through.
    for _ in 0..64 {
        puppet.play.frames(1);
        assert!(puppet.hand().x > 1.999, "{}", puppet.hand());
    }
    assert_eq!(puppet.limbs(), ["Run", "Walk"]);
    puppet.play.seconds(1.0);
    assert_eq!(puppet.limbs(), ["Walk", "Walk"]);
}

#[test]
fn a_layer_and_the_main_goal_play_one_animation_each_from_its_own_start() {
    let mut puppet = Puppet::new(|rig| rig.layer("arms", ["arm"]));
    puppet.perform("linger");
    puppet.play.seconds(0.25);
    puppet.perform("flail");
    puppet.play.seconds(0.5);
    let foot = puppet.play.transform(puppet.foot).translation;
    assert!(
        (foot.z - 0.75).abs() < 0.05 && (puppet.hand().z - 0.5).abs() < 0.05,
        "{foot} {}",
        puppet.hand()
    );
}

#[test]
fn the_later_of_two_layers_has_the_bones_that_they_share() {
    let mut puppet =
        Puppet::new(|rig| rig.layer("arms", ["arm", "foot"]).layer("fingers", ["hand"]));
    puppet.perform("point");
    puppet.perform("flail");
    puppet.play.seconds(0.5);
    assert_eq!(puppet.limbs(), ["Walk", "Wave"]);
}

#[test]
fn a_layer_reports_its_markers_and_one_without_bones_holds_nobody_up() {
    Puppet::new(|rig| rig.layer("arms", ["arm"])).assert_takes("hail", 1.0);
    Puppet::new(|rig| rig).assert_takes("hail", 0.0);
}

#[test]
fn a_layer_freezes_in_a_pause_and_reaches_a_late_skeleton_but_no_other_actor() {
    let mut puppet = Puppet::new(|rig| rig.layer("arms", ["arm"]));
    let rig = puppet.play.get::<Rig>(puppet.actor).unwrap().clone();
    let other =
        puppet.play.spawn((OnStage::new("person"), rig, Transform::from_xyz(5.0, 0.0, 0.0))).id();
    let [_, others_hand, ..] = spawn_skeleton(&mut puppet.play, other);
    puppet.perform("flail");
    puppet.play.seconds(0.5);
    puppet.play.tell(puppet.actor, |actor| _ = actor.direct(DramaCommand::pause));
    puppet.play.frames(2);
    let before = puppet.hand();
    let [_, late_hand, ..] = spawn_skeleton(&mut puppet.play, puppet.actor);
    puppet.play.seconds(0.3);
    assert_eq!(puppet.limbs(), ["Wave", "Idle"]);
    assert_near(puppet.hand(), before, 1e-4);
    assert_near(puppet.play.transform(late_hand).translation, before, 1e-4);
    assert_eq!(puppet.play.transform(others_hand).translation.x, 0.0);

    puppet.play.entity_mut(puppet.actor).remove::<OnStage>();
    puppet.play.seconds(0.5);
    assert_eq!(puppet.limbs(), ["Idle", "Idle"]);
}

#[test]
fn the_clip_of_a_goal_that_was_put_aside_is_shown_again() {
    let mut puppet = Puppet::new(|rig| rig);
    for (behaviour, shown) in [("linger", "Wave"), ("cough", "Run")] {
        puppet.perform(behaviour);
        puppet.play.seconds(0.5);
        assert_eq!(puppet.showing().0, shown);
    }
    puppet.play.seconds(1.0);
    assert_eq!(puppet.showing(), ("Wave", 1.0));
}
