//! An event's relative frequency as the trials grow, with each tenfold increase equally wide.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Color,
    text::{Line, Span},
    widgets::Widget,
};

use super::axes::{Axes, GUTTER, centred_on, compact};
use crate::{
    play::lab::{Frequency, usual_range},
    rules::Side,
    tui::{Theme, columns, line, theme::Ink},
};

/// Before this many trials a frequency swings wildly, so the scale does not try to hold it.
const SETTLING: u64 = 10;
/// The top of the scale is at least this percentage.
const LEAST_TOP: f64 = 5.0;

/// The graph needs five rows: a title, two for the plot, the trials and a key.
pub(crate) struct FrequencyGraph<'a> {
    pub(crate) title: Line<'a>,
    /// Oldest first.
    pub(crate) path: &'a [Frequency],
    /// How much of the path to draw, as a number of trials.
    pub(crate) drawn_to: u64,
    /// Each is a dot.
    pub(crate) pupils: &'a [Frequency],
    /// The event's probability, once it has been revealed.
    pub(crate) chance: Option<f64>,
    /// How much of the graph's width the probability has been drawn across, from 0 to 1.
    pub(crate) reveal: f32,
    /// Whose colour the path has.
    pub(crate) side: Side,
    pub(crate) theme: &'a Theme,
}

/// The heights in one column of what is drawn there, from lowest to highest.
#[derive(Clone, Default)]
struct Column {
    path: Option<(u16, u16)>,
    band: Option<(u16, u16)>,
    pupils: Vec<u16>,
}

/// Turns numbers of trials into columns, and shares into heights.
#[derive(Clone, Copy)]
struct Scale {
    axes: Axes,
    /// The axis ends at ten to this power.
    powers: u32,
}

impl Scale {
    fn last_column(self) -> f64 {
        f64::from(self.axes.plot.width - 1)
    }

    fn column(self, trials: u64) -> usize {
        ((trials as f64).log10() / f64::from(self.powers) * self.last_column()).round() as usize
    }

    fn trials(self, column: usize) -> u64 {
        10_f64.powf(column as f64 / self.last_column() * f64::from(self.powers)).round() as u64
    }

    /// The height of the pixel that a share falls in.
    fn height(self, share: f64) -> u16 {
        (self.axes.pixels(100.0 * share).ceil() as u16).max(1)
    }
}

