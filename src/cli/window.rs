//! The commands that open the window. What is wrong with a call or a file is reported before it opens.

#[cfg(feature = "game")]
pub use with_window::*;
#[cfg(not(feature = "game"))]
pub use without_window::*;

#[cfg(feature = "game")]
mod with_window {
    use std::path::Path;

    use crate::cli::Failure;
    use crate::cli::match_args::MatchArguments;
    use crate::game::{self, Start};
    use crate::online::Online;
    use crate::replay::Playback;
    use crate::storage::{self, FileError, Record};

    pub fn title() -> Result<(), Failure> {
        open(Start::Title)
    }

    pub fn play(arguments: &MatchArguments) -> Result<(), Failure> {
        let mut options = arguments.options(arguments.local.into())?;
        options.seed = arguments.seed.clone().unwrap_or_else(game::fresh_seed);
        options.fill_with_bots();
        let setup = options.build().map_err(|error| arguments.explain(error))?;
        arguments.record.as_deref().map(storage::check_recordable).transpose()?;
        let usual = if arguments.local > 0 { Record::Library } else { Record::Off };
        open(Start::Play(Box::new(options), setup, arguments.record.clone().map_or(usual, Record::File)))
    }

    pub fn watch(path: &Path) -> Result<(), Failure> {
        let playback = Playback::open(storage::read_replay(path)?).map_err(|error| FileError::new(path, error))?;
        open(Start::Watch(playback))
    }

    pub fn online(online: Online) -> Result<(), Failure> {
        open(Start::Online(Box::new(online)))
    }

    fn open(start: Start) -> Result<(), Failure> {
        game::run(start, |_| {}).map_err(|error| Failure::Failed(error.to_string()))
    }
}

#[cfg(not(feature = "game"))]
mod without_window {
    use crate::cli::Failure;
    use crate::words::say;

    pub fn title() -> Result<(), Failure> {
        Err(Failure::WrongCall(say!(command_has_no_window)))
    }

    #[cfg(feature = "net")]
    pub use play as online;
    pub use play as watch;

    pub fn play<T>(_: T) -> Result<(), Failure> {
        title()
    }
}
