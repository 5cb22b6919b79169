//! Who plays the match, and from which tick.
//!
//! A match is a chain of sessions. When a member goes silent or a peer wants back in, all halt. Each works out the
//! best group and the best log from the others' reports, fetches what it lacks, and proposes that plan. When all the
//! members propose the same, they play it. Whoever is left out follows the log, and is let in once it has caught up.
//!
//! No mistake here can cause a desync: a session confirms a tick only if all its members play the same plan.

use std::time::Duration;

use super::survey::Survey;
use super::{LogMark, Peers, Plan, Report, Stance};
use crate::sim::{MAX_SEATS, TICKS_PER_SECOND};

/// How long a peer that has just arrived, or woken, waits to hear the others before it plays without them.
const GRACE: Duration = Duration::from_secs(2);
/// How long a peer that is heard may hold the others up, and how long it is then left out.
const PATIENCE: Duration = Duration::from_millis(1500);
const SHUNNING: Duration = Duration::from_secs(3);
/// Letting a peer in costs everyone a pause, so its links must first have held this long.
const PROBATION: Duration = Duration::from_millis(300);
/// A peer this many ticks behind catches up while the others play.
const FAR_BEHIND: u32 = 5 * TICKS_PER_SECOND;
const NEARLY_THERE: u32 = 2 * TICKS_PER_SECOND;
const KEPT_PROPOSALS: usize = 16;

/// What a peer knows at one moment.
pub struct Situation<'a> {
    pub now: Duration,
    /// Those of the other peers that are heard.
    pub reports: [Option<Report>; MAX_SEATS],
    /// Our log's mark after so many ticks, or after all of them if it has fewer.
    pub mark_at: &'a dyn Fn(u32) -> LogMark,
    /// The peer that our session is waiting for, and since when.
    pub awaited: Option<(usize, Duration)>,
}

impl Situation<'_> {
    fn has_log(&self, mark: LogMark) -> bool {
        (self.mark_at)(mark.ticks) == mark
    }
}

/// What the driver is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Play(Plan),
    Wait,
    /// Stay halted, and make the log equal to this peer's.
    Adopt(usize, LogMark),
    /// Copy this peer's log as it grows, and show it.
    Follow(usize),
}

pub struct Accord {
    /// None for a spectator.
    me: Option<usize>,
    roster: Peers,
    report: Report,
    grace_ends: Duration,
    /// The plan that we are working towards, and since when.
    target: Option<(Plan, Duration)>,
    /// Since the last session. A member may have started any of them.
    proposals: Vec<Plan>,
    could_grow_since: Option<Duration>,
    shunned_until: [Duration; MAX_SEATS],
    /// Spreads followers over the players.
    spread: usize,
}

impl Accord {
    pub fn new(fixture: u32, roster: Peers, me: Option<usize>, spread: usize, now: Duration) -> Self {
        let stance = if me.is_some() { Stance::Halted(None) } else { Stance::Following { is_ready: false } };
        let (log, hears) = Default::default();
        Self {
            me,
            roster,
            report: Report { fixture, stance, era: 0, lineage: None, log, hears, check: None },
            grace_ends: now + GRACE,
            target: None,
            proposals: Vec::new(),
            could_grow_since: None,
            shunned_until: [Duration::ZERO; MAX_SEATS],
            spread,
        }
    }

    pub fn report(&self) -> Report {
        self.report
    }

    /// Ends the session if `peer` is in it.
    pub fn distrust(&mut self, peer: usize) {
        if self.report.plan().is_some_and(|plan| plan.members.contains(peer)) {
            self.take(Stance::Halted(None));
        }
    }

    /// This machine has been asleep, so the others' match is the real one.
    pub fn wake(&mut self, now: Duration) {
        if self.report.plan().is_none_or(|plan| plan.members.count() > 1) {
            self.take(Stance::Following { is_ready: false });
            self.grace_ends = now + GRACE;
        }
    }

    /// Gives up the seats for good.
    pub fn retire(&mut self) {
        self.me = None;
        self.take(Stance::Following { is_ready: false });
    }

    pub fn decide(&mut self, situation: &Situation) -> Order {
        let is_welcome = |peer: usize| situation.reports[peer].is_some() && situation.now >= self.shunned_until[peer];
        self.report.hears = self.roster.filter(|peer| Some(peer) == self.me || is_welcome(peer));
        self.report.log = (situation.mark_at)(u32::MAX);
        let mut survey = Survey { reports: situation.reports, me: self.me };
        let Some(me) = self.me else { return self.follow(&survey, situation) };
        survey.reports[me] = Some(self.report);

        if let Some(plan) = self.started_proposal(&survey) {
            return self.start(plan);
        }
        match self.report.stance {
            Stance::Playing(plan) => self.play(plan, me, &survey, situation),
            Stance::Halted(_) => self.negotiate(me, &survey, situation),
            Stance::Following { .. } => self.follow(&survey, situation),
        }
    }

    fn play(&mut self, plan: Plan, me: usize, survey: &Survey, situation: &Situation) -> Order {
        if let Some((peer, _)) = situation.awaited.filter(|&(_, since)| situation.now >= since + PATIENCE) {
            self.shunned_until[peer] = situation.now + SHUNNING;
            return self.take(Stance::Halted(None));
        }
        if plan.members.iter().any(|member| survey.reports[member].is_none_or(|report| report.has_left(plan))) {
            return self.take(Stance::Halted(None));
        }
        if survey.others().iter().any(|peer| self.yields_to(plan, peer, survey)) {
            return self.take(Stance::Following { is_ready: false });
        }
        let candidates = survey.all().filter(|peer| plan.members.contains(peer) || self.is_at_the_door(&survey[peer]));
        let could_grow = candidates != plan.members && survey.best_group(me, candidates).count() > plan.members.count();
        self.could_grow_since = could_grow.then(|| self.could_grow_since.unwrap_or(situation.now));
        if self.could_grow_since.is_some_and(|since| situation.now >= since + PROBATION) {
            return self.take(Stance::Halted(None));
        }
        Order::Play(plan)
    }

