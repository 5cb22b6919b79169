//! Gathering, starting, rematches and who may sit where.

use std::time::Duration;

use warren::lobby::{Lobby, LobbyMessage, PlayerProfile, RoomOptions, StartObstacle};
use warren::netplay::Message;
use warren::sim::{Input, Level, MatchOptions, Mode, Seat, SeatSetup, Seats};
use warren::transport::Machine;

use crate::room::{HOST, ROUND_TRIP_MS, Room};

fn pair() -> Room {
    let mut room = Room::open(MatchOptions::default());
    room.join(1, &["Bo"]);
    room
}

#[test]
fn everyone_sees_the_same_seats_with_pings_and_ready_marks() {
    let mut room = Room::open(MatchOptions { seats: vec![SeatSetup::bot(Level::Hard)], ..MatchOptions::default() });
    room.join(1, &["Bo", "\u{1b}[2J a very long name indeed"]);
    room.join(2, &[]);
    room.peer(1).lobby.set_ready(true);
    room.run(2);

    let lobby = room.lobby(2);
    assert_eq!(room.names(2), ["Ada", "Bo", "[2J a very long", ""]);
    assert_eq!(lobby.seats.iter().map(|seat| seat.ready).collect::<Vec<_>>(), [false, true, true, true]);
    assert!((ROUND_TRIP_MS..ROUND_TRIP_MS + 40).contains(&lobby.seats[0].ping_ms.unwrap()));
    assert_eq!((lobby.spectators, lobby.is_host, lobby.seats[3].bot), (1, false, Some(Level::Hard)));
    assert!(room.peers[&HOST].current.is_none());
}

#[test]
fn a_guest_can_get_ready_before_the_host_has_seated_it() {
    let host = Machine(HOST);
    let state = Room::open(MatchOptions::default()).peer(HOST).lobby.state().unwrap().clone();
    let enter = |players: &[PlayerProfile]| {
        let mut lobby = Lobby::new(Machine(1), players, None);
        lobby.connect(host);
        lobby.receive(host, LobbyMessage::State(Box::new(state.clone())), Duration::ZERO);
        lobby.update(Duration::ZERO, |_| Default::default());
        lobby
    };
    let mut guest = enter(&[PlayerProfile::named("Bo")]);
    assert!(guest.view().unwrap().seats.iter().all(|seat| !seat.is_local));
    assert_eq!(guest.view().unwrap().is_ready, Some(false));
    guest.set_ready(true);
    assert_eq!(guest.view().unwrap().is_ready, Some(true));
    assert_eq!(enter(&[]).view().unwrap().is_ready, None, "a spectator has nothing to get ready for");
}

#[test]
fn only_the_host_chooses_and_its_map_travels() {
    let mut room = pair();
    let map = "S..*..S".parse().unwrap();
    room.peer(1).lobby.edit(|lobby| lobby.options.mode = Mode::Chase);
    room.peer(HOST).lobby.edit(|lobby| lobby.options.map = Some(map));
    room.peer(HOST).lobby.edit(|lobby| lobby.set_team(Seat::new(1), Some(2)));
    room.start();
    let setup = &room.game(1).start.setup;
    assert_eq!((setup.mode, setup.stages[0].map, setup.seats[1].team), (Mode::Battle, map, Some(2)));
}

#[test]
fn a_match_that_cannot_be_played_says_why_and_does_not_start() {
    let mut room = Room::open(MatchOptions::default());
    room.start();
    let Some(StartObstacle::Setup(error)) = room.lobby(HOST).obstacle else { panic!("nothing is in the way") };
    assert_eq!(error.to_string(), "battle is for 2 to 8 players, not 1");
    assert!(room.peers[&HOST].current.is_none());
}

#[test]
fn a_host_who_only_watches_does_not_have_to_be_ready() {
    let mut room = Room::open(MatchOptions::default());
    room.kill(HOST);
    room.enter(HOST, &[], Some(RoomOptions::default()));
    room.join(1, &["Bo", "Cy"]);
    assert!(room.peers[&HOST].current.is_none());
    room.peer(1).lobby.set_ready(true);
    room.run(2);
    assert!(room.tick(1) > 0 && room.game(HOST).local_seats().is_empty());
}

