//! What happens in a room, and what can go wrong there.

use super::{distinct_names, list, say, seat_names, worded};
use crate::lobby::{LobbyView, StartObstacle};
use crate::netplay::{Desync, MembershipChange, PeerStatistics, PlayerGroup};
use crate::online::nettest::NettestFailure;
use crate::online::{OnlineError, OnlineNotice, WaitReason};
use crate::rollback::RecordingStopped;
use crate::transport::signalling::{AddressFault, LinkError, MAX_PLAYERS, MAX_SPECTATORS, ServerRefusal, game_version};
use crate::transport::{EntryError, NoRoute, SocketError, Unreachable};

impl LobbyView {
    /// The name to show for each seat. Each is visible, and no two look alike.
    pub fn names(&self) -> Vec<String> {
        distinct_names(self.seats.iter().map(|seat| (&*seat.name, seat.bunny)))
    }
}

worded!(PlayerGroup, |PlayerGroup { setup, seats }| {
    let names = seat_names(setup);
    list(&seats.iter().map(|seat| &names[seat.index()]).collect::<Vec<_>>())
});

worded!(LinkError, |error| match error {
    LinkError::NotAnAddress(fault) => say!(link_not_an_address, cause = fault.to_string()),
    LinkError::NoCode => say!(link_no_code),
    LinkError::CodeCharacter(character) => say!(room_code_character, character = format!("{character:?}")),
    LinkError::CodeLength { length, allowed } => {
        say!(room_code_length, least = allowed.start(), most = allowed.end(), length = length)
    }
});

worded!(AddressFault, |fault| match fault {
    AddressFault::TooLong { most_bytes } => say!(address_too_long, most = most_bytes),
    AddressFault::OtherScheme => say!(address_other_scheme),
    AddressFault::HasCredentials => say!(address_has_credentials),
    AddressFault::NoHost => say!(address_no_host),
    AddressFault::BadHost => say!(address_bad_host),
    AddressFault::BadPort => say!(address_bad_port),
});

worded!(EntryError, |EntryError { server, cause }| match cause {
    SocketError::Unreachable(cause) => say!(server_unreachable, server = server.to_string(), cause = cause.to_string()),
    SocketError::NotWarren => say!(server_not_warren, server = server.to_string()),
    SocketError::Refused(refusal) => refusal.to_string(),
});

worded!(Unreachable, |cause| match cause {
    Unreachable::NothingListening => say!(unreachable_nothing_listening),
    Unreachable::TimedOut => say!(unreachable_timed_out),
    Unreachable::ClosedByServer => say!(unreachable_closed),
    Unreachable::Redirected => say!(unreachable_redirected),
    Unreachable::ProxyError(status) => say!(unreachable_proxy, status = status),
    Unreachable::Tls(cause) => say!(unreachable_tls, cause = cause),
    Unreachable::System(cause) => cause.clone(),
    Unreachable::Unknown => say!(unreachable_unknown),
});

worded!(ServerRefusal, |refusal| match refusal {
    ServerRefusal::OtherProtocol => say!(refused_other_protocol),
    ServerRefusal::OtherGame(version) => say!(refused_other_game, theirs = printable(version), ours = game_version()),
    ServerRefusal::NoSuchRoom => say!(refused_no_such_room),
    ServerRefusal::CodeTaken => say!(refused_code_taken),
    ServerRefusal::RoomFull => say!(refused_room_full, most = MAX_PLAYERS),
    ServerRefusal::TooManySpectators => say!(refused_too_many_spectators, most = MAX_SPECTATORS),
    ServerRefusal::ServerFull => say!(refused_server_full),
    ServerRefusal::TooManyConnections => say!(refused_too_many_connections),
    ServerRefusal::TooManyGuesses => say!(refused_too_many_guesses),
    ServerRefusal::TooFast => say!(refused_too_fast),
    ServerRefusal::Idle => say!(refused_idle),
    ServerRefusal::Unreadable => say!(refused_unreadable),
    ServerRefusal::Replaced => say!(refused_replaced),
});

/// A version that a stranger sent, made safe for a terminal.
fn printable(version: &str) -> String {
    version.chars().filter(char::is_ascii_graphic).take(32).collect()
}

