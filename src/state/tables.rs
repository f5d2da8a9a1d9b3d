//! `State`, and the accessors that every layer uses.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec3;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::actors::Actors;
use super::body::Intent;
use super::goal::{CurrentStep, Frame, GameCall, Goal, Plan};
use super::groups::{Circle, Performance};
use super::mind::{Invitation, Mind};
use super::objects::{Fall, Objects};
use super::read_only::ReadOnly;
use super::row_set::RowSet;
use super::sayings::Sayings;
use super::scratch::Scratch;
use super::shocks::PendingShock;
use super::target::ResolvedTarget;
use super::thread::ThreadId;
use super::vicinity::Vicinity;
use super::waiting::{Line, Wanters};
use crate::base::geometry::Pose;
use crate::base::{
    BehaviourId, CutsceneId, KindId, Name, ObjectId, Row, Shared, Table, Time, Value, VarId,
    WorldClock,
};
use crate::content::{Content, GateRule, Kind, Phase};
use crate::message::{Command, Event, EventKind, PerformanceId};
use crate::navigation::{Access, LevelPart};

pub(crate) type LevelParts = BTreeMap<Name, LevelPart>;
/// Parts to add, or with `None` to remove, in order.
pub(crate) type PartChanges = Vec<(Name, Option<LevelPart>)>;

#[derive(Clone, Default, Serialize)]
pub(crate) struct State {
    pub(crate) seed: u64,
    /// The end of the tick that is running, or that ran last.
    pub(crate) now: Time,
    /// The length of the last tick in which time passed.
    pub(crate) dt: Time,
    /// The part of `now` that passed in `skip_time`, and not in ticks.
    pub(crate) skipped: Time,
    /// How far `set_clock` has put each of the scene's clocks ahead, by name.
    pub(crate) clock_shifts: ReadOnly<BTreeMap<Name, Time>>,
    /// How long the game last took to reach a clip's marker, or to finish one of its steps (under the clip `game`).
    /// `skip_time` goes by that.
    pub(crate) usual_times: BTreeMap<(Name, Name), Time>,
    pub(crate) objects: Objects,
    pub(crate) actors: Actors,
    pub(crate) vars: ReadOnly<Table<VarId, Value>>,
    /// The number in the name of the last object of each kind that a step spawned.
    pub(crate) last_numbers: BTreeMap<KindId, u64>,
    /// For each of the scene's doors.
    pub(crate) closed_doors: ReadOnly<Vec<bool>>,
    /// When each open door that closes by itself next tries to, by its index.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) closing_doors: BTreeMap<usize, Time>,
    /// What the game has added to the level.
    pub(crate) level_parts: ReadOnly<LevelParts>,
    /// The props that the ground has yet to follow. It is empty between ticks.
    #[serde(skip)]
    pub(crate) moved_props: ReadOnly<BTreeSet<ObjectId>>,
    /// The doors and passages whose behaviour someone is running, and who that is.
    #[serde(skip)]
    pub(crate) gates_in_use: ReadOnly<BTreeMap<ObjectId, Row>>,
    /// The search nodes that new walks have used since bodies last moved.
    pub(crate) nodes_of_new_walks: u32,
    pub(crate) falling: BTreeMap<ObjectId, Fall>,
    /// The actors that have something mounted on them.
    #[serde(skip)]
    pub(crate) carriers: ReadOnly<RowSet>,
    /// Each player's avatar.
    pub(crate) players: ReadOnly<BTreeMap<u32, Row>>,
    pub(crate) shocks: VecDeque<PendingShock>,
    pub(crate) performances: BTreeMap<PerformanceId, Performance>,
    /// The same, by cut-scene.
    #[serde(skip)]
    pub(crate) playings: ReadOnly<BTreeSet<(CutsceneId, PerformanceId)>>,
    /// The same, by each object that has a role.
    #[serde(skip)]
    pub(crate) castings: ReadOnly<BTreeSet<(ObjectId, PerformanceId)>>,
    pub(crate) performances_begun: u64,
    pub(crate) deeds_done: u64,
    pub(crate) sayings: Shared<Sayings>,
    /// Cut-scenes that their Condition has started, and that it cannot start again yet.
    pub(crate) spent_cutscenes: Vec<CutsceneId>,
    /// Every cut-scene that has ever begun, in case a patch makes it play only once.
    pub(crate) played_cutscenes: BTreeSet<CutsceneId>,
    /// Commands of `play_cutscene` steps, by the streamed-out object that each waits for. They are hashed in their
    /// stored form.
    #[serde(skip)]
    pub(crate) waiting_cutscenes: BTreeMap<ObjectId, Vec<Command>>,
    pub(crate) cutscenes_polled: Time,
    pub(crate) circles: BTreeMap<u64, Circle>,
    pub(crate) circles_around: BTreeMap<(ObjectId, BehaviourId), u64>,
    pub(crate) circles_formed: u64,
    /// The line of each object that has one now.
    #[serde(skip)]
    pub(crate) lines: ReadOnly<BTreeMap<ObjectId, Line>>,
    /// The minds' `wants`, by object.
    #[serde(skip)]
    pub(crate) wanted: ReadOnly<FxHashMap<ObjectId, Shared<Wanters>>>,
    /// Commands from steps, for the next tick. They are hashed in their stored form.
    #[serde(skip)]
    pub(crate) deferred: Vec<Command>,
    /// Game steps whose actor has despawned, and whose callback has not been told yet.
    pub(crate) orphans: Vec<(ObjectId, GameCall)>,
    /// Newly spawned objects that nearby actors have not been prompted to look at yet.
    pub(crate) newcomers: Vec<ObjectId>,
    pub(crate) focus: Option<Focus>,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
}

