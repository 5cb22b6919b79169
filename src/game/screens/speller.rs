//! A grid of letters on a player's card, for spelling a name with a stick and two buttons.

use bevy::prelude::*;

use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::saved::Control;
use crate::sim::MAX_NAME_CHARS;
use crate::words::say;

const COLUMNS: usize = 6;

pub struct Speller {
    /// Unlike a name, it may end in a space.
    pub text: String,
    keys: Vec<Key>,
    cursor: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Letter(char),
    Space,
    Delete,
    Done,
}

impl Speller {
    /// The cursor starts on Done, so a button that is pressed twice by accident changes nothing.
    pub fn new(name: &str) -> Self {
        let letters = say!(card_letters);
        let keys: Vec<_> = letters.chars().map(Key::Letter).chain([Key::Space, Key::Delete, Key::Done]).collect();
        Self { text: name.into(), cursor: keys.len() - 1, keys }
    }

    /// Acts on one of the player's buttons, and tells whether they have finished.
    pub fn press(&mut self, control: Control) -> bool {
        let count = self.keys.len();
        match (control, self.keys[self.cursor]) {
            (Control::Left, _) => self.cursor = (self.cursor + count - 1) % count,
            (Control::Right, _) => self.cursor = (self.cursor + 1) % count,
            (Control::Up, _) => self.cursor = (self.cursor + count - COLUMNS) % count,
            (Control::Down, _) => self.cursor = (self.cursor + COLUMNS) % count,
            (Control::Bomb, Key::Letter(letter)) => self.add(letter),
            (Control::Bomb, Key::Space) => self.add(' '),
            (Control::Bomb, Key::Delete) => _ = self.text.pop(),
            (Control::Bomb, Key::Done) => return true,
            (Control::Action, _) => return self.text.pop().is_none(),
        }
        false
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let line = area.cut_top(28.0);
        canvas.panel(line, 8.0, theme::TEXT);
        canvas.write(&self.text, line.inflate(-3.0), 19.0).color(theme::INK);
        area.cut_top(3.0);
        let cells = area.grid(COLUMNS, self.keys.len().div_ceil(COLUMNS), 1.0);
        for (index, (&key, cell)) in self.keys.iter().zip(cells).enumerate() {
            let ink = if index == self.cursor { theme::INK } else { theme::TEXT };
            if index == self.cursor {
                canvas.panel(cell, 7.0, theme::GOLD);
            }
            let middle = cell.middle(17.0, 17.0);
            match key {
                Key::Letter(letter) => _ = canvas.write(letter, cell, 18.0).color(ink),
                Key::Space => canvas.fill({ middle }.cut_bottom(3.0), ink),
                Key::Delete => _ = canvas.icon(Picture::CHEVRON, middle).mirror(true).tint(ink),
                Key::Done => _ = canvas.icon(Picture::TICK, middle).tint(ink),
            }
        }
    }

    /// Each word starts with a capital, so the grid needs no shift key.
    fn add(&mut self, letter: char) {
        match self.text.chars().last() {
            _ if self.text.chars().count() >= MAX_NAME_CHARS => {}
            Some(last) if last.is_alphabetic() => self.text.extend(letter.to_lowercase()),
            _ => self.text.push(letter),
        }
    }
}
