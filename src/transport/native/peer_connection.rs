//! A WebRTC connection on a matchbox socket of its own, so that it can fail alone.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::{StreamExt, future};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig};
use matchbox_socket::{SignalingError, Signaller, SignallerBuilder, WebRtcSocket};
use serde_json::{Value, json};

use super::runtime::Task;
use crate::transport::Channel;
use crate::transport::signalling::Sdp;
use crate::transport::webrtc::{IceServers, RtcEvent};

pub struct PeerConnection {
    // Fields are dropped in order. matchbox's loop must stop first, or it would log that its socket is gone.
    _task: Task,
    socket: WebRtcSocket,
    signals_in: UnboundedSender<PeerEvent>,
    signals_out: UnboundedReceiver<PeerSignal>,
    is_open: bool,
}

impl PeerConnection {
    pub fn start(is_dialling: bool, IceServers { urls, username, credential }: IceServers) -> Self {
        let (signals_in, events) = unbounded();
        let (requests, signals_out) = unbounded();
        if is_dialling {
            _ = signals_in.unbounded_send(PeerEvent::NewPeer(the_peer()));
        }
        let (socket, message_loop) = WebRtcSocket::builder("")
            .ice_server(RtcIceServerConfig { urls, username: Some(username), credential: Some(credential) })
            .signaling_keep_alive_interval(None)
            .signaller_builder(Arc::new(OneSignaller(Mutex::new(Some(ChannelSignaller { events, requests })))))
            .add_reliable_channel()
            .add_unreliable_channel()
            .build();
        Self { _task: Task::spawn(async { _ = message_loop.await }), socket, signals_in, signals_out, is_open: false }
    }

    pub fn pass(&mut self, sdp: Sdp) {
        let data = match sdp {
            Sdp::Offer(offer) => PeerSignal::Offer(offer),
            Sdp::Answer(answer) => PeerSignal::Answer(answer),
            Sdp::Candidate(line) => PeerSignal::IceCandidate(json!({ "candidate": line }).to_string()),
        };
        _ = self.signals_in.unbounded_send(PeerEvent::Signal { sender: the_peer(), data });
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        if let Ok(open) = self.socket.get_channel_mut(index(channel)) {
            _ = open.try_send(bytes.into(), the_peer());
        }
    }

    pub fn poll(&mut self, context: &mut Context) -> Poll<RtcEvent> {
        if let Poll::Ready(Some(signal)) = self.signals_out.poll_next_unpin(context) {
            return Poll::Ready(RtcEvent::Sdp(match signal {
                PeerSignal::Offer(offer) => Sdp::Offer(offer),
                PeerSignal::Answer(answer) => Sdp::Answer(answer),
                PeerSignal::IceCandidate(json) => {
                    let init: Value = serde_json::from_str(&json).unwrap_or_default();
                    Sdp::Candidate(init["candidate"].as_str().unwrap_or_default().to_owned())
                }
            }));
        }
        // Packets are read before the connection's state, so that the last ones are not lost when it closes.
        for channel in [Channel::Unreliable, Channel::Reliable] {
            if self.is_open
                && let Ok(open) = self.socket.get_channel_mut(index(channel))
                && let Poll::Ready(Some((_, bytes))) = open.poll_next_unpin(context)
            {
                return Poll::Ready(RtcEvent::Message(channel, bytes.into()));
            }
        }
        self.socket.poll_next_unpin(context).map(|state| {
            self.is_open = matches!(state, Some((_, PeerState::Connected)));
            if self.is_open { RtcEvent::Opened } else { RtcEvent::Closed }
        })
    }
}

/// In the order in which the channels were added.
fn index(channel: Channel) -> usize {
    usize::from(channel == Channel::Unreliable)
}

/// matchbox's id for the other end. Each socket has only one peer, so any id will do.
fn the_peer() -> PeerId {
    PeerId(Default::default())
}

/// matchbox's end of a call's signals. It never reports an error or an end, on which matchbox can panic.
#[derive(Debug)]
struct ChannelSignaller {
    events: UnboundedReceiver<PeerEvent>,
    requests: UnboundedSender<PeerSignal>,
}

#[async_trait]
impl Signaller for ChannelSignaller {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        if let PeerRequest::Signal { data, .. } = request {
            _ = self.requests.unbounded_send(data);
        }
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        match self.events.next().await {
            Some(event) => Ok(event),
            None => future::pending().await,
        }
    }
}

/// matchbox wants a factory of signallers. This one hands over a signaller that already exists, once.
#[derive(Debug)]
struct OneSignaller(Mutex<Option<ChannelSignaller>>);

#[async_trait]
impl SignallerBuilder for OneSignaller {
    async fn new_signaller(&self, _: Option<u16>, _: String) -> Result<Box<dyn Signaller>, SignalingError> {
        match self.0.lock().ok().and_then(|mut signaller| signaller.take()) {
            Some(signaller) => Ok(Box::new(signaller)),
            None => Err(SignalingError::UserImplementationError("a call has one signaller".into())),
        }
    }
}
