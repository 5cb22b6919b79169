//! The people at this machine as the couch players of an online room.

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::Show;
use crate::game::controls::{LocalPlayer, Party};
use crate::game::saved::Settings;
use crate::lobby::PlayerProfile;
use crate::netplay::OnlineMatch;
use crate::sim::Seat;

impl LocalPlayer {
    /// Their [`PlayerProfile::id`] in a room.
    pub fn room_id(&self) -> u32 {
        xxh3_64(self.key.as_bytes()) as u32
    }
}

/// What a room is told of `party`. The first player has the name in the settings, unless they have chosen their own.
pub fn profiles(party: &Party, settings: &Settings) -> Vec<PlayerProfile> {
    let profile = |(place, player): (usize, &LocalPlayer)| {
        let name = if place == 0 && player.name.is_empty() { &settings.name } else { &player.name };
        PlayerProfile { id: player.room_id(), name: name.clone(), bunny: Some(player.bunny), help: player.help }
    };
    party.iter().enumerate().map(profile).collect()
}

/// Tells the room who is here and what they have chosen, and the party which bunnies the others have.
pub(super) fn share_party(mut show: NonSendMut<Show>, mut party: ResMut<Party>, settings: Res<Settings>) {
    let Show::Online(online) = &mut *show else { return party.give_way(Vec::new(), |_| None) };
    let lobby = &mut online.peer.lobby;
    let taken = lobby.remote_people().map(|person| person.bunny).collect();
    party.give_way(taken, |player| lobby.local_person(player.room_id()).map(|person| person.bunny));
    // The room server knows a machine as a player or as a spectator, so it stays the one that it came as.
    if lobby.has_players() && !party.is_empty() {
        lobby.set_players(&profiles(&party, &settings));
    }
}

/// Who of `party` has which seat of `current`. The seats of people who are gone go to those without one, so that a game
/// which is started again with other devices can still play them. A phone that comes in mid-match waits for the next.
pub(super) fn seating(current: &OnlineMatch, party: &Party) -> Vec<(Seat, LocalPlayer)> {
    let seats = current.local_seats();
    let owns = |player: &LocalPlayer, seat: Seat| current.start.people[seat.index()].player == player.room_id();
    let mut unseated =
        party.iter().filter(|player| !player.device.is_phone() && !seats.iter().any(|seat| owns(player, seat)));
    let mut player_of = |seat| party.iter().find(|player| owns(player, seat)).or_else(|| unseated.next());
    seats.iter().filter_map(|seat| Some((seat, player_of(seat)?.clone()))).collect()
}
