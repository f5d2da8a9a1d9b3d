//! Who witnesses a deed.

use crate::base::{DeedId, ObjectId};
use crate::evaluate::{Scope, sees};
use crate::game::Env;
use crate::memory;
use crate::message::EventKind;
use crate::state::{Category, ResolvedTarget, Sampling, State};

/// The deed is done now. `command` is the id of the Command that says so.
pub(crate) fn do_deed(
    state: &mut State,
    env: &Env,
    id: DeedId,
    (doer, target): (ObjectId, Option<ObjectId>),
    command: Option<u64>,
) {
    let (deed, what) = (&env.content.deeds[id], memory::occur(state, id, doer, target));
    let text = memory::told(state, env.content, &what).text;
    state.answer(
        command,
        EventKind::Deed { deed: deed.name.clone(), number: what.number, doer, target, text },
    );
    let mut witnesses: Vec<_> = target.and_then(|target| state.row(target)).into_iter().collect();
    state.objects.near(
        Category::Actors,
        state.objects.pose(doer).at,
        deed.radius,
        Sampling::Whole,
        |kind| env.content.kinds[kind].actor,
        |id, _, _| witnesses.extend(state.objects[id].row.filter(|_| deed.radius > 0.0)),
    );
    witnesses.sort_unstable();
    witnesses.dedup();
    witnesses.retain(|row| {
        state.id(*row) != doer
            && !state.is_paused(*row)
            && sees(state, env, *row, doer)
            && Scope::new(state, env, *row, Some(ResolvedTarget::Object(doer))).allows(&deed.when)
    });
    let seeing_target = target.filter(|id| witnesses.iter().any(|row| state.id(*row) == *id));
    for row in state.row(doer).into_iter().chain(witnesses) {
        memory::learn(state, env.content, row, &what, None);
        memory::take_to_know(state, row, what.number, seeing_target.as_slice());
    }
}
