//! The secret behind a seat, kept by `ticket.js` so that a tab that is reloaded or opened again has the seat back.

use std::io;

use wasm_bindgen::prelude::*;

use crate::transport::signalling::{RoomLink, Secret, to_json};

#[wasm_bindgen(module = "/src/transport/browser/ticket.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn claim(link: &str, fresh_secret: &str) -> Result<String, JsValue>;
}

pub struct Ticket(Secret);

impl Ticket {
    pub fn claim(link: &RoomLink, _is_host: bool) -> io::Result<Self> {
        let secret = claim(&link.to_string(), &to_json(&Secret::random())).or(Err(io::ErrorKind::PermissionDenied))?;
        Ok(Self(serde_json::from_str(&secret)?))
    }

    pub fn secret(&self) -> Secret {
        self.0
    }

    /// Does nothing, because a tab keeps its tickets until it is closed.
    pub fn hand_in(&mut self, _has_entered: bool) -> io::Result<()> {
        Ok(())
    }
}
