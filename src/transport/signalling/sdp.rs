//! Turning WebRTC's session descriptions (SDP) into signals, and back.
//!
//! matchbox, our WebRTC library on the desktop, panics on SDP that it cannot use. So no SDP crosses the network, only
//! the few fields that a data connection needs. The receiver checks each, and writes the SDP itself.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::Signal;

/// A [`Signal`] as WebRTC reads and writes it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "sdp", rename_all = "snake_case")]
pub enum Sdp {
    Offer(String),
    Answer(String),
    Candidate(String),
}

/// How one end of a call proves who it is: its ICE credentials and its certificate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub username: String,
    pub password: String,
    /// SHA-256 of its certificate, as pairs of hexadecimal digits between colons.
    pub fingerprint: String,
    /// In an answer: whether this end starts the DTLS handshake.
    pub is_active: bool,
}

/// A UDP address at which one end may be reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub kind: CandidateKind,
    /// An IP address, or the `.local` name behind which a browser hides one.
    pub address: String,
    pub port: u16,
    pub priority: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CandidateKind {
    Host,
    /// The address as seen from outside its router, which STUN finds.
    Reflexive,
    Relay,
}

impl Signal {
    /// None for what the other end has no use for, such as a TCP candidate.
    pub(crate) fn from_sdp(sdp: &Sdp) -> Option<Self> {
        match sdp {
            Sdp::Offer(sdp) => Description::read(sdp).map(Self::Offer),
            Sdp::Answer(sdp) => Description::read(sdp).map(Self::Answer),
            Sdp::Candidate(line) => Candidate::read(line).map(Self::Candidate),
        }
    }

    /// None unless every field is well formed.
    pub(crate) fn to_sdp(&self) -> Option<Sdp> {
        match self {
            Self::Offer(offer) => offer.write("actpass").map(Sdp::Offer),
            Self::Answer(it) => it.write(if it.is_active { "active" } else { "passive" }).map(Sdp::Answer),
            Self::Candidate(candidate) => candidate.write().map(Sdp::Candidate),
        }
    }
}

impl Description {
    fn read(sdp: &str) -> Option<Self> {
        let field = |prefix| sdp.lines().find_map(|line| line.strip_prefix(prefix)).map(str::to_owned);
        Some(Self {
            username: field("a=ice-ufrag:")?,
            password: field("a=ice-pwd:")?,
            fingerprint: field("a=fingerprint:sha-256 ")?,
            is_active: field("a=setup:")? == "active",
        })
    }

    fn write(&self, setup: &str) -> Option<String> {
        let Self { username, password, fingerprint, .. } = self;
        // These are the lengths and characters that RFC 8839 allows.
        let is_ice_word = |word: &str, shortest| {
            (shortest..=256).contains(&word.len())
                && word.bytes().all(|it| it.is_ascii_alphanumeric() || b"+/".contains(&it))
        };
        let is_byte = |pair: &str| pair.len() == 2 && pair.bytes().all(|it| it.is_ascii_hexdigit());
        let is_digest = fingerprint.split(':').count() == 32 && fingerprint.split(':').all(is_byte);
        (is_ice_word(username, 4) && is_ice_word(password, 22) && is_digest).then(|| {
            format!(
                "v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0\r\n\
                 m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=mid:0\r\n\
                 a=ice-options:trickle\r\na=ice-ufrag:{username}\r\na=ice-pwd:{password}\r\n\
                 a=fingerprint:sha-256 {fingerprint}\r\na=setup:{setup}\r\n\
                 a=sctp-port:5000\r\na=max-message-size:65536\r\n"
            )
        })
    }
}

impl Candidate {
    fn read(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [_, "1", "udp" | "UDP", priority, address, port, "typ", kind, ..] = words[..] else { return None };
        let kind = match kind {
            "host" => CandidateKind::Host,
            "srflx" => CandidateKind::Reflexive,
            "relay" => CandidateKind::Relay,
            _ => return None,
        };
        Some(Self { kind, address: address.to_owned(), port: port.parse().ok()?, priority: priority.parse().ok()? })
    }

    fn write(&self) -> Option<String> {
        let Self { kind, address, port, priority } = self;
        let is_one_machine = match address.parse::<IpAddr>().map(|ip| ip.to_canonical()) {
            Ok(ip) => !ip.is_multicast() && ip != IpAddr::from([255; 4]),
            Err(_) => address.strip_suffix(".local").is_some_and(|name| {
                *kind == CandidateKind::Host
                    && name.len() == 36
                    && name.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-')
            }),
        };
        let kind = match kind {
            CandidateKind::Host => "host",
            CandidateKind::Reflexive => "srflx raddr 0.0.0.0 rport 0",
            CandidateKind::Relay => "relay raddr 0.0.0.0 rport 0",
        };
        let foundation = crc32fast::hash(format!("{kind} {address}").as_bytes());
        // No WebRTC stack listens below port 1024, so such a port would aim our packets at some other service.
        (is_one_machine && *port >= 1024 && (1..1 << 31).contains(priority))
            .then(|| format!("candidate:{foundation} 1 udp {priority} {address} {port} typ {kind}"))
    }
}
