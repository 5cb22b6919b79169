//! The one loop that runs a match, on the sofa and online: time and buttons in, states and a confirmed log out.

use std::sync::Arc;
use std::time::Duration;

use super::adapter::{open_session, open_sync_test};
use super::history::{PREDICTION_FRAMES, StateHistory};
use super::world::RollbackWorld;
use super::{ConfirmedLog, RollbackCounts, TICK};
use crate::netplay::{CHECKPOINT_TICKS, Checkpoint, InputExchange};
use crate::replay::Journal;
use crate::sim::{Event, Input, Inputs, Seat, Seats, Setup, State};
use crate::storage::Record;

/// After a longer gap between frames, the game does not race to make up the time.
const MAX_BACKLOG: Duration = TICK.saturating_mul(PREDICTION_FRAMES as u32);
/// A watcher stays about this many ticks behind its log, which arrives in bursts, and skips ahead past the most.
const WATCH_LAG: std::ops::Range<u32> = 4..16;
const MAX_WATCH_LAG: u32 = 120;

/// A match being played.
pub struct Driver {
    world: RollbackWorld,
    pub(crate) log: ConfirmedLog,
    activity: Activity,
    held: Inputs,
    /// Buttons that went down since a frame last took the inputs.
    tapped: Inputs,
    backlog: Duration,
    /// Those of confirmed ticks that nobody has collected yet.
    pub(crate) checks: Vec<Checkpoint>,
}

enum Activity {
    /// Between sessions.
    Still,
    /// Showing the log, as another peer sends it.
    Watching,
    Playing(Session),
}

struct Session {
    /// None on the sofa.
    exchange: Option<InputExchange>,
    /// The local inputs of the frame that GGRS is waiting to simulate. It keeps the first that it is given.
    stalled_inputs: Option<Inputs>,
    committed_frames: usize,
}

