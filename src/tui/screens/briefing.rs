//! The purpose and rules, shown before a game.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::{Constraint::Length, Layout, Rect, Size},
    text::{Line, Span},
    widgets::{Padding, Paragraph, Widget},
};

use crate::{
    play::{GameKind, PlayerName, Setup, Variant},
    rules::Side,
    tui::{
        BACK, Context, Cursor, Key, Keymap, LESSONS, Lane, Movement, Painter, Route, SPACE,
        ScreenEvent, Shared, Target, Theme, Timer, Update, View, animation, fit_side,
        game::{
            chain::{illustration, illustration_rows},
            look,
        },
        header_and_body, middle,
        widgets::{Blank, TitleBar},
        wrap,
    },
};

/// In a tournament, the rules make way for the game when this much of a turn is left.
const LAST_SECONDS: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(crate) struct Briefing {
    setup: Setup,
    /// The game or the puzzles to go on to, unless the rules are only being looked up.
    next: Option<Box<Route>>,
    /// The player who is offered the lessons, having neither done them nor played the game.
    newcomer: Option<PlayerName>,
    /// The first line in view. Only the smallest terminals need to scroll.
    top: Cursor,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Start,
    Scroll(Movement),
    Lessons,
    Back,
    Shown,
    Tick,
    Offer(Option<PlayerName>),
}

/// One line of the wrapped rules.
enum RuleLine {
    Purpose(String),
    Heading(String),
    /// A line of a list item. Its prefix is a bullet or an indent.
    Item {
        prefix: &'static str,
        text: String,
    },
    Gap,
}

impl RuleLine {
    fn styled(self, theme: &Theme) -> Line<'static> {
        match self {
            Self::Purpose(text) => Span::styled(text, theme.text().bold()).into(),
            Self::Heading(text) => Span::styled(text, theme.accent()).into(),
            Self::Item { prefix, text } => {
                Line::from_iter([Span::styled(prefix, theme.dim()), text.into()])
            }
            Self::Gap => Line::default(),
        }
    }
}

fn panel_width(area: Rect) -> u16 {
    (area.width * 3 / 4).clamp(80, 100).min(area.width)
}

/// The rules, wrapped for the panel. Gaps before headings go if they would force scrolling.
fn rule_lines(variant: Variant, area: Rect) -> Vec<RuleLine> {
    let width = panel_width(area) - 4;
    let mut lines = Vec::new();
    for paragraph in variant.instructions().lines() {
        if let Some(heading) = paragraph.strip_prefix("# ") {
            lines.push(RuleLine::Gap);
            lines.push(RuleLine::Heading(heading.to_owned()));
        } else if let Some(item) = paragraph.strip_prefix("- ") {
            for (index, text) in wrap(item, width - 2).into_iter().enumerate() {
                let prefix = if index == 0 { "• " } else { "  " };
                lines.push(RuleLine::Item { prefix, text: text.into() });
            }
        } else {
            for text in wrap(paragraph, width) {
                lines.push(RuleLine::Purpose(text.into()));
            }
        }
    }
    if lines.len() > room(area) {
        lines.retain(|line| !matches!(line, RuleLine::Gap));
    }
    lines
}

/// The lines left by the header and the frame.
fn room(area: Rect) -> usize {
    area.height.saturating_sub(3).into()
}

impl Briefing {
    pub(crate) fn new(setup: Setup, next: Option<Box<Route>>) -> Self {
        Self { setup, next, newcomer: None, top: Cursor::default() }
    }

    /// Rules that are only being looked up may be over a game, and so lead nowhere else. Nor do
    /// those of a game that has begun.
    fn has_lessons(&self) -> bool {
        self.next.is_some() && !self.has_game_begun() && self.colours() == GameKind::Chain
    }

    /// A server's game does not wait for its rules to be read.
    fn has_game_begun(&self) -> bool {
        matches!(self.next.as_deref(), Some(Route::Game(table)) if table.is_served())
    }

    /// What is left of the reader's turn, if a tournament's clock is running on it.
    fn turn_clock(shared: &Shared) -> Option<Duration> {
        shared.room.table.as_ref().filter(|table| table.is_own_turn())?.clock
    }

    /// The area less what an illustration needs. The smallest terminals scroll the text instead.
    fn text_area(&self, area: Rect) -> Rect {
        let rows = if self.has_illustration() { illustration_rows(area) } else { 0 };
        Rect { height: area.height - rows, ..area }
    }

    fn has_illustration(&self) -> bool {
        self.setup.variant.kind == GameKind::Chain
    }

    /// How many lines of the rules do not fit.
    fn overflow(&self, area: Rect) -> usize {
        let area = self.text_area(area);
        rule_lines(self.setup.variant, area).len().saturating_sub(room(area))
    }

    fn header(&self, row: Rect, buffer: &mut Buffer, theme: &Theme) {
        let title_bar = TitleBar::new(self.setup.variant.kind.title(), "", theme);
        title_bar.render(row, buffer);
        let rest = title_bar.rest(row);
        let names = self.setup.names();
        let [first, second] =
            Side::BOTH.map(|side| theme.marked(side, fit_side(names, side, rest.width / 2 - 4)));
        let players = Line::from_iter([first, Span::styled(" v ", theme.dim()), second]);
        players.right_aligned().render(rest, buffer);
    }

