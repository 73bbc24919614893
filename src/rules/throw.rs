//! What a DICEICLES throw is worth.

/// Two six-sided dice and, after a double, a third.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw([u8; 3]);

impl Throw {
    pub(crate) const EVEN_BONUS: i16 = 10;
    pub(crate) const ODD_PENALTY: i16 = 5;
    /// The worth of the best throw: a double six, and a six on the third die.
    pub(crate) const BEST: i16 = 28;
    /// The worth of the worst throw: a one and a two.
    pub(crate) const WORST: i16 = -2;

    pub(crate) const NONE: Self = Self([0; 3]);

    /// The faces, in the order they were rolled.
    pub fn dice(&self) -> &[u8] {
        let rolled = self.0.iter().take_while(|&&face| face != 0).count();
        &self.0[..rolled]
    }

    /// The sum of the first two dice, plus 10 if even or minus 5 if odd, plus any third die.
    pub fn worth(&self) -> i16 {
        self.worth_with(Self::EVEN_BONUS, -Self::ODD_PENALTY)
    }

    /// The worth if an even sum and an odd one added these instead.
    pub(crate) fn worth_with(self, even: i16, odd: i16) -> i16 {
        let bonus = if self.is_even() { even } else { odd };
        i16::from(self.sum() + self.0[2]) + bonus
    }

    pub(crate) const fn sum(self) -> u8 {
        self.0[0] + self.0[1]
    }

    pub(crate) const fn is_even(self) -> bool {
        self.sum().is_multiple_of(2)
    }

    pub(crate) const fn is_complete(self) -> bool {
        let [first, second, third] = self.0;
        second != 0 && (first != second || third != 0)
    }

    /// This throw with one more die. If this throw is complete, the die starts a new one.
    pub(crate) const fn with(self, face: u8) -> Self {
        match self.0 {
            [first, 0, _] if first != 0 => Self([first, face, 0]),
            [first, second, 0] if first != 0 && first == second => Self([first, second, face]),
            _ => Self([face, 0, 0]),
        }
    }

    /// Every complete throw, with its probability.
    pub(crate) fn all() -> Vec<(Self, f64)> {
        let mut open = vec![(Self::NONE, 1.0)];
        let mut complete = Vec::new();
        while let Some((throw, chance)) = open.pop() {
            if throw.is_complete() {
                complete.push((throw, chance));
            } else {
                open.extend((1..=6).map(|face| (throw.with(face), chance / 6.0)));
            }
        }
        complete
    }
}
