//! The way across the whole map, for when there is nothing to do close by.

use super::goals::Destination;
use super::plan::Plan;
use super::routes::Routes;
use super::timeline::STEPS;
use crate::arena::{Cell, Mask};
use crate::sim::{Enemy, path};

/// How long before the walls close it makes for the middle, if it is cunning.
const ENDGAME_TICKS: u32 = 300;

impl Plan<'_> {
    /// The next stone on the way to the quarry, or else the refuge that is nearest to it.
    pub fn onward(&self, routes: &Routes) -> Option<Destination> {
        let (terrain, mut ends) = (&self.state.arena.terrain, self.destinations());
        if self.spare_bombs() == 0 && self.window.cut(&ends).meets(routes.refuges.grown()) {
            return None;
        }
        // Bombs and flames pass, so they do not change where it is headed. Nor may the window, which moves with it.
        let open = self.timeline.open | self.bombs;
        let home = self.here.flooded(open);
        let (seen, skulls) = (self.window.paste(home), self.skulls_on_map());
        let (floor, stones) = (*terrain.walkable() - skulls, *terrain.breakable() | skulls);
        let region = seen.flooded(&floor);
        if (ends & region).is_empty() {
            ends = path::approach(ends, &region, &floor, &stones)? & region.grown();
            let dig = |stones| self.soonest_target(routes, self.doorsteps(stones), STEPS);
            let doors = self.window.cut(&ends) & self.live_stones();
            // Where it cannot hide from a bomb at the door, it first makes room.
            let make_room = || doors.grown().meets(routes.refuges).then(|| dig(self.live_stones()))?;
            if let Some(arrival) = dig(doors).or_else(make_room) {
                return Some(Destination { arrival, is_target: true });
            }
            if doors.grown().meets(routes.refuges) && self.timeline.doomed.is_empty() {
                // From further off it may see a hideout that is now outside its window.
                return self.stroll(routes, 100);
            }
        }
        let mut brink = match (self.window.cut(&ends) & home).some() {
            Some(inside) => inside,
            None => self.window.cut(&path::approach(ends, &seen, &floor, &Mask::EMPTY)?.grown()) & home,
        };
        while !brink.meets(routes.refuges) {
            brink |= ((brink.grown() & open) - brink).some()?;
        }
        routes.soonest(brink).map(Destination::place)
    }

    fn skulls_on_map(&self) -> Mask {
        self.state.items.iter().filter(|(_, item)| item.is_harmful()).map(|(cell, _)| cell).collect()
    }

    /// Where it wants to be in the long run. A Mimic is a stone, so with no enemy in sight it goes for the stones.
    fn destinations(&self) -> Mask {
        let terrain = &self.state.arena.terrain;
        if self.is_endgame() {
            return Mask::from(Cell::new(terrain.width() / 2, terrain.height() / 2)).grown();
        }
        let rivals = self.rivals().map(|(_, rival)| rival.cell());
        let bodies: Mask = rivals.chain(self.state.enemies.visible().map(Enemy::cell)).collect();
        if bodies.is_empty() { *terrain.breakable() } else { bodies }
    }

    pub fn is_endgame(&self) -> bool {
        self.setup.mode.traits().has_walls
            && self.skill.is_cunning
            && self.state.phase_ticks.saturating_add(ENDGAME_TICKS) >= self.rules.round_ticks
    }
}
