//! The tutorial, followed to the letter in an empty folder. `.ci/package` builds and runs its last step.

use tempfile::tempdir;

use super::support::{blocks, read};
use crate::files::drama::Desk;
use crate::files::support::write;

#[test]
fn the_tutorial_prints_what_it_says() {
    let (desk, page) = (Desk(tempdir().unwrap()), read("docs/tutorial.md"));
    let (mut printed, mut shown) = (String::new(), 0);
    for (prose, label, text) in blocks(&page) {
        match label {
            "sh" => {
                for line in text.lines() {
                    let run = desk.drama(line.strip_prefix("drama ").unwrap());
                    assert_eq!(run.code, 0, "{line}: {}", run.err);
                    printed = run.err + &run.out;
                }
            }
            "text" => {
                for piece in text.split(['\n', '…']) {
                    assert!(printed.contains(piece), "no `{piece}` in\n{printed}");
                }
                shown += 1;
            }
            "console" => {}
            // The file's name is the last code before its text.
            _ => drop(write(desk.0.path(), prose.rsplit('`').nth(1).unwrap(), text)),
        }
    }
    assert!(shown >= 5);
    let storm = desk.drama("run village --for 25 --commands orders.jsonl").out;
    let (before, after) = storm.split_once("A Shock").unwrap();
    assert!(!before.contains("cowers") && after.contains("cowers"), "{storm}");
    assert_eq!(desk.drama("check village --strict").code, 0);
}
