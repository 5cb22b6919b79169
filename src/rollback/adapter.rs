//! A stand-in for the network socket that GGRS expects.
//!
//! GGRS's decoder trusts its packets, and a bad one could crash it. So it never gets bytes from the network: `netplay`
//! receives and checks the inputs, and this module builds GGRS's messages from them. GGRS's handshake is answered here
//! too, since the peers have already agreed on the session.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bevy_ggrs::Session;
use ggrs::{Message, NonBlockingSocket, PlayerType, SessionBuilder, SessionState};
use serde::{Deserialize, Serialize};

use super::history::PREDICTION_FRAMES;
use super::world::Config;
use crate::sim::Input;

/// GGRS can panic when it drops a peer, so it must never time one out. The session is ended from outside instead.
const NO_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);
/// How many sync requests GGRS sends to each peer before it starts.
const HANDSHAKE_ROUNDS: usize = 5;

/// A copy of the layout of `ggrs::Message`, whose fields are private. One is turned into the other through their bytes.
///
/// This is why ggrs is pinned to one version. If the layouts differed, no session would get through its handshake.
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
        bincode::deserialize(&bytes).expect("GgrsMessage has the layout of ggrs::Message")
    }
}

/// Answers the handshake, drops all else that GGRS sends, and gives it the messages from [`RemoteInputs`].
struct LocalSocket {
    inbox: Mutex<Receiver<(usize, Message)>>,
    replies: Vec<(usize, Message)>,
    handshakes_left: usize,
}

impl NonBlockingSocket<usize> for LocalSocket {
    fn send_to(&mut self, message: &Message, &peer: &usize) {
        if self.handshakes_left == 0 {
            return;
        }
        let decoded = bincode::serialize(message).and_then(|bytes| bincode::deserialize(&bytes));
        if let Ok(GgrsMessage { body: GgrsBody::SyncRequest(nonce), .. }) = decoded {
            self.handshakes_left -= 1;
            self.replies.push((peer, GgrsBody::SyncReply(nonce).into()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let inbox = self.inbox.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.replies.drain(..).chain(inbox.try_iter()).collect()
    }
}

/// Passes the other peers' inputs into a running GGRS session.
pub struct RemoteInputs {
    sender: Sender<(usize, Message)>,
    handles: usize,
}

impl RemoteInputs {
    /// Hands over the inputs of `peer` for consecutive `frames` from `first_frame`. Each has an input for each of the
    /// peer's seats. GGRS wants a frame as its changes from the last, so `before` is the frame before the first.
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
        // Acknowledge every frame, so that GGRS queues none for resending. `netplay` does the resending.
        self.send(peer, GgrsBody::Input { connections, disconnect: false, start_frame, ack_frame: i32::MAX, bytes });
    }

    fn send(&self, peer: usize, body: GgrsBody) {
        // It fails only once the session has ended.
        _ = self.sender.send((peer, body.into()));
    }
}

/// Starts a session with one GGRS player, or *handle*, for each of `owners`: a remote peer's number, or None if local.
pub fn open_session(owners: &[Option<usize>], delay: usize) -> (Session<Config>, RemoteInputs) {
    let mut peers: Vec<usize> = owners.iter().flatten().copied().collect();
    peers.sort_unstable();
    peers.dedup();
    let (sender, inbox) = channel();
    let socket =
        LocalSocket { inbox: inbox.into(), replies: Vec::new(), handshakes_left: HANDSHAKE_ROUNDS * peers.len() };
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

    let remote_inputs = RemoteInputs { sender, handles: owners.len() };
    // `bevy_ggrs` slows down when it is ahead of a peer, but the driver sets its own pace. A made-up report from each
    // peer, saying that it is far ahead of us, turns that off.
    peers
        .iter()
        .for_each(|&peer| remote_inputs.send(peer, GgrsBody::QualityReport { frame_advantage: i16::MIN, ping: 0 }));
    (Session::P2P(session), remote_inputs)
}

/// A session that rolls back `distance` frames on every frame, and compares checksums.
pub fn open_sync_test(handles: usize, distance: usize) -> Session<Config> {
    let builder = SessionBuilder::<Config>::new().with_max_prediction_window(PREDICTION_FRAMES);
    let session =
        builder.with_check_distance(distance).with_num_players(handles).and_then(|it| it.start_synctest_session());
    Session::SyncTest(session.expect("the distance is within the prediction window"))
}
