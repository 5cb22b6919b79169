//! One online match on one machine. It carries out the [`Membership`]'s decisions on the [`Driver`].

use std::sync::Arc;
use std::time::Duration;

use super::desync::DesyncDetector;
use super::inputs::InputExchange;
use super::log_transfer::{self, LogFetcher};
use super::membership::{Decision, Membership, Observations};
use super::remotes::DROP_TIMEOUT;
use super::statistics::StallCounter;
use super::{Desync, DesyncReport, MembershipChange, Message, PeerSet, PeerState, PeerStatistics, PlayerGroup};
use super::{Remotes, SessionPlan, StatusReport};
use crate::lobby::MatchStart;
use crate::replay::Journal;
use crate::rollback::{CHECKPOINT_TICKS, Checkpoint, Driver, TICK};
use crate::sim::{Input, MAX_SEATS, Seats};
use crate::storage::Record;
use crate::transport::{Channel, Machine};

/// The most input delay that can be asked for, in ticks.
pub const MAX_DELAY: usize = 8;
/// The least and the most automatic input delay, in ticks. Between them it is half the longest round trip.
const AUTOMATIC_DELAY: (usize, usize) = (2, 4);
/// A dispute can outlast its session, so the detectors of this many sessions are kept.
const KEPT_DETECTORS: usize = 3;
/// Membership changes that nobody collects are dropped past this many.
const MAX_WAITING_CHANGES: usize = 64;

/// How one machine plays its online matches. The machines of a room need not agree on these, except for `last_tick`.
#[derive(Clone, Debug, Default)]
pub struct MatchSettings {
    pub record: Record,
    /// The input delay in ticks, instead of one that suits the round trip.
    pub delay: Option<usize>,
    /// Matches end at this tick, if not before.
    pub last_tick: Option<u32>,
}

pub struct OnlineMatch {
    pub driver: Driver,
    pub start: MatchStart,
    /// The machine of each peer.
    roster: Vec<Machine>,
    delay: Option<usize>,
    membership: Membership,
    session: Option<OnlineSession>,
    /// The members of our last session. None before the first.
    last_members: Option<PeerSet>,
    fetcher: LogFetcher,
    /// The state that was in the last report that we sent.
    reported_state: Option<PeerState>,
    /// One desync detector for each recent session, the newest first.
    detectors: Vec<DesyncDetector>,
    has_desynced: bool,
    retired_by: Option<Desync>,
    stalls: StallCounter,
    /// Who has left or come back, for the caller to collect.
    pub changes: Vec<MembershipChange>,
    /// The desyncs that were found, for the caller to collect.
    pub desyncs: Vec<DesyncReport>,
}

/// The network's side of the session that the driver is running.
struct OnlineSession {
    plan: SessionPlan,
    inputs: InputExchange,
    /// When the driver last simulated a tick.
    last_tick_at: Duration,
}

impl OnlineMatch {
    /// Unless `is_player`, this machine only watches, and bots play any seats that it has in the match.
    pub fn new(start: MatchStart, machine: Machine, is_player: bool, settings: &MatchSettings, now: Duration) -> Self {
        let roster = start.roster();
        let me = roster.iter().position(|&it| it == machine).filter(|_| is_player);
        let mut driver = Driver::halted(Journal::new(Arc::new(start.setup.clone())), settings.record.clone());
        settings.last_tick.into_iter().for_each(|tick| driver.end_at(tick));
        start.seats_of(machine).iter().for_each(|seat| driver.hold(seat, Input::empty()));
        Self {
            membership: Membership::new(start.id, (0..roster.len()).collect(), me, machine.0 as usize, now),
            fetcher: LogFetcher::new(start.id),
            driver,
            start,
            roster,
            delay: settings.delay,
            session: None,
            last_members: None,
            reported_state: None,
            detectors: Vec::new(),
            has_desynced: false,
            retired_by: None,
            stalls: StallCounter::default(),
            changes: Vec::new(),
            desyncs: Vec::new(),
        }
    }

    /// The seats that are played on this machine, in the order of its players. Empty if it came after the start.
    pub fn local_seats(&self) -> Seats {
        self.membership.me().map_or(Seats::NONE, |me| self.seats_of(me))
    }

    /// Whether the confirmed log has reached the match's end.
    pub fn is_finished(&self) -> bool {
        self.driver.log.is_finished()
    }

    /// Whether the match is finished, no desync is in dispute, and every machine that is heard has all of our log.
    pub fn is_settled(&self, remotes: &Remotes) -> bool {
        let ours = self.driver.log.whole();
        self.is_finished()
            && !self.detectors.iter().any(DesyncDetector::has_open_dispute)
            && remotes.reports(self.start.id).all(|(_, theirs)| theirs.log == ours || theirs.log.ticks > ours.ticks)
    }

