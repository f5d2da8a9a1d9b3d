//! The npm package's types of Commands and Events, which are written from their declarations.

use std::collections::BTreeMap;
use std::fs;

use drama_princess::reflect::{
    ArgumentType, COMMANDS, CommandInfo, DataType, EVENTS, FieldInfo, InJson, OPTIONS, Parameter,
};

use super::support::root;

const FILE: &str = "integrations/web/js/messages.ts";
const WRITE: &str = "cargo test --test it write_the_typescript -- --ignored";

/// Rustdoc's links lead nowhere in an editor, so only their texts are kept.
fn comment(doc: &str, indent: &str) -> String {
    let prose = doc.split("```").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    let mut pieces = prose.split("](");
    let first = pieces.next().unwrap().to_owned();
    let prose = pieces.fold(first, |text, piece| text + "]" + piece.split_once(')').unwrap().1);
    let prose = prose.replace("[`", "`").replace("`]", "`");
    if prose.is_empty() { prose } else { format!("{indent}/** {prose} */\n") }
}

fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn union(members: impl Iterator<Item = String>) -> String {
    members.map(|member| format!("\n  | {member}")).collect()
}

fn parameter(parameter: &Parameter) -> String {
    let ty = match parameter.ty {
        ArgumentType::Bool => "boolean",
        ArgumentType::U32 | ArgumentType::F32 | ArgumentType::F64 => "number",
        ArgumentType::Name | ArgumentType::Who => "string",
        ArgumentType::Point => "Point",
        ArgumentType::Value => "Value",
        ArgumentType::Gait => r#""walk" | "run""#,
        ArgumentType::Target => "Target",
        ArgumentType::Targets => "readonly Target[]",
        ArgumentType::Cast => "Record<string, Target>",
        ArgumentType::Data => "Record<string, Value>",
        ArgumentType::Which => return String::new(),
    };
    let (doc, key) = (comment(parameter.doc, "  "), parameter.json_name);
    match parameter.is_required {
        true => format!("{doc}  {key}: {ty};\n"),
        false => format!("{doc}  {key}?: {ty} | null;\n"),
    }
}

fn command(info: &CommandInfo) -> String {
    let options = OPTIONS.iter().filter(|option| info.options.contains(&option.name));
    let fields: String = info.parameters.iter().chain(options).map(parameter).collect();
    let which = (info.parameters.iter().find(|it| it.ty == ArgumentType::Which))
        .map(|it| format!(" & ({{ {}: string }} | {{ performance: number }})", it.json_name));
    let (doc, name, which) = (comment(info.doc, "  "), info.name, which.unwrap_or_default());
    let ty = pascal_case(name);
    format!("\nexport type {ty}Command = Sent & {{\n{doc}  cmd: \"{name}\";\n{fields}}}{which};\n")
}

/// The enums and structs that Events hold, by name.
#[derive(Default)]
struct Parts(BTreeMap<&'static str, String>);

impl Parts {
    fn words(&mut self, name: &'static str, words: &[&str]) -> String {
        let words = union(words.iter().map(|word| format!("{word:?}")));
        self.0.insert(name, format!("\nexport type {name} ={words};\n"));
        name.to_owned()
    }

    fn ty(&mut self, ty: DataType, parts: &[FieldInfo]) -> String {
        match ty {
            DataType::Bool => "boolean".into(),
            DataType::Integer | DataType::F32 | DataType::F64 => "number".into(),
            DataType::Text | DataType::Object => "string".into(),
            DataType::Point => "Point".into(),
            DataType::Value => "Value".into(),
            DataType::Word(name, words) => self.words(name, words),
            DataType::List(item) => self.ty(*item, parts) + "[]",
            DataType::Named(item) => format!("Record<string, {}>", self.ty(*item, parts)),
            DataType::Record(name) => {
                let body = self.body("", parts);
                self.0.insert(name, format!("\nexport type {name} = {body};\n"));
                name.into()
            }
            DataType::Error(kinds) => {
                format!("{{ error: {}; reason: string }}", self.words("ErrorKind", kinds))
            }
            DataType::Explanation => "Explanation".into(),
        }
    }

    fn body(&mut self, first_lines: &str, fields: &[FieldInfo]) -> String {
        let (mut lines, mut flattened) = (first_lines.to_owned(), String::new());
        for field in fields {
            let (doc, ty) = (comment(field.doc, "  "), self.ty(field.ty, field.parts));
            let or_null = if field.is_optional { " | null" } else { "" };
            match field.json {
                InJson::Key(key) => lines += &format!("{doc}  {key}: {ty}{or_null};\n"),
                InJson::IfSome => lines += &format!("{doc}  {}?: {ty};\n", field.name),
                InJson::Flattened => flattened += &format!(" & {ty}"),
                InJson::Hidden => {}
            }
        }
        format!("{{\n{lines}}}{flattened}")
    }
}

fn typescript() -> String {
    let mut text = format!("// Written from the declarations in src/message by `{WRITE}`.\n");
    text += "import type { Explanation } from \"./explanations.js\";\n";
    text += "import type { Point, Sent, Stamped, Target, Value } from \"./values.js\";\n";

    let names = union(COMMANDS.iter().map(|info| pascal_case(info.name) + "Command"));
    text += &format!("\n/** An instruction from the game. */\nexport type Command ={names};\n");
    let names = union(EVENTS.iter().map(|info| pascal_case(info.name) + "Event"));
    text += &format!("\n/** A report from the world. */\nexport type DramaEvent ={names};\n");
    text.extend(COMMANDS.iter().map(command));

    let mut parts = Parts::default();
    for info in EVENTS {
        let tag = format!("{}  event: \"{}\";\n", comment(info.doc, "  "), info.name);
        let (name, body) = (pascal_case(info.name), parts.body(&tag, info.fields));
        text += &format!("\nexport type {name}Event = Stamped & {body};\n");
    }
    text.extend(parts.0.into_values());
    text
}

#[test]
fn the_typescript_types_are_those_of_the_declarations() {
    let stored = fs::read_to_string(root().join(FILE)).unwrap();
    assert!(stored == typescript(), "{FILE} is stale: run `{WRITE}`");
}

#[test]
#[ignore = "it writes the types anew"]
fn write_the_typescript() {
    fs::write(root().join(FILE), typescript()).unwrap();
}
