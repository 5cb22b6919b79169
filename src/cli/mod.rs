//! The command line: arguments and printing, and no logic.

mod failure;
mod map;
mod match_args;
#[cfg(feature = "net")]
mod nettest;
#[cfg(feature = "net")]
mod online;
mod output;
mod replay;
#[cfg(feature = "net")]
mod serve;
mod sim;
mod tournament;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  warren                                        open the game
  warren play --local 2 --bots hard,easy        two people and two bots
  warren host --mode maze                       open a room and print its link
  warren join ws://192.168.1.20:3536/K7QM2XWD9  join it
  warren tournament --bots hard,normal --rounds 100
  warren replay verify replays/*.replay";

/// A bomb-and-maze game with bunnies.
#[derive(Parser)]
#[command(name = "warren", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print results as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a match on this machine
    Play(match_args::MatchArguments),
    /// Open a room, print its link and play
    #[cfg(feature = "net")]
    Host(online::HostArguments),
    /// Join a room by its link
    #[cfg(feature = "net")]
    Join(online::JoinArguments),
    /// Run the netcode with several peers over a simulated network
    #[cfg(feature = "net")]
    Nettest(nettest::NettestArguments),
    /// Run the room server alone
    #[cfg(feature = "net")]
    Serve(serve::ServeArguments),
    /// Run a scenario with no window, and print its last state as JSON
    Sim(sim::SimArguments),
    /// Play bots against each other
    Tournament(tournament::TournamentArguments),
    /// Check, describe, print, compare or watch replays
    #[command(subcommand)]
    Replay(replay::ReplayCommand),
    /// Print a generated map, or check one of your own
    #[command(subcommand)]
    Map(map::MapCommand),
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let result = match command {
        None => window::title(),
        Some(Command::Play(arguments)) => window::play(&arguments),
        #[cfg(feature = "net")]
        Some(Command::Serve(arguments)) => serve::run(&arguments),
        #[cfg(feature = "net")]
        Some(Command::Host(arguments)) => online::host(&arguments, json),
        #[cfg(feature = "net")]
        Some(Command::Join(arguments)) => online::join(&arguments, json),
        #[cfg(feature = "net")]
        Some(Command::Nettest(arguments)) => nettest::run(&arguments, json),
        Some(Command::Sim(arguments)) => sim::run(&arguments),
        Some(Command::Tournament(arguments)) => tournament::run(&arguments, json),
        Some(Command::Replay(command)) => replay::run(&command, json),
        Some(Command::Map(command)) => map::run(&command),
        Some(Command::Completions { shell }) => completions(shell),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "warren", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
