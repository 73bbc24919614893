//! A server in plain mode: a visit, and the lobby's commands.

use super::{coach, console::Console, failure::Failure, game, joining, lab, records, report};
use crate::{
    data::{Setting, Settings},
    play::{
        Activity, PlayerName,
        games::chain::{daily, lessons::LessonStep, run::Run},
        narrate,
    },
    service::{Doing, GuestCommand, MemberRequest, Offer, Person, RoomView, Service, Welcome},
};

const COMMANDS: &str = "\
who                      who is here, and the games in progress
play GAME                play the computer. GAME is race, diceicles or chain, and tactics may follow
next GAME                play whoever next wants the same
challenge GAME NAME      challenge someone
accept, decline          answer a challenge. Add a NAME if there are several
cancel                   stop waiting for an opponent
rules GAME               how a game is played
rematch, resume          play the last game again, or go on with an unfinished one
watch NUMBER             watch a game, or go back to one of yours
standings, scores        the tournament, and the leaderboard
history, stats           your latest games, and everyone's results
daily [YYYY-MM-DD]       Name Chain's puzzles for today, or for an earlier day
puzzles, lessons         a run of Name Chain puzzles, and how to play it well
out, in                  sit a tournament out, or take part
set SETTING VALUE        such as: set level perfect
password                 set or clear yours
quit";

/// Runs a guest's visit to a server. With a command, the name is taken as given, and the visit ends
/// with the game, unless a tournament or an experiment calls them in.
pub(crate) fn visit(
    console: &mut Console<'_>,
    service: &Service,
    given: &str,
    command: Option<GuestCommand>,
) -> Result<(), Failure> {
    let Some(command) = command else {
        let Some(welcome) = joining::confirm_name(console, service, given)? else { return Ok(()) };
        return lobby(console, service, welcome.settings);
    };
    let Some(Welcome { settings, .. }) = joining::join_as_given(console, service, given)? else {
        return Ok(());
    };
    if service.view().lab.is_some() {
        return lobby(console, service, settings);
    }
    service.run_command(command, &settings)?;
    let mut has_said_waiting = false;
    while service.view().table.is_none() {
        let me = service.view().me.clone();
        let challenged = me.as_ref().and_then(|me| me.offer.as_ref()?.to.as_ref());
        if let Some(other) = challenged {
            if !has_said_waiting {
                has_said_waiting = true;
                console.say(format_args!("Waiting for {other}."))?;
            }
        } else if me.as_ref().is_none_or(|me| me.doing == Doing::Waiting) {
            if is_called_in(&service.view()) {
                return lobby(console, service, settings);
            }
            return Err(Failure::refused("there is no game"));
        }
        if console.listen(|line| line.trim().eq_ignore_ascii_case("leave"))? {
            return Ok(());
        }
    }
    let table = game::play_on_server(console, service, settings.odds)?;
    if !table.is_over() && is_called_in(&service.view()) {
        return lobby(console, service, settings);
    }
    service.leave_table(table.id)?;
    Ok(console.flush()?)
}

/// Whether a guest is wanted in the lab, or waits for a tournament's game or is at one. Someone who
/// has left such a game is not.
fn is_called_in(room: &RoomView) -> bool {
    let is_at_hand = room.me.as_ref().is_some_and(|me| me.doing != Doing::Browsing);
    room.lab.is_some() || (room.may_pair_me() && is_at_hand)
}

/// Runs the lobby for a guest who has joined.
pub(crate) fn lobby(
    console: &mut Console<'_>,
    service: &Service,
    settings: Settings,
) -> Result<(), Failure> {
    Lobby { console, service, settings }.run()
}

struct Lobby<'a, 'c> {
    console: &'a mut Console<'c>,
    service: &'a Service,
    settings: Settings,
}

