//! The stored form of actors and props, with their drives and traits.

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::scene::{self, SceneMatch};
use crate::base::geometry::Pose;
use crate::base::{DriveId, Name, ObjectId, Row, Time, Value, VarId, limits};
use crate::content::numbering::stem;
use crate::content::{Content, numbered_name};
use crate::encoding::Finite;
use crate::encoding::{Damage, Reader, ensure};
use crate::state::{Clock, DriveLevel, Mount, Object, Objects, Occupancy};

/// One entry of the object table. A despawned object keeps its name here, for Events.
pub(crate) struct Entry {
    generation: u32,
    /// Also true for a streamed-out object. Its clock says that it is away.
    alive: bool,
    name: Name,
    kind: Name,
    row: Option<Row>,
    serial: u64,
    is_from_scene: bool,
    appeared: Option<Time>,
    /// Present if it is a solid prop in the ground. The number is not used.
    solid: Option<u32>,
    pose: Pose,
    scale: f32,
    mount: Option<Mount>,
    mounted: Vec<ObjectId>,
    clock: Clock,
    traits: Vec<(Name, Value)>,
    drives: Vec<Drive>,
    claims: Vec<(u32, Row)>,
}

/// The rate and range are saved too, so that the value can be computed even if the files have
/// changed.
pub(crate) struct Drive {
    var: Name,
    rate: f64,
    range: (f64, f64),
    push: f32,
    value: f64,
    since: Time,
}

stored_struct!(Entry {
    generation: u32,
    alive: bool,
    name: Name,
    kind: Name,
    row: Option<Row>,
    serial: u64,
    is_from_scene: bool,
    appeared: Option<Time>,
    solid: Option<u32>,
    pose: Pose,
    scale: Finite,
    mount: Option<Mount>,
    mounted: Vec<ObjectId>,
    clock: Clock,
    traits: Vec<(Name, Value)>,
    drives: Vec<Drive>,
    claims: Vec<(u32, Row)>,
});
stored_struct!(Drive {
    var: Name,
    rate: Finite<f64>,
    range: (Finite<f64>, Finite<f64>),
    push: Finite,
    value: Finite<f64>,
    since: Time,
});
stored_struct!(Mount { on: ObjectId, pose: Pose, part: Option<Name> });

pub(super) fn entries(objects: &Objects, content: &Content) -> impl Iterator<Item = Entry> {
    let places = objects.entries.iter().zip(&objects.poses).zip(&objects.occupancy).zip(0..);
    let name_of = |var: VarId| content.identity.object_vars[var].clone();
    let drive = move |level: &DriveLevel| {
        let (DriveLevel { push, value, since, .. }, drive) = (*level, content.drives[level.drive]);
        Drive {
            var: name_of(drive.var),
            rate: drive.rate,
            range: (drive.min, drive.max),
            push,
            value,
            since,
        }
    };
    places.map(move |(((object, pose), occupancy), index)| Entry {
        generation: occupancy.generation,
        alive: objects.exists(ObjectId { index, generation: occupancy.generation }),
        name: object.name.clone(),
        kind: content.kinds[object.kind].name.clone(),
        row: object.row,
        serial: object.serial,
        is_from_scene: object.placement.is_some(),
        appeared: object.appeared,
        solid: object.is_in_ground.then_some(0),
        pose: *pose,
        scale: object.scale,
        mount: object.mount.as_deref().cloned(),
        mounted: object.mounted.to_vec(),
        clock: *object.clock,
        traits: object.traits.iter().map(|(var, value)| (name_of(*var), value.clone())).collect(),
        drives: object.drives.iter().map(drive).collect(),
        claims: object.claims.to_vec(),
    })
}

/// What must still be done to the restored objects, because the scene has been edited.
#[derive(Default)]
pub(crate) struct SceneChanges {
    pub(crate) matched: SceneMatch,
    /// Their entries are gone.
    pub(crate) removed: Vec<ObjectId>,
    /// Their entries have another kind, which they now have too.
    pub(crate) retyped: Vec<ObjectId>,
    /// Their entries have another place. Each has its earlier `at` and `within`, if those are known.
    pub(crate) moved: Vec<(ObjectId, Option<(Vec3, f32)>)>,
    /// Objects from play that have given up this name to one of the scene's.
    pub(crate) displaced: Vec<(ObjectId, Name)>,
}

