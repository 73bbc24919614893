use super::*;
use crate::tui::widgets::testing::{drawn, theme};

fn outcomes(counts: impl IntoIterator<Item = u64>) -> Vec<Outcome> {
    let outcome = |(value, count): (i16, u64)| Outcome {
        value,
        label: value.to_string(),
        count: count as f64,
        final_count: count as f64,
        ..Outcome::default()
    };
    (1..).zip(counts).map(outcome).collect()
}

fn chart(outcomes: &[Outcome], width: u16, height: u16) -> Vec<String> {
    drawn(&BarChart::new(outcomes, "face", Side::First, &theme()), width, height)
}

#[test]
fn bars_stand_on_the_axis_and_end_at_their_ticks() {
    // Lines run through the middle of their cells, which is where these half blocks end.
    let expected = [
        "times",
        "    │  6",
        "   6┤ ▄▄▄",
        "    │ ███  3",
        "   3┤ ███ ▄▄▄",
        "    │ ███ ███",
        "   0┼─▀▀▀─▀▀▀────",
        "face   1   2   3",
    ];
    assert_eq!(chart(&outcomes([6, 3, 0]), 17, 8), expected);
}

#[test]
fn an_outcome_that_came_up_at_all_has_a_bar() {
    assert_eq!(chart(&outcomes([1_000_000_000, 1, 0]), 17, 8)[6], "   0┼─▀▀▀─▀▀▀────");
}

#[test]
fn outcomes_that_outnumber_the_columns_share_bars_and_say_so() {
    let many = outcomes([1; 191]);
    let text = chart(&many, 50, 10).join("\n");
    assert!(text.contains("5 to a bar") && text.contains(" 100 "), "{text}");
    let theme = theme();
    let columns = BarChart::new(&many, "", Side::First, &theme).columns(Rect::new(0, 0, 50, 10));
    assert!(columns.flat_map(|(_, places)| places).eq(0..191));
}

#[test]
fn a_tick_is_never_cut_short_and_the_tallest_bar_always_fits() {
    for tallest in (0..40).map(|power| 2_f64.powi(power)) {
        for rows in 2..60 {
            let axes = Axes::new(Rect::new(0, 0, 30, rows), tallest, 0);
            assert!(axes.pixels(tallest) <= f64::from(axes.top()), "{tallest} in {rows}");
        }
    }
    let ticks = [0, 9000, 12_000, 450_000, 1_500_000, 20_000_000_000];
    assert_eq!(ticks.map(compact), ["0", "9000", "12K", "450K", "1.5M", "20B"]);
}

#[test]
fn any_size_can_be_drawn() {
    for count in [1, 2, 21, 200] {
        let mut outcomes = outcomes(0..count);
        outcomes.iter_mut().for_each(|outcome| outcome.chance = Some(1.0 / count as f64));
        for (width, height) in (0..40).flat_map(|width| (0..9).map(move |height| (width, height))) {
            assert_eq!(chart(&outcomes, width, height).len(), usize::from(height));
        }
    }
}
