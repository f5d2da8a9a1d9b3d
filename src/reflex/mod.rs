//! The Action System: what an actor does without deciding. It runs during every Goal and override, and has its own
//! random stream. Each head reads the other heads' state from before the update.

mod gaze;
mod glance;
mod head_update;
mod neck;

use glam::Vec3;

use crate::base::Row;
use crate::game::{BATCH, Env};
use crate::message::EventKind;
use crate::state::{Head, State};
use head_update::HeadUpdate;

pub(crate) fn run_all(state: &mut State, env: &Env) {
    for newcomer in std::mem::take(&mut state.newcomers) {
        glance::turn_heads(state, env, newcomer);
    }
    let mut due = state.scratch.borrow::<Row>();
    state.list_due_reflexes(env.content, &mut due);
    state.scratch.counters.reflexes += due.len() as u32;
    let mut jobs = state.scratch.borrow::<(Row, Option<Head>)>();
    for batch in due.chunks(BATCH) {
        jobs.extend(batch.iter().map(|row| (*row, None)));
        let before = &*state;
        let prefetch = |jobs: &[(Row, _)]| before.prefetch_heads(jobs.iter().map(|job| job.0));
        env.share_prefetched(&mut jobs, prefetch, |env, (row, done)| {
            *done = Some(HeadUpdate::new(before, env, *row).run())
        });
        for (row, head) in jobs.drain(..).filter_map(|(row, done)| Some((row, done?))) {
            apply_head(state, row, head);
        }
    }
    state.scratch.give_back(jobs);
    state.scratch.give_back(due);
}

fn apply_head(state: &mut State, row: Row, head: Head) {
    let (actor, old) = (state.id(row), &state.actors.heads[row]);
    let (at, pose) = (head.looking.object(), head.idle_pose);
    let (blinks, shifts, looks) =
        (head.blinked != old.blinked, pose != old.idle_pose, at != old.looking.object());
    state.set_head(row, head);
    if blinks {
        state.emit(EventKind::Blink { actor });
    }
    if shifts {
        state.emit(EventKind::Shift { actor, idle_pose: pose });
    }
    if looks {
        state.emit(EventKind::Gaze { actor, at });
    }
}

impl HeadUpdate<'_, '_> {
    fn run(mut self) -> Head {
        let Self { state, row, reflexes, clock, .. } = self;
        if self.head.blink_at <= clock {
            (self.head.blinked, self.head.blink_at) = (Some(clock), self.next(reflexes.blink));
        }
        if self.head.shift_at <= clock {
            self.head.shift_at = self.next(reflexes.shift);
            if state.actors.movements[row].velocity == Vec3::ZERO {
                let onward = self.head.random.between(1, reflexes.idle_poses - 1);
                self.head.idle_pose =
                    (self.head.idle_pose % reflexes.idle_poses + onward) % reflexes.idle_poses;
            }
        }
        if self.head.look_at <= clock || state.actors.are_reflexes_woken(row) {
            self.head.look_at = self.update_gaze();
            self.aim_neck();
        }
        self.head
    }
}