/// The name that each entry has with today's scene.
fn current_names(entries: &[Entry], matched: &SceneMatch, content: &Content) -> Vec<Name> {
    let successor = |entry: &Entry| {
        matched.successors.get(&entry.name).filter(|_| entry.alive && entry.is_from_scene)
    };
    let numbered = matched
        .added
        .iter()
        .filter(|(_, entry)| content.scene.spawn_entries[*entry as usize].is_numbered);
    let renamed = entries
        .iter()
        .filter_map(successor)
        .filter(|it| it.name != it.earlier.name)
        .map(|it| &it.name);
    let needed: FxHashSet<&Name> = numbered.map(|(name, _)| name).chain(renamed).collect();
    if needed.is_empty() {
        return entries.iter().map(|entry| entry.name.clone()).collect();
    }
    let in_scene = content.scene.spawn_entries.iter().flat_map(|entry| &entry.names);
    let in_use: FxHashSet<&Name> =
        entries.iter().map(|entry| &entry.name).chain(in_scene).collect();
    let mut numbers = FxHashMap::<&str, u64>::default();
    let mut names = Vec::new();
    for entry in entries {
        let mut name = successor(entry).map_or(&entry.name, |it| &it.name).clone();
        let must_yield = entry.alive && successor(entry).is_none() && needed.contains(&name);
        while must_yield && in_use.contains(&name) {
            let number = numbers.entry(stem(&entry.name)).or_default();
            *number += 1;
            name = numbered_name(stem(&entry.name), *number);
        }
        names.push(name);
    }
    // A part is named after its whole.
    let whole_of = |index: &usize| {
        let mount = entries.get(*index)?.mount.as_ref().filter(|mount| mount.part.is_some())?;
        Some(mount.on.index as usize)
    };
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.alive) {
        let root = std::iter::successors(whole_of(&index), whole_of).take(limits::NESTING).last();
        if let Some(root) = root
            && let Some(path) = entry.name.strip_prefix(entries[root].name.as_str())
            && path.starts_with('/')
        {
            names[index] = format!("{}{path}", names[root]).into();
        }
    }
    names
}

pub(super) fn restore(
    entries: Vec<Entry>,
    matched: SceneMatch,
    now: Time,
    reader: &mut Reader,
) -> Result<(Objects, SceneChanges), Damage> {
    let (content, mut objects, mut changes) =
        (reader.content, Objects::new(reader.content), SceneChanges::default());
    let names = current_names(&entries, &matched, content);
    for ((entry, name), index) in entries.into_iter().zip(names).zip(0..) {
        ensure(
            entry.scale > 0.0 && f64::from(entry.scale) <= limits::SCALE,
            "a scale is out of range",
        )?;
        let id = ObjectId { index, generation: entry.generation };
        let mut kind = content.find_kind(&entry.kind);
        let successor = matched.successors.get(&entry.name).filter(|_| entry.is_from_scene);
        match successor {
            _ if !entry.alive => {}
            Some(successor) => {
                let placed = &content.scene.spawn_entries[successor.entry as usize];
                changes
                    .retyped
                    .extend((kind.replace(placed.kind) != Some(placed.kind)).then_some(id));
                let is_moved =
                    scene::fingerprint(placed, &entry.kind) != successor.earlier.fingerprint;
                changes.moved.extend(is_moved.then_some((id, successor.earlier.disc)));
            }
            None if entry.is_from_scene => changes.removed.push(id),
            None if name != entry.name && entry.appeared.is_some() => {
                changes.displaced.push((id, entry.name.clone()))
            }
            None => {}
        }
        let kind = kind.filter(|kind| content.kinds[*kind].actor == entry.row.is_some());
        let placement = successor
            .map(|it| it.entry)
            .filter(|index| Some(content.scene.spawn_entries[*index as usize].kind) == kind);
        let kind_or_lost = kind.unwrap_or(content.identity.lost_kind);
        let mut object = Object {
            name,
            kind: kind_or_lost,

            row: entry.row,
            serial: entry.serial,
            placement,
            appeared: entry.appeared,
            is_in_ground: entry.solid.is_some(),
            scale: entry.scale,
            mount: entry.mount.map(Box::new),
            mounted: entry.mounted.into(),
            clock: entry.clock.into(),
            traits: Default::default(),
            drives: Default::default(),
            claims: entry.claims.into(),
            users: 0.into(),
        };
        object.start_drives(content, now);
        let mut rejected = Vec::new();
        for drive in entry.drives {
            rejected.extend(
                restore_drive(&mut object, &drive, content, now).is_none().then_some(drive.var),
            );
        }
        for (name, value) in entry.traits {
            let var = content.find_object_var(&name, object.attribute_layers(content));
            let is_kept =
                var.is_some_and(|var| object.load_trait(content, var, value, now).is_ok());
            rejected.extend((!is_kept).then_some(name));
        }
        let reported = rejected.into_iter().filter(|_| entry.alive && kind.is_some());
        reader.missing.extend(reported.map(|name| ("drive or trait", name)));
        objects.entries.push(object);
        objects.poses.push(entry.pose);
        let is_scenery = entry.row.is_none() && entry.appeared.is_none();
        objects.occupancy.push(Occupancy {
            generation: entry.generation,
            alive: entry.alive,
            is_scenery,
        });
    }
    Ok((objects, SceneChanges { matched, ..changes }))
}

/// Returns `None` if the object has no drive or trait that can take the value.
fn restore_drive(object: &mut Object, kept: &Drive, content: &Content, now: Time) -> Option<()> {
    let var = content.find_object_var(&kept.var, object.attribute_layers(content))?;
    let clock = object.clock.read(now);
    let Drive { push, value, since, .. } = *kept;
    let saved = DriveLevel { drive: DriveId(0), var, push, value, since };
    let value_now = saved.value_at(kept.rate, kept.range, clock);
    let Some(level) = object.drives.iter_mut().find(|level| level.var == var) else {
        object.var(content, var, now)?;
        return object.load_trait(content, var, value_now.into(), now).ok();
    };
    let drive = content.drives[level.drive];
    *level = DriveLevel { drive: level.drive, ..saved };
    if (drive.rate, (drive.min, drive.max)) != (kept.rate, kept.range) {
        (level.value, level.since) = (value_now.max(drive.min).min(drive.max), clock);
    }
    Some(())
}
