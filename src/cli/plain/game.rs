//! The prompts of a game in plain mode.

use std::io;

use super::{Console, Failure, output, report};
use crate::{
    play::{PlayerName, Session, narrate},
    rules::{Input, Need, Side},
    store::{Place, Store},
};

enum Answer {
    PlayOn,
    Submit(Side, Input),
    Leave,
}

struct Game {
    console: Console,
    session: Session,
    id: Option<Place>,
    store: Store,
    /// Why the last save failed. The same warning is not repeated at every step.
    trouble: Option<String>,
}

pub(super) fn run(
    console: Console,
    session: Session,
    id: Option<Place>,
    store: Store,
    show_odds: bool,
) -> Result<(), Failure> {
    let mut game = Game { console, session, id, store, trouble: None };
    game.save()?;
    while game.session.game().winner().is_none() {
        let answer = if game.session.moves_by_itself() { Answer::PlayOn } else { game.ask()? };
        match answer {
            Answer::PlayOn => game.session.advance(),
            Answer::Submit(side, input) => game.session.submit(side, input).is_ok(),
            Answer::Leave => return Ok(game.leave()?),
        };
        game.save()?;
        let Game { console, session, .. } = &mut game;
        report::step(console, session, session.history().len() - 1, session.game(), show_odds)?;
    }
    Ok(game.finish()?)
}

impl Game {
    fn save(&mut self) -> io::Result<()> {
        match self.store.save_game(self.id, &self.session) {
            Ok(id) => (self.id, self.trouble) = (Some(id), None),
            Err(error) => {
                let trouble = error.to_string();
                if self.trouble.as_ref() != Some(&trouble) {
                    self.console.flush()?;
                    output::warn(format_args!("playing without saving: {trouble}"));
                }
                self.trouble = Some(trouble);
            }
        }
        Ok(())
    }

    /// The last chance for a save that failed, so it is worth a wait.
    fn save_for_good(&mut self) -> io::Result<Option<Place>> {
        if self.trouble.is_some() {
            self.save()?;
        }
        Ok(self.id.filter(|_| self.trouble.is_none()))
    }

    fn leave(&mut self) -> io::Result<()> {
        match self.save_for_good()? {
            Some(Place { id, .. }) => self.console.say(format_args!(
                "The game is kept. To go on with it: namerace resume {id} --plain"
            )),
            None => self.console.say("You have left the game. This position could not be saved."),
        }?;
        self.console.flush()
    }

    fn finish(&mut self) -> io::Result<()> {
        let id = self.save_for_good()?;
        report::ending(&mut self.console, &self.session)?;
        if let (true, Some(Place { id, .. })) = (self.session.kind().facts().has_leaderboard, id) {
            let db = &self.store;
            match db.standing(self.session.game().rules(), id) {
                Ok(standing) => report::top_five(&mut self.console, &self.session, &standing)?,
                Err(error) => output::warn(error),
            }
            self.console.flush()?;
            db.refresh_csv().into_iter().for_each(output::warn);
        }
        self.console.flush()
    }

    fn ask(&mut self) -> io::Result<Answer> {
        if let Some(outlook) = self.session.game().outlook(self.session.setup().names()) {
            self.console.say(outlook)?;
        }
        let (decider, prompt) = (self.session.decider(), self.prompt());
        let choices = self.session.game().legal_inputs();
        loop {
            let Some(answer) = self.ask_word(&prompt)? else { return Ok(Answer::Leave) };
            let means = |&choice: &Input| {
                let (word, key) = narrate::choice(choice);
                [key.to_string(), word.replace(' ', ""), word.replace(" again", "")]
                    .contains(&answer)
            };
            match (answer.as_str(), decider, choices.iter().copied().find(means)) {
                ("leave", ..) => return Ok(Answer::Leave),
                ("" | "y" | "yes", None, _) => return Ok(Answer::PlayOn),
                (_, Some(side), Some(choice)) => return Ok(Answer::Submit(side, choice)),
                ("h" | "hint", Some(side), _) => self.hint(side)?,
                ("n" | "no" | "q" | "quit", ..) => {
                    if let Some(answer) = self.ask_who_gives_up()? {
                        return Ok(answer);
                    }
                }
                _ => self.console.say("That is not one of the answers.")?,
            }
        }
    }

    /// An answer with its case and spaces taken out.
    fn ask_word(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let answer = self.console.ask(prompt)?;
        Ok(answer.map(|answer| answer.to_lowercase().split_whitespace().collect()))
    }

    fn prompt(&self) -> String {
        let (setup, game) = (self.session.setup(), self.session.game());
        let forfeit = setup.forfeit();
        let mover = game.mover().map_or("", |side| setup.names()[side]);
        let question = match game.need() {
            Need::Decision(_) => {
                format!("{mover}: {}, h for a hint", narrate::keys(game).join(", "))
            }
            Need::Coin => "Enter flips the coin".to_owned(),
            _ => format!("{mover}: Enter rolls a die"),
        };
        format!("{question}; n gives up, which {forfeit}; leave keeps it for later")
    }

    /// `None` if they think better of it.
    fn ask_who_gives_up(&mut self) -> io::Result<Option<Answer>> {
        let setup = self.session.setup();
        let give_up = |side| Ok(Some(Answer::Submit(side, Input::GiveUp(side))));
        if !setup.has_two_people() {
            return give_up(Side::First);
        }
        let [first, second] = setup.names().0;
        let prompt = format!("Who gives up? 1 for {first}, 2 for {second}; Enter plays on");
        loop {
            let Some(answer) = self.console.ask(&prompt)? else { return Ok(Some(Answer::Leave)) };
            let name = answer.parse::<PlayerName>().ok();
            let named = Side::BOTH.into_iter().find(|&side| setup.person(side) == name.as_ref());
            match answer.parse().ok().and_then(Side::numbered).or(named) {
                Some(side) => return give_up(side),
                None if answer.is_empty() => return Ok(None),
                None if answer.eq_ignore_ascii_case("leave") => return Ok(Some(Answer::Leave)),
                None => self.console.say("That is not one of the answers.")?,
            }
        }
    }

    fn hint(&mut self, side: Side) -> io::Result<()> {
        if self.session.hint_has_a_price() {
            let prompt = "A hinted game stays off the leaderboard. Show the hint? y or n";
            if !matches!(self.ask_word(prompt)?.as_deref(), Some("y" | "yes" | "h")) {
                return Ok(());
            }
        }
        self.session.mark_hinted();
        self.save()?;
        let game = self.session.game();
        let hint = narrate::hint(game, side, &crate::odds::choices(game, side));
        self.console.say(format_args!("Your chance of winning: {hint}."))
    }
}
