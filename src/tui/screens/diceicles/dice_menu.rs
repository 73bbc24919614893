//! The DICEICLES menu.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    text::Span,
    widgets::{Cell, Row, Table, Widget},
};

use crate::{
    play::{GameKind, PlayerName},
    tui::{
        BACK, Context, Cursor, Key, Keymap, Movement, Painter, Refusal, Route, SPACE, ScreenEvent,
        Shared, Target, Theme, Update, View,
        animation::scatter,
        fit,
        game::look,
        middle,
        widgets::{Dialog, Die},
    },
};

const ITEMS: [(&str, &str); 3] =
    [("PvC", "play the computer"), ("PvP", "two players"), ("Leaderboard", "the best scores")];

#[derive(Debug)]
pub(crate) struct DiceMenu {
    cursor: Cursor,
    /// Whether one of the items is open. Coming back from it shows the transition too.
    is_away: bool,
    /// The name that has just been turned away, while the menu offers to add it.
    refusal: Option<Box<Refusal>>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    Open(usize),
    NotAChoice,
    Back,
    Shown,
    Refused(Box<Refusal>),
    /// The answer to whether the refused name is to be added.
    Add(bool),
    /// The refused name was a slip for the nearest listed one.
    MeantNearest,
    TypeAgain,
    /// The refused sign-in goes on under this listed name.
    SignInAs(PlayerName),
}

impl DiceMenu {
    pub(crate) fn new(is_away: bool) -> Self {
        Self { cursor: Cursor::default(), is_away, refusal: None }
    }

    /// `pitch` is the rows from one item to the next.
    fn draw_items(&self, painter: &mut Painter<'_>, area: Rect, pitch: u16) {
        let theme = painter.theme;
        let block = theme.panel(GameKind::Diceicles.title());
        let inside = block.inner(area).inner(Margin::new(0, pitch - 1));
        painter.draw(area, block);

        let rows = ITEMS.into_iter().enumerate().map(|(index, (name, about))| {
            let [key_style, name_style, row_style] = if index == self.cursor.0 {
                [theme.selected(); 3]
            } else {
                [theme.accent(), theme.text().bold(), theme.dim()]
            };
            let cells = [
                Cell::new(format!(" {}", index + 1)).style(key_style),
                Cell::new(name).style(name_style),
                Cell::new(about),
            ];
            Row::new(cells).style(row_style).bottom_margin(pitch - 1)
        });
        painter.draw(inside, Table::new(rows, [Length(3), Length(15), Fill(1)]).column_spacing(0));
        for (index, row) in inside.rows().step_by(pitch.into()).take(ITEMS.len()).enumerate() {
            painter.clickable(row, Target::Row(index));
        }
    }
}

impl Update for DiceMenu {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        if let Some(refusal) = &self.refusal {
            return refusal_keys(refusal);
        }
        Keymap::new()
            .list(Msg::Move)
            .show(
                &[Key::Enter, SPACE, Key::Right, Key::Char('l')],
                "open",
                Msg::Open(self.cursor.0),
            )
            .digits(ITEMS.len(), "PvC, PvP, Leaderboard", Msg::Open)
            .show(&[BACK[0], BACK[1], Key::Left, Key::Char('h')], "back", Msg::Back)
            .otherwise(Msg::NotAChoice)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::Refused(refusal) => Some(Msg::Refused(refusal)),
            ScreenEvent::RowClicked(row) => Some(Msg::Open(row)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(movement) => self.cursor.go(movement, ITEMS.len(), 3),
            Msg::Open(item) => {
                self.cursor.0 = item;
                self.is_away = true;
                let route = match item {
                    0 => Route::Setup { game: GameKind::Diceicles, two_people: false },
                    1 => Route::Setup { game: GameKind::Diceicles, two_people: true },
                    _ => Route::Leaderboard,
                };
                cx.open(Route::Loading(Some(Box::new(route))));
            }
            Msg::Shown => {
                if self.is_away {
                    self.is_away = false;
                    cx.open(Route::Loading(None));
                }
            }
            Msg::NotAChoice => cx.warn("that is not a choice here: press 1, 2 or 3"),
            Msg::Back => cx.back(),
            Msg::Refused(refusal) => self.refusal = Some(refusal),
            Msg::Add(false) => self.refusal = None,
            Msg::Add(true) => {
                if let Some(Refusal { name, .. }) = self.refusal.as_deref() {
                    let name = name.clone();
                    cx.ask(move |service| service.add_player(&name), Msg::SignInAs);
                }
            }
            Msg::MeantNearest => {
                if let Some(nearest) = self.refusal.as_mut().and_then(|it| it.nearest.take()) {
                    self.update(Msg::SignInAs(nearest), cx);
                }
            }
            Msg::TypeAgain => {
                if let Some(refusal) = self.refusal.take() {
                    cx.open(Route::ResumedSetup { refusal, is_submitted: false });
                }
            }
            Msg::SignInAs(name) => {
                if let Some(mut refusal) = self.refusal.take() {
                    refusal.name = name;
                    cx.open(Route::ResumedSetup { refusal, is_submitted: true });
                }
            }
        }
    }
}

