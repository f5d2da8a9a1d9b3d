//! A game for WebAssembly that opens a world through Bevy's own reader for the web. `run` builds and drives it.

#![cfg(target_arch = "wasm32")]

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::Stage;
use bevy_drama_princess::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

/// A game with no renderer.
#[wasm_bindgen]
pub struct Game(App);

#[wasm_bindgen]
impl Game {
    /// Starts to open the world at this path.
    #[wasm_bindgen(constructor)]
    pub fn new(world: String) -> Self {
        let mut app = App::new();
        let assets = AssetPlugin { file_path: String::new(), ..default() };
        app.add_plugins((MinimalPlugins, assets, DramaPlugin::default()));
        app.insert_resource(Opening::from_asset(world));
        Self(app)
    }

    /// Runs a frame. Returns the error, or the world's hash once the plugin has ticked.
    pub fn frame(&mut self) -> Option<String> {
        self.0.update();
        let drama = self.0.world().resource::<Drama>();
        if let Some(error) = drama.error() {
            return Some(error.to_string());
        }
        let library = drama.stage().filter(|stage| stage.time() > 0.0)?.library();
        // As for `tests/fixtures/hashes.txt`.
        let mut stage = Stage::new(library, 1).unwrap();
        stage.tick(0.0).unwrap();
        (0..60 * 30).for_each(|_| stage.tick(1.0 / 30.0).unwrap());
        Some(format!("{:016x}", stage.hash()))
    }
}
