//! Joining and leaving lines, and wanting full objects. Each change keeps the index by object up to date.

use std::collections::hash_map::Entry;

use crate::base::geometry::Pose;
use crate::base::{ObjectId, Row, Time};
use crate::message::EventKind;
use crate::state::{Line, LinePlace, State, ThreadId, Want};

impl State {
    pub(crate) fn line_place(&self, row: Row, object: ObjectId) -> Option<LinePlace> {
        let mut frames = self.mind(row).frames();
        frames
            .find_map(|frame| {
                frame.line_place.as_deref().filter(|_| frame.object_id() == Some(object))
            })
            .copied()
    }

    fn line_place_mut(&mut self, row: Row, object: ObjectId) -> Option<&mut LinePlace> {
        let frames = self.mind_mut(row).frames_mut();
        frames
            .filter(|it| it.object_id() == Some(object))
            .find_map(|it| it.line_place.0.as_deref_mut())
    }

    /// Sends the actor's innermost behaviour toward the line of its object. The actor must not be in that line.
    pub(crate) fn head_for_line(&mut self, thread: ThreadId) -> Option<()> {
        let (row, frame) = (thread.row, self.frame_mut(thread)?);
        let object = frame.object_id()?;
        frame.line_place.0 =
            Some(Box::new(LinePlace { number: None, gives_up: Time::NEVER, spot: None }));
        let coming = &mut self.lines.0.entry(object).or_default().on_their_way;
        coming.insert(coming.partition_point(|other| *other < row), row);
        Some(())
    }

    /// For an actor that has reached the tail.
    pub(crate) fn join_line(&mut self, row: Row, object: ObjectId, gives_up: Time) -> Option<()> {
        self.line_place_mut(row, object)?.gives_up = gives_up;
        let line = self.lines.0.get_mut(&object)?;
        line.on_their_way.retain(|other| *other != row);
        line.waiting.push(row);
        self.update_line(object);
        Some(())
    }

    /// Puts the actor right behind one who is about to leave the line, which numbers it anew.
    pub(crate) fn join_line_behind(
        &mut self,
        row: Row,
        leaver: Row,
        object: ObjectId,
        gives_up: Time,
    ) -> Option<()> {
        let index = self.lines.get(&object)?.waiting.iter().position(|it| *it == leaver)?;
        self.frame_mut(row)?.line_place.0 =
            Some(Box::new(LinePlace { number: None, gives_up, spot: None }));
        self.lines.0.get_mut(&object)?.waiting.insert(index + 1, row);
        Some(())
    }

    pub(crate) fn leave_line(&mut self, thread: ThreadId, depth: usize) -> Option<()> {
        let (row, frame) = (thread.row, self.goal_mut(thread)?.frames.get_mut(depth)?);
        let (_, object) = frame.line_place.0.take().zip(frame.object_id())?;
        let line = self.lines.0.get_mut(&object)?;
        line.waiting.retain(|other| *other != row);
        line.on_their_way.retain(|other| *other != row);
        if line.len() == 0 {
            self.lines.0.remove(&object);
        }
        self.update_line(object);
        Some(())
    }

    /// For an object that is leaving the Stage. Nobody moves up.
    pub(crate) fn break_up_line(&mut self, object: ObjectId) {
        for row in self.lines.0.remove(&object).iter().flat_map(Line::members) {
            let frames = self.mind_mut(row).frames_mut();
            frames
                .filter(|it| it.object_id() == Some(object))
                .for_each(|it| it.line_place.0 = None);
        }
    }

    /// Numbers the line, and has its members find their spots again and see whose turn it is.
    pub(crate) fn update_line(&mut self, object: ObjectId) {
        let Some(line) = self.lines.get(&object).cloned() else { return };
        for (index, row) in line.members().enumerate() {
            let number = (index < line.waiting.len()).then_some(index as u32);
            let Some(place) = self.line_place_mut(row, object) else { continue };
            place.spot = None;
            if std::mem::replace(&mut place.number, number) != number {
                self.emit(EventKind::Queue { actor: self.id(row), object, place: index });
            }
            self.actors.wake(row);
        }
    }

    /// Whether the actor is waiting in the object's line now, and is not leaving it or busy with something else.
    pub(crate) fn is_attending_line(&self, row: Row, object: ObjectId) -> bool {
        let goal = self.goal(self.body_thread(row));
        let mut frames = goal.into_iter().flat_map(|goal| goal.frames.iter());
        frames.any(|it| {
            it.line_place.is_some() && it.object_id() == Some(object) && it.ending.is_none()
        })
    }

    pub(crate) fn set_line_spot(&mut self, row: Row, object: ObjectId, spot: Pose) {
        let old = self.line_place_mut(row, object).and_then(|place| place.spot.replace(spot));
        if old.is_some_and(|old| old.at != spot.at) {
            self.actors.wake(row);
        }
    }

    /// Adds a want, or renews one and keeps its `since`.
    pub(crate) fn want(&mut self, row: Row, object: ObjectId, until: Time) {
        let (now, wants) = (self.now, &mut self.actors.minds[row].wants.0);
        let index = wants.iter().position(|want| want.object == object).unwrap_or_else(|| {
            wants.push(Want { object, since: now, until, seen: now });
            wants.len() - 1
        });
        let want = &mut wants[index];
        (want.until, want.seen) = (want.until.max(until), now);
        self.wanted.0.entry(object).or_default().insert((want.since, row), now);
    }

    pub(crate) fn keep_wants(&mut self, row: Row, keeps: impl Fn(&Want) -> bool) {
        let wanted = &mut self.wanted.0;
        self.actors.minds[row].wants.0.retain(|want| {
            let is_kept = keeps(want);
            if !is_kept && let Entry::Occupied(mut all) = wanted.entry(want.object) {
                all.get_mut().remove(&(want.since, row));
                if all.get().is_empty() {
                    all.remove();
                }
            }
            is_kept
        });
    }

    /// Builds the indexes, which a save leaves out. Returns false if an actor is twice in one line.
    pub(super) fn index_waiting(&mut self) -> bool {
        let mut places = Vec::new();
        for row in self.objects.ids().filter_map(|id| self.objects[id].row) {
            let mind = &self.actors.minds[row];
            for want in mind.wants.iter() {
                self.wanted.0.entry(want.object).or_default().insert((want.since, row), want.seen);
            }
            let frames = mind.frames();
            places.extend(
                frames
                    .filter_map(|it| Some((it.object_id()?, it.line_place.as_ref()?.number, row))),
            );
        }
        places.sort_unstable();
        places.into_iter().all(|(object, number, row)| {
            let line = self.lines.0.entry(object).or_default();
            let is_new = line.members().all(|other| other != row);
            if number.is_some() { &mut line.waiting } else { &mut line.on_their_way }.push(row);
            is_new
        })
    }
}
