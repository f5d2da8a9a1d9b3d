//! The garden's files, with a scene of any size at one density.

use std::f64::consts::SQRT_2;

use drama_princess::{Game, Library};
use fastrand::Rng;
use toml::{Table, Value};

use super::THUNDER;
use crate::Fallible;
use crate::scene::{self, File};

const SQUARE_METRES_AN_ACTOR: f64 = 25.0;
const SQUARE_METRES_A_WALL: f64 = 400.0;
const PROPS_AN_ACTOR: usize = 2;
/// Half the length and width of the garden's hedges.
const HALF_WALL: [f64; 2] = [3.0, 0.5];
/// No wall is nearer than this to the edge of its plot.
const CLEARANCE: f64 = 1.0;

/// A world variable for the game to set, from 0 to 1.
pub const RAIN: &str = "rain";

pub fn library(actors: usize) -> Fallible<Library> {
    build(actors, actors, actors * PROPS_AN_ACTOR, false)
}

/// A town whose every decision asks the game for a factor, and reads [`RAIN`].
pub fn with_values(actors: usize) -> Fallible<(Library, Game)> {
    let game = Game::new().pure_factor("shade", |cue, ()| {
        cue.object().map_or(1.0, |object| if object.position()[0] % 2.0 < 1.0 { 1.1 } else { 0.9 })
    });
    Ok((build(actors, actors, actors * PROPS_AN_ACTOR, true)?, game))
}

/// The ground and the walls of that town, with only a few actors and no props.
pub fn deserted(actors: usize, left: usize) -> Fallible<Library> {
    build(actors, left, 0, false)
}

fn build(room_for: usize, actors: usize, props: usize, has_values: bool) -> Fallible<Library> {
    let (mut files, originals) = garden(has_values)?;
    let plan = Plan::new(room_for as f64 * SQUARE_METRES_AN_ACTOR);
    // In the garden, only actors are given traits.
    let (cast, things): (Vec<_>, _) = originals.iter().partition(|it| it.contains_key("traits"));
    let middle = plan.side / 2.0;
    let crowd = |originals: Vec<&Table>, total: usize| -> Vec<String> {
        let shares = (0..originals.len()).map(|n| (total + n) / originals.len());
        let entries = originals.iter().zip(shares).filter(|(_, count)| *count > 0);
        entries
            .map(|(&original, count)| {
                let mut entry = original.clone();
                entry.remove("name");
                entry.insert("count".into(), (count as i64).into());
                entry.insert("at".into(), vec![middle, 0.0, middle].into());
                // A disc that covers the town. Things are scattered only where there is ground.
                entry.insert("within".into(), (middle * SQRT_2).into());
                Value::Table(entry).to_string()
            })
            .collect()
    };
    files.extend(scene::spawning(&[crowd(cast, actors), crowd(things, props)].concat()));
    files.push(("ground.toml".into(), plan.to_toml()));
    files.push(("thunder.toml".into(), THUNDER.into()));
    Ok(Library::from_texts(files)?)
}

/// The garden's files without their scene and with nothing solid, and what that scene spawns.
fn garden(has_values: bool) -> Fallible<(Vec<File>, Vec<Table>)> {
    let (mut files, mut spawns) = (Vec::new(), Vec::new());
    for (name, mut table) in scene::read_world("garden")? {
        // A cut-scene names individuals, and the copies have other names.
        table.remove("cutscene");
        if let Some(entries) = table.remove("scene").and_then(|scene| scene.get("spawn").cloned()) {
            spawns.extend(entries.try_into::<Vec<Table>>()?);
        }
        if let Some(Value::Table(kinds)) = table.get_mut("kind") {
            for kind in kinds.iter_mut().filter_map(|(_, kind)| kind.as_table_mut()) {
                kind.remove("solid");
            }
        }
        let villager = table.get_mut("kind").and_then(|kinds| kinds.get_mut("villager"));
        if let Some(Value::Table(villager)) = villager.filter(|_| has_values) {
            villager.insert("factors".into(), vec!["game.shade"].into());
            if let Some(Value::Array(tasks)) = villager.get_mut("tasks") {
                tasks.push(
                    format!("do = 'shelter'\nweight = '0.1 * world.{RAIN}'")
                        .parse::<Table>()?
                        .into(),
                );
            }
            let rain = format!("scene.vars.{RAIN} = 0\nbehaviour.shelter.stay = [{{ wait = 5 }}]");
            files.push(("rain.toml".into(), rain));
        }
        files.push((name, table.to_string()));
    }
    Ok((files, spawns))
}

/// A square of square plots. Each has a wall somewhere in it, until there are enough.
struct Plan {
    side: f64,
    /// The least and the greatest corner of each, plot by plot.
    walls: Vec<[[f64; 2]; 2]>,
}

impl Plan {
    fn new(area: f64) -> Self {
        let count = (area / SQUARE_METRES_A_WALL).round() as usize;
        let (side, plots_a_side) = (area.sqrt(), ((count as f64).sqrt().ceil() as usize).max(1));
        let plot = side / plots_a_side as f64;
        let play = (plot - 2.0 * (HALF_WALL[0] + CLEARANCE)).max(0.0);
        let mut random = Rng::with_seed(2);
        let walls = (0..count).map(|n| {
            let [x, z] = [n % plots_a_side, n / plots_a_side]
                .map(|index| (index as f64 + 0.5) * plot + (random.f64() - 0.5) * play);
            let [dx, dz] = if random.bool() { HALF_WALL } else { [HALF_WALL[1], HALF_WALL[0]] };
            [[x - dx, z - dz], [x + dx, z + dz]]
        });
        Self { side, walls: walls.collect() }
    }

    fn to_toml(&self) -> String {
        let area = |[min, max]: &[[f64; 2]; 2]| format!("{{ min = {min:?}, max = {max:?} }}");
        let bounds = area(&[[0.0; 2], [self.side; 2]]);
        let walls: Vec<_> = self.walls.iter().map(area).collect();
        format!("[scene]\nbounds = {bounds}\nobstacles = [{}]", walls.join(",\n"))
    }
}
