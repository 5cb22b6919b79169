//! Short-lived credentials for a TURN server that shares a secret with this one (coturn's `use-auth-secret`).

use std::num::NonZeroU16;
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::transport::Machine;
use crate::transport::signalling::{RelayCredentials, sign};

const LIFETIME: Duration = Duration::from_secs(60 * 60);

/// A TURN server on the same host as the room server.
#[derive(Clone)]
pub struct Relay {
    pub port: NonZeroU16,
    pub secret: String,
}

impl Relay {
    pub(super) fn credentials_for(&self, machine: Machine) -> RelayCredentials {
        let expiry = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + LIFETIME;
        let username = format!("{}:{:016x}", expiry.as_secs(), machine.0);
        let password = BASE64_STANDARD.encode(sign(self.secret.as_bytes(), &username));
        RelayCredentials { port: self.port, username, password }
    }
}
