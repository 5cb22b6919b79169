//! The fallback fonts of a browser. Each is fetched once a caption has a letter that no font so far can draw.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use bevy::text::FontCx;
use parley::fontique::{Blob, FontInfo, SourceId, SourceInfo, SourceKind};

use super::MAIN_FONT;
use crate::game::canvas::Canvas;
use crate::game::frame::FrameSet;
use crate::storage;

type Blocks = &'static [RangeInclusive<char>];

const HAN: RangeInclusive<char> = '\u{3400}'..='\u{9fff}';
/// Each file, and the blocks of Unicode that its letters are from. The Chinese font has only the Han characters that
/// the Japanese one lacks, so it comes after it.
const FILES: [(&str, Blocks); 4] = [
    ("NotoSans-European.ttf", &['\u{100}'..='\u{52f}', '\u{1f00}'..='\u{1fff}']),
    (
        "NotoSans-Japanese.otf",
        &['★'..='☆', '♠'..='♯', '\u{3000}'..='\u{30ff}', HAN, '\u{f900}'..='\u{ff9f}', '𠮟'..='𠮟'],
    ),
    ("NotoSans-Chinese.otf", &['\u{3105}'..='\u{312f}', HAN, '\u{20000}'..='\u{2ffff}']),
    ("NotoSans-Korean.otf", &['\u{1100}'..='\u{11ff}', '\u{3131}'..='\u{318e}', '\u{ac00}'..='\u{d7a3}']),
];
/// The wait after a failed fetch. It doubles with each failure.
const FIRST_RETRY_SECONDS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    let source = SourceInfo::new(SourceId::new(), SourceKind::Memory(Blob::new(Arc::new(MAIN_FONT))));
    let main = FontInfo::from_source(source, 0).expect("the built-in font is valid");
    let missing = FILES.map(|(name, blocks)| Missing { name, blocks, fetch: None, failures: 0, retry_at_seconds: 0.0 });
    app.insert_resource(Fonts { present: vec![main], missing: missing.into() });
    app.add_systems(Update, (receive, request).chain().after(FrameSet::Overlay).before(FrameSet::End));
}

#[derive(Resource)]
struct Fonts {
    present: Vec<FontInfo>,
    missing: Vec<Missing>,
}

/// A font that has not arrived. Until it does, its letters are drawn as boxes.
struct Missing {
    name: &'static str,
    blocks: Blocks,
    fetch: Option<Task<Option<Vec<u8>>>>,
    failures: i32,
    retry_at_seconds: f32,
}

fn can_draw(font: &FontInfo, letter: char) -> bool {
    let glyph = font.load(None).and_then(|file| font.charmap_index().charmap(file.data())?.map(letter));
    glyph.is_some_and(|glyph| glyph != 0)
}

fn request(fonts: ResMut<Fonts>, canvas: Res<Canvas>, time: Res<Time<Real>>) {
    let Fonts { present, missing } = fonts.into_inner();
    for letter in canvas.captions.iter().flat_map(|caption| caption.words.chars()).filter(|it| !it.is_ascii()) {
        if let Some(font) = missing.iter_mut().find(|font| font.blocks.iter().any(|block| block.contains(&letter)))
            && font.fetch.is_none()
            && time.elapsed_secs() >= font.retry_at_seconds
            && !present.iter().any(|font| can_draw(font, letter))
        {
            font.fetch = Some(IoTaskPool::get().spawn(storage::fetch_bundled(format!("fonts/{}", font.name))));
        }
    }
}

fn receive(
    fonts: ResMut<Fonts>,
    mut context: ResMut<FontCx>,
    mut canvas: ResMut<Canvas>,
    mut texts: Query<&mut TextFont>,
    time: Res<Time<Real>>,
) {
    let Fonts { present, missing } = fonts.into_inner();
    missing.retain_mut(|font| {
        let Some(file) = font.fetch.as_mut().and_then(check_ready) else { return true };
        // Some hosts answer with a page of their own, and status 200, for a file that they do not have.
        let Some(arrived) = file.and_then(|bytes| super::add_fallback(&mut context, bytes.into())) else {
            font.retry_at_seconds = time.elapsed_secs() + FIRST_RETRY_SECONDS * 2f32.powi(font.failures);
            (font.fetch, font.failures) = (None, font.failures + 1);
            return true;
        };
        present.push(arrived);
        // The words are the same as before, so nothing else would have them laid out again.
        texts.iter_mut().for_each(|mut text| text.set_changed());
        canvas.use_fonts(&context);
        false
    });
}
