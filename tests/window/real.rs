//! The shipped program in real windows, played with real key presses.

use std::path::Path;

use warren::replay::Replay;
use warren::sim::{Event, Input, Seat};
use warren::storage::read_replay;

use crate::support::desktop::{Desktop, wait_for, warren};
use crate::support::{isolated, succeed};

/// Whether a person in `seat` has walked, and dropped a bomb.
fn has_played(replay: &Replay, seat: Seat) -> bool {
    let (mut has_walked, mut has_bombed) = (false, false);
    let played = replay.play(|state, events| {
        if !state[seat].input.contains(Input::AUTOPILOT) {
            has_walked |= state[seat].is_walking();
            has_bombed |= events.iter().any(|it| matches!(it, Event::BombPlaced { player, .. } if *player == seat));
        }
        Ok::<_, warren::replay::ReplayError>(())
    });
    played.is_ok() && has_walked && has_bombed
}

fn play_until_recorded(desktop: &Desktop, keys: &str, path: &Path, seat: usize) {
    wait_for("the keys to show in the recording", || {
        desktop.press(keys);
        read_replay(path).is_ok_and(|replay| has_played(&replay, Seat::new(seat)))
    });
}

#[test]
fn two_windows_play_a_round_online_and_record_the_same_match() {
    isolated(|| {
        let desktops = [Desktop::new(), Desktop::new()];
        let [host, guest] = &desktops;
        // With lives to spare, both people get to play however slow the machine is. The closing walls end the round.
        let rules = "--rule wins=1 --rule lives=9 --rule round_ticks=1500 --rule wall_every=1";
        let call = format!("host --bind 127.0.0.1:0 --seed 7 --bots hard {rules}");
        let mut hosting = host.start(&call.split(' ').collect::<Vec<_>>());
        let _joining = guest.start(&["join", &hosting.first_line()]);
        desktops.iter().for_each(|desktop| desktop.reach("Warren: Lobby"));
        guest.photograph("lobby");
        desktops.iter().for_each(|desktop| desktop.press("Return"));

        let files = desktops.each_ref().map(|desktop| {
            desktop.reach("Warren: Match");
            desktop.recordings().remove(0)
        });
        std::thread::scope(|scope| {
            for (seat, (desktop, file)) in desktops.iter().zip(&files).enumerate() {
                scope.spawn(move || play_until_recorded(desktop, "Right Down Left Up space", file, seat));
            }
        });
        host.photograph("online-host");
        guest.photograph("online-guest");
        wait_for("the round to be won", || files.iter().all(|file| read_replay(file).is_ok_and(|it| it.complete)));
        desktops.iter().for_each(|desktop| desktop.reach("Warren: Results"));
        guest.photograph("online-results");

        succeed(warren().args(["replay", "verify"]).args(&files));
        succeed(warren().args(["replay", "diff"]).args(&files));
        let [ours, theirs] = files.map(|file| read_replay(&file).unwrap());
        assert_eq!((ours.first_difference(&theirs), ours.ticks()), (None, theirs.ticks()));
        assert!(ours.inputs.iter().all(|inputs| inputs[Seat::new(2)].contains(Input::AUTOPILOT)));

        // A second match needs no restart. Each window is asked until it answers, since the results wait for the keys to rest.
        wait_for("a rematch", || {
            desktops.iter().filter(|desktop| desktop.is_at("Warren: Results")).for_each(|it| it.press("Return"));
            std::thread::sleep(std::time::Duration::from_secs(2));
            desktops.iter().all(|desktop| desktop.recordings().len() == 2)
        });
    });
}

#[test]
fn a_remapped_key_survives_a_restart_and_plays_from_the_title_to_the_results() {
    isolated(|| {
        let desktop = Desktop::new();
        let mut first = desktop.start(&[]);
        desktop.reach("Warren");
        desktop.photograph("title");
        desktop.press("Down Down Down Right Return Return Up Up Up Return b Escape Escape");
        wait_for("the new key to be saved", || {
            std::fs::read_to_string(desktop.file("settings.toml")).unwrap().contains(r#"bomb = "KeyB""#)
        });
        desktop.press("Down Return");
        wait_for("Quit to end the game", || first.0.try_wait().unwrap().inspect(|it| assert!(it.success())).is_some());

        let _second = desktop.start(&[]);
        desktop.reach("Warren");
        // One bot, and one round to win.
        desktop.press("Return Return Down Down Down Left Left Down Down Down Return Down Down Down Left Left Escape");
        desktop.press("Down Down Return");
        desktop.reach("Warren: Match");
        // A bomb that is not run from loses the round.
        wait_for("the results", || {
            desktop.press("b");
            desktop.is_at("Warren: Results") || read_replay(&desktop.recordings()[0]).is_ok_and(|it| it.complete)
        });
        desktop.reach("Warren: Results");
        desktop.photograph("results");

        let replay = read_replay(&desktop.recordings()[0]).unwrap();
        assert_eq!((replay.setup.seats.len(), replay.setup.rules.wins), (2, 1));
        assert!(replay.complete && replay.verify().unwrap().is_over());
        assert!(replay.inputs.iter().any(|inputs| inputs[Seat::new(0)] == Input::BOMB));
    });
}

#[test]
fn keys_show_the_letters_of_the_systems_layout_before_any_is_pressed() {
    isolated(|| {
        let desktop = Desktop::new();
        let _game = desktop.start(&[]);
        desktop.reach("Warren");
        desktop.press("Down Down Return");
        desktop.reach("Warren: Help");
        let qwerty = desktop.photograph("keys-qwerty");
        succeed(desktop.tool("setxkbmap").args(["us", "-variant", "dvorak"]));
        wait_for("other letters", || desktop.photograph("keys-dvorak") != qwerty);
        let untouched = desktop.photograph("keys-dvorak");
        // The places of Q, W and S, which the help ignores. Typing there would correct any wrong letter.
        desktop.press("24 25 39");
        assert_eq!(desktop.photograph("keys-dvorak-pressed"), untouched);
    });
}

#[test]
fn what_is_wrong_is_said_in_a_sentence_when_no_window_can_open() {
    isolated(|| {
        let cases: [(&[&str], _, _); 4] = [
            (&[], 1, "cannot open a window"),
            (&["play", "--map", "missing.txt"], 1, "missing.txt"),
            (
                &["play", "--mode", "chase", "--local", "5", "--bots", "easy,easy,easy,easy"],
                2,
                "chase is for 2 to 8 players",
            ),
            (&["replay", "watch", "Cargo.toml"], 1, "not a Warren replay"),
        ];
        for (arguments, status, words) in cases {
            let output = warren().args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(status) && said.contains(words) && said.lines().count() == 1,
                "{said}"
            );
        }
    });
}
