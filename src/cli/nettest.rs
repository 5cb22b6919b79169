//! `warren nettest`.

use std::io::Write;
use std::str::FromStr;
use std::time::Duration;

use clap::{Args, value_parser};

use super::Failure;
use super::match_args::MatchArguments;
use super::online::{charter, describe};
use super::output::{json_line, results};
use crate::netplay::MAX_DELAY;
use crate::online::nettest::{FoundDesync, Nettest, NetworkFault};
use crate::replay::MAX_TICKS;
use crate::storage::write_replay;
use crate::transport::NetworkQuality;
use crate::transport::signalling::MAX_SPECTATORS;

const MAX_MS: i64 = 10_000;
const MAX_OUTAGE_MS: u64 = 600_000;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    game: MatchArguments,
    /// Machines, which count from 0
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    peers: u8,
    /// End once everyone has confirmed this tick
    #[arg(long, value_name = "T", value_parser = value_parser!(u32).range(1..=MAX_TICKS.into()))]
    ticks: u32,
    /// The round trip of each link
    #[arg(long, value_name = "MS", default_value = "0", value_parser = value_parser!(u32).range(..=MAX_MS))]
    rtt: u32,
    /// Make the links unequal: each one's round trip is longer by up to this
    #[arg(long, value_name = "MS", default_value = "0", value_parser = value_parser!(u32).range(..=MAX_MS))]
    spread: u32,
    /// Each packet is earlier or later by up to this, which also reorders them
    #[arg(long, value_name = "MS", default_value = "0", value_parser = value_parser!(u32).range(..=MAX_MS))]
    jitter: u32,
    /// Packets that are lost
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percent)]
    loss: f64,
    /// Packets that come twice
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percent)]
    duplicates: f64,
    /// Ticks of input delay [default: 2 to 4, by the round trip]
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u8).range(0..=MAX_DELAY as i64))]
    delay: Option<u8>,
    /// Kill a peer
    #[arg(long, value_name = "PEER@TICK")]
    drop: Vec<FaultArgument>,
    /// Start a peer again
    #[arg(long, value_name = "PEER@TICK")]
    rejoin: Vec<FaultArgument>,
    /// Damage a peer's state until it is repaired
    #[arg(long, value_name = "PEER@TICK")]
    corrupt: Vec<FaultArgument>,
    /// Give a guest slightly other rules, which no repair mends
    #[arg(long, value_name = "PEER", value_parser = value_parser!(u8).range(1..8))]
    misread: Option<u8>,
    /// Stop a peer for a time, like a hidden tab
    #[arg(long, value_name = "PEER@TICK+MS")]
    freeze: Vec<FaultArgument>,
    /// Part these peers from the others for a time
    #[arg(long, value_name = "PEER,...@TICK+MS")]
    split: Vec<FaultArgument>,
    /// Let nothing through from one peer to another for a time
    #[arg(long, value_name = "FROM,TO@TICK+MS")]
    cut: Vec<FaultArgument>,
    /// Add a spectator
    #[arg(long, value_name = "TICK")]
    watch: Vec<u32>,
}

#[derive(Clone)]
struct FaultArgument {
    peers: Vec<usize>,
    tick: u32,
    time: Option<Duration>,
}

impl FromStr for FaultArgument {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (peers, when) = text.split_once('@')?;
            let (tick, ms) = when.split_once('+').map_or((when, None), |(tick, ms)| (tick, Some(ms)));
            let ms = ms.map(str::parse::<u64>).transpose().ok().filter(|ms| *ms <= Some(MAX_OUTAGE_MS))?;
            let peers = peers.split(',').map(|peer| peer.parse().ok()).collect::<Option<_>>()?;
            Some(Self { peers, tick: tick.parse().ok()?, time: ms.map(Duration::from_millis) })
        };
        parse().ok_or(format!("write it like 1@300, or 1@300+2000 for one that lasts (at most {MAX_OUTAGE_MS} ms)"))
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|it| (0.0..=100.0).contains(it))
        .ok_or("a percentage is from 0 to 100")
}

