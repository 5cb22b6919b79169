//! Inputs as a list of changes. The slots are the seats of the first tick, then those of the second, and so on.
//!
//! A change is the number of unchanged slots before it, as a Rice code, and then the buttons that flip.

use std::io;

use bitstream_io::{BitWrite, BitWriter, LittleEndian};

use crate::sim::{Input, Inputs, MAX_SEATS};

/// Bits of a gap that are written plainly. It suits a change every 10 slots or so.
const PLAIN_BITS: u32 = 3;
/// Autopilot seldom flips, so it has no bit: this many zeros, which would be no change, announce it.
const BUTTON_BITS: u32 = 6;
/// The most zeros that are counted in one word, which leaves the rest of a change in it.
const RUN_BITS: u32 = 32;

/// Appends the changes in `ticks`, which follow `before`.
pub fn write(bytes: &mut Vec<u8>, mut before: Inputs, ticks: &[Inputs], seats: usize) -> io::Result<()> {
    let mut bits = BitWriter::endian(bytes, LittleEndian);
    let write_gap = |bits: &mut BitWriter<_, _>, gap: u32| {
        bits.write_unary::<1>(gap >> PLAIN_BITS)?;
        bits.write::<PLAIN_BITS, u32>(gap % (1 << PLAIN_BITS))
    };
    let mut gap = 0;
    for &inputs in ticks {
        for (old, new) in before.0.into_iter().zip(inputs.0).take(seats) {
            let flips = (old ^ new) & Input::all();
            if flips.is_empty() {
                gap += 1;
                continue;
            }
            write_gap(&mut bits, std::mem::take(&mut gap))?;
            if flips.contains(Input::AUTOPILOT) {
                bits.write::<BUTTON_BITS, u8>(0)?;
            }
            bits.write::<BUTTON_BITS, u8>((flips - Input::AUTOPILOT).bits())?;
        }
        before = inputs;
    }
    write_gap(&mut bits, gap)?;
    bits.byte_align()
}

/// Appends `ticks` inputs to `log`, which ends with those before them. On an error it appends none.
pub fn read(bytes: &[u8], log: &mut Vec<Inputs>, ticks: usize, seats: usize) -> io::Result<()> {
    let slots = ticks * seats;
    // The spare bytes let each tick be taken as one word.
    let mut flips = vec![0; slots + MAX_SEATS];
    read_flips(bytes, &mut flips[..slots]).ok_or(io::ErrorKind::InvalidData)?;

    let mut held = log.last().copied().unwrap_or_default().to_word();
    log.extend((0..ticks).map(move |tick| {
        held ^= u64::from_le(bytemuck::pod_read_unaligned(&flips[tick * seats..][..MAX_SEATS]));
        Inputs::from_word(held, seats)
    }));
    Ok(())
}

/// Takes each change from a single word, since a general bit reader costs a third of a playback.
fn read_flips(bytes: &[u8], slots: &mut [u8]) -> Option<()> {
    let padded = [bytes, &[0; 7]].concat();
    let (mut bit, mut slot) = (0, 0);
    loop {
        let word = u64::from_le_bytes(*padded.get(bit / 8..bit / 8 + 8)?.as_array()?) >> (bit % 8);
        if word as u32 == 0 {
            (bit, slot) = (bit + RUN_BITS as usize, slot + (RUN_BITS << PLAIN_BITS) as usize);
            continue;
        }
        let zeros = word.trailing_zeros();
        let field = |from: u32, length: u32| (word >> zeros >> (1 + from)) as usize % (1 << length);
        slot += (zeros << PLAIN_BITS) as usize + field(0, PLAIN_BITS);
        bit += (zeros + 1 + PLAIN_BITS) as usize;
        let Some(flips) = slots.get_mut(slot) else {
            return (slot == slots.len() && bit <= 8 * bytes.len()).then_some(());
        };
        *flips = field(PLAIN_BITS, BUTTON_BITS) as u8;
        if *flips == 0 {
            *flips = field(PLAIN_BITS + BUTTON_BITS, BUTTON_BITS) as u8 | Input::AUTOPILOT.bits();
            bit += BUTTON_BITS as usize;
        }
        (bit, slot) = (bit + BUTTON_BITS as usize, slot + 1);
    }
}
