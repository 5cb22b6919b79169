//! A frame with a 7-tick rollback and 4 players, through our driver and through `bevy_ggrs` as it is usually used.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers};
use divan::Bencher;
use warren::replay::Journal;
use warren::rollback::{Driver, TICK};
use warren::sim::{Input, Mode};

use crate::matches::{TICKS_PER_MINUTE, bot_match};

const DISTANCE: usize = 7;
const PLAYERS: usize = 4;
const ENTITIES: usize = 150;
const FRAMES: u32 = TICKS_PER_MINUTE;

/// A real Battle, with a checksum of each state.
#[divan::bench(sample_count = 10)]
fn warren(bencher: Bencher) {
    let played = bot_match(Mode::Battle, FRAMES);
    let start = || Driver::sync_test(Journal::new(played.setup().clone()), DISTANCE);
    bencher.counter(FRAMES).with_inputs(start).bench_local_refs(|driver| {
        for inputs in played.inputs() {
            played.setup().all_seats().iter().for_each(|seat| driver.hold(seat, inputs[seat] - Input::AUTOPILOT));
            driver.advance(TICK);
        }
    });
}

#[derive(Component, Clone, Copy)]
struct Place(#[expect(dead_code, reason = "it is only rolled back")] IVec2);

#[derive(Component, Clone, Copy)]
struct Fuse(#[expect(dead_code, reason = "it is only rolled back")] u32);

/// Entities of two components, with no game logic and no checksum of them.
#[divan::bench(sample_count = 10)]
fn entities(bencher: Bencher) {
    bencher.counter(FRAMES).with_inputs(app).bench_local_refs(|app| (0..FRAMES).for_each(|_| app.update()));
}

fn app() -> App {
    let session = SessionBuilder::<GgrsConfig<u8>>::new().with_num_players(PLAYERS).unwrap();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<GgrsConfig<u8>>::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
        .insert_resource(Session::SyncTest(session.with_check_distance(DISTANCE).start_synctest_session().unwrap()))
        .add_systems(ReadInputs, press_nothing)
        .rollback_component_with_copy::<Place>()
        .rollback_component_with_copy::<Fuse>();
    (0..ENTITIES).for_each(|_| _ = app.world_mut().spawn((Place(IVec2::ZERO), Fuse(0), Rollback)));
    app
}

fn press_nothing(mut commands: Commands, players: Res<LocalPlayers>) {
    commands.insert_resource(LocalInputs::<GgrsConfig<u8>>(players.0.iter().map(|&handle| (handle, 0)).collect()));
}
