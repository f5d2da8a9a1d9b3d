//! The C# enums, and a method for each Command and each option.

use drama_princess::reflect::{ArgumentType, COMMANDS, CommandInfo, OPTIONS, Parameter};

use crate::text::{pascal_case, summary};

const NOTICE: &str =
    "// Generated from the Rust source by `integrations/c/test.sh --generate`.\n\n";

fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

pub fn enums(header: &str) -> String {
    let mut csharp = format!("{NOTICE}namespace DramaPrincess\n{{\n");
    for (c_name, name) in [
        ("Command", "CommandKind"),
        ("Event", "EventKind"),
        ("Key", "Field"),
        ("Moment", "Moment"),
        ("PoseFlag", "PoseFlags"),
        ("Progress", "Progress"),
        ("Status", "Status"),
        ("Type", "ValueKind"),
    ] {
        let (_, after) = header.split_once(&format!("\nenum Drama{c_name}\n")).unwrap();
        let body = after.split_once("{\n").unwrap().1.split_once("\n};").unwrap().0;
        let flags = if name.ends_with("Flags") { "    [System.Flags]\n" } else { "" };
        csharp += &format!("    /// <summary>The header's Drama{c_name}.</summary>\n{flags}");
        csharp += &format!("    public enum {name} : uint\n    {{\n");
        for line in body.lines().map(str::trim) {
            csharp += &match (line.strip_prefix("// "), line.split_once(" = ")) {
                (Some(comment), _) => format!("        /// <summary>{}</summary>\n", xml(comment)),
                (None, Some((constant, number))) => {
                    let words = pascal_case(&constant["DRAMA_".len()..]);
                    format!("        {} = {number}\n", &words[c_name.len()..])
                }
                (None, None) => panic!("`{line}` is neither a comment nor a constant"),
            };
        }
        csharp += "    }\n\n";
    }
    format!("{}\n}}\n", csharp.trim_end())
}

/// An option that `by_hand` already has a method for is left out.
pub fn commands(by_hand: &str) -> String {
    let constructors = COMMANDS.iter().flat_map(|info| {
        let takes_performance = info.parameters.iter().any(|it| it.ty == ArgumentType::Which);
        [Some(constructor(info, false)), takes_performance.then(|| constructor(info, true))]
    });
    let options = OPTIONS
        .iter()
        .filter(|it| !by_hand.contains(&format!("public Command {}(", pascal_case(it.name))));
    let methods: Vec<_> = constructors.flatten().chain(options.map(option)).collect();
    format!(
        "{NOTICE}namespace DramaPrincess\n{{\n    public sealed partial class Command\n    {{\n{}    }}\n}}\n",
        methods.join("\n")
    )
}

fn constructor(info: &CommandInfo, by_performance: bool) -> String {
    let name = pascal_case(info.name);
    let (declared, set): (Vec<_>, String) = info
        .parameters
        .iter()
        .map(|it| parameter(it, it.name, by_performance))
        .map(|(declared, set)| (declared, format!(".{set}")))
        .unzip();
    format!(
        "        /// <inheritdoc cref=\"CommandKind.{name}\"/>\n        \
         public static Command {name}({}) =>\n            new Command(CommandKind.{name}){set};\n",
        declared.join(", ")
    )
}

fn option(option: &Parameter) -> String {
    // Callers can name arguments in C#, so the names that version 0.1 used must stay.
    let argument = match option.name {
        "autopilot" => "seconds",
        "by" => "doer",
        "facing" => "direction",
        "scale" => "times",
        "to" => "actor",
        name => name,
    };
    let ((declared, set), name) = (parameter(option, argument, false), pascal_case(option.name));
    format!(
        "        /// <summary>{}</summary>\n        public Command {name}({declared}) => {set};\n",
        xml(&summary(option.doc))
    )
}

/// Its declaration, and the call that sets its field.
fn parameter(parameter: &Parameter, name: &str, by_performance: bool) -> (String, String) {
    let (ty, value) = match parameter.ty {
        ArgumentType::Which if by_performance => {
            return (
                "ulong performance".into(),
                "With(Field.Performance, Value.FromInteger(performance))".into(),
            );
        }
        ArgumentType::Bool => ("bool", "$"),
        ArgumentType::U32 => ("uint", "Value.FromInteger($)"),
        ArgumentType::F32 => ("float", "$"),
        ArgumentType::F64 => ("double", "$"),
        ArgumentType::Name | ArgumentType::Which => ("string", "$"),
        ArgumentType::Point => ("Point", "$"),
        ArgumentType::Value => ("Value", "$"),
        ArgumentType::Gait => ("Gait", "$.ToString().ToLowerInvariant()"),
        ArgumentType::Who => ("Who", "$.Value"),
        ArgumentType::Target => ("Target", "$.Value"),
        ArgumentType::Targets => {
            ("Target[]", "Value.List(System.Array.ConvertAll($, it => it.Value))")
        }
        ArgumentType::Cast | ArgumentType::Data => {
            panic!("`{name}` needs a method of its own in Command.cs")
        }
    };
    // These two are keywords in C#.
    let name = match name {
        "object" => "thing",
        "var" => "variable",
        name => name,
    };
    (
        format!("{ty} {name}"),
        format!("With(Field.{}, {})", pascal_case(parameter.name), value.replace('$', name)),
    )
}
