//! What a patch would cost, found from the files alone.

use std::collections::{BTreeMap, BTreeSet};

use super::loss::{ENTRY_LOST, KIND_LOST, Loss};
use crate::base::{Name, Type, VarId};
use crate::compile::{Library, successors};
use crate::content::{Attributes, Content, current};
use crate::storage::scene::{self, SceneMatch};

const HINT: &str = "if it was renamed, add `was`";

impl Library {
    /// What a save made with the `earlier` files can lose when it is loaded with these. A save loses only the part of
    /// this that it holds. `drama check NEW --against OLD` prints the same list.
    ///
    /// ```
    /// # use drama_princess::Library;
    /// let earlier = Library::from_text("scene.vars.keys = 0")?;
    /// assert_eq!(Library::from_text("scene.vars.door_keys = 0")?.losses_from(&earlier).len(), 1);
    ///
    /// let renamed = Library::from_text("scene.vars.door_keys = { value = 0, was = 'keys' }")?;
    /// assert_eq!(renamed.losses_from(&earlier), []);
    /// # Ok::<(), drama_princess::WorldError>(())
    /// ```
    pub fn losses_from(&self, earlier: &Library) -> Vec<Loss> {
        let (old, new) = (&*earlier.0, &*self.0);
        let mut losses = Vec::new();
        of_objects(old, new, &mut losses);
        of_world(old, new, &mut losses);
        of_scripts(old, new, &mut losses);
        of_memories(old, new, &mut losses);
        losses
    }
}

fn of_objects(old: &Content, new: &Content, losses: &mut Vec<Loss>) {
    for (name, id) in &old.names.kinds {
        let kind = &old.kinds[*id];
        match new.find_kind(name).map(|id| &new.kinds[id]) {
            None => losses.push(Loss::new(format!(
                "the kind `{name}` is gone: its objects are removed, unless the scene gives them another; {HINT}"
            ))),
            Some(now) if now.actor != kind.actor => losses.push(Loss::new(format!(
                "the kind `{name}` has turned from actor to prop or back: its objects are removed"
            ))),
            Some(now) => {
                for (var, start) in &kind.toward {
                    let name_now = current(&new.renames.toward, var);
                    if !now.toward.iter().any(|(known, value)| *known == name_now && value.ty() == start.ty()) {
                        losses.push(Loss::new(format!("the kind `{name}` loses the `{var}` of its `toward`; {HINT}")));
                    }
                }
                for var in lost_vars(old, &[&kind.attributes], new, &[&now.attributes]) {
                    losses.push(Loss::new(format!("the kind `{name}` loses its `{var}`; {HINT}")));
                }
            }
        }
    }
    let matched = SceneMatch::new(scene::objects_of(old), new);
    for entry in &old.scene.spawn_entries {
        let kind = &old.kinds[entry.kind];
        // The kind's own losses are listed above.
        let now = new.find_kind(&kind.name).map(|id| [&new.kinds[id].attributes]);
        let listed =
            now.map(|now| lost_vars(old, &[&kind.attributes], new, &now)).unwrap_or_default();
        let mut by_entry = BTreeMap::new();
        for name in &entry.names {
            let Some(index) = matched.successors.get(name).map(|it| it.entry) else {
                losses.push(Loss::of(name, &format!("{ENTRY_LOST}; {HINT}")));
                continue;
            };
            let placed = &new.scene.spawn_entries[index as usize];
            if new.kinds[placed.kind].actor != kind.actor {
                losses.push(Loss::of(name, KIND_LOST));
                continue;
            }
            let now = [&placed.attributes, &new.kinds[placed.kind].attributes];
            let lost = by_entry.entry(index).or_insert_with(|| {
                lost_vars(old, &[&entry.attributes, &kind.attributes], new, &now)
            });
            losses.extend(
                lost.difference(&listed)
                    .map(|var| Loss::of(name, &format!("loses its `{var}`; {HINT}"))),
            );
        }
    }
}

