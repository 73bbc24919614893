//! What the two games' tables share: the header, the log, and the winner's banner.

use ratatui::{
    layout::{HorizontalAlignment, Margin, Rect, Size},
    style::Style,
};

use super::{Playback, diceicles, race};
use crate::{
    play::{Keyword, Names, narrate, outlook},
    rules::{BySide, Need, Rules, Side, State},
    tui::{
        keymap::{Key, Keymap},
        list::Move,
        model::Shared,
        painter::{Painter, Target, fit, middle, take_bottom, take_top, wrap},
        widgets::{
            EventLog, chrome,
            letters::{BOLD, Stencil},
        },
    },
};

/// What the screen that owns the playback adds to it.
#[derive(Debug, Default)]
pub(crate) struct Stage {
    /// Replaces the line that says what is at stake.
    pub(crate) prompt: Option<String>,
    /// Who is being waited for. It is said when nothing is at stake.
    pub(crate) roller: Option<Side>,
    /// DICEICLES: show the card that opens the round instead of the dice.
    pub(crate) card: bool,
    /// Show the winner instead of the dice, with this line under the name.
    pub(crate) banner: Option<String>,
    /// What a click on the coin or dice presses.
    pub(crate) click: Option<Key>,
}

/// Where the panels go. `update` needs this too, to know how far a page of the log is.
pub(crate) struct Panels {
    pub(crate) board: Rect,
    pub(crate) score: Rect,
    pub(crate) stage: Rect,
    pub(crate) log: Rect,
}

pub(crate) fn scroll_keys<A: Copy>(keys: Keymap<A>, action: fn(Move) -> A) -> Keymap<A> {
    let moves = [
        (Key::PageUp, Move::Pages(-1)),
        (Key::PageDown, Move::Pages(1)),
        (Key::WheelUp, Move::By(-3)),
        (Key::WheelDown, Move::By(3)),
    ];
    keys.bind(moves.map(|(key, movement)| (key, action(movement))), 0, "scroll the log")
}

impl Playback {
    /// Takes the top row for the title and the round.
    pub(crate) fn header(&self, painter: &mut Painter<'_>, area: &mut Rect, stage: &Stage) {
        let setup = self.session.setup();
        let mut detail = match &self.game.0 {
            State::Race(race) => race::progress(self, race),
            State::Diceicles(dice) => diceicles::progress(self, dice, stage),
        };
        match (setup.variant.rules, setup.computer_level()) {
            (Rules::Classic, _) => {}
            (rules, None) => detail += &format!(" · {}", rules.label()),
            (rules, Some(level)) => detail += &format!(" · {}, {}", rules.label(), level.word()),
        }
        chrome::header(painter, area, self.kind().title(), &detail);
    }

    /// Draws everything below the header, and returns where the log went.
    pub(crate) fn view(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        shared: &Shared,
        stage: &Stage,
    ) -> Rect {
        let panels = self.panels(area, shared);
        let odds = shared.settings.odds.then(|| self.odds()).flatten();
        match &self.game.0 {
            State::Race(game) => race::view(self, game, painter, &panels, odds, stage),
            State::Diceicles(game) => diceicles::view(self, game, painter, &panels, odds, stage),
        }
        if let Some(key) = stage.click {
            painter.clickable(panels.stage, Target::Key(key));
        }
        let title = if self.log_end.is_some() { "Log ↓ pgdn for more" } else { "Log" };
        let inside = painter.panel(panels.log, title);
        if self.events().is_empty() {
            chrome::placeholder(painter, inside, "Every flip and roll will be listed here.");
        }
        painter.draw(log_text(panels.log), self.log().styled(painter.theme));
        panels.log
    }

    pub(crate) fn scroll_log(&mut self, movement: Move, shared: &Shared) {
        let mut area = shared.area();
        take_top(&mut area, 1);
        let size = log_text(self.panels(area, shared).log).as_size();
        let lines = match movement {
            Move::By(lines) => lines as i32,
            Move::Pages(pages) => pages as i32 * i32::from(size.height.max(3) - 2),
            Move::To(_) => return,
        };
        let end = self.log().scrolled(lines, size);
        self.log_end = (end < self.events().len()).then_some(end);
    }

