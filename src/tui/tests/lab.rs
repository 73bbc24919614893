//! The lab on one person's screen, a guest's and the projector.

use super::{
    screens::{golden, golden_with_timer},
    served::in_lobby,
    thumbs::{check_page, on_phone},
    *,
};
use crate::{
    data::Speed,
    play::lab::Action,
    service::HostRequest,
    tui::{ButtonKind, Target, view},
};

fn lab(settings: &str, experiment: &str) -> App {
    let route = Route::Lab { experiment: Some(experiment.parse().unwrap()), seed: Some(1) };
    App::start(settings, route, &[])
}

fn start(app: &mut App, experiment: &str) -> Service {
    let host = app.server().host();
    host.start_lab(experiment.parse().unwrap(), None).unwrap();
    app.hear();
    host
}

#[test]
fn one_person_predicts_rolls_picks_and_reveals() {
    let mut app = App::at_menu(INSTANT);
    golden("lab_list", app.keys("l"));
    golden("lab_predict", app.keys("⏎→→→→→→⏎"));
    app.keys(" ")
        .shows("Mine: 1 trial")
        .keys("th")
        .shows("111 trials")
        .hides("/36")
        .hides("expected");
    golden("lab_revealed", app.keys("→⏎r"));
    app.shows("The chance of a sum of 2 or 8 to 12 is 16/36").shows("nothing is likelier!");
    app.keys("x").shows("in 1,110");
    app.keys("c→⇥←⏎").shows("the sum of 3 dice of 5 sides").hides("expected");
    app.keys("⎋").shows("The Name Race");
}

#[test]
fn every_experiment_can_be_drawn_at_every_stage_and_size() {
    for experiment in [
        "coins --count 50",
        "dice --count 10 --sides 20",
        "difference --sides 20",
        "turn --even 50 --odd -50",
        "fill --spots 1",
        "fill --spots 20",
    ] {
        for keys in ["←⏎", " ", "r", "hr←⏎⏎"] {
            let mut app = lab(INSTANT, experiment);
            app.keys(keys);
            for (width, height) in [(60, 20), (60, 31), (80, 24), (200, 20), (130, 70)] {
                let text = app.resize(width, height).text();
                assert_eq!(text.matches('┼').count(), 2, "{text}");
            }
        }
    }
}

#[test]
fn nothing_gives_a_roll_away_until_it_lands_and_then_the_app_sleeps() {
    let mut app = lab("", "dice");
    app.keys(" ").wait(400).shows("Mine: 0 trials").hides("Mean");
    app.wait(200).shows("Mine: 1 trial").shows("Mean");
    app.keys("   ").shows("Mine: 3 trials").settle();
    app.shows("Mine: 4 trials").keys("rr").wait(1000).hides("6/36");
    assert!(app.settle() < Duration::from_secs(1));
    app.shows("6/36");
}

#[test]
fn a_mystery_die_is_guessed_at_first() {
    let mut app = lab(INSTANT, "mystery");
    app.keys("hr").shows("Is the die fair, or loaded?").keys("r⎋").hides("It is");
    app.keys("rf").shows("guessed").shows("It is");
}

#[test]
fn a_guest_is_taken_to_the_lab_and_back_and_returns_to_it_after_a_reload() {
    let mut app = in_lobby();
    app.keys("c").shows("Spots");
    let host = start(&mut app, "difference");
    app.shows("Your game is kept").keys("  ").wait(1500).keys(" ").shows("most often");
    app.keys("→⏎t");
    app.server().guest("Bo").act_in_lab(Action::Roll(100)).unwrap();
    app.reconnect().shows("Mine: 10 trials").shows("The class: 110 trials").hides("/36");
    app.keys("r").shows("does nothing here").keys("hh").shows("Mine: 100 trials");
    host.act_in_lab(Action::Reveal).unwrap();
    golden("lab_guest", app.hear());
    host.order(HostRequest::EndLab).unwrap();
    app.hear().shows("LOBBY");

    start(&mut app, "dice");
    app.keys("q");
    assert_eq!(app.exit, Some(0));
}

#[test]
fn a_thumb_predicts_on_a_column_and_cannot_skip_that_by_tapping_on() {
    let mut app = on_phone();
    start(&mut app, "dice");
    check_page(&app);
    assert!(view::legend(&app.model).buttons().all(|button| button.kind != ButtonKind::GoOn));
    assert!(app.height_of(Target::Row(5)) > 10);
    app.wait(1000).click(" 9 ").shows("You predict a sum of 9");
    app.tap("roll").tap("×10").shows("Mine: 11 trials");
    start(&mut app, "mystery");
    app.tap("×100").tap("loaded").shows("You guess loaded");
}

#[test]
fn the_projector_shows_the_pool_and_names_nobody() {
    let mut app = App::host(Speed::Instant);
    let guests = ["Ann", "Bo", "Cy"].map(|who| app.server().guest(who));
    app.keys("b⎋").shows("Who is here").keys("b⏎").shows("What the class predicts");
    for (guest, prediction) in guests.iter().zip([7, 7, 12]) {
        guest.act_in_lab(Action::Predict(prediction)).unwrap();
        guest.act_in_lab(Action::Roll(100)).unwrap();
    }
    app.hear().shows("The class: 300 trials").hides("/36").keys(" ").shows("The class: 300 trials");
    golden_with_timer("lab_projector", app.keys("r "));
    app.shows("2 of 3 predicted the likeliest").hides("Ann");

    app.keys("nn").shows("300 trials").keys("ny").shows("What the class predicts");
    app.keys("⇥⇥⇥").shows("Ann").keys("b").shows("What the class predicts").keys("ey").hides("Lab");
    assert!(guests[0].look().unwrap().lab.is_none());
}

#[test]
fn a_click_on_one_of_the_hosts_pages_closes_the_list_of_experiments() {
    let mut app = App::host(Speed::Instant);
    app.keys("b").shows("add them up");
    app.click("Standings").shows("No tournament yet").hides("add them up");
}
