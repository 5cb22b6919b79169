//! Who plays the match, and from which tick.
//!
//! A match is a chain of sessions. When a member goes silent or a peer wants back in, all halt. Each works out the
//! best group and the best log from the others' reports, fetches what it lacks, and proposes that plan. When all the
//! members propose the same, they play it. Whoever is left out follows the log, and is let in once it has caught up.
//!
//! No mistake here can cause a desync: a session confirms a tick only if all its members play the same plan.

use std::time::Duration;

use super::reports::Reports;
use super::{LogPrefix, PeerSet, PeerState, SessionPlan, StatusReport};
use crate::sim::{MAX_SEATS, TICKS_PER_SECOND};

/// How long a peer that has just arrived, or woken, waits to hear the others before it plays without them.
const GRACE: Duration = Duration::from_secs(2);
/// How long a peer that is heard may hold the others up, and how long it is then left out.
const MAX_HOLD_UP: Duration = Duration::from_millis(1500);
const SHUNNING: Duration = Duration::from_secs(3);
/// Letting a peer in costs everyone a pause, so its links must first have held this long.
const PROBATION: Duration = Duration::from_millis(300);
/// A peer this many ticks behind catches up while the others play.
const FAR_BEHIND: u32 = 5 * TICKS_PER_SECOND;
const NEARLY_THERE: u32 = 2 * TICKS_PER_SECOND;
const KEPT_PROPOSALS: usize = 16;

/// What a peer knows at one moment.
pub struct Observations<'a> {
    pub now: Duration,
    /// Those of the other peers that are heard.
    pub reports: [Option<StatusReport>; MAX_SEATS],
    /// Our log's mark after so many ticks, or after all of them if it has fewer.
    pub mark_at: &'a dyn Fn(u32) -> LogPrefix,
    /// The peer that our session is waiting for, and since when.
    pub awaited: Option<(usize, Duration)>,
}

impl Observations<'_> {
    fn has_log(&self, mark: LogPrefix) -> bool {
        (self.mark_at)(mark.ticks) == mark
    }
}

/// What the driver is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Play(SessionPlan),
    Wait,
    /// Stay halted, and make the log equal to this peer's.
    Adopt(usize, LogPrefix),
    /// Copy this peer's log as it grows, and show it.
    Follow(usize),
}

pub struct Membership {
    /// None for a spectator.
    me: Option<usize>,
    roster: PeerSet,
    report: StatusReport,
    grace_ends: Duration,
    /// The plan that we are working towards, and since when.
    target: Option<(SessionPlan, Duration)>,
    /// Since the last session. A member may have started any of them.
    proposals: Vec<SessionPlan>,
    could_grow_since: Option<Duration>,
    shunned_until: [Duration; MAX_SEATS],
    /// Spreads followers over the players.
    spread: usize,
}

impl Membership {
    pub fn new(fixture: u32, roster: PeerSet, me: Option<usize>, spread: usize, now: Duration) -> Self {
        let state = if me.is_some() { PeerState::Negotiating(None) } else { PeerState::Following { is_ready: false } };
        let (log, hears) = Default::default();
        Self {
            me,
            roster,
            report: StatusReport { fixture, state, epoch: 0, branch: None, log, hears, check: None },
            grace_ends: now + GRACE,
            target: None,
            proposals: Vec::new(),
            could_grow_since: None,
            shunned_until: [Duration::ZERO; MAX_SEATS],
            spread,
        }
    }

    pub fn report(&self) -> StatusReport {
        self.report
    }

    /// Ends the session if `peer` is in it.
    pub fn distrust(&mut self, peer: usize) {
        if self.report.plan().is_some_and(|plan| plan.members.contains(peer)) {
            self.take(PeerState::Negotiating(None));
        }
    }

    /// This machine has been asleep, so the others' match is the real one.
    pub fn wake(&mut self, now: Duration) {
        if self.report.plan().is_none_or(|plan| plan.members.count() > 1) {
            self.take(PeerState::Following { is_ready: false });
            self.grace_ends = now + GRACE;
        }
    }

    /// Gives up the seats for good.
    pub fn retire(&mut self) {
        self.me = None;
        self.take(PeerState::Following { is_ready: false });
    }

    pub fn decide(&mut self, situation: &Observations) -> Decision {
        let is_welcome = |peer: usize| situation.reports[peer].is_some() && situation.now >= self.shunned_until[peer];
        self.report.hears = self.roster.filter(|peer| Some(peer) == self.me || is_welcome(peer));
        self.report.log = (situation.mark_at)(u32::MAX);
        let mut survey = Reports { reports: situation.reports, me: self.me };
        let Some(me) = self.me else { return self.follow(&survey, situation) };
        survey.reports[me] = Some(self.report);

        if let Some(plan) = self.started_proposal(&survey) {
            return self.start(plan);
        }
        match self.report.state {
            PeerState::Playing(plan) => self.play(plan, me, &survey, situation),
            PeerState::Negotiating(_) => self.negotiate(me, &survey, situation),
            PeerState::Following { .. } => self.follow(&survey, situation),
        }
    }

