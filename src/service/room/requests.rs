//! Who may ask what, and the requests that only concern the lobby.

use super::{
    Asker, ClientId, Doing, Effect, HostRequest, MemberRequest, Offer, Request, Room,
    connection_closed,
    messages::Handled,
    refusal,
    saves::Purpose,
    seats::{Place, Seat},
};
use crate::{
    data::Error,
    play::{PlayerName, narrate::HOW_TO_ANSWER},
    service::writer::Job,
    store::Part,
};

impl Room {
    pub(super) fn request(&mut self, asker: Asker, request: Request) {
        let outcome = self.carry_out(asker, request);
        self.conclude(asker, outcome);
    }

    pub(super) fn conclude(&mut self, asker: Asker, outcome: Result<Handled, Error>) {
        match outcome {
            Ok(Handled::Now) => self.reply(asker, Ok(())),
            Ok(Handled::WhenSaved) => self.reply_when_saved(asker, Ok(())),
            Ok(Handled::Later) => {}
            // Whoever is told to wait has a seat, which must outlast a kill too.
            Err(error @ Error::AwaitingApproval) => self.reply_when_saved(asker, Err(error)),
            Err(error) => self.reply(asker, Err(error)),
        }
    }

    fn carry_out(&mut self, asker: Asker, request: Request) -> Result<Handled, Error> {
        let client = self.clients.get(&asker.client).ok_or_else(connection_closed)?;
        match request {
            _ if self.is_closed => Err(refusal("the server has stopped")),
            Request::TurnToGuess(guesser) => {
                self.throttle.queue(guesser, asker)?;
                Ok(Handled::Later)
            }
            Request::Join(account) => {
                self.write(Job::Refresh, Purpose::Join(asker, account));
                Ok(Handled::Later)
            }
            Request::Return(seat) => {
                self.write(Job::Refresh, Purpose::Return(asker, seat));
                Ok(Handled::Later)
            }
            Request::Leave => {
                self.leave(asker.client);
                self.lobby_changed();
                Ok(Handled::WhenSaved)
            }
            Request::MakeWay => {
                self.make_way(asker.client)?;
                self.lobby_changed();
                Ok(Handled::WhenSaved)
            }
            Request::Look => {
                self.owe_fresh_view(asker.client);
                self.refresh();
                Ok(Handled::Now)
            }
            Request::Member(request) => {
                let member = self.seats.member(asker.client);
                let member = member.ok_or_else(|| refusal("join under a name first"))?;
                self.carry_out_for_member(asker, &member.clone(), request)
            }
            Request::Host(_) if !client.is_host() => Err(Error::Forbidden),
            Request::Host(request) => self.carry_out_for_host(asker, request),
        }
    }

    fn carry_out_for_member(
        &mut self,
        asker: Asker,
        seat: &Seat,
        request: MemberRequest,
    ) -> Result<Handled, Error> {
        let client = asker.client;
        let name = seat.name();
        match request {
            MemberRequest::Lab(action) => {
                return self.act_in_lab(asker, Some(&seat.account), action);
            }
            MemberRequest::PlayComputer(..)
            | MemberRequest::Rematch
            | MemberRequest::Offer(Some(_))
            | MemberRequest::Visit(_)
                if self.lab.is_some() =>
            {
                return Err(refusal("the games wait until the experiment is over"));
            }
            MemberRequest::Play { table, after, wanted } => {
                return self.play(asker, table, after, wanted);
            }
            MemberRequest::PlayComputer(variant, level) => {
                return self.play_computer(asker, name, variant, level, None);
            }
            MemberRequest::Rematch => {
                self.lobby_changed();
                return self.ask_for_rematch(asker, seat);
            }
            MemberRequest::SetPassword(hash) => {
                let job = Job::SetPassword(seat.account.clone(), hash);
                self.write(job, Purpose::Password(asker, seat.id));
                return Ok(Handled::Later);
            }
            MemberRequest::BeInLobby(true) => self.go(client, Doing::Waiting, Place::Lobby),
            MemberRequest::BeInLobby(false) => self.go(client, Doing::Browsing, Place::Lobby),
            // A watcher may have been brought to a rematch meanwhile.
            MemberRequest::WaitAtResult if self.is_at_game_in_play(seat) => {}
            MemberRequest::WaitAtResult => self.go(client, Doing::Waiting, seat.place.clone()),
            MemberRequest::Bookmark(activity) => {
                self.go(client, Doing::Browsing, Place::Activity(activity));
            }
            MemberRequest::Offer(offer) => self.offer(client, name, offer, false)?,
            MemberRequest::Decline(challenger) => self.decline(name, &challenger),
            MemberRequest::SitOut(sits_out) => {
                self.seats.set_part(name, if sits_out { Part::SittingOut } else { Part::In });
            }
            MemberRequest::Visit(game) => self.visit(client, name, game)?,
            MemberRequest::StandUp(table) => self.stand_up(client, table),
        }
        self.lobby_changed();
        Ok(Handled::WhenSaved)
    }

