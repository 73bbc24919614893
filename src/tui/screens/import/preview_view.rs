//! Drawing a list's preview: each row's name beside its cells, and what is to be said about them.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::Span,
    widgets::Paragraph,
};

use super::{
    preview::{PreviewList, Question},
    selection::{Outcome, Verdict},
};
use crate::{
    data::{ListRow, ListSource},
    play::narrate,
    tui::{
        Painter, Shared, Target, Theme, Update, View, columns, fit, header_and_body, line, rows,
        widgets::{
            Dialog, Placeholder, Thumb, TitleBar, footer,
            table::{self, Column, Entry},
        },
        wrapped,
    },
};

const TICK_WIDTH: u16 = 4;
const NOTE_WIDTH: u16 = 15;
const WIDEST_CELL: u16 = 20;
/// What stands in for a password, since the screen may be on a projector.
const HIDDEN: &str = "••••••";
/// The keys that are offered under the table.
const LINKS: [char; 6] = ['t', 'b', 'w', 'e', 'p', 's'];

impl PreviewList {
    fn is_secret(&self, column: usize) -> bool {
        let table = &self.list.table;
        let may_hold_passwords =
            [table.password_column, self.choices.password_column(table)].contains(&Some(column));
        may_hold_passwords && !self.choices.name_columns(table).contains(&column)
    }

    /// Such as "2: name", or "1: name b" for the second part of one.
    fn heading(&self, column: usize) -> String {
        let table = &self.list.table;
        let parts = self.choices.name_columns(table);
        let role = match parts.iter().position(|&part| part == column) {
            Some(_) if parts.len() == 1 => ": name".to_owned(),
            Some(place) => format!(": name {}", ('a'..='z').nth(place).unwrap_or('z')),
            None if self.choices.password_column(table) == Some(column) => ": password".to_owned(),
            None => String::new(),
        };
        format!("{}{role}", column + 1)
    }

    /// The list's columns that fit in `room`, with their widths. The chosen one is among them.
    fn columns_in_view(&self, room: u16) -> Vec<(usize, u16)> {
        // A long title must not make its column wide.
        let is_in_table = |row: &&ListRow| matches!(row.left_out, None | Some(ListRow::HEADINGS));
        let rows = self.list.table.rows.iter().filter(is_in_table);
        let width_of = |column| {
            let cells = rows.clone().take(100).map(|row| columns(row.cell(column)));
            let widest = cells.fold(columns(&self.heading(column)), u16::max);
            widest.saturating_add(2).min(WIDEST_CELL).min((room / 3).max(11))
        };
        let mut spare = room;
        let mut shown = Vec::new();
        let leftwards: Vec<usize> = (0..=self.column).rev().collect();
        for side in [leftwards, (self.column + 1..self.list.table.width()).collect()] {
            for column in side {
                let width = width_of(column);
                let Some(rest) = spare.checked_sub(width) else { break };
                spare = rest;
                shown.push((column, width));
            }
        }
        shown.sort_unstable();
        shown
    }

