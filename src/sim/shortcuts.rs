//! What lets a tick skip work. Most rules have nothing to do on most ticks, or for most seats.
//!
//! No rule updates a shortcut itself, so none can forget to. [`Tick::change`] updates the lists of seats here, and the
//! arena counts its moving bombs, new flames and floor features as they change. A property test checks that
//! [`apply_without_shortcuts`](super::apply_without_shortcuts) plays the same match.

use super::step::Tick;
use super::{Bunny, Input, Inputs, MAX_SEATS, Seat, Seats};

/// Which seats each rule has to visit on this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Shortcuts {
    playing: Seats,
    pressing: Seats,
    timed: Seats,
}

impl Shortcuts {
    /// Adds a `bunny` that is on its feet to the lists that it belongs in.
    #[inline(always)]
    fn list(&mut self, seat: Seat, bunny: &Bunny) {
        self.playing |= seat;
        if bunny.presses.intersects(Input::BOMB | Input::ACTION) {
            self.pressing |= seat;
        }
        if bunny.safe_ticks | bunny.curse_ticks | bunny.ghost_ticks != 0 {
            self.timed |= seat;
        }
    }
}

impl Tick<'_> {
    /// Gives each bunny its input, and lists the seats that are playing, so that later rules can skip the others.
    #[inline(always)]
    pub fn read_inputs(&mut self, resolved: Inputs) {
        let mut shortcuts = Shortcuts::default();
        for seat in (0..self.setup.seats.len().min(MAX_SEATS)).map(Seat::new) {
            let bunny = &mut self.state[seat];
            let before = std::mem::replace(&mut bunny.input, resolved[seat]);
            if bunny.is_playing() {
                bunny.presses = bunny.input.presses_since(before);
                shortcuts.list(seat, bunny);
            }
        }
        self.shortcuts = shortcuts;
    }

    /// Changes the bunny of `seat`. Whatever touches its status or its timers goes through here, to keep the lists true.
    #[inline]
    pub fn change(&mut self, seat: Seat, change: impl FnOnce(&mut Bunny)) {
        let (bunny, lists) = (&mut self.state[seat], &mut self.shortcuts);
        change(bunny);
        [lists.playing, lists.pressing, lists.timed] =
            [lists.playing, lists.pressing, lists.timed].map(|it| it.without(seat));
        if bunny.is_playing() {
            lists.list(seat, bunny);
        }
    }

    /// Unless the tick `SKIPS`, makes the next rule visit every bunny that the state says is on its feet.
    #[inline(always)]
    pub fn before_rule<const SKIPS: bool>(&mut self) -> &mut Self {
        if !SKIPS {
            let playing = self.state.playing().map(|(seat, _)| seat).collect();
            self.shortcuts = Shortcuts { playing, pressing: playing, timed: playing };
        }
        self
    }

    /// The bunnies that are on their feet.
    pub fn playing(&self) -> Seats {
        self.shortcuts.playing
    }

    /// The seats that may have pressed bomb or action on this tick.
    pub fn pressing(&self) -> Seats {
        self.shortcuts.pressing
    }

    /// The seats whose bunnies may have a curse, `ghost` or protection.
    pub fn timed(&self) -> Seats {
        self.shortcuts.timed
    }
}
