//! Two windows in one room.

use std::time::Duration;

use bevy::prelude::KeyCode::{Enter, Escape};
use bevy::prelude::*;
use warren::game::{Screen, Start};
use warren::lobby::PlayerProfile;
use warren::online::{Online, PeerOptions, RoomRequest};

use crate::support::desktop::wait_for;
use crate::support::{Rig, isolated};

/// Runs both windows at about the pace of the real network between them.
#[track_caller]
fn run_until(rigs: &mut [Rig; 2], what: &str, is_done: impl Fn(&Rig) -> bool) {
    wait_for(what, || {
        rigs.iter_mut().for_each(|rig| rig.frames(2));
        rigs.iter().all(&is_done)
    });
}

#[test]
fn a_guest_is_asked_before_leaving_and_the_host_is_told() {
    isolated(|| {
        let mut host = Rig::title();
        host.host();
        let link = host.words().into_iter().find(|words| words.starts_with("ws://")).unwrap().parse().unwrap();
        let options = PeerOptions { players: vec![PlayerProfile::named("Clover")], ..default() };
        let guest = Rig::new(Start::Online(Box::new(Online::enter(RoomRequest::Join(link), options).unwrap())));
        let mut rigs = [host, guest];
        rigs.iter_mut().for_each(|rig| rig.set_frame_time(Duration::from_millis(40)));
        run_until(&mut rigs, "two names of their own", |rig| rig.says("Clover 2") && rig.says(" ms"));
        rigs.iter_mut().for_each(|rig| rig.tap(&[Enter]));
        run_until(&mut rigs, "the match", |rig| rig.screen() == Screen::Match && rig.state().tick > 60);

        let [mut host, mut guest] = rigs;
        guest.tap(&[Escape]);
        guest.click(&["Leave"]);
        guest.assert_says("The others go on without you.");
        assert!(guest.show().is_online());
        guest.click(&["Yes, leave"]);
        wait_for("a notice", || {
            host.frames(2);
            host.says("a bot")
        });
    });
}
