//! Drawing the open page of a result.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::{Span, Text},
};

use super::{Results, Tab, review_view, story, top_five, victory};
use crate::{
    play::{Finish, Keyword, PlayerName, narrate},
    rules::Side,
    tui::{
        Asking, Painter, Shared, View, columns, fit, fit_name, fit_side,
        game::{self, GameModel, Stage},
        is_upright, line,
        widgets::{Placeholder, TitleBar, tabs},
    },
};

impl Results {
    fn draw_header(&self, painter: &mut Painter<'_>, row: Rect) {
        let title_bar = TitleBar::new(self.game.kind().title(), "", painter.theme);
        painter.draw(row, title_bar);
        let beside_title = title_bar.rest(row);
        if let Some(status) = game::words::alert(&self.game).filter(|_| self.was_played()) {
            let style = painter.theme.alarm().reversed();
            painter.draw(beside_title, Span::styled(format!(" {status} "), style));
        }
        let labels: Vec<&str> = self.tabs().into_iter().map(|(_, label)| label).collect();
        tabs::draw(painter, beside_title, &labels, self.tab);
    }

    /// Draws the board as the game ended.
    fn draw_final(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>, winner: Side) {
        let notes = self.notes(shared, area.width);
        let [board, notes_area] =
            area.layout(&Layout::vertical([Fill(1), Length(notes.len() as u16)]));
        let style = painter.theme.accent();
        let notes: Text<'_> = notes.iter().map(|note| line(fit(note, area.width), style)).collect();
        painter.draw(notes_area, notes.centered());
        if self.has_victory_page() {
            return victory::page(self, winner, shared, painter, board);
        }
        let story = self.story().map(|story| story.odds.clone()).unwrap_or_default();
        let stage = Stage { banner: Some(self.banner(winner)), story, ..Stage::default() };
        let log = game::view::panels(&self.game, &stage, shared, board, painter);
        if let Some(standing) = &self.table().standing {
            top_five::draw(painter, log, standing, self.game.session());
        }
    }

    /// The lines under the winner's name, which say how the game was won.
    pub(super) fn banner(&self, winner: Side) -> String {
        let session = self.game.session();
        let mut lines = Vec::new();
        let face = session.game().tie_break(winner);
        if face > 0 {
            let total = session.game().regular_points()[winner];
            lines.push(format!("Sudden Death: {}", narrate::score(total.into(), face)));
        }
        if let Some(side) = session.history().gave_up() {
            // In a tournament, the turn clock or the host may have ended the game.
            let verb = if self.table().is_in_tournament { "forfeited" } else { "gave up" };
            lines.push(format!("{} {verb}.", fit_side(session.setup().names(), side, 14)));
        } else if session.finish() == Finish::PlayedOut {
            lines.push("Played out by the server.".to_owned());
        } else if let Some(low) = self.story().and_then(|story| story.won_from()) {
            lines.push(format!("Won from {low}."));
        }
        lines.join("\n")
    }

    /// The lines at the foot of the final page: how well each person chose, and the series.
    fn notes(&self, shared: &Shared, width: u16) -> Vec<String> {
        let mut notes = Vec::new();
        // A victory page draws the accuracy for itself, given room.
        let has_panel = is_upright(shared.area()) || victory::panel_width(self, width) > 0;
        if !self.has_victory_page() || !has_panel {
            for (side, assessment) in self.assessed() {
                let name = fit_side(self.game.names(), side, width / 5);
                notes.push(format!("{name}: {} (random 0, perfect 100).", assessment.words()));
            }
        }
        notes.extend(self.progress());
        notes.extend(self.series(shared).filter(|_| !self.has_series_in_verdict(shared)));
        notes
    }

    /// How the player stands against the computer's level. Practice and replays do not count.
    fn progress(&self) -> Option<String> {
        self.table().game?;
        let level = self.game.session().setup().computer_level()?;
        let progress = self.assessments[Side::First].as_ref()?.progress(level);
        Some(match self.next_level() {
            Some(next) => format!("{progress} Press n for {}.", next.word()),
            None => progress,
        })
    }

    /// A line about the series or the tournament that the game is part of.
    pub(super) fn series(&self, shared: &Shared) -> Option<String> {
        let table = self.table();
        if table.is_served() {
            if table.is_in_tournament {
                return shared
                    .room
                    .may_pair_me()
                    .then(|| "Your next game starts by itself.".to_owned());
            }
            let score =
                narrate::each(table.session.setup().names(), |side| table.session.series()[side]);
            return Some(format!("Series: {score}"));
        }
        let session = self.game.session();
        narrate::series(session.setup().names(), session.series())
    }
}

impl View for Results {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let session = self.game.session();
        let Some(winner) = session.game().winner() else { return };
        let name = session.setup().names()[winner];
        // A long name would break over two lines in the banner, so it is also given whole here.
        let names_winner = match self.open_tab() {
            Tab::Final => columns(name) > 14 && !self.has_victory_page(),
            Tab::Review => false,
            Tab::Story => true,
        };
        let victory_rows = if names_winner { 1 } else { 0 };
        let [header, victory_area, page] =
            area.layout(&Layout::vertical([Length(1), Length(victory_rows), Fill(1)]));

        self.draw_header(painter, header);
        let victory = narrate::victory(&fit_name(name, area.width - 20, self.game.names().0));
        let style = painter.theme.side(winner).bold();
        painter.draw(victory_area, line(format!("★ {victory} ★"), style).centered());
        match (self.open_tab(), &self.review) {
            (Tab::Final, _) => self.draw_final(shared, page, painter, winner),
            (Tab::Story, Some(review)) => story::page(
                painter.buffer,
                painter.theme,
                page,
                &review.story,
                session,
                self.table().seed,
            ),
            (Tab::Review, Some(review)) => review_view::page(review, painter, page),
            (_, None) => painter.draw(
                page.inner(Margin::new(1, 1)),
                Placeholder("Solving the game…", painter.theme.dim()),
            ),
        }
    }

    fn asking(&self) -> Asking {
        let decision = self.open_review().map(|review| (review.cursor.0, review.hides_answer()));
        Asking::about((self.tab, decision))
    }

    fn game(&self) -> Option<&GameModel> {
        Some(&self.game)
    }

    fn keeps_name(&self, name: &PlayerName) -> bool {
        self.mentions(name)
    }

    fn makes_way_for_notices(&self) -> bool {
        true
    }
}