    fn entry(&self, index: usize, shown: &[(usize, u16)], theme: &Theme) -> Entry<'static> {
        let row = &self.list.table.rows[index];
        let Outcome { name, verdict } = &self.outcomes[index];
        let is_chosen = index == self.cursor.0;
        let styled = |text: String, style: Style| {
            Span::styled(text, if is_chosen { Style::new() } else { style })
        };
        let (tick, name_style) = match verdict {
            Verdict::Unticked => ("[ ]", theme.dim()),
            Verdict::New(_) => ("[x]", theme.text().bold()),
            Verdict::AlreadyListed => ("[x]", theme.dim()),
            Verdict::Namesake | Verdict::Bad(_) => ("[x]", theme.alarm()),
        };
        let note_style = if verdict.is_problem() { theme.alarm() } else { theme.dim() };
        let mut cells = vec![
            styled(tick.to_owned(), name_style),
            styled(narrate::printable(name), name_style),
            styled(note(row, verdict).to_owned(), note_style),
        ];
        for &(column, _) in shown {
            let is_hidden = self.is_secret(column) && row.left_out != Some(ListRow::HEADINGS);
            let text =
                if is_hidden && !row.cell(column).is_empty() { HIDDEN } else { row.cell(column) };
            let style = if column == self.column { theme.text() } else { theme.dim() };
            cells.push(styled(narrate::printable(text), style));
        }
        let style = if is_chosen { theme.selected() } else { theme.text() };
        Entry { cells, style, item: Some(index) }
    }

    fn draw_table(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let table = &self.list.table;
        let inside = theme.panel("").inner(area);
        let room = inside.width.saturating_sub(TICK_WIDTH + NOTE_WIDTH);
        let shown = self.columns_in_view(room - (room * 2 / 5).min(32));
        let more = match table.width() - shown.len() {
            0 => String::new(),
            _ => format!(" · {} of {} columns", shown.len(), table.width()),
        };
        let description = narrate::heading(&table.description);
        let description = fit(&description, inside.width.saturating_sub(columns(&more) + 2));
        painter.draw(area, theme.panel(format!("{description}{more}")));
        if table.rows.is_empty() {
            return painter.draw(inside, Placeholder("There is nothing in it.", theme.dim()));
        }

        let window = self.cursor.window(table.rows.len(), inside.height.saturating_sub(1));
        painter.draw(area, Thumb { window: &window, total: table.rows.len(), theme });
        let cells_width: u16 = shown.iter().map(|(_, width)| width).sum();
        let name_width = (room - cells_width).min(48);
        let own = [
            Column::left("Add", TICK_WIDTH),
            Column::left("Name", name_width).of_names(),
            Column::left("", NOTE_WIDTH),
        ];
        let of_list = shown.iter().map(|&(_, width)| Column::left("", width));
        let all: Vec<Column> = own.into_iter().chain(of_list).collect();
        table::draw(painter, inside, &all, 1, window.map(|index| self.entry(index, &shown, theme)));

        let mut x = inside.x + TICK_WIDTH + name_width + NOTE_WIDTH;
        for (column, width) in shown {
            let place = Rect::new(x, inside.y, width, 1);
            let heading = self.heading(column);
            let style = if column == self.column { theme.selected() } else { theme.accent() };
            let padded = format!("{heading:<0$}", usize::from(width - 1));
            painter.draw(place, line(fit(&padded, width).into_owned(), style));
            painter.clickable(place, Target::Tab(column));
            x += width;
        }
    }

    fn count(&self, test: fn(&Verdict) -> bool) -> usize {
        self.outcomes.iter().filter(|outcome| test(&outcome.verdict)).count()
    }

    /// Such as "26 new names · 1 listed already · 2 to look at".
    fn tally(&self) -> String {
        let others = [
            (
                self.count(|verdict| matches!(verdict, Verdict::New((_, Some(_))))),
                "with a password",
            ),
            (self.count(|verdict| matches!(verdict, Verdict::AlreadyListed)), "listed already"),
            (self.count(Verdict::is_problem), "to look at"),
        ];
        let mut parts = vec![narrate::count(self.newcomers().count(), "new name")];
        parts.extend(
            others
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, words)| format!("{count} {words}")),
        );
        parts.join(" · ")
    }

    /// The first few words that rest on the encoding, which may be far down the list.
    fn accented_words(&self) -> String {
        let words = self.outcomes.iter().flat_map(|outcome| outcome.name.split(' '));
        let accented: Vec<&str> = words.filter(|word| !word.is_ascii()).take(8).collect();
        narrate::printable(fit(&accented.join(", "), 80))
    }

    /// What most needs saying about the chosen row, or else about the list.
    fn remark(&self, theme: &Theme) -> (String, Style) {
        let table = &self.list.table;
        let chosen = self.outcomes.get(self.cursor.0);
        let warning = |text: String| (text, theme.alarm());
        match (chosen.map(|outcome| &outcome.verdict), self.doubt(), &table.password_fault) {
            _ if self.choices.name_columns(table).is_empty() => {
                warning("No column makes the name. Go to one with ← and →, and press n.".to_owned())
            }
            (Some(Verdict::Namesake), ..) => warning(
                "A row above has this name too. For two people, press e and tell them apart."
                    .to_owned(),
            ),
            (Some(Verdict::Bad(error)), ..) => warning(narrate::capitalised(error)),
            (_, Some(doubt), _) => warning(format!("Check the names: {doubt}.")),
            _ if table.is_encoding_guessed => {
                let words = self.accented_words();
                warning(format!("The encoding is a guess. Press t if a letter is wrong: {words}"))
            }
            (.., Some(fault)) => warning(format!("No passwords are taken: {fault}.")),
            _ if table.next_sheet.is_some() => {
                warning("This workbook has other sheets. Press w to see the next.".to_owned())
            }
            _ => ("Nothing is stored until you press Enter.".to_owned(), theme.text()),
        }
    }

    fn reasons_to_ask(&self) -> String {
        let namesakes = self.count(|verdict| matches!(verdict, Verdict::Namesake));
        let bad = self.count(|verdict| matches!(verdict, Verdict::Bad(_)));
        let mut reasons = Vec::from_iter(self.doubt().map(narrate::capitalised));
        if namesakes > 0 {
            reasons.push(format!(
                "{} would share the name of an earlier one. Two pupils with one name would be one \
                 player.",
                narrate::count(namesakes, "row")
            ));
        }
        if bad > 0 {
            reasons.push(format!("{} cannot be added.", narrate::count(bad, "row")));
        }
        reasons.join("\n\n")
    }
}

