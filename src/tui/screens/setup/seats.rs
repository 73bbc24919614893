//! The setup form's names: completing them from the list of players, and signing each one in.

use super::{Msg, Row, SetupForm};
use crate::{
    data::Player,
    play::{Draft, PlayerName},
    rules::Side,
    service::{Entry, Proof},
    tui::{Context, Field, Navigation, Refusal, SignedIn},
};

impl SetupForm {
    /// Whether the list of players is needed and empty. The form then says that it will add its first
    /// name, and does so unasked.
    pub(super) fn adds_new_names(&self) -> bool {
        let is_list_empty = self.listed.as_ref().is_some_and(Vec::is_empty);
        self.must_be_listed() && is_list_empty && !self.skips_form
    }

    fn listed_names(&self) -> impl Iterator<Item = &PlayerName> {
        self.listed.iter().flatten().map(|player| &player.name)
    }

    /// The first listed name that starts with what has been typed, unless that is one itself.
    pub(super) fn completion(&self) -> Option<&PlayerName> {
        let Row::Name(side) = self.focus else { return None };
        let field = &self.names[side];
        let [_, after_cursor] = field.halves();
        let typed = PlayerName::fold(field.text());
        if field.is_selected() || !after_cursor.is_empty() || typed.is_empty() {
            return None;
        }
        let first = self
            .listed_names()
            .filter(|name| name.key().starts_with(&typed))
            .min_by_key(|name| name.key());
        first.filter(|name| name.key() != typed)
    }

    pub(super) fn proof_for(&self, side: Side) -> Option<&Proof> {
        let (typed, proof) = self.admitted[side].as_ref()?;
        (typed == self.names[side].text()).then_some(proof)
    }

    /// Signs in the next seat that needs it, or starts the game.
    pub(super) fn proceed(&mut self, cx: &mut Context<'_, Msg>) {
        let Some(&side) = self.seats().iter().find(|&&side| self.proof_for(side).is_none()) else {
            return self.start(cx);
        };
        let text = self.names[side].text();
        let has_focus = self.focus == Row::Name(side);
        // Enter on the first name moves on to the second, even if that is filled in already.
        let is_next =
            side == Side::Second && self.focus == Row::Name(Side::First) && !self.skips_form;
        if is_next || (text.is_empty() && !has_focus) {
            self.focus = Row::Name(side);
            return;
        }
        match text.parse::<PlayerName>() {
            Ok(name)
                if side == Side::Second
                    && self.proof_for(Side::First).map(Proof::name) == Some(&name) =>
            {
                self.ask_again(side);
                cx.warn(format_args!(
                    "one player cannot take both seats, and {name} is player 1 too"
                ));
            }
            Ok(name) => {
                self.signing_in = side;
                cx.sign_in(vec![name], Entry::Play(self.variant.kind));
            }
            Err(error) => {
                self.ask_again(side);
                cx.warn(error);
            }
        }
    }

    /// Puts the focus on a name and selects it, so that typing replaces it.
    fn ask_again(&mut self, side: Side) {
        self.focus = Row::Name(side);
        self.names[side] = Field::offering(self.names[side].text());
    }

    pub(super) fn signed_in(&mut self, outcome: SignedIn, cx: &mut Context<'_, Msg>) {
        let side = self.signing_in;
        match outcome {
            SignedIn::All(mut proofs) => {
                let typed = self.names[side].text().to_owned();
                self.admitted[side] = proofs.pop().map(|proof| (typed, proof));
                self.proceed(cx);
            }
            SignedIn::Unlisted(name) if self.adds_new_names() => {
                cx.ask(move |service| service.add_player(&name), |_| Msg::Added)
            }
            SignedIn::Unlisted(name) => {
                cx.go(Navigation::BackRefused(Box::new(self.refusal(name))));
            }
            SignedIn::No => {
                self.skips_form = false;
                self.ask_again(side);
            }
        }
    }

    fn refusal(&self, name: PlayerName) -> Refusal {
        let Self { variant, level, seed, two_people, .. } = *self;
        let typed = |&side: &Side| self.names[side].text().parse().ok();
        let people = self.seats().iter().map_while(typed).collect();
        Refusal {
            nearest: name.nearest(self.listed_names()).cloned(),
            name,
            first: self.proof_for(Side::First).cloned(),
            draft: Draft { variant, level, people, seed },
            two_people,
        }
    }

    pub(super) fn receive_players(&mut self, players: Vec<Player>) {
        // A remembered name from The Name Race may not be on the list, and is then not offered.
        if self.must_be_listed() && !self.is_submitted && !players.is_empty() {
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
}
