//! Limiting how fast a room's code, or the phones' secret, can be guessed.

use std::collections::HashMap;
use std::time::Duration;

use super::addresses::ClientAddress;
use crate::transport::{Rate, RateLimiter};

/// The most addresses whose wrong guesses are remembered.
const MAX_GUESSERS: usize = 1 << 16;
const SWEEP_INTERVAL: Duration = Duration::from_secs(10);

/// Each address has its own allowance of wrong guesses, so one that guesses locks out nobody else.
pub struct GuessLimiter {
    rate: Rate,
    guessers: HashMap<ClientAddress, RateLimiter>,
    swept_at: Duration,
}

impl GuessLimiter {
    pub fn new(rate: Rate) -> Self {
        Self { rate, guessers: HashMap::new(), swept_at: Duration::ZERO }
    }

    /// Counts a guess, and tells whether it may be answered. An address with no guesses left is refused even for a right
    /// one, or the answers would still tell it which are right.
    pub fn allows(&mut self, address: ClientAddress, is_right: bool, now: Duration) -> bool {
        if now >= self.swept_at + SWEEP_INTERVAL {
            // Forget the addresses whose buckets are full again. With a burst of one, only a full bucket has a token.
            let single = Rate { burst: 1, ..self.rate };
            self.guessers.retain(|_, limiter| limiter.is_exhausted(single, now));
            self.swept_at = now;
        }
        let mut limiter = self.guessers.get(&address).copied().unwrap_or_default();
        if limiter.is_exhausted(self.rate, now) {
            return false;
        }
        if !is_right && (self.guessers.len() < MAX_GUESSERS || self.guessers.contains_key(&address)) {
            limiter.try_acquire(self.rate, now);
            self.guessers.insert(address, limiter);
        }
        true
    }
}
