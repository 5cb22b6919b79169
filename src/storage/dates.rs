//! The time in a file's name, and putting files in order by it.
//!
//! A name begins with the time in UTC and a `Z`: `2026-05-17_09-30-00Z_battle.replay`. Warren 0.1.0 wrote the local
//! time instead, with no `Z` and nothing to tell the zone.

use std::path::Path;

use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, civil};

use super::disk;

const DATE_IN_NAME: &str = "%Y-%m-%d_%H-%M-%S";
const UTC_MARK: char = 'Z';
/// No time zone is further from UTC than this.
const MAX_OFFSET_SECONDS: i64 = 14 * 60 * 60;

/// The time in a name.
struct Named {
    /// The name's date and time, read as UTC.
    time: Timestamp,
    is_utc: bool,
}

impl Named {
    fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let (parts, length) = BrokenDownTime::parse_prefix(DATE_IN_NAME, name).ok()?;
        let time = TimeZone::UTC.to_timestamp(parts.to_datetime().ok()?).ok()?;
        Some(Self { time, is_utc: name[length..].starts_with(UTC_MARK) })
    }
}

/// The start of the name of a file that is made now.
pub(super) fn now_for_name() -> String {
    format!("{}{UTC_MARK}", Timestamp::now().strftime(DATE_IN_NAME))
}

/// When a dated file was made, in local time.
pub fn date_of(path: &Path) -> Option<civil::DateTime> {
    let Named { time, is_utc } = Named::of(path)?;
    Some(if is_utc { TimeZone::system() } else { TimeZone::UTC }.to_datetime(time))
}

/// A key that sorts files from the oldest to the newest, whichever time zone each was made in.
pub(super) fn age_key(path: &Path) -> impl Ord + use<> {
    let modified = disk::modified(path);
    let modified_second = modified.map(Timestamp::as_second);
    let second = match Named::of(path) {
        Some(Named { time, is_utc: true }) => Some(time.as_second()),
        // The file system knows the true time, unless it is too far from the name's: then the file was copied later.
        // The earliest time that the name can mean then keeps the file behind all that were recorded after it.
        Some(Named { time, is_utc: false }) => modified_second
            .filter(|second| (second - time.as_second()).abs() <= MAX_OFFSET_SECONDS)
            .or(Some(time.as_second() - MAX_OFFSET_SECONDS)),
        None => modified_second,
    };
    (second, modified)
}