    /// Playing on brings the newest lines back into view.
    pub(crate) const fn follow_log(&mut self) {
        self.log_end = None;
    }

    fn panels(&self, area: Rect, shared: &Shared) -> Panels {
        let log_width = (area.width * 3 / 8).clamp(25, 60);
        match &self.game.0 {
            State::Race(game) => race::panels(game, area, log_width, shared.settings.odds),
            State::Diceicles(_) => diceicles::panels(area, log_width),
        }
    }

    fn log(&self) -> EventLog<'_> {
        let events = self.events();
        EventLog { events, names: self.names(), end: self.log_end.unwrap_or(events.len()) }
    }

    pub(crate) fn names(&self) -> Names<'_> {
        self.session.setup().names()
    }

    /// Runs `say` with the names cut short enough for a line of this width.
    pub(crate) fn briefly<T>(&self, width: u16, say: impl FnOnce(Names<'_>) -> T) -> T {
        let short = self.names().0.map(|name| fit(name, (width / 4).max(8)));
        say(BySide([&short[0], &short[1]]))
    }

    /// The owner's prompt, or else what the coming roll needs.
    pub(crate) fn prompt(&self, stage: &Stage, width: u16) -> Option<String> {
        stage.prompt.clone().or_else(|| {
            self.briefly(width, |names| match self.game.need() {
                Need::Decision(side) => {
                    let [(bold, _), (safe, _)] = self.game.choices().map(narrate::choice);
                    Some(format!("{}: {bold} or {safe}?", names[side]))
                }
                _ => {
                    let waiting = || stage.roller.map(|side| format!("{} to roll.", names[side]));
                    outlook(&self.game, names).or_else(waiting)
                }
            })
        })
    }

    /// The final score in large figures, over the winner's name.
    pub(crate) fn banner(&self, painter: &mut Painter<'_>, area: Rect, line: &str) {
        let (theme, Some(winner)) = (painter.theme, self.game.winner()) else { return };
        let victory = format!("{}!", narrate::victory(self.names()[winner]));
        let words = (wrap(&victory, area.width).len() + wrap(line, area.width).len()) as u16;

        let score = narrate::pair(self.game.points());
        let figures = Stencil::text(BOLD, &score);
        let room = Size::new(area.width * 4 / 5, area.height.saturating_sub(words + 1));
        let dash = Stencil::advance(BOLD, &score, score.find('-').unwrap_or(0));
        let colour = |x: u16, _| match x.checked_sub(dash) {
            None => Some(theme.colours.sides[Side::First]),
            Some(0..=5) => Some(theme.colours.dim),
            Some(_) => Some(theme.colours.sides[Side::Second]),
        };
        let pixels = figures.paint(figures.scale_for(room).min(3), colour);

        let mut block =
            middle(area, area.width, pixels.rows() + words + u16::from(pixels.rows() > 4));
        let text = take_bottom(&mut block, words);
        painter.draw(block, &pixels);
        let rest =
            painter.prose(text, &victory, theme.side(winner).bold(), HorizontalAlignment::Center);
        painter.prose(rest, line, theme.dim(), HorizontalAlignment::Center);
    }
}

/// The log's marks hang in its left margin.
fn log_text(panel: Rect) -> Rect {
    panel.inner(Margin::new(1, 1))
}

/// Centred texts, after a row of air if there is one to spare. Where rows run short, the first
/// texts give way.
pub(crate) fn captions(painter: &mut Painter<'_>, mut area: Rect, mut texts: &[(String, Style)]) {
    let (width, height) = (area.width, usize::from(area.height));
    let rows = |texts: &[(String, Style)]| {
        texts.iter().map(|(text, _)| wrap(text, width).len()).sum::<usize>()
    };
    while texts.len() > 1 && rows(texts) > height {
        texts = &texts[1..];
    }
    take_top(&mut area, u16::from(rows(texts) < height));
    for (text, style) in texts {
        area = painter.prose(area, text, *style, HorizontalAlignment::Center);
    }
}
