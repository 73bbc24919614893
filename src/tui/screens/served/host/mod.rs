//! The host's screen, which is meant for a projector: how to join, who is here, the games in play
//! or the lab, and the standings.

mod alert;
mod celebration;
mod games;
mod joining;
mod keys;
mod lab;
mod plan;
mod register;
mod task;
mod view;

use std::time::Duration;

use self::{plan::PlanForm, register::Row, task::Task};
use super::live_game::LiveGame;
use crate::{
    data::{EndedLesson, TableId},
    play::{PlayerName, tournament::Plan},
    service::{HostRequest, RoomView},
    tui::{
        Context, Cursor, Edit, Field, Keymap, Lane, Movement, Route, ScreenEvent, Shared, Timer,
        Update, animation,
        invitation::Invitation,
        lab::{LabModel, update::Msg as LabMsg},
        widgets::QrCode,
    },
};

/// How long news stays on the wall, where nobody may be near to press a key.
const NEWS_TIME: Duration = Duration::from_secs(6);
/// How long after one request for a name is answered the next is offered, so that a double press
/// never acts on a request that the host has not seen.
const REQUEST_GAP: Duration = Duration::from_millis(1500);

#[derive(Debug)]
pub(crate) struct Host {
    invitation: Invitation,
    /// Whether there is a menu to go back to. Otherwise the app ends with the lesson.
    is_from_menu: bool,
    /// The invitation's link, encoded whenever that changes.
    qr_code: Option<QrCode>,
    room: RoomView,
    tab: Tab,
    /// The chosen person, on the tabs that list people.
    cursor: Cursor,
    featured: Option<LiveGame>,
    lab: LabModel,
    plan: Option<PlanForm>,
    task: Option<Task>,
    /// The text of a task that asks for a name.
    field: Field,
    /// How long the podium has been on show. With `None`, final standings are shown as a list.
    celebration: Option<Duration>,
    /// How long there has been news on the screen.
    news_age: Duration,
    /// What is left of the [`REQUEST_GAP`].
    request_gap: Duration,
    /// Whether a pause's sign takes the place of the page. It makes way when the host picks a page.
    shows_sign: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Joining,
    Register,
    Games,
    Standings,
}

impl Tab {
    const ALL: [Self; 4] = [Self::Joining, Self::Register, Self::Games, Self::Standings];

    const fn label(self, room: &RoomView) -> &'static str {
        match self {
            Self::Games if room.lab.is_some() => "Lab",
            Self::Joining => "Joining",
            Self::Register => "Register",
            Self::Games => "Games",
            Self::Standings => "Standings",
        }
    }

    const fn after(self, tabs: usize) -> Self {
        Self::ALL[(self as usize + tabs) % Self::ALL.len()]
    }
}

#[derive(Debug)]
pub(crate) enum Msg {
    Show(Tab),
    Move(Movement),
    Clicked(usize),
    NextAddress,
    Order(HostRequest),
    HandOver(PlayerName),
    Decline(PlayerName),
    Begin(Task),
    Type(Edit),
    Answer(bool),
    Cancel,
    Lab(LabMsg),
    OpenPlan,
    Plan(plan::Msg),
    Start,
    TogglePodium,
    Play,

    RoomChanged,
    Tick(Duration),
    Solved(TableId),
    /// A task is done, and this is what to say of it.
    Done(Option<String>),
    /// The lesson is over, and the server is to stop.
    Finished(EndedLesson),
}

type Cx<'a> = Context<'a, Msg>;

impl Host {
    pub(crate) fn new(invitation: Invitation, is_from_menu: bool) -> Self {
        Self {
            qr_code: invitation.link().and_then(QrCode::encode),
            invitation,
            is_from_menu,
            room: RoomView::default(),
            tab: Tab::Joining,
            cursor: Cursor::default(),
            featured: None,
            lab: LabModel::default(),
            plan: None,
            task: None,
            field: Field::default(),
            celebration: None,
            news_age: Duration::ZERO,
            request_gap: Duration::ZERO,
            shows_sign: false,
        }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        register::rows(&self.room, self.tab == Tab::Register)
    }

