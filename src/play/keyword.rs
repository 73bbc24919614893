//! Enums that flags, files and screens all spell with the same words.

use crate::rules::{Rules, chain::Rounds};

pub(crate) trait Keyword: Copy + PartialEq + Send + Sync + 'static {
    const ALL: &'static [Self];

    /// The value's spelling. Files store it, so it can never change.
    fn word(self) -> &'static str;

    /// Parses a word, ignoring case and surrounding space. The error lists the allowed words.
    fn parse(text: &str) -> Result<Self, String> {
        let matches = |value: &&Self| value.word().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().find(matches).copied().ok_or_else(|| {
            let words = Self::ALL.iter().map(|value| value.word());
            format!("must be {}", super::narrate::either(words))
        })
    }

    /// The word as a screen shows it.
    fn label(self) -> String {
        let (first, rest) = self.word().split_at(1);
        first.to_uppercase() + &rest.replace('-', " ")
    }

    /// The next value or the previous one, wrapping round.
    fn cycled(self, step: i8) -> Self {
        cycle(Self::ALL, self, step.into())
    }
}

/// The item that is `step` places from another, wrapping round.
pub(crate) fn cycle<T: Copy + PartialEq>(items: &[T], from: T, step: isize) -> T {
    let index = items.iter().position(|&item| item == from).unwrap_or(0);
    let wrapped = (index.cast_signed() + step).rem_euclid(items.len().cast_signed());
    items[wrapped as usize]
}

/// Implements [`Keyword`] from one list of variants and their words.
macro_rules! keywords {
    ($name:ident { $($variant:ident => $word:literal),+ $(,)? }) => {
        impl $crate::play::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }
    };
}
pub(crate) use keywords;

keywords!(Rules { Classic => "classic", Tactics => "tactics" });
keywords!(Rounds { One => "1", Three => "3" });
