//! The part of the model that every screen can see.

use ratatui::layout::{Rect, Size};

use super::{Abilities, foot};
use crate::{
    data::{Class, Settings},
    play::{Reader, narrate},
    service::{Role, RoomView, Today},
};

/// In a terminal smaller than this a notice is shown, and the game waits.
pub(crate) const SMALLEST: Size = Size::new(60, 20);

/// What every screen can see.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) settings: Settings,
    /// What is wrong with the settings file.
    pub(crate) settings_warning: Option<String>,
    pub(crate) abilities: Abilities,
    pub(crate) size: Size,
    /// The service enforces the role. Screens use it only to leave out keys that would be refused.
    pub(crate) role: Role,
    /// The class whose players and games the service has.
    pub(crate) class: Option<Class>,
    /// The server's latest view, with its clocks run down to now.
    pub(crate) room: RoomView,
    /// This is `None` until the first tick, so that the first frame waits for no time zone.
    pub(crate) today: Option<Today>,
    /// Notices are shown until the next key, which spares an idle app a timer.
    pub(crate) notices: Vec<Notice>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) kind: NoticeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoticeKind {
    Remark,
    /// News from a server. A click on it goes to the lobby, where it can be answered.
    FromServer,
    Error,
}

impl Notice {
    pub(crate) fn is_error(&self) -> bool {
        self.kind == NoticeKind::Error
    }
}

impl Shared {
    pub(crate) fn new(
        (settings, settings_warning): (Settings, Option<String>),
        abilities: Abilities,
        size: Size,
    ) -> Self {
        Self {
            settings,
            settings_warning,
            abilities,
            size,
            role: Role::Alone,
            class: None,
            room: RoomView::default(),
            today: None,
            notices: Vec::new(),
        }
    }

    /// A page has buttons, and may have no keyboard. Nothing on it names a key.
    pub(crate) const fn is_page(&self) -> bool {
        self.abilities.finger_rows.is_some()
    }

    /// The least height of anything that is to be tapped or clicked.
    pub(crate) fn target_rows(&self) -> u16 {
        self.abilities.finger_rows.unwrap_or(1)
    }

    /// Whether the host has paused this guest, whose screen then gives way to a sign.
    pub(crate) fn is_paused_by_host(&self) -> bool {
        self.role == Role::Guest && self.room.is_paused && self.room.me.is_some()
    }

    pub(crate) fn class_name(&self) -> &str {
        self.class.as_ref().map_or("no class", |class| class.name.as_str())
    }

    pub(crate) fn reader(&self) -> Reader {
        self.role.reader(&self.room)
    }

    /// News takes the place of any older news. Only errors stack up.
    pub(crate) fn inform(&mut self, text: impl Into<String>) {
        self.clear_news();
        self.notify(Notice { text: text.into(), kind: NoticeKind::Remark });
    }

    pub(super) fn announce(&mut self, text: String) {
        self.clear_news();
        self.notify(Notice { text, kind: NoticeKind::FromServer });
    }

    pub(crate) fn warn(&mut self, error: impl std::fmt::Display) {
        self.notify(Notice { text: narrate::capitalised(error), kind: NoticeKind::Error });
    }

    pub(crate) fn has_news(&self) -> bool {
        self.notices.iter().any(|notice| !notice.is_error())
    }

    pub(super) fn has_news_from_server(&self) -> bool {
        self.notices.iter().any(|notice| notice.kind == NoticeKind::FromServer)
    }

    pub(crate) fn clear_news(&mut self) {
        self.notices.retain(Notice::is_error);
    }

    fn notify(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
            // Other people can cause notices, and only the last few are shown.
            self.notices.drain(..self.notices.len().saturating_sub(3));
        }
    }

    pub(crate) const fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST.width || self.size.height < SMALLEST.height
    }

    /// What a screen lays itself out in: all but the foot, and never less than the smallest.
    pub(crate) fn area(&self) -> Rect {
        Rect::new(
            0,
            0,
            self.size.width.max(SMALLEST.width),
            self.size.height.max(SMALLEST.height) - foot::height(self),
        )
    }
}
