//! Lets each event through once, however often its tick is simulated.

use std::collections::VecDeque;

use super::history::PREDICTION_FRAMES;
use crate::sim::Event;

/// Events that nobody collects, as in a game with no window, are dropped past this many.
const MAX_WAITING_EVENTS: usize = 1024;

#[derive(Default)]
pub struct EventFilter {
    recent: VecDeque<SeenEvent>,
    waiting: Vec<Event>,
}

struct SeenEvent {
    tick: u32,
    event: Event,
    /// Its tick was rolled back, and it has not happened again yet.
    is_undone: bool,
}

impl EventFilter {
    /// The ticks after `tick` will be simulated again.
    pub fn rewind(&mut self, tick: u32) {
        self.recent.iter_mut().for_each(|seen| seen.is_undone |= seen.tick > tick);
    }

    /// Queues `event`, unless it repeats one that a rollback undid. It counts as a repeat even if the corrected inputs
    /// moved it by some ticks.
    pub fn offer(&mut self, tick: u32, event: Event) {
        let is_near = |seen: &SeenEvent| seen.tick.abs_diff(tick) as usize <= PREDICTION_FRAMES;
        if let Some(seen) = self.recent.iter_mut().find(|it| it.is_undone && it.event == event && is_near(it)) {
            (seen.tick, seen.is_undone) = (tick, false);
            return;
        }
        while self.recent.front().is_some_and(|seen| seen.tick.abs_diff(tick) as usize > 2 * PREDICTION_FRAMES) {
            self.recent.pop_front();
        }
        self.recent.push_back(SeenEvent { tick, event, is_undone: false });
        if self.waiting.len() < MAX_WAITING_EVENTS {
            self.waiting.push(event);
        }
    }

    pub fn drain(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.waiting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Event = Event::RoundStarted;
    const B: Event = Event::WallsClosing;

    #[test]
    fn a_rollback_neither_repeats_an_event_nor_swallows_one() {
        let mut filter = EventFilter::default();
        filter.offer(10, A);
        filter.rewind(5);
        filter.offer(8, B);
        filter.offer(12, A);
        assert_eq!(filter.drain(), [A, B]);
    }

    #[test]
    fn an_event_that_really_happens_twice_is_let_through_twice() {
        let mut filter = EventFilter::default();
        filter.offer(10, A);
        filter.rewind(5);
        filter.offer(10, A);
        filter.offer(11, A);
        assert_eq!(filter.drain(), [A, A]);
    }
}
