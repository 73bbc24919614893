//! The coin and the dice.
//!
//! Stored games and shared seeds depend on this exact sequence, so nothing here may change.
//! `StdRng` and rand's range sampling are free to change between releases, and are not used.

use rand::{
    Rng, SeedableRng, TryRng,
    rngs::{ChaCha8Rng, SysRng},
};

use crate::rules::{Input, Need, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed {
    pub(crate) value: u64,
    /// Whether a person picked it, and so may know the dice to come.
    pub(crate) chosen: bool,
}

impl Seed {
    /// The seed that was asked for, or else a fresh one from the operating system.
    pub(crate) fn given_or_fresh(given: Option<u64>) -> Self {
        use std::hash::{BuildHasher, RandomState};
        let fresh = || {
            let fallback = |_| RandomState::new().hash_one(std::time::SystemTime::now());
            SysRng.try_next_u64().unwrap_or_else(fallback)
        };
        Self { value: given.unwrap_or_else(fresh), chosen: given.is_some() }
    }
}

#[derive(Debug)]
pub(crate) struct Chance(ChaCha8Rng);

/// rand's generator cannot be cloned, but its place in the sequence can be read.
impl Clone for Chance {
    fn clone(&self) -> Self {
        let mut generator = ChaCha8Rng::from_seed(self.0.get_seed());
        generator.set_stream(self.0.get_stream());
        generator.set_word_pos(self.0.get_word_pos());
        Self(generator)
    }
}

impl Chance {
    pub(crate) fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's independent sequences. Games are played on stream 0.
    pub(crate) fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// The coin or die that a game needs, if that is what it needs.
    #[inline(always)]
    pub(crate) fn draw(&mut self, need: Need) -> Option<Input> {
        match need {
            Need::Coin => Some(Input::Coin(self.flip())),
            Need::Die(sides) => Some(Input::Die(self.roll(sides))),
            Need::Decision(_) | Need::Nothing => None,
        }
    }

    #[inline(always)]
    pub(crate) fn flip(&mut self) -> Side {
        Side::BOTH[usize::from(self.roll(2) - 1)]
    }

    #[inline(always)]
    pub(crate) fn roll(&mut self, sides: u8) -> u8 {
        loop {
            if let Some(face) = face(self.0.next_u32(), sides) {
                return face;
            }
        }
    }

    /// A seed for another game.
    pub(crate) fn fresh_seed(&mut self) -> Seed {
        Seed { value: self.0.next_u64(), chosen: false }
    }
}

/// Lemire's multiply-and-shift. The few words that would favour some faces give `None`.
#[inline(always)]
fn face(word: u32, sides: u8) -> Option<u8> {
    let sides = u32::from(sides);
    let scaled = u64::from(word) * u64::from(sides);
    let fraction = scaled as u32;
    let fair = fraction >= sides || fraction >= sides.wrapping_neg() % sides;
    fair.then_some((scaled >> 32) as u8 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first words of ChaCha8 under an all-zero key, from its published test vectors.
    #[test]
    fn seed_zero_is_plain_chacha8() {
        let mut chance = Chance::new(0);
        let words = [chance.0.next_u32(), chance.0.next_u32()];
        assert_eq!(words, [0x2fef_003e, 0xd640_5f89]);
    }

    #[test]
    fn the_sequence_is_pinned() {
        let mut chance = Chance::new(2026);
        let faces = [2, 2, 2, 2, 6, 6, 6, 6, 6, 6, 1, 200, 200, 37].map(|n| chance.roll(n));
        assert_eq!(faces, [2, 2, 1, 2, 6, 5, 3, 2, 6, 1, 1, 46, 136, 32]);
    }

    #[test]
    fn a_clone_goes_on_from_the_same_place() {
        let mut chance = Chance::stream(1, 2);
        for _ in 0..200 {
            assert_eq!(chance.clone().roll(200), chance.roll(200));
        }
    }

    #[test]
    fn every_face_gets_the_same_number_of_words() {
        for sides in 1..=200_u8 {
            let start = |face: u64| (face << 32).div_ceil(u64::from(sides));
            for index in 0..sides {
                let words = start(index.into())..start(u64::from(index) + 1);
                // Only the first word of a face can have a fraction below `sides`.
                let refused = u64::from(face(words.start as u32, sides).is_none());
                assert_eq!(face(words.start as u32 + 1, sides), Some(index + 1));
                assert_eq!(face((words.end - 1) as u32, sides), Some(index + 1));
                assert_eq!(words.end - words.start - refused, (1 << 32) / u64::from(sides));
            }
        }
    }
}
