//! Turns sheets into textures, each at about the size at which it is shown, so that the art is sharp in any window.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::{tiny_skia, usvg};

use super::{Picture, Sheet};

/// The longest side of a texture that every graphics card takes.
const MAX_TEXTURE_SIDE: f32 = 4096.0;
/// Sizes go up by factors of √2, so a window that is resized makes only a few.
const SIZES_PER_DOUBLING: f32 = 2.0;
const LEAST_FRAME_PIXELS: f32 = 16.0;

#[derive(Resource, Default)]
pub struct Textures {
    drawings: HashMap<Sheet, usvg::Tree>,
    made: HashMap<(Sheet, u32), Handle<Image>>,
}

impl Textures {
    /// A texture that has `picture` at least `pixels` wide, and where in it that is.
    pub fn get(&mut self, picture: Picture, pixels: f32, images: &mut Assets<Image>) -> (&Handle<Image>, Rect) {
        let Picture { sheet, frame } = picture;
        let parse = || usvg::Tree::from_data(sheet.svg(), &default(), &default()).expect("the built-in art is valid");
        let drawing = self.drawings.entry(sheet).or_insert_with(parse);
        let frames = (vec2(drawing.size().width(), drawing.size().height()) / sheet.frame_size()).as_uvec2();

        let step = (pixels.max(LEAST_FRAME_PIXELS).log2() * SIZES_PER_DOUBLING).ceil();
        let widest = MAX_TEXTURE_SIDE / frames.max_element() as f32;
        let [fitting, larger] = [step, step + 1.0].map(|step| (step / SIZES_PER_DOUBLING).exp2().min(widest).floor());
        // One size up is as sharp, so an icon that shrinks a little in mid-match need not wait for a new texture.
        let is_made = |width: f32| self.made.contains_key(&(sheet, width as u32));
        let width = if is_made(larger) && !is_made(fitting) { larger } else { fitting };
        let size = (sheet.frame_size() * width / sheet.frame_size().x).round();
        let texture = self.made.entry((sheet, width as u32));
        let texture = texture.or_insert_with(|| images.add(rasterise(drawing, size.as_uvec2() * frames)));

        let min = uvec2(u32::from(frame) % frames.x, u32::from(frame) / frames.x).as_vec2() * size;
        // Half a texel in, so that filtering takes nothing from the next frame.
        (texture, Rect { min, max: min + size }.inflate(-0.5))
    }
}

fn rasterise(drawing: &usvg::Tree, size: UVec2) -> Image {
    let mut pixmap = tiny_skia::Pixmap::new(size.x, size.y).expect("a sheet is not empty");
    let scale = size.as_vec2() / vec2(drawing.size().width(), drawing.size().height());
    resvg::render(drawing, tiny_skia::Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());

    let (pixels, row) = (pixmap.pixels(), size.x as usize);
    let mut bytes = Vec::with_capacity(pixels.len() * 4);
    for (index, pixel) in pixels.iter().enumerate() {
        // A clear pixel takes a neighbour's colour, or filtering would give every shape a black fringe.
        let near = [index, index + 1, index.wrapping_sub(1), index + row, index.wrapping_sub(row)];
        let coloured = near.into_iter().filter_map(|index| pixels.get(index)).find(|it| it.alpha() > 0);
        let colour = coloured.unwrap_or(pixel).demultiply();
        bytes.extend([colour.red(), colour.green(), colour.blue(), pixel.alpha()]);
    }
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(extent, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD)
}
