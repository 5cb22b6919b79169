//! `warren serve`: the room server alone.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::output::note;
use crate::server::{Limits, Relay, Server, ServerOptions, WebBundle};
use crate::storage::{FileError, read_text};
use crate::words::say;

const SERVE_EXAMPLES: &str = "\
Examples:
  warren serve                                            for a home network, or a server with no proxy
  warren serve --bind 127.0.0.1:3536 --stun 0.0.0.0:3536  behind a proxy that adds TLS";

#[derive(Args)]
#[command(after_help = SERVE_EXAMPLES)]
pub struct ServeArguments {
    /// Where to listen for games (TCP) and to answer STUN (UDP)
    #[arg(long, value_name = "ADDR", default_value_t = ServerOptions::default().bind)]
    bind: SocketAddr,
    /// Also serve the game to browsers, from the folder that scripts/web made
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    /// Answer STUN here instead
    #[arg(long, value_name = "ADDR")]
    stun: Option<SocketAddr>,
    /// Hand out the TURN relay on this host, whose static-auth-secret is in this file
    #[arg(long, value_name = "FILE")]
    turn_secret_file: Option<PathBuf>,
    /// The TURN relay's port
    #[arg(long, value_name = "PORT", default_value = "3478", requires = "turn_secret_file")]
    turn_port: NonZeroU16,
    /// Believe the X-Forwarded-For of a reverse proxy at this address, as of one on this machine (repeatable)
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().rooms)]
    max_rooms: usize,
}

pub fn run(arguments: &ServeArguments) -> Result<(), Failure> {
    let limits = Limits { rooms: arguments.max_rooms, ..Limits::default() };
    // Many systems start a process with 1,024 files, and each connection is one.
    let wanted_files = limits.connections as u64 + 64;
    let files = rlimit::increase_nofile_limit(wanted_files)?;
    if files < wanted_files {
        note(say!(serve_few_files, files = files));
    }
    let (bind, stun, proxies) = (arguments.bind, arguments.stun, arguments.proxy.clone());
    let page = arguments.web.as_deref().map(WebBundle::read).transpose()?;
    let server = Server::start(ServerOptions { bind, stun, relay: relay(arguments)?, proxies, page, limits })?;
    let address = server.public_address();
    writeln!(io::stdout(), "{address}")?;
    if arguments.web.is_some() {
        writeln!(io::stdout(), "{}", address.page())?;
    }
    note(say!(serve_listening, bound = server.address().to_string(), address = address.to_string()));
    loop {
        std::thread::park();
    }
}

fn relay(arguments: &ServeArguments) -> Result<Option<Relay>, FileError> {
    let Some(path) = &arguments.turn_secret_file else { return Ok(None) };
    match read_text(path)?.trim() {
        secret if secret.is_empty() || secret.contains('\n') => Err(FileError::new(path, say!(serve_bad_secret))),
        secret => Ok(Some(Relay { port: arguments.turn_port, secret: secret.to_owned() })),
    }
}
