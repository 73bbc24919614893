//! The questions that the host answers before something is done.

use super::{Cx, Msg};
use crate::{
    play::{NameError, PlayerName, narrate},
    service::{HostRequest, RoomView},
    tui::{Field, Key, Keymap, widgets::Dialog},
};

#[derive(Debug)]
pub(crate) enum Task {
    /// Approves or refuses a new name. Only this dialog shows it.
    Decide(PlayerName),
    Rename(PlayerName),
    Release(PlayerName),
    Remove(PlayerName),
    LetBack(PlayerName),
    ResetPassword(Option<PlayerName>),
    EndTournament,
    Stop,
}

impl Task {
    /// What the dialog's field starts with.
    pub(super) const fn offered_name(&self) -> Option<&PlayerName> {
        match self {
            Self::Rename(name) | Self::ResetPassword(Some(name)) => Some(name),
            _ => None,
        }
    }

    pub(super) fn keys(&self) -> Keymap<Msg> {
        let form = |done: &str| {
            Keymap::new()
                .show(&[Key::Enter], done, Msg::Answer(true))
                .show(&[Key::Esc], "cancel", Msg::Cancel)
                .typing(Msg::Type)
        };
        let confirm = |yes: &str| {
            Keymap::confirm(yes, |is_yes| if is_yes { Msg::Answer(true) } else { Msg::Cancel })
        };
        match self {
            Self::Decide(_) => Keymap::new()
                .show(&[Key::Char('y')], "approve", Msg::Answer(true))
                .show(&[Key::Char('n')], "refuse", Msg::Answer(false))
                .show(&[Key::Esc], "later", Msg::Cancel),
            Self::Rename(_) => form("rename"),
            Self::ResetPassword(_) => form("clear it"),
            Self::Release(_) => confirm("give it back"),
            Self::Remove(_) => confirm("remove"),
            Self::LetBack(_) => confirm("let them back"),
            Self::EndTournament => confirm("end it"),
            Self::Stop => confirm("end it"),
        }
    }

    pub(super) fn dialog<'a>(&self, field: &'a Field, room: &RoomView) -> Dialog<'a> {
        match self {
            Self::Decide(name) => {
                Dialog::new("A new name", format!("Someone asks to join as {name}."))
            }
            Self::Rename(_) => {
                let text = "They stay connected, and keep their games.\n\nNew name:";
                Dialog::new("Rename", text).with_field(field)
            }
            Self::Release(name) => Dialog::new(
                "Give a name back?",
                format!(
                    "The device that has {name} loses it, and its password is cleared, so that its \
                     owner can join."
                ),
            ),
            Self::Remove(name) => Dialog::new(
                "Remove someone?",
                format!(
                    "Remove {name}? They stay out until the lesson ends, or you let them back."
                ),
            ),
            Self::LetBack(_) => Dialog::new("Let them back?", "Their name will be shown again."),
            Self::ResetPassword(_) => Dialog::new("Reset a password", "Whose?").with_field(field),
            Self::EndTournament => Dialog::new(
                "End the tournament?",
                "No more games begin. Those in play are finished, and count.",
            ),
            Self::Stop => {
                let told = match room.people.len() {
                    0 => String::new(),
                    here => format!(" {} will be told.", narrate::count(here, "player")),
                };
                let tournament = if room.running().is_some() { " and its tournament" } else { "" };
                let text = format!(
                    "This ends the lesson{tournament}, saves its workbook and stops the \
                     server.{told} Every game is kept for next time."
                );
                Dialog::new("End the lesson?", text)
            }
        }
    }

    /// Fails if the task needs a name, and `typed` is not one.
    pub(super) fn carry_out(
        &self,
        is_yes: bool,
        typed: &str,
        cx: &mut Cx<'_>,
    ) -> Result<(), NameError> {
        match self {
            Self::Decide(name) => cx.order(HostRequest::Decide(name.clone(), is_yes)),
            Self::Rename(old) => {
                let old = old.clone();
                let new: PlayerName = typed.parse()?;
                cx.ask(move |service| service.rename_guest(&old, &new), Msg::Done);
            }
            Self::Release(name) => {
                let name = name.clone();
                let done =
                    Msg::Done(Some(format!("The name {name} is free, and has no password.")));
                cx.ask(move |service| service.release_name(&name), |()| done);
            }
            Self::Remove(name) => cx.order(HostRequest::Remove(name.clone())),
            Self::LetBack(name) => cx.order(HostRequest::LetBack(name.clone())),
            Self::ResetPassword(_) => {
                let name: PlayerName = typed.parse()?;
                let done = Msg::Done(Some(format!(
                    "{name} has no password now, and can set a new one in the lobby."
                )));
                cx.ask(move |service| service.reset_password(&name), |()| done);
            }
            Self::EndTournament => cx.order(HostRequest::EndTournament),
            Self::Stop => cx.ask(|service| service.finish_lesson(None), Msg::Finished),
        }
        Ok(())
    }
}
