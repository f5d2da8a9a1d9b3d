//! Every shipped world, while it is saved, patched, streamed, skipped and ticked at changing rates.
//!
//! Counters are added to the worlds: one up in each `enter` and down in its `leave`, one up at the start of each track
//! and down at its end, and one in each of a few cut-scenes that play once.

use std::fs;

use drama_princess::{Command, Library, Stage, files};
use toml::{Table, Value};

use crate::trust::chaos::Dice;
use crate::trust::properties::seeds;

const ONE_TIME_SCENES: usize = 3;

fn step(text: &str) -> Value {
    text.parse().unwrap()
}

fn steps<'t>(table: &'t mut Table, key: &str) -> &'t mut Vec<Value> {
    table.entry(key).or_insert_with(|| Value::Array(Vec::new())).as_array_mut().unwrap()
}

fn definitions<'t>(texts: &'t mut [Table], what: &str) -> Vec<(&'t String, &'t mut Table)> {
    let tables = texts.iter_mut().filter_map(|file| file.get_mut(what)?.as_table_mut());
    tables.flatten().map(|(name, it)| (name, it.as_table_mut().unwrap())).collect()
}

fn with_counters(world: &str) -> Vec<Table> {
    let paths = files::of_world(format!("behaviours/{world}"));
    let mut texts: Vec<Table> =
        paths.iter().map(|path| fs::read_to_string(path).unwrap().parse().unwrap()).collect();
    // Texts have no folder, so a level is named by its whole path.
    for (path, text) in paths.iter().zip(&mut texts) {
        if let Some(level) = text.get_mut("scene").and_then(|scene| scene.get_mut("level")) {
            let file = path.with_file_name(level["file"].as_str().unwrap());
            level["file"] = file.to_str().unwrap().into();
        }
    }
    let mut vars = Table::new();
    let mut counter = |name: String| {
        vars.insert(format!("open_{name}"), 0.into());
        [1, -1].map(|by| step(&format!("{{ add = 'world.open_{name}', by = {by} }}")))
    };
    // A behaviour that is taken over does not run its `leave`.
    let behaviours = definitions(&mut texts, "behaviour");
    let taken_over: Vec<_> = behaviours
        .iter()
        .filter(|(_, it)| it.contains_key("takes_over"))
        .map(|(_, it)| it["parent"].clone())
        .collect();
    for (name, behaviour) in
        behaviours.into_iter().filter(|(name, _)| !taken_over.contains(&name.as_str().into()))
    {
        let [up, down] = counter(name.clone());
        let add = |side: &mut Table| {
            steps(side, "enter").insert(0, up.clone());
            steps(side, "leave").push(down.clone());
        };
        add(behaviour);
        behaviour.get_mut("partner").and_then(Value::as_table_mut).map(add);
    }
    for (name, cutscene) in definitions(&mut texts, "cutscene") {
        let [up, down] = counter(format!("scene_{name}"));
        for (_, track) in cutscene["tracks"].as_table_mut().unwrap() {
            track.as_array_mut().unwrap().insert(0, up.clone());
            track.as_array_mut().unwrap().push(down.clone());
        }
    }
    let stage =
        Stage::new(&Library::from_files(format!("behaviours/{world}")).unwrap(), 0).unwrap();
    let actors: Vec<_> = stage.actors().map(|actor| actor.name().to_owned()).collect();
    for number in 0..ONE_TIME_SCENES {
        let (start, actor) = (10 + 25 * number, &actors[number % actors.len()]);
        let count = |half| format!("{{ add = 'world.once_{number}', by = {half} }}");
        let (first, second) = (count(1), count(10));
        let text = format!(
            "scene.vars.once_{number} = 0
            cutscene.once_{number} = {{ when = 'time > {start}', tracks.'{actor}' = [{first}, {{ wait = 15 }}, {second}] }}"
        );
        texts.push(text.parse().unwrap());
    }
    texts.push(format!("scene.vars = {}", Value::Table(vars)).parse().unwrap());
    texts
}

