//! A cup's table between its matches, with what comes next, and in the end its champion.

use bevy::prelude::*;

use super::gather::{self, Gathering};
use super::podium::{self, Occasion};
use super::scoreboard::{self, Nameplate, ScorePage, ScoreRow};
use super::start::SofaStart;
use super::{Draft, Screen, latecomers, lobby, preview};
use crate::cup::{CupProgress, CupTable};
use crate::game::canvas::Picture;
use crate::game::controls::Party;
use crate::game::frame::FrameSet;
use crate::game::looks;
use crate::game::menu::{Question, Ui};
use crate::game::notices::Notices;
use crate::game::show::Show;
use crate::game::sound::Effect;
use crate::lobby::LobbyView;
use crate::online::Online;
use crate::sim::{Breed, SeatSetup};
use crate::words::{list, say};

/// After a match the new points are counted up for this long, and presses are ignored. Otherwise two people who both
/// press a button on the results would skip the table.
const COUNTING_SECONDS: f32 = 1.2;
/// The rows that fit. Past this many, those who have left are not shown, from the bottom up.
const MAX_ROWS: usize = 10;

pub fn plugin(app: &mut App) {
    let after_match = OnTransition { exited: Screen::Results, entered: Screen::Standings };
    app.init_resource::<IsCounting>().add_systems(after_match, |mut it: ResMut<IsCounting>| it.0 = true);
    app.add_systems(Update, tell_guests_of_abandoning.in_set(FrameSet::React));
    Screen::Standings.run(app, show);
}

/// Otherwise their table would be empty all of a sudden.
fn tell_guests_of_abandoning(show: NonSend<Show>, mut notices: ResMut<Notices>, mut was_under_way: Local<bool>) {
    let has_stopped = std::mem::replace(&mut *was_under_way, show.is_cup_under_way()) && !*was_under_way;
    let is_won = |lobby: &LobbyView| lobby.cup.as_ref().is_some_and(|table| table.progress == CupProgress::Over);
    if has_stopped && show.lobby().is_some_and(|lobby| !lobby.is_host && !is_won(&lobby)) {
        notices.tell(say!(cup_abandoned));
    }
}

#[derive(Resource, Default)]
struct IsCounting(bool);

/// The table of the cup on the sofa or in the room, if there is one.
pub fn table(show: &Show, draft: &mut Draft, party: &Party) -> Option<CupTable> {
    show.sofa_cup().map(|cup| cup.table(&draft.line_up(party))).or_else(|| show.lobby()?.cup)
}

/// One for each row of `table`.
pub fn nameplates(table: &CupTable) -> Vec<Nameplate> {
    let named = table.rows.iter().zip(looks::table_names(table));
    Nameplate::of_seats(&named.map(|(row, name)| SeatSetup { name, ..row.seat.clone() }).collect::<Vec<_>>())
}

/// Asked before a cup that is under way is ended.
pub fn abandoning() -> Question {
    let (heading, detail) = (say!(cup_abandon_question), say!(cup_abandon_detail));
    Question { heading, detail, yes: say!(cup_abandon_yes), no: say!(cup_abandon_no) }
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    (mut draft, mut party, mut gathering): (ResMut<Draft>, ResMut<Party>, ResMut<Gathering>),
    mut is_counting: ResMut<IsCounting>,
) {
    let lobby = show.lobby();
    // A machine that came into a room to watch has no seats to give.
    let has_seats = lobby.as_ref().is_none_or(|lobby| lobby.is_ready.is_some());
    if has_seats {
        gather::admit_latecomer(&mut ui, &mut party);
    }
    // The host of a room may have chosen something else by now.
    let Some(table) = table(&show, &mut draft, &party) else { return ui.go(Screen::Lobby) };
    let (age, is_over) = (ui.age_seconds(), table.progress == CupProgress::Over);
    if is_counting.0 {
        ui.take_press();
        is_counting.0 = age < COUNTING_SECONDS;
        if !is_counting.0 {
            ui.sound(if is_over { Effect::Win } else { Effect::Pickup });
        }
    }
    if is_over {
        podium::draw_confetti(&mut ui.canvas, age);
    }
    let away = party.iter().filter(|player| has_seats && player.is_away(&ui.controls));
    let covered: Vec<_> = away.map(|player| player.bunny).collect();
    let rows = rows(&table, &covered, if is_counting.0 { age / COUNTING_SECONDS } else { 1.0 });
    let leaders: Vec<_> = rows.iter().filter(|row| row.place == Some(1)).map(|row| &row.who).collect();
    let (heading, summary) = headlines(table.progress, &leaders);
    let button_count = match &lobby {
        Some(lobby) if lobby.is_host && table.is_under_way => 4,
        Some(_) => 2,
        None if is_over => 3,
        None => 4,
    };
    let mut page = ScorePage::new(&mut ui, &heading, summary, button_count);
    match &table.next {
        Some(next) => preview::draw_cup_match(&mut ui.canvas, page.side, next),
        None => {
            let champions: Vec<_> = leaders.iter().map(|who| who.bunny).collect();
            podium::draw(&mut ui.canvas, page.side, &champions, Occasion::Cup, age);
        }
    }
    scoreboard::draw(&mut ui.canvas, page.rows, &rows);
    if has_seats {
        latecomers::offer_phones(&mut ui, &mut gathering, Screen::Standings);
    }
    match (&mut *show, lobby) {
        (Show::Online(online), Some(lobby)) => room_buttons(&mut ui, &mut page, online, &lobby, &mut draft),
        (show, _) if is_over => last_buttons(&mut ui, &mut page, show, &mut draft, &party, &mut gathering),
        (show, _) => sofa_buttons(&mut ui, &mut page, show, &mut draft, &party, &mut gathering),
    }
}

