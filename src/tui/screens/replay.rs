//! A finished game, shown again as it was played.

use std::time::Duration;

use ratatui::layout::Rect;

use super::Results;
use crate::{
    play::{Session, narrate},
    rules::{Break, Need},
    tui::{
        animation,
        game_model::GameModel,
        game_view::scroll_keys,
        games::{Stage, look},
        key::{BACK, GO, Key, SPACE},
        keymap::Keymap,
        list::Movement,
        page::{Context, Page},
        painter::Painter,
        picking,
        shared::Shared,
    },
};

/// The pause between moves, in seconds at normal speed.
const REST: f32 = 0.45;
const FASTEST: u8 = 64;

#[derive(Debug)]
pub(crate) struct Replay {
    playback: GameModel,
    /// The step that the playback is moving towards.
    target: usize,
    is_playing: bool,
    rested: f32,
    /// How many times the usual speed.
    pace: u8,
    /// Whether the result pages are behind this screen already.
    from_result: bool,
    /// Unless it has to stay secret.
    seed: Option<u64>,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    PlayOrPause,
    Step { forward: bool },
    Round { forward: bool },
    Seek(usize),
    Pace { faster: bool },
    Scroll(Movement),
    Result,
    Back,
}

impl Replay {
    pub(crate) fn whole(session: Session) -> Self {
        let seed = Some(session.seed().value);
        Self { from_result: false, ..Self::excerpt(session, None, seed) }
    }

    /// Paused just before a step, or else playing from the start.
    pub(crate) fn excerpt(session: Session, step: Option<usize>, seed: Option<u64>) -> Self {
        let (mut playback, target) = (GameModel::new(session), step.unwrap_or(0));
        playback.seek(target);
        Self {
            playback,
            target,
            is_playing: step.is_none(),
            rested: 0.0,
            pace: 1,
            from_result: true,
            seed,
        }
    }

    const fn end(&self) -> usize {
        self.playback.session.history().len()
    }

    /// The next place to stop in either direction. Steps that belong together go together.
    fn neighbour(&self, from: usize, forward: bool) -> usize {
        let move_on =
            |step: usize| if forward { self.end().min(step + 1) } else { step.saturating_sub(1) };
        let step = move_on(from);
        let is_joined = self.playback.session.history().position(step).at_break() == Break::None;
        if is_joined { move_on(step) } else { step }
    }

    fn round_start(&self, forward: bool) -> usize {
        let rounds: Vec<u16> =
            self.playback.session.history().positions().map(|game| game.round()).collect();
        let mut starts = (1..rounds.len()).filter(|&step| rounds[step] != rounds[step - 1]);
        if forward {
            starts.find(|&step| step > self.playback.shown()).unwrap_or(self.end())
        } else {
            starts.rfind(|&step| step < self.playback.shown()).unwrap_or(0)
        }
    }

    fn jump(&mut self, step: usize) {
        self.playback.seek(step);
        (self.target, self.rested) = (self.playback.shown(), 0.0);
    }

    /// At a decision, what was chosen and what each choice was worth.
    fn commentary(&self) -> Option<String> {
        let (game, next) =
            (self.playback.game(), self.playback.session.history().input(self.playback.shown()));
        let (Need::Decision(side), Some(choice)) =
            (game.need(), next.filter(|input| input.decision_code().is_some()))
        else {
            return None;
        };
        let verb = if picking::is_numbered(game) { "Chose" } else { "Chose to" };
        let words = narrate::choice(choice).0;
        self.playback.is_solved().then(|| format!("{}\n{verb} {words}.", self.playback.hint(side)))
    }
}

