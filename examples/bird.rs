//! A small text game: feed the bird, and hear it sing. One tick is one turn. The places, the verbs and
//! all of the narration come from `behaviours/bird`.

use std::io::{self, BufRead, Write};

use drama_princess::{Command, EventKind, Library, Object, Stage};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/behaviours/bird");
const PLAYER: &str = "hiker";

/// Something that the player can type, and the order that it gives. Waiting gives none.
type Verb = (String, Option<Command>);

/// The places that are one link away.
fn exits(stage: &Stage) -> Result<Vec<Object<'_>>> {
    let here = stage.object(PLAYER)?.position();
    let is_linked =
        |there| stage.links().any(|ends| ends == [here, there] || ends == [there, here]);
    Ok(stage.objects().filter(|it| it.is("place") && is_linked(it.position())).collect())
}

fn verbs(stage: &Stage) -> Result<Vec<Verb>> {
    let mut verbs = Vec::new();
    for place in exits(stage)? {
        let walk = Command::perform(PLAYER, "walk").object(place.id());
        verbs.push((format!("go {}", place.name()), Some(walk)));
    }
    for choice in stage.menu(PLAYER)? {
        let Some(object) = choice.object else { continue };
        let words = format!("{} {}", choice.label, stage.object(object)?.name());
        verbs.push((words, Some(Command::choose(PLAYER, choice.behaviour).object(object))));
    }
    verbs.push(("look".into(), Some(Command::perform(PLAYER, "look"))));
    verbs.push(("wait".into(), None));
    Ok(verbs)
}

fn take_turn(stage: &mut Stage, order: Option<Command>, output: &mut impl Write) -> Result<()> {
    order.into_iter().for_each(|order| stage.send(order));
    stage.tick(1.0)?;
    for event in stage.events() {
        match &event.kind {
            EventKind::Narration { text, .. } => writeln!(output, "{text}")?,
            EventKind::Rejected { reason, .. } => writeln!(output, "({reason})")?,
            _ => {}
        }
    }
    Ok(())
}

fn play(input: impl BufRead, output: &mut impl Write) -> Result<()> {
    let mut stage = Stage::new(&Library::from_files(WORLD)?, 0)?;
    stage.send(Command::avatar(PLAYER));
    take_turn(&mut stage, Some(Command::perform(PLAYER, "look")), output)?;
    let mut lines = input.lines();
    loop {
        let verbs = verbs(&stage)?;
        let words: Vec<_> = verbs.iter().map(|(words, _)| words.as_str()).collect();
        write!(output, "\n[{}, quit]\n> ", words.join(", "))?;
        output.flush()?;
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        let typed = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let typed = if typed.is_empty() { "wait" } else { &typed };
        match verbs.into_iter().find(|(words, _)| words == typed) {
            Some((_, order)) => take_turn(&mut stage, order, output)?,
            None if typed == "quit" => return Ok(()),
            None => writeln!(output, "You cannot \"{typed}\" here.")?,
        }
    }
}

fn main() -> Result<()> {
    play(io::stdin().lock(), &mut io::stdout().lock())
}

#[cfg(test)]
mod tests {
    fn transcript(input: &str) -> String {
        let mut output = Vec::new();
        super::play(input.as_bytes(), &mut output).unwrap();
        String::from_utf8(output).unwrap()
    }

    #[track_caller]
    fn assert_in_order(told: &str, phrases: &[&str]) {
        let mut rest = told;
        for words in phrases {
            rest = rest.split_once(words).unwrap_or_else(|| panic!("no `{words}` in {told}")).1;
        }
        assert!(!told.contains("cannot"), "{told}");
    }

    #[test]
    fn a_bird_that_has_eaten_from_the_feeder_goes_to_sing() {
        let (up, wait) = ("go creek\ngo ridge\ngo station\n", "wait\n".repeat(12));
        let down = "go ridge\ngo meadow\ngo clearing\n";
        let watch = wait.repeat(4);
        let told = transcript(&format!(
            "go clearing\n{up}take seed\n{down}fill feeder\n{watch}{up}{wait}"
        ));
        assert_in_order(&told, &["You fill", "eats its fill", "well fed", "and sings"]);
    }

    #[test]
    fn a_player_who_waits_with_the_ranger_sees_the_bird_come_sing_and_leave() {
        let walk = "go clearing\ngo creek\ngo ridge\ngo station\ngreet ranger\n";
        let told = transcript(&(walk.to_owned() + &"\n".repeat(20)));
        assert_in_order(&told, &["ranger nods", "plump brown bird", "and sings", "flits off"]);
    }

    #[test]
    fn what_is_not_on_offer_is_refused_and_quit_ends_the_game() {
        let told = transcript("go station\n  Take   CRUST \nquit\ngo clearing\n");
        assert!(told.contains("[go clearing, take crust, look, wait, quit]"), "{told}");
        assert!(told.contains("You cannot \"go station\" here."), "{told}");
        assert!(told.contains("You pick up the crust.") && told.contains("drop crust"), "{told}");
        assert!(!told.contains("at the clearing"), "{told}");
    }
}
