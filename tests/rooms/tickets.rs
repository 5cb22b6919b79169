//! Who a game is when it comes back. All the games of one test share a home folder.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::SystemTime;

use warren::online::{Hosting, RoomRequest};
use warren::storage::Folder;

use crate::support::namespace::isolated;
use crate::support::player::{Player, failure, hosting, joining};
use crate::support::server;

fn tickets() -> Vec<PathBuf> {
    fs::read_dir(Folder::Tickets.path().unwrap()).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Ends a game, and leaves the disk as a kill would.
fn crash(player: Player) {
    let before: Vec<_> = tickets().into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect();
    drop(player);
    for (bytes, path) in before.into_iter().filter(|(bytes, path)| fs::read(path).unwrap() != *bytes) {
        fs::write(path, bytes).unwrap();
    }
}

#[test]
fn a_killed_guest_is_itself_again_whoever_else_has_come_and_gone() {
    isolated(|| {
        let server = server();
        let [mut host, guest] = Player::pair(hosting(&server));
        let (was, passer_by) = (guest.me, host.invite());
        crash(guest);
        passer_by.leave();
        let spectator = Player::watch(&host.link);
        assert_ne!(spectator.me, was);
        assert!(failure(hosting(&server)).contains("taken"));

        let mut back = host.invite();
        assert_eq!(back.me, was);
        back.talk_with(&mut host);
        assert_eq!(tickets().len(), 3);
        assert!(tickets().iter().all(|path| path.metadata().unwrap().permissions().mode() & 0o077 == 0));
    });
}

#[test]
fn a_killed_host_comes_back_by_either_command() {
    isolated(|| {
        let server = server();
        let [mut host, mut guest] = Player::pair(hosting(&server));
        let was = host.me;
        for request in [joining(&guest.link), hosting(&server)] {
            crash(host);
            host = Player::enter(request);
            assert_eq!(host.me, was);
            host.talk_with(&mut guest);
        }

        let (witness, guest_was) = (host.invite(), guest.me);
        crash(guest);
        crash(host);
        assert_eq!(witness.invite().me, guest_was);
    });
}

#[test]
fn old_tickets_go_and_a_folder_that_cannot_be_written_stops_nobody() {
    isolated(|| {
        let server = server();
        let first = Player::enter(hosting(&server));
        let other_room = || RoomRequest::Host(Hosting { server: Some(server.address().into()), ..Hosting::default() });
        drop(Player::enter(other_room()));
        for path in tickets() {
            File::open(path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        let _third = Player::enter(other_room());
        assert_eq!(tickets().len(), 2, "the two that are in use");

        let folder = Folder::Tickets.path().unwrap();
        fs::remove_dir_all(&folder).unwrap();
        fs::write(&folder, "a file in the way").unwrap();
        assert_ne!(first.invite().me, first.me);
    });
}
