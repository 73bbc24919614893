//! The list of experiments, with the chosen one's dice, question and parameters.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Rect,
    },
    text::{Line, Span},
    widgets::Block,
};

use super::trial;
use crate::{
    play::{
        Chance, Keyword,
        lab::{Apparatus, Experiment, Kind},
        narrate,
    },
    tui::{Key, Keymap, Painter, Target, fit, line, middle, rows, text},
};

/// The room for a parameter's name, and then for its value between two arrows.
const NAME_WIDTH: u16 = 12;
const VALUE_WIDTH: u16 = 5;
const ARROW_WIDTH: u16 = 3;

#[derive(Debug)]
pub(super) struct Chooser {
    /// Each experiment keeps its parameters while another is looked at.
    experiments: Vec<Experiment>,
    chosen: usize,
    /// The place of the parameter that the arrows change.
    parameter: usize,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Pick(usize),
    Focus(usize),
    /// Makes the parameter at a place larger or smaller.
    Change(usize, i16),
}

impl Chooser {
    pub(super) fn new(current: Experiment) -> Self {
        let mut experiments: Vec<_> = Kind::ALL.iter().copied().map(Experiment::usual).collect();
        let chosen = current.kind() as usize;
        experiments[chosen] = current;
        Self { experiments, chosen, parameter: 0 }
    }

    pub(super) fn experiment(&self) -> Experiment {
        self.experiments[self.chosen]
    }

    pub(super) const fn is_chosen(&self, row: usize) -> bool {
        row == self.chosen
    }

    pub(super) fn keys(&self) -> Keymap<Msg> {
        let count = self.experiments.len();
        let kind = self.experiment().kind();
        let limits = kind.limits();
        let name = |place: usize| limits[place].parameter.name_in(kind).to_lowercase();
        let other = (self.parameter + 1) % limits.len();
        let up = Msg::Pick((self.chosen + count - 1) % count);
        let down = Msg::Pick((self.chosen + 1) % count);
        let changes = [(Key::Left, -1), (Key::Right, 1)];
        Keymap::new()
            .bind([(Key::Up, up), (Key::Down, down)], 2, "experiment")
            .digits(count, "go to an experiment", Msg::Pick)
            .bind(
                changes.map(|(key, step)| (key, Msg::Change(self.parameter, step))),
                2,
                name(self.parameter),
            )
            .when(limits.len() > 1, |keys| {
                keys.show(&[Key::Tab, Key::BackTab], name(other), Msg::Focus(other))
            })
    }

    pub(super) fn update(&mut self, msg: Msg) {
        match msg {
            Msg::Pick(row) => {
                self.chosen = row.min(self.experiments.len() - 1);
                self.parameter = 0;
            }
            Msg::Focus(place) => self.parameter = place,
            Msg::Change(place, step) => {
                let experiment = self.experiment();
                let Some(&limits) = experiment.kind().limits().get(place) else { return };
                self.experiments[self.chosen] = experiment.stepped(limits, step);
                self.parameter = place;
            }
        }
    }

    pub(super) fn view(&self, area: Rect, painter: &mut Painter<'_>) {
        let list_width = (area.width * 3 / 10).clamp(26, 36);
        let [list, details] = area.layout(&Layout::horizontal([Length(list_width), Fill(1)]));
        self.draw_list(list, painter);
        self.draw_details(details, painter);
    }

    fn draw_list(&self, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let block = theme.panel("Experiments");
        let inside = block.inner(area);
        let gap = ((inside.height + 1) / Kind::ALL.len() as u16).saturating_sub(2);
        let layout =
            Layout::vertical(vec![Length(2); Kind::ALL.len()]).flex(Flex::Center).spacing(gap);
        let places = inside.layout_vec(&layout);
        painter.draw(area, block);
        for ((row, kind), place) in Kind::ALL.iter().enumerate().zip(places) {
            let [name_row, blurb_row] = place.layout(&Layout::vertical([1, 1]));
            let number = Span::styled(format!(" {} ", row + 1), theme.accent());
            painter.draw(
                name_row,
                Line::from_iter([number, Span::styled(kind.label(), theme.text().bold())]),
            );
            painter.draw(blurb_row, line(format!("   {}", kind.blurb()), theme.dim()));
            if self.is_chosen(row) {
                painter.draw(name_row, Block::new().style(theme.selected()));
            }
            painter.clickable(place, Target::Row(row));
        }
    }

    fn draw_details(&self, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let experiment = self.experiment();
        let title = narrate::heading(experiment.title());
        let block = theme.panel(fit(&title, area.width - 4).into_owned());
        let inside = block.inner(area);
        painter.draw(area, block);

        let question =
            text::by_clause(experiment.kind().question(), inside.width, theme.accent()).centered();
        let layout =
            Layout::vertical([Fill(1), Length(rows(&question).max(2)), Length(2), Length(0)]);
        let [picture, question_area, parameters, _] = inside.layout(&layout.spacing(1));
        // Any trial will do as a picture. This one is never counted.
        let (_, sample) =
            Apparatus { experiment, loaded_face: None }.trials(&mut Chance::new(1), 1);
        trial::draw(painter.buffer, theme, picture, experiment, Some(&sample), None);
        painter.draw(question_area, question);
        for (place, row) in parameters.rows().enumerate() {
            self.draw_parameter(place, row, painter);
        }
    }

    fn draw_parameter(&self, place: usize, row: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let experiment = self.experiment();
        let Some(limits) = experiment.kind().limits().get(place) else { return };
        let widths = [NAME_WIDTH, ARROW_WIDTH, VALUE_WIDTH, ARROW_WIDTH];
        let [name, less, value, more] =
            middle(row, widths.iter().sum(), 1).layout(&Layout::horizontal(widths));
        let has_focus = place == self.parameter;
        let style = if has_focus { theme.selected() } else { theme.text().bold() };
        painter.draw(name, line(limits.parameter.name_in(experiment.kind()), theme.text()));
        painter.draw(value, line(format!("{:^5}", experiment.get(limits.parameter)), style));
        for (area, arrow, is_second) in [(less, " ‹ ", false), (more, " › ", true)] {
            painter.draw(area, line(arrow, theme.accent()));
            painter.clickable(area, Target::RowButton { row: place, is_second });
        }
    }
}