    fn chosen(&self) -> Option<Row<'_>> {
        self.rows().into_iter().nth(self.cursor.0)
    }

    /// Makes a change to the list of people. The cursor stays on its person, or the wrong one
    /// could be removed.
    fn keep_cursor_through(&mut self, change: impl FnOnce(&mut Self)) {
        let chosen = self.chosen().map(|row| row.name.clone());
        change(self);
        let rows = self.rows();
        // A request for a name is listed above the person who has that name.
        let row = rows.iter().rposition(|row| Some(row.name) == chosen.as_ref());
        let total = rows.len();
        self.cursor.go(Movement::To(row.unwrap_or(self.cursor.0)), total, 0);
    }

    fn show(&mut self, tab: Tab, cx: &mut Cx<'_>) {
        self.keep_cursor_through(|host| host.tab = tab);
        if tab == Tab::Register {
            // The list of players may have been changed from outside the server.
            cx.tell(Lane::Latest, |service| service.register());
        }
    }

    /// Moves to another person, or on the Games tab to another game.
    fn go(&mut self, movement: Movement, cx: &mut Cx<'_>) {
        if self.tab != Tab::Games {
            return self.cursor.go(movement, self.rows().len(), 10);
        }
        let games = games::in_play(&self.room);
        let featured = self.room.featured.as_ref().and_then(|table| table.game);
        let mut cursor =
            Cursor(games.iter().position(|game| Some(game.id) == featured).unwrap_or(0));
        cursor.go(movement, games.len(), 5);
        if let Some(id) = games.get(cursor.0).map(|game| game.id) {
            cx.tell(Lane::Awaited, move |service| service.feature_game(id));
        }
    }

    fn answer(&mut self, is_yes: bool, cx: &mut Cx<'_>) {
        let Some(task) = self.task.take() else { return };
        if let Err(error) = task.carry_out(is_yes, self.field.text(), cx) {
            cx.warn(error);
            self.task = Some(task);
        }
    }

    fn start(&mut self, plan: Plan, cx: &mut Cx<'_>) {
        self.plan = None;
        self.show(Tab::Games, cx);
        cx.order(HostRequest::StartTournament(plan));
    }

    fn follow_room(&mut self, cx: &mut Cx<'_>) {
        let room = cx.shared.room.clone();
        let has_just_ended = self.room.running().is_some() && room.running().is_none();
        let is_new_lesson = self.room.host.lesson != room.host.lesson;
        let lab_number = |room: &RoomView| room.lab.as_ref().map(|lab| lab.pool.number);
        let is_new_lab = room.lab.is_some() && lab_number(&room) != lab_number(&self.room);
        if room.is_paused != self.room.is_paused {
            // A class that is paused in the lab is meant to look at the lab.
            self.shows_sign = room.is_paused && room.lab.is_none();
        }
        self.send_to_lab(LabMsg::View(room.lab.clone()), cx);
        self.keep_cursor_through(|host| host.room = room);
        if is_new_lab {
            self.show(Tab::Games, cx);
        } else if is_new_lesson {
            self.show(Tab::Joining, cx);
        } else if has_just_ended {
            self.celebration = Some(Duration::ZERO);
            self.show(Tab::Standings, cx);
        }
        LiveGame::follow(&mut self.featured, cx, Msg::Solved);
    }

    fn tick(&mut self, elapsed: Duration, shared: &mut Shared) {
        self.request_gap = self.request_gap.saturating_sub(elapsed);
        if self.shows_podium() {
            self.celebration = self.celebration.map(|time| time + elapsed);
        }
        self.news_age = if shared.has_news() { self.news_age + elapsed } else { Duration::ZERO };
        if self.news_age >= NEWS_TIME {
            shared.clear_news();
            self.news_age = Duration::ZERO;
        }
    }

    /// The name that the key for handing over acts on: the first that another device has asked for.
    fn handover(&self) -> Option<&PlayerName> {
        let first = self.room.host.applicants.iter().find(|applicant| applicant.is_handover);
        first.filter(|_| self.request_gap.is_zero()).map(|applicant| &applicant.name)
    }

    /// The first new name that waits for approval.
    fn new_name(&self) -> Option<&PlayerName> {
        let first = self.room.host.applicants.iter().find(|applicant| !applicant.is_handover);
        first.map(|applicant| &applicant.name)
    }

    /// Whether a tournament is over, and somebody has won a game in it.
    fn has_podium(&self) -> bool {
        let finished = self.room.tournament.as_ref().filter(|tournament| tournament.is_over);
        finished.is_some_and(|tournament| !celebration::placed(&tournament.standings).is_empty())
    }

    fn shows_podium(&self) -> bool {
        let is_on_page = self.tab == Tab::Standings && !self.shows_sign;
        is_on_page && self.has_podium() && self.celebration.is_some()
    }

    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        let tournament = shared.room.tournament.as_ref();
        let running = tournament.filter(|tournament| tournament.is_clock_running);
        let for_clock = running.and_then(|running| animation::next_second(running.countdown()?));
        let for_podium = tournament.zip(self.celebration).filter(|_| self.shows_podium());
        let for_podium = for_podium.and_then(|(tournament, time)| {
            celebration::next_tick(&tournament.standings, time, shared.settings.speed)
        });
        let for_news = shared.has_news().then(|| NEWS_TIME.saturating_sub(self.news_age));
        let for_request = Some(self.request_gap).filter(|gap| !gap.is_zero());
        let for_lab = crate::tui::lab::update::next_tick(&self.lab).filter(|_| self.shows_lab());
        [for_clock, for_podium, for_news, for_request, for_lab].into_iter().flatten().min()
    }
}

