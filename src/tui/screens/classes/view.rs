//! Drawing the classes, and the chosen one beside them.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::{Line, Span},
    widgets::Block,
};

use super::{Classes, Row};
use crate::{
    data::ClassFacts,
    play::narrate,
    tui::{
        Painter, Shared, Target, Update, View, fit, fit_name, header_and_body, line, rows,
        widgets::{Dialog, Sign, Thumb, TitleBar, footer},
        wrap, wrapped,
    },
};

/// The keys that are offered under the chosen class, a row of the screen to each group.
const LINKS: [&[char]; 3] = [&['i'], &['p', 'w'], &['r', 'd']];

/// A longer name has only its first words in large letters.
const SIGN_LETTERS: u16 = 14;

impl Row<'_> {
    fn title(&self) -> &str {
        match self {
            Self::Class((class, _)) => class.name.as_str(),
            Self::New => "A new class",
            Self::NoClass => "No class",
        }
    }

    fn detail(&self) -> String {
        match self {
            Self::Class((_, Ok(facts))) => size_and_date(facts),
            Self::Class((_, Err(_))) => "cannot be read".to_owned(),
            Self::New => "from a list of names".to_owned(),
            Self::NoClass => "to play with friends".to_owned(),
        }
    }

    fn sign(&self) -> String {
        match self {
            // The large letters are Latin capitals. The panel's title has the name as it is written.
            Self::Class((class, _)) => {
                let name = deunicode::deunicode(class.name.as_str()).to_uppercase();
                wrap(&name, SIGN_LETTERS).first().map(ToString::to_string).unwrap_or_default()
            }
            Self::New => "NEW CLASS".to_owned(),
            Self::NoClass => "FRIENDS".to_owned(),
        }
    }

    fn about(&self) -> String {
        let text = match self {
            Self::Class((_, Err(error))) => return narrate::capitalised(error),
            Self::Class((_, Ok(facts))) if facts.is_in_lesson => {
                "Its last lesson was not ended. Hosting goes on with it, and pupils come back to \
                 their places."
            }
            Self::Class((_, Ok(facts))) if facts.pupils == 0 => {
                "It has no list yet. Import one, and pupils will only have to tap their names."
            }
            Self::Class(_) => {
                "Pupils on this network scan a QR code and tap their names. Ending the lesson \
                 saves a workbook."
            }
            Self::New => {
                "Name it, and then pick or paste its list. Each class has its own pupils, games \
                 and scores."
            }
            Self::NoClass => {
                "Friends on this network scan a QR code and type their names. Their games join \
                 those played at this keyboard."
            }
        };
        text.to_owned()
    }
}

/// Such as "28 pupils · met 5 Jan 2027".
fn size_and_date(facts: &ClassFacts) -> String {
    let met = match facts.last_met {
        _ if facts.is_in_lesson => "in a lesson".to_owned(),
        Some(day) => format!("met {}", day.strftime("%-d %b %Y")),
        None => "not met yet".to_owned(),
    };
    format!("{} · {met}", narrate::count(facts.pupils, "pupil"))
}

impl Classes {
    fn draw_list(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let block = theme.panel("Which class?");
        let inside = block.inner(area);
        painter.draw(area, block);

        let rows = self.rows();
        let has_room_for_gaps = 3 * rows.len() <= usize::from(inside.height) + 1;
        let pitch = if has_room_for_gaps { 3 } else { 2 };
        let window = self.cursor.window(rows.len(), (inside.height + pitch - 2) / pitch);
        painter.draw(area, Thumb { window: &window, total: rows.len(), theme });
        for (index, top) in window.zip(inside.rows().step_by(pitch.into())) {
            let row = rows[index];
            let key = match row {
                Row::Class(_) => ('1'..='9').nth(index).unwrap_or(' '),
                Row::New => 'n',
                Row::NoClass => 'f',
            };
            let width = inside.width.saturating_sub(3);
            let title = fit_name(row.title(), width, rows.iter().map(Row::title));
            let first = Line::from_iter([
                Span::styled(format!(" {key} "), theme.accent()),
                Span::styled(title, theme.text().bold()),
            ]);
            let place = Rect { height: 2, ..top };
            let [title_row, detail_row] = place.layout(&Layout::vertical([Length(1); 2]));
            painter.draw(title_row, first);
            painter
                .draw(detail_row, line(format!("   {}", fit(&row.detail(), width)), theme.dim()));
            if index == self.cursor.0 {
                painter.draw(place, Block::new().style(theme.selected()));
            }
            painter.clickable(place, Target::Row(index));
        }
    }

    fn draw_chosen(&self, shared: &Shared, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let row = self.chosen();
        let block = theme.panel(fit(row.title(), area.width.saturating_sub(6)).into_owned());
        let inside = block.inner(area);
        painter.draw(area, block);

        let about = wrapped(&row.about(), inside.width.min(56), theme.text()).centered();
        let heights = [Fill(1), Length(rows(&about)), Length(LINKS.len() as u16)];
        let [sign, words, links] = inside
            .inner(Margin::new(0, inside.height / 12))
            .layout(&Layout::vertical(heights).spacing(1));
        painter.draw(sign, Sign(&[(row.sign(), theme.colours.accent)]));
        painter.draw(words, about);

        let legend = self.keys(shared).legend();
        for (keys, place) in LINKS.iter().zip(links.rows()) {
            footer::links(painter, place, &legend.links(keys));
        }
    }
}

impl View for Classes {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = header_and_body(area);
        let detail = "others join from their own devices";
        painter.draw(header, TitleBar::new("Host", detail, painter.theme));
        let list_width = (body.width * 2 / 5).clamp(body.width.min(68) / 2, 48);
        let [list, chosen] = body.layout(&Layout::horizontal([Length(list_width), Fill(1)]));
        self.draw_list(painter, list);
        self.draw_chosen(shared, painter, chosen);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        Some(self.task.as_ref()?.dialog(&self.field))
    }
}
