//! The Commands that report a deed, and that plant or erase what an actor knows.

use std::collections::BTreeSet;

use super::arguments::look_up;
use crate::base::{DeedId, Name, ObjectId, composed, limits};
use crate::game::Env;
use crate::message::{Error, ErrorKind, Who};
use crate::state::{JudgedDeed, State};
use crate::{memory, sense};

/// A deed as a Command names it: its name, its doer and its target.
type Named<'a> = (&'a str, &'a Who, Option<Who>);

fn resolve(
    state: &State,
    env: &Env,
    (deed, doer, target): Named,
) -> Result<(DeedId, ObjectId, Option<ObjectId>), Error> {
    let (deed, target) =
        (look_up("deed", deed, &env.content.names.deeds)?, target.map(|it| anywhere(state, &it)));
    Ok((deed, anywhere(state, doer)?, target.transpose()?))
}

/// One who is only spoken of may be streamed out.
fn anywhere(state: &State, who: &Who) -> Result<ObjectId, Error> {
    state.objects.resolve(who).or_else(|error| state.objects.find_away(who).ok_or(error))
}

pub(super) fn deed(
    state: &mut State,
    env: &Env,
    named: Named,
    command: Option<u64>,
) -> Result<(), Error> {
    state.objects.resolve(named.1)?;
    let (deed, doer, target) = resolve(state, env, named)?;
    sense::do_deed(state, env, deed, (doer, target), command);
    Ok(())
}

pub(super) fn learn(
    state: &mut State,
    env: &Env,
    (actor, told_by): (&Who, Option<Who>),
    named: Named,
    command: Option<u64>,
) -> Result<(), Error> {
    let (row, key @ (deed, doer, target)) =
        (state.objects.resolve_actor(actor)?, resolve(state, env, named)?);
    let from = told_by
        .map(|teller| anywhere(state, &teller))
        .transpose()?
        .map(|id| memory::party(state, id));
    if memory::known(state, env.content, row).filter(|it| it.is_planted).count() >= limits::ENTRIES
    {
        let message = format!("at most {} deeds can be planted in one actor", limits::ENTRIES);
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let what = state
        .scratch
        .planted
        .get(&key)
        .cloned()
        .unwrap_or_else(|| memory::occur(state, deed, doer, target));
    state.scratch.planted.insert(key, what.clone());
    memory::plant(state, env.content, row, (what, from), command);
    Ok(())
}

pub(super) fn forget(
    state: &mut State,
    env: &Env,
    actor: &Who,
    deed: &str,
    by: Option<Who>,
) -> Result<(), Error> {
    let (row, deed) =
        (state.objects.resolve_actor(actor)?, look_up("deed", deed, &env.content.names.deeds)?);
    let is_doer = |doer: ObjectId, known_as: Option<&Name>| match &by {
        Some(Who::Name(name)) => known_as.is_some_and(|it| **it == *composed(name)),
        Some(Who::Id(id)) => doer == *id,
        None => true,
    };
    let mut numbers = BTreeSet::new();
    if let Some(kept) = &state.mind(row).memory {
        let known = (kept.deeds.iter().map(|it| &it.what))
            .map(|what| (JudgedDeed::from(what), Some(memory::name_of(state, &what.doer))));
        let name = |id| state.objects.exists(id).then(|| &state.objects[id].name);
        let all = known.chain(kept.judged.iter().map(|it| (*it, name(it.doer))));
        let meant = all.filter(|(it, name)| it.deed == deed && is_doer(it.doer, *name));
        numbers.extend(meant.map(|(it, _)| it.number));
    }
    // One who has despawned can be named only by what is remembered of it.
    if let Some(doer) = by.as_ref().filter(|_| numbers.is_empty()) {
        anywhere(state, doer)?;
    }
    if let Some(memory) = &mut state.mind_mut(row).memory {
        memory.deeds.retain(|it| !numbers.contains(&it.what.number));
        memory.judged.retain(|it| !numbers.contains(&it.number));
    }
    Ok(())
}
