//! Who won the match, and the way into the next.

use bevy::prelude::*;

use super::gather::Gathering;
use super::podium::{self, Occasion};
use super::scoreboard::{self, Nameplate, ScorePage, ScoreRow};
use super::start::SofaStart;
use super::{Draft, Screen, in_a_line, latecomers, lobby, standings};
use crate::cup::{CupProgress, CupTable, Performance, Ranking};
use crate::game::canvas::Picture;
use crate::game::controls::Party;
use crate::game::looks;
use crate::game::menu::Ui;
use crate::game::saved::{GameChoice, MazeProgress};
use crate::game::show::{MatchOrigin, MazeRun, Show};
use crate::rollback::LogPrefix;
use crate::sim::{Breed, EnemyKind, Goal, Item, Seat, SeatSetup, Setup, State};
use crate::words::{list, say};

pub fn plugin(app: &mut App) {
    app.init_resource::<KnownRanking>();
    app.add_systems(OnEnter(Screen::Results), |mut known: ResMut<KnownRanking>| known.0 = None);
    Screen::Results.run(app, show);
}

/// The places, and the log that they are from. Working them out plays the whole match again.
#[derive(Resource, Default)]
struct KnownRanking(Option<(LogPrefix, Ranking)>);

/// What a match has decided, and who stands on the podium for it.
struct Verdict {
    heading: String,
    summary: String,
    bunnies: Vec<Breed>,
    occasion: Occasion,
}

impl Verdict {
    fn of_match(setup: &Setup, state: &State, summary: String) -> Self {
        let winners = state.outcome().unwrap_or_default();
        let (shown, occasion) =
            if winners.is_empty() { (state.seats, Occasion::Loss) } else { (winners, Occasion::Win) };
        let bunnies = shown.iter().map(|seat| setup.breed(seat)).collect();
        Self { heading: looks::outcome(setup, state).unwrap_or_default(), summary, bunnies, occasion }
    }

    /// None unless the last match of `table` was a deciding round. Whoever wins that may not be playing for the cup.
    fn of_decider(table: &CupTable) -> Option<Self> {
        let rows = table.rows.iter().zip(standings::nameplates(table));
        let contenders: Vec<_> = rows.filter(|(row, _)| row.was_contender).collect();
        let leaders: Vec<_> = contenders.iter().filter(|(row, _)| row.place == 1).map(|(_, who)| who).collect();
        let name = &leaders.first()?.name;
        let names = list(&contenders.iter().map(|(_, who)| &who.name).collect::<Vec<_>>());
        let (heading, summary, occasion) = match (table.progress, leaders.len()) {
            (CupProgress::Over, 1) => {
                (say!(cup_won, name = name), say!(cup_decider_won, names = names, name = name), Occasion::Cup)
            }
            (CupProgress::Over, _) => (say!(cup_shared), say!(cup_decider_shared, names = names), Occasion::Cup),
            _ => (say!(cup_still_tied), say!(cup_decider_tied, names = names), Occasion::Win),
        };
        Some(Self { heading, summary, bunnies: leaders.iter().map(|who| who.bunny).collect(), occasion })
    }
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    (mut draft, mut gathering, mut party): (ResMut<Draft>, ResMut<Gathering>, ResMut<Party>),
    (progress, run, mut known): (Res<MazeProgress>, Res<MazeRun>, ResMut<KnownRanking>),
) {
    let Some(log) = show.driver().map(|driver| &driver.log) else { return };
    let (setup, state, age) = (log.journal().setup(), log.journal().state(), ui.age_seconds());
    known.0.take_if(|(ranked, _)| *ranked != log.whole());
    let (_, ranking) = known.0.get_or_insert_with(|| (log.whole(), Ranking::of(log.journal())));
    let table = standings::table(&show, &mut draft, &party).filter(|_| show.is_cup_match());

    ui.veil(0.95 * (age * 5.0).min(1.0));
    let is_run = setup.mode.traits().has_stages && !show.is_cup_match();
    let Verdict { heading, summary, bunnies, occasion } =
        table.as_ref().and_then(Verdict::of_decider).unwrap_or_else(|| {
            let summary = if is_run { run_summary(setup, state, &progress, &run) } else { match_summary(setup, state) };
            Verdict::of_match(setup, state, summary)
        });
    if occasion != Occasion::Loss {
        podium::draw_confetti(&mut ui.canvas, age);
    }
    let mut page = ScorePage::new(&mut ui, &heading, summary, if table.is_some() { 1 } else { 4 });
    podium::draw(&mut ui.canvas, page.side, &bunnies, occasion, age);
    scoreboard::draw(&mut ui.canvas, page.rows, &rows(setup, ranking, !is_run, table.as_ref()));
    if show.chosen_couch().is_some() {
        latecomers::offer_phones(&mut ui, &mut gathering, Screen::Results);
    }

    if table.is_some() {
        if ui.button("table", page.button(), &say!(cup_to_table)) || ui.is_leaving() {
            ui.go(Screen::Standings);
        }
        return;
    }
    if let Show::Online(online) = &mut *show {
        lobby::ready_button(&mut ui, page.button(), online, &say!(results_rematch));
        ui.button_to(Screen::Lobby, page.button(), &say!(results_lobby));
        lobby::copy_button(&mut ui, page.button(), online);
    } else {
        sofa_buttons(&mut ui, &mut page, &mut show, &mut draft, &mut gathering, &mut party);
    }
    let wants_to_leave = ui.button("leave", page.button(), &say!(menu_leave));
    if lobby::confirm_leaving(&mut ui, &show, wants_to_leave) {
        ui.go(Screen::Title);
    } else if ui.is_leaving() {
        ui.go(if show.is_online() { Screen::Lobby } else { Screen::Title });
    }
}

