//! Online play with no window and no people, for trying out networks.

use std::fmt::Display;
use std::time::{Duration, Instant};

use super::{Online, OnlineError, WaitReason};
use crate::netplay::{OnlineMatch, PeerStatistics};
use crate::rollback::TICK;
use crate::sim::{Dice, Input};

/// How long the others may take to confirm the last tick, once we have.
const LAST_TICK_TIMEOUT: Duration = Duration::from_secs(5);
/// How long to wait for the server, or the players, to come back once they have gone.
const DEAD_END_TIMEOUT: Duration = Duration::from_secs(10);
/// A seat changes its buttons five times a second, on average.
const TICKS_PER_CHANGE: u32 = 12;
const BOMB_PERCENT: u8 = 15;
const ACTION_PERCENT: u8 = 10;

/// Plays one match at its real speed, until everyone has confirmed its last tick.
///
/// The state is damaged at each of `corrupt_ticks`. Each notice is passed to `tell`.
pub fn play(
    online: &mut Online,
    corrupt_ticks: &[u32],
    tell: impl Fn(&dyn Display),
) -> Result<PeerStatistics, OnlineError> {
    let mut pacer = Pacer { updated_at: Instant::now(), dead_end_since: None };
    let has_players = online.peer.lobby.has_players();
    let current = loop {
        if let Some(current) = &mut online.peer.current {
            break current;
        }
        online.peer.lobby.set_ready(true);
        pacer.wait_and_update(online)?;
    };
    if has_players && current.local_seats().is_empty() {
        return Err(OnlineError::LeftOut);
    }
    corrupt_ticks.iter().for_each(|&tick| current.driver.corrupt(tick));

    let mut finished_at = None;
    loop {
        online.drain_notices().iter().for_each(|notice| tell(notice));
        let current = online.peer.current.as_mut().expect("a peer keeps its match until it has the next");
        current.driver.drain_notices().iter().for_each(|notice| tell(notice));
        if let Some(desync) = current.retired_by() {
            return Err(OnlineError::Stuck(WaitReason::Retired(desync)));
        }
        finished_at = current.is_finished().then(|| finished_at.unwrap_or_else(Instant::now));
        press_random_buttons(current);
        let is_done = finished_at.is_some_and(|it| online.peer.is_settled() || it.elapsed() > LAST_TICK_TIMEOUT);
        if is_done && let Some(statistics) = online.peer.statistics() {
            return Ok(statistics);
        }
        pacer.wait_and_update(online)?;
    }
}

/// Changes the local seats' buttons now and then, so that the other peers mispredict. The match's seed decides how.
pub(super) fn press_random_buttons(current: &mut OnlineMatch) {
    let tick = current.driver.state().tick;
    for seat in current.local_seats().iter() {
        let mut dice = current.driver.setup().seed.dice().fork(u64::MAX - seat.index() as u64).fork(tick);
        if dice.below(TICKS_PER_CHANGE) == 0 {
            current.driver.hold(seat, random_buttons(dice));
        }
    }
}

fn random_buttons(mut dice: Dice) -> Input {
    let directions = [Input::UP, Input::DOWN, Input::LEFT, Input::RIGHT, Input::empty()];
    let mut input = dice.pick(directions.into_iter()).unwrap_or_default();
    input.set(Input::BOMB, dice.chance(BOMB_PERCENT));
    input.set(Input::ACTION, dice.chance(ACTION_PERCENT));
    input
}

/// Updates a room by the real clock, as a window's frames would.
struct Pacer {
    updated_at: Instant,
    dead_end_since: Option<Instant>,
}

impl Pacer {
    fn wait_and_update(&mut self, online: &mut Online) -> Result<(), OnlineError> {
        std::thread::sleep(TICK / 4);
        let now = Instant::now();
        online.update(now - std::mem::replace(&mut self.updated_at, now));
        match online.dead_end() {
            Some(reason) if now > *self.dead_end_since.get_or_insert(now) + DEAD_END_TIMEOUT => {
                return Err(OnlineError::Stuck(reason));
            }
            Some(_) => {}
            None => self.dead_end_since = None,
        }
        online.failure().map_or(Ok(()), Err)
    }
}
