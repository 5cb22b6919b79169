//! What is on screen this frame, as a list. Everything draws by adding to it, and `render` shows it.
//!
//! Places are in units from the top left, with `y` downwards. A window is at least 900 x 540 units, or 480 x 820 if it
//! stands upright, whatever its size in pixels.

mod art;
mod cut;
#[cfg(not(target_family = "wasm"))]
mod excerpt;
mod fit;
mod fonts;
mod raster;
pub mod render;
pub mod theme;

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;

pub use art::{Picture, Sheet};
pub use cut::Cut;
pub use fit::{Fitted, LEAST_TEXT_SIZE};
#[cfg(not(target_family = "wasm"))]
pub use fonts::FAMILY as FONT_FAMILY;

use super::frame::FrameSet;
use fit::Fitter;

const WIDE: Vec2 = Vec2::new(900.0, 540.0);
const UPRIGHT: Vec2 = Vec2::new(480.0, 820.0);
/// Words from a file or a server can be of any length, and laying them out takes time.
const MAX_CAPTION_BYTES: usize = 600;
const WHOLE_PICTURE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };
/// A part of the disc picture that is solid.
const DISC_MIDDLE: Rect = Rect { min: Vec2::splat(0.4), max: Vec2::splat(0.6) };

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>().add_plugins(fonts::plugin).add_systems(Update, clear.in_set(FrameSet::Begin));
}

/// The pictures and the words of this frame, each in front of those before it.
#[derive(Resource, Default)]
pub struct Canvas {
    /// The whole window.
    pub area: Rect,
    /// Logical pixels in a unit.
    pub zoom: f32,
    /// Physical pixels in a unit.
    pixels: f32,
    is_upright: bool,
    stamps: Vec<Stamp>,
    captions: Vec<Caption>,
    /// The `pixels`, `stamps` and `captions` of the frame before.
    last_frame: (f32, Vec<Stamp>, Vec<Caption>),
    /// Behind a lock because measuring fills its cache, and layouts measure with a shared `Canvas`.
    fitter: Mutex<Fitter>,
}

/// A picture in a place.
#[derive(PartialEq)]
pub struct Stamp {
    picture: Picture,
    centre: Vec2,
    size: Vec2,
    /// The width in units for which the picture is rasterised. Animation changes only `size`.
    detail: f32,
    /// The part of the picture that is shown, from 0 to 1.
    part: Rect,
    turn: f32,
    tint: Color,
    depth: usize,
}

/// Words in a box, centred vertically. If they do not fit they shrink, wrap or are cut short; see [`Canvas::fitted`].
#[derive(PartialEq)]
pub struct Caption {
    pub words: String,
    pub area: Rect,
    size: f32,
    scale: f32,
    color: Color,
    /// From 0 at the left to 1 at the right.
    align: f32,
    wraps: bool,
    depth: usize,
}

fn clear(canvas: ResMut<Canvas>, window: Single<&Window>) {
    let canvas = canvas.into_inner();
    canvas.last_frame.0 = canvas.pixels;
    std::mem::swap(&mut canvas.last_frame.1, &mut canvas.stamps);
    std::mem::swap(&mut canvas.last_frame.2, &mut canvas.captions);
    let size = window.size().max(Vec2::splat(16.0));
    let (wide, upright) = ((size / WIDE).min_element(), (size / UPRIGHT).min_element());
    canvas.zoom = wide.max(upright);
    canvas.pixels = canvas.zoom * window.scale_factor();
    canvas.is_upright = upright > wide;
    canvas.area = Rect::from_corners(Vec2::ZERO, size / canvas.zoom);
    canvas.stamps.clear();
    canvas.captions.clear();
}

impl Canvas {
    /// Whether the window is laid out like a phone that is held upright.
    pub fn is_upright(&self) -> bool {
        self.is_upright
    }

    /// Whether this frame looks just like the last.
    pub fn is_still(&self) -> bool {
        let (pixels, stamps, captions) = &self.last_frame;
        (pixels, stamps, captions) == (&self.pixels, &self.stamps, &self.captions)
    }

    /// The words on screen.
    pub fn captions(&self) -> &[Caption] {
        &self.captions
    }

    /// Where `picture` is on screen.
    pub fn places_of(&self, picture: Picture) -> impl Iterator<Item = Rect> {
        let stamps = self.stamps.iter().filter(move |stamp| stamp.picture == picture && stamp.size != Vec2::ZERO);
        stamps.map(|stamp| Rect::from_center_size(stamp.centre, stamp.size.abs()))
    }

    /// Whether `picture` is on screen, and always in front of `caption`.
    pub fn is_in_front(&self, picture: Picture, caption: &Caption) -> bool {
        let depths = self.stamps.iter().filter(|stamp| stamp.picture == picture).map(|stamp| stamp.depth);
        depths.min().is_some_and(|depth| depth > caption.depth)
    }

    /// The words of `caption` as they are drawn.
    pub fn fitted(&self, caption: &Caption) -> Fitted {
        self.fit(&caption.words, caption.size, caption.area.size(), caption.wraps)
    }

    /// The width of a box that holds `words` at `size` on one line.
    pub fn width_of(&self, words: &str, size: f32) -> f32 {
        // The spare unit covers rounding, when the box is moved into place.
        self.fit(words, size, Vec2::MAX, false).extent.x + 1.0
    }

