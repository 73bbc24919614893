//! Drawing the open page of a result.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::Span,
};

use super::{Origin, Results, Tab, story, top_five};
use crate::{
    play::{Keyword, games, narrate},
    rules::{BySide, Side},
    tui::{
        game_view,
        games::Stage,
        local_table::LocalTable,
        painter::Painter,
        shared::Shared,
        text::{columns, fit, line},
        widgets::chrome,
    },
};

impl Results {
    pub(crate) fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let session = &self.game.session;
        let Some(winner) = session.game().winner() else { return };
        let name = session.setup().names()[winner];
        // A long name would break over two lines in the banner, so it is also given whole here.
        let names_winner =
            !matches!(self.open_tab(), Tab::Final | Tab::Review) || columns(name) > 14;
        let victory_rows = if names_winner { 1 } else { 0 };
        let [header, victory_area, page] =
            area.layout(&Layout::vertical([Length(1), Length(victory_rows), Fill(1)]));

        self.draw_header(painter, header);
        let victory = narrate::victory(&fit(name, area.width - 20));
        let style = painter.theme.side(winner).bold();
        painter.draw(victory_area, line(format!("★ {victory} ★"), style).centered());
        match (self.open_tab(), &self.review) {
            (Tab::Final, _) => self.draw_final(shared, page, painter, winner),
            (Tab::TopFive, _) => top_five::page(painter, page, self.standing(), session),
            (Tab::Story, Some(review)) => {
                story::page(painter, page, &review.story, session, self.seed())
            }
            (Tab::Review, Some(review)) => review.view(painter, page),
            (_, None) => {
                chrome::placeholder(painter, page.inner(Margin::new(1, 1)), "Solving the game…")
            }
        }
    }

    fn draw_header(&self, painter: &mut Painter<'_>, row: Rect) {
        let beside_title = chrome::title_bar(painter, row, self.game.kind().title(), "");
        if let Some(status) = self.local_table().and_then(LocalTable::status) {
            let style = painter.theme.alarm().reversed();
            painter.draw(beside_title, Span::styled(format!(" {status} "), style));
        }
        let labels: Vec<&str> = self.tabs().into_iter().map(|(_, label)| label).collect();
        chrome::tabs(painter, beside_title, &labels, self.tab);
    }

    /// Draws the board as the game ended.
    fn draw_final(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>, winner: Side) {
        let suggestion = self.suggestion();
        let suggestion_rows = if suggestion.is_some() { 1 } else { 0 };
        let [board, suggestion_area] =
            area.layout(&Layout::vertical([Fill(1), Length(suggestion_rows)]));

        if let Some(suggestion) = suggestion {
            painter.draw(suggestion_area, line(suggestion, painter.theme.accent()).centered());
        }
        let story = self.story().map(|story| story.odds.clone()).unwrap_or_default();
        let stage = Stage { banner: Some(self.banner(winner)), story, ..Stage::default() };
        let log = game_view::view(&self.game, &stage, shared, board, painter);
        if let Some(standing) = self.standing() {
            top_five::beside(painter, log, standing, &self.game.session);
        }
    }

    /// The lines under the winner's name, which say how the game was won.
    fn banner(&self, winner: Side) -> String {
        let session = &self.game.session;
        let mut lines = Vec::new();
        let face = session.game().tie_break(winner);
        if face > 0 {
            let total = session.game().regular_points()[winner];
            lines.push(format!("Sudden Death: {}", narrate::score(total.into(), face)));
        }
        if let Some(side) = session.history().gave_up() {
            lines.push(format!("{} gave up.", fit(session.setup().names()[side], 14)));
        } else if let Some(low) = self.story().and_then(|story| story.won_from()) {
            lines.push(format!("Won from {low}."));
        }
        lines.join("\n")
    }

    /// A line about what to play next.
    fn suggestion(&self) -> Option<String> {
        if let Origin::Served(table) = &self.origin {
            if table.is_in_tournament {
                return Some("Press Enter for the standings, and any next game.".to_owned());
            }
            let score = games::each(table.session.setup().names(), |side| table.series[side]);
            return Some(format!("Series: {score}"));
        }
        let session = &self.game.session;
        let receipt = self.local_table()?.table.receipt();
        let is_first_win = receipt.is_some_and(|receipt| receipt.is_first_win);
        if is_first_win && let Some(level) = session.level_beaten() {
            let next = self.next_level().map(|level| format!(" Press n to play {}.", level.word()));
            return Some(format!(
                "★ Your first win against {}!{}",
                level.word(),
                next.unwrap_or_default()
            ));
        }
        if session.earlier_wins() != BySide::default() {
            return narrate::series(session.setup().names(), session.series());
        }
        let game = session.game_with_choices()?;
        Some(format!("That was pure luck. In {}, every turn is a choice.", game.title()))
    }
}
