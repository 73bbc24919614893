//! The settings screen.

mod rows;
mod tiles;
mod view;

use self::rows::{Picker, picker_at};
use crate::{
    data::{Setting, Settings},
    play::{cycle, narrate},
    rules::{self, BoardSize},
    tui::{
        BACK, ButtonKind, Context, Edit, Field, Key, Keymap, SPACE, ScreenEvent, Shared, Update,
    },
};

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
    /// One of a row's arrows has been tapped.
    Step(usize, i8),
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
}

impl Update for SettingsForm {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let rows = rows::shown(shared);
        let up = cycle(&rows, self.row, -1);
        let down = cycle(&rows, self.row, 1);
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
            Some(_) => keys
                .digits(rows.len(), "go to a setting", |nth| Msg::Focus(rows[nth]))
                .back(BACK, "back", Msg::Back),
            None => keys
                .show(&[Key::Enter], "set the size", Msg::Confirm)
                .keyboard_only()
                .bind(
                    [(Key::PageUp, Msg::Change(10)), (Key::PageDown, Msg::Change(-10))],
                    0,
                    "ten more, ten fewer",
                )
                .labelled(ButtonKind::Choice, ["ten more spots", "ten fewer spots"])
                .back(BACK, "back", Msg::Back)
                .typing_digits(Msg::Type),
        }
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            ScreenEvent::RowButtonClicked { row, is_second } => {
                Some(Msg::Step(row, if is_second { 1 } else { -1 }))
            }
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
            Msg::Step(row, step) => {
                self.update(Msg::Focus(row), cx);
                self.change(step, cx);
            }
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
