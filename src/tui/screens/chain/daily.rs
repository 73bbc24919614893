//! The day's puzzles: a name, then each puzzle with its answer, then the score.

use jiff::civil::Date;
use ratatui::layout::Rect;

use super::daily_view::{self, Progress};
use crate::{
    play::{
        GameKind, PlayerName,
        games::chain::daily::{self, Attempt, PUZZLES, Puzzle},
    },
    rules::Input,
    service::{Entry, Error, Proof, Role},
    store::{Setting, Settings},
    tui::{
        context::{Context, Lane, ScreenEvent, SignedIn},
        field::{Edit, Field},
        key::{BACK, GO, Key},
        keymap::Keymap,
        painter::Painter,
        picking::{Pick, Pointer},
        shared::Shared,
        widgets::Dialog,
    },
};

#[derive(Debug)]
pub(crate) struct Daily {
    day: Option<Date>,
    name: Field,
    /// The name came from the command line: it is not asked for, and replaces no remembered one.
    is_name_given: bool,
    /// Who is playing and how far they are, once the player has signed in.
    run: Option<(Proof, Progress)>,
    /// An answer is on its way to the store, and is not judged until it is there.
    is_saving: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Type(Edit),
    SignIn,
    Pick(Pick),
    Show(usize),
    Back,
    Shown,
    SignedIn(SignedIn),
    Ready(Box<(Proof, Attempt)>, Vec<Puzzle>),
    /// An answer has been to the store, and this is how that went.
    Answered {
        sent: Attempt,
        stored: Result<Attempt, Error>,
    },
}

impl Daily {
    pub(crate) fn new(name: Option<PlayerName>, day: Option<Date>, settings: &Settings) -> Self {
        let offered = name.as_ref().or(settings.player.as_ref()).map(Field::offering);
        Self {
            day,
            name: offered.unwrap_or_default(),
            is_name_given: name.is_some(),
            run: None,
            is_saving: false,
        }
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_, Msg>) {
        if self.is_saving {
            return;
        }
        let Some((proof, progress)) = &mut self.run else { return };
        let Some(puzzle) = progress.puzzles.get(progress.shown) else { return };
        match progress.pointer.apply(pick, &puzzle.game, daily_view::names(proof.name())) {
            Ok(Some(Input::Column(column))) => {
                let proof = proof.clone();
                let mut attempt = progress.attempt.clone();
                attempt.answers.push(column);
                self.is_saving = true;
                cx.run(Lane::Awaited, move |service| Msg::Answered {
                    stored: service.answer(&proof, &attempt),
                    sent: attempt,
                });
            }
            Ok(_) => {}
            Err(advice) => cx.inform(advice),
        }
    }

    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let Some((_, progress)) = &self.run else {
            return Keymap::new()
                .show(&[Key::Enter], "start", Msg::SignIn)
                .show(&[Key::Esc], "back", Msg::Back)
                .typing(Msg::Type);
        };
        let shown = progress.shown;
        let keys = match (progress.puzzles.get(shown), progress.answer()) {
            (Some(puzzle), None) => progress.pointer.keys(&puzzle.game).map(Msg::Pick),
            (Some(_), Some(_)) => {
                let next = if shown + 1 < PUZZLES { "next puzzle" } else { "your score" };
                Keymap::new().show(&[GO[1], GO[0], Key::Right], next, Msg::Show(shown + 1))
            }
            (None, _) => Keymap::new().digits(PUZZLES, "look at a puzzle again", Msg::Show),
        };
        let may_look_back = shown > 0
            && shown <= progress.attempt.answers.len()
            && (shown == PUZZLES || progress.answer().is_some());
        let leave = if progress.attempt.is_done() { "menu" } else { "leave for now" };
        keys.when(may_look_back, |keys| keys.show(&[Key::Left], "look back", Msg::Show(shown - 1)))
            .show(BACK, leave, Msg::Back)
    }

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::SignedIn(outcome) => Some(Msg::SignedIn(outcome)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Type(edit) => self.name.edit(edit),
            Msg::SignIn => self.sign_in(cx),
            Msg::Pick(pick) => self.pick(pick, cx),
            Msg::Show(puzzle) => {
                if let Some((_, progress)) = &mut self.run {
                    progress.shown = puzzle;
                }
            }
            Msg::Back => cx.back(),
            Msg::Shown if self.is_name_given => self.sign_in(cx),
            Msg::SignedIn(SignedIn::All(proofs)) => {
                if let Some(proof) = proofs.into_iter().next() {
                    self.fetch(proof, cx);
                }
            }
            Msg::Shown | Msg::SignedIn(_) => {}
            Msg::Ready(ready, puzzles) => {
                let (proof, attempt) = *ready;
                let shown = attempt.answers.len().min(PUZZLES);
                let progress = Progress { attempt, puzzles, shown, pointer: Pointer::default() };
                self.run = Some((proof, progress));
            }
            Msg::Answered { sent, stored } => {
                self.is_saving = false;
                if let Err(error) = &stored {
                    cx.warn(format_args!("that answer is not saved: {error}"));
                }
                if let Some((_, progress)) = &mut self.run {
                    progress.attempt = stored.unwrap_or(sent);
                }
            }
        }
    }

    fn sign_in(&self, cx: &mut Context<'_, Msg>) {
        match self.name.text().parse() {
            Ok(name) => cx.sign_in(vec![name], Entry::Play(GameKind::Chain)),
            Err(error) => cx.warn(error),
        }
    }

    /// Fetches the day's puzzles, and the player's answers so far.
    fn fetch(&self, proof: Proof, cx: &mut Context<'_, Msg>) {
        // On a server, a remembered name means that a password has been offered.
        let is_first = cx.shared.settings.player.is_none() && cx.shared.role == Role::Alone;
        if !self.is_name_given || is_first {
            cx.set(Setting::Player(proof.name().clone()));
        }
        let day = self.day;
        cx.ask(
            move |service| service.attempt(&proof, day).map(|attempt| (proof, attempt)),
            |(proof, attempt)| {
                let puzzles = daily::puzzles(attempt.day);
                Msg::Ready(Box::new((proof, attempt)), puzzles)
            },
        );
    }

    pub(crate) fn dialog(&self) -> Option<Dialog<'_>> {
        let text = "Five positions, the same for everyone. In each, find the best spot of the rolled \
             row. Your first answer counts.\n\nYour name:";
        self.run
            .is_none()
            .then(|| Dialog::new("Daily puzzles", text.to_owned()).with_field(&self.name))
    }

    pub(crate) fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let run = self.run.as_ref().map(|(proof, progress)| (proof.name(), progress));
        daily_view::view(run, area, painter);
    }
}
