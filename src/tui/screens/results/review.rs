//! The review page: luck against skill, what each decision cost, and the position at one of them.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        HorizontalAlignment, Layout, Margin, Rect,
    },
    text::{Line, Span},
};

use crate::{
    odds,
    play::{Decision, Session, Story, narrate},
    rules::Side,
    tui::{
        game_model::GameModel,
        games::scene,
        geometry::middle,
        list::{Cursor, Movement},
        painter::{Painter, take_bottom, take_left, take_right, take_top},
        text::{fit, line, wrap},
        widgets::{
            chrome,
            table::{self, Column, Entry},
        },
    },
};

/// The columns that one choice and its odds take.
const CHOICE: u16 = 14;

#[derive(Debug)]
pub(super) struct Review {
    pub(super) story: Story,
    pub(super) cursor: Cursor,
    /// Held at the chosen decision.
    position: GameModel,
}

impl Review {
    /// It opens at a person's worst mistake.
    pub(super) fn new(session: &Session, story: Story) -> Self {
        let worst = story.worst().first().copied();
        let row = story.decisions.iter().position(|decision| Some(decision.step) == worst);
        let mut review =
            Self { story, cursor: Cursor::default(), position: GameModel::new(session.clone()) };
        review.position.mark_solved();
        review.go(Movement::To(row.unwrap_or(0)), 0);
        review
    }

    pub(super) fn go(&mut self, movement: Movement, page: u16) {
        self.cursor.go(movement, self.story.decisions.len(), page);
        if let Some(step) = self.chosen().map(|decision| decision.step) {
            self.position.jump_to(step);
        }
    }

    pub(super) fn chosen(&self) -> Option<&Decision> {
        self.story.decisions.get(self.cursor.0)
    }

    pub(super) fn view(&self, painter: &mut Painter<'_>, area: Rect) {
        let width = (area.width * 2 / 5 + 2).clamp(29, 56);
        let [left, right] = area.layout(&Layout::horizontal([Length(width), Fill(1)]));
        let moral = self.position.briefly(width, |names| self.story.moral(names));
        let rows = 6 + wrap(&moral, width - 4).len() as u16;
        let [balance, list] = left.layout(&Layout::vertical([Length(rows), Fill(1)]));
        self.balance(painter, balance, &moral);
        self.list(painter, list);
        match self.chosen() {
            Some(decision) => self.decision(painter, right, decision),
            None => {
                let inside = painter.panel(right, "Position");
                chrome::placeholder(painter, inside, "The dice gave nobody a decision to make.");
            }
        }
    }

    /// Two bars that lean towards whoever luck and skill favoured.
    fn balance(&self, painter: &mut Painter<'_>, area: Rect, moral: &str) {
        let (theme, mut inside) = (painter.theme, painter.panel(area, "Luck and skill"));
        let name =
            |side| theme.marked(side, fit(self.position.names()[side], (area.width - 14) / 2));
        let mut row = take_top(&mut inside, 1);
        take_left(&mut row, 6);
        painter.draw(row, name(Side::First));
        painter.draw(row, Line::from(name(Side::Second)).right_aligned());
        let shares = self.story.shares();
        let longest = shares.iter().fold(50.0, |most: f64, share| most.max(share.abs()));
        for (label, share) in ["Luck", "Skill"].into_iter().zip(shares) {
            let mut row = take_top(&mut inside, 1);
            painter.draw(take_left(&mut row, 6), Span::styled(label, theme.text().bold()));
            let half = (row.width - 1) / 2;
            let halves = [take_left(&mut row, half), take_right(&mut row, half)];
            painter.draw(row, Span::styled("│", theme.dim()));
            let side = if share < 0.0 { Side::Second } else { Side::First };
            let bar = "■".repeat((share.abs() / longest * f64::from(half)).ceil() as usize);
            let (bar, figure) = (
                line(bar, theme.side(side)),
                line(format!(" {:.1}% ", share.abs()), theme.side(side)),
            );
            let (left, right) = if side == Side::First { (bar, figure) } else { (figure, bar) };
            painter.draw(halves[0], left.right_aligned());
            painter.draw(halves[1], right);
        }
        let given = self.story.given_away();
        let [first, second] =
            Side::BOTH.map(|side| theme.marked(side, format!("{:.1}% ", 100.0 * given[side])));
        let label =
            Span::styled(if inside.width < 28 { "Cost " } else { "Given away " }, theme.dim());
        painter.draw(take_bottom(&mut inside, 1), Line::from_iter([label, first, second]));
        painter.prose(inside, moral, theme.text(), HorizontalAlignment::Left);
    }

