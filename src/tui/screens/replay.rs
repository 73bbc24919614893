//! A finished game, shown again as it was played.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::{
    data::{TableId, TableView},
    play::{PlayerName, Session, narrate},
    rules::{Break, Game, Need},
    tui::{
        BACK, ButtonKind, Context, Key, Keymap, Movement, Painter, Route, SMALLEST, SPACE,
        SPACE_OR_ENTER, ScreenEvent, Shared, Timer, Update, View, animation,
        game::{self, GameModel, Stage, keys::scroll_keys},
    },
};

/// The pause between moves, in seconds at normal speed.
const REST: f32 = 0.45;
const FASTEST: u8 = 64;

#[derive(Debug)]
pub(crate) struct Replay {
    pub(crate) game: GameModel,
    /// The position after each number of steps, in brief, so that moving about replays nothing.
    outline: Vec<Waypoint>,
    /// The step that the model is moving towards.
    target: usize,
    is_playing: bool,
    /// The seconds since the last move ended.
    rested: f32,
    /// How many times the usual speed.
    pace: u8,
    /// Whether the result pages are behind this screen already.
    from_result: bool,
}

#[derive(Debug)]
struct Waypoint {
    round: u16,
    /// Whether the next step belongs with the last one, as a die does with its coin.
    is_mid_move: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    PlayOrPause,
    Step { forward: bool },
    Round { forward: bool },
    Seek(usize),
    Pace { faster: bool },
    Scroll(Movement),
    Result,
    Back,
    Shown,
    Tick(Duration),
    Solved,
}

impl Replay {
    pub(crate) fn whole(session: &Session) -> Self {
        let table = TableView::new(TableId::Replay, session);
        Self { from_result: false, ..Self::excerpt(table, None) }
    }

    /// A replay that is paused just before `step`, or with `None` plays from the start.
    pub(crate) fn excerpt(table: TableView, step: Option<usize>) -> Self {
        let waypoint = |position: Game| Waypoint {
            round: position.round(),
            is_mid_move: position.at_break() == Break::None,
        };
        let outline = table.session.history().positions().map(waypoint).collect();
        let target = step.unwrap_or(0);
        let mut game = GameModel::at_start(table);
        game.jump_to(target);
        Self {
            game,
            outline,
            target,
            is_playing: step.is_none(),
            rested: 0.0,
            pace: 1,
            from_result: true,
        }
    }

    const fn end(&self) -> usize {
        self.game.total_steps()
    }

    /// The next place to stop in either direction. Steps that belong together go together.
    fn neighbour(&self, from: usize, forward: bool) -> usize {
        let move_on =
            |step: usize| if forward { self.end().min(step + 1) } else { step.saturating_sub(1) };
        let step = move_on(from);
        if self.outline[step].is_mid_move { move_on(step) } else { step }
    }

    fn round_start(&self, forward: bool) -> usize {
        let starts_round = |&step: &usize| self.outline[step].round != self.outline[step - 1].round;
        let mut starts = (1..self.outline.len()).filter(starts_round);
        if forward {
            starts.find(|&step| step > self.game.board.steps).unwrap_or(self.end())
        } else {
            starts.rfind(|&step| step < self.game.board.steps).unwrap_or(0)
        }
    }

    fn jump(&mut self, step: usize) {
        self.game.jump_to(step);
        self.target = self.game.board.steps;
        self.rested = 0.0;
    }

    /// Whether the position on show is at a decision that the reader may not see judged.
    fn is_at_private_decision(&self, shared: &Shared) -> bool {
        let Need::Decision(side) = self.game.board.position.need() else { return false };
        !shared.reader().sees_choices_of(self.game.session().setup(), side)
    }

    /// At a decision, what was chosen and what each choice was worth.
    fn commentary(&self, is_private: bool) -> Option<String> {
        let game = &self.game.board.position;
        let Need::Decision(side) = game.need() else { return None };
        let choice = self.game.next_input()?;
        if choice.decision_code().is_none() || !self.game.scores.is_solved {
            return None;
        }
        let words = narrate::choice(choice).0;
        Some(match &self.game.scores.explanation {
            Some(_) if self.is_playing || is_private => format!("Chose {words}."),
            Some(why) => format!(
                "Chose {words}. {}",
                self.game.briefly(SMALLEST.width, |names| why.advice(names))
            ),
            None if is_private => format!("Chose to {words}."),
            None => format!("{}\nChose to {words}.", game::words::chances(&self.game, side)),
        })
    }

