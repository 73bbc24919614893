//! Statistics: each player's record, and how fair the dice have been.

mod careers;
mod everyone;
mod fairness;
mod skill;
mod win_rate;

use ratatui::{layout::Rect, text::Span};

use crate::{
    play::{
        fairness::{Counts, Instrument},
        statistics::Career,
    },
    service::Service,
    tui::{
        key::{BACK, Key},
        keymap::Keymap,
        list::{Cursor, Movement},
        page::{Context, Page},
        painter::{Painter, Target, fit, take_left},
        shared::Shared,
        widgets::chrome,
    },
};

const TABS: [&str; 4] = ["Players", "Fairness", "Everyone", "Skill"];
const FAIRNESS: usize = 1;
const EVERYONE: usize = 2;
const SKILL: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Statistics {
    figures: Option<(Vec<Career>, Vec<Counts>)>,
    tab: usize,
    /// In the players, and in the dice.
    cursors: [Cursor; 2],
    /// The first opponent in view.
    rivals: Cursor,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Tab(usize),
    Move(Movement),
    Rivals(Movement),
    Back,
}

impl Statistics {
    /// Which list the open tab has.
    fn list(&self) -> usize {
        usize::from(self.tab == FAIRNESS)
    }

    fn rows(&self) -> usize {
        self.figures
            .as_ref()
            .map_or(0, |(careers, draws)| [careers.len(), draws.len()][self.list()])
    }

    fn career(&self) -> Option<&Career> {
        self.figures.as_ref().filter(|_| self.tab != FAIRNESS)?.0.get(self.cursors[0].0)
    }
}

impl Page for Statistics {
    type Action = Action;
    type Reply = (Vec<Career>, Vec<Counts>);

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        let rivals = [('[', -1), (']', 1)]
            .map(|(key, rows)| (Key::Char(key), Action::Rivals(Movement::By(rows))));
        let [next, previous] = [1, TABS.len() - 1].map(|step| (self.tab + step) % TABS.len());
        let turns = [Key::Tab, Key::Right, Key::Char('l')].map(|key| (key, Action::Tab(next)));
        let back =
            [Key::BackTab, Key::Left, Key::Char('h')].map(|key| (key, Action::Tab(previous)));
        Keymap::new()
            .when(self.rows() > 0, |keys| keys.list(Action::Move))
            .digits(self.rows(), "go to one of the first", |row| Action::Move(Movement::To(row)))
            .bind(turns.into_iter().chain(back), 1, TABS[next].to_lowercase())
            .show(BACK, "back", Action::Back)
            .when(self.career().is_some_and(|career| career.rivals.len() > 4), |keys| {
                keys.bind(rivals, 2, "opponents")
            })
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match action {
            Action::Tab(tab) => self.tab = tab,
            Action::Move(movement) => {
                let (rows, list) = (self.rows(), self.list());
                self.cursors[list].go(movement, rows, cx.shared.area().height);
                self.rivals = Cursor::default();
            }
            Action::Rivals(movement) => {
                let rivals = self.career().map_or(0, |career| career.rivals.len());
                self.rivals.go(movement, rivals, 1);
            }
            Action::Back => cx.back(),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        cx.ask(Service::statistics, |figures| figures);
    }

    fn reply(&mut self, figures: Self::Reply, _: &mut Context<'_, Self>) {
        self.figures = Some(figures);
    }

    fn click(&self, item: usize) -> Option<Action> {
        Some(chrome::clicked_tab(item).map_or(Action::Move(Movement::To(item)), Action::Tab))
    }

    fn view(&self, _: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let row = chrome::header(painter, &mut area, "Statistics", "");
        chrome::tabs(painter, row, &TABS, self.tab);
        let Some((careers, draws)) = &self.figures else { return };
        if self.rows() == 0 {
            let inside = painter.panel(area, TABS[self.tab]);
            let text = [
                "No finished games yet.",
                "No rolls yet. Games with a chosen seed are left out, since they repeat.",
            ];
            return chrome::placeholder(painter, inside, text[self.list()]);
        } else if self.tab == EVERYONE {
            return everyone::page(painter, area, careers, self.cursors[0]);
        }
        let width = (area.width / 5).clamp(13, 30);
        let panel = take_left(&mut area, width);
        let inside = painter.panel(panel, ["Player", "Dice"][self.list()]);
        let cursor = self.cursors[self.list()];
        let window = cursor.window(self.rows(), inside.height);
        chrome::scrollbar(painter, panel, &window, self.rows());
        for (index, row) in window.zip(inside.rows()) {
            let label = match draws
                .get(index)
                .filter(|_| self.tab == FAIRNESS)
                .map(|counts| counts.instrument)
            {
                None => careers[index].name.clone(),
                Some(Instrument::Coin) => "Coin".to_owned(),
                Some(Instrument::Die(sides)) => format!("{sides} sides"),
            };
            let style = if index == cursor.0 { theme.selected() } else { theme.text() };
            painter.fill(row, style);
            painter.draw(row, Span::raw(fit(&label, row.width)));
            painter.clickable(row, Target::Item(index));
        }
        match self.career() {
            Some(career) if self.tab == SKILL => skill::page(painter, area, career),
            Some(career) => careers::page(painter, area, career, self.rivals.0),
            None => fairness::page(painter, area, &draws[cursor.0]),
        }
    }
}
