//! The words that say what the figures and the marks on an answered board mean.

use ratatui::text::{Span, Text};

use super::tile::hollow_mark;
use crate::{
    play::{GameKind, games::chain::coach::Route},
    tui::{Theme, columns, line},
};

/// Adds the legend to the coach's words. After two lines of those it shares the last if it can,
/// because a third would make the board smaller.
pub(crate) fn with_legend(
    mut words: Text<'static>,
    route: Option<&Route>,
    width: u16,
    theme: &Theme,
) -> Text<'static> {
    let unit = GameKind::Chain.unit_of_cost();
    let short = format!("Figures: {unit} given away.");
    if let [_, .., last] = words.lines.as_mut_slice()
        && last.width() as u16 + 1 + columns(&short) <= width
    {
        last.push_span(Span::styled(format!(" {short}"), theme.dim()));
        return words;
    }
    let marks = match route.filter(|route| !route.alternatives.is_empty()) {
        Some(route) => format!(" {} marks the ways.", hollow_mark(route.side)),
        None => String::new(),
    };
    let long = format!("A figure is the {unit} that a spot gives away.{marks}");
    let legend = if columns(&long) <= width { long } else { short + &marks };
    words.push_line(line(legend, theme.dim()));
    words
}
