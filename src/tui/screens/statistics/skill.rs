//! One player's skill, in each game that has decisions.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Span, Text},
};

use crate::{
    play::{
        COMPUTER, Keyword, Level, Variant, narrate,
        skill::{self, Skill},
        statistics::{Career, Figures, columns},
    },
    rules::BoardSize,
    tui::{
        painter::Painter,
        text::{columns as width_of, line},
        theme::Theme,
        widgets::{Pixels, chrome},
    },
};

pub(super) fn page(painter: &mut Painter<'_>, area: Rect, career: &Career) {
    if career.name == COMPUTER {
        let reason = "The computer has no grade: its levels are what others are graded by.";
        return draw_ungraded(painter, area, reason);
    }
    let games = graded_games(career);
    if games.is_empty() {
        let reason = "Skill shows once a game with choices has been finished.";
        return draw_ungraded(painter, area, reason);
    }
    let panels = Layout::vertical(vec![Fill(1); games.len()]).split(area);
    for ((variant, figures), &panel) in games.into_iter().zip(panels.iter()) {
        let title = match variant.special_rules() {
            Some(rules) => format!("{}, {rules}", variant.kind.title()),
            None => variant.kind.title().to_owned(),
        };
        let block = painter.theme.panel(title);
        let inside = block.inner(panel);
        painter.draw(panel, block);
        draw_game(painter, inside, figures);
    }
}

/// The games with decisions that the player has finished, the one with most decisions first.
fn graded_games(career: &Career) -> Vec<(Variant, &Figures)> {
    let mut games = Vec::new();
    for (column, (kind, rules)) in columns().enumerate() {
        let variant = Variant::new(kind, rules, BoardSize::default(), Default::default());
        if variant.has_decisions()
            && let Some(figures) = career.results.get(&column)
        {
            games.push((variant, figures));
        }
    }
    games.sort_by_key(|(_, figures)| std::cmp::Reverse(total_skill(figures).decisions));
    games
}

fn total_skill(figures: &Figures) -> Skill {
    figures.skill.iter().copied().sum()
}

fn draw_ungraded(painter: &mut Painter<'_>, area: Rect, reason: &str) {
    let block = painter.theme.panel("Skill");
    let inside = block.inner(area);
    painter.draw(area, block);
    chrome::placeholder(painter, inside, reason);
}

fn draw_game(painter: &mut Painter<'_>, area: Rect, figures: &Figures) {
    let theme = painter.theme;
    // A short panel drops the scale first, then the trend, then the record.
    let gap = if area.height >= 16 { 1 } else { 0 };
    let scale_rows = match area.height {
        8.. => 2,
        5.. => 1,
        _ => 0,
    };
    let trend_rows = if area.height >= 4 { 1 } else { 0 };
    let record_rows = if area.height >= 3 { 1 } else { 0 };
    let [summary_area, scale_area, history_area, record_area] = area.layout(
        &Layout::vertical([Length(2), Length(scale_rows), Fill(1), Length(record_rows)])
            .spacing(gap),
    );
    let [trend_area, bars_area] =
        history_area.layout(&Layout::vertical([Length(trend_rows), Fill(1)]));

    let total = total_skill(figures);
    painter.draw(summary_area, summary(total, theme));
    if !scale_area.is_empty() {
        draw_scale(painter, scale_area, total);
    }
    painter.draw(trend_area, line(skill::trend(&figures.skill), theme.text()));
    if bars_area.height >= 3 && !figures.skill.is_empty() {
        draw_bars(painter, bars_area, &figures.skill);
    }
    painter.draw(record_area, record(figures, area.width, theme));
}

/// The grade, and below it the average that earned it.
fn summary(total: Skill, theme: &Theme) -> Text<'static> {
    let (word, meaning) = total.grade();
    let grade = Line::from_iter([
        Span::styled(format!(" {word} "), theme.selected()),
        Span::raw(format!(" {meaning}")),
    ]);
    let decisions = narrate::count(total.decisions, "decision");
    let average = format!("Gives away {:.2}% on average, in {decisions}.", total.mean(total.given));
    Text::from(vec![grade, line(average, theme.text())])
}

/// Wins and losses against each level, with a star for a level that has been beaten.
fn record(figures: &Figures, width: u16, theme: &Theme) -> Line<'static> {
    let label = if width < 56 { "" } else { "Won-lost against " };
    let mut record = line(label, theme.dim());
    for &level in Level::ALL {
        let results = figures.levels[level as usize];
        let [wins, _] = results.0;
        let (star, style) = if wins > 0 { ("★", theme.accent()) } else { ("", theme.dim()) };
        let text = format!("{} {}{star}  ", level.word(), narrate::pair(results));
        record.push_span(Span::styled(text, style));
    }
    record
}

/// Draws the player's mark on a line from the easy level to the perfect one.
fn draw_scale(painter: &mut Painter<'_>, area: Rect, total: Skill) {
    let theme = painter.theme;
    let [track, below] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
    let labels = if below.is_empty() { track } else { below };
    painter.draw(track, Span::styled("─".repeat(track.width.into()), theme.line()));

    let worst = total.given.max(total.easy).max(total.normal).max(f64::MIN_POSITIVE);
    let mut draw_at = |row: Rect, given: f64, text: Span<'_>| {
        let width = width_of(&text.content);
        let centre = ((1.0 - given / worst) * f64::from(row.width.saturating_sub(1))) as u16;
        let x = row.x + centre.saturating_sub(width / 2).min(row.width.saturating_sub(width));
        painter.draw(Rect { x, width, ..row }, text);
    };
    for (level, given) in Level::ALL.iter().zip([total.easy, total.normal, 0.0]) {
        draw_at(track, given, Span::styled("┼", theme.dim()));
        draw_at(labels, given, Span::styled(level.word(), theme.dim()));
    }
    draw_at(track, total.given, Span::styled("●", theme.accent()));
}

/// Draws a bar for each of the latest games.
fn draw_bars(painter: &mut Painter<'_>, area: Rect, games: &[Skill]) {
    let theme = painter.theme;
    let [chart, caption_area] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
    let first_shown = games.len().saturating_sub((chart.width / 2).into());
    let means: Vec<f64> = games[first_shown..].iter().map(|game| game.mean(game.given)).collect();
    let tallest = means.iter().copied().fold(0.01, f64::max);
    let caption = format!("Game by game, up to {tallest:.2}%. Lower is better.");
    painter.draw(caption_area, line(caption, theme.dim()));

    let pitch = (chart.width / means.len() as u16).clamp(2, 8);
    let height = 2 * chart.height;
    let pixels = Pixels::from_fn(chart.width, height, |x, y| {
        let mean = means.get(usize::from(x / pitch))?;
        let is_gap = x % pitch == pitch - 1;
        let is_in_bar = f64::from(height - y - 1) <= mean / tallest * f64::from(height - 1);
        (is_in_bar && !is_gap).then_some(theme.colours.accent)
    });
    painter.draw(chart, &pixels);
}
