//! A state as JSON: what `sim` and `replay trace` print, and what a program that plays through `--stdin` reads.

use serde::Serialize;

use crate::arena::{BombTraits, Cell, Direction};
use crate::replay::digest;
use crate::sim::{
    Breed, Bunny, Curse, EnemyKind, Event, Help, Item, Mood, Position, Seat, Seats, Setup, State, Status,
};

/// One line of a trace.
#[derive(Serialize)]
pub struct Snapshot<'a> {
    tick: u32,
    checksum: String,
    digest: String,
    outcome: Option<OutcomeJson>,
    round: u32,
    score: u32,
    ticks_to_walls: Option<u32>,
    tiles: Vec<String>,
    players: Vec<PlayerJson>,
    bombs: Vec<BombJson>,
    flames: Vec<Cell>,
    flame_ticks: Vec<u16>,
    webs: Vec<Cell>,
    items: Vec<ItemJson>,
    enemies: Vec<EnemyJson>,
    clones: Vec<CloneJson>,
    events: &'a [Event],
}

#[derive(Serialize)]
struct OutcomeJson {
    winners: Seats,
}

#[derive(Serialize)]
struct PlayerJson {
    alive: bool,
    cell: Cell,
    pos: [i16; 2],
    lives: u8,
    clock: i32,
    bombs: u8,
    range: u8,
    speed: u16,
    powers: Vec<Item>,
    curse: Option<Curse>,
    untouchable: bool,
    wins: u16,
    facing: Direction,
    team: Option<u8>,
    bunny: Breed,
    points: u32,
    riding: bool,
    status: Status,
    lob_landing: Option<Cell>,
    items_gathered: u8,
    help: Help,
}

#[derive(Serialize)]
struct BombJson {
    cell: Cell,
    owner: Option<Seat>,
    fuse: u16,
    range: u8,
    airborne: bool,
    /// For its owner to fire it.
    waiting: bool,
    moving: Option<Direction>,
}

#[derive(Serialize)]
struct ItemJson {
    cell: Cell,
    kind: Item,
    /// In Chase, the seats that have not yet taken their copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    arenas: Option<Seats>,
}

#[derive(Serialize)]
struct EnemyJson {
    cell: Cell,
    kind: EnemyKind,
    hidden: bool,
    pos: [i16; 2],
    mood: Mood,
    health: u8,
}

#[derive(Serialize)]
struct CloneJson {
    of: Seat,
    pos: [i16; 2],
    delay: u16,
    harmless: bool,
}

impl<'a> Snapshot<'a> {
    pub fn new(state: &State, setup: &Setup, events: &'a [Event]) -> Self {
        let bombs = state.arena.bombs.iter().map(|it| {
            let (airborne, waiting) = (it.is_airborne(), it.traits.contains(BombTraits::WAITING));
            let (owner, moving) = (Seat::of(it.owner), state.way_of(it, &setup.rules));
            BombJson { cell: it.cell(), owner, fuse: it.fuse, range: it.range, airborne, waiting, moving }
        });
        let items = state.items.iter().map(|(cell, kind)| {
            let arenas = state.seats.iter().filter(|&seat| state.items.at(cell, seat).is_some());
            ItemJson { cell, kind, arenas: setup.mode.traits().has_own_arenas.then(|| arenas.collect()) }
        });
        let enemies = state.enemies.iter().map(|it| {
            let (kind, mood) = (it.kind.get(), it.mood.get());
            EnemyJson { cell: it.cell(), kind, hidden: it.is_hidden(), pos: pair(it.position), mood, health: it.health }
        });
        let clones = state.seats.iter().zip(&state.trails).flat_map(|(of, trail)| {
            let clones = trail.clones();
            clones.map(move |it| CloneJson {
                of,
                pos: pair(it.pose.position()),
                delay: it.delay,
                harmless: it.warning_ticks > 0,
            })
        });
        let flames = &state.arena.flames;
        Self {
            tick: state.tick,
            checksum: format!("{:016x}", state.checksum()),
            digest: format!("{:08x}", digest(state)),
            outcome: state.outcome().map(|winners| OutcomeJson { winners }),
            round: state.round,
            score: state.score,
            ticks_to_walls: state.ticks_to_walls(setup),
            tiles: state.arena.terrain.text_rows().collect(),
            players: state.seats.iter().map(|seat| player(state, setup, seat)).collect(),
            bombs: bombs.collect(),
            flames: flames.cells().iter().collect(),
            flame_ticks: flames.cells().iter().map(|cell| flames.life(cell)).collect(),
            webs: state.webs.iter().collect(),
            items: items.collect(),
            enemies: enemies.collect(),
            clones: clones.collect(),
            events,
        }
    }
}

fn player(state: &State, setup: &Setup, seat: Seat) -> PlayerJson {
    let bunny = &state[seat];
    let &Bunny { lives, clock, bombs, range, speed, .. } = bunny;
    let lasting = Item::ALL.into_iter().filter(|item| item.power().is_some_and(|power| bunny.powers.contains(power)));
    let alive = bunny.is_alive();
    PlayerJson {
        alive,
        cell: bunny.cell(),
        pos: pair(bunny.position),
        lives,
        clock,
        bombs,
        range,
        speed,
        powers: lasting.chain((bunny.ghost_ticks > 0).then_some(Item::Ghost)).collect(),
        curse: bunny.curse(),
        untouchable: alive && (bunny.safe_ticks > 0 || !bunny.is_playing()),
        wins: state.wins[seat.index()],
        facing: bunny.facing.get(),
        team: setup.team(seat),
        bunny: setup.breed(seat),
        points: setup.rules.goal.points(state)[seat.index()],
        riding: bunny.status.get() == Status::Riding,
        status: bunny.status.get(),
        lob_landing: state.lob_landing(seat),
        items_gathered: state.items_gathered(seat),
        help: setup.seats[seat.index()].help,
    }
}

fn pair(Position { x, y }: Position) -> [i16; 2] {
    [x, y]
}
