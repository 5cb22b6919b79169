//! Names in any common script are drawn with real letters.

use bevy::prelude::*;
use bevy::text::{FontCx, LayoutCx};
use parley::{FontFamily, PositionedLayoutItem};
use warren::game::{self, Start};

use crate::support::{Rig, isolated};

const NAMES: [&str; 8] =
    ["Зайчик Їжак", "Κουνέλι ΐ", "うさぎ・髙橋ミミ", "小兔子张伟", "小兔子張偉", "토끼 김똠", "Łucja Nguyễn", "★Ada♪"];

/// The glyphs of `words` in the font of the game's captions. A letter that no font has gets glyph 0, which is a box.
fn glyphs(rig: &mut Rig, words: &str) -> Vec<u32> {
    let world = rig.app.world_mut();
    let font = world.query::<&TextFont>().iter(world).next().unwrap().font.clone();
    let FontSource::Family(family) = font else { panic!("captions ask for {font:?}") };
    let (mut fonts, mut layouts) = (world.resource_mut::<FontCx>(), LayoutCx::default());
    let mut builder = layouts.ranged_builder(&mut fonts, words, 1.0, true);
    builder.push_default(FontFamily::named(&family));
    let mut layout = builder.build(words);
    layout.break_all_lines(None);
    let mut glyphs = Vec::new();
    for item in layout.lines().flat_map(|line| line.items()) {
        if let PositionedLayoutItem::GlyphRun(run) = item {
            glyphs.extend(run.glyphs().map(|glyph| glyph.id));
        }
    }
    glyphs
}

fn drawing_rig() -> Rig {
    Rig::with(Start::Title, |app| {
        _ = app.add_plugins(AssetPlugin::default()).init_asset::<Image>().add_plugins(game::renderer)
    })
}

#[test]
fn every_letter_of_a_name_in_a_common_script_has_a_glyph() {
    isolated(|| {
        let mut rig = drawing_rig();
        let mixed = ["Ada「Ада」！", "Ђорђе Қайрат", "Ἀθηνᾶ", "ｳｻｷﾞ々ー", "ㄊㄨˋ 陳怡君", "ㅋㅋ 토끼"];
        for name in NAMES.into_iter().chain(mixed) {
            let glyphs = glyphs(&mut rig, name);
            assert!(glyphs.len() == name.chars().count() && !glyphs.contains(&0), "{name}: {glyphs:?}");
        }
        assert_eq!(glyphs(&mut rig, "\u{13000}"), [0], "no font has hieroglyphs");
    });
}

#[test]
fn the_common_characters_of_each_national_standard_have_glyphs() {
    isolated(|| {
        let mut rig = drawing_rig();
        let standards = [
            (encoding_rs::GBK, 0xb0a1..=0xd7f9, 3755),
            (encoding_rs::BIG5, 0xa4a1..=0xc5fe, 3196),
            (encoding_rs::EUC_JP, 0xb0a1..=0xcfd3, 2965),
            (encoding_rs::EUC_KR, 0xb0a1..=0xc8fe, 2350),
        ];
        for (encoding, codes, count) in standards {
            let in_rows = codes.map(u16::to_be_bytes).filter(|[_, column]| (0xa1..=0xfe).contains(column));
            let bytes: Vec<_> = in_rows.flatten().collect();
            let glyphs = glyphs(&mut rig, &encoding.decode(&bytes).0);
            assert_eq!(glyphs.iter().filter(|&&glyph| glyph != 0).count(), count, "{}", encoding.name());
        }
    });
}