fn note(row: &ListRow, verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Unticked => row.left_out.unwrap_or_default(),
        Verdict::New((_, Some(_))) => "with password",
        Verdict::New((_, None)) => "",
        Verdict::AlreadyListed => "listed already",
        Verdict::Namesake => "namesake",
        Verdict::Bad(_) => "not allowed",
    }
}

impl View for PreviewList {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let [header, body] = header_and_body(area);
        let origin = match &self.list.source {
            ListSource::File(file) => {
                narrate::printable(file.file_name().unwrap_or_default().display())
            }
            ListSource::Pasted(_) => "pasted".to_owned(),
        };
        let detail = format!("{} · {origin}", shared.class_name());
        painter.draw(header, TitleBar::new("Import a list", &detail, theme));

        let block = theme.panel(self.tally());
        let (remark, style) = self.remark(theme);
        let remark = wrapped(&remark, block.inner(body).width, style).centered();
        let legend = self.keys(shared).legend();
        let links = legend.links(&LINKS);
        let link_rows: Vec<&[_]> = links.chunks(if body.width < 80 { 3 } else { 5 }).collect();
        // The panel keeps one height for most remarks, so that the table stays still.
        let remark_rows = rows(&remark).clamp(2, 4);
        let foot_rows = remark_rows + link_rows.len() as u16 + 2;
        let [table, foot] = body.layout(&Layout::vertical([Fill(1), Length(foot_rows)]));
        self.draw_table(painter, table);
        let [words, keys] =
            block.inner(foot).layout(&Layout::vertical([Length(remark_rows), Fill(1)]));
        painter.draw(foot, block);
        painter.draw(words, Paragraph::new(remark));
        for (hints, row) in link_rows.into_iter().zip(keys.rows()) {
            footer::links(painter, row, hints);
        }
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        Some(match self.question.as_ref()? {
            Question::Name(field) => {
                Dialog::new("Edit a name", "The name to add:").with_field(field)
            }
            Question::AddAnyway => Dialog::new("Add them anyway?", self.reasons_to_ask()),
        })
    }
}
