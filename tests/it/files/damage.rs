//! Seeded damage to sound files: whatever comes of it is refused with a line, or runs.

use std::panic::catch_unwind;

use drama_princess::{Command, Library, Stage};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::support::FAIR;
use crate::support::Story;

const NUMBERS: [&str; 10] = ["0", "-1", "1", "0.5", "1e-30", "1e6", "-1e6", "1e9", "1e308", "64"];
const SCRAPS: [&str; 16] =
    ["[", "]", "{", "}", "\"", "'", "'''", ",", "=", ".", "\n", "\\", "é", "\0", "nan", "[]"];

/// `DRAMA_DAMAGE=100000 cargo test damage` searches further.
fn rounds(usual: u64) -> u64 {
    std::env::var("DRAMA_DAMAGE").map_or(usual, |count| count.parse().unwrap())
}

/// Words, numbers and single signs, which join to the text again.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
    let tokens = text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    tokens.map(|token| str::from_utf8(token).unwrap()).collect()
}

/// Most changes keep the syntax whole, so that they reach the checks and the Stage.
fn damaged(text: &str, seed: u64) -> String {
    let mut random = Pcg32::new(seed, 1);
    let mut below = |count: usize| random.next_u32() as usize % count;
    let mut tokens = tokens(text);
    let places = |wanted: fn(&str) -> bool| -> Vec<usize> {
        (0..tokens.len()).filter(|at| wanted(tokens[*at])).collect()
    };
    // A million actors are allowed, and would only be slow.
    let mut numbers = places(|token| token.parse::<f64>().is_ok());
    numbers.retain(|at| tokens[at.saturating_sub(4)] != "count");
    let words = places(|token| token.starts_with(char::is_alphabetic));
    for _ in 0..=below(3) {
        let (anywhere, other) = (below(tokens.len()), below(tokens.len()));
        match below(10) {
            0 => tokens[anywhere] = "",
            1 => tokens[anywhere] = SCRAPS[below(SCRAPS.len())],
            2 => tokens.swap(anywhere, other),
            3 | 4 => tokens[words[below(words.len())]] = tokens[words[below(words.len())]],
            _ => tokens[numbers[below(numbers.len())]] = NUMBERS[below(NUMBERS.len())],
        }
    }
    tokens.concat()
}

/// Says whether it ran.
fn refuse_or_run(world: &str) -> bool {
    match Library::from_text(world).and_then(|library| Stage::new(&library, 0)) {
        Ok(stage) => {
            let mut story = Story::of(stage);
            story.rate = 10.0;
            story.run(3.0).send(Command::shock("bang", "stall")).run(1.0);
            story.send(Command::perform("ada", "shake_hands").object("bea")).run(2.0);
            story.send(Command::play_cutscene("parade").cast("second", "bea")).run(1.0);
            story.send(Command::skip_cutscene("parade")).run(0.5);
            true
        }
        Err(error) => {
            let lines = 1..=world.lines().count() + 1;
            assert!(error.problems().iter().all(|p| lines.contains(&p.line().unwrap())), "{error}");
            assert!(error.to_string().starts_with("world.toml:"));
            false
        }
    }
}

#[test]
fn a_damaged_world_is_refused_with_a_line_or_runs() {
    let rounds = rounds(300);
    let ran = (0..rounds).filter(|seed| {
        let world = damaged(FAIR, *seed);
        catch_unwind(|| refuse_or_run(&world)).unwrap_or_else(|_| panic!("seed {seed}:\n{world}"))
    });
    let ran = ran.count() as u64;
    assert!(rounds / 10 < ran && ran < rounds * 9 / 10, "{ran} of {rounds} ran");
}

#[test]
fn a_world_cut_off_anywhere_is_refused_with_a_line_or_runs() {
    let ran = (0..FAIR.len()).step_by(13).filter(|end| refuse_or_run(&FAIR[..*end])).count();
    assert!(ran < FAIR.len() / 26);
}

#[test]
#[cfg(feature = "cli")]
fn damaged_commands_are_refused_with_a_line_or_run() {
    use super::drama::Desk;
    use super::support::FAIR_COMMANDS;

    let (desk, mut codes) = (Desk::new(FAIR), [0; 2]);
    for seed in 0..rounds(3000) / 100 {
        let commands = damaged(FAIR_COMMANDS, seed);
        let run = desk.with_commands(&commands, "--json --rate 5 --for 23");
        match run.code {
            0 => assert_eq!(run.events().last().unwrap()["event"], "end"),
            1 => assert!(run.err.starts_with("error: commands.jsonl:"), "{}", run.err),
            _ => panic!("seed {seed}: {}\n{commands}", run.err),
        }
        codes[run.code as usize] += 1;
    }
    assert!(codes[0] > 0 && codes[1] > 0, "{codes:?}");
}
