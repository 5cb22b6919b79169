//! How each item, curse, enemy and floor feature is shown. A new one gets its line here.

use crate::arena::{Feature, FeatureKind};
use crate::sim::{CELL, Curse, EnemyKind, Item, Rules};
use crate::words::say;

/// How a kind of thing is shown and explained.
pub struct Look {
    /// Which drawing of its sheet in `assets/art/` it has, from 0.
    pub drawing: u8,
    pub name: fn() -> String,
    /// What it does, in a few words.
    pub does: fn() -> String,
}

fn look(drawing: u8, name: fn() -> String, does: fn() -> String) -> Look {
    Look { drawing, name, does }
}

/// Its drawing is a frame of `items.svg`.
pub fn item_look(item: Item) -> Look {
    match item {
        Item::Bomb => look(0, || say!(item_bomb), || say!(item_bomb_does)),
        Item::Range => look(1, || say!(item_range), || say!(item_range_does)),
        Item::Speed => look(2, || say!(item_speed), || say!(item_speed_does)),
        Item::Kick => look(3, || say!(item_kick), || say!(item_kick_does)),
        Item::Throw => look(4, || say!(item_throw), || say!(item_throw_does)),
        Item::Remote => look(5, || say!(item_remote), || say!(item_remote_does)),
        Item::Pierce => look(6, || say!(item_pierce), || say!(item_pierce_does)),
        Item::Line => look(7, || say!(item_line), || say!(item_line_does)),
        Item::Shield => look(8, || say!(item_shield), || say!(item_shield_does)),
        Item::Ghost => look(9, || say!(item_ghost), || say!(item_ghost_does)),
        Item::Life => look(10, || say!(item_life), || say!(item_life_does)),
        Item::Skull => look(11, || say!(item_skull), || say!(item_skull_does)),
        Item::TimePlus => look(12, || say!(item_time_plus), || say!(item_time_plus_does)),
        Item::TimeMinus => look(13, || say!(item_time_minus), || say!(item_time_minus_does)),
        Item::RivalPlus => look(14, || say!(item_rival_plus), || say!(item_rival_plus_does)),
        Item::RivalMinus => look(15, || say!(item_rival_minus), || say!(item_rival_minus_does)),
        Item::CloneRival => look(16, || say!(item_clone_rival), || say!(item_clone_rival_does)),
        Item::CloneLess => look(17, || say!(item_clone_less), || say!(item_clone_less_does)),
    }
}

/// Its drawing is a row of `enemies.svg`.
pub fn enemy_look(kind: EnemyKind) -> Look {
    match kind {
        EnemyKind::Drifter => look(0, || say!(enemy_drifter), || say!(enemy_drifter_does)),
        EnemyKind::Chomper => look(1, || say!(enemy_chomper), || say!(enemy_chomper_does)),
        EnemyKind::Mimic => look(2, || say!(enemy_mimic), || say!(enemy_mimic_does)),
        EnemyKind::Hunter => look(3, || say!(enemy_hunter), || say!(enemy_hunter_does)),
        EnemyKind::Wisp => look(4, || say!(enemy_wisp), || say!(enemy_wisp_does)),
        EnemyKind::Digger => look(5, || say!(enemy_digger), || say!(enemy_digger_does)),
        EnemyKind::Spinner => look(6, || say!(enemy_spinner), || say!(enemy_spinner_does)),
        EnemyKind::Splitter => look(7, || say!(enemy_splitter), || say!(enemy_splitter_does)),
        EnemyKind::Splitling => look(8, || say!(enemy_splitling), || say!(enemy_splitling_does)),
        EnemyKind::Boar => look(9, || say!(enemy_boar), || say!(enemy_boar_does)),
        EnemyKind::Mole => look(10, || say!(enemy_mole), || say!(enemy_mole_does)),
        EnemyKind::Drake => look(11, || say!(enemy_drake), || say!(enemy_drake_does)),
    }
}

pub fn curse(curse: Curse) -> String {
    match curse {
        Curse::Reversed => say!(curse_reversed),
        Curse::Slow => say!(curse_slow),
        Curse::Fast => say!(curse_fast),
        Curse::NoBombs => say!(curse_no_bombs),
        Curse::ConstantBombs => say!(curse_constant_bombs),
        Curse::ShortFuse => say!(curse_short_fuse),
    }
}

/// How a floor feature is drawn.
pub struct FeatureLook {
    /// Its row of `floor.svg`, which is one turn of its animation, pointing right.
    pub row: u8,
    /// How many turns the animation makes in a tick of play.
    pub turns_per_tick: f32,
}

pub fn feature_look(feature: Feature, rules: &Rules) -> FeatureLook {
    match feature.kind() {
        // Its pattern repeats every half cell, and keeps pace with what it carries.
        FeatureKind::Belt => FeatureLook { row: 0, turns_per_tick: f32::from(rules.belt_speed) / f32::from(CELL / 2) },
    }
}
