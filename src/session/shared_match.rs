//! One online match on one machine: it carries out the [`Accord`]'s orders on the [`Driver`].

use std::sync::Arc;
use std::time::Duration;

use super::desync_report::Desync;
use super::log_transfer::{self, FETCH_EVERY};
use super::statistics::{Statistics, Summary};
use super::{Driver, PeerOptions, TICK};
use crate::net::{Accord, CHECK_TICKS, Channel, Contacts, Fixture, Inquiry, LogMark, Machine, Message, Order, Peers};
use crate::net::{Plan, Report, SILENCE, Situation, Stance, Verdict};
use crate::replay::Journal;
use crate::sim::content::name_or_bunny;
use crate::sim::{Input, MAX_SEATS, Seat, Seats};

/// The most input delay that can be asked for, in ticks.
pub const MAX_DELAY: usize = 8;
const AUTOMATIC_DELAY: (usize, usize) = (2, 4);
/// A peer's verdict may come after the next session has begun.
const KEPT_INQUIRIES: usize = 3;

pub struct SharedMatch {
    pub driver: Driver,
    fixture: Fixture,
    roster: Vec<Machine>,
    /// Our place in the roster.
    me: Option<usize>,
    delay: Option<usize>,
    accord: Accord,
    /// The session that the driver runs, and when it last ran a tick.
    running: Option<(Plan, Duration)>,
    last_members: Option<Peers>,
    /// The peer that our log is copied from, and how far the two are known to agree.
    source: Option<(Machine, Option<LogMark>)>,
    next_fetch: Duration,
    told_stance: Option<Stance>,
    /// The newest is first.
    inquiries: Vec<Inquiry>,
    /// Those that nobody has collected yet.
    pub(super) desyncs: Vec<Desync>,
    own_desyncs: u32,
    retirement: Option<String>,
    statistics: Statistics,
}

impl SharedMatch {
    pub(super) fn new(fixture: Fixture, machine: Machine, options: &PeerOptions, now: Duration) -> Self {
        let roster = fixture.roster();
        // Someone who comes back only to watch leaves the seats to the bots.
        let me = roster.iter().position(|&it| it == machine).filter(|_| !options.players.is_empty());
        let mut driver = Driver::still(Journal::new(Arc::new(fixture.setup.clone())), options.record.clone());
        options.last_tick.into_iter().for_each(|tick| driver.end_at(tick));
        fixture.seats_of(machine).iter().for_each(|seat| driver.hold(seat, Input::empty()));
        Self {
            accord: Accord::new(fixture.id, (0..roster.len()).collect(), me, machine.0 as usize, now),
            driver,
            fixture,
            roster,
            me,
            delay: options.delay,
            running: None,
            last_members: None,
            source: None,
            next_fetch: now,
            told_stance: None,
            inquiries: Vec::new(),
            desyncs: Vec::new(),
            own_desyncs: 0,
            retirement: None,
            statistics: Statistics::default(),
        }
    }

    pub fn fixture(&self) -> &Fixture {
        &self.fixture
    }

    /// The seats that are played on this machine.
    pub fn local_seats(&self) -> Seats {
        self.me.map_or(Seats::NONE, |me| self.fixture.seats_of(self.roster[me]))
    }

    /// Whether the log has reached the match's end.
    pub fn is_finished(&self) -> bool {
        self.driver.ledger.is_finished()
    }

    /// Why this machine has lost its seats for good.
    pub fn retirement(&self) -> Option<&str> {
        self.retirement.as_deref()
    }

    /// Why the players' buttons do nothing just now.
    pub fn status(&self) -> Option<&str> {
        match self.report().stance {
            Stance::Playing(_) => None,
            Stance::Halted(_) => Some("Waiting for the others…"),
            Stance::Following { .. } => self.retirement().or(self.me.and(Some("Catching up…"))),
        }
    }

    /// The names in the seats of `peer`.
    pub fn name_of(&self, peer: usize) -> String {
        let name = |seat: Seat| name_or_bunny(&self.fixture.setup.seats[seat.index()].name, seat);
        self.fixture.seats_of(self.roster[peer]).iter().map(name).collect::<Vec<_>>().join(" and ")
    }

