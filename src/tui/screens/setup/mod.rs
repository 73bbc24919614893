//! Before a game: who plays, and under which rules.

mod seats;
mod view;

use ratatui::layout::Rect;

use crate::{
    data::{Player, Setting, Settings, TableView},
    play::{Draft, GameKind, Keyword, Level, Measure, PlayerName, Setup, Variant, cycle},
    rules::{BoardSize, BySide, Side},
    service::{Proof, Service},
    tui::{
        BACK, Context, Edit, Field, Key, Keymap, Lane, Painter, Route, ScreenEvent, Shared,
        SignedIn, Update, View,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Name(Side),
    Opponent,
    Rules,
    Level,
    /// Shown only when Tactics does not allow the board size in the settings.
    Spots,
    /// This row and the next set how long a game is, in a game that can be made quick.
    Side,
    Rounds,
}

#[derive(Debug)]
pub(crate) struct SetupForm {
    variant: Variant,
    /// The board size to play on if Tactics does not allow the variant's own.
    other_size: BoardSize,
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
        Self {
            variant: settings.variant(kind, None),
            other_size: settings.spots.nearest_for_tactics(),
            level: settings.level,
            seed: None,
            two_people,
            names: BySide([offering(&settings.player), offering(&settings.second_player)]),
            admitted: BySide::default(),
            signing_in: Side::First,
            focus: Row::Name(Side::First),
            listed: None,
            skips_form: false,
        }
    }

    /// The name can come from the settings, except in a game that always has a sign-in.
    pub(crate) fn from_command(draft: Draft, settings: &Settings) -> Self {
        let Draft { variant, level, people, seed } = draft;
        let mut form =
            Self { variant, level, seed, ..Self::new(variant.kind, people.len() > 1, settings) };
        form.other_size = variant.size.nearest_for_tactics();
        let remembered = !form.must_be_listed() && settings.player.is_some();
        form.skips_form = (remembered || !people.is_empty()) && !form.needs_other_size();
        for (side, name) in Side::BOTH.into_iter().zip(people) {
            form.names[side] = Field::offering(name);
        }
        form
    }

    const fn must_be_listed(&self) -> bool {
        self.variant.kind.has_leaderboard()
    }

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
            (Row::Spots, self.needs_other_size()),
            (Row::Side, self.variant.kind.facts().measure == Some(Measure::Side)),
            (Row::Rounds, self.variant.kind.has_one_round()),
        ];
        rows.into_iter().filter_map(|(row, applies)| applies.then_some(row)).collect()
    }

    fn start(&mut self, cx: &mut Context<'_, Msg>) {
        let Some(first) = self.proof_for(Side::First).cloned() else { return };
        let second = self.proof_for(Side::Second).filter(|_| self.two_people).cloned();
        let Self { mut variant, level, seed, .. } = *self;
        if self.needs_other_size() {
            variant.size = self.other_size;
        }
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
        if self.rows().contains(&Row::Side) {
            cx.set(Setting::Side(setup.variant.size));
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
            Row::Spots => self.other_size = self.other_size.plus(step).nearest_for_tactics(),
            Row::Side => self.variant.size = Measure::step_side(self.variant.size, step),
            Row::Rounds => self.variant.rounds = self.variant.rounds.cycled(step),
            Row::Name(_) => {}
        }
    }

    fn on_shown(&mut self, cx: &mut Context<'_, Msg>) {
        if self.skips_form {
            self.proceed(cx);
        } else if self.must_be_listed() {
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
            Msg::Type(edit) => {
                if let Row::Name(side) = self.focus {
                    self.names[side].edit(edit);
                }
            }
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
            Msg::Submit => self.proceed(cx),
            Msg::Back => cx.back(),
            Msg::Shown => self.on_shown(cx),
            Msg::Players(players) => self.receive_players(players),
            Msg::SignedIn(outcome) => self.signed_in(outcome, cx),
            Msg::Added => {
                cx.ask(Service::players, Msg::Players);
                self.proceed(cx);
            }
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
