//! The paths that these had in 0.1.0, whose manual names them.

pub use crate::online::Peer;
pub use crate::rollback::{Driver, TICK};

// TEMPORARY: all below, until the screens use `online` and `lobby`.
pub use temporary::*;
mod temporary {
    pub use crate::lobby::{LobbySeat, RoomOptions as Charter};
    pub use crate::online::Online;
    use crate::online::{self, PeerOptions, RoomRequest};
    use crate::sim::{MatchOptions, Seat, Seats};
    use crate::transport::signalling::{LinkError, RoomLink, ServerAddress};

    pub struct LobbyView {
        pub is_host: bool,
        pub options: MatchOptions,
        pub seats: Vec<LobbySeat>,
        pub spectators: usize,
        pub obstacle: Option<String>,
    }
    pub struct OldLink(RoomLink);
    impl std::str::FromStr for OldLink {
        type Err = String;
        fn from_str(text: &str) -> Result<Self, String> {
            Ok(Self(text.parse()?))
        }
    }
    impl From<LinkError> for String {
        fn from(error: LinkError) -> Self {
            error.to_string()
        }
    }
    #[expect(clippy::large_enum_variant)]
    pub enum Entry {
        Host(Hosting),
        Join(OldLink),
    }
    #[derive(Default)]
    pub struct Hosting {
        pub charter: Charter,
        pub server: Option<ServerAddress>,
        pub unused: (),
    }
    pub struct OnlineOptions {
        pub entry: Entry,
        pub players: Vec<String>,
        pub record: crate::storage::Record,
        pub delay: Option<usize>,
    }
    impl Online {
        pub fn open(OnlineOptions { entry, players, .. }: OnlineOptions) -> Result<Self, String> {
            let request = match entry {
                Entry::Host(it) => {
                    RoomRequest::Host(online::Hosting { room: it.charter, server: it.server, ..Default::default() })
                }
                Entry::Join(link) => RoomRequest::Join(link.0),
            };
            let players = players.iter().map(|name| crate::lobby::PlayerProfile::named(name)).collect();
            Self::enter(request, PeerOptions { players, ..Default::default() }).map_err(|it| it.to_string())
        }
        pub fn status(&self) -> Option<String> {
            self.wait_reason().map(|it| it.to_string())
        }
        pub fn lobby(&self) -> Option<LobbyView> {
            let crate::lobby::LobbyView { is_host, options, seats, spectators, obstacle, .. } =
                self.peer.lobby.view()?;
            Some(LobbyView { is_host, options, seats, spectators, obstacle: obstacle.map(|it| it.to_string()) })
        }
        pub fn set_ready(&mut self, is_ready: bool) {
            self.peer.lobby.set_ready(is_ready);
        }
        pub fn set_options(&mut self, options: MatchOptions) {
            self.peer.lobby.edit(|state| state.options = options);
        }
        pub fn set_team(&mut self, seat: Seat, team: Option<u8>) {
            self.peer.lobby.edit(|state| state.set_team(seat, team));
        }
        pub fn driver(&self) -> Option<&super::Driver> {
            self.peer.current.as_ref().map(|it| &it.driver)
        }
        pub fn driver_mut(&mut self) -> Option<&mut super::Driver> {
            self.peer.current.as_mut().map(|it| &mut it.driver)
        }
        pub fn local_seats(&self) -> Seats {
            self.peer.current.as_ref().map_or(Seats::NONE, |it| it.local_seats())
        }
    }
}
