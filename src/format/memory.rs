//! The keys of a deed, of a speech, and of what a kind `watches`.

use super::shape::Keys;
use super::shape::Shape::{self, *};
use super::units::*;
use crate::base::limits;

const SOME_SECONDS: Shape = Number(0.001..=limits::SECONDS);

pub(super) const DEED: Keys = keys! {
    /// How far from the doer it is witnessed, in metres. A witness must also see the doer.
    radius: METRES,
    /// What it adds to a witness's Affection for the doer. Hearsay adds half.
    opinion: FEELING,
    /// How good it is as news. This fades to 0 over `lasts`.
    interest: SHARE,
    /// The seconds from the deed until it is forgotten.
    lasts: SOME_SECONDS,
    /// A Condition for who can witness it. In it, `object` is the doer.
    when: CONDITION,
    /// What `gossip` says of it. {doer} and {target} are filled in.
    tell: Name,
    /// What the doer says of it, in place of `tell`.
    doer_tells: Name,
    /// What the target says of it, in place of `tell`.
    target_tells: Name,
    /// An id for translating `tell`. The other two add `.doer` and `.target` to it.
    line: Name,
    ..WAS
};

pub(super) const SPEECH: Keys = keys! {
    /// The lines that the step `speak` chooses among.
    lines (required): List(&Table(LINE)),
    ..WAS
};

const LINE: Keys = keys! {
    /// What is said. {actor}, {object} and any {expression} are filled in.
    text (required): Name,
    /// An id for translation. Saves know the line by it, or else by its text.
    line: Name,
    /// It can be said only if this Condition is true. In it, `object` is the one addressed.
    when: CONDITION,
    /// The highest wins. By default it is the number of terms that `and` joins in `when`.
    priority: NUMBER,
    /// Each speaker says it only once.
    once: Boolean,
    /// For how long a speaker does not say it again: seconds, or [least, most].
    cooldown: ANY_DURATION,
    /// Its `once` or `cooldown` also holds for every actor within 50 m of the speaker.
    shared: Boolean,
    /// The speech with which the one addressed replies.
    reply: Name,
    ..LASTING
};

pub(super) const WATCH: Keys = keys! {
    /// The seconds in which awareness goes from 0 to 1 at arm's length. At the edge of `sight` it takes three times as long.
    rise: SOME_SECONDS,
    /// The seconds in which it goes from 1 to 0 while the object is unseen.
    fall: SOME_SECONDS,
    /// A Condition for which of that kind it heeds. In it, `object` is that one. The others count as unseen.
    when: CONDITION,
};
