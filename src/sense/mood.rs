//! The mood of a place.

use smallvec::SmallVec;

use crate::base::Row;
use crate::content::{Content, Mood};
use crate::state::{Group, Sampling, State};

/// The most areas of one kind that are checked in one cell of the spatial index. It bounds the work when many
/// overlap.
const MAX_AREAS: usize = 1000;

/// The moods of the areas that the actor is in. Areas of one kind do not add up.
pub(crate) fn moods_around<'c>(
    state: &State,
    content: &'c Content,
    row: Row,
) -> SmallVec<[&'c Mood; 4]> {
    let (me, mut kinds) = (state.id(row), SmallVec::<[_; 4]>::new());
    let radius = |kind| content.kinds[kind].mood.as_ref().map(|mood| mood.radius);
    for group in Group::moods() {
        let Some(widest) = state.objects.largest_radius(group) else { continue };
        state.objects.near_in(
            group,
            state.pose(row).at,
            widest,
            Sampling::Run { start: 0, length: MAX_AREAS },
            |kind| radius(kind).is_some_and(|radius| Group::of_mood(radius) == group),
            |id, kind, squared| {
                if id != me
                    && radius(kind).is_some_and(|radius| squared <= radius * radius)
                    && !kinds.contains(&kind)
                {
                    kinds.push(kind);
                }
            },
        );
    }
    kinds.sort_unstable();
    kinds.into_iter().filter_map(|kind| content.kinds[kind].mood.as_ref()).collect()
}
