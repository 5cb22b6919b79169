//! How a match shares out the screen, and what it shows of each player.

use bevy::prelude::*;
use warren::game::{Picture, Screen};
use warren::sim::{Breed, Help, Item, Level, MAX_SEATS, MatchOptions, Mode, Phase, Seat, SeatSetup};
use warren::storage::Folder;
use warren::words::seat_names;

use crate::support::desktop::wait_for;
use crate::support::{Rig, SCREENS, isolated, overlap};

/// A match under the usual rules, with bots that stand still in the seats that `people` leave.
fn options(mode: Mode, people: usize, count: usize) -> MatchOptions {
    let mut seats = vec![SeatSetup::default(); people];
    seats.resize(count, SeatSetup::bot(Level::Idle));
    MatchOptions { mode, seats, ..default() }
}

fn play_on(size: Vec2, options: MatchOptions) -> Rig {
    let mut rig = Rig::play(options);
    rig.show_on(size);
    rig
}

/// The cell that `seat` stands on.
fn place_of(rig: &Rig, seat: usize) -> Rect {
    let board = rig.layout().board_of(Seat::new(seat)).unwrap();
    Rect::from_center_size(board.of(rig.bunny(seat).cell()), Vec2::splat(board.cell))
}

#[test]
fn five_to_eight_get_an_arena_that_fills_a_wide_screen() {
    isolated(|| {
        for count in 5..=MAX_SEATS {
            for size in [vec2(1280.0, 720.0), vec2(1920.0, 1080.0), vec2(3840.0, 2160.0)] {
                let rig = play_on(size, options(Mode::Battle, count, count));
                let (board, screen) = (rig.layout().boards[0].1, rig.canvas().area.size());
                let share = board.area.size() / screen;
                assert!(share.x > 0.93 && share.element_product() > 0.8, "{share} of {size} for {count}");
                assert!(board.cell > screen.y / 15.1, "a cell is 1/{} of {size}", screen.y / board.cell);
            }
        }
    });
}

#[test]
fn arenas_and_cards_are_on_screen_and_apart_and_ones_own_arena_is_large_enough() {
    isolated(|| {
        let line_ups = [(1, 2), (2, 2), (1, 4), (4, 4), (3, 6), (1, 8), (2, 8), (8, 8)];
        for (mode, (people, count)) in Mode::ALL.into_iter().flat_map(|mode| line_ups.map(|it| (mode, it))) {
            let mut rig = Rig::play(options(mode, people, count));
            for size in SCREENS {
                rig.show_on(size);
                let (layout, window) = (rig.layout(), rig.canvas().area);
                let case = format!("{mode} for {people} of {count} at {size}");
                let arenas = layout.boards.iter().map(|(_, board)| board.area);
                let parts: Vec<_> = arenas.chain((0..count).map(|seat| rig.card_of(seat))).collect();
                for (index, &part) in parts.iter().enumerate() {
                    assert_eq!(window.union(part), window, "{case}");
                    assert!(parts[..index].iter().all(|&other| !overlap(part, other)), "{case}: {parts:?}");
                }
                // A phone is one player's.
                let least_pixels = if layout.has_thumbs { 15.0 } else { 30.0 };
                for seat in (0..people).filter(|_| people == 1 || !layout.has_thumbs) {
                    let pixels = place_of(&rig, seat).width() * rig.canvas().zoom;
                    assert!(pixels >= least_pixels, "{case}: cells of {pixels}");
                }
            }
        }
    });
}

#[test]
fn every_card_shows_bombs_fire_and_items() {
    isolated(|| {
        let items = [Item::Kick, Item::Throw, Item::Pierce];
        for (mode, count) in [(Mode::Battle, 2), (Mode::Battle, 4), (Mode::Battle, 8), (Mode::Maze, 4), (Mode::Maze, 8)]
        {
            let mut options = options(mode, 1, count);
            options.seats[0] = SeatSetup { bombs: Some(7), range: Some(12), powers: items.into(), ..default() };
            let mut rig = Rig::play(options);
            for size in SCREENS {
                rig.show_on(size);
                let (card, words) = (rig.card_of(0), rig.words_in(rig.card_of(0)));
                assert!(words.contains(&"7") && words.contains(&"12"), "{count} at {size}: {words:?}");
                assert!(items.iter().all(|&item| rig.shows_in(Picture::item(item), card)), "{count} at {size}");
            }
        }
    });
}

