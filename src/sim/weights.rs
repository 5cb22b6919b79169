//! Draw tables: how often each item, or each curse, turns up.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Curse, Dice, Item};
use crate::arena::Variants;

/// The weight of each item in a draw.
pub type ItemWeights = Weights<Item, { Item::ALL.len() }>;
/// The weight of each curse in a draw.
pub type CurseWeights = Weights<Curse, { Curse::ALL.len() }>;

/// A weight for each of the `N` variants of `T`.
///
/// In a file it is a table by name, and what the table lacks has weight 0. So a new variant changes no old match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights<T, const N: usize>([u16; N], PhantomData<T>);

impl<T: Variants + PartialEq, const N: usize> Weights<T, N> {
    /// The table that gives each variant its `weight`.
    pub fn new(weight: impl Fn(T) -> u16) -> Self {
        Self(std::array::from_fn(|index| weight(T::VARIANTS[index])), PhantomData)
    }

    /// Each variant and its weight.
    pub fn iter(&self) -> impl Iterator<Item = (T, u16)> {
        T::VARIANTS.iter().copied().zip(self.0)
    }

    /// Changes the weight of `variant`.
    pub fn set(&mut self, variant: T, weight: u16) {
        self.0.iter_mut().zip(T::VARIANTS).filter(|&(_, &it)| it == variant).for_each(|(slot, _)| *slot = weight);
    }

    /// One variant, unless every weight is 0. It depends on their order, so a new one goes at the end of its enum.
    pub(super) fn draw(&self, dice: &mut Dice) -> Option<T> {
        let mut roll = dice.below(self.0.into_iter().map(u32::from).sum());
        for (variant, weight) in self.iter() {
            let Some(rest) = roll.checked_sub(weight.into()) else { return Some(variant) };
            roll = rest;
        }
        None
    }
}

impl<T: Variants + PartialEq, const N: usize> Default for Weights<T, N> {
    fn default() -> Self {
        Self::new(|_| 0)
    }
}

impl<T: Variants + PartialEq + Serialize, const N: usize> Serialize for Weights<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().filter(|&(_, weight)| weight > 0))
    }
}

impl<'de, T: Variants + Ord + Deserialize<'de>, const N: usize> Deserialize<'de> for Weights<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table = BTreeMap::<T, u16>::deserialize(deserializer)?;
        Ok(Self::new(|variant| table.get(&variant).copied().unwrap_or(0)))
    }
}
