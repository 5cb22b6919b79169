//! One machine's copy of the lobby, and how it is kept the same as everyone else's.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{LobbyMessage, LobbyState, MatchStart, Person, PersonId, PlayerProfile, Presence, RoomOptions};
use crate::cup::Cup;
use crate::rollback::LogPrefix;
use crate::sim::clean_name;
use crate::transport::Machine;

/// A machine that has been silent for this long has left the lobby. Nobody is waiting for its inputs here, so this is
/// longer than it takes to drop out of a match.
const LOBBY_TIMEOUT: Duration = Duration::from_secs(3);
/// How long a machine that comes into a running room waits before it may act as host. It needs that time to connect to
/// everyone, or it would unseat those whom it has not met yet.
const HOSTING_DELAY: Duration = Duration::from_secs(2);

/// How well another machine is heard just now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reachability {
    /// The time since anything came from it.
    pub silence: Duration,
    pub round_trip: Option<Duration>,
}

/// What the lobby knows of another machine that is connected.
#[derive(Default)]
pub(super) struct Neighbour {
    presence: Option<Presence>,
    pub reachability: Reachability,
    /// Whether it is to be sent our state. That is done once in an update, so a flood of states is not passed on.
    is_owed_state: bool,
    /// The number of the newest match that it has, or has been sent.
    match_number: u32,
    /// A match start from this machine, held until we [trust](LobbyState::trusts) it. A player who has just connected
    /// may not be in our copy of the state yet.
    pending_start: Option<MatchStart>,
}

/// One machine's part in a room between matches: messages and time in, messages and match starts out.
pub struct Lobby {
    pub(super) me: Machine,
    pub(super) presence: Presence,
    /// The presence that the others were last sent.
    announced: Presence,
    /// A guest has none until a copy arrives.
    pub(super) state: Option<LobbyState>,
    pub(super) neighbours: BTreeMap<Machine, Neighbour>,
    /// The match that is being played, or was last.
    pub(super) latest_match: Option<MatchStart>,
    /// That match's cup with its result added, and the finished log that the result is from.
    pub(super) scored_cup: Option<(LogPrefix, Cup<PersonId>)>,
    /// Whether [`Lobby::update`] has run yet. It first runs once the room server has let this machine in.
    pub(super) is_running: bool,
    /// Set when the first state comes from another machine; see [`HOSTING_DELAY`].
    may_host_from: Option<Duration>,
    /// See [`RoomOptions::start_at`].
    pub(super) start_at: Option<usize>,
    /// On the host, since when the next match has been due to start.
    pub(super) due_since: Option<Duration>,
    outbox: Vec<(Machine, LobbyMessage)>,
}

impl Lobby {
    /// `room` is `Some` only on the machine that opens the room. A spectator has no `players`.
    pub fn new(me: Machine, players: &[PlayerProfile], room: Option<RoomOptions>) -> Self {
        Self {
            me,
            presence: Presence { players: tidied(players), ..Presence::default() },
            announced: Presence::default(),
            start_at: room.as_ref().and_then(|room| room.start_at),
            state: room.map(|room| LobbyState::new(me, room)),
            neighbours: BTreeMap::new(),
            latest_match: None,
            scored_cup: None,
            is_running: false,
            may_host_from: None,
            due_since: None,
            outbox: Vec::new(),
        }
    }

    /// None until the host's copy has come.
    pub fn state(&self) -> Option<&LobbyState> {
        self.state.as_ref()
    }