    /// The rules in their panel, and the panel's height.
    fn rules_panel(&self, area: Rect, theme: &Theme) -> (Paragraph<'static>, u16) {
        let lines = rule_lines(self.setup.variant, area);
        let room = room(area);
        let padding = if lines.len() + 2 <= room { 1 } else { 0 };
        let height = lines.len().min(room) as u16 + 2 + 2 * padding;
        let overflow = lines.len().saturating_sub(room);
        let top = self.top.0.min(overflow);

        let heading = if top < overflow { "How to play ↓ more" } else { "How to play" };
        let block = theme.panel(heading).padding(Padding::symmetric(1, padding));
        let lines: Vec<_> = lines.into_iter().map(|line| line.styled(theme)).collect();
        (Paragraph::new(lines).block(block).scroll((top as u16, 0)), height)
    }
}

impl Update for Briefing {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let start = match self.next.as_deref() {
            Some(Route::Game(_)) => "start the game",
            Some(_) => "start the puzzles",
            None => "done",
        };
        Keymap::new()
            .go_on(&[Key::Enter, SPACE], start, Msg::Start)
            .when(self.has_lessons(), |keys| {
                keys.show(&[Key::Char(LESSONS)], "lessons", Msg::Lessons)
            })
            .when(self.overflow(shared.area()) > 0, |keys| keys.list(Msg::Scroll))
            .when(self.has_game_begun(), |keys| keys.unlisted(BACK.iter().copied(), Msg::Start))
            .when(!self.has_game_begun(), |keys| keys.back(BACK, "back", Msg::Back))
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        matches!(event, ScreenEvent::Shown).then_some(Msg::Shown)
    }

    fn timer(&self, shared: &Shared) -> Timer<Msg> {
        Timer::new(Self::turn_clock(shared).and_then(animation::next_second)).sending(|_| Msg::Tick)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Start => match self.next.take() {
                Some(next) => cx.replace(*next),
                None => cx.back(),
            },
            Msg::Scroll(movement) => self.top.go(movement, self.overflow(cx.shared.area()) + 1, 10),
            Msg::Lessons => {
                let learner = self.newcomer.as_ref().or(self.setup.person(Side::First));
                cx.open(Route::Lessons(learner.cloned()));
            }
            Msg::Back => cx.back(),
            // The player has come back from the lessons.
            Msg::Shown if self.newcomer.is_some() => self.newcomer = None,
            Msg::Shown if self.has_lessons() => {
                let people: Vec<_> = self.setup.people().cloned().collect();
                cx.run(Lane::Awaited, move |service| {
                    Msg::Offer(people.into_iter().find(|name| service.needs_lessons(name)))
                });
            }
            Msg::Tick
                if Self::turn_clock(cx.shared).is_some_and(|left| left < LAST_SECONDS)
                    && self.has_game_begun() =>
            {
                self.update(Msg::Start, cx);
            }
            Msg::Shown | Msg::Tick => {}
            Msg::Offer(newcomer) => self.newcomer = newcomer,
        }
    }
}

impl View for Briefing {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let look = look(self.setup.variant.kind);
        let [header, body] = header_and_body(area);

        // The rules take the rows they need, then the picture, and the title has what is left.
        let (rules, rules_rows) = self.rules_panel(self.text_area(area), theme);
        let spare = body.height.saturating_sub(rules_rows);
        let picture_rows = if self.has_illustration() {
            (2 * spare / 3).max(spare.min(illustration_rows(area))).min(22)
        } else {
            0
        };
        let title_room = (spare - picture_rows).saturating_sub(2).min(body.height / 3);
        let title = (look.title)(Size::new(body.width - 2, title_room), theme);
        let title_rows = if title.rows() > 0 { title.rows() + 2 } else { 0 };
        let heights = [title_rows, picture_rows, rules_rows];
        let page = middle(body, body.width, heights.iter().sum());
        let [title_area, picture, rules_area] = page.layout(&Layout::vertical(heights.map(Length)));

        // The help draws this screen over a game.
        painter.cover();
        painter.draw(area, Blank(theme));
        self.header(header, painter.buffer, theme);
        painter.draw(title_area, &title);
        if self.has_illustration() {
            illustration(painter.buffer, theme, picture, self.setup.names());
        }
        painter.draw(middle(rules_area, panel_width(area), rules_rows), rules);
        // A finger on the rules is there to scroll them.
        if !shared.is_page() {
            painter.clickable(rules_area, Target::Key(Key::Enter));
        }
        let (words, key) = match Self::turn_clock(shared) {
            Some(left) => (format!("Your turn, with {} s left.", left.as_secs()), Key::Enter),
            None if self.newcomer.is_none() => return,
            None => {
                let verb = if shared.is_page() {
                    "Tap here".to_owned()
                } else {
                    format!("Press {LESSONS}")
                };
                (
                    format!("New to this game? {verb} for six one-minute lessons."),
                    Key::Char(LESSONS),
                )
            }
        };
        // The words lie on the panel's bottom border, so that they take no row from the picture.
        let offer = Rect { y: rules_area.bottom() - 1, height: 1, ..rules_area };
        painter
            .draw(offer, Span::styled(format!(" {words} "), theme.selected()).into_centered_line());
        painter.clickable(offer, Target::Key(key));
    }

    fn keeps_name(&self, name: &PlayerName) -> bool {
        self.has_game_begun() && self.setup.side_of(name).is_some()
    }

    fn colours(&self) -> GameKind {
        self.setup.variant.kind
    }
}
