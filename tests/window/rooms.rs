//! Two windows in one room.

use std::time::Duration;

use bevy::prelude::KeyCode::{ArrowLeft, Enter, Escape, KeyD, KeyE, KeyS, KeyW};
use bevy::prelude::*;
use warren::game::{Screen, Start};
use warren::lobby::PlayerProfile;
use warren::online::{Online, PeerOptions, RoomRequest};
use warren::sim::{Breed, Help, Phase};
use warren::storage::Folder;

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

/// A host, and a guest who came by a link with this `name`.
fn room_with_guest(name: &str) -> [Rig; 2] {
    let mut host = Rig::title();
    host.host();
    let link = host.words().into_iter().find(|words| words.starts_with("ws://")).unwrap().parse().unwrap();
    let options = PeerOptions { players: vec![PlayerProfile::named(name)], ..default() };
    let guest = Rig::new(Start::Online(Box::new(Online::enter(RoomRequest::Join(link), options).unwrap())));
    let mut rigs = [host, guest];
    rigs.iter_mut().for_each(|rig| rig.set_frame_time(Duration::from_millis(40)));
    rigs
}

#[test]
fn in_a_lobby_people_pick_a_bunny_a_name_and_help_and_others_join_on_the_same_sofa() {
    isolated(|| {
        let mut rigs = room_with_guest("Bo");
        run_until(&mut rigs, "both seats", |rig| rig.says(" ms"));
        let guest = &mut rigs[1];
        guest.click(&["You"]);
        assert_eq!(guest.screen(), Screen::Gather);
        guest.click(&["That's everyone!", "Who is playing?"]);
        // To the left of the guest's Pepper is the host's Clover, and then Plum.
        guest.tap(&[ArrowLeft, KeyE, KeyS, KeyE]);
        guest.type_text("Cy");
        guest.tap(&[Enter, KeyW, KeyD, Escape]);
        let seats = |rig: &Rig| {
            let seats = rig.show().lobby().unwrap().seated.seats;
            seats.into_iter().map(|seat| (seat.name, seat.bunny, seat.help)).collect::<Vec<_>>()
        };
        let chosen =
            [("", Breed::Clover, Help::None), ("Bo", Breed::Plum, Help::None), ("Cy", Breed::Pepper, Help::Little)]
                .map(|(name, bunny, help)| (name.to_owned(), Some(bunny), help));
        run_until(&mut rigs, "three seats", |rig| rig.screen() == Screen::Lobby && seats(rig) == chosen);

        rigs.iter_mut().for_each(|rig| rig.click(&["Ready!"]));
        run_until(&mut rigs, "play", |rig| rig.screen() == Screen::Match && rig.state().phase.get() == Phase::Running);
        rigs[1].tap(&[KeyE]);
        run_until(&mut rigs, "the latecomer's bomb", |rig| [0, 1, 2].map(|seat| rig.bombs_of(seat)) == [0, 0, 1]);
    });
}

#[test]
fn a_menu_that_is_open_over_an_online_match_gives_way_to_the_results() {
    isolated(|| {
        let choices = "[modes.battle]\nrules = { wins = 1, countdown = 0, round_ticks = 120, wall_every = 1 }";
        Folder::Settings.write("choices.toml", choices.as_bytes()).unwrap();
        let mut rigs = room_with_guest("Bo");
        run_until(&mut rigs, "both seats", |rig| rig.says(" ms"));
        rigs.iter_mut().for_each(|rig| rig.click(&["Ready!"]));
        run_until(&mut rigs, "the match", |rig| rig.screen() == Screen::Match);
        rigs[1].tap(&[Escape]);
        assert_eq!(rigs[1].screen(), Screen::Pause);
        run_until(&mut rigs, "the results", |rig| rig.screen() == Screen::Results);
    });
}

#[test]
fn a_guest_is_asked_before_leaving_and_the_host_is_told() {
    isolated(|| {
        let mut rigs = room_with_guest("Clover");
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
