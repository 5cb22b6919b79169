//! What drawing a match costs.

use std::time::Duration;

use bevy::prelude::*;
use warren::game::{self, Start};
use warren::sim::{Level, MatchOptions, Preset, SeatSetup};
use warren::storage::Record;

use crate::support::{Rig, isolated};

/// Every entity and every texture there is.
fn belongings(rig: &mut Rig) -> (Vec<Entity>, Vec<AssetId<Image>>) {
    let world = rig.app.world_mut();
    (world.query::<Entity>().iter(world).collect(), world.resource::<Assets<Image>>().ids().collect())
}

#[test]
fn a_busy_match_makes_no_entity_and_no_texture_after_its_countdown() {
    isolated(|| {
        let (seats, rules) = (vec![SeatSetup::bot(Level::Easy); 8], vec!["round_ticks=900".parse().unwrap()]);
        let options = MatchOptions { seats, rules, preset: Preset::Chaos, ..default() };
        let setup = options.build().unwrap();
        let mut rig = Rig::with(Start::Play(Box::new(options), setup, Record::Off), |app| {
            app.add_plugins(AssetPlugin::default())
                .init_asset::<Image>()
                .init_asset::<Font>()
                .add_plugins(game::renderer);
        });
        rig.set_frame_time(Duration::from_millis(100));
        rig.run_until(|rig| rig.state().tick > 170);
        let before = belongings(&mut rig);
        assert!(before.0.len() > 1000 && before.1.len() > 10);
        rig.run_until(|rig| rig.state().round == 1);
        assert!(belongings(&mut rig) == before);
    });
}
