//! `warren replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use rayon::prelude::*;
use serde::Serialize;

use super::Failure;
use super::output::{json_line, note, progress, results};
use crate::lab::Snapshot;
use crate::replay::{Difference, Replay, digest};
use crate::sim::{Input, State, TICKS_PER_SECOND};
use crate::storage::{FileError, read_replay};
use crate::words::{say, seat_names};

#[derive(Subcommand)]
pub enum ReplayCommand {
    /// Play files through, and check them against what they recorded
    Verify {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Describe a file
    Info { file: PathBuf },
    /// Print every tick as JSON
    Trace { file: PathBuf },
    /// Compare the ticks that two files share, and name the first that differs
    Diff { a: PathBuf, b: PathBuf },
    /// Open a file in the viewer
    Watch { file: PathBuf },
}

#[derive(Serialize)]
struct Verified {
    ticks: u32,
    digest: String,
    complete: bool,
}

impl Verified {
    fn new(replay: &Replay, last: &State) -> Self {
        Self { ticks: replay.ticks(), digest: format!("{:08x}", digest(last)), complete: replay.complete }
    }
}

pub fn run(command: &ReplayCommand, json: bool) -> Result<(), Failure> {
    let mut out = results();
    match command {
        ReplayCommand::Verify { files } => verify(&mut out, files, json),
        ReplayCommand::Watch { file } => super::window::watch(file),
        ReplayCommand::Info { file } => info(&mut out, file, json),
        ReplayCommand::Trace { file } => trace(&mut out, file),
        ReplayCommand::Diff { a, b } => diff(&mut out, a, b),
    }?;
    Ok(out.flush()?)
}

fn read_verified(path: &Path) -> Result<(Replay, State), FileError> {
    let replay = read_replay(path)?;
    let last = replay.verify().map_err(|error| FileError::new(path, error))?;
    Ok((replay, last))
}

fn verify(out: &mut impl Write, files: &[PathBuf], json: bool) -> Result<(), Failure> {
    let bar = progress(files.len());
    let check = |path: &PathBuf| read_verified(path).map(|(replay, last)| Verified::new(&replay, &last));
    let outcomes: Vec<_> = files.par_iter().map(check).inspect(move |_| bar.inc(1)).collect();
    let printed = files.iter().zip(&outcomes).try_for_each(|(path, verified)| match verified {
        Ok(verified) if json => json_line(out, verified),
        Ok(Verified { ticks, digest, complete }) => {
            let file = path.display().to_string();
            let line = match complete {
                true => say!(verify_passed, file = file, ticks = ticks, digest = digest),
                false => say!(verify_passed_cut_short, file = file, ticks = ticks, digest = digest),
            };
            writeln!(out, "{line}")
        }
        Err(_) => Ok(()),
    });
    // A failed file is reported even if nobody reads the results any more.
    let printed = printed.and_then(|()| out.flush());
    match outcomes.iter().filter_map(|verified| verified.as_ref().err()).inspect(|error| note(error)).count() {
        0 => Ok(printed?),
        failed => Err(Failure::Failed(say!(verify_failures, failed = failed, files = files.len()))),
    }
}

fn info(out: &mut impl Write, path: &Path, json: bool) -> Result<(), Failure> {
    let (replay, last) = read_verified(path)?;
    let verified = Verified::new(&replay, &last);
    if json {
        return Ok(json_line(out, &verified)?);
    }
    let Verified { ticks, digest, complete } = verified;
    let (setup, seconds) = (&replay.setup, ticks / TICKS_PER_SECOND);
    let (mode, seed, time) =
        (setup.mode.name(), setup.seed.to_string(), format!("{}:{:02}", seconds / 60, seconds % 60));
    writeln!(out, "{}", say!(info_match, mode = mode, seed = seed, time = time, ticks = ticks, digest = digest))?;
    writeln!(out, "{}", if complete { say!(info_complete) } else { say!(info_cut_short) })?;
    for (index, (seat, name)) in setup.seats.iter().zip(seat_names(setup)).enumerate() {
        let who = seat.bot.map_or_else(|| say!(info_person), |level| say!(info_bot, level = level.name()));
        let (who, wins) = (format!("{who:10}"), last.wins[index]);
        writeln!(out, "{}", say!(info_seat, seat = index, who = who, wins = wins, name = name))?;
    }
    Ok(())
}

fn trace(out: &mut impl Write, path: &Path) -> Result<(), Failure> {
    let (replay, _) = read_verified(path)?;
    replay.play(|state, events| Ok(json_line(out, &Snapshot::new(state, &replay.setup, events))?)).map(|_| ())
}

fn diff(out: &mut impl Write, a: &Path, b: &Path) -> Result<(), Failure> {
    let (first, second) = (read_replay(a)?, read_replay(b)?);
    let shared = first.ticks().min(second.ticks());
    let verdict = match first.first_difference(&second) {
        None if first.ticks() == second.ticks() => {
            return Ok(writeln!(out, "{}", say!(diff_same, ticks = shared))?);
        }
        None => {
            let longer = if first.ticks() > shared { a } else { b }.display();
            return Ok(writeln!(out, "{}", say!(diff_prefix, ticks = shared, longer = longer.to_string()))?);
        }
        Some(Difference::Setup) => say!(diff_setups),
        Some(Difference::World(tick)) => say!(diff_worlds, tick = tick),
        Some(Difference::Inputs(tick)) => {
            let words = |replay: &Replay| {
                let inputs = &replay.inputs[tick as usize - 1].0[..replay.setup.seats.len()];
                let word = |input: &Input| match input.contains(Input::AUTOPILOT) {
                    true => say!(diff_bot_input, buttons = input.to_string()),
                    false => input.to_string(),
                };
                inputs.iter().map(word).collect::<Vec<_>>().join(" ")
            };
            say!(diff_inputs, tick = tick, first = words(&first), second = words(&second))
        }
    };
    // They differ whether or not anybody reads how.
    _ = writeln!(out, "{verdict}");
    Err(Failure::Failed(say!(diff_failed)))
}
