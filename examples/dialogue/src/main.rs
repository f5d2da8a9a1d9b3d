//! Plays the story in a terminal. The argument, if any, is the file to save to.

use std::path::PathBuf;
use std::{env, io};

fn main() -> dialogue::Result<()> {
    let save = PathBuf::from(env::args_os().nth(1).unwrap_or("inn.save".into()));
    dialogue::terminal::play(io::stdin().lock(), io::stdout().lock(), &save)
}
