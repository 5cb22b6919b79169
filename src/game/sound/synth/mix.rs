//! Adding sounds together and setting their level.

use super::SAMPLE_RATE;

pub fn sample_count(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32).round() as usize
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn with_peak(mut samples: Vec<f32>, level: f32) -> Vec<f32> {
    let gain = level / peak(&samples).max(f32::EPSILON);
    for sample in &mut samples {
        *sample *= gain;
    }
    samples
}

/// Adds `sound` from sample `start` on, and makes the track longer if it must.
pub fn add(track: &mut Vec<f32>, start: usize, sound: &[f32], gain: f32) {
    track.resize(track.len().max(start + sound.len()), 0.0);
    for (mixed, sample) in track[start..].iter_mut().zip(sound) {
        *mixed += sample * gain;
    }
}

/// Cuts a track to `length`. What rings on past the end is heard at the start, so the loop has no seam.
pub fn looped(track: &[f32], length: usize) -> Vec<f32> {
    let mut looped = vec![0.0; length];
    for lap in track.chunks(length) {
        add(&mut looped, 0, lap, 1.0);
    }
    looped
}
