//! What needs a browser: its clock, sockets and storage.

mod runtime;
mod sockets;
mod ticket;

pub use runtime::{Background, keep_polling};
pub use sockets::{PeerConnection, WebSocket};
pub use ticket::Ticket;
use wasm_bindgen::prelude::*;

use crate::transport::signalling::{LinkError, ServerAddress, bare_page};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = href)]
    static ADDRESS: js_sys::JsString;
}

/// The address of this page, without its options.
pub fn page() -> Option<String> {
    ADDRESS.with(|address| Some(bare_page(&String::from(address)).to_owned()))
}

/// The room server that this page's address names, or else the one that served the page.
pub fn page_server() -> Result<ServerAddress, LinkError> {
    ADDRESS.with(|address| ServerAddress::of_page(&String::from(address)))
}
