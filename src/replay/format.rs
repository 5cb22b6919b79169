//! The `.replay` file: a header, a chunk for each second, and an end mark. `docs/replays.md` has the layout.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{CHUNK_TICKS, Damage, Journal, MAX_TICKS, Replay, ReplayError, changes, digest};
use crate::sim::{Inputs, Setup, Version};

/// The version of the file's layout.
pub const FORMAT_VERSION: u16 = 1;
/// The newest [`Version`] of what the step does with a setup and its inputs. A file has that of its own match.
pub const SIMULATION_VERSION: u16 = Version::NEWEST as u16;
/// The largest file that is read. The longest match with the busiest inputs is smaller.
pub const MAX_FILE_BYTES: u64 = 96 << 20;

const MAGIC: &[u8; 8] = b"WARRENRP";
const MAX_SETUP_BYTES: usize = 4 << 20;
const MAX_CHUNK_BYTES: u16 = 1024;
/// Keeps a run of zeros, which a crash can leave, from passing as a length.
const LENGTH_SALT: u8 = 0xa5;

/// Turns a growing [`Journal`] into the bytes of a file, a piece at a time.
#[derive(Debug, Default)]
pub struct Encoder {
    /// Ticks written, once the header is.
    ticks: Option<usize>,
    /// Each check value covers all that came before, so chunks cannot be swapped, lost or taken from another file.
    check: crc32fast::Hasher,
}

impl Encoder {
    /// The bytes that are new since the last call: the header at first, then each whole second.
    pub fn catch_up(&mut self, journal: &Journal) -> Vec<u8> {
        let mut bytes = Vec::new();
        let written = self.ticks.unwrap_or_else(|| {
            let json = serde_json::to_vec(&**journal.setup()).expect("a setup is plain data");
            let setup = compress_to_vec(&json, 9);
            let versions = [FORMAT_VERSION, journal.setup().version.into()].map(u16::to_le_bytes);
            self.seal(&mut bytes, &[MAGIC, versions.as_flattened(), &(setup.len() as u32).to_le_bytes()].concat());
            self.seal(&mut bytes, &setup);
            0
        });
        self.ticks = Some(written);
        for &digest in journal.digests().iter().take(MAX_TICKS as usize / CHUNK_TICKS).skip(written / CHUNK_TICKS) {
            self.write_chunk(&mut bytes, journal, CHUNK_TICKS, digest);
        }
        bytes
    }

    /// All that is left, and the end mark. A match that outlasts [`MAX_TICKS`] is cut short there.
    pub fn finish(mut self, journal: &Journal) -> Vec<u8> {
        let mut bytes = self.catch_up(journal);
        if journal.ticks() > MAX_TICKS {
            return bytes;
        }
        let rest = journal.inputs().len() % CHUNK_TICKS;
        if rest > 0 {
            self.write_chunk(&mut bytes, journal, rest, digest(journal.state()));
        }
        self.frame(&mut bytes, &[]);
        bytes
    }

    fn write_chunk(&mut self, bytes: &mut Vec<u8>, journal: &Journal, ticks: usize, digest: u32) {
        let (earlier, later) = journal.inputs().split_at(self.ticks.unwrap_or(0));
        let before = earlier.last().copied().unwrap_or_default();
        let mut body = [&[ticks as u8][..], &digest.to_le_bytes()].concat();
        changes::write(&mut body, before, &later[..ticks], journal.setup().seats.len())
            .expect("memory takes any write");
        self.frame(bytes, &body);
        self.ticks = Some(earlier.len() + ticks);
    }

    fn frame(&mut self, bytes: &mut Vec<u8>, body: &[u8]) {
        let [low, high] = (body.len() as u16).to_le_bytes();
        bytes.extend([low, high, low ^ high ^ LENGTH_SALT]);
        self.seal(bytes, body);
    }

    fn seal(&mut self, bytes: &mut Vec<u8>, body: &[u8]) {
        self.check.update(body);
        bytes.extend(body);
        bytes.extend(self.check.clone().finalize().to_le_bytes());
    }
}

