//! The faces that really came up, against what a fair coin or die would give.

use ratatui::{
    layout::{HorizontalAlignment, Rect},
    text::{Line, Span},
};

use crate::{
    play::{
        fairness::{self, Counts, Instrument},
        narrate,
    },
    rules::Side,
    tui::{
        painter::{Painter, take_bottom, take_left, take_right, take_top},
        text::{line, wrap},
        theme::Theme,
    },
};

pub(crate) fn page(painter: &mut Painter<'_>, mut area: Rect, counts: &Counts) {
    let (titles, noun) = match counts.instrument {
        Instrument::Coin => (["Between two people", "Against the computer (tails)"], "flip"),
        Instrument::Die(_) => (["People", "The computer"], "roll"),
    };
    let half = area.height / 2;
    let halves = [take_top(&mut area, half), area];
    let groups = [&counts.people, &counts.computer];
    for (((area, title), faces), side) in halves.into_iter().zip(titles).zip(groups).zip(Side::BOTH)
    {
        let total = narrate::count(faces.iter().sum::<u64>(), noun);
        let mut inside = painter.panel(area, format!("{title} · {total}"));
        let legend =
            line(format!(" {} expected ", expected_mark(painter.theme)), painter.theme.dim())
                .right_aligned();
        painter.draw(Rect { y: inside.bottom(), height: 1, ..inside }, legend);
        let verdict = fairness::verdict(counts.instrument, faces);
        let place = take_bottom(&mut inside, wrap(&verdict, area.width - 4).len() as u16);
        painter.prose(place, &verdict, painter.theme.accent(), HorizontalAlignment::Left);
        bars(painter, inside, counts.instrument, faces, side);
    }
}

/// In ASCII the heavy line would become the bars' own symbol.
const fn expected_mark(theme: &Theme) -> &'static str {
    if theme.ascii { "|" } else { "┃" }
}

/// A bar for each face, or for each range of faces where there are too many for the rows.
fn bars(
    painter: &mut Painter<'_>,
    mut area: Rect,
    instrument: Instrument,
    faces: &[u64],
    side: Side,
) {
    let theme = painter.theme;
    let group = faces.len().div_ceil(area.height.max(1).into());
    let per_face = faces.iter().sum::<u64>() as f64 / faces.len() as f64;
    let sums: Vec<(u64, usize)> =
        faces.chunks(group).map(|chunk| (chunk.iter().sum(), chunk.len())).collect();
    let longest = sums
        .iter()
        .map(|&(sum, _)| sum as f64)
        .fold(1.25 * per_face * group as f64, f64::max)
        .max(1.0);
    let pitch = (area.height / sums.len() as u16).clamp(1, 2);
    let spare = area.height.saturating_sub(pitch * sums.len() as u16);
    take_top(&mut area, spare.div_ceil(2));
    for (index, (sum, len)) in sums.into_iter().enumerate() {
        let first = index * group + 1;
        let label = match (instrument, Side::numbered(first as u8)) {
            (Instrument::Coin, Some(side)) => narrate::coin(side).to_owned(),
            _ if len == 1 => first.to_string(),
            _ => format!("{first}-{}", first + len - 1),
        };
        let row = take_top(&mut area, pitch);
        let mut row = Rect { height: row.height.min(1), ..row };
        let label_width = if group > 1 { 8 } else { 6 };
        painter
            .draw(take_left(&mut row, label_width), Line::raw(format!("{label} ")).right_aligned());
        let expected = per_face * len as f64;
        let figures =
            [Span::raw(sum.to_string()), Span::styled(format!(" v {expected:.1}"), theme.dim())];
        let digits = format!("{longest:.0}").len() as u16;
        painter
            .draw(take_right(&mut row, 2 * digits + 6), Line::from_iter(figures).right_aligned());

        let cells = |count: f64| (count / longest * f64::from(row.width)).round() as u16;
        painter.draw(row, Span::styled("■".repeat(cells(sum as f64).into()), theme.side(side)));
        if expected > 0.0 {
            let mark = Rect { x: row.x + cells(expected).saturating_sub(1), width: 1, ..row };
            painter.draw(mark, Span::styled(expected_mark(theme), theme.text().bold()));
        }
    }
}
