use bumpalo::Bump;
use drama_princess::reflect::{ArgumentType, COMMANDS, CommandInfo};
use drama_princess::{Command, Gait, PerformanceId};

use crate::commands::read;
use crate::ids::stale;
use crate::keys::{self, DramaKey as Key};
use crate::value::DramaValue;
use crate::writer::Writer;

fn point(key: Key) -> [f32; 3] {
    [key as u32 as f32, 1.0, 2.0]
}

fn sent(name: &str, fields: &[DramaValue]) -> Command {
    let number = COMMANDS.iter().find(|info| info.name == name).unwrap().number;
    // SAFETY: a Writer made the fields, and its arena is alive.
    unsafe { read(number, fields.as_ptr(), fields.len(), &|id| Err(stale(id))) }.unwrap()
}

/// The fields that the header lists, each with a different value.
fn documented_fields(writer: &Writer, info: &CommandInfo) -> Vec<DramaValue> {
    let field = |name: &str, ty| {
        let key = keys::number(name);
        let value = match ty {
            ArgumentType::Point => writer.write(&[key as f32, 1.0, 2.0]),
            ArgumentType::Bool => writer.write(&true),
            ArgumentType::U32 => writer.write(&1_u32),
            ArgumentType::Value | ArgumentType::F32 | ArgumentType::F64 => writer.write(&0.5),
            ArgumentType::Targets => writer.list(["POINTS"]),
            ArgumentType::Cast => writer.list([("role", "ACTOR")]),
            ArgumentType::Data => writer.list([("key", 0.5)]),
            ArgumentType::Gait => writer.write("run"),
            ArgumentType::Name | ArgumentType::Who | ArgumentType::Target | ArgumentType::Which => {
                writer.write(&name.to_uppercase())
            }
        };
        DramaValue { key, ..value }
    };
    info.parameters.iter().map(|it| field(it.name, it.ty)).collect()
}

#[test]
fn a_field_that_is_not_listed_has_a_key_that_never_changes() {
    assert_eq!(keys::number("idle_pose"), Key::IdlePose as u32);
    // The FNV-1a of "a" is 0xe40c292c.
    assert_eq!(keys::number("a"), 0x1e4_0c29);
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
        Command::path("ACTOR", "TO"),
        Command::set_clock("CLOCK", 0.5),
        Command::skip_time(0.5),
        Command::set_toward("ACTOR", "TOWARD", "VAR", 0.5),
        Command::deed("DEED", "DOER"),
        Command::learn("ACTOR", "DEED", "DOER"),
        Command::forget("ACTOR", "DEED"),
    ];
    let made: Vec<_> =
        COMMANDS.iter().map(|info| sent(info.name, &documented_fields(&writer, info))).collect();
    assert_eq!(made[..expected.len()], expected);
}

#[test]
fn each_option_reaches_its_command() {
    let (w, at) = (Writer { arena: &Bump::new() }, [1.0_f32, 2.0, 3.0]);
    assert_eq!(
        sent(
            "go_to",
            &fields!(w, Actor: "a", To: at, Facing: at, Gait: "run", AtOnce: true, Id: u64::MAX)
        ),
        Command::go_to("a", at).facing(at).gait(Gait::Run).at_once().with_id(u64::MAX)
    );
    assert_eq!(
        sent("perform", &fields!(w, Actor: "a", Behaviour: "sit", Object: "b", AtOnce: false)),
        Command::perform("a", "sit").object("b")
    );
    assert_eq!(
        sent("avatar", &fields!(w, Actor: "a", Player: 2_u32, Autopilot: 3_u32)),
        Command::avatar("a").player(2).autopilot(3.0)
    );
    assert_eq!(
        sent("shock", &fields!(w, Shock: "bang", Source: at, To: "a", Id: None::<u64>)),
        Command::shock("bang", at).to("a")
    );
    assert_eq!(
        sent("harm", &fields!(w, Victim: "a", Amount: 0.5, By: "b")),
        Command::harm("a", 0.5).by("b")
    );
    assert_eq!(
        sent("spawn", &fields!(w, Name: "a", Kind: "cat", At: at, Scale: 2.0)),
        Command::spawn("a", "cat", at).scale(2.0)
    );
    let claim = DramaValue { key: keys::number("claim"), ..w.write(&false) };
    assert_eq!(
        sent("perform", &[&fields!(w, Actor: "a", Behaviour: "sit")[..], &[claim]].concat()),
        Command::perform("a", "sit").claim(false)
    );
    let data = vec![("loud", w.write(&true)), ("word", w.write("fire"))];
    assert_eq!(
        sent("shock", &fields!(w, Shock: "cry", Source: at, Data: data)),
        Command::shock("cry", at).data("loud", true).data("word", "fire")
    );
    let cast = vec![("hero", w.write("a")), ("door", w.write(&at))];
    assert_eq!(
        sent("play_cutscene", &fields!(w, Cutscene: "call", Cast: cast)),
        Command::play_cutscene("call").cast("hero", "a").cast("door", at)
    );
    assert_eq!(
        sent("skip_cutscene", &fields!(w, Performance: 4_u32)),
        Command::skip_cutscene(PerformanceId::from(4))
    );
}
