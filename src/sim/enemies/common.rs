//! What each of the eight common enemies does.

use super::roaming::Outlook;
use super::{Enemy, EnemyKind, Mood};
use crate::arena::{Direction, Tile};
use crate::sim::Event;
use crate::sim::step::Tick;

pub(super) const MIMIC_WAKE_CELLS: u16 = 2;
const MIMIC_WAKE_TICKS: u16 = 40;
/// Longer than a fuse, so a second bomb catches it asleep.
const CHOMPER_SLEEP_TICKS: u16 = 220;
const DIG_TICKS: u16 = 60;
const WEB_PERCENT: u8 = 25;
const WISP_PURSUIT_PERCENT: u8 = 35;

impl Tick<'_> {
    /// What an enemy does at once, wherever it is.
    pub(super) fn react(&mut self, enemy: &mut Enemy) {
        let cell = enemy.cell();
        match (enemy.kind.get(), enemy.mood.get()) {
            (EnemyKind::Mimic, Mood::Hidden) => {
                let is_near = self.state.playing().any(|(_, bunny)| bunny.cell().distance(cell) <= MIMIC_WAKE_CELLS);
                if is_near || !self.state.arena.terrain.breakable().contains(cell) {
                    self.state.arena.terrain.set(cell, Tile::Floor);
                    enemy.set_mood(Mood::WindingUp, MIMIC_WAKE_TICKS);
                    self.report(Event::MimicWoke { cell });
                }
            }
            (EnemyKind::Chomper, Mood::Roaming) => {
                if let Some(index) = self.state.arena.bombs.index_at(cell) {
                    self.state.arena.bombs.remove(index);
                    enemy.set_mood(Mood::Resting, CHOMPER_SLEEP_TICKS);
                    self.report(Event::BombEaten { cell });
                }
            }
            _ => {}
        }
    }

    /// Which way an enemy goes from the middle of a cell, if any.
    pub(super) fn decide(&mut self, enemy: &mut Enemy, outlook: &mut Outlook) -> Option<Direction> {
        let was_resting = enemy.mood.get() == Mood::Resting;
        enemy.set_mood(Mood::Roaming, 0);
        match enemy.kind.get() {
            EnemyKind::Chomper => outlook.pursue(enemy, *self.state.arena.bombs.cells()),
            EnemyKind::Mimic => outlook.pursue(enemy, outlook.bunnies),
            EnemyKind::Wisp if outlook.dice.chance(WISP_PURSUIT_PERCENT) => outlook.pursue(enemy, outlook.bunnies),
            EnemyKind::Hunter => {
                outlook.sight(enemy).inspect(|_| enemy.set_mood(Mood::Charging, 0)).or_else(|| outlook.wander(enemy))
            }
            EnemyKind::Digger => self.dig(enemy, outlook, was_resting),
            EnemyKind::Spinner => {
                let cell = enemy.cell();
                let is_bare = !self.state.webs.contains(cell) && !self.state.arena.flames.cells().contains(cell);
                if is_bare && outlook.dice.chance(WEB_PERCENT) {
                    self.state.webs.insert(cell);
                    self.report(Event::WebSpun { cell });
                }
                outlook.wander(enemy)
            }
            _ => outlook.wander(enemy),
        }
    }

    /// It gnaws at a breakable for a while, then walks through where it was.
    fn dig(&mut self, enemy: &mut Enemy, outlook: &mut Outlook, has_gnawed: bool) -> Option<Direction> {
        let stones = *self.state.arena.terrain.breakable() - *self.state.arena.flames.cells();
        let ahead = enemy.cell().step(enemy.heading.get());
        if has_gnawed && stones.contains(ahead) {
            self.state.arena.terrain.set(ahead, Tile::Floor);
            self.uncover(ahead);
            return Some(enemy.heading.get());
        }
        outlook.open = outlook.open | stones;
        let way = outlook.pursue(enemy, stones)?;
        if stones.contains(enemy.cell().step(way)) {
            enemy.set_mood(Mood::Resting, DIG_TICKS);
        }
        Some(way)
    }
}
