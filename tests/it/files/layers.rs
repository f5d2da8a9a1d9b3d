//! Each folder of `src/` stands only on those before it.

use super::support::{files, root};

const LAYERS: &[&str] = &[
    "base",
    "expr",
    "navigation",
    "content",
    "encoding",
    "message",
    "state",
    "feelings",
    "memory",
    "view",
    "game",
    "evaluate",
    "sense",
    "motion",
    "decide",
    "format",
    "reader",
    "runner",
    "compile",
    "scheduler",
    "handlers",
    "reflex",
    "storage",
    "stage",
    "json",
    "story",
    "report",
];

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The first name of each path that follows `prefix`, alone or in braces.
fn heads<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut heads = Vec::new();
    for (at, _) in code.match_indices(prefix) {
        let (rest, mut depth) = (&code[at + prefix.len()..], 0);
        heads.push(first_word(rest));
        for (at, sign) in rest.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (0, _) => break,
                (1, '{' | ',') => heads.push(first_word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    heads.retain(|head| !head.is_empty());
    heads
}

#[test]
fn paths_are_found_alone_and_in_braces() {
    let code = "use crate::a::{X, Y};\nuse crate::{b::{Z, W},\n c,\n};\ncrate::d::f(x, y)";
    assert_eq!(heads(code, "crate::"), ["a", "b", "c", "d"]);
}

#[test]
fn each_folder_imports_only_earlier_layers() {
    let mut faults = Vec::new();
    for (path, text) in files("src", "rs") {
        let path = path.strip_prefix(root().join("src")).unwrap();
        let folders: Vec<_> = path.parent().unwrap().iter().collect();
        let Some(folder) = folders.first().filter(|folder| **folder != "bin") else { continue };
        let layer = LAYERS.iter().position(|layer| layer == folder);
        let layer = layer.unwrap_or_else(|| panic!("{folder:?} has no place in LAYERS"));
        // Comments may link to anything.
        let code: String = text.lines().filter_map(|line| line.split("//").next()).collect();
        let to_root = "super::".repeat(folders.len() + usize::from(!path.ends_with("mod.rs")));
        let mut climbed = heads(&code, &to_root);
        climbed.retain(|head| LAYERS.contains(head));
        let mut used = [heads(&code, "crate::"), climbed].concat();
        used.retain(|head| !LAYERS[..=layer].contains(head));
        faults.extend(used.iter().map(|head| format!("{} uses {head}", path.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
