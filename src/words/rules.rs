//! What can be wrong with a map, a rule, a setup, a scenario or a replay.

use super::{say, worded};
use crate::arena::{Bombs, Refusal};

worded!(Refusal, |refusal| match refusal {
    Refusal::NotWalkable => say!(bomb_not_walkable),
    Refusal::Occupied => say!(bomb_occupied),
    Refusal::AtLimit => say!(bomb_at_limit),
    Refusal::PoolFull => say!(bomb_pool_full, most = Bombs::CAPACITY),
});
