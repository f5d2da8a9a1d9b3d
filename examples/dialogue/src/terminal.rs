//! Plays the inn in a terminal. Time passes at once, and stands still while the player chooses.

use std::fs;
use std::io::{BufRead, Write};
use std::path::Path;

use crate::{Inn, Result};

const DT: f64 = 1.0 / 30.0;
/// Time for the innkeeper to sit down, or to go back to her ledger.
const SETTLING_TICKS: usize = 90;

/// Plays until `quit`, or until the input ends. `save` and `load` use the file `save`.
pub fn play(input: impl BufRead, mut output: impl Write, save: &Path) -> Result<()> {
    let (mut inn, mut input) = (Inn::new()?, input.lines());
    writeln!(output, "Rain drives you into the Eel and Lantern. Mara sits over her ledger.")?;
    run(&mut inn, &mut output)?;
    inn.talk();
    loop {
        run(&mut inn, &mut output)?;
        writeln!(output)?;
        for (choice, number) in inn.choices().iter().zip(1..) {
            writeln!(output, "  {number}. {choice}")?;
        }
        write!(
            output,
            "{}, save, load or quit> ",
            if inn.is_talking() { "a number" } else { "talk" }
        )?;
        output.flush()?;
        let line = input.next().transpose()?;
        writeln!(output)?;
        let reply = match line.as_deref().map(str::trim) {
            None | Some("quit") => return Ok(()),
            Some(word) => obey(&mut inn, word, save),
        };
        match reply {
            Ok(None) => {}
            Ok(Some(reply)) => writeln!(output, "{reply}")?,
            Err(error) => writeln!(output, "That did not work: {error}.")?,
        }
    }
}

fn obey(inn: &mut Inn, word: &str, save: &Path) -> Result<Option<&'static str>> {
    match word {
        "save" => {
            drama_princess::files::write(save, &inn.save()?)?;
            return Ok(Some("Saved."));
        }
        "load" => {
            *inn = Inn::load(&fs::read(save)?)?;
            return Ok(Some("Loaded."));
        }
        "talk" => inn.talk(),
        _ => {
            let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            inn.choose(index.ok_or("there is no such choice")?)?;
        }
    }
    Ok(None)
}

/// Ticks until the player has a choice, or the inn has been quiet for a while.
fn run(inn: &mut Inn, output: &mut impl Write) -> Result<()> {
    let mut quiet_ticks = 0;
    while inn.choices().is_empty() && quiet_ticks < SETTLING_TICKS {
        inn.tick(DT)?.iter().try_for_each(|line| writeln!(output, "{line}"))?;
        quiet_ticks = if inn.is_talking() { 0 } else { quiet_ticks + 1 };
    }
    Ok(())
}
