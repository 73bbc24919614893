//! What is written under the bars: their outcomes, which of them are picked, and the predictions.

use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};

use super::{Bar, Outcome, Predictions};
use crate::{
    rules::Side,
    tui::{
        Theme, columns, line,
        widgets::axes::{centred_on, round_numbers, write_name},
    },
};

fn widest_label(bars: &[Bar<'_>]) -> u16 {
    let outcomes = bars.iter().flat_map(|bar| bar.outcomes);
    outcomes.map(|outcome| columns(&outcome.label)).max().unwrap_or(0)
}

/// Whether the values skip some numbers, so that a bar cannot be told from its neighbours' labels.
fn has_gaps(bars: &[Bar<'_>]) -> bool {
    let values = || bars.iter().flat_map(|bar| bar.outcomes).map(|outcome| outcome.value);
    values().zip(values().skip(1)).any(|(value, next)| next != value + 1)
}

/// Labels take turns in two rows if every bar needs one, and one row is too crowded.
pub(super) fn rows(bars: &[Bar<'_>]) -> u16 {
    let is_crowded = bars.first().is_some_and(|bar| widest_label(bars) >= bar.slot.pitch);
    if is_crowded && has_gaps(bars) { 2 } else { 1 }
}

/// The outcome that names each bar. Where there is not room for all, only round numbers do.
fn labelled<'a>(bars: &[Bar<'a>], rows: u16) -> Vec<Option<&'a Outcome>> {
    let Some(first) = bars.first() else { return Vec::new() };
    let shared = first.outcomes.len() as u64;
    let needed = u64::from(widest_label(bars) + 1);
    let has_room = |every: &u64| every * u64::from(first.slot.pitch) >= needed * shared;
    let every = if rows > 1 { 1 } else { round_numbers().find(has_room).unwrap_or(1) };
    let is_round = |outcome: &&Outcome| u64::from(outcome.value.unsigned_abs()) % every == 0;
    let mut labelled: Vec<_> = bars.iter().map(|bar| bar.outcomes.iter().find(is_round)).collect();
    // The last label may say that its bar gathers a tail.
    if let (Some(label), Some(bar)) = (labelled.last_mut(), bars.last()) {
        *label = bar.outcomes.last();
    }
    labelled
}

/// A band of colour runs under the picked bars. A label has it all or not at all.
pub(super) fn write(bars: &[Bar<'_>], area: Rect, side: Side, theme: &Theme, buffer: &mut Buffer) {
    let picked = theme.side(side).bold().reversed();
    for bar in bars.iter().filter(|bar| bar.is_picked()) {
        let slot = if bar.slot.pitch > 2 { bar.slot.bar } else { bar.slot.whole };
        buffer.set_style(Rect { y: area.y, height: area.height, ..slot }, picked);
    }
    // The first column keeps the labels apart from the axis's name.
    let first_row = Rect { x: area.x + 1, width: area.width - 1, height: 1, ..area };
    // Going from the right, a label is left out if it would run into the one before.
    let mut free_until = [u16::MAX; 2];
    for (nth, outcome) in labelled(bars, area.height).into_iter().enumerate().rev() {
        let Some(Outcome { label, .. }) = outcome else { continue };
        let bar = &bars[nth];
        let row = nth % usize::from(area.height);
        let place = centred_on(bar.slot.bar, Rect { y: area.y + row as u16, ..first_row }, label);
        if place.right() < free_until[row] {
            let style =
                if bar.is_picked() { picked } else { theme.text().not_reversed().not_bold() };
            line(label, style).render(place, buffer);
            free_until[row] = place.x;
        }
    }
}

pub(super) fn write_predictions(
    bars: &[Bar<'_>],
    shown_as: Predictions,
    row: Rect,
    theme: &Theme,
    buffer: &mut Buffer,
) {
    if shown_as == Predictions::NoRow {
        return;
    }
    let mut has_any = false;
    for bar in bars {
        let count: u64 = bar.outcomes.iter().map(|outcome| outcome.predictions).sum();
        let text = match (shown_as, count.to_string()) {
            _ if count == 0 => continue,
            (Predictions::Star, _) => "★".to_owned(),
            (_, number) if columns(&number) > bar.slot.pitch => "+".to_owned(),
            (_, number) => number,
        };
        let place = centred_on(bar.slot.bar, row, &text);
        line(text, theme.accent()).render(place, buffer);
        has_any = true;
    }
    if has_any {
        let name = if shown_as == Predictions::Star { "you" } else { "votes" };
        write_name(name, row, theme, buffer);
    }
}
