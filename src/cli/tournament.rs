//! `warren tournament`.

use std::io::Write;

use clap::Args;

use super::Failure;
use super::match_args::MatchArguments;
use super::output::{json_line, progress, results};
use crate::lab::{Entrant, Standings, tournament, tournament_round};
use crate::storage::write_replay;
use crate::words::say;

#[derive(Args)]
pub struct TournamentArguments {
    #[command(flatten)]
    game: MatchArguments,
    /// How many rounds; in Maze, runs through a world
    #[arg(long, value_name = "N")]
    rounds: u32,
}

pub fn run(arguments: &TournamentArguments, json: bool) -> Result<(), Failure> {
    let mut options = arguments.game.options(0)?;
    options.fill_with_bots();
    if let Some(path) = &arguments.game.record {
        let journal = tournament_round(&options, 0).map_err(|error| arguments.game.explain(error))?;
        write_replay(path, &journal)?;
    }
    let bar = progress(arguments.rounds as usize);
    let standings = tournament(&options, arguments.rounds, move || bar.inc(1));
    let standings = standings.map_err(|error| arguments.game.explain(error))?;

    let mut out = results();
    if json {
        json_line(&mut out, &standings)?;
    } else {
        let Standings { rounds, draws, ticks, .. } = standings;
        writeln!(out, "{}", say!(tournament_totals, rounds = rounds, draws = draws, ticks = ticks))?;
        writeln!(out, "{}", say!(tournament_columns))?;
        for Entrant { bot, wins, early_wins, kills, self_kills } in &standings.seats {
            let share = 100.0 * *wins as f64 / rounds.max(1) as f64;
            writeln!(out, "{bot:7} {wins:7} {share:6.1}% {early_wins:7} {kills:7} {self_kills:11}")?;
        }
    }
    Ok(out.flush()?)
}
