//! The whole DICEICLES leaderboard.

use ratatui::{layout::Rect, text::Span};

use crate::{
    play::{GameKind, Keyword, narrate},
    rules::Rules,
    store::{Paged, Ranked},
    tui::{
        field::{Edit, Field},
        key::{BACK, Key, SWITCH},
        keymap::Keymap,
        list::{Movement, PagedList},
        page::{Context, Page},
        painter::{Painter, middle, take_left, take_top},
        screen::Dialog,
        shared::Shared,
        widgets::{chrome, form, ranking},
    },
};

#[derive(Debug)]
pub(crate) struct Leaderboard {
    rules: Rules,
    scores: PagedList<Ranked>,
    /// The first three, which stay on the podium however far the list is scrolled.
    top: Vec<Ranked>,
    filter: Field,
    mode: Mode,
}

#[derive(Debug)]
enum Mode {
    Browsing,
    Filtering,
    Deleting(Ranked),
    Clearing,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(Movement),
    Board(Rules),
    Filter,
    Type(Edit),
    KeepFilter,
    DropFilter,
    AskDelete,
    AskClear,
    Answer(bool),
    Back,
}

pub(crate) enum Reply {
    Scores(Paged<Ranked>),
    Deleted,
}

impl Leaderboard {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            scores: PagedList::default(),
            top: Vec::new(),
            filter: Field::default(),
            mode: Mode::Browsing,
        }
    }

    fn fetch(&self, cx: &mut Context<'_, Self>) {
        let (offset, limit) = self.scores.wanted();
        let (rules, filter) = (self.rules, self.filter.text().to_owned());
        cx.ask(move |service| service.scores(rules, &filter, offset, limit), Reply::Scores);
    }

    fn refetch(&mut self, cx: &mut Context<'_, Self>) {
        self.scores.cursor.0 = 0;
        self.fetch(cx);
    }

    fn is_filtered(&self) -> bool {
        !self.filter.text().is_empty()
    }
}

impl Page for Leaderboard {
    type Action = Action;
    type Reply = Reply;

    fn keys(&self, shared: &Shared) -> Keymap<Action> {
        let other = self.rules.cycled(1);
        let has_scores = self.scores.chosen().is_some();
        match self.mode {
            Mode::Deleting(_) => Keymap::confirm("delete it", Action::Answer),
            Mode::Clearing => Keymap::confirm("delete them all", Action::Answer),
            Mode::Filtering => Keymap::new()
                .show(&[Key::Enter, Key::Down], "done", Action::KeepFilter)
                .show(&[Key::Esc], "show all", Action::DropFilter)
                .typing(Action::Type),
            Mode::Browsing => Keymap::new()
                .when(self.is_filtered(), |keys| keys.show(BACK, "show all", Action::DropFilter))
                .when(!self.is_filtered(), |keys| keys.show(BACK, "back", Action::Back))
                .show(&[Key::Char('/'), Key::Char('f')], "filter", Action::Filter)
                .show(SWITCH, other.word(), Action::Board(other))
                .when(has_scores && shared.role != crate::service::Role::Guest, |keys| {
                    keys.show(&[Key::Char('d'), Key::Delete], "delete", Action::AskDelete).show(
                        &[Key::Char('x')],
                        "delete all",
                        Action::AskClear,
                    )
                })
                .when(has_scores, |keys| keys.list(Action::Move)),
        }
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match action {
            Action::Move(movement) => {
                if self.scores.go(movement, cx.shared.area().height) {
                    self.fetch(cx);
                }
            }
            Action::Board(rules) => {
                (self.rules, self.scores) = (rules, PagedList::default());
                self.fetch(cx);
            }
            Action::Filter => self.mode = Mode::Filtering,
            Action::Type(edit) => {
                self.filter.edit(edit);
                self.refetch(cx);
            }
            Action::KeepFilter => self.mode = Mode::Browsing,
            Action::DropFilter => {
                (self.filter, self.mode) = (Field::default(), Mode::Browsing);
                self.refetch(cx);
            }
            Action::AskDelete => {
                self.mode = self.scores.chosen().cloned().map_or(Mode::Browsing, Mode::Deleting)
            }
            Action::AskClear => self.mode = Mode::Clearing,
            Action::Answer(agreed) => match std::mem::replace(&mut self.mode, Mode::Browsing) {
                Mode::Deleting(entry) if agreed => {
                    cx.ask(move |service| service.delete_score(entry.id), |()| Reply::Deleted)
                }
                Mode::Clearing if agreed => {
                    let rules = self.rules;
                    cx.ask(move |service| service.clear_board(rules), |()| Reply::Deleted);
                }
                _ => {}
            },
            Action::Back => cx.back(),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        self.fetch(cx);
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Scores(slice) => {
                if slice.offset == 0 && !self.is_filtered() {
                    self.top = slice.rows.iter().take(3).cloned().collect();
                }
                self.scores.fill(slice);
            }
            Reply::Deleted => self.fetch(cx),
        }
    }

