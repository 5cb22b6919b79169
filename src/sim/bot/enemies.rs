//! Where the enemies in sight could get to, and where to aim at them.

use super::bomb_path::BOMB_CELL_TICKS;
use super::patch::Patch;
use super::timeline::{NEVER, Timeline};
use super::view::View;
use crate::sim::{CELL, Enemy, EnemyKind, Mood, path};

/// Enemies further off than this are no danger yet.
const SIGHT_CELLS: u16 = 10;
/// How far from the middle of a cell an enemy touches a bunny that stands there, and a little more.
const TOUCH: i16 = 170;
/// Ticks after its warning for which the lane of a charge is left alone.
const CHARGE_TICKS: u16 = 90;
/// It aims up to this many cells ahead of an enemy that walks.
const LEAD_CELLS: usize = 2;

impl View<'_> {
    pub fn is_among_enemies(&self) -> bool {
        self.state.enemies.visible().next().is_some()
    }

    /// Marks for good each cell that an enemy could reach within `ticks`, and what the bosses warn of.
    pub fn heed_enemies(&self, timeline: &mut Timeline, ticks: u16) {
        for enemy in self.state.enemies.visible() {
            if matches!(enemy.mood.get(), Mood::WindingUp | Mood::Charging) {
                self.heed_warning(timeline, enemy);
            }
            if enemy.is_exposed() && enemy.cell().distance(self.me.cell()) <= SIGHT_CELLS {
                self.heed_body(timeline, enemy, ticks);
            }
        }
    }

    fn heed_warning(&self, timeline: &mut Timeline, boss: &Enemy) {
        for cell in self.state.warned_cells(boss).iter() {
            let (run_up, lasts) = match boss.kind.get() {
                EnemyKind::Boar => ((cell.distance(boss.cell()) - 1) * (BOMB_CELL_TICKS - 1), CHARGE_TICKS),
                EnemyKind::Drake => (0, self.rules.flame),
                _ => (0, NEVER),
            };
            timeline.mark(self.window.at(cell), boss.mood_ticks + run_up, boss.mood_ticks.saturating_add(lasts));
        }
    }

    fn heed_body(&self, timeline: &mut Timeline, enemy: &Enemy, ticks: u16) {
        let (kind, heading) = (enemy.kind.get(), enemy.heading.get());
        let mut open = self.window.cut(&self.state.open_to(enemy));
        if !matches!(kind, EnemyKind::Chomper | EnemyKind::Mole) {
            // The bombs that the bot imagines are in its way too.
            open -= self.floor - self.skulls - timeline.open;
        }
        let body = [heading, heading.opposite()].map(|side| enemy.position.moved(side, TOUCH - CELL / 2).cell());
        timeline.mark(body.into_iter().map(|cell| self.window.at(cell)).collect(), 0, NEVER);

        let pause = if enemy.pace() == 0 { enemy.mood_ticks } else { 0 };
        let mut woken = *enemy;
        woken.mood = if kind == EnemyKind::Hunter { Mood::Charging } else { Mood::Roaming }.into();
        // It turns only at the middle of a cell, or when it runs into a bomb.
        let to_centre = if enemy.position.is_centred() { 0 } else { enemy.position.to_next_centre(heading) };
        let ahead = self.window.at(enemy.position.moved(heading, to_centre).cell()) & open;
        let (mut cells, mut units) = ahead.some().map_or((self.window.at(enemy.cell()), 0), |it| (it, to_centre));
        loop {
            let arrival = pause.saturating_add(((units - TOUCH).max(0) / woken.pace().max(1)) as u16);
            if arrival > ticks {
                return;
            }
            timeline.mark(cells, arrival, NEVER);
            (cells, units) = (cells.spread(open, 1), units + CELL);
        }
    }

    /// Where a blast is likely to find an enemy.
    pub fn enemy_targets(&self) -> Patch {
        let target = |enemy: &Enemy| match (enemy.kind.get(), enemy.mood.get()) {
            (_, Mood::Burrowed) | (EnemyKind::Boar, Mood::WindingUp | Mood::Charging) => Patch::EMPTY,
            (_, Mood::Resting | Mood::WindingUp) => self.window.at(enemy.cell()),
            _ => {
                let open = self.state.open_to(enemy);
                let lane = path::line(enemy.cell(), enemy.heading.get(), &open).take(LEAD_CELLS);
                lane.chain([enemy.cell()]).map(|cell| self.window.at(cell)).collect()
            }
        };
        self.state.enemies.visible().map(target).collect()
    }
}