    fn fit(&self, words: &str, size: f32, room: Vec2, wraps: bool) -> Fitted {
        let words = &words[..words.floor_char_boundary(MAX_CAPTION_BYTES)];
        self.fitter.lock().unwrap_or_else(PoisonError::into_inner).fit(words, size, room, wraps)
    }

    /// Measures with `fonts` from now on.
    fn use_fonts(&mut self, fonts: &parley::FontContext) {
        // The words are the same as before, so nothing else would have them drawn again.
        (self.fitter, self.last_frame) = (Fitter::new(fonts).into(), default());
    }

    /// Rounds `length` down to whole pixels, so that tiles meet without a seam.
    pub fn snap(&self, length: f32) -> f32 {
        (length * self.pixels + 0.01).floor() / self.pixels
    }

    pub fn stamp(&mut self, picture: Picture, centre: Vec2, width: f32) -> &mut Stamp {
        let (size, depth) = (picture.sheet.frame_size() * (width / picture.sheet.frame_size().x), self.depth());
        self.stamps.push_mut(Stamp {
            picture,
            centre,
            size,
            detail: width,
            part: WHOLE_PICTURE,
            turn: 0.0,
            tint: Color::WHITE,
            depth,
        })
    }

    /// A square picture, as large as fits in `area`.
    pub fn icon(&mut self, picture: Picture, area: Rect) -> &mut Stamp {
        self.stamp(picture, area.center(), area.size().min_element())
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.panel(area, 0.0, color);
    }

    /// A rectangle with round corners. The corners are quarters of the disc picture, and the rest is its solid middle.
    pub fn panel(&mut self, area: Rect, radius: f32, color: Color) {
        let (min, max) = (area.min.map(|at| self.snap(at)), area.max.map(|at| self.snap(at)));
        let radius = self.snap(radius.min((max - min).min_element() / 2.0));
        let (near, far) = (min + radius, max - radius);
        let mut piece = |from: Vec2, to: Vec2, part| {
            let area = Rect::from_corners(from, to);
            if area.size().min_element() > 0.001 {
                let stamp = self.stamp(Picture::DISC, area.center(), radius * 2.0).tint(color);
                (stamp.size, stamp.part) = (area.size(), part);
            }
        };
        piece(vec2(min.x, near.y), vec2(max.x, far.y), DISC_MIDDLE);
        piece(vec2(near.x, min.y), vec2(far.x, near.y), DISC_MIDDLE);
        piece(vec2(near.x, far.y), vec2(far.x, max.y), DISC_MIDDLE);
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            piece(
                min + (max - min) * corner,
                near + (far - near) * corner,
                Rect::from_corners(corner, DISC_MIDDLE.center()),
            );
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let stamp = self.stamp(Picture::DISC, from.midpoint(to), 0.0).tint(color).turn((to - from).to_angle());
        (stamp.size, stamp.part) = (vec2(from.distance(to), width), DISC_MIDDLE);
    }

    /// A panel with a rim.
    pub fn card(&mut self, area: Rect, rim: Color, color: Color) {
        self.panel(area, 14.0, rim);
        self.panel(area.inflate(-2.5), 11.5, color);
    }

    pub fn write(&mut self, words: impl Into<String>, area: Rect, size: f32) -> &mut Caption {
        let (words, depth) = (words.into(), self.depth());
        self.captions.push_mut(Caption {
            words,
            area,
            size,
            scale: 1.0,
            color: theme::TEXT,
            align: 0.5,
            wraps: false,
            depth,
        })
    }

    /// Words with a dark outline, like the art's, which can be read on any ground. `scale` is for animation.
    pub fn shout(&mut self, words: &str, area: Rect, size: f32, scale: f32, color: Color) {
        let width = (size * 0.07).max(1.5) * scale;
        let ink = theme::INK.with_alpha(color.alpha().powi(4));
        for eighth in 0..8 {
            let offset = Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4) + Vec2::Y * 0.3;
            self.write(words, area.moved(offset * width), size).color(ink).scale = scale;
        }
        self.write(words, area, size).color(color).scale = scale;
    }

    fn depth(&self) -> usize {
        self.stamps.len() + self.captions.len()
    }
}

impl Stamp {
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.tint = color;
        self
    }

    pub fn fade(&mut self, alpha: f32) -> &mut Self {
        self.tint(self.tint.with_alpha(self.tint.alpha() * alpha.clamp(0.0, 1.0)))
    }

    pub fn scale(&mut self, scale: f32) -> &mut Self {
        self.stretch(Vec2::splat(scale))
    }

    pub fn stretch(&mut self, scale: Vec2) -> &mut Self {
        self.size *= scale;
        self
    }

    /// Swaps left and right.
    pub fn mirror(&mut self, is_mirrored: bool) -> &mut Self {
        self.stretch(vec2(if is_mirrored { -1.0 } else { 1.0 }, 1.0))
    }

    /// Clockwise.
    pub fn turn(&mut self, radians: f32) -> &mut Self {
        self.turn = radians;
        self
    }
}

impl Caption {
    /// Where its words are, if they take `extent`.
    pub fn place(&self, extent: Vec2) -> Rect {
        let min = self.area.min + (self.area.size() - extent) * vec2(self.align, 0.5);
        Rect { min, max: min + extent }
    }

    pub fn color(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    pub fn left(&mut self) -> &mut Self {
        self.align = 0.0;
        self
    }

    pub fn right(&mut self) -> &mut Self {
        self.align = 1.0;
        self
    }

    /// Lets the words wrap before they shrink.
    pub fn wrap(&mut self) -> &mut Self {
        self.wraps = true;
        self
    }
}
