//! A bare WebSocket client, which says exactly what a test tells it to.

use std::net::{SocketAddr, TcpStream};

use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};
use warren::transport::signalling::{
    ClientMessage, Description, Hello, Member, PROTOCOL, RoomIntent, Secret, ServerMessage, ServerRefusal, Signal,
    game_version, to_json,
};

use super::{CODE, PATIENCE};

pub fn hello(who: u8, intent: RoomIntent) -> Hello {
    let secret = Secret([who; 16]);
    Hello {
        protocol: PROTOCOL,
        game: game_version(),
        secret,
        run: who.into(),
        is_spectator: false,
        may_sleep: false,
        intent,
    }
}

/// Who [`hello`] makes of `who` in the room [`CODE`].
pub fn member(who: u8) -> Member {
    Member { machine: Secret([who; 16]).machine(&CODE.parse().unwrap()), run: who.into(), is_spectator: false }
}

pub fn description() -> Description {
    let fingerprint = ["AB"; 32].join(":");
    Description { username: "name".into(), password: "p".repeat(22), fingerprint, is_active: true }
}

pub fn offer_to(to: Member) -> ClientMessage {
    ClientMessage::Signal { to, call: 1, signal: Signal::Offer(description()) }
}

#[derive(Debug)]
pub struct BareClient(pub WebSocket<TcpStream>);

impl BareClient {
    /// `forwarded_for` is what a proxy on this machine would add.
    pub fn connect(server: SocketAddr, path: &str, forwarded_for: Option<&str>) -> Self {
        let stream = TcpStream::connect(server).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut request = format!("ws://{server}/{path}").into_client_request().unwrap();
        if let Some(address) = forwarded_for {
            request.headers_mut().insert("x-forwarded-for", address.parse().unwrap());
        }
        let config = WebSocketConfig::default().read_buffer_size(1024);
        Self(tungstenite::client::client_with_config(request, stream, Some(config)).unwrap().0)
    }

    pub fn greet(mut self, hello: Hello) -> Result<Self, ServerRefusal> {
        self.send(&ClientMessage::Hello(hello));
        match self.next() {
            ServerMessage::Welcome { .. } => Ok(self),
            ServerMessage::Refused(refusal) => Err(refusal),
            other => panic!("a hello was answered with {other:?}"),
        }
    }

    /// Into the room [`CODE`].
    pub fn enter(server: SocketAddr, hello: Hello) -> Result<Self, ServerRefusal> {
        Self::connect(server, CODE, None).greet(hello)
    }

    /// The server may have hung up already, and what it said first can still be read.
    pub fn send(&mut self, request: &ClientMessage) {
        _ = self.0.send(Message::text(to_json(request)));
    }

    #[track_caller]
    pub fn next(&mut self) -> ServerMessage {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn refusal(&mut self) -> ServerRefusal {
        loop {
            if let ServerMessage::Refused(refusal) = self.next() {
                return refusal;
            }
        }
    }

    /// What has come since it last read, up to the answer to a ping.
    pub fn news(&mut self) -> Vec<ServerMessage> {
        self.send(&ClientMessage::Ping);
        std::iter::repeat_with(|| self.next()).take_while(|notice| !matches!(notice, ServerMessage::Pong(_))).collect()
    }
}
