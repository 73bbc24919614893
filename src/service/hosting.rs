//! What only the host of a server may do.

use std::{path::Path, sync::Arc};

use super::{
    Service,
    room::{HostRequest, Request, RoomView},
};
use crate::{
    data::{EndedLesson, Error, GameId},
    play::PlayerName,
};

impl Service {
    /// Has the room do something. It refuses anyone but the host.
    pub(crate) fn order(&self, request: HostRequest) -> Result<(), Error> {
        self.visitor()?.connection.request(Request::Host(request))
    }

    /// The room's view, with the list of players as it is stored now.
    pub(crate) fn register(&self) -> Result<Arc<RoomView>, Error> {
        self.order(HostRequest::CatchUp)?;
        self.look()
    }

    /// The guest keeps their seat and their games. If that has made two players one, the answer is
    /// a sentence that says so.
    pub(crate) fn rename_guest(
        &self,
        old: &PlayerName,
        new: &PlayerName,
    ) -> Result<Option<String>, Error> {
        self.as_owner()?;
        if old != new {
            self.order(HostRequest::CatchUp)?;
            self.order(HostRequest::CheckFree(new.clone()))?;
        }
        let guest = self.store.account(old)?;
        let is_folded = self.store.rename_guest(&guest, new)?;
        self.order(HostRequest::CatchUp)?;
        let old = guest.name();
        let new = self.store.account(new)?.name().clone();
        Ok(is_folded
            .then(|| format!("{old} has been folded into {new}, who now has the games of both.")))
    }

    /// Gives a name back to its owner: the seat that holds it ends, and its password is cleared.
    pub(crate) fn release_name(&self, name: &PlayerName) -> Result<(), Error> {
        self.as_owner()?;
        let account = self.store.account(name)?;
        if !account.is_listed() {
            return Err(Error::Unlisted(name.to_string()));
        }
        self.order(HostRequest::CatchUp)?;
        self.order(HostRequest::Release(account.name().clone()))?;
        // The account is read again, since its holder could change the password until they went.
        self.store.set_password(&self.store.account(name)?, None)?;
        Ok(())
    }

    /// The keys that were used with the password stop working too.
    pub(crate) fn reset_password(&self, name: &PlayerName) -> Result<(), Error> {
        self.as_owner()?;
        let room = &self.visitor()?.connection.room;
        self.store.set_password(&self.store.account(name)?, None)?;
        room.log(format!("the password of {name} was cleared"));
        Ok(())
    }

    /// Ends the lesson, and saves its workbook in `file` or else in the data folder. If `file` is
    /// plainly no good, the lesson goes on.
    pub(crate) fn finish_lesson(&self, file: Option<&Path>) -> Result<EndedLesson, Error> {
        self.as_owner()?;
        let goes_on = |error| Error::Refused(format!("{error}. The lesson goes on"));
        file.map(|file| self.store.check_workbook_file(file)).transpose().map_err(goes_on)?;
        let number = self.look()?.host.lesson;
        self.order(HostRequest::FinishLesson)?;
        Ok(EndedLesson { number, workbook: self.save_workbook(number, file) })
    }

    /// Puts a game on the host's screen, where it stays until it ends.
    pub(crate) fn feature_game(&self, id: GameId) -> Result<(), Error> {
        self.order(HostRequest::Feature(id)).map_err(|error| self.explain_missing_game(error))
    }
}
