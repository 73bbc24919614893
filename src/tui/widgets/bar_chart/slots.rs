//! Sharing a chart's columns among its bars.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::tui::widgets::axes::{GUTTER, round_numbers};

/// A few bars are no wider than this, so that they still look like bars.
const WIDEST_PITCH: u16 = 16;

pub(super) struct Slot {
    /// The places of the outcomes that share the bar.
    pub(super) places: Range<usize>,
    /// The bar's columns, with the gap beside it.
    pub(super) whole: Rect,
    pub(super) bar: Rect,
    /// The width of the chart's narrowest slot.
    pub(super) pitch: u16,
}

/// How many outcomes share each bar in a chart of this width.
pub(crate) fn outcomes_to_a_bar(outcomes: usize, width: u16) -> usize {
    let room = usize::from(width.saturating_sub(GUTTER).max(1));
    let mut sizes = round_numbers().map(|size| size as usize);
    sizes.find(|&size| outcomes.div_ceil(size) <= room).unwrap_or(outcomes)
}

/// Bars with no room for gaps between them stretch to fill the chart.
pub(super) fn lay_out(outcomes: usize, area: Rect) -> Vec<Slot> {
    let room = area.width.saturating_sub(GUTTER);
    if outcomes == 0 || room < 2 {
        return Vec::new();
    }
    let shared = outcomes_to_a_bar(outcomes, area.width);
    let bars = outcomes.div_ceil(shared) as u16;
    let pitch = (room / bars).min(WIDEST_PITCH);
    let used = if pitch == 1 { room } else { pitch * bars };
    let gap = if pitch == 1 { 0 } else { (pitch / 4).max(1) };
    let left = area.x + GUTTER + (room - used) / 2;
    let edge = |nth: u16| left + (u32::from(nth) * u32::from(used) / u32::from(bars)) as u16;
    let slot = |nth: u16| {
        let first = usize::from(nth) * shared;
        let whole = Rect { x: edge(nth), width: edge(nth + 1) - edge(nth), ..area };
        let bar = Rect { x: whole.x + gap.div_ceil(2), width: whole.width - gap, ..area };
        Slot { places: first..outcomes.min(first + shared), whole, bar, pitch }
    };
    (0..bars).map(slot).collect()
}