impl Replay {
    /// Reads a file's bytes. One that was cut short gives its whole seconds; [`Replay::verify`] checks the digests.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let mut decoder = Decoder { bytes, at: 0, part: 0, inputs: Vec::new(), check: crc32fast::Hasher::new() };
        let setup = decoder.header().map_err(|stop| stop.unwrap_or(ReplayError::NoHeader(bytes.len())))?;
        let mut digests = Vec::new();
        let complete = loop {
            match decoder.chunk(setup.seats.len()) {
                Ok(Some(digest)) => digests.push(digest),
                Ok(None) => break true,
                Err(CUT_SHORT) => break false,
                Err(Some(error)) => return Err(error),
            }
        };
        Ok(Self { setup: setup.into(), inputs: decoder.inputs, digests, complete })
    }
}

/// Why reading stopped: an error, or [`CUT_SHORT`].
type Stop = Option<ReplayError>;
const CUT_SHORT: Stop = None;

struct Decoder<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Where the part that is being read began.
    part: usize,
    inputs: Vec<Inputs>,
    check: crc32fast::Hasher,
}

impl<'a> Decoder<'a> {
    fn header(&mut self) -> Result<Setup, Stop> {
        if !self.bytes.starts_with(&MAGIC[..self.bytes.len().min(MAGIC.len())]) {
            return Err(Some(ReplayError::NotAReplay));
        }
        let fixed = self.sealed(MAGIC.len() + 8)?;
        let word =
            |index: usize| u16::from_le_bytes([fixed[MAGIC.len() + 2 * index], fixed[MAGIC.len() + 2 * index + 1]]);
        let (format, simulation) = (word(0), word(1));
        let version = Version::try_from(simulation).ok().filter(|_| format <= FORMAT_VERSION);
        let version = version.ok_or(ReplayError::TooNew { format, simulation })?;
        self.part = self.at;
        let packed = self.sealed(usize::from(word(2)) | usize::from(word(3)) << 16)?;
        let json = decompress_to_vec_with_limit(packed, MAX_SETUP_BYTES)
            .map_err(|_| self.damage(Damage::SetupCannotBeUnpacked))?;
        let setup: Setup = serde_json::from_slice(&json).map_err(|it| ReplayError::UnknownSetup(it.to_string()))?;
        setup.validate().map_err(ReplayError::InvalidSetup)?;
        Ok(Setup { version, ..setup })
    }

    /// Reads a chunk and returns its digest, or nothing at the end mark.
    fn chunk(&mut self, seats: usize) -> Result<Option<u32>, Stop> {
        self.part = self.at;
        let &[low, high, check] = self.take(3)? else { return Err(CUT_SHORT) };
        let length = u16::from_le_bytes([low, high]);
        if check != low ^ high ^ LENGTH_SALT || length > MAX_CHUNK_BYTES {
            return Err(self.damage(Damage::WrongChunkLength));
        }
        match *self.sealed(length.into())? {
            [] if self.at == self.bytes.len() => Ok(None),
            [] => Err(self.damage(Damage::BytesAfterEnd)),
            _ if self.inputs.len() >= MAX_TICKS as usize => Err(self.damage(Damage::TooLong)),
            [ticks, a, b, c, d, ref changes @ ..]
                if (1..=CHUNK_TICKS).contains(&ticks.into()) && self.inputs.len().is_multiple_of(CHUNK_TICKS) =>
            {
                let read = changes::read(changes, &mut self.inputs, ticks.into(), seats);
                read.map_err(|_| self.damage(Damage::UnreadableInputs))?;
                Ok(Some(u32::from_le_bytes([a, b, c, d])))
            }
            _ => Err(self.damage(Damage::WrongTickCount)),
        }
    }

    /// The next `length` bytes, once the check value after them is found right.
    fn sealed(&mut self, length: usize) -> Result<&'a [u8], Stop> {
        let body = self.take(length)?;
        self.check.update(body);
        if self.take(4)? != self.check.clone().finalize().to_le_bytes() {
            return Err(self.damage(Damage::WrongCheckValue));
        }
        Ok(body)
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Stop> {
        let taken = self.bytes[self.at..].get(..length).ok_or(CUT_SHORT)?;
        self.at += length;
        Ok(taken)
    }

    fn damage(&self, cause: Damage) -> Stop {
        Some(ReplayError::Damaged { byte: self.part, tick: self.inputs.len() as u32, cause })
    }
}
