//! Before a game: who plays, and under which rules.

mod seats;
mod view;

use ratatui::layout::Rect;

use crate::{
    data::{Player, Setting, Settings, TableView},
    play::{Draft, GameKind, Keyword, Level, Measure, PlayerName, Setup, Variant, cycle},
    rules::{self, BySide, Side},
    service::{Proof, Service},
    tui::{
        BACK, Context, Edit, Field, Key, Keymap, Lane, Painter, Refusal, Route, ScreenEvent,
        Shared, SignedIn, Update, View,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Name(Side),
    Opponent,
    Rules,
    Level,
    Board,
    Rounds,
}

#[derive(Debug)]
pub(crate) struct SetupForm {
    variant: Variant,
    /// The board's size as it is typed. The variant follows it whenever it is a size.
    size: Field,
    /// Only a size that was set here is remembered, and not one from the command line.
    has_set_size: bool,
    level: Level,
    seed: Option<u64>,
    two_people: bool,
    names: BySide<Field>,
    /// Each seat's name as it was typed, and its proof. Editing the name voids the proof.
    admitted: BySide<Option<(String, Proof)>>,
    /// The seat that was last sent to sign in.
    signing_in: Side,
    focus: Row,
    /// The list of players, if it could be read.
    listed: Option<Vec<Player>>,
    /// The names came from the command line: the form is skipped, and they are not remembered.
    skips_form: bool,
    /// Whether the names have been handed in, so that signing in goes on without a key.
    is_submitted: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Type(Edit),
    Complete,
    Move(isize),
    Clicked(usize),
    Change(i8),
    Submit,
    Back,
    Shown,
    Players(Vec<Player>),
    SignedIn(SignedIn),
    Added,
    Begun(Box<TableView>),
}

impl SetupForm {
    pub(crate) fn new(kind: GameKind, two_people: bool, settings: &Settings) -> Self {
        let offering =
            |name: &Option<PlayerName>| name.as_ref().map(Field::offering).unwrap_or_default();
        let variant = settings.variant(kind, None);
        Self {
            variant,
            size: Field::offering(variant.size),
            has_set_size: false,
            level: settings.level,
            seed: None,
            two_people,
            names: BySide([offering(&settings.player), offering(&settings.second_player)]),
            admitted: BySide::default(),
            signing_in: Side::First,
            focus: Row::Name(Side::First),
            listed: None,
            skips_form: false,
            is_submitted: false,
        }
    }

    /// The name can come from the settings, except in a game that always has a sign-in.
    pub(crate) fn from_command(draft: Draft, settings: &Settings) -> Self {
        let Draft { variant, level, people, seed } = draft;
        let mut form =
            Self { variant, level, seed, ..Self::new(variant.kind, people.len() > 1, settings) };
        form.size = Field::offering(variant.size);
        let remembered = !form.must_be_listed() && settings.player.is_some();
        form.skips_form = (remembered || !people.is_empty()) && !form.needs_other_size();
        form.is_submitted = form.skips_form;
        for (side, name) in Side::BOTH.into_iter().zip(people) {
            form.names[side] = Field::offering(name);
        }
        form
    }

    /// The form as it was before a refusal, with the refusal's name in its seat.
    pub(crate) fn resumed(refusal: Refusal, is_submitted: bool, settings: &Settings) -> Self {
        let Refusal { name, first, draft, two_people, .. } = refusal;
        let seat = if first.is_some() { Side::Second } else { Side::First };
        let mut form = Self {
            two_people,
            focus: Row::Name(seat),
            skips_form: false,
            is_submitted,
            ..Self::from_command(draft, settings)
        };
        form.names[seat] = Field::offering(name);
        let first_name = form.names[Side::First].text().to_owned();
        form.admitted[Side::First] = first.map(|proof| (first_name, proof));
        form
    }

    const fn must_be_listed(&self) -> bool {
        self.variant.kind.has_leaderboard()
    }

    const fn measure(&self) -> Option<Measure> {
        self.variant.kind.facts().measure
    }

    /// What is wrong with the typed size, if it is not one.
    fn size_error(&self) -> Option<rules::Error> {
        self.measure()?.parse(self.size.text()).err()
    }

    /// Whether the chosen rules do not allow the board, so that the nearest one is played on.
    fn needs_other_size(&self) -> bool {
        self.variant.start().is_err()
    }

    fn seats(&self) -> &'static [Side] {
        if self.two_people { &Side::BOTH } else { &[Side::First] }
    }

    fn rows(&self) -> Vec<Row> {
        let rows = [
            (Row::Name(Side::First), true),
            // A game with its own menu has asked this already.
            (Row::Opponent, Route::own_menu(self.variant.kind, false).is_none()),
            (Row::Name(Side::Second), self.two_people),
            (Row::Rules, self.variant.kind.facts().rule_sets.len() > 1),
            (Row::Level, self.variant.has_decisions() && !self.two_people),
            (Row::Board, self.measure().is_some()),
            (Row::Rounds, self.variant.kind.has_one_round()),
        ];
        rows.into_iter().filter_map(|(row, applies)| applies.then_some(row)).collect()
    }

    fn start(&mut self, cx: &mut Context<'_, Msg>) {
        let Some(first) = self.proof_for(Side::First).cloned() else { return };
        let second = self.proof_for(Side::Second).filter(|_| self.two_people).cloned();
        let Self { level, seed, .. } = *self;
        let variant = self.variant.playable();
        cx.ask(
            move |service| service.begin(variant, level, first, second, seed).map(Box::new),
            Msg::Begun,
        );
    }

    fn remember(&self, setup: &Setup, cx: &mut Context<'_, Msg>) {
        if self.skips_form {
            return;
        }
        for (setting, name) in
            [Setting::Player, Setting::SecondPlayer].into_iter().zip(setup.people())
        {
            cx.set(setting(name.clone()));
        }
        if self.rows().contains(&Row::Rules) {
            cx.set(Setting::Rules(setup.variant.rules));
        }
        match self.measure().filter(|_| self.has_set_size) {
            Some(Measure::Spots) => cx.set(Setting::Spots(self.variant.size)),
            Some(Measure::Side) => cx.set(Setting::Side(self.variant.size)),
            None => {}
        }
        if self.rows().contains(&Row::Rounds) {
            cx.set(Setting::Rounds(setup.variant.rounds));
        }
        if let Some(level) = setup.computer_level() {
            cx.set(Setting::Level(level));
        }
    }

    fn change(&mut self, step: i8) {
        match self.focus {
            Row::Opponent => self.two_people = !self.two_people,
            Row::Rules => self.variant.rules = self.variant.rules.cycled(step),
            Row::Level => self.level = self.level.cycled(step),
            Row::Board => self.step_size(step),
            Row::Rounds => self.variant.rounds = self.variant.rounds.cycled(step),
            Row::Name(_) => {}
        }
    }

    /// The arrows keep to the sizes that the chosen rules allow.
    fn step_size(&mut self, step: i8) {
        let Some(measure) = self.measure() else { return };
        self.variant.size = measure.step(self.variant.size, step);
        self.variant = self.variant.playable();
        self.has_set_size = true;
        self.size = Field::offering(self.variant.size);
    }

    fn type_size(&mut self, edit: Edit) {
        self.size.edit(edit);
        if let Some(Ok(size)) = self.measure().map(|measure| measure.parse(self.size.text())) {
            self.variant.size = size;
            self.has_set_size = true;
        }
    }

    fn submit(&mut self, cx: &mut Context<'_, Msg>) {
        if let Some(error) = self.size_error() {
            self.focus = Row::Board;
            self.size = Field::offering(self.size.text());
            return cx.warn(error);
        }
        self.is_submitted = true;
        self.proceed(cx);
    }

    fn fetch_players(&self, cx: &mut Context<'_, Msg>) {
        if self.must_be_listed() {
            cx.ask(Service::players, Msg::Players);
        } else {
            // Here the list only completes names, so a failure to read it is not reported.
            cx.run(Lane::Latest, |service| Msg::Players(service.players().unwrap_or_default()));
        }
    }
}

