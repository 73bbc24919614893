//! One player's skill, in each game that has decisions.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Span, Text},
    widgets::Widget,
};

use crate::{
    play::{
        COMPUTER, Keyword, Level, Reader, Variant,
        skill::{self, Skill},
        statistics::{Career, Figures, columns},
    },
    rules::BoardSize,
    tui::{
        Theme, line,
        widgets::{AccuracyScale, EmptyState, GameChart},
    },
};

pub(super) fn page(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    career: &Career,
    reader: &Reader,
) {
    if career.name == COMPUTER {
        let reason = "The computer has no grade: its levels are what others are graded by.";
        return draw_ungraded(buffer, theme, area, "No grade", reason);
    }
    if !reader.sees_skill_of(&career.key) {
        let reason = "A player's accuracy and grade are shown only to them and to the host.";
        return draw_ungraded(buffer, theme, area, "Private", reason);
    }
    let games = graded_games(career);
    if games.is_empty() {
        let reason = "Skill shows once a game with choices has been finished without a hint.";
        return draw_ungraded(buffer, theme, area, "No grade", reason);
    }
    let panels = Layout::vertical(vec![Fill(1); games.len()]).split(area);
    for ((variant, figures, skills), &panel) in games.into_iter().zip(panels.iter()) {
        let title = match variant.special_rules() {
            Some(rules) => format!("{}, {rules}", variant.kind.title()),
            None => variant.kind.title().to_owned(),
        };
        let block = theme.panel(title);
        let inside = block.inner(panel);
        block.render(panel, buffer);
        draw_game(buffer, theme, inside, figures, skills);
    }
}

/// The games in which the player has an accuracy, the one with most decisions first.
fn graded_games(career: &Career) -> Vec<(Variant, &Figures, &[Skill])> {
    let mut games = Vec::new();
    for (column, (kind, rules)) in columns().enumerate() {
        let variant = Variant::new(kind, rules, BoardSize::default(), Default::default());
        if variant.has_decisions()
            && let Some(figures) = career.results.get(&column)
            && let Some(skills) = career.skills.get(&column)
            && total(skills).accuracy().is_some()
        {
            games.push((variant, figures, skills.as_slice()));
        }
    }
    games.sort_by_key(|(.., skills)| std::cmp::Reverse(total(skills).decisions));
    games
}

fn total(skills: &[Skill]) -> Skill {
    skills.iter().copied().sum()
}

fn draw_ungraded(buffer: &mut Buffer, theme: &Theme, area: Rect, heading: &str, reason: &str) {
    EmptyState { heading, text: reason, theme }.render(area, buffer);
}

fn draw_game(buffer: &mut Buffer, theme: &Theme, area: Rect, figures: &Figures, skills: &[Skill]) {
    // A short panel drops the chart first, then the scale, and then the levels.
    let gap = if area.height >= 24 { 1 } else { 0 };
    let scale_rows = if area.height >= 6 { AccuracyScale::ROWS } else { 0 };
    let level_rows = if area.height >= 9 { 3 } else { area.height.saturating_sub(2).min(1) };
    let [summary_area, scale_area, history_area, levels_area] = area.layout(
        &Layout::vertical([Length(2), Length(scale_rows), Fill(1), Length(level_rows)])
            .spacing(gap),
    );
    let [trend_area, chart_area] = history_area.layout(&Layout::vertical([Length(1), Fill(1)]));

    let usual = skill::usual(skills);
    summary(skills, theme).render(summary_area, buffer);
    let accuracy = usual.accuracy().unwrap_or(0);
    let marks = &[("normal", usual.normal_accuracy())];
    AccuracyScale { accuracy, marks, style: theme.accent(), theme }.render(scale_area, buffer);

    let accuracies = skills.iter().filter_map(|game| game.accuracy());
    let values: Vec<f64> = accuracies.map(|accuracy| f64::from(accuracy) / 100.0).collect();
    line(skill::trend(skills), theme.dim()).render(trend_area, buffer);
    GameChart { values: &values, unit: "", theme }.render(chart_area, buffer);
    levels(figures, skills, level_rows, theme).render(levels_area, buffer);
}

/// The usual accuracy, and below it the grade over every game.
fn summary(games: &[Skill], theme: &Theme) -> Text<'static> {
    let accuracy = skill::usual(games).accuracy().unwrap_or(0);
    let span = match games.len().min(skill::RECENT_GAMES) {
        1 => "in one game".to_owned(),
        count => format!("in the last {count} games"),
    };
    let (word, meaning) = total(games).grade();
    Text::from(vec![
        Line::from_iter([
            Span::styled(format!(" Accuracy {accuracy} "), theme.selected()),
            Span::raw(format!(" {span}")),
        ]),
        line(format!("{word}: {meaning}"), theme.text()),
    ])
}

/// The ladder of levels, with a star for each that has been passed. Given a row for each level, it
/// also has the accuracy that passes it, and the wins and losses against it.
fn levels(figures: &Figures, skills: &[Skill], rows: u16, theme: &Theme) -> Text<'static> {
    let rung = |&level: &Level| {
        let has_passed = skill::passes(skills, level);
        let (star, style) = if has_passed { ("★", theme.accent()) } else { ("·", theme.dim()) };
        let mut text = format!("{star} {:8}", level.word());
        if rows >= 3 {
            let mark = skill::pass_mark(level);
            let state = if has_passed { "passed".to_owned() } else { format!("pass at {mark}") };
            let [won, lost] = figures.levels[level as usize].0;
            text += &format!("{state:13}won {won}, lost {lost}");
        }
        Span::styled(text, style)
    };
    let rungs = Level::ALL.iter().map(rung);
    if rows >= 3 { rungs.map(Line::from).collect() } else { Line::from_iter(rungs).into() }
}
