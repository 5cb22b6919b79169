//! Who is in which room, and who may come in. A room lasts as long as someone has a [`Registration`] in it.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::mpsc::Sender;

use super::Limits;
use super::addresses::ClientAddress;
use super::guesses::GuessLimiter;
use crate::transport::Machine;
use crate::transport::signalling::{
    Hello, MAX_MEMBERS, MAX_PLAYERS, MAX_SPECTATORS, Member, RoomCode, RoomIntent, ServerMessage, ServerRefusal,
    Signal, remember,
};

/// Proof that a connection was let into a room. It keeps the room open until it is [released](Rooms::release).
pub struct Registration {
    pub machine: Machine,
    code: RoomCode,
    client_id: u64,
}

struct Occupant {
    member: Member,
    client_id: u64,
    /// The queue of messages to its game. Dropping it closes that game's connection.
    outbox: Option<Sender<ServerMessage>>,
}

struct Room {
    /// The `game_version` that all its machines must have.
    game: String,
    occupants: Vec<Occupant>,
    registrations: usize,
    /// The players who have been here, ordered by when each last came or went.
    known: Vec<Machine>,
}

impl Room {
    fn knows(&self, machine: Machine) -> bool {
        self.known.contains(&machine) || self.occupants.iter().any(|it| it.member.machine == machine)
    }

    /// Whether `member` may come in. A player whom the room knows may go over [`MAX_PLAYERS`], to get a seat back.
    fn check(&self, member: Member, hello: &Hello) -> Result<(), ServerRefusal> {
        let is_known = self.knows(member.machine);
        let others = self.occupants.iter().filter(|it| it.member.machine != member.machine);
        let same_role = others.filter(|it| it.member.is_spectator == member.is_spectator).count();
        let most_players = if is_known { MAX_MEMBERS - MAX_SPECTATORS } else { MAX_PLAYERS };
        match member.is_spectator {
            _ if hello.intent == RoomIntent::Create && !is_known => Err(ServerRefusal::CodeTaken),
            _ if hello.game != self.game => Err(ServerRefusal::OtherGame(self.game.clone())),
            true if same_role >= MAX_SPECTATORS => Err(ServerRefusal::TooManySpectators),
            false if same_role >= most_players => Err(ServerRefusal::RoomFull),
            _ => Ok(()),
        }
    }

    fn announce(&mut self, message: &ServerMessage) {
        for occupant in &mut self.occupants {
            // A game whose queue is full would miss this, so disconnect it. It reconnects and gets a fresh list.
            occupant.outbox.take_if(|outbox| outbox.try_send(message.clone()).is_err());
        }
    }
}

pub struct Rooms {
    limits: Limits,
    rooms: HashMap<RoomCode, Room>,
    guesses: GuessLimiter,
    last_client_id: u64,
}

impl Rooms {
    pub fn new(limits: Limits) -> Self {
        Self { limits, rooms: HashMap::new(), guesses: GuessLimiter::new(limits.guesses), last_client_id: 0 }
    }

    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    /// Lets a game into the room `code`, which is opened if need be. Returns the others who are there.
    pub fn enter(
        &mut self,
        code: RoomCode,
        hello: Hello,
        address: Option<ClientAddress>,
        outbox: Sender<ServerMessage>,
        now: Duration,
    ) -> Result<(Registration, Vec<Member>), ServerRefusal> {
        let machine = hello.secret.machine(&code);
        let member = Member { machine, run: hello.run, is_spectator: hello.is_spectator };
        let room = self.rooms.get(&code);
        if let Some(address) = address.filter(|_| !room.is_some_and(|room| room.knows(machine)))
            && !self.guesses.allows(address, room.is_some(), now)
        {
            return Err(ServerRefusal::TooManyGuesses);
        }
        match self.rooms.get(&code) {
            Some(room) => room.check(member, &hello)?,
            None if hello.intent == RoomIntent::Join => return Err(ServerRefusal::NoSuchRoom),
            None if self.rooms.len() >= self.limits.rooms => return Err(ServerRefusal::ServerFull),
            None => {}
        }
        let room = self.rooms.entry(code.clone()).or_insert_with(|| {
            let known = if let RoomIntent::Return(players) = hello.intent { players } else { Vec::new() };
            Room { game: hello.game, occupants: Vec::new(), registrations: 0, known }
        });
        for earlier in room.occupants.extract_if(.., |it| it.member.machine == machine) {
            _ = earlier.outbox.map(|outbox| outbox.try_send(ServerMessage::Refused(ServerRefusal::Replaced)));
        }
        remember(&mut room.known, member);
        room.announce(&ServerMessage::Joined(member));
        let others = room.occupants.iter().map(|it| it.member).collect();
        self.last_client_id += 1;
        room.registrations += 1;
        room.occupants.push(Occupant { member, client_id: self.last_client_id, outbox: Some(outbox) });
        Ok((Registration { machine, code, client_id: self.last_client_id }, others))
    }

    /// Takes a game out of its room, and tells the others. Returns whether that emptied the room.
    pub fn leave(&mut self, registration: &Registration) -> bool {
        let Some(room) = self.rooms.get_mut(&registration.code) else { return false };
        let Some(index) = room.occupants.iter().position(|it| it.client_id == registration.client_id) else {
            return false;
        };
        let member = room.occupants.remove(index).member;
        remember(&mut room.known, member);
        room.announce(&ServerMessage::Left(member.machine));
        room.occupants.is_empty()
    }

    /// Ends the registration of a game that has left. The room is closed when its last one ends.
    pub fn release(&mut self, registration: Registration) {
        match self.rooms.get_mut(&registration.code) {
            Some(room) if room.registrations > 1 => room.registrations -= 1,
            _ => _ = self.rooms.remove(&registration.code),
        }
    }

    /// Passes a signal on within the sender's room. A call whose signals are lost is made again.
    pub fn signal(&self, from: &Registration, to: Member, call: u32, signal: Signal) {
        if let Some(Room { occupants, .. }) = self.rooms.get(&from.code)
            && occupants.iter().any(|it| it.client_id == from.client_id && it.member.pairs_with(to))
            && let Some(outbox) = occupants.iter().find(|it| it.member == to).and_then(|it| it.outbox.as_ref())
            // Some of the queue is kept free for `announce`, so that a flood of signals cannot get anyone disconnected.
            && outbox.capacity() > MAX_MEMBERS
        {
            _ = outbox.try_send(ServerMessage::Signal { from: from.machine, call, signal });
        }
    }
}