    /// Says whether this machine's players are ready. A match starts when all are, and starting resets this.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.presence.is_ready = is_ready;
    }

    /// This machine's couch players.
    pub fn players(&self) -> &[PlayerProfile] {
        &self.presence.players
    }

    /// Changes this machine's couch players, from the next match on. Those whose id stays keep their place and team.
    pub fn set_players(&mut self, players: &[PlayerProfile]) {
        self.presence.players = tidied(players);
    }

    /// The person that this machine's player with `id` is, once the host has seated them.
    pub fn local_person(&self, id: u32) -> Option<&Person> {
        self.state.as_ref()?.people.iter().find(|person| person.id == PersonId { machine: self.me, player: id })
    }

    /// The people in the seats who are at other machines.
    pub fn remote_people(&self) -> impl Iterator<Item = &Person> {
        self.state.iter().flat_map(|state| &state.people).filter(|person| person.id.machine != self.me)
    }

    /// Whether this machine has players, as opposed to only watching.
    pub fn has_players(&self) -> bool {
        !self.presence.players.is_empty()
    }

    /// Whether the room has no seats for this machine's players, either in its latest match or in the next.
    pub fn is_turned_away(&self) -> bool {
        let is_playing = self.latest_match.as_ref().is_some_and(|start| start.has_seats_for(self.me));
        !is_playing && self.state.as_ref().is_some_and(|state| state.turned_away.contains(&self.me))
    }

    /// The other machines that are in the room.
    pub fn others(&self) -> impl Iterator<Item = (Machine, &Presence)> {
        let heard = self.neighbours.iter().filter(|(_, it)| it.reachability.silence < LOBBY_TIMEOUT);
        heard.filter_map(|(&machine, it)| Some((machine, it.presence.as_ref()?)))
    }

    /// Introduces this machine to one that has just connected.
    pub fn connect(&mut self, machine: Machine) {
        self.neighbours.insert(machine, Neighbour { is_owed_state: true, ..Neighbour::default() });
        self.outbox.push((machine, LobbyMessage::Presence(self.presence.clone())));
    }

    pub fn disconnect(&mut self, machine: Machine) {
        self.neighbours.remove(&machine);
    }

    pub fn receive(&mut self, from: Machine, message: LobbyMessage, now: Duration) {
        let Some(neighbour) = self.neighbours.get_mut(&from) else { return };
        match message {
            LobbyMessage::Presence(presence) => {
                neighbour.match_number = neighbour.match_number.max(presence.match_number);
                neighbour.presence = Some(presence);
                self.send_match(from);
            }
            LobbyMessage::Start(start) => neighbour.pending_start = Some(*start),
            LobbyMessage::State(theirs) => match &self.state {
                // Answer an older copy with ours, and adopt a newer one if its sender is trusted or we have none.
                Some(ours) if theirs.version() < ours.version() => neighbour.is_owed_state = true,
                Some(ours) if theirs.version() == ours.version() || !ours.trusts(from) => {}
                _ => {
                    self.may_host_from.get_or_insert(now + HOSTING_DELAY);
                    self.publish(*theirs);
                }
            },
        }
    }

    /// Does what is due at `now`. Returns a match that this machine is to go into, if a new one has started.
    pub fn update(&mut self, now: Duration, reachability: impl Fn(Machine) -> Reachability) -> Option<&MatchStart> {
        self.is_running = true;
        self.neighbours.iter_mut().for_each(|(&machine, it)| it.reachability = reachability(machine));
        let known_number = self.presence.match_number;
        self.take_pending_starts();
        self.announce_presence();
        let started = self.may_host_from.is_none_or(|time| now >= time).then(|| self.act_as_host(now)).flatten();
        self.send_state();
        if let Some(start) = started {
            self.enter(start);
            self.machines().into_iter().for_each(|machine| self.send_match(machine));
        }
        self.latest_match.as_ref().filter(|start| start.number > known_number)
    }

    /// The messages that are waiting to be sent, each with its receiver.
    pub fn drain_messages(&mut self) -> impl Iterator<Item = (Machine, LobbyMessage)> {
        self.outbox.drain(..)
    }

    /// This machine, and the others that are in the room.
    pub(super) fn everyone(&self) -> Vec<(Machine, &Presence)> {
        [(self.me, &self.presence)].into_iter().chain(self.others()).collect()
    }

    /// Whether `machine` is ready for the same match that this one is waiting for.
    pub(super) fn is_ready(&self, machine: Machine) -> bool {
        let is_ready = |presence: &Presence| presence.is_ready && presence.match_number == self.presence.match_number;
        self.everyone().into_iter().any(|(it, presence)| it == machine && is_ready(presence))
    }

    /// Keeps `state`, and sends it to all. Guests pass it on too, so that it reaches those who cannot hear the host.
    pub(super) fn publish(&mut self, state: LobbyState) {
        self.state = Some(state);
        self.neighbours.values_mut().for_each(|neighbour| neighbour.is_owed_state = true);
    }

    fn machines(&self) -> Vec<Machine> {
        self.neighbours.keys().copied().collect()
    }

    /// Goes into the newest match that a trusted machine has sent, if it is newer than ours.
    fn take_pending_starts(&mut self) {
        let Some(state) = &self.state else { return };
        let trusted = self.neighbours.iter_mut().filter(|(machine, _)| state.trusts(**machine));
        let newest = trusted.filter_map(|(_, it)| it.pending_start.take()).max_by_key(|start| start.number);
        if let Some(start) = newest.filter(|start| start.number > self.presence.match_number) {
            self.enter(start);
        }
    }

    fn enter(&mut self, start: MatchStart) {
        (self.presence.match_number, self.presence.is_ready) = (start.number, false);
        (self.latest_match, self.scored_cup) = (Some(start), None);
    }

    fn announce_presence(&mut self) {
        self.presence.hears = self.others().map(|(machine, _)| machine).collect();
        if self.presence != self.announced {
            self.announced = self.presence.clone();
            self.outbox.extend(self.neighbours.keys().map(|&to| (to, LobbyMessage::Presence(self.presence.clone()))));
        }
    }

    fn send_state(&mut self) {
        for (&to, neighbour) in &mut self.neighbours {
            if let Some(state) = self.state.as_ref().filter(|_| std::mem::take(&mut neighbour.is_owed_state)) {
                self.outbox.push((to, LobbyMessage::State(state.clone().into())));
            }
        }
    }

    /// Sends the latest match to a machine that does not have it yet.
    fn send_match(&mut self, to: Machine) {
        if let (Some(start), Some(neighbour)) = (&self.latest_match, self.neighbours.get_mut(&to))
            && neighbour.match_number < start.number
        {
            neighbour.match_number = start.number;
            self.outbox.push((to, LobbyMessage::Start(start.clone().into())));
        }
    }
}

/// `players`, each with a clean name and an id of their own.
fn tidied(players: &[PlayerProfile]) -> Vec<PlayerProfile> {
    let mut tidy: Vec<PlayerProfile> = Vec::new();
    for player in players {
        let mut id = player.id;
        while tidy.iter().any(|earlier| earlier.id == id) {
            id = id.wrapping_add(1);
        }
        tidy.push(PlayerProfile { id, name: clean_name(&player.name), ..*player });
    }
    tidy
}
