//! The review page: luck against skill, what each decision cost, and the position at one of them.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Span, Text},
    widgets::{Padding, Row, Table},
};

use crate::{
    odds,
    play::{Decision, Session, Story, narrate},
    rules::{Input, Side},
    tui::{
        game_model::GameModel,
        games::scene,
        geometry::middle,
        list::{Cursor, Movement},
        painter::Painter,
        text::{self, fit, line},
        theme::Theme,
        widgets::{
            chrome,
            table::{self, Column, Entry},
        },
    },
};

/// The columns that one choice and its odds take.
const CHOICE_WIDTH: u16 = 14;

/// The columns before the luck and skill bars.
const LABEL_WIDTH: u16 = 6;

#[derive(Debug)]
pub(super) struct Review {
    pub(super) story: Story,
    pub(super) cursor: Cursor,
    /// The game, held at the chosen decision.
    position: GameModel,
}

impl Review {
    /// The review opens at a person's worst mistake.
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
        let moral = text::wrapped(&moral, width - 4, painter.theme.text());
        let [balance, list] =
            left.layout(&Layout::vertical([Length(6 + text::rows(&moral)), Fill(1)]));

        self.draw_balance(painter, balance, moral);
        self.draw_list(painter, list);
        match self.chosen() {
            Some(decision) => self.draw_decision(painter, right, decision),
            None => {
                let block = painter.theme.panel("Position");
                let inside = block.inner(right);
                painter.draw(right, block);
                chrome::placeholder(painter, inside, "The dice gave nobody a decision to make.");
            }
        }
    }

    /// Draws two bars that lean towards whoever luck and skill favoured.
    fn draw_balance(&self, painter: &mut Painter<'_>, area: Rect, moral: Text<'_>) {
        let theme = painter.theme;
        let block = theme.panel("Luck and skill");
        let inside = block.inner(area);
        let [names_row, luck_row, skill_row, moral_area, cost_row] =
            inside.layout(&Layout::vertical([Length(1), Length(1), Length(1), Fill(1), Length(1)]));
        let [_, names_area] = names_row.layout(&Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]));
        painter.draw(area, block);

        let name =
            |side| theme.marked(side, fit(self.position.names()[side], (area.width - 14) / 2));
        painter.draw(names_area, name(Side::First));
        painter.draw(names_area, Line::from(name(Side::Second)).right_aligned());

        let [luck, skill] = self.story.shares();
        let longest = luck.abs().max(skill.abs()).max(50.0);
        draw_leaning_bar(painter, luck_row, "Luck", luck, longest);
        draw_leaning_bar(painter, skill_row, "Skill", skill, longest);
        painter.draw(moral_area, moral);

        let given = self.story.given_away();
        let [first, second] =
            Side::BOTH.map(|side| theme.marked(side, format!("{:.1}% ", 100.0 * given[side])));
        let label = if inside.width < 28 { "Cost " } else { "Given away " };
        painter.draw(cost_row, Line::from_iter([Span::styled(label, theme.dim()), first, second]));
    }

    fn draw_list(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let total = self.story.decisions.len();
        let block = theme.panel(format!("Decisions · {total}")).padding(Padding::ZERO);
        let inside = block.inner(area);
        painter.draw(area, block);

        let window = self.cursor.window(total, inside.height.saturating_sub(1));
        chrome::scrollbar(painter, area, &window, total);
        let columns = [
            Column::left(" Rd", 4),
            Column::rest("Choice"),
            Column::left("At", if inside.width >= 46 { inside.width - 34 } else { 0 }),
            Column::right("Cost", 7),
            Column::right("", if inside.width >= 30 { 8 } else { 0 }),
        ];
        let worst = self.story.worst();
        let entries = window.map(|index| self.list_entry(index, &worst, theme));
        table::draw(painter, inside, &columns, 1, entries);
    }

    /// One decision as a row of the list. `worst` holds the steps of the worst mistakes, in order.
    fn list_entry(&self, index: usize, worst: &[usize], theme: &Theme) -> Entry<'_> {
        let decision = &self.story.decisions[index];
        let unless_chosen = |style| if index == self.cursor.0 { theme.selected() } else { style };
        let choice = theme.marked(decision.side, narrate::choice(decision.choice).0);
        let cost_style = if decision.cost > 0.0 { theme.alarm() } else { theme.dim() };
        let rank = match worst.iter().position(|&step| step == decision.step) {
            Some(rank) => format!("worst {}", rank + 1),
            None => String::new(),
        };
        let cells = vec![
            Span::raw(format!(" {}", decision.round)),
            choice.style(unless_chosen(theme.side(decision.side))),
            Span::raw(&decision.situation),
            Span::styled(decision.verdict().replace("cost ", ""), unless_chosen(cost_style)),
            Span::styled(rank, unless_chosen(theme.alarm())),
        ];
        Entry { cells, style: unless_chosen(theme.text()), item: Some(index) }
    }

    /// Draws the position at a decision, and below it what each choice was worth.
    fn draw_decision(&self, painter: &mut Painter<'_>, area: Rect, decision: &Decision) {
        let theme = painter.theme;
        let game = &self.position.board.position;
        let choices = &self.position.scores.choices;
        let name = fit(self.position.names()[decision.side], area.width / 3);
        let title =
            [theme.marked(decision.side, name), Span::raw(format!(", {}", decision.situation))];
        let block = theme.panel(Line::from_iter(title)).padding(Padding::ZERO);
        let inside = block.inner(area);

        let width = if choices.len() > 2 { CHOICE_WIDTH } else { CHOICE_WIDTH + 7 };
        let per_row = usize::from(inside.width / width).min(choices.len()).max(1);
        let choice_rows = choices.len().div_ceil(per_row) as u16;
        let [diagram, caption, choices_area] =
            inside.layout(&Layout::vertical([Fill(1), Length(1), Length(choice_rows)]));

        painter.draw(area, block);
        scene(game).diagram(&self.position, painter, diagram);
        painter.draw(caption, line("To win after each · ★ best", theme.dim()).centered());

        let best = odds::best(choices).map_or(0.0, |(_, win)| win);
        let cell = |&(choice, win): &(Input, f64)| {
            let star = if win + odds::TIE >= best { "★" } else { " " };
            let chance = narrate::chance_after(game, decision.side, (choice, win), false);
            let style = if choice == decision.choice { theme.selected() } else { theme.text() };
            Span::styled(format!("{star}{} {chance}", narrate::choice(choice).0), style)
        };
        let rows = choices.chunks(per_row).map(|row| Row::new(row.iter().map(cell)));
        let grid = Table::new(rows, vec![width; per_row]).column_spacing(0);
        painter.draw(middle(choices_area, per_row as u16 * width, choice_rows), grid);
    }
}

/// Draws a bar from the middle of a row: leftwards for a positive share, which favours the first
/// side, and rightwards for a negative one. A share of `longest` fills its half.
fn draw_leaning_bar(painter: &mut Painter<'_>, row: Rect, label: &str, share: f64, longest: f64) {
    let theme = painter.theme;
    let half = row.width.saturating_sub(LABEL_WIDTH + 1) / 2;
    let [label_area, left, axis, right] =
        row.layout(&Layout::horizontal([Length(LABEL_WIDTH), Length(half), Fill(1), Length(half)]));
    painter.draw(label_area, Span::styled(label, theme.text().bold()));
    painter.draw(axis, Span::styled("│", theme.dim()));

    let side = if share < 0.0 { Side::Second } else { Side::First };
    let length = (share.abs() / longest * f64::from(half)).ceil() as usize;
    let bar = line("■".repeat(length), theme.side(side));
    let figure = line(format!(" {:.1}% ", share.abs()), theme.side(side));
    let (on_left, on_right) = if side == Side::First { (bar, figure) } else { (figure, bar) };
    painter.draw(left, on_left.right_aligned());
    painter.draw(right, on_right);
}
