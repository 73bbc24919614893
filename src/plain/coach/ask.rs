//! Setting one puzzle, and giving the verdict on it.

use std::io;

use crate::{
    plain::{answers::refuse, commentary::Commentary, console::Console},
    play::{
        games::chain::puzzle::{Puzzle, Verdict},
        narrate,
    },
    rules::Input,
};

pub(super) struct Question<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) player: &'a str,
    /// What the word `score` answers.
    pub(super) score: &'a str,
    /// The end of the prompt, which says what leaving does.
    pub(super) leaving: &'a str,
}

impl Question<'_> {
    pub(super) fn read_board(&self, console: &mut Console<'_>) -> io::Result<()> {
        let names = self.puzzle.names(self.player);
        for line in self.puzzle.game().standing(names) {
            console.say(format_args!("  {line}"))?;
        }
        console.say("")
    }

    /// Asks for a column. Returns `None` if the player leaves.
    pub(super) fn ask(&self, console: &mut Console<'_>) -> io::Result<Option<u8>> {
        let game = self.puzzle.game();
        let names = self.puzzle.names(self.player);
        let prompt = format!("{}: {}; {}", self.player, game.question(), self.leaving);
        while let Some(answer) = console.ask_word_unless_called(&prompt)? {
            if let Some(column) = narrate::typed_number(&answer).or(answer.parse().ok())
                && game.legal_inputs().contains(&Input::Column(column))
            {
                return Ok(Some(column));
            }
            match answer.as_str() {
                "leave" | "q" | "quit" => break,
                "score" => console.say(self.score)?,
                "board" => self.read_board(console)?,
                word => {
                    if !Commentary::new(false).explain(console, word, &game, names, &prompt)? {
                        refuse(console, &game, names, word)?;
                    }
                }
            }
        }
        Ok(None)
    }
}

/// Says whether an answer was right and why, and what each spot of the row was worth.
pub(super) fn give_verdict(
    console: &mut Console<'_>,
    puzzle: &Puzzle,
    verdict: &Verdict,
) -> io::Result<()> {
    console.say(format_args!("{} {}", verdict.headline, verdict.why))?;
    if let Some(route) = verdict.explanation.route_in_words(puzzle.names("you")) {
        console.say(route)?;
    }
    console.say(format_args!("{}\n", narrate::spot_costs(&puzzle.values())))
}
