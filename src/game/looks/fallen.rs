//! What is said to a player who is out, for each thing that they can then do.

use crate::sim::{Fallen, ITEMS_TO_COME_BACK, ModeTraits, Seat, Setup, State, Status};
use crate::words::say;

/// A sentence for `seat`, who has no life left.
pub fn advice(setup: &Setup, state: &State, seat: Seat) -> String {
    match state.role_when_out(setup, seat) {
        Status::Riding => say!(advice_riding),
        Status::Floating => say!(advice_floating),
        Status::Haunting => say!(advice_haunting, count = ITEMS_TO_COME_BACK),
        Status::Out | Status::Playing | Status::Down => {
            let is_too_late = state.are_walls_closing() && setup.rules.fallen != Fallen::Watch;
            match (is_too_late, may_be_last_round(setup, state)) {
                (true, false) => say!(advice_too_late),
                (true, true) => say!(advice_too_late_at_end),
                (false, false) => say!(advice_out),
                (false, true) => say!(advice_out_at_end),
            }
        }
    }
}

/// Whether the match could end with this round: by a game over, or by the last win of a side that is still in it.
fn may_be_last_round(setup: &Setup, state: &State) -> bool {
    let is_in = |seat: Seat| state[seat].is_alive() || state.role_when_out(setup, seat) != Status::Out;
    let needs_one_win = |seat: Seat| state.wins[seat.index()].saturating_add(1) == setup.rules.wins;
    setup.mode.traits().has_stages && setup.rules.continues == 0
        || state.seats.iter().any(|seat| needs_one_win(seat) && setup.side(seat).iter().any(is_in))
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