    fn click(&self, item: usize) -> Option<Action> {
        match chrome::clicked_tab(item) {
            Some(tab) => Rules::ALL.get(tab).copied().map(Action::Board),
            None => Some(Action::Move(Movement::To(item))),
        }
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let (title, what) = match &self.mode {
            Mode::Deleting(Ranked { score, .. }) => {
                ("Delete a score", format!("{}'s {}", score.name, score.points()))
            }
            Mode::Clearing => (
                "Delete the board",
                format!("every score on the {} board, whatever the filter", self.rules.label()),
            ),
            Mode::Browsing | Mode::Filtering => return None,
        };
        Some(Dialog::new(title, format!("Delete {what}? This cannot be undone.")))
    }

    fn game(&self) -> GameKind {
        GameKind::Diceicles
    }

    fn view(&self, _: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let (theme, total) = (painter.theme, self.scores.total());
        let detail = total.map(|total| narrate::count(total, "score")).unwrap_or_default();
        let row = chrome::header(painter, &mut area, "Leaderboard", &detail);
        let open = usize::from(self.rules == Rules::Tactics);
        chrome::tabs(painter, row, &["Classic", "Tactics"], open);

        let mut inside = painter.panel(area, format!("DICEICLES · {}", self.rules.label()));
        let is_filtering = matches!(self.mode, Mode::Filtering);
        if is_filtering || self.is_filtered() {
            let mut row = take_top(&mut inside, 2);
            painter.draw(take_left(&mut row, 14), Span::styled("Name contains", theme.accent()));
            form::field(painter, take_left(&mut row, 42), &self.filter, is_filtering);
        }
        let total = match total {
            Some(0) if self.is_filtered() => {
                return chrome::placeholder(painter, inside, "No name matches.");
            }
            Some(0) => {
                return chrome::placeholder(
                    painter,
                    inside,
                    "No scores yet. Win a game to be the first.",
                );
            }
            Some(total) => total,
            None => return,
        };
        if !is_filtering && !self.is_filtered() && inside.height >= 18 {
            let rows = (inside.height * 2 / 5).min(20);
            ranking::podium(painter, middle(take_top(&mut inside, rows), 76, rows), &self.top);
            take_top(&mut inside, 1);
        }
        let window = self.scores.cursor.window(total, inside.height - 1);
        chrome::scrollbar(painter, area, &window, total);
        let place = |index| {
            let entry = self.scores.get(index)?;
            let style = match entry.rank {
                _ if index == self.scores.cursor.0 && !is_filtering => theme.selected(),
                ..=5 => theme.accent(),
                _ => theme.text(),
            };
            Some(ranking::Place { entry, is_new: false, style, item: Some(index) })
        };
        ranking::draw(
            painter,
            inside,
            self.rules,
            1,
            &window.filter_map(place).collect::<Vec<_>>(),
        );
    }
}
