//! Builds a cut-scene from values that have the shape of its table in a file.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use drama_princess::{Cutscene, Name, Step, Value};

use crate::fields::{Given, Label};
use crate::ids::stale;
use crate::library::DramaLibrary;
use crate::pointers::{required, text_at};
use crate::stage::{RawStage, enter};
use crate::status::{DramaStatus, Failure, Result, give, guard};
use crate::value::{DramaValue, drama_list};

/// How deep steps can be inside steps. A list from C may contain itself.
const MAX_DEPTH: usize = 64;

/// Adds a cut-scene to a running Stage. The story is not disturbed. Mistakes give `BAD_WORLD`, as in a file.
///
/// The entries are named values, with the keys that a cut-scene has in a file: "tracks", "roles", "cast", "when" and so
/// on. A table, such as "tracks" or a step, is a list of named values. An array is a list of values with no names.
///
/// `name` and the entries are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_stage_add_cutscene(
    stage: RawStage,
    name: *const c_char,
    entries: *const DramaValue,
    count: usize,
) -> DramaStatus {
    guard(|| {
        // SAFETY: the header asks for valid pointers.
        let cutscene = unsafe { read(name, entries, count) }?;
        Ok(enter(stage)?.stage.own()?.add_cutscene(&cutscene)?)
    })
}

/// Makes a copy of a Library with one more cut-scene, which is given as for `drama_stage_add_cutscene`.
///
/// You own `*out`, until `drama_library_free`. `library` is still yours. `name` and the entries are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drama_library_with_cutscene(
    library: Option<&DramaLibrary>,
    name: *const c_char,
    entries: *const DramaValue,
    count: usize,
    out: Option<&mut MaybeUninit<*mut DramaLibrary>>,
) -> DramaStatus {
    give(out, || {
        // SAFETY: the header asks for valid pointers.
        let cutscene = unsafe { read(name, entries, count) }?;
        Ok(DramaLibrary::handle(required(library, "library")?.library.with_cutscene(&cutscene)?))
    })
}

/// # Safety
/// As `text_at` for the name, and as `Given::new` for a list of the entries.
unsafe fn read(name: *const c_char, entries: *const DramaValue, count: usize) -> Result<Cutscene> {
    let (list, no_objects) = (drama_list(0, entries, count), |number| Err(stale(number)));
    // SAFETY: the caller meets this function's safety requirements.
    let (name, table) = unsafe {
        (text_at(name, "name")?, Given::new(&list, Label::Plain("entries"), &no_objects)?)
    };
    table.entries()?.iter().try_fold(Cutscene::new(name), |cutscene, (key, given)| match *key {
        "tracks" => given.entries()?.iter().try_fold(cutscene, |cutscene, (role, track)| {
            Ok(cutscene.track(*role, steps(track, 0)?))
        }),
        "roles" => {
            Ok(given.read::<Vec<Name>>()?.iter().map(Name::as_str).fold(cutscene, Cutscene::role))
        }
        "cast" => given.entries()?.iter().try_fold(cutscene, |cutscene, (role, target)| {
            Ok(cutscene.cast(role, target.read::<Value>()?))
        }),
        _ => Ok(cutscene.with(key, given.read::<Value>()?)),
    })
}

fn steps(list: &Given, depth: usize) -> Result<Vec<Step>> {
    if depth > MAX_DEPTH {
        return Err(invalid(format!("steps can be at most {MAX_DEPTH} deep")));
    }
    list.items()?.iter().map(|table| step(&table.entries()?, depth + 1)).collect()
}

fn step(entries: &[(&str, Given)], depth: usize) -> Result<Step> {
    let (first, _) = entries.first().ok_or_else(|| invalid("a step needs at least one entry"))?;
    let find = |wanted| entries.iter().find(|(key, _)| *key == wanted).map(|(_, given)| given);
    let inner = |key| find(key).map_or(Ok(Vec::new()), |list| steps(list, depth));
    let game = entries.iter().find_map(|(key, _)| key.strip_prefix("game."));
    // The entries replace the values that stand in for them here.
    let (step, used): (_, &[_]) = if find("if").and(find("then")).is_some() {
        (Step::branch("", inner("then")?, inner("else")?), &["then", "else"])
    } else if find("repeat").is_some() {
        (Step::repeat(inner("repeat")?), &["repeat"])
    } else {
        (game.map_or_else(|| Step::new(first, false), Step::game), &[])
    };
    let mut rest = entries.iter().filter(|(key, _)| !used.contains(key));
    rest.try_fold(step, |step, (key, given)| with_entry(step, key, given, depth))
}

fn with_entry(step: Step, key: &str, given: &Given, depth: usize) -> Result<Step> {
    if !given.is_list() {
        Ok(step.with(key, given.read::<Value>()?))
    } else if key == "options" {
        Ok(steps(given, depth)?.into_iter().fold(step, Step::option))
    } else if key == "data" || key == "cast" || key.starts_with("game.") {
        given.entries()?.iter().try_fold(step, |step, (name, value)| {
            let value = value.read::<Value>()?;
            Ok(if key.starts_with("game.") {
                step.data(name, value)
            } else {
                step.with(&format!("{key}.{name}"), value)
            })
        })
    } else {
        Ok(step.with_list(key, given.read::<Vec<Value>>()?))
    }
}

fn invalid(cause: impl std::fmt::Display) -> Failure {
    DramaStatus::Invalid.because(cause)
}
