//! Random keys, clicks, ticks, pastes and sizes through `update` and `view`.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{diceicles::add_scores, *};
use crate::{
    data::Speed,
    play::{
        Chance, Keyword, Session,
        lab::{Action, Experiment, Kind},
        testing::{VARIANTS, finished, session},
    },
    rules::{Event, State},
    service::{HostRequest, MemberRequest, Offer, Role},
    tui::{Hint, Route},
};

const SIZES: [(u16, u16); 9] =
    [(0, 0), (1, 1), (59, 19), (60, 20), (61, 70), (80, 24), (73, 21), (150, 20), (120, 40)];
const STRAY: [Key; 12] = [
    Key::Esc,
    Key::Tab,
    Key::Backspace,
    Key::Delete,
    Key::Home,
    Key::End,
    Key::F1,
    Key::ClearLine,
    Key::WheelUp,
    Key::Other,
    Key::Char('李'),
    Key::Char('\u{202e}'),
];
const PASTES: [&str; 8] = [
    "Cy\nDi Fox\ncy",
    "Ann",
    "Bo",
    "200",
    "7",
    "e\u{301}👨‍👩‍👧",
    "a\x1b[2J",
    "李小龍李小龍李小龍李小龍李小龍李小龍李小龍",
];

struct Monkey {
    chance: Chance,
    /// How often it has used each binding, by the screen's name and the binding's meaning.
    uses: BTreeMap<(String, String), u32>,
}