impl Arguments {
    fn faults(&self) -> Result<Vec<(u32, NetworkFault)>, Failure> {
        let peers = usize::from(self.peers);
        if self.watch.len() > MAX_SPECTATORS || self.misread >= Some(self.peers) {
            return Err(Failure::WrongCall(format!(
                "there are {peers} peers, and at most {MAX_SPECTATORS} spectators"
            )));
        }
        let mut faults: Vec<_> = self.watch.iter().map(|&tick| (tick, NetworkFault::Watch)).collect();
        faults.extend(self.misread.map(|peer| (0, NetworkFault::Misread(peer.into()))));
        let options = [
            ("drop", &self.drop),
            ("rejoin", &self.rejoin),
            ("corrupt", &self.corrupt),
            ("freeze", &self.freeze),
            ("split", &self.split),
            ("cut", &self.cut),
        ];
        for (option, cue) in options.into_iter().flat_map(|(option, cues)| cues.iter().map(move |cue| (option, cue))) {
            let wrong = |cause: String| Err(Failure::WrongCall(format!("--{option}: {cause}")));
            let fault = match (option, &cue.peers[..], cue.time) {
                _ if cue.peers.iter().any(|&it| it >= peers) => {
                    return wrong(format!("the peers are 0 to {}", peers - 1));
                }
                _ if !(1..=self.ticks).contains(&cue.tick) => {
                    return wrong(format!("the ticks are 1 to {}", self.ticks));
                }
                ("drop", &[peer], None) => NetworkFault::Drop(peer),
                ("rejoin", &[peer], None) => NetworkFault::Rejoin(peer),
                ("corrupt", &[peer], None) => NetworkFault::Corrupt(peer),
                ("freeze", &[peer], Some(time)) => NetworkFault::Freeze(peer, time),
                ("split", group, Some(time)) => NetworkFault::Split(group.to_vec(), time),
                ("cut", &[from, to], Some(time)) => NetworkFault::Cut(from, to, time),
                _ => return wrong("see `warren nettest --help` for its form".into()),
            };
            faults.push((cue.tick, fault));
        }
        Ok(faults)
    }
}

pub fn run(arguments: &Arguments, json: bool) -> Result<(), Failure> {
    let (game, peers) = (&arguments.game, usize::from(arguments.peers));
    let players_per_peer = usize::from(game.local.max(1));
    let mut charter = charter(game, peers * players_per_peer, false)?;
    charter.options.make_endless();
    let quality = NetworkQuality {
        round_trip_ms: arguments.rtt,
        spread_ms: arguments.spread,
        jitter_ms: arguments.jitter,
        loss_percent: arguments.loss,
        duplicate_percent: arguments.duplicates,
    };
    let (ticks, delay, faults) = (arguments.ticks, arguments.delay.map(usize::from), arguments.faults()?);
    let outcome = Nettest { charter, peers, players_per_peer, ticks, delay, quality, faults }.run();

    if let (Some(path), Some(journal)) = (&game.record, &outcome.journal) {
        write_replay(path, journal)?;
    }
    let mut out = results();
    if json {
        json_line(&mut out, &outcome)?;
    } else {
        for (index, peer) in outcome.peers.iter().enumerate() {
            writeln!(out, "peer {index}: {}{}", describe(&peer.summary), if peer.left { ", left" } else { "" })?;
        }
    }
    out.flush()?;
    let desyncs = outcome
        .desyncs
        .iter()
        .map(|FoundDesync { tick, peer, field }| format!("desync: `{field}` differed on peer {peer} at tick {tick}"));
    let faults: Vec<_> = desyncs.chain(outcome.fault).collect();
    if faults.is_empty() { Ok(()) } else { Err(Failure::Failed(faults.join("; "))) }
}