    fn carry_out_for_host(&mut self, asker: Asker, request: HostRequest) -> Result<Handled, Error> {
        self.lobby_changed();
        match request {
            HostRequest::Remove(name) => self.ask_to_remove(asker, name),
            HostRequest::LetBack(name) => Ok(self.ask_to_let_back(asker, name)),
            HostRequest::Release(name) => Ok(self.release(&name)),
            HostRequest::CheckFree(name) => self.check_free(&name),
            HostRequest::CatchUp => {
                self.write(Job::Refresh, Purpose::CatchUp(asker));
                Ok(Handled::Later)
            }
            HostRequest::Lock(is_locked) => {
                self.lock(is_locked);
                Ok(Handled::WhenSaved)
            }
            HostRequest::RequireApproval(is_required) => {
                self.require_approval(is_required);
                Ok(Handled::WhenSaved)
            }
            HostRequest::Decide(name, is_approved) => self.decide(&name, is_approved),
            HostRequest::StartTournament(plan) => self.start_tournament(asker, plan),
            HostRequest::EndTournament => self.end_tournament(),
            HostRequest::StartLab(experiment) => self.start_lab(asker, experiment),
            HostRequest::Lab(action) => self.act_in_lab(asker, None, action),
            HostRequest::EndLab => self.end_lab(asker),
            HostRequest::Pause(is_paused) => {
                self.pause(is_paused);
                Ok(self.save_clock_for_host())
            }
            HostRequest::Feature(game) => self.feature(game),
            HostRequest::FinishLesson => {
                self.finish_lesson();
                Ok(Handled::WhenSaved)
            }
        }
    }

    /// Brings some seats to the lobby, including those that are away, and tells the people who were
    /// somewhere else why. Any game that they were at is kept.
    pub(super) fn call_in(&mut self, is_called: fn(&Seat) -> bool, reason: &str) {
        for (client, member) in self.seats.members().filter(|(_, member)| is_called(member)) {
            let news = match member.doing {
                Doing::Waiting => continue,
                Doing::Playing(_) => format!("{reason} Your game is kept for afterwards."),
                Doing::Watching(_) | Doing::Browsing => reason.to_owned(),
            };
            self.effects.push(Effect::Tell(client, news));
        }
        for seat in self.seats.iter_mut().filter(|seat| is_called(seat)) {
            seat.doing = Doing::Waiting;
            seat.place = Place::Lobby;
            seat.offer = None;
        }
    }

    /// This does not move anyone who is playing. Only standing up does.
    fn go(&mut self, client: ClientId, doing: Doing, place: Place) {
        if self.seats.is_playing(client) {
            return;
        }
        if let Some(member) = self.seats.member_mut(client) {
            member.doing = doing;
            member.place = place;
        }
    }

    fn is_at_game_in_play(&self, seat: &Seat) -> bool {
        let table = seat.doing.table().and_then(|id| self.tables.get(&id));
        table.is_some_and(|table| !table.is_over())
    }

    pub(super) fn offer(
        &mut self,
        client: ClientId,
        name: &PlayerName,
        offer: Option<Offer>,
        is_rematch: bool,
    ) -> Result<(), Error> {
        if let Some(offer) = &offer {
            offer.variant.start()?;
            if offer.to.as_ref() == Some(name) {
                return Err(Error::BothSeats(name.to_string()));
            }
            if offer.to.as_ref().is_some_and(|to| self.is_removed(to)) {
                return Err(refusal("the host has removed that player"));
            }
            self.check_room_for_game(name)?;
            // The person they name may have been given that name since the last snapshot.
            self.refresh();
        }
        let is_new = self.seats.member(client).is_some_and(|member| member.offer != offer);
        if is_new
            && let Some(offer) = &offer
            && let Some(opponent) = &offer.to
            && self.seats.holder(opponent).is_some_and(|other| !other.invites(name))
        {
            let challenge = offer.as_challenge(name);
            self.tell(opponent, format!("{challenge} {HOW_TO_ANSWER}"));
        }
        self.seats.offer(client, offer, is_rematch);
        Ok(())
    }

    fn decline(&mut self, name: &PlayerName, challenger: &PlayerName) {
        let offer = self.seats.holder(challenger).and_then(|member| member.offer.as_ref());
        if offer.is_some_and(|offer| offer.to.as_ref() == Some(name))
            && let Some(client) = self.seats.client_of(challenger)
        {
            self.seats.withdraw_offer(client);
            self.tell(challenger, format!("{name} says not now."));
        }
    }
}
