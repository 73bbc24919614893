//! DICEICLES on screen.

mod decision;
mod ice;
mod look;
mod scorecard;

pub(super) use look::LOOK;
use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    style::Style,
};
use scorecard::ScorecardTable;

use super::{
    look::{Scene, log_width},
    stage::{Panels, Stage, captions},
};
use crate::{
    odds::Odds,
    play::games::diceicles::{Scorecard, running_total, working},
    rules::{
        Break, Event, Need, Position, Rules, Side, Throw,
        diceicles::{Diceicles, Phase, ROUNDS, SIDES, THIN_ICE_THROWS},
    },
    tui::{
        game_model::GameModel,
        geometry::middle,
        painter::{Painter, take_bottom, take_left, take_top},
        text::fit,
        widgets::{
            Coin, Die, OddsBar,
            letters::{BOLD, Stencil},
        },
    },
};

impl Scene for Diceicles {
    fn panels(&self, area: Rect, _: bool) -> Panels {
        let rows = if area.height >= 30 { 7 } else { 5 };
        let [score, rest] = area.layout(&Layout::vertical([Length(rows), Fill(1)]));
        let [stage, log] = rest.layout(&Layout::horizontal([Fill(1), Length(log_width(area))]));
        Panels { board: Rect::ZERO, score, stage, log }
    }

    fn progress(&self, model: &GameModel, stage: &Stage) -> String {
        match round_on_show(model, self, stage) {
            round @ ..=ROUNDS => format!("round {round} of {ROUNDS}"),
            _ => "Sudden Death".to_owned(),
        }
    }

    fn go_words(&self, model: &GameModel, stage: &Stage) -> &'static str {
        match self.need() {
            Need::Coin => "flip the coin",
            _ if model.session.game().at_break() == Break::Round && !stage.card => "next round",
            _ if model.session.moves_by_itself() => "go on",
            _ => "roll",
        }
    }

    fn diagram(&self, model: &GameModel, painter: &mut Painter<'_>, area: Rect) {
        decision::draw(model, self, painter, area);
    }
}

/// A finished round stays on show until the next one's card, or its first die.
fn round_on_show(model: &GameModel, game: &Diceicles, stage: &Stage) -> u8 {
    let has_moved_on = stage.card || model.rolling().is_some();
    let position = if has_moved_on { &model.board.position } else { &model.board.before };
    let went_to_sudden_death = game.totals().leader().is_none();
    (position.round() as u8).min(ROUNDS + u8::from(went_to_sudden_death))
}

