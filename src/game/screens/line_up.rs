//! Who plays on which team, and how good each bot is: on the sofa, and for the host of a room.

use bevy::prelude::*;

use super::Screen;
use super::draft::{Draft, Venue};
use super::roster::next_team;
use super::scoreboard::Nameplate;
use crate::game::canvas::{Cut, theme};
use crate::game::controls::Party;
use crate::game::looks;
use crate::game::menu::{Ui, cycled};
use crate::game::show::Show;
use crate::sim::{Level, MAX_SEATS, Seat, SeatSetup};
use crate::words::say;

const SKILLS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
const BUTTON_WIDTH: f32 = 104.0;

pub fn plugin(app: &mut App) {
    Screen::LineUp.run(app, show);
}

fn show(mut ui: Ui, mut draft: ResMut<Draft>, mut show: NonSendMut<Show>, party: Res<Party>) {
    let running_cup = show.sofa_cup().filter(|cup| cup.is_under_way());
    let (venue, seats) = match (show.lobby(), running_cup) {
        (Some(lobby), _) => (Venue::Room, lobby.line_up),
        (None, Some(cup)) => (Venue::Sofa(&party), cup.seats_of(&draft.line_up(&party))),
        (None, None) => (Venue::Sofa(&party), draft.seated(&party).seats),
    };
    let mut area = ui.page(&say!(line_up_heading), 900.0);
    let side = ui.cut_side(&mut area, vec2(330.0, 180.0));
    let mut side_rows = ui.rows(side.middle(f32::MAX, 180.0), 3);
    // Done comes first, so that it starts with the focus, and a second press on the way in changes nothing.
    if ui.button("done", side_rows.take(), &say!(menu_done)) || ui.is_leaving() {
        ui.go(if show.is_cup_under_way() { Screen::Standings } else { Screen::Setup });
    }
    choose_bots(&mut ui, [side_rows.take(), side_rows.take()], &mut draft, venue, &seats);

    let (people, mut rows) = (count_people(&seats), ui.rows(area, MAX_SEATS));
    for (index, (who, nameplate)) in seats.iter().zip(Nameplate::of_seats(&seats)).enumerate() {
        let (mut row, bot) = (rows.take(), index.checked_sub(people));
        ui.canvas.card(row, who.team.map_or(theme::RIM, theme::team), theme::PANEL);
        row = row.inflate(-5.0);
        if draft.mode().traits().has_teams() && team_button(&mut ui, &mut row, index, who.team) {
            let team = next_team(who.team);
            match (bot, venue) {
                (Some(bot), _) => draft.edit_bot(venue, bot, |bot| bot.team = team),
                (None, Venue::Sofa(party)) => draft.set_team(&party[index], team),
                (None, Venue::Room) => {}
            }
            if let Show::Online(online) = &mut *show {
                online.peer.lobby.edit(|room| room.set_team(Seat::new(index), team));
            }
        }
        if let Some((bot, skill)) = bot.zip(who.bot)
            && skill_button(&mut ui, &mut row, bot, skill)
        {
            draft.edit_bot(venue, bot, |bot| bot.skill = cycled(&SKILLS, &skill, 1));
        }
        nameplate.draw(&mut ui.canvas, row);
    }
    if let Show::Online(online) = &mut *show {
        online.peer.lobby.edit(|room| room.options.seats = draft.options(Venue::Room).seats);
    }
}

fn team_button(ui: &mut Ui, row: &mut Rect, seat: usize, team: Option<u8>) -> bool {
    let label = team.map_or(say!(line_up_no_team), |team| say!(card_team, team = team));
    let is_picked = step_button(ui, ("team", seat), row, label);
    ui.explain(say!(line_up_team_hint));
    is_picked
}

fn skill_button(ui: &mut Ui, row: &mut Rect, bot: usize, skill: Level) -> bool {
    let is_picked = step_button(ui, ("skill", bot), row, looks::level(skill));
    ui.explain(say!(line_up_skill_hint));
    is_picked
}

/// A button at the right of `row` that steps a value on. It has no arrows, since left and right move between buttons.
fn step_button(ui: &mut Ui, id: (&'static str, usize), row: &mut Rect, label: String) -> bool {
    let plate = ui.plate(id, row.cut_right(BUTTON_WIDTH));
    row.cut_right(8.0);
    ui.canvas.write(label, plate.face.inflate(-4.0), 17.0).color(plate.ink);
    plate.is_picked
}

/// Rows for the number of bots beside the people of `seats`, and for the level of all of them at once.
pub fn choose_bots(
    ui: &mut Ui,
    [count_row, skill_row]: [Rect; 2],
    draft: &mut Draft,
    venue: Venue,
    seats: &[SeatSetup],
) {
    let (least, most) = draft.bot_counts(count_people(seats)).into_inner();
    // A room needs no bots to make up its numbers, since more people may come.
    let counts: Vec<_> = (if matches!(venue, Venue::Room) { 0 } else { least }..=most).collect();
    let mut bots = draft.bots(venue);
    let skill = bots.first().unwrap_or(&draft.new_bot()).skill;
    let is_mixed = bots.iter().any(|bot| bot.skill != skill);
    let mut count = bots.len();
    if ui.pick("bots", count_row, &say!(setup_bots), &mut count, &counts, ToString::to_string) {
        bots.resize(count, draft.new_bot());
        draft.set_bots(venue, bots);
    }
    let value = if is_mixed { say!(line_up_mixed_skills) } else { looks::level(skill) };
    let steps = ui.choice("skill", skill_row, &say!(setup_skill), &value);
    if steps != 0 {
        draft.set_all_skills(venue, cycled(&SKILLS, &skill, steps));
    }
    ui.explain(say!(line_up_all_skills_hint));
}

fn count_people(seats: &[SeatSetup]) -> usize {
    seats.iter().filter(|seat| seat.bot.is_none()).count()
}
