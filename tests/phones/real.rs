//! The shipped program in a real window, with two Chromiums for phones.

use std::path::Path;
use std::process::Command;

use warren::replay::{Replay, ReplayError};
use warren::sim::{Breed, Event, Input, Seat};
use warren::storage::read_replay;

use crate::handset::{Handset, SIDEWAYS, UPRIGHT};
use crate::home::at_home;
use crate::sofa::prepare_battle;
use crate::support::desktop::{Desktop, photograph_path, warren};
use crate::support::succeed;
use crate::wait_until;

/// What the person in a seat has done, leaving out the ticks on which a bot covered.
#[derive(Debug, Default)]
struct Moves {
    /// The directions that were held while the bunny walked.
    walked: Input,
    has_bombed: bool,
}

fn moves(replay: &Replay, seat: usize) -> Moves {
    let (seat, mut moves) = (Seat::new(seat), Moves::default());
    let played = replay.play(|state, events| {
        if !state[seat].input.contains(Input::AUTOPILOT) {
            moves.walked |=
                if state[seat].is_walking() { state[seat].input & Input::DIRECTIONS } else { Input::empty() };
            moves.has_bombed |=
                events.iter().any(|it| matches!(it, Event::BombPlaced { player, .. } if *player == seat));
        }
        Ok::<_, ReplayError>(())
    });
    played.map(|_| moves).unwrap()
}

/// Does `act` again and again until the recording at `path` shows that it worked.
#[track_caller]
fn repeat_until(what: &str, path: &Path, has_worked: impl Fn(&Replay) -> bool, mut act: impl FnMut()) {
    wait_until(what, || {
        act();
        read_replay(path).is_ok_and(|replay| has_worked(&replay))
    });
}

/// Pushes the stick one way and then back, so that the bunny walks wherever in its room it stands.
fn wiggle(phone: &mut Handset, (x, y): (f64, f64)) {
    for way in [(x, y), (-x, -y)] {
        phone.push_stick(0, way);
        std::thread::sleep(std::time::Duration::from_millis(300));
        phone.lift(0);
    }
}

#[test]
fn two_phones_scan_the_window_and_play_a_round_beside_a_keyboard_and_one_reloads() {
    at_home(|| {
        let desktop = Desktop::new();
        // A bot covers whenever a slow machine holds a phone up. The spare lives keep that from ending the round early.
        prepare_battle(&desktop.file(""), "lives = 3, fuse = 90, safe_ticks = 0, fallen = 'watch'");
        let _game = desktop.start(&[]);
        for (title, key) in [("Warren", "Return"), ("Warren: Players", "p")] {
            desktop.reach(title);
            desktop.press(key);
        }
        desktop.reach("Warren: Phones");
        let mut url = String::new();
        wait_until("a code that can be read", || {
            desktop.photograph("phones-code");
            let scan = Command::new("zbarimg")
                .args(["--quiet", "--raw", "--nodbus"])
                .arg(photograph_path("phones-code"))
                .output();
            url = String::from_utf8(scan.expect("zbar-tools is installed").stdout).unwrap().trim().into();
            !url.is_empty()
        });
        assert!(url.starts_with("http://192.168.1.2:"), "{url}");

        let mut phones = [("Ada", "#plum", UPRIGHT), ("Bo", "#sky", SIDEWAYS)].map(|(name, bunny, shape)| {
            let mut phone = Handset::new(shape);
            phone.tab.visit(&url);
            phone.tap("#name");
            phone.type_text(name);
            phone.tap(bunny);
            phone.wait_for_text("You are in!");
            phone
        });
        desktop.photograph("phones-joined");
        for title in ["Warren: Players", "Warren: Setup", "Warren: Match"] {
            desktop.press("Return");
            desktop.reach(title);
        }
        wait_until("a recording", || !desktop.recordings().is_empty());
        let path = &desktop.recordings()[0];

        let (across, along) = (Input::LEFT | Input::RIGHT, Input::UP | Input::DOWN);
        let has_walked = |seat, ways| move |replay: &Replay| moves(replay, seat).walked == ways;
        repeat_until("the keys", path, has_walked(0, across), || desktop.press("Right Right Left"));
        repeat_until("Ada's stick", path, has_walked(1, across), || wiggle(&mut phones[0], (50.0, 0.0)));
        repeat_until("Bo's stick", path, has_walked(2, across), || wiggle(&mut phones[1], (50.0, 0.0)));
        desktop.photograph("phones-match");

        // No tap follows the reload but those of play. Bo has not moved up or down so far.
        phones[1].reload();
        phones[1].wait_for_text("Pause");
        assert!(phones[1].text().contains("Bo"));
        let has_walked_along = |replay: &Replay| moves(replay, 2).walked.contains(along);
        repeat_until("Bo's stick after the reload", path, has_walked_along, || wiggle(&mut phones[1], (0.0, 50.0)));

        // The phones sit on their own bombs, one after the other, until the keyboard player has won.
        for (phone, seat) in phones.iter_mut().zip([1, 2]) {
            repeat_until("a bomb", path, |replay| moves(replay, seat).has_bombed, || phone.tap("#bomb"));
        }
        repeat_until(
            "the round's end",
            path,
            |replay| replay.complete,
            || phones.iter_mut().for_each(|it| it.tap("#bomb")),
        );
        desktop.reach("Warren: Results");

        succeed(warren().args(["replay", "verify"]).arg(path));
        let replay = read_replay(path).unwrap();
        let seats: Vec<_> =
            replay.setup.seats.iter().map(|seat| (&*seat.name, seat.bunny.unwrap(), seat.bot)).collect();
        assert_eq!(seats, [("", Breed::Clover, None), ("Ada", Breed::Plum, None), ("Bo", Breed::Sky, None)]);
        let all = [0, 1, 2].map(|seat| moves(&replay, seat)).map(|moves| (moves.walked, moves.has_bombed));
        assert_eq!(all, [(across, false), (across, true), (across | along, true)]);
    });
}
