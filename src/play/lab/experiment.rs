//! The experiments, with their parameters and the limits of those.

use std::{fmt, str::FromStr};

use crate::{
    play::{Keyword, keywords, narrate},
    rules::{Throw, diceicles},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Coins,
    Dice,
    Difference,
    Turn,
    Fill,
    Mystery,
}

keywords!(Kind {
    Coins => "coins",
    Dice => "dice",
    Difference => "difference",
    Turn => "turn",
    Fill => "fill",
    Mystery => "mystery",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parameter {
    Count,
    Sides,
    Even,
    Odd,
    Spots,
}

keywords!(Parameter {
    Count => "count",
    Sides => "sides",
    Even => "even",
    Odd => "odd",
    Spots => "spots",
});

impl Parameter {
    /// Such as `--count`.
    pub(crate) fn flag(self) -> String {
        format!("--{}", self.word())
    }
}

/// What one parameter of one experiment may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) parameter: Parameter,
    usual: i16,
    pub(crate) least: i16,
    pub(crate) most: i16,
}

const COINS: Limits = Limits { parameter: Parameter::Count, usual: 1, least: 1, most: 50 };
const DICE: Limits = Limits { parameter: Parameter::Count, usual: 2, least: 1, most: 10 };
const SIDES: Limits = Limits { parameter: Parameter::Sides, usual: 6, least: 2, most: 20 };
const SPOTS: Limits = Limits { parameter: Parameter::Spots, usual: 6, least: 1, most: 20 };
const EVEN: Limits =
    Limits { parameter: Parameter::Even, usual: Throw::EVEN_BONUS, least: -50, most: 50 };
const ODD: Limits = Limits { parameter: Parameter::Odd, usual: -Throw::ODD_PENALTY, ..EVEN };

impl Kind {
    pub(crate) const fn limits(self) -> &'static [Limits] {
        match self {
            Self::Coins => &[COINS],
            Self::Dice => &[DICE, SIDES],
            Self::Difference | Self::Mystery => &[SIDES],
            Self::Turn => &[EVEN, ODD],
            Self::Fill => &[SPOTS],
        }
    }

    pub(crate) fn limits_of(self, parameter: Parameter) -> Option<Limits> {
        self.limits().iter().copied().find(|limits| limits.parameter == parameter)
    }
}

/// An experiment whose parameters are within their limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Experiment {
    kind: Kind,
    /// A value for each [`Parameter`], in order. One that the kind does not have is 0.
    values: [i16; 5],
}

impl Default for Experiment {
    fn default() -> Self {
        Self::usual(Kind::Dice)
    }
}

impl Experiment {
    pub(crate) fn usual(kind: Kind) -> Self {
        let mut values = [0; 5];
        for limits in kind.limits() {
            values[limits.parameter as usize] = limits.usual;
        }
        Self { kind, values }
    }

    /// Sets a parameter from what was typed. The error says what is allowed.
    pub(crate) fn with(mut self, parameter: Parameter, typed: &str) -> Result<Self, String> {
        let Some(Limits { least, most, .. }) = self.kind.limits_of(parameter) else {
            return Err(self.lacks(&parameter.flag()));
        };
        let value = typed.trim().replace('−', "-").parse().ok();
        let Some(value) = value.filter(|value| (least..=most).contains(value)) else {
            let flag = parameter.flag();
            let kind = self.kind.word();
            return Err(format!("{flag} must be a whole number from {least} to {most} for {kind}"));
        };
        self.values[parameter as usize] = value;
        Ok(self)
    }

    fn lacks(self, name: &str) -> String {
        let flags = self.kind.limits().iter().map(|own| own.parameter.flag());
        format!("{} takes {}, and not {name}", self.kind.word(), narrate::either(flags))
    }

    /// Makes a parameter larger or smaller, stopping at its limits.
    pub(crate) fn stepped(mut self, limits: Limits, step: i16) -> Self {
        let value = &mut self.values[limits.parameter as usize];
        *value = (*value + step).clamp(limits.least, limits.most);
        self
    }

    pub(crate) const fn kind(self) -> Kind {
        self.kind
    }

    pub(crate) const fn get(self, parameter: Parameter) -> i16 {
        self.values[parameter as usize]
    }

    /// Each of the kind's parameters, with its value.
    pub(crate) fn parameters(self) -> impl Iterator<Item = (Parameter, i16)> {
        self.kind.limits().iter().map(move |limits| (limits.parameter, self.get(limits.parameter)))
    }

    /// How many coins or dice a trial begins with.
    pub(crate) const fn count(self) -> u8 {
        match self.kind {
            Kind::Coins | Kind::Dice => self.get(Parameter::Count) as u8,
            Kind::Difference | Kind::Turn => 2,
            Kind::Fill | Kind::Mystery => 1,
        }
    }

    /// The sides of what is thrown. A coin has two.
    pub(crate) const fn sides(self) -> u8 {
        match self.kind {
            Kind::Coins => 2,
            Kind::Dice | Kind::Difference | Kind::Mystery => self.get(Parameter::Sides) as u8,
            Kind::Turn => diceicles::SIDES,
            Kind::Fill => self.get(Parameter::Spots) as u8,
        }
    }

    /// How many trials take a few hundredths of a second. A long roll is made in parts of this
    /// size, so that it can be watched and stopped.
    pub(crate) fn trials_at_a_time(self) -> u64 {
        // A board takes up to about four rolls for each spot.
        let dice = if self.kind == Kind::Fill { 4 * self.sides() } else { self.count() };
        30_000_000 / u64::from(dice)
    }

    /// What a DICEICLES throw is worth, with this experiment's bonus and penalty.
    pub(super) fn worth(self, throw: Throw) -> i16 {
        throw.worth_with(self.get(Parameter::Even), self.get(Parameter::Odd))
    }
}

/// Such as `dice --count 2 --sides 6`, which is also how an experiment is stored.
impl fmt::Display for Experiment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.word())?;
        self.parameters().try_for_each(|(name, value)| write!(f, " {} {value}", name.flag()))
    }
}

/// Reads what [`Display`](fmt::Display) writes. Parameters and their dashes may be left out.
impl FromStr for Experiment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split([' ', '\t', '=']).filter(|word| !word.is_empty());
        let kind = Kind::parse(words.next().unwrap_or_default());
        let mut experiment = Self::usual(kind.map_err(|reason| format!("an experiment {reason}"))?);
        while let Some(name) = words.next() {
            let parameter = Parameter::parse(name.trim_start_matches('-'));
            let parameter = parameter.map_err(|_| experiment.lacks(name))?;
            experiment = experiment.with(parameter, words.next().unwrap_or_default())?;
        }
        Ok(experiment)
    }
}
