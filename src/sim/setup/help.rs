//! Help for one player, so that a small child lasts a round against a parent.

use crate::arena::byte_enum;

byte_enum! {
    /// The named steps of help that the menus offer.
    #[derive(Default)]
    pub enum Help {
        #[default]
        None = "none",
        Little = "little",
        Lots = "lots",
        Most = "most",
    }
}

impl Help {
    /// Whether the player has no help.
    pub fn is_none(&self) -> bool {
        *self == Self::None
    }
}
