//! Fits words into their box. They shrink, but never below a size that can be read. Then they wrap, and what still
//! does not fit is cut off with an ellipsis.

use std::collections::HashMap;

use bevy::prelude::*;
use parley::{FontContext, FontFamily, Layout, LayoutContext, OverflowWrap, StyleProperty};

use super::fonts;

/// The smallest size of any words, in units. It is about 10 pixels on a phone.
pub const LEAST_TEXT_SIZE: f32 = 13.0;
/// The height of a line, as a multiple of its size. It is Bevy's default.
const LINE_HEIGHT: f32 = 1.2;
/// Letters leave this much of a line's height blank, as a multiple of its size, so a box need not hold it.
const LEADING: f32 = 0.3;
/// The cache is emptied when it has this many entries. A screen has a few dozen.
const MAX_CACHED: usize = 2048;

/// Words as they are drawn.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The words, with a line break wherever they wrap.
    pub lines: String,
    pub size: f32,
    /// The width and the height that they take.
    pub extent: Vec2,
}

/// Measures words with the fonts that draw them.
#[derive(Default)]
pub struct Fitter {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    /// By the words, the size, the room and whether they may wrap.
    cache: HashMap<(String, [u32; 3], bool), Fitted>,
}

impl Fitter {
    pub fn new(fonts: &FontContext) -> Self {
        Self { fonts: fonts.clone(), ..default() }
    }

    /// `words` at the largest size up to `size` that fits in `room`. Unless `wraps`, they stay on one line if they can.
    pub fn fit(&mut self, words: &str, size: f32, room: Vec2, wraps: bool) -> Fitted {
        let key = (words.to_owned(), [size, room.x, room.y].map(f32::to_bits), wraps);
        if let Some(fitted) = self.cache.get(&key) {
            return fitted.clone();
        }
        // Whole sizes only, since each size that is drawn needs a texture of its own.
        let mut sizes = (LEAST_TEXT_SIZE as u16..=size.max(LEAST_TEXT_SIZE) as u16).rev().map(f32::from);
        let whole = sizes.find_map(|size| {
            let lines = self.break_lines(words, size, wraps.then_some(room.x), OverflowWrap::Normal);
            let fitted = self.measure(&lines, size);
            (fitted.extent.x <= room.x && lines.len() <= most_lines(room.y, size)).then_some(fitted)
        });
        let fitted = whole.unwrap_or_else(|| self.cut_to_fit(words, room));
        if self.cache.len() == MAX_CACHED {
            self.cache.clear();
        }
        self.cache.insert(key, fitted.clone());
        fitted
    }

    /// As much of `words` as fits in `room` at the least size, broken inside a word if need be.
    fn cut_to_fit(&mut self, words: &str, room: Vec2) -> Fitted {
        let mut lines = self.break_lines(words, LEAST_TEXT_SIZE, Some(room.x), OverflowWrap::Anywhere);
        let most = most_lines(room.y, LEAST_TEXT_SIZE);
        if lines.len() > most {
            let rest = lines.split_off(most - 1).concat().replace('\n', " ");
            let shortened = |end: usize| format!("{}…", rest[..end].trim_end());
            let ends: Vec<_> = rest.char_indices().map(|(end, _)| end).collect();
            let fitting = ends.partition_point(|&end| self.width(&shortened(end), LEAST_TEXT_SIZE) <= room.x);
            lines.push(shortened(ends[..fitting].last().copied().unwrap_or(0)));
        }
        self.measure(&lines, LEAST_TEXT_SIZE)
    }

    /// The lines of `words`, each with the space that ends it.
    fn break_lines(&mut self, words: &str, size: f32, width: Option<f32>, wrap: OverflowWrap) -> Vec<String> {
        let layout = self.lay_out(words, size, width, wrap);
        layout.lines().filter_map(|line| words.get(line.text_range())).map(String::from).collect()
    }

    fn measure(&mut self, lines: &[String], size: f32) -> Fitted {
        let height = lines.len() as f32 * size * LINE_HEIGHT;
        let lines = lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n");
        Fitted { extent: vec2(self.width(&lines, size), height), lines, size }
    }

    fn width(&mut self, words: &str, size: f32) -> f32 {
        self.lay_out(words, size, None, OverflowWrap::Normal).width()
    }

    fn lay_out(&mut self, words: &str, size: f32, width: Option<f32>, wrap: OverflowWrap) -> Layout<()> {
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, words, 1.0, false);
        builder.push_default(FontFamily::named(fonts::FAMILY));
        builder.push_default(StyleProperty::FontSize(size));
        builder.push_default(StyleProperty::OverflowWrap(wrap));
        let mut layout = builder.build(words);
        layout.break_all_lines(width);
        layout
    }
}

/// How many lines of `size` a box of `height` holds. Even the flattest holds one.
fn most_lines(height: f32, size: f32) -> usize {
    (((height / size + LEADING) / LINE_HEIGHT) as usize).max(1)
}