/// The drives and traits that an object with the first attributes has, and one with the second cannot take.
fn lost_vars<'a>(
    old: &'a Content,
    before: &[&Attributes],
    new: &Content,
    after: &[&Attributes],
) -> BTreeSet<&'a Name> {
    let types = |content: &Content, layers: &[&Attributes]| {
        let mut types = BTreeMap::<VarId, (Type, bool)>::new();
        for layer in layers.iter().rev() {
            types.extend(layer.traits.iter().map(|(var, value)| (*var, (value.ty(), false))));
            types.extend(
                layer.drives.iter().map(|id| (content.drives[*id].var, (Type::Number, true))),
            );
        }
        types
    };
    let now = types(new, after);
    let is_kept = |name: &Name, (ty, is_drive): (Type, bool)| {
        new.find_object_var(name, after.iter().copied()).is_some_and(|var| match now.get(&var) {
            Some((known, _)) => *known == ty,
            // Any object can be given a trait that some kind has.
            None => !is_drive && new.names.object_vars[&new.identity.object_vars[var]].1.may_be(ty),
        })
    };
    let named =
        types(old, before).into_iter().map(|(var, ty)| (&old.identity.object_vars[var], ty));
    named.filter(|(name, ty)| !is_kept(name, *ty)).map(|(name, _)| name).collect()
}

fn of_world(old: &Content, new: &Content, losses: &mut Vec<Loss>) {
    for (name, (_, ty)) in &old.names.world_vars {
        let cause = match new.names.world_vars.get(current(&new.renames.world_vars, name)) {
            None => format!("is gone; {HINT}"),
            Some((_, now)) if now != ty => "has another type, and loses its value".to_owned(),
            Some(_) => continue,
        };
        losses.push(Loss::new(format!("the world variable `{name}` {cause}")));
    }
    let doors: BTreeSet<_> = new.scene.doors.iter().map(|door| &door.name).collect();
    let gone = old.scene.doors.iter().map(|door| &door.name).filter(|name| !doors.contains(name));
    losses.extend(gone.map(|name| Loss::new(format!("the door `{name}` is gone"))));
}

fn of_scripts(old: &Content, new: &Content, losses: &mut Vec<Loss>) {
    let reused = SceneMatch::new(scene::objects_of(old), new).reused_names(new);
    let successors = successors::between(old, new, &reused);
    let has_changed = |id| !successors.behaviours.contains_key(&old.identity.behaviours[id]);
    for (name, _) in old.names.behaviours.iter().filter(|(_, id)| has_changed(**id)) {
        let exists = new.names.behaviours.contains_key(current(&new.renames.behaviours, name));
        let (cause, hint) =
            if exists { ("has changed", String::new()) } else { ("is gone", format!("; {HINT}")) };
        losses.push(Loss::new(format!(
            "the behaviour `{name}` {cause}: whoever is doing it leaves it at once{hint}"
        )));
    }
    for (name, id) in &old.names.cutscenes {
        let cause = if !new.names.cutscenes.contains_key(current(&new.renames.cutscenes, name)) {
            format!("is gone, and so is the record that it has played; {HINT}")
        } else if old.cutscenes[*id].tracks.iter().any(|track| has_changed(*track)) {
            "has changed: if it is running, it is finished unseen".to_owned()
        } else {
            continue;
        };
        losses.push(Loss::new(format!("the cut-scene `{name}` {cause}")));
    }
}

fn of_memories(old: &Content, new: &Content, losses: &mut Vec<Loss>) {
    for name in old.names.deeds.keys() {
        if !new.names.deeds.contains_key(current(&new.renames.deeds, name)) {
            losses.push(Loss::new(format!(
                "the deed `{name}` is gone, and so is all memory of it; {HINT}"
            )));
        }
    }
    for speech in old.speeches.iter() {
        let now = new.names.speeches.get(current(&new.renames.speeches, &speech.name));
        let kept: BTreeSet<_> =
            now.iter().flat_map(|id| &new.speeches[**id].lines).map(|line| line.key).collect();
        if speech.lines.iter().any(|line| line.once && !kept.contains(&line.key)) {
            losses.push(Loss::new(format!(
                "a `once` line of the speech `{}` has changed or gone, and so has the record that it was said; a line with the same `line` id keeps it",
                speech.name
            )));
        }
    }
}
