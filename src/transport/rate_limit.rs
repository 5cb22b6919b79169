//! Limiting how often something may happen.

use std::time::Duration;

/// Allows `burst` events at once, and then one more in each `interval`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// A token bucket for one [`Rate`]. It stores only the time at which the bucket will be full again.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimiter {
    full_at: Duration,
}

impl RateLimiter {
    pub fn is_exhausted(self, rate: Rate, now: Duration) -> bool {
        self.full_at.max(now) + rate.interval > now + rate.interval * rate.burst
    }

    /// Takes a token, and returns whether there was one.
    pub fn try_acquire(&mut self, rate: Rate, now: Duration) -> bool {
        let has_one = !self.is_exhausted(rate, now);
        if has_one {
            self.full_at = self.full_at.max(now) + rate.interval;
        }
        has_one
    }
}
