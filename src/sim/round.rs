//! The start and the end of a round.

use bytemuck::Zeroable;

use super::enemies::placement;
use super::seed::Topic;
use super::step::Tick;
use super::{Bunny, Event, Phase, Position, Seat, Seats, Spawns, Stage, Status, TICKS_PER_SECOND, generate};
use crate::arena::{Bomb, Mask, Owner};

impl Tick<'_> {
    pub fn start_round(&mut self) {
        self.state.items.clear();
        self.state.enemies.clear();
        self.state.webs = Mask::EMPTY;
        (self.state.wall_cursor, self.state.grace_ticks, self.state.winners) = (0, 0, Seats::NONE);
        (self.state.walls_from, self.state.wall_every) = (self.rules.round_ticks.max(1), self.rules.wall_every);
        self.state.bots_alone_ticks = 0;
        match self.state.stage(self.setup) {
            Some(stage) => self.lay_out(stage),
            None => self.lay_out_seeded_stage(),
        }
        self.state.first_enemies = self.state.enemies.len() as u8;
        // Fixed spawns on one map are the same in every round.
        if self.state.round == 0 || self.mode.has_stages || self.rules.spawns != Spawns::Fixed {
            self.choose_homes();
        }
        self.state.seats.iter().for_each(|seat| self.seat_bunny(seat));
        if !self.mode.has_stages || self.state.round == 0 {
            for (seat, seat_setup) in self.state.seats.iter().zip(&self.setup.seats) {
                seat_setup.powers.iter().for_each(|&item| self.give(seat, item));
            }
        }
        self.state.enter(Phase::Countdown);
        self.count_down();
    }

    fn lay_out(&mut self, stage: &Stage) {
        self.state.arena.reset(&stage.map);
        if self.state.round == 0 || self.mode.has_stages {
            for placed in &stage.bombs {
                let owner = placed.owner.map_or(Owner::NOBODY, Owner::new);
                let (fuse, range) = (placed.fuse.unwrap_or(self.rules.fuse), placed.range.unwrap_or(self.rules.range));
                // A valid setup has room for each.
                _ = self.state.arena.place(Bomb::new(placed.at, owner, fuse, range), u8::MAX);
            }
            stage.items.iter().for_each(|placed| self.state.items.put(placed.at, placed.kind));
        }
        stage.enemies.iter().for_each(|placed| self.state.add_enemy(placed.at, placed.kind));
    }

    /// A stage past the designed ones. It depends on the seed and its depth, not on where the run began.
    #[cold]
    fn lay_out_seeded_stage(&mut self) {
        let depth = self.state.round - self.setup.stages.len() as u32;
        let dice = self.setup.seed.dice().fork(Topic::Stage).fork(depth);
        let map = generate::maze_map(dice);
        self.state.arena.reset(&map);
        let place = |cell, kind| self.state.add_enemy(cell, kind);
        placement::on_seeded_map(self.setup, &map, dice.fork(Topic::Enemy), depth, place);
    }

    fn seat_bunny(&mut self, seat: Seat) {
        let before = self.state[seat];
        let keeps_upgrades = self.mode.has_stages && self.state.round > 0;
        let home = before.home;
        let rules = self.setup.seats[seat.index()].rules(self.rules);
        let mut bunny = Bunny {
            status: Status::Playing.into(),
            home,
            position: Position::centre(home),
            side: self.setup.side(seat),
            input: before.input,
            ..Bunny::zeroed()
        };
        if keeps_upgrades {
            (bunny.bombs, bunny.range, bunny.speed) = (before.bombs, before.range, before.speed);
            (bunny.lives, bunny.powers) = (before.lives.max(1), before.powers);
        } else {
            (bunny.bombs, bunny.range, bunny.speed, bunny.lives) = (rules.bombs, rules.range, rules.speed, rules.lives);
        }
        if self.mode.has_clocks() {
            bunny.clock = rules.clock as i32;
        }
        if let Some(trail) = self.trail(seat) {
            trail.start(&bunny, rules.clones);
        }
        self.state[seat] = bunny;
    }

    #[inline(never)]
    fn choose_homes(&mut self) {
        // A Mimic may have taken the place of a spawn in the arena.
        let map = self.state.stage(self.setup).map_or(&self.state.arena.terrain, |stage| &stage.map);
        let homes = self.setup.starts_on(map, self.state.round);
        self.state.seats.iter().for_each(|seat| self.state[seat].home = homes[seat.index()]);
    }

    pub fn count_down(&mut self) {
        let left = u32::from(self.rules.countdown).saturating_sub(self.state.phase_ticks);
        if left == 0 {
            self.state.enter(Phase::Running);
            self.report(Event::RoundStarted);
        } else if left.is_multiple_of(TICKS_PER_SECOND) {
            self.report(Event::Countdown { seconds: (left / TICKS_PER_SECOND) as u16 });
        }
    }

    #[inline(always)]
    pub fn judge_round(&mut self) {
        if let Some(winners) = self.judge() {
            self.end_round(winners);
        } else if self.rules.bots_alone > 0
            && let Some(winners) = self.hurry_bots()
        {
            self.end_round(winners);
        }
    }

    fn end_round(&mut self, winners: Seats) {
        let mut is_over = self.mode.has_stages && winners.is_empty() && self.rules.continues == 0;
        for seat in winners.iter() {
            let wins = &mut self.state.wins[seat.index()];
            *wins = wins.saturating_add(1);
            is_over |= self.rules.wins > 0 && *wins >= self.rules.wins;
        }
        self.state.bunnies.iter_mut().for_each(|bunny| bunny.walked = 0);
        self.state.winners = winners;
        self.state.enter(if is_over { Phase::Over } else { Phase::Decided });
        self.report(Event::RoundDecided { winners });
    }

    /// The last flames die down, and nothing else moves.
    pub fn wait_for_next_round(&mut self) {
        if self.state.is_over() || self.state.phase_ticks < self.rules.intermission.into() {
            for seat in self.state.seats.iter() {
                self.state[seat].fallen_ticks = self.state[seat].fallen_ticks.saturating_add(1);
            }
            return self.expire_flames();
        }
        if self.mode.has_stages && self.state.winners.is_empty() {
            (self.state.round, self.state.score) = (0, 0);
        } else {
            self.state.round = self.state.round.saturating_add(1);
        }
        self.start_round();
    }
}
