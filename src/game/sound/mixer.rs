//! One endless audio source that all sounds are mixed into, so that a sound costs no entity.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::audio::{ChannelCount, Decodable, SampleRate, Source};
use bevy::prelude::*;

use super::synth::SAMPLE_RATE;

const MAX_VOICES: usize = 16;
/// Samples that are mixed under one lock: 3 ms.
const BLOCK: usize = 128;
/// The same effect within this many samples is heard once, or a chain of bombs would be as many times as loud.
const SAME_MOMENT: usize = SAMPLE_RATE as usize / 25;
/// How much of the way to its volume the music goes in a sample. A change of tune fades out and in.
const FADE: f32 = 12.0 / SAMPLE_RATE as f32;

pub type Samples = Arc<[f32]>;

#[derive(Asset, TypePath, Clone, Default)]
pub struct Mixer(Arc<Mutex<Desk>>);

#[derive(Default)]
struct Desk {
    voices: Vec<(Samples, usize)>,
    effects_gain: f32,
    tune: Samples,
    next_tune: Samples,
    tune_at: usize,
    tune_gain: f32,
    music_gain: f32,
}

impl Mixer {
    pub fn play(&self, effect: &Samples) {
        let voices = &mut self.desk().voices;
        if voices.iter().any(|(samples, at)| Arc::ptr_eq(samples, effect) && *at < SAME_MOMENT) {
            return;
        }
        if voices.len() == MAX_VOICES {
            voices.remove(0);
        }
        voices.push((effect.clone(), 0));
    }

    pub fn set(&self, tune: &Samples, music_gain: f32, effects_gain: f32) {
        let mut desk = self.desk();
        (desk.next_tune, desk.music_gain, desk.effects_gain) = (tune.clone(), music_gain, effects_gain);
    }

    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Desk {
    fn mix(&mut self) -> [f32; BLOCK] {
        if !Arc::ptr_eq(&self.tune, &self.next_tune) && self.tune_gain < 0.002 {
            (self.tune, self.tune_at) = (self.next_tune.clone(), 0);
        }
        let wanted_gain = if Arc::ptr_eq(&self.tune, &self.next_tune) { self.music_gain } else { 0.0 };
        let mut block = [0.0; BLOCK];
        for mixed in &mut block {
            self.tune_gain += (wanted_gain - self.tune_gain) * FADE;
            *mixed = self.tune.get(self.tune_at).map_or(0.0, |sample| sample * self.tune_gain);
            self.tune_at = (self.tune_at + 1) % self.tune.len().max(1);
        }
        self.voices.retain_mut(|(samples, at)| {
            block.iter_mut().zip(&samples[*at..]).for_each(|(mixed, sample)| *mixed += sample * self.effects_gain);
            *at += BLOCK;
            *at < samples.len()
        });
        // Many sounds at once are squeezed rather than clipped.
        block.map(f32::tanh)
    }
}

pub struct Stream {
    mixer: Mixer,
    block: std::array::IntoIter<f32, BLOCK>,
}

impl Decodable for Mixer {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream { mixer: self.clone(), block: [0.0; BLOCK].into_iter() }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.len() == 0 {
            self.block = self.mixer.desk().mix().into_iter();
        }
        self.block.next()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).expect("the rate is not zero") }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_effect_that_is_asked_for_many_times_at_once_plays_once() {
        let (mixer, click): (_, Samples) = (Mixer::default(), [0.25; 300].into());
        mixer.set(&Samples::default(), 0.0, 1.0);
        (0..5).for_each(|_| mixer.play(&click));
        let heard: Vec<_> = mixer.decoder().take(2000).filter(|&sample| sample != 0.0).collect();
        assert_eq!(heard, [0.25f32.tanh(); 300]);
    }

    #[test]
    fn one_tune_fades_into_the_next_with_no_click() {
        let mixer = Mixer::default();
        let mut stream = mixer.decoder();
        let mut heard = Vec::new();
        for level in [0.5f32, -0.5] {
            mixer.set(&[level; 1000].into(), 1.0, 1.0);
            heard.extend(stream.by_ref().take(2 * SAMPLE_RATE as usize));
            assert!((heard[heard.len() - 1] - level.tanh()).abs() < 0.01);
        }
        assert!(heard.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.01));
    }
}
