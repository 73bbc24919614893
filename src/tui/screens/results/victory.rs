//! The victory page: the winner in large letters, the final board, and how well each person chose.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Margin, Rect, Size,
    },
    text::Line,
    widgets::Widget,
};

use super::{Results, balance::Balance};
use crate::{
    play::{narrate, skill::Assessment},
    rules::Side,
    tui::{
        Painter, Theme, fit_side,
        game::{Stage, scene},
        line,
        widgets::{AccuracyScale, BOLD, Confetti, Pixels, Stencil},
    },
};

pub(super) fn page(results: &Results, winner: Side, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    let title = title(results, winner, theme, Size::new(area.width - 2, (area.height / 5).max(4)));
    // The title has a blank row above it, and one below it if that leaves the board enough.
    let margin = if area.height >= 20 { 1 } else { 0 };
    let gap = if area.height >= 22 { 1 } else { 0 };
    let [banner, verdict, body] =
        area.layout(&Layout::vertical([Length(margin + title.rows() + gap), Length(1), Fill(1)]));
    let panel_width = (area.width * 2 / 5).clamp(30, 44);
    let layout = if painter.is_upright() {
        Layout::vertical([Fill(1), Length(body.height / 3)]).horizontal_margin(1)
    } else {
        Layout::horizontal([Fill(1), Length(panel_width)])
    };
    let [board, panel] = body.layout(&layout);

    // The letters have no room for confetti between their strokes.
    let beside_title = Layout::horizontal([Fill(1), Length(title.width + 2), Fill(1)]);
    let [left, _, right] = banner.layout(&beside_title);
    if results.is_celebration() {
        painter.draw(left, Confetti { fall: None, theme });
        painter.draw(right, Confetti { fall: None, theme });
    }
    painter.draw(Rect { y: banner.y + margin, height: title.rows(), ..banner }, &title);
    painter.draw(verdict, line(results.verdict(winner), theme.side(winner).bold()).centered());
    scene(&results.game.board.position).diagram(&results.game, &Stage::default(), painter, board);
    figures(results, painter.buffer, theme, Rect { width: panel.width - 1, ..panel });
    if let Some(fall) = results.shower() {
        painter.draw(area, Confetti { fall: Some(fall), theme });
    }
}

/// The winner's name, if the large letters can spell it and it fits.
fn title(results: &Results, winner: Side, theme: &Theme, room: Size) -> Pixels {
    if !results.is_celebration() {
        let words = Stencil::text(BOLD, "GAME OVER");
        return words.paint(words.scale_for(room), |_, _| Some(theme.colours.line));
    }
    let named = format!("{} WINS!", results.game.names()[winner].to_uppercase());
    let named = Stencil::can_spell(BOLD, &named).then(|| Stencil::text(BOLD, &named));
    let fitting = named.filter(|words| words.scale_for(room) > 0);
    fitting.unwrap_or_else(|| Stencil::text(BOLD, "VICTORY!")).glowing(room, theme)
}

/// Draws each person's accuracy and then, given room, the balance of luck and skill.
fn figures(results: &Results, buffer: &mut Buffer, theme: &Theme, area: Rect) {
    let Some(story) = results.story() else { return };
    let assessed: Vec<(Side, &Assessment)> = results.assessed().collect();
    let has_large_figures = area.height >= assessed.len() as u16 * 11;
    let figure_rows = if has_large_figures { 6 } else { 0 };
    let mut heights = vec![AccuracyScale::ROWS + 2 + figure_rows; assessed.len()];

    let balance = Balance { story, game: &results.game };
    let balance_rows = balance.rows(area.width, theme);
    if story.has_balance() && heights.iter().sum::<u16>() + balance_rows <= area.height {
        heights.push(balance_rows);
    }
    let places = Layout::vertical(heights).flex(Flex::Center).split(area);
    for (&(side, assessment), &place) in assessed.iter().zip(places.iter()) {
        accuracy(results, side, assessment, buffer, theme, place);
    }
    if let Some(&place) = places.get(assessed.len()) {
        balance.draw(buffer, theme, place);
    }
}

fn accuracy(
    results: &Results,
    side: Side,
    assessment: &Assessment,
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
) {
    let accuracy = assessment.accuracy;
    let name = fit_side(results.game.names(), side, area.width.saturating_sub(22));
    let title = Line::from(theme.marked(side, format!("{name}: accuracy {accuracy}")));
    let block = theme.panel(title);
    let [figure_area, scale_area] =
        block.inner(area).layout(&Layout::vertical([Fill(1), Length(AccuracyScale::ROWS)]));
    block.render(area, buffer);

    let figure = Stencil::text(BOLD, &accuracy.to_string());
    let scale = figure.scale_for(figure_area.inner(Margin::new(1, 0)).as_size());
    figure.paint(scale, |_, _| Some(theme.colours.sides[side])).render(figure_area, buffer);
    let overall = assessment.other_overall();
    let style = theme.side(side);
    AccuracyScale { accuracy, overall, style, theme }.render(scale_area, buffer);
}

impl Results {
    /// Who won, by what score, and how.
    fn verdict(&self, winner: Side) -> String {
        let points = self.game.scores.points;
        let victory = narrate::victory(&fit_side(self.game.names(), winner, 20));
        let score = format!("{}-{}", points[winner], points[winner.other()]);
        format!("{victory}, {score}. {}", self.banner(winner)).trim_end().to_owned()
    }
}
