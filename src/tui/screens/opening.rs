//! The screen that each route leads to.

use super::{
    Screen, briefing::Briefing, calendar::Calendar, classes::Classes, daily::Daily,
    dice_menu::DiceMenu, history::History, host::Host, join::Join, lab::Lab,
    leaderboard::Leaderboard, lessons::Lessons, loading::Loading, lobby::Lobby, menu::Menu,
    password::NewPassword, pick::PickList, play::Play, players::Players, preview::PreviewList,
    puzzle_run::PuzzleRun, puzzle_sign_in::PuzzleSignIn, replay::Replay, results::Results,
    resume::Resume, settings::SettingsForm, setup::SetupForm, sign_in::SignIn,
    statistics::Statistics, workbooks::Workbooks,
};
use crate::{
    data::Settings,
    tui::{Puzzles, Route},
};

impl Screen {
    pub(crate) fn at(route: Route, settings: &Settings) -> Self {
        match route {
            Route::Menu => Menu::default().into(),
            Route::Setup { game, two_people } => SetupForm::new(game, two_people, settings).into(),
            Route::GivenSetup(draft) => SetupForm::from_command(draft, settings).into(),
            Route::ResumedSetup { refusal, is_submitted } => {
                SetupForm::resumed(*refusal, is_submitted, settings).into()
            }
            Route::Briefing(setup, next) => Briefing::new(setup, next).into(),
            Route::Game(table) => Play::new(*table).into(),
            Route::Results(table) => Results::new(*table).into(),
            Route::Replay(session) => Replay::whole(&session).into(),
            Route::Excerpt { table, step } => Replay::excerpt(*table, step).into(),
            Route::Resume(id, setup) => Resume::new(id, setup).into(),
            Route::History => History::default().into(),
            Route::Players => Players::default().into(),
            Route::PickList(folder) => PickList::new(folder).into(),
            Route::PreviewList(list) => PreviewList::new(*list).into(),
            Route::Classes => Classes::default().into(),
            Route::Workbooks(ended) => Workbooks::new(ended).into(),
            Route::Statistics => Statistics::default().into(),
            Route::Settings => SettingsForm::new(settings).into(),
            Route::PuzzleSignIn(name, wanted) => PuzzleSignIn::new(name, wanted, settings).into(),
            Route::Puzzles(proof, Puzzles::Daily(day)) => Daily::new(proof, day).into(),
            Route::Puzzles(proof, Puzzles::Calendar) => Calendar::new(proof).into(),
            Route::Puzzles(proof, Puzzles::Run) => PuzzleRun::new(proof).into(),
            Route::ResumedRun(proof, bookmark) => PuzzleRun::resumed(proof, &bookmark).into(),
            Route::Lessons(name) => Lessons::new(name.or_else(|| settings.player.clone())).into(),
            Route::ResumedLessons(step) => Lessons::resumed(step).into(),
            Route::Lab { experiment, seed } => Lab::alone(experiment, seed).into(),
            Route::ClassLab => Lab::in_class().into(),
            Route::DiceMenu { is_passed } => DiceMenu::new(is_passed).into(),
            Route::Loading(next) => Loading::new(next).into(),
            Route::Leaderboard => Leaderboard::new(settings.rules).into(),
            Route::Join { name, command } => Join::new(&name, command).into(),
            Route::NewPassword { is_offered } => NewPassword::new(is_offered).into(),
            Route::Lobby => Lobby::default().into(),
            Route::Host { invitation, is_from_menu } => Host::new(invitation, is_from_menu).into(),
            Route::SignIn { names, entry } => SignIn::new(names, entry).into(),
        }
    }
}
