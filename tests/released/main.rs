//! Files that released versions of Warren wrote or read. Each must mean the same in every later version.
//!
//! `0.1.0/` was made with that release's own binary. Never make one of its files again to get a test to pass. The
//! settings and the progress there are opened by the tests in `src/game/saved`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use warren::lab::Scenario;
use warren::replay::{Journal, Replay, ReplayError, digest};
use warren::sim::{Breed, Curse, EnemyKind, Event, Inputs, Item, Mode, State, Version, content, resolve};
use warren::storage::read_replay;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0")
}

/// Each file in `kind`, with the last tick and the digest that the release printed for it.
fn files(kind: &str) -> Vec<(PathBuf, (u32, String))> {
    let digests = std::fs::read_to_string(folder().join("digests.toml")).unwrap();
    let digests: BTreeMap<PathBuf, (u32, String)> = toml::from_str(&digests).unwrap();
    let listed: Vec<_> = digests.into_iter().filter(|(name, _)| name.starts_with(kind)).collect();
    assert_eq!(listed.len(), folder().join(kind).read_dir().unwrap().count());
    listed.into_iter().map(|(name, ending)| (folder().join(name), ending)).collect()
}

fn replays() -> impl Iterator<Item = Replay> {
    files("replays").into_iter().map(|(path, _)| read_replay(&path).unwrap())
}

fn ending(state: &State) -> (u32, String) {
    (state.tick, format!("{:08x}", digest(state)))
}

#[test]
fn each_replay_plays_to_its_old_digest() {
    for (path, old) in files("replays") {
        let last = read_replay(&path).unwrap().verify();
        assert_eq!(last.map(|state| ending(&state)), Ok(old), "{}", path.display());
    }
}

#[test]
fn each_scenario_plays_to_its_old_digest() {
    for (path, old) in files("scenarios") {
        // A preset is the menus' rules of the day. The manual gives these lines for playing one as 0.1.0 did.
        let as_released = "[rules]\nfallen = 'watch'\nspawns = 'fixed'\narena = 'square'\nbots_alone = 0\n";
        let text = std::fs::read_to_string(&path).unwrap();
        let text = if text.contains("\npreset=") { text.replace("[rules]\n", as_released) } else { text };
        let scenario = Scenario::parse(&path, &text).unwrap();
        let mut run = scenario.start();
        while !run.is_finished() {
            run.step(Inputs::default());
        }
        assert_eq!(ending(&run.state), old, "{}", path.display());
    }
}

#[test]
fn the_replays_have_every_mode_item_curse_and_enemy_of_their_release() {
    let mut seen = BTreeSet::new();
    for replay in replays() {
        seen.insert(replay.setup.mode.name());
        let note = |state: &State, events: &[Event]| {
            seen.extend(state.enemies.iter().map(|enemy| enemy.kind.get().name()));
            seen.extend(events.iter().filter_map(|event| match event {
                Event::ItemTaken { item, .. } => Some(item.name()),
                Event::Cursed { curse, .. } => Some(curse.name()),
                _ => None,
            }));
            Ok::<_, ReplayError>(())
        };
        replay.play(note).unwrap();
    }
    // What later releases add goes at the end of each list.
    let (modes, items) = (Mode::ALL.map(Mode::name), Item::ALL.map(Item::name));
    let (curses, enemies) = (Curse::ALL.map(Curse::name), EnemyKind::ALL.map(EnemyKind::name));
    let released = [&modes[..3], &items[..18], &curses[..6], &enemies[..12]].concat();
    assert_eq!(seen, released.into_iter().collect());
}

#[test]
fn a_take_over_keeps_its_version_and_a_rematch_gets_the_newest() {
    for replay in replays() {
        let mut journal = Journal::from_inputs(replay.setup.clone(), &replay.inputs);
        (0..120).for_each(|_| journal.push(resolve(journal.state(), journal.setup(), Inputs::AUTOPILOT)));
        let bytes = journal.to_bytes();
        let saved = Replay::from_bytes(&bytes).unwrap();
        assert_eq!((&bytes[10..12], saved.setup.version), (&[1, 0][..], Version::V1));
        assert_eq!(saved.setup, replay.setup);
        assert_eq!(saved.verify().map(|state| ending(&state)), Ok(ending(journal.state())));
        assert_eq!(Journal::new(replay.setup.rematch().into()).to_bytes()[10..12], [2, 0]);
    }
}

#[test]
fn endless_stages_depend_on_the_version_and_nothing_else_does() {
    let mut endless = 0;
    for mut replay in replays() {
        let mut has_seeded_stage = false;
        let note = |state: &State, _: &[Event]| {
            has_seeded_stage |= state.stage(&replay.setup).is_none();
            Ok::<_, ReplayError>(())
        };
        replay.play(note).unwrap();
        replay.setup = replay.setup.rematch().into();
        assert_eq!(matches!(replay.verify(), Err(ReplayError::Diverged { .. })), has_seeded_stage);
        endless += u32::from(has_seeded_stage);
    }
    assert!(endless >= 2, "{endless}");
}

#[test]
fn seats_keep_their_bunnies_and_stages_get_their_ids() {
    let mut designed = 0;
    for replay in replays() {
        let setup = &replay.setup;
        assert!(setup.all_seats().iter().all(|seat| setup.breed(seat) == Breed::ALL[seat.index()]));
        if let Some(number) = content::stage_number(setup, &State::new(setup)) {
            assert_eq!(number as usize, 16 - setup.stages.len());
            assert!(setup.stages.iter().all(|stage| stage.name.starts_with(&format!("{} ", stage.id))));
            designed += 1;
        } else {
            assert_eq!(setup.stages[0].name, "");
        }
    }
    assert!(designed >= 2, "{designed}");
}
