//! An experiment and its findings in words, the same for both front ends.

use super::{Experiment, Frequency, Kind, LabView, Parameter, Pool, Theory, Trial, Value};
use crate::play::{
    Keyword,
    narrate::{self, grouped},
};

/// An event whose outcomes take more characters than this is only called "the picked outcomes".
const LONGEST_EVENT: usize = 18;

impl Kind {
    /// What a trial comes to, short enough to name an axis.
    pub(crate) const fn measure(self) -> &'static str {
        match self {
            Self::Coins => "heads",
            Self::Dice => "sum",
            Self::Difference => "diff.",
            Self::Turn => "worth",
            Self::Fill => "rolls",
            Self::Mystery => "face",
        }
    }

    /// What is done for one trial.
    pub(crate) const fn verb(self) -> &'static str {
        if matches!(self, Self::Coins) { "flip" } else { "roll" }
    }

    pub(crate) const fn blurb(self) -> &'static str {
        match self {
            Self::Coins => "count the heads",
            Self::Dice => "add them up",
            Self::Difference => "larger less smaller",
            Self::Turn => "a DICEICLES turn",
            Self::Fill => "a Name Race board",
            Self::Mystery => "fair or loaded?",
        }
    }

    /// Outcomes with their noun, such as "a sum of 7" or "6 to 12 rolls".
    pub(crate) fn phrase(self, outcomes: impl std::fmt::Display) -> String {
        match self {
            Self::Coins => narrate::count(outcomes, "head"),
            Self::Dice => format!("a sum of {outcomes}"),
            Self::Difference => format!("a difference of {outcomes}"),
            Self::Turn => format!("a turn worth {outcomes}"),
            Self::Fill => narrate::count(outcomes, "roll"),
            Self::Mystery => format!("face {outcomes}"),
        }
    }
}

impl Parameter {
    pub(crate) const fn name_in(self, kind: Kind) -> &'static str {
        match (self, kind) {
            (Self::Count, Kind::Coins) => "Coins",
            (Self::Count, _) => "Dice",
            (Self::Sides, _) => "Sides",
            (Self::Even, _) => "Even adds",
            (Self::Odd, _) => "Odd adds",
            (Self::Spots, _) => "Spots",
        }
    }
}

impl Experiment {
    /// What one trial is, such as "the sum of 2 dice".
    pub(crate) fn title(self) -> String {
        let count = self.count();
        let sides = self.sides();
        let of_size = if sides == 6 { String::new() } else { format!(" of {sides} sides") };
        match self.kind() {
            Kind::Coins => format!("the heads from {}", narrate::count(count, "coin")),
            Kind::Dice if count == 1 => format!("one die{of_size}"),
            Kind::Dice => format!("the sum of {count} dice{of_size}"),
            Kind::Difference => format!("the difference of 2 dice{of_size}"),
            Kind::Turn => {
                let even = self.get(Parameter::Even);
                let odd = self.get(Parameter::Odd);
                format!("a DICEICLES turn, even {even:+} and odd {odd:+}")
            }
            Kind::Fill => format!("the rolls that fill {}", narrate::count(sides, "spot")),
            Kind::Mystery => format!("a mystery die{of_size}"),
        }
    }

    /// Such as "3, 4: a sum of 7."
    pub(crate) fn describe(self, trial: &Trial) -> String {
        let name = |&face: &u8| match self.kind() {
            Kind::Coins if face == 1 => "heads".to_owned(),
            Kind::Coins => "tails".to_owned(),
            _ => face.to_string(),
        };
        let faces: Vec<String> = trial.faces.iter().map(name).collect();
        narrate::capitalised(format!("{}: {}", faces.join(", "), self.kind().phrase(trial.value)))
    }
}

/// A line for each experiment, with its parameters and their limits.
pub(crate) fn list_of_experiments() -> Vec<String> {
    let line = |&kind: &Kind| {
        let flags = kind.limits().iter().map(|limits| {
            format!("{} {} to {}", limits.parameter.flag(), limits.least, limits.most)
        });
        format!("{:<12}{:<22}{}", kind.word(), kind.blurb(), flags.collect::<Vec<_>>().join(", "))
    };
    Kind::ALL.iter().map(line).collect()
}

/// The decimals that a percentage of this many trials deserves.
pub(crate) const fn decimals(trials: u64) -> usize {
    match trials {
        ..100_000 => 1,
        100_000..10_000_000 => 2,
        _ => 3,
    }
}

/// A share as a percentage, which is 0% or 100% only if it is exactly that.
pub(crate) fn percent(share: f64, decimals: usize) -> String {
    match share {
        ..=0.0 => "0%".to_owned(),
        1.0.. => "100%".to_owned(),
        _ => narrate::fine_percent(share, decimals),
    }
}

pub(crate) fn trials(count: u64) -> String {
    narrate::count(grouped(count), "trial")
}

/// Such as "6/36", or `None` if the fraction is too long to read.
pub(crate) fn fraction(theory: &Theory, event: &[Value]) -> Option<String> {
    theory.fraction(event).map(|(ways, total)| format!("{ways}/{total}"))
}

/// Such as "a difference of 0, 1 or 2".
pub(crate) fn event(pool: &Pool) -> String {
    match pool.outcomes.in_words(&pool.event) {
        words if words.len() > LONGEST_EVENT => "the picked outcomes".to_owned(),
        words => pool.experiment.kind().phrase(words),
    }
}

