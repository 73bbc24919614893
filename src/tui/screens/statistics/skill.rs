//! One player's accuracy over all their games with choices, and the grade that is its word.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::{Line, Span},
    widgets::{Row, Table, Widget},
};

use crate::{
    play::{
        COMPUTER, Keyword, Reader, narrate,
        skill::{self, DECISIONS_FOR_A_GRADE, GRADES, Grade},
        statistics::Career,
    },
    tui::{
        Theme, line, middle,
        widgets::{BOLD, EmptyState, GameChart, Stencil},
        wrapped,
    },
};

const LADDER_WIDTH: u16 = 40;
/// The ladder's headings, and a row for each grade.
const LADDER_ROWS: u16 = 1 + GRADES.len() as u16;

pub(super) fn page(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    career: &Career,
    reader: &Reader,
) {
    let (heading, text) = match career.skill().accuracy() {
        _ if career.name == COMPUTER => ("No grade", "The computer has no grade."),
        _ if !reader.sees_skill_of(&career.key) => {
            ("Private", "A player's accuracy and grade are shown only to them and to the host.")
        }
        None => {
            ("No grade", "Skill shows once a game with choices has been finished without a hint.")
        }
        Some(accuracy) => return draw_skill(buffer, theme, area, career, accuracy),
    };
    EmptyState { heading, text, theme }.render(area, buffer);
}

fn draw_skill(buffer: &mut Buffer, theme: &Theme, area: Rect, career: &Career, accuracy: u8) {
    let accuracies = career.skills.iter().filter_map(|game| game.accuracy());
    let values: Vec<f64> = accuracies.map(|accuracy| f64::from(accuracy) / 100.0).collect();
    let has_chart = values.len() >= GameChart::FEWEST_GAMES;
    let standing_rows = (area.height / 3).max(LADDER_ROWS + 4);
    let chart_rows = if has_chart { area.height.saturating_sub(standing_rows) } else { 0 };
    let [standing, chart] = area.layout(&Layout::vertical([Fill(1), Length(chart_rows)]));

    draw_standing(buffer, theme, standing, career, accuracy);
    if has_chart {
        let title = skill::trend(&career.skills).unwrap_or_else(|| "Game by game".to_owned());
        let block = theme.panel(title);
        GameChart { values: &values, unit: "", theme }.render(block.inner(chart), buffer);
        block.render(chart, buffer);
    }
}

/// Draws the accuracy in large figures with the ladder of grades, over a line that says what it means.
fn draw_standing(buffer: &mut Buffer, theme: &Theme, area: Rect, career: &Career, accuracy: u8) {
    let skill = career.skill();
    let games = narrate::count(career.skills.len(), "game");
    let block = theme.panel(Line::from_iter([
        Span::styled(format!(" {} ", skill.grade_word()), theme.selected()),
        Span::raw(format!(" accuracy {accuracy} over {games}")),
    ]));
    let inside = block.inner(area);
    let meaning = match skill.grade() {
        Some(_) => "Random choices score 0, and the best 100.".to_owned(),
        None => format!("A grade takes {DECISIONS_FOR_A_GRADE} decisions."),
    };
    let [top, foot] = inside.layout(&Layout::vertical([Fill(1), Length(1)]));
    let [figure_area, ladder_area] = if top.height >= 2 * LADDER_ROWS {
        top.layout(&Layout::vertical([Fill(1), Length(LADDER_ROWS + 2)]))
    } else {
        top.layout(&Layout::horizontal([Fill(1), Length(LADDER_WIDTH.max(top.width / 2))]))
    };

    block.render(area, buffer);
    Stencil::text(BOLD, &accuracy.to_string())
        .glowing(
            middle(figure_area.inner(Margin::new(0, 1)), figure_area.width, 12).as_size(),
            theme,
        )
        .render(figure_area, buffer);
    ladder(career, theme).render(middle(ladder_area, LADDER_WIDTH, LADDER_ROWS), buffer);
    wrapped(&meaning, foot.width, theme.dim()).centered().render(foot, buffer);
}

/// Every grade with the player's own picked out, and a star by each level that they have passed.
fn ladder(career: &Career, theme: &Theme) -> Table<'static> {
    let skill = career.skill();
    let rung = |grade: Grade| {
        let mut cells = vec![format!(" {}", grade.word), grade.from.to_string()];
        if let Some(level) = grade.passes {
            let star = if skill.passes(level) { "★" } else { "·" };
            cells.push(format!("{star} {}", level.word()));
            cells.push(narrate::pair(career.record_against(level)));
        }
        Row::new(cells).style(if skill.grade() == Some(grade) {
            theme.selected()
        } else {
            theme.text()
        })
    };
    let headings = Row::new(
        [" Grade", "From", "Passes level", "Won-lost"].map(|text| line(text, theme.dim())),
    );
    Table::new(GRADES.map(rung), [Length(11), Length(6), Length(14), Fill(1)])
        .header(headings)
        .column_spacing(0)
}
