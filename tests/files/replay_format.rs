//! The bytes of a `.replay` file, against `docs/replays.md`.

use std::assert_matches;
use std::path::Path;

use miniz_oxide::deflate::compress_to_vec;
use warren::lab::Scenario;
use warren::replay::{Difference, Encoder, Journal, MAX_TICKS, Playback, Replay, ReplayError, digest};
use warren::sim::{Dice, Event, Input, Inputs, Seed};
use xxhash_rust::xxh3::xxh3_64;

/// A header's setup with only what it must have. The first release's rules stand in for those that it lacks.
const SETUP: &str = r#"{"mode":"battle","seed":"7","rules":{"countdown":0},"seats":[{},{}],"stages":[{"map":"S.*S"}]}"#;

/// A file with right check values, written from the manual and not by the encoder.
pub fn file(versions: [u8; 4], packed_setup: &[u8], chunks: &[&[u8]]) -> Vec<u8> {
    let (mut bytes, mut covered) = (Vec::new(), Vec::new());
    let mut seal = |length: &[u8], body: &[u8]| {
        covered.extend(body);
        bytes.extend([length, body, &crc32fast::hash(&covered).to_le_bytes()].concat());
    };
    seal(&[], &[&b"WARRENRP"[..], &versions, &(packed_setup.len() as u32).to_le_bytes()].concat());
    seal(&[], packed_setup);
    for chunk in chunks {
        let [low, high] = (chunk.len() as u16).to_le_bytes();
        seal(&[low, high, low ^ high ^ 0xa5], chunk);
    }
    bytes
}

pub fn first_version(setup: &[u8], chunks: &[&[u8]]) -> Vec<u8> {
    file([1, 0, 1, 0], &compress_to_vec(setup, 1), chunks)
}

fn journal(keys: &str) -> Journal {
    Journal::new(Scenario::parse(Path::new("a.toml"), &format!("ticks = 0\n{keys}")).unwrap().setup)
}

/// An endless Battle of `seats` that each change their input on `changes` ticks in 60.
fn mashed(seats: usize, changes: u32, ticks: u32) -> Journal {
    let mut journal = journal(&format!("rules.wins = 0\n{}", "[[player]]\n".repeat(seats)));
    let (mut inputs, mut dice) = (Inputs::default(), Seed::default().dice());
    let flips = |dice: &mut Dice| if dice.below(60) < changes { 1 + dice.below(63) as u8 } else { 0 };
    for _ in 0..ticks {
        inputs.0[..seats].iter_mut().for_each(|input| *input ^= Input::from_bits_retain(flips(&mut dice)));
        journal.push(inputs);
    }
    journal
}

/// Three ticks on `S.*S`, as a chunk.
fn annotated_chunk() -> Vec<u8> {
    #[rustfmt::skip]
    let facts: [u32; 28] = [
        3, 0, 0, u32::MAX,                      // tick, round, score, no outcome
        0b1011, 0b0100, 0, 0,                   // the one row of walkables, breakables, flames and webs
        160 | 128 << 16, 1, 3, 0, 1, 2, 16, 0,  // position, alive, lives, clock, bombs, range, speed, wins
        896 | 128 << 16, 1, 3, 0, 1, 2, 16, 0,
        0, 0, 148, 2,                           // a bomb's cell, owner, fuse and range
    ];
    let digest = xxh3_64(facts.map(u32::to_le_bytes).as_flattened()) as u32;
    // Each field's lowest bit comes first, and fills a byte from its lowest bit.
    let changes = concat!(
        "1 000 000100",        // no slot is passed over; right goes down
        "1 100 000010",        // one is; bomb goes down
        "1 100 000110",        // one is; both go up
        "1 000 000000 100000", // none is; autopilot comes on, with down
        "1 000",               // none is left
    );
    let bits = changes.replace(' ', "").into_bytes();
    let changes = bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |value, bit| 2 * value + (bit - b'0')));
    [3].into_iter().chain(digest.to_le_bytes()).chain(changes).collect()
}

#[test]
fn the_annotated_bytes_are_read_and_written() {
    let chunks = [&annotated_chunk()[..], &[]];
    let replay = Replay::from_bytes(&first_version(SETUP.as_bytes(), &chunks)).unwrap();
    let (none, right) = (Input::empty(), Input::RIGHT);
    let expected = [[right, none], [right | Input::BOMB, none], [none, Input::AUTOPILOT | Input::DOWN]];
    assert!(replay.inputs.iter().map(|inputs| &inputs.0[..2]).eq(&expected));
    assert!(replay.complete && replay.verify().is_ok());

    let written = Journal::from_inputs(replay.setup, &replay.inputs).to_bytes();
    let packed_length = u32::from_le_bytes(written[12..16].try_into().unwrap()) as usize;
    assert_eq!(written, file([1, 0, 1, 0], &written[20..][..packed_length], &chunks));
}

