//! The calls on a Stage.

use drama_princess::report::Recorder;
use drama_princess::{Choice, Door, Library, Loss, Performance, Stage, json};
use serde_json::{Value as Json, json};

use crate::call::{Call, Failure, Reply, reply, value};
use crate::{game, objects};

const TIME_RULE: &str = "a time must be a number";

pub struct OpenStage {
    stage: Stage,
    recorder: Option<Recorder>,
}

impl OpenStage {
    pub fn new(library: &Library, call: &mut Call) -> Result<Self, Failure> {
        let seed = call.exact("`seed` must be a whole number from 0 to 2^64 - 1")?;
        Ok(Self { stage: Stage::with_game(library, seed, game::game(call)?)?, recorder: None })
    }

    pub fn reload(&mut self, library: &Library) -> Reply {
        losses(self.stage.reload(library)?)
    }

    pub fn answer(&mut self, call: &mut Call) -> Reply {
        let (name, stage): (String, _) = (call.next()?, &mut self.stage);
        match name.as_str() {
            "send" => {
                let command = json::command(&call.next::<String>()?)?;
                self.recorder.iter_mut().for_each(|recorder| recorder.expect(&command));
                stage.send(command);
                reply(Json::Null)
            }
            "tick" => {
                stage.tick(call.exact::<f64>(TIME_RULE)?)?;
                self.events()
            }
            "tickTo" => {
                stage.tick_to(call.exact(TIME_RULE)?)?;
                self.events()
            }
            "load" => {
                let lost = stage.load(&call.attached)?;
                self.recorder = None;
                losses(lost)
            }
            "startRecording" => {
                stage.start_recording();
                reply(Json::Null)
            }
            "stopRecording" => {
                let recording = stage.recording();
                stage.stop_recording();
                recording.ok_or_else(|| Failure::new("not_now", "call `startRecording` first"))
            }
            "startReport" => {
                self.recorder = Some(Recorder::begin(stage, call.exact(TIME_RULE)?));
                reply(Json::Null)
            }
            "reportPart" => {
                let not_begun = || Failure::new("not_now", "call `startReport` first");
                Ok(self.recorder.as_mut().ok_or_else(not_begun)?.part(stage)?.into_bytes())
            }
            _ => read(stage, &name, call),
        }
    }

    fn events(&mut self) -> Reply {
        let stage = &self.stage;
        self.recorder.iter_mut().for_each(|recorder| recorder.follow(stage));
        list(stage.events().iter().map(|event| json::event(stage, event)).collect())
    }
}

fn list(items: Vec<String>) -> Reply {
    Ok(format!("[{}]", items.join(",")).into_bytes())
}

fn losses(losses: Vec<Loss>) -> Reply {
    reply(losses.iter().map(ToString::to_string).collect())
}

/// The calls that change nothing.
fn read(stage: &Stage, name: &str, call: &mut Call) -> Reply {
    let mut text = || call.next::<String>();
    reply(match name {
        "save" => return Ok(stage.save()),
        "poses" => return Ok(objects::poses(stage)),
        "questions" => return list(json::questions(stage)),
        "explain" => {
            let explanation = stage.explain(text()?.as_str())?;
            let words = json!(explanation.to_string());
            return list(vec![json::explanation(stage, &explanation), words.to_string()]);
        }
        "explainFeeling" => {
            let opinion = stage.explain_feeling(text()?.as_str(), text()?.as_str())?;
            let words = json!(opinion.to_string());
            return list(vec![json::opinion(stage, &opinion), words.to_string()]);
        }
        "hash" => format!("{:016x}", stage.hash()).into(),
        "time" => stage.time().into(),
        "storyTime" => stage.story_time().into(),
        "clock" => stage.clock(&text()?).into(),
        "objects" => stage.objects().map(|it| objects::identity(&it)).collect(),
        "activities" => stage.actors().map(|it| objects::activity(stage, &it)).collect(),
        "object" => objects::object(stage, &stage.object(text()?.as_str())?),
        "actor" => objects::actor(stage, &stage.actor(text()?.as_str())?),
        "avatar" => stage.avatar(call.next()?).map(|it| it.name()).into(),
        "menu" => stage.menu(text()?.as_str())?.iter().map(|it| choice(stage, it)).collect(),
        "worldVars" => stage.world_vars().map(|(name, it)| (name, value(it))).collect(),
        "performances" => stage.performances().map(performance).collect(),
        "doors" => stage.doors().map(door).collect(),
        "bounds" => json!(stage.bounds()),
        "obstacles" => stage.obstacles().map(|corners| json!(corners)).collect(),
        "groundNear" => {
            json!(stage.ground_near(call.next::<[f32; 3]>()?, call.next()?, call.next()?))
        }
        "groundPolygons" => stage.ground_polygons(call.next()?).map(|it| json!(it)).collect(),
        _ => return Err(Failure::no_such_call(name)),
    })
}

fn choice(stage: &Stage, Choice { behaviour, object, label, icon, .. }: &Choice) -> Json {
    let object = object.and_then(|id| stage.name(id));
    json!({ "behaviour": behaviour, "object": object, "label": label, "icon": icon })
}

fn performance(Performance { id, cutscene, is_paused, .. }: Performance) -> Json {
    json!({ "performance": id, "cutscene": cutscene, "isPaused": is_paused })
}

fn door(Door { name, min, max, is_open, .. }: Door) -> Json {
    json!({ "name": name, "min": min, "max": max, "isOpen": is_open })
}
