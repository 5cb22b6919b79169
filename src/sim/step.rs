//! One tick of the game.

use super::{Event, Input, Inputs, Mode, Phase, Rules, Seat, Setup, State, bot};
use crate::arena::Mask;

/// Advances `state` by one tick, and returns the inputs with the bots' decisions in them.
pub fn step(state: &mut State, setup: &Setup, inputs: Inputs) -> Inputs {
    let resolved = resolve(state, setup, inputs);
    apply(state, setup, resolved, &mut |_| {});
    resolved
}

/// The first half of a step: the bot of each seat on [autopilot](Input::AUTOPILOT) decides.
///
/// Bots keep nothing between ticks, so a state is the same whether they ran or their decisions were played back.
pub fn resolve(state: &State, setup: &Setup, inputs: Inputs) -> Inputs {
    let mut resolved = Inputs::default();
    for seat in state.seats.iter() {
        resolved[seat] = match inputs[seat] & Input::all() {
            input if input.contains(Input::AUTOPILOT) => bot::decide(state, setup, seat) | Input::AUTOPILOT,
            input => input,
        };
    }
    resolved
}

/// The second half of a step: the world follows inputs that are already [resolved](resolve). It runs no bot.
pub fn apply(state: &mut State, setup: &Setup, resolved: Inputs, on_event: &mut dyn FnMut(Event)) {
    state.tick = state.tick.wrapping_add(1);
    state.phase_ticks = state.phase_ticks.saturating_add(1);
    let mut tick = Tick::new(state, setup, on_event);
    tick.find_presses(resolved);
    match (tick.state.phase.get(), setup.mode) {
        (Phase::Countdown, _) => tick.count_down(),
        (Phase::Running, Mode::Battle | Mode::Maze) => tick.play_with_bombs(),
        (Phase::Running, Mode::Chase) => tick.play_with_clones(),
        (Phase::Decided | Phase::Over, _) => tick.wait_for_next_round(),
    }
}

/// What the rules share during one tick. Each rule is a method, in the file named after it.
pub(super) struct Tick<'a> {
    pub state: &'a mut State,
    pub setup: &'a Setup,
    pub rules: &'a Rules,
    /// The buttons that went down on this tick.
    pub presses: Inputs,
    /// Whether a flame began on this tick.
    pub has_new_flames: bool,
    on_event: &'a mut dyn FnMut(Event),
}

impl<'a> Tick<'a> {
    pub fn new(state: &'a mut State, setup: &'a Setup, on_event: &'a mut dyn FnMut(Event)) -> Self {
        Self { state, setup, rules: &setup.rules, presses: Inputs::default(), has_new_flames: false, on_event }
    }

    fn play_with_bombs(&mut self) {
        self.run_timers();
        self.use_buttons();
        self.move_bunnies();
        self.move_bombs();
        // Before any new flame, so that a flame harms on just the ticks on which it is seen.
        self.expire_flames();
        self.move_enemies();
        self.burn_fuses();
        self.close_walls();
        self.hit_enemies();
        self.hit_bunnies();
        self.burn_items();
        self.pick_up_items();
        self.spread_curses();
        self.judge_round();
    }

    fn play_with_clones(&mut self) {
        self.run_timers();
        self.hop();
        self.move_bunnies();
        self.move_clones();
        self.touch_clones();
        self.drop_chase_item();
        self.pick_up_items();
        self.run_clocks();
        self.judge_round();
    }

    fn find_presses(&mut self, resolved: Inputs) {
        for seat in self.state.seats.iter() {
            let before = std::mem::replace(&mut self.state[seat].reading, resolved[seat]);
            let has_changed_hands = (before ^ resolved[seat]).contains(Input::AUTOPILOT);
            self.presses[seat] = if has_changed_hands { Input::empty() } else { resolved[seat] - before };
        }
    }

    pub fn expire_flames(&mut self) {
        let mut crumbled = Mask::EMPTY;
        self.state.arena.expire_flames(|cell| crumbled.insert(cell));
        if !crumbled.is_empty() {
            crumbled.iter().for_each(|cell| self.uncover(cell));
        }
    }

    fn burn_fuses(&mut self) {
        self.state.arena.burn_fuses(self.rules.flame, |bomb| {
            self.has_new_flames = true;
            (self.on_event)(Event::BombExploded { owner: Seat::of(bomb.owner), cell: bomb.cell() });
        });
        self.state.arena.light_bombs(self.rules.chain_delay);
    }

    pub fn report(&mut self, event: Event) {
        (self.on_event)(event);
    }

    /// The seats in this tick's order of priority. It rotates and reverses, so of any two, each is first as often.
    pub fn seats_by_priority(&self) -> impl Iterator<Item = Seat> + use<> {
        let count = self.setup.seats.len() as u32;
        let (first, is_reversed) = (self.state.tick % count, self.state.tick / count % 2 == 1);
        (0..count).map(move |place| {
            let seat = first + if is_reversed { count - place } else { place };
            Seat::new(if seat >= count { seat - count } else { seat } as usize)
        })
    }
}
