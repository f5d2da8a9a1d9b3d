//! What the authority showed at each tick, to hold a replica to.

use std::collections::BTreeMap;

use drama_princess::{Event, EventKind, ObjectId, Stage};

pub const WORLDS: [(&str, &str); 2] = [("squirrel", "hazel"), ("garden", "ada")];

pub fn stage(world: &str) -> Stage {
    Stage::new(&network::world(world).unwrap(), 0).unwrap()
}

pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

pub fn is_reflex(event: &Event) -> bool {
    matches!(event.kind, EventKind::Blink { .. } | EventKind::Gaze { .. } | EventKind::Shift { .. })
}

fn is_told(event: &Event) -> bool {
    use EventKind as E;
    !is_reflex(event)
        && !matches!(event.kind, E::Deed { .. } | E::Learn { .. })
        && !matches!(event.kind, E::Claim { .. } | E::Release { .. } | E::Warning { .. })
        // Only one player gets these.
        && !matches!(event.kind, E::Menu { .. } | E::Narration { .. } | E::Rejected { .. })
}

#[derive(Debug, PartialEq)]
struct Doing {
    goal: Option<(String, Option<ObjectId>, String)>,
    clip: Option<String>,
    held: Option<ObjectId>,
    partner: Option<ObjectId>,
    player: Option<u32>,
}

struct Scene {
    /// With no position for what goes where its bearer does.
    objects: Vec<(String, Option<[f32; 3]>)>,
    actors: BTreeMap<ObjectId, Doing>,
    told: Vec<EventKind>,
}

impl Scene {
    fn of(stage: &Stage) -> Self {
        let objects = stage.objects().map(|object| {
            let is_loose = object.carrier().or(object.part_of()).is_none();
            (object.name().to_owned(), is_loose.then(|| object.position()))
        });
        let actors = stage.actors().map(|actor| {
            let goal =
                actor.goal().map(|it| (it.behaviour.into(), it.object, it.phase.as_str().into()));
            let (clip, held) = (actor.clip().map(str::to_owned), actor.carried());
            (
                actor.id(),
                Doing { goal, clip, held, partner: actor.partner(), player: actor.player() },
            )
        });
        let told = stage.events().iter().filter(|event| is_told(event));
        let told = told.map(|event| event.kind.clone()).collect();
        Self { objects: objects.collect(), actors: actors.collect(), told }
    }
}

#[derive(Default)]
pub struct History(BTreeMap<u64, Scene>);

impl History {
    pub fn note(&mut self, authority: &Stage) {
        self.0.insert(authority.time().to_bits(), Scene::of(authority));
    }

    #[track_caller]
    pub fn assert_shown_by(&self, replica: &Stage) {
        let time = replica.time();
        let (real, shown) = (&self.0[&time.to_bits()], Scene::of(replica));
        assert_eq!(shown.told, real.told, "at {time} s");
        assert_eq!(shown.actors, real.actors, "at {time} s");
        assert_eq!(shown.objects.len(), real.objects.len(), "at {time} s");
        for (shown, real) in shown.objects.iter().zip(&real.objects) {
            assert_eq!((&shown.0, shown.1.is_some()), (&real.0, real.1.is_some()), "at {time} s");
            let off = shown.1.zip(real.1).map_or(0.0, |(a, b)| distance(a, b));
            assert!(off <= 0.2501, "{} is {off} m off at {time} s", real.0);
        }
    }
}
