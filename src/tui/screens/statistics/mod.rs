//! Statistics: each player's record, and how fair the dice have been.

mod careers;
mod everyone;
mod fairness;
mod skill;
mod win_rate;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    widgets::{List, ListItem},
};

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
        painter::{Painter, Target},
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
    player_cursor: Cursor,
    dice_cursor: Cursor,
    /// The first opponent in view.
    first_rival: Cursor,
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
    /// The cursor of the open tab's list.
    const fn cursor(&self) -> Cursor {
        if self.tab == FAIRNESS { self.dice_cursor } else { self.player_cursor }
    }

    /// The length of the open tab's list.
    fn rows(&self) -> usize {
        match &self.figures {
            Some((_, dice)) if self.tab == FAIRNESS => dice.len(),
            Some((careers, _)) => careers.len(),
            None => 0,
        }
    }

    /// The chosen player's career, if the open tab lists players.
    fn career(&self) -> Option<&Career> {
        if self.tab == FAIRNESS {
            return None;
        }
        let (careers, _) = self.figures.as_ref()?;
        careers.get(self.player_cursor.0)
    }

    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let rivals = [('[', -1), (']', 1)]
            .map(|(key, rows)| (Key::Char(key), Msg::Rivals(Movement::By(rows))));
        let next = (self.tab + 1) % TABS.len();
        let previous = (self.tab + TABS.len() - 1) % TABS.len();
        let forward = [Key::Tab, Key::Right, Key::Char('l')].map(|key| (key, Msg::Tab(next)));
        let back = [Key::BackTab, Key::Left, Key::Char('h')].map(|key| (key, Msg::Tab(previous)));
        Keymap::new()
            .when(self.rows() > 0, |keys| keys.list(Msg::Move))
            .digits(self.rows(), "go to one of the first", |row| Msg::Move(Movement::To(row)))
            .bind(forward.into_iter().chain(back), 1, TABS[next].to_lowercase())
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
                let rows = self.rows();
                let cursor = if self.tab == FAIRNESS {
                    &mut self.dice_cursor
                } else {
                    &mut self.player_cursor
                };
                cursor.go(movement, rows, cx.shared.area().height);
                self.first_rival = Cursor::default();
            }
            Msg::Rivals(movement) => {
                let rivals = self.career().map_or(0, |career| career.rivals.len());
                self.first_rival.go(movement, rivals, 1);
            }
            Msg::Back => cx.back(),
            Msg::Shown => cx.ask(Service::statistics, Msg::Figures),
            Msg::Figures(figures) => self.figures = Some(figures),
        }
    }

    pub(crate) fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        let list_width = (body.width / 5).clamp(13, 30);
        let [list, page] = body.layout(&Layout::horizontal([Length(list_width), Fill(1)]));

        let beside_title = chrome::title_bar(painter, header, "Statistics", "");
        chrome::tabs(painter, beside_title, &TABS, self.tab);
        let Some((careers, dice)) = &self.figures else { return };
        if self.rows() == 0 {
            self.draw_empty(painter, body);
        } else if self.tab == EVERYONE {
            everyone::page(painter, body, careers, self.player_cursor);
        } else if let Some(career) = self.career() {
            self.draw_list(painter, list, "Player", |index| careers[index].name.clone());
            if self.tab == SKILL {
                skill::page(painter, page, career);
            } else {
                careers::page(painter, page, career, self.first_rival.0);
            }
        } else if let Some(counts) = dice.get(self.cursor().0) {
            self.draw_list(painter, list, "Dice", |index| instrument_name(dice[index].instrument));
            fairness::page(painter, page, counts);
        }
    }

    fn draw_empty(&self, painter: &mut Painter<'_>, area: Rect) {
        let text = if self.tab == FAIRNESS {
            "No rolls yet. Games with a chosen seed are left out, since they repeat."
        } else {
            "No finished games yet."
        };
        let block = painter.theme.panel(TABS[self.tab]);
        let inside = block.inner(area);
        painter.draw(area, block);
        chrome::placeholder(painter, inside, text);
    }

    /// Draws the list of players or dice. `label` names the item at an index.
    fn draw_list(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        title: &str,
        label: impl Fn(usize) -> String,
    ) {
        let theme = painter.theme;
        let block = theme.panel(title);
        let inside = block.inner(area);
        let cursor = self.cursor();
        let window = cursor.window(self.rows(), inside.height);
        let items = window.clone().map(|index| {
            let style = if index == cursor.0 { theme.selected() } else { theme.text() };
            ListItem::new(fit(&label(index), inside.width).into_owned()).style(style)
        });
        painter.draw(area, List::new(items).block(block));
        chrome::scrollbar(painter, area, &window, self.rows());
        for (index, row) in window.zip(inside.rows()) {
            painter.clickable(row, Target::Row(index));
        }
    }
}

fn instrument_name(instrument: Instrument) -> String {
    match instrument {
        Instrument::Coin => "Coin".to_owned(),
        Instrument::Die(sides) => format!("{sides} sides"),
    }
}
