use std::thread;

use super::*;
use crate::{
    play::{
        GameKind,
        testing::{DICEICLES, variant},
    },
    rules::Rules,
};

/// Plays up to this many games, and returns how many it saw end. With `walks_out` it drops the
/// line in the middle of the last.
fn compete(client: &mut Client, games: usize, walks_out: bool) -> usize {
    let mut ended = 0;
    while ended < games {
        match client.see_any(&["Enter rolls", "wins the game"]) {
            0 if walks_out && ended + 1 == games => break,
            0 => _ = client.send("\n"),
            _ => ended += 1,
        }
    }
    ended
}

#[test]
fn thirty_people_come_and_go_and_the_standings_add_up() {
    let party = Party::with(|options| {
        options.rules.turn_clock = Duration::from_millis(500);
        options.rules.repeat_after = Duration::from_millis(300);
    });
    let names: Vec<String> = (0..30).map(|number| format!("Pupil {number}")).collect();
    // The first pupil stays to the end, so that nobody is ever left without an opponent.
    let mut keeper = party.in_plain_lobby(&names[0]);
    let early: Vec<Client> = names[1..20].iter().map(|who| party.in_plain_lobby(who)).collect();
    party
        .host
        .start_tournament(variant(GameKind::Race, Rules::Classic, 2), Duration::from_secs(3600))
        .unwrap();
    let keeper = thread::spawn(move || {
        while keeper.see_any(&["Enter rolls", "The server has stopped"]) == 0 {
            keeper.send("\n");
        }
    });
    let late: Vec<Client> = names[20..].iter().map(|who| party.in_plain_lobby(who)).collect();
    thread::scope(|scope| {
        for (number, mut client) in early.into_iter().chain(late).enumerate() {
            scope.spawn(move || {
                compete(&mut client, 1 + number % 3, number % 5 == 0);
                client.hang_up();
            });
        }
    });
    party.host.end_tournament().unwrap();
    party.hears("tournament 1 ended");

    let (tournament, games) =
        (party.store.tournaments().unwrap().remove(0), party.store.games(0, 999).unwrap().rows);
    let standings = tournament.standings();
    assert_eq!((standings.len(), tournament.bouts.len()), (30, games.len()));
    for entrant in &standings {
        let own = games
            .iter()
            .filter_map(|game| Some((game.setup.side_of(&entrant.name)?, game.winner.unwrap())));
        let (won, lost): (Vec<_>, Vec<_>) = own.partition(|(side, winner)| side == winner);
        assert_eq!((entrant.won as usize, entrant.lost as usize), (won.len(), lost.len()));
    }
    assert_eq!(party.host.overview().unwrap().tournament.unwrap().standings, standings);
    drop(party);
    keeper.join().unwrap();
}

#[test]
fn an_absent_player_loses_on_the_clock_and_the_game_outlasts_the_tournament() {
    let party = Party::with(|options| options.rules.turn_clock = Duration::from_millis(400));
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|who| party.in_plain_lobby(who));
    party.host.start_tournament(DICEICLES, Duration::from_secs(3600)).unwrap();
    bo.see("DICEICLES: ");
    bo.hang_up();
    party.host.end_tournament().unwrap();
    ann.send("\n".repeat(30)).see("Bo gives up").see("Ann wins the game");
    party.hears("won by Ann");
}

#[test]
fn plain_mode_tells_of_the_clock_a_missed_turn_and_the_end() {
    let party = Party::with(|options| options.rules.turn_clock = Duration::from_millis(50));
    let [mut ann, _bo] = ["Ann", "Bo"].map(|who| party.in_plain_lobby(who));
    party.host.start_tournament(DICEICLES, Duration::from_secs(3600)).unwrap();
    ann.see("This is a tournament game").see("Your time ran out: miss 1 of the 3");
    party.host.end_tournament().unwrap();
    ann.see("The tournament is over");
}

#[test]
fn a_tournament_and_its_games_go_on_after_a_restart() {
    let party = Party::new();
    let mut players = ["Ann", "Bo"].map(|who| party.in_plain_lobby(who));
    party.host.start_tournament(DICEICLES, Duration::from_secs(3600)).unwrap();
    players[0].see("DICEICLES: ");
    players.into_iter().for_each(Client::hang_up);
    let Party { server, home, .. } = party;
    drop(server);

    let party = Party::within(home, |_| {});
    party.host.end_tournament().unwrap();
    let mut players = ["Ann", "Bo"].map(|who| party.run(who, "resume --plain"));
    players.iter_mut().for_each(|player| _ = player.send("\n".repeat(200)));
    party.hears("tournament 1 ended");
    assert_eq!(party.store.tournaments().unwrap()[0].standings()[0].won, 1);
}
