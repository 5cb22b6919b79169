//! `warren host` and `warren join`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};

use super::match_args::MatchArguments;
use super::output::{json_line, note, results};
use super::{Failure, window};
use crate::lobby::RoomOptions;
use crate::netplay::{MAX_DELAY, PeerStatistics};
use crate::online::headless::Headless;
use crate::online::{Hosting, Online, OnlineOptions, RoomRequest};
use crate::replay::MAX_TICKS;
use crate::rollback::TICK;
use crate::server::{Server, WebBundle};
use crate::storage::{FileError, Record};
use crate::transport::signalling::{RoomCode, RoomLink, ServerAddress};

#[derive(Args)]
pub struct HostArguments {
    #[command(flatten)]
    game: MatchArguments,
    /// Where this machine's own room server listens [default: 0.0.0.0:3536]
    #[arg(long, value_name = "ADDR", conflicts_with = "server")]
    bind: Option<SocketAddr>,
    /// Use this room server, such as wss://example.org
    #[arg(long, value_name = "URL")]
    server: Option<ServerAddress>,
    /// Serve the game to browsers from the folder that scripts/web made, and print a link for them too
    #[arg(long, value_name = "DIR", conflicts_with = "server")]
    web: Option<PathBuf>,
    /// The room's code, of 8 or more letters and digits [default: a random one]
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,
    /// Start once this many machines are in, this one included
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    peers: Option<u8>,
    #[command(flatten)]
    players: PlayerArguments,
}

#[derive(Args)]
pub struct JoinArguments {
    /// The link that the host was given
    link: RoomLink,
    /// People playing on this machine
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..=8))]
    local: u8,
    /// Join as a spectator
    #[arg(long, conflicts_with = "local")]
    watch: bool,
    /// Record to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    players: PlayerArguments,
}

#[derive(Args)]
struct PlayerArguments {
    /// A name for each player on this machine
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// Ticks of input delay [default: 2 to 4, by the round trip]
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u8).range(0..=MAX_DELAY as i64))]
    delay: Option<u8>,
    /// Open no window, and press random buttons
    #[arg(long, requires = "ticks")]
    headless: bool,
    /// With --headless, end once everyone has confirmed this tick
    #[arg(long, value_name = "T", requires = "headless", value_parser = value_parser!(u32).range(1..=MAX_TICKS.into()))]
    ticks: Option<u32>,
    /// With --headless, damage this machine's state at a tick, to see the desync check fire
    #[arg(long, value_name = "TICK", requires = "headless")]
    corrupt: Vec<u32>,
}

pub fn host(arguments: &HostArguments, json: bool) -> Result<(), Failure> {
    let HostArguments { game, players, .. } = arguments;
    let start_at = arguments.peers.map(usize::from);
    let guests = start_at.map(|count| count - 1);
    let people = usize::from(game.local);
    let mut charter =
        RoomOptions { start_at, ..charter(game, people + guests.unwrap_or(0), guests.is_none_or(|it| it > 0))? };
    if game.seed.is_none() {
        charter.options.seed = u64::from(getrandom::u32().map_err(|error| Failure::Failed(error.to_string()))?).into();
    }
    if players.headless {
        charter.options.make_endless();
    }
    let page = arguments.web.as_deref().map(WebBundle::read).transpose()?;
    let with_page = page.map(|page| Server::for_one_room(arguments.bind, Some(page))).transpose()?;
    let server = with_page.as_ref().map(Server::public_address).or(arguments.server.clone());
    let hosting = Hosting { charter, server, bind: arguments.bind, room: arguments.room.clone() };
    players.run(RoomRequest::Host(hosting), people, game.record.clone(), json)
}

pub fn join(arguments: &JoinArguments, json: bool) -> Result<(), Failure> {
    let people = if arguments.watch { 0 } else { arguments.local.into() };
    arguments.players.run(RoomRequest::Join(arguments.link.clone()), people, arguments.record.clone(), json)
}

/// The room's match. It is refused now if it could not be played by `people`, and any more who `may_come`.
pub fn charter(game: &MatchArguments, people: usize, may_come: bool) -> Result<RoomOptions, Failure> {
    let seats = if may_come { game.teams.len().max(*game.mode.seats().start()) } else { 0 };
    let people = people.max(seats.saturating_sub(game.bots.len()));
    game.options(people)?.build().map_err(|error| game.explain(error))?;
    let teams = std::array::from_fn(|seat| game.teams.get(seat).copied());
    Ok(RoomOptions { options: game.options_for_bots()?, teams, start_at: None })
}

pub fn describe(summary: &PeerStatistics) -> String {
    let PeerStatistics { tick, checksum, rollbacks, deepest_rollback, stalls, sessions, longest_pause_ms, .. } =
        summary;
    format!(
        "tick {tick}, checksum {checksum}, {rollbacks} rollbacks (deepest {deepest_rollback}), {stalls} stalls, \
         {sessions} sessions, longest pause {longest_pause_ms} ms"
    )
}

impl PlayerArguments {
    fn run(&self, entry: RoomRequest, people: usize, record: Option<PathBuf>, json: bool) -> Result<(), Failure> {
        let is_host = matches!(entry, RoomRequest::Host(_));
        let players = (0..people).map(|index| self.names.get(index).cloned().unwrap_or_default()).collect();
        record.as_deref().map(check_writable).transpose()?;
        let record = record.map_or(if self.headless { Record::Off } else { Record::Library }, Record::File);
        let options = OnlineOptions { entry, players, record, delay: self.delay.map(usize::from) };
        let mut online = Online::open(options).map_err(Failure::Failed)?;
        self.ticks.into_iter().for_each(|tick| online.end_matches_at(tick));

        let link = enter(&mut online)?;
        if is_host {
            let mut links = vec![link.to_string(), link.invitation()];
            links.dedup();
            writeln!(std::io::stdout(), "{}", links.join("\n"))?;
        }
        if !self.headless {
            return window::online(online);
        }
        let mut headless = Headless::new(online);
        let summary = headless.play(&self.corrupt, &mut |notice| note(notice)).map_err(Failure::Failed)?;
        let mut out = results();
        if json { json_line(&mut out, &summary) } else { writeln!(out, "{}", describe(&summary)) }?;
        out.flush()?;
        match headless.online().desyncs().first() {
            Some(desync) => Err(Failure::Failed(format!("the peers were out of step at tick {}", desync.tick))),
            None => Ok(()),
        }
    }
}

/// The recording starts only with the match, when others are already waiting. The file is left as it is.
fn check_writable(path: &Path) -> Result<(), FileError> {
    let opened = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => File::options().append(true).open(path).map(drop),
        created => created.map(drop).and_then(|()| fs::remove_file(path)),
    };
    opened.map_err(|error| FileError::new(path, error))
}

/// Waits for the room server's answer, so that a wrong link is reported where it was typed.
fn enter(online: &mut Online) -> Result<RoomLink, Failure> {
    loop {
        online.update(Duration::ZERO);
        if let Some(failure) = online.failure() {
            return Err(Failure::Failed(failure.to_owned()));
        }
        if let Some(link) = online.link() {
            return Ok(link.clone());
        }
        std::thread::sleep(TICK);
    }
}
