//! One tick of the game.

use super::{Event, Input, Inputs, MAX_SEATS, Mode, Phase, Rules, Seat, Seats, Setup, State, bot};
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
    state.tick = state.tick.wrapping_add(1);
    state.phase_ticks = state.phase_ticks.saturating_add(1);
    let mut tick = Tick::new(state, setup, on_event);
    tick.call_roll(resolved);
    match tick.state.phase.get() {
        Phase::Running if setup.mode == Mode::Chase => tick.play_with_clones(),
        Phase::Running => tick.play_with_bombs(),
        Phase::Countdown => tick.count_down(),
        Phase::Decided | Phase::Over => tick.wait_for_next_round(),
    }
}

/// What the rules share during one tick. Each rule is a method, in the file named after it.
///
/// Most rules have nothing to do on most ticks. So the test for that is inlined into the step, and the rest is not.
pub(super) struct Tick<'a> {
    pub state: &'a mut State,
    pub setup: &'a Setup,
    pub rules: &'a Rules,
    /// The bunnies that are on their feet. With this and the next two, a rule visits only the seats that it concerns.
    pub playing: Seats,
    /// The seats that pressed bomb or action.
    pub pressing: Seats,
    /// The bunnies that have had a curse, `ghost` or protection on this tick.
    pub timed: Seats,
    /// Whether a flame began on this tick.
    pub has_new_flames: bool,
    on_event: &'a mut dyn FnMut(Event),
}

impl<'a> Tick<'a> {
    pub fn new(state: &'a mut State, setup: &'a Setup, on_event: &'a mut dyn FnMut(Event)) -> Self {
        let [playing, pressing, timed] = [Seats::NONE; 3];
        Self { state, setup, rules: &setup.rules, playing, pressing, timed, has_new_flames: false, on_event }
    }

    #[inline(always)]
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

    #[inline(never)]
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

    /// Gives each bunny its input, and notes what it is up to.
    fn call_roll(&mut self, resolved: Inputs) {
        let [mut playing, mut pressing, mut timed] = [Seats::NONE; 3];
        for seat in (0..self.setup.seats.len().min(MAX_SEATS)).map(Seat::new) {
            let bunny = &mut self.state[seat];
            let before = std::mem::replace(&mut bunny.reading, resolved[seat]);
            if bunny.is_playing() {
                playing |= seat;
                bunny.presses = bunny.reading.presses_since(before);
                if bunny.presses.intersects(Input::BOMB | Input::ACTION) {
                    pressing |= seat;
                }
                if bunny.safe_ticks | bunny.curse_ticks | bunny.ghost_ticks != 0 {
                    timed |= seat;
                }
            }
        }
        (self.playing, self.pressing, self.timed) = (playing, pressing, timed);
    }

    #[inline(always)]
    pub fn expire_flames(&mut self) {
        let mut crumbled = None;
        self.state.arena.expire_flames(|cell| crumbled.get_or_insert(Mask::EMPTY).insert(cell));
        if let Some(cells) = &crumbled {
            cells.iter().for_each(|cell| self.uncover(cell));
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

    /// `seats` in this tick's order of priority. It rotates and reverses, so of any two, each is first as often.
    #[inline]
    pub fn by_priority(&self, seats: Seats) -> impl Iterator<Item = Seat> + use<> {
        let (tick, count) = (self.state.tick, (self.setup.seats.len() as u32).max(1));
        seats.round_from(Seat::new((tick % count) as usize), tick / count % 2 == 1)
    }
}
