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

#[derive(Subcommand)]
pub enum Command {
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
struct Summary {
    ticks: u32,
    digest: String,
    complete: bool,
}

impl Summary {
    fn new(replay: &Replay, last: &State) -> Self {
        Self { ticks: replay.ticks(), digest: format!("{:08x}", digest(last)), complete: replay.complete }
    }
}

pub fn run(command: &Command, json: bool) -> Result<(), Failure> {
    let mut out = results();
    match command {
        Command::Verify { files } => verify(&mut out, files, json),
        Command::Watch { file } => super::window::watch(file),
        Command::Info { file } => info(&mut out, file, json),
        Command::Trace { file } => trace(&mut out, file),
        Command::Diff { a, b } => diff(&mut out, a, b),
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
    let summarise = |path: &PathBuf| read_verified(path).map(|(replay, last)| Summary::new(&replay, &last));
    let summaries: Vec<_> = files.par_iter().map(summarise).inspect(move |_| bar.inc(1)).collect();
    let printed = files.iter().zip(&summaries).try_for_each(|(path, summary)| match summary {
        Ok(summary) if json => json_line(out, summary),
        Ok(Summary { ticks, digest, complete }) => {
            let ending = if *complete { "" } else { ", cut short" };
            writeln!(out, "{}: ok, {ticks} ticks, digest {digest}{ending}", path.display())
        }
        Err(_) => Ok(()),
    });
    // A failed file is reported even if nobody reads the results any more.
    let printed = printed.and_then(|()| out.flush());
    match summaries.iter().filter_map(|summary| summary.as_ref().err()).inspect(|error| note(error)).count() {
        0 => Ok(printed?),
        failed => Err(Failure::Failed(format!("{failed} of {} files failed", files.len()))),
    }
}

fn info(out: &mut impl Write, path: &Path, json: bool) -> Result<(), Failure> {
    let (replay, last) = read_verified(path)?;
    let summary = Summary::new(&replay, &last);
    if json {
        return Ok(json_line(out, &summary)?);
    }
    let (setup, seconds) = (&replay.setup, summary.ticks / TICKS_PER_SECOND);
    writeln!(out, "mode      {}\nseed      {}", setup.mode, setup.seed)?;
    writeln!(out, "length    {}:{:02} ({} ticks)", seconds / 60, seconds % 60, summary.ticks)?;
    writeln!(out, "digest    {}\ncomplete  {}", summary.digest, if summary.complete { "yes" } else { "no" })?;
    for ((index, seat), wins) in setup.seats.iter().enumerate().zip(last.wins) {
        let who = seat.bot.map_or("person".into(), |level| format!("{level} bot"));
        writeln!(out, "{}", format!("seat {index}    {who:10}  {wins} won  {}", seat.name).trim_end())?;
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
            return Ok(writeln!(out, "the same match: all {shared} ticks agree")?);
        }
        None => {
            let longer = if first.ticks() > shared { a } else { b }.display();
            return Ok(writeln!(out, "the {shared} ticks that they share agree; {longer} goes on")?);
        }
        Some(Difference::Setup) => "the setups differ, from tick 0".to_owned(),
        Some(Difference::World(tick)) => format!("the inputs agree, but the recorded worlds differ at tick {tick}"),
        Some(Difference::Inputs(tick)) => {
            let words = |replay: &Replay| {
                let inputs = &replay.inputs[tick as usize - 1].0[..replay.setup.seats.len()];
                let who = |input: &Input| if input.contains(Input::AUTOPILOT) { "bot:" } else { "" };
                inputs.iter().map(|input| format!("{}{input}", who(input))).collect::<Vec<_>>().join(" ")
            };
            format!("the inputs first differ at tick {tick}: `{}` against `{}`", words(&first), words(&second))
        }
    };
    // They differ whether or not anybody reads how.
    _ = writeln!(out, "{verdict}");
    Err(Failure::Failed("the replays differ".into()))
}
