//! `warren host` and `warren join`.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::match_args::MatchArguments;
use super::output::{json_line, note, results};
use super::{Failure, window};
use crate::lobby::{PlayerProfile, RoomOptions};
use crate::netplay::{MAX_DELAY, MatchSettings};
use crate::online::{Hosting, Online, OnlineError, PeerOptions, RoomRequest, headless};
use crate::replay::MAX_TICKS;
use crate::rollback::TICK;
use crate::server::{Server, ServerError, WebBundle};
use crate::storage::{Record, check_recordable};
use crate::transport::signalling::{RoomCode, RoomLink, ServerAddress};
use crate::words::say;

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
    let mut room =
        RoomOptions { start_at, ..room_options(game, people + guests.unwrap_or(0), guests.is_none_or(|it| it > 0))? };
    if game.seed.is_none() {
        room.options.seed = u64::from(getrandom::u32().map_err(|error| Failure::Failed(error.to_string()))?).into();
    }
    if players.headless {
        room.options.make_endless();
    }
    let page = arguments.web.as_deref().map(WebBundle::read).transpose()?;
    let with_page = page.map(|page| Server::for_one_room(arguments.bind, Some(page))).transpose()?;
    let server = with_page.as_ref().map(Server::public_address).or(arguments.server.clone());
    let hosting = Hosting { room, server, bind: arguments.bind, code: arguments.room.clone() };
    players.run(RoomRequest::Host(hosting), people, game.record.clone(), json)
}

pub fn join(arguments: &JoinArguments, json: bool) -> Result<(), Failure> {
    let people = if arguments.watch { 0 } else { arguments.local.into() };
    arguments.players.run(RoomRequest::Join(arguments.link.clone()), people, arguments.record.clone(), json)
}

/// What a room is to play. It is refused now if it could not be played by `people`, and by any more who `may_come`.
pub fn room_options(game: &MatchArguments, people: usize, may_come: bool) -> Result<RoomOptions, Failure> {
    let seats = if may_come { game.teams.len().max(*game.mode.traits().seats.start()) } else { 0 };
    let people = people.max(seats.saturating_sub(game.bots.len()));
    game.options(people)?.build().map_err(|error| game.explain(error))?;
    let teams = std::array::from_fn(|slot| game.teams.get(slot).copied());
    Ok(RoomOptions { options: game.options_for_bots()?, teams, ..RoomOptions::default() })
}

impl PlayerArguments {
    fn run(&self, request: RoomRequest, people: usize, record: Option<PathBuf>, json: bool) -> Result<(), Failure> {
        // The recording starts only with the match. A refusal then would come when others are already waiting.
        record.as_deref().map(check_recordable).transpose()?;
        let record = record.map_or(if self.headless { Record::Off } else { Record::Library }, Record::File);
        let settings = MatchSettings { record, delay: self.delay.map(usize::from), last_tick: self.ticks };
        let profile = |index| PlayerProfile::named(self.names.get(index).map_or("", String::as_str));
        let is_host = matches!(request, RoomRequest::Host(_));
        let mut online = Online::enter(request, PeerOptions { players: (0..people).map(profile).collect(), settings })?;

        let link = wait_for_link(&mut online)?;
        if is_host {
            let mut links = vec![link.to_string(), link.invitation()];
            links.dedup();
            writeln!(std::io::stdout(), "{}", links.join("\n"))?;
        }
        if !self.headless {
            return window::online(online);
        }
        let statistics = headless::play(&mut online, &self.corrupt, |notice| note(notice))?;
        let mut out = results();
        if json { json_line(&mut out, &statistics) } else { writeln!(out, "{statistics}") }?;
        out.flush()?;
        online.first_desync().map_or(Ok(()), |desync| Err(Failure::Failed(say!(headless_desync, tick = desync.tick))))
    }
}

/// Waits for the room server's answer, so that a wrong link is reported where it was typed.
fn wait_for_link(online: &mut Online) -> Result<RoomLink, OnlineError> {
    loop {
        online.update(Duration::ZERO);
        if let Some(outcome) = online.failure().map(Err).or_else(|| online.link().map(Ok)) {
            return outcome;
        }
        std::thread::sleep(TICK);
    }
}

impl From<OnlineError> for Failure {
    fn from(error: OnlineError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<ServerError> for Failure {
    fn from(error: ServerError) -> Self {
        Self::Failed(error.to_string())
    }
}
