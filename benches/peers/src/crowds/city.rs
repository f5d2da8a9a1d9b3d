//! Copies of the village, side by side on one level.

use std::fs;
use std::thread::available_parallelism;

use drama_princess::{Level, Library};
use toml::{Table, Value};

use super::THUNDER;
use super::village::{Plot, Village};
use crate::{Fallible, scene};

/// A door of the first village.
pub const GATE: &str = "gate";
/// From one village to the next: whole tiles of the level, and out of earshot.
const SPACING: [f64; 2] = [5.0 * 25.6, 4.0 * 25.6];

/// As many villages as it takes to have so many actors.
pub fn library(actors: usize) -> Fallible<Library> {
    let village = Village::read()?;
    let count = actors.div_ceil(village.actors());
    let a_side = (count as f64).sqrt().ceil() as usize;
    let plots: Vec<_> = (0..count)
        .map(|number| {
            let [x, z] = [number % a_side, number / a_side].map(|index| index as f64);
            Plot { number, x: x * SPACING[0], z: z * SPACING[1] }
        })
        .collect();
    let mut files = village.shared_files();
    files.extend(plots.iter().map(|plot| village.scene_at(plot)));
    files.push(("thunder.toml".into(), THUNDER.into()));
    baked(&Library::from_texts(files)?.with_level(level(&village.level, &plots)?), count)
}

/// The village as its files have it.
pub fn original() -> Fallible<Library> {
    let files = scene::read_world("village")?.into_iter().map(|(name, it)| (name, it.to_string()));
    let level = level(&Village::read()?.level, &[Plot { number: 0, x: 0.0, z: 0.0 }])?;
    Ok(Library::from_texts(files)?.with_level(level))
}

fn level(settings: &Table, plots: &[Plot]) -> Fallible<Level> {
    let setting = |key| settings.get(key).ok_or(format!("the village's level has no `{key}`"));
    let file = setting("file").map(Value::as_str)?.unwrap_or_default();
    let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
    let (models, _) = tobj::load_obj(scene::folder("village").join("level").join(file), &options)?;
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for plot in plots {
        for mesh in models.iter().map(|model| &model.mesh) {
            let first = vertices.len() as u32;
            triangles
                .extend(mesh.indices.as_chunks::<3>().0.iter().map(|it| it.map(|n| first + n)));
            let moved = |&[x, y, z]: &[f32; 3]| [x + plot.x as f32, y, z + plot.z as f32];
            vertices.extend(mesh.positions.as_chunks().0.iter().map(moved));
        }
    }
    Ok(Level::new(vertices, triangles)
        .slope_degrees(setting("slope_degrees")?.clone().try_into()?)
        .step_height(setting("step_height")?.clone().try_into()?))
}

/// A city takes long to bake, so the bake is kept beside this program for the next run.
fn baked(library: &Library, villages: usize) -> Fallible<Library> {
    let path = std::env::current_exe()?.with_file_name(format!("city_{villages}.nav"));
    if let Ok(stored) = fs::read(&path).map(|bake| library.with_bake(bake))
        && !stored.has_stale_bake()
    {
        return Ok(stored);
    }
    eprintln!("city: baking {villages} villages into {}", path.display());
    let bake = library.bake(available_parallelism()?.get(), |_, _| {})?;
    fs::write(&path, &bake)?;
    Ok(library.with_bake(bake))
}
