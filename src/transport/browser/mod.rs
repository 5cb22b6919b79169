//! What needs a browser: its clock, sockets and storage.

mod runtime;
mod sockets;
mod ticket;

use std::net::SocketAddr;

pub use runtime::{Background, keep_polling};
pub use sockets::{PeerConnection, WebSocket};
pub use ticket::Ticket;
use wasm_bindgen::prelude::*;

use crate::transport::signalling::{ServerAddress, bare_page};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = href)]
    static ADDRESS: js_sys::JsString;
}

/// The address of this page, without its options.
pub fn page() -> Option<String> {
    ADDRESS.with(|address| Some(bare_page(&String::from(address)).to_owned()))
}

/// A browser cannot listen, so its page's server stands in.
pub struct OwnServer(ServerAddress);

impl OwnServer {
    pub fn start(_: Option<SocketAddr>) -> Result<Self, String> {
        ADDRESS.with(|address| ServerAddress::of_page(&String::from(address))).map(Self)
    }

    pub fn address_for_others(&self) -> ServerAddress {
        self.0.clone()
    }

    pub fn address_for_us(&self) -> ServerAddress {
        self.0.clone()
    }
}
