//! Keeps the story's variables and the innkeeper's in step.
//!
//! They are copied, not read through Ink's external functions. A Command takes effect only in the next tick, so a
//! function would give the old value right after the story had set a new one.

use bladeink::story::Story;
use bladeink::value_type::ValueType;
use drama_princess::{Command, Stage};

use crate::{HERO, KEEPER, Result};

/// Where a variable lives on the Stage. All but Affection have the same name there.
#[derive(Clone, Copy)]
enum Home {
    Affection,
    Toward,
    DriveOrTrait,
}

const SHARED: [(&str, Home); 4] = [
    ("fondness", Home::Affection),
    ("debt", Home::Toward),
    ("tiredness", Home::DriveOrTrait),
    ("kegs", Home::DriveOrTrait),
];

/// Takes the story's next line, with the Stage's values, and sends Commands for those that it changes.
pub fn next_line(story: &mut Story, stage: &Stage) -> Result<String> {
    let mut before = Vec::new();
    for (name, home) in SHARED {
        let number = read(stage, name, home).ok_or(format!("the Stage has no number `{name}`"))?;
        let value = match story.get_variable(name) {
            Some(ValueType::Int(_)) => ValueType::Int(number as i32),
            _ => ValueType::Float(number as f32),
        };
        story.set_variable(name, &value)?;
        before.push(value);
    }
    let line = story.cont()?;
    for ((name, home), before) in SHARED.into_iter().zip(before) {
        let number = match story.get_variable(name) {
            Some(after) if after == before => continue,
            Some(ValueType::Int(number)) => f64::from(number),
            Some(ValueType::Float(number)) => f64::from(number),
            _ => {
                return Err(
                    format!("the story has set `{name}` to something other than a number").into()
                );
            }
        };
        stage.send(match home {
            Home::Affection => Command::set_affection(KEEPER, HERO, number.clamp(-1.0, 1.0) as f32),
            Home::Toward => Command::set_toward(KEEPER, HERO, name, number),
            Home::DriveOrTrait => Command::set(KEEPER, name, number),
        });
    }
    Ok(line)
}

fn read(stage: &Stage, name: &str, home: Home) -> Option<f64> {
    let (keeper, hero) = (stage.actor(KEEPER).ok()?, stage.find(HERO)?);
    match home {
        Home::Affection => keeper.affection(hero).map(f64::from),
        Home::Toward => keeper.toward(hero, name)?.as_number(),
        Home::DriveOrTrait => keeper.var(name)?.as_number(),
    }
}
