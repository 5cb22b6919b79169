//! The loop that runs every match, couch or online. It takes elapsed time and buttons, and gives states to draw and a
//! log of the confirmed ticks.

use std::sync::Arc;
use std::time::Duration;

use super::adapter::{open_session, open_sync_test};
use super::history::StateHistory;
use super::world::{Config, RollbackWorld};
use super::{CHECKPOINT_TICKS, Checkpoint, ConfirmedLog, PREDICTION_FRAMES, RecordingStopped, RemoteInputs};
use super::{RollbackCounts, TICK};
use crate::replay::Journal;
use crate::sim::{Event, Input, Inputs, Seat, Seats, Setup, State};
use crate::storage::Record;

/// The most time that one call catches up on. After a longer gap between calls, the rest is dropped.
const MAX_BACKLOG: Duration = TICK.saturating_mul(PREDICTION_FRAMES as u32);
/// While watching, the log arrives in bursts. Playback stays this many ticks behind its end, so as to move smoothly.
const WATCH_LAG: std::ops::Range<u32> = 4..16;
/// Playback that is more ticks behind than this skips to the end of the log.
const MAX_WATCH_LAG: u32 = 120;

/// A match being played.
pub struct Driver {
    world: RollbackWorld,
    pub(crate) log: ConfirmedLog,
    activity: Activity,
    /// The buttons that each seat holds now.
    held: Inputs,
    /// Buttons that went down since a frame last took the inputs.
    tapped: Inputs,
    /// Time that has passed and has not been simulated yet.
    backlog: Duration,
}

enum Activity {
    /// Between sessions.
    Halted,
    /// Showing the confirmed log, while another peer supplies it.
    Watching,
    Playing(RunningSession),
}

struct RunningSession {
    /// None in a couch match, which has no peers to send it to.
    output: Option<SessionOutput>,
    /// How fast the session runs, where 1 is full speed.
    pace: f32,
    /// The local inputs of a frame that GGRS cannot simulate yet, because another peer is too far behind. They have
    /// been sent already, so the frame has to be tried again with the same ones.
    stalled_inputs: Option<Inputs>,
    /// How many of the session's frames are in the confirmed log.
    logged_frames: usize,
}

/// What an online session has produced for the other peers.
#[derive(Default)]
pub struct SessionOutput {
    /// The local inputs of each new frame, XORed as [`RollbackWorld::differences`] describes.
    pub inputs: Vec<Inputs>,
    pub checkpoints: Vec<Checkpoint>,
}

/// What one call of [`Driver::advance`] did.
#[derive(Clone, Copy, Debug, Default)]
pub struct TicksAdvanced {
    pub ticks_due: u32,
    /// Fewer than were due, if the driver had to wait for another peer.
    pub ticks_run: u32,
}

impl Driver {
    /// A match on this machine alone, from where `journal` has got to. A seat is on autopilot until it is
    /// [held](Driver::hold). Dropping the driver finishes the recording.
    pub fn couch(journal: Journal, record: Record) -> Self {
        let mut driver = Self::halted(journal, record);
        let seats = driver.setup().all_seats();
        driver.begin(open_session(&vec![None; seats.len()], 0).0, seats, None);
        driver
    }

    /// A couch match in which GGRS rolls back `distance` ticks on every tick, and counts
    /// [`RollbackCounts::mismatches`].
    pub fn sync_test(journal: Journal, distance: usize) -> Self {
        let mut driver = Self::halted(journal, Record::Off);
        let seats = driver.setup().all_seats();
        driver.begin(open_sync_test(seats.len(), distance), seats, None);
        driver
    }

    /// A driver with no session. It does nothing until it is told to [play](Driver::play) or [watch](Driver::watch).
    pub(crate) fn halted(journal: Journal, record: Record) -> Self {
        Self {
            world: RollbackWorld::new(StateHistory::new(journal.setup().clone(), journal.state())),
            log: ConfirmedLog::new(journal, record),
            activity: Activity::Halted,
            held: Inputs::AUTOPILOT,
            tapped: Inputs::default(),
            backlog: Duration::ZERO,
        }
    }

