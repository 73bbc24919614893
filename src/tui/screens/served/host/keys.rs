//! What each key does on the host's screen.

use super::{Host, LabMsg, Msg, Tab, games, register::Row, task::Task};
use crate::{
    service::{Attendance, HostRequest},
    tui::{Key, Keymap, SPACE, Shared, lab},
};

impl Host {
    pub(super) fn keymap(&self, _: &Shared) -> Keymap<Msg> {
        if let Some(task) = &self.task {
            return task.keys();
        }
        if let Some(form) = &self.plan {
            let keys = form.keys().map(Msg::Plan);
            return keys.show(&[Key::Enter], "start", Msg::Start).show(
                &[Key::Esc],
                "cancel",
                Msg::Cancel,
            );
        }
        if self.lab.is_asking() {
            return lab::keys::keys(&self.lab).map(Msg::Lab);
        }
        if self.shows_sign {
            return self.sign_keys();
        }
        // The footer has room for only some of the keys, so each tab names its own.
        let named_on = |tabs: &[Tab]| usize::from(tabs.contains(&self.tab));
        let mut keys = self.handover_keys();
        if matches!(self.tab, Tab::Joining | Tab::Register) {
            keys = self.new_name_keys(keys);
        }
        if self.shows_lab() {
            keys = keys.chain(lab::keys::keys(&self.lab).map(Msg::Lab));
        }
        let named = named_on(&[Tab::Joining, Tab::Games, Tab::Standings]);
        keys = self.pause_key(keys, named.max(self.room.is_paused.into()));
        keys = self.activity_keys(keys, if self.shows_lab() { 0 } else { named });
        keys = match self.tab {
            Tab::Joining | Tab::Register => self.person_keys(keys, named_on(&[Tab::Register])),
            Tab::Games | Tab::Standings => keys,
        };
        keys = self.room_keys(keys, named_on(&[Tab::Joining, Tab::Register]));
        if self.tab == Tab::Standings && self.has_podium() {
            let meaning = if self.shows_podium() { "everyone" } else { "podium" };
            keys = keys.show(&[Key::Char('s')], meaning, Msg::TogglePodium);
        }
        if self.tab == Tab::Games && !self.shows_lab() && games::in_play(&self.room).len() > 1 {
            keys = keys.list_meaning("watch another", Msg::Move);
        }
        let next = self.tab.after(1);
        let previous = self.tab.after(Tab::ALL.len() - 1);
        // In the lab, the arrows pick bars.
        let forward: &[Key] = if self.shows_lab() { &[Key::Tab] } else { &[Key::Tab, Key::Right] };
        let backward: &[Key] =
            if self.shows_lab() { &[Key::BackTab] } else { &[Key::BackTab, Key::Left] };
        keys.show(forward, next.label(&self.room).to_lowercase(), Msg::Show(next))
            .help(backward, "previous page", Msg::Show(previous))
            .bind_alike(&[Key::Char('p')], named_on(&[Tab::Joining]), "play", Msg::Play)
            .show(&[Key::Char('q')], "end lesson", Msg::Begin(Task::Stop))
            .when(matches!(self.tab, Tab::Joining | Tab::Register), |keys| keys.list(Msg::Move))
    }

    /// These come first on every page, because someone is waiting.
    fn handover_keys(&self) -> Keymap<Msg> {
        if !self.request_gap.is_zero() {
            // The second half of a double press is no mistake to point out.
            return Keymap::new().unlisted(['h', 'd', 'u'].map(Key::Char), Msg::Done(None));
        }
        let Some(name) = self.handover() else { return Keymap::new() };
        Keymap::new().show(&[Key::Char('h')], "hand it over", Msg::HandOver(name.clone())).show(
            &[Key::Char('d')],
            "decline",
            Msg::Decline(name.clone()),
        )
    }

