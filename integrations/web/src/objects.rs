//! Reading objects. `js/readings.ts` has the type of each reply.

use drama_princess::{Actor, Goal, Layer, Object, ObjectId, Recollection, Stage};
use serde_json::{Value as Json, json};

use crate::call::value;

/// Twelve numbers for each object, laid out as `Pose` in `js/readings.ts` says.
pub fn poses(stage: &Stage) -> Vec<u8> {
    let pose = |object: Object| {
        let (velocity, face) = object.as_actor().map_or_else(Default::default, |actor| {
            let gaze = actor.gaze();
            (actor.velocity(), [gaze.yaw, gaze.pitch, actor.is_blinking().into()])
        });
        [object.position(), object.facing(), velocity, face]
    };
    stage.objects().flat_map(pose).flatten().flat_map(f32::to_le_bytes).collect()
}

pub fn identity(object: &Object) -> Json {
    json!({
        "name": object.name(),
        "kind": object.kind(),
        "isActor": object.as_actor().is_some(),
        "radius": object.radius(),
        "scale": object.scale(),
    })
}

fn name(stage: &Stage, id: Option<ObjectId>) -> Option<&str> {
    stage.name(id?)
}

fn goal(stage: &Stage, goal: Goal) -> Json {
    json!({
        "behaviour": goal.behaviour,
        "object": name(stage, goal.object),
        "source": goal.source.as_str(),
        "phase": goal.phase.as_str(),
    })
}

pub fn activity(stage: &Stage, actor: &Actor) -> Json {
    let layer =
        |it: Layer| json!({ "name": it.name, "goal": goal(stage, it.goal), "clip": it.clip });
    let invitation = (actor.invitation())
        .map(|it| json!({ "from": stage.name(it.from), "behaviour": it.behaviour }));
    json!({
        "name": actor.name(),
        "goal": actor.goal().map(|it| goal(stage, it)),
        "clip": actor.clip(),
        "layers": Json::from_iter(actor.layers().map(layer)),
        "idlePose": actor.idle_pose(),
        "carried": name(stage, actor.carried()),
        "partner": name(stage, actor.partner()),
        "player": actor.player(),
        "invitation": invitation,
    })
}

fn extended(mut json: Json, more: Json) -> Json {
    if let (Json::Object(json), Json::Object(more)) = (&mut json, more) {
        json.extend(more);
    }
    json
}

pub fn object(stage: &Stage, object: &Object) -> Json {
    let slots = object.slots().map(|it| json!({ "at": it.at, "facing": it.facing }));
    let claims = object.claims().map(|(slot, id)| json!({ "slot": slot, "actor": stage.name(id) }));
    let more = json!({
        "kinds": Json::from_iter(stage.library().kinds().filter(|kind| object.is(kind))),
        "position": object.position(),
        "facing": object.facing(),
        "carrier": name(stage, object.carrier()),
        "drives": Json::from_iter(object.drives()),
        "traits": Json::from_iter(object.traits().map(|(key, it)| (key, value(&it)))),
        "slots": Json::from_iter(slots),
        "claims": Json::from_iter(claims),
    });
    extended(identity(object), more)
}

pub fn actor(stage: &Stage, actor: &Actor) -> Json {
    let affections = actor.affections().filter_map(|(id, it)| Some((stage.name(id)?, it)));
    let recollection = |it: Recollection| {
        json!({
            "deed": it.deed,
            "number": it.number,
            "doer": it.doer.1,
            "target": it.target.map(|(_, name)| name),
            "from": it.from.map(|(_, name)| name),
            "secondsAgo": it.seconds_ago,
            "text": it.text,
        })
    };
    let steering = actor.steering();
    let more = json!({
        "suspendedGoals": Json::from_iter(actor.suspended_goals().map(|it| goal(stage, it))),
        "affections": Json::from_iter(affections),
        "recollections": Json::from_iter(actor.recollections().map(recollection)),
        "path": Json::from_iter(actor.path().map(|corner| json!(corner))),
        "steering": {
            "velocity": steering.velocity,
            "facing": steering.facing,
            "destination": steering.destination,
            "speed": steering.speed,
        },
    });
    extended(extended(object(stage, actor), activity(stage, actor)), more)
}
