//! The story of a finished game: how the odds moved, and how much of that was luck.

use std::ops::Range;

use super::{
    Names, Reader, Session,
    games::chain::run::{self, Mistake, Slip},
    skill::{Assessment, Skill},
    statistics::COMEBACK,
};
use crate::{
    odds::{self, Odds, Percent},
    rules::{BySide, Game, Input, Need, Side},
};

#[derive(Debug, Default)]
pub(crate) struct Story {
    /// The first player's chance at the start and after every step. Giving up is not a step.
    pub(crate) odds: Vec<f64>,
    /// The turn that moved the odds most.
    pub(crate) swing: Option<Swing>,
    /// The winner's lowest chance, in a game played to its end.
    pub(crate) lowest: Option<(Side, f64)>,
    pub(crate) decisions: Vec<Decision>,
    /// What coins, dice and any moves of the server's added to the first player's chance.
    pub(crate) luck: f64,
    /// The big mistakes that come back to each person as puzzles.
    pub(crate) mistakes: BySide<Vec<Mistake>>,
    /// Whether someone's decisions have been left out, because the reader may not see them.
    is_partial: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Swing {
    pub(crate) step: usize,
    /// The name of the round, such as "round 2".
    round: String,
    side: Side,
    /// What moved the odds: a face, "coin" or "turn".
    cause: String,
    /// The odds before and after.
    odds: [Odds; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub(crate) step: usize,
    pub(crate) round: u16,
    pub(crate) side: Side,
    pub(crate) choice: Input,
    /// What the decider was looking at, such as "spot 3, holding 2-1".
    pub(crate) situation: String,
    /// What it gave away against the best choice, in its game's unit of cost.
    pub(crate) cost: f64,
    /// The same as a chance of winning the game, with what to judge that by.
    skill: Skill,
    is_by_person: bool,
}

impl Story {
    pub(crate) fn of(session: &Session) -> Self {
        let mut story = Self::default();
        // Only odds that both front ends show are compared: those between turns.
        let mut shown = vec![0];
        let mut widest = odds::TIE;
        let mut widest_steps = None;
        let mut slips = BySide::<Vec<Slip>>::default();
        let history = session.history();
        let positions = history.positions().take(session.record().steps + 1);
        for (step, game) in positions.enumerate() {
            let (win, choices) = odds::win_and_choices(&game);
            let moved = story.odds.last().map_or(0.0, |before| win - before);
            story.odds.push(win);
            let last_step = step.checked_sub(1);
            let last = last_step.and_then(|last| history.input(last));
            let was_drawn = matches!(last, Some(Input::Coin(_) | Input::Die(_)));
            if was_drawn || last_step.is_some_and(|last| session.is_servers_step(last)) {
                story.luck += moved;
            }
            if game.ends_turn(last) && !game.is_bound_for_decision() {
                let from = shown[shown.len() - 1];
                let change = (win - story.odds[from]).abs();
                if change > widest {
                    widest = change;
                    widest_steps = Some(from..step);
                }
                shown.push(step);
            }
            if let Some(decision) = Decision::at(session, step, &game, &choices) {
                if let Some(chain) = game.as_chain().filter(|_| decision.is_by_person) {
                    let cost = decision.cost;
                    slips[decision.side].push(Slip { step, position: chain.clone(), cost });
                }
                story.decisions.push(decision);
            }
        }
        story.mistakes = BySide(slips.0.map(run::mistakes));
        story.swing = widest_steps.and_then(|steps| Swing::over(session, steps, &story.odds));
        if history.gave_up().is_none()
            && let Some(winner) = session.game().winner()
        {
            let chances = shown.iter().map(|&step| odds::seen_by(winner, story.odds[step]));
            story.lowest = Some((winner, chances.fold(1.0, f64::min)));
        }
        story
    }

    pub(crate) fn if_over(session: &Session) -> Option<Self> {
        session.game().winner().map(|_| Self::of(session))
    }

    /// The story without the decisions that are not the reader's to see.
    pub(crate) fn told_to(reader: &Reader, session: &Session) -> Self {
        let mut story = Self::of(session);
        for side in Side::BOTH {
            if !reader.sees_choices_of(session.setup(), side) {
                story.decisions.retain(|decision| decision.side != side);
                story.mistakes[side].clear();
                story.is_partial = true;
            }
        }
        story
    }

    /// Whether luck can be set against skill. That takes both sides' decisions, and would give
    /// either side's away to the other.
    pub(crate) const fn has_balance(&self) -> bool {
        !self.decisions.is_empty() && !self.is_partial
    }

    /// The chance of winning that each side's decisions gave away.
    pub(crate) fn given_away(&self) -> BySide<f64> {
        BySide::from_fn(|side| self.skill_of(side).given)
    }

    pub(crate) fn skill_of(&self, side: Side) -> Skill {
        let own = self.decisions.iter().filter(|decision| decision.side == side);
        own.map(|decision| decision.skill).sum()
    }

    /// How well a person chose, beside their `earlier` games. The computer is not assessed.
    pub(crate) fn assess(
        &self,
        session: &Session,
        side: Side,
        earlier: Skill,
    ) -> Option<Assessment> {
        session.setup().person(side)?;
        Assessment::new(self.skill_of(side), session.is_hinted(), earlier)
    }

    /// What decisions added to the first player's chance.
    pub(crate) fn skill(&self) -> f64 {
        let given = self.given_away();
        given[Side::Second] - given[Side::First]
    }

    /// The steps of people's costliest mistakes, up to three.
    pub(crate) fn worst(&self) -> Vec<usize> {
        let mut mistakes: Vec<&Decision> =
            self.decisions.iter().filter(|d| d.cost > 0.0 && d.is_by_person).collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        mistakes.iter().take(3).map(|decision| decision.step).collect()
    }

    pub(crate) fn won_from(&self) -> Option<Percent> {
        let (_, lowest) = self.lowest?;
        (lowest < COMEBACK).then(|| Percent::uncertain(lowest))
    }

    pub(crate) fn comeback(&self, names: Names<'_>) -> Option<String> {
        let (winner, _) = self.lowest?;
        Some(format!("{} won from {}.", names[winner], self.won_from()?))
    }

    pub(crate) fn biggest_swing(&self, names: Names<'_>) -> Option<String> {
        let swing = self.swing.as_ref()?;
        let [before, after] = swing.odds.map(|odds| odds.percent(swing.side));
        let who = names[swing.side];
        let cause = &swing.cause;
        let when = &swing.round;
        Some(format!("{who}'s {cause} in {when}, from {before} to {after}."))
    }

    /// The first player's luck, skill and result in tenths of a percent, rounded so that they add
    /// up.
    fn tenths(&self) -> [f64; 3] {
        let tenths = |chance: f64| (chance * 1000.0).round();
        let end = tenths(0.5 + self.luck + self.skill());
        let skill = tenths(self.skill());
        [end - skill - 500.0, skill, end]
    }

    /// The first player's luck and skill, as percentages.
    pub(crate) fn shares(&self) -> [f64; 2] {
        let [luck, skill, _] = self.tenths();
        [luck / 10.0, skill / 10.0]
    }

    /// Whom luck and skill favoured, and by how much.
    pub(crate) fn balance(&self, names: Names<'_>) -> String {
        let [luck, skill] = self.shares().map(|share| {
            let side = if share < 0.0 { Side::Second } else { Side::First };
            format!("{:.1}% to {}", share.abs(), names[side])
        });
        format!("Luck {luck}, skill {skill}.")
    }

    /// A sentence that says who had the luck and who chose better.
    pub(crate) fn moral(&self, names: Names<'_>) -> String {
        let [luck, skill] = self.shares();
        let favoured = |share: f64| names[if share < 0.0 { Side::Second } else { Side::First }];
        let lucky = favoured(luck);
        let skilled = favoured(skill);
        let one_side_had_both = luck * skill > 0.0;
        if skill.abs() < 0.5 {
            format!("The choices were level, and the dice favoured {lucky}.")
        } else if one_side_had_both {
            format!("{skilled} chose better, and had the dice too.")
        } else if luck.abs() > skill.abs() {
            format!("{skilled} chose better, but the dice favoured {lucky}.")
        } else {
            format!("The dice favoured {lucky}, but {skilled} chose better.")
        }
    }

    /// The first player's result as a sum, such as "50% + 62.5% luck - 12.5% skill = 100%".
    pub(crate) fn account(&self) -> String {
        let [luck, skill, end] = self.tenths();
        let term = |name: &str, tenths: f64| {
            let sign = if tenths < 0.0 { '-' } else { '+' };
            format!("{sign} {:.1}% {name}", tenths.abs() / 10.0)
        };
        let luck = term("luck", luck);
        let skill = term("skill", skill);
        let unfinished = if self.lowest.is_none() { " when given up" } else { "" };
        format!("50% {luck} {skill} = {}%{unfinished}", end.abs() / 10.0)
    }
}

impl Swing {
    fn over(session: &Session, steps: Range<usize>, odds: &[f64]) -> Option<Self> {
        let history = session.history();
        let moved = |step: usize| (odds[step + 1] - odds[step]).abs();
        let is_coin = |&step: &usize| matches!(history.input(step), Some(Input::Coin(_)));
        // A coin only says whose turn it is, so it is named as the cause only if no other step
        // moved the odds, as on a board of one spot.
        let decisive_steps: Vec<usize> =
            steps.clone().filter(|step| !is_coin(step) && moved(*step) > odds::TIE).collect();
        let step = decisive_steps
            .iter()
            .copied()
            .max_by(|&a, &b| moved(a).total_cmp(&moved(b)))
            .unwrap_or(steps.start);
        let position = history.position(step);
        let (side, cause) = match history.input(step)? {
            Input::Coin(side) => (side, "coin".to_owned()),
            Input::Die(face) if decisive_steps.len() == 1 => (position.mover()?, face.to_string()),
            _ => (position.mover()?, "turn".to_owned()),
        };
        let odds = [steps.start, steps.end].map(|step| Odds::of(&history.position(step)));
        Some(Self { step, round: position.round_name(), side, cause, odds })
    }
}

impl Decision {
    fn at(session: &Session, step: usize, game: &Game, values: &[(Input, f64)]) -> Option<Self> {
        let Need::Decision(side) = game.need() else { return None };
        let choice = session.history().input(step).filter(|_| !session.is_servers_step(step))?;
        let cost_of = |choice| odds::cost(values, choice);
        let all_costs: f64 = values.iter().filter_map(|&(option, _)| cost_of(option)).sum();
        let given = cost_of(choice)?;
        let random = all_costs / values.len() as f64;
        let stake = game.as_chain().map_or(1.0, odds::chain::round_stake);
        Some(Self {
            step,
            round: game.round(),
            side,
            choice,
            situation: game.situation(side),
            cost: given / stake,
            skill: Skill { decisions: 1, given, random },
            is_by_person: session.setup().person(side).is_some(),
        })
    }

    /// The word "best", or else what the decision cost.
    pub(crate) fn verdict(&self) -> String {
        match self.cost * 100.0 {
            0.0 => "best".to_owned(),
            cost if cost < 0.05 => "cost <0.1%".to_owned(),
            cost => format!("cost {cost:.1}%"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::{ERASERS, THIN_ICE, VARIANTS, finished, variant};

    #[test]
    fn half_plus_luck_plus_skill_is_the_result() {
        for variant in VARIANTS {
            for seed in 0..20 {
                let session = finished(variant, seed);
                let story = Story::of(&session);
                let result = f64::from(session.game().winner() == Some(Side::First));
                assert!((0.5 + story.luck + story.skill() - result).abs() < 1e-9);
                assert!(story.account().ends_with(&format!("= {}%", result * 100.0)));
            }
        }
    }

    #[test]
    fn the_perfect_level_gives_nothing_away_and_the_normal_one_does() {
        for variant in [ERASERS, THIN_ICE] {
            let mut normal = 0.0;
            let mut perfect = 0.0;
            for seed in 0..60 {
                let given = Story::of(&finished(variant, seed)).given_away();
                normal += given[Side::First];
                perfect += given[Side::Second];
            }
            assert_eq!(perfect, 0.0);
            assert!(normal > 0.1);
        }
    }

    #[test]
    fn on_one_spot_the_swing_is_a_coin() {
        let session =
            finished(variant(crate::play::GameKind::Race, crate::rules::Rules::Classic, 1), 1);
        let swing = Story::of(&session).biggest_swing(session.setup().names()).unwrap();
        assert!(swing.contains("'s coin in round"), "{swing}");
    }

    #[test]
    fn a_swing_in_sudden_death_is_not_called_a_round() {
        let session = finished(VARIANTS[2], 5);
        let swing = Story::of(&session).biggest_swing(session.setup().names());
        assert_eq!(swing.unwrap(), "Computer's 1 in Sudden Death, from 58% to 0%.");
    }

    #[test]
    fn the_swing_and_the_low_point_are_the_extremes_between_turns() {
        let session = finished(VARIANTS[0], 5);
        let story = Story::of(&session);
        // Each turn of the race is a coin and a die.
        let shown: Vec<f64> = story.odds.iter().copied().step_by(2).collect();
        let moves: Vec<f64> = shown.windows(2).map(|w| (w[1] - w[0]).abs()).collect();
        let widest = moves[story.swing.unwrap().step / 2];
        assert!(moves.iter().all(|&moved| moved <= widest));
        let (winner, lowest) = story.lowest.unwrap();
        assert_eq!(shown.iter().map(|&win| odds::seen_by(winner, win)).fold(1.0, f64::min), lowest);
    }
}
