//! One player at a glance: their name in large letters, and their record in each game.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Rect, Size,
    },
    text::Text,
    widgets::{Row, Table, Widget},
};

use crate::{
    data::Player,
    play::{GameKind, Keyword, statistics::Career},
    tui::{
        Theme, fit, line, middle,
        text::share_bar,
        widgets::{BOLD, Pixels, Stencil},
    },
};

/// `career` is `None` until the games have been added up.
pub(super) fn draw(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    player: &Player,
    career: Option<&Career>,
) {
    let block = theme.panel(fit(player.name.as_str(), area.width.saturating_sub(6)));
    let inside = block.inner(area);
    let pitch = if inside.height >= 18 { 2 } else { 1 };
    let record_rows = (GameKind::ALL.len() as u16 - 1) * pitch + 1;
    let name = large_name(player.name.as_str(), Size::new(inside.width, inside.height / 3), theme);
    let rows = Layout::vertical([name.rows(), record_rows, 2]).flex(Flex::SpaceAround);
    let [name_area, record_area, facts_area] = inside.layout(&rows);

    block.render(area, buffer);
    name.render(name_area, buffer);
    if let Some(career) = career {
        let place = middle(record_area, 70, record_rows);
        record(career, place.width, pitch, theme).render(place, buffer);
    }
    let skill = career.map(Career::skill).unwrap_or_default();
    let accuracy =
        skill.accuracy().map(|accuracy| format!("Accuracy {accuracy}: {}", skill.grade_word()));
    let password = if player.has_password { "Has a password" } else { "No password" };
    let facts =
        [line(accuracy.unwrap_or_default(), theme.text().bold()), line(password, theme.dim())];
    Text::from_iter(facts).centered().render(facts_area, buffer);
}

/// The first word of a name or else its initial, if the large letters can spell it.
fn large_name(name: &str, room: Size, theme: &Theme) -> Pixels {
    let capitals = name.to_uppercase();
    let word = capitals.split(' ').next().unwrap_or_default();
    let initial: String = word.chars().take(1).collect();
    let fits = |text: &&str| {
        Stencil::can_spell(BOLD, text) && Stencil::text(BOLD, text).scale_for(room) > 0
    };
    Stencil::text(BOLD, [word, &initial].into_iter().find(fits).unwrap_or_default())
        .glowing(room, theme)
}

fn record(career: &Career, width: u16, pitch: u16, theme: &Theme) -> Table<'static> {
    const TITLE_WIDTH: u16 = 15;
    const WORDS_WIDTH: u16 = 15;
    let bar_width = width.saturating_sub(TITLE_WIDTH + WORDS_WIDTH);
    let row = |&game: &GameKind| {
        let (played, won) = career.tally(Some(game));
        let (words, style) = match played {
            0 => ("not played".to_owned(), theme.dim()),
            _ => (format!("won {won} of {played}"), theme.accent()),
        };
        let cells = [
            line(game.title(), theme.text()),
            line(share_bar(won, played, bar_width), style),
            line(words, style).right_aligned(),
        ];
        Row::new(cells).bottom_margin(pitch - 1)
    };
    Table::new(GameKind::ALL.iter().map(row), [Length(TITLE_WIDTH), Fill(1), Length(WORDS_WIDTH)])
        .column_spacing(0)
}
