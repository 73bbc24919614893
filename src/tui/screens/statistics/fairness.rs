//! The faces that really came up, against what a fair coin or die would give.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    widgets::Widget,
};

use super::face_chart::FaceChart;
use crate::{
    play::{
        fairness::{self, Counts, Instrument},
        narrate,
    },
    rules::Side,
    tui::{Theme, line, text},
};

/// The draws of people, or of the computer.
struct Group<'a> {
    title: &'static str,
    faces: &'a [u64],
    side: Side,
}

/// Draws a panel for each group that has drawn anything, side by side.
pub(crate) fn page(buffer: &mut Buffer, theme: &Theme, area: Rect, counts: &Counts) {
    let instrument = counts.instrument;
    let [people, computer] = match instrument {
        Instrument::Coin => ["Between two people", "Computer as tails"],
        Instrument::Die(_) => ["People", "The computer"],
    };
    let mut groups = vec![
        Group { title: people, faces: &counts.people, side: Side::First },
        Group { title: computer, faces: &counts.computer, side: Side::Second },
    ];
    groups.retain(|group| group.faces.iter().any(|&count| count > 0));
    let panels = area.layout_vec(&Layout::horizontal(vec![Fill(1); groups.len()]));

    // Every panel leaves room for the longest verdict, so that the charts line up.
    let text_width = panels.iter().map(|panel| panel.width).min().unwrap_or(0).saturating_sub(4);
    let style = theme.accent();
    let verdicts: Vec<_> = groups
        .iter()
        .map(|group| text::wrapped(&fairness::verdict(instrument, group.faces), text_width, style))
        .collect();
    let verdict_rows = verdicts.iter().map(text::rows).max().unwrap_or(0);

    for ((group, verdict), panel) in groups.iter().zip(verdicts).zip(panels) {
        let block = theme.panel(group.title);
        let inside = block.inner(panel);
        let gap = if inside.height >= 20 { 1 } else { 0 };
        let layout = Layout::vertical([Length(2), Fill(1), Length(verdict_rows)]).spacing(gap);
        let [caption, chart, verdict_area] = inside.layout(&layout);
        let [total, legend] = caption.layout(&Layout::vertical([1, 1]));
        let draws = count_draws(instrument, group.faces.iter().sum());

        block.render(panel, buffer);
        line(format!("{draws}, by face"), theme.text()).render(total, buffer);
        line("┄┄ expected if fair", theme.dim()).render(legend, buffer);
        FaceChart { instrument, faces: group.faces, side: group.side, theme }.render(chart, buffer);
        verdict.render(verdict_area, buffer);
    }
}

/// A number of draws in words, such as "12 flips".
pub(super) fn count_draws(instrument: Instrument, draws: u64) -> String {
    match instrument {
        Instrument::Coin => narrate::count(draws, "flip"),
        Instrument::Die(_) => narrate::count(draws, "roll"),
    }
}
