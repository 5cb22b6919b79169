//! Layout, by cutting strips off rectangles.

use bevy::math::{Rect, Vec2, vec2};

/// Each `cut_` method returns the strip, and leaves the rest in `self`.
pub trait Cut: Sized {
    fn cut_top(&mut self, height: f32) -> Self;
    fn cut_bottom(&mut self, height: f32) -> Self;
    fn cut_left(&mut self, width: f32) -> Self;
    fn cut_right(&mut self, width: f32) -> Self;
    fn moved(self, offset: Vec2) -> Self;
    /// Moved as little as puts it inside `bounds`, and made no larger than they are.
    fn kept_within(self, bounds: Self) -> Self;
    /// Its middle, no larger than this.
    fn middle(self, width: f32, height: f32) -> Self;
    /// Equal cells in reading order, with `gap` between them.
    fn grid(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Self>;

    fn columns<const N: usize>(self, gap: f32) -> [Self; N] {
        let mut cells = self.grid(N, 1, gap);
        std::array::from_fn(|_| cells.next().expect("there is a cell for each column"))
    }
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Self {
        let whole = *self;
        self.min.y = (self.min.y + height).min(self.max.y);
        Self { max: whole.max.with_y(self.min.y), ..whole }
    }

    fn cut_bottom(&mut self, height: f32) -> Self {
        let rest = self.cut_top((self.height() - height).max(0.0));
        std::mem::replace(self, rest)
    }

    fn cut_left(&mut self, width: f32) -> Self {
        let whole = *self;
        self.min.x = (self.min.x + width).min(self.max.x);
        Self { max: whole.max.with_x(self.min.x), ..whole }
    }

    fn cut_right(&mut self, width: f32) -> Self {
        let rest = self.cut_left((self.width() - width).max(0.0));
        std::mem::replace(self, rest)
    }

    fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    fn kept_within(self, bounds: Self) -> Self {
        let size = self.size().min(bounds.size());
        let min = (self.center() - size / 2.0).min(bounds.max - size).max(bounds.min);
        Self { min, max: min + size }
    }

    fn middle(self, width: f32, height: f32) -> Self {
        Self::from_center_size(self.center(), self.size().min(vec2(width, height)).max(Vec2::ZERO))
    }

    fn grid(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Self> {
        let pitch = (self.size() + gap) / vec2(columns as f32, rows as f32);
        (0..columns * rows).map(move |index| {
            let min = self.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
            Self { min, max: min + pitch - gap }
        })
    }
}
