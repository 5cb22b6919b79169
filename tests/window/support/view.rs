//! Questions about how a match is drawn.

use bevy::prelude::*;
use warren::game::{LastLayout, Layout, Notices, Picture};
use warren::sim::Seat;

use super::Rig;

/// A television, a phone on its side, and an upright one with and without a browser's bars.
pub const SCREENS: [Vec2; 4] =
    [Vec2::new(1280.0, 720.0), Vec2::new(844.0, 390.0), Vec2::new(390.0, 844.0), Vec2::new(390.0, 664.0)];

impl Rig {
    pub fn layout(&self) -> &Layout {
        self.app.world().resource::<LastLayout>().as_ref().expect("a match has been drawn")
    }

    pub fn notices(&mut self) -> Mut<'_, Notices> {
        self.app.world_mut().resource_mut()
    }

    /// The box of the topmost words that contain `part`.
    #[track_caller]
    pub fn area_of(&self, part: &str) -> Rect {
        self.assert_says(part);
        self.canvas().captions().iter().rfind(|caption| caption.words.contains(part)).unwrap().area
    }

    /// Takes the `size` of one of [`SCREENS`], and is touched if that is a phone.
    pub fn show_on(&mut self, size: Vec2) {
        self.resize(size.x, size.y);
        if size.min_element() < 500.0 {
            self.send_touch(Vec2::splat(2.0));
        }
        self.frames(2);
    }

    #[track_caller]
    pub fn card_of(&self, seat: usize) -> Rect {
        self.layout().cards.iter().find(|&&(own, _)| own == Seat::new(seat)).expect("each seat has a card").1
    }

    /// Whether `picture` is drawn with its middle in `area`.
    pub fn shows_in(&self, picture: Picture, area: Rect) -> bool {
        self.canvas().places_of(picture).any(|place| area.contains(place.center()))
    }

    /// The words whose middle is in `area`.
    pub fn words_in(&self, area: Rect) -> Vec<&str> {
        let inside = self.canvas().captions().iter().filter(|caption| area.contains(caption.area.center()));
        inside.map(|caption| caption.words.as_str()).collect()
    }
}

pub fn overlap(one: Rect, other: Rect) -> bool {
    !one.inflate(-0.5).intersect(other).is_empty()
}
