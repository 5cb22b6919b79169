//! Enums that can be stored in a `Pod` value.

/// A text that names none of an enum's variants.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownName {
    /// What was written.
    pub text: String,
    /// What could have been.
    pub names: &'static [&'static str],
}

/// For code that works on any enum of `byte_enum!`.
pub trait Variants: Copy + 'static {
    /// Every variant, in order.
    const VARIANTS: &[Self];
}

/// Declares an enum with a name for each variant, and a one-byte `Pod` form of it whose zero is the first variant.
/// Code matches on the enum, so the compiler still checks that no variant is forgotten.
macro_rules! byte_enum {
    (
        $(#[$meta:meta])*
        pub enum $name:ident $(in $byte:ident)? { $($(#[$doc:meta])* $variant:ident = $text:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$doc])* #[doc = concat!("(`", $text, "`)")] $variant,)+
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: [Self; [$($text),+].len()] = [$(Self::$variant),+];

            #[allow(dead_code, reason = "only enums with a byte form use it")]
            #[inline]
            fn from_byte(byte: u8) -> Self {
                $(if byte == Self::$variant as u8 { return Self::$variant; })+
                Self::ALL[0]
            }

            /// The name in files and on the command line.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)+ }
            }
        }

        impl $crate::arena::Variants for $name {
            const VARIANTS: &[Self] = &Self::ALL;
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::arena::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
                found.ok_or_else(|| Self::Err { text: text.to_owned(), names: &[$($text),+] })
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        $(
            #[doc = concat!("A [`", stringify!($name), "`] as stored in a `Pod` value.")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
            #[repr(transparent)]
            pub struct $byte(u8);

            impl $byte {
                /// The variant that this byte stands for.
                pub fn get(self) -> $name {
                    $name::from_byte(self.0)
                }
            }

            impl From<$name> for $byte {
                fn from(value: $name) -> Self {
                    Self(value as u8)
                }
            }
        )?
    };
}

pub(crate) use byte_enum;