    fn play(&mut self, plan: SessionPlan, me: usize, survey: &Reports, situation: &Observations) -> Decision {
        if let Some((peer, _)) = situation.awaited.filter(|&(_, since)| situation.now >= since + MAX_HOLD_UP) {
            self.shunned_until[peer] = situation.now + SHUNNING;
            return self.take(PeerState::Negotiating(None));
        }
        if plan.members.iter().any(|member| survey.reports[member].is_none_or(|report| report.has_left(plan))) {
            return self.take(PeerState::Negotiating(None));
        }
        if survey.others().iter().any(|peer| self.yields_to(plan, peer, survey)) {
            return self.take(PeerState::Following { is_ready: false });
        }
        let candidates = survey.all().filter(|peer| plan.members.contains(peer) || self.is_at_the_door(&survey[peer]));
        let could_grow = candidates != plan.members && survey.best_group(me, candidates).count() > plan.members.count();
        self.could_grow_since = could_grow.then(|| self.could_grow_since.unwrap_or(situation.now));
        if self.could_grow_since.is_some_and(|since| situation.now >= since + PROBATION) {
            return self.take(PeerState::Negotiating(None));
        }
        Decision::Play(plan)
    }

    /// Whether our half of a split match gives way to that of `peer`.
    fn yields_to(&self, plan: SessionPlan, peer: usize, survey: &Reports) -> bool {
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

    fn negotiate(&mut self, me: usize, survey: &Reports, situation: &Observations) -> Decision {
        let group = survey.best_group(
            me,
            survey.all().filter(|peer| match survey[peer].state {
                PeerState::Playing(_) => survey.foreign_plan(peer).is_none(),
                PeerState::Negotiating(_) => true,
                PeerState::Following { .. } => self.is_at_the_door(&survey[peer]),
            }),
        );
        let source = survey.best_log(group).unwrap_or(me);
        let start = survey[source].log;
        let members = group.filter(|peer| start.ticks.saturating_sub(survey[peer].log.ticks) <= FAR_BEHIND);
        let is_better = |theirs: SessionPlan| self.report.branch.is_none() || theirs.members.count() >= members.count();
        if !members.contains(me) || survey.best_foreign_plan().is_some_and(is_better) {
            return self.take(PeerState::Following { is_ready: false });
        }
        if situation.now < self.grace_ends && self.report.branch.is_none() && members != self.roster {
            return self.take(PeerState::Negotiating(None));
        }

        let epoch = members.iter().map(|peer| survey[peer].epoch).max().unwrap_or(0).saturating_add(1);
        let plan = SessionPlan { epoch, members, start };
        let dissenters = members.filter(|peer| peer != me && survey[peer].state != PeerState::Negotiating(Some(plan)));
        let since = self.target.filter(|&(target, _)| target == plan).map_or(situation.now, |(_, since)| since);
        self.target = Some((plan, since));
        if situation.now >= since + MAX_HOLD_UP {
            let culprits = if dissenters.count() > 0 { dissenters } else { members.filter(|peer| peer == source) };
            culprits.iter().for_each(|peer| self.shunned_until[peer] = situation.now + SHUNNING);
        }
        if self.report.log != start {
            self.report.state = PeerState::Negotiating(None);
            return Decision::Adopt(source, start);
        }
        if dissenters.count() == 0 {
            return self.start(plan);
        }
        if !self.proposals.contains(&plan) {
            self.proposals.insert(0, plan);
            self.proposals.truncate(KEPT_PROPOSALS);
        }
        self.report.state = PeerState::Negotiating(Some(plan));
        Decision::Wait
    }

    fn follow(&mut self, survey: &Reports, situation: &Observations) -> Decision {
        let (others, plan) = (survey.others(), survey.best_foreign_plan());
        let players = others.filter(|peer| plan.is_some() && survey[peer].plan() == plan);
        let source = (players.iter().nth(self.spread % players.count().max(1) as usize))
            .or_else(|| survey.best_log(others.filter(|peer| !survey[peer].is_following())))
            .or_else(|| survey.best_log(others));
        let Some(source) = source else {
            let is_left_alone = self.me.is_some() && situation.now >= self.grace_ends;
            return self.take(if is_left_alone {
                PeerState::Negotiating(None)
            } else {
                PeerState::Following { is_ready: false }
            });
        };
        let theirs = &survey[source];
        if situation.has_log(theirs.log) && theirs.branch.is_some() {
            self.report.branch = theirs.branch;
        }
        let is_near = theirs.log.ticks.saturating_sub(self.report.log.ticks) <= NEARLY_THERE;
        let is_on_course = [None, self.report.branch].contains(&theirs.branch) || theirs.is_following();
        let is_ready = self.me.is_some() && is_near && is_on_course;
        if is_ready && plan.is_none() {
            return self.take(PeerState::Negotiating(None));
        }
        self.report.state = PeerState::Following { is_ready };
        Decision::Follow(source)
    }

    /// A proposal of ours that a member already plays, having heard it from everyone.
    fn started_proposal(&self, survey: &Reports) -> Option<SessionPlan> {
        let is_possible = |plan: &SessionPlan| plan.start == self.report.log && survey.all().includes(plan.members);
        let played = survey.others().iter().filter_map(|peer| survey[peer].plan());
        played.filter(is_possible).find(|plan| self.proposals.contains(plan))
    }

    fn is_at_the_door(&self, report: &StatusReport) -> bool {
        report.state == PeerState::Following { is_ready: true } && report.branch == self.report.branch
    }

    fn start(&mut self, plan: SessionPlan) -> Decision {
        self.take(PeerState::Playing(plan));
        self.proposals.clear();
        (self.report.epoch, self.report.branch) = (plan.epoch, Some(plan.session()));
        Decision::Play(plan)
    }

    fn take(&mut self, state: PeerState) -> Decision {
        (self.report.state, self.target, self.could_grow_since) = (state, None, None);
        Decision::Wait
    }
}
