//! One WebRTC connection to one machine, with checks on all that goes in and out.

use std::task::{Context, Poll};
use std::time::Duration;

use serde::Serialize;

use super::platform::Line;
use super::protocol::{Member, Request, Signal};
use super::receipts::{Frame, Receipts};
use super::sdp::Sdp;
use crate::net::{Channel, MAX_PACKET_BYTES};

/// An offer or an answer, and a candidate for each of a machine's addresses.
const MAX_SIGNALS: u32 = 48;

/// As a browser's `RTCIceServer`.
#[derive(Default, Serialize)]
pub struct IceServers {
    pub urls: Vec<String>,
    pub username: String,
    pub credential: String,
}

/// What a platform's [`Line`] reports. No message comes before it has opened.
pub enum LineEvent {
    Sdp(Sdp),
    Opened,
    Message(Channel, Vec<u8>),
    Closed,
}

pub enum CallEvent {
    Signal(Request),
    Connected,
    Packet(Channel, Vec<u8>),
    SignOfLife,
    Ended,
}

pub struct Call {
    line: Line,
    with: Member,
    number: u32,
    signals_passed: u32,
    receipts: Receipts,
    is_connected: bool,
    is_over: bool,
}

impl Call {
    pub fn start(with: Member, number: u32, is_dialling: bool, ice: IceServers) -> Self {
        let (line, receipts) = (Line::start(is_dialling, ice), Receipts::default());
        Self { line, with, number, signals_passed: 0, receipts, is_connected: false, is_over: false }
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Takes a signal from the other end.
    pub fn pass(&mut self, signal: &Signal) {
        if let Some(sdp) = signal.to_sdp().filter(|_| self.signals_passed < MAX_SIGNALS) {
            self.signals_passed += 1;
            self.line.pass(sdp);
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
        if self.is_connected
            && let Some(question) = self.receipts.ask(now)
        {
            self.send_frame(&question);
        }
        while !self.is_over {
            let Poll::Ready(event) = self.line.poll(context) else { return None };
            match event {
                LineEvent::Sdp(sdp) => {
                    if let Some(signal) = Signal::from_sdp(&sdp) {
                        return Some(CallEvent::Signal(Request::Signal { to: self.with, call: self.number, signal }));
                    }
                }
                LineEvent::Opened => {
                    self.is_connected = true;
                    return Some(CallEvent::Connected);
                }
                LineEvent::Message(channel, bytes) => return Some(self.read(channel, &bytes)),
                LineEvent::Closed => break,
            }
        }
        Some(CallEvent::Ended)
    }

    fn read(&mut self, channel: Channel, bytes: &[u8]) -> CallEvent {
        let frame = match channel {
            Channel::Reliable => postcard::from_bytes(bytes).ok(),
            Channel::Unreliable => Some(Frame::Packet(bytes)),
        };
        match frame {
            Some(Frame::Packet(bytes)) if bytes.len() <= MAX_PACKET_BYTES => {
                return CallEvent::Packet(channel, bytes.to_vec());
            }
            Some(Frame::Question(token)) => self.send_frame(&Frame::Receipt(token)),
            Some(Frame::Receipt(token)) => self.receipts.take(token),
            Some(Frame::Packet(_) | Frame::Goodbye) | None => return CallEvent::Ended,
        }
        CallEvent::SignOfLife
    }

    fn send_frame(&mut self, frame: &Frame) {
        self.write(Channel::Reliable, postcard::to_stdvec(frame).expect("a frame is plain data"));
    }

    fn write(&mut self, channel: Channel, bytes: Vec<u8>) {
        if !self.is_connected || self.is_over {
            return;
        }
        if self.receipts.charge(bytes.len()) {
            self.line.send(channel, bytes);
        } else {
            // A reliable packet cannot be left out, so one that does not fit ends the call.
            self.is_over = channel == Channel::Reliable;
        }
    }
}
