use bumpalo::Bump;
use drama_princess::{Command, Gait, PerformanceId};

use crate::commands::{DramaCommand, read};
use crate::ids::stale;
use crate::keys::DramaKey as Key;
use crate::value::DramaValue;
use crate::writer::Writer;

fn kinds() -> impl Iterator<Item = DramaCommand> {
    (1..).map_while(DramaCommand::from_repr)
}

fn word(name: &'static str) -> &'static str {
    name.splitn(3, '_').last().unwrap()
}

fn point(key: Key) -> [f32; 3] {
    [key as u32 as f32, 1.0, 2.0]
}

fn sent(kind: DramaCommand, fields: &[DramaValue]) -> Command {
    // SAFETY: a Writer made the fields, and its arena is alive.
    unsafe { read(kind as u32, fields.as_ptr(), fields.len(), &|id| Err(stale(id))) }.unwrap()
}

#[test]
fn every_constructor_of_the_core_has_a_command_and_every_option_a_key() {
    let methods = |source: &'static str| {
        source.split("pub fn ").skip(1).map(|rest| rest.split_once('(').unwrap().0.to_uppercase())
    };
    for constructor in methods(include_str!("../../../../src/message/command/mod.rs")) {
        assert!(kinds().any(|kind| word(kind.into()) == constructor), "C lacks {constructor}");
    }
    for option in methods(include_str!("../../../../src/message/command/options.rs")) {
        let key = option.trim_start_matches("WITH_").replace('_', "");
        let (_, applied) = include_str!("../commands.rs").split_once("fn with_options").unwrap();
        assert!(applied.to_uppercase().contains(&format!("KEY::{key}")), "C lacks {option}");
    }
}

/// The fields that the header asks for, each with a value that tells it from the others.
fn documented_fields(writer: &Writer, kind: DramaCommand) -> Vec<DramaValue> {
    let (before, _) =
        include_str!("../commands.rs").split_once(&format!("\n    {kind:?} = ")).unwrap();
    let listed = before.rsplit_once("/// ").unwrap().1.split('.').next().unwrap();
    let keys = listed.split(", ").filter_map(|field| {
        let name = field.split(' ').next().unwrap();
        (0..).map_while(Key::from_repr).find(|key| word(key.name()) == name)
    });
    let sample = |key: Key| match (word(key.name()), kind) {
        ("AT" | "DIRECTION" | "FACING" | "MIN" | "MAX", _) | ("TO", DramaCommand::Teleport) => {
            writer.write(&point(key))
        }
        ("ON" | "OPEN", _) => writer.write(&true),
        ("VALUE" | "AMOUNT" | "WITHIN", _) => writer.write(&0.5),
        ("POINTS", _) => writer.list(["POINTS"]),
        (name, _) => writer.write(name),
    };
    keys.map(|key| DramaValue { key: key as u32, ..sample(key) }).collect()
}

#[test]
fn the_documented_fields_make_each_command() {
    let writer = Writer { arena: &Bump::new() };
    let expected = [
        Command::go_to("ACTOR", "TO"),
        Command::follow_input("ACTOR", point(Key::Direction)),
        Command::perform("ACTOR", "BEHAVIOUR"),
        Command::choose("ACTOR", "BEHAVIOUR"),
        Command::release("ACTOR"),
        Command::avatar("ACTOR"),
        Command::no_avatar(),
        Command::menu("ACTOR"),
        Command::accept("ACTOR"),
        Command::decline("ACTOR"),
        Command::play_cutscene("CUTSCENE"),
        Command::skip_cutscene("CUTSCENE"),
        Command::abort_cutscene("CUTSCENE"),
        Command::pause_cutscene("CUTSCENE"),
        Command::resume_cutscene("CUTSCENE"),
        Command::answer("NAME", 0.5),
        Command::shock("SHOCK", "SOURCE"),
        Command::harm("VICTIM", 0.5),
        Command::encourage("BEHAVIOUR"),
        Command::encourage_at(point(Key::At)),
        Command::take("ACTOR", "OBJECT"),
        Command::drop("ACTOR"),
        Command::spawn("NAME", "KIND", point(Key::At)),
        Command::despawn("OBJECT"),
        Command::stream_out("OBJECT"),
        Command::stream_out_within(point(Key::Min), point(Key::Max)),
        Command::stream_in("OBJECT"),
        Command::stream_in_within(point(Key::Min), point(Key::Max)),
        Command::teleport("OBJECT", point(Key::To)),
        Command::set("OBJECT", "VAR", 0.5),
        Command::set_world("VAR", 0.5),
        Command::set_affection("ACTOR", "TOWARD", 0.5),
        Command::pause("ACTOR"),
        Command::resume("ACTOR"),
        Command::door("DOOR", true),
        Command::focus(["POINTS"], 0.5),
        Command::no_focus(),
        Command::game_body("ACTOR", true),
        Command::report_pose("ACTOR", point(Key::At), point(Key::Facing)),
        Command::report_arrived("ACTOR"),
        Command::report_unreachable("ACTOR"),
        Command::report_stuck("ACTOR"),
        Command::report_marker("ACTOR", "CLIP", "MARKER"),
        Command::explain("ACTOR"),
        Command::last_decision("ACTOR"),
        Command::keep_decisions(true),
    ];
    assert_eq!(kinds().count(), expected.len());
    for (kind, expected) in kinds().zip(expected) {
        assert_eq!(sent(kind, &documented_fields(&writer, kind)), expected);
    }
}

#[test]
fn each_option_reaches_its_command() {
    use DramaCommand as Kind;
    let (w, at) = (Writer { arena: &Bump::new() }, [1.0_f32, 2.0, 3.0]);
    assert_eq!(
        sent(
            Kind::GoTo,
            &fields!(w, Actor: "a", To: at, Facing: at, Gait: "run", AtOnce: true, Id: u64::MAX)
        ),
        Command::go_to("a", at).facing(at).gait(Gait::Run).at_once().with_id(u64::MAX)
    );
    assert_eq!(
        sent(Kind::Perform, &fields!(w, Actor: "a", Behaviour: "sit", Object: "b", AtOnce: false)),
        Command::perform("a", "sit").object("b")
    );
    assert_eq!(
        sent(Kind::Avatar, &fields!(w, Actor: "a", Player: 2_u32, Autopilot: 3_u32)),
        Command::avatar("a").player(2).autopilot(3.0)
    );
    assert_eq!(
        sent(Kind::Shock, &fields!(w, Shock: "bang", Source: at, To: "a", Id: None::<u64>)),
        Command::shock("bang", at).to("a")
    );
    assert_eq!(
        sent(Kind::Harm, &fields!(w, Victim: "a", Amount: 0.5, By: "b")),
        Command::harm("a", 0.5).by("b")
    );
    assert_eq!(
        sent(Kind::Spawn, &fields!(w, Name: "a", Kind: "cat", At: at, Scale: 2.0)),
        Command::spawn("a", "cat", at).scale(2.0)
    );
    let cast = vec![("hero", w.write("a")), ("door", w.write(&at))];
    assert_eq!(
        sent(Kind::PlayCutscene, &fields!(w, Cutscene: "call", Cast: cast)),
        Command::play_cutscene("call").cast("hero", "a").cast("door", at)
    );
    assert_eq!(
        sent(Kind::SkipCutscene, &fields!(w, Performance: 4_u32)),
        Command::skip_cutscene(PerformanceId::from(4))
    );
}