    /// Starts recording, from tick 0.
    pub fn record(&mut self, record: Record) {
        self.log.record(record);
    }

    /// Says what a local player holds now. A button that is let go again before the next tick still counts.
    pub fn hold(&mut self, seat: Seat, input: Input) {
        self.tapped[seat] |= input - self.held[seat] - Input::AUTOPILOT;
        self.held[seat] = input;
    }

    /// Runs the ticks that are due after `elapsed` more time.
    pub fn advance(&mut self, elapsed: Duration) -> TicksAdvanced {
        self.backlog = (self.backlog + elapsed.min(MAX_BACKLOG).mul_f64(self.pace().into())).min(MAX_BACKLOG);
        let mut advanced = TicksAdvanced::default();
        while let Some(rest) = self.backlog.checked_sub(TICK) {
            self.backlog = rest;
            advanced.ticks_due += 1;
            advanced.ticks_run += u32::from(if self.is_watching() { self.watch_tick() } else { self.play_tick() });
        }
        advanced
    }

    /// The match's setup, which never changes.
    pub fn setup(&self) -> &Arc<Setup> {
        self.journal().setup()
    }

    /// The newest state. Online it is a prediction, which a later tick may correct.
    pub fn state(&self) -> &State {
        self.world.history().state()
    }

    /// The state a tick before [`Driver::state`].
    pub fn previous(&self) -> &State {
        self.world.history().previous()
    }

    /// The factor for interpolating from [`Driver::previous`] to [`Driver::state`], from 0 to 1.
    pub fn blend(&self) -> f32 {
        let is_moving = match &self.activity {
            Activity::Halted => false,
            Activity::Watching => self.state().tick < self.journal().ticks(),
            Activity::Playing(session) => session.stalled_inputs.is_none(),
        };
        if is_moving { self.backlog.div_duration_f32(TICK) } else { 1.0 }
    }

    /// The ticks that are final. Results and saved progress come from here.
    pub fn journal(&self) -> &Journal {
        self.log.journal()
    }

    /// The simulation's events since the last call. Each comes once, even if a rollback ran its tick again.
    pub fn drain_events(&mut self) -> Vec<Event> {
        self.world.history_mut().events.drain()
    }

    /// What the player has to be told about the recording, such as that the disk is full.
    pub fn drain_notices(&mut self) -> Vec<RecordingStopped> {
        std::mem::take(&mut self.log.notices)
    }

    /// How often and how deeply GGRS has rolled back.
    pub fn counts(&self) -> RollbackCounts {
        self.world.counts()
    }

    /// Damages the state each time that `tick` is simulated, to prove that a desync check fires.
    pub fn corrupt(&mut self, tick: u32) {
        self.world.history_mut().corrupt_ticks.push(tick);
    }

    /// Ends the match at `tick`, if it has not ended before.
    pub(crate) fn end_at(&mut self, tick: u32) {
        self.log.last_tick = tick;
        self.world.history_mut().last_tick = tick;
    }

    /// Starts an online session from the end of the log, and returns where the inputs of the `remotes` are to be put.
    ///
    /// `remotes` has the number and the seats of each other peer, and `delay` is the input delay in ticks. Bots play
    /// the seats that nobody has.
    pub(crate) fn play(&mut self, local: Seats, remotes: &[(usize, Seats)], delay: usize) -> RemoteInputs {
        let seats = remotes.iter().flat_map(|(_, seats)| seats.iter()).fold(local, Seats::with);
        let owner = |seat| remotes.iter().find(|(_, seats)| seats.contains(seat)).map(|&(peer, _)| peer);
        let (session, remote_inputs) = open_session(&seats.iter().map(owner).collect::<Vec<_>>(), delay);
        self.begin(session, seats, Some(SessionOutput::default()));
        remote_inputs
    }

    /// Sets how fast the session runs, where 1 is full speed.
    pub(crate) fn set_pace(&mut self, pace: f32) {
        if let Activity::Playing(session) = &mut self.activity {
            session.pace = pace;
        }
    }