/// What there is to say of an experiment as it stands, with what matters most first.
pub(crate) fn findings(view: &LabView) -> Vec<String> {
    let pool = &view.pool;
    let sentences = match &pool.theory {
        // The class's results could sway a late arrival's prediction.
        None if view.may_predict() => vec![expectations(view)],
        None => vec![observed(view), means(view), expectations(view)],
        Some(theory) => vec![
            pool.is_mystery().then(|| secret(theory)),
            exact(pool, theory),
            observed(view),
            means(view),
            verdict(view, theory),
        ],
    };
    sentences.into_iter().flatten().map(narrate::capitalised).collect()
}

pub(crate) fn secret(theory: &Theory) -> String {
    match theory.loaded_face {
        Some(face) => format!("it is loaded: {face} is twice as likely as any other face"),
        None => "it is fair".to_owned(),
    }
}

fn exact(pool: &Pool, theory: &Theory) -> Option<String> {
    if pool.event.is_empty() {
        return None;
    }
    let chance = percent(theory.chance(&pool.event), decimals(pool.results.trials));
    Some(match fraction(theory, &pool.event) {
        Some(fraction) => format!("the chance of {} is {fraction}, or {chance}", event(pool)),
        None => format!("the chance of {} is {chance}", event(pool)),
    })
}

/// How often the event has come up.
fn observed(view: &LabView) -> Option<String> {
    let pool = &view.pool;
    let pooled = pool.frequency_in(&pool.results)?;
    let share = |frequency: Frequency| {
        percent(
            frequency.share(),
            if frequency.trials <= 100 { 0 } else { decimals(frequency.trials) },
        )
    };
    let own = view.own.as_ref().and_then(|own| pool.frequency_in(&own.results));
    let figures = match (own, &pool.pupils[..]) {
        _ if !pool.is_class => {
            format!(
                "you got {} in {}, or {}",
                grouped(pooled.hits),
                grouped(pooled.trials),
                share(pooled)
            )
        }
        (Some(own), _) => format!("you got {}, and the class {}", share(own), share(pooled)),
        (None, &[lowest, .., highest]) => format!(
            "the class got {}, and pupils from {} to {}",
            share(pooled),
            share(lowest),
            share(highest)
        ),
        (None, _) => format!("the class got {}", share(pooled)),
    };
    // After the reveal, the sentence before this one has named the event.
    Some(if pool.theory.is_some() { figures } else { format!("{}: {figures}", event(pool)) })
}

fn means(view: &LabView) -> Option<String> {
    let pool = &view.pool;
    let places = decimals(pool.results.trials) + 1;
    let own_mean = view.own.as_ref().and_then(|own| own.results.mean).filter(|_| pool.is_class);
    let observed = pool.results.mean.map(|mean| match own_mean {
        Some(own) => format!("mean: you {own:.places$}, the class {mean:.places$}"),
        None => format!("mean {mean:.places$}"),
    });
    let expected =
        pool.theory.as_ref().map(|theory| format!("expected {:.places$}", theory.expected));
    let parts: Vec<String> = observed.into_iter().chain(expected).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// What has been predicted or guessed, before the reveal.
fn expectations(view: &LabView) -> Option<String> {
    let pool = &view.pool;
    let Some(own) = &view.own else {
        return (pool.say_fair + pool.say_loaded > 0)
            .then(|| format!("guesses: fair {}, loaded {}", pool.say_fair, pool.say_loaded));
    };
    match own.guess {
        Some(guess) => Some(format!("you guess {}", guess.word())),
        None => Some(format!("you predict {}", outcome(pool, own.prediction?))),
    }
}

fn outcome(pool: &Pool, value: Value) -> String {
    pool.experiment.kind().phrase(pool.outcomes.in_words(&[value]))
}

/// How the predictions or guesses have turned out.
fn verdict(view: &LabView, theory: &Theory) -> Option<String> {
    let pool = &view.pool;
    let Some(own) = &view.own else { return verdict_on_class(pool, theory) };
    let was_right = view.was_right()?;
    if let Some(guess) = own.guess {
        let praise = if was_right { ": right!" } else { "" };
        return Some(format!("you guessed {}{praise}", guess.word()));
    }
    let predicted = pool.outcomes.label(own.prediction?);
    let likeliest = theory.likeliest();
    Some(if likeliest.len() == pool.outcomes.values.len() {
        format!("you predicted {predicted}, and no outcome is likelier than another")
    } else if was_right {
        format!("you predicted {predicted}: nothing is likelier!")
    } else {
        format!(
            "you predicted {predicted}, and the likeliest is {}",
            pool.outcomes.in_words(&likeliest)
        )
    })
}

fn verdict_on_class(pool: &Pool, theory: &Theory) -> Option<String> {
    if pool.is_mystery() {
        let right = if theory.loaded_face.is_some() { pool.say_loaded } else { pool.say_fair };
        let guesses = pool.say_fair + pool.say_loaded;
        return (guesses > 0).then(|| format!("{right} of {guesses} guessed right"));
    }
    let likeliest = theory.likeliest();
    let right: u64 = pool.outcomes.places(&likeliest).map(|place| pool.predictions[place]).sum();
    let predictions: u64 = pool.predictions.iter().sum();
    let likeliest = pool.outcomes.in_words(&likeliest);
    (predictions > 0)
        .then(|| format!("{right} of {predictions} predicted the likeliest, {likeliest}"))
}
