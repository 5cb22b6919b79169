//! Watches the game from outside, frame by frame, for anything that is lost without a question. It knows only what a
//! player could know: the words on screen, which match is on, and the files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use warren::cup::CupProgress;
use warren::game::{Screen, Show};
use warren::sim::Setup;
use warren::storage::Folder;

use crate::support::{Rig, recordings};

const RESTART: &str = "Start this match again?";
const LEAVE_MATCH: &str = "Leave this match?";
const LEAVE_ROOM: &str = "Leave the room?";
const DELETE: &str = "Delete it for good?";
const UNDO_RULES: &str = "Undo your changes?";
const RESET_KEYS: &str = "Go back to the usual?";
const ABANDON_CUP: &str = "Abandon the cup?";
/// This question's heading has a name in it, so it is known by its answer.
const TAKE_OUT: &str = "Yes, take out";
pub const QUESTIONS: [&str; 8] =
    [RESTART, LEAVE_MATCH, LEAVE_ROOM, ABANDON_CUP, DELETE, UNDO_RULES, RESET_KEYS, TAKE_OUT];
const BUNNIES: [&str; 8] = ["Clover", "Pepper", "Ginger", "Sky", "Minty", "Sunny", "Poppy", "Plum"];
/// A loss follows its question within this many frames.
const ANSWER_FRAMES: u32 = 2;

/// All that can be lost, and what is on show.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub screen: Screen,
    pub question: Option<&'static str>,
    /// Who is on the cards of "Who is playing?", or listed beside the code for phones.
    party: Vec<&'static str>,
    seed: Option<String>,
    pub is_in_room: bool,
    /// How far a cup has come, once it has begun.
    pub cup: Option<CupProgress>,
    replays: usize,
    /// Each value of the file, by its path.
    choices: BTreeMap<String, String>,
    settings: BTreeMap<String, String>,
}

pub struct Checker {
    pub last: Snapshot,
    /// The match on the sofa, until it is over.
    running: Option<Arc<Setup>>,
    /// The last question, and for how many frames it has been gone.
    asked: Option<(&'static str, u32)>,
    party: Vec<&'static str>,
    /// The questions after which something was indeed lost.
    pub agreed: BTreeSet<&'static str>,
    files: BTreeMap<&'static str, (String, BTreeMap<String, String>)>,
}

impl Checker {
    pub fn new(rig: &Rig) -> Self {
        let mut files = BTreeMap::new();
        let last = Snapshot::of(rig, &mut files);
        Self { last, running: None, asked: None, party: Vec::new(), agreed: BTreeSet::new(), files }
    }

    /// To be called after every frame.
    pub fn check(&mut self, rig: &Rig) -> Result<(), String> {
        let now = Snapshot::of(rig, &mut self.files);
        let before = std::mem::replace(&mut self.last, now.clone());
        self.asked = now.question.map(|question| (question, 0)).or(self.asked.map(|(it, age)| (it, age + 1)));

        let show = rig.show();
        let journal = show.driver().filter(|_| !show.is_demo() && !show.is_online()).map(|driver| driver.journal());
        let was_running = self.running.take();
        self.running = journal.filter(|it| !it.state().is_over()).map(|it| it.setup().clone());
        if was_running.is_some_and(|setup| journal.is_none_or(|it| !Arc::ptr_eq(it.setup(), &setup))) {
            self.require(&[RESTART, LEAVE_MATCH, ABANDON_CUP], "a match")?;
        }
        if is_set_back(before.cup, now.cup) {
            self.require(&[ABANDON_CUP, LEAVE_ROOM], "a cup")?;
        }
        if before.is_in_room && !now.is_in_room {
            self.require(&[LEAVE_ROOM], "a room")?;
        }
        if now.replays < before.replays {
            self.require(&[DELETE], "a replay")?;
        }
        let lost = changed(&before.settings, &now.settings);
        if lost.len() > 1 {
            self.require(&[RESET_KEYS], &format!("the settings {lost:?}"))?;
        }
        let lost = changed(&before.choices, &now.choices);
        if !is_one_edit(now.screen, &lost) {
            self.require(&[UNDO_RULES], &format!("the choices {lost:?}"))?;
        }
        if [before.screen, now.screen] == [Screen::Phones; 2] && now.party.len() < before.party.len() {
            self.require(&[TAKE_OUT], "a player")?;
            self.party.clone_from(&now.party);
        }
        if now.screen == Screen::Gather {
            // Players leave unasked only on this screen. Somebody who is alone gives way to whoever picks Play.
            // A press that was typed ahead may change a bunny at once, so only their number is compared.
            let has_shrunk = now.party.len() < self.party.len();
            if has_shrunk && before.screen != Screen::Gather && self.party.len() > 1 {
                return Err(format!("the party {:?} became {:?}", self.party, now.party));
            }
            self.party = now.party;
        }
        Ok(())
    }

