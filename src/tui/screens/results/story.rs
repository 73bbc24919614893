//! The story page: the odds over the game, and its turning points.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    widgets::{Row, Table, Widget},
};

use crate::{
    play::{Session, Story},
    rules::BySide,
    tui::{Theme, fit_sides, line, text, widgets::OddsChart},
};

const LABEL_WIDTH: u16 = 16;

pub(crate) fn page(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    story: &Story,
    session: &Session,
    seed: Option<u64>,
) {
    let has_balance = story.has_balance();
    let fact_rows = if has_balance { 5 } else { 4 };
    let [chart_area, facts_area] = area.layout(&Layout::vertical([Fill(1), Length(fact_rows)]));
    let short = fit_sides(session.setup().names(), (area.width - 44) / 2);
    let names = BySide([&*short[0], &*short[1]]);

    let block = theme.panel(OddsChart::legend(names, area.width - 4, theme));
    let inside = block.inner(chart_area);
    let pointer = story.swing.as_ref().map(|swing| (swing.step + 1, "biggest swing"));
    block.render(chart_area, buffer);
    OddsChart { shares: &story.odds, pointer, theme }.render(inside, buffer);

    let facts = [
        ("Biggest swing", story.biggest_swing(names)),
        ("Lowest point", story.comeback(names)),
        ("Luck and skill", has_balance.then(|| story.balance(names))),
        ("Seed", seed.map(|seed| seed.to_string())),
    ];
    let facts_area = facts_area.inner(Margin::new(2, 0));
    let fact_width = facts_area.width.saturating_sub(LABEL_WIDTH);
    let rows = facts.into_iter().filter_map(|(label, fact)| {
        let fact = text::wrapped(&fact?, fact_width, theme.text());
        let height = text::rows(&fact);
        Some(Row::new([line(label, theme.dim()).into(), fact]).height(height))
    });
    Table::new(rows, [LABEL_WIDTH, fact_width]).column_spacing(0).render(facts_area, buffer);
}
