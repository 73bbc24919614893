//! The real server, and the system's real `ssh`, on 127.0.0.1.

use std::{
    io::{BufRead, BufReader},
    sync::mpsc::{self, Receiver},
};

use rustix::process::{Pid, Signal, kill_process};

use super::{pty::Pty, store::await_words, *};

pub struct Server {
    child: Child,
    events: Receiver<String>,
    port: String,
}

impl Server {
    /// `None`, with a note, on a machine without ssh. In CI that is a failure.
    pub fn start(home: &Home, flags: &str) -> Option<Self> {
        Self::of(home.command(&format!("serve --port 0 {flags}")))
    }

    /// As a shell starts it after running `preamble`.
    fn after(home: &Home, preamble: &str) -> Option<Self> {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{preamble}; exec \"$0\" serve --port 0"), BINARY]);
        shell.env("NAMERACE_HOME", home.0.path()).stdin(Stdio::null()).stdout(Stdio::piped());
        Self::of(shell)
    }

    fn of(mut command: Command) -> Option<Self> {
        if Command::new("ssh").arg("-V").output().is_err() {
            let need = "this test needs ssh (Debian's openssh-client)";
            assert!(std::env::var_os("CI").is_none(), "{need}");
            writeln!(std::io::stderr(), "skipped: {need}").unwrap();
            return None;
        }
        let mut child = command.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, events) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let first = events.recv_timeout(LIMIT).unwrap();
        let port = first.strip_prefix("listening on 127.0.0.1:").unwrap().to_owned();
        Some(Self { child, events, port })
    }

    /// It reads none of the user's files, and writes none.
    fn ssh_words(&self, rest: &str) -> String {
        let options = [
            "UserKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=no",
            "LogLevel=ERROR",
            "IdentityFile=none",
            "IdentityAgent=none",
        ];
        format!("-F /dev/null -p {} -o {} {rest}", self.port, options.join(" -o "))
    }

    pub fn ssh(&self, rest: &str, input: &str) -> Child {
        let mut command = Command::new("ssh");
        command
            .args(self.ssh_words(rest).split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        child
    }

    /// The port of the page, from the line that a server with `--web` prints.
    pub fn web_port(&mut self) -> String {
        let line = self.hears("web on http://127.0.0.1:");
        line.rsplit(':').next().unwrap().replace('/', "")
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Waits for a line of the log that has these words, and returns it.
    #[track_caller]
    pub fn hears(&mut self, words: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.events.recv_timeout(LIMIT).ok());
        lines.find(|line| line.contains(words)).expect(words)
    }

    /// Waits for the server to end, and returns its exit status.
    fn exit(&mut self) -> Option<i32> {
        wait_for(&mut self.child).code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _may_have_ended = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn two_people_finish_their_game_after_the_server_is_killed() {
    let home = Home::new();
    let Some(server) = Server::start(&home, "") else { return };
    let mut pair = [("Ann", "Bo"), ("Bo", "Ann")].map(|(who, other)| {
        server.ssh(&format!("{who}@127.0.0.1 play diceicles --against {other} --plain"), "\n\n\n\n")
    });
    await_words(&mut pair[0], "Round 1", 2);
    drop(server);
    drop(pair.map(Run::of));
    assert_eq!(home.json("games")[0]["winner"], Value::Null);

    let server = Server::start(&home, "").unwrap();
    let pair =
        ["Ann", "Bo"].map(|who| server.ssh(&format!("{who}@127.0.0.1 resume --plain"), &play_on()));
    for transcript in pair.map(|child| Run::of(child).ok()) {
        assert!(
            transcript.contains("Going on with game 1") && transcript.contains("wins the game")
        );
    }
    assert_eq!(["games", "scores"].map(|list| home.json(list).as_array().unwrap().len()), [1, 1]);
}

#[test]
fn a_guest_gives_the_code_and_is_told_when_the_server_stops() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    let Some(mut server) = Server::start(&home, "--code tulip") else { return };
    let mut pty = Pty::shell(&home, &format!("exec ssh {}", server.ssh_words("Ann@127.0.0.1")));
    pty.see("Join code")
        .send("rose\n")
        .see("not the code")
        .send("TULIP\n")
        .see("Welcome")
        .send("\r");
    pty.see("New password").send("\r").see("LOBBY").send("\x1a").see("cannot be suspended");
    Run::of(home.spawn("serve --port 0", "")).fails(1, "another server");

    server.signal(Signal::TERM);
    assert_eq!(pty.see("The server has stopped").exit(), 1);
    assert_eq!(server.exit(), Some(143));
    assert_eq!(home.path("host_key").metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn real_ssh_is_refused_a_shell_sftp_and_a_name_in_use() {
    let home = Home::new();
    let Some(mut server) = Server::start(&home, "") else { return };
    Run::of(server.ssh("Ann@127.0.0.1 cat host_key", "")).fails(2, "error");
    Run::of(server.ssh("Ann@127.0.0.1 play race", "")).fails(2, "ssh -t");
    assert_eq!(Run::of(server.ssh("-s Ann@127.0.0.1 sftp", "")).status, Some(255));
    let holder = server.ssh("Ann@127.0.0.1 play diceicles --plain", "");
    server.hears("Ann joined");
    Run::of(server.ssh("Ann@127.0.0.1 play race --plain", "")).fails(1, "here already");
    assert_eq!(Run::of(holder).err, "");
}

#[test]
fn a_tournament_reaches_a_spreadsheet() {
    let home = Home::new();
    let Some(mut server) = Server::start(&home, "") else { return };
    let mut pair = ["Ann", "=1+1"].map(|who| server.ssh(&format!("-T {who}@127.0.0.1"), "\n\n"));
    writeln!(server.child.stdin.as_mut().unwrap(), "tournament diceicles 5").unwrap();
    server.hears("game 1 began");
    writeln!(server.child.stdin.as_mut().unwrap(), "end").unwrap();
    pair.iter_mut().for_each(|child| child.stdin.take().unwrap().write_all(&[b'\n'; 100]).unwrap());
    server.hears("tournament 1 ended");
    drop(pair.map(Run::of));

    let csv = home.run("tournaments --csv").ok();
    assert!(
        csv.starts_with("tournament,date,game,rules,rank,name,played,won,lost,won_by_forfeit,")
            && csv.contains(",'=1+1,"),
        "{csv}"
    );
    assert_eq!(home.json("tournaments 1")["standings"][0]["rank"], 1);
    home.run("tournaments 2").fails(1, "no tournament 2");
}

#[test]
fn a_forfeit_is_marked_in_the_csv_and_the_json() {
    let home = Home::new();
    let Some(mut server) = Server::start(&home, "") else { return };
    let pair = ["Ann", "Bo"].map(|who| server.ssh(&format!("-T {who}@127.0.0.1"), "\n\n"));
    writeln!(server.child.stdin.as_mut().unwrap(), "tournament diceicles 5").unwrap();
    server.hears("game 1 began");
    writeln!(server.child.stdin.as_mut().unwrap(), "end\nremove Bo").unwrap();
    server.hears("tournament 1 ended");
    drop(pair.map(Run::of));

    let csv = home.run("tournaments --csv").ok();
    assert!(
        csv.contains(",1,Ann,1,1,0,1,0,0,no\n") && csv.contains(",,Bo,1,0,1,0,1,0,yes\n"),
        "{csv}"
    );
    let removed = &home.json("tournaments 1")["standings"][1];
    assert_eq!((&removed["rank"], &removed["removed"]), (&Value::Null, &true.into()));
    let result = &home.json("tournaments 1")["results"][0];
    assert_eq!((&result["winner"], &result["ending"]), (&"Ann".into(), &"forfeit".into()));
}

#[test]
fn the_host_sees_how_to_join_and_can_play() {
    let home = Home::new();
    let mut pty = Pty::app(&home, "serve --port 0 --code tulip");
    pty.see("NAME@127.0.0.1")
        .see("code tulip")
        .see("SHA256:")
        .send("pAnn\r")
        .see("LOBBY")
        .send("2c")
        .see("How to play")
        .send("\r")
        .see("your turn");
    pty.send("ql")
        .see("LOBBY")
        .send("q")
        .see("Nobody yet")
        .send("t")
        .see("Minutes")
        .send("\r")
        .see("left");
    assert_eq!(pty.send("q").see("End the lesson?").send("y").exit(), 0);
}

#[test]
fn with_its_folder_moved_away_a_server_refuses_moves_and_keeps_a_second_one_out() {
    let home = Home::new();
    let Some(mut server) = Server::start(&home, "") else { return };
    let mut ann = server.ssh("Ann@127.0.0.1 play diceicles --plain", "\n");
    server.hears("game 1 began");
    // Ann's roll is shown once it is saved, and the game then waits for her.
    await_words(&mut ann, "Ann rolls", 1);
    let elsewhere = tempfile::tempdir().unwrap();
    let moved = elsewhere.path().join("home");
    fs::rename(home.0.path(), &moved).unwrap();
    ann.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
    server.hears("deleted or replaced");
    assert!(!home.0.path().exists());
    if cfg!(target_os = "linux") {
        let second = home.command("serve --port 0").current_dir(&moved).spawn().unwrap();
        Run::of(second).fails(1, "another server");
    }

    fs::rename(&moved, home.0.path()).unwrap();
    ann.stdin.take().unwrap().write_all(play_on().as_bytes()).unwrap();
    assert!(Run::of(ann).ok().contains("wins the game"));
    assert_ne!(home.json("games")[0]["winner"], Value::Null);
}

/// The fixture is from a server of the release that had schema 7, which was killed in a paused
/// tournament after a removal. It is never regenerated.
#[cfg(target_os = "linux")]
#[test]
fn the_lesson_of_schema_7_goes_on() {
    let home = Home::new();
    fs::write(home.path("namerace.db"), include_bytes!("../fixtures/schema-7.db")).unwrap();
    assert_eq!(home.json("players").as_array().unwrap().len(), 4);
    let tournament = home.json("tournaments 1");
    assert_eq!((&tournament["finished"], &tournament["games"]), (&false.into(), &[1, 2].into()));
    let removed = &tournament["standings"][3];
    assert_eq!((&removed["name"], &removed["won"]), (&"Rude".into(), &1.into()));

    let Some(server) = Server::start(&home, "") else { return };
    assert!(home.run("host standings").ok().contains("paused: 9:56 left"));
    Run::of(server.ssh("Rude@127.0.0.1 resume --plain", "")).fails(1, "has removed Rude");
    assert!(Run::of(server.ssh("Ann@127.0.0.1 resume --plain", "leave\n")).ok().contains("game 1"));
    home.run("host finish").ok();
    assert_eq!(home.json("workbooks")[0]["games"], 1);
}

#[test]
fn a_server_that_starts_brings_the_leaderboard_file_up_to_date() {
    let home = Home::with_players();
    home.feed("play diceicles --plain --player Ann --player Bo", &play_on()).ok();
    // This is what a kill between a result and the file's rewrite leaves.
    home.sql("UPDATE scores SET total = 99; UPDATE leaderboard_csv SET changes = changes + 1");
    let Some(mut server) = Server::start(&home, "") else { return };
    server.signal(Signal::TERM);
    server.exit();
    let file = fs::read_to_string(home.path("leaderboard.csv")).unwrap();
    assert!(file.contains(",99,") && file == home.run("scores export").ok());
}

#[test]
fn a_login_name_that_is_not_utf8_is_explained_in_the_log() {
    use std::os::unix::ffi::OsStrExt;
    let home = Home::new();
    let Some(mut server) = Server::start(&home, "") else { return };
    let mut ssh = Command::new("ssh");
    ssh.args(server.ssh_words("-l").split(' ')).arg(std::ffi::OsStr::from_bytes(b"Zo\xeb"));
    assert_eq!(ssh.arg("127.0.0.1").output().unwrap().status.code(), Some(255));
    server.hears("login name is not in UTF-8");
}

#[test]
fn a_hang_up_stops_a_server_unless_it_was_started_by_nohup() {
    let home = Home::new();
    let Some(mut server) = Server::after(&home, "trap '' HUP") else { return };
    server.signal(Signal::HUP);
    Run::of(server.ssh("Ann@127.0.0.1 play race --plain", "leave\n")).ok();
    server.signal(Signal::TERM);
    assert_eq!(server.exit(), Some(143));

    let mut pty = Pty::app(&home, "serve --port 0 --headless");
    assert_eq!(pty.see("listening on").signal(Signal::HUP).exit(), 129);
}

#[cfg(target_os = "linux")]
#[test]
fn a_server_with_no_input_takes_the_hosts_commands_from_another_process() {
    let home = Home::new();
    home.run("host who").fails(1, "no server is using");
    let Some(mut server) = Server::after(&home, ":") else { return };
    let ann = server.ssh("Ann@127.0.0.1 play diceicles --plain", "");
    server.hears("game 1 began");
    assert_eq!(home.run("host who").ok(), "Ann (playing)\n");

    home.run("players rename Ann Anna").ok();
    home.run("host remove Anna").ok();
    server.hears("Anna was removed");
    assert_eq!(Run::of(ann).status, Some(1));
    home.run("host allow Bo").fails(1, "Bo has not been removed");
    home.run("host dance").fails(2, "help lists the commands");
}

#[test]
fn a_crowd_cannot_take_the_files_that_a_game_needs() {
    let home = Home::new();
    let Some(mut server) = Server::after(&home, "ulimit -n 48") else { return };
    let mut ann = server.ssh("Ann@127.0.0.1 play diceicles --plain", "");
    server.hears("game 1 began");
    let connect = |_| std::net::TcpStream::connect(format!("127.0.0.1:{}", server.port)).unwrap();
    let _crowd: Vec<_> = (0..60).map(connect).collect();
    server.hears("limit on open files");
    ann.stdin.take().unwrap().write_all(play_on().as_bytes()).unwrap();
    let transcript = Run::of(ann).ok();
    assert!(transcript.contains("wins the game") && !transcript.contains("cannot use its files"));
}

#[test]
fn a_busy_or_blocked_port_for_the_page_is_explained() {
    let home = Home::new();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    home.run(&format!("serve --port 0 --web {port}"))
        .fails(1, &format!("cannot listen on 127.0.0.1:{port}"));
    for port in [6666, 10080] {
        home.run(&format!("serve --port 0 --web {port}")).fails(2, "browsers block that port");
    }
}
