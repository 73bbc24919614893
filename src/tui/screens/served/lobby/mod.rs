//! The lobby: who is here, what is being played, and the ways to a game.

mod keys;
mod list;
mod news;
mod view;

use std::time::Duration;

use self::list::{List, Row};
use super::{live_game::LiveGame, standings};
use crate::{
    data::{GameId, Setting, TableId, TableView},
    play::{GameKind, Keyword, Seat, Setup, Variant, narrate::HOW_TO_ANSWER},
    rules::Rules,
    service::{MemberRequest, Offer, Person, RoomView, Service},
    tui::{
        Context, Cursor, Keymap, Lane, Movement, Puzzles, Route, ScreenEvent, Shared, Timer, Update,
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
    /// The chosen game. Its rules and its board come from the settings.
    kind: GameKind,
    list: List,
    shows_standings: bool,
    /// The first row of the standings that is in view.
    first_entrant: Cursor,
    /// The games whose rules this person has met.
    known: Vec<(GameKind, Rules)>,
    /// Whether this person has yet to play the game that has lessons.
    needs_lessons: bool,
    /// The game to watch while waiting for a tournament's next pairing.
    featured: Option<LiveGame>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Game(GameKind),
    Rules,
    Level,
    Move(Movement),
    Scroll(isize),
    ShowStandings(bool),
    ScrollStandings(Movement),
    RowClicked(usize),
    ButtonClicked {
        row: usize,
        is_declining: bool,
    },
    Open,
    Visit(GameId),
    Anyone,
    Computer,
    Accept,
    Decline,
    StopWaiting,
    SitOut(bool),
    GoTo(Destination),
    Stay,
    Quit,
    Shown,
    Tick(Duration),
    /// The server knows that this person is in the lobby.
    Entered {
        needs_lessons: bool,
        known: Vec<(GameKind, Rules)>,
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

impl Lobby {
    fn variant(&self, shared: &Shared) -> Variant {
        shared.settings.variant(self.kind, None).playable()
    }

    fn is_at_standings(&self) -> bool {
        self.overview.tournament.is_some() && (self.shows_standings || self.featured.is_some())
    }

    /// Tells the server that the guest is in the lobby, unless their seat is somewhere else.
    fn enter(&mut self, cx: &mut Context<'_, Msg>) {
        self.has_entered = false;
        let is_arriving = !std::mem::replace(&mut self.has_been_shown, true);
        let opened = self.opened;
        cx.run(Lane::Awaited, move |service| {
            let room = service.view();
            let Ok(me) = service.own_proof() else {
                return Msg::Entered { needs_lessons: false, known: Vec::new() };
            };
            if let Some(activity) = room.activity.clone().filter(|_| is_arriving) {
                return Msg::Returned(Box::new(Route::back_to(activity, me)));
            }
            if room.table.as_ref().is_none_or(|table| Some(table.id) == opened) {
                // This fails only for someone who has lost their name, which the view shows.
                let _ = service.ask(MemberRequest::BeInLobby(true));
            }
            Msg::Entered {
                needs_lessons: service.needs_lessons(me.name()),
                known: service.known_games(me.name()),
            }
        });
    }

    fn open_row(&self, row: Option<Row<'_>>, cx: &mut Context<'_, Msg>) {
        match row {
            Some(Row::Challenger(person) | Row::Person(person)) => self.challenge(person, cx),
            Some(Row::Game(game)) => visit(game.id, cx),
            None => {}
        }
    }

    /// Challenges someone to the chosen game, or accepts their own offer if it is open to this person.
    fn challenge(&self, person: &Person, cx: &mut Context<'_, Msg>) {
        let is_invited = self.overview.my_name().is_some_and(|me| person.invites(me));
        let their_offer = person.offer.as_ref().filter(|_| is_invited);
        let variant = their_offer.map_or(self.variant(cx.shared), |offer| offer.variant);
        let offer = Offer { to: Some(person.name.clone()), variant };
        cx.tell_room(MemberRequest::Offer(Some(offer)));
    }

    fn go_to(&mut self, destination: Destination, cx: &mut Context<'_, Msg>) {
        let Some(name) = self.overview.my_name().cloned() else { return };
        let computer = Seat::Computer(cx.shared.settings.level);
        cx.tell_room(MemberRequest::BeInLobby(false));
        cx.open(match destination {
            Destination::Rules => {
                let variant = self.variant(cx.shared);
                self.known.push((variant.kind, variant.rules));
                Route::Briefing(Setup::new(variant, name, computer), None)
            }
            Destination::Puzzles(wanted) => Route::PuzzleSignIn(Some(name), wanted),
            Destination::Lessons => Route::Lessons(None),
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
        // The standings come up when they are final, and go when another tournament begins.
        let is_running = cx.shared.room.running().is_some();
        if is_running != self.overview.running().is_some() {
            self.shows_standings = !is_running;
            self.first_entrant = Cursor::default();
        }
        self.list.follow(&self.overview, &cx.shared.room);
        self.overview = cx.shared.room.clone();
        LiveGame::follow(&mut self.featured, cx, Msg::Solved);
        // The lobby announces a challenge for itself, once it can be answered.
        cx.shared.notices.retain(|notice| !notice.text.ends_with(HOW_TO_ANSWER));
        if self.overview.me.is_none() {
            cx.back();
        } else if let Some(table) = self.overview.table.take() {
            self.open_table(table, cx);
        } else if self.overview.lab.is_some() {
            cx.open(Route::ClassLab);
        }
    }

    /// Someone's first game of its kind opens with its rules.
    fn open_table(&mut self, table: TableView, cx: &mut Context<'_, Msg>) {
        self.opened = Some(table.id);
        self.shows_standings = table.is_in_tournament;
        // The notices were about the lobby, and would cover the game.
        cx.shared.clear_news();
        let setup = table.session.setup().clone();
        let rules = (setup.variant.kind, setup.variant.rules);
        let is_new = table.is_fresh && !table.is_watched() && !self.known.contains(&rules);
        let game = Route::Game(Box::new(table));
        if is_new {
            self.known.push(rules);
            cx.open(Route::Briefing(setup, Some(Box::new(game))));
        } else {
            cx.open(game);
        }
    }

    fn scroll_standings(&mut self, movement: Movement, shared: &Shared) {
        let panel = self.places(shared, shared.area()).standings;
        let entrants = self.overview.tournament.iter().flat_map(|one| one.standings.iter());
        let others = entrants.filter(|entrant| Some(&entrant.name) != self.overview.my_name());
        let in_view = standings::rows_in_view(panel);
        let out_of_view = (others.count() + 1).saturating_sub(in_view.into());
        self.first_entrant.go(movement, out_of_view + 1, in_view);
    }
}

fn visit(id: GameId, cx: &mut Context<'_, Msg>) {
    cx.tell(Lane::Awaited, move |service| service.visit_table(id));
}

fn decline(challenger: &Person, cx: &mut Context<'_, Msg>) {
    cx.tell_room(MemberRequest::Decline(challenger.name.clone()));
}

impl Update for Lobby {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        self.keymap(shared)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RoomChanged => Some(Msg::RoomChanged),
            ScreenEvent::RowClicked(row) => Some(Msg::RowClicked(row)),
            ScreenEvent::RowButtonClicked { row, is_second } => {
                Some(Msg::ButtonClicked { row, is_declining: is_second })
            }
            ScreenEvent::TabClicked(game) => GameKind::ALL.get(game).copied().map(Msg::Game),
            _ => None,
        }
    }

    fn timer(&self, _: &Shared) -> Timer<Msg> {
        Timer::new(None).sending(Msg::Tick)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        let variant = self.variant(cx.shared);
        let settings = &cx.shared.settings;
        let room = &self.overview;
        let rows_in_view = |lobby: &Self, shared: &Shared| {
            List::rows_in_view(lobby.places(shared, shared.area()).list, shared.target_rows())
        };
        match msg {
            Msg::Shown => self.enter(cx),
            Msg::Tick(elapsed) => self.list.age(elapsed),
            Msg::Returned(route) => cx.open(*route),
            Msg::Entered { needs_lessons, mut known } => {
                known.retain(|game| !self.known.contains(game));
                self.known.extend(known);
                self.needs_lessons = needs_lessons;
                self.has_entered = true;
                self.follow_room(cx);
            }
            Msg::RoomChanged => self.follow_room(cx),
            Msg::Solved(table) => LiveGame::mark_solved(&mut self.featured, table),
            // Keys do nothing until there is a lobby on show.
            _ if room.me.is_none() => {}

            Msg::Game(kind) => self.kind = kind,
            Msg::Rules => cx.set(Setting::Rules(settings.rules.cycled(1))),
            Msg::Level => cx.set(Setting::Level(settings.level.cycled(1))),
            Msg::Move(movement) => self.list.go(movement, room, rows_in_view(self, cx.shared)),
            Msg::Scroll(rows) => self.list.scroll(rows, room, rows_in_view(self, cx.shared)),
            Msg::ShowStandings(shows) => self.shows_standings = shows,
            Msg::ScrollStandings(movement) => self.scroll_standings(movement, cx.shared),
            // A mouse picks a row before it opens it. A finger opens it at once.
            Msg::RowClicked(row) if !self.list.is_chosen(row) && !cx.shared.is_page() => {
                self.list.go(Movement::To(row), room, 0);
            }
            Msg::RowClicked(row) | Msg::ButtonClicked { row, is_declining: false } => {
                self.open_row(self.list.clicked(row, room), cx);
            }
            Msg::ButtonClicked { row, is_declining: true } => {
                if let Some(Row::Challenger(person)) = self.list.clicked(row, room) {
                    decline(person, cx);
                }
            }
            Msg::Open => self.open_row(self.list.chosen(room), cx),
            Msg::Visit(id) => visit(id, cx),
            Msg::Anyone => cx.tell_room(MemberRequest::Offer(Some(Offer { to: None, variant }))),
            Msg::Computer => cx.tell_room(MemberRequest::PlayComputer(variant, settings.level)),
            Msg::Accept => self.open_row(self.list.challenger(room).map(Row::Challenger), cx),
            Msg::Decline => {
                if let Some(challenger) = self.list.challenger(room) {
                    decline(challenger, cx);
                }
            }
            Msg::StopWaiting => cx.tell_room(MemberRequest::Offer(None)),
            Msg::SitOut(sits_out) => cx.tell_room(MemberRequest::SitOut(sits_out)),
            Msg::GoTo(destination) => self.go_to(destination, cx),
            Msg::Stay if cx.shared.is_page() => {}
            Msg::Stay => cx.inform("This is the lobby. Press q to quit."),
            Msg::Quit => {
                cx.tell(Lane::Awaited, Service::leave_room);
                cx.back();
            }
        }
    }
}
