//! Drawing the host's screen: its header, the join line, and the open tab.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use super::{Host, Tab, alert, celebration, games, joining, register};
use crate::{
    play::{GameKind, narrate},
    tui::{
        Asking, Painter, Shared, View, columns, fit, lab, line, rows,
        screens::served::{live_game::LiveGame, standings},
        widgets::{Blank, Dialog, PauseSign, Placeholder, TitleBar, tabs},
    },
};

impl Host {
    fn draw_header(&self, shared: &Shared, painter: &mut Painter<'_>, row: Rect) {
        let labels = Tab::ALL.map(|tab| tab.label(&self.room));
        let tabs_width: u16 = labels.iter().map(|label| columns(label) + 2).sum();
        let paused = if self.room.is_paused { "PAUSED, " } else { "" };
        let attendance = format!("{paused}{}", self.room.attendance());
        let title = shared
            .class
            .as_ref()
            .map_or("Host".into(), |class| fit(class.name.as_str(), row.width / 7));
        let detail = fit(&attendance, row.width.saturating_sub(tabs_width + columns(&title) + 4));
        let title_bar = TitleBar::new(&title, &detail, painter.theme);
        painter.draw(row, title_bar);
        let rest = title_bar.rest(row);
        tabs::draw(painter, rest, &labels, self.tab as usize);
    }

    fn draw_standings(&self, shared: &Shared, painter: &mut Painter<'_>, area: Rect) {
        let Some(tournament) = &shared.room.tournament else {
            return painter.draw(
                area,
                Placeholder("No tournament yet. Press t to start one.", painter.theme.dim()),
            );
        };
        if let Some(time) = self.celebration.filter(|_| self.shows_podium()) {
            return celebration::view(
                painter.buffer,
                painter.theme,
                area,
                &tournament.standings,
                time,
                shared.settings.speed,
            );
        }
        let title =
            format!("{} · {}", narrate::heading(tournament.phase()), tournament.variant.describe());
        standings::panel(painter, area, &title, tournament);
    }
}

impl View for Host {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        // The Joining tab has the way in for itself, and nobody needs it during a celebration.
        let has_join_line = self.shows_sign
            || self.shows_lab()
            || (self.tab != Tab::Joining && !self.shows_podium());
        let trouble = alert::disk(&self.room, area.width, painter.theme);
        let [header, trouble_area, join_line, body] = area.layout(&Layout::vertical([
            Length(1),
            Length(rows(&trouble).min(area.height / 4)),
            Length(has_join_line.into()),
            Fill(1),
        ]));
        self.draw_header(shared, painter, header);
        painter.draw(trouble_area, trouble);
        let way_in = self.invitation.in_brief();
        painter.draw(join_line, line(fit(&way_in, area.width), painter.theme.accent()).centered());

        // The shared view has the clocks as they stand now.
        let room = &shared.room;
        match self.tab {
            _ if self.shows_lab() => lab::view::view(&self.lab, shared, body, painter),
            _ if self.shows_sign => {
                let remark = "Every screen is paused.";
                painter.draw(body, PauseSign { remark, theme: painter.theme });
            }
            Tab::Joining => joining::view(
                painter,
                body,
                &self.invitation,
                self.qr_code.as_ref(),
                &self.rows(),
                self.cursor,
            ),
            Tab::Register => register::panel(painter, body, "Register", &self.rows(), self.cursor),
            Tab::Games => games::view(painter, body, room, self.featured.as_ref()),
            Tab::Standings => self.draw_standings(shared, painter, body),
        }
        if let Some(name) = self.handover() {
            // The request covers a line that can be spared, since the QR code needs all its rows.
            let last_row = body.rows().next_back().unwrap_or_default();
            let row = if has_join_line { join_line } else { last_row };
            painter.draw(row, Blank(painter.theme));
            painter.draw(row, alert::handover(room, name, row.width, painter.theme));
        }
        if let Some(form) = &self.plan {
            form.view(area, painter);
        }
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let task = self.task.as_ref().map(|task| task.dialog(&self.field, &self.room));
        task.or_else(|| self.lab.dialog())
    }

    fn colours(&self) -> GameKind {
        let tournament = self.room.tournament.as_ref().map(|tournament| tournament.variant.kind);
        let featured = self.featured.as_ref().map(LiveGame::kind);
        let kind = match self.tab {
            _ if self.shows_lab() => None,
            Tab::Joining | Tab::Register => None,
            Tab::Games => featured.or(tournament),
            Tab::Standings => tournament,
        };
        kind.unwrap_or_default()
    }

    fn asking(&self) -> Asking {
        self.lab.asking()
    }

    fn is_live(&self) -> bool {
        true
    }

    fn makes_way_for_notices(&self) -> bool {
        true
    }
}
