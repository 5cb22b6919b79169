//! Online play with no window and no people, for trying out networks.

use std::time::{Duration, Instant};

use super::Online;
use crate::netplay::{OnlineMatch, PeerStatistics};
use crate::rollback::TICK;
use crate::sim::{Dice, Input};

/// How long the others may take to confirm the last tick, once we have.
const LAST_TICK_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a server or players that have gone are waited for.
const DEAD_END_TIMEOUT: Duration = Duration::from_secs(10);
/// A seat changes its buttons five times a second, on average.
const TICKS_PER_CHANGE: u32 = 12;
const BOMB_PERCENT: u8 = 15;
const ACTION_PERCENT: u8 = 10;

/// Presses seeded random buttons, so that the other peers' predictions really fail.
pub(super) fn mash(current: &mut OnlineMatch) {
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

pub struct Headless {
    online: Online,
    last_update: Instant,
    /// When there was last a way forward.
    last_hope: Instant,
}

impl Headless {
    pub fn new(online: Online) -> Self {
        Self { online, last_update: Instant::now(), last_hope: Instant::now() }
    }

    pub fn online(&self) -> &Online {
        &self.online
    }

    /// Plays one match, at its real speed, until everyone has confirmed its last tick.
    ///
    /// The state is damaged at each of `corrupt_ticks`.
    pub fn play(&mut self, corrupt_ticks: &[u32], tell: &mut dyn FnMut(&str)) -> Result<PeerStatistics, String> {
        while self.online.match_number() == 0 {
            self.online.set_ready(true);
            self.wait_and_update()?;
        }
        if self.online.is_left_out() {
            return Err("the room is full: its match has begun without you, but you can join to watch".into());
        }
        let mut finished_at = None;
        self.online.driver_mut().into_iter().for_each(|it| corrupt_ticks.iter().for_each(|&tick| it.corrupt(tick)));
        while let Some(peer) = self.online.peer_mut() {
            let Some(current) = peer.current_mut() else { break };
            current.driver.drain_notices().iter().for_each(|notice| tell(notice));
            if let Some(reason) = current.retirement() {
                return Err(reason.to_owned());
            }
            finished_at = current.is_finished().then(|| finished_at.unwrap_or_else(Instant::now));
            mash(current);
            let is_done = finished_at.is_some_and(|it| peer.is_settled() || it.elapsed() > LAST_TICK_TIMEOUT);
            if is_done && let Some(summary) = peer.summary() {
                return Ok(summary);
            }
            self.wait_and_update()?;
        }
        unreachable!("a peer keeps its match")
    }

    fn wait_and_update(&mut self) -> Result<(), String> {
        std::thread::sleep(TICK / 4);
        let now = Instant::now();
        self.online.update(now - std::mem::replace(&mut self.last_update, now));
        match self.online.dead_end() {
            Some(reason) if now > self.last_hope + DEAD_END_TIMEOUT => return Err(reason.to_owned()),
            Some(_) => {}
            None => self.last_hope = now,
        }
        self.online.failure().map_or(Ok(()), |failure| Err(failure.to_owned()))
    }
}
