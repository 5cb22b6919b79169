//! Which room to go into, and connecting to it.

use std::net::SocketAddr;

use super::{OnlineError, OwnServer};
use crate::lobby::RoomOptions;
use crate::transport::signalling::{RoomCode, RoomLink, ServerAddress};
use crate::transport::{Connection, Role};

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "only one is made for each room")]
pub enum RoomRequest {
    Host(Hosting),
    Join(RoomLink),
}

/// A room to open.
#[derive(Clone, Default)]
pub struct Hosting {
    pub room: RoomOptions,
    /// The room server to use. With None, the desktop runs its own, and a browser uses that of its page.
    pub server: Option<ServerAddress>,
    /// Where this machine's own server listens, instead of at the usual port.
    pub bind: Option<SocketAddr>,
    /// The room's code. With None it is random.
    pub code: Option<RoomCode>,
}

impl RoomRequest {
    /// Starts to connect. If the host runs its own server, that is returned too, and must outlive the connection.
    pub fn connect(&self, has_players: bool) -> Result<(Connection, Option<OwnServer>), OnlineError> {
        let open = |link, server, role| Connection::open(link, server, role).map_err(OnlineError::NoNetwork);
        match self {
            Self::Join(link) => {
                let role = if has_players { Role::Guest } else { Role::Spectator };
                Ok((open(link.clone(), link.server.clone(), role)?, None))
            }
            Self::Host(Hosting { server, bind, code, .. }) => {
                let link = |server: &ServerAddress| {
                    RoomLink::new(server.clone(), code.clone().unwrap_or_else(RoomCode::random))
                };
                if let Some(server) = server {
                    return Ok((open(link(server), server.clone(), Role::Host)?, None));
                }
                let own = OwnServer::start(*bind)?;
                Ok((open(link(&own.for_guests), own.for_host.clone(), Role::Host)?, Some(own)))
            }
        }
    }
}
