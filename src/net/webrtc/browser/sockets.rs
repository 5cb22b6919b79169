//! The browser's WebSocket and WebRTC, through `sockets.js`.

use std::task::{Context, Poll};

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::net::Channel;
use crate::net::webrtc::admission::Loss;
use crate::net::webrtc::call::{IceServers, LineEvent};
use crate::net::webrtc::protocol::{MAX_NOTICE_BYTES, to_json};
use crate::net::webrtc::sdp::Sdp;

type Report = Closure<dyn FnMut(String, JsValue)>;

#[wasm_bindgen(module = "/src/net/webrtc/browser/sockets.js")]
extern "C" {
    /// What each of the three functions returns. Once closed, it reports nothing.
    type Source;
    fn tick(interval_ms: u32, report: &Report) -> Source;
    #[wasm_bindgen(js_name = openSocket)]
    fn open_socket(url: &str, report: &Report) -> Source;
    #[wasm_bindgen(js_name = openLine)]
    fn open_line(is_dialling: bool, ice_server: &str, report: &Report) -> Source;
    #[wasm_bindgen(method)]
    fn tell(this: &Source, text: &str);
    #[wasm_bindgen(method)]
    fn send(this: &Source, is_reliable: bool, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn close(this: &Source);
}

/// A source of events, each a kind and a value. They are read before the browser can report the next.
pub struct Mailbox {
    source: Source,
    _report: Report,
    events: UnboundedReceiver<(String, JsValue)>,
}

impl Mailbox {
    fn open(open: impl FnOnce(&Report) -> Source) -> Self {
        let (sender, events) = unbounded();
        let report = Report::new(move |kind, value| _ = sender.unbounded_send((kind, value)));
        Self { source: open(&report), _report: report, events }
    }

    pub fn ticking_every(interval_ms: u32) -> Self {
        Self::open(|report| tick(interval_ms, report))
    }

    pub fn poll(&mut self, context: &mut Context) -> Poll<(String, JsValue)> {
        self.events.poll_next_unpin(context).map(Option::unwrap_or_default)
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        self.source.close();
    }
}

pub struct WebSocket(Mailbox);

impl WebSocket {
    pub fn open(url: String) -> Self {
        Self(Mailbox::open(|report| open_socket(&url, report)))
    }

    /// Waits in a queue until the socket is open.
    pub fn send(&mut self, text: String) {
        self.0.source.tell(&text);
    }

    pub fn poll(&mut self, context: &mut Context) -> Poll<Result<String, Loss>> {
        self.0.poll(context).map(|(kind, value)| match (kind.as_str(), value.as_string()) {
            ("message", Some(text)) if text.len() <= MAX_NOTICE_BYTES => Ok(text),
            ("closed", Some(cause)) => Err(Loss::Unreachable(cause)),
            _ => Err(Loss::NotWarren),
        })
    }
}

pub struct Line(Mailbox);

impl Line {
    pub fn start(is_dialling: bool, ice: IceServers) -> Self {
        Self(Mailbox::open(|report| open_line(is_dialling, &to_json(&ice), report)))
    }

    pub fn pass(&mut self, sdp: Sdp) {
        self.0.source.tell(&to_json(&sdp));
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        self.0.source.send(channel == Channel::Reliable, &bytes);
    }

    pub fn poll(&mut self, context: &mut Context) -> Poll<LineEvent> {
        self.0.poll(context).map(|(kind, value)| {
            let message = |channel| value.dyn_ref::<Uint8Array>().map(|it| LineEvent::Message(channel, it.to_vec()));
            let event = match kind.as_str() {
                "sdp" => value.as_string().and_then(|json| serde_json::from_str(&json).ok()).map(LineEvent::Sdp),
                "opened" => Some(LineEvent::Opened),
                "reliable" => message(Channel::Reliable),
                "unreliable" => message(Channel::Unreliable),
                _ => None,
            };
            event.unwrap_or(LineEvent::Closed)
        })
    }
}
