//! One online match on one machine: it carries out the [`Membership`]'s orders on the [`Driver`].

use std::sync::Arc;
use std::time::Duration;

use super::log_transfer::FETCH_EVERY;
use super::statistics::StallCounter;
use super::{
    CHECKPOINT_TICKS, DROP_TIMEOUT, Decision, Desync, DesyncDetector, LogPrefix, Membership, Message, Observations,
    PeerSet, PeerState, PeerStatistics, Remotes, SessionPlan, StatusReport, log_transfer,
};
use crate::lobby::MatchStart;
use crate::online::PeerOptions;
use crate::online::desync_report::DesyncReport;
use crate::replay::Journal;
use crate::rollback::{Driver, TICK};
use crate::sim::content::name_or_bunny;
use crate::sim::{Input, MAX_SEATS, Seat, Seats};
use crate::transport::{Channel, Machine};

/// The most input delay that can be asked for, in ticks.
pub const MAX_DELAY: usize = 8;
const AUTOMATIC_DELAY: (usize, usize) = (2, 4);
/// A peer's verdict may come after the next session has begun.
const KEPT_INQUIRIES: usize = 3;

pub struct OnlineMatch {
    pub driver: Driver,
    fixture: MatchStart,
    roster: Vec<Machine>,
    /// Our place in the roster.
    me: Option<usize>,
    delay: Option<usize>,
    membership: Membership,
    /// The session that the driver runs, and when it last ran a tick.
    running: Option<(SessionPlan, Duration)>,
    last_members: Option<PeerSet>,
    /// The peer that our log is copied from, and how far the two are known to agree.
    source: Option<(Machine, Option<LogPrefix>)>,
    next_fetch: Duration,
    told_state: Option<PeerState>,
    /// The newest is first.
    inquiries: Vec<DesyncDetector>,
    /// Those that nobody has collected yet.
    pub(crate) desyncs: Vec<DesyncReport>,
    own_desyncs: u32,
    retirement: Option<String>,
    statistics: StallCounter,
}

impl OnlineMatch {
    pub(crate) fn new(fixture: MatchStart, machine: Machine, options: &PeerOptions, now: Duration) -> Self {
        let roster = fixture.roster();
        // Someone who comes back only to watch leaves the seats to the bots.
        let me = roster.iter().position(|&it| it == machine).filter(|_| !options.players.is_empty());
        let mut driver = Driver::still(Journal::new(Arc::new(fixture.setup.clone())), options.record.clone());
        options.last_tick.into_iter().for_each(|tick| driver.end_at(tick));
        fixture.seats_of(machine).iter().for_each(|seat| driver.hold(seat, Input::empty()));
        Self {
            membership: Membership::new(fixture.id, (0..roster.len()).collect(), me, machine.0 as usize, now),
            driver,
            fixture,
            roster,
            me,
            delay: options.delay,
            running: None,
            last_members: None,
            source: None,
            next_fetch: now,
            told_state: None,
            inquiries: Vec::new(),
            desyncs: Vec::new(),
            own_desyncs: 0,
            retirement: None,
            statistics: StallCounter::default(),
        }
    }

    pub fn fixture(&self) -> &MatchStart {
        &self.fixture
    }

    /// The seats that are played on this machine.
    pub fn local_seats(&self) -> Seats {
        self.me.map_or(Seats::NONE, |me| self.fixture.seats_of(self.roster[me]))
    }

    /// Whether the log has reached the match's end.
    pub fn is_finished(&self) -> bool {
        self.driver.log.is_finished()
    }

    /// Why this machine has lost its seats for good.
    pub fn retirement(&self) -> Option<&str> {
        self.retirement.as_deref()
    }

    /// Why the players' buttons do nothing just now.
    pub fn status(&self) -> Option<&str> {
        match self.report().state {
            PeerState::Playing(_) => None,
            PeerState::Negotiating(_) => Some("Waiting for the others…"),
            PeerState::Following { .. } => self.retirement().or(self.me.and(Some("Catching up…"))),
        }
    }

    /// The names in the seats of `peer`.
    pub fn name_of(&self, peer: usize) -> String {
        let name = |seat: Seat| name_or_bunny(&self.fixture.setup.seats[seat.index()].name, seat);
        self.fixture.seats_of(self.roster[peer]).iter().map(name).collect::<Vec<_>>().join(" and ")
    }

