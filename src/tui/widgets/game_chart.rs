//! A figure from 0 to 100, game by game.

use ratatui::{buffer::Buffer, layout::Rect, text::Span, widgets::Widget};

use crate::tui::{Theme, columns, line};

/// The room for "100% ┤".
const AXIS_WIDTH: u16 = 6;
/// The rows for 100, 50 and 0, and one for the games' numbers.
const FEWEST_ROWS: u16 = 4;
/// With this many columns for each game, a point has a stem down to the axis.
const ROOM_FOR_STEMS: usize = 3;
/// With this many columns for each game, a point has its figure beside it.
const ROOM_FOR_FIGURES: usize = 10;

/// One point for each game, between axes. Where the games outnumber the columns, the latest are
/// shown. Nothing is drawn in fewer than four rows.
pub(crate) struct GameChart<'a> {
    /// From 0 to 1, oldest first.
    pub(crate) values: &'a [f64],
    /// Follows each figure: "%" or nothing.
    pub(crate) unit: &'a str,
    pub(crate) theme: &'a Theme,
}

/// Where the points go.
struct Plot {
    /// The cells to the right of the upright axis. The lowest row is the axis of games, at 0.
    area: Rect,
    /// How many games are in view.
    games: usize,
}

impl Plot {
    fn columns_per_game(&self) -> usize {
        usize::from(self.area.width) / self.games.max(1)
    }

    /// The middle of the columns that belong to one of the games in view.
    fn x(&self, index: usize) -> u16 {
        self.area.x + ((2 * index + 1) * usize::from(self.area.width) / (2 * self.games)) as u16
    }

    fn y(&self, value: f64) -> u16 {
        let rise = value.clamp(0.0, 1.0) * f64::from(self.area.height - 1);
        self.baseline() - rise.round() as u16
    }

    const fn baseline(&self) -> u16 {
        self.area.bottom() - 1
    }
}

impl Widget for GameChart<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if area.height < FEWEST_ROWS || area.width <= AXIS_WIDTH {
            return;
        }
        // The plot has an odd number of rows, so that the middle one is exactly 50.
        let room = area.height - 1;
        let height = if room % 2 == 1 { room } else { room - 1 };
        let width = area.width - AXIS_WIDTH;
        let plot = Plot {
            area: Rect::new(area.x + AXIS_WIDTH, area.y + room - height, width, height),
            games: self.values.len().min(width.into()),
        };
        self.render_axes(&plot, buffer);
        self.render_game_numbers(&plot, buffer);
        self.render_points(&plot, buffer);
    }
}

impl GameChart<'_> {
    /// Fewer games than this are not worth a chart.
    pub(crate) const FEWEST_GAMES: usize = 3;

    fn figure(&self, value: f64) -> String {
        format!("{:.0}{}", 100.0 * value, self.unit)
    }

    fn render_axes(&self, plot: &Plot, buffer: &mut Buffer) {
        let theme = self.theme;
        let left = plot.area.x - AXIS_WIDTH;
        let steps = plot.area.height - 1;
        // Only a figure that falls exactly on a row is marked, and never on neighbouring rows.
        let suits = |parts: &u16| steps.is_multiple_of(*parts) && steps >= 2 * parts;
        let parts = [4, 5].into_iter().find(suits).unwrap_or(2);
        for step in 0..=steps {
            let y = plot.baseline() - step;
            let is_marked = step.is_multiple_of(steps / parts);
            let symbol = if is_marked { "┤" } else { "│" };
            buffer.set_string(plot.area.x - 1, y, symbol, theme.line());
            if is_marked {
                let figure = self.figure(f64::from(step) / f64::from(steps));
                let place = Rect::new(left, y, AXIS_WIDTH - 2, 1);
                line(figure, theme.dim()).right_aligned().render(place, buffer);
            }
        }
        let axis = format!("┼{}", "─".repeat(plot.area.width.into()));
        buffer.set_string(plot.area.x - 1, plot.baseline(), axis, theme.line());
        buffer.set_string(left, plot.area.bottom(), "game", theme.dim());
    }

    /// Numbers every game, or every second, fifth, tenth and so on where they are close together.
    fn render_game_numbers(&self, plot: &Plot, buffer: &mut Buffer) {
        let theme = self.theme;
        let last = self.values.len();
        let room_needed = last.to_string().len() + 2;
        let has_room =
            |every: &usize| every * usize::from(plot.area.width) >= room_needed * plot.games;
        let every = [1, 2, 5].into_iter().find(has_room).unwrap_or(10);
        let first = last - plot.games + 1;
        for number in (first..=last).filter(|number| number.is_multiple_of(every)) {
            let x = plot.x(number - first);
            let label = number.to_string();
            let width = columns(&label);
            let start = x.saturating_sub((width - 1) / 2);
            let start = start.min(plot.area.right().saturating_sub(width));
            buffer.set_string(x, plot.baseline(), "┬", theme.line());
            buffer.set_string(start, plot.area.bottom(), label, theme.dim());
        }
    }

    fn render_points(&self, plot: &Plot, buffer: &mut Buffer) {
        let theme = self.theme;
        let in_view = &self.values[self.values.len() - plot.games..];
        for (index, &value) in in_view.iter().enumerate() {
            let x = plot.x(index);
            let y = plot.y(value);
            if plot.columns_per_game() >= ROOM_FOR_STEMS {
                for below in y + 1..plot.baseline() {
                    buffer.set_string(x, below, "│", theme.line());
                }
            }
            buffer.set_string(x, y, "●", theme.accent());
            if plot.columns_per_game() >= ROOM_FOR_FIGURES {
                let figure = format!("{} ", self.figure(value));
                let width = columns(&figure);
                let place = Rect::new(x.saturating_sub(width), y, width, 1);
                Span::styled(figure, theme.text()).render(place, buffer);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::widgets::testing::{drawn, theme};

    fn chart(values: &[f64], width: u16, height: u16) -> Vec<String> {
        drawn(GameChart { values, unit: "%", theme: &theme() }, width, height)
    }

    #[test]
    fn two_games_are_two_points_between_axes() {
        let expected = [
            "100% ┤ 100% ●",
            "     │      │",
            " 50% ┤      │       50% ●",
            "     │      │           │",
            "  0% ┼──────┬───────────┬─────",
            "game        1           2",
        ];
        assert_eq!(chart(&[1.0, 0.5], 30, 6), expected);
    }

    #[test]
    fn every_game_in_view_is_one_point_at_any_size() {
        for games in [0, 1, 2, 3, 7, 15, 54, 55, 1000] {
            let values: Vec<f64> = (0..games).map(|game| (game % 5) as f64 / 4.0).collect();
            for (width, height) in [(7, 4), (43, 4), (60, 7), (92, 20)] {
                let points = chart(&values, width, height).concat().matches('●').count();
                assert_eq!(points, games.min(usize::from(width - AXIS_WIDTH)));
            }
        }
    }

    #[test]
    fn the_latest_games_keep_their_own_numbers() {
        assert_eq!(chart(&[0.5; 100], 26, 4)[3], "game      85   90   95 100");
    }

    #[test]
    fn too_small_an_area_is_left_blank() {
        assert_eq!(chart(&[0.5], 40, 3).concat(), "");
        assert_eq!(chart(&[0.5], 6, 10).concat(), "");
    }
}
