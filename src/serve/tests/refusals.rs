use std::{
    io::{Read, Write},
    net::TcpStream,
};

use russh::client::KeyboardInteractiveAuthResponse as Reply;

use super::{
    client::{Trusting, authenticate},
    relay::Relay,
    *,
};
use crate::service::HostRequest;

const PLAY: &str = "play diceicles --plain";

#[test]
fn a_code_is_needed_even_with_a_key() {
    let party = Party::with(|options| options.code = Some("1234 Abcd".to_owned()));
    let gets_in = |codes| {
        Client::connect(
            party.server.address,
            Login { name: "Ann", codes, key: Some(1), ..Login::default() },
        )
        .is_some()
    };
    assert_eq!(
        [&[][..], &["1", "2", "3", "1234 Abcd"], &["1", "1234ABCD"]].map(gets_in),
        [false, false, true]
    );
}

#[test]
fn a_protected_name_needs_its_password_or_a_key_that_was_used_with_it() {
    let party = Party::new();
    let with_key =
        |key| party.connect(Login { name: "Ann", key, command: Some(PLAY), ..Login::default() });
    let mut first =
        party.connect(Login { name: "Ann", key: Some(1), terminal: SCREEN, ..Login::default() });
    first
        .see("Welcome")
        .send("\r")
        .see("New password")
        .send("tulip\r")
        .see("again")
        .send("tulip\r")
        .see("LOBBY");

    let mut other = party.connect(Login { name: "Ann", terminal: SCREEN, ..Login::default() });
    other.see("Welcome").send("\r").see("Password for Ann").send("a\r").see("The host can clear");
    let mut guesser = with_key(Some(2));
    guesser.send("a\nb\nc\n").see("Wrong password").see("Wrong password");
    party.pass(2);
    assert_eq!(guesser.see("wrong password").exit(), 1);
    party.pass(2);
    with_key(Some(1)).see("Enter rolls");
    assert_eq!(first.see("joined from somewhere else").exit(), 1);
    with_key(Some(2)).see("Password for Ann").send("tulip\n").see("Enter rolls");
    with_key(Some(2)).see("Enter rolls");

    let mut owner = with_key(Some(1));
    owner.see("Enter rolls");
    party.host.reset_password(&name("Ann")).unwrap();
    party
        .store
        .set_password(
            &party.store.account(&name("Ann")).unwrap(),
            crate::data::Password::new("rose").as_ref(),
        )
        .unwrap();
    owner.send("\n").see("has to sign in again");
    with_key(Some(1)).see("Password for Ann");
}

#[test]
fn a_name_is_its_holders_until_their_connection_stops_answering() {
    let party = Party::with(patient);
    let _stopped = party.stop_connection_clock();
    let _ann = party.in_lobby("Ann");
    assert_eq!(party.run("ANN", PLAY).see("Ann is here already").exit(), 1);

    // A client that never reads blocks its own session, as a line that has dropped would.
    let ghost = party.connect(Login {
        name: "Bo",
        terminal: SCREEN,
        command: Some("play race"),
        stalls: true,
        ..Login::default()
    });
    party.hears("Bo joined");
    let mut bo = party.run("Bo", "resume --plain");
    party.skip_until(|| bo.has_seen("Enter rolls"));
    drop(ghost);
}

#[test]
fn names_that_are_unlisted_or_unfit_are_refused_and_never_echoed_raw() {
    let party = Party::with(|options| options.rules.listed_only = true);
    party.store.add_player(&name("Ann"), None).unwrap();
    for (who, words) in [
        ("Bo", "not on the list"),
        ("\u{410}nn", "looks too much like"),
        ("a\x1b[2J", "control"),
        ("Computer", "reserved"),
    ] {
        let mut client = party.run(who, PLAY);
        assert!(client.see(words).exit() > 0 && !client.raw.contains(&0x1b));
    }
    assert_eq!(party.store.players().unwrap().len(), 1);
}

#[test]
fn someone_who_is_removed_stays_out_until_let_back() {
    let party = Party::new();
    let mut ann = party.in_lobby("Ann");
    party.host.order(HostRequest::Remove(name("ann"))).unwrap();
    assert_eq!(ann.see("The host has removed you").exit(), 1);
    assert_eq!(party.run("Ann", PLAY).see("has removed Ann").exit(), 1);
    party.host.order(HostRequest::LetBack(name("Ann"))).unwrap();
    assert!(party.host.order(HostRequest::LetBack(name("Ann"))).is_err());
    assert!(party.host.order(HostRequest::Remove(name("Nobody"))).is_err());
    party.run("Ann", PLAY).see("Enter rolls");
}

