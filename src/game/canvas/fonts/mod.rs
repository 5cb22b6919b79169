//! The fonts. Words are set in Quicksand, and the layout library takes any letter that it lacks from a fallback font.
//!
//! `scripts/fonts` makes the fallback fonts. The desktop has them built in, and a browser fetches each when a caption
//! first needs it. Neither uses the system's fonts, so a name looks the same on every machine.

#[cfg_attr(not(target_family = "wasm"), path = "built_in.rs")]
#[cfg_attr(target_family = "wasm", path = "fetched.rs")]
mod fallbacks;

use std::sync::Arc;

use bevy::prelude::*;
use bevy::text::FontCx;
use parley::fontique::{Blob, FontInfo, Script};

use super::Canvas;

/// The family to ask for, whatever the script.
pub const FAMILY: &str = "Quicksand";
const MAIN_FONT: &[u8] = include_bytes!("../../../../assets/fonts/Quicksand-Bold.ttf");
/// Punctuation and symbols count as the script of the letters beside them, so every fallback serves all of these.
const SCRIPTS: [&[u8; 4]; 8] = [b"Latn", b"Grek", b"Cyrl", b"Hira", b"Kana", b"Hani", b"Bopo", b"Hang"];

pub(super) fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().get_resource_or_init::<FontCx>();
    fonts.collection.register_fonts(Blob::new(Arc::new(MAIN_FONT)), None);
    app.add_plugins(fallbacks::plugin);
    app.world_mut().resource_scope(|world, mut canvas: Mut<Canvas>| canvas.use_fonts(world.resource::<FontCx>()));
}

/// Returns nothing, and adds nothing, if `file` is not a font.
fn add_fallback(fonts: &mut FontCx, file: Blob<u8>) -> Option<FontInfo> {
    let (family, mut faces) = fonts.collection.register_fonts(file, None).pop()?;
    for script in SCRIPTS {
        fonts.collection.append_fallbacks(Script::from_bytes(*script), [family].into_iter());
    }
    faces.pop()
}