    pub(super) fn report(&self) -> Report {
        let check = self.running.and(self.inquiries.first()).and_then(Inquiry::newest);
        Report { check, log: self.driver.ledger.mark(), ..self.accord.report() }
    }

    pub(super) fn is_inquiring(&self) -> bool {
        self.inquiries.iter().any(Inquiry::is_open)
    }

    pub(super) fn summary(&self, contacts: &Contacts) -> Summary {
        self.statistics.summary(&self.driver, contacts.traffic)
    }

    /// `machine` may have been started again, and know nothing of our session.
    pub(super) fn reconnected(&mut self, machine: Machine) {
        self.place_of(machine).into_iter().for_each(|peer| self.accord.distrust(peer));
    }

    pub(super) fn receive(&mut self, from: Machine, message: Message, contacts: &mut Contacts) {
        match (message, self.place_of(from)) {
            (Message::Beat { frames: Some(frames), .. }, Some(peer)) => {
                self.driver.exchange().into_iter().for_each(|exchange| exchange.receive(peer, &frames));
            }
            (Message::Fetch { fixture, have }, _) if fixture == self.fixture.id => {
                log_transfer::serve(&self.driver.ledger, fixture, have, from, contacts);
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

    pub(super) fn update(&mut self, elapsed: Duration, contacts: &mut Contacts) {
        let now = contacts.now();
        if elapsed >= SILENCE {
            self.accord.wake(now);
        }
        let mut reports = [None; MAX_SEATS];
        for (machine, report) in contacts.reports(self.fixture.id) {
            self.place_of(machine).into_iter().for_each(|peer| reports[peer] = Some(report));
        }
        let awaited = self.driver.exchange().and_then(|it| it.slowest()).zip(self.running.map(|(_, since)| since));
        let mark_at = &|ticks| self.driver.ledger.mark_at(ticks);
        let order = self.accord.decide(&Situation { now, reports, mark_at, awaited });
        self.obey(order, contacts);

        let progress = self.driver.advance(elapsed);
        if let Some((_, last_ran)) = self.running.as_mut().filter(|_| progress.ticks_run > 0) {
            *last_ran = now;
        }
        if !self.is_finished() && !self.report().is_following() {
            self.statistics.count(progress);
        }
        self.inquire(&reports, contacts);
        if progress.ticks_due > 0 {
            self.beat(contacts);
        }
    }

    fn place_of(&self, machine: Machine) -> Option<usize> {
        self.roster.iter().position(|&it| it == machine)
    }

    fn obey(&mut self, order: Order, contacts: &mut Contacts) {
        match order {
            Order::Play(plan) if self.running.is_some_and(|(running, _)| running == plan) => {}
            Order::Play(plan) => self.start(plan, contacts),
            Order::Wait => self.halt(),
            Order::Adopt(_, mark) if self.driver.ledger.mark_at(mark.ticks) == mark => {
                self.halt();
                self.driver.rebuild(mark.ticks);
            }
            Order::Adopt(source, _) => {
                self.running = None;
                self.driver.halt();
                self.fetch(source, contacts);
            }
            Order::Follow(source) => {
                self.running = None;
                self.driver.watch();
                self.fetch(source, contacts);
            }
        }
    }

    fn halt(&mut self) {
        (self.running, self.source) = (None, None);
        self.driver.halt();
    }

    fn start(&mut self, plan: Plan, contacts: &mut Contacts) {
        let Some(me) = self.me else { return };
        let others = plan.members.filter(|peer| peer != me);
        let remotes: Vec<_> = others.iter().map(|peer| (peer, self.fixture.seats_of(self.roster[peer]))).collect();
        let round_trip = others.iter().filter_map(|peer| contacts.round_trip(self.roster[peer])).max();
        let one_way_ticks = (round_trip.unwrap_or_default() / 2).div_duration_f32(TICK).round() as usize;
        let delay = self.delay.unwrap_or(one_way_ticks.clamp(AUTOMATIC_DELAY.0, AUTOMATIC_DELAY.1)).min(MAX_DELAY);
        self.driver.play(plan.session(), self.local_seats(), &remotes, delay);
        (self.running, self.source) = (Some((plan, contacts.now())), None);
        self.inquiries.insert(0, Inquiry::new(plan.session(), plan.members, me));
        self.inquiries.truncate(KEPT_INQUIRIES);
        if self.last_members.is_none() {
            contacts.traffic = Default::default();
        }
        self.statistics.sessions += 1;
        self.announce(plan.members);
    }

    fn announce(&mut self, members: Peers) {
        let before = self.last_members.replace(members).unwrap_or_else(|| (0..self.roster.len()).collect());
        for peer in (0..self.roster.len()).filter(|&peer| before.contains(peer) != members.contains(peer)) {
            let news = if members.contains(peer) { "back in the match" } else { "away, so a bot takes over" };
            let notice = format!("{}: {news}.", self.name_of(peer));
            if !self.is_finished() {
                self.driver.ledger.notify(notice);
            }
        }
    }

    fn fetch(&mut self, source: usize, contacts: &mut Contacts) {
        let (source, ledger) = (self.roster[source], &self.driver.ledger);
        let agreed = self.source.filter(|&(known, _)| known == source).and_then(|(_, agreed)| agreed);
        self.source = Some((source, agreed));
        if contacts.now() >= self.next_fetch {
            self.next_fetch = contacts.now() + FETCH_EVERY;
            let have = agreed.filter(|&mark| ledger.mark_at(mark.ticks) == mark).unwrap_or_else(|| ledger.mark());
            contacts.send(source, Channel::Unreliable, &Message::Fetch { fixture: self.fixture.id, have });
        }
    }

    fn inquire(&mut self, reports: &[Option<Report>], contacts: &mut Contacts) {
        if let (Some((plan, _)), Some(inquiry)) = (self.running, self.inquiries.first_mut()) {
            self.driver.checks.drain(..).for_each(|check| inquiry.check(check));
            let playmates = plan.members.iter().filter_map(|peer| reports[peer]).filter(|it| it.plan() == Some(plan));
            playmates.filter_map(|report| report.check).for_each(|check| inquiry.compare(check));
        }
        let mut verdicts = Vec::new();
        for inquiry in &mut self.inquiries {
            while let Some(check) = inquiry.testify() {
                let evidence = Message::Evidence { session: inquiry.session, check };
                inquiry.members.iter().for_each(|peer| contacts.send(self.roster[peer], Channel::Reliable, &evidence));
            }
            verdicts.extend(inquiry.conclude(contacts.now()));
        }
        verdicts.into_iter().for_each(|verdict| self.accept(verdict));
    }

    fn accept(&mut self, verdict: Verdict) {
        self.desyncs.push(Desync { verdict, replay: self.driver.journal().to_bytes() });
        if Some(verdict.peer) != self.me {
            return;
        }
        self.halt();
        self.driver.rebuild(verdict.tick.saturating_sub(CHECK_TICKS));
        self.accord.distrust(verdict.peer);
        self.own_desyncs += 1;
        if self.own_desyncs > 1 {
            let Verdict { tick, field, .. } = verdict;
            self.retirement = Some(format!(
                "This machine's game differed from the others' again (`{field}` at tick {tick}), so a bot has taken over."
            ));
            self.accord.retire();
            self.me = None;
        }
    }

    fn beat(&mut self, contacts: &mut Contacts) {
        let report = self.report();
        // Everyone is waiting while we negotiate, so no report should wait for its turn.
        let is_news = self.told_stance.replace(report.stance) != Some(report.stance);
        let is_urgent = is_news || matches!(report.stance, Stance::Halted(_));
        for machine in contacts.machines() {
            let peer = self.place_of(machine);
            let frames = self.driver.exchange().zip(peer).and_then(|(exchange, peer)| exchange.frames_for(peer));
            contacts.beat(machine, frames, Some(report), is_urgent && peer.is_some());
        }
    }
}
