//! The membership protocol, which decides who plays the match and from which tick.
//!
//! A match is a chain of GGRS sessions, each with fixed members. When a member goes silent or a peer wants back in, all
//! end the session and *negotiate*: each works out the best group and the best log from the status reports, fetches
//! any ticks that it lacks, and proposes that plan. When all the members propose the same plan, they *play* it. A peer
//! that is left out *follows* another's log, and is let in once it has caught up. `docs/protocol.md` has a diagram and
//! an example.
//!
//! A bug in these rules can pause the match, but cannot desync it: a session confirms a tick only when it has the
//! inputs of all its members, and inputs carry the id of their plan.

use std::time::Duration;

use super::reports::Reports;
use super::{PeerSet, PeerState, SessionPlan, StatusReport};
use crate::rollback::{ConfirmedLog, LogPrefix};
use crate::sim::{MAX_SEATS, TICKS_PER_SECOND};

/// How long a peer that has just arrived, or woken from sleep, waits to hear the others before it plays without them.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
/// How long a peer that is still heard may hold the others up, by sending no inputs or by not agreeing to a plan.
const MAX_HOLD_UP: Duration = Duration::from_millis(1500);
/// How long a peer that held the others up is then left out.
const EXCLUSION: Duration = Duration::from_secs(3);
/// How long a returning peer must stay ready and connected before it is let in, since that costs everyone a pause.
const REJOIN_DELAY: Duration = Duration::from_millis(300);
/// A peer whose log is more ticks behind than this is not waited for. It catches up while the others play.
const FAR_BEHIND: u32 = 5 * TICKS_PER_SECOND;
/// A follower whose log is at most this many ticks behind is ready to play again.
const CAUGHT_UP: u32 = 2 * TICKS_PER_SECOND;
/// The most entries in [`Membership::proposals`].
const KEPT_PROPOSALS: usize = 16;

const NEGOTIATING: PeerState = PeerState::Negotiating(None);
const FOLLOWING: PeerState = PeerState::Following { is_ready: false };

/// What a peer knows at one moment.
pub struct Observations<'a> {
    pub now: Duration,
    /// The newest report of each other peer that is heard.
    pub reports: [Option<StatusReport>; MAX_SEATS],
    pub log: &'a ConfirmedLog,
    /// While a session runs: the peer whose inputs are furthest behind, and when we last simulated a tick.
    pub slowest: Option<(usize, Duration)>,
}

/// What the match has to do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Start this session, or go on playing it.
    Play(SessionPlan),
    /// End any session, and do nothing.
    Wait,
    /// End any session, and make our log equal to `log`, which the peer `source` has.
    AdoptLog { source: usize, log: LogPrefix },
    /// Copy this peer's log as it grows, and show it.
    Follow(usize),
}

pub struct Membership {
    /// None for a spectator.
    me: Option<usize>,
    /// All the peers that have seats in the match.
    roster: PeerSet,
    /// What we tell the others. Our state in the protocol is part of it.
    report: StatusReport,
    /// When the current [`GRACE_PERIOD`] ends.
    grace_ends: Duration,
    /// The plan that we are negotiating for, and since when.
    target: Option<(SessionPlan, Duration)>,
    /// The plans that we have proposed since our last session. Another member may have started any of them.
    proposals: Vec<SessionPlan>,
    /// Since when a follower has been ready to join our session.
    can_grow_since: Option<Duration>,
    /// By peer: until when we leave it out for having held us up.
    excluded_until: [Duration; MAX_SEATS],
    /// Picks the peer whose log we follow. It differs between machines, to spread the followers over the players.
    source_choice: usize,
}

impl Membership {
    pub fn new(match_id: u32, roster: PeerSet, me: Option<usize>, source_choice: usize, now: Duration) -> Self {
        let state = if me.is_some() { NEGOTIATING } else { FOLLOWING };
        let (log, hears) = Default::default();
        Self {
            me,
            roster,
            report: StatusReport { match_id, state, epoch: 0, branch: None, log, hears, checkpoint: None },
            grace_ends: now + GRACE_PERIOD,
            target: None,
            proposals: Vec::new(),
            can_grow_since: None,
            excluded_until: [Duration::ZERO; MAX_SEATS],
            source_choice,
        }
    }

    pub fn report(&self) -> StatusReport {
        self.report
    }

    /// Our number in the match. None for a spectator, and once we have [retired](Self::retire).
    pub fn me(&self) -> Option<usize> {
        self.me
    }

    /// Ends our session if `peer` is a member of it.
    pub fn end_session_with(&mut self, peer: usize) {
        if self.report.plan().is_some_and(|plan| plan.members.contains(peer)) {
            self.change_to(NEGOTIATING);
        }
    }

