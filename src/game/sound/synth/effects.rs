//! The sound effects. Good news rises and bad news falls, so a child can tell them apart unseen.

use super::instruments::Instrument::{self, Bell, Flute, Marimba, Reed};
use super::mix;
use super::voice::Wave::{Hiss, Rumble, Saw, Sine, Square, Triangle};
use super::voice::{Voice, layers, series};

/// A short sound that is played once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// A bomb is put down.
    Place,
    /// A bomb goes off.
    Explode,
    /// A breakable falls apart.
    Crumble,
    /// A good item is taken.
    Pickup,
    /// A harmful item is taken.
    BadPickup,
    /// A curse takes hold.
    Curse,
    /// A bomb is kicked.
    Kick,
    /// A bomb is thrown.
    Throw,
    /// A thrown bomb bounces on.
    Bounce,
    /// A shield absorbs a hit.
    Shield,
    /// A bunny is hit.
    Hit,
    /// A bunny comes back.
    Respawn,
    /// A bunny that is out takes to the rim.
    Ride,
    /// A bunny that is out is put in a bubble.
    Float,
    /// A bunny that is out runs on as a ghost.
    Haunt,
    /// A bunny that is out can do no more.
    SitOut,
    /// A rider takes a rival's place.
    Revenge,
    /// A team-mate bursts a bubble.
    Rescue,
    /// A closing wall lands.
    Crush,
    /// The walls are about to close.
    Hurry,
    /// One beat of the countdown.
    Count,
    /// The round starts.
    Go,
    /// A round or a stage is won.
    Win,
    /// Nobody wins.
    Draw,
    /// The game is lost.
    Lose,
    /// A bomb is eaten.
    Chomp,
    /// A mimic shows itself.
    Wake,
    /// Something digs.
    Dig,
    /// A web is spun.
    Web,
    /// One enemy becomes two.
    Split,
    /// An enemy is hit and goes on.
    EnemyHurt,
    /// An enemy is beaten.
    EnemyDown,
    /// A boss is about to attack.
    Roar,
    /// A bunny hops.
    Hop,
    /// A clone is on its way.
    CloneAppears,
    /// A clock is running out.
    ClockLow,
    /// The menu cursor moves.
    MenuMove,
    /// A menu entry is chosen.
    MenuPick,
    /// A menu is left.
    MenuBack,
    /// A player takes a seat.
    Join,
}

impl Effect {
    /// Every effect, in the order declared.
    pub const ALL: [Effect; 40] = [
        Self::Place,
        Self::Explode,
        Self::Crumble,
        Self::Pickup,
        Self::BadPickup,
        Self::Curse,
        Self::Kick,
        Self::Throw,
        Self::Bounce,
        Self::Shield,
        Self::Hit,
        Self::Respawn,
        Self::Ride,
        Self::Float,
        Self::Haunt,
        Self::SitOut,
        Self::Revenge,
        Self::Rescue,
        Self::Crush,
        Self::Hurry,
        Self::Count,
        Self::Go,
        Self::Win,
        Self::Draw,
        Self::Lose,
        Self::Chomp,
        Self::Wake,
        Self::Dig,
        Self::Web,
        Self::Split,
        Self::EnemyHurt,
        Self::EnemyDown,
        Self::Roar,
        Self::Hop,
        Self::CloneAppears,
        Self::ClockLow,
        Self::MenuMove,
        Self::MenuPick,
        Self::MenuBack,
        Self::Join,
    ];

    /// The sound in mono. It starts and ends at zero.
    pub fn samples(self) -> Vec<f32> {
        mix::with_peak(self.sound(), self.peak())
    }

