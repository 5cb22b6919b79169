//! What GGRS takes for its socket. No byte from the network reaches GGRS, whose decoder trusts what it is told.
//!
//! The room has already agreed on the session, so the handshake is answered here, and inputs that
//! [`InputExchange`](super::exchange::InputExchange) has checked are handed over as messages made here.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bevy_ggrs::Session;
use ggrs::{Message, NonBlockingSocket, PlayerType, SessionBuilder, SessionState};
use serde::{Deserialize, Serialize};

use super::history::PREDICTION_FRAMES;
use super::world::Config;
use crate::sim::Input;

/// GGRS must never drop a peer itself: the room ends the session first.
const NO_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);
const HANDSHAKE_ROUNDS: usize = 5;

/// `ggrs::Message` is opaque, but serialises as this does. Any session that starts proves that it still does.
#[derive(Serialize, Deserialize)]
struct GgrsMessage {
    magic: u16,
    body: GgrsBody,
}

#[derive(Serialize, Deserialize)]
enum GgrsBody {
    SyncRequest(u32),
    SyncReply(u32),
    Input { connections: Vec<(bool, i32)>, disconnect: bool, start_frame: i32, ack_frame: i32, bytes: Vec<u8> },
    InputAck(i32),
    QualityReport { frame_advantage: i16, ping: u128 },
}

impl From<GgrsBody> for Message {
    fn from(body: GgrsBody) -> Self {
        let bytes = bincode::serialize(&GgrsMessage { magic: 1, body }).expect("a message is plain data");
        bincode::deserialize(&bytes).expect("the mirror matches ggrs::Message")
    }
}

struct Socket {
    inbox: Mutex<Receiver<(usize, Message)>>,
    replies: Vec<(usize, Message)>,
    handshakes_left: usize,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &peer: &usize) {
        if self.handshakes_left == 0 {
            return;
        }
        let mirror = bincode::serialize(message).and_then(|bytes| bincode::deserialize(&bytes));
        if let Ok(GgrsMessage { body: GgrsBody::SyncRequest(nonce), .. }) = mirror {
            self.handshakes_left -= 1;
            self.replies.push((peer, GgrsBody::SyncReply(nonce).into()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let inbox = self.inbox.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.replies.drain(..).chain(inbox.try_iter()).collect()
    }
}

/// The way into a session for remote inputs.
pub struct RemoteInputs {
    sender: Sender<(usize, Message)>,
    handles: usize,
}

impl RemoteInputs {
    /// Hands over the inputs of `peer` from `first_frame` on: for each frame, those of its seats. `before` is the
    /// frame before that.
    pub fn deliver<'a>(
        &self,
        peer: usize,
        first_frame: u32,
        mut before: &'a [Input],
        frames: impl Iterator<Item = &'a [Input]>,
    ) {
        let mut deltas = Vec::new();
        for frame in frames {
            deltas.extend((frame.len() as u16).to_le_bytes());
            deltas.extend(frame.iter().zip(before).map(|(&new, &old)| (new ^ old).bits()));
            before = frame;
        }
        let (connections, bytes) = (vec![(false, -1); self.handles], bitfield_rle::encode(deltas));
        let start_frame = first_frame as i32;
        // Everything counts as acknowledged: the exchange does the resending.
        self.send(peer, GgrsBody::Input { connections, disconnect: false, start_frame, ack_frame: i32::MAX, bytes });
    }

    fn send(&self, peer: usize, body: GgrsBody) {
        // It fails only once the session has ended.
        _ = self.sender.send((peer, body.into()));
    }
}

/// A running session. Each handle is local, or belongs to the remote peer that `owners` gives.
pub fn open_session(owners: &[Option<usize>], delay: usize) -> (Session<Config>, RemoteInputs) {
    let mut peers: Vec<usize> = owners.iter().flatten().copied().collect();
    peers.sort_unstable();
    peers.dedup();
    let (sender, inbox) = channel();
    let socket = Socket { inbox: inbox.into(), replies: Vec::new(), handshakes_left: HANDSHAKE_ROUNDS * peers.len() };
    let build = || {
        let mut builder = SessionBuilder::<Config>::new()
            .with_num_players(owners.len())?
            .with_max_prediction_window(PREDICTION_FRAMES)
            .with_input_delay(delay)
            .with_disconnect_timeout(NO_TIMEOUT)
            .with_disconnect_notify_delay(NO_TIMEOUT);
        for (handle, owner) in owners.iter().enumerate() {
            builder = builder.add_player(owner.map_or(PlayerType::Local, PlayerType::Remote), handle)?;
        }
        builder.start_p2p_session(socket)
    };
    let mut session = build().expect("each handle has one owner");
    (0..=HANDSHAKE_ROUNDS).for_each(|_| session.poll_remote_clients());
    assert_eq!(session.current_state(), SessionState::Running, "the handshake is answered locally");

    let feed = RemoteInputs { sender, handles: owners.len() };
    // The exchange sets the pace. A peer that claims to be far ahead keeps `bevy_ggrs` from slowing down as well.
    peers.iter().for_each(|&peer| feed.send(peer, GgrsBody::QualityReport { frame_advantage: i16::MIN, ping: 0 }));
    (Session::P2P(session), feed)
}

/// A session that rolls back `distance` frames on every frame, and compares checksums.
pub fn open_sync_test(handles: usize, distance: usize) -> Session<Config> {
    let builder = SessionBuilder::<Config>::new().with_max_prediction_window(PREDICTION_FRAMES);
    let session =
        builder.with_check_distance(distance).with_num_players(handles).and_then(|it| it.start_synctest_session());
    Session::SyncTest(session.expect("the distance is within the prediction window"))
}
