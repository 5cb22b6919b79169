//! What people pass to each other: a server's address, a room's code, and the link that holds both.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use url::{Host, Url};

use super::random;

/// The port of a room server, for TCP and UDP alike, unless another is chosen.
pub const DEFAULT_PORT: u16 = 3536;

const MAX_ADDRESS_BYTES: usize = 512;
const EXAMPLE: &str = "ws://192.168.1.20:3536/K7QM4XWD9";

/// The name of a room, and the only key to it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode(String);

impl RoomCode {
    /// Nine of 25 signs, which is 41 bits.
    pub fn random() -> Self {
        // Leaves out 0 O, 1 I L, 2 Z, 5 S and 8 B, which are taken for each other.
        const SIGNS: &[u8] = b"ACDEFGHJKMNPQRTUVWXY34679";
        Self((0..9).map(|_| char::from(SIGNS[(random() % SIGNS.len() as u64) as usize])).collect())
    }
}

impl FromStr for RoomCode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let code: String = text.trim().trim_end_matches('/').chars().filter(|&it| !is_gap(it) && it != '-').collect();
        if let Some(stray) = code.chars().find(|it| !it.is_ascii_alphanumeric()) {
            return Err(format!("A room code has only the letters A to Z and digits, and this one has {stray:?}."));
        }
        match code.len() {
            8..=64 => Ok(Self(code.to_ascii_uppercase())),
            length => Err(format!("A room code has 8 to 64 letters and digits, and this one has {length}.")),
        }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Where a room server is: `ws://HOST:PORT` or `wss://HOST`, with a path if a proxy puts it under one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    is_secure: bool,
    host: Host,
    /// None for the scheme's own.
    port: Option<u16>,
    /// Empty, or with a slash first and none last.
    path: String,
}

impl ServerAddress {
    /// The host as a URL writes it, unless it is this machine.
    pub(super) fn remote_host(&self) -> Option<String> {
        let is_loopback = match &self.host {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        };
        (!is_loopback).then(|| self.host.to_string())
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        let host = match address.ip() {
            IpAddr::V4(ip) => Host::Ipv4(ip),
            IpAddr::V6(ip) => Host::Ipv6(ip),
        };
        Self { is_secure: false, host, port: Some(address.port()), path: String::new() }
    }
}

impl FromStr for ServerAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = |cause: &dyn fmt::Display| format!("That is not an address: {cause}. A link looks like {EXAMPLE}");
        if text.len() > MAX_ADDRESS_BYTES {
            return Err(fault(&format_args!("it is longer than {MAX_ADDRESS_BYTES} bytes")));
        }
        // Chat programs and mail wrap links, quote them and end sentences with them.
        let text: String = text.chars().filter(|&it| !is_gap(it)).collect();
        let text = text.trim_matches(|it| "<>()\"'`“”‘’.,!".contains(it));
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "" | "ws" | "http" => false,
            "wss" | "https" => true,
            _ => return Err(fault(&"it must begin with ws:// or wss://")),
        };
        let url = Url::parse(&format!("{}://{rest}", scheme_name(is_secure))).map_err(|error| fault(&error))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(fault(&"it has a user's name or a password in it"));
        }
        let host = url.host().ok_or_else(|| fault(&"it names no host"))?.to_owned();
        if matches!(&host, Host::Domain(name) if !name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-._".contains(&it)))
        {
            return Err(fault(&"no host has such a name"));
        }
        let is_bare = scheme.is_empty() && !rest.split('/').next().is_some_and(|it| it.ends_with(":80"));
        let port = url.port().or(is_bare.then_some(DEFAULT_PORT));
        Ok(Self { is_secure, host, port, path: url.path().trim_end_matches('/').to_owned() })
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        write!(f, "{}://{}{port}{}", scheme_name(self.is_secure), self.host, self.path)
    }
}

/// All that a friend needs to join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub server: ServerAddress,
    pub room: RoomCode,
}

impl FromStr for Link {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let server: ServerAddress = text.parse()?;
        let Some((path, code)) = server.path.rsplit_once('/') else {
            return Err(format!("A link has a server and then a room code, like {EXAMPLE}"));
        };
        Ok(Self { room: code.parse()?, server: ServerAddress { path: path.to_owned(), ..server } })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.room)
    }
}

fn scheme_name(is_secure: bool) -> &'static str {
    if is_secure { "wss" } else { "ws" }
}

/// White space, seen or unseen.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}
