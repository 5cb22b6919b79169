//! The versions of the simulation.

/// Which behaviour the step has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// Warren 0.1.0.
    #[default]
    V1 = 1,
}

impl Version {
    /// What new matches get.
    pub const NEWEST: Self = Self::V1;
}
