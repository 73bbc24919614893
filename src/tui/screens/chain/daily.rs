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
        field::{Edit, Field},
        key::{BACK, GO, Key},
        keymap::Keymap,
        msg::Lane,
        page::{Context, Page},
        painter::Painter,
        picking::{Pick, Pointer},
        screen::Dialog,
        screens::sign_in::SignedIn,
        shared::Shared,
    },
};

#[derive(Debug)]
pub(crate) struct Daily {
    day: Option<Date>,
    name: Field,
    /// The name came from the command line: it is not asked for, and replaces no remembered one.
    is_given: bool,
    /// Once the player has signed in.
    run: Option<(Proof, Progress)>,
    /// An answer is on its way to the store, and is not judged until it is there.
    is_saving: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Type(Edit),
    SignIn,
    Pick(Pick),
    Show(usize),
    Back,
}

pub(crate) enum Reply {
    SignedIn(SignedIn),
    Ready(Proof, Attempt, Vec<Puzzle>),
    /// The attempt as it was sent, and as it is stored.
    Answered(Attempt, Result<Attempt, Error>),
}

impl Daily {
    pub(crate) fn new(name: Option<PlayerName>, day: Option<Date>, settings: &Settings) -> Self {
        let offered = name.as_ref().or(settings.player.as_ref()).map(Field::offering);
        Self {
            day,
            name: offered.unwrap_or_default(),
            is_given: name.is_some(),
            run: None,
            is_saving: false,
        }
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_, Self>) {
        let Some((proof, progress)) = self.run.as_mut().filter(|_| !self.is_saving) else { return };
        let Some(puzzle) = progress.puzzles.get(progress.shown) else { return };
        match progress.pointer.apply(pick, &puzzle.game, daily_view::names(proof.name())) {
            Ok(Some(Input::Column(column))) => {
                let (proof, mut attempt) = (proof.clone(), progress.attempt.clone());
                attempt.answers.push(column);
                self.is_saving = true;
                cx.run(Lane::Awaited, move |service| {
                    Reply::Answered(attempt.clone(), service.answer(&proof, &attempt))
                });
            }
            Ok(_) => {}
            Err(advice) => cx.inform(advice),
        }
    }
}

impl Page for Daily {
    type Action = Action;
    type Reply = Reply;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        let Some((progress, shown)) =
            self.run.as_ref().map(|(_, progress)| (progress, progress.shown))
        else {
            return Keymap::new()
                .show(&[Key::Enter], "start", Action::SignIn)
                .show(&[Key::Esc], "back", Action::Back)
                .typing(Action::Type);
        };
        let keys = match (progress.puzzles.get(shown), progress.answer()) {
            (Some(puzzle), None) => progress.pointer.keys(&puzzle.game, Action::Pick),
            (Some(_), Some(_)) => {
                let next = if shown + 1 < PUZZLES { "next puzzle" } else { "your score" };
                Keymap::new().show(&[GO[1], GO[0], Key::Right], next, Action::Show(shown + 1))
            }
            (None, _) => Keymap::new().digits(PUZZLES, "look at a puzzle again", Action::Show),
        };
        let may_look_back = shown > 0
            && shown <= progress.attempt.answers.len()
            && (shown == PUZZLES || progress.answer().is_some());
        keys.when(may_look_back, |keys| {
            keys.show(&[Key::Left], "look back", Action::Show(shown - 1))
        })
        .show(
            BACK,
            if progress.attempt.is_done() { "menu" } else { "leave for now" },
            Action::Back,
        )
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match (action, &mut self.run) {
            (Action::Type(edit), _) => self.name.edit(edit),
            (Action::SignIn, _) => match self.name.text().parse() {
                Ok(name) => cx.sign_in(vec![name], Entry::Play(GameKind::Chain), Reply::SignedIn),
                Err(error) => cx.warn(error),
            },
            (Action::Pick(pick), _) => self.pick(pick, cx),
            (Action::Show(puzzle), Some((_, progress))) => progress.shown = puzzle,
            (Action::Show(_), None) => {}
            (Action::Back, _) => cx.back(),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        if self.is_given {
            self.update(Action::SignIn, cx);
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match (reply, &mut self.run) {
            (Reply::SignedIn(SignedIn::All(mut proofs)), _) => {
                let (Some(proof), day) = (proofs.pop(), self.day) else { return };
                // On a server, a remembered name means that a password has been offered.
                let is_first = cx.shared.settings.player.is_none() && cx.shared.role == Role::Alone;
                if !self.is_given || is_first {
                    cx.set(Setting::Player(proof.name().clone()));
                }
                cx.ask(
                    move |service| service.attempt(&proof, day).map(|attempt| (proof, attempt)),
                    |(proof, attempt)| {
                        Reply::Ready(proof, attempt.clone(), daily::puzzles(attempt.day))
                    },
                );
            }
            (Reply::Ready(proof, attempt, puzzles), _) => {
                let shown = attempt.answers.len().min(PUZZLES);
                self.run = Some((
                    proof,
                    Progress { attempt, puzzles, shown, pointer: Pointer::default() },
                ));
            }
            (Reply::Answered(sent, stored), Some((_, progress))) => {
                self.is_saving = false;
                let stored = stored.inspect_err(|error| {
                    cx.warn(format_args!("that answer is not saved: {error}"))
                });
                progress.attempt = stored.unwrap_or(sent);
            }
            (Reply::SignedIn(_) | Reply::Answered(..), _) => {}
        }
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let text = "Five positions, the same for everyone. In each, find the best spot of the rolled \
             row. Your first answer counts.\n\nYour name:";
        self.run
            .is_none()
            .then(|| Dialog::new("Daily puzzles", text.to_owned()).with_field(&self.name))
    }

    fn game(&self) -> GameKind {
        GameKind::Chain
    }

    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        daily_view::view(
            self.run.as_ref().map(|(proof, progress)| (proof.name(), progress)),
            area,
            painter,
        );
    }
}