impl Page for Replay {
    type Action = Action;
    /// That the game has been solved.
    type Reply = ();

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        let both = |keys: [Key; 4], action: fn(bool) -> Action| {
            keys.into_iter().zip([false, true, false, true].map(action))
        };
        let steps = both([Key::Left, Key::Right, Key::Char('h'), Key::Char('l')], |forward| {
            Action::Step { forward }
        });
        let rounds = both([Key::Up, Key::Down, Key::Char('k'), Key::Char('j')], |forward| {
            Action::Round { forward }
        });
        let paces = both(['-', '+', '_', '='].map(Key::Char), |faster| Action::Pace { faster });
        let keys = Keymap::new()
            .show(GO, if self.is_playing { "pause" } else { "play" }, Action::PlayOrPause)
            .bind(steps, 2, "step")
            .bind(rounds, 2, "round")
            .show(BACK, "back", Action::Back)
            .when(!self.from_result, |keys| keys.show(&[Key::Tab], "result", Action::Result))
            .bind(paces, 2, "speed")
            .bind(
                [(Key::Home, Action::Seek(0)), (Key::End, Action::Seek(usize::MAX))],
                0,
                "start, end",
            );
        scroll_keys(keys, Action::Scroll)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match action {
            Action::PlayOrPause => {
                self.is_playing ^= true;
                let is_over = self.is_playing && self.playback.shown() == self.end();
                self.jump(if is_over { 0 } else { self.target });
                self.rested = REST;
            }
            Action::Step { forward } => {
                self.is_playing = false;
                self.jump(self.neighbour(self.playback.shown(), forward));
            }
            Action::Round { forward } => self.jump(self.round_start(forward)),
            Action::Seek(step) => self.jump(step),
            Action::Pace { faster: true } => self.pace = (self.pace * 2).min(FASTEST),
            Action::Pace { faster: false } => self.pace = (self.pace / 2).max(1),
            Action::Scroll(movement) => self.playback.scroll_log(movement, cx.shared),
            Action::Result => cx.replace(Results::of_replay(self.playback.session.clone())),
            Action::Back => cx.back(),
        }
        self.is_playing &= self.playback.shown() < self.end();
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        cx.solve(&self.playback, ());
        // Someone who has asked for no motion starts it themselves.
        self.is_playing &= animation::rate(cx.shared.settings.speed).is_some();
    }

    fn reply(&mut self, (): (), _: &mut Context<'_, Self>) {
        self.playback.mark_solved();
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context<'_, Self>) {
        if !self.is_playing {
            return;
        }
        let rate = animation::rate(cx.shared.settings.speed);
        let seconds = elapsed.as_secs_f32() * rate.unwrap_or(1.0) * f32::from(self.pace);
        self.rested += if self.playback.is_still() { seconds } else { 0.0 };
        while self.rested >= REST && self.target < self.end() {
            self.rested -= REST;
            self.target = self.neighbour(self.target, true);
        }
        match rate {
            Some(_) if self.playback.is_still() => {
                self.playback.run(0.0, self.target, usize::MAX, look(self.playback.kind()).pace)
            }
            Some(_) => {
                self.playback.run(seconds, self.target, usize::MAX, look(self.playback.kind()).pace)
            }
            None => self.playback.seek(self.target),
        }
        self.is_playing = self.playback.shown() < self.end() || !self.playback.is_still();
    }

    fn next_tick(&self, _: &Shared) -> Option<Duration> {
        self.is_playing.then_some(animation::FRAME)
    }

    fn playback(&self) -> Option<&GameModel> {
        Some(&self.playback)
    }

    fn view(&self, shared: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let is_over = self.playback.shown() == self.end() && self.playback.is_still();

        let stage = Stage {
            prompt: self.commentary(),
            is_shaded: !self.is_playing,
            pointed: self
                .playback
                .session
                .history()
                .input(self.playback.shown())
                .filter(|_| !self.is_playing),
            banner: is_over
                .then(|| self.seed.map(|seed| format!("Seed {seed}")).unwrap_or_default()),
            click: Some(SPACE),
            ..Stage::default()
        };
        let pace = if self.pace > 1 { format!(" x{}", self.pace) } else { String::new() };
        let status = format!("Replay {}/{}{pace}", self.playback.shown(), self.end());
        self.playback.header(painter, &mut area, &stage, &status, painter.theme.selected());
        self.playback.view(painter, area, shared, &stage);
    }
}
