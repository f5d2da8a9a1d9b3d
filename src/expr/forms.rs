//! How each function and finder is written, and what to say when it is written otherwise.

use super::mistake::Mistake;
use crate::base::closest;

const FUNCTIONS: [&str; 21] = [
    "if(test, a, b)",
    "clock(NAME)",
    "speed(WHO)",
    "carrying(WHO, KIND)",
    "has(x)",
    "min(a, b, …)",
    "max(a, b, …)",
    "abs(a)",
    "floor(a)",
    "clamp(a, least, most)",
    "outcome()",
    "answer()",
    "distance(WHO, WHO)",
    "affection(WHO, WHO)",
    "doing(WHO, NAME)",
    "playing(WHO, CLIP)",
    "is(WHO, KIND)",
    "near(KIND, metres)",
    "sees(WHO)",
    "name(WHO)",
    "position(WHO)",
];

/// These stand where an object's name can.
const FINDERS: [&str; 4] = ["nearest(KIND)", "carried(WHO)", "part(WHO, PART)", "tap()"];

/// What comes before the bracket.
fn name(call: &str) -> &str {
    call.split_once('(').map_or("", |(name, _)| name)
}

pub(super) fn is_finder(word: &str) -> bool {
    FINDERS.iter().any(|form| name(form) == word)
}

/// A function that is not built in takes any number of arguments.
pub(super) fn check_count(function: &str, given: usize) -> Result<(), Mistake> {
    let Some(form) = FUNCTIONS.iter().chain(&FINDERS).find(|form| name(form) == function) else {
        return Ok(());
    };
    let shown = form.matches(',').count() + usize::from(!form.ends_with("()"));
    let fits = if form.ends_with("…)") { given >= shown - 1 } else { given == shown };
    if fits {
        return Ok(());
    }
    let plural = if given == 1 { "" } else { "s" };
    Err(format!("`{function}` is written `{form}`, not with {given} argument{plural}").into())
}

pub(super) fn unknown_function(word: &str) -> Mistake {
    Mistake::unknown("function", word, FUNCTIONS.map(name))
}

pub(super) fn unknown_finder(word: &str) -> Mistake {
    let all = FINDERS.join("`, `");
    Mistake::from(format!("`{word}` does not find an object; the finders are `{all}`"))
        .suggesting(closest(word, FINDERS.map(name)))
}

/// `call` is the finder with its arguments, as the author wrote it.
pub(super) fn finder_as_value(call: &str) -> Mistake {
    let finder = name(call).trim_end();
    let value = if finder == "tap" { "position" } else { "name" };
    let mut message = format!(
        "`{call}` is a finder, not a value: `{value}({call})` is one, and `has({value}({call}))` tests whether it finds anything"
    );
    if finder == "carried" {
        message += "; `carrying(WHO, KIND)` tests for one kind";
    }
    message.into()
}

/// For `OWNER.VARIABLE`, if the owner is a finder.
pub(super) fn variable_of_finder(owner: &str, variable: &str) -> Option<Mistake> {
    is_finder(name(owner).trim_end()).then(|| {
        format!(
            "a finder's variables cannot be read or set: give a Task or a `do` step `object = \"{owner}\"`, and write `object.{variable}` there"
        )
        .into()
    })
}
