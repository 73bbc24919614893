//! The settings, with a preview that follows them.

use ratatui::{
    layout::{HorizontalAlignment, Margin, Rect},
    text::Line,
};

use crate::{
    play::{COMPUTER, GameKind, Keyword, Measure, PlayerName, narrate},
    rules::{self, BoardSize, BySide, Side},
    store::{Setting, Settings},
    tui::{
        context::{Context, ScreenEvent},
        field::{Edit, Field},
        games,
        key::{BACK, Key, SPACE},
        keymap::Keymap,
        painter::{Painter, take_bottom, take_left, take_top},
        shared::Shared,
        text::{fit, line},
        widgets::{chrome, form},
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
const PICKERS: [Picker; 8] = [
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
        change: |settings, step| {
            Setting::Side(
                Measure::parse_side(&settings.side.plus(step).to_string()).unwrap_or(settings.side),
            )
        },
    },
];
const ROWS: usize = PICKERS.len() + 1;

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
        PICKERS.get(self.row.checked_sub(1)?)
    }

    fn typed(&self) -> Result<BoardSize, rules::Error> {
        self.spots.text().parse()
    }

    /// Saves the typed size, or says what is wrong with it and puts the old one back.
    fn confirm(&mut self, cx: &mut Context<'_, Msg>) -> bool {
        let (typed, old) = (self.typed(), cx.shared.settings.spots);
        match typed {
            Ok(spots) => cx.set(Setting::Spots(spots)),
            Err(error) => cx.warn(format_args!("{error}, so it stays at {old}")),
        }
        self.spots = Field::offering(cx.shared.settings.spots);
        typed.is_ok()
    }
}

impl SettingsForm {
    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let (up, down) = ((self.row + ROWS - 1) % ROWS, (self.row + 1) % ROWS);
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

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Clicked(row) if row == self.row && self.picker().is_some() => self.change(1, cx),
            Msg::Focus(row) | Msg::Clicked(row) => {
                self.confirm(cx);
                self.row = row;
            }
            Msg::Change(step) => self.change(step, cx),
            Msg::Type(edit) => self.spots.edit(edit),
            Msg::Confirm => {
                if self.confirm(cx) {
                    let spots = narrate::count(cx.shared.settings.spots, "spot");
                    cx.inform(format!("The next game has {spots}."));
                }
            }
            Msg::Back => {
                self.confirm(cx);
                cx.back();
            }
            Msg::Shown => {
                if let Some(warning) = cx.shared.settings_warning.clone() {
                    cx.warn(warning);
                }
            }
        }
    }

    fn change(&mut self, step: i8, cx: &mut Context<'_, Msg>) {
        if let Some(picker) = self.picker() {
            return cx.set((picker.change)(&cx.shared.settings, step));
        }
        let spots = self.typed().unwrap_or(cx.shared.settings.spots);
        self.spots = Field::offering(spots.plus(step));
        self.confirm(cx);
    }

    /// The game whose board is being set.
    pub(crate) fn colours(&self) -> GameKind {
        let measure = if self.row == ROWS - 1 { Measure::Side } else { Measure::Spots };
        GameKind::ALL
            .iter()
            .copied()
            .find(|game| game.facts().measure == Some(measure))
            .unwrap_or_default()
    }

    pub(crate) fn view(&self, shared: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let (theme, settings) = (painter.theme, &shared.settings);
        chrome::header(painter, &mut area, "Settings", "saved as you change them");
        let width = (area.width * 2 / 5).clamp(if area.width < 70 { 32 } else { 34 }, 50);
        let panel = take_left(&mut area, width);
        painter.panel(panel, "");
        let mut inside = panel.inner(Margin::new(1, 1));
        let pitch = (inside.height.saturating_sub(2) / ROWS as u16).clamp(1, 3);
        take_top(&mut inside, pitch / 3);
        let mut next_row = || Rect { height: 1, ..take_top(&mut inside, pitch) };

        let place = form::label(painter, next_row(), "Board size", 0, self.row == 0);
        let place = form::stepper(painter, place, 7, self.row == 0);
        form::field(painter, place.inner(Margin::new(1, 0)), &self.spots, self.row == 0);
        for (row, picker) in (1..).zip(&PICKERS) {
            let place = form::label(painter, next_row(), picker.label, row, self.row == row);
            form::choice(painter, place, &(picker.value)(settings), self.row == row);
        }
        let (about, style) = match (self.picker(), self.typed()) {
            (Some(picker), _) => (picker.about.to_owned(), theme.dim()),
            (None, Err(error)) => (narrate::capitalised(error), theme.alarm()),
            (None, Ok(_)) => (
                "The Name Race's spots, 1 to 200. Use the arrows or type a number.".to_owned(),
                theme.dim(),
            ),
        };
        // The last row's air is wanted for the words.
        let inside = Rect {
            y: inside.y - u16::from(pitch == 2),
            height: inside.height + u16::from(pitch == 2),
            ..inside
        };
        painter.prose(inside.inner(Margin::new(1, 0)), &about, style, HorizontalAlignment::Left);
        self.preview(shared, area, painter);
    }
}

impl SettingsForm {
    fn preview(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let settings = &shared.settings;
        let typed = Settings { spots: self.typed().unwrap_or(settings.spots), ..settings.clone() };
        let variant = typed.variant(self.colours(), None);
        painter.panel(area, format!("Preview · {}", variant.board().unwrap_or_default()));
        let mut inside = area.inner(Margin::new(1, 1));
        let names = BySide([settings.player.as_ref().map_or("You", PlayerName::as_str), COMPUTER]);

        // A game with no board shows only its colours.
        for &game in GameKind::ALL.iter().filter(|game| game.facts().measure.is_none()) {
            let theme = games::theme(game, shared);
            let mut strip = take_bottom(&mut inside, if area.height >= 22 { 3 } else { 2 });
            painter.fill(strip, theme.text().bg(theme.colours.background));
            painter.centre(take_top(&mut strip, 1), line(game.title(), theme.accent()));
            let [first, second] =
                Side::BOTH.map(|side| theme.marked(side, fit(names[side], strip.width / 2 - 4)));
            painter.centre(strip, Line::from_iter([first, "  ".into(), second]));
        }
        if let Some(preview) = games::look(self.colours()).preview {
            preview(painter, inside, variant.size, names);
        }
    }
}
