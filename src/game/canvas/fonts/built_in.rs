//! The fallback fonts of the desktop, which are part of the program.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::text::FontCx;
use parley::fontique::Blob;

static FILES: [&[u8]; 4] = [
    include_bytes!("../../../../assets/fonts/NotoSans-European.ttf"),
    include_bytes!("../../../../assets/fonts/NotoSans-Japanese.otf"),
    include_bytes!("../../../../assets/fonts/NotoSans-Chinese.otf"),
    include_bytes!("../../../../assets/fonts/NotoSans-Korean.otf"),
];

pub fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<FontCx>();
    for file in FILES {
        super::add_fallback(&mut fonts, Blob::new(Arc::new(file))).expect("the built-in fonts are valid");
    }
}
