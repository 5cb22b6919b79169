//! Real WebRTC between [`Connection`](warren::transport::Connection)s, and what it survives.

use std::fs;

use warren::server::{Server, ServerOptions};
use warren::transport::{Channel, MAX_PACKET_BYTES, MAX_QUEUED_BYTES};

use crate::support::namespace::{isolated, shell};
use crate::support::player::{Player, hosting, self_hosting};
use crate::support::{CODE, server, wait_until};

const BLOCK_UDP: &str = "nft 'add table inet wall
    add chain inet wall in { type filter hook input priority 0; }
    add rule inet wall in meta l4proto udp drop'";
const UNBLOCK_UDP: &str = "nft delete table inet wall";

#[test]
fn eight_players_form_a_mesh_and_spectators_reach_only_them() {
    isolated(|| {
        let server = server();
        let mut all = vec![Player::enter(hosting(&server))];
        for index in 1..10 {
            all.push(if index < 8 { all[0].invite() } else { Player::watch(&all[0].link) });
        }
        for pair in (0..8).flat_map(|player| (player + 1..10).map(move |other| [player, other])) {
            let [player, other] = all.get_disjoint_mut(pair).unwrap();
            player.talk_with(other);
        }
        assert_eq!(all.iter().map(|it| it.peers.len()).collect::<Vec<_>>(), [9, 9, 9, 9, 9, 9, 9, 9, 8, 8]);
    });
}

#[test]
fn reliable_packets_of_every_size_arrive_in_order_from_the_first_moment_to_the_last() {
    isolated(|| {
        let server = server();
        let mut host = Player::enter(hosting(&server));
        let mut guest = host.invite();
        let sent = [1, 0, 1200, MAX_PACKET_BYTES, 16_385, 2].map(|length| (guest.me, vec![length as u8; length]));
        wait_until("they connect", || !guest.poll().peers.is_empty());
        guest.send(host.me, Channel::Reliable, &[0; MAX_PACKET_BYTES + 1]);
        sent.iter().for_each(|(_, bytes)| guest.send(host.me, Channel::Reliable, bytes));
        wait_until("all has arrived", || host.poll().packets.len() >= sent.len());
        assert!(host.packets == sent);

        guest.send(host.me, Channel::Reliable, b"bye");
        let gone = guest.me;
        guest.leave();
        wait_until("the guest has gone", || host.poll().peers.is_empty());
        assert_eq!(host.packets.last().unwrap().1, b"bye");
        host.send(gone, Channel::Reliable, b"to nobody");
    });
}

#[test]
fn play_outlives_the_server_and_the_room_returns_with_it() {
    isolated(|| {
        let server = server();
        let bind = server.address();
        let [mut host, mut guest] = Player::pair(hosting(&server));
        drop(server);
        wait_until("both miss the server", || !host.connection.is_signalling() && !guest.connection.is_signalling());
        host.talk_with(&mut guest);

        let _server = Server::start(ServerOptions { bind, ..ServerOptions::default() }).unwrap();
        wait_until("both are back", || host.connection.is_signalling() && guest.connection.is_signalling());
        let mut late = host.invite();
        late.talk_with(&mut host);
        late.talk_with(&mut guest);
        host.talk_with(&mut guest);
        assert_eq!((host.disconnections, guest.disconnections, host.connection.failure()), (0, 0, None));
    });
}

#[test]
fn a_route_that_is_lost_is_reported_and_found_again() {
    isolated(|| {
        let server = server();
        let [mut host, mut guest] = Player::pair(hosting(&server));
        shell(BLOCK_UDP);
        wait_until("both notice", || host.poll().peers.is_empty() && guest.poll().peers.is_empty());
        assert_eq!(guest.connection.no_route(), None);
        wait_until("it is explained", || {
            guest.connection.no_route().is_some_and(|it| it.to_string().contains("firewall"))
        });
        shell(UNBLOCK_UDP);
        host.talk_with(&mut guest);
        assert_eq!(guest.connection.no_route(), None);
    });
}

#[test]
fn a_queue_that_overflows_ends_the_connection_rather_than_lose_a_packet() {
    isolated(|| {
        let server = server();
        let [mut host, mut guest] = Player::pair(hosting(&server));
        // With no server, silence alone ends a connection only when WebRTC gives up.
        let bind = server.address();
        drop(server);
        shell(BLOCK_UDP);
        for _ in 0..=MAX_QUEUED_BYTES / MAX_PACKET_BYTES {
            host.send(guest.me, Channel::Reliable, &[7; MAX_PACKET_BYTES]);
        }
        shell(UNBLOCK_UDP);
        wait_until("the sender hangs up", || host.poll().disconnections == 1);
        let _server = Server::start(ServerOptions { bind, ..ServerOptions::default() }).unwrap();
        host.talk_with(&mut guest);
    });
}

#[test]
fn a_room_can_be_opened_and_visited_again_and_again_with_nothing_left_behind() {
    isolated(|| {
        let visit = || {
            let [host, guest] = Player::pair(self_hosting(None, Some(CODE)));
            assert_eq!(host.link.to_string(), format!("ws://127.0.0.1:3536/{CODE}"));
            guest.leave();
        };
        let count = |folder| fs::read_dir(folder).unwrap().count();
        let sockets = || {
            let files = fs::read_dir("/proc/self/fd").unwrap().filter_map(|entry| entry.ok()?.path().read_link().ok());
            files.filter(|file| file.to_string_lossy().starts_with("socket:")).count()
        };
        let at_first = sockets();
        visit();
        let threads = count("/proc/self/task");
        (0..8).for_each(|_| visit());
        wait_until("all is closed", || sockets() == at_first && count("/proc/self/task") <= threads);
    });
}