#[test]
fn no_other_command_channel_or_forwarding_is_served() {
    let party = Party::new();
    for command in [
        "sh -c id",
        "players remove Ann",
        "scores export x",
        "play race --seed 1 --plain",
        "play race --player Bo",
        "play race; id",
        "play 'race",
        "play race",
    ] {
        assert_eq!(party.run("Ann", command).see("error").exit(), 2, "{command}");
    }
    RUNTIME.block_on(async {
        let ssh = authenticate(party.server.address, Login { name: "Ann", ..Login::default() })
            .await
            .unwrap();
        assert!(
            ssh.channel_open_direct_tcpip(
                "127.0.0.1",
                party.server.address.port().into(),
                "127.0.0.1",
                0
            )
            .await
            .is_err()
        );
        assert!(ssh.tcpip_forward("127.0.0.1", 0).await.is_err());
        let mut channel = ssh.channel_open_session().await.unwrap();
        channel.request_subsystem(true, "sftp").await.unwrap();
        assert!(matches!(channel.wait().await, Some(russh::ChannelMsg::Failure)));
        assert!(ssh.channel_open_session().await.is_err());
    });
}

#[test]
fn each_limit_has_a_clear_refusal() {
    let party = Party::with(|options| options.limits = Limits { guests: 2, ..Limits::default() });
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|who| party.run(who, PLAY));
    ann.see("Enter rolls");
    bo.see("Enter rolls");
    assert_eq!(party.run("Cy", PLAY).see("The server is full").exit(), 1);
    assert_eq!(ann.send("x".repeat(5000)).see("A line can have 4096 bytes").exit(), 1);
    assert_eq!(bo.send(format!("{:99}\n", "score").repeat(1000)).see("too much input").exit(), 1);
    assert_eq!(party.run("Ann", &"x".repeat(5000)).see("A command can have").exit(), 2);
}

#[test]
fn a_guest_has_only_so_long_to_sign_in_and_to_sit_idle() {
    let party = Party::new();
    let _stopped = party.stop_connection_clock();
    let limits = Limits::default();
    let mut nameless = party.connect(Login { name: "Ann", terminal: SCREEN, ..Login::default() });
    nameless.see("Welcome");
    party.skip(limits.sign_in + Duration::from_secs(1));
    assert_eq!(nameless.see("Nobody signed in").exit(), 1);

    let mut idle = party.run("Ann", PLAY);
    idle.see("Enter rolls");
    party.skip(limits.idle + Duration::from_secs(1));
    assert_eq!(idle.see("Nothing has been typed").exit(), 1);
}

/// OpenSSH, PuTTY and Dropbear hang up on a keepalive that comes during sign-in.
#[test]
fn a_guest_who_is_slow_over_the_code_is_sent_nothing_meanwhile() {
    let party = Party::with(|options| options.code = Some("tulip".to_owned()));
    let _stopped = party.stop_connection_clock();
    let bytes_to_sign_in = |seconds: u64| {
        let relay = Relay::to(party.server.address);
        let config = std::sync::Arc::default();
        let connecting = russh::client::connect(config, relay.address, Trusting);
        let mut ssh = RUNTIME.block_on(connecting).unwrap();
        RUNTIME.block_on(ssh.authenticate_keyboard_interactive_start("Ann", None)).unwrap();
        let before = relay.bytes_to_client();
        (0..seconds).for_each(|_| party.skip(Duration::from_secs(1)));
        let answering = ssh.authenticate_keyboard_interactive_respond(vec!["tulip".to_owned()]);
        assert!(matches!(RUNTIME.block_on(answering), Ok(Reply::Success)));
        relay.bytes_to_client() - before
    };
    assert_eq!(bytes_to_sign_in(100), bytes_to_sign_in(0));
}

#[test]
fn only_so_many_from_one_address_may_be_signing_in() {
    let party = Party::with(|options| options.limits.arriving = 1);
    let mut first = TcpStream::connect(party.server.address).unwrap();
    first.read_exact(&mut [0; 4]).unwrap();
    let _second = TcpStream::connect(party.server.address).unwrap();
    party.hears("too many of its connections");
}

