//! What the step reports. Sound and particles hang on these; the game itself never reads them.

use serde::Serialize;

use super::{Curse, EnemyKind, Item, Seat, Seats};
use crate::arena::Cell;

/// Something that happened on a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names are the description")]
pub enum Event {
    Countdown {
        seconds: u16,
    },
    RoundStarted,
    RoundDecided {
        winners: Seats,
    },
    WallsClosing,
    WallLanded {
        cell: Cell,
    },
    BombPlaced {
        player: Seat,
        cell: Cell,
    },
    BombKicked {
        player: Seat,
        cell: Cell,
    },
    BombThrown {
        player: Seat,
        cell: Cell,
    },
    BombBounced {
        cell: Cell,
    },
    BombExploded {
        owner: Option<Seat>,
        cell: Cell,
    },
    BombEaten {
        cell: Cell,
    },
    Crumbled {
        cell: Cell,
    },
    ItemAppeared {
        item: Item,
        cell: Cell,
    },
    ItemTaken {
        player: Seat,
        item: Item,
        cell: Cell,
    },
    ItemBurnt {
        cell: Cell,
    },
    Cursed {
        player: Seat,
        curse: Curse,
    },
    ShieldBroke {
        player: Seat,
    },
    /// A life was lost. `by` are those who set the blast off, and `out` tells that it was the last life.
    Hit {
        player: Seat,
        cell: Cell,
        cause: Cause,
        by: Seats,
        out: bool,
    },
    /// A bunny that is out begins to ride, float or haunt, as its status tells.
    RoleTaken {
        player: Seat,
        cell: Cell,
    },
    /// A bunny stops riding or floating, and can only watch.
    RoleEnded {
        player: Seat,
        cell: Cell,
    },
    /// A rider got `rival`, and takes that one's place. `Respawned` follows.
    PlaceTaken {
        player: Seat,
        rival: Seat,
    },
    /// A team-mate burst a bunny's bubble. `Respawned` follows.
    Rescued {
        player: Seat,
        by: Seat,
    },
    /// A haunting bunny took an item, and needs `left` more to come back.
    ItemGathered {
        player: Seat,
        cell: Cell,
        left: u8,
    },
    Respawned {
        player: Seat,
        cell: Cell,
    },
    MimicWoke {
        cell: Cell,
    },
    WebSpun {
        cell: Cell,
    },
    BossWoundUp {
        enemy: EnemyKind,
        cell: Cell,
    },
    BossStruck {
        enemy: EnemyKind,
        cell: Cell,
    },
    EnemyHurt {
        enemy: EnemyKind,
        cell: Cell,
    },
    EnemyDown {
        enemy: EnemyKind,
        cell: Cell,
        by: Seats,
    },
    Hopped {
        player: Seat,
    },
    CloneAppeared {
        player: Seat,
    },
    ClockLow {
        player: Seat,
        seconds: u16,
    },
}

/// What took a life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names are the description")]
pub enum Cause {
    Flame,
    Enemy,
    Wall,
    Clone,
    Clock,
}
