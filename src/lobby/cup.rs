//! A cup in a room.
//!
//! The table is not in the [`LobbyState`](super::LobbyState), whose newest copy may come from a machine that has been cut
//! off. Each [`MatchStart`](super::MatchStart) carries the cup as it stood before that match, and each machine adds the
//! match's result from its own confirmed log. So whoever has the latest match has the table, and can take over as host.

use super::{Lobby, PersonId};
use crate::cup::{Cup, CupOptions};
use crate::rollback::ConfirmedLog;
use crate::sim::MatchOptions;

impl Lobby {
    /// The room's cup, if it plays one: that of its latest match, or else one that has not begun.
    pub fn cup(&self) -> Option<Cup<PersonId>> {
        let state = self.state.as_ref()?;
        let latest = self.latest_match.as_ref().filter(|start| start.number > state.cup_cleared_at);
        match latest.and_then(|start| start.cup.as_ref()) {
            Some(before) => Some(self.scored_cup.as_ref().map_or(before, |(_, after)| after).clone()),
            None => state.cup.clone().map(|options| Cup::new(options, &state.options)),
        }
    }

    /// On the host, sets what the room plays: a match of `options`, or a `cup` with their seed, rules and bots.
    /// Choosing another cup, or none, clears the table.
    pub fn choose(&mut self, options: MatchOptions, cup: Option<CupOptions>) {
        let match_number = self.presence.match_number;
        self.edit(|state| {
            let fresh = |cup: &Option<CupOptions>, base| cup.clone().map(|cup| Cup::<PersonId>::new(cup, base));
            if fresh(&state.cup, &state.options) != fresh(&cup, &options) {
                state.cup_cleared_at = match_number;
            }
            (state.options, state.cup) = (options, cup);
        });
    }

    /// On the host, clears the table. The next match is the first of a new cup.
    pub fn abandon_cup(&mut self) {
        let match_number = self.presence.match_number;
        self.edit(|state| state.cup_cleared_at = match_number);
    }

    /// Scores the latest match once its `log` is finished. Call it on every update: when a split network heals, the log
    /// may be replaced, and the result with it.
    pub fn score_match(&mut self, log: &ConfirmedLog) {
        self.scored_cup.take_if(|(scored, _)| *scored != log.whole());
        if log.is_finished()
            && self.scored_cup.is_none()
            && let Some(mut cup) = self.latest_match.as_ref().and_then(|start| start.cup.clone())
        {
            cup.finish_match(log.journal());
            self.scored_cup = Some((log.whole(), cup));
        }
    }

    /// The cup that the next match belongs to. One that is over is followed by another.
    pub(super) fn next_cup(&self) -> Option<Cup<PersonId>> {
        self.cup().map(|cup| if cup.is_over() { cup.rematch() } else { cup })
    }

    /// Whether the latest match's result is still to come from its players. If they have all left, it is played again.
    pub(super) fn awaits_result(&self) -> bool {
        let Some(start) = &self.latest_match else { return false };
        let has_player =
            self.everyone().iter().any(|(it, presence)| start.has_seats_for(*it) && !presence.players.is_empty());
        has_player && self.cup().is_some_and(|cup| cup.is_playing())
    }
}
