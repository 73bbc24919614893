//! The room's featured game as a small live picture, for the host and for those who wait.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::Line,
    widgets::Widget,
};

use crate::{
    data::TableId,
    play::{GameKind, narrate},
    rules::Side,
    tui::{
        Context, Painter, Theme, fit_side,
        game::{GameModel, scene},
        line,
        widgets::OddsBar,
    },
};

#[derive(Debug)]
pub(super) struct LiveGame {
    game: GameModel,
}

impl LiveGame {
    /// Brings `live` up to the room's featured game. Steps land at once, without animation.
    pub(super) fn follow<M: Send + 'static>(
        live: &mut Option<Self>,
        cx: &mut Context<'_, M>,
        solved: fn(TableId) -> M,
    ) {
        let Some(featured) = &cx.shared.room.featured else { return *live = None };
        let table = featured.id;
        if let Some(Self { game }) = live.as_mut().filter(|live| live.game.table.id == table) {
            game.table.clone_from(featured);
            if !game.has_caught_up() {
                game.jump_to(usize::MAX);
            }
            return;
        }
        let game = GameModel::new(featured.clone());
        cx.solve(&game, solved(table));
        *live = Some(Self { game });
    }

    pub(super) fn mark_solved(live: &mut Option<Self>, table: TableId) {
        if let Some(live) = live.as_mut().filter(|live| live.game.table.id == table) {
            live.game.mark_solved();
        }
    }

    pub(super) const fn kind(&self) -> GameKind {
        self.game.kind()
    }

    /// Draws a panel with the players in its top border, and the odds or the winner in its bottom one.
    pub(super) fn view(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let name_width = area.width.saturating_sub(14) / 2;
        let [first, second] = Side::BOTH
            .map(|side| theme.marked(side, fit_side(self.game.names(), side, name_width)));
        painter.draw(area, theme.panel(Line::from_iter([first, " v ".into(), second])));
        scene(&self.game.board.position).overview(
            &self.game,
            painter,
            area.inner(Margin::new(1, 1)),
        );
        if let Some(border) = area.inner(Margin::new(1, 0)).rows().next_back() {
            self.draw_outlook(painter.buffer, theme, border);
        }
    }

    fn draw_outlook(&self, buffer: &mut Buffer, theme: &Theme, row: Rect) {
        if let Some(winner) = self.game.board.position.winner() {
            let mark = self.game.session().finish().mark();
            let victory = narrate::victory(&fit_side(self.game.names(), winner, row.width / 3));
            let text = format!(" {victory}{mark} ");
            return line(text, theme.side(winner).bold().reversed()).centered().render(row, buffer);
        }
        let Some(odds) = self.game.scores.odds else { return };
        let [first, second] = Side::BOTH.map(|side| {
            Line::from_iter([" ".into(), theme.marked(side, odds.percent(side)), " ".into()])
        });
        let caption = line("to win ", theme.dim());
        let widths = [&first, &caption, &second].map(|text| Length(text.width() as u16));
        let [first_place, caption_place, bar, second_place] =
            row.layout(&Layout::horizontal([widths[0], widths[1], Fill(1), widths[2]]));
        first.render(first_place, buffer);
        caption.render(caption_place, buffer);
        OddsBar { odds, theme }.render(bar, buffer);
        second.render(second_place, buffer);
    }
}
