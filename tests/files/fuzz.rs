//! The readers against seeded mutations of good files. None may panic, and what one accepts must play.
//!
//! `WARREN_FUZZ_CASES=1000000` makes a longer run. A failure prints the input.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use warren::arena::Terrain;
use warren::lab::{Scenario, Snapshot};
use warren::replay::{Journal, Replay};
use warren::sim::{Dice, Inputs, Seed, Setup, State, step};

use crate::replay_format::first_version;
use crate::sim::EXAMPLE;

const MAZE: &str = "ticks = 99\nmode = 'maze'\nseed = 'a b'\npreset = 'chaos'\nmap = '''\nS..*.\n.#...\n....S'''
rules = { countdown = 0, fuse = 9, intermission = 1, continues = 1, flame = 3, speed = 90 }
player = [{ name = 'Ada', lives = 1, powers = ['throw', 'skull'], inputs = 'B A R*9' }, { bot = 'hard', speed = 20 }]
enemy = [{ at = [3, 0], kind = 'mimic' }, { at = [4, 1], kind = 'boar' }]\nbomb = [{ at = [2, 2], owner = 0 }]";
const CHASE: &str = "ticks = 99\nmode = 'chase'\nmap = \"S..\\n...\"
rules = { countdown = 0, clones = 8, item_every = 1, clone_every = 2 }
player = [{ bot = 'hard', clock = 20 }, { bot = 'easy', team = 1 }]\nitem = [{ at = [1, 1], kind = 'time_minus' }]";

const NUMBERS: &str = "0 1 2 7 8 9 31 32 33 127 128 255 256 65535 65536 1000000000 4294967295 -1 9223372036854775807";
const WORDS: &str = "battle maze chase drake mole wisp splitter remote line ghost clone_rival life range stage null";
const MARKS: [&str; 14] = ["\n", "\r", " ", "\\", "\\n", "\"", "'''", "é", "\u{feff}", "S", "*", "#", "[", "{},"];

fn mutate(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let at = dice.below(bytes.len() as u32 + 1) as usize;
    let span = at..bytes.len().min(at + dice.below(24) as usize);
    let next_run = |of: fn(&u8) -> bool| {
        let start = at + bytes[at..].iter().take_while(|it| !of(it)).count();
        start..start + bytes[start..].iter().take_while(|it| of(it)).count()
    };
    let (replaced, new): (_, Vec<u8>) = match dice.below(12) {
        0 => (span, vec![]),
        1 => (at..at, bytes[span].repeat(1 + dice.below(40) as usize)),
        2 => (at..span.end.min(at + 1), vec![dice.below(256) as u8]),
        3 | 4 => (at..at, dice.pick(MARKS.into_iter()).unwrap().into()),
        5 => (next_run(u8::is_ascii_lowercase), dice.pick(WORDS.split(' ')).unwrap().into()),
        _ => (next_run(u8::is_ascii_digit), dice.pick(NUMBERS.split(' ')).unwrap().into()),
    };
    bytes.splice(replaced, new);
}

/// Gives `read` mutations of `samples`. It tells whether it accepted one, and some must be and some must not.
fn fuzz(samples: &[Vec<u8>], read: impl Fn(&[u8]) -> bool) {
    let cases = std::env::var("WARREN_FUZZ_CASES").map_or(3000, |cases| cases.parse().unwrap());
    let accepted = (0..cases).filter(|&case| {
        let mut dice = Seed::from(case).dice();
        let mut bytes = dice.pick(samples.iter()).unwrap().clone();
        (0..=dice.below(4)).for_each(|_| mutate(&mut bytes, &mut dice));
        catch_unwind(AssertUnwindSafe(|| read(&bytes))).unwrap_or_else(|_| panic!("on {}", bytes.escape_ascii()))
    });
    let accepted = accepted.count() as u64;
    assert!(accepted > cases / 500 && accepted < cases, "{accepted} of {cases} were accepted");
}

fn scenario(text: &str) -> Option<Scenario> {
    Scenario::parse(Path::new("a.toml"), text).ok()
}

fn setup_json(text: &str) -> Vec<u8> {
    serde_json::to_vec(&scenario(text).unwrap().setup).unwrap()
}

fn play_with_bots(setup: &Setup) {
    let mut state = State::new(setup);
    (0..60).for_each(|_| _ = step(&mut state, setup, Inputs::AUTOPILOT));
    serde_json::to_string(&Snapshot::new(&state, setup, &[])).unwrap();
}

#[test]
fn maps() {
    fuzz(&["#####\n#S.*#\r\n #.s\n".into(), "S.*#\n".repeat(31).into()], |bytes| {
        let map = String::from_utf8_lossy(bytes).parse::<Terrain>();
        map.inspect(|map| assert_eq!(map.to_string().parse(), Ok(*map))).is_ok()
    });
}

#[test]
fn scenarios() {
    fuzz(&[EXAMPLE, MAZE, CHASE].map(Vec::from), |bytes| {
        let Some(scenario) = scenario(&String::from_utf8_lossy(bytes)) else { return false };
        let (mut run, mut journal) = (scenario.start(), Journal::new(scenario.setup.clone()));
        (0..60).for_each(|_| journal.push(run.step(Inputs::default())));
        let played_back = Replay::from_bytes(&journal.to_bytes()).unwrap().verify().unwrap();
        assert_eq!(played_back.checksum(), run.state.checksum());
        true
    });
}

// The check values would stop nearly every mutation of a whole file, so these two mutate a part and then seal it.

#[test]
fn the_setup_in_a_replay() {
    fuzz(&[EXAMPLE, MAZE, CHASE].map(setup_json), |json| {
        Replay::from_bytes(&first_version(json, &[])).inspect(|replay| play_with_bots(&replay.setup)).is_ok()
    });
}

#[test]
fn the_chunks_in_a_replay() {
    let setup = setup_json(EXAMPLE);
    let quiet_second = vec![60, 1, 2, 3, 4, 0, 0x80, 0];
    let three_ticks = vec![3, 1, 2, 3, 4, 0x81, 0x0c, 0x34, 0xd8, 0];
    fuzz(&[quiet_second.clone(), three_ticks], |chunk| {
        let replay = Replay::from_bytes(&first_version(&setup, &[&quiet_second, chunk]));
        replay.inspect(|replay| assert!(replay.ticks() <= 120 && replay.verify().is_err())).is_ok()
    });
}

#[test]
fn whole_replays() {
    let file = Journal::from_inputs(scenario(EXAMPLE).unwrap().setup, &[Inputs::AUTOPILOT; 400]).to_bytes();
    let whole = Replay::from_bytes(&file).unwrap();
    fuzz(&[file], |bytes| {
        let Ok(replay) = Replay::from_bytes(bytes) else { return false };
        assert!(replay.setup == whole.setup && whole.inputs.starts_with(&replay.inputs));
        true
    });
}
