//! Computes a world's [`Identity`], after everything else is compiled.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::fingerprints;
use crate::base::{Name, OfferId, Table};
use crate::content::{Behaviour, Content, Identity, Kind, Offer};
use crate::reader::Tables;

pub(super) fn compute(tables: &Tables, content: &mut Content) -> Identity {
    let lost_kind = content.kinds.push(Kind::new("".into()));
    let lost_behaviour = content.behaviours.push(Behaviour::new("".into()));
    let lost_offer = content.offers.push(Offer::of(lost_behaviour));
    let mut behaviours: Table<_, _> =
        content.behaviours.iter().map(|behaviour| (behaviour.name.clone(), 0)).collect();
    for entry in &tables.behaviours {
        let id = content.names.behaviours[entry.key];
        behaviours[id].1 = fingerprints::stored(*entry, [&content.behaviours[id]]);
    }
    let mut cutscenes = Table::default();
    for (entry, script) in tables.cutscenes.iter().zip(content.cutscenes.iter()) {
        let whole =
            fingerprints::stored(*entry, script.tracks.iter().map(|id| &content.behaviours[*id]));
        for (track, role) in script.tracks.iter().zip(&script.roles) {
            behaviours[*track] = (format!("{}\n{role}", script.name).into(), whole);
        }
        cutscenes.push(whole);
    }
    let offers = name_offers(content);
    let mut object_vars: Vec<_> = content.names.object_vars.iter().collect();
    object_vars.sort_by_key(|(_, (id, _))| *id);
    Identity {
        whole: whole(tables, content),
        behaviours_by_name: behaviours.ids().map(|id| (behaviours[id].0.clone(), id)).collect(),
        behaviours,
        cutscenes,
        offers_by_name: offers.ids().map(|id| (offers[id].clone(), id)).collect(),
        offers,
        object_vars: object_vars.into_iter().map(|(name, _)| name.clone()).collect(),
        lost_kind,
        lost_behaviour,
        lost_offer,
    }
}

/// An offer's name is made of the list that it is in, that list's owner, its behaviour, and the
/// number of earlier offers of that behaviour in the list.
fn name_offers(content: &Content) -> Table<OfferId, Name> {
    let mut kinds: Vec<&Kind> = content.kinds.iter().collect();
    kinds.sort_by_key(|kind| kind.lineage.len());
    let of_kinds = kinds.into_iter().flat_map(|kind| {
        [("tasks", &kind.name, &kind.tasks), ("offers", &kind.name, &kind.offers)]
    });
    let of_shocks = content.shocks.iter().map(|shock| ("reactions", &shock.name, &shock.offers));
    let mut names: Table<OfferId, Option<Name>> = content.offers.iter().map(|_| None).collect();
    for (list, owner, offers) in of_kinds.chain(of_shocks) {
        let mut counts = BTreeMap::new();
        for id in offers {
            let behaviour = &content.behaviours[content.offers[*id].behaviour].name;
            let count = *counts.entry(behaviour).and_modify(|count| *count += 1).or_insert(0);
            names[*id]
                .get_or_insert_with(|| format!("{list}\n{owner}\n{behaviour}\n{count}").into());
        }
    }
    names.iter().map(|name| name.clone().unwrap_or_else(|| "".into())).collect()
}

/// Covers all that the files say, but not which file says it.
fn whole(tables: &Tables, content: &Content) -> u64 {
    let Tables {
        kinds,
        behaviours,
        shocks,
        cutscenes,
        expressions,
        clips,
        clocks,
        rate,
        grid,
        links,
        bounds,
        obstacles,
        doors,
        level,
        areas,
        vars,
        expected,
        performed,
        set_by_game,
        deeds,
        speeches,
        spawns: _,
    } = tables;
    let mut hasher = Xxh3Default::new();
    for list in [
        kinds,
        behaviours,
        shocks,
        cutscenes,
        expressions,
        clips,
        clocks,
        rate,
        grid,
        links,
        bounds,
        obstacles,
        doors,
        level,
        areas,
        vars,
        expected,
        performed,
        set_by_game,
    ] {
        // A sum does not depend on the order.
        let sum = list.iter().map(|node| fingerprints::of_text(*node)).fold(0, u64::wrapping_add);
        hasher.update(&sum.to_le_bytes());
    }
    // The order of areas matters, and the others are sorted.
    for node in areas.iter().chain(deeds).chain(speeches) {
        hasher.update(&fingerprints::of_text(*node).to_le_bytes());
    }
    for entry in &content.scene.spawn_entries {
        let first = entry.names.first().map_or(0, |name| xxh3_64(name.as_bytes()));
        hasher.update([first, entry.fingerprint].map(u64::to_le_bytes).as_flattened());
    }
    hasher.digest()
}
