//! The daily puzzles, the calendar, runs of puzzles and the lessons.

use super::{chain::play, screens::golden, *};
use crate::{
    data::Speed,
    play::{
        games::chain::{daily, lessons},
        testing::CHAIN,
    },
    tui::Puzzles,
};

fn best_today(app: &App) -> Vec<u8> {
    let puzzles = daily::puzzles(app.service.today().date);
    puzzles.iter().map(|puzzle| puzzle.best().column + 1).collect()
}

fn solve_the_daily(app: &mut App, best: &[u8]) {
    for column in best {
        app.keys(&format!("{column}⏎"));
    }
}

/// Answers the run's puzzle, rightly or with the first spot that is wrong.
fn answer(app: &mut App, is_right: bool) -> &mut App {
    let Screen::PuzzleRun(screen) = &app.model.current.screen else { panic!("{}", app.text()) };
    let puzzle = screen.run.as_ref().unwrap().puzzle();
    let mut columns = puzzle.values().into_iter().filter_map(|(spot, _)| spot.decision_code());
    let column = columns.find(|&column| puzzle.is_solved_by(column) == is_right).unwrap();
    app.keys(&column.to_string())
}

#[test]
fn the_daily_keeps_first_answers_and_the_menu_says_when_it_is_done() {
    let mut app = App::at_menu(INSTANT);
    let best = best_today(&app);
    app.shows("Daily puzzles new").keys("dAnn⏎").shows("New to this game?").keys("⏎").hides("★");
    app.keys(&best[0].to_string()).shows("Right:").shows("★best");
    app.keys("⎋").shows("Daily puzzles 1/5").keys("d⏎").shows("puzzle 2 of 5");
    solve_the_daily(&mut app, &best[1..]);
    app.shows("5 of 5 right").shows("5/5 +++++ streak 1").shows("New puzzles in").keys("c");
    assert!(app.clipboard.take().unwrap().ends_with(": 5/5 🟩🟩🟩🟩🟩 streak 1"));
    app.keys("⎋").shows("puzzles done").shows("streak 1");
}

#[test]
fn the_menu_follows_a_daily_begun_under_a_given_name() {
    let daily = Route::PuzzleSignIn(Some(name("Ann")), Puzzles::Daily(None));
    let mut app = App::start(INSTANT, daily, &[]);
    let best = best_today(&app)[0];
    app.keys(&format!("⏎{best}⎋")).shows("Daily puzzles 1/5");
}

#[test]
fn puzzles_opened_before_midnight_keep_the_streak() {
    let mut app = App::at_menu(INSTANT);
    app.clock.advance(app.service.today().left - Duration::from_secs(60));
    let best = best_today(&app);
    app.keys("dAnn⏎⏎").clock.advance(Duration::from_secs(120));
    solve_the_daily(&mut app, &best);
    app.shows("Streak: 1 day").shows("Today's puzzles are out").keys("d").shows("puzzle 1 of 5");
    let best = best_today(&app);
    solve_the_daily(&mut app, &best);
    app.shows("Streak: 2 days");
}

#[test]
fn a_menu_left_open_overnight_moves_on_to_the_new_day() {
    let mut app = App::at_menu(INSTANT);
    let best = best_today(&app);
    solve_the_daily(app.keys("dAnn⏎⏎"), &best);
    app.keys("⎋").shows("puzzles done").shows("streak 1");
    app.clock.advance(app.service.today().left);
    app.wait(0).shows("puzzles new").shows("Ann · streak 1");
}

#[test]
fn an_earlier_day_opens_from_the_calendar_and_a_later_one_cannot() {
    let mut app = App::at_menu(INSTANT);
    let yesterday = app.service.today().date.yesterday().unwrap();
    app.keys("aAnn⏎⏎").shows("0 days played").keys("→↓]←⏎").shows(&yesterday.to_string());
    let best = daily::puzzles(yesterday)[0].best().column + 1;
    app.keys(&format!("{best}⎋")).shows("1 day played").shows("■····");
    app.keys("[").shows("0 days played").click("28").shows("-28 · puzzle 1");
}

#[test]
fn a_run_ends_at_the_first_miss_and_keeps_its_best() {
    let mut app = App::at_menu(INSTANT);
    app.keys("zAnn⏎⏎");
    golden("puzzle", &mut app);
    for _ in 0..3 {
        answer(&mut app, true).shows("Right:").keys("⏎");
    }
    golden("puzzle_answer", answer(&mut app, false).shows("was best"));
    golden("puzzle_score", app.keys("⏎").shows("You solved 3 in a row"));
    answer(app.keys("r"), false).keys("⏎").shows("Your best is 3").keys("⎋").shows("best 3");
    app.db().add_player(&name("Ann"), None).unwrap();
    let ann = app.db().account(&name("Ann")).unwrap();
    app.db().rename_player(&ann, &name("Annie")).unwrap();
    assert_eq!(app.db().best_run(&name("Annie")).unwrap(), 3);
}

