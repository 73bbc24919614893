//! The lobby: who is here, what is being played, and the ways to a game.

mod view;

use std::time::Duration;

use ratatui::layout::Rect;

use self::view::{Choice, Row};
use super::live_game::LiveGame;
use crate::{
    data::{GameId, Setting, TableId},
    play::{GameKind, Keyword, Seat, Setup, Variant},
    service::{Listing, MemberRequest, Offer, Person, RoomView, Service},
    tui::{
        Context, Key, Keymap, Lane, Movement, Painter, Puzzles, Route, ScreenEvent, Shared, Timer,
        Update, View, animation,
    },
};

#[derive(Debug, Default)]
pub(crate) struct Lobby {
    overview: RoomView,
    /// Whether the server knows that the guest is here. Until then it may show their last game.
    has_entered: bool,
    /// Whether the lobby has been shown before. The first time, it leads on to the seat's place.
    has_been_shown: bool,
    /// The game that the lobby last opened.
    opened: Option<TableId>,
    choice: Choice,
    /// The chosen game, kept here because `colours` is not given the settings.
    kind: GameKind,
    /// Whether this person has yet to play the game that has lessons.
    needs_lessons: bool,
    /// The game to watch while waiting for a tournament's next pairing.
    featured: Option<LiveGame>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Game(usize),
    Level,
    Move(Movement),
    Clicked(usize),
    Open,
    Visit(GameId),
    Anyone,
    Computer,
    Accept,
    Refuse,
    SitOut,
    GoTo(Destination),
    Stay,
    Quit,
    Shown,
    /// The server knows that this person is in the lobby.
    Entered {
        needs_lessons: bool,
    },
    /// The guest has come back to a seat that was away from the lobby.
    Returned(Box<Route>),
    RoomChanged,
    Solved(TableId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Destination {
    Rules,
    Puzzles(Puzzles),
    Lessons,
    Leaderboard,
    History,
    Statistics,
    Settings,
    Password,
}

const DESTINATIONS: [(char, &str, Destination); 9] = [
    ('i', "how to play", Destination::Rules),
    ('d', "daily puzzles", Destination::Puzzles(Puzzles::Daily(None))),
    ('z', "puzzle run", Destination::Puzzles(Puzzles::Run)),
    ('e', "lessons", Destination::Lessons),
    ('b', "leaderboard", Destination::Leaderboard),
    ('r', "history", Destination::History),
    ('t', "statistics", Destination::Statistics),
    ('s', "settings", Destination::Settings),
    ('p', "password", Destination::Password),
];

impl Lobby {
    /// Tells the server that the guest is in the lobby, unless their seat is somewhere else.
    fn enter(&mut self, cx: &mut Context<'_, Msg>) {
        self.has_entered = false;
        let is_arriving = !std::mem::replace(&mut self.has_been_shown, true);
        let opened = self.opened;
        cx.run(Lane::Awaited, move |service| {
            let room = service.view();
            let Ok(me) = service.own_proof() else { return Msg::Entered { needs_lessons: false } };
            if let Some(activity) = room.activity.clone().filter(|_| is_arriving) {
                return Msg::Returned(Box::new(Route::back_to(activity, me)));
            }
            if room.table.as_ref().is_none_or(|table| Some(table.id) == opened) {
                // This fails only for someone who has lost their name, which the view shows.
                let _ = service.ask(MemberRequest::BeInLobby(true));
            }
            Msg::Entered { needs_lessons: service.needs_lessons(me.name()) }
        });
    }

    /// Challenges someone to `variant`, or accepts their own offer if it is open to this person.
    fn challenge(&self, person: &Person, variant: Variant, cx: &mut Context<'_, Msg>) {
        let is_invited = self.overview.my_name().is_some_and(|me| person.invites(me));
        let their_offer = person.offer.as_ref().filter(|_| is_invited);
        let variant = their_offer.map_or(variant, |offer| offer.variant);
        let offer = Offer { to: Some(person.name.clone()), variant };
        cx.tell_room(MemberRequest::Offer(Some(offer)));
    }

    fn go_to(&self, destination: Destination, variant: Variant, cx: &mut Context<'_, Msg>) {
        let Some(name) = self.overview.my_name().cloned() else { return };
        let computer = Seat::Computer(cx.shared.settings.level);
        cx.tell_room(MemberRequest::BeInLobby(false));
        cx.open(match destination {
            Destination::Rules => Route::Briefing(Setup::new(variant, name, computer), None),
            Destination::Puzzles(wanted) => Route::PuzzleSignIn(Some(name), wanted),
            Destination::Lessons => Route::FIRST_LESSON,
            Destination::Leaderboard => Route::Leaderboard,
            Destination::History => Route::History,
            Destination::Statistics => Route::Statistics,
            Destination::Settings => Route::Settings,
            Destination::Password => Route::NewPassword { is_offered: false },
        });
    }

    fn follow_room(&mut self, cx: &mut Context<'_, Msg>) {
        if !self.has_entered {
            return;
        }
        self.choice.follow(&self.overview, &cx.shared.room);
        self.overview = cx.shared.room.clone();
        LiveGame::follow(&mut self.featured, cx, Msg::Solved);
        // The lobby announces a challenge for itself.
        for person in self.overview.challengers() {
            let news = person.offer.as_ref().map(|offer| offer.as_challenge(&person.name));
            cx.shared.notices.retain(|notice| Some(&notice.text) != news.as_ref());
        }
        if self.overview.me.is_none() {
            cx.back();
        } else if let Some(table) = self.overview.table.take() {
            self.opened = Some(table.id);
            // The notices were about the lobby, and would cover the game.
            cx.shared.clear_news();
            cx.open(Route::Game(Box::new(table)));
        }
    }

    /// The lobby wakes only to run a tournament's clock down.
    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        shared.room.running().filter(|tournament| tournament.is_clock_running)?;
        animation::next_second(view::time_left(shared)?)
    }
}

impl Update for Lobby {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let me = self.overview.me.as_ref();
        let games = shared.settings.variants().len();
        let is_challenged = self.overview.challengers().next().is_some();
        let open = self.choice.row(&self.overview).map(|row| match row {
            Row::Person(person) if me.is_some_and(|me| person.invites(&me.name)) => "accept",
            Row::Person(_) => "challenge",
            Row::Game(game) if self.overview.is_own(game) => "go back to it",
            Row::Game(_) => "watch",
        });
        let previous = Msg::Game((self.choice.game + games - 1) % games);
        let next = Msg::Game((self.choice.game + 1) % games);
        let is_running = self.overview.running().is_some();
        let left_game = self.overview.own_tournament_game().map(|game| game.id);
        let keys = Keymap::new()
            .when(left_game.is_some(), |keys| {
                keys.show(
                    &[Key::Enter],
                    "back to your game",
                    Msg::Visit(left_game.unwrap_or_default()),
                )
            })
            .when(is_challenged, |keys| {
                keys.show(&[Key::Char('a')], "accept", Msg::Accept).show(
                    &[Key::Char('x')],
                    "decline",
                    Msg::Refuse,
                )
            })
            .when(!is_challenged && me.is_some_and(|me| me.offer.is_some()), |keys| {
                keys.show(&[Key::Char('x')], "stop waiting", Msg::Refuse)
            })
            .when(is_running, |keys| {
                keys.show(
                    &[Key::Char('o')],
                    if me.is_some_and(|me| me.sits_out) { "take part" } else { "sit out" },
                    Msg::SitOut,
                )
            });
        if self.featured.is_some() {
            return keys.show(&[Key::Char('q')], "quit", Msg::Quit).unlisted([Key::Esc], Msg::Stay);
        }
        let mut keys = keys
            .when(open.is_some() && left_game.is_none(), |keys| {
                keys.show(&[Key::Enter], open.unwrap_or_default(), Msg::Open)
            })
            .show(&[Key::Char('n')], "anyone", Msg::Anyone)
            .show(&[Key::Char('c')], "computer", Msg::Computer)
            .bind([(Key::Left, previous), (Key::Right, next)], 2, "game")
            .show(&[Key::Char('q')], "quit", Msg::Quit)
            .help(&[Key::Char('l')], "the computer's level", Msg::Level)
            .list(Msg::Move)
            .unlisted([Key::Esc], Msg::Stay);
        for (digit, game) in ('1'..).zip(0..games) {
            keys = keys.unlisted([Key::Char(digit)], Msg::Game(game));
        }
        for (key, label, destination) in DESTINATIONS {
            keys = keys.help(&[Key::Char(key)], label, Msg::GoTo(destination));
        }
        keys
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RoomChanged => Some(Msg::RoomChanged),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            ScreenEvent::TabClicked(game) => Some(Msg::Game(game)),
            _ => None,
        }
    }

    fn timer(&self, shared: &Shared) -> Timer<Msg> {
        Timer::new(self.next_tick(shared))
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        let variant = self.choice.variant(&cx.shared.settings);
        let level = cx.shared.settings.level;
        match msg {
            Msg::Shown => self.enter(cx),
            Msg::Returned(route) => cx.open(*route),
            Msg::Entered { needs_lessons } => {
                self.needs_lessons = needs_lessons;
                self.has_entered = true;
                self.follow_room(cx);
            }
            Msg::RoomChanged => self.follow_room(cx),
            Msg::Solved(table) => LiveGame::mark_solved(&mut self.featured, table),
            // Keys do nothing until there is a lobby on show.
            _ if self.overview.me.is_none() => {}

            Msg::Game(game) => {
                self.choice.game = game;
                self.kind = self.choice.variant(&cx.shared.settings).kind;
            }
            Msg::Level => cx.set(Setting::Level(level.cycled(1))),
            Msg::Move(movement) => self.choice.go(movement, &self.overview),
            Msg::Clicked(row) if row != self.choice.cursor.0 => {
                self.choice.go(Movement::To(row), &self.overview);
            }
            Msg::Open | Msg::Clicked(_) => match self.choice.row(&self.overview) {
                Some(Row::Person(person)) => self.challenge(person, variant, cx),
                Some(Row::Game(&Listing { id, .. })) => self.update(Msg::Visit(id), cx),
                None => {}
            },
            Msg::Visit(id) => cx.tell(Lane::Awaited, move |service| service.visit_table(id)),
            Msg::Anyone => cx.tell_room(MemberRequest::Offer(Some(Offer { to: None, variant }))),
            Msg::Computer => cx.tell_room(MemberRequest::PlayComputer(variant, level)),
            Msg::Accept => {
                if let Some(challenger) = self.overview.challengers().next() {
                    self.challenge(challenger, variant, cx);
                }
            }
            Msg::Refuse => match self.overview.challengers().next() {
                Some(challenger) => cx.tell_room(MemberRequest::Decline(challenger.name.clone())),
                None => cx.tell_room(MemberRequest::Offer(None)),
            },
            Msg::SitOut => {
                let sits_out = self.overview.me.as_ref().is_some_and(|me| me.sits_out);
                cx.tell_room(MemberRequest::SitOut(!sits_out));
            }
            Msg::GoTo(destination) => self.go_to(destination, variant, cx),
            Msg::Stay => cx.inform("This is the lobby. Press q to quit."),
            Msg::Quit => {
                cx.tell(Lane::Awaited, Service::leave_room);
                cx.back();
            }
        }
    }
}

impl View for Lobby {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        if let Some(game) = &self.featured {
            return view::waiting(&self.overview, game, shared, area, painter);
        }
        let offers_lessons = self.needs_lessons && Route::lessons(self.kind).is_some();
        view::view(&self.overview, &self.choice, shared, offers_lessons, area, painter);
    }

    fn colours(&self) -> GameKind {
        self.featured.as_ref().map_or(self.kind, LiveGame::kind)
    }
}
