//! The lobby as a screen shows it.

use super::{Lobby, StartObstacle};
use crate::cup::{CupOptions, CupTable};
use crate::sim::{Breed, Level, MatchOptions, Seat, SeatSetup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbyView {
    pub is_host: bool,
    /// Whether this machine's players are ready, even before the host has seated them. None for a spectator.
    pub is_ready: Option<bool>,
    /// What the host asked for. Its `seats` list only the bots.
    pub options: MatchOptions,
    /// The cup that the host asked for, if any.
    pub cup_options: Option<CupOptions>,
    /// The table of the room's cup.
    pub cup: Option<CupTable>,
    /// The people and then the bots, with their teams even if a cup's next match has none.
    pub line_up: Vec<SeatSetup>,
    /// The match as it would be played now, with the people in their seats.
    pub seated: MatchOptions,
    pub seats: Vec<LobbySeat>,
    pub spectators: usize,
    pub obstacle: Option<StartObstacle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbySeat {
    /// The name as typed, so it may be blank or the same as another. [`LobbyView::names`] has the ones to show.
    pub name: String,
    pub bunny: Breed,
    pub bot: Option<Level>,
    pub team: Option<u8>,
    /// The round trip from this machine.
    pub ping_ms: Option<u32>,
    pub ready: bool,
    pub is_local: bool,
}

impl Lobby {
    /// None until this machine is in the room, and has the host's copy of the state.
    pub fn view(&self) -> Option<LobbyView> {
        let state = self.state.as_ref().filter(|_| self.is_running)?;
        let latest = self.latest_match.as_ref();
        let (line_up, next_cup) = (state.line_up(latest), self.next_cup());
        let seated = next_cup.as_ref().map_or_else(|| state.seated(latest), |cup| cup.next_match(&line_up).options);
        let seat = |(index, seat): (usize, &SeatSetup)| {
            let machine = state.people.get(index).map(|person| person.id.machine);
            let round_trip = machine.and_then(|machine| self.neighbours.get(&machine)?.reachability.round_trip);
            LobbySeat {
                name: seat.name.clone(),
                bunny: Breed::of(Seat::new(index), seated.seats.iter().map(|it| it.bunny)),
                bot: seat.bot,
                team: seat.team,
                ping_ms: round_trip.map(|time| time.as_millis() as u32),
                ready: machine.is_none_or(|machine| self.is_ready(machine)),
                is_local: machine == Some(self.me),
            }
        };
        Some(LobbyView {
            is_host: state.host == self.me,
            is_ready: self.has_players().then_some(self.presence.is_ready),
            options: state.options.clone(),
            cup_options: state.cup.clone(),
            cup: self.cup().map(|cup| cup.table(&line_up)),
            line_up: next_cup.as_ref().map_or_else(|| line_up.seats.clone(), |cup| cup.seats_of(&line_up)),
            seats: seated.seats.iter().enumerate().map(seat).collect(),
            seated,
            spectators: self.everyone().iter().filter(|(_, presence)| presence.players.is_empty()).count(),
            obstacle: state.match_start(0, latest, next_cup).err(),
        })
    }
}
