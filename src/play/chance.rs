//! The coin and the dice.
//!
//! Stored games and shared seeds depend on this exact sequence, so it may never change.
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
        if let Some(value) = given {
            return Self { value, chosen: true };
        }
        let fallback = |_| RandomState::new().hash_one(std::time::SystemTime::now());
        let value = SysRng.try_next_u64().unwrap_or_else(fallback);
        Self { value, chosen: false }
    }
}

const BUFFERED: usize = 256;

/// ChaCha8's output, spent a byte at a time.
#[derive(Debug)]
pub(crate) struct Chance {
    generator: ChaCha8Rng,
    bytes: [u8; BUFFERED],
    spent: usize,
}

/// rand's generator cannot be cloned, but its place in the sequence can be read.
impl Clone for Chance {
    fn clone(&self) -> Self {
        let mut generator = ChaCha8Rng::from_seed(self.generator.get_seed());
        generator.set_stream(self.generator.get_stream());
        generator.set_word_pos(self.generator.get_word_pos());
        Self { generator, ..*self }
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
        Self { generator, bytes: [0; BUFFERED], spent: BUFFERED }
    }

    /// The coin or die that a game needs, if that is what it needs.
    pub(crate) fn draw(&mut self, need: Need) -> Option<Input> {
        match need {
            Need::Coin => Some(Input::Coin(self.flip())),
            Need::Die(sides) => Some(Input::Die(self.roll(sides))),
            Need::Decision(_) | Need::Nothing => None,
        }
    }

    #[inline(always)]
    pub(crate) fn flip(&mut self) -> Side {
        if self.roll(2) == 1 { Side::First } else { Side::Second }
    }

    #[inline(always)]
    pub(crate) fn roll(&mut self, sides: u8) -> u8 {
        loop {
            if let Some(face) = face(self.byte(), sides) {
                return face;
            }
        }
    }

    /// A seed for another game.
    pub(crate) fn fresh_seed(&mut self) -> Seed {
        let bytes = std::array::from_fn(|_| self.byte());
        Seed { value: u64::from_le_bytes(bytes), chosen: false }
    }

    #[inline(always)]
    fn byte(&mut self) -> u8 {
        let byte = match self.bytes.get(self.spent) {
            Some(&byte) => byte,
            None => self.refill(),
        };
        self.spent += 1;
        byte
    }

    /// Refills the buffer, and returns the first of the new bytes.
    #[cold]
    fn refill(&mut self) -> u8 {
        self.generator.fill_bytes(&mut self.bytes);
        self.spent = 0;
        self.bytes[0]
    }
}

/// Rolls of one die, made a buffer at a time, which is much quicker for a long run. On a fresh
/// stream they are the faces that [`Chance::roll`] would give.
pub(crate) struct Faces<'a> {
    chance: &'a mut Chance,
    sides: u8,
    faces: [u8; BUFFERED],
    next: usize,
    end: usize,
}

impl<'a> Faces<'a> {
    pub(crate) const fn new(chance: &'a mut Chance, sides: u8) -> Self {
        Self { chance, sides, faces: [0; BUFFERED], next: 0, end: 0 }
    }

    #[inline(always)]
    pub(crate) fn roll(&mut self) -> u8 {
        while self.next >= self.end {
            self.refill();
        }
        let face = self.faces[self.next % BUFFERED];
        self.next += 1;
        face
    }

    /// Every byte's face is written, and an unfair one is then written over. That spares the
    /// processor a branch that it cannot predict.
    #[inline(never)]
    fn refill(&mut self) {
        let mut bytes = [0; BUFFERED];
        self.chance.generator.fill_bytes(&mut bytes);
        let least_fair = least_fair_fraction(self.sides);
        let mut end = 0;
        for byte in bytes {
            let (face, fraction) = scale(byte, self.sides);
            self.faces[end % BUFFERED] = face;
            end += usize::from(fraction >= least_fair);
        }
        self.next = 0;
        self.end = end;
    }
}

/// Turns a random byte into a face by Lemire's multiply-and-shift. The few bytes that would favour
/// some faces give `None`.
#[inline(always)]
fn face(byte: u8, sides: u8) -> Option<u8> {
    let (face, fraction) = scale(byte, sides);
    // The first test implies the second, and nearly always spares its division.
    let is_fair = fraction >= sides || fraction >= least_fair_fraction(sides);
    is_fair.then_some(face)
}

/// The face that a byte falls on, and how far into that face it falls.
#[inline(always)]
fn scale(byte: u8, sides: u8) -> (u8, u8) {
    let product = u32::from(byte) * u32::from(sides);
    ((product >> 8) as u8 + 1, product as u8)
}

#[inline(always)]
const fn least_fair_fraction(sides: u8) -> u8 {
    sides.wrapping_neg() % sides
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_has_the_faces_of_single_rolls() {
        for sides in [1, 2, 6, 13, 21, 200] {
            let mut single = Chance::stream(7, 3);
            let mut chance = single.clone();
            let mut faces = Faces::new(&mut chance, sides);
            assert!((0..2000).all(|_| faces.roll() == single.roll(sides)), "{sides}");
        }
    }

    /// The start of ChaCha8's published test vector for an all-zero key.
    #[test]
    fn seed_zero_is_plain_chacha8() {
        let mut chance = Chance::new(0);
        let bytes: [u8; 8] = std::array::from_fn(|_| chance.byte());
        assert_eq!(bytes, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn the_sequence_is_pinned() {
        let mut chance = Chance::new(2026);
        let faces = [2, 2, 2, 2, 6, 6, 6, 6, 6, 6, 1, 200, 200, 37].map(|n| chance.roll(n));
        let far_on: u32 = (0..10_000).map(|_| u32::from(chance.roll(200))).sum();
        assert_eq!((faces, far_on), ([1, 2, 2, 2, 6, 6, 2, 5, 5, 1, 1, 78, 113, 21], 1_008_728));
    }

    #[test]
    fn a_clone_goes_on_from_the_same_place() {
        let mut chance = Chance::stream(1, 2);
        for _ in 0..600 {
            assert_eq!(chance.clone().roll(200), chance.roll(200));
        }
    }

    #[test]
    fn every_face_gets_the_same_number_of_bytes() {
        for sides in 1..=200_u8 {
            let mut counts = vec![0; sides.into()];
            for face in (0..=255).filter_map(|byte| face(byte, sides)) {
                counts[usize::from(face - 1)] += 1;
            }
            assert_eq!(counts, vec![256 / u16::from(sides); sides.into()]);
        }
    }
}
