//! The garden's files, with a scene of any size at one density.

use std::fs;
use std::path::Path;

use drama_princess::Library;
use fastrand::Rng;
use toml::{Table, Value};
use walkdir::WalkDir;

use crate::Fallible;
use crate::scene::{self, File};

pub const SQUARE_METRES_AN_ACTOR: f64 = 25.0;
const SQUARE_METRES_A_WALL: f64 = 400.0;
const PROPS_AN_ACTOR: usize = 2;
/// Half the length and width of the garden's hedges.
const HALF_WALL: [f64; 2] = [3.0, 0.5];
/// Nothing starts nearer than this to a wall, or to the edge.
const CLEARANCE: f64 = 1.0;

/// A Shock that all hear, and the reaction to it.
pub const SHOCK: &str = "thunder";
pub const REACTION: &str = "cower";
const THUNDER: &str = r#"
    shock.thunder = { radius = 1e6, offers = [{ do = "cower" }] }
    behaviour.cower.stay = [{ face = "object" }, { play = "cower", for = [1, 2] }]
"#;

pub fn town(actors: usize) -> Fallible<Library> {
    build(actors, actors, actors * PROPS_AN_ACTOR)
}

/// The ground and the walls of that town, with only a few actors and no props.
pub fn deserted(actors: usize, left: usize) -> Fallible<Library> {
    build(actors, left, 0)
}

fn build(room_for: usize, actors: usize, props: usize) -> Fallible<Library> {
    let (mut files, originals) = garden()?;
    let plan = Plan::new(room_for as f64 * SQUARE_METRES_AN_ACTOR);
    // In the garden, only actors are given traits.
    let (cast, things): (Vec<_>, _) = originals.iter().partition(|it| it.contains_key("traits"));
    let copies = cast.iter().cycle().take(actors).chain(things.iter().cycle().take(props));
    let mut random = Rng::with_seed(1);
    let entries = copies.map(|&original| {
        let mut entry = original.clone();
        let [x, z] = plan.free_spot(&mut random);
        entry.remove("name");
        entry.insert("at".into(), vec![x, 0.0, z].into());
        Value::Table(entry).to_string()
    });
    files.extend(scene::spawning(&entries.collect::<Vec<_>>()));
    files.push(("ground.toml".into(), plan.to_toml()));
    files.push(("thunder.toml".into(), THUNDER.into()));
    Ok(Library::from_texts(files)?)
}

/// The garden's files without their scene and with nothing solid, and what that scene spawns.
fn garden() -> Fallible<(Vec<File>, Vec<Table>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../behaviours/garden");
    let (mut files, mut spawns) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "toml") {
            continue;
        }
        let mut table: Table = fs::read_to_string(&path)?.parse()?;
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
        files.push((path.display().to_string(), table.to_string()));
    }
    Ok((files, spawns))
}

/// A square of square plots. Each has a wall somewhere in it, until there are enough.
struct Plan {
    side: f64,
    plots_a_side: usize,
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
        Self { side, plots_a_side, walls: walls.collect() }
    }

    fn free_spot(&self, random: &mut Rng) -> [f64; 2] {
        loop {
            let spot = [(); 2].map(|()| CLEARANCE + random.f64() * (self.side - 2.0 * CLEARANCE));
            let [column, row] = spot.map(|at| (at / self.side * self.plots_a_side as f64) as usize);
            let too_near = |[min, max]: &[[f64; 2]; 2]| {
                (0..2).all(|n| (min[n] - CLEARANCE..max[n] + CLEARANCE).contains(&spot[n]))
            };
            if !self.walls.get(row * self.plots_a_side + column).is_some_and(too_near) {
                return spot;
            }
        }
    }

    fn to_toml(&self) -> String {
        let area = |[min, max]: &[[f64; 2]; 2]| format!("{{ min = {min:?}, max = {max:?} }}");
        let bounds = area(&[[0.0; 2], [self.side; 2]]);
        let walls: Vec<_> = self.walls.iter().map(area).collect();
        format!("[scene]\nbounds = {bounds}\nobstacles = [{}]", walls.join(",\n"))
    }
}
