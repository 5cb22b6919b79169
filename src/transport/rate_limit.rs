//! A limit on how often something may happen.

use std::time::Duration;

/// `burst` at once, and then one each `interval`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// What is left of a [`Rate`], kept as the time at which it will be whole again.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimiter {
    whole_at: Duration,
}

impl RateLimiter {
    pub fn is_exhausted(self, rate: Rate, now: Duration) -> bool {
        self.whole_at.max(now) + rate.interval > now + rate.interval * rate.burst
    }

    /// Takes one, if one is left.
    pub fn try_acquire(&mut self, rate: Rate, now: Duration) -> bool {
        let has_one = !self.is_exhausted(rate, now);
        if has_one {
            self.whole_at = self.whole_at.max(now) + rate.interval;
        }
        has_one
    }
}
