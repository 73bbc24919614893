//! What goes into the room, and what comes out of it.

use super::{Asker, ClientId, Offer, RoomView, throttle::Guesser};
use crate::{
    data::{Error, GameId, Move, TableId},
    play::{
        Activity, Level, PlayerName, Variant,
        lab::{Action, Experiment},
        tournament::Plan,
    },
    service::writer::{Job, Report},
    store::{Account, Device, PasswordHash, SeatId},
};

/// Everything that can happen to the room.
#[derive(Debug)]
pub(crate) enum Command {
    Connect(ClientId),
    /// Says what a client connects from, once that is known. `login` is an SSH guest's login name.
    Identify {
        client: ClientId,
        device: Device,
        login: Option<String>,
    },
    Disconnect(ClientId),
    /// A request gets exactly one [`Effect::Reply`].
    Request(Asker, Request),
    /// The guess that a client had its turn for has been checked.
    Guessed {
        client: ClientId,
        was_right: bool,
    },
    /// The answer to an [`Effect::Probe`].
    Probed {
        client: ClientId,
        is_there: bool,
    },
    /// The answer to the oldest [`Effect::Write`]s that have had none.
    Written(Report),
    /// Something that the host should know.
    Warn(String),
    /// Time has passed.
    Tick,
    /// The server is stopping, and says this to everyone.
    Close(String),
}

#[derive(Debug)]
pub(crate) enum Request {
    /// Answered when it is this client's turn to have a code or a password checked.
    TurnToGuess(Guesser),
    /// Asks for the name of an account that has been signed in to.
    Join(Account),
    /// Comes back to a seat of the client's device, which needs no name and no password.
    Return(SeatId),
    /// Leaves the seat, or stops waiting for one. Any game waits.
    Leave,
    /// Says that someone else is at the client's device.
    MakeWay,
    /// Asks for an up-to-date view.
    Look,
    Member(MemberRequest),
    Host(HostRequest),
}

/// What someone who has joined can ask.
#[derive(Debug)]
pub(crate) enum MemberRequest {
    /// Says whether they are in the lobby, and so free to be seated.
    BeInLobby(bool),
    /// Waits in the lobby, but comes back to the result of the last game until they do anything
    /// else. Plain mode cannot tell whether a result that it has printed has been read.
    WaitAtResult,
    /// Says what they are doing away from the lobby, so that they can come back to it.
    Bookmark(Activity),
    /// Makes an offer, or withdraws one. To answer an offer with one's own is to accept it.
    Offer(Option<Offer>),
    /// Asks for the last game again, against the same opponent.
    Rematch,
    Decline(PlayerName),
    SitOut(bool),
    PlayComputer(Variant, Level),
    /// Goes back to a game of their own, or watches another.
    Visit(GameId),
    /// Leaves this table. It does nothing if they have been seated at another meanwhile.
    StandUp(TableId),
    /// `after` is how many steps they have seen, so that a repeated key does nothing.
    Play {
        table: TableId,
        after: usize,
        wanted: Move,
    },
    Lab(Action),
    SetPassword(Option<PasswordHash>),
}

#[derive(Debug)]
pub(crate) enum HostRequest {
    /// A removed guest stays out until they are let back, and nobody is shown their name.
    Remove(PlayerName),
    LetBack(PlayerName),
    /// Ends the seat that holds a name, and leaves the name free for its owner.
    Release(PlayerName),
    /// Fails if a guest could not be given this name, because a seat holds it or it is removed.
    CheckFree(PlayerName),
    /// Answered once the room has read any change to the list of players.
    CatchUp,
    /// Only those who have had a seat in this lesson can join a locked room.
    Lock(bool),
    /// With approval on, a name that is not on the list waits for the host to decide.
    RequireApproval(bool),
    /// Lets a waiting device have a name, or refuses it.
    Decide(PlayerName, bool),
    StartTournament(Plan),
    EndTournament,
    /// Brings everyone to an experiment, in place of any other.
    StartLab(Experiment),
    Lab(Action),
    /// Sends everyone back to the games.
    EndLab,
    /// Stops every guest and every clock, or lets them go on.
    Pause(bool),
    /// Puts a game on the host's screen.
    Feature(GameId),
    /// Ends the lesson, with its seats, its removals and any tournament. The server goes on.
    FinishLesson,
}

/// What the room wants done.
#[derive(Debug)]
pub(crate) enum Effect {
    /// News of other people in the lobby is not urgent, and may be delivered a little later.
    Show {
        client: ClientId,
        view: Box<RoomView>,
        is_urgent: bool,
    },
    Tell(ClientId, String),
    /// Ends a guest's connection, with the reason.
    Dismiss(ClientId, String),
    /// Asks whether anyone is still at the other end of a connection.
    Probe(ClientId),
    /// A reply comes after the views that show what the request did.
    Reply(Asker, Result<(), Error>),
    /// All of these go into one transaction.
    Write(Vec<Job>),
    RefreshLeaderboardCsv,
    Log(String),
}

/// Whether a request that has not been refused has been carried out yet.
pub(super) enum Handled {
    Now,
    /// It has changed the lesson, so the reply waits for that to be saved.
    WhenSaved,
    /// Whatever finishes the request will reply.
    Later,
}
