//! Inputs as a list of changes. The slots are the seats of the first tick, then those of the second, and so on.
//!
//! A change is the number of unchanged slots before it, as a Rice code, and then the buttons that flip.

use std::io;

use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};

use crate::sim::{Input, Inputs};

/// Bits of a gap that are written plainly. It suits a change every 10 slots or so.
const PLAIN_BITS: u32 = 3;

/// Appends the changes in `ticks`, which follow `before`.
pub fn write(bytes: &mut Vec<u8>, mut before: Inputs, ticks: &[Inputs], seats: usize) -> io::Result<()> {
    let mut bits = BitWriter::endian(bytes, BigEndian);
    let write_gap = |bits: &mut BitWriter<_, _>, gap: u32| {
        bits.write_unary::<0>(gap >> PLAIN_BITS)?;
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
            // Autopilot seldom flips, so it has no bit: six zeros, which would be no change, announce it.
            if flips.contains(Input::AUTOPILOT) {
                bits.write::<6, u8>(0)?;
            }
            bits.write::<6, u8>((flips - Input::AUTOPILOT).bits())?;
        }
        before = inputs;
    }
    write_gap(&mut bits, gap)?;
    bits.byte_align()
}

/// Appends `ticks` inputs to `log`, which ends with those before them.
pub fn read(bytes: &[u8], log: &mut Vec<Inputs>, ticks: usize, seats: usize) -> io::Result<()> {
    let mut bits = BitReader::endian(bytes, BigEndian);
    let (start, mut inputs) = (log.len(), log.last().copied().unwrap_or_default());
    let mut slot = 0;
    loop {
        slot += (bits.read_unary::<0>()? << PLAIN_BITS | bits.read::<PLAIN_BITS, u32>()?) as usize;
        if slot > ticks * seats {
            return Err(io::ErrorKind::InvalidData.into());
        }
        log.resize(start + slot / seats, inputs);
        if slot == ticks * seats {
            return Ok(());
        }
        inputs.0[slot % seats] ^= match bits.read::<6, u8>()? {
            0 => Input::from_bits_retain(bits.read::<6, u8>()?) | Input::AUTOPILOT,
            flips => Input::from_bits_retain(flips),
        };
        slot += 1;
    }
}
