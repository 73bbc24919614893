use std::thread;

use super::*;
use crate::{
    play::{
        GameKind,
        testing::{DICEICLES, variant},
    },
    rules::Rules,
    service::HostRequest,
};

/// Plays this many games. With `walks_out` it drops the line in the middle of the last.
fn compete(client: &mut Client, games: usize, walks_out: bool) {
    let mut ended = 0;
    while ended < games {
        match client.see_any(&["Enter rolls", "wins the game", "The server has stopped"]) {
            0 if walks_out && ended + 1 == games => break,
            0 => _ = client.send("\n"),
            1 => ended += 1,
            _ => break,
        }
    }
}

/// Lets turn clocks run out, but only once every game is waiting for someone who has gone.
fn pass_if_all_wait_for_absentees(party: &Party) {
    let view = party.host.look().unwrap();
    let is_here =
        |name: &crate::play::PlayerName| view.people.iter().any(|person| person.name == *name);
    let games = party.store.games(0, 999).unwrap().rows;
    let mut unfinished = games.iter().filter(|game| game.winner.is_none());
    if unfinished.all(|game| !game.setup.people().all(is_here)) {
        party.pass(5);
    }
}

#[test]
fn thirty_people_come_and_go_and_the_standings_add_up() {
    let party = Party::new();
    let names: Vec<String> = (0..30).map(|number| format!("Pupil {number}")).collect();
    // The first pupil stays to the end, so that nobody is ever left without an opponent.
    let mut keeper = party.in_plain_lobby(&names[0]);
    let early: Vec<Client> = names[1..20].iter().map(|who| party.in_plain_lobby(who)).collect();
    party
        .host
        .order(HostRequest::StartTournament(plan(
            variant(GameKind::Race, Rules::Classic, 2),
            Duration::from_secs(3600),
        )))
        .unwrap();
    let keeper = thread::spawn(move || {
        while keeper.see_any(&["Enter rolls", "The server has stopped"]) == 0 {
            keeper.send("\n");
        }
    });
    let late: Vec<Client> = names[20..].iter().map(|who| party.in_plain_lobby(who)).collect();
    let mut pupils = Vec::new();
    for (number, mut client) in early.into_iter().chain(late).enumerate() {
        pupils.push(thread::spawn(move || {
            compete(&mut client, 1 + number % 3, number % 5 == 0);
            client.hang_up();
        }));
    }
    wait_until(|| {
        pass_if_all_wait_for_absentees(&party);
        pupils.iter().all(thread::JoinHandle::is_finished)
    });
    pupils.into_iter().for_each(|pupil| pupil.join().unwrap());
    party.host.order(HostRequest::EndTournament).unwrap();
    wait_until(|| {
        pass_if_all_wait_for_absentees(&party);
        party.host.look().unwrap().running().is_none()
    });

    let (tournament, games) =
        (party.tournaments().remove(0), party.store.games(0, 999).unwrap().rows);
    let standings = tournament.standings();
    assert_eq!((standings.len(), tournament.bouts.len()), (30, games.len()));
    for entrant in &standings {
        let own = games
            .iter()
            .filter_map(|game| Some((game.setup.side_of(&entrant.name)?, game.winner.unwrap())));
        let (won, lost): (Vec<_>, Vec<_>) = own.partition(|(side, winner)| side == winner);
        assert_eq!((entrant.won as usize, entrant.lost as usize), (won.len(), lost.len()));
    }
    assert_eq!(*party.host.view().tournament.as_ref().unwrap().standings, standings);
    drop(party);
    keeper.join().unwrap();
}

#[test]
fn plain_mode_tells_of_the_clock_of_leaving_of_a_missed_turn_and_of_the_end() {
    let party = Party::new();
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|who| party.in_plain_lobby(who));
    party
        .host
        .order(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(3600))))
        .unwrap();
    ann.see("This is a tournament game").see("leave leaves, and the clock runs on");
    party.host.order(HostRequest::EndTournament).unwrap();
    party.pass(20);
    ann.see("Your time ran out: miss 1 of the 3").send("leave\n").see("The turn clock runs on");
    bo.send("give up\n").see("Ann wins the game");
    ann.see("The tournament is over");
    assert!(!String::from_utf8_lossy(&ann.raw).contains("kept"));
}

#[test]
fn a_tournament_and_its_games_go_on_after_a_restart() {
    let party = Party::new();
    let mut players = ["Ann", "Bo"].map(|who| party.in_plain_lobby(who));
    party
        .host
        .order(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(3600))))
        .unwrap();
    players[0].see("DICEICLES: ");
    players.into_iter().for_each(Client::hang_up);
    let Party { server, home, .. } = party;
    drop(server);

    let party = Party::within(home, |_| {});
    party.host.order(HostRequest::EndTournament).unwrap();
    let mut players = ["Ann", "Bo"].map(|who| party.run(who, "resume --plain"));
    players.iter_mut().for_each(|player| _ = player.send("\n".repeat(200)));
    party.hears("tournament 1 ended");
    assert_eq!(party.tournaments()[0].standings()[0].won, 1);
}
