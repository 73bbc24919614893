//! DICEICLES on screen.

mod decision;
mod ice;
mod look;
mod scorecard;

use ice::Ice;
use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Margin, Rect, Size,
    },
    style::Style,
    widgets::Widget,
};
use scorecard::ScorecardTable;

use super::{
    GameModel, cards,
    look::{Scene, log_width},
    stage::{Panels, Stage, captions, large_score},
    toss, words,
};
use crate::{
    odds::Odds,
    play::games::diceicles::{Scorecard, running_total, working},
    rules::{
        Event, Need, Position, Rules, Side, Throw,
        diceicles::{Diceicles, Phase, ROUNDS, SIDES, THIN_ICE_THROWS},
    },
    tui::{
        Painter, Theme, columns, fit_side, is_upright, middle,
        widgets::{BOLD, Coin, Die, OddsBar, Stencil},
    },
};

pub(super) use look::LOOK;

/// After the game, the log's place has to hold the Top 5 with its headings and the winner's own rank.
const LEAST_LOG_ROWS: u16 = 9;

impl Scene for Diceicles {
    fn panels(&self, area: Rect, _: bool) -> Panels {
        let rows = if area.height >= 30 { 7 } else { 5 };
        let [score, rest] = area.layout(&Layout::vertical([Length(rows), Fill(1)]));
        let layout = if is_upright(area) {
            Layout::vertical([Fill(1), Length((rest.height / 3).max(LEAST_LOG_ROWS))])
        } else {
            Layout::horizontal([Fill(1), Length(log_width(area))])
        };
        let [stage, log] = rest.layout(&layout);
        Panels { board: Rect::ZERO, score, stage, log }
    }

    fn progress(&self, model: &GameModel) -> String {
        match round_on_show(model, self) {
            round @ ..=ROUNDS => format!("round {round} of {ROUNDS}"),
            _ => "Sudden Death".to_owned(),
        }
    }

    fn diagram(&self, model: &GameModel, _: &Stage, painter: &mut Painter<'_>, area: Rect) {
        decision::draw(model, self, painter.buffer, painter.theme, area);
    }

    fn overview(&self, model: &GameModel, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let [top, table_area] =
            area.layout(&Layout::vertical([Fill(1), Length(4)]).horizontal_margin(1));
        let round = round_on_show(model, self);
        let moment = Moment::of(model, self, &model.scores.card, round);
        draw_latest_throw(model, &moment, painter.buffer, theme, top);
        let current = self.winner().is_none().then_some((round, self.mover()));
        let names = model.names();
        let card = &model.scores.card;
        painter.draw(
            table_area,
            ScorecardTable { card, game: self, current, names, odds: None, theme },
        );
    }
}

/// A finished round stays on show until the next one's card, or its first die.
fn round_on_show(model: &GameModel, game: &Diceicles) -> u8 {
    let has_moved_on = model.shows_card() || model.rolling().is_some();
    let position = if has_moved_on { &model.board.position } else { &model.board.before };
    let went_to_sudden_death = game.totals().leader().is_none();
    let last_round = if went_to_sudden_death { ROUNDS + 1 } else { ROUNDS };
    (position.round() as u8).min(last_round)
}

pub(crate) fn view(
    model: &GameModel,
    game: &Diceicles,
    painter: &mut Painter<'_>,
    panels: &Panels,
    odds: Option<Odds>,
    stage: &Stage,
) {
    let theme = painter.theme;
    let round = round_on_show(model, game);
    draw_scorecard(model, game, painter.buffer, theme, panels.score, round, odds);

    if let Some(subtitle) = &stage.banner {
        let block = theme.panel("Result");
        let inside = block.inner(panels.stage);
        painter.draw(panels.stage, block);
        return model.banner(painter.buffer, theme, inside, subtitle, &stage.story);
    }

    let moment = Moment::of(model, game, &model.scores.card, round);
    let name_width = panels.stage.width.saturating_sub(8);
    let title =
        moment.side.map(|side| theme.marked(side, fit_side(model.names(), side, name_width)));
    painter.draw(panels.stage, theme.panel(title.unwrap_or_default()));
    let inside = panels.stage.inner(Margin::new(1, 1));
    if cards::decider(model).is_some() {
        decision::choose(game, moment.throw, painter, inside, stage);
    } else {
        draw_moment(model, &moment, painter.buffer, theme, inside, stage);
    }
}

