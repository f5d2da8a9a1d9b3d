//! Moving out of a doorway or a corridor to rest.

use glam::Vec3;

use super::giving_way;
use super::local_search::{CLEAR, LocalSearch};
use super::mover::Mover;
use super::narrow_places::NARROW;
use crate::base::Row;
use crate::game::Env;
use crate::navigation::Hint;
use crate::state::{Intent, Rank, State, TrafficClass};

const MAX_NODES: usize = 150;

/// Has an actor who is about to rest walk out of a narrow place first.
pub(crate) fn leave_narrow_place(state: &mut State, env: &Env, row: Row) -> Option<()> {
    let mover = Mover::new(state, env, row);
    let is_inside = mover.takes_turns()
        && mover.is_narrower(mover.pose.at, NARROW * mover.radius, &mut Hint::default());
    (is_inside && mover.can_give_way() && mover.traveller().is_none()).then_some(())?;
    let path = mover.find_wide_place(&|_| true, &|_| 0.0, &mut 0)?;
    giving_way::begin(state, env, row, row, mover.lowest_rank(), path);
    Some(())
}

/// Moves a follower that has come to rest in a narrow place to a wide one near its leader.
pub(super) fn move_follower(
    state: &mut State,
    env: &Env,
    row: Row,
    nodes_left: &mut usize,
) -> Option<()> {
    let Intent::Accompany(company) = &*state.actors.bodies[row].intent else { return None };
    let mover = Mover::new(state, env, row);
    let leader = mover.other(state.row(company.whom)?);
    if !mover.blocks_narrow_place(mover.pose.at) || leader.traveller().is_some() {
        return None;
    }
    let beyond = |at: Vec3| (at.distance(leader.pose.at) - company.distance).max(0.0);
    let is_near = |at| beyond(at) == 0.0 && mover.is_straight(at, leader.pose.at);
    let path = mover.find_wide_place(&is_near, &beyond, nodes_left)?;
    giving_way::begin(state, env, row, leader.row, mover.lowest_rank(), path);
    Some(())
}

impl Mover<'_, '_> {
    fn lowest_rank(self) -> Rank {
        Rank { class: TrafficClass::Following, since: self.state.now, number: self.row.0 }
    }

    /// The way to the nearest free place that `suits`, and where it is in no doorway.
    fn find_wide_place(
        self,
        suits: &dyn Fn(Vec3) -> bool,
        estimate: &dyn Fn(Vec3) -> f32,
        nodes_left: &mut usize,
    ) -> Option<Vec<Vec3>> {
        let accept = |at| {
            let is_good = suits(at)
                && self.has_room_at(at, 0.3 * self.radius, &|_| true)
                && !self.blocks_narrow_place(at);
            is_good.then_some(0.0)
        };
        let berth = |row| CLEAR * f32::from(self.other(row).traveller().is_none());
        self.search_locally(
            &LocalSearch { berth: &berth, estimate, accept: &accept, max_nodes: MAX_NODES },
            nodes_left,
        )
    }
}
