//! What people pass to each other: a server's address, a room's code, and the link that holds both.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::str::FromStr;

use url::{Host, ParseError, Url};

use crate::transport::random;

/// The port of a room server, for TCP and UDP alike, unless another is chosen.
pub const DEFAULT_PORT: u16 = 3536;

const MAX_ADDRESS_BYTES: usize = 512;
const CODE_LENGTHS: RangeInclusive<usize> = 8..=64;

/// Why a text is not a link, a server's address or a room code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    NotAnAddress(AddressFault),
    /// It names a server, but no room.
    NoCode,
    /// The code has this character, which is not an ASCII letter or digit.
    CodeCharacter(char),
    CodeLength {
        length: usize,
        allowed: RangeInclusive<usize>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AddressFault {
    TooLong { most_bytes: usize },
    OtherScheme,
    HasCredentials,
    NoHost,
    BadHost,
    BadPort,
}

impl From<AddressFault> for LinkError {
    fn from(fault: AddressFault) -> Self {
        Self::NotAnAddress(fault)
    }
}

/// The name of a room. Whoever knows it can come in, so it is also the password.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode(String);

impl RoomCode {
    /// Nine characters from an alphabet of 25, which is 41 bits.
    pub fn random() -> Self {
        // Leaves out 0 O, 1 I L, 2 Z, 5 S and 8 B, which are taken for each other.
        const ALPHABET: &[u8] = b"ACDEFGHJKMNPQRTUVWXY34679";
        Self((0..9).map(|_| char::from(ALPHABET[(random() % ALPHABET.len() as u64) as usize])).collect())
    }
}

impl FromStr for RoomCode {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let code: String = text.trim().trim_end_matches('/').chars().filter(|&it| !is_space(it) && it != '-').collect();
        if let Some(stray) = code.chars().find(|it| !it.is_ascii_alphanumeric()) {
            return Err(LinkError::CodeCharacter(stray));
        }
        match code.len() {
            length if CODE_LENGTHS.contains(&length) => Ok(Self(code.to_ascii_uppercase())),
            length => Err(LinkError::CodeLength { length, allowed: CODE_LENGTHS }),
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
    /// None for the scheme's default, 80 or 443.
    port: Option<u16>,
    /// Empty, or with a slash first and none last.
    path: String,
}

impl ServerAddress {
    /// The server that a page's address names, or else the one that serves the page.
    pub(crate) fn of_page(address: &str) -> Result<Self, LinkError> {
        page_option(address, "server").as_deref().unwrap_or(bare_page(address)).parse()
    }

    /// Where a browser finds the game, if this server serves it.
    pub fn page(&self) -> String {
        format!("{self}/").replacen("ws", "http", 1)
    }

    /// The host as a URL writes it, unless it is this machine.
    pub(crate) fn remote_host(&self) -> Option<String> {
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
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = strip_surroundings(text)?;
        let (scheme, rest) = text.split_once("://").unwrap_or(("", &text));
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "" | "ws" | "http" => false,
            "wss" | "https" => true,
            _ => return Err(AddressFault::OtherScheme.into()),
        };
        let url = Url::parse(&format!("{}://{rest}", scheme_name(is_secure))).map_err(|error| match error {
            ParseError::EmptyHost => AddressFault::NoHost,
            ParseError::InvalidPort => AddressFault::BadPort,
            _ => AddressFault::BadHost,
        })?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(AddressFault::HasCredentials.into());
        }
        let host = url.host().ok_or(AddressFault::NoHost)?.to_owned();
        let is_name_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
        if matches!(&host, Host::Domain(name) if !name.bytes().all(is_name_byte)) {
            return Err(AddressFault::BadHost.into());
        }
        // With neither a scheme nor a port, Warren's port is meant. `Url` hides port 80, so look for it in the text.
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
pub struct RoomLink {
    pub server: ServerAddress,
    pub room: RoomCode,
    /// The address of the game's web page, if one is known.
    pub(crate) page: Option<String>,
}

impl RoomLink {
    pub fn new(server: ServerAddress, room: RoomCode) -> Self {
        Self { server, room, page: None }
    }

    /// What to send to a friend: a link that opens in a browser, if there is a page. The desktop game reads that too.
    /// The room is in the fragment, which a browser does not send to the page's host.
    pub fn invitation(&self) -> String {
        match &self.page {
            Some(page) if *page == self.server.page() => format!("{page}#room={}", self.room),
            Some(page) => format!("{page}#room={}&server={}", self.room, self.server),
            None => self.to_string(),
        }
    }
}

impl FromStr for RoomLink {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = strip_surroundings(text)?;
        if let Some(room) = page_option(&text, "room") {
            return Ok(Self::new(ServerAddress::of_page(&text)?, room.parse()?));
        }
        let server: ServerAddress = text.parse()?;
        let Some((path, code)) = server.path.rsplit_once('/') else {
            return Err(LinkError::NoCode);
        };
        let room = code.parse()?;
        Ok(Self::new(ServerAddress { path: path.to_owned(), ..server }, room))
    }
}

impl fmt::Display for RoomLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.room)
    }
}

/// The value of `name` among the options after the `#` of a page's address.
pub fn page_option(address: &str, name: &str) -> Option<String> {
    let mut options = url::form_urlencoded::parse(address.split_once('#')?.1.as_bytes());
    options.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.into_owned())
}

/// A page's address without its options.
pub(crate) fn bare_page(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default().trim_end_matches("index.html")
}

/// Takes off the spaces, quotes and punctuation that chat programs and mail put in and around a link.
fn strip_surroundings(text: &str) -> Result<String, LinkError> {
    if text.len() > MAX_ADDRESS_BYTES {
        return Err(AddressFault::TooLong { most_bytes: MAX_ADDRESS_BYTES }.into());
    }
    let text: String = text.chars().filter(|&it| !is_space(it)).collect();
    Ok(text.trim_matches(|it| "<>()\"'`“”‘’.,!".contains(it)).to_owned())
}

fn scheme_name(is_secure: bool) -> &'static str {
    if is_secure { "wss" } else { "ws" }
}

/// White space, including the kinds that have no width.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}
