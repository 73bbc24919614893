//! Signals and job control.

#[cfg(unix)]
pub(super) use platform::end;
pub(super) use platform::{catch, stop_process_group};

#[cfg(unix)]
mod platform {
    use std::{io, sync::mpsc::Sender, thread, time::Duration};

    use rustix::process::{Signal, kill_current_process_group};
    use signal_hook::{
        consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ},
        iterator::Signals,
    };

    use crate::runtime::wake::Wake;

    /// How long the main thread gets to end by itself. It cannot if it is stuck writing to a
    /// terminal that has stopped reading.
    const GRACE: Duration = Duration::from_secs(4);

    pub(in crate::runtime) struct Caught(Signals);

    /// Starts catching signals. They are queued until [`Caught::forward`] is called.
    ///
    /// SIGTSTP is left alone, because a handler would replace the ordinary stop that Ctrl-Z relies
    /// on. So `kill -TSTP` does not restore the terminal, though the app repaints when continued.
    pub(in crate::runtime) fn catch() -> io::Result<Caught> {
        Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT, SIGWINCH, SIGXFSZ]).map(Caught)
    }

    impl Caught {
        pub(in crate::runtime) fn forward(mut self, sender: Sender<Wake>) -> io::Result<()> {
            thread::Builder::new().name("signals".to_owned()).spawn(move || {
                for signal in &mut self.0 {
                    // A send fails only if the app is already ending.
                    match signal {
                        SIGCONT => {
                            let _ = sender.send(Wake::Continued);
                        }
                        SIGWINCH => {
                            if let Ok(size) = crossterm::terminal::size() {
                                let _ = sender.send(Wake::Resized(size.into()));
                            }
                        }
                        // Catching SIGXFSZ turns a file size limit into an ordinary write error.
                        SIGXFSZ => {}
                        _ => end(&sender, 128 + signal as u8),
                    }
                }
            })?;
            Ok(())
        }
    }

    pub(in crate::runtime) fn end(sender: &Sender<Wake>, status: u8) {
        // The send fails only if the app is already ending.
        let _ = sender.send(Wake::quit(status));
        thread::sleep(GRACE);
        // The terminal may have closed.
        let _ = crossterm::terminal::disable_raw_mode();
        signal_hook::low_level::exit(status.into());
    }

    /// Does what Ctrl-Z does outside raw mode, and returns once the process is continued. If there
    /// is no shell to continue it, the kernel drops the signal and this function returns at once.
    pub(in crate::runtime) fn stop_process_group() {
        // If the signal cannot be sent, play goes on.
        let _ = kill_current_process_group(Signal::TSTP);
    }
}

#[cfg(not(unix))]
mod platform {
    use std::{io, sync::mpsc::Sender};

    use crate::runtime::wake::Wake;

    pub(in crate::runtime) struct Caught;

    pub(in crate::runtime) fn catch() -> io::Result<Caught> {
        Ok(Caught)
    }

    impl Caught {
        pub(in crate::runtime) fn forward(self, _: Sender<Wake>) -> io::Result<()> {
            Ok(())
        }
    }

    pub(in crate::runtime) fn stop_process_group() {}
}
