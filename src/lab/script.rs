//! Inputs written as words: `B R*16 -*4 DB*3`.

use std::str::FromStr;

use crate::sim::{Input, UnknownButton};

/// What can be wrong with a word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptFault {
    WrongRepeat(String),
    Button(UnknownButton),
}

/// One seat's inputs. After the last word it is idle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each input, and the number of ticks that have passed when it ends.
    runs: Vec<(Input, u64)>,
}

impl Script {
    /// The input for the step that follows `tick`.
    pub fn after(&self, tick: u32) -> Input {
        let run = self.runs.partition_point(|&(_, end)| end <= tick.into());
        self.runs.get(run).map_or(Input::empty(), |&(input, _)| input)
    }
}

impl FromStr for Script {
    /// The byte at which the wrong word starts, and what is wrong with it.
    type Err = (usize, ScriptFault);

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut end = 0;
        let run = |word: &str| {
            let fault = |cause| (word.as_ptr().addr() - text.as_ptr().addr(), cause);
            let (buttons, count) = word.split_once('*').unwrap_or((word, "1"));
            let count = count.parse::<u32>().ok().filter(|_| !buttons.is_empty());
            end += u64::from(count.ok_or_else(|| fault(ScriptFault::WrongRepeat(word.to_owned())))?);
            Ok((buttons.parse().map_err(ScriptFault::Button).map_err(fault)?, end))
        };
        Ok(Self { runs: text.split_whitespace().map(run).collect::<Result<_, Self::Err>>()? })
    }
}
