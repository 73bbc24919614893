//! What a view draws on: a buffer that cannot be overrun, the theme, and what can be clicked.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::{HorizontalAlignment, Margin, Position, Rect},
    style::Style,
    text::Line,
    widgets::{Block, BorderType, StatefulWidget, Widget},
};

use super::{
    key::Key,
    text::{line, wrap},
    theme::Theme,
};

/// What a click does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Key(Key),
    /// A row of a list or a form, or anything else that the screen numbers in that way.
    Row(usize),
    Tab(usize),
}

pub(crate) struct Painter<'a> {
    buffer: &'a mut Buffer,
    pub(crate) theme: &'a Theme,
    targets: Vec<(Rect, Target)>,
    pub(crate) cursor: Option<Position>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Self {
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (theme.colours.text, theme.colours.background);
        }
        Self { buffer, theme, targets: Vec::new(), cursor: None }
    }

    pub(crate) fn draw(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub(crate) fn draw_with<W: StatefulWidget>(
        &mut self,
        area: Rect,
        widget: W,
        state: &mut W::State,
    ) {
        widget.render(area.intersection(self.buffer.area), self.buffer, state);
    }

    /// Draws a line in the middle of the area's first row.
    pub(crate) fn centre<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        self.draw(area, line.into().centered());
    }

    /// Wraps text into the top of an area, and returns what is left below it.
    pub(crate) fn prose(
        &mut self,
        mut area: Rect,
        text: &str,
        style: Style,
        align: HorizontalAlignment,
    ) -> Rect {
        for text in wrap(text, area.width) {
            self.draw(take_top(&mut area, 1), line(text, style).alignment(align));
        }
        area
    }

    /// Draws a titled frame, and returns the space inside it.
    pub(crate) fn panel<'t>(&mut self, area: Rect, title: impl Into<Line<'t>>) -> Rect {
        self.frame(area, title, self.theme.line())
    }

    pub(crate) fn frame<'t>(
        &mut self,
        area: Rect,
        title: impl Into<Line<'t>>,
        border: Style,
    ) -> Rect {
        let mut title = title.into();
        if title.width() > 0 {
            title.spans.insert(0, " ".into());
            title.spans.push(" ".into());
        }
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        self.draw(area, block.title(title).title_style(self.theme.text().bold()));
        area.inner(Margin::new(2, 1))
    }

    pub(crate) fn fill(&mut self, area: Rect, style: Style) {
        for row in rows_of(self.buffer, area) {
            row.iter_mut().for_each(|cell| _ = cell.set_style(style));
        }
    }

    /// Blanks an area, to draw over what is there.
    pub(crate) fn clear(&mut self, area: Rect) {
        self.draw(area, super::widgets::Blank(self.theme));
    }

    pub(crate) fn clickable(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    /// Takes the mouse and the text cursor away from everything drawn so far.
    pub(crate) fn cover(&mut self) {
        self.targets.clear();
        self.cursor = None;
    }

    pub(crate) fn target_at(&self, position: Position) -> Option<Target> {
        self.targets.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, target)| target)
    }
}

/// The cells of an area, a row at a time, which is far quicker than finding each by its place.
pub(crate) fn rows_of(buffer: &mut Buffer, area: Rect) -> impl Iterator<Item = &mut [Cell]> {
    let (whole, area) = (buffer.area, area.intersection(buffer.area));
    let (left, top) = (usize::from(area.x - whole.x), usize::from(area.y - whole.y));
    let rows = buffer.content.chunks_mut(whole.width.max(1).into()).skip(top);
    rows.take(area.height.into())
        .filter_map(move |row| row.get_mut(left..left + usize::from(area.width)))
}

/// Cuts rows off the top of an area, as far as it has them.
pub(crate) fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

pub(crate) fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

pub(crate) fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let taken = Rect { width: columns.min(area.width), ..*area };
    (area.x, area.width) = (taken.right(), area.width - taken.width);
    taken
}

pub(crate) fn take_right(area: &mut Rect, columns: u16) -> Rect {
    let width = columns.min(area.width);
    area.width -= width;
    Rect { x: area.right(), width, ..*area }
}
