//! A trial's coins or dice, drawn as the games draw theirs.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    text::{Line, Span},
    widgets::Widget,
};

use crate::{
    play::lab::{Experiment, Kind, Trial},
    rules::Side,
    tui::{
        Theme, line, middle,
        theme::mark,
        widgets::{Coin, Die, FEWEST_ROWS},
    },
};

/// No coin or die is drawn with more rows than this.
const MOST_ROWS: u16 = 10;

/// With no trial, the faces are blank. `tumble` is how far through the air they are.
pub(super) fn draw(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    experiment: Experiment,
    trial: Option<&Trial>,
    tumble: Option<f32>,
) {
    let sides = experiment.sides();
    let thrown = trial.map_or(&[][..], |trial| &trial.faces);
    let mut faces: Vec<Option<u8>> = thrown.iter().copied().map(Some).collect();
    let mut area = area;
    if experiment.kind() == Kind::Fill {
        let [die, board] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        let so_far = &thrown[..(tumble.unwrap_or(1.0) * thrown.len() as f32) as usize];
        spots(sides, so_far, board.width, theme).centered().render(board, buffer);
        faces = vec![thrown.last().copied()];
        area = die;
    } else if trial.is_none() || tumble.is_some() {
        // A turn's third die would give its double away.
        faces.resize(experiment.count().into(), None);
    }

    let is_coin = experiment.kind() == Kind::Coins;
    let width = |rows| if is_coin { 2 * rows } else { Die::width(sides, rows) };
    let places = arrange(faces.len() as u16, area, width);
    let colour =
        if trial.is_some() { theme.colours.sides[Side::First] } else { theme.colours.line };
    for (nth, (face, place)) in faces.into_iter().zip(places).enumerate() {
        if place.height < FEWEST_ROWS {
            face_as_text(face.filter(|_| tumble.is_none()), is_coin, place.width, theme)
                .render(place, buffer);
        } else if is_coin {
            Coin { face: face.and_then(Side::numbered), spin: tumble, theme }.render(place, buffer);
        } else {
            let tumble = tumble.map(|progress| (progress, nth + thrown.len()));
            Die { sides, face, tumble, colour, theme }.render(place, buffer);
        }
    }
}

/// A Name Race board, with a mark in each spot that has been rolled.
fn spots(sides: u8, rolled: &[u8], width: u16, theme: &Theme) -> Line<'static> {
    let gap = if 2 * u16::from(sides) <= width { " " } else { "" };
    let spot = |spot: u8| match rolled.contains(&spot) {
        true => Span::styled(format!("{}{gap}", mark(Side::First)), theme.side(Side::First)),
        false => Span::styled(format!("○{gap}"), theme.line()),
    };
    (1..=sides).map(spot).collect()
}

/// A face as text on a patch of colour, where there is no room for pictures.
fn face_as_text(face: Option<u8>, is_coin: bool, width: u16, theme: &Theme) -> Line<'static> {
    let (text, colour) = match face {
        None => ("?".to_owned(), theme.colours.line),
        Some(1) if is_coin => ("H".to_owned(), theme.colours.coin),
        Some(_) if is_coin => ("T".to_owned(), theme.colours.dim),
        Some(face) => (face.to_string(), theme.colours.sides[Side::First]),
    };
    let width = usize::from(width);
    line(format!("{text:^width$}"), theme.text().fg(colour).bold().reversed())
}

/// The room for one coin or die, and between it and the next.
#[derive(Clone, Copy)]
struct Spacing {
    size: Size,
    gap: Size,
}

impl Spacing {
    /// The spacings for faces as text, with the roomiest first.
    const OF_TEXT: [Self; 6] = [
        Self { size: Size::new(4, 1), gap: Size::new(1, 1) },
        Self { size: Size::new(3, 1), gap: Size::new(1, 1) },
        Self { size: Size::new(2, 1), gap: Size::new(1, 1) },
        Self { size: Size::new(2, 1), gap: Size::new(1, 0) },
        Self { size: Size::new(1, 1), gap: Size::new(1, 0) },
        Self { size: Size::new(1, 1), gap: Size::new(0, 0) },
    ];

    /// Places in even rows in the middle of an area, or `None` if they do not fit.
    fn places(self, count: u16, area: Rect) -> Option<Vec<Rect>> {
        let Self { size, gap } = self;
        let across = size.width + gap.width;
        let down = size.height + gap.height;
        let most_in_a_row = (area.width + gap.width) / across;
        if most_in_a_row == 0 {
            return None;
        }
        let rows = count.div_ceil(most_in_a_row).max(1);
        let height = rows * down - gap.height;
        if height > area.height {
            return None;
        }
        let in_a_row = count.div_ceil(rows).max(1);
        let whole = middle(area, in_a_row * across - gap.width, height);
        let place = |nth: u16| {
            let x = whole.x + nth % in_a_row * across;
            let y = whole.y + nth / in_a_row * down;
            Rect::new(x, y, size.width, size.height)
        };
        Some((0..count).map(place).collect())
    }
}

/// Places for some coins or dice, as large as will fit. `width` is that of a picture with so many
/// rows.
fn arrange(count: u16, area: Rect, width: impl Fn(u16) -> u16) -> Vec<Rect> {
    let of_picture = |rows| Spacing { size: Size::new(width(rows), rows), gap: Size::new(1, 1) };
    let mut spacings = (FEWEST_ROWS..=MOST_ROWS).rev().map(of_picture).chain(Spacing::OF_TEXT);
    spacings.find_map(|spacing| spacing.places(count, area)).unwrap_or_default()
}
