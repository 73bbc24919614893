//! A progress bar, drawn on standard error and only if that is a terminal.

use std::{sync::Once, time::Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that is over sooner than this shows no bar.
const QUIET_SECONDS: f32 = 0.4;

/// A progress bar that clears itself when it is dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    started: Instant,
    shown: Once,
}

impl Progress {
    pub(super) fn new(label: &str) -> Self {
        let template = format!("{label}[{{wide_bar}}] {{percent}}%, {{eta}} to go");
        let style = ProgressStyle::with_template(&template)
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .progress_chars("#>-");
        let bar = ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, started: Instant::now(), shown: Once::new() }
    }

    pub(super) fn advance(&self, steps: u64, total: u64) {
        if self.started.elapsed().as_secs_f32() > QUIET_SECONDS {
            self.shown.call_once(|| {
                self.bar.set_length(total);
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            });
        }
        self.bar.inc(steps);
    }
}
