//! One oscillator with a glide, an envelope and a filter: what every effect and instrument is built from.

use std::f32::consts::TAU;

use fundsp::audiounit::AudioUnit;
use fundsp::math::smooth3;
use fundsp::prelude32 as dsp;

use super::{SAMPLE_RATE, mix};

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// Noise below the pitch.
    Rumble,
    /// Noise around the pitch.
    Hiss,
}

impl Wave {
    /// A unit from pitch to sound. Boxed, because nested graph types are slow to compile.
    fn oscillator(self) -> Box<dyn AudioUnit> {
        match self {
            Self::Sine => Box::new(dsp::sine()),
            Self::Triangle => Box::new(dsp::triangle()),
            Self::Square => Box::new(dsp::square()),
            Self::Saw => Box::new(dsp::soft_saw()),
            Self::Rumble => Box::new((dsp::noise() | dsp::pass()) >> dsp::lowpass_q(0.8)),
            Self::Hiss => Box::new((dsp::noise() | dsp::pass()) >> dsp::bandpass_q(1.5)),
        }
    }

    /// A steady tone, to be shaped further.
    pub fn tone(self, hz: f32, seconds: f32) -> Voice {
        self.glide(hz, hz, seconds)
    }

    pub fn glide(self, from_hz: f32, to_hz: f32, seconds: f32) -> Voice {
        Voice {
            wave: self,
            from_hz,
            to_hz,
            seconds,
            attack_seconds: 0.004,
            decay_seconds: f32::INFINITY,
            wobble_depth: 0.0,
            wobble_hz: 0.0,
            cutoff_hz: 6000.0,
            level: 1.0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Voice {
    wave: Wave,
    from_hz: f32,
    to_hz: f32,
    seconds: f32,
    attack_seconds: f32,
    decay_seconds: f32,
    wobble_depth: f32,
    wobble_hz: f32,
    cutoff_hz: f32,
    level: f32,
}

impl Voice {
    pub fn attack(self, attack_seconds: f32) -> Self {
        Self { attack_seconds, ..self }
    }

    /// The sound falls to about a third in this time.
    pub fn decay(self, decay_seconds: f32) -> Self {
        Self { decay_seconds, ..self }
    }

    /// Vibrato, its depth a fraction of the pitch.
    pub fn wobble(self, wobble_depth: f32, wobble_hz: f32) -> Self {
        Self { wobble_depth, wobble_hz, ..self }
    }

    pub fn cutoff(self, cutoff_hz: f32) -> Self {
        Self { cutoff_hz, ..self }
    }

    /// The peak, whatever the wave and the filter do, so that voices are easy to balance.
    pub fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    /// Starts and ends at exactly zero, so a voice never clicks wherever it is placed.
    pub fn samples(self) -> Vec<f32> {
        let mut oscillator = self.wave.oscillator();
        let mut filter = dsp::lowpass_hz(self.cutoff_hz, 0.7);
        oscillator.set_sample_rate(SAMPLE_RATE.into());
        filter.set_sample_rate(SAMPLE_RATE.into());

        let last = mix::sample_count(self.seconds);
        let seconds_at = |index: usize| index as f32 / SAMPLE_RATE as f32;
        let release_seconds = (self.seconds * 0.4).min(0.08);
        let samples = (0..=last).map(|index| {
            let time = seconds_at(index);
            let glide = (self.to_hz / self.from_hz).powf(time / self.seconds);
            let wobble = 1.0 + self.wobble_depth * (TAU * self.wobble_hz * time).sin();
            let attack = smooth3((time / self.attack_seconds).min(1.0));
            let release = smooth3((seconds_at(last - index) / release_seconds).min(1.0));
            let decay = (-time / self.decay_seconds).exp();
            filter.filter_mono(oscillator.filter_mono(self.from_hz * glide * wobble)) * attack * decay * release
        });
        mix::with_peak(samples.collect(), self.level)
    }
}

/// Voices that start together.
pub fn layers(voices: &[Voice]) -> Vec<f32> {
    series(0.0, voices)
}

/// Voices that start one after another, `gap_seconds` apart.
pub fn series(gap_seconds: f32, voices: &[Voice]) -> Vec<f32> {
    let mut track = Vec::new();
    for (index, voice) in voices.iter().enumerate() {
        mix::add(&mut track, index * mix::sample_count(gap_seconds), &voice.samples(), 1.0);
    }
    track
}
