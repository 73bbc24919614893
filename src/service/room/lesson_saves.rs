//! Keeping the database's copy of the lesson up to date.
//!
//! The room's own copy is the one in force, so that the host keeps control when the disk fails.
//! But whoever asked for a change hears of it only once it has been saved, or has failed to be, so
//! that no kill can take back what someone has been told.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use super::{
    Asker, Effect, Room,
    saves::Purpose,
    seats::{Presence, Seat},
};
use crate::{
    data::{Error, TableId},
    service::writer::Job,
    store::{Lesson, LessonChanges, SeatId, SeatRecord},
};

/// How often a lesson is saved even if nothing has changed. That is how the next server can tell
/// how long this one has been down.
const HEARTBEAT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(super) struct LessonSaves {
    /// The lesson and its seats as they were last sent to the writer.
    lesson: Lesson,
    seats: BTreeMap<SeatId, SeatRecord>,
    /// Whether the database may lack some of that, so that the next save has to be whole.
    is_behind: bool,
    next_heartbeat: Instant,
    /// The replies of the command being handled that wait for its changes to be saved.
    replies: Vec<(Asker, Result<(), Error>)>,
}

/// What is said once a save is over.
#[derive(Debug)]
pub(super) struct Announcements {
    replies: Vec<(Asker, Result<(), Error>)>,
    events: Vec<String>,
}

impl LessonSaves {
    /// The first save is due at once, and is whole.
    pub(super) fn new(now: Instant) -> Self {
        Self {
            lesson: Lesson::default(),
            seats: BTreeMap::new(),
            is_behind: true,
            next_heartbeat: now,
            replies: Vec::new(),
        }
    }

    /// Has the lesson saved by `time`, whether or not it has changed.
    pub(super) const fn save_by(&mut self, time: Instant) {
        self.next_heartbeat = time;
    }
}

impl Room {
    pub(super) fn reply_when_saved(&mut self, asker: Asker, outcome: Result<(), Error>) {
        self.lesson_saves.replies.push((asker, outcome));
    }

    pub(super) fn next_heartbeat(&self) -> Option<Instant> {
        let is_needed = self.lesson_saves.is_behind || self.has_lesson_begun();
        is_needed.then_some(self.lesson_saves.next_heartbeat)
    }

    /// Saves whatever the command being handled has changed in the lesson.
    pub(super) fn save_lesson(&mut self) {
        let is_due = self.next_heartbeat().is_some_and(|due| due <= self.now.instant);
        if is_due {
            self.forget_lapsed_seats();
        }
        let changes = self.published.lobby_may_have_changed.then(|| self.take_changes(is_due));
        let replies = std::mem::take(&mut self.lesson_saves.replies);
        let Some(changes) = changes.flatten() else { return self.replies.extend(replies) };

        self.lesson_saves.next_heartbeat = self.now.instant + HEARTBEAT;
        let mut announcements = Announcements { replies, events: Vec::new() };
        if !announcements.replies.is_empty() {
            announcements.events = self.take_events();
        }
        for (asker, _) in &announcements.replies {
            if let Some(client) = self.clients.get_mut(&asker.client) {
                client.unsaved_requests += 1;
            }
        }
        if self.disk_trouble.is_some() {
            return self.note_lesson_saved(announcements, false);
        }
        self.write(Job::SaveLesson(Box::new(changes)), Purpose::SaveLesson(announcements));
    }

    /// What differs from the last save. With no difference there is `None`, unless a save `is_due`.
    fn take_changes(&mut self, is_due: bool) -> Option<LessonChanges> {
        let mut lesson = self.lesson.clone();
        // A lesson that has yet to begin has no code of its own, so the next server makes another.
        lesson.code.take_if(|_| !self.has_lesson_begun());
        let seats: BTreeMap<SeatId, SeatRecord> =
            self.seats.iter().map(|seat| (seat.id, self.record_of(seat))).collect();
        let last = &mut self.lesson_saves;
        if !is_due && lesson == last.lesson && seats == last.seats {
            return None;
        }
        let is_whole = std::mem::take(&mut last.is_behind);
        let changed =
            seats.values().filter(|&seat| is_whole || last.seats.get(&seat.id) != Some(seat));
        let gone = last.seats.keys().copied().filter(|id| !seats.contains_key(id));
        let changes = LessonChanges {
            lesson: lesson.clone(),
            seats: changed.cloned().collect(),
            gone: (!is_whole).then(|| gone.collect()),
        };
        last.lesson = lesson;
        last.seats = seats;
        Some(changes)
    }

    fn record_of(&self, seat: &Seat) -> SeatRecord {
        let seed = |table: Option<TableId>| Some(self.tables.get(&table?)?.seed());
        SeatRecord {
            id: seat.id,
            device: seat.device.clone(),
            login: seat.login.clone(),
            account: seat.account.clone(),
            state: seat.state,
            part: seat.part,
            game: seed(seat.place.table()),
            activity: seat.place.activity().cloned(),
            last_game: seed(seat.last_game),
            left_at: match seat.presence {
                Presence::Connected(_) => None,
                Presence::Away { since, .. } => Some(since),
            },
        }
    }

    /// Takes back the lines that the command being handled has logged.
    fn take_events(&mut self) -> Vec<String> {
        let mut events = Vec::new();
        for effect in std::mem::take(&mut self.effects) {
            match effect {
                Effect::Log(event) => events.push(event),
                other => self.effects.push(other),
            }
        }
        events
    }

    pub(super) fn note_lesson_saved(&mut self, announcements: Announcements, is_saved: bool) {
        self.lesson_saves.is_behind |= !is_saved;
        for event in announcements.events {
            self.log(event);
        }
        for (asker, outcome) in announcements.replies {
            let mut is_host = false;
            if let Some(client) = self.clients.get_mut(&asker.client) {
                client.unsaved_requests -= 1;
                is_host = client.is_host();
            }
            if is_host && !is_saved {
                self.warn_host("that change holds for now, but has not been saved");
            }
            self.published.owed.push(asker.client);
            self.reply(asker, outcome);
        }
    }
}