fn draw_scorecard(
    model: &GameModel,
    game: &Diceicles,
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    round: u8,
    odds: Option<Odds>,
) {
    let mut block = theme.panel("Scorecard");
    if odds.is_some() {
        block = block.title_top(words::left_out_of_odds(model, theme));
    }
    let inside = block.inner(area);
    block.render(area, buffer);

    let names = model.names();
    let current = game.winner().is_none().then_some((round, game.mover()));
    let table = ScorecardTable { card: &model.scores.card, game, current, names, odds, theme };
    // In a wider table, the eye would lose its way from a name to its scores.
    let name_width = names.0.map(columns).into_iter().fold(8, u16::max);
    table.render(middle(inside, name_width + 90, 3), buffer);
    if let Some(odds) = odds {
        let bottom_border = Rect { y: inside.bottom(), height: 1, ..inside };
        OddsBar { odds, theme }.render(bottom_border, buffer);
    }
}

/// Draws the round's card, the coin or the dice, over their captions.
fn draw_moment(
    model: &GameModel,
    moment: &Moment<'_>,
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    stage: &Stage,
) {
    let has_ice = moment.game.rules() == Rules::Tactics && moment.round <= ROUNDS;
    let rows_kept_for_ice = if has_ice { (area.height / 7).clamp(1, 4) } else { 0 };
    let rows_below_art = 4 + rows_kept_for_ice;
    let art_rows = rows_for_dice(area.width).min(area.height.saturating_sub(rows_below_art));
    // Only dice stand on ice. Under a card or a coin, the captions move up.
    let ice_rows = if matches!(moment.art, Art::Dice(_)) { rows_kept_for_ice } else { 0 };
    let [art_area, ice_area, text_area] = middle(area, area.width, art_rows + rows_below_art + 1)
        .layout(&Layout::vertical([Length(art_rows), Length(ice_rows), Fill(1)]));

    match moment.art {
        Art::Card => round_card(buffer, theme, art_area, moment.round),
        Art::Coin(face, spin) => Coin { face, spin, theme }.render(art_area, buffer),
        Art::Dice(ref dice) => {
            dice_row(model, buffer, theme, art_area, dice);
            let ice = Ice { load: moment.game.potted(), broken: broken_share(model), theme };
            ice.render(ice_area, buffer);
        }
    }

    let mut lines = moment.lines(model, theme, area.width);
    if let Some(prompt) = model.prompt(stage, area.width) {
        lines.push((prompt, theme.accent()));
    }
    captions(buffer, text_area, &lines);
}

/// Draws the dice as they lie, with what they came to. The score is there too if it has room, and
/// takes their place until the first die.
fn draw_latest_throw(
    model: &GameModel,
    moment: &Moment<'_>,
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
) {
    let mut draw_score = |place: Rect| {
        large_score(model.scores.points, place.as_size(), theme).render(place, buffer);
    };
    let Art::Dice(dice) = &moment.art else { return draw_score(area) };
    let score_rows = if area.height >= 14 { area.height / 3 } else { 0 };
    let [score, art, caption] =
        area.layout(&Layout::vertical([Length(score_rows), Fill(1), Length(2)]));
    if score_rows > 0 {
        draw_score(score);
    }
    dice_row(model, buffer, theme, middle(art, art.width, rows_for_dice(art.width)), dice);
    captions(buffer, caption, &moment.lines(model, theme, area.width));
}

/// The most rows that a die can have, if three are to fit side by side.
fn rows_for_dice(width: u16) -> u16 {
    (width.saturating_sub(2) * 2 / 13).clamp(5, 21)
}

/// How much of the ice has broken, from 0 to 1.
fn broken_share(model: &GameModel) -> f32 {
    let has_cracked = model.log.latest().iter().any(|event| matches!(event, Event::Cracked { .. }));
    if has_cracked && model.rolling().is_none() {
        (2.0 * model.animation.settling()).min(1.0)
    } else {
        0.0
    }
}

enum Art {
    Card,
    Coin(Option<Side>, Option<f32>),
    /// Each die's owner and face. The first without a face is the one that may be tumbling.
    Dice(Vec<(Side, Option<u8>)>),
}

/// What the stage shows.
struct Moment<'a> {
    art: Art,
    side: Option<Side>,
    round: u8,
    throw: Throw,
    /// Whether the last step's events are still what is on show.
    has_landed: bool,
    card: &'a Scorecard,
    game: &'a Diceicles,
}

impl<'a> Moment<'a> {
    fn of(model: &GameModel, game: &'a Diceicles, card: &'a Scorecard, round: u8) -> Self {
        let rolling = model.rolling().filter(|(need, _)| !matches!(need, Need::Decision(_)));
        let risked = matches!(model.log.latest(), [Event::Risked { .. }]);
        let has_landed = rolling.is_none() && !model.shows_card() && !risked;
        let (side, throw) = match card.turn.filter(|_| has_landed) {
            Some(turn) if round <= ROUNDS => (Some(turn.side), turn.throw),
            _ => (game.mover(), game.throw()),
        };
        let art = match (model.log.latest(), side) {
            _ if game.phase() == Phase::Flip => Art::Coin(None, rolling.map(|(_, spin)| spin)),
            _ if model.shows_card() && rolling.is_none() => Art::Card,
            (&[Event::Leads { side }], _) if has_landed => Art::Coin(Some(side), None),
            _ if round > ROUNDS => {
                let is_fresh = !has_landed && game.phase() == Phase::Duel(None);
                let face = |side| (side, card.duel[side].filter(|_| !is_fresh));
                Art::Dice([game.leader(), game.leader().other()].map(face).to_vec())
            }
            (_, side) => {
                let is_double = matches!(throw.dice(), [a, b, ..] if a == b);
                let die = |nth| (side.unwrap_or(Side::First), throw.dice().get(nth).copied());
                let count = if is_double { 3 } else { 2 };
                Art::Dice((0..count).map(die).collect())
            }
        };
        Self { art, side, round, throw, has_landed, card, game }
    }

