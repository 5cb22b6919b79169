//! One WebRTC connection to one machine, on a matchbox socket of its own, so that it can fail alone.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::Duration;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::{StreamExt, future};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig};
use matchbox_socket::{SignalingError, Signaller, SignallerBuilder, WebRtcSocket};

use super::native::Task;
use super::protocol::{Member, Request, Signal};
use super::receipts::{Frame, Receipts};
use crate::net::{Channel, MAX_PACKET_BYTES};

/// An offer or an answer, and a candidate for each of a machine's addresses.
const MAX_SIGNALS: u32 = 48;

pub enum CallEvent {
    Signal(Request),
    Connected,
    Packet(Channel, Vec<u8>),
    SignOfLife,
    Ended,
}

pub struct Call {
    // First, so that matchbox's loop has stopped before it can complain that its socket is gone.
    _task: Task,
    socket: WebRtcSocket,
    with: Member,
    number: u32,
    signals_in: UnboundedSender<PeerEvent>,
    signals_out: UnboundedReceiver<PeerSignal>,
    signals_passed: u32,
    receipts: Receipts,
    is_connected: bool,
    is_over: bool,
}

impl Call {
    pub fn start(with: Member, number: u32, is_dialling: bool, ice: RtcIceServerConfig) -> Self {
        let (signals_in, events) = unbounded();
        let (requests, signals_out) = unbounded();
        if is_dialling {
            _ = signals_in.unbounded_send(PeerEvent::NewPeer(the_peer()));
        }
        let (socket, message_loop) = WebRtcSocket::builder("")
            .ice_server(ice)
            .signaling_keep_alive_interval(None)
            .signaller_builder(Arc::new(Handover(Mutex::new(Some(Wires { events, requests })))))
            .add_reliable_channel()
            .add_unreliable_channel()
            .build();
        Self {
            _task: Task::spawn(async { _ = message_loop.await }),
            socket,
            with,
            number,
            signals_in,
            signals_out,
            signals_passed: 0,
            receipts: Receipts::default(),
            is_connected: false,
            is_over: false,
        }
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Takes a signal from the other end.
    pub fn pass(&mut self, signal: &Signal) {
        if let Some(data) = signal.to_matchbox().filter(|_| self.signals_passed < MAX_SIGNALS) {
            self.signals_passed += 1;
            _ = self.signals_in.unbounded_send(PeerEvent::Signal { sender: the_peer(), data });
        }
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        match channel {
            Channel::Reliable => self.send_frame(&Frame::Packet(&bytes)),
            Channel::Unreliable => self.write(channel, bytes),
        }
    }

    /// Asks the other end to hang up when it has all that was sent.
    pub fn say_goodbye(&mut self) {
        self.send_frame(&Frame::Goodbye);
    }

    pub fn poll(&mut self, context: &mut Context, now: Duration) -> Option<CallEvent> {
        while let Poll::Ready(Some(signal)) = self.signals_out.poll_next_unpin(context) {
            if let Some(signal) = Signal::from_matchbox(&signal) {
                return Some(CallEvent::Signal(Request::Signal { to: self.with, call: self.number, signal }));
            }
        }
        if self.is_connected {
            if let Some(question) = self.receipts.ask(now) {
                self.send_frame(&question);
            }
            // Before the state, so that a peer's last words are not lost with its connection.
            if let Some(event) = self.read(context) {
                return Some(event);
            }
        }
        match self.socket.poll_next_unpin(context) {
            Poll::Pending => self.is_over.then_some(CallEvent::Ended),
            Poll::Ready(Some((_, PeerState::Connected))) => {
                self.is_connected = true;
                Some(CallEvent::Connected)
            }
            Poll::Ready(_) => Some(CallEvent::Ended),
        }
    }

    fn read(&mut self, context: &mut Context) -> Option<CallEvent> {
        let mut next = |channel| match self.socket.get_channel_mut(index(channel)).ok()?.poll_next_unpin(context) {
            Poll::Ready(Some((_, bytes))) => Some((channel, bytes)),
            _ => None,
        };
        let (channel, bytes) = next(Channel::Unreliable).or_else(|| next(Channel::Reliable))?;
        let frame = match channel {
            Channel::Reliable => postcard::from_bytes(&bytes).ok(),
            Channel::Unreliable => Some(Frame::Packet(&bytes)),
        };
        match frame {
            Some(Frame::Packet(bytes)) if bytes.len() <= MAX_PACKET_BYTES => {
                return Some(CallEvent::Packet(channel, bytes.to_vec()));
            }
            Some(Frame::Question(token)) => self.send_frame(&Frame::Receipt(token)),
            Some(Frame::Receipt(token)) => self.receipts.take(token),
            Some(Frame::Packet(_) | Frame::Goodbye) | None => return Some(CallEvent::Ended),
        }
        Some(CallEvent::SignOfLife)
    }

    fn send_frame(&mut self, frame: &Frame) {
        self.write(Channel::Reliable, postcard::to_stdvec(frame).expect("a frame is plain data"));
    }

    fn write(&mut self, channel: Channel, bytes: Vec<u8>) {
        if !self.is_connected || self.is_over {
            return;
        }
        // A reliable packet cannot be left out, so one that does not fit ends the call.
        if !self.receipts.charge(bytes.len()) {
            self.is_over = channel == Channel::Reliable;
        } else if let Ok(open) = self.socket.get_channel_mut(index(channel)) {
            _ = open.try_send(bytes.into(), the_peer());
        }
    }
}

/// In the order in which the channels were added.
fn index(channel: Channel) -> usize {
    usize::from(channel == Channel::Unreliable)
}

/// A socket has only one, so any id will do.
fn the_peer() -> PeerId {
    PeerId(Default::default())
}

/// matchbox's end of a call's signals. It never reports an error or an end, on which matchbox can panic.
#[derive(Debug)]
struct Wires {
    events: UnboundedReceiver<PeerEvent>,
    requests: UnboundedSender<PeerSignal>,
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for Wires {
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

#[derive(Debug)]
struct Handover(Mutex<Option<Wires>>);

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for Handover {
    async fn new_signaller(&self, _: Option<u16>, _: String) -> Result<Box<dyn Signaller>, SignalingError> {
        match self.0.lock().ok().and_then(|mut wires| wires.take()) {
            Some(wires) => Ok(Box::new(wires)),
            None => Err(SignalingError::UserImplementationError("a call has one signaller".into())),
        }
    }
}
