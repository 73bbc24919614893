//! What the game screen adds to a game's picture: the prompt, the status and the questions.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{GameScreen, Play, Question, served};
use crate::{
    play::{GameKind, PlayerName},
    rules::{Need, Side},
    tui::{
        game::{self, NextStep, Stage, model::GameModel},
        key::SPACE,
        painter::Painter,
        screen::View,
        shared::Shared,
        text::fit,
        widgets::Dialog,
    },
};

/// What becomes of the game if the player leaves it.
#[derive(Clone, Copy)]
pub(super) enum Leaving {
    Kept,
    Unsaved,
    ClockRunsOn,
}

impl Leaving {
    pub(super) const fn label(self) -> &'static str {
        match self {
            Self::Kept => "leave and keep the game",
            Self::Unsaved => "leave, unsaved",
            Self::ClockRunsOn => "leave",
        }
    }

    const fn explanation(self) -> &'static str {
        match self {
            Self::Kept => " Leaving keeps it for later.",
            Self::Unsaved => "",
            Self::ClockRunsOn => {
                " If you leave, the turn clock runs on, and three missed turns give the game up."
            }
        }
    }
}

impl GameScreen {
    pub(super) fn leaving(&self) -> Leaving {
        match &self.play {
            Play::Local(local) if local.table.table.has_failed() => Leaving::Unsaved,
            Play::Served(served) if served.view.is_in_tournament => Leaving::ClockRunsOn,
            _ => Leaving::Kept,
        }
    }

    pub(super) fn shows_card(&self) -> bool {
        matches!(&self.play, Play::Local(local) if local.shows_card(&self.game))
    }

    /// The words at the right of the header.
    fn status(&self, shared: &Shared) -> String {
        let served = match &self.play {
            Play::Local(local) => return local.table.status().unwrap_or_default().to_owned(),
            Play::Served(served) => served,
        };
        let mut remarks = served.view.remarks();
        if let Some(clock) = served::turn_clock(shared) {
            remarks.push(format!("{} s", clock.as_secs()));
        }
        if served.view.seat.is_none() {
            remarks.push("watching".to_owned());
        } else if served.is_my_turn(&self.game) {
            remarks.push("your turn".to_owned());
        }
        remarks.join(" · ")
    }

    /// The person at this screen who is to roll now.
    fn roller(&self) -> Option<Side> {
        let is_to_roll = match &self.play {
            Play::Local(_) => self.game.has_caught_up() && self.next_step() == NextStep::Roll,
            Play::Served(served) => served.is_my_roll(&self.game),
        };
        self.game.board.position.mover().filter(|_| is_to_roll)
    }

    /// On a server, the line that says whom the game is waiting for, if that is someone else.
    fn waiting_for(&self, width: u16) -> Option<String> {
        let Play::Served(served) = &self.play else { return None };
        let side = self.session().awaited().filter(|_| self.game.has_caught_up())?;
        let name = fit(self.game.names()[side], width / 5);
        if served.view.is_paused {
            Some("The host has paused the tournament.".to_owned())
        } else if served.view.away[side] {
            Some(format!("{name} is away. The game waits for them."))
        } else {
            (served.view.seat != Some(side)).then(|| format!("Waiting for {name}."))
        }
    }

    fn has_asked_for_hint(&self) -> bool {
        self.hint_at == Some(self.game.board.steps)
    }

    /// A hint is shown only once the stored game is marked as hinted.
    fn may_show_hint(&self) -> bool {
        match &self.play {
            Play::Local(local) => local.table.table.may_show_hint(),
            Play::Served(served) => served.view.session.is_hinted(),
        }
    }

    fn shows_hint(&self) -> bool {
        self.has_asked_for_hint() && self.may_show_hint() && self.game.scores.is_solved
    }

    fn hint(&self) -> Option<String> {
        let Need::Decision(side) = self.game.board.position.need() else { return None };
        let is_unsaved = matches!(self.leaving(), Leaving::Unsaved);
        if self.has_asked_for_hint() && is_unsaved && !self.may_show_hint() {
            return Some("There is no hint until the game can be saved.".to_owned());
        }
        self.shows_hint().then(|| game::view::hint(&self.game, side))
    }
}

impl View for GameScreen {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let stage = Stage {
            prompt: self.hint().or_else(|| self.waiting_for(area.width)),
            roller: self.roller(),
            card: self.shows_card(),
            note: self.note.clone(),
            shows_answer: self.shows_hint(),
            pointed: self.pointer.0,
            click: Some(SPACE),
            ..Stage::default()
        };
        let status_style = match &self.play {
            Play::Local(_) => theme.alarm().reversed(),
            Play::Served(served) if served.is_my_turn(&self.game) => theme.selected(),
            Play::Served(_) => theme.text().reversed(),
        };
        let below = game::view::header(
            &self.game,
            &stage,
            &self.status(shared),
            status_style,
            area,
            painter,
        );
        game::view::view(&self.game, &stage, shared, below, painter);
    }

    /// When the screen will next look different without any input.
    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        match &self.play {
            Play::Local(local) => local.next_tick(&self.game, self.question.is_some()),
            Play::Served(_) => served::next_tick(&self.game, shared),
        }
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let question = self.question?;
        let cost = format!("Giving up {}.", self.session().setup().forfeit());
        Some(match question {
            Question::Stop => Dialog::new("Stop playing?", cost + self.leaving().explanation()),
            Question::WhoGivesUp => Dialog::new("Who gives up?", cost),
            Question::Hint => Dialog::new("Hint", "A hinted game stays off the leaderboard."),
        })
    }

    fn colours(&self) -> GameKind {
        self.game.kind()
    }

    fn game(&self) -> Option<&GameModel> {
        Some(&self.game)
    }

    fn keeps_name(&self, name: &PlayerName) -> bool {
        !self.is_served() && self.game.has_player(name)
    }

    fn is_live(&self) -> bool {
        self.is_served()
    }
}
