//! DetourCrowd, with the settings of its demo: the highest quality of avoidance, and no separation.

#![expect(unsafe_code, reason = "the bindings are raw")]

use std::ptr::null_mut;

use glam::Vec3;
use recastnavigation_sys::*;

use crate::Fallible;
use crate::levels::{ACTOR_HEIGHT, RADIUS};
use crate::recast::{Detour, Owned};
use crate::scenes::{Contender, SPEED, Scene};

const AVOIDANCE: dtObstacleAvoidanceParams = dtObstacleAvoidanceParams {
    velBias: 0.5,
    weightDesVel: 2.0,
    weightCurVel: 0.75,
    weightSide: 0.75,
    weightToi: 2.5,
    horizTime: 2.5,
    gridSize: 33,
    adaptiveDivs: 7,
    adaptiveRings: 3,
    adaptiveDepth: 3,
};

pub struct DetourCrowd {
    crowd: Owned<dtCrowd>,
    /// The crowd reads its mesh, so it is dropped later.
    _detour: Detour,
}

impl Contender for DetourCrowd {
    fn start(scene: &Scene) -> Fallible<Self> {
        let detour = Detour::bake(&scene.level)?;
        let flags = UpdateFlags_DT_CROWD_ANTICIPATE_TURNS
            | UpdateFlags_DT_CROWD_OBSTACLE_AVOIDANCE
            | UpdateFlags_DT_CROWD_OPTIMIZE_VIS
            | UpdateFlags_DT_CROWD_OPTIMIZE_TOPO;
        let agent = dtCrowdAgentParams {
            radius: RADIUS,
            height: ACTOR_HEIGHT,
            maxAcceleration: 8.0,
            maxSpeed: SPEED,
            collisionQueryRange: 12.0 * RADIUS,
            pathOptimizationRange: 30.0 * RADIUS,
            separationWeight: 2.0,
            updateFlags: flags as u8,
            obstacleAvoidanceType: 0,
            queryFilterType: 0,
            userData: null_mut(),
        };
        // SAFETY: the crowd is initialised before it is used, and each point has three numbers.
        unsafe {
            let crowd = Owned::new(dtAllocCrowd(), dtFreeCrowd);
            let it = &mut *crowd.0;
            if !it.init(scene.trips.len() as i32, RADIUS, detour.mesh.0) {
                return Err("DetourCrowd is out of memory".into());
            }
            it.setObstacleAvoidanceParams(0, &AVOIDANCE);
            for [from, to] in &scene.trips {
                let (polygon, to) = detour.nearest(*to).ok_or("a goal is off Detour's mesh")?;
                let index = it.addAgent(from.as_ref().as_ptr(), &agent);
                if !it.requestMoveTarget(index, polygon, to.as_ref().as_ptr()) {
                    return Err("DetourCrowd refused an agent".into());
                }
            }
            Ok(Self { crowd, _detour: detour })
        }
    }

    fn tick(&mut self, seconds: f64) -> Fallible<()> {
        // SAFETY: the crowd is initialised, and the debug pointer may be null.
        unsafe { (*self.crowd.0).update(seconds as f32, null_mut()) };
        Ok(())
    }

    fn position(&self, walker: usize) -> Fallible<Vec3> {
        // SAFETY: the crowd is initialised, and gives null for an index out of range.
        let agent = unsafe { (*self.crowd.0).getAgent(walker as i32).as_ref() };
        Ok(agent.ok_or("no such agent")?.npos.into())
    }
}
