//! The results of a match on the sofa.

use bevy::prelude::KeyCode::{Escape, KeyE, KeyP};
use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{Help, Level, MatchOptions, SeatSetup};

use crate::support::{Rig, SHAPES, isolated};

/// Of the most letters that a name can have. The teams go 1, 2, 3, 1, 2, 3 and so on.
const NAMES: [&str; 8] = [
    "Grandma Margaret",
    "Uncle Maximilian",
    "Wilhelmina-Marie",
    "Bartholomew John",
    "Anastasia Romano",
    "Christopher Wren",
    "Montgomery Moore",
    "Alexandra Mowgli",
];

/// The results of a battle that the walls decide at once.
fn results(seats: Vec<SeatSetup>, size: Vec2) -> Rig {
    let rules = ["countdown=0", "wins=1", "round_ticks=1", "wall_every=1", "grace=0"].map(|it| it.parse().unwrap());
    let mut rig = Rig::play(MatchOptions { seats, rules: rules.into(), ..default() });
    rig.resize(size.x, size.y);
    rig.run_until(|rig| rig.screen() == Screen::Results);
    rig.rest();
    rig
}

#[test]
fn teams_stand_together_with_their_badges_and_every_name_can_be_read() {
    isolated(|| {
        for size in SHAPES {
            let team = |index: usize| index as u8 % 3 + 1;
            let seat = |index: usize| SeatSetup { team: Some(team(index)), ..SeatSetup::human(NAMES[index]) };
            let mut seats: Vec<_> = (0..NAMES.len()).map(seat).collect();
            seats[4].help = Help::Little;
            let rig = results(seats, size);

            let mut from_the_top: Vec<_> = (0..NAMES.len()).collect();
            from_the_top.sort_by_key(|&index| rig.place_of(NAMES[index]).y as u32);
            assert_eq!(from_the_top.chunk_by(|&a, &b| team(a) == team(b)).count(), 3, "{from_the_top:?}");
            rig.assert_says(&format!("Team {} wins", team(from_the_top[0])));

            // Each team's card starts with its place, and then the wins, badge and name of its first bunny.
            let (words, teams) = (rig.words(), from_the_top.chunk_by(|&a, &b| team(a) == team(b)));
            let place = |mates: &[usize]| words[words.iter().position(|&it| it == NAMES[mates[0]]).unwrap() - 3];
            assert_eq!(teams.map(place).collect::<Vec<_>>(), ["1", "2", "3"]);

            let captions = rig.canvas().captions();
            for (index, name) in NAMES.into_iter().enumerate() {
                let at = captions.iter().position(|caption| caption.words == name).unwrap();
                assert_eq!(rig.canvas().fitted(&captions[at]).lines, name);
                let beside = captions[..at].iter().rev().take(1 + usize::from(index == 4)).map(|it| it.words.clone());
                let help = (index == 4).then(|| "A little help".to_owned());
                assert!(beside.eq(help.into_iter().chain([team(index).to_string()])), "{name}");
            }
        }
    });
}

#[test]
fn a_rematch_seats_whoever_has_joined_since() {
    isolated(|| {
        let mut rig = results(vec![SeatSetup::default(), SeatSetup::bot(Level::Idle)], SHAPES[0]);
        rig.tap(&[KeyP, Escape, KeyE, Escape]);
        rig.click(&["Rematch"]);
        assert_eq!((rig.show().local_seats().len(), rig.state().seats.len()), (2, 3));
    });
}
