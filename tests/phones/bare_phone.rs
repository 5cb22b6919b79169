//! A phone without the page: a WebSocket that says exactly what a test tells it to.

use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::PATIENCE;

/// An address as the screen shows it, such as `192.168.1.2:3537/BCDFG-HJKLM`.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub server: SocketAddr,
    pub secret: String,
}

impl Address {
    pub fn read(text: &str) -> Option<Self> {
        let (server, secret) = text.split_once('/')?;
        Some(Self { server: server.parse().ok()?, secret: secret.into() })
    }

    pub fn url(&self) -> String {
        format!("http://{}/{}/", self.server, self.secret)
    }
}

pub struct BarePhone {
    pub socket: WebSocket<TcpStream>,
    /// The letters of the buttons that are down.
    pub held: String,
    /// A quiet phone sends nothing, as when it is locked or out of reach.
    pub is_quiet: bool,
    pub is_closed: bool,
    /// What the game has said, as far as it has been read.
    pub status: Value,
    pub vibrations: Vec<Value>,
    pub farewell: Value,
}

impl BarePhone {
    /// Opens a WebSocket, and says nothing yet. The error is the server's answer to the request.
    pub fn open(address: &Address) -> Result<Self, String> {
        let stream = TcpStream::connect(address.server).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) =
            tungstenite::client(address.url().replacen("http", "ws", 1), stream).map_err(|it| it.to_string())?;
        let (held, status, vibrations, farewell) = Default::default();
        Ok(Self { socket, held, is_quiet: false, is_closed: false, status, vibrations, farewell })
    }

    /// Connects as the phone whose token is `who` sixteen times.
    pub fn connect(address: &Address, who: u8) -> Self {
        let mut phone = Self::open(address).unwrap();
        phone.send(json!({ "hello": vec![who; 16] }));
        phone
    }

    /// The server may have hung up already, and what it said first can still be read.
    pub fn send(&mut self, message: Value) {
        _ = self.socket.send(Message::text(message.to_string()));
    }

    pub fn choose(&mut self, name: &str, bunny: &str) {
        self.send(json!({ "choose": { "name": name, "bunny": bunny } }));
    }

    pub fn hold(&mut self, letters: &str) {
        self.held = letters.into();
        self.send(json!({ "hold": letters }));
    }

    /// Presses and lets go at once.
    pub fn tap(&mut self, letters: &str) {
        self.hold(letters);
        self.hold("");
    }

    /// Reads what the game has said, until the server has taken in all that was sent or has hung up.
    pub fn catch_up(&mut self) {
        _ = self.socket.send(Message::Ping(Default::default()));
        while !self.is_closed && !matches!(self.read(), Some(Message::Pong(_))) {}
    }

    pub fn wait_until_closed(&mut self) {
        let start = std::time::Instant::now();
        while self.read().is_some() {
            assert!(start.elapsed() < PATIENCE, "the server keeps the connection");
        }
    }

    pub fn player(&self) -> &Value {
        &self.status["player"]
    }

    pub fn note(&self) -> &str {
        self.status["note"].as_str().unwrap_or_default()
    }

    /// The bunnies that it is told are taken.
    pub fn taken(&self) -> Vec<&str> {
        let offers = self.status["bunnies"].as_array().into_iter().flatten();
        offers.filter(|offer| offer["is_taken"] == true).map(|offer| offer["bunny"].as_str().unwrap()).collect()
    }

    fn read(&mut self) -> Option<Message> {
        let message = self.socket.read();
        if let Err(tungstenite::Error::Io(error)) = &message {
            assert_ne!(error.kind(), std::io::ErrorKind::WouldBlock, "the server has gone silent");
        }
        self.is_closed |= message.is_err();
        if let Ok(Message::Text(text)) = &message
            && let Value::Object(fields) = serde_json::from_str(text).unwrap()
        {
            for (kind, value) in fields {
                match kind.as_str() {
                    "status" => self.status = value,
                    "vibrate" => self.vibrations.push(value),
                    "farewell" => self.farewell = value,
                    other => panic!("{other} is not a message"),
                }
            }
        }
        message.ok()
    }
}
