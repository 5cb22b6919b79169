//! The order in which the systems of a frame run.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    use FrameSet::*;
    app.configure_sets(Update, (Begin, Read, Play, React, View, Screen, Overlay, End).chain());
}

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    /// Clears the canvas.
    Begin,
    /// Reads keys, pads, the mouse and fingers.
    Read,
    /// Runs the ticks of the match that are due.
    Play,
    /// Acts on what has happened in those ticks, with sounds, particles and saved progress.
    React,
    /// Draws the match.
    View,
    /// Lays out the current screen, which acts on this frame's press.
    Screen,
    /// Draws what lies over the screen.
    Overlay,
    /// Hands the result to the renderer, the speaker and the window.
    End,
}
