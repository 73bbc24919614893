//! What each key does in the lobby.

use super::{Destination, Lobby, Msg};
use crate::{
    play::{GameKind, Keyword, cycle},
    tui::{ButtonKind, Key, Keymap, LESSONS, Puzzles, Shared, list::tall_rows_per_notch},
};

const DESTINATIONS: [(char, &str, Destination); 9] = [
    ('i', "how to play", Destination::Rules),
    ('d', "daily puzzles", Destination::Puzzles(Puzzles::Daily(None))),
    ('z', "puzzle run", Destination::Puzzles(Puzzles::Run)),
    (LESSONS, "lessons", Destination::Lessons),
    ('b', "leaderboard", Destination::Leaderboard),
    ('r', "history", Destination::History),
    ('t', "statistics", Destination::Statistics),
    ('s', "settings", Destination::Settings),
    ('p', "password", Destination::Password),
];

impl Keymap<Msg> {
    fn quit(self) -> Self {
        self.show(&[Key::Char('q')], "quit", Msg::Quit).of_kind(ButtonKind::Costly)
    }
}

impl Lobby {
    pub(super) fn keymap(&self, shared: &Shared) -> Keymap<Msg> {
        let keys = self.keys_for_news();
        let keys = if self.is_at_standings() {
            keys.when(self.featured.is_none(), |keys| {
                keys.back(&[Key::Esc, Key::Char('v')], "lobby", Msg::ShowStandings(false))
            })
            .list_meaning("scroll", Msg::ScrollStandings)
            .quit()
        } else {
            self.list_keys(keys, shared)
        };
        keys.unlisted([Key::Esc], Msg::Stay)
    }

    /// The keys that answer what the band of news says.
    fn keys_for_news(&self) -> Keymap<Msg> {
        let room = &self.overview;
        let mut keys = Keymap::new();
        if let Some(game) = room.own_tournament_game() {
            keys = keys.go_on(&[Key::Enter], "back to your game", Msg::Visit(game.id));
        }
        // On a page, each challenger's row has its own answers.
        if room.challengers().next().is_some() {
            keys = keys.show(&[Key::Char('a')], "accept", Msg::Accept).keyboard_only();
            keys = keys.show(&[Key::Char('x')], "decline", Msg::Decline).keyboard_only();
        }
        if room.own_offer().is_some() {
            // While there is a challenge to decline, x does that.
            keys = keys.show(&[Key::Char('w'), Key::Char('x')], "stop waiting", Msg::StopWaiting);
        }
        match room.me.as_ref().filter(|_| room.running().is_some()) {
            Some(me) if me.sits_out => keys
                .show(&[Key::Char('o')], "take part", Msg::SitOut(false))
                .of_kind(ButtonKind::Extra),
            Some(_) => keys
                .show(&[Key::Char('o')], "sit out", Msg::SitOut(true))
                .of_kind(ButtonKind::Costly),
            None => keys,
        }
    }

    fn list_keys(&self, mut keys: Keymap<Msg>, shared: &Shared) -> Keymap<Msg> {
        let room = &self.overview;
        let settings = &shared.settings;
        let has_game_waiting = room.own_tournament_game().is_some();
        if let Some(row) = self.list.chosen(room).filter(|_| !has_game_waiting) {
            keys = keys.show(&[Key::Enter], row.action(room), Msg::Open).keyboard_only();
        }
        let computer_kind = if has_game_waiting { ButtonKind::Extra } else { ButtonKind::GoOn };
        let games = [(Key::Left, -1), (Key::Right, 1)]
            .map(|(key, step)| (key, Msg::Game(cycle(GameKind::ALL, self.kind, step))));
        let notch = tall_rows_per_notch(shared);
        keys = keys
            .show(&[Key::Char('n')], "anyone", Msg::Anyone)
            .labelled(ButtonKind::Choice, ["play anyone"])
            .starts_game()
            .when(room.own_offer().is_some(), Keymap::keyboard_only)
            .show(&[Key::Char('c')], "computer", Msg::Computer)
            .labelled(computer_kind, ["play the computer"])
            .starts_game()
            .bind(games, 2, "game")
            .help(&[Key::Char('u')], "Classic or Tactics rules", Msg::Rules)
            .labelled(ButtonKind::Choice, [format!("rules: {}", settings.rules.label())])
            .help(&[Key::Char('l')], "the computer's level", Msg::Level)
            .labelled(ButtonKind::Choice, [format!("level: {}", settings.level.label())])
            .when(room.tournament.is_some(), |keys| {
                keys.show(&[Key::Char('v')], "standings", Msg::ShowStandings(true))
                    .of_kind(ButtonKind::Aside)
            })
            .quit()
            .unlisted([Key::WheelUp], Msg::Scroll(-notch))
            .unlisted([Key::WheelDown], Msg::Scroll(notch))
            .list(Msg::Move);
        for (digit, &game) in ('1'..).zip(GameKind::ALL) {
            keys = keys.unlisted([Key::Char(digit)], Msg::Game(game));
        }
        for (key, label, destination) in DESTINATIONS {
            keys = keys.help(&[Key::Char(key)], label, Msg::GoTo(destination));
        }
        keys
    }
}