    /// Notes that this machine has not run for a while. The others will have gone on without it, so it follows them
    /// instead of playing on alone. If it was playing alone already, nothing changes.
    pub fn wake(&mut self, now: Duration) {
        if self.report.plan().is_none_or(|plan| plan.members.count() > 1) {
            self.change_to(FOLLOWING);
            self.grace_ends = now + GRACE_PERIOD;
        }
    }

    /// Gives up our seats for the rest of the match.
    pub fn retire(&mut self) {
        self.me = None;
        self.change_to(FOLLOWING);
    }

    /// Takes one step of the protocol.
    pub fn decide(&mut self, seen: &Observations) -> Decision {
        let is_accepted = |peer: usize| seen.reports[peer].is_some() && seen.now >= self.excluded_until[peer];
        self.report.hears = self.roster.filter(|peer| Some(peer) == self.me || is_accepted(peer));
        self.report.log = seen.log.whole();
        let mut reports = Reports { by_peer: seen.reports, me: self.me };
        let Some(me) = self.me else { return self.follow(&reports, seen) };
        reports.by_peer[me] = Some(self.report);

        if let Some(plan) = self.proposal_already_started(&reports) {
            return self.start(plan);
        }
        match self.report.state {
            PeerState::Playing(plan) => self.play(plan, me, &reports, seen),
            PeerState::Negotiating(_) => self.negotiate(me, &reports, seen.now),
            PeerState::Following { .. } => self.follow(&reports, seen),
        }
    }

    /// Goes on playing `plan`, unless there is a reason to end the session.
    fn play(&mut self, plan: SessionPlan, me: usize, reports: &Reports, seen: &Observations) -> Decision {
        // A member is heard, but its inputs do not come.
        if let Some((peer, _)) = seen.slowest.filter(|&(_, last_tick_at)| seen.now >= last_tick_at + MAX_HOLD_UP) {
            self.excluded_until[peer] = seen.now + EXCLUSION;
            return self.change_to(NEGOTIATING);
        }
        // A member has gone silent, or has ended the session on its side.
        if plan.members.iter().any(|member| reports.by_peer[member].is_none_or(|report| report.has_left(plan))) {
            return self.change_to(NEGOTIATING);
        }
        if reports.others().iter().any(|peer| self.yields_to(plan, peer, reports)) {
            return self.change_to(FOLLOWING);
        }
        // A follower has caught up, and a larger group could play.
        let candidates =
            reports.all().filter(|peer| plan.members.contains(peer) || self.is_ready_to_join(&reports[peer]));
        let can_grow = candidates != plan.members && reports.best_group(me, candidates).count() > plan.members.count();
        self.can_grow_since = can_grow.then(|| self.can_grow_since.unwrap_or(seen.now));
        if self.can_grow_since.is_some_and(|since| seen.now >= since + REJOIN_DELAY) {
            return self.change_to(NEGOTIATING);
        }
        Decision::Play(plan)
    }

    /// Whether we give up our session for the one that `peer` plays. The network was split, both sides played on, and
    /// now they hear each other again. The smaller side yields.
    fn yields_to(&self, ours: SessionPlan, peer: usize, reports: &Reports) -> bool {
        let Some(theirs) = reports.session_without_us(peer).filter(|it| !it.members.overlaps(ours.members)) else {
            return false;
        };
        let is_outranked = theirs.members.rank() > ours.members.rank();
        if theirs.members.count() != ours.members.count() {
            return is_outranked;
        }
        // The sides are of one size. The one with the lowest seat should play on, unless it is so far behind that much
        // play would be undone. Each side measures the lead from a slightly old report, so the two limits overlap on
        // purpose: the side with the lowest seat yields if it is over 5 s behind, and the other yields unless it is
        // 10 s ahead. So at least one yields. If both do, they find nobody playing, and negotiate a session together.
        let lead = i64::from(self.report.log.ticks) - i64::from(reports[peer].log.ticks);
        lead < i64::from(FAR_BEHIND) * if is_outranked { 2 } else { -1 }
    }

