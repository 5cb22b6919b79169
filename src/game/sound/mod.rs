//! Effects and music. With no sound device nothing is even synthesised.

mod cues;
mod mixer;
mod synth;

use std::collections::HashMap;

use bevy::audio::AddAudioSource;
use bevy::prelude::*;

pub(super) use cues::plugin;
pub use synth::Effect;

use super::frame::FrameSet;
use super::saved::Settings;
use super::show::Show;
use crate::sim::Mode;
use mixer::{Mixer, Samples};
use synth::Tune;

/// At full volume the tunes are this loud beside the effects.
const MUSIC_GAIN: f32 = 0.55;

/// Asks for an effect to be played.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound(pub Effect);

/// Plays through the sound device.
pub(super) fn speaker(app: &mut App) {
    app.add_audio_source::<Mixer>().init_resource::<Band>();
    app.add_systems(Startup, connect).add_systems(Update, play.in_set(FrameSet::End));
}

#[derive(Resource, Default)]
struct Band {
    mixer: Mixer,
    effects: HashMap<Effect, Samples>,
    tunes: HashMap<Tune, Samples>,
}

fn connect(mut commands: Commands, band: Res<Band>, mut mixers: ResMut<Assets<Mixer>>) {
    commands.spawn(AudioPlayer(mixers.add(band.mixer.clone())));
}

/// Runs only once Bevy has given the mixer a sink, which it never does without a device.
fn play(
    _: Single<&AudioSink>,
    mut sounds: MessageReader<Sound>,
    band: ResMut<Band>,
    settings: Res<Settings>,
    show: NonSend<Show>,
) {
    let Band { mixer, effects, tunes } = band.into_inner();
    // One a frame, so that neither the start nor the first bomb waits for them.
    if let Some(effect) = Effect::ALL.into_iter().find(|effect| !effects.contains_key(effect)) {
        effects.insert(effect, effect.samples().into());
    }
    for &Sound(effect) in sounds.read() {
        mixer.play(effects.entry(effect).or_insert_with(|| effect.samples().into()));
    }
    let tune = match show.scene().filter(|scene| !scene.state.is_over() && !show.is_demo()).map(|it| it.setup.mode) {
        None => Tune::Menu,
        Some(Mode::Battle) => Tune::Battle,
        Some(Mode::Maze) => Tune::Maze,
        Some(Mode::Chase) => Tune::Chase,
    };
    // Squared, so that each step of a volume sounds about as large.
    let [music, effects] = [settings.music, settings.effects].map(|volume| volume.fraction().powi(2));
    mixer.set(tunes.entry(tune).or_insert_with(|| tune.samples().into()), music * MUSIC_GAIN, effects);
}
