//! The scene's `level`, through the asset server.

use std::fs;

use bevy::asset::io::AssetSourceBuilder;
use bevy::prelude::*;
use bevy_drama_princess::prelude::*;
use tempfile::TempDir;

use crate::assets::opened;
use crate::support::*;

const GLTF: &str = r#"{
  "asset": { "version": "2.0" },
  "scenes": [{ "nodes": [0] }],
  "nodes": [{ "mesh": 0 }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
  "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
  "buffers": [{ "uri": "the%20floor.bin", "byteLength": 36 }]
}"#;

fn obj(height: f32) -> String {
    format!("v -4 {height} -4\nv -4 {height} 8\nv 8 {height} -4\nf 1 2 3\n")
}

fn buffer(height: f32) -> Vec<u8> {
    [-4.0, height, -4.0, -4.0, height, 8.0, 8.0, height, -4.0].map(f32::to_le_bytes).concat()
}

fn scene(level: &str) -> String {
    format!("kind.cat.actor = true\nscene.level = {{ file = '{level}', cell_size = 0.2 }}\n")
}

struct Project(TempDir);

impl Project {
    fn new(level: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("town/scene.toml", scene(level));
        project.write("town/floor.obj", obj(1.0));
        project.write("levels/floor.gltf", GLTF);
        project.write("levels/the floor.bin", buffer(2.0));
        project
    }

    fn folder(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn open(&self) -> Play {
        opened(self.folder(), Opening::from_asset("town"))
    }

    /// Tells the asset server as its file watcher does, and waits for the plugin's answer.
    fn edit(&self, play: &mut Play, file: &'static str, bytes: impl AsRef<[u8]>) {
        let ids = play.resource::<AssetServer>().get_path_ids(file);
        assert!(!ids.is_empty(), "{file} is not watched");
        play.wait_until(|play| play.resource::<AssetServer>().is_loaded(ids[0]));
        self.write(file, bytes);
        let answers = |play: &Play| play.changes().len() + play.errors().len();
        let before = answers(play);
        play.resource::<AssetServer>().reload(file);
        play.wait_until(|play| answers(play) > before);
    }
}

fn floor_height(play: &Play) -> f32 {
    play.stage().ground_near([0.0, 2.0, 0.0], 3.0, 0.3).unwrap()[1].round()
}

#[test]
fn an_edited_level_is_reloaded_and_a_broken_one_is_named() {
    let project = Project::new("floor.obj");
    let mut play = project.open();
    assert_eq!(floor_height(&play), 1.0);
    project.edit(&mut play, "town/floor.obj", "f 1 2 3");
    assert!(play.errors()[0].contains("floor.obj") && floor_height(&play) == 1.0);
    project.edit(&mut play, "town/floor.obj", obj(3.0));
    assert_eq!(floor_height(&play), 3.0);
}

#[test]
fn an_edit_can_name_a_gltf_in_another_folder_whose_buffer_is_then_watched() {
    let project = Project::new("floor.obj");
    let mut play = project.open();
    project.edit(&mut play, "town/scene.toml", scene("../levels/floor.gltf"));
    assert_eq!(floor_height(&play), 2.0);
    project.edit(&mut play, "levels/the floor.bin", buffer(3.0));
    assert_eq!((floor_height(&play), play.errors().len()), (3.0, 0));
}

#[test]
fn the_bake_beside_the_level_is_read_and_watched() {
    let project = Project::new("floor.obj");
    project.write("town/floor.obj.nav", "damaged");
    let mut play = project.open();
    assert!(play.stage().library().has_stale_bake() && floor_height(&play) == 1.0);
    let bake = play.stage().library().bake(1, |_, _| {}).unwrap();
    project.edit(&mut play, "town/floor.obj.nav", bake);
    assert!(play.errors().is_empty() && !project.open().stage().library().has_stale_bake());
}

#[test]
fn a_level_comes_from_the_source_of_the_file_that_names_it() {
    let project = Project::new("../levels/floor.gltf");
    project.write("top.toml", scene("town/floor.obj"));
    for (path, height) in [("mod://town", 2.0), ("mod://top.toml", 1.0)] {
        let mut play = Play::of(Opening::from_asset(path), |app| {
            let source = AssetSourceBuilder::platform_default(project.folder(), None);
            app.register_asset_source("mod", source).add_plugins(AssetPlugin::default());
        });
        play.wait_until(|play| !play.contains_resource::<Opening>());
        assert_eq!(floor_height(&play), height);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for (level, expected) in [
        ("none.glb", ["none.glb", "not found"]),
        ("alone.gltf", ["the floor.bin", "not found"]),
        ("../../outside.obj", ["outside.obj", "refuses this path"]),
    ] {
        let project = Project::new(level);
        project.write("town/alone.gltf", GLTF);
        let error = project.open().drama().error().unwrap().to_string();
        assert!(expected.iter().all(|part| error.contains(part)), "{error}");
    }
}

#[test]
fn the_games_own_triangles_need_no_file() {
    let level = Level::new([[-4.0, 3.0, -4.0], [-4.0, 3.0, 8.0], [8.0, 3.0, -4.0]], [[0, 1, 2]]);
    let play = opened(Project::new("none.glb").folder(), Opening::from_asset("town").level(level));
    assert_eq!(floor_height(&play), 3.0);
}

#[test]
fn a_door_that_is_an_object_gets_an_entity_and_no_complaint() {
    let door = "{ name = 'gate', min = [1, 0, 0], max = [3, 2, 1], traits = { locked = true } }";
    let library = Library::from_text(&format!("scene.doors = [{door}]")).unwrap();
    let mut play = Play::of(Opening::new(library), |_| {});
    play.frames(2);
    let gate = play.drama().find("gate").unwrap();
    assert_eq!(play.drama().object(gate).unwrap().kind(), "scene.door");
    assert_eq!(play.errors(), [""; 0]);
}

#[test]
fn a_part_is_added_to_the_level_and_a_bad_edit_is_an_error() {
    let floor =
        |x: f32| Level::new([[x, 0.0, 0.0], [x, 0.0, 9.0], [x + 9.0, 0.0, 0.0]], [[0, 1, 2]]);
    let mut play = Play::of(opening("").level(floor(0.0)), |_| {});
    play.edit_level(LevelEdit::new().add("east", floor(20.0)));
    play.edit_level(LevelEdit::new().remove("west"));
    play.frames(2);
    assert!(play.stage().ground_near([22.0, 0.0, 2.0], 0.0, 0.3).is_some());
    assert_eq!(play.errors().len(), 1);
    assert!(play.errors()[0].contains("`west`"));
}
