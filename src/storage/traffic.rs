//! The stored form of bottlenecks and of giving way.

use glam::Vec3;

use crate::base::geometry::Pose;
use crate::base::{ObjectId, Row, Time};
use crate::encoding::Finite;
use crate::state::{Admission, Bottleneck, GivingWay, Rank, Stretch, Survey, TrafficClass};

stored_struct!(Rank { class: TrafficClass, since: Time, number: u32 });
stored_enum!(TrafficClass { Directed, Admitted, Walking, Following, Waiting });
stored_struct!(Survey { end: Vec3, reached: Finite, is_in_lane: bool });
stored_struct!(Bottleneck {
    entry: Vec3,
    axis: Vec3,
    stretches: Vec<Stretch>,
    gate: Option<ObjectId>,
    begins: Finite,
    ends: Finite,
    admission: Admission,
    asked: Time,
});
stored_struct!(Stretch { from: Vec3, to: Vec3, axis: Vec3, is_narrow: bool });
stored_enum!(Admission { Distant, Asking, Waiting, Admitted });
stored_struct!(GivingWay {
    to: ObjectId,
    rank: Rank,
    path: Vec<Vec3>,
    best: (Finite, Time),
    wanted_at: Time,
    home: Option<Pose>,
    is_returning: bool,
});

/// In this place of a walk, format 1 says for whom the walker steps back. That is passed over: if it is still in
/// the way, it is asked again.
pub(super) struct NextBottleneck;
stored_as!(NextBottleneck: Option<Box<Bottleneck>>,
|bottleneck, writer| Option::<Box<Bottleneck>>::write(bottleneck, writer),
|reader| match reader.format {
    1 => Option::<SteppingBack>::read(reader).and(None),
    _ => Option::<Box<Bottleneck>>::read(reader),
});

struct SteppingBack {
    to: ObjectId,
    lane: Vec3,
    right_of_way: Row,
    until: Time,
}
stored_struct!(SteppingBack { to: ObjectId, lane: Vec3, right_of_way: Row, until: Time });
