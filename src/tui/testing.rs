//! Pressing keys and reading the screen in a test, for the whole app and for a game alone.

use std::time::Duration;

use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

use super::Key;

pub trait UnderTest: Sized {
    fn press(&mut self, key: Key);

    fn tick(&mut self, elapsed: Duration);

    fn next_tick(&self) -> Option<Duration>;

    fn buffer(&self) -> Buffer;

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.tick(Duration::from_millis(milliseconds));
        self
    }

    fn text(&self) -> String {
        let buffer = self.buffer();
        let row = |cells: &[ratatui::buffer::Cell]| {
            let mut row = String::new();
            let mut cells = cells.iter();
            while let Some(cell) = cells.next() {
                row += cell.symbol();
                (1..cell.symbol().width()).for_each(|_| _ = cells.next());
            }
            row.trim_end().to_owned()
        };
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        rows.map(row).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.says(words), "no {words:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    fn hides(&mut self, words: &str) -> &mut Self {
        assert!(!self.says(words), "{words:?} in:\n{}", self.text());
        self
    }

    /// A notice may have been wrapped anywhere.
    fn says(&self, words: &str) -> bool {
        let squeeze = |text: &str| text.split_whitespace().collect::<String>();
        squeeze(&self.text()).contains(&squeeze(words))
    }

    /// Types characters, with symbols for the keys that have none.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            // As from the driver, a tick comes before every key.
            self.wait(0);
            self.press(key_of(c));
        }
        self
    }

    /// Repeats keys until the screen says something.
    fn until(&mut self, words: &str, keys: &str) -> &mut Self {
        for _ in 0..500 {
            if self.text().contains(words) {
                return self;
            }
            self.keys(keys).settle();
        }
        panic!("never saw {words:?}:\n{}", self.text());
    }

    /// Gives the app the ticks that it asks for until it is idle, and returns how long that took.
    fn settle(&mut self) -> Duration {
        let mut elapsed = Duration::ZERO;
        while let Some(tick) = self.next_tick() {
            elapsed += tick;
            assert!(elapsed.as_secs() < 600, "never idle:\n{}", self.text());
            self.tick(tick);
        }
        elapsed
    }
}

const fn key_of(c: char) -> Key {
    match c {
        '⏎' => Key::Enter,
        '⎋' => Key::Esc,
        '⇥' => Key::Tab,
        '↑' => Key::Up,
        '↓' => Key::Down,
        '←' => Key::Left,
        '→' => Key::Right,
        '⇞' => Key::PageUp,
        '⇟' => Key::PageDown,
        '⤓' => Key::End,
        c => Key::Char(c),
    }
}
