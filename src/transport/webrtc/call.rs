//! One WebRTC connection to one machine, with checks on all that goes in and out.

use std::task::{Context, Poll};
use std::time::Duration;

use serde::Serialize;

use super::send_window::{ReliableMessage, SendWindow};
use crate::transport::platform::PeerConnection;
use crate::transport::signalling::{ClientMessage, Member, Sdp, Signal};
use crate::transport::{Channel, MAX_PACKET_BYTES};

/// The most signals that a call accepts. It needs an offer or an answer, and one candidate for each address.
const MAX_SIGNALS: u32 = 48;

/// The STUN and TURN servers of a call, in the form of a browser's `RTCIceServer`.
#[derive(Default, Serialize)]
pub struct IceServers {
    pub urls: Vec<String>,
    pub username: String,
    pub credential: String,
}

/// What a platform's [`PeerConnection`] reports. No message comes before it has opened.
pub enum RtcEvent {
    Sdp(Sdp),
    Opened,
    Message(Channel, Vec<u8>),
    Closed,
}

pub enum CallEvent {
    Signal(ClientMessage),
    Connected,
    Packet(Channel, Vec<u8>),
    /// A probe or its acknowledgement, which shows only that the other end is there.
    SignOfLife,
    Ended,
}

pub struct Call {
    connection: PeerConnection,
    with: Member,
    number: u32,
    signals_passed: u32,
    window: SendWindow,
    is_connected: bool,
    is_over: bool,
}

impl Call {
    pub fn start(with: Member, number: u32, is_dialling: bool, ice: IceServers) -> Self {
        let (connection, window) = (PeerConnection::start(is_dialling, ice), SendWindow::default());
        Self { connection, with, number, signals_passed: 0, window, is_connected: false, is_over: false }
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Takes a signal from the other end.
    pub fn pass(&mut self, signal: &Signal) {
        if let Some(sdp) = signal.to_sdp().filter(|_| self.signals_passed < MAX_SIGNALS) {
            self.signals_passed += 1;
            self.connection.pass(sdp);
        }
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        match channel {
            Channel::Reliable => self.send_reliably(&ReliableMessage::Packet(&bytes)),
            Channel::Unreliable => self.write(channel, bytes),
        }
    }

    /// Asks the other end to hang up when it has all that was sent.
    pub fn say_goodbye(&mut self) {
        self.send_reliably(&ReliableMessage::Goodbye);
    }

    pub fn poll(&mut self, context: &mut Context, now: Duration) -> Option<CallEvent> {
        if self.is_connected
            && let Some(probe) = self.window.next_probe(now)
        {
            self.send_reliably(&probe);
        }
        while !self.is_over {
            let Poll::Ready(event) = self.connection.poll(context) else { return None };
            match event {
                RtcEvent::Sdp(sdp) => {
                    if let Some(signal) = Signal::from_sdp(&sdp) {
                        return Some(CallEvent::Signal(ClientMessage::Signal {
                            to: self.with,
                            call: self.number,
                            signal,
                        }));
                    }
                }
                RtcEvent::Opened => {
                    self.is_connected = true;
                    return Some(CallEvent::Connected);
                }
                RtcEvent::Message(channel, bytes) => return Some(self.read(channel, &bytes)),
                RtcEvent::Closed => break,
            }
        }
        Some(CallEvent::Ended)
    }

    fn read(&mut self, channel: Channel, bytes: &[u8]) -> CallEvent {
        let message = match channel {
            Channel::Reliable => postcard::from_bytes(bytes).ok(),
            Channel::Unreliable => Some(ReliableMessage::Packet(bytes)),
        };
        match message {
            Some(ReliableMessage::Packet(bytes)) if bytes.len() <= MAX_PACKET_BYTES => {
                return CallEvent::Packet(channel, bytes.to_vec());
            }
            Some(ReliableMessage::Probe(token)) => self.send_reliably(&ReliableMessage::Ack(token)),
            Some(ReliableMessage::Ack(token)) => self.window.acknowledge(token),
            Some(ReliableMessage::Packet(_) | ReliableMessage::Goodbye) | None => return CallEvent::Ended,
        }
        CallEvent::SignOfLife
    }

    fn send_reliably(&mut self, message: &ReliableMessage) {
        self.write(Channel::Reliable, postcard::to_vec(message).expect("a message is plain data"));
    }

    fn write(&mut self, channel: Channel, bytes: Vec<u8>) {
        if !self.is_connected || self.is_over {
            return;
        }
        if self.window.reserve(bytes.len()) {
            self.connection.send(channel, bytes);
        } else {
            // A reliable packet cannot be left out, so one that does not fit ends the call.
            self.is_over = channel == Channel::Reliable;
        }
    }
}