pub(crate) fn view(
    model: &GameModel,
    game: &Diceicles,
    painter: &mut Painter<'_>,
    panels: &Panels,
    odds: Option<Odds>,
    stage: &Stage,
) {
    let (theme, names) = (painter.theme, model.names());
    let card = &model.scores.card;
    let round = round_on_show(model, game, stage);
    let inside = painter.panel(panels.score, "Scorecard");
    let current = game.winner().is_none().then_some((round, game.mover()));
    let scorecard = ScorecardTable { card, game, current, names, odds, theme };
    // Any wider, and the eye would lose its way from a name to its scores.
    let width = names.0.map(crate::tui::text::columns).into_iter().fold(8, u16::max) + 90;
    painter.draw(middle(inside, width, 3), scorecard);
    if let Some(odds) = odds {
        painter.draw(Rect { y: inside.bottom(), height: 1, ..inside }, OddsBar { odds, theme });
    }

    if let Some(line) = &stage.banner {
        let inside = painter.panel(panels.stage, "Result");
        return model.banner(painter, inside, line, &stage.story);
    }
    let scene = Moment::of(model, game, card, round, stage);
    let title = scene.side.map(|side| theme.marked(side, fit(names[side], panels.stage.width - 8)));
    painter.panel(panels.stage, title.unwrap_or_default());
    let inside = panels.stage.inner(Margin::new(1, 1));

    if super::cards::decider(model).is_some() {
        return decision::choose(game, scene.throw, painter, inside, stage);
    }
    let has_ice = game.rules() == Rules::Tactics && round <= ROUNDS;
    let ice_rows = u16::from(has_ice) * (inside.height / 7).clamp(1, 4);
    let text_rows = 4 + ice_rows;
    let art_rows = (inside.width.saturating_sub(2) * 2 / 13)
        .max(5)
        .min(inside.height.saturating_sub(text_rows))
        .min(21);
    let mut block = middle(inside, inside.width, art_rows + text_rows + 1);
    let art = take_top(&mut block, art_rows);
    match scene.art {
        Art::Card => round_card(painter, art, round),
        Art::Coin(face, spin) => painter.draw(art, Coin { face, spin, theme }),
        Art::Dice(ref dice) => {
            dice_row(model, painter, art, dice);
            let cracked =
                model.log.latest().iter().any(|event| matches!(event, Event::Cracked { .. }));
            let broken = if cracked && model.rolling().is_none() {
                (2.0 * model.animation.settling()).min(1.0)
            } else {
                0.0
            };
            painter.draw(
                take_top(&mut block, ice_rows),
                ice::Ice { load: game.potted(), broken, theme },
            );
        }
    }
    let mut lines: Vec<(String, Style)> = scene.lines(model, painter, inside.width);
    lines.extend(model.prompt(stage, inside.width).map(|prompt| (prompt, theme.accent())));
    captions(painter, block, &lines);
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
    fn of(
        model: &GameModel,
        game: &'a Diceicles,
        card: &'a Scorecard,
        round: u8,
        stage: &Stage,
    ) -> Self {
        let rolling = model.rolling().filter(|(need, _)| !matches!(need, Need::Decision(_)));
        let risked = matches!(model.log.latest(), [Event::Risked { .. }]);
        let has_landed = rolling.is_none() && !stage.card && !risked;
        let (side, throw) = match card.turn.filter(|_| has_landed) {
            Some(turn) if round <= ROUNDS => (Some(turn.side), turn.throw),
            _ => (game.mover(), game.throw()),
        };
        let art = match (model.log.latest(), side) {
            _ if game.phase() == Phase::Flip => Art::Coin(None, rolling.map(|(_, spin)| spin)),
            _ if stage.card && rolling.is_none() => Art::Card,
            (&[Event::Leads { side }], _) if has_landed => Art::Coin(Some(side), None),
            _ if round > ROUNDS => {
                let is_fresh = !has_landed && game.phase() == Phase::Duel(None);
                let face = |side| (side, card.duel[side].filter(|_| !is_fresh));
                Art::Dice([game.leader(), game.leader().other()].map(face).to_vec())
            }
            (_, side) => {
                let is_double = matches!(throw.dice(), [a, b, ..] if a == b);
                let die = |nth| (side.unwrap_or(Side::First), throw.dice().get(nth).copied());
                Art::Dice((0..2 + usize::from(is_double)).map(die).collect())
            }
        };
        Self { art, side, round, throw, has_landed, card, game }
    }

    fn lines(&self, model: &GameModel, painter: &Painter<'_>, width: u16) -> Vec<(String, Style)> {
        let theme = painter.theme;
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
                lines.push(self.outcome(painter));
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

    fn outcome(&self, painter: &Painter<'_>) -> (String, Style) {
        let theme = painter.theme;
        let style = self.side.map_or(theme.text(), |side| theme.side(side).bold());
        let turn = self.card.turn.filter(|_| self.has_landed);
        match turn.map_or((None, None), |turn| (turn.cracked, turn.scored)) {
            (Some(pot), _) => (format!("The ice cracks! The pot of {pot} is lost."), theme.alarm()),
            (_, Some((before, worth))) => {
                (format!("Total: {}", running_total(before, worth)), style)
            }
            _ if self.game.pot() > 0 => {
                let (pot, throws) = (self.game.pot(), self.game.potted());
                (format!("Pot: {pot}, from {throws} of {THIN_ICE_THROWS} throws"), style)
            }
            _ => (String::new(), style),
        }
    }
}

fn dice_row(model: &GameModel, painter: &mut Painter<'_>, area: Rect, dice: &[(Side, Option<u8>)]) {
    let theme = painter.theme;
    let (count, width) = (dice.len() as u16, 2 * area.height);
    let gap = (area.width.saturating_sub(3 * width) / 3).clamp(1, area.height / 2 + 1);
    let mut row = middle(area, count * (width + gap) - gap, area.height);
    let mut tumble = match model.rolling() {
        Some((Need::Die(_), progress)) => Some((progress, model.board.steps)),
        _ => None,
    };
    for &(side, face) in dice {
        let tumble = tumble.take_if(|_| face.is_none());
        let is_waiting = face.is_none() && tumble.is_none();
        let colour = if is_waiting { theme.colours.line } else { theme.colours.sides[side] };
        painter.draw(take_left(&mut row, width), Die { sides: SIDES, face, tumble, colour, theme });
        take_left(&mut row, gap);
    }
}

/// The longest wording that fits in large letters.
fn round_card(painter: &mut Painter<'_>, mut area: Rect, round: u8) {
    let wordings = match round {
        ..=ROUNDS => [vec![format!("ROUND {round}")], vec![round.to_string()]],
        _ => [vec!["SUDDEN".to_owned(), "DEATH".to_owned()], vec!["SD".to_owned()]],
    };
    // Two lines may borrow the row of air above the art.
    if round > ROUNDS && area.height == 7 {
        (area.y, area.height) = (area.y - 1, 8);
    }
    for lines in wordings {
        let space = Size::new(area.width, area.height / lines.len() as u16);
        let stencils: Vec<Stencil> = lines.iter().map(|line| Stencil::text(BOLD, line)).collect();
        if stencils.iter().all(|stencil| stencil.scale_for(space) > 0) {
            for stencil in stencils.iter().rev() {
                painter.draw(
                    take_bottom(&mut area, space.height),
                    &stencil.glowing(space, painter.theme),
                );
            }
            return;
        }
    }
}
