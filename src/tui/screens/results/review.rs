//! The review page: what each decision cost, and the result split into luck and skill.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    play::{Decision, Names, Story, narrate},
    rules::Side,
    tui::{
        list::Cursor,
        painter::{Painter, Target, fit, take_left, take_right, take_top},
        widgets::chrome,
    },
};

pub(crate) fn page(
    painter: &mut Painter<'_>,
    mut area: Rect,
    story: &Story,
    names: Names<'_>,
    cursor: Cursor,
) {
    let theme = painter.theme;
    let mut inside = painter.panel(take_top(&mut area, 4), "Luck and skill");
    let name = |side| theme.marked(side, fit(names[side], (area.width - 40) / 2));
    let account = Line::from_iter([name(Side::First), ": ".into(), story.account().into()]);
    painter.draw(take_top(&mut inside, 1), account);
    let given = story.given_away();
    let shares =
        Side::BOTH.map(|side| [name(side), format!(" {:.1}%  ", 100.0 * given[side]).into()]);
    let label = Span::styled("Given away  ", theme.dim());
    painter.draw(
        inside,
        [label].into_iter().chain(shares.into_iter().flatten()).collect::<Line<'_>>(),
    );

    let total = story.decisions.len();
    let mut inside = painter.panel(area, format!("Decisions · {total}"));
    if total == 0 {
        return chrome::placeholder(painter, inside, "The dice gave nobody a decision to make.");
    }
    let headings = ["Round", "Player", "Position", "Choice", "Against best", ""];
    cells(painter, take_top(&mut inside, 1), headings.map(|text| Span::styled(text, theme.dim())));
    let worst = story.worst();
    for (index, row) in cursor.window(total, inside.height).zip(inside.rows()) {
        let decision @ Decision { step, round, side, choice, situation, cost } =
            &story.decisions[index];
        let rank = worst.iter().position(|worst| worst == step);
        let verdict = if *cost > 0.0 { theme.alarm() } else { theme.dim() };
        cells(
            painter,
            row,
            [
                round.to_string().into(),
                theme.marked(*side, names[*side]),
                situation.as_str().into(),
                narrate::choice(*choice).0.into(),
                Span::styled(decision.verdict(), verdict),
                Span::styled(
                    rank.map_or(String::new(), |rank| format!("worst {}", rank + 1)),
                    theme.alarm(),
                ),
            ],
        );
        if index == cursor.0 {
            painter.fill(row, theme.selected());
        }
        painter.clickable(row, Target::Item(index));
    }
}

fn cells(painter: &mut Painter<'_>, mut row: Rect, spans: [Span<'_>; 6]) {
    let (is_narrow, extra) = (row.width < 70, row.width.saturating_sub(76) / 6);
    let round = take_left(&mut row, 6 + extra);
    let [mark, verdict, choice, position] = [7, 13, 12, if is_narrow { 0 } else { 18 }]
        .map(|width| take_right(&mut row, width + extra));
    for (span, place) in spans.into_iter().zip([round, row, position, choice, verdict, mark]) {
        let room = place.width.saturating_sub(u16::from(place != mark));
        painter.draw(place, Span::styled(fit(&span.content, room), span.style));
    }
}