#[test]
fn a_big_mistake_comes_back_with_its_answer_hidden_until_it_is_solved() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann"], 3);
    play(&mut app, Level::Easy, 500);
    app.keys("⎋zAnn⏎").shows("from your game 1").hides("★");
    answer(&mut app, true).keys("⏎");
    answer(&mut app, false).keys("⏎");
    answer(&mut app, true).keys("⏎").shows("puzzle 1").shows("0 in a row");
    answer(app.keys("⎋z⏎").shows("from your game 1"), true).keys("⏎").shows("puzzle 1");
    app.keys("⎋z⏎").shows("puzzle 1");
}

#[test]
fn the_lessons_are_offered_before_a_first_game_and_lead_back_to_it() {
    let mut app = App::at_menu(INSTANT);
    app.keys("3Ann⏎").shows("New to this game?").keys("e");
    golden("lesson", &mut app);
    app.keys("3").shows("Not quite").keys("⏎").resize(60, 20);
    for step in lessons::all().iter().flat_map(|lesson| &lesson.steps) {
        let best = step.puzzle.best().column + 1;
        app.shows(&step.ask)
            .keys(&best.to_string())
            .shows(&step.judge(best).unwrap().why)
            .keys("⏎");
    }
    app.shows("last lesson").keys("⏎").shows("pick a spot").keys("ql3⏎").hides("New to this game?");
}

#[test]
fn a_guest_has_the_lessons_the_run_and_the_calendar() {
    let mut app = App::guest(Speed::Instant);
    app.keys("⏎⎋←").shows("New to this game?").keys("e").shows("TOUCHING AND EDGES").keys("⎋z⏎");
    answer(&mut app, true).keys("⎋").hides("New to this game?");
    app.keys("da").shows("EARLIER DAYS").keys("⎋").shows("LOBBY");
    assert_eq!(app.db().best_run(&name("Ann")).unwrap(), 1);
}

#[test]
fn a_mistake_costs_the_same_in_a_hint_in_the_review_and_as_a_puzzle() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann"], 3);
    play(app.resize(160, 50), Level::Easy, 500);
    let story = crate::play::Story::of(&app.db().load_game(1).unwrap().session);
    let worst = story.decisions.iter().find(|decision| decision.step == story.worst()[0]).unwrap();
    let cost = crate::play::narrate::cost(worst.cost);
    let unit = "chance of the round";
    app.keys("←").shows(&format!("{unit} by {}", &cost[1..])).keys("th").shows(&cost).shows(unit);
    app.keys("⎋⎋zAnn⏎");
    let is_that_mistake = |app: &App| {
        let Screen::PuzzleRun(screen) = &app.model.current.screen else { panic!() };
        screen.run.as_ref().unwrap().puzzle().board
            == story.mistakes[crate::rules::Side::First][0].puzzle.board
    };
    for _ in 0..2 {
        if !is_that_mistake(&app) {
            answer(&mut app, true).keys("⏎");
        }
    }
    answer(&mut app, true).shows(&cost).shows(unit);
}

fn do_lessons(app: &mut App, which: std::ops::Range<usize>) -> &mut App {
    for step in lessons::all()[which].iter().flat_map(|lesson| &lesson.steps) {
        app.keys(&format!("{}⏎", step.puzzle.best().column + 1));
    }
    app
}

#[test]
fn lessons_are_remembered_for_the_name_that_is_typed_next_and_not_offered_again() {
    let mut app = App::at_menu(INSTANT);
    do_lessons(app.keys("e"), 0..2).keys("⎋").shows("Lessons 2/6");
    app.open(Route::Menu);
    app.keys("e").shows("BLOCKING").shows("1★ 2★ 3 4");
    app.keys("⎋3Ann⏎").shows("New to this game?").keys("e");
    do_lessons(&mut app, 2..6).shows("last lesson");
    app.open(Route::Menu);
    app.keys("zAnn⏎").shows("puzzle 1");
    app.keys("⎋zBo⏎").shows("New to this game?").keys("e").shows("TOUCHING").hides("★");
}

#[test]
fn a_guests_lessons_are_their_own() {
    let mut app = App::guest(Speed::Instant);
    app.db().note_lesson_done(None, 0).unwrap();
    do_lessons(app.keys("⏎⎋←e").shows("TOUCHING"), 0..6);
    app.shows("LOBBY").hides("New to this game?");
    assert_eq!(app.db().lessons_done(Some(&name("Ann"))).unwrap().len(), 6);
}

#[test]
fn lessons_follow_a_rename_to_a_name_that_has_done_some_too() {
    let mut app = App::start(INSTANT, Route::Menu, &["Ann"]);
    for (learner, lesson) in [("Ann", 0), ("Ann", 1), ("Annie", 0), ("Annie", 2)] {
        app.db().note_lesson_done(Some(&name(learner)), lesson).unwrap();
    }
    app.keys("prAnnie⏎").shows("Ann is now Annie");
    assert_eq!(app.db().lessons_done(Some(&name("Annie"))).unwrap(), [0, 1, 2].into());
}