    /// The sign hides the people, so no key acts on one of them.
    fn sign_keys(&self) -> Keymap<Msg> {
        let keys = self.pause_key(self.handover_keys(), 1);
        let page = format!("show {}", self.tab.label(&self.room).to_lowercase());
        self.activity_keys(keys, 1)
            .show(&[Key::Tab, Key::Right, Key::Left], page, Msg::Show(self.tab))
            .show(&[Key::Char('q')], "end lesson", Msg::Begin(Task::Stop))
    }

    fn pause_key(&self, keys: Keymap<Msg>, named: usize) -> Keymap<Msg> {
        let is_paused = self.room.is_paused;
        let meaning = if is_paused { "resume" } else { "pause" };
        keys.bind_alike(&[SPACE], named, meaning, Msg::Order(HostRequest::Pause(!is_paused)))
    }

    /// The keys that begin a tournament or the lab, or that end a tournament in progress.
    fn activity_keys(&self, keys: Keymap<Msg>, named: usize) -> Keymap<Msg> {
        if self.room.running().is_some() {
            let end = Msg::Begin(Task::EndTournament);
            return keys.bind_alike(&[Key::Char('e')], named, "end early", end);
        }
        let to_lab = if self.lab.is_running() {
            Msg::Show(Tab::Games)
        } else {
            Msg::Lab(LabMsg::OpenChooser)
        };
        let lab_named = if self.tab == Tab::Games { 0 } else { named };
        keys.bind_alike(&[Key::Char('t')], named, "tournament", Msg::OpenPlan).bind_alike(
            &[Key::Char('b')],
            lab_named,
            "lab",
            to_lab,
        )
    }

    fn new_name_keys(&self, keys: Keymap<Msg>) -> Keymap<Msg> {
        let Some(name) = self.new_name() else { return keys };
        keys.show(&[Key::Enter], "see new name", Msg::Begin(Task::Decide(name.clone())))
            .when(self.request_gap.is_zero(), |keys| {
                keys.show(&[Key::Char('u')], "refuse unseen", Msg::Decline(name.clone()))
            })
    }

    /// The keys that act on the chosen person. `named` is for those that are seldom needed.
    fn person_keys(&self, mut keys: Keymap<Msg>, named: usize) -> Keymap<Msg> {
        let chosen = self.chosen();
        let mut listed = None;
        match chosen {
            Some(Row { name, attendance: Attendance::Removed, .. }) => {
                keys = keys.show(
                    &[Key::Char('x')],
                    "let back",
                    Msg::Begin(Task::LetBack(name.clone())),
                );
            }
            Some(Row {
                name,
                attendance: Attendance::Here(_) | Attendance::Away | Attendance::Hosts,
                ..
            }) => {
                listed = Some(name.clone());
                let rename = Msg::Begin(Task::Rename(name.clone()));
                let release = Msg::Begin(Task::Release(name.clone()));
                keys = keys
                    .show(&[Key::Char('x')], "remove", Msg::Begin(Task::Remove(name.clone())))
                    .bind_alike(&[Key::Char('n')], named, "rename", rename)
                    .bind_alike(&[Key::Char('g')], named, "give back", release);
            }
            Some(Row {
                attendance: Attendance::AwaitingApproval | Attendance::AwaitingHandover,
                ..
            })
            | None => {}
        }
        keys.help(&[Key::Char('r')], "reset a password", Msg::Begin(Task::ResetPassword(listed)))
    }

    fn room_keys(&self, keys: Keymap<Msg>, named: usize) -> Keymap<Msg> {
        let host = &self.room.host;
        let lock = if host.is_locked { "unlock" } else { "lock" };
        let approval = if host.needs_approval { "approval off" } else { "approval on" };
        let toggle_approval = Msg::Order(HostRequest::RequireApproval(!host.needs_approval));
        keys.bind_alike(
            &[Key::Char('l')],
            named,
            lock,
            Msg::Order(HostRequest::Lock(!host.is_locked)),
        )
        .bind_alike(
            &[Key::Char('o')],
            usize::from(self.tab == Tab::Register),
            approval,
            toggle_approval,
        )
        .when(self.invitation.addresses.len() > 1, |keys| {
            keys.help(&[Key::Char('a')], "show another address", Msg::NextAddress)
        })
    }
}
