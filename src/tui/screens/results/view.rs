//! Drawing the open page of a result.

use ratatui::{
    layout::{Margin, Rect},
    text::Span,
};

use super::{Origin, Results, Tab, story, top_five};
use crate::{
    play::{Keyword, Story, narrate},
    tui::{
        game_view,
        games::Stage,
        local_table::LocalTable,
        painter::{Painter, take_bottom, take_top},
        shared::Shared,
        text::{columns, fit},
        widgets::chrome,
    },
};

impl Results {
    pub(super) fn draw_tab(&self, shared: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let (theme, session) = (painter.theme, &self.game.session);
        let (names, Some(winner)) = (session.setup().names(), session.game().winner()) else {
            return;
        };
        let row = chrome::header(painter, &mut area, self.game.kind().title(), "");
        if let Some(status) = self.local_table().and_then(LocalTable::status) {
            painter.draw(row, Span::styled(format!(" {status} "), theme.alarm().reversed()));
        }
        let labels: Vec<&str> = self.tabs().into_iter().map(|(_, label)| label).collect();
        chrome::tabs(painter, row, &labels, self.tab);

        // A long name would break over two lines in the banner, so it is also given whole here.
        let victory = narrate::victory(&fit(names[winner], area.width - 20));
        if !matches!(self.open_tab(), Tab::Final | Tab::Review) || columns(names[winner]) > 14 {
            let row = take_top(&mut area, 1);
            painter.centre(row, Span::styled(format!("★ {victory} ★"), theme.side(winner).bold()));
        }
        match (self.open_tab(), &self.review) {
            (Tab::Final, _) => {
                if let Some(suggestion) = self.suggestion() {
                    painter.centre(
                        take_bottom(&mut area, 1),
                        Span::styled(suggestion, theme.accent()),
                    );
                }

                let comeback = match session.history().gave_up() {
                    Some(side) => Some(format!("{} gave up.", fit(names[side], 14))),
                    None => {
                        self.story().and_then(Story::won_from).map(|low| format!("Won from {low}."))
                    }
                };
                let sudden_death = match session.game().tie_break(winner) {
                    0 => String::new(),
                    face => {
                        let total = session.game().regular_points()[winner];
                        format!("Sudden Death: {}\n", narrate::score(total.into(), face))
                    }
                };
                let line = sudden_death + &comeback.unwrap_or_default();
                let story = self.story().map(|story| story.odds.clone()).unwrap_or_default();
                let stage =
                    Stage { banner: Some(line.trim().to_owned()), story, ..Stage::default() };
                let log = game_view::view(&self.game, &stage, shared, area, painter);
                if let Some(standing) = self.standing() {
                    top_five::beside(painter, log, standing, session);
                }
            }
            (Tab::TopFive, _) => top_five::page(painter, area, self.standing(), session),
            (Tab::Story, Some(review)) => {
                story::page(painter, area, &review.story, session, self.seed())
            }
            (Tab::Review, Some(review)) => review.view(painter, area),
            (_, None) => {
                chrome::placeholder(painter, area.inner(Margin::new(1, 1)), "Solving the game…")
            }
        }
    }

    /// A line about what to play next.
    fn suggestion(&self) -> Option<String> {
        if let Origin::Served(table) = &self.origin {
            let score =
                crate::play::games::each(table.session.setup().names(), |side| table.series[side]);
            return Some(if table.is_in_tournament {
                "Press Enter for the standings, and any next game.".to_owned()
            } else {
                format!("Series: {score}")
            });
        }
        let (session, receipt) = (&self.game.session, self.local_table()?.table.receipt());
        let next = self.next_level().map(|level| format!(" Press n to play {}.", level.word()));
        match (session.level_beaten(), session.game_with_choices()) {
            (Some(level), _) if receipt.is_some_and(|receipt| receipt.is_first_win) => Some(
                format!("★ Your first win against {}!{}", level.word(), next.unwrap_or_default()),
            ),
            _ if session.earlier_wins() != crate::rules::BySide::default() => {
                narrate::series(session.setup().names(), session.series())
            }
            (_, Some(game)) => {
                Some(format!("That was pure luck. In {}, every turn is a choice.", game.title()))
            }
            _ => None,
        }
    }
}