impl State {
    /// The time that has passed in ticks. The game's Commands and Events go by it.
    pub(crate) fn ticked(&self) -> Time {
        self.now - self.skipped
    }

    /// Whether time is being skipped, for everyone or for a cut-scene's cast.
    pub(crate) fn is_unseen(&self) -> bool {
        self.scratch.is_skipping || self.scratch.is_skipping_time
    }

    /// Whether the actor lives roughly: it is far away, or time is being skipped for everyone. A skipped cut-scene
    /// has to end exactly as a watched one.
    pub(crate) fn is_unwatched(&self, row: Row) -> bool {
        (self.scratch.is_skipping_time || self.actors.movements[row].is_far)
            && !self.scratch.is_skipping
    }

    /// While time is skipped, what only shows something is left out. The skip reports the results at its end.
    pub(crate) fn emit(&mut self, kind: EventKind) {
        use EventKind::{Await, Play, Say, Warp};
        match kind {
            _ if !self.is_unseen() => {}
            Warp { reason: Some(_), .. } if !self.scratch.is_skipping_time => {}
            Warp { .. } => return,
            Play { .. } | Say { .. } | Await { .. } if self.scratch.is_skipping_time => return,
            Play { actor, .. } | Say { actor, .. } | Await { actor, .. } => {
                self.scratch.untold.insert(actor);
                return;
            }
            _ => {}
        }
        self.events.push(Event::new(self.ticked().seconds(), None, None, kind));
    }

    /// Emits an Event that answers the Command with this id.
    pub(crate) fn answer(&mut self, id: Option<u64>, kind: EventKind) {
        self.events.push(Event::new(self.ticked().seconds(), id, self.scratch.requester, kind));
    }

    /// Emits an Event that answers the Command behind this plan.
    pub(crate) fn answer_plan(&mut self, plan: &Plan, kind: EventKind) {
        self.events.push(Event::new(self.ticked().seconds(), plan.command, plan.player, kind));
    }

    /// The time to read one of the scene's clocks at.
    pub(crate) fn time_on(&self, content: &Content, clock: &WorldClock) -> Time {
        let shift = self.clock_shifts.get(&content.names.clock_names[clock.index]);
        self.now + shift.copied().unwrap_or(Time::ZERO)
    }

    pub(crate) fn id(&self, row: Row) -> ObjectId {
        self.actors.movements[row].object
    }

    pub(crate) fn row(&self, id: ObjectId) -> Option<Row> {
        self.objects.get(id)?.row
    }

    pub(crate) fn mind(&self, row: Row) -> &Mind {
        &self.actors.minds[row]
    }

    pub(crate) fn mind_mut(&mut self, row: Row) -> &mut Mind {
        &mut self.actors.minds[row]
    }

    pub(crate) fn pose(&self, row: Row) -> Pose {
        self.objects.pose(self.id(row))
    }

