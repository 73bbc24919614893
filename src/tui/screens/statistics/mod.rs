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
        context::{Context, ScreenEvent},
        key::{BACK, Key},
        keymap::Keymap,
        list::{Cursor, Movement},
        painter::{Painter, Target, take_left},
        shared::Shared,
        text::fit,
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

#[derive(Debug)]
pub(crate) enum Msg {
    Tab(usize),
    Move(Movement),
    Rivals(Movement),
    Back,
    Shown,
    Figures((Vec<Career>, Vec<Counts>)),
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

impl Statistics {
    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let rivals = [('[', -1), (']', 1)]
            .map(|(key, rows)| (Key::Char(key), Msg::Rivals(Movement::By(rows))));
        let [next, previous] = [1, TABS.len() - 1].map(|step| (self.tab + step) % TABS.len());
        let turns = [Key::Tab, Key::Right, Key::Char('l')].map(|key| (key, Msg::Tab(next)));
        let back = [Key::BackTab, Key::Left, Key::Char('h')].map(|key| (key, Msg::Tab(previous)));
        Keymap::new()
            .when(self.rows() > 0, |keys| keys.list(Msg::Move))
            .digits(self.rows(), "go to one of the first", |row| Msg::Move(Movement::To(row)))
            .bind(turns.into_iter().chain(back), 1, TABS[next].to_lowercase())
            .show(BACK, "back", Msg::Back)
            .when(self.career().is_some_and(|career| career.rivals.len() > 4), |keys| {
                keys.bind(rivals, 2, "opponents")
            })
    }

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Move(Movement::To(row))),
            ScreenEvent::TabClicked(tab) => Some(Msg::Tab(tab)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Tab(tab) => self.tab = tab,
            Msg::Move(movement) => {
                let (rows, list) = (self.rows(), self.list());
                self.cursors[list].go(movement, rows, cx.shared.area().height);
                self.rivals = Cursor::default();
            }
            Msg::Rivals(movement) => {
                let rivals = self.career().map_or(0, |career| career.rivals.len());
                self.rivals.go(movement, rivals, 1);
            }
            Msg::Back => cx.back(),
            Msg::Shown => cx.ask(Service::statistics, Msg::Figures),
            Msg::Figures(figures) => self.figures = Some(figures),
        }
    }

    pub(crate) fn view(&self, _: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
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
            painter.clickable(row, Target::Row(index));
        }
        match self.career() {
            Some(career) if self.tab == SKILL => skill::page(painter, area, career),
            Some(career) => careers::page(painter, area, career, self.rivals.0),
            None => fairness::page(painter, area, &draws[cursor.0]),
        }
    }
}