    /// Works out the next session's plan, gets the log that it starts from, and starts it once all its members agree.
    fn negotiate(&mut self, me: usize, reports: &Reports, now: Duration) -> Decision {
        let is_available = |peer: usize| match reports[peer].state {
            // A playing peer is about to be free if its session includes us or has lost a member.
            PeerState::Playing(_) => reports.session_without_us(peer).is_none(),
            PeerState::Negotiating(_) => true,
            PeerState::Following { .. } => self.is_ready_to_join(&reports[peer]),
        };
        let group = reports.best_group(me, reports.all().filter(is_available));
        let source = reports.best_log(group).unwrap_or(me);
        let start = reports[source].log;
        let members = group.filter(|peer| start.ticks.saturating_sub(reports[peer].log.ticks) <= FAR_BEHIND);

        // We follow a session that is running without us if it is no smaller than ours would be, or if we are new here.
        let is_new = self.report.branch.is_none();
        let is_better = |theirs: SessionPlan| is_new || theirs.members.count() >= members.count();
        if !members.contains(me) || reports.best_session_without_us().is_some_and(is_better) {
            return self.change_to(FOLLOWING);
        }
        if is_new && now < self.grace_ends && members != self.roster {
            return self.change_to(NEGOTIATING);
        }

        let epoch = members.iter().map(|peer| reports[peer].epoch).max().unwrap_or(0).saturating_add(1);
        let plan = SessionPlan { epoch, members, start };
        let yet_to_agree =
            members.filter(|peer| peer != me && reports[peer].state != PeerState::Negotiating(Some(plan)));
        let since = self.target.filter(|&(target, _)| target == plan).map_or(now, |(_, since)| since);
        self.target = Some((plan, since));
        if now >= since + MAX_HOLD_UP {
            // Leave out those who have not agreed. If all have, leave out the source: it has not sent us its log.
            let holding_up = if yet_to_agree.is_empty() { members.filter(|peer| peer == source) } else { yet_to_agree };
            holding_up.iter().for_each(|peer| self.excluded_until[peer] = now + EXCLUSION);
        }
        if self.report.log != start {
            self.report.state = NEGOTIATING;
            return Decision::AdoptLog { source, log: start };
        }
        if yet_to_agree.is_empty() {
            return self.start(plan);
        }
        if !self.proposals.contains(&plan) {
            self.proposals.insert(0, plan);
            self.proposals.truncate(KEPT_PROPOSALS);
        }
        self.report.state = PeerState::Negotiating(Some(plan));
        Decision::Wait
    }

    /// Picks a peer to copy the log from, and says in our report when we have caught up with it.
    fn follow(&mut self, reports: &Reports, seen: &Observations) -> Decision {
        let (others, session) = (reports.others(), reports.best_session_without_us());
        let players = others.filter(|peer| session.is_some() && reports[peer].plan() == session);
        // Prefer a member of the running session, then the best log among peers that are not following, then any.
        let source = (players.iter().nth(self.source_choice % players.count().max(1) as usize))
            .or_else(|| reports.best_log(others.filter(|peer| !reports[peer].is_following())))
            .or_else(|| reports.best_log(others));
        let Some(source) = source else {
            // Nobody is heard. After the grace period a player negotiates, and so plays on alone.
            let plays_alone = self.me.is_some() && seen.now >= self.grace_ends;
            return self.change_to(if plays_alone { NEGOTIATING } else { FOLLOWING });
        };
        let theirs = &reports[source];
        // Once our log has all that the source last reported, we are on its branch.
        if seen.log.starts_with(theirs.log) && theirs.branch.is_some() {
            self.report.branch = theirs.branch;
        }
        let has_caught_up = theirs.log.ticks.saturating_sub(self.report.log.ticks) <= CAUGHT_UP;
        let is_on_its_branch = [None, self.report.branch].contains(&theirs.branch);
        // A source that is itself following may be on another branch. We are ready anyway: negotiating picks one.
        let is_ready = self.me.is_some() && has_caught_up && (is_on_its_branch || theirs.is_following());
        if is_ready && session.is_none() {
            return self.change_to(NEGOTIATING);
        }
        self.report.state = PeerState::Following { is_ready };
        Decision::Follow(source)
    }

    /// A plan that we proposed and that another member is already playing. That member has seen everyone propose it, so
    /// it is agreed, even if we have missed some of those reports or have since proposed another.
    fn proposal_already_started(&self, reports: &Reports) -> Option<SessionPlan> {
        let is_possible = |plan: &SessionPlan| plan.start == self.report.log && reports.all().includes(plan.members);
        let played = reports.others().iter().filter_map(|peer| reports[peer].plan());
        played.filter(is_possible).find(|plan| self.proposals.contains(plan))
    }

    /// Whether `report` is that of a follower who has caught up with our branch of the log.
    fn is_ready_to_join(&self, report: &StatusReport) -> bool {
        report.state == PeerState::Following { is_ready: true } && report.branch == self.report.branch
    }

    fn start(&mut self, plan: SessionPlan) -> Decision {
        self.change_to(PeerState::Playing(plan));
        self.proposals.clear();
        (self.report.epoch, self.report.branch) = (plan.epoch, Some(plan.id()));
        Decision::Play(plan)
    }

    /// Goes into `state` with its timers cleared. The next call of [`Self::decide`] acts on it.
    fn change_to(&mut self, state: PeerState) -> Decision {
        (self.report.state, self.target, self.can_grow_since) = (state, None, None);
        Decision::Wait
    }
}
