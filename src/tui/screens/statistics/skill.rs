//! One player's skill, in each game that has decisions.

use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
};

use crate::{
    play::{
        COMPUTER, Keyword, Level, Variant, narrate,
        skill::{self, Skill},
        statistics::{Career, Figures, columns},
    },
    rules::BoardSize,
    tui::{
        painter::{Painter, take_bottom, take_top},
        text::{columns as width_of, line},
        widgets::{Pixels, chrome},
    },
};

pub(super) fn page(painter: &mut Painter<'_>, area: Rect, career: &Career) {
    let variants =
        columns().map(|(kind, rules)| Variant { kind, rules, size: BoardSize::default() });
    let played = variants.enumerate().filter(|(_, variant)| variant.has_decisions());
    let mut played: Vec<_> = played
        .filter_map(|(column, variant)| Some((variant, career.results.get(&column)?)))
        .collect();
    let excuse = if career.name == COMPUTER {
        Some("The computer has no grade: its levels are what others are graded by.")
    } else {
        played.is_empty().then_some("Skill shows once a game with choices has been finished.")
    };
    if let Some(excuse) = excuse {
        let inside = painter.panel(area, "Skill");
        return chrome::placeholder(painter, inside, excuse);
    }
    played.sort_by_key(|(_, figures)| {
        std::cmp::Reverse(figures.skill.iter().copied().sum::<Skill>().decisions)
    });
    let places = Layout::vertical(played.iter().map(|_| Constraint::Fill(1))).split(area);
    for ((variant, figures), &place) in played.into_iter().zip(places.iter()) {
        let title = [Some(variant.kind.title().to_owned()), variant.special_rules()];
        let inside =
            painter.panel(place, title.into_iter().flatten().collect::<Vec<_>>().join(", "));
        game(painter, inside, figures);
    }
}

fn game(painter: &mut Painter<'_>, mut area: Rect, figures: &Figures) {
    let (theme, total) = (painter.theme, figures.skill.iter().copied().sum::<Skill>());
    let pitch = if area.height >= 16 { 2 } else { 1 };
    let (word, meaning) = total.grade();
    painter.draw(
        take_top(&mut area, 1),
        Line::from_iter([
            Span::styled(format!(" {word} "), theme.selected()),
            format!(" {meaning}").into(),
        ]),
    );
    let decisions = narrate::count(total.decisions, "decision");
    let average = format!("Gives away {:.2}% on average, in {decisions}.", total.mean(total.given));
    painter.draw(take_top(&mut area, pitch), line(average, theme.text()));

    let record = |&level: &Level| {
        let results = figures.levels[level as usize];
        let (star, style) =
            if results.0[0] > 0 { ("★", theme.accent()) } else { ("", theme.dim()) };
        Span::styled(format!("{} {}{star}  ", level.word(), narrate::pair(results)), style)
    };
    let label = Span::styled(if area.width < 56 { "" } else { "Won-lost against " }, theme.dim());
    painter.draw(
        take_bottom(&mut area, 1),
        [label].into_iter().chain(Level::ALL.iter().map(record)).collect::<Line<'_>>(),
    );
    if area.height >= 2 {
        let rows = if area.height >= 5 { 2 } else { 1 };
        scale(painter, take_top(&mut area, rows), total);
        take_top(&mut area, pitch - 1);
    }
    painter.draw(take_top(&mut area, 1), line(skill::trend(&figures.skill), theme.text()));
    take_bottom(&mut area, pitch - 1);
    if area.height >= 3 && !figures.skill.is_empty() {
        bars(painter, area, &figures.skill);
    }
}

/// The player's mark on a line from the easy level to the perfect one.
fn scale(painter: &mut Painter<'_>, mut area: Rect, total: Skill) {
    let (theme, worst) =
        (painter.theme, total.given.max(total.easy).max(total.normal).max(f64::MIN_POSITIVE));
    let (track, labels) = (take_top(&mut area, 1), area);
    let mut put = |row: Rect, given: f64, text: Span<'_>| {
        let (width, at) =
            (width_of(&text.content), ((1.0 - given / worst) * f64::from(row.width - 1)) as u16);
        let x = row.x + at.saturating_sub(width / 2).min(row.width.saturating_sub(width));
        painter.draw(Rect { x, width, ..row }, text);
    };
    put(track, 0.0, Span::styled("─".repeat(track.width.into()), theme.line()));
    for (level, given) in Level::ALL.iter().zip([total.easy, total.normal, 0.0]) {
        put(track, given, Span::styled("┼", theme.dim()));
        put(
            if labels.is_empty() { track } else { labels },
            given,
            Span::styled(level.word(), theme.dim()),
        );
    }
    put(track, total.given, Span::styled("●", theme.accent()));
}

/// A bar for each of the latest games.
fn bars(painter: &mut Painter<'_>, mut area: Rect, games: &[Skill]) {
    let theme = painter.theme;
    let means: Vec<f64> = games
        .iter()
        .rev()
        .take((area.width / 2).into())
        .rev()
        .map(|game| game.mean(game.given))
        .collect();
    let tallest = means.iter().copied().fold(0.01, f64::max);
    let caption = format!("Game by game, up to {tallest:.2}%. Lower is better.");
    painter.draw(take_bottom(&mut area, 1), line(caption, theme.dim()));
    let (pitch, height) = ((area.width / means.len() as u16).clamp(2, 8), 2 * area.height);
    let pixels = Pixels::from_fn(area.width, height, |x, y| {
        let mean = means.get(usize::from(x / pitch)).filter(|_| x % pitch < pitch - 1)?;
        (f64::from(height - y - 1) <= mean / tallest * f64::from(height - 1))
            .then_some(theme.colours.accent)
    });
    painter.draw(area, &pixels);
}
