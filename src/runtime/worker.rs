//! The thread that owns the files, so that a slow disk never holds up a key.

use std::{
    collections::{BTreeMap, HashMap},
    io,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use super::Wake;
use crate::{
    play::{Record, Session},
    store::{Admission, Error, Paths, SettingsFile, Store},
    tui::message::{Msg, Reply, Request, Saved, Visit},
};

/// How long a request waits for another program's lock.
const PATIENCE: Duration = Duration::from_secs(3);
/// How long leaving the app waits for the last save.
const LAST_SAVE: Duration = Duration::from_millis(1500);

/// Answers requests. Tests call it directly, without the thread.
pub(crate) struct Worker {
    store: Store,
    settings: SettingsFile,
    /// The ids given to the games that were new.
    ids: HashMap<Visit, crate::store::Place>,
    /// Saves that failed, and may yet succeed.
    unsaved: BTreeMap<Visit, (Option<crate::store::Place>, Box<Record>)>,
}

impl Worker {
    pub(crate) fn new(paths: Option<Paths>) -> Self {
        let (settings, store) =
            (SettingsFile::new(paths.as_ref()), Store::new(paths).with_patience(PATIENCE));
        Self { store, settings, ids: HashMap::new(), unsaved: BTreeMap::new() }
    }

    /// Calls `send` with the reply, and then with any warning.
    pub(crate) fn serve(&mut self, visit: Visit, request: Request, mut send: impl FnMut(Msg)) {
        if !matches!(request, Request::Save { .. }) {
            self.retry();
        }
        let reply = self.answer(visit, request).unwrap_or_else(|e| Reply::Failed(e.to_string()));
        let may_change_board =
            matches!(reply, Reply::Done | Reply::Saved(Ok(Saved { standing: Some(_), .. })));
        send(Msg::Reply(visit, reply));
        // After the reply, since rewriting a large file takes a while.
        if may_change_board {
            self.store.refresh_csv().into_iter().map(Msg::Warning).for_each(send);
        }
    }

    fn answer(&mut self, visit: Visit, request: Request) -> Result<Reply, Error> {
        let done = |()| Reply::Done;
        let store = &mut self.store;
        match request {
            Request::SaveSetting(setting) => Ok(match self.settings.save(&setting) {
                Ok(()) => Reply::Done,
                Err(error) => {
                    Reply::Failed(format!("that holds for now, but is not saved: {error}"))
                }
            }),
            Request::Save { id, record } => {
                Ok(Reply::Saved(self.save(visit, id, record).map_err(|error| error.to_string())))
            }
            Request::Load(id) => Ok(Reply::Loaded(Box::new(store.load_game(id)?))),

            Request::LatestUnfinished => Ok(store.latest_unfinished().map_or_else(
                |error| Reply::Failed(format!("{error}. You can play without saving")),
                Reply::LatestUnfinished,
            )),
            Request::Games { offset, limit } => store.games(offset, limit).map(Reply::Games),
            Request::DeleteGame(id) => store.delete_unfinished(id).map(done),
            Request::Players => store.players().map(Reply::Players),
            Request::SignIn(name, password) => {
                match store.sign_in(&name, password.as_ref()) {
                    // With no usable database there is no list, and nothing will be saved.
                    Err(error) if !error.is_locked() => {
                        Ok(Reply::SignedIn(Admission::Admitted(name)))
                    }
                    admission => admission.map(Reply::SignedIn),
                }
            }
            Request::AddPlayer(name) => store.add_player(&name, None).map(done),
            Request::RenamePlayer { old, new } => store.rename_player(&old, &new).map(done),
            Request::RemovePlayer(name) => store.remove_player(&name).map(done),
            Request::SetPassword(name, new) => store.set_password(&name, new.as_ref()).map(done),
            Request::Scores { rules, filter, offset, limit } => {
                store.scores(rules, &filter, offset, limit).map(Reply::Scores)
            }
            Request::DeleteScore(id) => store.delete_score(id).map(done),
            Request::ClearBoard(rules) => store.clear_board(rules).map(done),
            Request::Statistics => {
                let database = &store;
                Ok(Reply::Statistics(database.careers()?, database.draws()?))
            }
        }
    }

    fn save(
        &mut self,
        visit: Visit,
        id: Option<crate::store::Place>,
        record: Box<Record>,
    ) -> Result<Saved, Error> {
        let id = id.or(self.ids.get(&visit).copied());
        let session = Session::restore(&record).map_err(|_| Error::BadGame(0))?;
        self.unsaved.remove(&visit);
        let id = self.store.save_game(id, &session).inspect_err(|error| {
            if !matches!(error, Error::Superseded | Error::Damaged(_) | Error::Newer(_)) {
                self.unsaved.insert(visit, (id, record));
            }
        })?;
        self.ids.insert(visit, id);
        let ranks = session.kind().facts().has_leaderboard && session.game().winner().is_some();
        let standing = ranks.then(|| self.store.standing(session.game().rules(), id.id));
        let (steps, hinted) = (session.history().len(), session.is_hinted());
        Ok(Saved { steps, hinted, standing: standing.and_then(Result::ok) })
    }

    /// Tries the failed saves again, without waiting. Returns why any is still not saved.
    fn retry(&mut self) -> Option<Error> {
        let mut failure = None;
        for (visit, (id, record)) in std::mem::take(&mut self.unsaved) {
            failure = self.save(visit, id, record).err().or(failure);
        }

        failure
    }
}

pub(super) struct WorkerThread {
    requests: Sender<(Visit, Request)>,
    finished: Receiver<Vec<String>>,
}

impl WorkerThread {
    pub(super) fn start(paths: Option<Paths>, wakes: Sender<Wake>) -> io::Result<Self> {
        let ((requests, inbox), (finish, finished)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().name("store".to_owned()).spawn(move || {
            let mut worker = Worker::new(paths);
            let mut next: Option<(Visit, Request)> = None;
            while let Some((visit, request)) = next.take().or_else(|| inbox.recv().ok()) {
                next = inbox.try_recv().ok();
                // A save holds the whole game, so a later one makes this one needless.
                let is_outdated = matches!(
                    (&request, &next),
                    (Request::Save { .. }, Some((later, Request::Save { .. }))) if *later == visit
                );
                if !is_outdated {
                    worker.serve(visit, request, |msg| drop(wakes.send(Wake::Msg(msg))));
                }
            }
            let unsaved = worker.retry().map(|error| format!("a game was not saved: {error}"));
            let warnings = unsaved.into_iter().chain(worker.store.refresh_csv()).collect();
            drop(worker);
            let _app_may_have_ended = finish.send(warnings);
        })?;
        Ok(Self { requests, finished })
    }

    pub(super) fn send(&self, visit: Visit, request: Request) {
        let _only_a_panic_ends_it = self.requests.send((visit, request));
    }

    /// Waits for the last requests, and returns the warnings that no screen got to show.
    pub(super) fn finish(self, wakes: &Receiver<Wake>) -> Vec<String> {
        drop(self.requests);
        let late =
            |_| vec!["the disk is slow or locked, so the last change may not be saved".to_owned()];
        let mut warnings = self.finished.recv_timeout(LAST_SAVE).unwrap_or_else(late);
        warnings.extend(wakes.try_iter().filter_map(|wake| match wake {
            Wake::Msg(Msg::Warning(text) | Msg::Reply(_, Reply::Failed(text))) => Some(text),
            _ => None,
        }));
        warnings
    }
}
