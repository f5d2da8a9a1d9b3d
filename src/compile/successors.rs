//! Compares two versions of a world, to find what can go on running across the edit.

use std::collections::{BTreeMap, BTreeSet};

use super::{fingerprints, mentions, world};
use crate::base::{BehaviourId, Name, composed};
use crate::content::{Behaviour, Content, Successors, current};
use crate::reader::{Node, Tables};

/// A behaviour or a cut-scene.
struct Definition {
    is_cutscene: bool,
    name: Name,
    /// The behaviour itself, or the cut-scene's tracks.
    behaviours: Vec<BehaviourId>,
    fingerprint: u64,
}

/// `reused` are the names that mean another object in the new scene. What uses one of them cannot go on.
pub(crate) fn between(old: &Content, new: &Content, reused: &BTreeSet<Name>) -> Successors {
    let renames = &new.renames;
    let lists = [
        &renames.kinds,
        &renames.behaviours,
        &renames.cutscenes,
        &renames.deeds,
        &renames.speeches,
        &renames.toward,
        &renames.world_vars,
        &renames.objects,
    ];
    let vars =
        renames.object_vars.iter().map(|(name, var)| (name, &new.identity.object_vars[*var]));
    let words = lists
        .into_iter()
        .flatten()
        .chain(vars)
        .map(|(old, new)| (old.as_str(), new.as_str()))
        .collect();
    let of_steps = |content: &Content| {
        world::with_tables(&content.sources, |tables, _| {
            definitions(tables, content, |entry, compiled| {
                fingerprints::of_steps(entry, compiled, &words)
            })
        })
    };
    let now = of_steps(new);
    let now: BTreeMap<_, _> =
        now.iter().map(|it| ((it.is_cutscene, it.name.as_str()), it)).collect();
    let mut successors = Successors::default();
    for id in [Behaviour::GO_TO, Behaviour::FOLLOW_INPUT] {
        successors.behaviours.insert(old.identity.behaviours[id].clone(), id);
    }
    let misled = mentions::behaviours_that_name(old, reused);
    for before in of_steps(old) {
        if before.behaviours.iter().any(|id| misled.contains(id)) {
            continue;
        }
        let renames = if before.is_cutscene { &renames.cutscenes } else { &renames.behaviours };
        let after = now.get(&(before.is_cutscene, current(renames, &before.name)));
        let Some(after) = after.filter(|after| after.fingerprint == before.fingerprint) else {
            continue;
        };
        for (id, successor) in before.behaviours.iter().zip(&after.behaviours) {
            let stored = old.identity.behaviours[*id].clone();
            successors
                .cutscenes
                .extend(before.is_cutscene.then(|| (before.name.clone(), stored.1)));
            successors.behaviours.insert(stored, *successor);
        }
    }
    successors
}

/// For saves of format 1, whose fingerprints are of texts that are not in Unicode normal form C.
pub(crate) fn of_format_1(content: &Content) -> Successors {
    let mut successors = Successors::default();
    if content.sources.iter().all(|source| source.text.is_ascii() && !source.text.contains('\\')) {
        return successors;
    }
    let as_written = world::parse(&content.sources, false, |tables, _| {
        definitions(tables, content, |entry, compiled| fingerprints::stored(entry, compiled))
    });
    for Definition { is_cutscene, name, behaviours, fingerprint } in as_written {
        successors.cutscenes.extend(is_cutscene.then_some((name, fingerprint)));
        let named =
            |id: BehaviourId| ((content.identity.behaviours[id].0.clone(), fingerprint), id);
        successors.behaviours.extend(behaviours.into_iter().map(named));
    }
    successors
}

fn definitions(
    tables: &Tables,
    content: &Content,
    fingerprint: impl Fn(Node, Vec<&Behaviour>) -> u64,
) -> Vec<Definition> {
    let entries = tables
        .behaviours
        .iter()
        .map(|it| (false, it))
        .chain(tables.cutscenes.iter().map(|it| (true, it)));
    let definition = |(is_cutscene, entry): (bool, &Node)| {
        let name = &*composed(entry.key);
        let behaviours = match is_cutscene {
            true => content.cutscenes[*content.names.cutscenes.get(name)?].tracks.clone(),
            false => vec![*content.names.behaviours.get(name)?],
        };
        let fingerprint =
            fingerprint(*entry, behaviours.iter().map(|id| &content.behaviours[*id]).collect());
        Some(Definition { is_cutscene, name: name.into(), behaviours, fingerprint })
    };
    entries.filter_map(definition).collect()
}