#[test]
fn bots_give_way_to_people_and_then_the_room_is_full() {
    let seats = vec![SeatSetup::bot(Level::Easy); 3];
    let mut room = Room::open(MatchOptions { mode: Mode::Maze, seats, ..MatchOptions::default() });
    room.join(1, &["Bo", "Cy", "Di", "Ed", "Flo", "Gus"]);
    room.join(2, &["Hal", "Ida"]);
    assert_eq!(room.names(HOST), ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", ""]);
    assert!(room.peers[&2].lobby.is_turned_away() && !room.peers[&1].lobby.is_turned_away());
}

#[test]
fn any_number_of_rematches_follow_each_other() {
    let mut room = pair();
    let rules = ["countdown=0", "wins=1", "fuse=20"].map(|rule| rule.parse().unwrap()).to_vec();
    room.peer(HOST).lobby.edit(|lobby| lobby.options.rules = rules);
    for number in 1..=5 {
        room.start();
        room.peer(1).current.as_mut().unwrap().driver.hold(Seat::new(1), Input::BOMB);
        room.run(6);
        for machine in [HOST, 1] {
            let game = room.game(machine);
            assert_eq!((game.start.number, game.is_finished()), (number, true));
            assert_eq!(game.driver.journal().state().outcome(), Some(Seat::new(0).into()));
        }
    }
}

#[test]
fn a_stranger_cannot_take_a_dropped_seat_but_its_owner_can() {
    let mut room = pair();
    room.start();
    room.kill(1);
    room.join(2, &["Bo"]);
    room.run(3);
    let is_covered =
        |room: &Room| room.game(HOST).driver.journal().inputs().last().unwrap().0[1].contains(Input::AUTOPILOT);
    assert!(is_covered(&room) && room.game(2).local_seats() == Seats::NONE && room.tick(2) > 100);

    room.join(1, &["Bo"]);
    room.run(2);
    assert!(!is_covered(&room) && room.game(1).local_seats() == Seat::new(1).into());
}

#[test]
fn the_next_seat_hosts_while_the_host_is_away() {
    let mut room = pair();
    room.join(2, &["Cy"]);
    room.kill(HOST);
    room.run(4);
    assert_eq!(
        (room.lobby(1).is_host, room.lobby(2).is_host, room.names(2)),
        (true, false, vec!["Bo".into(), "Cy".into()])
    );

    room.start();
    room.enter(HOST, &["Ada"], Some(RoomOptions { start_at: Some(3), ..RoomOptions::default() }));
    room.run(3);
    assert!(room.lobby(HOST).is_host && !room.lobby(1).is_host);
    assert_eq!(room.game(HOST).start, room.game(1).start);
}

#[test]
fn a_peer_that_is_still_loading_holds_nobody_up_and_joins_later() {
    let mut room = pair();
    room.join(2, &["Cy"]);
    room.peer(2).lobby.set_ready(true);
    room.run(1);
    let loading = room.peers.remove(&2).unwrap();
    room.start();
    room.run(4);
    assert!(room.tick(HOST) > 120);

    room.peers.insert(2, loading);
    room.run(4);
    let last = room.game(HOST).driver.journal().inputs().last().unwrap();
    assert!(!last.0[2].contains(Input::AUTOPILOT));
}

#[test]
fn a_peer_that_is_heard_but_sends_no_inputs_is_left_out() {
    let mut room = pair();
    room.start();
    let before = room.tick(HOST);
    room.run_meddling(10, |from, mut packet| {
        if let (1, Some(Message::Update { heartbeat, .. })) = (from, Message::from_bytes(&packet.bytes)) {
            packet.bytes = Message::Update { inputs: None, heartbeat }.to_bytes();
        }
        vec![packet]
    });
    assert!(room.tick(HOST) > before + 240);
}

#[test]
fn a_held_button_is_no_new_press_when_a_session_ends() {
    let mut room = pair();
    room.join(2, &["Cy"]);
    room.start();
    room.peer(HOST).current.as_mut().unwrap().driver.hold(Seat::new(0), Input::BOMB);
    room.run(1);
    let from = room.tick(HOST) as usize;
    room.kill(2);
    room.run(3);
    assert_eq!(room.peers[&HOST].statistics().unwrap().sessions, 2);
    assert!(room.game(1).driver.journal().inputs()[from..].iter().all(|inputs| inputs.0[0] == Input::BOMB));
}

#[test]
fn a_spectator_that_vanishes_holds_nobody_up() {
    let mut room = pair();
    room.join(2, &[]);
    room.start();
    room.run(2);
    assert!(room.tick(2) > 100);
    room.kill(2);
    room.run(5);
    let statistics = room.peers[&HOST].statistics().unwrap();
    assert_eq!((statistics.sessions, statistics.stalls), (1, 0));
}
