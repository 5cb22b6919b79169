//! A state as JSON: what `sim` and `replay trace` print, and what a program that plays through `--stdin` reads.

use serde::Serialize;

use crate::arena::{BombTraits, Cell};
use crate::replay::digest;
use crate::sim::{Bunny, Curse, EnemyKind, Event, Item, Mode, Mood, Position, Seat, Seats, Setup, State};

/// One line of a trace.
#[derive(Serialize)]
pub struct Snapshot<'a> {
    tick: u32,
    checksum: String,
    digest: String,
    outcome: Option<Outcome>,
    round: u32,
    score: u32,
    tiles: Vec<String>,
    players: Vec<Player>,
    bombs: Vec<Bomb>,
    flames: Vec<Cell>,
    webs: Vec<Cell>,
    items: Vec<ItemAt>,
    enemies: Vec<Enemy>,
    clones: Vec<CloneOf>,
    events: &'a [Event],
}

#[derive(Serialize)]
struct Outcome {
    winners: Seats,
}

#[derive(Serialize)]
struct Player {
    alive: bool,
    cell: Cell,
    pos: [i16; 2],
    lives: u8,
    clock: i32,
    bombs: u8,
    range: u8,
    speed: u16,
    powers: Vec<String>,
    curse: Option<Curse>,
    untouchable: bool,
    wins: u16,
}

#[derive(Serialize)]
struct Bomb {
    cell: Cell,
    owner: Option<Seat>,
    fuse: u16,
    range: u8,
    airborne: bool,
    /// For its owner to fire it.
    waiting: bool,
}

#[derive(Serialize)]
struct ItemAt {
    cell: Cell,
    kind: Item,
    /// In Chase, the seats that have not yet taken their copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    arenas: Option<Seats>,
}

#[derive(Serialize)]
struct Enemy {
    cell: Cell,
    kind: EnemyKind,
    hidden: bool,
    pos: [i16; 2],
    mood: Mood,
    health: u8,
}

#[derive(Serialize)]
struct CloneOf {
    of: Seat,
    pos: [i16; 2],
    delay: u16,
    harmless: bool,
}

impl<'a> Snapshot<'a> {
    pub fn new(state: &State, setup: &Setup, events: &'a [Event]) -> Self {
        let bombs = state.arena.bombs.iter().map(|it| {
            let (airborne, waiting) = (it.is_airborne(), it.traits.contains(BombTraits::WAITING));
            Bomb { cell: it.cell(), owner: Seat::of(it.owner), fuse: it.fuse, range: it.range, airborne, waiting }
        });
        let items = state.items.iter().map(|(cell, kind)| {
            let arenas = state.seats.iter().filter(|&seat| state.items.at(cell, seat).is_some());
            ItemAt { cell, kind, arenas: (setup.mode == Mode::Chase).then(|| arenas.collect()) }
        });
        let enemies = state.enemies.iter().map(|it| {
            let (kind, mood) = (it.kind.get(), it.mood.get());
            Enemy { cell: it.cell(), kind, hidden: it.is_hidden(), pos: pair(it.position), mood, health: it.health }
        });
        let clones = state.seats.iter().zip(&state.trails).flat_map(|(of, trail)| {
            let clones = trail.clones();
            clones.map(move |it| CloneOf {
                of,
                pos: pair(it.pose.position()),
                delay: it.delay,
                harmless: it.warning_ticks > 0,
            })
        });
        Self {
            tick: state.tick,
            checksum: format!("{:016x}", state.checksum()),
            digest: format!("{:08x}", digest(state)),
            outcome: state.outcome().map(|winners| Outcome { winners }),
            round: state.round,
            score: state.score,
            tiles: state.arena.terrain.text_rows().collect(),
            players: state.seats.iter().map(|seat| player(&state[seat], state.wins[seat.index()])).collect(),
            bombs: bombs.collect(),
            flames: state.arena.flames.cells().iter().collect(),
            webs: state.webs.iter().collect(),
            items: items.collect(),
            enemies: enemies.collect(),
            clones: clones.collect(),
            events,
        }
    }
}

fn player(bunny: &Bunny, wins: u16) -> Player {
    let &Bunny { lives, clock, bombs, range, speed, .. } = bunny;
    let lasting = bunny.powers.iter_names().map(|(name, _)| name.to_lowercase());
    let powers = lasting.chain((bunny.ghost_ticks > 0).then(|| Item::Ghost.to_string())).collect();
    let (alive, cell, pos) = (bunny.is_alive(), bunny.cell(), pair(bunny.position));
    let untouchable = alive && (bunny.safe_ticks > 0 || !bunny.is_playing());
    Player { alive, cell, pos, lives, clock, bombs, range, speed, powers, curse: bunny.curse(), untouchable, wins }
}

fn pair(Position { x, y }: Position) -> [i16; 2] {
    [x, y]
}
