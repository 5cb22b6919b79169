//! The worked example of `docs/protocol.md`. With `--nocapture`, it prints the times that are given there.

use std::collections::BTreeMap;

use warren::lobby::PlayerProfile;
use warren::netplay::{PeerState, SessionPlan};
use warren::sim::MatchOptions;

use crate::room::{HOST, Room};

fn describe(state: PeerState) -> String {
    let plan = |plan: SessionPlan| format!("epoch {} for {:?}", plan.epoch, plan.members.iter().collect::<Vec<_>>());
    match state {
        PeerState::Playing(playing) => format!("plays {}", plan(playing)),
        PeerState::Negotiating(None) => "negotiates".into(),
        PeerState::Negotiating(Some(proposed)) => format!("proposes {}", plan(proposed)),
        PeerState::Following { is_ready: false } => "follows".into(),
        PeerState::Following { is_ready: true } => "is ready".into(),
    }
}

/// The states that each machine goes through in the next `seconds`, starting with the one that it is in.
fn watch(room: &mut Room, seconds: u32) -> BTreeMap<u64, Vec<String>> {
    let (began, mut seen) = (room.now, BTreeMap::<_, Vec<_>>::new());
    for _ in 0..60 * seconds {
        room.step(|_, packet| vec![packet]);
        for (&machine, current) in
            room.peers.iter().filter_map(|(machine, peer)| Some((machine, peer.current.as_ref()?)))
        {
            let (states, report) = (seen.entry(machine).or_default(), current.report());
            let state = describe(report.state);
            if states.last() != Some(&state) {
                println!("{:.2?}: machine {machine} {state}, with {} ticks", room.now - began, report.log.ticks);
                states.push(state);
            }
        }
    }
    seen
}

#[test]
fn a_drop_and_a_return_go_as_the_manual_says() {
    let mut room = Room::open(MatchOptions::default());
    room.join(1, &["Bo"]);
    room.join(2, &["Cy"]);
    room.start();
    room.run(10);

    room.kill(2);
    let drop = watch(&mut room, 10);
    room.connect(2, vec![PlayerProfile::named("Cy")], None);
    let comeback = watch(&mut room, 3);

    for stayer in [HOST, 1] {
        let (pair, all) = ("epoch 2 for [0, 1]", "epoch 3 for [0, 1, 2]");
        let change =
            |old, new| [format!("plays {old}"), "negotiates".into(), format!("proposes {new}"), format!("plays {new}")];
        assert_eq!(drop[&stayer], change("epoch 1 for [0, 1, 2]", pair));
        assert_eq!(comeback[&stayer], change(pair, all));
    }
    assert_eq!(comeback[&2], ["follows", "is ready", "negotiates", "plays epoch 3 for [0, 1, 2]"]);
}