    /// This machine's second desync, if it has had one. It is then *retired*: bots have its seats from there on.
    pub fn retired_by(&self) -> Option<Desync> {
        self.retired_by
    }

    /// What this machine tells the others about its part in the match.
    pub fn report(&self) -> StatusReport {
        let checkpoint = self.session.as_ref().and(self.detectors.first()).and_then(DesyncDetector::newest);
        StatusReport { checkpoint, log: self.driver.log.whole(), ..self.membership.report() }
    }

    pub fn statistics(&self, remotes: &Remotes) -> PeerStatistics {
        PeerStatistics::new(&self.driver, &self.stalls, remotes.traffic)
    }

    /// Ends our session if `machine` is a member. It may have been restarted, and then knows nothing of the session.
    pub fn reconnected(&mut self, machine: Machine) {
        self.peer_of(machine).into_iter().for_each(|peer| self.membership.end_session_with(peer));
    }

    pub fn receive(&mut self, from: Machine, message: Message, remotes: &mut Remotes) {
        match (message, self.peer_of(from)) {
            (Message::Update { inputs: Some(packet), .. }, Some(peer)) => {
                self.session.iter_mut().for_each(|session| session.inputs.receive(peer, &packet));
            }
            (Message::LogRequest { match_id, have }, _) if match_id == self.start.id => {
                log_transfer::answer(&self.driver.log, match_id, have, from, remotes);
            }
            (Message::Log(chunk), _) => self.fetcher.receive(from, &chunk, &mut self.driver),
            (Message::Dispute { session_id, checkpoint }, Some(peer)) => {
                let detectors = self.detectors.iter_mut().filter(|detector| detector.session_id == session_id);
                detectors.for_each(|detector| detector.receive(peer, checkpoint));
            }
            _ => {}
        }
    }

    /// Takes a step of the membership protocol, runs the ticks that are due after `elapsed`, and sends the results.
    pub fn update(&mut self, elapsed: Duration, remotes: &mut Remotes) {
        let now = remotes.now();
        if elapsed >= DROP_TIMEOUT {
            self.membership.wake(now);
        }
        let mut reports = [None; MAX_SEATS];
        for (machine, report) in remotes.reports(self.start.id) {
            self.peer_of(machine).into_iter().for_each(|peer| reports[peer] = Some(report));
        }
        let slowest = self.session.as_ref().and_then(|session| Some((session.inputs.slowest()?, session.last_tick_at)));
        let decision = self.membership.decide(&Observations { now, reports, log: &self.driver.log, slowest });
        self.carry_out(decision, remotes);

        self.session.iter().for_each(|session| self.driver.set_pace(session.inputs.pace()));
        let advanced = self.driver.advance(elapsed);
        let output = self.driver.take_output();
        if let Some(session) = &mut self.session {
            output.inputs.into_iter().for_each(|inputs| session.inputs.push(inputs));
            if advanced.ticks_run > 0 {
                session.last_tick_at = now;
            }
        }
        if !self.is_finished() && !self.report().is_following() {
            self.stalls.count(advanced);
        }
        self.detect_desyncs(output.checkpoints, &reports, remotes);
        if advanced.ticks_due > 0 {
            self.send_updates(remotes);
        }
    }

    fn peer_of(&self, machine: Machine) -> Option<usize> {
        self.roster.iter().position(|&it| it == machine)
    }

    fn seats_of(&self, peer: usize) -> Seats {
        self.start.seats_of(self.roster[peer])
    }

    fn players_of(&self, peer: usize) -> PlayerGroup {
        PlayerGroup { setup: self.driver.setup().clone(), seats: self.seats_of(peer) }
    }

    fn carry_out(&mut self, decision: Decision, remotes: &mut Remotes) {
        match decision {
            Decision::Play(plan) if self.session.as_ref().is_some_and(|session| session.plan == plan) => {}
            Decision::Play(plan) => self.start_session(plan, remotes),
            Decision::Wait => self.halt(),
            // The log to adopt is a prefix of ours, so cutting ours back is enough.
            Decision::AdoptLog { log, .. } if self.driver.log.starts_with(log) => {
                self.halt();
                self.driver.rebuild(log.ticks);
            }
            Decision::AdoptLog { source, .. } => {
                self.session = None;
                self.driver.halt();
                self.fetcher.fetch(self.roster[source], &self.driver.log, remotes);
            }
            Decision::Follow(source) => {
                self.session = None;
                self.driver.watch();
                self.fetcher.fetch(self.roster[source], &self.driver.log, remotes);
            }
        }
    }

