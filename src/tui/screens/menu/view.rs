//! Drawing the main menu: a card for each game, over three groups of everything else.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    text::{Line, Span},
    widgets::{Block, Padding},
};

use super::{
    Menu,
    items::{COLUMNS, Column, Item},
};
use crate::{
    data::Summary,
    play::{
        GameKind, PlayerName,
        games::chain::{daily::PUZZLES, lessons},
        narrate,
    },
    rules::Side,
    tui::{
        Painter, Shared, Target, Theme, View, columns, fit, fit_sides,
        game::{self, GameCard},
        line, middle,
    },
};

/// The items in the longest group.
const GROUP_ITEMS: u16 = 4;

impl View for Menu {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let title_room = Size::new(area.width - 2, area.height / 4);
        let title = (game::look(GameKind::default()).title)(title_room, theme);
        let width = (title.width.max(area.width * 3 / 4).max(78)).min(area.width);
        let gap = if area.height >= 34 { 1 } else { 0 };
        let pitch = 1 + gap;
        let group_rows = (GROUP_ITEMS - 1) * pitch + 3;
        // The cards take what the rest leaves, less a row above the title if they can spare it.
        let spare = area.height.saturating_sub(title.rows() + 2 + group_rows + 3 * gap);
        let card_rows = if spare > 9 { (spare - 1).min(width / 6).max(9) } else { spare };
        let margin = if spare > card_rows { 1 } else { 0 };
        let heights = [margin, title.rows() + gap, 1, 1 + gap, card_rows + gap + group_rows];
        let menu = middle(area, width, heights.iter().sum());
        let [_, title_area, tagline, unfinished, body] =
            menu.layout(&Layout::vertical(heights.map(Length)));

        painter.draw(title_area, &title);
        let class = shared.class.as_ref().map(|class| format!("In class {}", class.name));
        let words = class.as_deref().unwrap_or("Three dice games, with exact odds");
        painter.draw(tagline, line(words, theme.dim()).centered());
        if let Some(game) = &self.unfinished {
            let label = self.label(Item::Continue, &continue_label(game, width), theme);
            let place = middle(unfinished, label.width() as u16, 1);
            painter.draw(place, label);
            painter.clickable(place, Target::Row(Item::Continue.place()));
        }
        let places = body.layout::<3>(&Layout::horizontal([Fill(1); 3]).spacing(1 + gap));
        for (column, place) in COLUMNS.iter().zip(places) {
            let [card, _, group] =
                place.layout(&Layout::vertical([Length(card_rows), Length(gap), Fill(1)]));
            self.draw_card(column.game, shared, card, painter);
            self.draw_group(column, pitch, shared, group, painter);
        }
    }
}

impl Menu {
    fn label(&self, item: Item, text: &str, theme: &Theme) -> Line<'static> {
        let (key, _) = item.key_and_label();
        if item == self.chosen {
            return Span::styled(format!(" {key} {text} "), theme.selected()).into();
        }
        let words = Span::styled(format!("{text} "), theme.text());
        Line::from_iter([Span::styled(format!(" {key} "), theme.accent()), words])
    }

    fn draw_card(&self, game: GameKind, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let item = Item::Game(game);
        let label = self.label(item, game.title(), painter.theme);
        let is_chosen = item == self.chosen;
        painter.draw(area, GameCard { game, label, is_chosen, shared, theme: painter.theme });
        painter.clickable(area, Target::Row(item.place()));
    }

    /// `pitch` is the rows from one item to the next.
    fn draw_group(
        &self,
        column: &Column,
        pitch: u16,
        shared: &Shared,
        area: Rect,
        painter: &mut Painter<'_>,
    ) {
        let theme = painter.theme;
        let mut block = theme.panel(column.heading).padding(Padding::ZERO);
        let inside = area.inner(Margin::new(1, 1));
        if column.is_games_own {
            let tint = game::theme(column.game, shared).tints[Side::First];
            painter.draw(inside, Block::new().style(theme.text().bg(tint)));
            if let Some(player) = &shared.settings.player {
                let whose = self.whose_progress(player, inside.width - 2);
                block = block.title_bottom(line(format!(" {whose} "), theme.dim()).right_aligned());
            }
        }
        painter.draw(area, block);

        let list = middle(inside, inside.width, (GROUP_ITEMS - 1) * pitch + 1);
        for (&item, row) in column.group.iter().zip(list.rows().step_by(pitch.into())) {
            let (_, text) = item.key_and_label();
            let label = self.label(item, text, theme);
            let remark = self.remark(item);
            if label.width() as u16 + columns(&remark) < row.width {
                painter.draw(row, line(format!("{remark} "), theme.dim()).right_aligned());
            }
            painter.draw(row, label);
            painter.clickable(row, Target::Row(item.place()));
        }
    }

    /// The name that the coach's figures belong to, with any streak of daily puzzles.
    fn whose_progress(&self, player: &PlayerName, width: u16) -> String {
        let streak = match self.progress.streak {
            0 => String::new(),
            days => format!(" · streak {days}"),
        };
        format!("{}{streak}", fit(player.as_str(), width.saturating_sub(columns(&streak))))
    }

    /// A few words beside an item: what it is for, or how far the last player has got with it.
    fn remark(&self, item: Item) -> String {
        let progress = &self.progress;
        let share = |done: usize, all: usize| match done {
            0 => String::new(),
            _ if done >= all => "done".to_owned(),
            _ => format!("{done}/{all}"),
        };
        match item {
            Item::Host => "other devices".to_owned(),
            Item::Lab => "probability".to_owned(),
            Item::Lessons => share(progress.lessons, lessons::COUNT),
            Item::Daily if progress.answered == 0 => "new".to_owned(),
            Item::Daily => share(progress.answered, PUZZLES),
            Item::Run if progress.best_run > 0 => format!("best {}", progress.best_run),
            _ => String::new(),
        }
    }
}

fn continue_label(game: &Summary, width: u16) -> String {
    let [first, second] = fit_sides(game.setup.names(), width / 6);
    let title = game.setup.variant.kind.title();
    let score = narrate::pair(game.points);
    fit(&format!("Continue {title}: {first} v {second}, {score}"), width - 4).into_owned()
}
