//! Shows the [`Canvas`] with two pools of entities, which are made once and used again for every frame.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::sprite::{Anchor, Text2dShadow, update_text2d_layout};
use bevy::text::TextLayoutInfo;

use super::raster::Textures;
use super::{Canvas, Fitted, fonts, theme};
use crate::game::frame::FrameSet;

/// A pool grows by this many entities at a time. Few matches need more than the first lot.
const SPRITES_AT_ONCE: usize = 1536;
const TEXTS_AT_ONCE: usize = 192;
const Z_PER_DEPTH: f32 = 0.01;

/// Shows what the game draws. `app` needs the assets of images.
pub fn plugin(app: &mut App) {
    app.init_resource::<Pools>()
        .insert_resource(ClearColor(theme::NIGHT))
        .init_resource::<Textures>()
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, (grow_pools, show_stamps, show_captions).chain().in_set(FrameSet::End))
        .add_systems(PostUpdate, place_captions.after(update_text2d_layout).after(TransformSystems::Propagate));
}

#[derive(Resource, Default)]
struct Pools {
    sprites: Vec<Entity>,
    texts: Vec<Entity>,
}

fn spawn_camera(mut commands: Commands) {
    // The art is already anti-aliased, and these three effects would cost a slow graphics card most of its frame.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

fn grow_pools(mut commands: Commands, mut pools: ResMut<Pools>, canvas: Res<Canvas>) {
    let hidden = || (Visibility::Hidden, NoFrustumCulling);
    while pools.sprites.len() < canvas.stamps.len().max(1).next_multiple_of(SPRITES_AT_ONCE) {
        pools.sprites.push(commands.spawn((Sprite::default(), hidden())).id());
    }
    while pools.texts.len() < canvas.captions.len().max(1).next_multiple_of(TEXTS_AT_ONCE) {
        let text = (
            Text2d::default(),
            TextFont::from(FontSource::Family(fonts::FAMILY.into())),
            Anchor::TOP_LEFT,
            hidden(),
            Text2dShadow { offset: Vec2::ZERO, color: Color::NONE },
        );
        pools.texts.push(commands.spawn(text).id());
    }
}

fn show_stamps(
    canvas: Res<Canvas>,
    pools: Res<Pools>,
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Query<(&mut Sprite, &mut Transform, &mut Visibility)>,
) {
    for (index, &entity) in pools.sprites.iter().enumerate() {
        let Ok((mut sprite, mut transform, mut visibility)) = sprites.get_mut(entity) else { continue };
        let stamp = canvas.stamps.get(index);
        visibility.set_if_neq(if stamp.is_some() { Visibility::Visible } else { Visibility::Hidden });
        let Some(stamp) = stamp else { continue };
        let (image, frame) = textures.get(stamp.picture, stamp.detail * canvas.pixels, &mut images);
        if sprite.image != *image {
            sprite.image = image.clone();
        }
        let [min, max] = [stamp.part.min, stamp.part.max].map(|part| frame.min + frame.size() * part);
        (sprite.rect, sprite.custom_size) = (Some(Rect { min, max }), Some(stamp.size.abs() * canvas.zoom));
        (sprite.color, sprite.flip_x) = (stamp.tint, stamp.size.x < 0.0);
        let placed = Transform::from_translation(canvas.in_world(stamp.centre, stamp.depth));
        transform.set_if_neq(placed.with_rotation(Quat::from_rotation_z(-stamp.turn)));
    }
}

type TextParts<'a> = (
    &'a mut Text2d,
    &'a mut TextFont,
    (&'a mut TextColor, &'a mut Text2dShadow),
    &'a mut TextLayout,
    &'a mut Visibility,
);

/// Touches only what differs from the last frame, since each change has the text laid out again.
fn show_captions(canvas: Res<Canvas>, pools: Res<Pools>, mut texts: Query<TextParts>) {
    for (index, &entity) in pools.texts.iter().enumerate() {
        let Ok((mut text, font, (mut color, mut shadow), layout, mut visibility)) = texts.get_mut(entity) else {
            continue;
        };
        let caption = canvas.captions.get(index);
        visibility.set_if_neq(if caption.is_some() { Visibility::Visible } else { Visibility::Hidden });
        let Some(caption) = caption else { continue };
        let Fitted { lines, size, .. } = canvas.fitted(caption);
        if text.0 != lines {
            text.0 = lines;
        }
        // Blending in linear light makes dark words on a light ground thin, and drawing them twice mends that.
        (color.0, shadow.color) =
            (caption.color, if caption.color.luminance() < 0.1 { caption.color } else { Color::NONE });
        let size = (canvas.snap(size) * canvas.zoom).max(1.0);
        font.map_unchanged(|font| &mut font.font_size).set_if_neq(FontSize::Px(size));
        let justify = if caption.align > 0.0 { Justify::Center } else { Justify::Left };
        layout.map_unchanged(|layout| &mut layout.justify).set_if_neq(justify);
    }
}

/// Runs once the size of each text is known, and puts it on whole pixels, where it is sharp.
fn place_captions(canvas: Res<Canvas>, pools: Res<Pools>, mut texts: Query<(&TextLayoutInfo, &mut GlobalTransform)>) {
    for (caption, &entity) in canvas.captions.iter().zip(&pools.texts) {
        let Ok((layout, mut transform)) = texts.get_mut(entity) else { continue };
        let corner = caption.place(layout.size / canvas.zoom * caption.scale).min;
        let placed = Transform::from_translation(canvas.in_world(corner.map(|at| canvas.snap(at)), caption.depth));
        *transform = placed.with_scale(vec3(caption.scale, caption.scale, 1.0)).into();
    }
}

impl Canvas {
    fn in_world(&self, place: Vec2, depth: usize) -> Vec3 {
        ((place - self.area.center()) * vec2(self.zoom, -self.zoom)).extend(depth as f32 * Z_PER_DEPTH)
    }
}
