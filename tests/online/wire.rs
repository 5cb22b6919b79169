//! The bytes of the packets. If this fails, games from before and after the change cannot play together: raise
//! `WIRE_VERSION`, so that the room server keeps them apart.

use warren::lobby::{LobbyMessage, PlayerProfile, Presence};
use warren::netplay::{Heartbeat, InputPacket, LogChunk, Message, PeerState, SessionPlan, StatusReport};
use warren::rollback::LogPrefix;
use warren::transport::Machine;
use warren::transport::signalling::WIRE_VERSION;

#[test]
fn the_layout_is_that_of_this_wire_version() {
    assert_eq!(WIRE_VERSION, 2);
    let (log, members) = (LogPrefix { ticks: 8, hash: 9 }, [0, 2].into_iter().collect());
    let state = PeerState::Playing(SessionPlan { epoch: 4, members, start: log });
    let report =
        StatusReport { match_id: 7, state, epoch: 4, branch: Some(6), log, hears: members, checkpoint: Some((15, 3)) };
    let inputs = InputPacket { session_id: 6, first: 300, count: 2, received: 1, advantage: -1, changes: vec![0xaa] };
    let heartbeat = Heartbeat { sent_ms: 50, echo_ms: None, report: Some(report) };
    let presence = Presence {
        players: vec![PlayerProfile::named("Bo")],
        match_number: 3,
        is_ready: true,
        hears: vec![Machine(5)],
    };

    let cases: [(Message, &[&[u8]]); 5] = [
        (
            Message::Update { inputs: Some(inputs), heartbeat: Some(heartbeat) },
            &[
                &[0],                                     // the kind of message
                &[1, 6, 0xac, 0x02, 2, 1, 0xff, 1, 0xaa], // inputs; 300 takes two bytes, of seven bits each
                &[1, 50, 0],                              // heartbeat
                &[1, 7],                                  // report, and its match
                &[0, 4, 0b101, 8, 9],                     // playing, and the plan
                &[4, 1, 6, 8, 9, 0b101, 1, 15, 3],        // epoch, branch, log, hears and checkpoint
            ],
        ),
        (Message::LogRequest { match_id: 7, have: log }, &[&[1, 7, 8, 9]]),
        (
            Message::Log(LogChunk { match_id: 7, after: log, ticks: 2, changes: vec![0xaa] }),
            &[&[2, 7, 8, 9, 2, 1, 0xaa]],
        ),
        (
            Message::Lobby(LobbyMessage::Presence(presence)),
            &[&[4, 0, 49], br#"[{"id":0,"name":"Bo","bunny":null,"help":"none"}]"#, &[3, 1, 1, 5]],
        ),
        (Message::Bye, &[&[5]]),
    ];
    for (message, bytes) in cases {
        assert_eq!(message.to_bytes(), bytes.concat(), "{message:?}");
    }
}
