//! Copying the confirmed log from peer to peer: for spectators, returning players, and the start of a session.
//!
//! The one who needs it asks again and again, so the one who has it keeps nothing and waits for nobody.

use std::time::Duration;

use super::{LogChunk, LogPrefix, Message, Remotes};
use crate::replay::changes;
use crate::rollback::{ConfirmedLog, Driver};
use crate::sim::Inputs;
use crate::transport::{Channel, Machine};

pub const FETCH_EVERY: Duration = Duration::from_millis(50);
/// A stretch no longer than this is cheaper to ask for again than to send reliably.
const TAIL_TICKS: u32 = 120;
/// These fit in a packet, whatever is pressed.
const PIECE_TICKS: usize = 1800;
/// A longer stretch goes as at most so many pieces, and no more often than this.
const BULK_PIECES: usize = 32;
const BULK_EVERY: Duration = Duration::from_secs(1);

/// Answers a peer whose log is `have`.
pub fn serve(log: &ConfirmedLog, fixture: u32, have: LogPrefix, to: Machine, remotes: &mut Remotes) {
    let from = if log.mark_at(have.ticks) == have { have.ticks } else { 0 };
    let is_tail = log.mark().ticks - from <= TAIL_TICKS;
    let now = remotes.now();
    match remotes.get_mut(to) {
        _ if is_tail => {}
        Some(remote) if now >= remote.next_bulk => remote.next_bulk = now + BULK_EVERY,
        _ => return,
    }
    let (inputs, seats) = (log.journal().inputs(), log.journal().setup().seats.len());
    for (index, ticks) in inputs[from as usize..].chunks(PIECE_TICKS).take(BULK_PIECES).enumerate() {
        let after = log.mark_at(from + (index * PIECE_TICKS) as u32);
        let mut piece = LogChunk { fixture, after, ticks: ticks.len() as u16, changes: Vec::new() };
        changes::write(&mut piece.changes, Inputs::default(), ticks, seats).expect("a vector takes any bytes");
        remotes.send(to, if is_tail { Channel::Unreliable } else { Channel::Reliable }, &Message::Log(piece));
    }
}

/// Takes `piece` into the log if it fits on, giving up any of our ticks that it contradicts.
///
/// Returns the mark of the log as far as the piece goes.
pub fn merge(driver: &mut Driver, piece: &LogChunk) -> Option<LogPrefix> {
    let (ticks, mut theirs) = (usize::from(piece.ticks), Vec::new());
    if ticks > PIECE_TICKS || driver.log.mark_at(piece.after.ticks) != piece.after {
        return None;
    }
    changes::read(&piece.changes, &mut theirs, ticks, driver.setup().seats.len()).ok()?;
    let ours = &driver.journal().inputs()[piece.after.ticks as usize..];
    let shared = ours.iter().zip(&theirs).take_while(|(ours, theirs)| ours == theirs).count();
    if shared < ours.len().min(ticks) {
        driver.rebuild(piece.after.ticks + shared as u32);
    }
    theirs[shared..].iter().for_each(|&resolved| driver.log.push(resolved));
    Some(driver.log.mark_at(piece.after.ticks + u32::from(piece.ticks)))
}
