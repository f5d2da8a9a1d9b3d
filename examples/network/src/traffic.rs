//! What replication costs, beside sending poses. Neither side counts the transport's headers.

use std::collections::BTreeMap;
use std::fs;

use drama_princess::{Broadcast, Command, Library, Stage};
use walkdir::WalkDir;

use crate::{Fallible, RATE, TICKS_AN_UPDATE, folder};

const POSES_A_SECOND: u32 = 20;
/// An id and three coordinates in centimetres, of two bytes each, and one byte each for yaw and clip.
const POSE_BYTES: usize = 10;
/// A tick's number.
const POSE_HEADER_BYTES: usize = 2;

/// Bytes are for one client, per actor and second.
#[derive(Debug)]
pub struct Traffic {
    /// Of all updates.
    pub updates: f64,
    /// Of every actor's pose.
    pub all_poses: f64,
    /// Of the poses that have changed, those of props included.
    pub changed_poses: f64,
    /// Per actor and minute.
    pub corrections: f64,
    /// The size of a welcome at the end.
    pub welcome: usize,
}

/// Runs the Stage for so long.
pub fn measure(mut stage: Stage, seconds: u32) -> Fallible<Traffic> {
    let (mut broadcast, mut sent) = (Broadcast::new(&stage)?, BTreeMap::new());
    let (mut updates, mut all_poses, mut changed_poses, mut actor_ticks) = (0, 0, 0, 0);
    for tick in 1..=seconds * RATE {
        stage.tick(1.0 / f64::from(RATE))?;
        broadcast.follow(&stage)?;
        let actors = stage.actors().count();
        actor_ticks += actors;
        if tick % TICKS_AN_UPDATE == 0 {
            updates += broadcast.update().len();
        }
        if tick % (RATE / POSES_A_SECOND) == 0 {
            let loose = stage.objects().filter(|it| it.carrier().or(it.part_of()).is_none());
            let changed = loose.filter(|object| {
                let clip = object.as_actor().and_then(|actor| actor.clip()).map(str::to_owned);
                let at = object.position().map(|metres| (metres * 100.0).round() as i32);
                let pose = (at, object.facing().map(|part| (part * 40.0).round() as i32), clip);
                sent.insert(object.id(), pose.clone()) != Some(pose)
            });
            changed_poses += POSE_HEADER_BYTES + POSE_BYTES * changed.count();
            all_poses += POSE_HEADER_BYTES + POSE_BYTES * actors;
        }
    }
    let rate = |count: usize| count as f64 * f64::from(RATE) / actor_ticks as f64;
    Ok(Traffic {
        updates: rate(updates),
        all_poses: rate(all_poses),
        changed_poses: rate(changed_poses),
        corrections: rate(broadcast.corrections() as usize) * 60.0,
        welcome: broadcast.welcome().len(),
    })
}

/// A hundred actors: the garden, and nine copies of its cast and props with their kinds' own traits.
pub fn ten_gardens(seed: u64) -> Fallible<Stage> {
    let mut texts = Vec::new();
    for entry in WalkDir::new(folder("garden")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            let wider = fs::read_to_string(&path)?.replace("max = [16, 16]", "max = [144, 48]");
            texts.push((path.display().to_string(), wider));
        }
    }
    let stage = Stage::new(&Library::from_texts(texts)?, seed)?;
    if stage.bounds() != Some([[-16.0, -16.0], [144.0, 48.0]]) {
        return Err("the garden's bounds have changed".into());
    }
    for copy in 1..10u8 {
        for object in stage.objects().filter(|object| object.part_of().is_none()) {
            let [x, y, z] = object.position();
            let at = [x + 32.0 * f32::from(copy % 5), y, z + 32.0 * f32::from(copy / 5)];
            let name = format!("{}_copy_{copy}", object.name());
            stage.send(Command::spawn(name, object.kind(), at).facing(object.facing()));
        }
    }
    Ok(stage)
}
