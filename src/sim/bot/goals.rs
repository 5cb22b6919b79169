//! Where to go: the refuge with the best worth, less the steps to get there.

use super::Move;
use super::patch::Patch;
use super::plan::Plan;
use super::routes::{Arrival, Routes};
use super::timeline::STEPS;
use crate::arena::{Cell, Direction, Mask};
use crate::sim::{Enemy, Item, Mode, Powers, path};

/// An item that decides fights, to a bot that knows it.
const POWER: usize = 32;
const ITEM: usize = 26;
const QUARRY: usize = 20;
/// The worth of breaking one, two and three stones with a bomb.
const STONES: [usize; 3] = [17, 19, 21];
/// How far it walks for a better place to wait.
const WAITING_STEPS: usize = 4;
const WHIM_TICKS: u32 = 150;
/// How long before the walls close it makes for the middle, if it is cunning.
const ENDGAME_TICKS: u32 = 300;

#[derive(Clone, Copy)]
struct Goal {
    arrival: Arrival,
    /// Whether it is a place to drop a bomb.
    is_target: bool,
}

impl Goal {
    fn place(arrival: Arrival) -> Self {
        Self { arrival, is_target: false }
    }
}

impl Plan<'_> {
    /// The first step towards the best goal, or the bomb that it has come to drop. None if there is no refuge.
    pub fn pursue_goal(&self, moves: Patch, prudent: Patch) -> Option<Move> {
        let routes = Routes::new(self.timeline, self.here, moves, self.skill.route_steps);
        let Goal { arrival, is_target } = self.best_goal(&routes)?;
        if is_target
            && arrival.step == 0
            && self.can_bomb()
            && let Some(bomb) = self.drop_bomb(0)
        {
            return Some(bomb);
        }
        // Where the way is not safe it waits, since turning to another goal would make it pace to and fro.
        let steps = (routes.first_steps(arrival) & prudent).some();
        let steps = steps.or_else(|| Routes::to_cover(self.timeline, self.here, prudent)).or(prudent.some())?;
        Some(self.go(steps))
    }

    fn best_goal(&self, routes: &Routes) -> Option<Goal> {
        let cover = routes.refuges.some()?;
        if (1..=self.rules.fuse.saturating_mul(2)).contains(&self.me.ghost_ticks)
            && !self.roomy_floor().meets(self.here)
        {
            return routes.soonest(self.roomy_floor()).or_else(|| routes.soonest(cover)).map(Goal::place);
        }
        if self.skill.is_cunning
            && self.spare_bombs() > 0
            && let Some(arrival) = self.nearest_trap(routes)
            && routes.first_steps(arrival) != self.cell_just_left()
        {
            return Some(Goal::place(arrival));
        }
        let is_holding_fire = self.me.powers.contains(Powers::REMOTE) && self.timeline.doomed.meets(self.here);
        if is_holding_fire || self.forecast.is_at_mercy(self.me.cell()) {
            return routes.soonest(cover).map(Goal::place);
        }
        let whim = (self.skill.stroll_percent > 0).then(|| self.stroll(routes)).flatten();
        whim.or_else(|| self.best_lure(routes))
            .or_else(|| self.onward(routes))
            .or_else(|| self.place_to_wait(routes).map(Goal::place))
    }

    /// The nearest refuge or, if it is cunning, one close by with more ways out.
    fn place_to_wait(&self, routes: &Routes) -> Option<Arrival> {
        let [_, passages, crossings] =
            Patch::tally(Direction::ALL.map(|way| (self.timeline.open | self.here).shifted(way)));
        let close = |cells| routes.soonest(cells).filter(|arrival| arrival.step <= WAITING_STEPS);
        let roomy = self.skill.is_cunning.then(|| close(crossings).or_else(|| close(passages)));
        roomy.flatten().or_else(|| routes.soonest(routes.refuges))
    }

    /// Now and then it walks somewhere for no reason, which also ends any stand-off.
    fn stroll(&self, routes: &Routes) -> Option<Goal> {
        let mut whim = self.mood(WHIM_TICKS);
        if !whim.chance(self.skill.stroll_percent) {
            return None;
        }
        let terrain = &self.state.arena.terrain;
        let spot = Cell::new(whim.below(terrain.width().into()) as u8, whim.below(terrain.height().into()) as u8);
        let nearest =
            (routes.refuges & self.floor).iter().min_by_key(|&place| self.window.cell(place).distance(spot))?;
        routes.soonest(nearest).filter(|arrival| arrival.step > 0).map(Goal::place)
    }

    /// The best of what is in reach: items, and places from which a bomb would do some good.
    fn best_lure(&self, routes: &Routes) -> Option<Goal> {
        let mut best: Option<(usize, Goal)> = None;
        let mut consider = |worth: usize, cells: Patch, is_target: bool| {
            let steps = worth - best.map_or(0, |(score, _)| score.min(worth));
            let arrival = if is_target { self.soonest_target(routes, cells, steps) } else { routes.soonest(cells) };
            if let Some(arrival) = arrival.filter(|arrival| arrival.step < steps) {
                best = Some((worth - arrival.step, Goal { arrival, is_target }));
            }
        };
        if self.skill.is_cunning {
            let is_power = |&place: &Patch| {
                matches!(
                    self.state.items.at(self.window.cell(place), self.seat),
                    Some(Item::Remote | Item::Throw | Item::Shield | Item::Kick)
                )
            };
            consider(POWER, self.prizes.iter().filter(is_power).collect::<Patch>() - self.timeline.doomed, false);
        }
        consider(ITEM, self.prizes - self.timeline.doomed, false);
        if self.spare_bombs() > 0 {
            if let Some(quarry) = self
                .quarry()
                .some()
                .filter(|_| self.is_among_enemies() || self.mood(WHIM_TICKS).chance(2 * self.skill.harry_percent))
            {
                consider(QUARRY, self.firing_lines(quarry).into_iter().collect::<Patch>() - quarry, true);
            }
        }
        if self.is_gathering() {
            let spoilers: Patch = self.prizes.some().map(|it| self.firing_lines(it)).into_iter().flatten().collect();
            let spots = Patch::tally(self.firing_lines(self.live_stones()));
            for (worth, cells) in STONES.into_iter().zip(spots).rev() {
                consider(worth, cells - spoilers, true);
            }
        }
        best.map(|(_, goal)| goal)
    }

    /// The nearest of `cells` where it could hide from its bomb, if that is under `steps` away.
    fn soonest_target(&self, routes: &Routes, mut cells: Patch, steps: usize) -> Option<Arrival> {
        loop {
            let arrival = routes.soonest(cells).filter(|arrival| arrival.step < steps)?;
            match arrival.cells.iter().filter(|&place| self.has_hideout(place)).collect::<Patch>().some() {
                Some(cells) => return Some(Arrival { cells, ..arrival }),
                None => cells -= arrival.cells,
            }
        }
    }

    /// With nothing in reach: the next stone on the way to the quarry, or else the refuge that is nearest to it.
    fn onward(&self, routes: &Routes) -> Option<Goal> {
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
            let dig = |stones| self.soonest_target(routes, self.firing_lines(stones).into_iter().collect(), STEPS);
            let doors = self.window.cut(&ends) & self.live_stones();
            // Where it cannot hide from a bomb at the door, it first makes room.
            let make_room = || doors.grown().meets(routes.refuges).then(|| dig(self.live_stones()))?;
            if let Some(arrival) = dig(doors).or_else(make_room) {
                return Some(Goal { arrival, is_target: true });
            }
        }
        let mut brink = match (self.window.cut(&ends) & home).some() {
            Some(inside) => inside,
            None => self.window.cut(&path::approach(ends, &seen, &floor, &Mask::EMPTY)?.grown()) & home,
        };
        while !brink.meets(routes.refuges) {
            brink |= ((brink.grown() & open) - brink).some()?;
        }
        routes.soonest(brink).map(Goal::place)
    }

    /// It does not go back there for a trap that it has just thought better of.
    fn cell_just_left(&self) -> Patch {
        if self.me.is_walking() { self.here.shifted(self.me.travel.get().opposite()) } else { Patch::EMPTY }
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

    fn is_endgame(&self) -> bool {
        self.setup.mode == Mode::Battle
            && self.skill.is_cunning
            && self.state.phase_ticks.saturating_add(ENDGAME_TICKS) >= self.rules.round_ticks
    }

    fn is_gathering(&self) -> bool {
        match self.setup.mode {
            Mode::Maze => !self.is_among_enemies(),
            _ => self.state.phase_ticks < self.skill.gathering_fuses * u32::from(self.rules.fuse) && !self.is_endgame(),
        }
    }

    fn quarry(&self) -> Patch {
        self.rivals().map(|(_, rival)| self.window.at(rival.cell())).collect::<Patch>() | self.enemy_targets()
    }

    /// The stones and skulls that no blast is coming to.
    fn live_stones(&self) -> Patch {
        (self.stones | self.skulls) - self.timeline.doomed
    }

    /// For each direction, the cells from which its bomb would reach one of `targets`.
    pub fn firing_lines(&self, targets: Patch) -> [Patch; 4] {
        let through = if self.me.powers.contains(Powers::PIERCE) { self.floor | self.stones } else { self.floor };
        Direction::ALL.map(|way| {
            let (mut front, mut cells) = (targets, Patch::EMPTY);
            for _ in 0..self.me.range.min(Patch::SIDE) {
                front = front.shifted(way) & through;
                cells |= front;
            }
            cells & self.floor
        })
    }
}
