//! The authority.

use drama_princess::{Broadcast, Command, Error, Stage};
use renet::{ConnectionConfig, RenetServer, ServerEvent};

use crate::{CHANNEL, RATE, TICKS_AN_UPDATE};

/// Runs the story for all. A client's id is its player's number.
pub struct Server {
    /// The story.
    pub stage: Stage,
    /// For a transport to fill and drain.
    pub connections: RenetServer,
    broadcast: Broadcast,
    unsent_ticks: u32,
}

impl Server {
    /// With nobody connected.
    pub fn new(stage: Stage) -> Result<Self, Error> {
        let connections = RenetServer::new(ConnectionConfig::default());
        Ok(Self { broadcast: Broadcast::new(&stage)?, stage, connections, unsent_ticks: 0 })
    }

    /// One tick. Gives each request that was refused, with the player who made it.
    pub fn frame(&mut self) -> Result<Vec<(u32, Error)>, Error> {
        self.greet();
        let refused = self.take_requests();
        self.stage.tick(1.0 / f64::from(RATE))?;
        self.broadcast.follow(&self.stage)?;
        self.unsent_ticks = (self.unsent_ticks + 1) % TICKS_AN_UPDATE;
        if self.unsent_ticks == 0 {
            self.connections.broadcast_message(CHANNEL, self.broadcast.update());
        }
        Ok(refused)
    }

    fn greet(&mut self) {
        while let Some(event) = self.connections.get_event() {
            match event {
                ServerEvent::ClientConnected { client_id } => {
                    self.connections.send_message(client_id, CHANNEL, self.broadcast.welcome());
                }
                ServerEvent::ClientDisconnected { client_id, .. } => self.halt_avatar(client_id),
            }
        }
    }

    /// Otherwise it would walk on the way that it was last steered.
    fn halt_avatar(&self, client: u64) {
        if let Some(avatar) = u32::try_from(client).ok().and_then(|it| self.stage.avatar(it)) {
            self.stage.send(Command::release(avatar.id()));
        }
    }

    fn take_requests(&mut self) -> Vec<(u32, Error)> {
        let (mut clients, mut refused) = (self.connections.clients_id(), Vec::new());
        // renet lists them in no fixed order, and the order of Commands shapes the story.
        clients.sort_unstable();
        for client in clients {
            let Ok(player) = u32::try_from(client) else {
                self.connections.disconnect(client);
                continue;
            };
            while let Some(request) = self.connections.receive_message(client, CHANNEL) {
                match self.broadcast.admit(&self.stage, player, &request) {
                    Ok(command) => self.stage.send(command),
                    Err(error) => refused.push((player, error)),
                }
            }
        }
        refused
    }
}
