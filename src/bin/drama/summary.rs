//! Who came to like or dislike whom.

use std::io::{self, Write};

use drama_princess::{Actor, Stage};

use crate::story::{called, listed};

/// The least Affection, and the least change from the start, that is worth telling.
const NOTABLE: f32 = 0.25;
const CHANGED: f32 = 0.1;

/// `start` is the same Stage before its first tick.
pub fn feelings(start: &Stage, end: &Stage, out: &mut impl Write) -> io::Result<()> {
    let lines: Vec<String> = end.actors().filter_map(|actor| changes(start, end, actor)).collect();
    if lines.is_empty() {
        return writeln!(
            out,
            "\nNobody has come to like or dislike anyone yet. That takes some minutes: try `--for 600`."
        );
    }
    writeln!(out, "\nWho came to like or dislike whom (Affection, from -1 to 1):")?;
    lines.iter().try_for_each(|line| writeln!(out, "  {line}"))
}

fn changes(start: &Stage, end: &Stage, actor: Actor) -> Option<String> {
    let (mut liked, mut disliked, mut cooled) = (Vec::new(), Vec::new(), Vec::new());
    let mut feelings: Vec<_> =
        actor.feelings().filter(|(other, _)| end.actor(*other).is_ok()).collect();
    feelings.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    for (other, now) in feelings {
        let before =
            start.actor(actor.id()).ok().and_then(|actor| actor.affection(other)).unwrap_or(0.0);
        let list = match now {
            _ if (now - before).abs() < CHANGED => continue,
            _ if now >= NOTABLE && now > before => &mut liked,
            _ if now <= -NOTABLE && now < before => &mut disliked,
            _ if before.abs() >= NOTABLE => &mut cooled,
            _ => continue,
        };
        let was = if before == 0.0 { String::new() } else { format!(", from {before:.2}") };
        list.push(format!("{} ({now:.2}{was})", called(end, other)));
    }
    let clauses = [
        ("came to like", liked),
        ("came to dislike", disliked),
        ("feels less strongly about", cooled),
    ];
    let clauses: Vec<_> = clauses
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(verb, list)| format!("{verb} {}", listed(list)))
        .collect();
    (!clauses.is_empty()).then(|| format!("{} {}.", called(end, actor.id()), clauses.join("; ")))
}
