//! What happens in an online match that its players have to be told.

use std::sync::Arc;

use super::Desync;
use crate::sim::{Seats, Setup};

/// The players on one machine. The setup is there for their names.
#[derive(Clone, Debug)]
pub struct PlayerGroup {
    pub setup: Arc<Setup>,
    pub seats: Seats,
}

#[derive(Clone, Debug)]
pub enum MembershipChange {
    /// Bots have taken over their seats.
    Away(PlayerGroup),
    Back(PlayerGroup),
}

/// A desync, with what is needed to look into it.
pub struct DesyncReport {
    pub desync: Desync,
    /// The players on the peer that was wrong.
    pub players: PlayerGroup,
    /// This machine's log when the desync was found, as a replay file.
    pub replay: Vec<u8>,
}
