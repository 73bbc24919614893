//! The lobby: who is here, what is being played, and the ways to a game.

use ratatui::layout::Rect;

use super::{
    lobby_view::{self, Choice, Row},
    password::NewPassword,
    table::Table,
};
use crate::{
    play::{GameKind, Keyword, Seat, Setup},
    service::{
        Service,
        room::{Listing, Offer, Person, RoomView},
    },
    store::Setting,
    tui::{
        key::Key,
        keymap::Keymap,
        list::Movement,
        msg::Lane,
        page::{Context, Page},
        painter::Painter,
        screens::{Briefing, Daily, History, SettingsForm, Statistics, diceicles::Leaderboard},
        shared::Shared,
        widgets::chrome,
    },
};

#[derive(Debug, Default)]
pub(super) struct Lobby {
    overview: RoomView,
    /// Whether the server knows that they are here. Until then its view may be of their last game.
    has_entered: bool,
    choice: Choice,
    /// For the colours, which cannot ask the settings.
    kind: GameKind,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Game(usize),
    Level,
    Move(Movement),
    Open,
    Anyone,
    Computer,
    Accept,
    Refuse,
    SitOut,
    Visit(Elsewhere),
    Stay,
    Quit,
}

#[derive(Clone, Copy)]
pub(super) enum Elsewhere {
    Rules,
    Daily,
    Leaderboard,
    History,
    Statistics,
    Settings,
    Password,
}

const ELSEWHERE: [(char, &str, Elsewhere); 7] = [
    ('i', "how to play", Elsewhere::Rules),
    ('d', "daily puzzles", Elsewhere::Daily),
    ('b', "leaderboard", Elsewhere::Leaderboard),
    ('r', "history", Elsewhere::History),
    ('t', "statistics", Elsewhere::Statistics),
    ('s', "settings", Elsewhere::Settings),
    ('p', "password", Elsewhere::Password),
];

pub(super) struct Entered;

impl Lobby {
    /// Does something on the server, which then sends a view of what has come of it.
    fn act(
        cx: &mut Context<'_, Self>,
        deed: impl FnOnce(&Service) -> Result<(), crate::service::Error> + Send + 'static,
    ) {
        cx.tell(Lane::Awaited, deed);
    }

    fn visit(&self, place: Elsewhere, cx: &mut Context<'_, Self>) {
        let (Some(me), settings) = (&self.overview.me, cx.shared.settings.clone()) else { return };
        cx.tell(Lane::Awaited, |service| service.be_in_lobby(false));
        match place {
            Elsewhere::Rules => cx.open(Briefing::to_read(Setup::new(
                self.choice.variant(&settings),
                me.name.clone(),
                Seat::Computer(settings.level),
            ))),
            Elsewhere::Daily => cx.open(Daily::new(Some(me.name.clone()), None, &settings)),
            Elsewhere::Leaderboard => cx.open(Leaderboard::new(settings.rules)),
            Elsewhere::History => cx.open(History::default()),
            Elsewhere::Statistics => cx.open(Statistics::default()),
            Elsewhere::Settings => cx.open(SettingsForm::new(&settings)),
            Elsewhere::Password => cx.open(NewPassword::asked_for()),
        }
    }
}

impl Page for Lobby {
    type Action = Action;
    type Reply = Entered;

