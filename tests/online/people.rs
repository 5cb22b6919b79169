//! What belongs to a person stays with them: their team, their bunny, and a visible name of their own.

use warren::lobby::{PlayerProfile, RoomOptions};
use warren::sim::{Breed, Help, Level, MatchOptions, Mode, Seat, SeatSetup};
use warren::words::seat_names;

use crate::room::{HOST, Room};

/// Ada's room as `--teams` and `--bots` open it, with Bo and Cy in it.
fn trio(teams: &[u8], bots: usize) -> Room {
    let options = MatchOptions { seats: vec![SeatSetup::bot(Level::Easy); bots], ..MatchOptions::default() };
    let teams = std::array::from_fn(|slot| teams.get(slot).copied());
    let mut room = Room::open_with(RoomOptions { options, teams, ..RoomOptions::default() });
    room.join(1, &["Bo"]);
    room.join(2, &["Cy"]);
    room
}

fn leave(room: &mut Room, machine: u64) {
    room.kill(machine);
    room.run(4);
}

/// Each seat's name, team and bunny, as a guest sees them.
fn seating(room: &Room) -> Vec<String> {
    let lobby = room.lobby(2);
    let seats = lobby.names().into_iter().zip(lobby.seats);
    seats.map(|(name, seat)| format!("{name} {} {}", seat.team.unwrap_or(0), seat.bunny.name())).collect()
}

#[test]
fn teams_are_handed_out_to_people_first_and_then_to_bots() {
    assert_eq!(
        seating(&trio(&[1, 2, 1, 2], 2)),
        ["Ada 1 clover", "Bo 2 pepper", "Cy 1 ginger", "Sky 2 sky", "Minty 0 minty"]
    );
}

#[test]
fn a_team_and_a_bunny_stay_with_a_person_when_another_leaves() {
    let mut room = trio(&[1, 2, 1, 2], 1);
    leave(&mut room, 1);
    assert_eq!(seating(&room), ["Ada 1 clover", "Cy 1 ginger", "Pepper 2 pepper"]);

    room.start();
    let setup = &room.game(2).start.setup;
    assert_eq!((setup.seats[1].team, setup.breed(Seat::new(1))), (Some(1), Breed::Ginger));
}

#[test]
fn a_team_that_the_host_chose_stays_too_and_so_does_a_bots() {
    let mut room = trio(&[1, 1, 1, 1], 1);
    room.peer(HOST).lobby.edit(|lobby| lobby.set_team(Seat::new(2), Some(3)));
    room.peer(HOST).lobby.edit(|lobby| lobby.set_team(Seat::new(3), Some(4)));
    leave(&mut room, 1);
    assert_eq!(seating(&room), ["Ada 1 clover", "Cy 3 ginger", "Pepper 4 pepper"]);
}

#[test]
fn the_host_can_take_a_person_or_a_bot_off_the_team_that_was_handed_out() {
    let mut room = trio(&[1, 1, 2, 2], 1);
    room.peer(HOST).lobby.edit(|lobby| [1, 3].into_iter().for_each(|seat| lobby.set_team(Seat::new(seat), None)));
    room.run(1);
    assert_eq!(seating(&room), ["Ada 1 clover", "Bo 0 pepper", "Cy 2 ginger", "Sky 0 sky"]);
}

#[test]
fn somebody_who_comes_back_has_their_team_and_bunny_again_even_from_another_host() {
    let mut room = trio(&[], 0);
    room.peer(HOST).lobby.edit(|lobby| lobby.set_team(Seat::new(1), Some(4)));
    leave(&mut room, 1);
    leave(&mut room, HOST);
    room.join(3, &["Di"]);
    room.join(1, &["Bo"]);
    assert_eq!(seating(&room), ["Cy 0 ginger", "Di 0 sky", "Bo 4 pepper"]);
}

#[test]
fn a_person_gets_the_bunny_that_they_ask_for_unless_it_is_taken() {
    let mut room = Room::open(MatchOptions::default());
    let plum = |name| PlayerProfile { bunny: Some(Breed::Plum), ..PlayerProfile::named(name) };
    room.connect(2, vec![plum("Bo"), plum("Cy")], None);
    room.run(1);
    assert_eq!(seating(&room), ["Ada 0 clover", "Bo 0 plum", "Cy 0 pepper"]);
}

