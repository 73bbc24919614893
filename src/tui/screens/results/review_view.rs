//! Drawing the review.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    text::{Line, Span, Text},
    widgets::Padding,
};

use super::{balance::Balance, review::Review};
use crate::{
    odds,
    play::{Decision, narrate},
    rules::Input,
    tui::{
        Key, Painter, SMALLEST, SPACE, Target, Theme, fit_side,
        game::{Stage, chain::with_legend, scene},
        geometry::board_and_caption,
        line, picking, text,
        widgets::{
            Placeholder, Thumb,
            table::{self, Column, Entry},
        },
    },
};

/// This many of the worst mistakes stand out in the list.
const WORST: usize = 3;

pub(super) fn page(review: &Review, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    let Some(decision) = review.chosen() else {
        return painter
            .draw(area, Placeholder("The dice gave you no decision to make.", theme.dim()));
    };
    let caption = caption(review, decision, Size::new(area.width.min(110), area.height), theme);
    let [top, caption_area] = board_and_caption(area, text::rows(&caption));
    let [side, diagram] = if painter.is_upright() {
        top.layout(&Layout::vertical([Length(top.height / 4), Fill(1)]))
    } else {
        top.layout(&Layout::horizontal([Length(list_width(review, area)), Fill(1)]))
    };

    if side.width >= Balance::LEAST_WIDTH && !painter.is_upright() && review.story.has_balance() {
        let balance = Balance { story: &review.story, game: &review.position };
        let [above, list] =
            side.layout(&Layout::vertical([Length(balance.rows(side.width, theme)), Fill(1)]));
        balance.draw(painter.buffer, theme, above);
        draw_list(review, painter, list);
    } else if !side.is_empty() {
        draw_list(review, painter, side);
    }
    let hides_answer = review.hides_answer();
    let stage = Stage {
        shows_answer: !hides_answer,
        pointed: review.second_try.or(Some(decision.choice)),
        is_mistake: hides_answer,
        click: hides_answer.then_some(SPACE),
        ..Stage::default()
    };
    scene(&review.position.board.position).diagram(&review.position, &stage, painter, diagram);
    painter.draw(caption_area, caption.centered());
}

/// A board of spots needs about sixty columns, and the list makes way for it.
fn list_width(review: &Review, area: Rect) -> u16 {
    let roomy = (area.width * 3 / 10).clamp(Balance::LEAST_WIDTH, 50);
    match area.width {
        _ if !picking::is_numbered(&review.position.board.position) => {
            roomy.max(area.width * 2 / 5).min(50)
        }
        ..78 => 0,
        78..110 => 18 + (area.width - 78) / 4,
        110.. => roomy,
    }
}

fn draw_list(review: &Review, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    let listed = review.listed();
    let title = if review.shows_everyone { "All choices" } else { "Your choices" };
    let toggle = if review.shows_everyone { " a yours " } else { " a all " };
    let mut block = theme.panel(title).padding(Padding::ZERO);
    if review.has_others_choices() && !painter.is_page() {
        block = block.title_bottom(line(toggle, theme.dim()).right_aligned());
        painter.clickable(
            Rect { y: area.bottom() - 1, height: 1, ..area },
            Target::Key(Key::Char('a')),
        );
    }
    let inside = block.inner(area);
    painter.draw(area, block);

    let window = review.cursor.window(listed.len(), inside.height.saturating_sub(1));
    painter.draw(area, Thumb { window: &window, total: listed.len(), theme });
    let columns = [
        Column::left("Round", if inside.width >= 26 { 6 } else { 0 }),
        Column::rest("Took"),
        Column::left("At", if inside.width >= 46 { inside.width - 30 } else { 0 }),
        Column::right("Chance", 7),
    ];
    let mut worst = review.mistakes();
    worst.truncate(WORST);
    let entry = |index: usize| {
        let decision = listed[index];
        let unless_chosen = |style| if index == review.cursor.0 { theme.selected() } else { style };
        let choice = theme.marked(decision.side, narrate::choice(decision.choice).0);
        let cost_style = match decision.cost {
            _ if worst.contains(&decision.step) => theme.alarm(),
            0.0 => theme.dim(),
            _ => theme.text(),
        };
        let cells = vec![
            Span::raw(format!("  {}", decision.round)),
            choice.style(unless_chosen(theme.side(decision.side))),
            Span::raw(&decision.situation),
            Span::styled(narrate::cost(decision.cost), unless_chosen(cost_style)),
        ];
        Entry { cells, style: unless_chosen(theme.text()), item: Some(index) }
    };
    table::draw(painter, inside, &columns, 1, window.map(entry));
}

/// What was chosen and what that gave away. Once the answer is on show, it says why.
fn caption(review: &Review, decision: &Decision, room: Size, theme: &Theme) -> Text<'static> {
    let game = &review.position;
    let Some(explanation) = &game.scores.explanation else {
        return chances(review, decision, theme);
    };
    let (spot, _) = narrate::choice(decision.choice);
    if review.hides_answer() {
        let is_worst = review.mistakes().first() == Some(&decision.step);
        let head = if is_worst { "The worst choice:" } else { "A mistake:" };
        let cost = narrate::given_away(decision.cost, game.kind());
        let situation = &decision.situation;
        let ask = format!("{spot} {cost}. Can you find the best spot in {situation}?");
        return text::headed((head, theme.alarm()), (&ask, theme.text().bold()), room.width);
    }
    let best = explanation.best.spot.column + 1;
    let (head, style) = match review.second_try {
        Some(choice) if is_best(review, choice) => {
            (format!("Right! Spot {best} is best."), theme.accent())
        }
        _ if decision.cost > 0.0 => (format!("Spot {best} was best."), theme.alarm()),
        _ => (format!("Spot {best} was right."), theme.accent()),
    };
    let why = game.briefly(SMALLEST.width, |names| explanation.why(names));
    let words = text::headed((&head, style), (&why, theme.text()), room.width);
    with_legend(words, explanation, room, theme)
}

fn is_best(review: &Review, choice: Input) -> bool {
    odds::cost(&review.position.scores.choices, choice) == Some(0.0)
}

/// The chance of winning after each choice, for a game that has no coach.
fn chances(review: &Review, decision: &Decision, theme: &Theme) -> Text<'static> {
    let game = &review.position;
    let name = fit_side(game.names(), decision.side, 16);
    let heading = format!("{name}, {}. To win after each:", decision.situation);
    let mut choices = Line::default();
    for &(choice, win) in &game.scores.choices {
        let star = if is_best(review, choice) { "★" } else { "" };
        let chance =
            narrate::chance_after(&game.board.position, decision.side, (choice, win), false);
        let style = if choice == decision.choice { theme.selected() } else { theme.text() };
        choices.push_span(Span::styled(
            format!(" {star}{} {chance} ", narrate::choice(choice).0),
            style,
        ));
    }
    Text::from(vec![line(heading, theme.dim()), choices])
}
