//! The one table that says what a screen's keys do.

use super::{Button, ButtonKind, Edit, Key};

/// What the footer, a dialog or the help says about one binding.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    /// The keys, with the one that a click on the hint presses first.
    pub(crate) keys: Vec<Key>,
    /// How many of the keys the footer names. With none, only the help lists the binding.
    pub(crate) named: usize,
    pub(crate) meaning: String,
    /// What a page offers in place of the keys. With none, the thing itself is tapped or swiped.
    pub(crate) buttons: Vec<Button>,
}

impl Hint {
    /// A hint for one key.
    pub(crate) fn of(key: Key, meaning: &str) -> Self {
        Self { keys: vec![key], named: 1, meaning: meaning.to_owned(), buttons: Vec::new() }
    }

    /// Such as "1-6", if its keys are a run of digits.
    pub(crate) fn digits(&self) -> Option<String> {
        let is_digit = |key: &Key| matches!(key, Key::Char('1'..='9'));
        (self.keys.len() > 3 && self.keys.iter().all(is_digit))
            .then(|| format!("1-{}", self.keys.len()))
    }
}

/// A keymap with its messages left out.
#[derive(Debug, Default)]
pub(crate) struct Legend {
    pub(crate) hints: Vec<Hint>,
    pub(crate) takes_text: bool,
    /// Whether the help key does what any other key does, and so is not offered.
    pub(crate) takes_any_key: bool,
    /// What a page's large button says while there is nothing for it to do.
    pub(crate) resting_label: Option<&'static str>,
}

impl Legend {
    /// The hints that the footer and a dialog show.
    pub(crate) fn named_hints(&self) -> Vec<&Hint> {
        self.hints.iter().filter(|hint| hint.named > 0).collect()
    }

    /// The hints for some letters, for a screen that offers them where they apply. A letter that
    /// does nothing just now has none.
    pub(crate) fn links(&self, letters: &[char]) -> Vec<Hint> {
        let link = |&letter: &char| {
            let key = Key::Char(letter);
            let hint = self.hints.iter().find(|hint| hint.keys.first() == Some(&key))?;
            Some(Hint::of(key, &hint.meaning))
        };
        letters.iter().filter_map(link).collect()
    }

    pub(crate) fn buttons(&self) -> impl Iterator<Item = &Button> {
        self.hints.iter().flat_map(|hint| &hint.buttons)
    }

    /// In a field, `?` is text like any other character.
    pub(crate) const fn help_key(&self) -> Key {
        if self.takes_text { Key::F1 } else { Key::Char('?') }
    }
}

/// Keys, and the messages that they send. The footer, the help, a page's buttons and dispatch all
/// read this, so they cannot disagree.
pub(crate) struct Keymap<M> {
    /// Any of an entry's keys sends its message. The first entry with a key wins.
    bindings: Vec<(Vec<Key>, M)>,
    legend: Legend,
    typing: Option<Box<dyn FnOnce(Edit) -> M>>,
    otherwise: Option<M>,
}

/// What a key press comes to.
pub(crate) enum Press<M> {
    Send(M),
    Help,
    /// The key does nothing, and the user is told this.
    Stray(String),
    Ignore,
}

