//! Every actor and prop of a run, and its position over time.

use std::f32::consts::TAU;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::log::Log;
use super::time::millis;
use crate::base::ObjectId;
use crate::message::EventKind;
use crate::stage::Stage;
use crate::view::Object;

/// The sampling interval is chosen to give about this many actor poses in total.
const POSE_BUDGET: f64 = 750_000.0;
const SHORTEST_INTERVAL: u64 = 100;
const BEARINGS: f32 = 32.0;

#[derive(Serialize)]
pub struct Cast {
    /// Milliseconds between poses.
    interval: u64,
    /// Metres per unit of x, y and z in `poses`.
    grain: f32,
    members: Log<Member>,
    /// The times at which a member appeared or disappeared.
    presence: Vec<(u64, usize)>,
    /// For each member, each pose that differs from the previous one, as deltas of time, x, y, z and bearing.
    poses: Vec<Vec<i64>>,
    #[serde(skip)]
    numbers: FxHashMap<ObjectId, usize>,
    #[serde(skip)]
    sampled: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Member {
    name: String,
    kind: String,
    about: Option<String>,
    is_actor: bool,
    radius: f32,
    #[serde(skip)]
    is_present: bool,
    #[serde(skip)]
    last: Option<[i64; 5]>,
}

impl Cast {
    pub fn new(stage: &Stage, seconds: f64) -> Self {
        let actors = stage.actors().count().max(10) as f64;
        let smallest = stage.actors().map(|actor| actor.radius()).fold(0.3, f32::min);
        let mut cast = Self {
            interval: millis(seconds * actors / POSE_BUDGET).max(SHORTEST_INTERVAL),
            grain: (smallest / 6.0).max(1e-3),
            members: Log::default(),
            presence: Vec::new(),
            poses: Vec::new(),
            numbers: FxHashMap::default(),
            sampled: millis(stage.time()),
        };
        stage.objects().for_each(|object| cast.enter(&object, cast.sampled));
        cast
    }

    pub fn number(&self, id: ObjectId) -> Option<usize> {
        self.numbers.get(&id).copied()
    }

    pub fn name(&self, number: usize) -> &str {
        &self.members[number].name
    }

    pub fn mark_sent(&mut self) {
        self.members.mark_sent();
        self.presence.clear();
        self.poses.iter_mut().for_each(Vec::clear);
    }

    pub fn follow(&mut self, stage: &Stage) {
        let now = millis(stage.time());
        for event in stage.events() {
            match event.kind {
                // An object that despawns in the tick in which it spawned is left out.
                EventKind::Spawn { object, .. } => {
                    stage.object(object).iter().for_each(|object| self.enter(object, now));
                }
                EventKind::Despawn { object, .. } => {
                    self.number(object).into_iter().for_each(|it| self.show(it, false, now));
                }
                _ => {}
            }
        }
        if now >= self.sampled + self.interval {
            self.sample(stage);
        }
    }

    pub fn sample(&mut self, stage: &Stage) {
        self.sampled = millis(stage.time());
        for object in stage.objects() {
            if let Some(number) = self.number(object.id()) {
                self.place(number, &object, self.sampled);
            }
        }
    }

    fn enter(&mut self, object: &Object, now: u64) {
        let number = *self.numbers.entry(object.id()).or_insert_with(|| {
            self.members.push(Member::new(object));
            self.poses.push(Vec::new());
            self.members.len() - 1
        });
        self.show(number, true, now);
        self.place(number, object, now);
    }

    fn show(&mut self, number: usize, is_present: bool, now: u64) {
        if std::mem::replace(&mut self.members[number].is_present, is_present) != is_present {
            self.presence.push((now, number));
        }
    }

    fn place(&mut self, number: usize, object: &Object, now: u64) {
        let [across, _, down] = object.facing();
        let bearing = (libm::atan2f(down, across) / TAU * BEARINGS).round() as i64;
        let [x, y, z] = object.position().map(|metres| (metres / self.grain).round() as i64);
        let (pose, last) = ([now as i64, x, y, z, bearing], &mut self.members[number].last);
        if last.is_none_or(|last| pose[1..] != last[1..]) {
            let before = last.replace(pose).unwrap_or_default();
            self.poses[number].extend(pose.iter().zip(before).map(|(now, before)| now - before));
        }
    }
}

impl Member {
    fn new(object: &Object) -> Self {
        Self {
            name: object.name().to_owned(),
            kind: object.kind().to_owned(),
            about: object.var("about").and_then(|about| about.as_text().map(str::to_owned)),
            is_actor: object.as_actor().is_some(),
            radius: object.radius(),
            is_present: false,
            last: None,
        }
    }
}
