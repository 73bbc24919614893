//! The least that a ratatui app can be: the benchmark's yardstick.

use std::io;

use ratatui::{
    crossterm::event,
    widgets::{Block, Paragraph},
};

fn main() -> io::Result<()> {
    ratatui::run(|terminal| {
        let mut events = 0_u64;
        loop {
            let text = Paragraph::new(format!("{events} events")).block(Block::bordered());
            terminal.draw(|frame| frame.render_widget(text, frame.area()))?;
            event::read()?;
            events += 1;
        }
    })
}
