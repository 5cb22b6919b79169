//! The host's part: which machine is the host, and how it edits the lobby, seats people and starts matches.

use std::time::Duration;

use super::{Lobby, LobbyState, MatchStart, Presence};
use crate::transport::Machine;

/// How long a match that is due waits for all its machines to connect to each other. Then it starts anyway, and bots
/// play for those who have not.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

impl Lobby {
    /// Changes the lobby's state and tells everyone. On any machine but the host it does nothing.
    pub fn edit(&mut self, change: impl FnOnce(&mut LobbyState)) {
        if let Some(mut changed) = self.state.clone().filter(|state| state.host == self.me) {
            change(&mut changed);
            self.publish_edit(changed);
        }
    }

    /// On the host, seats newcomers, and returns the next match once it is time to start it. On any other machine,
    /// takes over as host if this is the founder, or is next in line to a host that has gone.
    pub(super) fn act_as_host(&mut self, now: Duration) -> Option<MatchStart> {
        let state = self.state.as_ref()?;
        if state.host == self.me {
            let mut changed = state.clone();
            changed.admit(&self.everyone());
            self.publish_edit(changed);
            return self.start_when_due(now);
        }
        if state.founder == self.me || self.is_next_host(state) {
            self.publish(LobbyState { host: self.me, term: state.term.saturating_add(1), ..state.clone() });
        }
        None
    }

    fn publish_edit(&mut self, changed: LobbyState) {
        if self.state.as_ref() != Some(&changed) {
            self.publish(LobbyState { revision: changed.revision.saturating_add(1), ..changed });
        }
    }

    /// Whether nobody hears the host any more, and this machine has the first seat among those who are left.
    fn is_next_host(&self, state: &LobbyState) -> bool {
        let present = self.everyone();
        let is_host_heard = present.iter().any(|(_, presence)| presence.hears.contains(&state.host));
        let mut seated = state.people.iter().map(|person| person.id.machine);
        !is_host_heard && seated.find(|machine| present.iter().any(|(it, _)| it == machine)) == Some(self.me)
    }

    fn start_when_due(&mut self, now: Duration) -> Option<MatchStart> {
        let (state, mut players) = (self.state.as_ref()?, self.everyone());
        players.retain(|&(machine, _)| machine == self.me || state.is_seated(machine));
        let is_due = match self.start_at.filter(|_| self.presence.match_number == 0) {
            // A restarted host does not know that a match has begun, so the others must all be at match 0 too.
            Some(count) => players.len() >= count && players.iter().all(|(_, presence)| presence.match_number == 0),
            None => state.people.iter().all(|person| self.is_ready(person.id.machine)),
        };
        let is_due = is_due && !self.awaits_result();
        let is_connected = all_hear_each_other(&players);
        self.due_since = is_due.then(|| self.due_since.unwrap_or(now));
        let has_waited_enough = now >= self.due_since? + CONNECT_TIMEOUT;
        (is_connected || has_waited_enough)
            .then(|| {
                state.match_start(
                    self.presence.match_number.saturating_add(1),
                    self.latest_match.as_ref(),
                    self.next_cup(),
                )
            })?
            .ok()
    }
}

fn all_hear_each_other(machines: &[(Machine, &Presence)]) -> bool {
    machines
        .iter()
        .all(|(one, presence)| machines.iter().all(|(other, _)| other == one || presence.hears.contains(other)))
}