impl FrequencyGraph<'_> {
    fn scale(&self, frame: Rect) -> Scale {
        let trials = self.path.last().map_or(0, |last| last.trials);
        let is_settled = |point: &&Frequency| point.trials >= SETTLING;
        let shares = self.path.iter().filter(is_settled).chain(self.pupils).map(|one| one.share());
        let band = self.chance.map(|chance| usual_range(chance, 3 * SETTLING).1.max(chance));
        let highest = shares.chain(band).fold(0.0, f64::max);
        let top = if trials < SETTLING { 100.0 } else { 110.0 * highest };
        let powers = (trials.max(100) - 1).ilog10() + 1;
        Scale { axes: Axes::new(frame, top.clamp(LEAST_TOP, 100.0), 0), powers }
    }

    fn columns(&self, scale: Scale) -> Vec<Column> {
        let mut columns = vec![Column::default(); scale.axes.plot.width.into()];
        let mut last: Option<(usize, u16)> = None;
        for point in self.path.iter().take_while(|point| point.trials <= self.drawn_to) {
            let x = scale.column(point.trials);
            let height = scale.height(self.snapped(point.share(), scale));
            let (from_x, from_height) = last.unwrap_or((x, height));
            // The line slopes from the last point to this one, with no break in it.
            let rise = (f64::from(height) - f64::from(from_height)) / (x - from_x).max(1) as f64;
            let mut before = from_height;
            for (steps, column) in (1..).zip(&mut columns[(from_x + 1).min(x)..=x]) {
                let now = (f64::from(from_height) + rise * f64::from(steps)).round() as u16;
                // The column before has the pixel at `before`, so this one starts next to that.
                let joint = now.clamp(before - 1, before + 1);
                let (low, high) = column.path.unwrap_or((now, now));
                column.path = Some((low.min(now).min(joint), high.max(now).max(joint)));
                before = now;
            }
            last = Some((x, height));
        }
        for pupil in self.pupils {
            columns[scale.column(pupil.trials)].pupils.push(scale.height(pupil.share()));
        }
        if let Some(chance) = self.chance {
            let revealed = (self.reveal * columns.len() as f32).ceil() as usize;
            for (x, column) in columns.iter_mut().enumerate().take(revealed) {
                let (low, high) = usual_range(chance, scale.trials(x));
                column.band = Some((scale.height(low), scale.height(high)));
            }
        }
        columns
    }

    /// A share that is within half a pixel of the chance is drawn on its line. Rounding could
    /// otherwise leave a settled path running beside the line for ever.
    fn snapped(&self, share: f64, scale: Scale) -> f64 {
        let is_near = |chance: &f64| scale.axes.pixels(100.0 * (share - chance).abs()) < 0.5;
        self.chance.filter(is_near).unwrap_or(share)
    }

    fn band_colour(&self) -> Color {
        self.theme.wash(Ink::Text, 0.2)
    }

    fn paint(&self, scale: Scale, buffer: &mut Buffer) {
        let theme = self.theme;
        let columns = self.columns(scale);
        let is_within = |range: Option<(u16, u16)>, height| {
            range.is_some_and(|(low, high)| (low..=high).contains(&height))
        };
        if !theme.has_shades() {
            let plot = scale.axes.plot;
            for (x, (low, high)) in
                (plot.x..).zip(&columns).filter_map(|(x, one)| Some((x, one.band?)))
            {
                for y in scale.axes.row_of(high).max(plot.y)..=scale.axes.row_of(low.max(2)) {
                    buffer.set_string(x, y, "░", theme.line());
                }
            }
        }
        let exact = self.chance.map(|chance| scale.height(chance));
        scale.axes.paint(buffer, |x, height| {
            let column = &columns[x];
            if column.pupils.contains(&height) {
                Some(theme.colours.sides[self.side.other()])
            } else if is_within(column.path, height) {
                Some(theme.colours.sides[self.side])
            } else if column.band.is_some() && exact == Some(height) {
                Some(theme.colours.text)
            } else {
                (theme.has_shades() && is_within(column.band, height)).then(|| self.band_colour())
            }
        });
    }

    fn write_trials(&self, scale: Scale, buffer: &mut Buffer) {
        let plot = scale.axes.plot;
        let row = Rect { y: plot.bottom(), height: 1, ..plot };
        // "1000" is written "1K", so that the labels are alike.
        let label = |trials: u64| if trials == 1000 { "1K".to_owned() } else { compact(trials) };
        // A label has up to four characters, and a space.
        let every = (5 * scale.powers).div_ceil(plot.width.into()) as usize;
        let mut free_until = u16::MAX;
        for trials in (0..=scale.powers).rev().step_by(every).map(|power| 10_u64.pow(power)) {
            let x = plot.x + scale.column(trials) as u16;
            let label = label(trials);
            let place = centred_on(Rect { x, width: 1, ..row }, row, &label);
            if place.right() < free_until {
                buffer.set_string(x, plot.bottom() - 1, "┬", self.theme.line());
                line(label, self.theme.text()).render(place, buffer);
                free_until = place.x;
            }
        }
    }

    /// A narrow key leaves out the exact line, which is in the colour of the bars' own marks.
    fn key(&self, width: u16) -> Line<'static> {
        let theme = self.theme;
        let band = match theme.has_shades() {
            true => Span::styled("█", theme.text().fg(self.band_colour())),
            false => Span::styled("░", theme.line()),
        };
        let entry = |is_shown: bool, sample: Span<'static>, meaning: &'static str| {
            if is_shown { vec![sample, Span::styled(meaning, theme.dim())] } else { Vec::new() }
        };
        let pupil = Span::styled("■", theme.side(self.side.other()));
        let pupils = entry(!self.pupils.is_empty(), pupil, " pupil  ");
        let exact = entry(self.chance.is_some(), Span::styled("━", theme.text()), " exact  ");
        let band = entry(self.chance.is_some(), band, " 95%");
        let whole = Line::from([&pupils[..], &exact, &band].concat());
        if whole.width() < width.into() { whole } else { Line::from([pupils, band].concat()) }
    }
}

impl Widget for FrequencyGraph<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if area.height < 5 || area.width < GUTTER + 8 {
            return;
        }
        let scale = self.scale(Rect { y: area.y + 1, height: area.height - 3, ..area });
        (&self.title).render(Rect { height: 1, ..area }, buffer);
        scale.axes.draw(buffer, self.theme, |share| (share <= 100).then(|| format!("{share}%")));
        self.write_trials(scale, buffer);
        self.paint(scale, buffer);
        let last_row = Rect { y: area.bottom() - 1, height: 1, ..area };
        line("trials", self.theme.dim()).right_aligned().render(last_row, buffer);
        let key_area = Rect { width: last_row.width - columns(" trials"), ..last_row };
        self.key(key_area.width).render(key_area, buffer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::widgets::testing::theme;

    #[test]
    fn a_settled_path_lies_on_the_exact_line_and_within_the_band() {
        let theme = theme();
        let path = [(1, 1), (6, 10), (500_001, 1_000_000)]
            .map(|(hits, trials)| Frequency { hits, trials });
        let graph = FrequencyGraph {
            title: Line::default(),
            path: &path,
            drawn_to: u64::MAX,
            pupils: &[],
            chance: Some(0.5),
            reveal: 1.0,
            side: Side::First,
            theme: &theme,
        };
        for rows in 2..30 {
            let scale = graph.scale(Rect::new(0, 0, 60, rows));
            let columns = graph.columns(scale);
            let exact = scale.height(0.5);
            let (low, _) = columns[columns.len() - 1].path.unwrap();
            assert_eq!(low, exact, "{rows} rows");
            assert_eq!(columns[0].band, Some((1, scale.height(1.0))));
            assert!(columns.iter().all(|column| column.path.is_some()));
        }
    }
}