#[test]
fn a_rule_that_a_file_lacks_is_as_in_the_first_release() {
    let replay = Replay::from_bytes(&first_version(SETUP.replace(r#""countdown":0"#, "").as_bytes(), &[])).unwrap();
    // A new rule joins this list with the value that plays as before it existed. No value here ever changes.
    let first = r#"{
        "countdown": 180, "round_ticks": 7200, "wall_every": 8, "grace": 30, "intermission": 180, "wins": 3,
        "continues": 0, "lives": 3, "safe_ticks": 120, "speed": 16, "bombs": 1, "range": 2, "fuse": 150, "flame": 30,
        "chain_delay": 4, "item_percent": 40, "curse_ticks": 600, "ghost_ticks": 600, "clones": 1, "clone_every": 600,
        "clock": 3600, "item_every": 240, "belt_speed": 8, "bots_alone": 0, "friendly_fire_up_to": 8,
        "goal": "last", "after_hit": "respawn", "fallen": "watch", "chasers": "none", "spawns": "fixed",
        "arena": "square",
        "items": {
            "bomb": 22, "range": 22, "speed": 14, "kick": 8, "throw": 6, "remote": 3, "pierce": 4, "line": 4,
            "shield": 4, "ghost": 4, "skull": 7
        },
        "curses": { "reversed": 1, "slow": 1, "fast": 1, "no_bombs": 1, "constant_bombs": 1, "short_fuse": 1 }
    }"#;
    assert_eq!(serde_json::to_value(replay.setup.rules).unwrap(), first.parse::<serde_json::Value>().unwrap());
}

#[test]
fn a_seed_is_its_stored_number_whatever_its_words_would_give_today() {
    let read = |seed| Replay::from_bytes(&first_version(SETUP.replace(r#""7""#, seed).as_bytes(), &[])).unwrap().setup;
    let stored = read(r#""Carrot","seed_number":"18446744073709551615""#);
    assert_eq!((stored.seed.to_string(), stored.seed.number()), ("Carrot".into(), u64::MAX));
    assert_eq!(read(r#""carrot""#).seed, "carrot".parse().unwrap());
    assert_eq!(Replay::from_bytes(&Journal::new(stored.clone()).to_bytes()).unwrap().setup, stored);
}

#[test]
fn a_stored_name_need_only_be_safe_to_show() {
    let read = |name| {
        let setup = SETUP.replace("[{},{}]", &format!(r#"[{{"name":"{name}"}},{{}}]"#));
        Replay::from_bytes(&first_version(setup.as_bytes(), &[]))
    };
    assert!([" Ada ", r"\u200b", r"\uffff"].into_iter().all(|name| read(name).is_ok()));
    assert_matches!(read(r"\u001b[2J"), Err(ReplayError::InvalidSetup(_)));
}

#[test]
fn floor_features_are_in_the_digest() {
    let digests = ["S.S", "S>S", "S<S"].map(|map| digest(journal(&format!("map = '{map}'")).state()));
    assert!(digests[0] != digests[1] && digests[1] != digests[2]);
}

#[test]
fn a_file_from_a_later_release_is_not_called_damaged() {
    for versions in [[2, 0, 1, 0], [1, 0, 3, 0]] {
        assert_matches!(Replay::from_bytes(&file(versions, b"?", &[])), Err(ReplayError::TooNew { .. }));
    }
    let error = Replay::from_bytes(&first_version(SETUP.replace("countdown", "gravity").as_bytes(), &[])).unwrap_err();
    assert_matches!(&error, ReplayError::UnknownSetup(cause) if cause.contains("gravity"));
}

#[test]
fn a_wrong_digest_is_found_and_its_tick_named() {
    let mut chunk = annotated_chunk();
    let right = Replay::from_bytes(&first_version(SETUP.as_bytes(), &[&chunk])).unwrap();
    chunk[1] ^= 1;
    let wrong = Replay::from_bytes(&first_version(SETUP.as_bytes(), &[&chunk])).unwrap();
    assert_eq!(wrong.verify().err(), Some(ReplayError::Diverged { tick: 3 }));
    assert_eq!(right.first_difference(&wrong), Some(Difference::World(3)));
}

#[test]
fn four_busy_players_cost_under_3_kb_a_minute_header_included() {
    let bytes = mashed(4, 5, 3600).to_bytes().len();
    assert!(bytes <= 3000, "{bytes}");
}

#[test]
fn any_inputs_come_back_as_they_were() {
    for (seats, changes, ticks) in [(2, 0, 0), (2, 0, 121), (3, 1, 600), (5, 20, 59), (8, 0, 60), (8, 60, 200)] {
        let journal = mashed(seats, changes, ticks);
        let replay = Replay::from_bytes(&journal.to_bytes()).unwrap();
        assert!(replay.inputs == journal.inputs() && replay.complete);
        assert_eq!(replay.verify().unwrap().checksum(), journal.state().checksum());
    }
}

#[test]
fn the_busiest_second_fits_in_a_chunk_and_a_stray_bit_is_dropped() {
    let mut journal = journal(&"[[player]]\n".repeat(8));
    (0..60).for_each(|tick| journal.push(Inputs([Input::from_bits_retain([0xff, 0][tick % 2]); 8])));
    let replay = Replay::from_bytes(&journal.to_bytes()).unwrap();
    assert!(replay.verify().is_ok() && replay.inputs[58] == Inputs([Input::all(); 8]));
}

#[test]
fn a_file_cut_at_any_byte_plays_each_second_that_was_written_whole() {
    let whole = mashed(4, 5, 330);
    let (mut growing, mut encoder) = (Journal::new(whole.setup().clone()), Encoder::default());
    let mut bytes = encoder.catch_up(&growing);
    let mut written = vec![(bytes.len(), 0)];
    for &inputs in whole.inputs() {
        growing.push(inputs);
        bytes.extend(encoder.catch_up(&growing));
        written.push((bytes.len(), growing.ticks() as usize / 60 * 60));
    }
    bytes.extend(encoder.finish(&growing));
    assert_eq!(bytes, whole.to_bytes());
    written.push((bytes.len() - 7, 330));

    for length in 0..bytes.len() {
        match (Replay::from_bytes(&bytes[..length]), written.iter().rfind(|(end, _)| *end <= length)) {
            (Ok(replay), Some(&(_, ticks))) => {
                assert!(replay.inputs == whole.inputs()[..ticks] && !replay.complete && replay.verify().is_ok());
            }
            (read, written) => assert_eq!((read.err(), written), (Some(ReplayError::NoHeader(length)), None)),
        }
    }
}

#[test]
fn a_file_with_any_bit_flipped_is_refused_with_the_place_named() {
    let bytes = mashed(4, 5, 330).to_bytes();
    let header = 24 + usize::from(u16::from_le_bytes([bytes[12], bytes[13]]));
    for (at, flips) in (0..bytes.len()).flat_map(|at| [1, 2, 4, 8, 16, 32, 64, 128, 255].map(|flips| (at, flips))) {
        let mut damaged = bytes.clone();
        damaged[at] ^= flips;
        match Replay::from_bytes(&damaged) {
            Err(ReplayError::NotAReplay) if at < 8 => {}
            Err(ReplayError::Damaged { byte, .. }) if byte <= at && (at < header || at - byte < 64) => {}
            other => panic!("byte {at} ^ {flips}: {:?}", other.map(|replay| replay.ticks())),
        }
    }
}

#[test]
fn chunks_that_are_lost_repeated_or_added_are_refused() {
    let bytes = mashed(2, 0, 180).to_bytes();
    let (chunk, end) = (3 + 5 + 3 + 4, bytes.len() - 7);
    let (before, last, mark) = (&bytes[..end - chunk], &bytes[end - chunk..end], &bytes[end..]);
    assert_eq!(Replay::from_bytes(before).unwrap().ticks(), 120);
    for parts in [&[before, mark][..], &[before, last, last, mark], &[before, &[0; 99]], &[&bytes, &bytes]] {
        assert_matches!(Replay::from_bytes(&parts.concat()), Err(ReplayError::Damaged { .. }));
    }
}

#[test]
fn a_setup_that_unpacks_without_end_is_refused() {
    let padded = format!("{SETUP}{}", " ".repeat(4 << 20));
    assert_matches!(Replay::from_bytes(&first_version(padded.as_bytes(), &[])), Err(ReplayError::Damaged { .. }));
}

#[test]
fn a_match_longer_than_a_day_keeps_its_first_day() {
    let mut journal = journal("map = 'SS'\nrules = { countdown = 0, round_ticks = 0, wins = 1, wall_every = 99 }");
    (0..MAX_TICKS + 61).for_each(|_| journal.push(Inputs::default()));
    let replay = Replay::from_bytes(&journal.to_bytes()).unwrap();
    assert_eq!((replay.ticks(), replay.complete), (MAX_TICKS, false));
}

#[test]
fn seeking_either_way_gives_the_state_that_playing_does() {
    let replay = Replay::from_bytes(&mashed(4, 5, 2400).to_bytes()).unwrap();
    let (mut checksums, mut hits) = (Vec::new(), Vec::new());
    let is_hit = |event: &Event| matches!(event, Event::Hit { .. });
    let last = replay.play(|state, events| {
        checksums.push(state.checksum());
        hits.extend(events.iter().filter(|it| is_hit(it)).map(|_| state.tick));
        Ok::<_, ReplayError>(())
    });
    let mut playback = Playback::open(replay).unwrap();
    for tick in [2400, 0, 599, 600, 601, 1900, 1850, 1851, 1] {
        playback.seek(tick);
        assert_eq!(playback.state().checksum(), checksums[tick as usize], "tick {tick}");
    }
    playback.seek(u32::MAX);
    assert!(digest(playback.state()) == digest(&last.unwrap()) && !playback.step(&mut |_| {}));
    let marked = playback.marks().iter().filter(|mark| is_hit(&mark.event)).map(|mark| mark.tick);
    assert!(!hits.is_empty() && marked.eq(hits));
}
