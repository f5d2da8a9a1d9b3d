//! Rounds numbers, so that they take fewer bytes on the network.

use std::f32::consts::TAU;

use glam::{IVec3, Vec3};

use crate::base::geometry::{FORWARD, Pose, angle_to, rotated};
use crate::base::{ObjectId, limits};
use crate::content::Content;
use crate::encoding::{Encoding, Reader, Store, Writer};
use crate::message::Error;
use crate::state::{Aim, ResolvedTarget};

/// Quantization steps per metre. A power of two, so that rounding twice changes nothing.
const STEPS_PER_METRE: f32 = 128.0;
/// Larger than the limit on points that a game gives, because bodies can walk beyond that.
const MAX_COORDINATE: Vec3 = Vec3::splat(8.0 * limits::METRES as f32);

/// A length or a speed. It is rounded up, so that a slow walk does not become a stop.
pub(super) struct Rounded;
stored_as!(Rounded: f32, |number, writer| u32::write(&((number * STEPS_PER_METRE).ceil() as u32), writer),
    |reader| reader.u32() as f32 / STEPS_PER_METRE);

/// A point. Its height is rounded up, so that it is never below its floor.
pub(super) struct RoundedPoint;
stored_as!(RoundedPoint: Vec3,
|point, writer| {
    let steps = point.clamp(-MAX_COORDINATE, MAX_COORDINATE) * STEPS_PER_METRE;
    <[i32; 3]>::write(&steps.round().with_y(steps.y.ceil()).as_ivec3().into(), writer)
},
|reader| {
    let point = IVec3::from(<[i32; 3]>::read(reader)).as_vec3() / STEPS_PER_METRE;
    reader.check(point.abs().cmple(MAX_COORDINATE).all(), "a point is out of range");
    point
});

/// A horizontal direction, in 256ths of a turn.
pub(super) struct Bearing;
stored_as!(Bearing: Vec3,
    |direction, writer| writer.byte((angle_to(FORWARD, *direction) / TAU * 256.0).round() as i32 as u8),
    |reader| rotated(FORWARD, f32::from(reader.byte()) / 256.0 * TAU));

pub(super) struct RoundedPose;
stored_as!(RoundedPose: Pose, |pose, writer| <(RoundedPoint, Bearing)>::write(&(pose.at, pose.facing), writer),
    |reader| Pose { at: RoundedPoint::read(reader), facing: Bearing::read(reader) });

struct RoundedTarget;
stored_enum!(RoundedTarget for ResolvedTarget { Object(id: ObjectId), Point(at: RoundedPoint) });

pub(super) struct RoundedAim;
stored_enum!(RoundedAim for Aim {
    Target(target: RoundedTarget),
    Slot(id: ObjectId, slot: u32),
    Direction(direction: Bearing),
});

/// What a replica will read when it is sent this value, with its numbers rounded.
pub(crate) fn as_received<T: Store<Value = T>>(sent: &T, content: &Content) -> Result<T, Error> {
    let mut writer = Writer::new(content, Encoding::Compact);
    T::write(sent, &mut writer);
    let bytes = writer.take();
    let mut reader = Reader::compact(content, &bytes);
    reader.names = writer.names.names().to_vec();
    let received = T::read(&mut reader);
    reader.finish().map(|()| received).map_err(|damage| Error::damaged("update", damage))
}