impl Lobby<'_, '_> {
    fn run(&mut self) -> Result<(), Failure> {
        let room = self.service.look()?;
        self.who(&room)?;
        if let Some(activity) = room.activity.clone()
            && let Err(failure) = self.go_on_with(activity)
        {
            self.console.report_and_continue(failure)?;
        }
        // A result may have been printed for a device that is asleep. It stays the place to come
        // back to until the guest next types something.
        let mut is_at_result = false;
        loop {
            if self.service.view().table.is_none() && !is_at_result {
                self.service.ask(MemberRequest::BeInLobby(true))?;
            }
            if self.service.view().table.is_some() {
                let table = game::play_on_server(self.console, self.service, self.settings.odds)?;
                is_at_result = table.is_over();
                if is_at_result {
                    self.service.ask(MemberRequest::WaitAtResult)?;
                }
                continue;
            }
            if self.service.view().lab.is_some() {
                is_at_result = false;
                match lab::run(self.console, self.service)? {
                    lab::Ending::Quit => break,
                    lab::Ending::EndedByHost => continue,
                }
            }
            self.console.prompt("Lobby: type a command, or help")?;
            let mut has_line = false;
            let is_elsewhere = |room: &RoomView| room.table.is_some() || room.lab.is_some();
            while !has_line && !is_elsewhere(&self.service.view()) {
                has_line = self.console.listen(|_| true)?;
            }
            if !has_line {
                self.console.say("")?;
                continue;
            }
            let line = self.console.answer()?;
            if std::mem::take(&mut is_at_result) {
                self.service.ask(MemberRequest::BeInLobby(true))?;
            }
            let Some(line) = line else { break };
            if matches!(line.to_lowercase().as_str(), "quit" | "q") {
                break;
            }
            if let Err(failure) = self.run_command(&line) {
                self.console.report_and_continue(failure)?;
            }
        }
        self.service.leave_room()?;
        Ok(self.console.flush()?)
    }

