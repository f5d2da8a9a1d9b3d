//! Any texts, parted by form feeds, as a world's files. What loads is run.

#![no_main]

use drama_princess::{Library, Stage};
use drama_princess_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|texts: &str| {
    let files = texts.split('\x0c').zip(0..).map(|(text, number)| (format!("{number}.toml"), text));
    match Library::from_texts(files).and_then(|library| Stage::new(&library, 0)) {
        Ok(mut stage) => exercise(&mut stage),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
