//! The screens. Each is one system, which lays itself out and acts on what was pressed.

mod attract;
mod controls;
mod draft;
mod gather;
mod help;
mod lobby;
mod online;
mod playing;
mod replays;
mod results;
mod roster;
mod rules;
mod scores;
mod settings;
mod setup;
mod title;
mod trouble;
mod viewer;

use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

pub(super) use draft::Draft;

use super::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Draft>();
    app.add_plugins((title::plugin, attract::plugin, gather::plugin, setup::plugin, rules::plugin, playing::plugin));
    app.add_plugins((results::plugin, online::plugin, lobby::plugin, replays::plugin, viewer::plugin));
    app.add_plugins((help::plugin, scores::plugin, settings::plugin, controls::plugin, trouble::plugin));
}

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Title,
    /// Bots play while the title is left alone.
    Attract,
    /// Press a button to join.
    Gather,
    Setup,
    Rules,
    Teams,
    Match,
    Pause,
    Results,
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
    pub(super) fn window_title(self) -> String {
        let name = match self {
            Self::Title => return "Warren".into(),
            Self::Attract => "Demo".into(),
            Self::Gather => "Players".into(),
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
            Self::Attract => attract::HEIGHT,
            Self::Viewer | Self::TakeOver => viewer::height(is_upright),
            _ => 0.0,
        }
    }

    /// Whether, on coming back from `left`, the focus is where it was.
    pub(super) fn keeps_focus_after(self, left: Self) -> bool {
        match self {
            Self::Title => left != Self::Attract,
            Self::Setup => matches!(left, Self::Rules | Self::Teams),
            Self::Pause => matches!(left, Self::Help | Self::Settings),
            Self::Replays | Self::Online => matches!(left, Self::Viewer | Self::Trouble),
            Self::Settings => left == Self::Controls,
            _ => false,
        }
    }

    /// Runs `system` on every frame of this screen.
    fn run<M>(self, app: &mut App, system: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        app.add_systems(Update, system.in_set(Step::Screen).run_if(in_state(self)));
    }
}

/// Where the screens that both the title and the pause menu lead to go back to.
fn home(show: &super::Show) -> Screen {
    if matches!(show, super::Show::Nothing) { Screen::Title } else { Screen::Pause }
}
