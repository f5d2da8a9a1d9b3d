//! Opens the Stage when the models have loaded.

use bevy::asset::UntypedAssetLoadFailedEvent;
use bevy::prelude::*;
use bevy_drama_princess::prelude::*;

use crate::level::Piece;
use crate::looks::Looks;
use crate::model::Model;
use crate::options::Options;

#[derive(Resource)]
pub struct Pending(pub Library);

pub fn open_when_loaded(
    mut commands: Commands,
    pending: If<Res<Pending>>,
    (options, looks): (Res<Options>, Res<Looks>),
    model: Option<ResMut<Model>>,
    gltfs: Res<Assets<Gltf>>,
    pieces: Query<(Entity, &Piece)>,
    meshes: LevelMeshes,
) -> Result {
    let library = &pending.0.0;
    let is_built = pieces.iter().all(|(_, piece)| piece.is_ready);
    if !is_built || model.is_some_and(|mut model| !model.rig_up(&gltfs, library)) {
        return Ok(());
    }
    let mut opening = Opening::new(library.clone()).seed(options.seed);
    if !looks.level.is_empty() {
        let level = meshes.level(pieces.iter().map(|(entity, _)| entity))?;
        opening = opening.level(looks.baking.apply(level));
    }
    commands.insert_resource(opening);
    commands.remove_resource::<Pending>();
    Ok(())
}

pub fn check_looks(stage: OpenStage, looks: Res<Looks>, mut exit: MessageWriter<AppExit>) {
    if let Err(error) = looks.check_scene(&stage) {
        error!("in the looks file, {error}");
        exit.write(AppExit::error());
    }
}

/// The plugin has already logged the error. One that comes later, such as a damaged save, leaves the story running.
pub fn quit_on_failure(
    drama: Res<Drama>,
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
    mut exit: MessageWriter<AppExit>,
) {
    if (drama.error().is_some() && drama.stage().is_none()) || failures.read().next().is_some() {
        exit.write(AppExit::error());
    }
}