    fn require(&mut self, questions: &[&str], loss: &str) -> Result<(), String> {
        let answered = self.asked.filter(|(it, age)| questions.contains(it) && (1..=ANSWER_FRAMES).contains(age));
        let (question, _) = answered.ok_or_else(|| format!("{loss} went without a question"))?;
        self.agreed.insert(question);
        Ok(())
    }
}

impl Snapshot {
    /// `files` keeps each file's text and values, so that it is parsed only when it has changed.
    fn of(rig: &Rig, files: &mut BTreeMap<&'static str, (String, BTreeMap<String, String>)>) -> Self {
        let (words, screen) = (rig.words(), rig.screen());
        let [choices, settings] = ["choices.toml", "settings.toml"].map(|name| {
            let (text, (known, values)) =
                (Folder::Settings.read_text(name).unwrap_or_default(), files.entry(name).or_default());
            if text != *known {
                values.clear();
                flatten("", &text.parse::<toml::Table>().unwrap().into(), values);
                *known = text;
            }
            values.clone()
        });
        Self {
            screen,
            question: QUESTIONS.into_iter().find(|question| words.contains(question)),
            party: BUNNIES
                .into_iter()
                .filter(|name| matches!(screen, Screen::Gather | Screen::Phones) && words.contains(name))
                .collect(),
            seed: (screen == Screen::Setup).then(|| rig.value_of("Seed")),
            is_in_room: rig.show().lobby().is_some(),
            cup: cup_progress(rig.show()),
            replays: recordings().len(),
            choices,
            settings,
        }
    }
}

fn cup_progress(show: &Show) -> Option<CupProgress> {
    let progress = show.sofa_cup().map(|cup| cup.progress()).or_else(|| Some(show.lobby()?.cup?.progress));
    progress.filter(|&it| show.is_cup_under_way() || it == CupProgress::Over)
}

/// Whether a cup that was under way has gone, or has lost a match's result.
fn is_set_back(before: Option<CupProgress>, now: Option<CupProgress>) -> bool {
    let number = |progress| if let CupProgress::Match { number, .. } = progress { number } else { usize::MAX };
    before != Some(CupProgress::Over) && now.map(number) < before.map(number)
}

fn flatten(path: &str, value: &toml::Value, values: &mut BTreeMap<String, String>) {
    match value {
        toml::Value::Table(table) => table.iter().for_each(|(key, it)| flatten(&format!("{path}/{key}"), it, values)),
        toml::Value::Array(list) if !path.ends_with("bots") && !path.starts_with("/cup/") => {
            list.iter().enumerate().for_each(|(index, it)| flatten(&format!("{path}/{index}"), it, values));
        }
        _ => _ = values.insert(path.into(), value.to_string()),
    }
}

/// The paths whose values are no longer what they were. A new value is no loss.
fn changed(before: &BTreeMap<String, String>, now: &BTreeMap<String, String>) -> Vec<String> {
    before.iter().filter(|&(path, value)| now.get(path) != Some(value)).map(|(path, _)| path.clone()).collect()
}

/// Whether using one row of `screen` explains the change of all these choices.
fn is_one_edit(screen: Screen, paths: &[String]) -> bool {
    let kinds: Vec<_> = paths.iter().map(|path| path.split('/').nth(3).unwrap_or("mode")).collect();
    match (screen, &kinds[..]) {
        (_, []) | (Screen::Setup | Screen::Results, ["mode"]) => true,
        (Screen::Setup, ["map" | "stage" | "bots" | "room_bots"]) => true,
        (Screen::Setup | Screen::LineUp, [bots @ .., "skill"]) => bots.iter().all(|kind| kind.ends_with("bots")),
        (Screen::Rules, ["style" | "rules"]) | (Screen::LineUp, ["teams" | "bots" | "room_bots"]) => true,
        (Screen::Cup, [_]) => paths[0].starts_with("/cup/"),
        _ => false,
    }
}
