//! The settings and their values.

use toml_edit::Value;

use crate::{
    play::{GameKind, Keyword, Level, Measure, PlayerName, Variant, keywords, narrate::first_word},
    rules::{BoardSize, Rules, chain::Rounds},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

keywords!(Speed { Slow => "slow", Normal => "normal", Fast => "fast", Instant => "instant" });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ThemeName {
    /// Each game's own colours.
    #[default]
    Game,
    Light,
    HighContrast,
    ColourBlind,
    Terminal,
}

keywords!(ThemeName {
    Game => "game",
    Light => "light",
    HighContrast => "high-contrast",
    ColourBlind => "colour-blind",
    Terminal => "terminal",
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// Unicode in a UTF-8 locale, ASCII elsewhere.
    #[default]
    Auto,
    Unicode,
    Ascii,
}

keywords!(Symbols { Auto => "auto", Unicode => "unicode", Ascii => "ascii" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) spots: BoardSize,
    pub(crate) side: BoardSize,
    pub(crate) rounds: Rounds,
    pub(crate) speed: Speed,
    pub(crate) theme: ThemeName,
    pub(crate) symbols: Symbols,
    pub(crate) odds: bool,
    pub(crate) mouse: bool,
    pub(crate) rules: Rules,
    pub(crate) level: Level,
    /// The names last used in the first and second seats.
    pub(crate) player: Option<PlayerName>,
    pub(crate) second_player: Option<PlayerName>,
}

/// One key with its value. Changes are written one at a time, so the rest of the file stays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Spots(BoardSize),
    Side(BoardSize),
    Rounds(Rounds),
    Speed(Speed),
    Theme(ThemeName),
    Symbols(Symbols),
    Odds(bool),
    Mouse(bool),
    Rules(Rules),
    Level(Level),
    Player(PlayerName),
    SecondPlayer(PlayerName),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            spots: BoardSize::default(),
            side: BoardSize::default(),
            rounds: Rounds::default(),
            speed: Speed::default(),
            theme: ThemeName::default(),
            symbols: Symbols::default(),
            odds: true,
            mouse: true,
            rules: Rules::default(),
            level: Level::default(),
            player: None,
            second_player: None,
        }
    }
}

impl Settings {
    /// Returns the variant that a new game starts with, under `rules` or else the saved rules.
    pub(crate) fn variant(&self, kind: GameKind, rules: Option<Rules>) -> Variant {
        let size = match kind.facts().measure {
            Some(Measure::Spots) | None => self.spots,
            Some(Measure::Side) => self.side,
        };
        Variant::new(kind, rules.unwrap_or(self.rules), size, self.rounds)
    }

    /// Reads a game and perhaps its rules from the start of a typed command, and returns the rest.
    pub(crate) fn named_variant<'a>(&self, text: &'a str) -> Result<(Variant, &'a str), String> {
        let (game, rest) = first_word(text);
        let kind = GameKind::parse(game).map_err(|reason| format!("the game {reason}"))?;
        let (word, after_rules) = first_word(rest);
        let rules = Rules::parse(word).ok();
        let rest = if rules.is_some() { after_rules } else { rest };
        Ok((self.variant(kind, rules).playable(), rest))
    }

    /// Every game under each of its sets of rules, on a board that they allow.
    pub(crate) fn variants(&self) -> Vec<Variant> {
        crate::play::statistics::columns()
            .map(|(kind, rules)| self.variant(kind, Some(rules)).playable())
            .collect()
    }

    pub(crate) fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Spots(spots) => self.spots = spots,
            Setting::Side(side) => self.side = side,
            Setting::Rounds(rounds) => self.rounds = rounds,
            Setting::Speed(speed) => self.speed = speed,
            Setting::Theme(theme) => self.theme = theme,
            Setting::Symbols(symbols) => self.symbols = symbols,
            Setting::Odds(odds) => self.odds = odds,
            Setting::Mouse(mouse) => self.mouse = mouse,
            Setting::Rules(rules) => self.rules = rules,
            Setting::Level(level) => self.level = level,
            Setting::Player(name) => self.player = Some(name),
            Setting::SecondPlayer(name) => self.second_player = Some(name),
        }
    }
}

impl Setting {
    /// Reads a key and a value, such as "level perfect".
    pub(crate) fn typed(text: &str) -> Result<Self, String> {
        let (key, value) = first_word(text);
        let setting = Self::parse(&key.to_lowercase(), value)
            .ok_or("the settings here are spots, side, rounds, rules, level and odds")?;
        setting.map_err(|reason| format!("{key}: {reason}"))
    }

    /// Reads a value under a lower-case key. `None` means that there is no such key.
    pub(crate) fn parse(key: &str, value: &str) -> Option<Result<Self, String>> {
        let name = || value.parse::<PlayerName>().map_err(|error| error.to_string());
        let switch = || match value.trim().to_ascii_lowercase().as_str() {
            "true" | "on" | "yes" => Ok(true),
            "false" | "off" | "no" => Ok(false),
            _ => Err("must be true or false".to_owned()),
        };
        Some(match key {
            "spots" => value.parse().map(Self::Spots).map_err(|error| error.to_string()),
            "side" => Measure::parse_side(value).map(Self::Side).map_err(|error| error.to_string()),
            "rounds" => Rounds::parse(value).map(Self::Rounds),
            "speed" => Speed::parse(value).map(Self::Speed),
            "theme" => ThemeName::parse(value).map(Self::Theme),
            "symbols" => Symbols::parse(value).map(Self::Symbols),
            "odds" => switch().map(Self::Odds),
            "mouse" => switch().map(Self::Mouse),
            "rules" => Rules::parse(value).map(Self::Rules),
            "level" => Level::parse(value).map(Self::Level),
            "player" => name().map(Self::Player),
            "second_player" => name().map(Self::SecondPlayer),
            _ => return None,
        })
    }

    pub(crate) fn entry(&self) -> (&'static str, Value) {
        match self {
            Self::Spots(spots) => ("spots", i64::from(spots.get()).into()),
            Self::Side(side) => ("side", i64::from(side.get()).into()),
            Self::Rounds(Rounds::One) => ("rounds", 1.into()),
            Self::Rounds(Rounds::Three) => ("rounds", 3.into()),
            Self::Speed(speed) => ("speed", speed.word().into()),
            Self::Theme(theme) => ("theme", theme.word().into()),
            Self::Symbols(symbols) => ("symbols", symbols.word().into()),
            Self::Odds(odds) => ("odds", (*odds).into()),
            Self::Mouse(mouse) => ("mouse", (*mouse).into()),
            Self::Rules(rules) => ("rules", rules.word().into()),
            Self::Level(level) => ("level", level.word().into()),
            Self::Player(name) => ("player", name.as_str().into()),
            Self::SecondPlayer(name) => ("second_player", name.as_str().into()),
        }
    }

    /// The key, and the value as it is typed.
    pub(crate) fn as_text(&self) -> (&'static str, String) {
        let (key, value) = self.entry();
        (key, value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }
}
