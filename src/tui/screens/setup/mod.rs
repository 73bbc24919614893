//! Before a game: who plays, and under which rules.

mod view;

use ratatui::layout::Rect;

use crate::{
    play::{Draft, GameKind, Keyword, Level, PlayerName, Setup, Variant, cycle},
    rules::{BoardSize, BySide, Side},
    service::{ActiveGame, Entry, Proof, Service},
    store::{Player, Setting, Settings},
    tui::{
        context::{Context, Lane, ScreenEvent, SignedIn},
        field::{Edit, Field},
        key::{BACK, Key},
        keymap::Keymap,
        painter::Painter,
        route::Route,
        shared::Shared,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Name(Side),
    Opponent,
    Rules,
    Level,
    /// Only when the board from the settings is no size for Tactics.
    Spots,
}

#[derive(Debug)]
pub(crate) struct SetupForm {
    variant: Variant,
    /// The board to use instead, if that one is no size for Tactics.
    offer: BoardSize,
    level: Level,
    seed: Option<u64>,
    two_people: bool,
    names: BySide<Field>,
    /// Who has signed in to each seat, and as what. It counts only while the field still says that.
    admitted: BySide<Option<(String, Proof)>>,
    /// The seat that was last sent to sign in.
    signing_in: Side,
    focus: Row,
    /// The list of players, if it could be read.
    listed: Option<Vec<Player>>,
    /// The names came from the command line: the form is skipped, and they are not remembered.
    is_given: bool,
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
    Begun(Box<ActiveGame>),
}

impl SetupForm {
    pub(crate) fn new(kind: GameKind, two_people: bool, settings: &Settings) -> Self {
        let offering =
            |name: &Option<PlayerName>| name.as_ref().map(Field::offering).unwrap_or_default();
        Self {
            variant: settings.variant(kind, None),
            offer: settings.spots.nearest_for_tactics(),
            level: settings.level,
            seed: None,
            two_people,
            names: BySide([offering(&settings.player), offering(&settings.second_player)]),
            admitted: BySide::default(),
            signing_in: Side::First,
            focus: Row::Name(Side::First),
            listed: None,
            is_given: false,
        }
    }

    /// The name can come from the settings, except in a game that always has a sign-in.
    pub(crate) fn from_command(draft: Draft, settings: &Settings) -> Self {
        let Draft { variant, level, people, seed } = draft;
        let mut form =
            Self { variant, level, seed, ..Self::new(variant.kind, people.len() > 1, settings) };
        form.offer = variant.size.nearest_for_tactics();
        let remembered = !form.must_be_listed() && settings.player.is_some();
        form.is_given = (remembered || !people.is_empty()) && !form.needs_offer();
        for (side, name) in Side::BOTH.into_iter().zip(people) {
            form.names[side] = Field::offering(name);
        }
        form
    }

    const fn must_be_listed(&self) -> bool {
        self.variant.kind.facts().has_leaderboard
    }

    fn needs_offer(&self) -> bool {
        self.variant.start().is_err()
    }

    fn seats(&self) -> &'static [Side] {
        &Side::BOTH[..=usize::from(self.two_people)]
    }

    fn rows(&self) -> Vec<Row> {
        let rows = [
            (Row::Name(Side::First), true),
            // A game with its own menu has asked this already.
            (Row::Opponent, Route::own_menu(self.variant.kind, false).is_none()),
            (Row::Name(Side::Second), self.two_people),
            (Row::Rules, self.variant.kind.facts().rule_sets.len() > 1),
            (Row::Level, self.variant.has_decisions() && !self.two_people),
            (Row::Spots, self.needs_offer()),
        ];
        rows.into_iter().filter_map(|(row, applies)| applies.then_some(row)).collect()
    }

    /// Whether DICEICLES has too few players for this mode, so that a new name is added.
    fn enrols(&self) -> bool {
        self.must_be_listed()
            && self.listed.as_ref().is_some_and(|listed| listed.len() < self.seats().len())
    }

    fn listed_names(&self) -> impl Iterator<Item = &PlayerName> {
        self.listed.iter().flatten().map(|player| &player.name)
    }

    /// The first listed name that starts with what has been typed, unless that is one itself.
    fn completion(&self) -> Option<&PlayerName> {
        let Row::Name(side) = self.focus else { return None };
        let field = Some(&self.names[side])
            .filter(|field| !field.is_selected() && field.halves()[1].is_empty())?;
        let typed = Some(PlayerName::fold(field.text())).filter(|typed| !typed.is_empty())?;
        let first = self
            .listed_names()
            .filter(|name| name.key().starts_with(&typed))
            .min_by_key(|name| name.key());
        first.filter(|name| name.key() != typed)
    }

    fn seated(&self, side: Side) -> Option<&Proof> {
        let (typed, proof) = self.admitted[side].as_ref()?;
        (typed == self.names[side].text()).then_some(proof)
    }

    /// Signs in the next seat that needs it, or starts the game.
    fn proceed(&mut self, cx: &mut Context<'_, Msg>) {
        let Some(&side) = self.seats().iter().find(|&&side| self.seated(side).is_none()) else {
            return self.start(cx);
        };
        let (text, was_here) = (self.names[side].text(), self.focus == Row::Name(side));
        // Enter on the first name moves on to the second, even if that is filled in already.
        let is_next =
            side == Side::Second && self.focus == Row::Name(Side::First) && !self.is_given;
        if is_next || text.is_empty() && !was_here {
            self.focus = Row::Name(side);
            return;
        }
        match text.parse::<PlayerName>() {
            Ok(name)
                if side == Side::Second
                    && self.seated(Side::First).map(Proof::name) == Some(&name) =>
            {
                self.focus = Row::Name(side);
                self.names[side] = Field::offering(text);
                cx.warn(format_args!(
                    "one player cannot take both seats, and {name} is player 1 too"
                ));
            }
            Ok(name) => {
                self.signing_in = side;
                cx.sign_in(vec![name], Entry::Play(self.variant.kind));
            }
            Err(error) => {
                self.focus = Row::Name(side);
                self.names[side] = Field::offering(text);
                cx.warn(error);
            }
        }
    }

    fn start(&mut self, cx: &mut Context<'_, Msg>) {
        let Some(first) = self.seated(Side::First).cloned() else { return };
        let second = self.seated(Side::Second).filter(|_| self.two_people).cloned();
        let (variant, level, seed) = (self.variant, self.level, self.seed);
        let variant =
            Variant { size: if self.needs_offer() { self.offer } else { variant.size }, ..variant };
        cx.ask(
            move |service| service.begin(variant, level, first, second, seed).map(Box::new),
            Msg::Begun,
        );
    }

    fn signed_in(&mut self, outcome: SignedIn, cx: &mut Context<'_, Msg>) {
        let (side, typed) = (self.signing_in, self.names[self.signing_in].text().to_owned());
        match outcome {
            SignedIn::All(mut proofs) => {
                self.admitted[side] = proofs.pop().map(|proof| (typed, proof));
                self.proceed(cx);
            }
            SignedIn::Unlisted(name) if self.enrols() => {
                cx.ask(move |service| service.add_player(&name), |_| Msg::Added)
            }
            SignedIn::Unlisted(name) => {
                if let Some(nearest) = name.nearest(self.listed_names()).cloned() {
                    cx.warn(format_args!(
                        "the name {name} is not on the list of players. The nearest is {nearest}"
                    ));
                    (self.focus, self.names[side]) = (Row::Name(side), Field::offering(nearest));
                    return;
                }
                cx.warn(format_args!(
                    "the name {name} is not on the list of players. To add it, choose Players (p) \
                     in the main menu, or run `namerace players add NAME`"
                ));
                cx.back();
            }
            SignedIn::No => {
                (self.focus, self.is_given) = (Row::Name(side), false);
                self.names[side] = Field::offering(typed);
            }
        }
    }

    fn remember(&self, setup: &Setup, cx: &mut Context<'_, Msg>) {
        if self.is_given {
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
        setup.computer_level().into_iter().for_each(|level| cx.set(Setting::Level(level)));
    }
}

impl SetupForm {
    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let on_first_of_two = self.two_people && self.focus == Row::Name(Side::First);
        let submit = match (self.enrols(), on_first_of_two) {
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
        moves.extend([(Key::Char('k'), -1), (Key::Char('j'), 1)].into_iter().filter(|_| !in_field));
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

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            ScreenEvent::SignedIn(outcome) => Some(Msg::SignedIn(outcome)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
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
            Msg::Shown => self.enter(cx),
            Msg::Players(players) => self.take_list(players),
            Msg::SignedIn(outcome) => self.signed_in(outcome, cx),
            Msg::Added => {
                cx.ask(Service::players, Msg::Players);
                self.proceed(cx);
            }
            Msg::Begun(game) => {
                self.remember(game.session().setup(), cx);
                cx.replace(Route::Briefing(game));
            }
        }
    }

    fn change(&mut self, step: i8) {
        match self.focus {
            Row::Opponent => self.two_people = !self.two_people,
            Row::Rules => self.variant.rules = self.variant.rules.cycled(step),
            Row::Level => self.level = self.level.cycled(step),
            Row::Spots => self.offer = self.offer.plus(step).nearest_for_tactics(),
            Row::Name(_) => {}
        }
    }

    fn take_list(&mut self, players: Vec<Player>) {
        // A remembered name from The Name Race may not be on the list, and is then not offered.
        if self.must_be_listed() && self.listed.is_none() && !players.is_empty() {
            for field in &mut self.names.0 {
                let name = field.text().parse::<PlayerName>().ok();
                let is_listed = players.iter().any(|player| Some(&player.name) == name.as_ref());
                if field.is_selected() && !is_listed {
                    *field = Field::default();
                }
            }
        }
        self.listed = Some(players);
    }

    fn enter(&mut self, cx: &mut Context<'_, Msg>) {
        if self.is_given {
            self.proceed(cx);
        } else if self.must_be_listed() {
            cx.ask(Service::players, Msg::Players);
        } else {
            // Here the list only completes names, so a failure to read it is no news.
            cx.run(Lane::Latest, |service| Msg::Players(service.players().unwrap_or_default()));
        }
    }

    pub(crate) fn colours(&self) -> GameKind {
        self.variant.kind
    }

    pub(crate) fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        view::view(self, area, painter);
    }
}
