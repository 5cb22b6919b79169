//! The small Bevy world in which `bevy_ggrs` runs. It is separate from the window's, so that the window, a headless
//! peer and a test all drive it alike.

use std::time::Duration;

use bevy::app::App;
use bevy::ecs::prelude::*;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::system::ScheduleSystem;
use bevy::time::Time;
use bevy_ggrs::{AdvanceWorld, Checksum, GgrsConfig, GgrsPlugin, LoadWorld, LocalInputs, LocalPlayers, PlayerInputs};
use bevy_ggrs::{ReadInputs, RollbackFrameCount, SaveWorld, Session, SyncTestMismatch};

use super::history::StateHistory;
use crate::sim::{Input, Inputs, Seat, Seats, TICKS_PER_SECOND};

/// GGRS's input is an [`Input`], and its address for a remote peer is that peer's number in the match.
pub type Config = GgrsConfig<Input, usize>;

/// The length of a tick, as `bevy_ggrs` rounds it.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct RunFrame;

/// Translates between seats and GGRS's handles, which number only the seats that people play in this session.
#[derive(Resource, Default)]
struct SeatHandles {
    /// The seat of each handle. The other seats are on autopilot.
    handles: Vec<Seat>,
    /// The last inputs logged before the session began. GGRS is given each input XORed with these, because it fills the
    /// first frames of a session with zeros. A zero then means "as before", so a button that is held across two
    /// sessions is not released and pressed again.
    base: Inputs,
    /// This frame's inputs for the local seats, XORed with `base`.
    local: Inputs,
}

/// How often and how deeply GGRS has rolled back.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct RollbackCounts {
    pub rollbacks: u64,
    pub deepest_rollback: usize,
    /// Frames on which a sync test found a checksum changed.
    pub mismatches: u64,
}

pub struct RollbackWorld {
    world: World,
}

impl RollbackWorld {
    pub fn new(history: StateHistory) -> Self {
        let mut app = App::empty();
        app.add_plugins(GgrsPlugin::<Config>::new(RunFrame));
        app.edit_schedule(RunFrame, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        app.insert_resource(history)
            .init_resource::<SeatHandles>()
            .init_resource::<RollbackCounts>()
            .init_resource::<Time>();
        app.add_observer(|_: On<SyncTestMismatch>, mut counts: ResMut<RollbackCounts>| counts.mismatches += 1);
        let mut world = std::mem::take(app.world_mut());
        // The plugin's own schedules snapshot entities. We have none, and running them would cost more than the game.
        replace_schedule(&mut world, ReadInputs, read_inputs);
        replace_schedule(&mut world, SaveWorld, save);
        replace_schedule(&mut world, LoadWorld, load);
        replace_schedule(&mut world, AdvanceWorld, advance);
        Self { world }
    }

    pub fn history(&self) -> &StateHistory {
        self.world.resource()
    }

    pub fn history_mut(&mut self) -> &mut StateHistory {
        self.world.resource_mut::<StateHistory>().into_inner()
    }

    pub fn counts(&self) -> RollbackCounts {
        *self.world.resource()
    }

    /// Begins `session`, whose handles are `seats` in order. `base` has the inputs of the last logged tick.
    pub fn start(&mut self, session: Session<Config>, seats: Seats, base: Inputs) {
        self.world.insert_resource(SeatHandles { handles: seats.iter().collect(), base, local: Inputs::default() });
        self.world.insert_resource(RollbackFrameCount(0));
        self.world.insert_resource(session);
    }

    /// Ends the session by removing it whole. GGRS is never asked to disconnect a peer, as that can make it panic.
    pub fn stop(&mut self) {
        self.world.remove_resource::<Session<Config>>();
    }

    /// `inputs` XORed with [`SeatHandles::base`], which is the form that GGRS and the other peers get.
    pub fn differences(&self, inputs: Inputs) -> Inputs {
        let base = self.world.resource::<SeatHandles>().base;
        Inputs(std::array::from_fn(|seat| inputs.0[seat] ^ base.0[seat]))
    }

    /// Corrects what was mispredicted and, unless GGRS must wait, simulates a frame.
    ///
    /// Returns how many of the session's frames are now confirmed. GGRS raises that count as soon as inputs arrive,
    /// before it has corrected the states, so it is safe to read only here, just after a frame has run.
    pub fn run_frame(&mut self, differences: Inputs) -> usize {
        self.world.resource_mut::<SeatHandles>().local = differences;
        self.world.resource_mut::<Time>().advance_by(TICK);
        self.world.run_schedule(RunFrame);
        let frame = self.history().frame();
        match self.world.resource::<Session<Config>>() {
            Session::P2P(session) => frame.min((session.confirmed_frame() + 1) as usize),
            Session::SyncTest(session) => frame.saturating_sub(session.check_distance()),
            Session::Spectator(_) => frame,
        }
    }
}

fn replace_schedule<M>(
    world: &mut World,
    label: impl ScheduleLabel,
    system: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new()).add_systems(system);
    world.add_schedule(schedule);
}

fn read_inputs(world: &mut World) {
    let (seats, handles) = (world.resource::<SeatHandles>(), &world.resource::<LocalPlayers>().0);
    let inputs = handles.iter().map(|&handle| (handle, seats.local[seats.handles[handle]])).collect();
    world.insert_resource(LocalInputs::<Config>(inputs));
}

fn save(mut history: ResMut<StateHistory>, session: Res<Session<Config>>, mut checksum: ResMut<Checksum>) {
    history.save();
    // Only a sync test needs a checksum of every frame. Online, peers compare checkpoints of confirmed ticks instead.
    if matches!(*session, Session::SyncTest(_)) {
        checksum.0 = history.state().checksum().into();
    }
}

fn load(mut history: ResMut<StateHistory>, frame: Res<RollbackFrameCount>, mut counts: ResMut<RollbackCounts>) {
    counts.rollbacks += 1;
    counts.deepest_rollback = counts.deepest_rollback.max(history.frame() - frame.0 as usize);
    history.load(frame.0 as usize);
}

fn advance(mut history: ResMut<StateHistory>, seats: Res<SeatHandles>, differences: Res<PlayerInputs<Config>>) {
    let mut inputs = Inputs::AUTOPILOT;
    for (&seat, &(difference, _)) in seats.handles.iter().zip(differences.iter()) {
        inputs[seat] = difference ^ seats.base[seat];
    }
    history.advance(inputs);
}
