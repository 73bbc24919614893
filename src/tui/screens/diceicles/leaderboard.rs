//! The whole DICEICLES leaderboard.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Span,
};

use crate::{
    data::{Paged, Ranked},
    play::{Activity, GameKind, Keyword, narrate},
    rules::Rules,
    service::Role,
    tui::{
        BACK, Context, Edit, Field, Key, Keymap, Movement, PagedList, Painter, ScreenEvent, Shared,
        Target, Update, View, header_and_body,
        key::SWITCH,
        middle,
        widgets::{ColourBlock, Dialog, Placeholder, Thumb, TitleBar, form, ranking, tabs},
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

    fn fetch_from_top(&mut self, cx: &mut Context<'_, Msg>) {
        self.scores.cursor.0 = 0;
        self.fetch(cx);
    }

    fn is_filtered(&self) -> bool {
        !self.filter.text().is_empty()
    }

    const fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Filtering)
    }

    fn shows_filter(&self) -> bool {
        self.is_typing() || self.is_filtered()
    }

    fn draw_header(&self, painter: &mut Painter<'_>, row: Rect) {
        let count =
            self.scores.total().map(|total| narrate::count(total, "score")).unwrap_or_default();
        let title_bar = TitleBar::new("Leaderboard", &count, painter.theme);
        painter.draw(row, title_bar);
        let beside_title = title_bar.rest(row);
        let open_tab = if self.rules == Rules::Tactics { 1 } else { 0 };
        tabs::draw(painter, beside_title, &["Classic", "Tactics"], open_tab);
    }

    /// Draws the podium and the list in `area`, and the scrollbar on the edge of `panel`.
    fn draw_scores(&self, painter: &mut Painter<'_>, panel: Rect, area: Rect, total: usize) {
        let theme = painter.theme;
        let has_podium = !self.shows_filter() && area.height >= 18;
        let podium_rows = if has_podium { (area.height * 2 / 5).min(20) } else { 0 };
        let gap = if has_podium { 1 } else { 0 };
        let [podium_area, list_area] =
            area.layout(&Layout::vertical([Length(podium_rows), Fill(1)]).spacing(gap));
        if has_podium {
            painter.draw(middle(podium_area, 76, podium_rows), ranking::podium(&self.top, theme));
        }

        let window = self.scores.cursor.window(total, list_area.height.saturating_sub(1));
        painter.draw(panel, Thumb { window: &window, total, theme });
        let place = |index| {
            let entry = self.scores.get(index)?;
            let style = if index == self.scores.cursor.0 && !self.is_typing() {
                theme.selected()
            } else if entry.rank <= 5 {
                theme.accent()
            } else {
                theme.text()
            };
            Some(ranking::Place { entry, is_new: false, style, item: Some(index) })
        };
        let places: Vec<_> = window.filter_map(place).collect();
        ranking::draw(painter, list_area, self.rules, 1, &places);
    }
}

impl Update for Leaderboard {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let other = self.rules.cycled(1);
        let has_scores = self.scores.chosen().is_some();
        let may_delete = has_scores && shared.role != Role::Guest;
        match self.mode {
            Mode::Deleting(_) => Keymap::confirm("delete it", Msg::Answer),
            Mode::Clearing => Keymap::confirm("delete them all", Msg::Answer),
            Mode::Filtering => Keymap::new()
                .go_on(&[Key::Enter, Key::Down], "done", Msg::KeepFilter)
                .back(&[Key::Esc], "show all", Msg::DropFilter)
                .typing(Msg::Type),
            Mode::Browsing => Keymap::new()
                .when(self.is_filtered(), |keys| keys.back(BACK, "show all", Msg::DropFilter))
                .when(!self.is_filtered(), |keys| keys.back(BACK, "back", Msg::Back))
                .show(&[Key::Char('/'), Key::Char('f')], "filter", Msg::Filter)
                .show(SWITCH, other.word(), Msg::Board(other))
                .when(may_delete, |keys| {
                    keys.show(&[Key::Char('d'), Key::Delete], "delete", Msg::AskDelete).show(
                        &[Key::Char('x')],
                        "delete all",
                        Msg::AskClear,
                    )
                })
                .when(has_scores, |keys| keys.list(Msg::Move)),
        }
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown | ScreenEvent::NamesChanged => Some(Msg::Refresh),
            ScreenEvent::RowClicked(row) => Some(Msg::Move(Movement::To(row))),
            ScreenEvent::TabClicked(tab) => Some(Msg::Board(*Rules::ALL.get(tab)?)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(movement) => {
                if self.scores.go(movement, cx.shared.area().height) {
                    self.fetch(cx);
                }
            }
            Msg::Board(rules) => {
                self.rules = rules;
                self.scores = PagedList::default();
                self.fetch(cx);
            }
            Msg::Filter => self.mode = Mode::Filtering,
            Msg::Type(edit) => {
                self.filter.edit(edit);
                self.fetch_from_top(cx);
            }
            Msg::KeepFilter => self.mode = Mode::Browsing,
            Msg::DropFilter => {
                self.filter = Field::default();
                self.mode = Mode::Browsing;
                self.fetch_from_top(cx);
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
}

impl View for Leaderboard {
    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = header_and_body(area);
        let block = painter.theme.panel(format!("DICEICLES · {}", self.rules.label()));
        let filter_rows = if self.shows_filter() { painter.target_rows() + 1 } else { 0 };
        let [filter_area, scores_area] =
            block.inner(body).layout(&Layout::vertical([Length(filter_rows), Fill(1)]));

        self.draw_header(painter, header);
        painter.draw(body, block);
        if self.shows_filter() {
            let [label, field] = filter_area.layout(&Layout::horizontal([Length(14), Length(42)]));
            let label = ColourBlock::text_row(Rect { height: painter.target_rows(), ..label });
            painter.draw(label, Span::styled("Name contains", painter.theme.accent()));
            form::field(painter, field, &self.filter, self.is_typing());
            if !self.is_typing() {
                painter.clickable(filter_area, Target::Key(Key::Char('/')));
            }
        }
        match self.scores.total() {
            Some(0) if self.is_filtered() => {
                painter.draw(scores_area, Placeholder("No name matches.", painter.theme.dim()))
            }
            Some(0) => {
                let text = "No scores yet. Win a game to be the first.";
                painter.draw(scores_area, Placeholder(text, painter.theme.dim()));
            }
            Some(total) => self.draw_scores(painter, body, scores_area, total),
            None => {}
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

    fn colours(&self) -> GameKind {
        GameKind::Diceicles
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Leaderboard)
    }
}
