//! The band: pitched instruments and a small drum kit.

use fundsp::math::midi_hz;

use super::voice::Wave::{Hiss, Saw, Sine, Square, Triangle};
use super::voice::layers;
use super::{mix, notation};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Instrument {
    Flute,
    Reed,
    Marimba,
    Bell,
    Pluck,
    Bass,
}

impl Instrument {
    /// One note, held for `seconds`. Struck instruments ring for as long as they like.
    pub fn note(self, key: i32, seconds: f32) -> Vec<f32> {
        let hz = midi_hz(key as f32);
        match self {
            Self::Flute => Triangle.tone(hz, seconds + 0.04).attack(0.025).decay(1.0).wobble(0.004, 5.5).samples(),
            // A square is far louder than the other waves at the same peak.
            Self::Reed => Square
                .tone(hz, seconds + 0.02)
                .attack(0.01)
                .decay(0.5)
                .wobble(0.003, 6.0)
                .cutoff(2200.0)
                .level(0.6)
                .samples(),
            Self::Marimba => layers(&[
                Sine.tone(hz, 0.7).decay(0.2),
                Sine.tone(hz * 2.0, 0.3).decay(0.08).level(0.15),
                Sine.tone(hz * 4.0, 0.15).decay(0.03).level(0.25),
            ]),
            Self::Bell => layers(&[
                Sine.tone(hz, seconds + 0.3).decay(0.12 + seconds * 0.5),
                Sine.tone(hz * 2.0, 0.35).decay(0.12).level(0.3),
                Sine.tone(hz * 3.0, 0.2).decay(0.05).level(0.15),
            ]),
            Self::Pluck => Saw.tone(hz, seconds + 0.06).attack(0.006).decay(0.22).cutoff(2600.0).samples(),
            // The square's overtones carry the line on small speakers, which cannot play its root.
            Self::Bass => layers(&[
                Triangle.tone(hz, seconds).attack(0.008).decay(0.45).level(0.8),
                Square.tone(hz * 2.0, seconds).attack(0.008).decay(0.12).cutoff(800.0).level(0.3),
            ]),
        }
    }

    /// A short line of notation, for a jingle.
    pub fn phrase(self, step_seconds: f32, line: &str) -> Vec<f32> {
        let mut track = Vec::new();
        for note in notation::notes(line) {
            let sound = self.note(notation::key(note.name), note.steps as f32 * step_seconds);
            mix::add(&mut track, note.start_step * mix::sample_count(step_seconds), &sound, 1.0);
        }
        track
    }
}

/// The drum that a score writes as `k` (kick), `s` (snare), `h` (hat) or `w` (wood block).
pub fn drum(letter: char) -> Vec<f32> {
    match letter {
        'k' => Sine.glide(140.0, 42.0, 0.14).decay(0.06).samples(),
        's' => layers(&[
            Hiss.glide(2600.0, 1600.0, 0.14).decay(0.04).level(0.6),
            Sine.glide(220.0, 160.0, 0.08).decay(0.03).level(0.35),
        ]),
        'h' => Hiss.tone(7500.0, 0.05).decay(0.014).cutoff(10_000.0).level(0.25).samples(),
        'w' => Sine.glide(920.0, 840.0, 0.06).attack(0.002).decay(0.014).level(0.45).samples(),
        _ => panic!("`{letter}` is no drum"),
    }
}
