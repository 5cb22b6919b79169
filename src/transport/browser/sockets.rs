//! The browser's WebSocket and WebRTC, through `sockets.js`.

use std::task::{Context, Poll};

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::transport::signalling::{MAX_SERVER_MESSAGE_BYTES, Sdp, to_json};
use crate::transport::webrtc::{IceServers, RtcEvent};
use crate::transport::{Channel, SocketError, Unreachable};

type Callback = Closure<dyn FnMut(String, JsValue)>;

#[wasm_bindgen(module = "/src/transport/browser/sockets.js")]
extern "C" {
    /// A timer, WebSocket or peer connection, as the functions below return it. Once closed, it reports nothing.
    type JsSource;
    fn tick(interval_ms: u32, report: &Callback) -> JsSource;
    #[wasm_bindgen(js_name = openSocket)]
    fn open_socket(url: &str, report: &Callback) -> JsSource;
    #[wasm_bindgen(js_name = openPeerConnection)]
    fn open_peer_connection(is_dialling: bool, ice_server: &str, report: &Callback) -> JsSource;
    /// Sends text on a WebSocket, or gives a peer connection a signal from its other end.
    #[wasm_bindgen(method)]
    fn tell(this: &JsSource, text: &str);
    #[wasm_bindgen(method)]
    fn send(this: &JsSource, is_reliable: bool, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn close(this: &JsSource);
}

/// The events of one object of `sockets.js`, each a kind and a value. The queue stays short, since it is read before
/// the browser runs the next callback.
pub struct JsEvents {
    source: JsSource,
    _report: Callback,
    events: UnboundedReceiver<(String, JsValue)>,
}

impl JsEvents {
    fn open(open: impl FnOnce(&Callback) -> JsSource) -> Self {
        let (sender, events) = unbounded();
        let report = Callback::new(move |kind, value| _ = sender.unbounded_send((kind, value)));
        Self { source: open(&report), _report: report, events }
    }

    pub fn ticking_every(interval_ms: u32) -> Self {
        Self::open(|report| tick(interval_ms, report))
    }

    pub fn poll(&mut self, context: &mut Context) -> Poll<(String, JsValue)> {
        self.events.poll_next_unpin(context).map(Option::unwrap_or_default)
    }
}

impl Drop for JsEvents {
    fn drop(&mut self) {
        self.source.close();
    }
}

pub struct WebSocket(JsEvents);

impl WebSocket {
    pub fn open(url: String) -> Self {
        Self(JsEvents::open(|report| open_socket(&url, report)))
    }

    /// Sends `text`, or queues it until the socket is open.
    pub fn send(&mut self, text: String) {
        self.0.source.tell(&text);
    }

    pub fn poll(&mut self, context: &mut Context) -> Poll<Result<String, SocketError>> {
        self.0.poll(context).map(|(kind, value)| match (kind.as_str(), value.as_string()) {
            ("message", Some(text)) if text.len() <= MAX_SERVER_MESSAGE_BYTES => Ok(text),
            ("closed", cause) => Err(SocketError::Unreachable(cause.map_or(Unreachable::Unknown, Unreachable::System))),
            _ => Err(SocketError::NotWarren),
        })
    }
}

pub struct PeerConnection(JsEvents);

impl PeerConnection {
    pub fn start(is_dialling: bool, ice: IceServers) -> Self {
        Self(JsEvents::open(|report| open_peer_connection(is_dialling, &to_json(&ice), report)))
    }

    pub fn pass(&mut self, sdp: Sdp) {
        self.0.source.tell(&to_json(&sdp));
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        self.0.source.send(channel == Channel::Reliable, &bytes);
    }

    pub fn poll(&mut self, context: &mut Context) -> Poll<RtcEvent> {
        self.0.poll(context).map(|(kind, value)| {
            let message = |channel| value.dyn_ref::<Uint8Array>().map(|it| RtcEvent::Message(channel, it.to_vec()));
            let event = match kind.as_str() {
                "sdp" => value.as_string().and_then(|json| serde_json::from_str(&json).ok()).map(RtcEvent::Sdp),
                "opened" => Some(RtcEvent::Opened),
                "reliable" => message(Channel::Reliable),
                "unreliable" => message(Channel::Unreliable),
                _ => None,
            };
            event.unwrap_or(RtcEvent::Closed)
        })
    }
}
