//! Plays the story, and watches the Stage.

use std::fs;

use dialogue::{Inn, terminal};
use drama_princess::{Actor, Command, Library};

const DT: f64 = 0.05;

/// Mara sits, and the hero has set off toward her.
fn inn() -> Inn {
    let mut inn = Inn::new().unwrap();
    (0..80).for_each(|_| drop(inn.tick(DT).unwrap()));
    inn.talk();
    inn.tick(DT).unwrap();
    inn
}

/// Takes the choices that start with these words, and plays up to the next choice or the end. `watch` sees each tick.
fn play_watching(inn: &mut Inn, choices: &[&str], mut watch: impl FnMut(&mut Inn)) -> String {
    let (mut choices, mut lines) = (choices.iter(), Vec::new());
    for _ in 0..10_000 {
        let offered = inn.choices();
        if !offered.is_empty() {
            let Some(wanted) = choices.next() else { return lines.join("\n") };
            let index = offered.iter().position(|text| text.starts_with(wanted));
            inn.choose(index.unwrap_or_else(|| panic!("no `{wanted}` in {offered:?}"))).unwrap();
        }
        lines.extend(inn.tick(DT).unwrap());
        watch(inn);
        if !inn.is_talking() {
            lines.extend((0..10).flat_map(|_| inn.tick(DT).unwrap()));
            return lines.join("\n");
        }
    }
    panic!("the story is stuck after {lines:#?}");
}

fn play(inn: &mut Inn, choices: &[&str]) -> String {
    play_watching(inn, choices, |_| {})
}

fn actor<'a>(inn: &'a Inn, name: &str) -> Actor<'a> {
    inn.stage().actor(name).unwrap()
}

/// Mara's fondness, the hero's debt, her tiredness and her kegs.
fn variables(inn: &Inn) -> [f64; 4] {
    let (mara, hero) = (actor(inn, "mara"), actor(inn, "hero").id());
    let own = [mara.toward(hero, "debt"), mara.var("tiredness"), mara.var("kegs")];
    let [debt, tiredness, kegs] = own.map(|value| value.unwrap().as_number().unwrap());
    [mara.affection(hero).unwrap().into(), debt, tiredness, kegs]
}

const EVERYTHING: [&str; 6] = ["Ask for", "Dry off", "Offer", "That anyone", "Pay", "Say good"];

#[test]
fn the_compiled_story_matches_its_source() {
    let source = include_str!("../story/inn.ink").replace('\r', "");
    let compiled = bladeink_compiler::Compiler::new().compile(&source).unwrap();
    assert!(
        compiled == include_str!("../story/inn.ink.json"),
        "compile the story again: see README.md"
    );
}

#[test]
fn the_world_has_no_warnings() {
    let library = Library::from_text(include_str!("../story/inn.toml")).unwrap();
    assert!(library.warnings().is_empty(), "{:#?}", library.warnings());
}

#[test]
fn mara_talks_from_her_stool_and_goes_back_to_her_ledger() {
    let mut inn = inn();
    let seat = actor(&inn, "mara").position();
    let told = play_watching(&mut inn, &EVERYTHING, |inn| {
        let mara = actor(inn, "mara");
        assert_eq!((mara.position(), mara.clip()), (seat, Some("write")));
    });
    assert!(told.ends_with("It's the warm one.\n(Mara goes back to her ledger.)"), "{told}");
    assert_eq!(actor(&inn, "mara").goal().unwrap().behaviour, "do_the_books");
}

#[test]
fn the_story_reads_her_feelings_and_traits() {
    let mut inn = inn();
    inn.stage().send(Command::set_affection("mara", "hero", -0.3));
    inn.stage().send(Command::set_toward("mara", "hero", "debt", 7.0));
    inn.stage().send(Command::set("mara", "tiredness", 0.0));
    let told = play(&mut inn, &["Ask for"]);
    assert!(told.contains("Mara: You again.") && told.contains("The slate says 7 pence"), "{told}");
    assert_eq!(
        inn.choices(),
        ["Ask for an ale", "Pay the 7 pence that you owe", "Dry off by the fire", "Say good night"]
    );
}

#[test]
fn the_story_sets_them_and_she_remembers() {
    let mut inn = inn();
    play(&mut inn, &["Ask for"]);
    let [before, debt, _, kegs] = variables(&inn);
    assert_eq!((debt, kegs), (6.0, 1.0));
    play(&mut inn, &["Pay", "Offer", "That anyone", "Say good"]);
    let [fondness, debt, tiredness, _] = variables(&inn);
    assert!(fondness > before + 0.35 && debt == 0.0 && tiredness < 0.2, "{:?}", variables(&inn));

    inn.talk();
    let told = play(&mut inn, &["Ask for"]);
    assert!(told.contains("favourite stray") && !told.contains("cellar"), "{told}");
}

#[test]
fn tags_make_actors_walk_and_gesture() {
    let (mut east, mut west, mut clips) = (0.0_f32, 0.0_f32, Vec::new());
    play_watching(&mut inn(), &["Ask for", "Dry off"], |inn| {
        east = east.max(actor(inn, "wick").position()[0]);
        west = west.min(actor(inn, "hero").position()[0]);
        clips.extend(actor(inn, "mara").layers().filter_map(|layer| layer.clip.map(String::from)));
    });
    clips.dedup();
    assert!(east > 6.5 && west < -3.5, "{east} {west}");
    assert_eq!(clips, ["nod", "beckon", "shrug"]);
}

#[test]
fn a_save_after_any_tick_goes_on_with_the_same_story() {
    let (mut straight, mut reloaded) = (inn(), inn());
    let expected = play(&mut straight, &EVERYTHING);
    let reload = |inn: &mut Inn| *inn = Inn::load(&inn.save().unwrap()).unwrap();
    assert_eq!(play_watching(&mut reloaded, &EVERYTHING, reload), expected);
    assert_eq!(reloaded.stage().hash(), straight.stage().hash());
}

#[test]
fn an_order_breaks_the_talk_off_and_the_next_starts_with_a_greeting() {
    let mut inn = inn();
    play(&mut inn, &["Offer"]);
    inn.stage().send(Command::go_to("hero", "hearth"));
    (0..200).for_each(|_| drop(inn.tick(DT).unwrap()));
    assert!(!inn.is_talking() && inn.choices().is_empty() && inn.choose(0).is_err());
    inn.talk();
    assert!(play(&mut inn, &[]).contains("Shut the door"));
    assert_eq!(inn.choices()[0], "Ask for an ale");
}

#[test]
fn the_terminal_saves_loads_and_survives_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("inn.save");
    let typed = |input: &str| {
        let mut output = Vec::new();
        terminal::play(input.as_bytes(), &mut output, &save).unwrap();
        String::from_utf8(output).unwrap()
    };
    let first = typed("load\n0\n9\nale\n3\nsave\nquit\n");
    assert!(first.matches("That did not work").count() == 4 && first.contains("Saved."), "{first}");
    let second = typed("load\n2\n4\ntalk\n");
    assert!(
        second.contains("counts on his toes") && second.contains("Mara: You again."),
        "{second}"
    );

    let whole = fs::read(&save).unwrap();
    for length in [0, 40, whole.len() - 5] {
        fs::write(&save, &whole[..length]).unwrap();
        let told = typed("load\n1\n");
        assert!(told.contains("That did not work") && told.contains("One ale"), "{told}");
    }
}
