//! What is said to a player who is out, for each thing that they can then do.

use crate::sim::{Fallen, ITEMS_TO_COME_BACK, ModeTraits, Seat, Setup, State, Status};
use crate::words::say;

/// A sentence for `seat`, who has no life left.
pub fn advice(setup: &Setup, state: &State, seat: Seat) -> String {
    match state.role_when_out(setup, seat) {
        Status::Riding => say!(advice_riding),
        Status::Floating => say!(advice_floating),
        Status::Haunting => say!(advice_haunting, count = ITEMS_TO_COME_BACK),
        _ if state.are_walls_closing() && setup.rules.fallen != Fallen::Watch => say!(advice_too_late),
        Status::Out | Status::Playing | Status::Down => say!(advice_out),
    }
}

/// The same in a few words, for the card of a bunny with `status`.
pub fn reminder(status: Status) -> Option<String> {
    match status {
        Status::Riding => Some(say!(reminder_riding)),
        Status::Floating => Some(say!(reminder_floating)),
        Status::Haunting | Status::Out | Status::Playing | Status::Down => None,
    }
}

/// What the way back into a round is called in a `mode`, and how it works.
pub fn way_back(mode: &ModeTraits) -> Option<[String; 2]> {
    match mode.fallen {
        Fallen::Revenge if mode.has_bombs => Some([say!(way_back_riding), say!(way_back_riding_line)]),
        Fallen::Revenge => Some([say!(way_back_haunting), say!(way_back_haunting_line, count = ITEMS_TO_COME_BACK)]),
        Fallen::Rescue => Some([say!(way_back_floating), say!(way_back_floating_line)]),
        Fallen::Watch => None,
    }
}
