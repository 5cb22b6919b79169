//! A cup in a room: everybody has the same table, whoever comes, goes or hosts.

use warren::cup::{CupOptions, CupProgress, CupTable};
use warren::lobby::{LobbyMessage, RoomOptions, StartObstacle};
use warren::netplay::Message;
use warren::sim::{Breed, Input, Level, MatchOptions, Mode, SeatSetup};
use warren::transport::Machine;

use crate::room::{HOST, Room};

const BO: u64 = 1;
const CY: u64 = 2;

/// Three battles of one round, which whoever drops a bomb and stands still soon loses.
fn three_battles() -> RoomOptions {
    let rules =
        ["wins=1", "countdown=0", "fuse=10", "grace=0", "fallen=watch"].map(|rule| rule.parse().unwrap()).into();
    let without_modes = [Mode::Maze, Mode::Chase].into();
    let cup = CupOptions { matches: 3.try_into().unwrap(), without_modes, ..CupOptions::default() };
    RoomOptions { options: MatchOptions { rules, ..MatchOptions::default() }, cup: Some(cup), ..RoomOptions::default() }
}

/// Ada, Bo and Cy, who came in that order in the first match.
fn after_one_match() -> Room {
    let mut room = Room::open_with(three_battles());
    room.join(BO, &["Bo"]);
    room.join(CY, &["Cy"]);
    play(&mut room, &[CY, BO]);
    assert_table(&room, &["Ada 3", "Bo 2", "Cy 1"]);
    room
}

fn play(room: &mut Room, losers: &[u64]) {
    room.start();
    lose(room, losers);
}

/// The players of these machines blow themselves up, one after the other.
fn lose(room: &mut Room, machines: &[u64]) {
    for &machine in machines {
        let game = room.peer(machine).current.as_mut().unwrap();
        game.local_seats().iter().for_each(|seat| game.driver.hold(seat, Input::BOMB));
        room.run(2);
    }
}

fn table(room: &Room, machine: u64) -> CupTable {
    room.lobby(machine).cup.unwrap()
}

fn rows(room: &Room, machine: u64) -> Vec<String> {
    table(room, machine).rows.iter().map(|row| format!("{} {}", row.seat.name, row.points)).collect()
}

#[track_caller]
fn assert_table(room: &Room, expected: &[&str]) {
    for &machine in room.peers.keys() {
        assert_eq!(rows(room, machine), expected, "on machine {machine}");
    }
}

#[test]
fn everybody_plays_the_match_that_was_announced_and_sees_the_same_champion() {
    let mut room = after_one_match();
    let announced = table(&room, CY).next.unwrap().options.build().unwrap();
    play(&mut room, &[CY, HOST]);
    assert_eq!(room.game(BO).start.setup, announced);
    play(&mut room, &[HOST, CY]);
    assert_table(&room, &["Bo 8", "Ada 6", "Cy 4"]);
    assert!(room.peers.keys().all(|&machine| table(&room, machine).progress == CupProgress::Over));

    let last_seed = room.game(BO).start.setup.seed.clone();
    play(&mut room, &[HOST, BO]);
    assert_table(&room, &["Cy 3", "Bo 2", "Ada 1"]);
    assert_ne!(room.game(BO).start.setup.seed, last_seed);
}

#[test]
fn a_tie_gets_a_deciding_round() {
    let mut room = after_one_match();
    play(&mut room, &[BO, HOST]);
    play(&mut room, &[BO, HOST]);
    assert_table(&room, &["Ada 7", "Cy 7", "Bo 4"]);
    assert_eq!(table(&room, BO).progress, CupProgress::Decider);
    play(&mut room, &[HOST, CY]);
    assert_table(&room, &["Cy 7", "Ada 7", "Bo 4"]);
    assert_eq!(table(&room, BO).progress, CupProgress::Over);
}

#[test]
fn a_new_host_carries_the_cup_on_and_the_old_one_comes_back_to_their_points() {
    let mut room = after_one_match();
    room.kill(HOST);
    room.run(5);
    play(&mut room, &[CY]);
    assert_table(&room, &["Bo 4", "Ada 3", "Cy 2"]);

    // The restarted game opens the room anew, with whatever its own menus are on.
    room.enter(HOST, &["Ada"], Some(RoomOptions::default()));
    room.run(4);
    assert!(room.lobby(HOST).is_host);
    assert_table(&room, &["Bo 4", "Ada 3", "Cy 2"]);
    play(&mut room, &[BO, CY]);
    assert_table(&room, &["Ada 6", "Bo 5", "Cy 4"]);
}

#[test]
fn a_match_in_which_the_host_is_killed_still_counts() {
    let mut room = after_one_match();
    room.start();
    lose(&mut room, &[HOST]);
    room.kill(HOST);
    room.run(3);
    lose(&mut room, &[BO]);
    assert_eq!(
        (rows(&room, BO), table(&room, BO).progress),
        (rows(&room, CY), CupProgress::Match { number: 3, of: 3 })
    );
    assert_eq!(rows(&room, BO), ["Bo 4", "Cy 4", "Ada 4"]);
}

