//! What each key does on a result.

use super::{Msg, Results, Tab, review};
use crate::{
    data::TableId,
    tui::{BACK, ButtonKind, Key, Keymap, SPACE, Shared, game::keys::scroll_keys, picking},
};

impl Results {
    pub(super) fn keymap(&self, shared: &Shared) -> Keymap<Msg> {
        let mut forward = vec![Key::Tab, Key::Right];
        let mut backward = vec![Key::BackTab, Key::Left];
        if self.open_tab() != Tab::Review {
            forward.push(Key::Down);
            backward.push(Key::Up);
        }
        let tabs = self.tabs();
        let (_, next_tab) = tabs[(self.tab + 1) % tabs.len()];

        // Enter leaves only once the guard has run out, and the footer then names it too.
        let mut leave_keys = BACK.to_vec();
        let mut named_leave_keys = 1;
        if self.guard.is_zero() {
            leave_keys.insert(0, Key::Enter);
            named_leave_keys = 2;
        }
        let destination = match self.table().id {
            TableId::Local(_) => "menu",
            TableId::Served(_) if self.table().is_in_tournament => "standings",
            TableId::Served(_) => "lobby",
            TableId::Practice(_) | TableId::Replay => "back",
        };

        // The review's own keys come first, and the footer has no room for a rematch beside them.
        let review = self.open_review();
        let named = if review.is_some() { 0 } else { 1 };
        let keys = review
            .map_or_else(Keymap::new, |review| review.keys(shared).map(Msg::Review))
            .when(self.offers_rematch(), |keys| {
                keys.bind_alike(&[Key::Char('r')], named, "rematch", Msg::Rematch(None))
                    .starts_game()
            })
            .when(self.next_level().is_some(), |keys| {
                keys.bind_alike(
                    &[Key::Char('n')],
                    named,
                    "next level",
                    Msg::Rematch(self.next_level()),
                )
                .starts_game()
            })
            .bind_alike(&forward, named, next_tab.to_lowercase(), Msg::CycleTab(1))
            .help(&backward, "previous page", Msg::CycleTab(-1))
            .bind_alike(
                &leave_keys,
                if review.is_some() { 1 } else { named_leave_keys },
                destination,
                Msg::Back,
            )
            .of_kind(ButtonKind::Back)
            .help(&[SPACE], "stay on the result", Msg::Leftover)
            .keyboard_only()
            .unlisted([Key::Enter], Msg::Leftover);
        self.replay_keys(keys)
    }

    /// The keys that open a replay, which differ from page to page.
    fn replay_keys(&self, keys: Keymap<Msg>) -> Keymap<Msg> {
        let replay_key = &[Key::Char('v')];
        if let Some(review) = self.open_review()
            && let Some(decision) = review.chosen()
        {
            let is_numbered = picking::is_numbered(&review.position.board.position);
            let practise = if is_numbered { "play from here" } else { "try again" };
            return keys
                .when(review.mistakes().len() > 1, |keys| {
                    keys.show(&[Key::Char('w')], "next worst", Msg::Review(review::Msg::NextWorst))
                })
                .when(review.is_own(decision), |keys| {
                    keys.show(&[Key::Char('t')], practise, Msg::Practise(decision.step))
                        .starts_game()
                })
                .show(replay_key, "replay it", Msg::Replay(Some(decision.step)));
        }
        match (self.open_tab(), self.story().and_then(|story| story.swing.as_ref())) {
            (Tab::Story, Some(swing)) => {
                keys.show(replay_key, "replay the swing", Msg::Replay(Some(swing.step)))
            }
            (tab, _) => {
                let has_log = !self.has_victory_page() && self.table().standing.is_none();
                keys.show(replay_key, "replay", Msg::Replay(None))
                    .when(tab == Tab::Final && has_log, |keys| scroll_keys(keys, Msg::Scroll))
            }
        }
    }
}
