//! Floor features: what can lie on a walkable cell, such as a belt. The kit stores them, and the game makes them act.

use bytemuck::{Pod, Zeroable};

use super::{Direction, byte_enum};

byte_enum! {
    /// What sort of thing a [`Feature`] is.
    pub enum FeatureKind {
        /// Carries whatever is on it.
        Belt = "belt",
    }
}

impl FeatureKind {
    /// A map's character for each variant. A kind that points somewhere has four, in the order of [`Direction::ALL`].
    fn letters(self) -> &'static [u8] {
        match self {
            Self::Belt => b"v^<>",
        }
    }
}

/// A kind of floor feature and one of its variants, such as a belt that runs left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Feature(u8);

impl Feature {
    const VARIANTS_PER_KIND: u8 = 16;

    /// Every variant of every kind.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let variants = |kind: FeatureKind| (0..kind.letters().len() as u8).map(move |variant| (kind, variant));
        let feature = |(kind, variant)| Self(kind as u8 * Self::VARIANTS_PER_KIND + variant);
        FeatureKind::ALL.into_iter().flat_map(variants).map(feature)
    }

    /// What sort of thing it is.
    pub fn kind(self) -> FeatureKind {
        FeatureKind::from_byte(self.0 / Self::VARIANTS_PER_KIND)
    }

    /// Where it points, if its kind points anywhere.
    pub fn direction(self) -> Direction {
        Direction::ALL[self.variant() % Direction::ALL.len()]
    }

    /// Its character in a map.
    pub fn letter(self) -> char {
        self.kind().letters()[self.variant()].into()
    }

    fn variant(self) -> usize {
        (self.0 % Self::VARIANTS_PER_KIND).into()
    }
}
