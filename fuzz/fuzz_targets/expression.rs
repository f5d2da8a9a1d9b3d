//! Any text as an expression, which is also worked out if it compiles.

#![no_main]

use drama_princess::{Game, Library, Stage};

const WORLD: &str = r#"
expression.peckish = "hunger > 0.5"
[kind.villager]
actor = true
traits = { age = 9, gender = "male", gardener = true, warmth = 0.5, temper = 0, mischief = 1 }
drives = { hunger = 0.7, tiredness = 0.2, loneliness = 0.4 }
parts.hat.kind = "nut"
offers = [{ do = "think" }]
[kind.nut]
[scene]
vars = { raining = true }
clocks.day.period = 60
spawn = [{ name = "ada", kind = "villager" }, { kind = "villager", at = [2, 0, 0] }, { kind = "nut" }]
[behaviour.think]
tags = ["social"]
stay = [{ play = "nod" }, { emit = "thought", data.value = EXPRESSION }, { wait = 1 }]
"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let world = WORLD.replace("EXPRESSION", &toml::Value::from(text).to_string());
    let game = Game::new().value("luck", |cue| cue.arguments().first().cloned());
    match Library::from_text(&world).and_then(|library| Stage::with_game(&library, 0, game)) {
        Ok(mut stage) => (0..2).for_each(|_| stage.tick(0.5).unwrap()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
