//! The music. Each tune has an A section and a B section of eight bars.

use super::instruments::Instrument::{Bell, Flute, Marimba, Reed};
use super::score::{Score, Section};

/// A piece of background music.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tune {
    /// A stroll in F major.
    Menu,
    /// A bouncy romp in G.
    Battle,
    /// On tiptoe in D minor.
    Maze,
    /// A gallop in A minor.
    Chase,
}

impl Tune {
    /// Every tune, in the order declared.
    #[cfg(test)]
    pub const ALL: [Tune; 4] = [Self::Menu, Self::Battle, Self::Maze, Self::Chase];

    /// One lap of the loop, in mono. The last sample leads straight into the first.
    pub fn samples(self) -> Vec<f32> {
        self.score().samples()
    }

    pub(super) fn score(self) -> &'static Score {
        match self {
            Self::Menu => &MENU,
            Self::Battle => &BATTLE,
            Self::Maze => &MAZE,
            Self::Chase => &CHASE,
        }
    }
}

const MENU: Score = Score {
    beats_per_minute: 112.0,
    swing: 0.25,
    sections: &[
        Section {
            lead: Flute,
            melody: "a4 c5 f5 - . f5 e5 f5  | a5 - e5 - c5 - - . |
                     bb4 d5 f5 - . f5 g5 f5 | e5 - c5 - g4 - - . |
                     a4 c5 f5 - . f5 g5 a5  | a5 - f5 - d5 - e5 f5 |
                     g5 - e5 c5 . d5 e5 -   | f5 - - - . . . .",
            chords: "F Am Bb C  F Dm C F",
            bass: "1 - . . 5 - . .",
            strum: ". . 123 . . . 123 23",
            drums: "k . h h k . w h",
            fill: "k . h h w w . w",
        },
        Section {
            lead: Bell,
            melody: "d5 - - f5 bb5 - a5 -   | g5 - - e5 c5 - . . |
                     c5 - - e5 a5 - g5 -    | f5 - - e5 d5 - . . |
                     bb4 d5 g5 - . g5 f5 g5 | c5 e5 a5 - . a5 g5 a5 |
                     bb5 - a5 - g5 - f5 d5  | e5 - g5 - c5 - bb4 -",
            chords: "Bb C Am Dm  Gm Am Bb C",
            bass: "1 - - 1 5 - 3 -",
            strum: "1 2 3 2 1 2 3 2",
            drums: "k . h h k h s h",
            fill: "k . s h k w w w",
        },
    ],
};

const BATTLE: Score = Score {
    beats_per_minute: 148.0,
    swing: 0.0,
    sections: &[
        Section {
            lead: Reed,
            melody: "g4 . b4 d5 . g5 . d5  | e5 d5 b4 d5 - . g4 . |
                     f4 . a4 c5 . f5 . c5  | e5 d5 c5 e5 - . c5 d5 |
                     g4 . b4 d5 . g5 . d5  | a5 g5 d5 b5 - . a5 g5 |
                     a5 - f5 c5 . f5 g5 a5 | g5 - d5 - g5 . . .",
            chords: "G G F C  G G F G",
            bass: "1 . 8 1 . 1 5 8",
            strum: ". 123 . 123 . . 123 .",
            drums: "k h s h k kh s h",
            fill: "k h s h k s s s",
        },
        Section {
            lead: Flute,
            melody: "b5 - - g5 - - e5 f#5  | g5 - e5 - c5 - . . |
                     d5 - - g5 - - b5 g5   | a5 - f#5 - d5 - . . |
                     b5 - - g5 - - e5 f#5  | g5 - c6 - g5 - e5 g5 |
                     a5 a5 . e5 a5 . b5 c6 | d6 - a5 - f#5 e5 d5 .",
            chords: "Em C G D  Em C Am D",
            bass: "1 1 8 1 1 8 5 8",
            strum: "123 - . 123 - . 123 .",
            drums: "k h s kh . kh s h",
            fill: "k s . s k s s s",
        },
    ],
};

const MAZE: Score = Score {
    beats_per_minute: 120.0,
    swing: 0.18,
    sections: &[
        Section {
            lead: Marimba,
            melody: "d5 . a4 d5 f5 . e5 d5  | b4 . d5 . g5 . . . |
                     d5 . a4 d5 f5 . g5 a5  | g5 . e5 . c#5 . a4 . |
                     d5 . a4 d5 f5 . e5 d5  | b4 . d5 g5 b5 . a5 g5 |
                     a5 . e5 . g5 f5 e5 c#5 | d5 . a4 . d5 . . .",
            chords: "Dm G Dm A  Dm G A Dm",
            bass: "1 . 5 . 8 . 5 .",
            strum: ". 23 . . . 123 . .",
            drums: "k . w h k h w .",
            fill: "k . w h k w w w",
        },
        Section {
            lead: Flute,
            melody: "f5 - - d5 bb4 - d5 f5  | a5 - - f5 c5 - . . |
                     g5 - - d5 bb4 - d5 g5  | f5 e5 d5 - a4 - . . |
                     f5 - - d5 bb4 - d5 f5  | a5 - c6 - a5 - f5 - |
                     g5 - bb5 a5 g5 - f5 d5 | e5 - - c#5 a4 - . .",
            chords: "Bb F Gm Dm  Bb F Gm A",
            bass: "1 - . 5 8 - 5 .",
            strum: "1 3 2 3 1 3 2 3",
            drums: "k h s h k h s h",
            fill: "k h s h w w s .",
        },
    ],
};

const CHASE: Score = Score {
    beats_per_minute: 168.0,
    swing: 0.0,
    sections: &[
        Section {
            lead: Marimba,
            melody: "a4 c5 e5 a5 . e5 d#5 e5   | c5 . e5 . a4 . . . |
                     a4 d5 f5 a5 . f5 e5 f5    | d5 . f5 . a4 . . . |
                     a4 c5 e5 a5 . a5 b5 c6    | a5 . f5 . c5 . f5 a5 |
                     g#5 e5 b4 e5 g#5 . b5 g#5 | a5 . e5 . a4 . . .",
            chords: "Am Am Dm Dm  Am F E Am",
            bass: "1 . 5 . 1 . 5 .",
            strum: ". 123 . 123 . 123 . 123",
            drums: "k h s h k h s h",
            fill: "k h s h w w w w",
        },
        Section {
            lead: Reed,
            melody: "f5 - f5 e5 f5 - c5 -      | g5 - g5 f5 g5 - d5 - |
                     e5 g5 c6 - g5 - e5 g5     | a5 - e5 - c5 - . . |
                     f5 - f5 e5 f5 - d5 -      | e5 - e5 d5 e5 - c5 - |
                     b4 d#5 f#5 - a5 - f#5 d#5 | e5 . e5 . d5 c5 b4 g#4",
            chords: "F G C Am  Dm Am B E",
            bass: "1 8 1 8 1 8 5 8",
            strum: "1 2 3 1 2 3 2 3",
            drums: "k h ks h k h ks h",
            fill: "ks . ks . s s s s",
        },
    ],
};