#[test]
fn everybody_sees_who_has_help() {
    isolated(|| {
        for mode in Mode::ALL {
            let mut options = options(mode, 2, MAX_SEATS);
            options.seats[1].help = Help::Lots;
            let mut rig = Rig::play(options);
            assert_eq!(rig.says("Lots of help"), mode.traits().has_bombs, "Chase's cards have room for the badge only");
            rig.run_until(|rig| rig.state().phase.get() == Phase::Running);
            for size in SCREENS {
                rig.show_on(size);
                let helped: Vec<_> =
                    (0..MAX_SEATS).filter(|&seat| rig.shows_in(Picture::HELP, rig.card_of(seat))).collect();
                assert_eq!(helped, [1], "{mode} at {size}");
            }
        }
    });
}

#[test]
fn a_bomb_has_the_emblem_of_its_owners_bunny() {
    isolated(|| {
        let mut options = options(Mode::Battle, 2, 2);
        options.seats[1].bunny = Some(Breed::Plum);
        options.rules = vec!["countdown=0".parse().unwrap()];
        let mut rig = Rig::play(options);
        let emblems = |rig: &Rig, seat| -> Vec<_> {
            Breed::ALL.into_iter().filter(|&breed| rig.shows_in(Picture::emblem(breed), place_of(rig, seat))).collect()
        };
        assert_eq!(emblems(&rig, 0), []);
        rig.tap(&[KeyCode::Space, KeyCode::KeyE]);
        assert_eq!([emblems(&rig, 0), emblems(&rig, 1)], [[Breed::Clover], [Breed::Plum]]);
    });
}

/// The name tags over the arenas, by seat.
fn tags(rig: &Rig) -> Vec<Option<Rect>> {
    let is_over_arena = |area: &Rect| rig.layout().cards.iter().all(|(_, card)| !card.contains(area.center()));
    let tag = |name: String| {
        rig.canvas().captions().iter().filter(|it| it.words == name).map(|it| it.area).find(is_over_arena)
    };
    seat_names(rig.show().scene().unwrap().setup).into_iter().map(tag).collect()
}

#[test]
fn a_round_opens_with_a_name_and_an_arrow_for_each_person_that_hide_nobody() {
    isolated(|| {
        for mode in Mode::ALL {
            for (size, people) in [(SCREENS[0], 8), (SCREENS[0], 3), (SCREENS[1], 1), (SCREENS[3], 1)] {
                let mut rig = play_on(size, options(mode, people, MAX_SEATS));
                let case = format!("{mode} for {people} at {size}");
                let shown: Vec<_> = tags(&rig).into_iter().flatten().collect();
                for (index, &tag) in shown.iter().enumerate() {
                    assert!(shown[..index].iter().all(|&other| !overlap(tag, other)), "{case}");
                }
                for seat in 0..people {
                    let place = place_of(&rig, seat);
                    assert!(tags(&rig)[seat].is_some(), "{case}: seat {seat}");
                    assert!(rig.shows_in(Picture::MARKER, place.inflate(place.width())), "{case}: seat {seat}");
                    assert!(shown.iter().all(|tag| !tag.contains(place.center())), "{case}: seat {seat}");
                }
                rig.set_frame_time(std::time::Duration::from_millis(100));
                rig.run_until(|rig| rig.state().tick > 300);
                assert!(tags(&rig)[0].is_none() || rig.bunny(0).has_role(), "{case}: the names go");
            }
        }
    });
}

#[test]
fn people_are_pointed_out_more_strongly_than_bots() {
    isolated(|| {
        let rig = play_on(SCREENS[0], options(Mode::Battle, 2, MAX_SEATS));
        let heights: Vec<_> = tags(&rig).into_iter().map(|tag| tag.unwrap().height()).collect();
        assert!(heights[2..].iter().all(|bots| 1.4 * bots < heights[0].min(heights[1])), "{heights:?}");
        assert_eq!(rig.canvas().places_of(Picture::MARKER).count(), 2);
    });
}

