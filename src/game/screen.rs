//! Which screen is up, and what the rest of the game needs to know about each. `screens` lays them out.

use bevy::prelude::*;

/// The height of the strip under the demo.
pub const DEMO_STRIP_HEIGHT: f32 = 52.0;
/// The height of a replay's timeline, with the gap under it.
pub const TIMELINE_HEIGHT: f32 = 44.0;
/// The height of a row of a replay's buttons.
pub const VIEWER_ROW_HEIGHT: f32 = 48.0;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Title,
    /// The demo: bots play while the title is left alone.
    Attract,
    /// "Who is playing?"
    Gather,
    /// The code that lets phones join as pads.
    Phones,
    Setup,
    /// What a cup is drawn from.
    Cup,
    Rules,
    /// Teams, and each bot's level.
    LineUp,
    Match,
    Pause,
    Results,
    /// A cup's table.
    Standings,
    /// Host or join.
    Online,
    Lobby,
    Replays,
    Viewer,
    /// Which seat of a replay to play on from.
    TakeOver,
    Help,
    Scores,
    Settings,
    Controls,
    /// What went wrong.
    Trouble,
}

impl Screen {
    /// Scripts wait for these titles, so they are English in every language and are not in the catalogue.
    pub(super) fn window_title(self) -> String {
        let name = match self {
            Self::Title => return "Warren".into(),
            Self::Attract => "Demo".into(),
            Self::Gather => "Players".into(),
            Self::LineUp => "Line-up".into(),
            Self::TakeOver => "Take over".into(),
            other => format!("{other:?}"),
        };
        format!("Warren: {name}")
    }

    pub(super) fn shows_match(self) -> bool {
        matches!(self, Self::Attract | Self::Match | Self::Pause | Self::Results | Self::Viewer | Self::TakeOver)
    }

    /// The height that the screen needs for itself under the match.
    pub(super) fn room_below_match(self, is_upright: bool) -> f32 {
        match self {
            Self::Attract => DEMO_STRIP_HEIGHT,
            Self::Viewer | Self::TakeOver => TIMELINE_HEIGHT + VIEWER_ROW_HEIGHT * if is_upright { 2.0 } else { 1.0 },
            _ => 0.0,
        }
    }

    /// Whether the focus returns to where it was, on coming back to this screen from `left`.
    pub(super) fn keeps_focus_after(self, left: Self) -> bool {
        match self {
            Self::Title => left != Self::Attract,
            Self::Setup => matches!(left, Self::Rules | Self::LineUp | Self::Cup),
            Self::Pause => matches!(left, Self::Help | Self::Settings),
            Self::Replays | Self::Online => matches!(left, Self::Viewer | Self::Trouble),
            Self::Settings => left == Self::Controls,
            _ => false,
        }
    }
}