    pub(crate) fn report(&self) -> StatusReport {
        let check = self.running.and(self.inquiries.first()).and_then(DesyncDetector::newest);
        StatusReport { check, log: self.driver.log.mark(), ..self.membership.report() }
    }

    pub(crate) fn is_inquiring(&self) -> bool {
        self.inquiries.iter().any(DesyncDetector::is_open)
    }

    pub(crate) fn summary(&self, remotes: &Remotes) -> PeerStatistics {
        self.statistics.summary(&self.driver, remotes.traffic)
    }

    /// `machine` may have been started again, and know nothing of our session.
    pub(crate) fn reconnected(&mut self, machine: Machine) {
        self.place_of(machine).into_iter().for_each(|peer| self.membership.distrust(peer));
    }

    pub(crate) fn receive(&mut self, from: Machine, message: Message, remotes: &mut Remotes) {
        match (message, self.place_of(from)) {
            (Message::Update { frames: Some(frames), .. }, Some(peer)) => {
                self.driver.exchange().into_iter().for_each(|exchange| exchange.receive(peer, &frames));
            }
            (Message::LogRequest { fixture, have }, _) if fixture == self.fixture.id => {
                log_transfer::serve(&self.driver.log, fixture, have, from, remotes);
            }
            (Message::Log(piece), _) if piece.fixture == self.fixture.id => {
                if let Some((_, agreed)) = self.source.as_mut().filter(|(source, _)| *source == from) {
                    *agreed = log_transfer::merge(&mut self.driver, &piece).or(*agreed);
                }
            }
            (Message::Evidence { session, check }, Some(peer)) => {
                self.inquiries.iter_mut().filter(|it| it.session == session).for_each(|it| it.hear(peer, check));
            }
            _ => {}
        }
    }

    pub(crate) fn update(&mut self, elapsed: Duration, remotes: &mut Remotes) {
        let now = remotes.now();
        if elapsed >= DROP_TIMEOUT {
            self.membership.wake(now);
        }
        let mut reports = [None; MAX_SEATS];
        for (machine, report) in remotes.reports(self.fixture.id) {
            self.place_of(machine).into_iter().for_each(|peer| reports[peer] = Some(report));
        }
        let awaited = self.driver.exchange().and_then(|it| it.slowest()).zip(self.running.map(|(_, since)| since));
        let mark_at = &|ticks| self.driver.log.mark_at(ticks);
        let order = self.membership.decide(&Observations { now, reports, mark_at, awaited });
        self.obey(order, remotes);

        let progress = self.driver.advance(elapsed);
        if let Some((_, last_ran)) = self.running.as_mut().filter(|_| progress.ticks_run > 0) {
            *last_ran = now;
        }
        if !self.is_finished() && !self.report().is_following() {
            self.statistics.count(progress);
        }
        self.inquire(&reports, remotes);
        if progress.ticks_due > 0 {
            self.beat(remotes);
        }
    }

    fn place_of(&self, machine: Machine) -> Option<usize> {
        self.roster.iter().position(|&it| it == machine)
    }

    fn obey(&mut self, order: Decision, remotes: &mut Remotes) {
        match order {
            Decision::Play(plan) if self.running.is_some_and(|(running, _)| running == plan) => {}
            Decision::Play(plan) => self.start(plan, remotes),
            Decision::Wait => self.halt(),
            Decision::Adopt(_, mark) if self.driver.log.mark_at(mark.ticks) == mark => {
                self.halt();
                self.driver.rebuild(mark.ticks);
            }
            Decision::Adopt(source, _) => {
                self.running = None;
                self.driver.halt();
                self.fetch(source, remotes);
            }
            Decision::Follow(source) => {
                self.running = None;
                self.driver.watch();
                self.fetch(source, remotes);
            }
        }
    }

    fn halt(&mut self) {
        (self.running, self.source) = (None, None);
        self.driver.halt();
    }

