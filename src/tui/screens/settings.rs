//! The settings, with a preview that follows them.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::Text,
    widgets::Widget,
};

use crate::{
    data::{Setting, Settings},
    play::{Activity, COMPUTER, GameKind, Keyword, Measure, PlayerName, narrate},
    rules::{self, BoardSize, BySide},
    tui::{
        BACK, Context, Edit, Field, Key, Keymap, Painter, SPACE, ScreenEvent, Shared, Theme,
        Update, View, game, header_and_body, middle,
        widgets::{TitleBar, form},
        wrapped,
    },
};

/// A setting that is picked from a few values.
struct Picker {
    label: &'static str,
    about: &'static str,
    value: fn(&Settings) -> String,
    change: fn(&Settings, i8) -> Setting,
}

/// The rows below the board size.
const PICKERS: [Picker; 9] = [
    Picker {
        label: "Speed",
        about: "How fast coins and dice move. Instant has no motion at all.",
        value: |settings| settings.speed.label(),
        change: |settings, step| Setting::Speed(settings.speed.cycled(step)),
    },
    Picker {
        label: "Theme",
        about: "Game gives each game its own colours. Terminal keeps yours.",
        value: |settings| settings.theme.label(),
        change: |settings, step| Setting::Theme(settings.theme.cycled(step)),
    },
    Picker {
        label: "Symbols",
        about: "Auto is Unicode in a UTF-8 locale, except on the Linux console.",
        value: |settings| settings.symbols.label(),
        change: |settings, step| Setting::Symbols(settings.symbols.cycled(step)),
    },
    Picker {
        label: "Live odds",
        about: "Each player's exact chance of winning, shown during a game.",
        value: |settings| if settings.odds { "Shown" } else { "Hidden" }.to_owned(),
        change: |settings, _| Setting::Odds(!settings.odds),
    },
    Picker {
        label: "Mouse",
        about: "With the mouse off, the terminal selects text as usual.",
        value: |settings| if settings.mouse { "On" } else { "Off" }.to_owned(),
        change: |settings, _| Setting::Mouse(!settings.mouse),
    },
    Picker {
        label: "Rules",
        about: "What a new game starts on. Classic is pure luck; Tactics adds a decision.",
        value: |settings| settings.rules.label(),
        change: |settings, step| Setting::Rules(settings.rules.cycled(step)),
    },
    Picker {
        label: "Level",
        about: "How well the computer plays where it has choices, unless you pick otherwise.",
        value: |settings| settings.level.label(),
        change: |settings, step| Setting::Level(settings.level.cycled(step)),
    },
    Picker {
        label: "Chain rows",
        about: "Name Chain's board, 4 to 8 rows. More rows make a longer game.",
        value: |settings| settings.side.to_string(),
        change: |settings, step| Setting::Side(Measure::step_side(settings.side, step)),
    },
    Picker {
        label: "Chain game",
        about: "How long a game of Name Chain is. In one round, the first chain wins.",
        value: |settings| narrate::length(settings.rounds).to_owned(),
        change: |settings, step| Setting::Rounds(settings.rounds.cycled(step)),
    },
];
const ROWS: usize = PICKERS.len() + 1;
/// The last two rows are Name Chain's.
const FIRST_CHAIN_ROW: usize = ROWS - 2;
const SIZE_LABEL: &str = "Board size";
const ABOUT_SIZE: &str = "The Name Race's spots, 1 to 200. Use the arrows or type a number.";
/// The help's border, and the three lines that the longest help takes at the narrowest.
const HELP_HEIGHT: u16 = 5;

/// The first row has no picker: it is the board size, which is typed.
fn picker_at(row: usize) -> Option<&'static Picker> {
    PICKERS.get(row.checked_sub(1)?)
}

#[derive(Debug)]
pub(crate) struct SettingsForm {
    row: usize,
    /// Typing is previewed, but saved only when done: on the way to 201 it passes 2 and 20.
    spots: Field,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Focus(usize),
    Clicked(usize),
    Change(i8),
    Type(Edit),
    Confirm,
    Back,
    Shown,
}

