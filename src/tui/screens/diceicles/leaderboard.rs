//! The whole DICEICLES leaderboard.

use ratatui::{layout::Rect, text::Span};

use crate::{
    play::{Keyword, narrate},
    rules::Rules,
    store::{Paged, Ranked},
    tui::{
        context::{Context, ScreenEvent},
        field::{Edit, Field},
        geometry::middle,
        key::{BACK, Key, SWITCH},
        keymap::Keymap,
        list::{Movement, PagedList},
        painter::{Painter, take_left, take_top},
        shared::Shared,
        widgets::Dialog,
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

#[derive(Debug)]
pub(crate) enum Msg {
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
    /// The scores are to be fetched, because the screen has been shown or some have been deleted.
    Refresh,
    Scores(Paged<Ranked>),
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

    fn fetch(&self, cx: &mut Context<'_, Msg>) {
        let (offset, limit) = self.scores.wanted();
        let (rules, filter) = (self.rules, self.filter.text().to_owned());
        cx.ask(move |service| service.scores(rules, &filter, offset, limit), Msg::Scores);
    }

    fn refetch(&mut self, cx: &mut Context<'_, Msg>) {
        self.scores.cursor.0 = 0;
        self.fetch(cx);
    }

    fn is_filtered(&self) -> bool {
        !self.filter.text().is_empty()
    }
}

impl Leaderboard {
    pub(crate) fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let other = self.rules.cycled(1);
        let has_scores = self.scores.chosen().is_some();
        match self.mode {
            Mode::Deleting(_) => Keymap::confirm("delete it", Msg::Answer),
            Mode::Clearing => Keymap::confirm("delete them all", Msg::Answer),
            Mode::Filtering => Keymap::new()
                .show(&[Key::Enter, Key::Down], "done", Msg::KeepFilter)
                .show(&[Key::Esc], "show all", Msg::DropFilter)
                .typing(Msg::Type),
            Mode::Browsing => Keymap::new()
                .when(self.is_filtered(), |keys| keys.show(BACK, "show all", Msg::DropFilter))
                .when(!self.is_filtered(), |keys| keys.show(BACK, "back", Msg::Back))
                .show(&[Key::Char('/'), Key::Char('f')], "filter", Msg::Filter)
                .show(SWITCH, other.word(), Msg::Board(other))
                .when(has_scores && shared.role != crate::service::Role::Guest, |keys| {
                    keys.show(&[Key::Char('d'), Key::Delete], "delete", Msg::AskDelete).show(
                        &[Key::Char('x')],
                        "delete all",
                        Msg::AskClear,
                    )
                })
                .when(has_scores, |keys| keys.list(Msg::Move)),
        }
    }

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Refresh),
            ScreenEvent::RowClicked(row) => Some(Msg::Move(Movement::To(row))),
            ScreenEvent::TabClicked(tab) => Some(Msg::Board(*Rules::ALL.get(tab)?)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(movement) => {
                if self.scores.go(movement, cx.shared.area().height) {
                    self.fetch(cx);
                }
            }
            Msg::Board(rules) => {
                (self.rules, self.scores) = (rules, PagedList::default());
                self.fetch(cx);
            }
            Msg::Filter => self.mode = Mode::Filtering,
            Msg::Type(edit) => {
                self.filter.edit(edit);
                self.refetch(cx);
            }
            Msg::KeepFilter => self.mode = Mode::Browsing,
            Msg::DropFilter => {
                (self.filter, self.mode) = (Field::default(), Mode::Browsing);
                self.refetch(cx);
            }
            Msg::AskDelete => {
                self.mode = self.scores.chosen().cloned().map_or(Mode::Browsing, Mode::Deleting)
            }
            Msg::AskClear => self.mode = Mode::Clearing,
            Msg::Answer(agreed) => match std::mem::replace(&mut self.mode, Mode::Browsing) {
                Mode::Deleting(entry) if agreed => {
                    cx.ask(move |service| service.delete_score(entry.id), |()| Msg::Refresh)
                }
                Mode::Clearing if agreed => {
                    let rules = self.rules;
                    cx.ask(move |service| service.clear_board(rules), |()| Msg::Refresh);
                }
                _ => {}
            },
            Msg::Back => cx.back(),
            Msg::Refresh => self.fetch(cx),
            Msg::Scores(page) => {
                if page.offset == 0 && !self.is_filtered() {
                    self.top = page.rows.iter().take(3).cloned().collect();
                }
                self.scores.fill(page);
            }
        }
    }

    pub(crate) fn dialog(&self) -> Option<Dialog<'_>> {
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

    pub(crate) fn view(&self, _: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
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