    fn start(&mut self, plan: SessionPlan, remotes: &mut Remotes) {
        let Some(me) = self.me else { return };
        let others = plan.members.filter(|peer| peer != me);
        let seats: Vec<_> = others.iter().map(|peer| (peer, self.fixture.seats_of(self.roster[peer]))).collect();
        let round_trip = others.iter().filter_map(|peer| remotes.round_trip(self.roster[peer])).max();
        let one_way_ticks = (round_trip.unwrap_or_default() / 2).div_duration_f32(TICK).round() as usize;
        let delay = self.delay.unwrap_or(one_way_ticks.clamp(AUTOMATIC_DELAY.0, AUTOMATIC_DELAY.1)).min(MAX_DELAY);
        self.driver.play(plan.session(), self.local_seats(), &seats, delay);
        (self.running, self.source) = (Some((plan, remotes.now())), None);
        self.inquiries.insert(0, DesyncDetector::new(plan.session(), plan.members, me));
        self.inquiries.truncate(KEPT_INQUIRIES);
        if self.last_members.is_none() {
            remotes.traffic = Default::default();
        }
        self.statistics.sessions += 1;
        self.announce(plan.members);
    }

    fn announce(&mut self, members: PeerSet) {
        let before = self.last_members.replace(members).unwrap_or_else(|| (0..self.roster.len()).collect());
        for peer in (0..self.roster.len()).filter(|&peer| before.contains(peer) != members.contains(peer)) {
            let news = if members.contains(peer) { "back in the match" } else { "away, so a bot takes over" };
            let notice = format!("{}: {news}.", self.name_of(peer));
            if !self.is_finished() {
                self.driver.log.notify(notice);
            }
        }
    }

    fn fetch(&mut self, source: usize, remotes: &mut Remotes) {
        let (source, log) = (self.roster[source], &self.driver.log);
        let agreed = self.source.filter(|&(known, _)| known == source).and_then(|(_, agreed)| agreed);
        self.source = Some((source, agreed));
        if remotes.now() >= self.next_fetch {
            self.next_fetch = remotes.now() + FETCH_EVERY;
            let have = agreed.filter(|&mark| log.mark_at(mark.ticks) == mark).unwrap_or_else(|| log.mark());
            remotes.send(source, Channel::Unreliable, &Message::LogRequest { fixture: self.fixture.id, have });
        }
    }

    fn inquire(&mut self, reports: &[Option<StatusReport>], remotes: &mut Remotes) {
        if let (Some((plan, _)), Some(inquiry)) = (self.running, self.inquiries.first_mut()) {
            self.driver.checks.drain(..).for_each(|check| inquiry.check(check));
            let playmates = plan.members.iter().filter_map(|peer| reports[peer]).filter(|it| it.plan() == Some(plan));
            playmates.filter_map(|report| report.check).for_each(|check| inquiry.compare(check));
        }
        let mut verdicts = Vec::new();
        for inquiry in &mut self.inquiries {
            while let Some(check) = inquiry.testify() {
                let evidence = Message::Evidence { session: inquiry.session, check };
                inquiry.members.iter().for_each(|peer| remotes.send(self.roster[peer], Channel::Reliable, &evidence));
            }
            verdicts.extend(inquiry.conclude(remotes.now()));
        }
        verdicts.into_iter().for_each(|verdict| self.accept(verdict));
    }

    fn accept(&mut self, verdict: Desync) {
        self.desyncs.push(DesyncReport { verdict, replay: self.driver.journal().to_bytes() });
        if Some(verdict.peer) != self.me {
            return;
        }
        self.halt();
        self.driver.rebuild(verdict.tick.saturating_sub(CHECKPOINT_TICKS));
        self.membership.distrust(verdict.peer);
        self.own_desyncs += 1;
        if self.own_desyncs > 1 {
            let Desync { tick, field, .. } = verdict;
            self.retirement = Some(format!(
                "This machine's game differed from the others' again (`{field}` at tick {tick}), so a bot has taken over."
            ));
            self.membership.retire();
            self.me = None;
        }
    }

    fn beat(&mut self, remotes: &mut Remotes) {
        let report = self.report();
        // Everyone is waiting while we negotiate, so no report should wait for its turn.
        let is_news = self.told_state.replace(report.state) != Some(report.state);
        let is_urgent = is_news || matches!(report.state, PeerState::Negotiating(_));
        for machine in remotes.machines() {
            let peer = self.place_of(machine);
            let frames = self.driver.exchange().zip(peer).and_then(|(exchange, peer)| exchange.frames_for(peer));
            remotes.beat(machine, frames, Some(report), is_urgent && peer.is_some());
        }
    }
}