    /// Whether our half of a split match gives way to that of `peer`.
    fn yields_to(&self, plan: Plan, peer: usize, survey: &Survey) -> bool {
        let Some(theirs) = survey.foreign_plan(peer).filter(|it| !it.members.overlaps(plan.members)) else {
            return false;
        };
        let is_outranked = theirs.members.rank() > plan.members.rank();
        if theirs.members.count() != plan.members.count() {
            return is_outranked;
        }
        // The lowest seat decides a tie, unless that would undo much play. The two sides see slightly different
        // leads, so the limits overlap: both may yield, which is mended, but never neither.
        let lead = i64::from(self.report.log.ticks) - i64::from(survey[peer].log.ticks);
        lead < i64::from(FAR_BEHIND) * if is_outranked { 2 } else { -1 }
    }

    fn negotiate(&mut self, me: usize, survey: &Survey, situation: &Situation) -> Order {
        let group = survey.best_group(
            me,
            survey.all().filter(|peer| match survey[peer].stance {
                Stance::Playing(_) => survey.foreign_plan(peer).is_none(),
                Stance::Halted(_) => true,
                Stance::Following { .. } => self.is_at_the_door(&survey[peer]),
            }),
        );
        let source = survey.best_log(group).unwrap_or(me);
        let start = survey[source].log;
        let members = group.filter(|peer| start.ticks.saturating_sub(survey[peer].log.ticks) <= FAR_BEHIND);
        let is_better = |theirs: Plan| self.report.lineage.is_none() || theirs.members.count() >= members.count();
        if !members.contains(me) || survey.best_foreign_plan().is_some_and(is_better) {
            return self.take(Stance::Following { is_ready: false });
        }
        if situation.now < self.grace_ends && self.report.lineage.is_none() && members != self.roster {
            return self.take(Stance::Halted(None));
        }

        let era = members.iter().map(|peer| survey[peer].era).max().unwrap_or(0).saturating_add(1);
        let plan = Plan { era, members, start };
        let dissenters = members.filter(|peer| peer != me && survey[peer].stance != Stance::Halted(Some(plan)));
        let since = self.target.filter(|&(target, _)| target == plan).map_or(situation.now, |(_, since)| since);
        self.target = Some((plan, since));
        if situation.now >= since + PATIENCE {
            let culprits = if dissenters.count() > 0 { dissenters } else { members.filter(|peer| peer == source) };
            culprits.iter().for_each(|peer| self.shunned_until[peer] = situation.now + SHUNNING);
        }
        if self.report.log != start {
            self.report.stance = Stance::Halted(None);
            return Order::Adopt(source, start);
        }
        if dissenters.count() == 0 {
            return self.start(plan);
        }
        if !self.proposals.contains(&plan) {
            self.proposals.insert(0, plan);
            self.proposals.truncate(KEPT_PROPOSALS);
        }
        self.report.stance = Stance::Halted(Some(plan));
        Order::Wait
    }

    fn follow(&mut self, survey: &Survey, situation: &Situation) -> Order {
        let (others, plan) = (survey.others(), survey.best_foreign_plan());
        let players = others.filter(|peer| plan.is_some() && survey[peer].plan() == plan);
        let source = (players.iter().nth(self.spread % players.count().max(1) as usize))
            .or_else(|| survey.best_log(others.filter(|peer| !survey[peer].is_following())))
            .or_else(|| survey.best_log(others));
        let Some(source) = source else {
            let is_left_alone = self.me.is_some() && situation.now >= self.grace_ends;
            return self.take(if is_left_alone { Stance::Halted(None) } else { Stance::Following { is_ready: false } });
        };
        let theirs = &survey[source];
        if situation.has_log(theirs.log) && theirs.lineage.is_some() {
            self.report.lineage = theirs.lineage;
        }
        let is_near = theirs.log.ticks.saturating_sub(self.report.log.ticks) <= NEARLY_THERE;
        let is_on_course = [None, self.report.lineage].contains(&theirs.lineage) || theirs.is_following();
        let is_ready = self.me.is_some() && is_near && is_on_course;
        if is_ready && plan.is_none() {
            return self.take(Stance::Halted(None));
        }
        self.report.stance = Stance::Following { is_ready };
        Order::Follow(source)
    }

    /// A proposal of ours that a member already plays, having heard it from everyone.
    fn started_proposal(&self, survey: &Survey) -> Option<Plan> {
        let is_possible = |plan: &Plan| plan.start == self.report.log && survey.all().includes(plan.members);
        let played = survey.others().iter().filter_map(|peer| survey[peer].plan());
        played.filter(is_possible).find(|plan| self.proposals.contains(plan))
    }

    fn is_at_the_door(&self, report: &Report) -> bool {
        report.stance == Stance::Following { is_ready: true } && report.lineage == self.report.lineage
    }

    fn start(&mut self, plan: Plan) -> Order {
        self.take(Stance::Playing(plan));
        self.proposals.clear();
        (self.report.era, self.report.lineage) = (plan.era, Some(plan.session()));
        Order::Play(plan)
    }

    fn take(&mut self, stance: Stance) -> Order {
        (self.report.stance, self.target, self.could_grow_since) = (stance, None, None);
        Order::Wait
    }
}