fn sofa_buttons(
    ui: &mut Ui,
    page: &mut ScorePage,
    show: &mut Show,
    draft: &mut Draft,
    gathering: &mut Gathering,
    party: &mut Party,
) {
    let press = ui.press().clone();
    if ui.button("rematch", page.button(), &say!(results_rematch)) {
        SofaStart::Again.go(ui, show, draft, party);
    }
    ui.explain(say!(results_rematch_hint));
    if ui.button("new seed", page.button(), &say!(results_new_seed)) {
        SofaStart::NewSeed.go(ui, show, draft, party);
    }
    if ui.button("change", page.button(), &say!(results_change))
        && let Show::Couch(couch) = show
    {
        draft.choices.game = GameChoice::Match(couch.driver.setup().mode);
        gathering.then = Screen::Setup;
        match couch.origin {
            MatchOrigin::Chosen => ui.go(Screen::Setup),
            // Whoever took a match over has not said who is playing.
            _ => gathering.open(ui, party, &press, Screen::Setup),
        }
    }
}

/// A row for each seat. If the match `is_ranked`, the best come first, with team-mates together.
fn rows(setup: &Setup, ranking: &Ranking, is_ranked: bool, table: Option<&CupTable>) -> Vec<ScoreRow> {
    let in_table = || table.into_iter().flat_map(|table| &table.rows);
    let scores_points = in_table().any(|row| row.gained.is_some());
    let contenders: Vec<_> = in_table().filter(|row| row.was_contender).filter_map(|row| row.last_seat).collect();
    let seat_setup = |seat: Seat| SeatSetup { team: setup.team(seat), ..setup.seats[seat.index()].clone() };
    let seats: Vec<_> = setup.all_seats().iter().map(seat_setup).collect();
    let row = |(seat, who): (Seat, Nameplate)| ScoreRow {
        place: is_ranked.then_some(ranking.places[seat.index()]),
        who: who.with_status(contenders.contains(&seat).then(|| say!(cup_contender))),
        tallies: tallies(setup.rules.goal, ranking.performances[seat.index()]),
        gained: scores_points.then(|| ranking.points(seat)),
    };
    let mut rows: Vec<_> = setup.all_seats().iter().zip(Nameplate::of_seats(&seats)).map(row).collect();
    rows.sort_by_key(|row| (row.place, row.who.team));
    rows
}

/// What counts towards a place under `goal`.
fn tallies(goal: Goal, did: Performance) -> Vec<(Picture, u32)> {
    match goal {
        Goal::Last => vec![(Picture::TROPHY, did.wins)],
        Goal::Clear => vec![
            (Picture::enemy(EnemyKind::Drifter, 0), did.enemies),
            (Picture::BUBBLE, did.rescues),
            (Picture::item(Item::Skull), did.falls),
        ],
    }
}

fn match_summary(setup: &Setup, state: &State) -> String {
    in_a_line([looks::mode(setup.mode), looks::time(state.tick), say!(menu_seed, seed = setup.seed.to_string())])
}

fn run_summary(setup: &Setup, state: &State, progress: &MazeProgress, run: &MazeRun) -> String {
    let seed = say!(menu_seed, seed = setup.seed.to_string());
    let record = match progress.scores.first().map(|best| best.points) {
        _ if run.points() < state.score => Some(say!(results_own_points, points = run.points())),
        Some(best) if best > state.score => Some(say!(results_best, points = best)),
        Some(best) if best == state.score => Some(say!(results_new_best)),
        _ => None,
    };
    let facts =
        [Some(say!(results_points, points = state.score)), Some(looks::round(setup, state)), record, Some(seed)];
    in_a_line(facts.into_iter().flatten())
}
