//! No message makes either end panic. `DRAMA_MUTATIONS=100000` tries more of them.

use drama_princess::{Command, Error, ErrorKind, Replica};
use xxhash_rust::xxh3::xxh3_64;

use crate::alone::Authority;
use crate::link::Dice;
use crate::scene::{WORLDS, stage};

fn mutations() -> usize {
    std::env::var("DRAMA_MUTATIONS").map_or(400, |count| count.parse().unwrap())
}

fn sealed(what: &str, contents: &[u8]) -> Vec<u8> {
    let checksum = xxh3_64(contents) ^ xxh3_64(what.as_bytes());
    [contents, &checksum.to_le_bytes()[..3]].concat()
}

fn alter(bytes: &mut [u8], dice: &mut Dice) {
    for _ in 0..=dice.below(3) {
        let byte = &mut bytes[dice.below(bytes.len())];
        *byte = [*byte ^ 1 << dice.below(8), byte.wrapping_add(1), 0, 0xff, dice.below(20) as u8]
            [dice.below(5)];
    }
}

/// Other contents, with the checksum that suits them.
fn mutated(what: &str, message: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut contents = message[..message.len() - 3].to_vec();
    assert_eq!(sealed(what, &contents), message);
    if dice.below(4) == 0 {
        // As a number, it is far larger than it was.
        let place = dice.below(contents.len());
        contents.splice(place..place, vec![0xff; 1 + dice.below(9)]);
    } else {
        alter(&mut contents, dice);
    }
    sealed(what, &contents)
}

/// Plays what there is, and reads what a game would draw.
fn watch(replica: &mut Replica) -> Result<(), Error> {
    for _ in 0..200 {
        if !replica.tick()? {
            break;
        }
        for actor in replica.stage().actors() {
            let numbers = [actor.position(), actor.facing(), actor.gaze().direction];
            assert!(numbers.as_flattened().iter().all(|number| number.is_finite()), "{actor:?}");
            let _ = (
                actor.goal(),
                actor.clip(),
                actor.carried(),
                actor.hand_in_hand(),
                actor.partner(),
            );
        }
    }
    Ok(())
}

#[test]
fn a_message_that_is_cut_short_altered_or_of_another_kind_is_an_error() {
    let mut authority = Authority::of(stage("squirrel"));
    authority.stage.send(Command::avatar("hazel").player(0));
    let (welcome, mut replica) = (authority.broadcast.welcome(), authority.join());
    let (update, request) = (authority.update_after(30), replica.request(&Command::menu("hazel")));
    let messages = [welcome, update, request];
    let mut read = |kind: usize, bytes: &[u8]| match kind {
        0 => Replica::join(authority.stage.library(), None, bytes).map(drop),
        1 => replica.receive(bytes),
        _ => authority.broadcast.admit(&authority.stage, 0, bytes).map(drop),
    };
    for (kind, message) in messages.iter().enumerate() {
        let cut = (0..message.len()).map(|length| message[..length].to_vec());
        let altered = (0..message.len()).map(|place| {
            let mut bytes = message.clone();
            bytes[place] ^= 0x10;
            bytes
        });
        for bytes in cut.chain(altered).chain([messages[[1, 2, 1][kind]].clone()]) {
            assert_eq!(read(kind, &bytes).unwrap_err().kind(), ErrorKind::Damaged);
        }
        read(kind, message).unwrap();
    }
    assert_eq!(replica.buffered(), 30);
}

#[test]
fn a_forged_update_is_an_error_or_is_played() {
    for (world, _) in WORLDS {
        let (mut authority, mut dice) = (Authority::of(stage(world)), Dice::new(3));
        let mut verdicts = [0; 2];
        for _ in 0..mutations() / 20 {
            let welcome = authority.broadcast.welcome();
            let [first, second] = [90, 30].map(|ticks| authority.update_after(ticks));
            for _ in 0..20 {
                let mut replica = Replica::join(authority.stage.library(), None, &welcome).unwrap();
                let forged = replica.receive(&mutated("update", &first, &mut dice));
                let played = forged.and_then(|()| watch(&mut replica));
                verdicts[usize::from(played.is_ok())] += 1;
                replica.receive(&second).and_then(|()| watch(&mut replica)).ok();
            }
        }
        assert!(verdicts.iter().all(|count| *count > 20), "{verdicts:?}");
    }
}

#[test]
fn a_forged_welcome_is_an_error_or_is_played() {
    for (world, _) in WORLDS {
        let (mut authority, mut dice) = (Authority::of(stage(world)), Dice::new(4));
        authority.update_after(900);
        let (welcome, update) = (authority.broadcast.welcome(), authority.update_after(60));
        // The save inside has a checksum of its own.
        let start = welcome.windows(8).position(|bytes| bytes == b"DRAMASAV").unwrap();
        let checksum = |bytes: &[u8], end: usize| xxh3_64(&bytes[start..end]).to_le_bytes();
        let end = (start..welcome.len())
            .rfind(|end| welcome[*end..].starts_with(&checksum(&welcome, *end)))
            .unwrap();
        let mut verdicts = [0; 2];
        for _ in 0..mutations() {
            let mut contents = welcome[..welcome.len() - 3].to_vec();
            alter(&mut contents, &mut dice);
            let inner = checksum(&contents, end);
            contents[end..end + 8].copy_from_slice(&inner);
            let joined =
                Replica::join(authority.stage.library(), None, &sealed("welcome", &contents));
            let played =
                joined.and_then(|mut it| it.receive(&update).and_then(|()| watch(&mut it)));
            verdicts[usize::from(played.is_ok())] += 1;
        }
        assert!(verdicts.iter().all(|count| *count > 20), "{verdicts:?}");
    }
}

#[test]
fn a_forged_request_is_an_error_or_concerns_only_the_avatar() {
    let (mut authority, mut dice) = (Authority::of(stage("garden")), Dice::new(5));
    authority.stage.send(Command::avatar("ada").player(0));
    authority.run(1);
    let (mut replica, ada) = (authority.join(), authority.stage.find("ada").unwrap());
    let requests = [
        Command::go_to(ada, [1.0, 0.0, 2.0]).facing([1.0, 0.0, 0.0]),
        Command::follow_input(ada, [1.0, 0.0, 0.5]).with_id(7),
        Command::choose("ada", "hug").object("ben"),
        Command::accept(ada),
    ]
    .map(|command| replica.request(&command));
    let mut admitted = 0;
    for round in 0..5 * mutations() {
        let forged = mutated("request", &requests[round % 4], &mut dice);
        let Ok(command) = authority.broadcast.admit(&authority.stage, 0, &forged) else { continue };
        admitted += 1;
        authority.stage.send(command);
        replica.receive(&authority.update_after(1)).unwrap();
        watch(&mut replica).unwrap();
        for other in authority.stage.actors().filter(|actor| actor.id() != ada) {
            assert!(
                other.goal().is_none_or(|goal| goal.source != drama_princess::Source::Override)
            );
        }
    }
    assert!(admitted > 100, "{admitted}");
}

#[test]
fn a_request_too_long_to_be_honest_is_refused() {
    let mut authority = Authority::of(stage("garden"));
    authority.stage.send(Command::avatar("ada").player(0));
    authority.run(1);
    let request = authority.join().request(&Command::choose("ada", "hug".repeat(1000)));
    assert_eq!(
        authority.broadcast.admit(&authority.stage, 0, &request).unwrap_err().kind(),
        ErrorKind::Limit
    );
}