/// The rows, with `counted` of the last match's points added, from 0 to 1. Bots would play the `covered` bunnies, whose
/// pad or phone is away.
fn rows(table: &CupTable, covered: &[Breed], counted: f32) -> Vec<ScoreRow> {
    let mut shown: Vec<_> = table.rows.iter().zip(nameplates(table)).collect();
    while shown.len() > MAX_ROWS
        && let Some(lowest) = shown.iter().rposition(|(row, _)| !row.is_present() && row.place > 1)
    {
        shown.remove(lowest);
    }
    let has_points = shown.iter().any(|(row, _)| row.points > 0);
    let rows = shown.into_iter().map(|(row, mut who)| {
        let uncounted = (row.gained.unwrap_or(0) as f32 * (1.0 - counted)).ceil() as u32;
        let is_covered = table.next.is_some() && covered.contains(&who.bunny);
        who.status = if row.is_present() { is_covered.then(|| say!(cup_covered)) } else { Some(say!(cup_away)) };
        who.is_away = who.status.is_some();
        let tallies = vec![(Picture::STAR, row.points.saturating_sub(uncounted))];
        ScoreRow { place: has_points.then_some(row.place), who, tallies, gained: row.gained }
    });
    rows.collect()
}

/// The heading, and the line under it.
fn headlines(progress: CupProgress, leaders: &[&Nameplate]) -> (String, String) {
    let names = list(&leaders.iter().map(|who| &who.name).collect::<Vec<_>>());
    match (progress, leaders.len()) {
        (CupProgress::Match { number, of }, _) => (say!(cup_next, number = number, of = of), say!(cup_scoring)),
        (CupProgress::Decider, _) => (say!(cup_tie), say!(cup_tie_detail, names = names)),
        (CupProgress::Over, 1) => (say!(cup_won, name = names), say!(cup_won_detail)),
        (CupProgress::Over, _) => (say!(cup_shared), say!(cup_shared_detail, names = names)),
    }
}

fn sofa_buttons(
    ui: &mut Ui,
    page: &mut ScorePage,
    show: &mut Show,
    draft: &mut Draft,
    party: &Party,
    gathering: &mut Gathering,
) {
    let press = ui.press().clone();
    if ui.button("next", page.button(), &say!(cup_play_next)) {
        SofaStart::NextInCup.go(ui, show, draft, party);
    }
    if ui.button("players", page.button(), &say!(lobby_players)) {
        gathering.reopen(ui, &press, Screen::Standings);
    }
    ui.explain(say!(cup_players_hint));
    ui.button_to(Screen::LineUp, page.button(), &say!(line_up_heading));
    ui.explain(say!(line_up_link_hint));
    let wants_to_leave = ui.button("leave", page.button(), &say!(menu_leave)) || ui.is_leaving();
    if ui.confirm("abandon", wants_to_leave, abandoning) {
        ui.go(Screen::Title);
    }
}

/// The sofa's buttons once the cup is over.
fn last_buttons(
    ui: &mut Ui,
    page: &mut ScorePage,
    show: &mut Show,
    draft: &mut Draft,
    party: &Party,
    gathering: &mut Gathering,
) {
    if ui.button("another", page.button(), &say!(cup_another)) {
        SofaStart::NewSeed.go(ui, show, draft, party);
    }
    if ui.button("change", page.button(), &say!(cup_something_else)) {
        (gathering.then, draft.seed) = (Screen::Setup, draft.seeds.fresh());
        ui.go(Screen::Setup);
    }
    if ui.button("leave", page.button(), &say!(menu_leave)) || ui.is_leaving() {
        draft.seed = draft.seeds.fresh();
        ui.go(Screen::Title);
    }
}

fn room_buttons(ui: &mut Ui, page: &mut ScorePage, online: &mut Online, lobby: &LobbyView, draft: &mut Draft) {
    let Some(table) = &lobby.cup else { return };
    let ready = if table.progress == CupProgress::Over { say!(cup_another) } else { say!(lobby_ready_button) };
    lobby::ready_button(ui, page.button(), online, &ready);
    if ui.button("lobby", page.button(), &say!(results_lobby)) || ui.is_leaving() {
        ui.go(Screen::Lobby);
    }
    if lobby.is_host && table.is_under_way {
        if ui.button("line-up", page.button(), &say!(line_up_heading)) {
            draft.adopt_room(lobby);
            ui.go(Screen::LineUp);
        }
        ui.explain(say!(line_up_link_hint));
        if ui.asking_button("abandon", page.button(), &say!(cup_abandon), abandoning) {
            online.peer.lobby.abandon_cup();
            ui.go(Screen::Lobby);
        }
    }
    lobby.obstacle.iter().for_each(|obstacle| ui.hint(obstacle.to_string()));
}
