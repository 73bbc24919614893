//! The story page: the odds over the game, and its turning points.

use ratatui::{
    layout::{HorizontalAlignment, Margin, Rect},
    text::Span,
};

use crate::{
    play::{Session, Story},
    rules::BySide,
    tui::{
        painter::{Painter, take_bottom, take_left},
        text::fit,
        widgets::OddsChart,
    },
};

pub(crate) fn page(
    painter: &mut Painter<'_>,
    mut area: Rect,
    story: &Story,
    session: &Session,
    seed: Option<u64>,
) {
    let theme = painter.theme;
    let short = session.setup().names().0.map(|name| fit(name, (area.width - 44) / 2));
    let names = BySide([&*short[0], &*short[1]]);
    let facts = [
        ("Biggest swing", story.biggest_swing(names)),
        ("Lowest point", story.comeback(names)),
        ("Seed", seed.map(|seed| seed.to_string())),
    ];
    let mut rows = take_bottom(&mut area, 4).inner(Margin::new(2, 0));
    let labels = take_left(&mut rows, 15);
    for (label, fact) in facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))) {
        painter.draw(
            Rect { y: rows.y, height: 1, ..labels }.intersection(labels),
            Span::styled(label, theme.dim()),
        );
        rows = painter.prose(rows, &fact, theme.text(), HorizontalAlignment::Left);
    }

    let inside = painter.panel(area, OddsChart::legend(names, area.width - 4, theme));
    let pointer = story.swing.as_ref().map(|swing| (swing.step + 1, "biggest swing"));

    painter.draw(inside, OddsChart { shares: &story.odds, pointer, theme });
}
