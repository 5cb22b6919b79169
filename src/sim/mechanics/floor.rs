//! Floor features: what each does, and the phase of the tick in which they act on bunnies, enemies and resting bombs.

use crate::arena::{Cell, Direction, FeatureKind, Terrain, Travel};
use crate::sim::step::Tick;
use crate::sim::{Mood, Position, Seat};

/// What a floor feature does. Bodies, bombs and bots all go by this, and never by the feature's kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FloorEffect {
    /// Carries whatever is on it that way, at `belt_speed`.
    Carry(Direction),
}

impl FloorEffect {
    /// The effect of the feature on `cell`, if it has one.
    #[inline]
    pub fn at(terrain: &Terrain, cell: Cell) -> Option<Self> {
        let feature = terrain.feature(cell)?;
        Some(match feature.kind() {
            FeatureKind::Belt => Self::Carry(feature.direction()),
        })
    }
}

/// The way that the floor carries something on from the middle of `cell`, if it does and the next cell `has_room`.
///
/// A belt that runs head-on into another carries nothing across, since that would only come straight back.
pub fn carried_on(terrain: &Terrain, cell: Cell, has_room: impl Fn(Cell) -> bool) -> Option<Direction> {
    let FloorEffect::Carry(way) = FloorEffect::at(terrain, cell)?;
    let next = cell.step(way);
    (FloorEffect::at(terrain, next) != Some(FloorEffect::Carry(way.opposite())) && has_room(next)).then_some(way)
}

/// The way that the floor moves a body at `position`: to the belt's middle line first, and then along it.
fn drift(terrain: &Terrain, position: Position, can_enter: impl Fn(Cell) -> bool) -> Option<Direction> {
    let FloorEffect::Carry(way) = FloorEffect::at(terrain, position.cell())?;
    match position.past_centre(way.across()) {
        1.. => Some(way.across().opposite()),
        ..0 => Some(way.across()),
        0 if position.past_centre(way) < 0 => Some(way),
        0 => carried_on(terrain, position.cell(), can_enter),
    }
}

impl Tick<'_> {
    #[inline(never)]
    pub fn run_floor(&mut self) {
        self.playing().iter().for_each(|seat| self.carry_bunny(seat));
        (0..self.state.enemies.len()).for_each(|index| self.carry_enemy(index));
        for index in 0..self.state.arena.bombs.len() {
            if self.state.arena.bombs[index].travel() == Travel::Resting {
                self.carry_bomb(index);
            }
        }
    }

    /// How far the floor of `cell` carries a body on this tick. The body has just `walked` so many units, `facing` a way.
    ///
    /// Nobody may be stuck for good. So a body that walks across a belt is not carried, and one that walks against it
    /// always gains a unit.
    fn carried_units(&self, cell: Cell, facing: Direction, walked: i16) -> i16 {
        let speed = self.rules.belt_speed as i16;
        match FloorEffect::at(&self.state.arena.terrain, cell) {
            Some(FloorEffect::Carry(way)) if walked == 0 || facing == way => speed,
            Some(FloorEffect::Carry(way)) if facing == way.opposite() => speed.min(walked - 1),
            Some(FloorEffect::Carry(_)) | None => 0,
        }
    }

    fn carry_bunny(&mut self, seat: Seat) {
        let (bunny, arena) = (self.state[seat], &self.state.arena);
        let (mut position, mut units) =
            (bunny.position, self.carried_units(bunny.cell(), bunny.facing.get(), bunny.walked));
        // As in walking, each leg ends at the middle of a cell, where the next belt may turn it.
        while units > 0
            && let Some(way) = drift(&arena.terrain, position, |cell| bunny.can_enter(arena, cell))
        {
            let leg = units.min(position.to_next_centre(way));
            (position, units) = (position.moved(way, leg), units - leg);
        }
        self.state[seat].position = position;
    }

    fn carry_enemy(&mut self, index: usize) {
        let mut enemy = self.state.enemies[index];
        let units = self.carried_units(enemy.cell(), enemy.heading.get(), enemy.pace());
        // An enemy chooses its way at the very middle of a cell, and a boss strikes from there.
        let must_stay = enemy.position.is_centred() && (enemy.pace() > 0 || enemy.mood.get() == Mood::WindingUp);
        if units == 0 || must_stay || !enemy.is_exposed() {
            return;
        }
        let open = self.state.open_to(&enemy);
        let Some(way) = drift(&self.state.arena.terrain, enemy.position, |cell| open.contains(cell)) else { return };
        enemy.position = enemy.position.moved(way, units.min(enemy.position.to_next_centre(way)));
        // Between two cells an enemy must face along its lane.
        if way.is_horizontal() != enemy.heading.get().is_horizontal() {
            enemy.heading = way.into();
        }
        self.state.enemies.set(index, enemy);
    }
}
