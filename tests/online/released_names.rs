//! The names in the manual of 0.1.0 still work, under the paths that they had.

use warren::lobby::{PlayerProfile, RoomOptions};
use warren::netplay::MatchSettings;
use warren::online::PeerOptions;
use warren::session::{Driver, Peer, TICK};
use warren::sim::{MatchOptions, Mode};
use warren::storage::Record;
use warren::transport::Machine;

#[test]
fn a_peer_is_updated_and_its_driver_advances() {
    let options = MatchOptions { mode: Mode::Maze, ..MatchOptions::default() };
    let room = RoomOptions { options, start_at: Some(1), ..RoomOptions::default() };
    let settings = MatchSettings { record: Record::Off, ..MatchSettings::default() };
    let mut peer = Peer::new(Machine(1), PeerOptions { players: vec![PlayerProfile::default()], settings }, Some(room));
    Peer::update(&mut peer, TICK, []);
    assert_eq!(Driver::advance(&mut peer.current.unwrap().driver, TICK).ticks_run, 1);
}