    fn run_command(&mut self, line: &str) -> Result<(), Failure> {
        let service = self.service;
        let room = service.look()?;
        let (command, rest) = narrate::first_word(line);
        let challenger = || {
            let named = rest.parse::<PlayerName>().ok();
            let is_meant =
                |person: &&Person| named.as_ref().is_none_or(|name| *name == person.name);
            room.challengers().find(is_meant).ok_or_else(|| match &named {
                Some(name) => Failure::refused(format!("{name} is not challenging you")),
                None => Failure::refused("nobody is challenging you"),
            })
        };
        match command.to_lowercase().as_str() {
            "" => {}
            "help" => self.console.say(COMMANDS)?,
            "who" => self.who(&room)?,
            "play" => {
                let (variant, _) = self.settings.named_variant(rest).map_err(Failure::usage)?;
                service.ask(MemberRequest::PlayComputer(variant, self.settings.level))?;
            }
            "next" | "challenge" => {
                let (variant, name) = self.settings.named_variant(rest).map_err(Failure::usage)?;
                let to = if name.is_empty() {
                    None
                } else {
                    Some(name.parse().map_err(Failure::usage)?)
                };
                service.ask(MemberRequest::Offer(Some(Offer { to, variant })))?;
                self.say_waiting(if name.is_empty() { "anyone" } else { name })?;
            }
            "accept" => {
                let person = challenger()?;
                let to = Some(person.name.clone());
                let answer = person.offer.clone().map(|offer| Offer { to, ..offer });
                service.ask(MemberRequest::Offer(answer))?;
            }
            "decline" => {
                let name = &challenger()?.name;
                service.ask(MemberRequest::Decline(name.clone()))?;
                self.console.say(format_args!("You have declined {name}'s challenge."))?;
            }
            "cancel" => {
                if room.own_offer().is_none() {
                    return Err(Failure::refused("you are not waiting for anyone"));
                }
                service.ask(MemberRequest::Offer(None))?;
                self.console.say("You have stopped waiting.")?;
            }
            "rules" => {
                let (variant, _) = self.settings.named_variant(rest).map_err(Failure::usage)?;
                report::rules(self.console, variant)?;
            }
            "history" => _ = records::history(self.console, service, room.my_name())?,
            "stats" | "statistics" => records::statistics(self.console, service)?,
            "rematch" => {
                service.ask(MemberRequest::Rematch)?;
                let room = service.view();
                if let Some(opponent) = room.own_offer().and_then(|offer| offer.to.as_ref()) {
                    self.say_waiting(opponent.as_str())?;
                }
            }
            "resume" => service.run_command(GuestCommand::Resume, &self.settings)?,
            "watch" => {
                let Ok(id) = rest.parse() else {
                    return Err(Failure::usage("watch takes a game's number, which who lists"));
                };
                service.visit_table(id)?;
            }
            "standings" => self.console.say(room.standings_in_words().join("\n"))?,
            "scores" | "score" => report::leaders(self.console, service)?,
            "daily" if rest.is_empty() => self.go_on_with(Activity::Daily(None))?,
            "daily" => {
                let day = daily::parse_day(rest).map_err(Failure::usage)?;
                self.go_on_with(Activity::Daily(Some(day)))?;
            }
            "puzzles" => {
                let proof = service.own_proof()?;
                self.go_on_with(Activity::PuzzleRun(service.begin_run(&proof)?.bookmark()))?;
            }
            "lessons" => self.go_on_with(Activity::Lessons(LessonStep::default()))?,
            "board" => self.console.say("You are not at a game.")?,
            "out" => {
                service.ask(MemberRequest::SitOut(true))?;
                self.console.say("You will sit tournaments out, until you type in.")?;
            }
            "in" => {
                service.ask(MemberRequest::SitOut(false))?;
                self.console.say("You will take part in tournaments.")?;
            }
            "set" => {
                let setting = Setting::typed(rest).map_err(Failure::usage)?;
                service.set(&setting)?;
                let (key, value) = setting.as_text();
                self.console.say(format_args!("Saved: {key} is {value}."))?;
                self.settings.apply(setting);
            }
            "password" => joining::set_password(self.console, service)?,
            _ => self.console.say("That is not a command. help lists them.")?,
        }
        Ok(())
    }

    fn say_waiting(&mut self, awaited: &str) -> std::io::Result<()> {
        self.console.say(format_args!("Waiting for {awaited}. Type cancel to stop."))
    }

    /// Goes to the coach. Nobody is seated at a game while they are there.
    fn go_on_with(&mut self, activity: Activity) -> Result<(), Failure> {
        let Self { console, service, .. } = self;
        let proof = service.own_proof()?;
        service.bookmark(activity.clone());
        match activity {
            Activity::Lessons(first) => {
                coach::lessons_from(console, service, &self.settings, first)
            }
            Activity::PuzzleRun(bookmark) => {
                coach::solve_run(console, service, &proof, Run::resume(&bookmark))
            }
            Activity::Daily(day) => {
                let settings =
                    Settings { player: Some(proof.name().clone()), ..self.settings.clone() };
                coach::daily(console, service, &settings, None, day)
            }
            // Only the full-screen app has these.
            Activity::Calendar
            | Activity::Leaderboard
            | Activity::History
            | Activity::Statistics
            | Activity::Settings => Ok(()),
        }
    }

    fn who(&mut self, room: &RoomView) -> std::io::Result<()> {
        let me = room.me.as_ref().map(|me| &me.name);
        let others = room.people.iter().filter(|person| Some(&person.name) != me);
        let others: Vec<String> =
            others.map(|person| format!("{} ({})", person.name, person.status(me))).collect();
        let others = if others.is_empty() { "nobody".to_owned() } else { others.join(", ") };
        self.console.say(format_args!("Also here: {others}"))?;
        for game in room.games() {
            self.console.say(game.in_words())?;
        }
        if room.challengers().next().is_some() {
            self.console.say("Answer a challenge with accept or decline.")?;
        }
        Ok(())
    }
}
