//! Declares a public enum whose variants are written as words in files and in JSON.

macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$about])* $variant,)* }

        impl $name {
            /// Every variant in order, with the name that files store it by.
            #[allow(dead_code)]
            pub(crate) const VARIANTS: &[(Self, &str)] = &[$((Self::$variant, stringify!($variant))),*];

            /// Every variant's word, in order.
            #[allow(dead_code)]
            pub(crate) const WORDS: &[&str] = &[$($word),*];

            /// The word for it in files and in JSON.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }
        }

        // A derive would store the variant's index in binary formats, and adding a variant could change it.
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match String::deserialize(deserializer)?.as_str() {
                    $($word => Ok(Self::$variant),)*
                    word => Err(serde::de::Error::unknown_variant(word, &[$($word),*])),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }
    };
}
