//! The way across the whole map, for when there is nothing to do within the window.

use super::destination::Destination;
use super::plan::Planner;
use super::routes::Routes;
use super::timeline::MAX_STEPS;
use crate::arena::{Cell, Mask};
use crate::sim::{Enemy, path};

/// How long before the walls close a tactical bot heads for the middle.
const ENDGAME_TICKS: u32 = 300;

impl Planner<'_> {
    /// Where to bomb the next stone on the way to the far targets, or else the refuge that is nearest to them.
    pub fn journey_destination(&self, routes: &Routes) -> Option<Destination> {
        let (terrain, mut targets) = (&self.state.arena.terrain, self.far_targets());
        // Next to a target with no bomb to drop, there is no point in going closer.
        if self.spare_bombs() == 0 && self.window.cut(&targets).intersects(routes.refuges.grown()) {
            return None;
        }
        // Bombs and flames soon go, so they must not change the bot's heading. Nor must the edge of the window, which
        // moves with the bot, so `region` is flooded over the whole map.
        let open = self.timeline.open | self.bombs;
        let reachable = self.here.flooded(open);
        let (reachable_on_map, skulls) = (self.window.paste(reachable), self.skulls_on_map());
        let (floor, stones) = (*terrain.walkable() - skulls, *terrain.breakable() | skulls);
        let region = reachable_on_map.flooded(&floor);
        if (targets & region).is_empty() {
            // No target can be walked to. Aim for the stones at the region's edge on the way with least digging.
            targets = path::approach(targets, &region, &floor, &stones)? & region.grown();
            let dig = |stones| self.nearest_bomb_spot(routes, self.spots_to_dig(stones), MAX_STEPS);
            let stones_in_way = self.window.cut(&targets) & self.stones_to_break();
            // If the bot is at those stones but has no cover from a bomb there, it breaks any other stone to make room.
            let make_room = || stones_in_way.grown().intersects(routes.refuges).then(|| dig(self.stones_to_break()))?;
            if let Some(arrival) = dig(stones_in_way).or_else(make_room) {
                return Some(Destination { arrival, is_bomb_spot: true });
            }
            if stones_in_way.grown().intersects(routes.refuges) && self.timeline.danger.is_empty() {
                // From somewhere else the bot may see cover that is now outside its window.
                return self.stroll(routes, 100);
            }
        }
        // Start from the reachable cells that are nearest to the targets, and widen the set until it holds a refuge.
        let mut waypoints = match (self.window.cut(&targets) & reachable).non_empty() {
            Some(inside) => inside,
            None => {
                self.window.cut(&path::approach(targets, &reachable_on_map, &floor, &Mask::EMPTY)?.grown()) & reachable
            }
        };
        while !waypoints.intersects(routes.refuges) {
            waypoints |= ((waypoints.grown() & open) - waypoints).non_empty()?;
        }
        routes.soonest(waypoints).map(Destination::place)
    }

    fn skulls_on_map(&self) -> Mask {
        self.state.items.iter().filter(|(_, item)| item.is_harmful()).map(|(cell, _)| cell).collect()
    }

    /// Where the bot wants to be in the long run: the middle in the endgame, then beside a team-mate's bubble, and
    /// otherwise at a rival or an enemy. With none in sight it goes for the stones, since a Mimic looks like one.
    fn far_targets(&self) -> Mask {
        let terrain = &self.state.arena.terrain;
        if self.is_endgame() {
            return Mask::from(Cell::new(terrain.width() / 2, terrain.height() / 2)).grown();
        }
        if self.bubbles().next().is_some() {
            return self.bubbles().collect::<Mask>().grown();
        }
        let rivals = self.rivals().map(|(_, rival)| rival.cell());
        let bodies: Mask = rivals.chain(self.state.enemies.visible().map(Enemy::cell)).collect();
        if bodies.is_empty() { *terrain.breakable() } else { bodies }
    }

    /// Whether a tactical bot should now head for the middle, where the closing walls land last.
    pub fn is_endgame(&self) -> bool {
        self.setup.mode.traits().has_walls
            && self.skill.is_tactical
            && self.state.phase_ticks.saturating_add(ENDGAME_TICKS) >= self.state.walls_from
    }
}
