//! `warren sim`.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::output::{json_line, results};
use crate::lab::{Scenario, Snapshot};
use crate::replay::Journal;
use crate::sim::{Input, Inputs, Seats};
use crate::storage::{Record, Recording};
use crate::words::say;

const MAX_LINE_BYTES: u64 = 1024;

#[derive(Args)]
pub struct SimArguments {
    /// A TOML file with a match and its inputs
    scenario: PathBuf,
    /// Print every tick, from 0
    #[arg(long)]
    trace: bool,
    /// After each state, read a line with a word for each seat that has neither `bot` nor `inputs`
    #[arg(long)]
    stdin: bool,
    /// Record the match to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(arguments: &SimArguments) -> Result<(), Failure> {
    let scenario = Scenario::read(&arguments.scenario)?;
    let mut journal = Journal::new(scenario.setup.clone());
    let mut recording = Recording::start(&arguments.record.clone().map_or(Record::Off, Record::File), &journal)?;
    let mut run = scenario.start();
    let mut out = results();
    loop {
        if arguments.trace || arguments.stdin || run.is_finished() {
            json_line(&mut out, &Snapshot::new(&run.state, &scenario.setup, &run.events))?;
        }
        if run.is_finished() {
            break;
        }
        let mut inputs = Inputs::default();
        if arguments.stdin {
            out.flush()?;
            let Some(read) = read_inputs(scenario.open_seats(), run.state.tick + 1)? else { break };
            inputs = read;
        }
        let resolved = run.step(inputs);
        if let Some(recording) = &mut recording {
            journal.push(resolved);
            recording.catch_up(&journal)?;
        }
    }
    recording.map_or(Ok(()), |recording| recording.finish(&journal))?;
    Ok(out.flush()?)
}

/// The next line of standard input, or nothing once that has ended.
fn read_inputs(seats: Seats, line_number: u32) -> Result<Option<Inputs>, Failure> {
    let fault = |cause: String| Failure::Failed(say!(stdin_fault, line = line_number, cause = cause));
    let mut line = String::new();
    match io::stdin().lock().take(MAX_LINE_BYTES).read_line(&mut line).map_err(|error| fault(error.to_string()))? as u64
    {
        0 => return Ok(None),
        MAX_LINE_BYTES => return Err(fault(say!(stdin_line_too_long, most = MAX_LINE_BYTES))),
        _ => {}
    }
    let words = line.trim_start_matches('\u{feff}').split_whitespace();
    let (found, needed) = (words.clone().count(), seats.len());
    if found != needed {
        return Err(fault(say!(stdin_word_count, needed = needed, found = found)));
    }
    let mut inputs = Inputs::default();
    for (seat, word) in seats.iter().zip(words) {
        inputs[seat] = word.parse::<Input>().map_err(|error| fault(error.to_string()))?;
    }
    Ok(Some(inputs))
}