    fn halt(&mut self) {
        self.session = None;
        self.fetcher.stop();
        self.driver.halt();
    }

    fn start_session(&mut self, plan: SessionPlan, remotes: &mut Remotes) {
        let Some(me) = self.membership.me() else { return };
        let others = plan.members.filter(|peer| peer != me);
        let round_trip = others.iter().filter_map(|peer| remotes.reachability(self.roster[peer]).round_trip).max();
        let one_way_ticks = (round_trip.unwrap_or_default() / 2).div_duration_f32(TICK).round() as usize;
        let delay = self.delay.unwrap_or(one_way_ticks.clamp(AUTOMATIC_DELAY.0, AUTOMATIC_DELAY.1)).min(MAX_DELAY);

        let our_seats = self.seats_of(me);
        let their_seats: Vec<_> = others.iter().map(|peer| (peer, self.seats_of(peer))).collect();
        let ggrs = self.driver.play(our_seats, &their_seats, delay);
        let inputs = InputExchange::new(plan.id(), ggrs, our_seats, &their_seats, delay);
        self.session = Some(OnlineSession { plan, inputs, last_tick_at: remotes.now() });
        self.fetcher.stop();
        self.detectors.insert(0, DesyncDetector::new(plan.id(), plan.members, me));
        self.detectors.truncate(KEPT_DETECTORS);
        if self.last_members.is_none() {
            // The statistics are of the match, and not of the lobby before it.
            remotes.traffic = Default::default();
        }
        self.stalls.sessions += 1;
        self.note_changes(plan.members);
    }

    /// Notes who has left or come back since our last session.
    fn note_changes(&mut self, members: PeerSet) {
        let everyone: PeerSet = (0..self.roster.len()).collect();
        let before = self.last_members.replace(members).unwrap_or(everyone);
        for peer in everyone.iter().filter(|&peer| before.contains(peer) != members.contains(peer)) {
            if !self.is_finished() && self.changes.len() < MAX_WAITING_CHANGES {
                let change = if members.contains(peer) { MembershipChange::Back } else { MembershipChange::Away };
                self.changes.push(change(self.players_of(peer)));
            }
        }
    }

    fn detect_desyncs(&mut self, ours: Vec<Checkpoint>, reports: &[Option<StatusReport>], remotes: &mut Remotes) {
        if let (Some(OnlineSession { plan, .. }), Some(detector)) = (&self.session, self.detectors.first_mut()) {
            ours.into_iter().for_each(|checkpoint| detector.add(checkpoint));
            let members = plan.members.iter().filter_map(|peer| reports[peer]).filter(|it| it.plan() == Some(*plan));
            members.filter_map(|report| report.checkpoint).for_each(|theirs| detector.compare(theirs));
        }
        let mut desyncs = Vec::new();
        for detector in &mut self.detectors {
            while let Some(checkpoint) = detector.next_to_send() {
                let message = Message::Dispute { session_id: detector.session_id, checkpoint };
                detector.members.iter().for_each(|peer| remotes.send(self.roster[peer], Channel::Reliable, &message));
            }
            desyncs.extend(detector.conclude(remotes.now()));
        }
        for desync in desyncs {
            let (players, replay) = (self.players_of(desync.peer), self.driver.journal().to_bytes());
            self.desyncs.push(DesyncReport { desync, players, replay });
            if Some(desync.peer) == self.membership.me() {
                self.repair(desync);
            }
        }
    }

    /// Recovers from a desync of our own: we cut the log back to before the bad checkpoint, and fetch the rest while
    /// negotiating the next session. A second desync shows that this does not help, so we also give up our seats.
    fn repair(&mut self, desync: Desync) {
        self.halt();
        self.driver.rebuild(desync.tick.saturating_sub(CHECKPOINT_TICKS));
        self.membership.end_session_with(desync.peer);
        if std::mem::replace(&mut self.has_desynced, true) {
            self.retired_by = Some(desync);
            self.membership.retire();
        }
    }

    fn send_updates(&mut self, remotes: &mut Remotes) {
        let report = self.report();
        // The match is paused while the peers negotiate, so then they get our report on every tick.
        let has_changed = self.reported_state.replace(report.state) != Some(report.state);
        let is_urgent = has_changed || matches!(report.state, PeerState::Negotiating(_));
        for machine in remotes.machines() {
            let peer = self.peer_of(machine);
            let inputs = self.session.as_ref().zip(peer).and_then(|(session, peer)| session.inputs.packet_for(peer));
            remotes.send_update(machine, inputs, Some(report), is_urgent && peer.is_some());
        }
    }
}
