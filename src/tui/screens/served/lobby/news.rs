//! The lobby's band of news, which says what matters most just now.

use ratatui::{layout::Rect, text::Line, widgets::Block};

use super::Lobby;
use crate::{
    play::{GameKind, narrate, tournament},
    tui::{Key, LESSONS, Painter, Target, fit, wrap},
};

struct News {
    text: String,
    answer: Option<Answer>,
}

struct Answer {
    key: Key,
    /// What the key does, such as "to accept".
    result: &'static str,
}

impl Lobby {
    pub(super) fn draw_news(&self, band: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let News { mut text, answer } = self.news();
        let mut style = theme.accent();
        if let Some(Answer { key, result }) = answer {
            let verb =
                if painter.is_page() { "Tap here".to_owned() } else { format!("Press {key}") };
            text = format!("{text} {verb} {result}.");
            style = theme.selected();
            // With the title bar above it, the band is high enough for a finger.
            let with_title = Rect { y: 0, height: band.bottom(), ..band };
            painter.clickable(if painter.is_page() { with_title } else { band }, Target::Key(key));
            painter.draw(band, Block::new().style(style));
        }
        let mut lines = wrap(&text, band.width);
        if lines.len() > band.height.into() {
            lines = vec![fit(&text, band.width)];
        }
        let top = (band.height - lines.len() as u16) / 2;
        for (words, row) in lines.into_iter().zip(band.rows().skip(top.into())) {
            painter.draw(row, Line::styled(words, style).centered());
        }
    }

    fn news(&self) -> News {
        let room = &self.overview;
        let prompt = |text: &str, key, result| News {
            text: text.to_owned(),
            answer: Some(Answer { key, result }),
        };
        if room.own_tournament_game().is_some() {
            return prompt("Your tournament game is still on.", Key::Enter, "to go back");
        }
        if let Some(person) = self.list.challenger(room)
            && let Some(offer) = &person.offer
        {
            return prompt(&offer.as_challenge(&person.name), Key::Char('a'), "to accept");
        }
        let sits_out = room.me.as_ref().is_some_and(|me| me.sits_out);
        let text = match (room.own_offer(), room.running(), &room.tournament) {
            (Some(offer), ..) => format!(
                "Waiting for {}: {}.",
                offer.to.as_ref().map_or("anyone", |to| to.as_str()),
                offer.variant.describe()
            ),
            _ if room.is_paused => "The host has paused everyone.".to_owned(),
            (_, Some(running), _) if running.time_left.is_zero() => {
                format!(
                    "Time is up, with {} to finish.",
                    narrate::count(running.games_in_play, "game")
                )
            }
            (_, Some(_), _) if sits_out => {
                return prompt(
                    "You are sitting the tournament out.",
                    Key::Char('o'),
                    "to take part",
                );
            }
            (_, Some(_), _) => "A tournament is on. Stay here, and you will be paired.".to_owned(),
            (_, _, Some(over)) if self.is_at_standings() => tournament::outcome(&over.standings),
            _ if self.needs_lessons && self.kind == GameKind::Chain => {
                return prompt(
                    "New to this game?",
                    Key::Char(LESSONS),
                    "for six one-minute lessons",
                );
            }
            _ => "Pick a game, then an opponent.".to_owned(),
        };
        News { text, answer: None }
    }
}
