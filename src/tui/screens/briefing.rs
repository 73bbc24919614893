//! The purpose and rules, shown before a game.

use ratatui::{
    layout::{Rect, Size},
    text::{Line, Span},
};

use crate::{
    play::{GameKind, Setup, Variant},
    rules::Side,
    service::ActiveGame,
    tui::{
        context::Context,
        games::{ILLUSTRATION_ROWS, look},
        geometry::middle,
        key::{BACK, Key, SPACE},
        keymap::Keymap,
        list::{Cursor, Movement},
        painter::{Painter, Target, take_top},
        route::{GameSource, Route},
        shared::Shared,
        text::{fit, wrap},
        widgets::chrome,
    },
};

#[derive(Debug)]
pub(crate) struct Briefing {
    setup: Setup,
    /// The game to start, unless the rules are only being looked up.
    active: Option<Box<ActiveGame>>,
    /// The first line in view. Only the smallest terminals need to scroll.
    top: Cursor,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Start,
    Scroll(Movement),
    Back,
}

enum Text {
    Purpose(String),
    Heading(String),
    /// With its bullet or its indent.
    Item(&'static str, String),
}

/// The panel's width, and its lines. Gaps before headings go if they would force scrolling.
fn typeset(variant: Variant, area: Rect) -> (u16, Vec<Text>) {
    let width = area.width.min((area.width * 3 / 4).clamp(80, 100));
    let set = |with_gaps: bool| {
        let mut lines = Vec::new();
        for paragraph in variant.instructions().lines() {
            if let Some(heading) = paragraph.strip_prefix("# ") {
                lines.extend(with_gaps.then(|| Text::Heading(String::new())));
                lines.push(Text::Heading(heading.to_owned()));
            } else if let Some(item) = paragraph.strip_prefix("- ") {
                let bullets = ["• "].into_iter().chain(std::iter::repeat("  "));
                lines.extend(
                    bullets.zip(wrap(item, width - 6)).map(|(b, line)| Text::Item(b, line.into())),
                );
            } else {
                lines.extend(
                    wrap(paragraph, width - 4).into_iter().map(|line| Text::Purpose(line.into())),
                );
            }
        }
        lines
    };
    let airy = set(true);
    (width, if airy.len() <= room(area) { airy } else { set(false) })
}

/// The lines left by the header and the frame.
fn room(area: Rect) -> usize {
    area.height.saturating_sub(3).into()
}

impl Briefing {
    pub(crate) fn before(active: Box<ActiveGame>) -> Self {
        Self {
            setup: active.session().setup().clone(),
            active: Some(active),
            top: Cursor::default(),
        }
    }

    pub(crate) fn to_read(setup: Setup) -> Self {
        Self { setup, active: None, top: Cursor::default() }
    }

    /// The area less what an illustration needs. The smallest terminals scroll the text instead.
    fn for_text(&self, area: Rect) -> Rect {
        let rows = look(self.colours()).illustration.map_or(0, |_| ILLUSTRATION_ROWS);
        Rect { height: area.height - rows, ..area }
    }

    fn overflow(&self, area: Rect) -> usize {
        let area = self.for_text(area);
        typeset(self.setup.variant, area).1.len().saturating_sub(room(area))
    }
}

impl Briefing {
    pub(crate) fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        Keymap::new()
            .show(
                &[Key::Enter, SPACE],
                if self.active.is_some() { "start the game" } else { "done" },
                Msg::Start,
            )
            .when(self.overflow(shared.area()) > 0, |keys| keys.list(Msg::Scroll))
            .show(BACK, "back", Msg::Back)
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Start => match self.active.take() {
                Some(active) => cx.replace(Route::Game(GameSource::Local(active))),
                None => cx.back(),
            },
            Msg::Scroll(movement) => self.top.go(movement, self.overflow(cx.shared.area()) + 1, 10),
            Msg::Back => cx.back(),
        }
    }

    pub(crate) fn colours(&self) -> GameKind {
        self.setup.variant.kind
    }

    pub(crate) fn view(&self, _: &Shared, whole: Rect, painter: &mut Painter<'_>) {
        let (theme, setup, mut area) = (painter.theme, &self.setup, whole);
        // The help lays it over a game.
        painter.cover();
        painter.clear(area);
        let row = chrome::header(painter, &mut area, setup.variant.kind.title(), "");
        let [first, second] =
            Side::BOTH.map(|side| theme.marked(side, fit(setup.names()[side], row.width / 2 - 4)));
        painter.draw(
            row,
            Line::from_iter([first, Span::styled(" v ", theme.dim()), second]).right_aligned(),
        );

        let (look, whole) = (look(setup.variant.kind), self.for_text(whole));
        let (width, lines) = typeset(setup.variant, whole);
        let padding = u16::from(lines.len() + 2 <= room(whole));
        let height = lines.len().min(room(whole)) as u16 + 2 + 2 * padding;
        let spare = area.height.saturating_sub(height);
        let picture_rows = look
            .illustration
            .map_or(0, |_| (2 * spare / 3).max(spare.min(ILLUSTRATION_ROWS + 5)).min(22));
        let space = Size::new(
            area.width - 2,
            (spare - picture_rows).saturating_sub(2).min(area.height / 3),
        );
        let title = (look.title)(space, theme);
        let title_rows = title.rows() + 2 * u16::from(title.rows() > 0);
        let mut block = middle(area, area.width, title_rows + picture_rows + height);
        painter.draw(take_top(&mut block, title_rows), &title);
        if let Some(illustration) = look.illustration {
            illustration(painter, take_top(&mut block, picture_rows), setup.names());
        }

        let overflow = lines.len().saturating_sub(room(whole));
        let top = self.top.0.min(overflow);
        let heading = if top < overflow { "How to play ↓ more" } else { "How to play" };
        let mut inside = painter.panel(middle(block, width, height), heading);
        painter.clickable(block, Target::Key(Key::Enter));
        take_top(&mut inside, padding);
        for (text, row) in lines.into_iter().skip(top).zip(inside.rows()) {
            let line: Line<'_> = match text {
                Text::Purpose(text) => Span::styled(text, theme.text().bold()).into(),
                Text::Heading(text) => Span::styled(text, theme.accent()).into(),
                Text::Item(bullet, text) => {
                    Line::from_iter([Span::styled(bullet, theme.dim()), text.into()])
                }
            };
            painter.draw(row, line);
        }
    }
}
