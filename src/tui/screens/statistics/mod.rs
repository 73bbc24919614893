//! Statistics: each player's record, and how fair the dice have been.

mod careers;
mod everyone;
mod fairness;
mod skill;
mod win_rate;

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Line,
    widgets::{List, ListItem, Widget},
};

use crate::{
    play::{
        Activity, COMPUTER, Reader,
        fairness::{Counts, Instrument},
        narrate,
        statistics::Career,
    },
    service::Service,
    tui::{
        BACK, ButtonKind, Context, Cursor, Key, Keymap, Movement, Painter, ScreenEvent, Shared,
        Target, Theme, Update, View, fit_name, header_and_body, line,
        widgets::{EmptyState, Thumb, TitleBar, tabs},
        wrap,
    },
};

const TABS: [&str; 4] = ["Players", "Fairness", "Everyone", "Skill"];
const PLAYERS: usize = 0;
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

    /// Takes in fresh figures. A guest's open on the guest, who is listed even with no game yet.
    fn fill(&mut self, mut careers: Vec<Career>, dice: Vec<Counts>, shared: &Shared) {
        if let Reader::Guest(Some(name)) = shared.reader()
            && !careers.is_empty()
        {
            let is_before =
                |career: &Career| career.name != COMPUTER && career.key.as_str() < name.key();
            let own = careers.partition_point(is_before);
            if careers.get(own).is_none_or(|career| career.key != name.key()) {
                careers.insert(own, Career::of(&name));
            }
            if self.figures.is_none() {
                self.player_cursor = Cursor(own);
            }
        }
        self.player_cursor.go(Movement::By(0), careers.len(), 0);
        self.figures = Some((careers, dice));
    }

    fn draw_empty(&self, buffer: &mut Buffer, theme: &Theme, area: Rect) {
        let (heading, text) = match self.tab {
            FAIRNESS => (
                "No rolls yet",
                "Every flip and roll is counted here, to show whether the coin and the dice are \
                 fair. Games with a chosen seed are left out, since they repeat.",
            ),
            EVERYONE => (
                "No finished games yet",
                "Everyone who has finished a game is listed here, side by side.",
            ),
            SKILL => (
                "No finished games yet",
                "Finish a game of Name Chain, or one under Tactics, to see how good your \
                 choices were.",
            ),
            _ => (
                "No finished games yet",
                "Finish a game to start your record: wins, streaks, best scores and comebacks.",
            ),
        };
        EmptyState { heading, text, theme }.render(area, buffer);
    }

    /// Draws the list of players or dice. `item` gives the name and the detail at an index. A short
    /// list has room to show the details.
    fn draw_list(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        title: &str,
        item: impl Fn(usize) -> [String; 2],
    ) {
        let theme = painter.theme;
        let block = theme.panel(title);
        let inside = block.inner(area);
        let cursor = self.cursor();
        let least_pitch = painter.target_rows();
        let window = cursor.window(self.rows(), inside.height / least_pitch);
        let is_short = 3 * self.rows() <= inside.height.into();
        let pitch = usize::from(least_pitch).max(if is_short { 3 } else { 1 });
        let shown: Vec<[String; 2]> = window.clone().map(item).collect();
        let items = window.clone().zip(&shown).map(|(index, [name, detail])| {
            let others = shown.iter().map(|[name, _]| name.as_str());
            let name = fit_name(name, inside.width, others).into_owned();
            // A detail that is too long keeps its number and loses its noun.
            let detail = wrap(detail, inside.width).first().map(ToString::to_string);
            let style = if index == cursor.0 { theme.selected() } else { theme.text() };
            let mut lines =
                vec![Line::styled(name, style), line(detail.unwrap_or_default(), theme.dim())];
            lines.resize(pitch, Line::default());
            ListItem::new(lines)
        });
        painter.draw(area, List::new(items).block(block));
        painter.draw(area, Thumb { window: &window, total: self.rows(), theme: painter.theme });
        for (index, row) in window.zip(inside.rows().step_by(pitch)) {
            painter.clickable(Rect { height: pitch as u16, ..row }, Target::Row(index));
        }
    }
}

impl Update for Statistics {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let rivals = [('[', -1), (']', 1)]
            .map(|(key, rows)| (Key::Char(key), Msg::Rivals(Movement::By(rows))));
        let next = (self.tab + 1) % TABS.len();
        let previous = (self.tab + TABS.len() - 1) % TABS.len();
        let forward = [Key::Tab, Key::Right, Key::Char('l')].map(|key| (key, Msg::Tab(next)));
        let back = [Key::BackTab, Key::Left, Key::Char('h')].map(|key| (key, Msg::Tab(previous)));
        let opponents = self.career().map_or(0, |career| career.rivals.len());
        Keymap::new()
            .when(self.rows() > 0, |keys| keys.tall_list(shared, Msg::Move))
            .digits(self.rows(), "go to one of the first", |row| Msg::Move(Movement::To(row)))
            .bind(forward.into_iter().chain(back), 1, TABS[next].to_lowercase())
            .labelled(ButtonKind::Choice, [TABS[next].to_lowercase()])
            .back(BACK, "back", Msg::Back)
            .when(self.tab == PLAYERS && opponents > careers::FEWEST_RIVALS, |keys| {
                keys.bind(rivals, 2, "opponents")
                    .labelled(ButtonKind::Choice, ["earlier opponents", "more opponents"])
            })
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown | ScreenEvent::NamesChanged => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Move(Movement::To(row))),
            ScreenEvent::TabClicked(tab) => Some(Msg::Tab(tab)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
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
            Msg::Figures((careers, dice)) => self.fill(careers, dice, cx.shared),
        }
    }
}

impl View for Statistics {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = header_and_body(area);
        let list_width = (body.width / 5).clamp(13, 30);
        let [list, page] = body.layout(&Layout::horizontal([Length(list_width), Fill(1)]));

        let title_bar = TitleBar::new("Statistics", "", painter.theme);
        painter.draw(header, title_bar);
        let beside_title = title_bar.rest(header);
        tabs::draw(painter, beside_title, &TABS, self.tab);
        let Some((careers, dice)) = &self.figures else { return };
        if self.rows() == 0 {
            self.draw_empty(painter.buffer, painter.theme, body);
        } else if self.tab == EVERYONE {
            everyone::page(painter, body, careers, self.player_cursor);
        } else if let Some(career) = self.career() {
            self.draw_list(painter, list, "Player", |index| player_item(&careers[index]));
            if self.tab == SKILL {
                skill::page(painter.buffer, painter.theme, page, career, &shared.reader());
            } else if career.results.is_empty() {
                self.draw_empty(painter.buffer, painter.theme, page);
            } else {
                careers::page(painter.buffer, painter.theme, page, career, self.first_rival.0);
            }
        } else if let Some(counts) = dice.get(self.cursor().0) {
            self.draw_list(painter, list, "Dice", |index| dice_item(&dice[index]));
            fairness::page(painter.buffer, painter.theme, page, counts);
        }
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Statistics)
    }
}

fn player_item(career: &Career) -> [String; 2] {
    let (played, _) = career.tally(None);
    [career.name.clone(), narrate::count(played, "game")]
}

fn dice_item(counts: &Counts) -> [String; 2] {
    let name = match counts.instrument {
        Instrument::Coin => "Coin".to_owned(),
        Instrument::Die(sides) => format!("{sides} sides"),
    };
    let draws = counts.people.iter().chain(&counts.computer).sum();
    [name, fairness::count_draws(counts.instrument, draws)]
}