    pub(crate) fn kind<'c>(&self, content: &'c Content, row: Row) -> &'c Kind {
        self.kind_of(content, self.id(row))
    }

    pub(crate) fn kind_of<'c>(&self, content: &'c Content, id: ObjectId) -> &'c Kind {
        &content.kinds[self.objects[id].kind]
    }

    /// What may be in the actor's range.
    pub(crate) fn vicinity(&self, row: Row) -> &Vicinity {
        self.objects.vicinity(self.id(row))
    }

    pub(crate) fn radius(&self, content: &Content, row: Row) -> f32 {
        self.radius_of(content, self.id(row))
    }

    pub(crate) fn radius_of(&self, content: &Content, id: ObjectId) -> f32 {
        self.kind_of(content, id).radius * self.objects[id].scale
    }

    /// A value that the actor keeps for another object. `None` if its kind has no such `toward`.
    pub(crate) fn toward<'a>(
        &'a self,
        content: &'a Content,
        row: Row,
        (other, name): (ObjectId, &str),
    ) -> Option<&'a Value> {
        let (_, start) = self.kind(content, row).toward.iter().find(|(known, _)| *known == name)?;
        let kept = &self.mind(row).toward;
        let found = kept.binary_search_by(|(id, known, _)| (*id, &**known).cmp(&(other, name)));
        Some(found.map_or(start, |index| &kept[index].2))
    }

    /// The ground as the doors now leave it.
    pub(crate) fn access(&self) -> Access<'_> {
        Access::new(&self.closed_doors)
    }

    /// The index of the door that this object is.
    pub(crate) fn door_of(&self, content: &Content, id: ObjectId) -> Option<usize> {
        content.scene.spawn_entries[self.objects.get(id)?.placement? as usize].door
    }

    pub(crate) fn door_object(&self, content: &Content, door: usize) -> Option<ObjectId> {
        self.objects
            .find(&content.scene.doors[door].name)
            .filter(|id| self.door_of(content, *id) == Some(door))
    }

    /// How actors get through this object, if it is a door that they open or a passage.
    pub(crate) fn gate_rule<'c>(&self, content: &'c Content, id: ObjectId) -> Option<&'c GateRule> {
        match self.door_of(content, id) {
            Some(door) => content.scene.doors[door].rule.as_ref(),
            None => Some(&content.kinds[self.objects.get(id)?.kind].passage.as_ref()?.1),
        }
    }

    /// The actor's own time, which stops while it is paused. All times stored in an actor use this
    /// clock.
    pub(crate) fn clock(&self, row: Row) -> Time {
        self.objects[self.id(row)].clock.read(self.now)
    }

    /// Converts a time on the actor's clock to the Stage's clock.
    pub(crate) fn stage_time(&self, row: Row, own: Time) -> Time {
        self.objects[self.id(row)].clock.stage_time(own)
    }

    /// How late the actor notices what concerns a whole crowd at one moment, such as the hour. So they do not all wake
    /// in one tick.
    pub(crate) fn lateness(&self, row: Row) -> Time {
        let is_spread = self.actors.is_large_crowd() && !self.is_unseen();
        Time::millis(if is_spread { u64::from(row.0 % 400) } else { 0 })
    }

    pub(crate) fn is_paused(&self, row: Row) -> bool {
        self.objects[self.id(row)].clock.is_paused()
    }

    /// Whether it is no use waiting for the actor: it is paused, or a cut-scene that it has no part in is being skipped.
    pub(crate) fn is_frozen(&self, row: Row) -> bool {
        let scene = || self.cast_in(row).or(self.performance(row));
        self.is_paused(row)
            || (self.scratch.is_skipping && scene().is_none_or(|it| it.skipping.is_none()))
    }

    /// A target's position. `None` if it is an object that has despawned.
    pub(crate) fn locate(&self, spot: ResolvedTarget) -> Option<Vec3> {
        match spot {
            ResolvedTarget::Point(point) => Some(point),
            ResolvedTarget::Object(id) => self.objects.get(id).map(|_| self.objects.pose(id).at),
        }
    }

    /// The position of a slot's user, and its facing if the slot has one.
    pub(crate) fn slot_pose(
        &self,
        content: &Content,
        object: ObjectId,
        slot: u32,
    ) -> (Vec3, Option<Vec3>) {
        let pose = self.objects.pose(object);
        match self.kind_of(content, object).slots.get(slot as usize) {
            Some(slot) => (
                pose.at + pose.turned(slot.at * self.objects[object].scale),
                slot.facing.map(|facing| pose.turned(facing)),
            ),
            None => (pose.at, None),
        }
    }

    /// The invitation that this avatar has been given, while the one who asked still waits for a reply.
    pub(crate) fn invitation(&self, row: Row) -> Option<Invitation> {
        let invitation = self.mind(row).avatar.as_ref()?.invitation?;
        let frame = self.frame(invitation.from)?;
        let is_waiting = matches!(self.goal(invitation.from)?.doing, CurrentStep::Inviting { .. })
            && frame.ending.is_none();
        (is_waiting && frame.object_id() == Some(self.id(row))).then_some(invitation)
    }

    /// Whether an order can evict the actor from this object: only while the actor is still approaching it.
    /// `requester` is the player who asks for the order through a replica, and cannot overrule the authority.
    pub(crate) fn can_be_evicted(
        &self,
        row: Row,
        object: ObjectId,
        requester: Option<u32>,
    ) -> bool {
        let mut frames = self.mind(row).frames();
        let has_arrived =
            frames.any(|frame| frame.object_id() == Some(object) && frame.phase != Phase::Approach);
        let outranks =
            |goal: &Goal| requester.is_some() && goal.plan.ordered && goal.plan.player.is_none();
        let mind = self.mind(row);
        !has_arrived && mind.role.is_none() && !mind.goals().any(outranks)
    }

    /// The circle of this behaviour that an actor stands in, or that stands around a prop.
    pub(crate) fn circle_at(
        &self,
        behaviour: BehaviourId,
        object: ObjectId,
    ) -> Option<(u64, &Circle)> {
        let key = match self.objects[object].row {
            Some(member) => self.mind(member).circle()?,
            None => *self.circles_around.get(&(object, behaviour))?,
        };
        self.circles
            .get(&key)
            .filter(|circle| circle.behaviour == behaviour)
            .map(|circle| (key, circle))
    }

    /// The circle that the actor's innermost behaviour is in.
    pub(crate) fn circle_of(&self, row: Row) -> Option<(u64, &Circle)> {
        let key = self.frame(row)?.circle?;
        Some((key, self.circles.get(&key)?))
    }

    /// The depth of the member's frame for this circle, if the member has arrived and is not leaving.
    pub(crate) fn depth_in_circle(&self, member: Row, key: u64) -> Option<usize> {
        let goal = self.goal(member)?;
        let depth = goal.frames.iter().position(|frame| frame.circle == Some(key))?;
        let has_arrived = goal.frames[depth].phase != Phase::Approach
            || matches!(goal.doing, CurrentStep::Quorum { .. });
        (has_arrived && goal.frames[depth].ending.is_none()).then_some(depth)
    }

    /// The other members of the actor's circle who have arrived and are not leaving.
    pub(crate) fn others_in_circle(&self, row: Row) -> Vec<Row> {
        let Some((key, circle)) = self.circle_of(row) else { return Vec::new() };
        let is_present = |member: &Row| self.depth_in_circle(*member, key).is_some();
        circle.members().filter(|member| *member != row).filter(is_present).collect()
    }

    /// Whether it is an actor in a cut-scene.
    pub(crate) fn is_cast(&self, id: ObjectId) -> bool {
        self.row(id).is_some_and(|row| self.mind(row).role.is_some())
    }

    /// Where a step has told the actor to look. A layer's step comes before the main Goal's.
    pub(crate) fn told_to_look(&self, row: Row) -> Option<ResolvedTarget> {
        let mind = self.mind(row);
        let threads = mind.layers.iter().map(|(_, thread)| thread).chain([&mind.main]);
        let goals = threads.filter_map(|thread| thread.goal.as_ref());
        goals.flat_map(|goal| goal.frames.iter().rev()).find_map(|frame| *frame.look)
    }

    /// The object of its innermost behaviour that has one.
    pub(crate) fn attended(&self, row: Row) -> Option<ResolvedTarget> {
        self.goal(row)?.frames.iter().rev().find_map(|frame| *frame.object)
    }

    /// The objects of the actor's behaviours, and those that it walks to or follows.
    pub(crate) fn objects_in_use(&self, row: Row) -> impl Iterator<Item = ObjectId> {
        let frames = self.mind(row).frames();
        let put_aside =
            frames.clone().filter_map(|it| Some(&it.crossing.as_ref()?.resumes.as_ref()?.0));
        let intents = put_aside.chain([&*self.actors.bodies[row].intent]);
        frames.filter_map(Frame::object_id).chain(intents.filter_map(Intent::destination))
    }

    /// The running performances of a cut-scene, oldest first.
    pub(crate) fn performances_of(
        &self,
        script: CutsceneId,
    ) -> impl Iterator<Item = PerformanceId> {
        let all = (script, PerformanceId(0))..=(script, PerformanceId(u64::MAX));
        self.playings.range(all).map(|(_, id)| *id)
    }

    /// The running performances in which the object has a role, oldest first.
    pub(crate) fn performances_with(
        &self,
        object: ObjectId,
    ) -> impl Iterator<Item = PerformanceId> {
        let all = (object, PerformanceId(0))..=(object, PerformanceId(u64::MAX));
        self.castings.range(all).map(|(_, id)| *id)
    }

    /// Makes each cut-scene that waits for a streamed-out object try again in the next tick.
    pub(crate) fn retry_waiting_cutscenes(&mut self) {
        self.deferred.extend(std::mem::take(&mut self.waiting_cutscenes).into_values().flatten());
    }

    /// The cut-scene that the thread's Goal is a track of.
    pub(crate) fn performance(&self, thread: impl Into<ThreadId>) -> Option<&Performance> {
        self.performances.get(&self.goal(thread)?.plan.role?.performance)
    }
}

/// The points of interest for level of detail. Actors within `radius` of one have full detail.
#[derive(Clone, Serialize)]
pub(crate) struct Focus {
    pub(crate) points: Vec<ResolvedTarget>,
    pub(crate) radius: f32,
}