/// What came of a stretch of time.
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
        let mut driver = Self::still(journal, record);
        let seats = driver.setup().all_seats();
        driver.begin(open_session(&vec![None; seats.len()], 0).0, seats, None);
        driver
    }

    /// A couch match in which GGRS rolls back `distance` ticks on every tick, and counts [`RollbackCounts::mismatches`].
    pub fn sync_test(journal: Journal, distance: usize) -> Self {
        let mut driver = Self::still(journal, Record::Off);
        let seats = driver.setup().all_seats();
        driver.begin(open_sync_test(seats.len(), distance), seats, None);
        driver
    }

    pub(crate) fn still(journal: Journal, record: Record) -> Self {
        Self {
            world: RollbackWorld::new(StateHistory::new(journal.setup().clone(), journal.state())),
            log: ConfirmedLog::new(journal, record),
            activity: Activity::Still,
            held: Inputs::AUTOPILOT,
            tapped: Inputs::default(),
            backlog: Duration::ZERO,
            checks: Vec::new(),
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
        let mut progress = TicksAdvanced::default();
        while let Some(rest) = self.backlog.checked_sub(TICK) {
            self.backlog = rest;
            progress.ticks_due += 1;
            progress.ticks_run += u32::from(if self.is_watching() { self.watch_tick() } else { self.play_tick() });
        }
        progress
    }

    /// What is played.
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

    /// How far to draw from [`Driver::previous`] towards [`Driver::state`], from 0 to 1.
    pub fn blend(&self) -> f32 {
        let is_moving = match &self.activity {
            Activity::Still => false,
            Activity::Watching => self.state().tick < self.journal().ticks(),
            Activity::Playing(session) => session.stalled_inputs.is_none(),
        };
        if is_moving { self.backlog.div_duration_f32(TICK) } else { 1.0 }
    }

    /// The ticks that are final. Results and saved progress come from here.
    pub fn journal(&self) -> &Journal {
        self.log.journal()
    }

    /// What has happened since the last call: each event once, whatever was rolled back.
    pub fn drain_events(&mut self) -> Vec<Event> {
        self.world.history_mut().events.drain()
    }

    /// Sentences for the player, such as that the disk is full.
    pub fn drain_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log.notices)
    }

    /// What GGRS has done so far.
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

    /// Starts a session from the end of the log. Seats that are neither `local` nor a remote peer's get their bots.
    pub(crate) fn play(&mut self, number: u32, local: Seats, remotes: &[(usize, Seats)], delay: usize) {
        let seats = remotes.iter().flat_map(|(_, seats)| seats.iter()).fold(local, Seats::with);
        let owner = |seat| remotes.iter().find(|(_, seats)| seats.contains(seat)).map(|&(peer, _)| peer);
        let (session, feed) = open_session(&seats.iter().map(owner).collect::<Vec<_>>(), delay);
        self.begin(session, seats, Some(InputExchange::new(number, feed, local, remotes, delay)));
    }

    /// Ends the session. The last prediction stays on show.
    pub(crate) fn halt(&mut self) {
        self.world.stop();
        self.activity = Activity::Still;
    }

    /// Shows the log as it grows.
    pub(crate) fn watch(&mut self) {
        if !self.is_watching() {
            self.halt();
            self.show_end_of_log();
            self.activity = Activity::Watching;
        }
    }

    /// Goes back to the first `ticks` of the log, simulated again from nothing.
    pub(crate) fn rebuild(&mut self, ticks: u32) {
        let reached = self.state().tick;
        self.halt();
        self.log.rebuild(ticks);
        self.world.history_mut().corrupt_ticks.retain(|&tick| tick > reached);
        self.show_end_of_log();
    }

    pub(crate) fn exchange(&mut self) -> Option<&mut InputExchange> {
        if let Activity::Playing(session) = &mut self.activity { session.exchange.as_mut() } else { None }
    }

    fn begin(
        &mut self,
        session: bevy_ggrs::Session<super::world::Config>,
        seats: Seats,
        exchange: Option<InputExchange>,
    ) {
        self.show_end_of_log();
        self.world.start(session, seats, self.journal().inputs().last().copied().unwrap_or_default());
        self.activity = Activity::Playing(Session { exchange, stalled_inputs: None, committed_frames: 0 });
        self.checks.clear();
    }

    fn show_end_of_log(&mut self) {
        self.world.history_mut().restart(self.log.journal().state());
    }

    fn is_watching(&self) -> bool {
        matches!(self.activity, Activity::Watching)
    }

    fn pace(&self) -> f32 {
        let lag = self.journal().ticks().saturating_sub(self.state().tick);
        match &self.activity {
            Activity::Playing(Session { exchange: Some(exchange), .. }) => exchange.pace(),
            Activity::Watching if lag < WATCH_LAG.start => 0.9,
            Activity::Watching if lag >= WATCH_LAG.end => 1.2,
            _ => 1.0,
        }
    }

    fn play_tick(&mut self) -> bool {
        let Activity::Playing(session) = &mut self.activity else { return false };
        let inputs = session.stalled_inputs.take().unwrap_or_else(|| {
            let tapped = std::mem::take(&mut self.tapped);
            let inputs = self.world.differences(Inputs(std::array::from_fn(|it| self.held.0[it] | tapped.0[it])));
            session.exchange.iter_mut().for_each(|exchange| exchange.push(inputs));
            inputs
        });
        let frame = self.world.history().frame();
        let final_frames = self.world.run_frame(inputs);
        for frame in session.committed_frames..final_frames {
            let (resolved, state) = self.world.history().outcome_of(frame);
            let is_new = !self.log.is_finished();
            self.log.push(resolved);
            if is_new
                && session.exchange.is_some()
                && (state.tick.is_multiple_of(CHECKPOINT_TICKS) || self.log.is_finished())
            {
                self.checks.push(Checkpoint::new(state, self.log.journal().state()));
            }
        }
        session.committed_frames = final_frames;
        session.stalled_inputs = (self.world.history().frame() == frame).then_some(inputs);
        session.stalled_inputs.is_none()
    }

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
