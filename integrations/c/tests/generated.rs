//! The header and the C# enums are what the source generates, and no declaration has ever left the header.
//!
//! With `DRAMA_GENERATE` set, the files are written instead of compared.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn header() -> String {
    let config = cbindgen::Config::from_file(path("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(path("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

fn assert_current(file: &str, generated: &str) {
    if env::var_os("DRAMA_GENERATE").is_some() {
        fs::write(path(file), generated).unwrap();
    }
    let is_current = fs::read_to_string(path(file)).unwrap() == generated;
    assert!(is_current, "{file} is out of date: run `integrations/c/test.sh --generate`");
}

#[test]
fn the_header_is_current() {
    assert_current("include/drama_princess.h", &header());
}

fn capitalised(word: &str) -> String {
    format!("{}{}", &word[..1], word[1..].to_lowercase())
}

#[test]
fn the_csharp_enums_are_current() {
    let header = header();
    let mut csharp = String::from(
        "// Generated from the Rust source by `integrations/c/test.sh --generate`.\n\n\
         namespace DramaPrincess\n{\n",
    );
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
                (Some(comment), _) => format!("        /// <summary>{comment}</summary>\n"),
                (None, Some((constant, number))) => {
                    let words: String = constant.split('_').skip(1).map(capitalised).collect();
                    format!("        {} = {number}\n", &words[c_name.len()..])
                }
                (None, None) => panic!("`{line}` is neither a comment nor a constant"),
            };
        }
        csharp += "    }\n\n";
    }
    assert_current("csharp/DramaPrincess/Enums.cs", &format!("{}\n}}\n", csharp.trim_end()));
}

/// Each constant, struct, typedef and function on a line of its own.
fn declarations(header: &str) -> Vec<String> {
    let (mut found, mut words, mut is_in_struct) = (Vec::new(), Vec::new(), false);
    for line in header.lines().map(str::trim) {
        if line.starts_with("DRAMA_") {
            found.push(line.to_owned());
        } else if line.starts_with("//") || line.starts_with('#') || line.is_empty() {
            continue;
        } else if !words.is_empty() || line.starts_with("typedef") || line.contains("drama_") {
            words.push(line);
            is_in_struct = (is_in_struct || line.ends_with('{')) && !line.starts_with('}');
            if line.ends_with(';') && !is_in_struct {
                found.push(std::mem::take(&mut words).join(" "));
            }
        }
    }
    found
}

#[test]
fn nothing_that_was_promised_has_changed() {
    let (declared, promised) = (declarations(&header()), include_str!("promised.txt"));
    let broken: Vec<_> =
        promised.lines().filter(|line| !declared.iter().any(|own| own == line)).collect();
    assert!(broken.is_empty(), "programs rely on these: {broken:#?}");
    assert_current("tests/promised.txt", &(declared.join("\n") + "\n"));
}
