//! The summary of the visible world that replays store. `docs/replays.md` lists its facts, none of which ever changes.

use xxhash_rust::xxh3::xxh3_64;

use crate::arena::{Cell, Mask, Owner};
use crate::sim::{Position, State};

/// A hash of what a player can see. Unlike [`State::checksum`], it is the same in every release.
pub fn digest(state: &State) -> u32 {
    let mut facts = Facts(Vec::with_capacity(1024));
    let outcome = state.outcome().map_or(u32::MAX, |winners| winners.iter().map(|seat| 1 << seat.index()).sum());
    facts.add([state.tick, state.round, state.score, outcome]);

    let terrain = &state.arena.terrain;
    for cells in [terrain.walkable(), terrain.breakable(), state.arena.flames.cells(), &state.webs] {
        facts.add_rows(cells, terrain.height());
    }
    for seat in state.seats.iter() {
        let bunny = &state[seat];
        facts.add([position(bunny.position), bunny.is_alive().into(), bunny.lives.into(), bunny.clock as u32]);
        facts.add([bunny.bombs.into(), bunny.range.into(), bunny.speed.into(), state.wins[seat.index()].into()]);
        let clones = state.trails[seat.index()].clones();
        clones.for_each(|clone| facts.add([position(clone.pose.position())]));
    }
    for bomb in state.arena.bombs.iter() {
        let owner = Owner::number(bomb.owner).map_or(u32::MAX, u32::from);
        facts.add([cell(bomb.cell()), owner, bomb.fuse.into(), bomb.range.into()]);
    }
    for (at, item) in state.items.iter() {
        facts.add([cell(at)]);
        facts.0.extend(item.name().bytes());
    }
    for enemy in state.enemies.iter() {
        facts.add([position(enemy.position), enemy.health.into()]);
        facts.0.extend(enemy.kind.get().name().bytes());
    }
    // Facts that came later are added only in matches that have them, so that older matches keep their digests.
    if terrain.has_features() {
        for at in terrain.featured().iter() {
            facts.add([cell(at), terrain.feature(at).map_or(0, |feature| feature.letter().into())]);
        }
    }
    // A bunny has a role only under a `fallen` rule other than `watch`.
    for seat in state.seats.iter().filter(|&seat| state[seat].has_role()) {
        facts.add([seat.index() as u32, state.items_gathered(seat).into()]);
        facts.0.extend(state[seat].status.get().name().bytes());
    }
    xxh3_64(&facts.0) as u32
}

struct Facts(Vec<u8>);

impl Facts {
    fn add<const N: usize>(&mut self, words: [u32; N]) {
        self.0.extend_from_slice(words.map(u32::to_le_bytes).as_flattened());
    }

    fn add_rows(&mut self, cells: &Mask, height: u8) {
        self.0.extend_from_slice(cells.rows().map(u32::to_le_bytes)[..height.into()].as_flattened());
    }
}

fn position(Position { x, y }: Position) -> u32 {
    x as u32 | (y as u32) << 16
}

fn cell(Cell { column, row }: Cell) -> u32 {
    u32::from(column) | u32::from(row) << 16
}
