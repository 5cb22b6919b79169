//! The three bosses. Each repeats a pattern: approach, a warning, the attack, and a rest long enough for a fuse.

use super::roaming::Outlook;
use super::{Enemy, EnemyKind, Mood};
use crate::arena::{Direction, Mask, Owner, Tile};
use crate::sim::step::Tick;
use crate::sim::{Event, State, path};

const WIND_UP_TICKS: u16 = 60;
const REST_TICKS: u16 = 240;
const APPROACH_TICKS: u16 = 200;
const BREATH_CELLS: u8 = 5;

impl State {
    /// The cells that a boss is about to strike, for the view to mark and for bots to leave.
    pub fn warned_cells(&self, enemy: &Enemy) -> Mask {
        let (terrain, cell) = (&self.arena.terrain, enemy.cell());
        match (enemy.kind.get(), enemy.mood.get()) {
            (EnemyKind::Boar, Mood::WindingUp | Mood::Charging) => {
                path::line(cell, enemy.heading.get(), &self.open_to(enemy)).collect()
            }
            (EnemyKind::Mole, Mood::WindingUp) => cell.into(),
            (EnemyKind::Drake, Mood::WindingUp) => terrain.blast_cells(cell, BREATH_CELLS),
            _ => Mask::EMPTY,
        }
    }
}

impl Tick<'_> {
    /// Which way a boss goes from the middle of a cell, if any.
    pub(super) fn decide_for_boss(&mut self, boss: &mut Enemy, outlook: &mut Outlook) -> Option<Direction> {
        use {EnemyKind::*, Mood::*};
        let heading = boss.heading.get();
        match (boss.kind.get(), boss.mood.get()) {
            (Boar, Roaming) => match outlook.sight(boss) {
                Some(way) => {
                    boss.heading = way.into();
                    self.wind_up(boss);
                }
                None => return outlook.pursue(boss, outlook.bunnies),
            },
            (Boar, WindingUp | Charging) if outlook.open.contains(boss.cell().step(heading)) => {
                boss.set_mood(Charging, 0);
                return Some(heading);
            }
            (Boar, WindingUp | Charging) => self.daze_boar(boss),

            (Mole, Roaming | Resting) => boss.set_mood(Burrowed, APPROACH_TICKS),
            (Mole, WindingUp) => {
                boss.set_mood(Resting, REST_TICKS);
                self.report(Event::BossStruck { enemy: Mole, cell: boss.cell() });
            }

            (Drake, WindingUp) => {
                for cell in self.state.warned_cells(boss).iter() {
                    self.state.arena.flames.ignite(cell, self.rules.flame, Owner::NOBODY);
                }
                self.report(Event::BossStruck { enemy: Drake, cell: boss.cell() });
                boss.safe_ticks = boss.safe_ticks.max(self.rules.flame);
                boss.set_mood(Resting, REST_TICKS);
            }

            (_, Resting) => boss.set_mood(Roaming, APPROACH_TICKS),
            _ if boss.mood_ticks == 0 || outlook.bunnies.contains(boss.cell()) => self.wind_up(boss),
            _ => return outlook.pursue(boss, outlook.bunnies),
        }
        None
    }

    fn wind_up(&mut self, boss: &mut Enemy) {
        boss.set_mood(Mood::WindingUp, WIND_UP_TICKS);
        self.report(Event::BossWoundUp { enemy: boss.kind.get(), cell: boss.cell() });
    }

    /// The end of a charge, which breaks a breakable.
    pub(super) fn daze_boar(&mut self, boar: &mut Enemy) {
        let ahead = boar.cell().step(boar.heading.get());
        let arena = &mut self.state.arena;
        if arena.terrain.breakable().contains(ahead) && !arena.flames.cells().contains(ahead) {
            arena.terrain.set(ahead, Tile::Floor);
            self.uncover(ahead);
        }
        boar.set_mood(Mood::Resting, REST_TICKS);
        self.report(Event::BossStruck { enemy: EnemyKind::Boar, cell: boar.cell() });
    }
}