#[test]
fn a_client_that_stalls_sends_rubbish_or_panics_costs_only_itself() {
    let party = Party::with(patient);
    let _stopped = party.stop_connection_clock();
    let mut ann = party.in_lobby("Ann");
    let mut chance = crate::play::Chance::new(1);
    let mut rubbish = |length| {
        (0..length).map(|_| chance.roll(255)).filter(|&byte| byte != 3).collect::<Vec<u8>>()
    };
    for opening in [&b""[..], b"SSH-2.0-x\r\n"] {
        let _may_be_cut_off = TcpStream::connect(party.server.address)
            .unwrap()
            .write_all(&[opening, &rubbish(5000)].concat());
    }
    party.in_lobby("Bo").send(rubbish(3000));
    assert_eq!(
        party
            .connect(Login { name: "Cy", terminal: Some(("panic", 80, 24)), ..Login::default() })
            .see("something went wrong")
            .exit(),
        1
    );
    let _stalled = party.connect(Login {
        name: "Di",
        terminal: Some(("xterm-256color", 300, 100)),
        command: Some("play chain"),
        stalls: true,
        ..Login::default()
    });
    party.skip_until(|| party.has_logged("stopped reading"));
    ann.send("2c").see("How to play");
}

#[test]
fn wrong_passwords_sent_together_wait_and_those_who_hang_up_lose_their_turns() {
    let party = Party::new();
    party.store.add_player(&name("Ann"), crate::data::Password::new("tulip").as_ref()).unwrap();
    let mut guessers: Vec<Client> = (0..25).map(|_| party.run("Ann", PLAY)).collect();
    for guesser in &mut guessers {
        guesser.see("Password for Ann").send("rose\n");
    }
    (0..3).for_each(|_| party.hears("wrong password"));
    guessers.into_iter().for_each(Client::hang_up);
    wait_until(|| party.server.shared.occupancy.connections() == 0);

    let mut owner = party.run("Ann", PLAY);
    owner.see("Password for Ann").send("tulip\n");
    party.pass(2);
    owner.see("Enter rolls");
    assert!(party.events.try_iter().all(|event| !event.contains("wrong password")));
}

#[test]
fn wrong_codes_sent_together_wait_and_those_who_hang_up_lose_their_turns() {
    let party = Party::with(|options| options.code = Some("tulip".to_owned()));
    let address = party.server.address;
    // Each guesser has a relay of its own, by which its line can be cut in the middle of a guess.
    let guess = || async move {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let login = Login { name: "Eve", codes: &["rose"], ..Login::default() };
        tokio::spawn(authenticate(listener.local_addr().unwrap(), login));
        let (mut client, _) = listener.accept().await.unwrap();
        let mut server = tokio::net::TcpStream::connect(address).await.unwrap();
        tokio::io::copy_bidirectional(&mut client, &mut server).await
    };
    let guessers: Vec<_> = (0..45).map(|_| RUNTIME.spawn(guess())).collect();
    (0..30).for_each(|_| party.hears("wrong code"));
    party.pass(1);
    party.hears("wrong code");
    for guesser in guessers {
        guesser.abort();
        let _ = RUNTIME.block_on(guesser);
    }

    wait_until(|| party.server.shared.occupancy.connections() == 0);

    let login = Login { name: "Ann", codes: &["tulip"], ..Login::default() };
    let owner = RUNTIME.spawn(authenticate(address, login));
    party.pass(1);
    assert!(RUNTIME.block_on(owner).unwrap().is_some());
    assert!(party.events.try_iter().all(|event| !event.contains("wrong code")));
}

#[test]
fn a_client_that_stops_answering_is_dropped_and_one_that_is_only_quiet_stays() {
    let party = Party::new();
    let _stopped = party.stop_connection_clock();
    let mut ann = party.in_plain_lobby("Ann");
    let relay = Relay::to(party.server.address);
    let login = Login { name: "Bo", command: Some(PLAY), ..Login::default() };
    let mut bo = Client::connect(relay.address, login).unwrap();
    bo.see("Enter rolls");
    relay.stall();
    for _ in 0..20 {
        party.skip(Duration::from_secs(5));
        // By the time that Ann has an answer, her client has answered any heartbeat before it.
        ann.send("board\n").see("not at a game");
    }
    party.hears("stopped answering");
    party.hears("Bo left");
    ann.send("who\n").see("Also here: nobody");
}