impl SettingsForm {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { row: 0, spots: Field::offering(settings.spots) }
    }

    fn picker(&self) -> Option<&'static Picker> {
        picker_at(self.row)
    }

    fn typed_size(&self) -> Result<BoardSize, rules::Error> {
        self.spots.text().parse()
    }

    /// Saves the typed size, or says what is wrong with it and puts the old one back.
    /// Returns whether the size was saved.
    fn save_size(&mut self, cx: &mut Context<'_, Msg>) -> bool {
        let typed = self.typed_size();
        let old = cx.shared.settings.spots;
        match typed {
            Ok(spots) => cx.set(Setting::Spots(spots)),
            Err(error) => cx.warn(format_args!("{error}, so it stays at {old}")),
        }
        self.spots = Field::offering(cx.shared.settings.spots);
        typed.is_ok()
    }

    fn change(&mut self, step: i8, cx: &mut Context<'_, Msg>) {
        if let Some(picker) = self.picker() {
            return cx.set((picker.change)(&cx.shared.settings, step));
        }
        let spots = self.typed_size().unwrap_or(cx.shared.settings.spots);
        self.spots = Field::offering(spots.plus(step));
        self.save_size(cx);
    }

    fn form(&self, settings: &Settings, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let inside = area.inner(Margin::new(1, 1));
        // The pitch is the rows from one setting to the next.
        let gaps = ROWS as u16 - 1;
        let pitch = (inside.height.saturating_sub(1) / gaps).clamp(1, 3);
        let list = middle(inside, inside.width, gaps * pitch + 1);

        painter.draw(area, theme.panel(""));
        for (index, row) in list.rows().step_by(pitch.into()).enumerate() {
            let has_focus = index == self.row;
            if let Some(picker) = picker_at(index) {
                let value = form::label(painter, row, picker.label, index, has_focus);
                form::choice(painter, value, &(picker.value)(settings), has_focus);
            } else {
                let value = form::label(painter, row, SIZE_LABEL, index, has_focus);
                let field = form::stepper(painter, value, 7, has_focus);
                form::field(painter, field.inner(Margin::new(1, 0)), &self.spots, has_focus);
            }
        }
    }

    /// Draws the explanation in a panel of its own, under the focused setting's name.
    fn help(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let block = theme.panel(self.picker().map_or(SIZE_LABEL, |picker| picker.label));
        let inside = block.inner(area);
        block.render(area, buffer);
        self.explanation(inside.width, theme).render(inside, buffer);
    }

    /// What the focused setting does, or what is wrong with the typed size.
    fn explanation(&self, width: u16, theme: &Theme) -> Text<'static> {
        match (self.picker(), self.typed_size()) {
            (Some(picker), _) => wrapped(picker.about, width, theme.dim()),
            (None, Ok(_)) => wrapped(ABOUT_SIZE, width, theme.dim()),
            (None, Err(error)) => wrapped(&narrate::capitalised(error), width, theme.alarm()),
        }
    }

    fn preview(&self, shared: &Shared, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let settings = &shared.settings;
        let typed =
            Settings { spots: self.typed_size().unwrap_or(settings.spots), ..settings.clone() };
        let variant = typed.variant(self.colours(), None);
        let names = BySide([settings.player.as_ref().map_or("You", PlayerName::as_str), COMPUTER]);

        let title = format!("Preview · {}", variant.board().unwrap_or_default());
        theme.panel(title).render(area, buffer);
        if let Some(preview) = game::look(self.colours()).preview {
            preview(buffer, theme, area.inner(Margin::new(1, 1)), variant.size, names);
        }
    }
}

impl Update for SettingsForm {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let up = (self.row + ROWS - 1) % ROWS;
        let down = (self.row + 1) % ROWS;
        let moves = [
            (Key::Up, up),
            (Key::Down, down),
            (Key::Char('k'), up),
            (Key::Char('j'), down),
            (Key::BackTab, up),
            (Key::Tab, down),
        ];
        let moves = moves.map(|(key, row)| (key, Msg::Focus(row)));
        let mut changes =
            vec![(Key::Left, -1), (Key::Right, 1), (Key::Char('h'), -1), (Key::Char('l'), 1)];
        if self.picker().is_some() {
            changes.extend([(Key::Enter, 1), (SPACE, 1)]);
        }
        let changes = changes.into_iter().map(|(key, step)| (key, Msg::Change(step)));
        let keys = Keymap::new().bind(moves, 2, "move").bind(changes, 2, "change");
        match self.picker() {
            Some(_) => {
                keys.digits(ROWS, "go to a setting", Msg::Focus).show(BACK, "back", Msg::Back)
            }
            None => keys
                .show(&[Key::Enter], "set the size", Msg::Confirm)
                .bind(
                    [(Key::PageUp, Msg::Change(10)), (Key::PageDown, Msg::Change(-10))],
                    0,
                    "ten more, ten fewer",
                )
                .show(BACK, "back", Msg::Back)
                .typing_digits(Msg::Type),
        }
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Clicked(row) if row == self.row && self.picker().is_some() => self.change(1, cx),
            Msg::Focus(row) | Msg::Clicked(row) => {
                self.save_size(cx);
                self.row = row;
            }
            Msg::Change(step) => self.change(step, cx),
            Msg::Type(edit) => self.spots.edit(edit),
            Msg::Confirm => {
                if self.save_size(cx) {
                    let spots = narrate::count(cx.shared.settings.spots, "spot");
                    cx.inform(format!("The next game has {spots}."));
                }
            }
            Msg::Back => {
                self.save_size(cx);
                cx.back();
            }
            Msg::Shown => {
                if let Some(warning) = cx.shared.settings_warning.clone() {
                    cx.warn(warning);
                }
            }
        }
    }
}

impl View for SettingsForm {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = header_and_body(area);
        let narrowest = if area.width < 70 { 32 } else { 34 };
        let form_width = (area.width * 2 / 5).clamp(narrowest, 50);
        let [left, preview] = body.layout(&Layout::horizontal([Length(form_width), Fill(1)]));
        let [form, help] = left.layout(&Layout::vertical([Fill(1), Length(HELP_HEIGHT)]));

        painter.draw(header, TitleBar::new("Settings", "saved as you change them", painter.theme));
        self.form(&shared.settings, form, painter);
        self.help(help, painter.buffer, painter.theme);
        self.preview(shared, preview, painter.buffer, painter.theme);
    }

    /// The game whose board is being set.
    fn colours(&self) -> GameKind {
        let measure = if self.row >= FIRST_CHAIN_ROW { Measure::Side } else { Measure::Spots };
        GameKind::ALL
            .iter()
            .copied()
            .find(|game| game.facts().measure == Some(measure))
            .unwrap_or_default()
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Settings)
    }
}