impl Monkey {
    fn below(&mut self, limit: usize) -> usize {
        usize::from(self.chance.roll(limit.clamp(1, 255) as u8) - 1)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Mostly keys that mean something, and seldom Esc, or it would never get far.
    fn message(&mut self, app: &App) -> Msg {
        let shared = &app.model.shared;
        let legend = app.model.current.screen.keys(shared).legend();
        let size = shared.size;
        match self.below(100) {
            _ if app.model.shared.is_too_small() && self.below(2) == 0 => {
                Msg::Resize(Size::new(80, 24))
            }
            0..2 => Msg::Resize(self.pick(&SIZES).into()),
            2..8 => Msg::Click(Position::new(
                self.below(size.width.into()) as u16,
                self.below(size.height.into()) as u16,
            )),
            8..28 => Msg::Tick(Duration::from_millis(self.pick(&[0, 16, 33, 120, 400, 3000]))),
            28..31 => Msg::Key(self.pick(&STRAY)),
            31..34 => Msg::Key(Key::Char(char::from(32 + self.below(95) as u8))),
            34 => Msg::Paste(self.pick(&PASTES).to_owned()),
            35..48 if legend.takes_text => Msg::Paste(self.pick(&PASTES).to_owned()),
            48..54 if legend.takes_text => Msg::Key(Key::ClearLine),
            _ if app
                .model
                .overlay
                .as_ref()
                .is_some_and(|overlay| overlay.screen.as_view().dialog().is_some()) =>
            {
                Msg::Key(self.pick(&[
                    Key::Char('7'),
                    Key::Enter,
                    Key::Char('7'),
                    Key::Enter,
                    Key::Esc,
                ]))
            }
            // It is curious, and so finds its way to every screen.
            54..66 => {
                let binding = |hint: &Hint| (app.screen_name(), hint.meaning.clone());
                let hints = legend.hints.iter().rev();
                let hint = hints.min_by_key(|hint| self.uses.get(&binding(hint))).unwrap();
                *self.uses.entry(binding(hint)).or_default() += 1;
                Msg::Key(self.pick(&hint.keys))
            }
            _ => {
                let mut hint = &legend.hints[self.below(legend.hints.len())];
                for _ in 0..2 {
                    if hint.keys.contains(&Key::Esc) {
                        hint = &legend.hints[self.below(legend.hints.len())];
                    }
                }
                Msg::Key(self.pick(&hint.keys))
            }
        }
    }
}

/// What the rules promise of any stored game, worked out afresh from its events.
fn check(session: &Session) {
    let (mut points, mut erased) = ([0_u16; 2], [0; 2]);
    for &event in session.history().events(usize::MAX) {
        match event {
            Event::RoundScored { held, .. } => {
                assert_eq!(held.0[0] + held.0[1], session.setup().variant.size.get());
                match held.leader() {
                    Some(side) => points[side as usize] += 5,
                    None => points = points.map(|points| points + 1),
                }
            }
            Event::TurnScored { side, worth, .. } => {
                points[side as usize] = points[side as usize].saturating_add_signed(worth);
            }
            Event::Chained { side, .. } => points[side as usize] += 5,
            Event::Erased { side, .. } => erased[side as usize] += 1,
            _ => {}
        }
    }
    assert!(erased.iter().all(|&count| count <= 2));
    match (&session.game().0, session.history().gave_up()) {
        (State::Diceicles(dice), _) => assert_eq!(dice.totals().0, points),
        (_, gave_up) => {
            gave_up.into_iter().for_each(|side| points[side.other() as usize] += 10);
            assert_eq!(session.game().points().0, points);
        }
    }
}

fn on_one_machine(seed: u64) -> App {
    let speed = ["instant", "fast"][seed as usize % 2];
    let rules = ["classic", "tactics"][seed as usize / 2 % 2];
    let settings = format!(
        "speed = \"{speed}\"\nrules = \"{rules}\"\nplayer = \"Ann\"\nsecond_player = \"Bo\""
    );
    let mut app = App::start(&settings, Route::Menu, &["Ann", "Bo"]);
    add_scores(&mut app, 40, 0);
    let variant = VARIANTS[seed as usize % VARIANTS.len()];
    app.db().add_game(&finished(variant, seed)).unwrap();
    app.db().add_game(&session(variant, seed)).unwrap();
    if seed.is_multiple_of(3) {
        super::sign_in::protect(&mut app, "Ann", "7");
    }
    app
}

/// Another guest, who plays whoever will and takes each turn.
fn stir(guest: &Service, variant: Variant) {
    served::take_turn(guest);
    // The monkey may be the host, and have removed them.
    let _ = guest.ask(MemberRequest::BeInLobby(true));
    let _ = guest.ask(MemberRequest::Offer(Some(Offer { to: None, variant })));
}

/// Late in a guest's visit, the host does an experiment.
fn teach(app: &mut App, step: usize, seed: u64) {
    let kind = Kind::ALL[seed as usize / 6 % Kind::ALL.len()];
    let request = match step {
        850 => HostRequest::StartLab(Experiment::usual(kind)),
        900 => HostRequest::Lab(Action::Reveal),
        930 => HostRequest::EndLab,
        _ => return,
    };
    app.server().host().order(request).unwrap();
    app.hear();
}

/// The variants of `Screen`, read from its source so that a new one is expected at once.
fn every_screen() -> BTreeSet<String> {
    let (_, rest) = include_str!("../screens/mod.rs").split_once("\nscreens! {").unwrap();
    let (variants, _) = rest.split_once('}').unwrap();
    let names = variants.lines().filter_map(|line| line.trim().split_once('('));
    names.map(|(name, _)| name.to_owned()).collect()
}

/// What a monkey has come across.
#[derive(Default)]
struct Coverage {
    screens: BTreeSet<String>,
    games_played_out: usize,
}

fn let_loose(seed: u64) -> Coverage {
    let speed = [Speed::Instant, Speed::Fast][seed as usize / 6 % 2];
    let mut app = match seed % 6 {
        4 => App::guest(speed),
        5 => App::host(speed),
        _ => on_one_machine(seed),
    };
    // Some guests are on a page, with each height of finger in turn.
    if seed % 6 == 4 && seed % 18 != 4 {
        app.send(Msg::FingerRows([2, 3, 4, 5][seed as usize / 6 % 4]));
    }
    let mut coverage = Coverage::default();
    let mut monkey = Monkey { chance: Chance::new(seed), uses: BTreeMap::new() };
    let other_guest = app.server.as_ref().map(|server| server.guest("Cy"));
    for step in 0..1000 {
        if let Some(guest) = &other_guest
            && step % 5 == 0
        {
            stir(guest, VARIANTS[seed as usize % VARIANTS.len()]);
            app.hear();
        }
        if app.service.role() == Role::Guest {
            teach(&mut app, step, seed);
        }
        if let Some(server) = &app.server {
            // A wrong password makes the next try wait this long.
            server.clock.advance(Duration::from_secs(2));
        }
        app.stalled = monkey.below(25) == 0;
        let message = monkey.message(&app);
        let buffer = app.send(message).buffer();
        // Whatever the size, a terminal's last row belongs to the footer, and always names a key.
        let mut footer = buffer.content.iter().rev().take(buffer.area.width.into());
        let has_footer = !app.model.shared.is_too_small() && !app.model.shared.is_page();
        if app.model.shared.is_page() {
            thumbs::check_page(&app);
        }
        assert!(!has_footer || footer.any(|cell| cell.symbol() != " "));
        if let Some(game) = app.model.game() {
            let history = game.session().history();
            assert_eq!(game.board.position, history.position(game.board.steps));
            assert_eq!(game.scores.points, game.board.position.points());
            assert_eq!(game.log.events, history.events(game.board.steps));
        }
        coverage.screens.insert(name_of(&app.model.current.screen));
        coverage.screens.insert(name_of(&app.model.focus().screen));
        // A guest who quits the lobby comes back, as the first screen of a new visit would.
        if app.exit.take().is_some() && app.service.role() == Role::Guest {
            app.open(Route::Join { name: "Ann".to_owned(), command: None });
        }
    }
    for game in app.db().games(0, usize::MAX).unwrap().rows {
        let session = app.db().load_game(game.id).unwrap().session;
        assert_eq!((session.game().points(), session.game().winner()), (game.points, game.winner));
        check(&session);
        let is_played_out = game.winner.is_some() && session.history().gave_up().is_none();
        coverage.games_played_out += usize::from(is_played_out && session.seed().value != seed);
    }
    coverage
}

/// `NAMERACE_MONKEYS=500 cargo test monkey` lets more of them loose.
#[test]
fn no_input_panics_or_breaks_a_rule() {
    let monkeys = std::env::var("NAMERACE_MONKEYS").map_or(18, |count| count.parse().unwrap());
    let found: Vec<Coverage> = (0..monkeys).into_par_iter().map(let_loose).collect();
    let screens = found.iter().flat_map(|coverage| coverage.screens.iter().cloned());
    assert_eq!(screens.collect::<BTreeSet<_>>(), every_screen());
    assert!(found.iter().any(|coverage| coverage.games_played_out > 0));
}
