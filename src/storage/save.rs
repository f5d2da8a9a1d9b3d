//! The contents of a save: the whole state of a Stage.

use std::collections::{BTreeMap, VecDeque};

use super::objects::{self, Entry, SceneChanges};
use super::scene::{self, SceneMatch, SceneObject};
use super::{files, validation};
use crate::base::{CutsceneId, KindId, Name, ObjectId, SpeechId, Time, Value};
use crate::content::{Content, current};
use crate::encoding::{
    Count, Damage, Encoding, Finite, Layout, Reader, RunningBehaviour, Store, Writer, ensure,
};
use crate::message::{Command, Event, PerformanceId};
use crate::state::{
    Actors, Circle, Fall, Focus, GameCall, LevelParts, PendingShock, Performance, Saying, Sayings,
    State,
};

/// The name table, and then what `write` writes.
const LAYOUT: Layout = Layout { name: "", required: 29, fields: 39 };

/// Format 1 lists the solid props that its ground was built with. The ground now follows from the objects, so the
/// list is written empty, and passed over.
struct Disc {
    at: glam::Vec3,
    radius: f32,
}
stored_struct!(Disc { at: glam::Vec3, radius: Finite });

/// A valid state, which may lack content that has since been removed from the files. Objects that were streamed
/// out are on the Stage until `State::hide_streamed_out`.
pub(crate) struct Restored {
    pub(crate) state: State,
    pub(crate) world: u64,
    pub(crate) scene: SceneChanges,
    /// What the save names and the files no longer have, as `(what, name)`.
    pub(crate) gone: Vec<(&'static str, Name)>,
}

/// `world` is the fingerprint of the files and the level. The copy of the files is needed only if they may be edited
/// before this is read.
pub(crate) fn write(state: &State, content: &Content, world: u64, has_files: bool) -> Vec<u8> {
    let w = &mut Writer::new(content, Encoding::MessagePack);
    let vars = content.names.world_vars.iter();
    let vars = vars.map(|(name, (var, _))| (name.clone(), state.vars[*var].clone()));
    let doors =
        content.scene.doors.iter().map(|door| door.name.clone()).zip(state.closed_doors.to_vec());
    let objects = &state.objects;

    u64::write(&world, w);
    Vec::<SceneObject>::write(&scene::objects_of(content), w);
    u64::write(&state.seed, w);
    Time::write(&state.now, w);
    Time::write(&state.dt, w);
    Vec::<(Name, Value)>::write(&vars.collect(), w);
    Vec::<(Name, bool)>::write(&doors.collect(), w);
    Vec::<(Disc, bool)>::write(&Vec::new(), w);
    w.list(objects.entries.len());
    objects::entries(objects, content).for_each(|entry| Entry::write(&entry, w));
    <[Vec<u32>; 3]>::write(&[&objects.free, &objects.left, &objects.leaving].map(Clone::clone), w);
    u64::write(&objects.spawned, w);
    BTreeMap::<KindId, Count<u64>>::write(&state.last_numbers, w);
    usize::write(&state.actors.minds.len(), w);
    Actors::write(&state.actors, w);
    BTreeMap::<ObjectId, Fall>::write(&state.falling, w);
    VecDeque::<PendingShock>::write(&state.shocks, w);
    BTreeMap::<PerformanceId, Performance>::write(&state.performances, w);
    u64::write(&state.performances_begun, w);
    Vec::<CutsceneId>::write(&state.spent_cutscenes, w);
    Time::write(&state.cutscenes_polled, w);
    BTreeMap::<u64, Circle>::write(&state.circles, w);
    BTreeMap::<(ObjectId, RunningBehaviour), u64>::write(&state.circles_around, w);
    u64::write(&state.circles_formed, w);
    Vec::<Command>::write(&state.deferred, w);
    Vec::<(ObjectId, GameCall)>::write(&state.orphans, w);
    Vec::<ObjectId>::write(&state.newcomers, w);
    Option::<Focus>::write(&state.focus, w);
    Vec::<Event>::write(&state.events, w);
    Vec::<CutsceneId>::write(&state.played_cutscenes.iter().copied().collect(), w);
    BTreeMap::<ObjectId, Vec<Command>>::write(&state.waiting_cutscenes, w);
    u32::write(&state.nodes_of_new_walks, w);
    LevelParts::write(&state.level_parts, w);
    Time::write(&state.skipped, w);
    BTreeMap::<Name, Time>::write(&state.clock_shifts, w);
    BTreeMap::<(Name, Name), Time>::write(&state.usual_times, w);
    Count::<u64>::write(&state.deeds_done, w);
    let timers = state.closing_doors.iter();
    let timers = timers.map(|(door, due)| (content.scene.doors[*door].name.clone(), *due));
    BTreeMap::<Name, Time>::write(&timers.collect(), w);
    BTreeMap::<(u64, SpeechId), Vec<Saying>>::write(&state.sayings.by_line(), w);

    // The name table goes first, but is known only now.
    let fields = w.take();
    files::write(has_files.then_some(content), w);
    w.fields(LAYOUT.fields);
    w.name_table();
    w.append(&fields);
    w.take()
}

/// `earlier` is the world that it was written with, if that is at hand and is not the reader's.
pub(crate) fn read(r: &mut Reader, earlier: Option<&Content>) -> Result<Restored, Damage> {
    files::read_packed(r);
    let added_fields = r.fields(&LAYOUT).saturating_sub(LAYOUT.required);
    r.name_table();
    let world = u64::read(r);
    let scene = Vec::<SceneObject>::read(r);
    let (seed, now, dt) = (u64::read(r), Time::read(r), Time::read(r));
    let vars = Vec::<(Name, Value)>::read(r);
    let doors = Vec::<(Name, bool)>::read(r);
    Vec::<(Disc, bool)>::read(r);
    let entries = Vec::<Entry>::read(r);
    let (spare, spawned) = (<[Vec<u32>; 3]>::read(r), Count::<u64>::read(r));
    let last_numbers = BTreeMap::<KindId, Count<u64>>::read(r);
    let rows = usize::read(r);
    // These fields are read in this order. All are listed, so that a new one cannot be forgotten.
    let mut state = State {
        actors: Actors::read(r),
        falling: BTreeMap::<ObjectId, Fall>::read(r),
        shocks: VecDeque::<PendingShock>::read(r),
        performances: BTreeMap::<PerformanceId, Performance>::read(r),
        performances_begun: Count::<u64>::read(r),
        spent_cutscenes: Vec::<CutsceneId>::read(r),
        cutscenes_polled: Time::read(r),
        circles: BTreeMap::<u64, Circle>::read(r),
        circles_around: BTreeMap::<(ObjectId, RunningBehaviour), u64>::read(r),
        circles_formed: Count::<u64>::read(r),
        deferred: with_any_ids(r, Vec::<Command>::read),
        orphans: Vec::<(ObjectId, GameCall)>::read(r),
        newcomers: Vec::<ObjectId>::read(r),
        focus: Option::<Focus>::read(r),
        events: with_any_ids(r, Vec::<Event>::read),
        played_cutscenes: added(r, added_fields > 0, Vec::<CutsceneId>::read).into_iter().collect(),
        waiting_cutscenes: added(r, added_fields > 1, |r| {
            with_any_ids(r, BTreeMap::<ObjectId, Vec<Command>>::read)
        }),
        nodes_of_new_walks: added(r, added_fields > 2, u32::read),
        level_parts: added(r, added_fields > 3, LevelParts::read).into(),
        skipped: added(r, added_fields > 4, Time::read),
        clock_shifts: added(r, added_fields > 5, BTreeMap::<Name, Time>::read).into(),
        usual_times: added(r, added_fields > 6, BTreeMap::<(Name, Name), Time>::read),
        deeds_done: added(r, added_fields > 7, Count::<u64>::read),
        closing_doors: {
            let timers = added(r, added_fields > 8, BTreeMap::<Name, Time>::read);
            restore_door_timers(&timers, r.content)
        },
        sayings: Sayings::from_lines(added(
            r,
            added_fields > 9,
            BTreeMap::<(u64, SpeechId), Vec<Saying>>::read,
        ))
        .into(),
        seed,
        now,
        dt,
        last_numbers,
        moved_props: Default::default(),
        gates_in_use: Default::default(),
        vars: r.content.scene.vars.clone().into(),
        closed_doors: restore_doors(doors, r).into(),
        objects: Default::default(),
        scratch: Default::default(),
        carriers: Default::default(),
        players: Default::default(),
        playings: Default::default(),
        castings: Default::default(),
        lines: Default::default(),
        wanted: Default::default(),
    };
    if added_fields == 0 {
        let running = state.performances.values().map(|it| it.script);
        state.played_cutscenes = running.chain(state.spent_cutscenes.iter().copied()).collect();
    }
    r.finish()?;
    // A patch may have given an open door its `closes_after`.
    state.start_door_timers(r.content);
    ensure(state.skipped <= now, "more time was skipped than has passed")?;
    ensure(r.objects_needed <= entries.len(), "an object is missing")?;
    ensure(r.rows_needed <= rows && state.actors.minds.len() == rows, "an actor is missing")?;

    let scene = SceneMatch::new(earlier.map_or(scene, scene::objects_of), r.content);
    let (objects, scene) = objects::restore(entries, scene, now, r)?;
    state.objects = objects;
    [state.objects.free, state.objects.left, state.objects.leaving] = spare;
    state.objects.spawned = spawned;
    for (name, value) in vars {
        match r.content.names.world_vars.get(current(&r.content.renames.world_vars, &name)) {
            Some((var, ty)) if value.check(*ty).is_ok() => state.set_world_var(*var, value),
            _ => _ = r.missing.insert(("world variable", name)),
        }
    }
    validation::complete(&mut state, r.content)?;
    r.missing
        .extend(state.rename_toward(r.content).into_iter().map(|name| ("`toward` value", name)));
    Ok(Restored { state, world, scene, gone: std::mem::take(&mut r.missing).into_iter().collect() })
}

/// Reads without checking object ids. A game's Commands, and the Events that repeat them, may hold
/// any id. Those are checked when used.
fn with_any_ids<T>(reader: &mut Reader, read: fn(&mut Reader) -> T) -> T {
    let needed = reader.objects_needed;
    let value = read(reader);
    reader.objects_needed = needed;
    value
}

/// Whether each of the scene's doors is closed.
fn restore_doors(saved: Vec<(Name, bool)>, reader: &mut Reader) -> Vec<bool> {
    let mut saved: BTreeMap<Name, bool> = saved.into_iter().collect();
    let doors = reader.content.scene.doors.iter();
    let closed = doors.map(|door| saved.remove(&door.name).unwrap_or(door.starts_closed)).collect();
    reader.missing.extend(saved.into_keys().map(|name| ("door", name)));
    closed
}

/// The timers of the doors that still close by themselves.
fn restore_door_timers(saved: &BTreeMap<Name, Time>, content: &Content) -> BTreeMap<usize, Time> {
    let doors = content.scene.doors.iter().enumerate().filter(|(_, it)| it.closes_after.is_some());
    doors.filter_map(|(index, door)| Some((index, *saved.get(&door.name)?))).collect()
}

/// Reads a field that older saves lack.
fn added<T: Default>(r: &mut Reader, is_there: bool, read: fn(&mut Reader) -> T) -> T {
    if is_there { read(r) } else { T::default() }
}
