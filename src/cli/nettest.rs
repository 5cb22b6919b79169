//! `warren nettest`.

use std::io::Write;
use std::str::FromStr;
use std::time::Duration;

use clap::{Args, value_parser};

use super::Failure;
use super::match_args::MatchArguments;
use super::online::room_options;
use super::output::{json_line, results};
use crate::netplay::{Desync, MAX_DELAY};
use crate::online::nettest::{Nettest, NetworkFault};
use crate::replay::MAX_TICKS;
use crate::storage::{check_recordable, write_replay};
use crate::transport::NetworkQuality;
use crate::transport::signalling::MAX_SPECTATORS;
use crate::words::say;

const MAX_MS: i64 = 10_000;
const MAX_OUTAGE_MS: u64 = 600_000;

#[derive(Args)]
pub struct NettestArguments {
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

/// The value of a fault's option: `PEER,...@TICK`, or with `+MS` for one that lasts.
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
        parse().ok_or_else(|| say!(nettest_fault_form, most = MAX_OUTAGE_MS))
    }
}

fn percent(text: &str) -> Result<f64, String> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|it| (0.0..=100.0).contains(it))
        .ok_or_else(|| say!(nettest_percentage))
}

impl NettestArguments {
    fn faults(&self) -> Result<Vec<(u32, NetworkFault)>, Failure> {
        let peers = usize::from(self.peers);
        let no_such_peer =
            |option: &str| Failure::WrongCall(say!(nettest_no_such_peer, option = option, last = peers - 1));
        if self.watch.len() > MAX_SPECTATORS {
            return Err(Failure::WrongCall(say!(nettest_too_many_spectators, most = MAX_SPECTATORS)));
        }
        if self.misread >= Some(self.peers) {
            return Err(no_such_peer("misread"));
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
        for (option, given) in
            options.into_iter().flat_map(|(option, values)| values.iter().map(move |given| (option, given)))
        {
            let fault = match (option, &given.peers[..], given.time) {
                _ if given.peers.iter().any(|&it| it >= peers) => {
                    return Err(no_such_peer(option));
                }
                _ if !(1..=self.ticks).contains(&given.tick) => {
                    return Err(Failure::WrongCall(say!(nettest_no_such_tick, option = option, last = self.ticks)));
                }
                ("drop", &[peer], None) => NetworkFault::Drop(peer),
                ("rejoin", &[peer], None) => NetworkFault::Rejoin(peer),
                ("corrupt", &[peer], None) => NetworkFault::Corrupt(peer),
                ("freeze", &[peer], Some(time)) => NetworkFault::Freeze(peer, time),
                ("split", group, Some(time)) => NetworkFault::Split(group.to_vec(), time),
                ("cut", &[from, to], Some(time)) => NetworkFault::Cut(from, to, time),
                _ => return Err(Failure::WrongCall(say!(nettest_wrong_form, option = option))),
            };
            faults.push((given.tick, fault));
        }
        Ok(faults)
    }
}

pub fn run(arguments: &NettestArguments, json: bool) -> Result<(), Failure> {
    let (game, peers) = (&arguments.game, usize::from(arguments.peers));
    let players_per_peer = usize::from(game.local.max(1));
    let mut room = room_options(game, peers * players_per_peer, false)?;
    room.options.make_endless();
    let quality = NetworkQuality {
        round_trip_ms: arguments.rtt,
        spread_ms: arguments.spread,
        jitter_ms: arguments.jitter,
        loss_percent: arguments.loss,
        duplicate_percent: arguments.duplicates,
    };
    let (ticks, delay, faults) = (arguments.ticks, arguments.delay.map(usize::from), arguments.faults()?);
    game.record.as_deref().map(check_recordable).transpose()?;
    let outcome = Nettest { room, peers, players_per_peer, ticks, delay, quality, faults }.run();

    if let (Some(path), Some(journal)) = (&game.record, &outcome.journal) {
        write_replay(path, journal)?;
    }
    let mut out = results();
    if json {
        json_line(&mut out, &outcome)?;
    } else {
        for (index, peer) in outcome.peers.iter().enumerate() {
            let statistics = peer.statistics.to_string();
            let line = match peer.left {
                true => say!(nettest_peer_left, peer = index, statistics = statistics),
                false => say!(nettest_peer, peer = index, statistics = statistics),
            };
            writeln!(out, "{line}")?;
        }
    }
    out.flush()?;
    let desync = |&Desync { tick, peer, field }| say!(nettest_desync, field = field, peer = peer, tick = tick);
    let failures: Vec<_> = outcome.desyncs.iter().map(desync).chain(outcome.failure.map(|it| it.to_string())).collect();
    if failures.is_empty() { Ok(()) } else { Err(Failure::Failed(failures.join("; "))) }
}
