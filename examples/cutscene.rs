//! Builds a cut-scene in Rust, casts it, and plays the game's part: camera, subtitles and a question.

use drama_princess::{Command, Cutscene, EventKind, Library, Stage, Step};

const WORLD: &str = r#"
[kind.person]
actor = true

[scene]
vars = { paid = false }
spawn = [{ name = "ada", kind = "person" }, { name = "bo", kind = "person", at = [6, 0, 0] }]
"#;

fn toll() -> Cutscene {
    let guard = [
        Step::meet("near"),
        Step::emit("camera").data("on", "name(self)"),
        Step::say("One coin to cross.").with("line", "toll.demand"),
        Step::await_answer("pay").with("default", false),
        Step::branch("answer()", [Step::set("world.paid", true)], [Step::say("Then swim.")]),
    ];
    let traveller = [Step::go("guard"), Step::look("guard"), Step::meet("near")];
    Cutscene::new("toll").track("guard", guard).track("traveller", traveller)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut stage = Stage::new(&Library::from_text(WORLD)?.with_cutscene(&toll())?, 0)?;
    stage.send(Command::play_cutscene("toll").cast("guard", "bo").cast("traveller", "ada"));
    while stage.time() < 10.0 {
        stage.tick(1.0 / 60.0)?;
        for event in stage.events() {
            match &event.kind {
                EventKind::Signal { name, data, .. } => println!("[{name} on {}]", data[0].1),
                EventKind::Say { text, .. } => println!("\"{text}\""),
                EventKind::Await { name, .. } => stage.send(Command::answer(name.clone(), true)),
                EventKind::CutsceneEnd { outcome, .. } => println!("{outcome}"),
                _ => {}
            }
        }
    }
    assert_eq!(stage.world_var("paid"), Some(&true.into()));
    Ok(())
}

#[test]
fn the_toll_is_paid() {
    main().unwrap();
}