impl<M: 'static> Keymap<M> {
    pub(crate) fn new() -> Self {
        Self { bindings: Vec::new(), legend: Legend::default(), typing: None, otherwise: None }
    }

    /// The keys of a question whose yes destroys something. Enter is not among them.
    pub(crate) fn confirm(yes: &str, answer: fn(bool) -> M) -> Self {
        let keys = Self::new().show(&[Key::Char('y')], yes, answer(true));
        keys.back(&[Key::Char('n'), Key::Esc], "cancel", answer(false))
    }

    /// The keys of a question that is answered in a text field.
    pub(crate) fn form(done: &str, answer: fn(bool) -> M, edit: fn(Edit) -> M) -> Self {
        let keys = Self::new().show(&[Key::Enter], done, answer(true));
        keys.show(&[Key::Esc], "cancel", answer(false)).typing(edit)
    }

    /// Binds keys, and names the first in the footer. On a page it is one of the choices.
    pub(crate) fn show(self, keys: &[Key], meaning: impl Into<String>, msg: M) -> Self {
        self.bind_alike(keys, 1, meaning, msg)
    }

    /// This is [`show`](Self::show) for the obvious next step.
    pub(crate) fn go_on(self, keys: &[Key], meaning: impl Into<String>, msg: M) -> Self {
        self.show(keys, meaning, msg).of_kind(ButtonKind::GoOn)
    }

    /// This is [`show`](Self::show) for the way out.
    pub(crate) fn back(self, keys: &[Key], meaning: impl Into<String>, msg: M) -> Self {
        self.show(keys, meaning, msg).of_kind(ButtonKind::Back)
    }

    /// Binds keys that only the help lists. On a page they are under More.
    pub(crate) fn help(self, keys: &[Key], meaning: impl Into<String>, msg: M) -> Self {
        self.bind_alike(keys, 0, meaning, msg)
    }

    /// Binds keys that all send one message, and names the first `named` in the footer.
    pub(crate) fn bind_alike(
        mut self,
        keys: &[Key],
        named: usize,
        meaning: impl Into<String>,
        msg: M,
    ) -> Self {
        self.bindings.push((keys.to_vec(), msg));
        let meaning = meaning.into();
        let kind = if named > 0 { ButtonKind::Choice } else { ButtonKind::Extra };
        let button = keys.first().map(|&key| Button::new(key, meaning.clone(), kind));
        let buttons = Vec::from_iter(button);
        self.legend.hints.push(Hint { keys: keys.to_vec(), named, meaning, buttons });
        self
    }

    /// Binds related keys under one meaning, and names the first `named` in the footer. They have
    /// no buttons unless they are [labelled](Self::labelled).
    pub(crate) fn bind(
        mut self,
        bindings: impl IntoIterator<Item = (Key, M)>,
        named: usize,
        meaning: impl Into<String>,
    ) -> Self {
        let mut keys = Vec::new();
        for (key, msg) in bindings {
            keys.push(key);
            self.bindings.push((vec![key], msg));
        }
        self.legend.hints.push(Hint { keys, named, meaning: meaning.into(), buttons: Vec::new() });
        self
    }

    /// Gives the last binding a button for each label, which press its keys in order.
    pub(crate) fn labelled(
        mut self,
        kind: ButtonKind,
        labels: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        if let Some(hint) = self.legend.hints.last_mut() {
            let button =
                |(label, &key): (_, &Key)| Button::new(key, ToString::to_string(&label), kind);
            hint.buttons = labels.into_iter().zip(&hint.keys).map(button).collect();
        }
        self
    }

    /// Says what kind of action the last binding is.
    pub(crate) fn of_kind(self, kind: ButtonKind) -> Self {
        self.change_last(|buttons| buttons.iter_mut().for_each(|button| button.kind = kind))
    }

    /// Says that the last binding begins a game.
    pub(crate) fn starts_game(self) -> Self {
        self.change_last(|buttons| buttons.iter_mut().for_each(|button| button.starts_game = true))
    }

    /// Leaves the last binding without a button.
    pub(crate) fn keyboard_only(self) -> Self {
        self.change_last(Vec::clear)
    }

    fn change_last(mut self, change: impl FnOnce(&mut Vec<Button>)) -> Self {
        if let Some(hint) = self.legend.hints.last_mut() {
            change(&mut hint.buttons);
        }
        self
    }

    /// Sets the [resting label](Legend::resting_label).
    pub(crate) const fn resting(mut self, label: &'static str) -> Self {
        self.legend.resting_label = Some(label);
        self
    }

    /// Binds keys that only get an explanation, and so are listed nowhere.
    pub(crate) fn unlisted(mut self, keys: impl IntoIterator<Item = Key>, msg: M) -> Self {
        self.bindings.push((keys.into_iter().collect(), msg));
        self
    }

    /// These keys, and then those of another keymap that takes no text.
    pub(crate) fn chain(mut self, other: Self) -> Self {
        self.bindings.extend(other.bindings);
        self.legend.hints.extend(other.legend.hints);
        self
    }

    /// Adds bindings only while they apply, so that a key and its hint come and go together.
    pub(crate) fn when(self, applies: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if applies { add(self) } else { self }
    }

    /// Makes every printable character text, and sends the editing keys that are not bound.
    pub(crate) fn typing(mut self, to_msg: fn(Edit) -> M) -> Self {
        self.legend.takes_text = true;
        self.typing_digits(to_msg)
    }

    /// This is [`typing`](Self::typing) for a number: characters that are bound keep their meanings.
    pub(crate) fn typing_digits(mut self, to_msg: fn(Edit) -> M) -> Self {
        self.typing = Some(Box::new(to_msg));
        self
    }

    /// Sets the message that any other key sends, except the help key.
    pub(crate) fn otherwise(mut self, msg: M) -> Self {
        self.otherwise = Some(msg);
        self
    }

    /// Sets the message that any other key sends, and the help key is no exception.
    pub(crate) fn any_key(mut self, msg: M) -> Self {
        self.legend.takes_any_key = true;
        self.otherwise(msg)
    }

    /// The same keys, with each message wrapped in another.
    pub(crate) fn map<Outer: 'static>(self, wrap: fn(M) -> Outer) -> Keymap<Outer> {
        let wrap_typing = |to_msg: Box<dyn FnOnce(Edit) -> M>| -> Box<dyn FnOnce(Edit) -> Outer> {
            Box::new(move |edit| wrap(to_msg(edit)))
        };
        Keymap {
            bindings: self.bindings.into_iter().map(|(keys, msg)| (keys, wrap(msg))).collect(),
            legend: self.legend,
            typing: self.typing.map(wrap_typing),
            otherwise: self.otherwise.map(wrap),
        }
    }

    pub(crate) fn press(self, key: Key) -> Press<M> {
        let help_key = self.legend.help_key();
        if (key == Key::F1 || key == help_key) && !self.legend.takes_any_key {
            return Press::Help;
        }
        match self.into_msg(key) {
            Some(msg) => Press::Send(msg),
            None if key.is_wheel() => Press::Ignore,
            None => Press::Stray(stray_advice(key, help_key)),
        }
    }

    fn into_msg(mut self, key: Key) -> Option<M> {
        if let Key::Char(c) = key
            && self.is_text(c)
        {
            return self.typing.map(|to_msg| to_msg(Edit::Insert(c)));
        }
        if let Some(place) = self.place_of(key) {
            return Some(self.bindings.swap_remove(place).1);
        }
        match (key, Edit::of(key), self.typing) {
            (Key::WheelUp | Key::WheelDown, ..) => None,
            (Key::Char(_), ..) => self.otherwise,
            (_, Some(edit), Some(to_msg)) => Some(to_msg(edit)),
            _ => self.otherwise,
        }
    }

    /// Where a key is among the bindings. Caps Lock makes no difference.
    fn place_of(&self, key: Key) -> Option<usize> {
        let key = match key {
            Key::Char(c) => Key::Char(c.to_ascii_lowercase()),
            _ => key,
        };
        self.bindings.iter().position(|(keys, _)| keys.contains(&key))
    }

    /// Whether a character would be typed into a field.
    pub(crate) fn is_text(&self, c: char) -> bool {
        let is_free = c != '?' && self.place_of(Key::Char(c)).is_none();
        self.legend.takes_text || self.typing.is_some() && is_free
    }

    pub(crate) fn legend(self) -> Legend {
        self.legend
    }
}

/// What to say about a key that does nothing.
fn stray_advice(key: Key, help_key: Key) -> String {
    let pressed = match key {
        // Beyond here in Unicode, letters are no longer Latin.
        Key::Char(c @ '\u{370}'..) if c.is_alphabetic() => {
            return format!(
                "'{c}' is not a Latin letter, as the keys are: switch the keyboard's layout."
            );
        }
        Key::Other => "That key".to_owned(),
        _ => format!("'{key}'"),
    };
    format!("{pressed} does nothing here. Press {help_key} for the keys.")
}