#[test]
fn online_the_only_player_at_a_machine_is_called_you() {
    isolated(|| {
        Folder::Settings.write("choices.toml", b"[modes.battle]\nroom_bots = [{ skill = 'idle' }]").unwrap();
        let mut rig = Rig::title();
        rig.host();
        rig.click(&["Ready!"]);
        wait_for("the match", || {
            rig.frames(1);
            rig.screen() == Screen::Match
        });
        assert!(rig.words_in(rig.layout().field.inflate(20.0)).contains(&"You"));
        assert_eq!(rig.canvas().places_of(Picture::MARKER).count(), 1);
    });
}

#[test]
fn in_chase_bunnies_are_in_front_of_their_cards_and_labels_keep_apart_in_their_own_arena() {
    isolated(|| {
        let mut options = options(Mode::Chase, MAX_SEATS, MAX_SEATS);
        options.rules = ["countdown=0", "clone_every=25", "lives=9"].map(|rule| rule.parse().unwrap()).into();
        let (mut rig, mut most) = (play_on(SCREENS[0], options), 0);
        let on_card = rig.canvas().captions().iter().find(|it| rig.card_of(0).contains(it.area.center())).unwrap();
        // Each bunny in Chase stands on a ring, which is drawn with it.
        assert!(rig.canvas().is_in_front(Picture::TEAM_RING, on_card));
        rig.key_down(KeyCode::ArrowUp);
        rig.key_down(KeyCode::ArrowLeft);
        for _ in 0..240 {
            rig.frames(1);
            // A label is eight captions of outline, and then its own.
            let captions = rig.canvas().captions().iter().filter(|it| it.words == "Another clone!");
            let labels: Vec<_> = captions.skip(8).step_by(9).map(|it| it.area).collect();
            for (index, &label) in labels.iter().enumerate() {
                assert!(
                    rig.layout()
                        .boards
                        .iter()
                        .any(|(_, board)| board.area.inflate(3.0).union(label) == board.area.inflate(3.0))
                );
                assert!(labels[..index].iter().all(|&other| !overlap(label, other)), "{labels:?}");
            }
            most = labels.len().max(most);
        }
        assert!(most > MAX_SEATS, "no arena had two labels at once");
    });
}

#[test]
fn the_header_says_which_match_of_a_cup_it_is_to_its_end_and_names_the_deciding_round() {
    isolated(|| {
        let choices = "mode = 'cup'
            cup = { matches = 3, without_modes = ['maze', 'chase'] }
            modes.cup = { bots = [], rules = { wins = 1, countdown = 0, fuse = 10, grace = 0 } }";
        Folder::Settings.write("choices.toml", choices.as_bytes()).unwrap();
        let mut rig = Rig::title();
        rig.tap(&[KeyCode::Enter, KeyCode::KeyE, KeyCode::Enter, KeyCode::Enter]);
        rig.set_frame_time(std::time::Duration::from_millis(100));
        for number in 1..=3 {
            let header = format!("Cup match {number} of 3 • Round 1");
            rig.frames(4);
            rig.assert_says(&header);
            // Each wins one match. A third player joins the last and wins it, which leaves those two level.
            for &key in [&[KeyCode::Space][..], &[KeyCode::KeyE], &[KeyCode::Space, KeyCode::KeyE]][number - 1] {
                rig.key_down(key);
            }
            rig.run_until(|rig| rig.state().is_over());
            [KeyCode::Space, KeyCode::KeyE].into_iter().for_each(|key| rig.key_up(key));
            rig.frames(4);
            rig.assert_says(&header);
            rig.run_until(|rig| rig.screen() == Screen::Results);
            rig.rest();
            rig.tap(&[KeyCode::Enter]);
            (0..2).for_each(|_| rig.rest());
            if number == 2 {
                rig.tap(&[KeyCode::KeyO]);
            }
            rig.click(&["Play it!"]);
        }
        rig.frames(2);
        assert_eq!(rig.screen(), Screen::Match);
        rig.assert_says("The cup's deciding round");
        [KeyCode::Space, KeyCode::KeyE].into_iter().for_each(|key| rig.key_down(key));
        rig.run_until(|rig| rig.state().is_over());
        rig.frames(4);
        rig.assert_says("Ginger wins the round!");
    });
}