worded!(OnlineError, |error| match error {
    OnlineError::BadLink(error) => error.to_string(),
    #[cfg(not(target_arch = "wasm32"))]
    OnlineError::OwnServer(error) => say!(online_own_server, cause = error.to_string()),
    OnlineError::NoNetwork(error) => say!(online_no_network, cause = error.to_string()),
    OnlineError::Entry(error) => error.to_string(),
    OnlineError::TurnedAway => say!(online_turned_away),
    OnlineError::LeftOut => say!(online_left_out),
    OnlineError::Stuck(reason) => reason.to_string(),
});

worded!(NoRoute, |NoRoute { has_relay }| if *has_relay { say!(no_route_with_relay) } else { say!(no_route) });

worded!(WaitReason, |reason| match *reason {
    WaitReason::FindingRoom => say!(wait_finding_room),
    WaitReason::Connecting => say!(wait_connecting),
    WaitReason::NoRoute(no_route) => no_route.to_string(),
    WaitReason::ServerGone => say!(wait_server_gone),
    WaitReason::Negotiating => say!(wait_negotiating),
    WaitReason::CatchingUp => say!(wait_catching_up),
    WaitReason::Deserted => say!(wait_deserted),
    WaitReason::Retired(Desync { tick, field, .. }) => say!(wait_retired, field = field, tick = tick),
});

worded!(StartObstacle, |obstacle| match obstacle {
    StartObstacle::NobodySeated => say!(start_nobody_seated),
    StartObstacle::AloneInCup => say!(cup_alone),
    StartObstacle::Setup(error) => say!(start_impossible, cause = error.to_string()),
});

worded!(MembershipChange, |change| match change {
    MembershipChange::Away(group) => say!(notice_away, players = group.to_string(), count = group.seats.len()),
    MembershipChange::Back(group) => say!(notice_back, players = group.to_string(), count = group.seats.len()),
});

worded!(OnlineNotice, |notice| match notice {
    OnlineNotice::Membership(change) => change.to_string(),
    OnlineNotice::Desync { desync: Desync { tick, field, .. }, players, report } => {
        let (players, field) = (players.to_string(), *field);
        match report {
            Ok(path) => {
                say!(notice_desync, players = players, field = field, tick = tick, path = path.to_string_lossy())
            }
            Err(error) => {
                say!(notice_desync_not_saved, players = players, field = field, tick = tick, cause = error.to_string())
            }
        }
    }
});

worded!(RecordingStopped, |RecordingStopped(error)| say!(notice_recording_stopped, cause = error.to_string()));

worded!(PeerStatistics, |statistics| say!(
    peer_statistics,
    tick = statistics.tick,
    checksum = &statistics.checksum,
    rollbacks = statistics.rollbacks,
    deepest = statistics.deepest_rollback,
    stalls = statistics.stalls,
    first_second_stalls = statistics.first_second_stalls,
    sessions = statistics.sessions,
    pause = statistics.longest_pause_ms,
));

worded!(NettestFailure, |failure| match failure {
    NettestFailure::Hung { tick } => say!(nettest_hung, tick = tick),
    NettestFailure::BadRecording { peer, error } => say!(nettest_bad_recording, peer = peer, cause = error.to_string()),
    NettestFailure::DifferentStates => say!(nettest_different_states),
});

#[cfg(not(target_arch = "wasm32"))]
mod server {
    use super::{say, worded};
    use crate::server::{NotABundle, PlainPage, ServerError};

    worded!(ServerError, |error| match error {
        ServerError::Listen { protocol, address, error } => {
            say!(server_cannot_listen, protocol = *protocol, address = address.to_string(), cause = error.to_string())
        }
        ServerError::System(error) => error.to_string(),
    });

    worded!(NotABundle, |_| say!(server_not_a_bundle));

    worded!(PlainPage, |page| match page {
        PlainPage::About => say!(server_page_about) + "\n",
        PlainPage::NotFound => say!(server_page_not_found) + "\n",
        PlainPage::WrongSecret => say!(server_page_wrong_secret) + "\n",
        PlainPage::TooManyGuesses => say!(server_page_too_many_guesses) + "\n",
    });
}