impl View for DiceMenu {
    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let space = Size::new(area.width - 2, area.height / 3);
        let title = (look(GameKind::Diceicles).title)(space, theme);
        let menu_height = if area.height >= 34 { 13 } else { 9 };
        let gap = area.height / 16;
        let content = middle(area, area.width - 2, title.rows() + gap + menu_height + 1);
        let [title_area, _gap, body] =
            content.layout(&Layout::vertical([Length(title.rows()), Length(gap), Fill(1)]));

        let die_rows = (body.width.saturating_sub(44) / 4).min(menu_height + gap) * 5 / 6;
        let die_width = 5 * die_rows / 2;
        let [left, centre, right] = middle(body, 42 + 5 * die_rows, menu_height.max(die_rows))
            .layout(&Layout::horizontal([Length(die_width), Fill(1), Length(die_width)]));

        draw_snow(painter.buffer, theme, area, content);
        painter.draw(title_area, &title);
        if die_rows >= 4 {
            let [first, second] = theme.colours.sides.0;
            painter.draw(middle(left, die_width, die_rows), Die::showing(5, first, theme));
            painter.draw(middle(right, die_width, die_rows), Die::showing(6, second, theme));
        }
        let pitch = (menu_height - 1) / 4;
        self.draw_items(painter, middle(centre, 40, menu_height), pitch);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let name = &self.refusal.as_ref()?.name;
        let text = format!("{name} is not on the list of players, and so cannot play yet.");
        Some(Dialog::new("Not on the list", text))
    }

    fn colours(&self) -> GameKind {
        GameKind::Diceicles
    }
}

fn refusal_keys(refusal: &Refusal) -> Keymap<Msg> {
    let short = |name: &PlayerName| fit(name.as_str(), 20).into_owned();
    let add = format!("add {} and play", short(&refusal.name));
    let mut keys = Keymap::new().show(&[Key::Char('y')], add, Msg::Add(true));
    if let Some(nearest) = &refusal.nearest {
        keys =
            keys.show(&[Key::Char('m')], format!("I meant {}", short(nearest)), Msg::MeantNearest);
    }
    keys.show(&[Key::Char('t')], "type it again", Msg::TypeAgain).back(
        &[Key::Char('n'), Key::Esc],
        "cancel",
        Msg::Add(false),
    )
}

/// Draws snow everywhere but in `keep_clear`. The snow is still, since an idle menu draws nothing.
fn draw_snow(buffer: &mut Buffer, theme: &Theme, area: Rect, keep_clear: Rect) {
    let flakes = [Span::styled("·", theme.dim()), Span::styled("•", theme.line())];
    for index in 0..(area.area() / 45) as usize {
        let x = scatter(2 * index, area.width);
        let y = scatter(2 * index + 1, area.height);
        let place = Rect::new(x, y, 1, 1);
        if !keep_clear.intersects(place) {
            flakes[index % flakes.len()].clone().render(place, buffer);
        }
    }
}