    /// What the online session has produced since the last call.
    pub(crate) fn take_output(&mut self) -> SessionOutput {
        match &mut self.activity {
            Activity::Playing(RunningSession { output: Some(output), .. }) => std::mem::take(output),
            _ => SessionOutput::default(),
        }
    }

    /// Ends the session. [`Driver::state`] stays at the last prediction, so the picture does not jump back.
    pub(crate) fn halt(&mut self) {
        self.world.stop();
        self.activity = Activity::Halted;
    }

    /// Ends any session, and shows the confirmed log as it grows.
    pub(crate) fn watch(&mut self) {
        if !self.is_watching() {
            self.halt();
            self.show_end_of_log();
            self.activity = Activity::Watching;
        }
    }

    /// Ends any session, cuts the log back to its first `ticks`, and simulates those again from tick 0.
    pub(crate) fn rebuild(&mut self, ticks: u32) {
        let reached = self.state().tick;
        self.halt();
        self.log.rebuild(ticks);
        // Deliberate damage that has already happened is not repeated, or no repair could succeed.
        self.world.history_mut().corrupt_ticks.retain(|&tick| tick > reached);
        self.show_end_of_log();
    }

    fn begin(&mut self, session: bevy_ggrs::Session<Config>, seats: Seats, output: Option<SessionOutput>) {
        self.show_end_of_log();
        self.world.start(session, seats, self.journal().inputs().last().copied().unwrap_or_default());
        self.activity = Activity::Playing(RunningSession { output, pace: 1.0, stalled_inputs: None, logged_frames: 0 });
    }

    fn show_end_of_log(&mut self) {
        self.world.history_mut().restart(self.log.journal().state());
    }

    fn is_watching(&self) -> bool {
        matches!(self.activity, Activity::Watching)
    }

    /// The speed to run at, where 1 is full speed. While watching, it steers the lag into [`WATCH_LAG`].
    fn pace(&self) -> f32 {
        let lag = self.journal().ticks().saturating_sub(self.state().tick);
        match &self.activity {
            Activity::Playing(session) => session.pace,
            Activity::Watching if lag < WATCH_LAG.start => 0.9,
            Activity::Watching if lag >= WATCH_LAG.end => 1.2,
            _ => 1.0,
        }
    }

    /// Simulates one frame, and logs those that are now confirmed. Returns false if GGRS had to wait instead.
    fn play_tick(&mut self) -> bool {
        let Activity::Playing(session) = &mut self.activity else { return false };
        let inputs = session.stalled_inputs.take().unwrap_or_else(|| {
            let tapped = std::mem::take(&mut self.tapped);
            let inputs = self.world.differences(Inputs(std::array::from_fn(|it| self.held.0[it] | tapped.0[it])));
            session.output.iter_mut().for_each(|output| output.inputs.push(inputs));
            inputs
        });
        let frame = self.world.history().frame();
        let confirmed_frames = self.world.run_frame(inputs);
        for frame in session.logged_frames..confirmed_frames {
            let (resolved, state) = self.world.history().outcome_of(frame);
            let is_new = !self.log.is_finished();
            self.log.push(resolved);
            if is_new
                && let Some(output) = &mut session.output
                && (state.tick.is_multiple_of(CHECKPOINT_TICKS) || self.log.is_finished())
            {
                output.checkpoints.push(Checkpoint::new(state, self.log.journal().state()));
            }
        }
        session.logged_frames = confirmed_frames;
        session.stalled_inputs = (self.world.history().frame() == frame).then_some(inputs);
        session.stalled_inputs.is_none()
    }

    /// Shows the next tick of the log. Returns false if that has not arrived yet.
    fn watch_tick(&mut self) -> bool {
        self.tapped = Inputs::default();
        let tick = self.state().tick;
        let Some(&resolved) = self.journal().inputs().get(tick as usize) else { return false };
        if self.journal().ticks() - tick > MAX_WATCH_LAG {
            self.show_end_of_log();
        } else {
            self.world.history_mut().save();
            self.world.history_mut().play_back(resolved);
        }
        true
    }
}
