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
        Painter, Shared, Theme, fit, fit_side,
        game::{Stage, chain::room_for_hexagons, scene},
        widgets::{AccuracyScale, BOLD, Confetti, Pixels, Stencil},
    },
};

/// The narrowest panel that can stand beside the board.
const LEAST_PANEL_WIDTH: u16 = 19;
/// A panel below the board holds at least one accuracy, with its border.
const LEAST_PANEL_ROWS: u16 = AccuracyScale::ROWS + 2;
/// The large word over a panel, with its confetti.
const CHEER_ROWS: u16 = 7;

/// The board has first call on the room. The winner's name is in large letters only if that leaves
/// it its hexagons.
pub(super) fn page(
    results: &Results,
    winner: Side,
    shared: &Shared,
    painter: &mut Painter<'_>,
    area: Rect,
) {
    let theme = painter.theme;
    let is_upright = painter.is_upright();
    let title = title(results, winner, theme, room_for_title(results, area, is_upright));
    let banner_rows = if title.rows() > 0 { title.rows() + 2 } else { 0 };
    let [banner, verdict_row, body] =
        area.layout(&Layout::vertical([Length(banner_rows), Length(1), Fill(1)]));
    let [board, panel] = board_and_panel(results, body, is_upright);

    draw_banner(results, &title, painter, banner);
    let verdict = results.verdict(winner, shared);
    let colour = theme.side(winner).bold();
    let style = if results.is_celebration() { colour.reversed() } else { colour };
    painter.draw(verdict_row, Line::styled(fit(&verdict, area.width), style).centered());
    scene(&results.game.board.position).diagram(&results.game, &Stage::default(), painter, board);
    if !panel.is_empty() {
        let has_cheer = results.is_celebration() && banner.is_empty() && !is_upright;
        let cheer_rows = if has_cheer { CHEER_ROWS } else { 0 };
        let [cheer, below] = panel.layout(&Layout::vertical([Length(cheer_rows), Fill(1)]));
        if has_cheer {
            draw_cheer(painter, cheer);
        }
        figures(results, painter.buffer, theme, Rect { width: below.width - 1, ..below });
    }
    if let Some(fall) = results.shower() {
        painter.draw(area, Confetti { fall: Some(fall), theme });
    }
}

/// The least room in which the game's board keeps its hexagons.
fn least_board(results: &Results) -> Size {
    room_for_hexagons(results.game.session().setup().variant.size.get())
}

fn room_for_title(results: &Results, area: Rect, is_upright: bool) -> Size {
    // The title has a blank row on each side, and then comes the verdict.
    const OTHER_ROWS: u16 = 3;
    let panel_rows = if is_upright { LEAST_PANEL_ROWS } else { 0 };
    let spare_rows =
        area.height.saturating_sub(least_board(results).height + panel_rows + OTHER_ROWS);
    Size::new(area.width - 2, spare_rows.min((area.height / 5).max(4)))
}

/// The panel stands beside the board, or on an upright screen below it.
fn board_and_panel(results: &Results, area: Rect, is_upright: bool) -> [Rect; 2] {
    if !is_upright {
        return area
            .layout(&Layout::horizontal([Fill(1), Length(panel_width(results, area.width))]));
    }
    let below_board = area.height.saturating_sub(least_board(results).height);
    let panel_rows = below_board.max(LEAST_PANEL_ROWS).min(area.height / 3);
    area.layout(&Layout::vertical([Fill(1), Length(panel_rows)]))
}

fn draw_banner(results: &Results, title: &Pixels, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    // The letters have no room for confetti between their strokes.
    let beside_title = Layout::horizontal([Fill(1), Length(title.width + 2), Fill(1)]);
    let [left, _, right] = area.layout(&beside_title);
    if results.is_celebration() {
        painter.draw(left, Confetti { fall: None, theme });
        painter.draw(right, Confetti { fall: None, theme });
    }
    painter.draw(area, title);
}

/// The columns beside the board on a screen of this width, or 0 if the board needs them all.
pub(super) fn panel_width(results: &Results, width: u16) -> u16 {
    match width.saturating_sub(least_board(results).width) {
        ..LEAST_PANEL_WIDTH => 0,
        spare => spare.min(width / 3).min(44),
    }
}

/// Draws one large word over the panel, for a win whose banner has no room.
fn draw_cheer(painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    // The word reaches into the corner that the board's slant leaves, and so clears the screen's edge.
    let place = Rect { x: area.x - 2, ..area };
    let word = Stencil::text(BOLD, "WIN").glowing(Size::new(place.width, CHEER_ROWS - 2), theme);
    let [above, letters, below] =
        place.layout(&Layout::vertical([Fill(1), Length(word.rows()), Fill(1)]));
    painter.draw(above, Confetti { fall: None, theme });
    painter.draw(below, Confetti { fall: None, theme });
    painter.draw(letters, &word);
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
    let is_wide_enough =
        |(_, assessment): &(Side, &Assessment)| large_figure(assessment).width() + 6 <= area.width;
    let has_large_figures =
        area.height >= assessed.len() as u16 * 11 && assessed.iter().all(is_wide_enough);
    let figure_rows = if has_large_figures { 6 } else { 0 };
    let mut heights = vec![AccuracyScale::ROWS + 2 + figure_rows; assessed.len()];

    let balance = Balance { story, game: &results.game };
    let balance_rows = balance.rows(area.width, theme);
    let has_room = area.width >= Balance::LEAST_WIDTH
        && heights.iter().sum::<u16>() + balance_rows <= area.height;
    if story.has_balance() && has_room {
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

fn large_figure(assessment: &Assessment) -> Stencil {
    Stencil::text(BOLD, &assessment.accuracy.to_string())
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
    let title = match area.width.saturating_sub(22) {
        0..3 => format!("Accuracy {accuracy}"),
        room => format!("{}: accuracy {accuracy}", fit_side(results.game.names(), side, room)),
    };
    let block = theme.panel(theme.marked(side, title));
    let [figure_area, scale_area] =
        block.inner(area).layout(&Layout::vertical([Fill(1), Length(AccuracyScale::ROWS)]));
    block.render(area, buffer);

    let figure = large_figure(assessment);
    let scale = figure.scale_for(figure_area.inner(Margin::new(1, 0)).as_size());
    figure.paint(scale, |_, _| Some(theme.colours.sides[side])).render(figure_area, buffer);
    let overall = assessment.other_overall();
    let style = theme.side(side);
    AccuracyScale { accuracy, overall, style, theme }.render(scale_area, buffer);
}

impl Results {
    /// A wide victory page has the series beside the winner, where it takes no row from the board.
    pub(super) fn has_series_in_verdict(&self, shared: &Shared) -> bool {
        self.has_victory_page() && shared.area().width >= 80
    }

    /// Who won, by what score and how, and perhaps the series.
    fn verdict(&self, winner: Side, shared: &Shared) -> String {
        let points = self.game.scores.points;
        let victory = narrate::victory(&fit_side(self.game.names(), winner, 20));
        let score = format!("{}-{}", points[winner], points[winner.other()]);
        let parts = [
            format!("{victory}, {score}."),
            self.banner(winner),
            self.series(shared).filter(|_| self.has_series_in_verdict(shared)).unwrap_or_default(),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
