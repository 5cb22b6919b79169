//! One WebRTC call to each other machine of the room. [`Mesh`] decides whom to call, and a [`Call`] carries packets.

mod call;
mod mesh;
pub(super) mod send_window;

pub(super) use call::{Call, CallEvent, IceServers, RtcEvent};
pub(super) use mesh::{CallCommand, Mesh};
