//! Where the enemies in sight could get to, and where to aim at them.

use super::patch::Patch;
use super::surroundings::Surroundings;
use super::timeline::{NEVER, Timeline};
use crate::sim::{CELL, Enemy, EnemyKind, Mood, path};

/// Enemies further off than this are no danger yet.
const SIGHT_CELLS: u16 = 10;
/// How near the middle of a cell an enemy must be to touch a bunny that stands there, plus a margin.
const TOUCH_UNITS: i16 = 170;
/// How long after the Boar's warning ends the bot keeps out of the line of its charge.
const CHARGE_TICKS: u16 = 90;
/// The bot aims up to this many cells ahead of a walking enemy.
const LEAD_CELLS: usize = 2;
/// Ticks that a charging Boar takes over a cell, rounded down.
const BOAR_CELL_TICKS: u16 = (CELL / EnemyKind::Boar.pace(Mood::Charging)) as u16;

impl Surroundings<'_> {
    pub fn is_among_enemies(&self) -> bool {
        self.state.enemies.visible().next().is_some()
    }

    /// Marks as deadly the cells that a boss is about to strike, and each cell that an enemy could reach within
    /// `ticks`, from the time that it could get there.
    pub fn mark_enemies(&self, timeline: &mut Timeline, ticks: u16) {
        for enemy in self.state.enemies.visible() {
            if matches!(enemy.mood.get(), Mood::WindingUp | Mood::Charging) {
                self.mark_boss_strike(timeline, enemy);
            }
            if enemy.is_exposed() && enemy.cell().distance(self.me.cell()) <= SIGHT_CELLS {
                self.mark_enemy_reach(timeline, enemy, ticks);
            }
        }
    }

    /// Marks the cells that `boss` is about to strike, for as long as the strike lasts.
    fn mark_boss_strike(&self, timeline: &mut Timeline, boss: &Enemy) {
        for cell in self.state.warned_cells(boss).iter() {
            let (travel_ticks, strike_ticks) = match boss.kind.get() {
                // A charging Boar crosses a cell about one tick sooner than a kicked bomb.
                EnemyKind::Boar => ((cell.distance(boss.cell()) - 1) * BOAR_CELL_TICKS, CHARGE_TICKS),
                EnemyKind::Drake => (0, self.rules.flame),
                _ => (0, NEVER),
            };
            timeline.mark(
                self.window.at(cell),
                boss.mood_ticks + travel_ticks,
                boss.mood_ticks.saturating_add(strike_ticks),
            );
        }
    }

    /// Marks the cells that `enemy` touches now, and those that it could walk to within `ticks`.
    fn mark_enemy_reach(&self, timeline: &mut Timeline, enemy: &Enemy, ticks: u16) {
        let (kind, heading) = (enemy.kind.get(), enemy.heading.get());
        let mut open = self.window.cut(&self.state.open_to(enemy));
        if !matches!(kind, EnemyKind::Chomper | EnemyKind::Mole) {
            // Bombs block this enemy, including those that so far exist only in `timeline`.
            open -= self.floor - self.skulls - timeline.open;
        }
        let body = [heading, heading.opposite()].map(|side| enemy.position.moved(side, TOUCH_UNITS - CELL / 2).cell());
        timeline.mark(body.into_iter().map(|cell| self.window.at(cell)).collect(), 0, NEVER);

        let pause = if enemy.pace() == 0 { enemy.mood_ticks } else { 0 };
        // The enemy is expected at the pace that it has once it moves, and a Hunter at its charging pace.
        let mut moving = *enemy;
        moving.mood = if kind == EnemyKind::Hunter { Mood::Charging } else { Mood::Roaming }.into();
        // An enemy turns only at the middle of a cell or at a bomb, so the search starts from the next middle.
        let to_centre = if enemy.position.is_centred() { 0 } else { enemy.position.to_next_centre(heading) };
        let ahead = self.window.at(enemy.position.moved(heading, to_centre).cell()) & open;
        let (mut cells, mut units) = ahead.non_empty().map_or((self.window.at(enemy.cell()), 0), |it| (it, to_centre));
        loop {
            let arrival = pause.saturating_add(((units - TOUCH_UNITS).max(0) / moving.pace().max(1)) as u16);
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