impl Update for SetupForm {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let on_first_of_two = self.two_people && self.focus == Row::Name(Side::First);
        let submit = match (self.adds_new_names(), on_first_of_two) {
            (true, _) => "add and sign in",
            (_, true) => "next",
            _ => "start",
        };
        let in_field = matches!(self.focus, Row::Name(_));
        let mut moves = vec![(Key::Up, -1), (Key::Down, 1), (Key::BackTab, -1), (Key::Tab, 1)];
        let changes = [
            (Key::Left, -1),
            (Key::Right, 1),
            (Key::Char('h'), -1),
            (Key::Char('l'), 1),
            (Key::Char(' '), 1),
        ];
        if !in_field {
            moves.extend([(Key::Char('k'), -1), (Key::Char('j'), 1)]);
        }
        let back: &[Key] = if in_field { &[Key::Esc] } else { BACK };
        Keymap::new()
            .show(&[Key::Enter], submit, Msg::Submit)
            .when(self.completion().is_some(), |keys| {
                keys.show(&[Key::Right], "complete", Msg::Complete)
            })
            .bind(moves.into_iter().map(|(key, step)| (key, Msg::Move(step))), 2, "move")
            .when(in_field, |keys| keys.typing(Msg::Type))
            .when(self.focus == Row::Board, |keys| keys.typing_digits(Msg::Type))
            .when(!in_field, |keys| {
                keys.bind(changes.map(|(k, step)| (k, Msg::Change(step))), 2, "change")
            })
            .show(back, "back", Msg::Back)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            ScreenEvent::SignedIn(outcome) => Some(Msg::SignedIn(outcome)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Type(edit) => match self.focus {
                Row::Name(side) => self.names[side].edit(edit),
                _ => self.type_size(edit),
            },
            Msg::Complete => {
                if let (Row::Name(side), Some(name)) = (self.focus, self.completion()) {
                    self.names[side] = Field::offering(name);
                }
            }
            Msg::Move(step) => self.focus = cycle(&self.rows(), self.focus, step),
            Msg::Clicked(place) => match self.rows().get(place) {
                Some(&row) if row == self.focus => self.change(1),
                Some(&row) => self.focus = row,
                None => {}
            },
            Msg::Change(step) => self.change(step),
            Msg::Submit => self.submit(cx),
            Msg::Back => cx.back(),
            Msg::Shown | Msg::Added => {
                self.fetch_players(cx);
                if self.is_submitted {
                    self.proceed(cx);
                }
            }
            Msg::Players(players) => self.receive_players(players),
            Msg::SignedIn(outcome) => self.signed_in(outcome, cx),
            Msg::Begun(game) => {
                self.remember(game.session.setup(), cx);
                let setup = game.session.setup().clone();
                let game = Route::Game(game);
                let rules = Route::Briefing(setup, Some(Box::new(game)));
                if self.variant.kind == GameKind::Diceicles && !self.skips_form {
                    cx.replace(Route::Loading(Some(Box::new(rules))));
                } else {
                    cx.replace(rules);
                }
            }
        }
    }
}

impl View for SetupForm {
    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        view::view(self, area, painter);
    }

    fn colours(&self) -> GameKind {
        self.variant.kind
    }
}
