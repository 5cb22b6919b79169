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
