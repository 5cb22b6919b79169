//! How a written score becomes a loop. A step is an eighth note.

use std::collections::HashMap;

use super::instruments::{Instrument, drum};
use super::mix;
use super::notation::{self, notes};

pub const BAR_STEPS: usize = 8;
/// Leaves room for the effects on top.
const PEAK: f32 = 0.55;
/// E2. Roots stay within the octave above it.
const LOWEST_BASS_KEY: i32 = 40;
/// G3. Chords are folded into the octave above it, so they change smoothly and stay under the melody.
const LOWEST_CHORD_KEY: i32 = 55;

pub struct Score {
    pub beats_per_minute: f32,
    /// How late the off-beats fall, as a fraction of a step.
    pub swing: f32,
    pub sections: &'static [Section],
}

pub struct Section {
    pub lead: Instrument,
    pub melody: &'static str,
    /// One chord a bar.
    pub chords: &'static str,
    /// One bar, played on each chord: `1`, `3`, `5` and `8` are its root, third, fifth and octave.
    pub bass: &'static str,
    /// One bar, played on each chord: `1`, `2` and `3` are its notes from the lowest up, and `123` is all three.
    pub strum: &'static str,
    /// One bar, a letter a drum.
    pub drums: &'static str,
    /// The drums of the last bar, which announce the next section.
    pub fill: &'static str,
}

impl Score {
    pub fn samples(&self) -> Vec<f32> {
        let mut mixdown = Mixdown { score: self, track: Vec::new(), rendered: HashMap::new() };
        let mut step = 0;
        for section in self.sections {
            mixdown.melody(step, section);
            let chords: Vec<_> = section.chords.split_whitespace().map(notation::triad).collect();
            for (bar, &triad) in chords.iter().enumerate() {
                mixdown.bass(step, section.bass, triad);
                mixdown.strum(step, section.strum, triad);
                mixdown.drums(step, if bar + 1 == chords.len() { section.fill } else { section.drums });
                step += BAR_STEPS;
            }
        }
        mix::with_peak(mix::looped(&mixdown.track, self.sample_at(step)), PEAK)
    }

    fn step_seconds(&self) -> f32 {
        30.0 / self.beats_per_minute
    }

    fn sample_at(&self, step: usize) -> usize {
        mix::sample_count((step as f32 + self.swing * (step % 2) as f32) * self.step_seconds())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tone {
    Note { instrument: Instrument, key: i32, steps: usize },
    Drum(char),
}

struct Mixdown<'a> {
    score: &'a Score,
    track: Vec<f32>,
    /// A tune plays the same few sounds over and over, and mixing one costs far less than making it.
    rendered: HashMap<Tone, Vec<f32>>,
}

impl Mixdown<'_> {
    fn melody(&mut self, step: usize, section: &Section) {
        for note in notes(section.melody) {
            let sound = Tone::Note { instrument: section.lead, key: notation::key(note.name), steps: note.steps };
            self.play(step + note.start_step, sound, 1.0);
            // An echo one beat later gives the dry oscillators some room.
            self.play(step + note.start_step + 2, sound, 0.14);
        }
    }

    fn bass(&mut self, step: usize, pattern: &str, [root, third, fifth]: [i32; 3]) {
        for note in notes(pattern) {
            let interval = match note.name {
                "1" => 0,
                "3" => third - root,
                "5" => fifth - root,
                "8" => 12,
                name => panic!("`{name}` is no bass note"),
            };
            let key = fold(root, LOWEST_BASS_KEY) + interval;
            let sound = Tone::Note { instrument: Instrument::Bass, key, steps: note.steps };
            self.play(step + note.start_step, sound, 0.85);
        }
    }

    fn strum(&mut self, step: usize, pattern: &str, triad: [i32; 3]) {
        let mut keys = triad.map(|semitone| fold(semitone, LOWEST_CHORD_KEY));
        keys.sort_unstable();
        for note in notes(pattern) {
            let gain = 0.6 / (note.name.len() as f32).sqrt();
            for digit in note.name.bytes() {
                let key = keys[usize::from(digit - b'1')];
                let sound = Tone::Note { instrument: Instrument::Pluck, key, steps: note.steps };
                self.play(step + note.start_step, sound, gain);
            }
        }
    }

    fn drums(&mut self, step: usize, pattern: &str) {
        for note in notes(pattern) {
            for letter in note.name.chars() {
                self.play(step + note.start_step, Tone::Drum(letter), 0.8);
            }
        }
    }

    fn play(&mut self, step: usize, sound: Tone, gain: f32) {
        let samples = self.rendered.entry(sound).or_insert_with(|| match sound {
            Tone::Note { instrument, key, steps } => instrument.note(key, steps as f32 * self.score.step_seconds()),
            Tone::Drum(letter) => drum(letter),
        });
        mix::add(&mut self.track, self.score.sample_at(step), samples, gain);
    }
}

/// The first key from `lowest_key` up that has this semitone's name.
fn fold(semitone: i32, lowest_key: i32) -> i32 {
    lowest_key + (semitone - lowest_key).rem_euclid(12)
}
