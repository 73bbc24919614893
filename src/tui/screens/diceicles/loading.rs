//! The transition to and from the DICEICLES menu, and from its sign-in to the rules.

use std::time::Duration;

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect, Size,
};

use crate::{
    data::Speed,
    play::GameKind,
    tui::{
        Context, Keymap, Painter, Route, SPACE, ScreenEvent, Shared, Target, Timer, Update, View,
        animation, line, middle,
        widgets::{BOLD, Stencil},
    },
};

const WORD: &str = "loading";
/// The word appears and vanishes a letter at a time, three times over.
const FRAMES: u32 = 3 * 2 * WORD.len() as u32;
/// How long that takes at normal speed.
const USUAL_TIME: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub(crate) struct Loading {
    /// Where the transition leads. With `None`, it goes back.
    then: Option<Box<Route>>,
    elapsed: Duration,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Skip,
    Tick(Duration),
}

fn frame_time(speed: Speed) -> Duration {
    animation::rate(speed).map_or(Duration::ZERO, |rate| USUAL_TIME.div_f32(rate) / FRAMES)
}

impl Loading {
    pub(crate) const fn new(then: Option<Box<Route>>) -> Self {
        Self { then, elapsed: Duration::ZERO }
    }

    fn frame(&self, speed: Speed) -> u32 {
        let frame = self.elapsed.as_micros().checked_div(frame_time(speed).as_micros());
        frame.map_or(FRAMES, |frame| frame.min(FRAMES.into()) as u32)
    }

    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        let speed = shared.settings.speed;
        Some((frame_time(speed) * (self.frame(speed) + 1)).saturating_sub(self.elapsed))
    }
}

impl Update for Loading {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        Keymap::new().show(&[SPACE], "or any key skips", Msg::Skip).any_key(Msg::Skip)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Tick(Duration::ZERO)),
            _ => None,
        }
    }

    fn timer(&self, shared: &Shared) -> Timer<Msg> {
        Timer::new(self.next_tick(shared)).sending(Msg::Tick)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        if let Msg::Tick(elapsed) = msg {
            self.elapsed += elapsed;
            if self.frame(cx.shared.settings.speed) < FRAMES {
                return;
            }
        }
        match self.then.take() {
            Some(route) => cx.replace(*route),
            None => cx.back(),
        }
    }
}

impl View for Loading {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let step = self.frame(shared.settings.speed) as usize % (2 * WORD.len()) + 1;
        // The letters in view are `from..to`.
        let from = step.saturating_sub(WORD.len());
        let to = step.min(WORD.len());

        let capitals = WORD.to_uppercase();
        let stencil = Stencil::text(BOLD, &capitals);
        let scale = stencil.scale_for(Size::new(area.width * 5 / 6, area.height / 2)).min(2);
        let columns =
            Stencil::advance(BOLD, &capitals, from)..Stencil::advance(BOLD, &capitals, to);
        let pixels =
            stencil.paint(scale, |x, y| columns.contains(&x).then(|| theme.glow(y / 2, 4 * scale)));

        let [letters, caption] = middle(area, area.width, pixels.rows() + 2)
            .layout(&Layout::vertical([Length(pixels.rows() + 1), Fill(1)]));
        painter.draw(letters, &pixels);
        let word = format!("{:from$}{:<width$}", "", &WORD[from..to], width = WORD.len() - from);
        painter.draw(caption, line(word, theme.accent()).centered());
        painter.clickable(area, Target::Key(SPACE));
    }

    fn colours(&self) -> GameKind {
        GameKind::Diceicles
    }
}
