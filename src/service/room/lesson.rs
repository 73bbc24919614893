//! A lesson's beginning and its end.

use super::{
    Room,
    seats::{Place, Presence, Seat},
};
use crate::store::{Lesson, Opening, Part, SeatRecord};

impl Room {
    /// Goes on with the lesson that the last server left.
    pub(super) fn take_up_lesson(&mut self, opening: Opening, made_up_code: Option<String>) {
        let Opening { snapshot, lesson, seats, tournament, lab } = opening;
        let has_approve_flag = self.rules.needs_approval;
        // What the host has decided stands, unless they have just added `--approve`.
        let is_flag_new = has_approve_flag && !lesson.has_approve_flag;
        self.lesson = Lesson {
            code: made_up_code.map(|fresh| lesson.code.clone().unwrap_or(fresh)),
            needs_approval: lesson.needs_approval || is_flag_new,
            has_approve_flag,
            ..lesson
        };
        if let Some(tournament) = tournament {
            self.take_up_arena(tournament);
        }
        if let Some(lab) = lab {
            self.take_up_lab(lab);
        }
        self.reload(snapshot);
        for record in seats {
            self.seats.add(self.seat_from(record));
        }
        self.reload_seats();
        self.forget_lapsed_seats();
    }

    fn seat_from(&self, record: SeatRecord) -> Seat {
        let table = |seed: Option<u64>| {
            let mut tables = self.tables.iter();
            tables.find(|(_, table)| Some(table.seed()) == seed).map(|(&id, _)| id)
        };
        let activity = record.activity.map(Place::Activity);
        Seat {
            login: record.login,
            state: record.state,
            part: record.part,
            place: table(record.game).map(Place::Table).or(activity).unwrap_or(Place::Lobby),
            last_game: table(record.last_game),
            presence: Presence::away(record.left_at.unwrap_or(self.now.wall), self.now),
            ..Seat::new(record.id, record.device, record.account, self.now)
        }
    }

    /// The join code, if the server has made one up. A restart within a lesson keeps it.
    pub(crate) fn made_up_code(&self) -> Option<&str> {
        self.lesson.code.as_deref()
    }

    /// Whether anything has happened that the next lesson would start without.
    pub(super) fn has_lesson_begun(&self) -> bool {
        self.arena.is_some()
            || self.lab.is_some()
            || self.lesson.is_locked
            || self.lesson.is_paused
            || self.lesson.needs_approval != self.lesson.has_approve_flag
            || !self.lesson.removed.is_empty()
            || !self.seats.iter().all(Seat::is_hosts)
    }

    /// A device that is waiting for the host on an open connection is not silent.
    pub(super) fn forget_lapsed_seats(&mut self) {
        let asked_for: Vec<_> =
            self.clients.values().filter_map(|client| client.asked_for).collect();
        self.seats.retain(|seat| {
            let has_lapsed =
                matches!(seat.presence, Presence::Away { lapses, .. } if lapses <= self.now.instant);
            !has_lapsed || seat.is_hosts() || asked_for.contains(&seat.id)
        });
        self.lobby_changed();
    }

    /// Sends everyone away, and begins the next lesson. Games are kept, and a tournament's
    /// unfinished ones become ordinary games.
    pub(super) fn finish_lesson(&mut self) {
        if self.running_arena().is_some() {
            self.close_arena();
        }
        self.close_lab();
        self.arena = None;
        self.featured = None;
        self.refusals.clear();
        for table in self.tables.values_mut() {
            table.served.tournament = None;
            table.deadline = None;
        }
        let has_seat = self.clients.iter().filter(|(_, client)| client.asked_for.is_some());
        for client in has_seat.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.dismiss(client, "The lesson is over. Your games are kept.");
        }
        self.seats.retain(Seat::is_hosts);
        for seat in self.seats.iter_mut() {
            seat.part = Part::In;
            seat.place = Place::Lobby;
            seat.last_game = None;
        }
        self.lesson = Lesson {
            number: self.lesson.number + 1,
            code: self.lesson.code.take(),
            is_locked: false,
            is_paused: false,
            needs_approval: self.lesson.has_approve_flag,
            has_approve_flag: self.lesson.has_approve_flag,
            removed: Vec::new(),
        };
        self.log("the lesson is over".to_owned());
        self.lobby_changed();
    }
}
