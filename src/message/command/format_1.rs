//! Reads the Commands of format 1, which stored several constructors under one variant.

use super::list::{Command, CommandKind, Point, Targets};
use crate::base::{Name, Value};
use crate::content::Gait;
use crate::encoding::{Layout, Reader, Store};
use crate::message::references::{PerformanceId, Target, Which, Who};

/// Begins one of these variants, each given with its number of fields, and returns its name.
fn variant(reader: &mut Reader, variants: &[(&'static str, usize)]) -> &'static str {
    let layouts: Vec<_> =
        variants.iter().map(|(name, fields)| Layout::new(name, *fields)).collect();
    variants[reader.variant(&layouts).0].0
}

fn read<T: Store<Value = T>>(reader: &mut Reader) -> T {
    T::read(reader)
}

#[rustfmt::skip]
const VERBS: &[(&str, usize)] = &[
    ("Order", 4), ("Release", 1), ("Avatar", 3), ("Menu", 1), ("Reply", 2), ("Play", 4), ("Control", 2),
    ("Answer", 3), ("Shock", 3), ("Harm", 3), ("Spawn", 5), ("Carry", 2), ("Encourage", 2), ("Despawn", 1),
    ("StreamOut", 1), ("StreamIn", 1), ("Teleport", 3), ("Set", 3), ("SetAffection", 3), ("Pause", 2), ("Door", 2),
    ("Report", 2), ("Focus", 2), ("Aside", 1), ("Misused", 1),
];

/// Fields are read in the order in which they are written here.
#[rustfmt::skip]
pub(super) fn read_kind(r: &mut Reader) -> CommandKind {
    use CommandKind as K;
    match variant(r, VERBS) {
        "Order" => order(r),
        "Release" => K::Release { actor: read(r) },
        "Avatar" => match (read(r), read(r), read(r)) {
            (Some(actor), player, autopilot) => K::Avatar { actor, player, autopilot },
            (None, player, _) => K::NoAvatar { player },
        },
        "Menu" => K::Menu { actor: read(r) },
        "Reply" => match (read(r), read(r)) {
            (actor, true) => K::Accept { actor },
            (actor, false) => K::Decline { actor },
        },
        "Play" => {
            let (cutscene, cast, at_once) = (read(r), read(r), read(r));
            let triggered_by = read::<Option<PerformanceId>>(r);
            K::PlayCutscene { cutscene, cast, at_once, triggered_by, is_from_step: triggered_by.is_some() }
        }
        "Control" => match (read::<Which>(r), variant(r, &[("Skip", 0), ("Abort", 0), ("Pause", 0), ("Resume", 0)])) {
            (cutscene, "Skip") => K::SkipCutscene { cutscene },
            (cutscene, "Abort") => K::AbortCutscene { cutscene },
            (cutscene, "Pause") => K::PauseCutscene { cutscene },
            (cutscene, _) => K::ResumeCutscene { cutscene },
        },
        "Answer" => K::Answer { name: read(r), value: read::<Value>(r), to: read(r) },
        "Shock" => K::Shock { data: Vec::new(), shock: read(r), source: read::<Target>(r), to: read(r) },
        "Harm" => K::Harm { victim: read(r), amount: read(r), by: read(r) },
        "Spawn" => K::Spawn { name: read(r), kind: read(r), at: read(r), facing: read(r), scale: read(r) },
        "Carry" => match (read(r), read(r)) {
            (actor, Some(object)) => K::Take { actor, object },
            (actor, None) => K::Drop { actor },
        },
        "Encourage" => match variant(r, &[("Behaviour", 1), ("Tap", 1)]) {
            "Behaviour" => K::Encourage { behaviour: read(r), to: read(r) },
            _ => K::EncourageAt { at: read(r), to: read(r) },
        },
        "Despawn" => K::Despawn { object: read(r) },
        verb @ ("StreamOut" | "StreamIn") => match (verb, variant(r, &[("One", 1), ("Within", 2)])) {
            ("StreamOut", "One") => K::StreamOut { object: read(r) },
            ("StreamOut", _) => K::StreamOutWithin { min: read(r), max: read(r) },
            (_, "One") => K::StreamIn { object: read(r) },
            _ => K::StreamInWithin { min: read(r), max: read(r) },
        },
        "Teleport" => K::Teleport { object: read(r), to: read::<Point>(r), facing: read(r) },
        "Set" => match read(r) {
            Some(object) => K::Set { object, var: read(r), value: read(r) },
            None => K::SetWorld { var: read(r), value: read(r) },
        },
        "SetAffection" => K::SetAffection { actor: read(r), toward: read(r), value: read(r) },
        "Pause" => match (read(r), read(r)) {
            (actor, true) => K::Pause { actor },
            (actor, false) => K::Resume { actor },
        },
        "Door" => K::Door { door: read(r), open: read(r) },
        "Report" => report(r),
        "Focus" => match (read::<Targets>(r), read(r)) {
            (points, Some(within)) => K::Focus { points, within },
            (_, None) => K::NoFocus {},
        },
        "Aside" => match variant(r, &[("Explain", 1), ("LastDecision", 1), ("KeepDecisions", 1)]) {
            "Explain" => K::Explain { actor: read(r) },
            "LastDecision" => K::LastDecision { actor: read(r) },
            _ => K::KeepDecisions { on: read(r) },
        },
        _ => K::MisusedOption { option: read(r) },
    }
}

fn order(r: &mut Reader) -> CommandKind {
    let actor: Who = read(r);
    let order = match variant(r, &[("GoTo", 2), ("FollowInput", 1), ("Perform", 2), ("Choose", 2)])
    {
        "GoTo" => {
            let order = Command::go_to(actor, read::<Target>(r));
            read::<Option<Point>>(r).into_iter().fold(order, Command::facing)
        }
        "FollowInput" => Command::follow_input(actor, read::<Point>(r)),
        name => {
            let make = if name == "Perform" { Command::perform } else { Command::choose };
            let order = make(actor, read::<Name>(r));
            read::<Option<Who>>(r).into_iter().fold(order, Command::object)
        }
    };
    let order = if read(r) { order.at_once() } else { order };
    order.gait(read::<Gait>(r)).kind
}

#[rustfmt::skip]
fn report(r: &mut Reader) -> CommandKind {
    let actor = read(r);
    let reports = [("GameBody", 1), ("Pose", 2), ("Arrived", 0), ("Unreachable", 0), ("Stuck", 0), ("Marker", 2)];
    match variant(r, &reports) {
        "GameBody" => CommandKind::GameBody { actor, on: read(r) },
        "Pose" => CommandKind::ReportPose { actor, at: read(r), facing: read(r) },
        "Arrived" => CommandKind::ReportArrived { actor },
        "Unreachable" => CommandKind::ReportUnreachable { actor },
        "Stuck" => CommandKind::ReportStuck { actor },
        _ => CommandKind::ReportMarker { actor, clip: read(r), marker: read(r) },
    }
}
