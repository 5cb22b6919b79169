use super::score::BAR_STEPS;
use super::{Effect, SAMPLE_RATE, Tune, mix, notation};

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The sharpest bend in the wave. A click is a bend far sharper than those around it.
fn sharpest_bend(samples: &[f32]) -> f32 {
    samples.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs()).fold(0.0, f32::max)
}

#[test]
fn effects_are_audible_and_neither_clip_nor_click() {
    for effect in Effect::ALL {
        let samples = effect.samples();
        assert!(samples.iter().all(|sample| sample.is_finite()), "{effect:?} is not finite");
        assert!(loudness(&samples) > 0.03, "{effect:?} is too quiet");
        assert!(mix::peak(&samples) < 0.8, "{effect:?} is too loud");
        assert_eq!((samples[0], samples[samples.len() - 1]), (0.0, 0.0), "{effect:?}");
        assert!(mix::peak(&samples[..8]) < 0.02, "{effect:?} starts abruptly");
        assert!(mix::peak(&samples[samples.len() - 8..]) < 0.02, "{effect:?} ends abruptly");
    }
}

#[test]
fn no_two_effects_are_alike() {
    let sounds = Effect::ALL.map(|effect| (effect, effect.samples()));
    let product = |left: &[f32], right: &[f32]| left.iter().zip(right).map(|(a, b)| a * b).sum::<f32>();
    for (index, (first, left)) in sounds.iter().enumerate() {
        for (second, right) in &sounds[..index] {
            let likeness = product(left, right) / (product(left, left) * product(right, right)).sqrt();
            assert!(likeness.abs() < 0.8, "{first:?} sounds like {second:?}");
        }
    }
}

#[test]
fn tunes_are_audible_throughout_and_loop_without_a_click() {
    let second = SAMPLE_RATE as usize;
    for tune in Tune::ALL {
        let samples = tune.samples();
        assert!((20 * second..=40 * second).contains(&samples.len()), "{tune:?} has {} samples", samples.len());
        assert!(samples.iter().all(|sample| sample.is_finite()), "{tune:?} is not finite");
        assert!(samples.chunks_exact(second).all(|chunk| loudness(chunk) > 0.03), "{tune:?} has a gap");
        assert!(mix::peak(&samples) < 0.6, "{tune:?} is too loud");
        let seam = [&samples[samples.len() - 2..], &samples[..2]].concat();
        assert!(sharpest_bend(&seam) < 0.002, "{tune:?} clicks at the seam: {seam:?}");
    }
}

#[test]
fn every_bar_is_full_and_has_a_chord() {
    for tune in Tune::ALL {
        for section in tune.score().sections {
            assert_eq!(section.melody.split('|').count(), section.chords.split_whitespace().count(), "{tune:?}");
            for bar in section.melody.split('|').chain([section.bass, section.strum, section.drums, section.fill]) {
                assert_eq!(bar.split_whitespace().count(), BAR_STEPS, "{tune:?}: {bar}");
            }
        }
    }
}

#[test]
fn notation_reads_pitches_holds_and_rests() {
    let notes = notation::notes("c4 - . f#5 | - - bb3 b3");
    let read: Vec<_> = notes.iter().map(|note| (notation::key(note.name), note.start_step, note.steps)).collect();
    assert_eq!(read, [(60, 0, 2), (78, 3, 3), (58, 6, 1), (59, 7, 1)]);
    assert_eq!(["C", "Bb", "F#m"].map(notation::triad), [[0, 4, 7], [10, 14, 17], [6, 9, 13]]);
}

#[test]
fn a_loop_carries_its_tail_round_to_the_start() {
    assert_eq!(mix::looped(&[1.0, 2.0, 3.0, 0.5], 3), [1.5, 2.0, 3.0]);
}
