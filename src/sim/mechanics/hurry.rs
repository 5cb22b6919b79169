//! Ending a round soon once only bots are left in it, so that the people who are out do not have to watch for long.

use crate::sim::step::Tick;
use crate::sim::{Input, Phase, Seats, Setup, State, Status};

/// The walls wait for this part of `bots_alone`, in case a bot is only covering for a person for a moment.
const PATIENCE_DIVISOR: u16 = 6;

impl State {
    /// The most ticks that the round can still last, if only bots are left in it and the rules then end it.
    pub fn ticks_left_to_bots(&self, setup: &Setup) -> Option<u16> {
        let is_counting = self.bots_alone_ticks > 0 && self.phase.get() == Phase::Running;
        is_counting.then(|| setup.rules.bots_alone.saturating_sub(self.bots_alone_ticks))
    }

    /// Whether there are people in the match, and all of them can only watch.
    fn are_bots_alone(&self, setup: &Setup) -> bool {
        let mut people = self.seats.iter().filter(|&seat| !self[seat].input.contains(Input::AUTOPILOT)).peekable();
        people.peek().is_some()
            && people.all(|seat| !self[seat].is_alive() && self.role_when_out(setup, seat) == Status::Out)
    }
}

impl Tick<'_> {
    /// Counts the ticks for which bots have been alone, and hurries the walls. The winners, once the time is up.
    #[inline(never)]
    pub fn hurry_bots(&mut self) -> Option<Seats> {
        if !self.state.are_bots_alone(self.setup) {
            (self.state.bots_alone_ticks, self.state.wall_every) = (0, self.rules.wall_every);
            return None;
        }
        self.state.bots_alone_ticks += 1;
        let (ticks, limit) = (self.state.bots_alone_ticks, self.rules.bots_alone);
        if ticks == limit.div_ceil(PATIENCE_DIVISOR) && self.mode.has_walls {
            self.hurry_walls(limit - ticks);
        }
        (ticks >= limit).then(|| self.leaders())
    }

    /// Makes the walls close from the next tick, fast enough to fill the arena in `ticks` if they can.
    fn hurry_walls(&mut self, ticks: u16) {
        let terrain = &self.state.arena.terrain;
        let cells = (*terrain.walkable() | *terrain.breakable()).len().max(1) as u16;
        self.state.wall_every = (ticks / cells).clamp(1, self.rules.wall_every);
        self.state.walls_from = self.state.walls_from.min(self.state.phase_ticks.saturating_add(1));
    }

    /// The side with the most lives, and then with the most time on its clocks. None if two are level, or if the
    /// goal is not to beat rivals.
    fn leaders(&self) -> Seats {
        let standing = |side: Seats| {
            let alive = side.iter().map(|seat| &self.state[seat]).filter(|bunny| bunny.is_alive());
            alive.fold((0, 0), |(lives, time), it| (lives + u32::from(it.lives), time + i64::from(it.clock)))
        };
        let sides = || self.state.seats.iter().map(|seat| self.state[seat].side);
        let best = sides().max_by_key(|&side| standing(side)).unwrap_or_default();
        let is_clear = sides().all(|side| side == best || standing(side) < standing(best));
        if is_clear && self.rules.goal.needs_rivals() { best } else { Seats::NONE }
    }
}
