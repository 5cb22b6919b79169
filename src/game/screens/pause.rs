//! The pause menu. Online the match goes on behind it.

use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::start::SofaStart;
use super::{Draft, Screen, lobby, playing, standings};
use crate::game::controls::{Intent, Party};
use crate::game::frame::FrameSet;
use crate::game::menu::{Question, Ui};
use crate::game::show::{Clock, MatchOrigin, Show};
use crate::words::{say, seat_names};

pub fn plugin(app: &mut App) {
    Screen::Pause.run(app, show);
    app.add_systems(Update, pause_on_lost_focus.in_set(FrameSet::React));
}

/// Some desktops open a window without the focus, and that must not pause it.
fn pause_on_lost_focus(
    mut messages: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    show: NonSend<Show>,
) {
    for message in messages.read() {
        let is_lost = std::mem::replace(&mut *had_focus, message.focused) && !message.focused;
        if is_lost && **screen == Screen::Match && !show.is_online() && !show.local_seats().is_empty() {
            next.set(Screen::Pause);
        }
    }
}

fn show(mut ui: Ui, mut show: NonSendMut<Show>, mut draft: ResMut<Draft>, party: Res<Party>, clock: Res<Clock>) {
    ui.veil(0.9);
    let area = ui.page(&if show.is_online() { say!(pause_online_heading) } else { say!(pause_heading) }, 340.0);
    if show.is_online() {
        ui.hint(say!(pause_online_hint));
    }
    let borrowed_seats = match &*show {
        Show::Couch(couch) if couch.origin == MatchOrigin::JoinedDemo => show.local_seats(),
        _ => Vec::new(),
    };
    let mut rows = ui.rows(area, 5 + borrowed_seats.len());
    let is_unpaused = ui.take(Intent::Start) || ui.is_leaving();
    if ui.button("resume", rows.take(), &say!(pause_resume)) || is_unpaused {
        ui.go(Screen::Match);
    }
    // Online the others go on to the results when the match ends, and should not have to wait for this machine.
    if show.is_online() && playing::are_results_due(&show, &clock) {
        ui.go(Screen::Results);
    }
    match &mut *show {
        Show::Couch(couch) => {
            for seat in borrowed_seats {
                let label = say!(pause_hand_back, name = &seat_names(couch.driver.setup())[seat.index()]);
                if ui.button(("hand back", seat.index()), rows.take(), &label) {
                    couch.hand_back(seat);
                    ui.go(Screen::Match);
                }
                ui.explain(say!(pause_hand_back_hint));
            }
            // A cup's match that has ended is in the table, and cannot be taken back.
            let is_scored = couch.cup.as_ref().is_some_and(|cup| !cup.is_playing());
            let question = || ending(say!(pause_restart_question), say!(pause_restart_yes));
            if !is_scored && ui.asking_button("restart", rows.take(), &say!(pause_restart), question) {
                SofaStart::Again.go(&mut ui, &mut show, &mut draft, &party);
            }
        }
        Show::Online(online) => lobby::copy_button(&mut ui, rows.take(), online),
        Show::Nothing | Show::Replay(_) => {}
    }
    ui.button_to(Screen::Help, rows.take(), &say!(title_help));
    ui.button_to(Screen::Settings, rows.take(), &say!(title_settings));
    let question = || match show.lobby() {
        Some(lobby) => lobby::leaving(&lobby),
        None if show.is_cup_under_way() => standings::abandoning(),
        None => ending(say!(pause_leave_question), say!(pause_leave_yes)),
    };
    if ui.asking_button("leave", rows.take(), &say!(menu_leave), question) {
        ui.go(Screen::Title);
    }
}

fn ending(heading: String, yes: String) -> Question {
    Question { heading, detail: say!(pause_end_detail), yes, no: say!(pause_end_no) }
}
