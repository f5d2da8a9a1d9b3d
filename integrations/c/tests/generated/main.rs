//! The header, the generated C# and the tests' stored bake are what the source generates, and no declaration has
//! ever left the header.
//!
//! With `DRAMA_GENERATE` set, the files are written instead of compared.

mod csharp;
mod header;
mod text;

use std::path::{Path, PathBuf};
use std::{env, fs};

fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn header() -> String {
    header::generate(Path::new(env!("CARGO_MANIFEST_DIR")))
}

fn assert_current(file: &str, generated: impl AsRef<[u8]>) {
    if env::var_os("DRAMA_GENERATE").is_some() {
        fs::write(path(file), &generated).unwrap();
    }
    let is_current = fs::read(path(file)).unwrap() == generated.as_ref();
    assert!(is_current, "{file} is out of date: run `integrations/c/test.sh --generate`");
}

#[test]
fn the_header_is_current() {
    assert_current("include/drama_princess.h", header());
}

#[test]
fn the_comments_name_only_functions_that_exist() {
    let header = header();
    let quoted = header.split('`').skip(1).step_by(2);
    for name in quoted.filter(|name| name.starts_with("drama_") && !name.ends_with('_')) {
        assert!(header.contains(&format!("{name}(")), "the header has no function `{name}`");
    }
}

#[test]
fn the_csharp_is_current() {
    assert_current("csharp/DramaPrincess/Enums.cs", csharp::enums(&header()));
    let by_hand = fs::read_to_string(path("csharp/DramaPrincess/Command.cs")).unwrap();
    assert_current("csharp/DramaPrincess/Command.Kinds.cs", csharp::commands(&by_hand));
}

#[test]
fn the_stored_bake_is_current() {
    let library = drama_princess::Library::from_files(path("tests/terrace.toml")).unwrap();
    assert_current("tests/terrace.obj.nav", library.bake(1, |_, _| {}).unwrap());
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
    let (declared, promised) = (declarations(&header()), include_str!("../promised.txt"));
    let broken: Vec<_> =
        promised.lines().filter(|line| !declared.iter().any(|own| own == line)).collect();
    assert!(broken.is_empty(), "programs rely on these: {broken:#?}");
    assert_current("tests/promised.txt", declared.join("\n") + "\n");
}
