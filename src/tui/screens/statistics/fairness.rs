//! The faces that really came up, against what a fair coin or die would give.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Span},
    widgets::Widget,
};

use crate::{
    play::{
        fairness::{self, Counts, Instrument},
        narrate,
    },
    rules::Side,
    tui::{
        Theme, line, text,
        widgets::{BarChart, Outcome},
    },
};

/// The draws of people, or of the computer. A coin belongs to neither, so its flips are one group.
struct Group {
    title: &'static str,
    faces: Vec<u64>,
    side: Side,
}

/// Draws a panel for each group that has drawn anything, side by side.
pub(crate) fn page(buffer: &mut Buffer, theme: &Theme, area: Rect, counts: &Counts) {
    let instrument = counts.instrument;
    let mut groups = match instrument {
        Instrument::Coin => {
            let both = counts.people.iter().zip(&counts.computer).map(|(one, other)| one + other);
            vec![Group { title: "Every game's coin", faces: both.collect(), side: Side::First }]
        }
        Instrument::Die(_) => vec![
            Group { title: "People", faces: counts.people.clone(), side: Side::First },
            Group { title: "The computer", faces: counts.computer.clone(), side: Side::Second },
        ],
    };
    groups.retain(|group| group.faces.iter().any(|&count| count > 0));
    let panels = area.layout_vec(&Layout::horizontal(vec![Fill(1); groups.len()]));

    // Every panel leaves room for the longest verdict, so that the charts line up.
    let text_width = panels.iter().map(|panel| panel.width).min().unwrap_or(0).saturating_sub(4);
    let style = theme.accent();
    let verdicts: Vec<_> = groups
        .iter()
        .map(|group| text::wrapped(&fairness::verdict(instrument, &group.faces), text_width, style))
        .collect();
    let verdict_rows = verdicts.iter().map(text::rows).max().unwrap_or(0);

    for ((group, verdict), panel) in groups.iter().zip(verdicts).zip(panels) {
        let block = theme.panel(group.title);
        let inside = block.inner(panel);
        let gap = if inside.height >= 20 { 1 } else { 0 };
        let layout = Layout::vertical([Length(1), Fill(1), Length(verdict_rows)]).spacing(gap);
        let [key, chart_area, verdict_area] = inside.layout(&layout);
        let outcomes = outcomes(instrument, &group.faces);
        let chart = BarChart {
            caption: line(count_draws(instrument, group.faces.iter().sum()), theme.text()),
            ..BarChart::new(&outcomes, "face", group.side, theme)
        };

        block.render(panel, buffer);
        Line::from_iter([
            Span::styled("━", theme.text()),
            Span::styled(" expected if fair", theme.dim()),
        ])
        .right_aligned()
        .render(key, buffer);
        chart.render(chart_area, buffer);
        verdict.render(verdict_area, buffer);
    }
}

fn outcomes(instrument: Instrument, faces: &[u64]) -> Vec<Outcome> {
    let outcome = |(face, &count): (u8, &u64)| Outcome {
        value: face.into(),
        label: match (instrument, Side::numbered(face)) {
            (Instrument::Coin, Some(side)) => narrate::coin(side).to_owned(),
            _ => face.to_string(),
        },
        count: count as f64,
        final_count: count as f64,
        chance: Some(1.0 / faces.len() as f64),
        ..Outcome::default()
    };
    (1..=u8::MAX).zip(faces).map(outcome).collect()
}

/// A number of draws in words, such as "12 flips".
pub(super) fn count_draws(instrument: Instrument, draws: u64) -> String {
    match instrument {
        Instrument::Coin => narrate::count(draws, "flip"),
        Instrument::Die(_) => narrate::count(draws, "roll"),
    }
}
