//! The game's values, factors and steps, which are JavaScript functions.

use drama_princess::{Cue, Game, Progress, StepCue, Value};
use serde_json::{Value as Json, json};

use crate::abi;
use crate::call::{Call, Failure, value};

/// The call lists the names of the values, of the factors and of the steps.
pub fn game(call: &mut Call) -> Result<Game, Failure> {
    let [values, factors, steps]: [Vec<String>; 3] = call.next()?;
    let mut game = Game::new();
    for name in values {
        game = game.value(&name.clone(), move |cue| to_value(ask("values", &name, asked(cue))));
    }
    for name in factors {
        let score = |answer: Json| answer.as_f64().unwrap_or(1.0);
        game = game.factor(&name.clone(), move |cue| score(ask("factors", &name, asked(cue))));
    }
    for name in steps {
        game = game.step(&name.clone(), move |cue| step(&name, cue));
    }
    Ok(game)
}

/// The answer is `null` if the function threw.
fn ask(role: &str, name: &str, cue: Json) -> Json {
    let answer = abi::ask(json!([role, name, cue]).to_string().into_bytes());
    serde_json::from_slice(&answer).unwrap_or_default()
}

fn asked(cue: &Cue) -> Json {
    json!({
        "actor": cue.actor().map(|it| it.name()),
        "object": cue.object().map(|it| it.name()),
        "behaviour": cue.behaviour(),
        "arguments": Json::from_iter(cue.arguments().iter().map(value)),
        "time": cue.time(),
    })
}

fn step(name: &str, cue: &mut StepCue) -> Progress {
    let mut question = asked(cue);
    question["moment"] = cue.moment().as_str().into();
    question["data"] = cue.all_data().map(|(key, it)| (key, value(it))).collect();
    question["elapsed"] = cue.elapsed().into();
    question["dt"] = cue.dt().into();
    question["memory"] = String::from_utf8_lossy(cue.memory()).into();
    let answer = ask("steps", name, question);
    if let Some(memory) = answer[1].as_str() {
        *cue.memory() = memory.into();
    }
    match answer[0].as_str() {
        Some("running") => Progress::Running,
        Some("done") => Progress::Done,
        _ => Progress::Failed,
    }
}

fn to_value(answer: Json) -> Option<Value> {
    match answer {
        Json::Bool(truth) => Some(truth.into()),
        Json::String(text) => Some(text.as_str().into()),
        Json::Number(number) => number.as_f64().map(Value::from),
        _ => serde_json::from_value::<[f32; 3]>(answer).ok().map(Value::from),
    }
}