#[test]
fn a_reloaded_game_a_late_spectator_and_a_late_player_all_get_the_table() {
    let mut room = after_one_match();
    room.kill(BO);
    room.join(BO, &["Bo"]);
    room.join(3, &[]);
    room.join(4, &["Di"]);
    room.run(3);
    assert_table(&room, &["Ada 3", "Bo 2", "Cy 1", "Di 0"]);
    play(&mut room, &[CY, HOST, BO]);
    assert_table(&room, &["Ada 5", "Bo 5", "Di 4", "Cy 2"]);
}

#[test]
fn a_machine_that_was_cut_off_does_not_bring_its_old_table_back() {
    let mut room = after_one_match();
    let cut_off = room.peers.remove(&CY).unwrap();
    let mut alone = Room { peers: [(CY, cut_off)].into(), ..Room::open(MatchOptions::default()) };
    alone.run(5);
    assert!(alone.lobby(CY).is_host);
    room.run(5);
    play(&mut room, &[HOST]);

    room.peers.append(&mut alone.peers);
    [HOST, BO].into_iter().for_each(|other| room.network.connect(Machine(CY), Machine(other)));
    room.run(6);
    assert_table(&room, &["Bo 4", "Ada 4", "Cy 1"]);
}

#[test]
fn a_host_who_only_watches_starts_no_match_before_it_has_the_last_ones_result() {
    let mut room = Room::open(MatchOptions::default());
    room.kill(HOST);
    room.enter(HOST, &[], Some(three_battles()));
    room.join(BO, &["Bo"]);
    room.join(CY, &["Cy"]);
    room.start();
    room.start();
    assert_eq!(room.game(BO).start.number, 1);
    lose(&mut room, &[CY]);
    assert_eq!(room.game(BO).start.number, 2);
    assert_table(&room, &["Bo 2", "Cy 1"]);
}

#[test]
fn only_the_host_clears_the_table_and_changing_the_bots_does_not() {
    let mut room = after_one_match();
    let RoomOptions { options, cup, .. } = three_battles();
    room.peer(BO).lobby.abandon_cup();
    let with_bot = MatchOptions { seats: vec![SeatSetup::bot(Level::Hard)], ..options.clone() };
    room.peer(HOST).lobby.choose(with_bot, cup.clone());
    room.run(1);
    assert_table(&room, &["Ada 3", "Bo 2", "Cy 1", " 0"]);

    room.peer(HOST).lobby.choose(options.clone(), cup);
    room.peer(HOST).lobby.abandon_cup();
    room.run(1);
    assert_table(&room, &["Ada 0", "Bo 0", "Cy 0"]);
    play(&mut room, &[BO, CY]);
    room.peer(HOST).lobby.choose(options, None);
    room.run(1);
    assert_eq!(room.lobby(BO).cup, None);
}

#[test]
fn a_cup_waits_for_a_second_bunny() {
    let mut room = Room::open_with(RoomOptions { cup: Some(CupOptions::default()), ..RoomOptions::default() });
    room.start();
    assert!(room.peer(HOST).current.is_none());
    assert_eq!(room.lobby(HOST).obstacle, Some(StartObstacle::AloneInCup));
}

#[test]
fn a_match_start_whose_table_has_an_unsafe_name_is_refused() {
    let mut room = after_one_match();
    room.start();
    let is_accepted = |name: &str| {
        let mut json = serde_json::to_value(&room.game(BO).start).unwrap();
        json["cup"]["results"][0]["finishers"][0]["name"] = name.into();
        let start = LobbyMessage::Start(serde_json::from_value(json).unwrap());
        Message::from_bytes(&Message::Lobby(start).to_bytes()).is_some()
    };
    assert!(is_accepted("Ada") && !is_accepted("A\u{1b}[2Jda"));
}

#[test]
fn a_match_whose_players_have_all_left_is_played_again_by_the_next() {
    let mut room = after_one_match();
    room.join(3, &[]);
    room.start();
    room.join(4, &["Di", "Ed"]);
    [HOST, BO, CY].into_iter().for_each(|machine| room.kill(machine));
    room.run(5);
    room.start();
    assert_eq!((room.game(3).start.number, room.game(3).start.people.len()), (3, 2));
    assert_eq!(table(&room, 3).progress, CupProgress::Match { number: 2, of: 3 });
    assert_table(&room, &["Ada 3", "Bo 2", "Cy 1", "Di 0", "Ed 0"]);
}

#[test]
fn bots_keep_their_bunnies_when_a_guest_comes_between_matches_with_or_without_a_cup() {
    for cup in [three_battles().cup, None] {
        let mut options = RoomOptions { cup, ..three_battles() };
        options.options.seats = vec![SeatSetup { team: Some(1), ..SeatSetup::bot(Level::Idle) }; 2];
        let mut room = Room::open_with(options);
        play(&mut room, &[HOST]);
        room.join(BO, &["Bo"]);
        room.start();
        let setup = &room.game(BO).start.setup;
        let bunnies: Vec<_> = setup.all_seats().iter().map(|seat| setup.breed(seat)).collect();
        assert_eq!(bunnies, [Breed::Clover, Breed::Pepper, Breed::Plum, Breed::Ginger]);
    }
}