impl Update for Host {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        self.keymap(shared)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown | ScreenEvent::RoomChanged => Some(Msg::RoomChanged),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            ScreenEvent::TabClicked(tab) => Some(Msg::Show(*Tab::ALL.get(tab)?)),
            other => LabMsg::of_click(&other).map(Msg::Lab),
        }
    }

    fn timer(&self, shared: &Shared) -> Timer<Msg> {
        Timer::new(self.next_tick(shared)).sending(Msg::Tick)
    }

    fn update(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        match msg {
            Msg::Show(tab) => {
                self.shows_sign = false;
                if self.lab.is_choosing() {
                    self.send_to_lab(LabMsg::Cancel, cx);
                }
                self.show(tab, cx);
            }
            Msg::Move(movement) => self.go(movement, cx),
            Msg::Clicked(row) if self.shows_lab() && self.plan.is_none() => {
                self.send_to_lab(LabMsg::Clicked(row), cx);
            }
            Msg::Clicked(row) => match &mut self.plan {
                Some(form) => form.update(plan::Msg::Focus(Movement::To(row))),
                None => self.go(Movement::To(row), cx),
            },
            Msg::NextAddress => {
                self.invitation.addresses.rotate_left(1);
                self.qr_code = self.invitation.link().and_then(QrCode::encode);
            }
            Msg::Order(request) => cx.order(request),
            Msg::HandOver(name) => {
                self.request_gap = REQUEST_GAP;
                let done = Msg::Done(Some(format!("{name} has been handed to the other device.")));
                cx.ask(move |service| service.order(HostRequest::Decide(name, true)), |()| done);
            }
            Msg::Decline(name) => {
                self.request_gap = REQUEST_GAP;
                cx.order(HostRequest::Decide(name, false));
            }
            Msg::Begin(task) => {
                self.field = task.offered_name().map(Field::offering).unwrap_or_default();
                self.task = Some(task);
            }
            Msg::Type(edit) => self.field.edit(edit),
            Msg::Answer(is_yes) => self.answer(is_yes, cx),
            Msg::Cancel => {
                self.task = None;
                self.plan = None;
            }
            Msg::Lab(msg) => self.send_to_lab(msg, cx),
            Msg::OpenPlan => self.plan = Some(PlanForm::new(&cx.shared.settings)),
            Msg::Plan(msg) => {
                if let Some(form) = &mut self.plan {
                    form.update(msg);
                }
            }
            Msg::Start => match self.plan.as_ref().map(PlanForm::plan) {
                Some(Ok(plan)) => self.start(plan, cx),
                Some(Err(reason)) => cx.warn(reason),
                None => {}
            },
            Msg::TogglePodium => {
                self.celebration = self.celebration.xor(Some(Duration::ZERO));
            }
            Msg::Play => {
                let last_name = self.room.hosts_names.last().or(cx.shared.settings.player.as_ref());
                let name = last_name.map(PlayerName::to_string);
                cx.open(Route::Join { name: name.unwrap_or_default(), command: None });
            }

            Msg::RoomChanged => self.follow_room(cx),
            Msg::Tick(elapsed) => {
                self.tick(elapsed, cx.shared);
                self.send_to_lab(LabMsg::Tick(elapsed), cx);
            }
            Msg::Solved(table) => LiveGame::mark_solved(&mut self.featured, table),
            Msg::Done(Some(report)) => cx.inform(report),
            Msg::Done(None) => {}
            Msg::Finished(ended) if self.is_from_menu => cx.replace(Route::Workbooks(Some(ended))),
            Msg::Finished(ended) => {
                cx.say_on_exit(
                    ended.report(cx.shared.class.as_ref()).map_err(|error| error.to_string()),
                );
                cx.back();
            }
        }
    }
}