    fn tick(&mut self, elapsed: Duration, shared: &Shared) {
        if !self.is_playing {
            return;
        }
        let rate = animation::rate(shared.settings.speed);
        let mut seconds = elapsed.as_secs_f32() * rate.unwrap_or(1.0) * f32::from(self.pace);
        if self.game.animation.is_still() {
            self.rested += seconds;
            seconds = 0.0;
        }
        while self.rested >= REST && self.target < self.end() {
            self.rested -= REST;
            self.target = self.neighbour(self.target, true);
        }
        if rate.is_some() {
            self.game.animate(seconds, |board| board.steps < self.target);
        } else {
            self.game.jump_to(self.target);
        }
        self.is_playing = !self.game.has_caught_up();
    }
}

impl Update for Replay {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let steps = [
            (Key::Left, Msg::Step { forward: false }),
            (Key::Right, Msg::Step { forward: true }),
            (Key::Char('h'), Msg::Step { forward: false }),
            (Key::Char('l'), Msg::Step { forward: true }),
        ];
        let rounds = [
            (Key::Up, Msg::Round { forward: false }),
            (Key::Down, Msg::Round { forward: true }),
            (Key::Char('k'), Msg::Round { forward: false }),
            (Key::Char('j'), Msg::Round { forward: true }),
        ];
        let paces = [
            (Key::Char('-'), Msg::Pace { faster: false }),
            (Key::Char('+'), Msg::Pace { faster: true }),
            (Key::Char('_'), Msg::Pace { faster: false }),
            (Key::Char('='), Msg::Pace { faster: true }),
        ];
        let keys = Keymap::new()
            .go_on(SPACE_OR_ENTER, if self.is_playing { "pause" } else { "play" }, Msg::PlayOrPause)
            .bind(steps, 2, "step")
            .labelled(ButtonKind::Choice, ["step back", "step on"])
            .bind(rounds, 2, "round")
            .labelled(ButtonKind::Extra, ["last round", "next round"])
            .back(BACK, "back", Msg::Back)
            .when(!self.from_result, |keys| keys.show(&[Key::Tab], "result", Msg::Result))
            .bind(paces, 2, "speed")
            .labelled(ButtonKind::Extra, ["slower", "faster"])
            .bind([(Key::Home, Msg::Seek(0)), (Key::End, Msg::Seek(usize::MAX))], 0, "start, end")
            .labelled(ButtonKind::Extra, ["to the start", "to the end"]);
        scroll_keys(keys, Msg::Scroll)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            _ => None,
        }
    }

    fn timer(&self, _: &Shared) -> Timer<Msg> {
        Timer::new(self.is_playing.then_some(animation::FRAME)).sending(Msg::Tick)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::PlayOrPause => {
                self.is_playing = !self.is_playing;
                let starts_again = self.is_playing && self.game.board.steps == self.end();
                self.jump(if starts_again { 0 } else { self.target });
                self.rested = REST;
            }
            Msg::Step { forward } => {
                self.is_playing = false;
                self.jump(self.neighbour(self.game.board.steps, forward));
            }
            Msg::Round { forward } => self.jump(self.round_start(forward)),
            Msg::Seek(step) => self.jump(step),
            Msg::Pace { faster: true } => self.pace = (self.pace * 2).min(FASTEST),
            Msg::Pace { faster: false } => self.pace = (self.pace / 2).max(1),
            Msg::Scroll(movement) => game::update::scroll_log(&mut self.game, movement, cx.shared),
            Msg::Result => cx.replace(Route::Results(Box::new(self.game.table.clone()))),
            Msg::Back => cx.back(),
            Msg::Shown => {
                cx.solve(&self.game, Msg::Solved);
                // Someone who has asked for no motion starts the replay themselves.
                if animation::rate(cx.shared.settings.speed).is_none() {
                    self.is_playing = false;
                }
                return;
            }
            Msg::Tick(elapsed) => return self.tick(elapsed, cx.shared),
            Msg::Solved => return self.game.mark_solved(),
        }
        if self.game.board.steps >= self.end() {
            self.is_playing = false;
        }
    }
}

impl View for Replay {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let is_over = self.game.board.steps == self.end() && self.game.animation.is_still();
        let seed = self.game.table.seed.map(|seed| format!("Seed {seed}")).unwrap_or_default();
        let is_private = self.is_at_private_decision(shared);
        let stage = Stage {
            prompt: self.commentary(is_private),
            shows_answer: !self.is_playing && !is_private,
            pointed: if self.is_playing { None } else { self.game.next_input() },
            banner: is_over.then_some(seed),
            click: Some(SPACE),
            ..Stage::default()
        };
        let pace = if self.pace > 1 { format!(" x{}", self.pace) } else { String::new() };
        let status = format!("Replay {}/{}{pace}", self.game.board.steps, self.end());
        let style = painter.theme.selected();
        let below =
            game::view::header(&self.game, &status, style, area, painter.buffer, painter.theme);
        game::view::panels(&self.game, &stage, shared, below, painter);
    }

    fn game(&self) -> Option<&GameModel> {
        Some(&self.game)
    }

    fn keeps_name(&self, name: &PlayerName) -> bool {
        self.game.has_player(name)
    }
}
