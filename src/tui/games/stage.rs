//! What every game's drawing shares: the prompt, the captions and the winner's banner.

use ratatui::{
    layout::{HorizontalAlignment, Rect, Size},
    style::Style,
};

use crate::{
    play::{Names, narrate},
    rules::{BySide, Need, Side},
    tui::{
        game_model::GameModel,
        geometry::middle,
        key::Key,
        painter::{Painter, take_bottom, take_top},
        text::{fit, wrap},
        widgets::{
            OddsChart,
            letters::{BOLD, Stencil},
        },
    },
};

/// What the screen that owns the model adds to it.
#[derive(Debug, Default)]
pub(crate) struct Stage {
    /// Replaces the line that says what is at stake.
    pub(crate) prompt: Option<String>,
    /// Who is being waited for. It is said when nothing is at stake.
    pub(crate) roller: Option<Side>,
    /// Show the card that opens the round instead of the dice.
    pub(crate) card: bool,
    /// Show the winner instead of the dice, with this line under the name.
    pub(crate) banner: Option<String>,
    /// The odds over a finished game, to chart under the winner.
    pub(crate) story: Vec<f64>,
    /// What a click on the coin or dice presses.
    pub(crate) click: Option<Key>,
    /// Show what each spot is worth, in a game whose spots have a swing.
    pub(crate) is_shaded: bool,
    /// The choice to pick out.
    pub(crate) pointed: Option<crate::rules::Input>,
}

/// Where the panels go. `update` needs this too, to know how far a page of the log is.
pub(crate) struct Panels {
    pub(crate) board: Rect,
    pub(crate) score: Rect,
    pub(crate) stage: Rect,
    pub(crate) log: Rect,
}

impl GameModel {
    /// Runs `say` with the names cut short enough for a line of this width.
    pub(crate) fn briefly<T>(&self, width: u16, say: impl FnOnce(Names<'_>) -> T) -> T {
        let short = self.names().0.map(|name| fit(name, (width / 4).max(8)));
        say(BySide([&short[0], &short[1]]))
    }

    /// The owner's prompt, or else what the coming roll needs.
    pub(crate) fn prompt(&self, stage: &Stage, width: u16) -> Option<String> {
        stage.prompt.clone().or_else(|| {
            self.briefly(width, |names| match self.board.position.need() {
                Need::Decision(side) => {
                    let choices = self.board.position.legal_inputs().into_iter();
                    let words = narrate::either(choices.map(|choice| narrate::choice(choice).0));
                    Some(format!("{}: {words}?", names[side]))
                }
                _ => {
                    let waiting = || stage.roller.map(|side| format!("{} to roll.", names[side]));
                    self.board.position.outlook(names).or_else(waiting)
                }
            })
        })
    }

    /// The final score in large figures, over the winner's name and, given room, the game's story.
    pub(crate) fn banner(
        &self,
        painter: &mut Painter<'_>,
        mut area: Rect,
        line: &str,
        story: &[f64],
    ) {
        let (theme, Some(winner)) = (painter.theme, self.board.position.winner()) else { return };
        if area.height >= 14 && !story.is_empty() {
            let rows = (area.height - 1) / 2;
            painter.draw(take_bottom(&mut area, rows), OddsChart::of_odds(story, theme));
            painter.centre(
                take_bottom(&mut area, 1),
                crate::tui::text::line("Chance to win", theme.dim()),
            );
        }
        let victory = format!("{}!", narrate::victory(self.names()[winner]));
        let words = (wrap(&victory, area.width).len() + wrap(line, area.width).len()) as u16;

        let score = narrate::pair(self.board.position.points());
        let figures = Stencil::text(BOLD, &score);
        let room = Size::new(
            (area.width * 4 / 5).max(area.width.min(figures.width())),
            area.height.saturating_sub(words + 1),
        );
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
