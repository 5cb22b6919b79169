//! One tick of the game.

use super::shortcuts::Shortcuts;
use super::{Event, Input, Inputs, ModeTraits, Phase, Rules, Seat, Seats, Setup, State, bot};
use crate::arena::Mask;

/// Advances `state` by one tick, and returns the inputs with the bots' decisions in them.
#[inline]
pub fn step(state: &mut State, setup: &Setup, inputs: Inputs) -> Inputs {
    let resolved = resolve(state, setup, inputs);
    apply(state, setup, resolved, &mut |_| {});
    resolved
}

/// The first half of a step: the bot of each seat on [autopilot](Input::AUTOPILOT) decides.
///
/// Bots keep nothing between ticks, so a state is the same whether they ran or their decisions were played back.
#[inline]
pub fn resolve(state: &State, setup: &Setup, inputs: Inputs) -> Inputs {
    let inputs = Inputs::from_word(inputs.to_word(), setup.seats.len());
    let has_bots = inputs.to_word() & Inputs::AUTOPILOT.to_word() != 0;
    if has_bots { ask_bots(state, setup, inputs) } else { inputs }
}

#[inline(never)]
fn ask_bots(state: &State, setup: &Setup, mut inputs: Inputs) -> Inputs {
    for seat in state.seats.iter() {
        if inputs[seat].contains(Input::AUTOPILOT) {
            inputs[seat] = bot::decide(state, setup, seat) | Input::AUTOPILOT;
        }
    }
    inputs
}

/// The second half of a step: the world follows inputs that are already [resolved](resolve). It runs no bot.
pub fn apply(state: &mut State, setup: &Setup, resolved: Inputs, on_event: &mut dyn FnMut(Event)) {
    Tick::new(state, setup, on_event).run::<true>(resolved);
}

/// Like [`apply`], but no rule is skipped for having nothing to do. It is slower, and there to show that skipping is safe.
#[inline]
pub fn apply_without_shortcuts(state: &mut State, setup: &Setup, resolved: Inputs, on_event: &mut dyn FnMut(Event)) {
    Tick::new(state, setup, on_event).run::<false>(resolved);
}

/// What the rules share during one tick. Each rule is a method, in the file named after it.
///
/// A rule's test for having anything to do is inlined into the step, and the rest of it is not.
pub(super) struct Tick<'a> {
    pub state: &'a mut State,
    pub setup: &'a Setup,
    pub rules: &'a Rules,
    pub mode: &'static ModeTraits,
    pub shortcuts: Shortcuts,
    on_event: &'a mut dyn FnMut(Event),
}

impl<'a> Tick<'a> {
    pub fn new(state: &'a mut State, setup: &'a Setup, on_event: &'a mut dyn FnMut(Event)) -> Self {
        Self { state, setup, rules: &setup.rules, mode: setup.mode.traits(), shortcuts: Shortcuts::default(), on_event }
    }

    /// Plays the tick, with shortcuts if it `SKIPS`.
    #[inline(always)]
    fn run<const SKIPS: bool>(&mut self, resolved: Inputs) {
        self.state.tick = self.state.tick.wrapping_add(1);
        self.state.phase_ticks = self.state.phase_ticks.saturating_add(1);
        self.read_inputs(resolved);
        match self.state.phase.get() {
            Phase::Running if self.mode.has_bombs => self.play_with_bombs::<SKIPS>(),
            Phase::Running => self.play_with_hops::<SKIPS>(),
            Phase::Countdown => self.count_down(),
            Phase::Decided | Phase::Over => self.wait_for_next_round(),
        }
    }

    #[inline(always)]
    fn play_with_bombs<const SKIPS: bool>(&mut self) {
        let next = Self::before_rule::<SKIPS>;
        next(self).run_timers();
        next(self).tend_fallen();
        next(self).use_buttons();
        next(self).move_bunnies();
        if !SKIPS || self.state.arena.bombs.are_moving() {
            next(self).move_bombs();
        }
        // Before any new flame, so that a flame harms on just the ticks on which it is seen.
        next(self).expire_flames();
        next(self).move_enemies();
        if !SKIPS || self.state.arena.terrain.has_features() {
            next(self).run_floor();
        }
        next(self).run_chasers();
        next(self).burn_fuses();
        next(self).close_walls();
        next(self).hit_enemies();
        next(self).hit_bunnies();
        // An item appears only where no flame is, so only a new flame can reach one.
        if !SKIPS || self.state.arena.flames.are_new() {
            next(self).burn_items();
        }
        next(self).pick_up_items();
        next(self).spread_curses();
        next(self).judge_round();
    }

    #[inline(never)]
    fn play_with_hops<const SKIPS: bool>(&mut self) {
        let next = Self::before_rule::<SKIPS>;
        next(self).run_timers();
        next(self).tend_fallen();
        next(self).hop();
        next(self).move_bunnies();
        if !SKIPS || self.state.arena.terrain.has_features() {
            next(self).run_floor();
        }
        next(self).run_chasers();
        next(self).drop_item();
        next(self).pick_up_items();
        next(self).run_clocks();
        next(self).judge_round();
    }

    #[inline(always)]
    pub fn expire_flames(&mut self) {
        let mut crumbled = None;
        self.state.arena.expire_flames(|cell| crumbled.get_or_insert(Mask::EMPTY).insert(cell));
        if let Some(cells) = &crumbled {
            cells.iter().for_each(|cell| self.uncover(cell));
        }
    }

    #[inline(always)]
    fn burn_fuses(&mut self) {
        self.state.arena.burn_fuses(self.rules.flame, |bomb| {
            (self.on_event)(Event::BombExploded { owner: Seat::of(bomb.owner), cell: bomb.cell() });
        });
        self.state.arena.light_bombs(self.rules.chain_delay);
    }

    pub fn report(&mut self, event: Event) {
        (self.on_event)(event);
    }

    /// Whether something that happens `every` so many ticks of a round happens now. With 0 it never does.
    pub fn is_due(&self, every: u16) -> bool {
        every > 0 && self.state.phase_ticks.is_multiple_of(every.into())
    }

    /// `seats` in this tick's order of priority. It rotates and reverses, so of any two, each is first as often.
    #[inline]
    pub fn by_priority(&self, seats: Seats) -> impl Iterator<Item = Seat> + use<> {
        let (tick, count) = (self.state.tick, (self.setup.seats.len() as u32).max(1));
        seats.round_from(Seat::new((tick % count) as usize), tick / count % 2 == 1)
    }
}
