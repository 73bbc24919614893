//! The DICEICLES menu.

use ratatui::{
    layout::{Margin, Rect, Size},
    text::{Line, Span},
};

use crate::{
    play::GameKind,
    tui::{
        animation::scatter,
        context::{Context, ScreenEvent},
        games::look,
        geometry::middle,
        key::{BACK, Key, SPACE},
        keymap::Keymap,
        list::{Cursor, Movement},
        painter::{Painter, Target, take_left, take_right, take_top},
        route::Route,
        shared::Shared,
        widgets::Die,
    },
};

const ITEMS: [(&str, &str); 3] =
    [("PvC", "play the computer"), ("PvP", "two players"), ("Leaderboard", "the best scores")];

#[derive(Debug)]
pub(crate) struct DiceMenu {
    cursor: Cursor,
    /// The way back from one of its items has a transition too.
    is_away: bool,
}

impl DiceMenu {
    pub(crate) fn new(is_away: bool) -> Self {
        Self { cursor: Cursor::default(), is_away }
    }
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    Open(usize),
    Refuse,
    Back,
    Shown,
}

impl DiceMenu {
    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        Keymap::new()
            .list(Msg::Move)
            .show(
                &[Key::Enter, SPACE, Key::Right, Key::Char('l')],
                "open",
                Msg::Open(self.cursor.0),
            )
            .digits(ITEMS.len(), "PvC, PvP, Leaderboard", Msg::Open)
            .show(&[BACK[0], BACK[1], Key::Left, Key::Char('h')], "back", Msg::Back)
            .otherwise(Msg::Refuse)
    }

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Open(row)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(movement) => self.cursor.go(movement, ITEMS.len(), 3),
            Msg::Open(item) => {
                self.cursor.0 = item;
                self.is_away = true;
                let route = match item {
                    2 => Route::Leaderboard,
                    _ => Route::Setup { game: GameKind::Diceicles, two_people: item == 1 },
                };
                cx.open(Route::Loading(Some(Box::new(route))));
            }
            Msg::Shown => {
                if self.is_away {
                    self.is_away = false;
                    cx.open(Route::Loading(None));
                }
            }
            Msg::Refuse => cx.warn("that is not a choice here: press 1, 2 or 3"),
            Msg::Back => cx.back(),
        }
    }

    pub(crate) fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let space = Size::new(area.width - 2, area.height / 3);
        let title = (look(GameKind::Diceicles).title)(space, theme);
        let menu_height = if area.height >= 34 { 13 } else { 9 };
        let gap = area.height / 16;
        let mut block = middle(area, area.width - 2, title.rows() + gap + menu_height + 1);
        snow(painter, area, block);
        painter.draw(take_top(&mut block, title.rows()), &title);
        take_top(&mut block, gap);

        let die_rows = ((block.width - 44) / 4).min(menu_height + gap) * 5 / 6;
        let mut row = middle(block, 42 + 5 * die_rows, menu_height.max(die_rows));
        let sides = [take_left(&mut row, 5 * die_rows / 2), take_right(&mut row, 5 * die_rows / 2)];
        for ((side, face), colour) in sides.into_iter().zip([5, 6]).zip(theme.colours.sides.0) {
            if die_rows >= 4 {
                painter.draw(middle(side, side.width, die_rows), Die::showing(face, colour, theme));
            }
        }
        let inside = painter.panel(middle(row, 40, menu_height), GameKind::Diceicles.title());
        let pitch = (menu_height - 1) / 4;
        let mut rows = inside.inner(Margin::new(0, pitch - 1));
        for (index, (name, about)) in ITEMS.into_iter().enumerate() {
            let row = Rect { height: 1, ..take_top(&mut rows, pitch) };
            let [key, name_style, about_style] = if index == self.cursor.0 {
                [theme.selected(); 3]
            } else {
                [theme.accent(), theme.text().bold(), theme.dim()]
            };
            painter.fill(row, about_style);
            let spans = [
                Span::styled(format!(" {} ", index + 1), key),
                Span::styled(format!("{name:<15}"), name_style),
                Span::raw(about),
            ];
            painter.draw(row, Line::from_iter(spans));
            painter.clickable(row, Target::Row(index));
        }
    }
}

/// Still snow, since an idle menu draws nothing. It keeps off the middle of the screen.
fn snow(painter: &mut Painter<'_>, area: Rect, clear: Rect) {
    for flake in 0..(area.area() / 45) as usize {
        let place =
            Rect::new(scatter(2 * flake, area.width), scatter(2 * flake + 1, area.height), 1, 1);
        if !clear.intersects(place) {
            let (symbol, style) =
                [("·", painter.theme.dim()), ("•", painter.theme.line())][flake % 2];
            painter.draw(place, Span::styled(symbol, style));
        }
    }
}