    /// Low for what is heard often, so that it does not tire, and for square waves, which sound louder.
    fn peak(self) -> f32 {
        match self {
            Self::Web | Self::MenuMove | Self::BadPickup => 0.2,
            Self::Crumble | Self::Dig | Self::MenuBack | Self::Hurry | Self::Chomp | Self::Wake | Self::EnemyHurt => {
                0.3
            }
            Self::Throw | Self::Hop | Self::CloneAppears | Self::ClockLow | Self::MenuPick => 0.35,
            Self::Curse | Self::Bounce | Self::Respawn | Self::Split => 0.4,
            Self::Ride | Self::Float | Self::Haunt | Self::SitOut | Self::Revenge | Self::Rescue => 0.4,
            Self::Place
            | Self::Pickup
            | Self::Shield
            | Self::Count
            | Self::Draw
            | Self::Lose
            | Self::EnemyDown
            | Self::Join
            | Self::Go
            | Self::Win => 0.45,
            Self::Kick | Self::Crush => 0.5,
            Self::Hit | Self::Roar => 0.6,
            Self::Explode => 0.75,
        }
    }

    fn sound(self) -> Vec<f32> {
        match self {
            Self::Place => layers(&[Sine.glide(380.0, 150.0, 0.12).decay(0.05), thud(0.05).level(0.25)]),
            Self::Explode => layers(&[
                Rumble.glide(2400.0, 110.0, 0.75).decay(0.35),
                Sine.glide(120.0, 36.0, 0.45).decay(0.15).level(0.7),
            ]),
            Self::Crumble => {
                series(0.045, &[1500.0, 900.0, 1200.0, 600.0].map(|hz| Hiss.glide(hz, hz * 0.6, 0.1).decay(0.03)))
            }
            Self::Pickup => Bell.phrase(0.055, "g5 c6 e6 g6"),
            Self::BadPickup => Reed.phrase(0.08, "g4 eb4 b3 -"),
            Self::Curse => layers(
                &[520.0, 735.0].map(|hz| Triangle.glide(hz, hz * 0.5, 0.65).attack(0.04).decay(0.5).wobble(0.06, 9.0)),
            ),
            Self::Kick => layers(&[Triangle.glide(170.0, 420.0, 0.1).decay(0.04), thud(0.06).level(0.7)]),
            Self::Throw => layers(&[
                Hiss.glide(500.0, 2400.0, 0.26).attack(0.1),
                Sine.glide(300.0, 850.0, 0.24).attack(0.05).level(0.4),
            ]),
            Self::Bounce => Triangle.glide(200.0, 340.0, 0.2).decay(0.08).wobble(0.12, 28.0).samples(),
            Self::Shield => {
                layers(&[880.0, 1325.0, 1990.0].map(|hz| Sine.tone(hz, 0.5).decay(140.0 / hz).wobble(0.01, 16.0)))
            }
            Self::Hit => {
                layers(&[Triangle.glide(900.0, 190.0, 0.45).decay(0.3).wobble(0.07, 15.0), thud(0.12).level(0.7)])
            }
            Self::Respawn => Flute.phrase(0.06, "c5 g5 e5 c6 g5 e6 - -"),
            Self::Ride => Marimba.phrase(0.07, "c4 g4 c5 . g4 c5 e5"),
            Self::Float => {
                series(0.11, &[240.0, 300.0, 380.0, 480.0].map(|hz| Sine.glide(hz, hz * 1.6, 0.1).attack(0.03)))
            }
            Self::Haunt => Sine.glide(390.0, 620.0, 0.7).attack(0.2).wobble(0.05, 6.0).samples(),
            Self::SitOut => Marimba.phrase(0.09, "e5 c5 g4 c4"),
            // These two are heard together with `Respawn`, so they are in its key.
            Self::Revenge => ensemble(Reed, 0.08, &["c5 c5 c5 g5 - - -", "e4 e4 e4 c5 - - -"]),
            Self::Rescue => {
                series(0.05, &[Sine.glide(500.0, 1900.0, 0.05), Sine.tone(1568.0, 0.4).decay(0.12).level(0.6)])
            }
            Self::Crush => layers(&[Sine.glide(130.0, 50.0, 0.18).decay(0.06), thud(0.2).level(0.9)]),
            Self::Hurry => Reed.phrase(0.08, "e5 a5 e5 a5 . f5 bb5 f5 bb5 . f#5 b5 - -"),
            Self::Count => Marimba.phrase(0.2, "g4"),
            Self::Go => ensemble(Reed, 0.1, &["g5 - - -", "d5 - - -", "b4 - - -"]),
            Self::Win => ensemble(
                Reed,
                0.1,
                &[
                    "g4 c5 e5 g5 - e5 f5 a5 b5 c6 - - - - -",
                    "e4 g4 c5 e5 - c5 d5 f5 d5 e5 - - - - -",
                    "c3 - - c4 - - f3 - g3 c3 - - - - -",
                ],
            ),
            Self::Draw => ensemble(Flute, 0.14, &["e5 c5 e5 c5 d5 - - -", "c4 - a3 - g3 - - -"]),
            Self::Lose => ensemble(Flute, 0.17, &["g5 - eb5 c5 d5 b4 c5 - - -", "eb4 - - - g3 - c4 - - -"]),
            Self::Chomp => series(
                0.12,
                &[330.0, 260.0, 190.0].map(|hz| Square.glide(hz, hz * 0.45, 0.09).decay(0.06).cutoff(1200.0)),
            ),
            Self::Wake => {
                series(0.1, &[Triangle.glide(220.0, 330.0, 0.08), Triangle.glide(330.0, 990.0, 0.2).wobble(0.04, 24.0)])
            }
            Self::Dig => series(
                0.09,
                &[420.0, 560.0, 380.0].map(|hz| Hiss.glide(hz, hz * 1.8, 0.08).attack(0.02).cutoff(1800.0)),
            ),
            Self::Web => layers(&[
                Hiss.glide(3800.0, 1500.0, 0.16).attack(0.03).decay(0.08),
                Sine.glide(1400.0, 700.0, 0.14).wobble(0.1, 40.0).level(0.4),
            ]),
            Self::Split => series(0.08, &[260.0, 520.0, 660.0].map(|hz| Sine.glide(hz, hz * 2.0, 0.08).decay(0.05))),
            Self::EnemyHurt => Square.glide(440.0, 240.0, 0.18).decay(0.1).wobble(0.12, 32.0).cutoff(1800.0).samples(),
            Self::EnemyDown => series(
                0.07,
                &[
                    Hiss.glide(1800.0, 500.0, 0.18).decay(0.06),
                    Triangle.glide(700.0, 350.0, 0.1),
                    Sine.tone(1047.0, 0.3).decay(0.09),
                ],
            ),
            Self::Roar => layers(&[
                Saw.glide(150.0, 80.0, 0.8).attack(0.08).decay(0.9).wobble(0.16, 27.0),
                Hiss.glide(800.0, 300.0, 0.8).attack(0.12).decay(0.6).wobble(0.3, 27.0).cutoff(1800.0),
            ]),
            Self::Hop => Triangle.glide(320.0, 780.0, 0.14).decay(0.12).samples(),
            Self::CloneAppears => series(
                0.1,
                &[1.0, 0.55, 0.3]
                    .map(|level| Sine.glide(440.0, 660.0, 0.28).attack(0.08).wobble(0.03, 12.0).level(level)),
            ),
            Self::ClockLow => series(0.13, &[1320.0, 990.0].map(|hz| Sine.tone(hz, 0.08).decay(0.02))),
            Self::MenuMove => Sine.glide(660.0, 740.0, 0.06).decay(0.025).samples(),
            Self::MenuPick => Bell.phrase(0.06, "f5 c6"),
            Self::MenuBack => Bell.phrase(0.06, "c5 f4"),
            Self::Join => Marimba.phrase(0.07, "f4 a4 c5 . f5"),
        }
    }
}

/// The dull knock of one thing against another.
fn thud(seconds: f32) -> Voice {
    Rumble.glide(1400.0, 250.0, seconds).decay(seconds / 3.0)
}

/// Lines played together. The first is the melody, and the loudest.
fn ensemble(instrument: Instrument, step_seconds: f32, lines: &[&str]) -> Vec<f32> {
    let mut track = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        mix::add(&mut track, 0, &instrument.phrase(step_seconds, line), if index == 0 { 1.0 } else { 0.55 });
    }
    track
}
