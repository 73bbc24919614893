//! The faces that really came up, against what a fair coin or die would give.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Span},
};

use crate::{
    play::{
        fairness::{self, Counts, Instrument},
        narrate,
    },
    rules::Side,
    tui::{
        painter::Painter,
        text::{self, line},
        theme::Theme,
    },
};

pub(crate) fn page(painter: &mut Painter<'_>, area: Rect, counts: &Counts) {
    let (titles, noun) = match counts.instrument {
        Instrument::Coin => (["Between two people", "Against the computer (tails)"], "flip"),
        Instrument::Die(_) => (["People", "The computer"], "roll"),
    };
    let halves: [Rect; 2] = area.layout(&Layout::vertical([Length(area.height / 2), Fill(1)]));
    let groups = [&counts.people, &counts.computer];
    for (index, side) in Side::BOTH.into_iter().enumerate() {
        let faces = groups[index];
        let total = narrate::count(faces.iter().sum::<u64>(), noun);
        let title = format!("{} · {total}", titles[index]);
        draw_group(painter, halves[index], &title, counts.instrument, faces, side);
    }
}

/// Draws the faces of one group of players, and the verdict on them.
fn draw_group(
    painter: &mut Painter<'_>,
    area: Rect,
    title: &str,
    instrument: Instrument,
    faces: &[u64],
    side: Side,
) {
    let theme = painter.theme;
    let block = theme.panel(title);
    let inside = block.inner(area);
    let verdict =
        text::wrapped(&fairness::verdict(instrument, faces), inside.width, theme.accent());
    let [bars_area, verdict_area] =
        inside.layout(&Layout::vertical([Fill(1), Length(text::rows(&verdict))]));
    let bottom_border = Rect { y: inside.bottom(), height: 1, ..inside };
    let legend = line(format!(" {} expected ", expected_mark(theme)), theme.dim());

    painter.draw(area, block);
    painter.draw(bottom_border, legend.right_aligned());
    painter.draw(verdict_area, verdict);
    draw_bars(painter, bars_area, instrument, faces, side);
}

/// In ASCII the heavy line would become the bars' own symbol.
const fn expected_mark(theme: &Theme) -> &'static str {
    if theme.ascii { "|" } else { "┃" }
}

/// A bar for each face, or for each range of faces where there are too many for the rows.
fn draw_bars(
    painter: &mut Painter<'_>,
    area: Rect,
    instrument: Instrument,
    faces: &[u64],
    side: Side,
) {
    let theme = painter.theme;
    let faces_per_bar = faces.len().div_ceil(area.height.max(1).into());
    let expected_per_face = faces.iter().sum::<u64>() as f64 / faces.len() as f64;
    let sums: Vec<u64> = faces.chunks(faces_per_bar).map(|chunk| chunk.iter().sum()).collect();
    // The scale always reaches past the expected mark.
    let shortest_scale = (1.25 * expected_per_face * faces_per_bar as f64).max(1.0);
    let longest = sums.iter().map(|&sum| sum as f64).fold(shortest_scale, f64::max);

    let label_width = if faces_per_bar > 1 { 8 } else { 6 };
    let digits = format!("{longest:.0}").len() as u16;
    let row_layout = Layout::horizontal([Length(label_width), Fill(1), Length(2 * digits + 6)]);
    let pitch = (area.height / sums.len() as u16).clamp(1, 2);
    let spare_rows = area.height.saturating_sub(pitch * sums.len() as u16);
    let rows = area.rows().skip(spare_rows.div_ceil(2).into()).step_by(pitch.into());

    for (index, (chunk, row)) in faces.chunks(faces_per_bar).zip(rows).enumerate() {
        let [label_area, bar_area, figures_area] = row.layout(&row_layout);
        let label = bar_label(instrument, index * faces_per_bar + 1, chunk.len());
        painter.draw(label_area, Line::raw(format!("{label} ")).right_aligned());

        let sum = sums[index];
        let expected = expected_per_face * chunk.len() as f64;
        let figures =
            [Span::raw(sum.to_string()), Span::styled(format!(" v {expected:.1}"), theme.dim())];
        painter.draw(figures_area, Line::from_iter(figures).right_aligned());

        let cells = |count: f64| (count / longest * f64::from(bar_area.width)).round() as u16;
        painter
            .draw(bar_area, Span::styled("■".repeat(cells(sum as f64).into()), theme.side(side)));
        if expected > 0.0 {
            let x = bar_area.x + cells(expected).saturating_sub(1);
            let mark = Span::styled(expected_mark(theme), theme.text().bold());
            painter.draw(Rect { x, width: 1, ..bar_area }, mark);
        }
    }
}

/// Names the `count` faces that start at `first`.
fn bar_label(instrument: Instrument, first: usize, count: usize) -> String {
    match (instrument, Side::numbered(first as u8)) {
        (Instrument::Coin, Some(side)) => narrate::coin(side).to_owned(),
        _ if count == 1 => first.to_string(),
        _ => format!("{first}-{}", first + count - 1),
    }
}