    fn list(&self, painter: &mut Painter<'_>, area: Rect) {
        let (theme, total, worst) = (painter.theme, self.story.decisions.len(), self.story.worst());
        painter.panel(area, format!("Decisions · {total}"));
        let inside = area.inner(Margin::new(1, 1));
        let window = self.cursor.window(total, inside.height.saturating_sub(1));
        chrome::scrollbar(painter, area, &window, total);
        let entry = |index: usize| {
            let decision @ &Decision { step, round, side, choice, cost, .. } =
                &self.story.decisions[index];
            let is_chosen = index == self.cursor.0;
            let tone = |style| if is_chosen { theme.selected() } else { style };
            let rank = worst.iter().position(|&worst| worst == step);
            let cells = vec![
                format!(" {round}").into(),
                Span::styled(
                    theme.marked(side, narrate::choice(choice).0).content,
                    tone(theme.side(side)),
                ),
                decision.situation.as_str().into(),
                Span::styled(
                    decision.verdict().replace("cost ", ""),
                    tone(if cost > 0.0 { theme.alarm() } else { theme.dim() }),
                ),
                Span::styled(
                    rank.map_or(String::new(), |rank| format!("worst {}", rank + 1)),
                    tone(theme.alarm()),
                ),
            ];
            Entry { cells, style: tone(theme.text()), item: Some(index) }
        };
        let columns = [
            Column::left(" Rd", 4),
            Column::rest("Choice"),
            Column::left("At", if inside.width >= 46 { inside.width - 34 } else { 0 }),
            Column::right("Cost", 7),
            Column::right("", if inside.width >= 30 { 8 } else { 0 }),
        ];
        table::draw(painter, inside, &columns, 1, window.map(entry));
    }

    fn decision(&self, painter: &mut Painter<'_>, area: Rect, decision: &Decision) {
        let (theme, game, choices) =
            (painter.theme, &self.position.board.position, &self.position.scores.choices);
        let name =
            theme.marked(decision.side, fit(self.position.names()[decision.side], area.width / 3));
        painter.panel(area, Line::from_iter([name, format!(", {}", decision.situation).into()]));
        let mut inside = area.inner(Margin::new(1, 1));
        let width = if choices.len() > 2 { CHOICE } else { CHOICE + 7 };
        let across = usize::from((inside.width / width).max(1)).min(choices.len().max(1));
        let mut below = take_bottom(&mut inside, choices.len().div_ceil(across) as u16 + 1);
        scene(game).diagram(&self.position, painter, inside);

        painter.centre(take_top(&mut below, 1), line("To win after each · ★ best", theme.dim()));
        let best = odds::best(choices).map_or(0.0, |(_, win)| win);
        for (choices, row) in choices.chunks(across).zip(below.rows()) {
            let mut row = middle(row, across as u16 * width, 1);
            for &(choice, win) in choices {
                let star = if win + odds::TIE >= best { "★" } else { " " };
                let text = format!(
                    "{star}{} {}",
                    narrate::choice(choice).0,
                    narrate::chance_after(game, decision.side, (choice, win), false)
                );
                let style = if choice == decision.choice { theme.selected() } else { theme.text() };
                painter.draw(take_left(&mut row, width), Span::styled(text, style));
            }
        }
    }
}
