//! Reading the numbers in a typed command of the lab.

use super::{Outcomes, Value};

/// A number of trials, which may have its thousands marked.
pub(crate) fn trials(text: &str) -> Result<u64, String> {
    let groups: Vec<&str> = text.trim().split([',', '_', ' ']).collect();
    let is_grouped_well = groups.iter().skip(1).all(|group| group.len() == 3);
    let number = groups.concat().parse().ok().filter(|_| is_grouped_well);
    number.filter(|number| (1..=super::MOST_TRIALS).contains(number)).ok_or_else(|| {
        let most = crate::play::narrate::grouped(super::MOST_TRIALS);
        format!("the trials must be a whole number from 1 to {most}")
    })
}

pub(crate) fn value(word: &str) -> Result<Value, String> {
    let number = word.trim().trim_end_matches('+').replace('−', "-").parse();
    number.map_err(|_| "an outcome is a whole number, such as 7".to_owned())
}

/// Outcomes such as "0 1 2", "0, 1 or 2" or "6 to 12".
pub(crate) fn event(text: &str, outcomes: &Outcomes) -> Result<Vec<Value>, String> {
    let text = text.to_lowercase();
    let words = text.split([' ', ',']).filter(|word| !["", "or", "and"].contains(word));
    let words: Vec<&str> = words.collect();
    let mut rest = &words[..];
    let mut event = Vec::new();
    loop {
        rest = match rest {
            [] if !event.is_empty() => return Ok(event),
            [] => {
                return Err("name some outcomes that can come up, such as 0 1 2, or 6 to 12".into());
            }
            [from, "to", to, rest @ ..] => {
                let range = value(from)?..=value(to)?;
                event.extend(outcomes.values.iter().filter(|outcome| range.contains(outcome)));
                rest
            }
            [word, rest @ ..] => {
                event.push(
                    value(word)
                        .map_err(|reason| format!("{reason}, and a range is like 6 to 12"))?,
                );
                rest
            }
        };
    }
}
