//! Shortening people's names, so that those on one screen can still be told apart.

use std::{borrow::Cow, collections::BTreeSet};

use unicode_segmentation::UnicodeSegmentation;

use super::{clip, columns, fit};
use crate::{play::Names, rules::Side};

/// How much of its start a name keeps before its other words get more than they need.
const OPENING: usize = 5;
/// In this many columns or fewer, two ellipses would leave too little of a name.
const FEW_COLUMNS: u16 = 6;

/// A name cut to a number of columns. It keeps the letters that tell it from the `others`, so
/// Christopher Smith becomes `Chris…Smith` beside Christopher Jones.
pub(crate) fn fit_name<'a, 'b>(
    name: &'a str,
    width: u16,
    others: impl IntoIterator<Item = &'b str>,
) -> Cow<'a, str> {
    if columns(name) <= width {
        return name.into();
    }
    let letters: Vec<&str> = name.graphemes(true).collect();
    let first_difference = |other: &str| {
        let shared = letters.iter().zip(other.graphemes(true)).take_while(|(a, b)| *a == b);
        shared.count().min(letters.len() - 1)
    };
    let is_rival = |other: &&str| other.bytes().next() == name.bytes().next() && *other != name;
    let differences: BTreeSet<usize> =
        others.into_iter().filter(is_rival).map(first_difference).collect();
    let opening_letters = clip(name, width.saturating_sub(1)).graphemes(true).count();
    let Some(&last) = differences.last().filter(|&&last| last >= opening_letters) else {
        return fit(name, width);
    };

    let word_start = |place: usize| {
        letters[..place].iter().rposition(|&letter| letter == " ").map_or(0, |space| space + 1)
    };
    let differences = differences.iter().rev().copied();
    // The places of the letters, the most needed first.
    let wanted = [last, 0]
        .into_iter()
        .chain(differences.clone())
        .chain(differences.flat_map(|place| word_start(place)..place))
        .chain(0..OPENING.min(letters.len()))
        .chain((last..letters.len()).take_while(|&place| letters[place] != " "))
        .chain(0..letters.len());
    let mut is_kept = vec![false; letters.len()];
    for place in wanted {
        let was_kept = std::mem::replace(&mut is_kept[place], true);
        is_kept[place] = was_kept || columns(&spell(&letters, &is_kept)) <= width;
    }
    clip(&spell(&letters, &is_kept), width).to_owned().into()
}

/// The letters that are kept, with an ellipsis for each run of the others.
fn spell(letters: &[&str], is_kept: &[bool]) -> String {
    let mut text = String::new();
    for (place, letter) in letters.iter().enumerate() {
        if is_kept[place] {
            text += letter;
        } else if place == 0 || is_kept[place - 1] {
            text += "…";
        }
    }
    text
}

/// One side's name, cut so that it differs from the other's.
pub(crate) fn fit_side(names: Names<'_>, side: Side, width: u16) -> Cow<'_, str> {
    fit_name(names[side], width, names.0)
}

/// Both sides' names, each cut to `width`.
pub(crate) fn fit_sides(names: Names<'_>, width: u16) -> [Cow<'_, str>; 2] {
    Side::BOTH.map(|side| fit_side(names, side, width))
}

/// A name for a small space: whole, or its first word, or its first letters. Cut well short, a name
/// reads as an abbreviation and not as a mistake. Where that could be one of the `others` too, it
/// is cut as [`fit_name`] does, or in a few columns gives way to a word that is all its own.
pub(crate) fn short_name<'a, 'b>(
    name: &'a str,
    width: u16,
    others: impl IntoIterator<Item = &'b str> + Clone,
) -> Cow<'a, str> {
    let short = abbreviate(name, width);
    let is_alike = |other: &str| other != name && abbreviate(other, width) == short;
    if !others.clone().into_iter().any(is_alike) {
        return short.into();
    }
    let is_own = |short: &&str| {
        let rivals = others.clone().into_iter().filter(|&other| other != name);
        rivals.flat_map(|other| other.split(' ')).all(|word| abbreviate(word, width) != *short)
    };
    let own_word = name.split(' ').map(|word| abbreviate(word, width)).find(is_own);
    match own_word.filter(|_| width <= FEW_COLUMNS) {
        Some(word) => word.into(),
        None => fit_name(name, width, others),
    }
}

fn abbreviate(name: &str, width: u16) -> &str {
    let first_word = name.split(' ').next().unwrap_or(name);
    let fitting = [name, first_word].into_iter().find(|form| columns(form) <= width);
    fitting.unwrap_or_else(|| clip(first_word, width.min(4)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASS: [&str; 10] = [
        "Christopher Alexander Smith",
        "Christopher Alexander Jones",
        "Christopher Benjamin Smith",
        "Christopher Lee",
        "Christopher Leeson",
        "Christine Lee",
        "MARIA VALENTINA DOS SANTOS ALBUQUERQUE LINS",
        "MARIA VALENTINA DOS SANTOS ALBUQUERQUE LIMA",
        "山田太郎左衛門一",
        "山田太郎左衛門二",
    ];

    #[test]
    fn a_name_keeps_what_tells_it_from_the_others() {
        let two = ["Christopher Smith", "Christopher Jones"];
        assert_eq!(fit_name(two[0], 11, two), "Chris…Smith");
        assert_eq!(fit_name(two[0], 15, two), "Christopher Sm…");
        assert_eq!(fit_name(two[0], 11, ["Ann"]), "Christophe…");
        assert_eq!(short_name(two[0], 11, ["Ann"]), "Christopher");
        assert_eq!(short_name(two[1], 11, two), "Chris…Jones");
        assert_eq!(two.map(|name| short_name(name, 3, two)), ["Smi", "Jon"]);
    }

    #[test]
    fn a_whole_class_differs_in_ten_columns_or_more() {
        for width in 0..50 {
            let shown = BTreeSet::from(CLASS.map(|name| fit_name(name, width, CLASS)));
            assert!(shown.iter().all(|name| columns(name) <= width), "{shown:?}");
            assert!(width < 10 || shown.len() == CLASS.len(), "{width}: {shown:?}");
        }
    }
}
