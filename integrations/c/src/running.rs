//! What a Stage's handle runs: its own story, a recording, or what an authority sends.

use std::ops::Deref;

use drama_princess::{Replay, Replica, Stage};

use crate::status::{DramaStatus, Failure, Result};

/// Each can be read as a Stage, so one set of queries serves all three.
pub(crate) enum Running {
    Own(Box<Stage>),
    Replay(Box<Replay>),
    Replica(Box<Replica>),
}

impl Deref for Running {
    type Target = Stage;

    fn deref(&self) -> &Stage {
        match self {
            Self::Own(stage) => stage,
            Self::Replay(replay) => replay.stage(),
            Self::Replica(replica) => replica.stage(),
        }
    }
}

impl Running {
    /// The Stage, for a call that changes it.
    pub(crate) fn own(&mut self) -> Result<&mut Stage> {
        let why = match self {
            Self::Own(stage) => return Ok(stage),
            Self::Replay(_) => "this Stage is a replay, which only follows its recording",
            Self::Replica(_) => "this Stage is a replica, which only follows its authority",
        };
        Err(DramaStatus::Forbidden.because(why))
    }

    pub(crate) fn replay(&mut self) -> Result<&mut Replay> {
        if let Self::Replay(replay) = self { Ok(replay) } else { Err(is_not("replay_open")) }
    }

    pub(crate) fn replica(&mut self) -> Result<&mut Replica> {
        if let Self::Replica(replica) = self { Ok(replica) } else { Err(is_not("replica_join")) }
    }
}

fn is_not(maker: &str) -> Failure {
    DramaStatus::Invalid.because(format!("this Stage was not made by `drama_{maker}`"))
}
