//! The form in which the host plans a tournament.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Margin, Rect, Size,
};

use crate::{
    data::Settings,
    play::{
        Keyword, Variant, narrate,
        tournament::{Plan, Tournament},
    },
    rules::{BoardSize, chain::Rounds},
    tui::{
        Cursor, Edit, Field, Key, Keymap, Movement, Painter,
        widgets::{dialog, form},
        wrapped,
    },
};

const USUAL_MINUTES: u8 = 10;
/// A board on which one round takes a class a minute or two.
const QUICK_SIDE: u8 = 5;

#[derive(Debug)]
pub(super) struct PlanForm {
    /// Each game keeps its own board and length while another is looked at.
    variants: Vec<Variant>,
    chosen: usize,
    minutes: Field,
    has_hard_stop: bool,
    focus: Cursor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Game,
    Board,
    Rounds,
    Minutes,
    Ending,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Focus(Movement),
    Change(i8),
    Type(Edit),
}

impl PlanForm {
    /// Offers the game that can be played as one round, since more games then fit into a lesson.
    pub(super) fn new(settings: &Settings) -> Self {
        let mut variants = settings.variants();
        let quick = variants.iter().position(|variant| variant.kind.has_one_round());
        if let Some(quick) = quick {
            variants[quick] =
                variants[quick].with(BoardSize::new(QUICK_SIDE).ok(), Some(Rounds::One));
        }
        Self {
            variants,
            chosen: quick.unwrap_or(0),
            minutes: Field::offering(USUAL_MINUTES),
            has_hard_stop: true,
            focus: Cursor::default(),
        }
    }

    pub(super) fn plan(&self) -> Result<Plan, &'static str> {
        let length = Tournament::parse_length(self.minutes.text())?;
        Ok(Plan { variant: self.variant(), length, has_hard_stop: self.has_hard_stop })
    }

    fn variant(&self) -> Variant {
        self.variants[self.chosen]
    }

    fn rows(&self) -> Vec<Row> {
        let game = self.variant().kind;
        let rows = [
            (Row::Game, true),
            (Row::Board, game.facts().measure.is_some()),
            (Row::Rounds, game.has_one_round()),
            (Row::Minutes, true),
            (Row::Ending, true),
        ];
        rows.into_iter().filter_map(|(row, applies)| applies.then_some(row)).collect()
    }

    fn focused(&self) -> Row {
        self.rows().get(self.focus.0).copied().unwrap_or(Row::Game)
    }

    pub(super) fn keys(&self) -> Keymap<Msg> {
        let moves = [(Key::Up, -1), (Key::Down, 1), (Key::BackTab, -1), (Key::Tab, 1)];
        Keymap::new()
            .bind(moves.map(|(key, rows)| (key, Msg::Focus(Movement::By(rows)))), 2, "move")
            .bind([(Key::Left, Msg::Change(-1)), (Key::Right, Msg::Change(1))], 2, "change")
            .typing_digits(Msg::Type)
    }

    pub(super) fn update(&mut self, msg: Msg) {
        match msg {
            Msg::Focus(movement) => self.focus.go(movement, self.rows().len(), 0),
            Msg::Change(step) => self.change(step),
            Msg::Type(Edit::Insert(c)) if !c.is_ascii_digit() => {}
            // Digits can only be minutes, whichever row has the focus.
            Msg::Type(edit) => {
                self.minutes.edit(edit);
                self.focus =
                    Cursor(self.rows().iter().position(|&row| row == Row::Minutes).unwrap_or(0));
            }
        }
    }

    fn change(&mut self, step: i8) {
        let count = self.variants.len();
        let focused = self.focused();
        let variant = &mut self.variants[self.chosen];
        match focused {
            Row::Game => {
                self.chosen = (self.chosen + count).saturating_add_signed(step.into()) % count
            }
            Row::Board => {
                let stepped = variant.with(Some(variant.size.plus(step)), None);
                if stepped.start().is_ok() {
                    *variant = stepped;
                }
            }
            Row::Rounds => variant.rounds = variant.rounds.cycled(step),
            Row::Minutes => {
                let minutes = self.minutes.text().parse().unwrap_or(USUAL_MINUTES);
                let stepped = minutes.saturating_add_signed(step).to_string();
                if Tournament::parse_length(&stepped).is_ok() {
                    self.minutes = Field::offering(stepped);
                }
            }
            Row::Ending => self.has_hard_stop = !self.has_hard_stop,
        }
    }

    pub(super) fn view(&self, area: Rect, painter: &mut Painter<'_>) {
        let inside = dialog::popup(painter, area, Size::new(56, 13), "Tournament");
        let [rows_area, about_area] =
            inside.inner(Margin::new(0, 1)).layout(&Layout::vertical([Length(6), Fill(1)]));
        for ((index, row), place) in self.rows().into_iter().enumerate().zip(rows_area.rows()) {
            let has_focus = row == self.focused();
            let (label, value) = self.label_and_value(row);
            let place = form::label(painter, place, label, index, has_focus);
            form::choice(painter, place, &value, has_focus);
        }
        painter
            .draw(about_area, wrapped(self.about_ending(), about_area.width, painter.theme.dim()));
    }

    fn label_and_value(&self, row: Row) -> (&'static str, String) {
        let variant = self.variant();
        match row {
            Row::Game => {
                let rules = variant.special_rules().map(|rules| format!(", {rules}"));
                ("Game", format!("{}{}", variant.kind.title(), rules.unwrap_or_default()))
            }
            Row::Board => ("Board", variant.board().unwrap_or_default()),
            Row::Rounds => ("Length", narrate::length(variant.rounds).to_owned()),
            Row::Minutes => ("Minutes", self.minutes.text().to_owned()),
            Row::Ending if self.has_hard_stop => ("Ending", "Hard stop".to_owned()),
            Row::Ending => ("Ending", "Let games finish".to_owned()),
        }
    }

    const fn about_ending(&self) -> &'static str {
        if self.has_hard_stop {
            "No game begins after the bell. A minute later the server plays out what is left, \
             perfectly for both sides."
        } else {
            "No game begins after the bell. Those in play go on for as long as they take."
        }
    }
}
