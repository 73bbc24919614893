//! The screen on which one person or a guest is in the [`lab`]. It carries the lab's
//! effects to the service, and its views back.

use ratatui::layout::Rect;

use crate::{
    play::lab::{Action, Experiment},
    service::Service,
    tui::{
        Asking, Context, Keymap, Lane, Painter, ScreenEvent, Shared, Timer, Update, View,
        header_and_body,
        lab::{
            self, LabModel,
            update::{Effect, Msg as LabMsg},
        },
        widgets::{Dialog, TitleBar},
    },
};

#[derive(Debug)]
pub(crate) struct Lab {
    model: LabModel,
    is_class: bool,
    /// What the command line asked for. The seed is for the first experiment only.
    experiment: Option<Experiment>,
    seed: Option<u64>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Lab(LabMsg),
    /// The screen has been shown, or the room has changed.
    Refresh,
}

type Cx<'a> = Context<'a, Msg>;

impl Lab {
    pub(crate) fn alone(experiment: Option<Experiment>, seed: Option<u64>) -> Self {
        let model = if experiment.is_some() { LabModel::default() } else { LabModel::choosing() };
        Self { model, is_class: false, experiment, seed }
    }

    pub(crate) fn in_class() -> Self {
        Self { model: LabModel::default(), is_class: true, experiment: None, seed: None }
    }

    fn send(&mut self, msg: LabMsg, cx: &mut Cx<'_>) {
        for effect in lab::update::update(&mut self.model, msg, cx.shared) {
            match effect {
                Effect::Start(experiment) => self.start(experiment, cx),
                // What comes of a guest's action shows in the room's next view.
                Effect::Act(action) if self.is_class => {
                    cx.tell(Lane::Awaited, |service| service.act_in_lab(action));
                }
                Effect::Act(action) => cx.ask(
                    |service| service.act_in_lab(action).map(|()| service.lab()),
                    |view| Msg::Lab(LabMsg::View(view)),
                ),
                Effect::RollOn(trials) => cx.run(Lane::Latest, move |service| {
                    // A long roll never asks for more trials than are left.
                    let _ = service.act_in_lab(Action::Roll(trials));
                    Msg::Lab(LabMsg::Rolled(service.lab()))
                }),
                // The lobby closes too, once it finds that its guest has gone.
                Effect::Leave if self.is_class => cx.tell(Lane::Awaited, Service::leave_room),
                Effect::Leave => cx.back(),
            }
        }
    }

    fn start(&mut self, experiment: Experiment, cx: &mut Cx<'_>) {
        let seed = self.seed.take();
        cx.ask(
            move |service| service.start_lab(experiment, seed).map(|()| service.lab()),
            |view| Msg::Lab(LabMsg::View(view)),
        );
    }

    fn follow_room(&mut self, cx: &mut Cx<'_>) {
        let room = &cx.shared.room;
        match room.lab.clone().filter(|_| room.me.is_some()) {
            Some(view) => self.send(LabMsg::View(Some(view)), cx),
            None => cx.back(),
        }
    }
}

impl Update for Lab {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        lab::keys::keys(&self.model).map(Msg::Lab)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown | ScreenEvent::RoomChanged => Some(Msg::Refresh),
            other => LabMsg::of_click(&other).map(Msg::Lab),
        }
    }

    fn timer(&self, _: &Shared) -> Timer<Msg> {
        Timer::new(lab::update::next_tick(&self.model)).sending(|time| Msg::Lab(LabMsg::Tick(time)))
    }

    fn update(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        match msg {
            Msg::Lab(msg) => self.send(msg, cx),
            Msg::Refresh if self.is_class => self.follow_room(cx),
            Msg::Refresh => {
                if let Some(experiment) = self.experiment.take() {
                    self.start(experiment, cx);
                }
            }
        }
    }
}

impl View for Lab {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = header_and_body(area);
        let title = lab::view::title(&self.model);
        painter.draw(header, TitleBar::new("Lab", &title, painter.theme));
        lab::view::view(&self.model, shared, body, painter);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        self.model.dialog()
    }

    fn asking(&self) -> Asking {
        self.model.asking()
    }

    fn is_live(&self) -> bool {
        self.is_class
    }

    fn makes_way_for_notices(&self) -> bool {
        true
    }
}