    fn lines(&self, model: &GameModel, theme: &Theme, width: u16) -> Vec<(String, Style)> {
        let told = |event| model.briefly(width, |names| model.kind().sentence(event, names).text);
        let mut lines = Vec::new();
        match self.art {
            Art::Card if self.round > ROUNDS => {
                lines.push(("Sudden Death: one die each".to_owned(), theme.text().bold()));
            }
            Art::Card => {
                lines.push((format!("Round {} of {ROUNDS}", self.round), theme.text().bold()))
            }
            Art::Coin(None, _) => {
                lines.push(("The coin picks who throws first.".to_owned(), theme.text()))
            }
            Art::Dice(_) if self.round <= ROUNDS => {
                lines.push((working(self.throw), theme.text().bold()));
                lines.push(self.outcome(theme));
                if self.has_landed && model.log.latest().contains(&Event::SuddenDeath) {
                    lines.push((told(Event::SuddenDeath), theme.accent()));
                }
            }
            _ if self.has_landed => {
                lines.extend(
                    model.log.latest().iter().map(|&event| (told(event), theme.text().bold())),
                );
            }
            _ => {}
        }
        lines
    }

    fn outcome(&self, theme: &Theme) -> (String, Style) {
        let style = self.side.map_or(theme.text(), |side| theme.side(side).bold());
        let turn = self.card.turn.filter(|_| self.has_landed);
        if let Some(pot) = turn.and_then(|turn| turn.cracked) {
            (format!("The ice cracks! The pot of {pot} is lost."), theme.alarm())
        } else if let Some((before, worth)) = turn.and_then(|turn| turn.scored) {
            (format!("Total: {}", running_total(before, worth)), style)
        } else if self.game.pot() > 0 {
            let pot = self.game.pot();
            let throws = self.game.potted();
            (format!("Pot: {pot}, from {throws} of {THIN_ICE_THROWS} throws"), style)
        } else {
            (String::new(), style)
        }
    }
}

fn dice_row(
    model: &GameModel,
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    dice: &[(Side, Option<u8>)],
) {
    let count = dice.len() as u16;
    let width = 2 * area.height;
    let gap = (area.width.saturating_sub(3 * width) / 3).clamp(1, area.height / 2 + 1);
    let row = middle(area, count * (width + gap) - gap, area.height);
    let places = Layout::horizontal(vec![Length(width); dice.len()]).spacing(gap).split(row);

    let next_die = dice.iter().position(|(_, face)| face.is_none());
    for (index, (&(side, face), &place)) in dice.iter().zip(places.iter()).enumerate() {
        let tumble = if next_die == Some(index) { toss::tumble(model) } else { None };
        let is_waiting = face.is_none() && tumble.is_none();
        let colour = if is_waiting { theme.colours.line } else { theme.colours.sides[side] };
        Die { sides: SIDES, face, tumble, colour, theme }.render(place, buffer);
    }
}

/// Draws the name of a round in large letters, in the longest wording that fits.
fn round_card(buffer: &mut Buffer, theme: &Theme, mut area: Rect, round: u8) {
    let wordings = match round {
        ..=ROUNDS => [vec![format!("ROUND {round}")], vec![round.to_string()]],
        _ => [vec!["SUDDEN".to_owned(), "DEATH".to_owned()], vec!["SD".to_owned()]],
    };
    // Two lines may borrow the blank row above the art.
    if round > ROUNDS && area.height == 7 {
        area.y = area.y.saturating_sub(1);
        area.height += 1;
    }
    for lines in wordings {
        let space = Size::new(area.width, area.height / lines.len() as u16);
        let stencils: Vec<Stencil> = lines.iter().map(|line| Stencil::text(BOLD, line)).collect();
        if stencils.iter().all(|stencil| stencil.scale_for(space) > 0) {
            let rows = Layout::vertical(vec![Length(space.height); lines.len()]).flex(Flex::End);
            for (stencil, &place) in stencils.iter().zip(rows.split(area).iter()) {
                stencil.glowing(space, theme).render(place, buffer);
            }
            return;
        }
    }
}
