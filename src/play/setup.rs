//! What is played, and by whom.

use super::{COMPUTER, GameKind, Keyword, Level, Names, PlayerName, Renames, RuleSet};
use crate::rules::{
    self, BoardSize, BySide, Game, Rules, Side,
    chain::{Chain, Rounds},
    hex::Board,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) kind: GameKind,
    pub(crate) rules: Rules,
    /// The size in the game's own [`Measure`](super::Measure). A game without a board ignores it.
    pub(crate) size: BoardSize,
    /// A game that cannot be played as one round has the default here.
    pub(crate) rounds: Rounds,
}

impl Variant {
    /// The game as near as it allows to what is asked: rules or rounds that it lacks are ignored.
    pub(crate) fn new(kind: GameKind, rules: Rules, size: BoardSize, rounds: Rounds) -> Self {
        let rounds = if kind.has_one_round() { rounds } else { Rounds::default() };
        let asked = Self { kind, rules, size, rounds };
        Self { rules: asked.rule_set().rules, ..asked }
    }

    /// This variant with another size or other rounds, where they are given.
    pub(crate) fn with(self, size: Option<BoardSize>, rounds: Option<Rounds>) -> Self {
        Self::new(self.kind, self.rules, size.unwrap_or(self.size), rounds.unwrap_or(self.rounds))
    }

    pub(crate) fn start(self) -> Result<Game, rules::Error> {
        match self.kind {
            GameKind::Race => Game::race(self.size, self.rules),
            GameKind::Diceicles => Ok(Game::diceicles(self.rules)),
            GameKind::Chain => {
                let board = Board::new(self.size.get())?;
                Ok(Chain::at(board, BySide::default(), self.rounds).into())
            }
        }
    }

    pub(crate) fn rule_set(self) -> &'static RuleSet {
        let sets = self.kind.facts().rule_sets;
        sets.iter().find(|set| set.rules == self.rules).unwrap_or(&sets[0])
    }

    /// This variant, moved if need be to the nearest board that its rules allow.
    pub(crate) fn playable(self) -> Self {
        if self.start().is_ok() {
            self
        } else {
            Self { size: self.size.nearest_for_tactics(), ..self }
        }
    }

    pub(crate) fn has_decisions(self) -> bool {
        self.rule_set().has_decisions
    }

    /// The board's size in words, such as "6 spots".
    pub(crate) fn board(self) -> Option<String> {
        self.kind.facts().measure.map(|measure| measure.count(self.size))
    }

    /// The rules' name, unless they are the usual ones.
    pub(crate) fn special_rules(self) -> Option<String> {
        (self.rules != Rules::default()).then(|| self.rules.label())
    }

    /// The game's length in words, unless it is the usual one.
    pub(crate) fn special_length(self) -> Option<String> {
        (self.rounds == Rounds::One).then(|| "one round".to_owned())
    }

    /// The variant in words, such as "The Name Race, Tactics, 6 spots".
    pub(crate) fn describe(self) -> String {
        let parts = [
            Some(self.kind.title().to_owned()),
            self.special_rules(),
            self.board(),
            self.special_length(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn instructions(self) -> String {
        [self.kind.facts().instructions, self.rule_set().instructions]
            .concat()
            .replace("{board}", &self.board().unwrap_or_default())
            .replace("{target}", &self.rounds.target().to_string())
            .replace("{sides}", &self.size.to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person(PlayerName),
    /// The level matters only in a game with decisions.
    Computer(Level),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) variant: Variant,
    seats: BySide<Seat>,
}

impl Setup {
    /// The first seat is always a person's.
    pub(crate) const fn new(variant: Variant, first: PlayerName, second: Seat) -> Self {
        Self { variant, seats: BySide([Seat::Person(first), second]) }
    }

    pub(crate) fn seat(&self, side: Side) -> &Seat {
        &self.seats[side]
    }

    /// The person in a seat, unless the computer has it.
    pub(crate) fn person(&self, side: Side) -> Option<&PlayerName> {
        match self.seat(side) {
            Seat::Person(name) => Some(name),
            Seat::Computer(_) => None,
        }
    }

    pub(crate) fn side_of(&self, name: &PlayerName) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.person(side) == Some(name))
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = &PlayerName> {
        Side::BOTH.into_iter().filter_map(|side| self.person(side))
    }

    pub(crate) fn has_two_people(&self) -> bool {
        self.person(Side::Second).is_some()
    }

    /// On a server, people get no hints against each other.
    pub(crate) fn has_hints_on_a_server(&self) -> bool {
        !self.has_two_people()
    }

    pub(crate) fn names(&self) -> Names<'_> {
        BySide::from_fn(|side| self.person(side).map_or(COMPUTER, PlayerName::as_str))
    }

    /// Whether it is for the computer to roll or decide in this position.
    pub(crate) fn computer_moves(&self, game: &Game) -> bool {
        game.mover().is_some_and(|side| self.person(side).is_none())
    }

    /// The computer's level, in games where it has one.
    pub(crate) fn computer_level(&self) -> Option<Level> {
        match *self.seat(Side::Second) {
            Seat::Computer(level) if self.variant.has_decisions() => Some(level),
            _ => None,
        }
    }

    pub(crate) fn renamed(&self, renames: &Renames) -> Self {
        let seats = BySide::from_fn(|side| match self.seat(side) {
            Seat::Person(name) => Seat::Person(renames.apply(name)),
            computer => computer.clone(),
        });
        Self { variant: self.variant, seats }
    }

    /// This setup with two people in each other's seats, or `None` if the computer plays.
    pub(crate) fn swapped(&self) -> Option<Self> {
        let first = self.person(Side::Second)?.clone();
        let second = self.seat(Side::First).clone();
        Some(Self::new(self.variant, first, second))
    }

    /// The same game against the computer at another level.
    pub(crate) fn against(&self, level: Level) -> Self {
        Self {
            variant: self.variant,
            seats: BySide([self.seat(Side::First).clone(), Seat::Computer(level)]),
        }
    }

    /// What giving up would do, as the end of a sentence.
    pub(crate) fn forfeit(&self) -> String {
        let opponent = if self.has_two_people() { "the opponent" } else { COMPUTER };
        match self.variant.kind.facts().forfeit {
            0 => format!("hands {opponent} the game as it stands"),
            points => format!("hands {opponent} {points} points and the game"),
        }
    }
}

/// A game that has been asked for, before anyone has signed in.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) variant: Variant,
    pub(crate) level: Level,
    /// The names given so far: none, one or two.
    pub(crate) people: Vec<PlayerName>,
    pub(crate) seed: Option<u64>,
}