fn compile(texts: &[Table]) -> Library {
    let library = Library::from_texts(texts.iter().map(|table| ("world", table.to_string())));
    library.unwrap().with_level_files(|path| fs::read(path)).unwrap()
}

/// Lengthens a third of the behaviours and cut-scenes.
fn edit(texts: &mut [Table], dice: &mut Dice) {
    for (_, behaviour) in definitions(texts, "behaviour").into_iter().filter(|_| dice.one_in(3)) {
        steps(behaviour, "stay").push(step("{ wait = 0.01 }"));
    }
    for (_, cutscene) in definitions(texts, "cutscene").into_iter().filter(|_| dice.one_in(3)) {
        let (_, track) = cutscene["tracks"].as_table_mut().unwrap().iter_mut().next().unwrap();
        track.as_array_mut().unwrap().push(step("{ wait = 0.01 }"));
    }
}

/// Returns how many counters were ever above 0.
fn run(mut texts: Vec<Table>, seed: u64) -> usize {
    let (mut stage, mut dice) = (Stage::new(&compile(&texts), seed).unwrap(), Dice::new(seed));
    let (least, most, mut dt, mut opened) =
        ([-1e6; 3], [1e6; 3], 0.1, std::collections::BTreeSet::new());
    while stage.time() < 90.0 {
        let ids: Vec<_> = stage.objects().map(|object| object.id()).collect();
        let cutscenes: Vec<_> = stage.library().cutscenes().map(str::to_owned).collect();
        let cutscene = dice.of(&cutscenes);
        match dice.below(400) {
            0 => drop(stage.load(&stage.save()).unwrap()),
            1 | 2 => {
                edit(&mut texts, &mut dice);
                let save = stage.save();
                stage.reload(&compile(&texts)).unwrap();
                dice.one_in(2).then(|| stage.load(&save).unwrap());
            }
            3..=8 if !ids.is_empty() => stage.send(Command::stream_out(dice.of(&ids))),
            9 => stage
                .send(Command::stream_out_within([dice.below(10) as f32 - 5.0, -1e6, -1e6], most)),
            10..=24 => stage.send(Command::stream_in_within(least, most)),
            25..=27 => stage.send(Command::skip_cutscene(&*cutscene)),
            28..=30 if !cutscene.starts_with("once") => {
                stage.send(Command::play_cutscene(cutscene))
            }
            31..=40 => dt = 1.0 / dice.of(&[3.0, 7.0, 10.0, 20.0, 30.01, 144.0]),
            _ => {}
        }
        stage.tick(dt).unwrap();
        opened.extend(
            stage
                .world_vars()
                .filter(|(_, value)| **value != 0.into())
                .map(|(name, _)| name.to_owned()),
        );
    }
    // Let each one-time scene start if it has not yet. Streaming everything out then ends all that is open.
    for _ in 0..ONE_TIME_SCENES + 1 {
        stage.send(Command::stream_in_within(least, most));
        super::pass(&mut stage, 1);
        stage.send(Command::stream_out_within(least, most));
        stage.tick(0.1).unwrap();
    }
    for (name, value) in stage.world_vars() {
        match name.split_once('_') {
            Some(("open", _)) => assert_eq!(*value, 0.into(), "{name}, seed {seed}"),
            Some(("once", _)) => assert_eq!(*value, 11.into(), "{name}, seed {seed}"),
            _ => {}
        }
    }
    opened.iter().filter(|name| name.starts_with("open_")).count()
}

#[test]
fn each_enter_gets_its_leave_and_each_one_time_effect_happens_once() {
    let mut worlds = 0;
    for folder in fs::read_dir("behaviours").unwrap().map(|entry| entry.unwrap().path()) {
        if folder.join("scene.toml").exists() {
            println!("{}", folder.display());
            let texts = with_counters(folder.file_name().unwrap().to_str().unwrap());
            let opened: usize = seeds().step_by(5).map(|seed| run(texts.clone(), seed)).sum();
            assert!(opened > 0);
            worlds += 1;
        }
    }
    assert!(worlds >= 5);
}
