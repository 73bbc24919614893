//! Who may ask what, and the requests that only concern the lobby.

use super::{
    Asker, ClientId, Doing, HostRequest, MemberRequest, Offer, Request, Room, connection_closed,
    lobby::Part, messages::Handled, refusal, saves::Purpose,
};
use crate::{
    play::PlayerName,
    service::{Error, writer::Job},
    store::Account,
};

impl Room {
    pub(super) fn request(&mut self, asker: Asker, request: Request) {
        let outcome = self.carry_out(asker, request);
        self.conclude(asker, outcome);
    }

    pub(super) fn conclude(&mut self, asker: Asker, outcome: Result<Handled, Error>) {
        match outcome {
            Ok(Handled::Now) => self.reply(asker, Ok(())),
            Ok(Handled::Later) => {}
            Err(error) => self.reply(asker, Err(error)),
        }
    }

    fn carry_out(&mut self, asker: Asker, request: Request) -> Result<Handled, Error> {
        let client = self.clients.get_mut(&asker.client).ok_or_else(connection_closed)?;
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
            Request::Look => {
                client.seen = None;
                self.published.owed.push(asker.client);
                self.refresh();
                Ok(Handled::Now)
            }
            Request::Member(request) => {
                let member = self.lobby.member(asker.client);
                let member = member.ok_or_else(|| refusal("join under a name first"))?;
                self.carry_out_for_member(asker, &member.account.clone(), request)
            }
            Request::Host(_) if !client.is_host => Err(Error::Forbidden),
            Request::Host(request) => self.carry_out_for_host(asker, request),
        }
    }

    fn carry_out_for_member(
        &mut self,
        asker: Asker,
        account: &Account,
        request: MemberRequest,
    ) -> Result<Handled, Error> {
        let client = asker.client;
        match request {
            MemberRequest::Play { table, after, wanted } => {
                return self.play(asker, table, after, wanted);
            }
            MemberRequest::PlayComputer(variant, level) => {
                return self.play_computer(asker, account.name(), variant, level);
            }
            MemberRequest::SetPassword(hash) => {
                self.write(Job::SetPassword(account.clone(), hash), Purpose::Password(asker));
                return Ok(Handled::Later);
            }
            MemberRequest::Leave => self.depart(client),
            MemberRequest::BeInLobby(is_there) => self.be_in_lobby(client, is_there),
            MemberRequest::Offer(offer) => self.offer(client, account.name(), offer)?,
            MemberRequest::Decline(challenger) => self.decline(account.name(), &challenger),
            MemberRequest::SitOut(sits_out) => {
                self.lobby.set_part(client, if sits_out { Part::SittingOut } else { Part::In });
            }
            MemberRequest::Visit(game) => self.visit(client, account.name(), game)?,
            MemberRequest::StandUp(table) => self.stand_up(client, account.name(), table),
        }
        self.lobby_changed();
        Ok(Handled::Now)
    }

    fn carry_out_for_host(&mut self, asker: Asker, request: HostRequest) -> Result<Handled, Error> {
        self.lobby_changed();
        match request {
            HostRequest::Remove(name) => Ok(self.ask_to_remove(asker, name)),
            HostRequest::LetBack(name) => Ok(self.ask_to_let_back(asker, name)),
            HostRequest::Release(name) => Ok(self.release(asker, &name)),
            HostRequest::CatchUp => {
                self.write(Job::Refresh, Purpose::CatchUp(asker));
                Ok(Handled::Later)
            }
            HostRequest::Lock(is_locked) => {
                self.lock(is_locked);
                Ok(Handled::Now)
            }
            HostRequest::RequireApproval(is_required) => {
                self.require_approval(is_required);
                Ok(Handled::Now)
            }
            HostRequest::Decide(name, is_approved) => self.decide(&name, is_approved),
            HostRequest::StartTournament(plan) => self.start_tournament(asker, plan),
            HostRequest::EndTournament => self.end_tournament(),
            HostRequest::Pause(is_paused) => self.pause_tournament(is_paused),
            HostRequest::Feature(game) => self.feature(game),
        }
    }

    /// This does not move anyone who is playing. Only standing up does.
    fn be_in_lobby(&mut self, client: ClientId, is_there: bool) {
        if !self.lobby.is_playing(client) {
            let doing = if is_there { Doing::Waiting } else { Doing::Browsing };
            self.lobby.set(client, doing, self.now.instant);
        }
    }

    fn offer(
        &mut self,
        client: ClientId,
        name: &PlayerName,
        offer: Option<Offer>,
    ) -> Result<(), Error> {
        if let Some(offer) = &offer {
            offer.variant.start()?;
            if offer.to.as_ref() == Some(name) {
                return Err(Error::BothSeats(name.to_string()));
            }
            if offer.to.as_ref().is_some_and(|to| self.removals.contains(to)) {
                return Err(refusal("the host has removed that player"));
            }
            self.check_room_for_game(name)?;
            // The person they name may have been given that name since the last snapshot.
            self.refresh();
        }
        let is_new = self.lobby.member(client).is_some_and(|member| member.offer != offer);
        if is_new
            && let Some(offer) = &offer
            && let Some(opponent) = &offer.to
            && self.lobby.named(opponent).is_some_and(|other| !other.invites(name))
        {
            self.tell(opponent, offer.as_challenge(name));
        }
        self.lobby.offer(client, offer);
        Ok(())
    }

    fn decline(&mut self, name: &PlayerName, challenger: &PlayerName) {
        let offer = self.lobby.named(challenger).and_then(|member| member.offer.as_ref());
        if offer.is_some_and(|offer| offer.to.as_ref() == Some(name))
            && let Some(client) = self.lobby.holder(challenger)
        {
            self.lobby.offer(client, None);
            self.tell(challenger, format!("{name} says not now."));
        }
    }
}
