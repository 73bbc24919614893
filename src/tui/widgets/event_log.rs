//! The event log. It keeps events, not text, and words only the few that are in view, so a frame
//! costs the same however long the game has been.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    text::{Line, Span, Text},
    widgets::Widget,
};

use crate::{
    play::{
        GameKind, Names,
        narrate::{Sentence, Tone},
    },
    rules::{BySide, Event},
    tui::{Theme, fit_sides, theme::mark, wrap_by_clause},
};

pub(crate) struct EventLog<'a> {
    pub(crate) lines: LogLines<'a>,
    pub(crate) theme: &'a Theme,
}

/// The events of a log, and how they are put into lines.
#[derive(Clone, Copy)]
pub(crate) struct LogLines<'a> {
    pub(crate) game: GameKind,
    pub(crate) events: &'a [Event],
    pub(crate) names: Names<'a>,
    /// One past the last event in view.
    pub(crate) end: usize,
}

impl<'a> LogLines<'a> {
    /// The `end` that scrolls by about this many lines, up if negative.
    pub(crate) fn scrolled(self, lines: i32, size: Size) -> usize {
        let total = self.events.len();
        let distance = lines.unsigned_abs() as usize;
        let end = if lines < 0 {
            self.end.saturating_sub(self.count_fitting((0..self.end).rev(), distance, size.width))
        } else {
            self.end + self.count_fitting(self.end..total, distance, size.width)
        };
        let first_page = self.count_fitting(0..total, size.height.into(), size.width);
        end.max(first_page).min(total)
    }

    /// How many of these events fit in `rows`, but at least one, so that scrolling makes progress.
    fn count_fitting(self, indices: impl Iterator<Item = usize>, rows: usize, width: u16) -> usize {
        let mut used = 0;
        let fits = |&index: &usize| {
            used += self.entry(index, width).map_or(0, |(_, lines)| lines.len());
            used <= rows
        };
        indices.take_while(fits).count().max(1)
    }

    /// An event's sentence, and the lines that it wraps into.
    /// A coin has a line of its own only until its roll lands.
    fn entry(self, index: usize, width: u16) -> Option<(Sentence, Vec<String>)> {
        let event = *self.events.get(index)?;
        let has_rolled = !matches!(self.events.get(index + 1), None | Some(Event::GaveUp { .. }));
        if matches!(event, Event::Flipped { .. }) && has_rolled {
            return None;
        }
        let short = fit_sides(self.names, (width / 2).max(10));
        let sentence = self.game.sentence(event, BySide([&short[0], &short[1]]));
        let lines = wrap_by_clause(&sentence.text, width.saturating_sub(2));
        Some((sentence, lines))
    }
}

impl Widget for EventLog<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { lines: log, theme } = self;
        // The lines are gathered newest first, until the area is full.
        let mut lines: Vec<Line<'_>> = Vec::new();
        for (sentence, wrapped) in (0..log.end).rev().filter_map(|i| log.entry(i, area.width)) {
            if lines.len() + wrapped.len() > area.height.into() && !lines.is_empty() {
                break;
            }
            let style = match sentence.tone {
                Tone::Quiet => theme.dim(),
                Tone::Plain => theme.text(),
                Tone::Headline => {
                    sentence.side.map_or(theme.accent(), |side| theme.side(side).bold())
                }
            };
            for (row, text) in wrapped.into_iter().enumerate().rev() {
                let bullet = match sentence.side.filter(|_| row == 0) {
                    Some(side) => Span::styled(mark(side), theme.side(side)),
                    None => " ".into(),
                };
                lines.push(Line::from_iter([bullet, " ".into(), Span::styled(text, style)]));
            }
        }
        lines.reverse();
        Text::from(lines).render(area, buffer);
    }
}
