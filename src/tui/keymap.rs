//! The one table that says what a screen's keys do.

use super::{field::Edit, key::Key};

/// What the footer, a dialog or the help says about one binding.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    /// The keys, with the one that a click on the hint presses first.
    pub(crate) keys: Vec<Key>,
    /// How many of the keys the footer names. With none, only the help lists the binding.
    pub(crate) named: usize,
    pub(crate) meaning: String,
}

impl Hint {
    /// Such as "1-6", if its keys are a run of digits.
    pub(crate) fn digits(&self) -> Option<String> {
        let is_digit = |key: &Key| matches!(key, Key::Char('1'..='9'));
        (self.keys.len() > 3 && self.keys.iter().all(is_digit))
            .then(|| format!("1-{}", self.keys.len()))
    }
}

/// A keymap with its actions left out.
#[derive(Debug, Default)]
pub(crate) struct Legend {
    pub(crate) hints: Vec<Hint>,
    pub(crate) takes_text: bool,
    /// Whether the help key does what any other key does, and so is not offered.
    pub(crate) takes_any_key: bool,
}

impl Legend {
    /// In a field, `?` is text like any other character.
    pub(crate) const fn help_key(&self) -> Key {
        if self.takes_text { Key::F1 } else { Key::Char('?') }
    }
}

pub(crate) struct Keymap<A> {
    actions: Vec<(Key, A)>,
    legend: Legend,
    typing: Option<fn(Edit) -> A>,
    otherwise: Option<A>,
}

impl<A: Copy> Keymap<A> {
    pub(crate) fn new() -> Self {
        Self { actions: Vec::new(), legend: Legend::default(), typing: None, otherwise: None }
    }

    /// Binds keys, and names the first in the footer.
    pub(crate) fn show(self, keys: &[Key], meaning: impl Into<String>, action: A) -> Self {
        self.bind(keys.iter().map(|&key| (key, action)), 1, meaning)
    }

    /// Binds keys that only the help lists.
    pub(crate) fn help(self, keys: &[Key], meaning: impl Into<String>, action: A) -> Self {
        self.bind(keys.iter().map(|&key| (key, action)), 0, meaning)
    }

    /// Binds related keys under one meaning, and names the first `named` in the footer.
    pub(crate) fn bind(
        mut self,
        actions: impl IntoIterator<Item = (Key, A)>,
        named: usize,
        meaning: impl Into<String>,
    ) -> Self {
        let first = self.actions.len();
        self.actions.extend(actions);
        let keys = self.actions[first..].iter().map(|&(key, _)| key).collect();
        self.legend.hints.push(Hint { keys, named, meaning: meaning.into() });
        self
    }

    /// Binds keys that only get an explanation, and so are listed nowhere.
    pub(crate) fn unlisted(mut self, actions: impl IntoIterator<Item = (Key, A)>) -> Self {
        self.actions.extend(actions);
        self
    }

    /// Adds bindings only while they apply, so that a key and its hint come and go together.
    pub(crate) fn when(self, applies: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if applies { add(self) } else { self }
    }

    /// Makes every printable character text, and sends editing keys that are not bound.
    pub(crate) fn typing(mut self, action: fn(Edit) -> A) -> Self {
        (self.typing, self.legend.takes_text) = (Some(action), true);
        self
    }

    /// As [`typing`](Self::typing) for a number: characters that are bound keep their meanings.
    pub(crate) fn typing_digits(mut self, action: fn(Edit) -> A) -> Self {
        self.typing = Some(action);
        self
    }

    /// What any other key does.
    pub(crate) const fn otherwise(mut self, action: A) -> Self {
        self.otherwise = Some(action);
        self
    }

    /// As [`otherwise`](Self::otherwise), and `?` is no exception.
    pub(crate) fn any_key(mut self, action: A) -> Self {
        self.legend.takes_any_key = true;
        self.otherwise(action)
    }

    /// The keys of a question whose yes destroys something. Enter is not among them.
    pub(crate) fn confirm(yes: &str, answer: fn(bool) -> A) -> Self {
        let keys = Self::new().show(&[Key::Char('y')], yes, answer(true));
        keys.show(&[Key::Char('n'), Key::Esc], "cancel", answer(false))
    }

    pub(crate) fn action(&self, key: Key) -> Option<A> {
        let typed = || Some(self.typing?(Edit::of(key)?));
        match key {
            Key::Char(c) if self.is_text(c) => typed(),
            // Caps Lock makes no difference.
            Key::Char(c) => self.bound(Key::Char(c.to_ascii_lowercase())).or(self.otherwise),
            _ if key.is_wheel() => self.bound(key),
            _ => self.bound(key).or_else(typed).or(self.otherwise),
        }
    }

    fn bound(&self, key: Key) -> Option<A> {
        self.actions.iter().find(|(bound, _)| *bound == key).map(|&(_, action)| action)
    }

    pub(crate) fn is_text(&self, c: char) -> bool {
        let is_free = c != '?' && self.bound(Key::Char(c.to_ascii_lowercase())).is_none();
        self.legend.takes_text || self.typing.is_some() && is_free
    }

    pub(crate) fn asks_for_help(&self, key: Key) -> bool {
        (key == Key::F1 || key == self.legend.help_key()) && !self.legend.takes_any_key
    }

    /// What to say about a key that does nothing.
    pub(crate) fn stray_hint(&self, key: Key) -> String {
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
        format!("{pressed} does nothing here. Press {} for the keys.", self.legend.help_key())
    }

    pub(crate) fn legend(self) -> Legend {
        self.legend
    }
}