    fn keys(&self, shared: &Shared) -> Keymap<Action> {
        let (me, games) = (self.overview.me.as_ref(), shared.settings.variants().len());
        let is_challenged = self.overview.challengers().next().is_some();
        let open = self.choice.row(&self.overview).map(|row| match row {
            Row::Person(person) if me.is_some_and(|me| person.invites(&me.name)) => "accept",
            Row::Person(_) => "challenge",
            Row::Game(game) if self.overview.is_own(game) => "go back to it",
            Row::Game(_) => "watch",
        });
        let turns = [(Key::Left, games - 1), (Key::Right, 1)]
            .map(|(key, step)| (key, Action::Game((self.choice.game + step) % games)));
        let is_running = self.overview.running().is_some();
        let keys = Keymap::new()
            .when(is_challenged, |keys| {
                keys.show(&[Key::Char('a')], "accept", Action::Accept).show(
                    &[Key::Char('x')],
                    "decline",
                    Action::Refuse,
                )
            })
            .when(!is_challenged && me.is_some_and(|me| me.offer.is_some()), |keys| {
                keys.show(&[Key::Char('x')], "stop waiting", Action::Refuse)
            })
            .when(is_running, |keys| {
                keys.show(
                    &[Key::Char('o')],
                    if me.is_some_and(|me| me.sits_out) { "take part" } else { "sit out" },
                    Action::SitOut,
                )
            })
            .when(open.is_some(), |keys| {
                keys.show(&[Key::Enter], open.unwrap_or_default(), Action::Open)
            })
            .show(&[Key::Char('n')], "anyone", Action::Anyone)
            .show(&[Key::Char('c')], "computer", Action::Computer)
            .bind(turns, 2, "game")
            .show(&[Key::Char('q')], "quit", Action::Quit)
            .help(&[Key::Char('l')], "the computer's level", Action::Level)
            .list(Action::Move)
            .unlisted([(Key::Esc, Action::Stay)])
            .unlisted(
                ('1'..).zip(0..games).map(|(digit, game)| (Key::Char(digit), Action::Game(game))),
            );
        ELSEWHERE.into_iter().fold(keys, |keys, (key, label, place)| {
            keys.help(&[Key::Char(key)], label, Action::Visit(place))
        })
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        let (variant, level) = (self.choice.variant(&cx.shared.settings), cx.shared.settings.level);
        let Some(me) = &self.overview.me else { return };
        let challenger = self.overview.challengers().next();
        let answer = |person: &Person| {
            let theirs = person.offer.as_ref().filter(|_| person.invites(&me.name));
            Some(Offer {
                to: Some(person.name.clone()),
                variant: theirs.map_or(variant, |offer| offer.variant),
            })
        };
        match (action, self.choice.row(&self.overview)) {
            (Action::Game(game), _) => {
                self.choice.game = game;
                self.kind = self.choice.variant(&cx.shared.settings).kind;
            }
            (Action::Level, _) => cx.set(Setting::Level(level.cycled(1))),
            (Action::Move(movement), _) => self.choice.go(movement, &self.overview),
            (Action::Open, Some(Row::Person(person))) => {
                let offer = answer(person);
                Self::act(cx, |service| service.offer(offer));
            }
            (Action::Open, Some(Row::Game(&Listing { id, .. }))) => {
                Self::act(cx, move |service| service.visit_table(id))
            }
            (Action::Open, None) => {}
            (Action::Anyone, _) => {
                Self::act(cx, move |service| service.offer(Some(Offer { to: None, variant })))
            }
            (Action::Computer, _) => {
                Self::act(cx, move |service| service.play_computer(variant, level))
            }
            (Action::Accept, _) => {
                let offer = challenger.and_then(answer);
                Self::act(cx, |service| service.offer(offer));
            }
            (Action::Refuse, _) => match challenger.map(|person| person.name.clone()) {
                Some(name) => Self::act(cx, move |service| service.decline(&name)),
                None => Self::act(cx, |service| service.offer(None)),
            },
            (Action::SitOut, _) => {
                let sits_out = !me.sits_out;
                Self::act(cx, move |service| service.sit_out(sits_out));
            }
            (Action::Visit(place), _) => self.visit(place, cx),
            (Action::Stay, _) => cx.inform("This is the lobby. Press q to quit."),
            (Action::Quit, _) => cx.back(),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        self.has_entered = false;
        cx.run(Lane::Awaited, |service| {
            // This fails only for someone who has lost their name, which the view then shows.
            let _ = service.be_in_lobby(true);
            Entered
        });
    }

    fn leave(&mut self, cx: &mut Context<'_, Self>) {
        cx.tell(Lane::Awaited, Service::leave_room);
    }

    fn changed(&mut self, cx: &mut Context<'_, Self>) {
        if !self.has_entered {
            return;
        }
        self.choice.follow(&self.overview, &cx.shared.room);
        self.overview = cx.shared.room.clone();
        if self.overview.me.is_none() {
            cx.back();
        } else if let Some(table) = self.overview.table.take() {
            // The notices were about the lobby, and would cover the game.
            cx.shared.notices.retain(|notice| notice.is_error);
            cx.open(Table::new(table));
        }
    }

    fn reply(&mut self, Entered: Entered, cx: &mut Context<'_, Self>) {
        self.has_entered = true;
        self.changed(cx);
    }

    fn click(&self, item: usize) -> Option<Action> {
        Some(match chrome::clicked_tab(item) {
            Some(game) => Action::Game(game),
            None if item == self.choice.cursor.0 => Action::Open,
            None => Action::Move(Movement::To(item)),
        })
    }

    fn game(&self) -> GameKind {
        self.kind
    }

    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        lobby_view::view(&self.overview, &self.choice, &shared.settings, area, painter);
    }
}
