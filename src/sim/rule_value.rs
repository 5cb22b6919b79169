//! A change to one rule, as people write it: `fuse=120`, `goal=last` or `items.kick=0`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::arena::UnknownName;

/// Why a rule cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// No rule has this name.
    Unknown(String),
    /// The rule of this name takes a whole number.
    NotANumber(String),
    /// The number is out of range.
    OutOfRange {
        /// The rule.
        name: String,
        /// Its lowest value.
        least: i64,
        /// Its highest value.
        most: i64,
    },
    /// The rule takes a word, and this is none of its own.
    WrongWord {
        /// The rule.
        name: String,
        /// The word, and those that it takes.
        word: UnknownName,
    },
    /// The text is not `NAME=VALUE`.
    Malformed,
}

/// What a rule is set to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the names are the description")]
pub enum Setting {
    Number(i64),
    Word(String),
}

impl Setting {
    /// The number, for the rule `name`.
    pub(super) fn number(&self, name: &str, range: RangeInclusive<i64>) -> Result<i64, RuleError> {
        match *self {
            Self::Number(number) if range.contains(&number) => Ok(number),
            Self::Word(_) => Err(RuleError::NotANumber(name.to_owned())),
            Self::Number(_) => {
                Err(RuleError::OutOfRange { name: name.to_owned(), least: *range.start(), most: *range.end() })
            }
        }
    }

    /// The variant that it names, for the rule `name`.
    pub(super) fn word<T: FromStr<Err = UnknownName>>(&self, name: &str) -> Result<T, RuleError> {
        self.to_string().parse().map_err(|word| RuleError::WrongWord { name: name.to_owned(), word })
    }
}

impl From<i64> for Setting {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Setting {
    fn from(word: &str) -> Self {
        Self::Word(word.to_owned())
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// A value for one rule. It is written `NAME=VALUE`, in files too, and reading it checks it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RuleValue {
    /// One of [`Rules::NAMES`].
    pub name: String,
    /// What it becomes.
    pub value: Setting,
}

impl RuleValue {
    /// `name` set to a number.
    pub fn new(name: &str, value: i64) -> Self {
        Self { name: name.to_owned(), value: value.into() }
    }
}

impl FromStr for RuleValue {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.to_lowercase();
        let (name, value) = text.split_once('=').ok_or(RuleError::Malformed)?;
        let (name, value) = (name.trim().to_owned(), value.trim());
        let value = value.parse().map_or_else(|_| value.into(), Setting::Number);
        Rules::default().set(&name, value.clone()).map(|()| Self { name, value })
    }
}

impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

impl TryFrom<String> for RuleValue {
    type Error = RuleError;

    fn try_from(text: String) -> Result<Self, RuleError> {
        text.parse()
    }
}

impl From<RuleValue> for String {
    fn from(rule: RuleValue) -> Self {
        rule.to_string()
    }
}
