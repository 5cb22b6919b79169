//! Seeded damage to real packets of every kind. `WARREN_FUZZ=1000` runs more seeds than the usual slice.

use warren::lobby::{LobbyMessage, MatchStart};
use warren::netplay::{InputPacket, LogChunk, Message};
use warren::rollback::LogPrefix;
use warren::sim::{Dice, MatchOptions, Seed};
use warren::transport::{Channel, Machine, Outgoing};

use crate::room::{HOST, Room};

const SLICE: u64 = 12;
const SPECTATOR: u64 = 3;
/// A few times what the peers of these matches need anyway.
const MAX_BYTES_IN_USE: u64 = 16 << 20;

fn playing() -> Room {
    let mut room = Room::open(MatchOptions::default());
    room.join(1, &["Bo"]);
    room.join(SPECTATOR, &[]);
    room.start();
    room
}

fn damage(dice: &mut Dice, mut bytes: Vec<u8>) -> Vec<u8> {
    for _ in 0..=dice.below(2) {
        let at = dice.below(bytes.len() as u32) as usize;
        match dice.below(5) {
            0 => bytes.truncate(at),
            1 => _ = bytes.splice(at..at, [0xff, 0xff, 0xff, 0xff, 0x0f]),
            // A digit for a digit leaves a setup readable, but wrong.
            2 => bytes[at..]
                .iter_mut()
                .filter(|it| it.is_ascii_digit())
                .take(2)
                .for_each(|it| *it = b'0' + dice.below(10) as u8),
            _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << dice.below(8)),
        }
    }
    bytes
}

#[test]
fn damaged_packets_cause_no_panic_and_no_large_allocation() {
    for seed in 0..std::env::var("WARREN_FUZZ").map_or(SLICE, |count| count.parse().unwrap()) {
        let mut dice = Seed::from(seed).dice();
        let mut damaged = 0;
        let mut meddle = |_, packet: Outgoing| {
            let copies = if packet.channel == Channel::Reliable { 4 } else { dice.chance(10).into() };
            damaged += copies;
            let copies = (0..copies).map(|_| Outgoing { bytes: damage(&mut dice, packet.bytes.clone()), ..packet });
            copies.chain([packet.clone()]).collect()
        };
        let memory = allocation_counter::measure(|| {
            let mut room = Room::open(MatchOptions::default());
            for (machine, players) in [(1, &["Bo"][..]), (2, &["Cy", "Di"]), (SPECTATOR, &[]), (1, &["Bo"])] {
                room.join(machine, players);
                room.peers.values_mut().for_each(|peer| peer.lobby.set_ready(machine != 1));
                room.run_meddling(4, &mut meddle);
            }
        });
        assert!(damaged > 300 && memory.bytes_max < MAX_BYTES_IN_USE, "seed {seed}: {damaged} packets, {memory:?}");
    }
}

#[test]
fn frames_that_make_no_sense_are_ignored() {
    let mut room = playing();
    room.run_meddling(3, |_, packet| {
        let Some(Message::Update { inputs: Some(real), .. }) = Message::from_bytes(&packet.bytes) else {
            return vec![packet];
        };
        let wrong = [
            InputPacket { first: u32::MAX, ..real.clone() },
            InputPacket { first: real.first + 100, ..real.clone() },
            InputPacket { received: u32::MAX, ..real.clone() },
            InputPacket { count: u8::MAX, ..real.clone() },
            InputPacket { changes: vec![0xff; 50_000], ..real.clone() },
            InputPacket { changes: vec![], ..real },
        ];
        let forge =
            |frames| Outgoing { bytes: Message::Update { inputs: Some(frames), heartbeat: None }.to_bytes(), ..packet };
        wrong.into_iter().map(forge).chain([packet.clone()]).collect()
    });
    let statistics = room.peers[&HOST].statistics().unwrap();
    assert!(statistics.tick > 180 && statistics.sessions == 1 && statistics.stalls == 0, "{statistics:?}");
}

#[test]
fn a_spectator_can_change_neither_the_match_nor_its_log() {
    let mut room = playing();
    let start = room.game(HOST).start.clone();
    let chunk = LogChunk { match_id: start.id, after: LogPrefix::default(), ticks: 1, changes: vec![0, 0b0100_0000] };
    for message in [Message::Log(chunk), Message::Lobby(LobbyMessage::Start(MatchStart { number: 2, ..start }.into()))]
    {
        let packet = Outgoing { to: Machine(HOST), channel: Channel::Reliable, bytes: message.to_bytes() };
        room.network.send(room.now, Machine(SPECTATOR), packet);
    }
    room.run(2);
    assert!(room.game(HOST).start.number == 1 && room.tick(HOST) > 120);
    assert_eq!(room.peers[&HOST].statistics().unwrap().sessions, 1);
}

#[test]
fn a_setup_that_cannot_be_played_is_no_message() {
    let sound = playing().game(HOST).start.clone();
    let is_read = |change: fn(&mut MatchStart)| {
        let mut start = sound.clone();
        change(&mut start);
        Message::from_bytes(&Message::Lobby(LobbyMessage::Start(start.into())).to_bytes()).is_some()
    };
    assert!(is_read(|_| {}));
    assert!(!is_read(|it| it.setup.stages.clear()));
    assert!(!is_read(|it| it.setup.rules.speed = u16::MAX));
    assert!(!is_read(|it| it.setup.seats[0].name = "\u{1b}[2J".into()));
    assert!(!is_read(|it| it.people = vec![it.people[0]; 9]));
}