fn player(id: u32, name: &str, bunny: Breed) -> PlayerProfile {
    PlayerProfile { id, bunny: Some(bunny), ..PlayerProfile::named(name) }
}

fn choose(room: &mut Room, machine: u64, players: &[PlayerProfile]) {
    room.peer(machine).lobby.set_players(players);
    room.run(1);
}

#[test]
fn a_name_a_bunny_and_help_can_be_changed_in_the_lobby_and_reach_the_match() {
    let mut room = trio(&[1, 2, 1], 0);
    choose(&mut room, 1, &[PlayerProfile { help: Help::Lots, ..player(0, " Bobby\n", Breed::Plum) }]);
    assert_eq!(seating(&room), ["Ada 1 clover", "Bobby 2 plum", "Cy 1 ginger"]);
    room.start();
    let helps: Vec<_> = room.game(2).start.setup.seats.iter().map(|seat| seat.help).collect();
    assert_eq!(helps, [Help::None, Help::Lots, Help::None]);
}

#[test]
fn somebody_who_was_refused_a_bunny_keeps_their_own_when_its_holder_leaves() {
    let mut room = trio(&[], 0);
    choose(&mut room, 2, &[player(0, "Cy", Breed::Pepper)]);
    assert_eq!(seating(&room), ["Ada 0 clover", "Bo 0 pepper", "Cy 0 ginger"]);
    leave(&mut room, 1);
    assert_eq!(seating(&room), ["Ada 0 clover", "Cy 0 ginger"]);
}

#[test]
fn couch_players_come_and_go_one_by_one_and_the_others_stay_as_they_are() {
    let mut room = trio(&[1, 2, 3, 4], 0);
    let (bo, di) = (player(0, "Bo", Breed::Pepper), player(77, "Di", Breed::Plum));
    choose(&mut room, 1, &[bo, di.clone()]);
    assert_eq!(seating(&room), ["Ada 1 clover", "Bo 2 pepper", "Cy 3 ginger", "Di 4 plum"]);
    choose(&mut room, 1, &[di]);
    assert_eq!(seating(&room), ["Ada 1 clover", "Cy 3 ginger", "Di 4 plum"]);
}

#[test]
fn a_couch_player_too_many_waits_for_a_seat_and_costs_nobody_theirs() {
    let mut room = trio(&[], 0);
    choose(&mut room, 1, &["Bo", "1", "2", "3", "4", "5", "Late"].map(PlayerProfile::named));
    assert_eq!(room.names(2), ["Ada", "Bo", "Cy", "1", "2", "3", "4", "5"]);
    assert!(!room.peer(1).lobby.is_turned_away());
    leave(&mut room, HOST);
    room.run(2);
    assert_eq!(room.names(2), ["Bo", "Cy", "1", "2", "3", "4", "5", "Late"]);
}

#[test]
fn teams_are_hidden_in_a_mode_without_them_and_are_still_there_afterwards() {
    let mut room = trio(&[1, 2, 1], 0);
    for (mode, teams) in [(Mode::Maze, [None; 3]), (Mode::Battle, [1, 2, 1].map(Some))] {
        room.peer(HOST).lobby.edit(|lobby| lobby.options.mode = mode);
        room.run(1);
        assert_eq!(room.lobby(2).seats.iter().map(|seat| seat.team).collect::<Vec<_>>(), teams);
    }
}

#[test]
fn everybody_has_a_visible_name_of_their_own_in_the_lobby_the_match_and_its_notices() {
    let mut room = Room::open(MatchOptions { seats: vec![SeatSetup::bot(Level::Easy)], ..MatchOptions::default() });
    room.join(1, &["Ada"]);
    room.join(2, &["\u{200b}", "Minty"]);
    let names = ["Ada", "Ada 2", "Ginger", "Minty", "Minty 2"];
    assert_eq!(room.lobby(1).names(), names);
    room.start();
    assert_eq!(seat_names(room.game(2).driver.setup()), names);

    leave(&mut room, 1);
    leave(&mut room, 2);
    room.join(1, &["Ada"]);
    room.run(2);
    assert_eq!(
        room.game(HOST).changes.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "Ada 2 is away, so a bot takes over.",
            "Ginger and Minty are away, so bots take over.",
            "Ada 2 is back in the match."
        ]
    );
}
