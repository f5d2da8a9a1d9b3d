//! Edited files, while the story runs.

use std::fs;

use bevy::prelude::*;
use bevy_drama_princess::prelude::*;
use tempfile::TempDir;

use crate::assets::opened;
use crate::support::*;

const SCENE: &str = "[scene]\nspawn = [{ name = 'bench', kind = 'seat', at = [1, 0, 0] }]";

/// Ann sits on the bench. Both are the game's entities.
struct Town {
    play: Play,
    assets: TempDir,
    ann: Entity,
    bench: Entity,
}

impl Town {
    fn new() -> Self {
        let assets = tempfile::tempdir().unwrap();
        fs::create_dir(assets.path().join("town")).unwrap();
        fs::write(assets.path().join("town/people.toml"), PEOPLE).unwrap();
        fs::write(assets.path().join("town/scene.toml"), SCENE).unwrap();
        let mut play = opened(assets.path().to_str().unwrap(), Opening::from_asset("town"));
        play.resource_mut::<Time<Virtual>>().unpause();
        let (ann, bench) =
            (play.put("person", 0.0, 0.0), play.spawn(OnStage::existing("bench")).id());
        play.tell(ann, |ann| _ = ann.perform_with("sit", bench));
        play.seconds(1.0);
        // However long the asset server takes, no step runs out.
        play.frames_last(TICK / 4);
        Self { play, assets, ann, bench }
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.assets.path().join("town").join(file), text).unwrap();
    }

    /// Tells the asset server as its file watcher does, and waits for the plugin's answer.
    fn edit(&mut self, file: &str, text: &str) {
        self.write(file, text);
        let answers = |play: &Play| play.changes().len() + play.errors().len();
        let before = answers(&self.play);
        self.play.resource::<AssetServer>().reload(format!("town/{file}"));
        self.play.wait_until(|play| answers(play) > before);
        self.play.frames(8);
    }

    fn losses(&self) -> Vec<&str> {
        let Some(StageChange::Reloaded { losses, .. }) = self.play.changes().last() else {
            panic!("no reload: {:?}", self.play.errors());
        };
        losses.iter().filter_map(|loss| loss.object()).collect()
    }

    fn is_sitting(&self) -> bool {
        self.play.drama().actor(self.ann).unwrap().goal().is_some_and(|it| it.behaviour == "sit")
    }
}

#[test]
fn an_edited_behaviour_ends_cleanly_and_its_loss_is_told() {
    let mut town = Town::new();
    town.edit("people.toml", &PEOPLE.replace("wait = 100", "wait = 0.5"));
    assert_eq!(town.losses(), ["person-1"]);
    let Town { mut play, ann, bench, .. } = town;
    assert!(matches!(play.endings(ann)[..], [(Outcome::Interrupted, _)]));
    play.frames_last(TICK);
    play.tell(ann, |ann| _ = ann.perform_with("sit", bench));
    play.seconds(2.0);
    assert_eq!(play.endings(ann).last(), Some(&DONE));
}

#[test]
fn a_broken_edit_is_reported_and_the_old_content_stays_until_it_is_mended() {
    let mut town = Town::new();
    town.edit("people.toml", &PEOPLE.replace("speed", "sped"));
    let [error] = &town.play.errors()[..] else { panic!("{:?}", town.play.errors()) };
    assert!(error.contains("people.toml:4:1") && error.contains("did you mean `speed`"), "{error}");
    assert!(town.is_sitting() && town.play.drama().error().is_none());

    town.edit("people.toml", &format!("{PEOPLE}[kind.lamp]"));
    assert!(town.losses().is_empty() && town.is_sitting());
    assert_eq!(town.play.stage().library().kinds().count(), 4);
}

#[test]
fn an_edit_takes_in_every_file_as_it_is_now() {
    let mut town = Town::new();
    town.write("lamp.toml", "[kind.lamp]");
    town.write("people.toml", &format!("{PEOPLE}[kind.candle]\nlike = 'lamp'"));
    town.edit("scene.toml", &SCENE.replace("}]", "}, { name = 'light', kind = 'candle' }]"));
    let light = town.play.drama().find("light").unwrap();

    town.edit("lamp.toml", "[kind.lamp]\nradius = 0.75");
    assert_eq!(town.play.drama().object(light).unwrap().radius(), 0.75);
    assert_eq!(town.play.errors(), [""; 0]);
}

#[test]
fn a_prop_that_is_moved_in_the_scene_keeps_its_entity_and_one_that_is_removed_loses_it() {
    let mut town = Town::new();
    town.edit("scene.toml", &SCENE.replace("[1, 0, 0]", "[5, 0, 0]"));
    assert_eq!(town.play.drama().find("bench"), Some(town.bench));
    assert_eq!(town.play.transform(town.bench).translation, Vec3::X * 5.0);

    town.edit("scene.toml", "");
    assert_eq!(town.losses(), ["bench"]);
    assert!(town.play.get_entity(town.bench).is_err());
}

#[test]
fn a_library_of_the_games_own_can_be_reloaded() {
    let mut play = Play::new("");
    let ann = play.put("person", 0.0, 0.0);
    play.frames(1);
    play.reload_stage(Library::from_text(&PEOPLE.replace("speed = 1", "speed = 2")).unwrap());
    play.go(ann, 0.0, -9.0);
    play.seconds(1.0);
    assert_near(play.position(ann), [0.0, 0.0, -2.0], 0.1);

    let unbound = format!("{PEOPLE}[behaviour.pay]\nstay = [{{ game.pay = 1 }}]");
    play.reload_stage(Library::from_text(&unbound).unwrap());
    play.frames(1);
    assert!(play.errors()[0].contains("pay") && play.drama().actor(ann).is_some());
}
