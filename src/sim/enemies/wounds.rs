//! Flames against enemies.

use super::{Enemy, EnemyKind};
use crate::sim::Event;
use crate::sim::step::Tick;

/// The least time for which a wounded boss, or a new splitling, is safe from flames.
const RECOVERY_TICKS: u16 = 60;

impl Tick<'_> {
    #[inline]
    pub fn hit_enemies(&mut self) {
        let mut has_killed = false;
        for index in 0..self.state.enemies.len() {
            let enemy = &mut self.state.enemies.pool[index];
            let (kind, cell, flames) = (enemy.kind.get(), enemy.cell(), &self.state.arena.flames);
            let Some(owners) = flames.hit(cell).filter(|_| enemy.safe_ticks == 0 && enemy.is_exposed()) else {
                continue;
            };
            let safe_ticks = RECOVERY_TICKS.max(flames.life(cell));
            enemy.health -= 1;
            enemy.safe_ticks = safe_ticks;
            if enemy.health > 0 {
                self.report(Event::EnemyHurt { enemy: kind, cell });
                continue;
            }
            has_killed = true;
            if kind == EnemyKind::Splitter {
                let half = Enemy { position: enemy.position, safe_ticks, ..Enemy::new(cell, EnemyKind::Splitling) };
                let heading = enemy.heading.get();
                *enemy = Enemy { heading: heading.into(), ..half };
                self.state.enemies.push(Enemy { heading: heading.opposite().into(), ..half });
            }
            self.add_points(kind.figures().2);
            self.report(Event::EnemyDown { enemy: kind, cell, by: owners.into() });
        }
        if has_killed {
            self.state.enemies.retain(|enemy| enemy.health > 0);
        }
    }
}
